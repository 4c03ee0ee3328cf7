//! Workflows and subscriptions, their runs, and the engine that carries them out. See `docs/workflows.md`.

mod active;
mod agenda;
mod built_in_input;
mod built_ins;
mod calls;
mod checking;
mod clock;
mod engine;
mod examples;
mod intake;
mod keeper;
mod process_group;
mod program;
mod runs;
mod silence;
mod subscriptions;
mod workflows;

pub use checking::Checked;
pub(super) use keeper::Keeper;
pub use runs::{RunDetails, run_details_json, run_json};
pub(super) use silence::end_silence;
pub use subscriptions::{NewSubscription, subscription_json};
pub use workflows::{SavedWorkflow, workflow_json};
