//! Workflows and subscriptions, their runs, and the engine that carries them out. See `docs/workflows.md`.

mod active;
mod calls;
mod engine;
mod intake;
mod keeper;
mod process_group;
mod program;
mod runs;
mod subscriptions;
mod workflows;

pub(super) use keeper::Keeper;
pub use runs::{RunDetails, run_details_json, run_json};
pub use subscriptions::{NewSubscription, subscription_json};
pub use workflows::{SavedWorkflow, workflow_json};

impl super::Service {
    /// Stands in until `built_ins.rs` is here.
    pub fn run_built_in(
        &self,
        action: &str,
        _: &serde_json::Value,
        _: &crate::workflow::Envelope,
    ) -> crate::error::Result<serde_json::Value> {
        Err(crate::error::Error::failed(tr!("engine.no_program", agent = action)))
    }
}
