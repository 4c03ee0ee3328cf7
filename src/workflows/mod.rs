//! Workflows and subscriptions, their runs, and the engine that carries them out. See `docs/reference/workflows.md`.

mod actions;
mod asking;
mod checking;
mod definitions;
mod engine;
mod events;
mod examples;
mod forgetting;
mod metrics;
pub mod ops;
pub mod rules;
mod runs;
mod store;
mod subscriptions;

pub use checking::{Checked, read_file, rehearse, warnings, with_known_methods};
pub use definitions::{SavedWorkflow, add, get, list, remove, set_enabled};
pub use engine::starter::{EngineStarter, engine_is_running};
pub use events::envelopes::{envelope_at, event_view};
pub use events::fields::{Fit, fields_of};
pub use events::publishing::{NewEvent, publish_event, read_event_file};
pub use events::queries::{EventQuery, each_event, event, hear_other_processes};
pub use events::queue::watch_queue;
pub use events::schemas::read_schema_file;
pub use events::senders::confined_to;
pub use events::{BUILT_IN_AGENT, is_plain_name, parse_json, quoted, read_json_file};
pub use examples::examples;
pub use forgetting::{forget_in_ended_runs, forget_old_words};
pub use metrics::{EndedRuns, EventCounts, RunCounts, bus_status};
pub use runs::{RunDetails, mark_failures_seen, replay_run, retry_run, run, runs, start, unseen_failures};
pub use store::definitions::Subscription;
pub use store::runs::{Run, RunState};
pub use subscriptions::{NewSubscription, subscribe, subscriptions, unsubscribe};
