//! Workflows and subscriptions, their runs, and the engine that carries them out. See `docs/workflows.md`.

mod actions;
mod checking;
mod definitions;
mod engine;
mod events;
mod examples;
pub mod ops;
pub mod rules;
mod runs;
mod store;
mod subscriptions;

pub use checking::{Checked, read_workflow_file, rehearse, workflow_warnings};
pub use definitions::{SavedWorkflow, add, get, list, remove, set_workflow_enabled, workflow_json};
pub use engine::starter::{EngineStarter, engine_is_running};
pub use events::context::{context, context_get, context_list, context_remove, context_set};
pub use events::envelopes::{envelope_at, event_view};
pub use events::fields::{Fit, fields_of};
pub use events::publishing::{NewEvent, publish_event, read_event_file};
pub use events::queries::{EventQuery, bus_status, each_event, event, event_metrics, hear_other_processes};
pub use events::queue::watch_queue;
pub use events::senders::confined_to;
pub use events::{BUILT_IN_AGENT, is_plain_name, json_file, quoted, typed_json};
pub use examples::example_workflows;
pub use runs::{
    RunDetails, mark_failures_seen, replay_run, retry_run, run, run_details_json, run_json, runs, start,
    unseen_failures, workflow_metrics,
};
pub use store::definitions::Subscription;
pub use store::runs::{Run, RunState};
pub use subscriptions::{NewSubscription, subscribe, subscription_json, subscriptions, unsubscribe};
