//! Events, workflow files and the rules that runs follow. `docs/reference/workflow-files.md` describes the formats.
//!
//! Nothing here runs a program or reads a clock: a run's [`Progress`] returns effects, and the engine carries them out.

mod advancing;
mod built_in;
mod comparison;
mod condition;
mod definition;
mod document;
mod fields;
pub mod inputs;
pub mod lenient;
mod path;
mod progress;
mod references;
mod rehearsal;
mod schedule;
mod schema;
mod template;
mod validation;

pub use built_in::BuiltIn;
pub use condition::Conditions;
pub use definition::{Call, Mistake, Step, StepPath, Trigger, Work, Workflow, reads_everything};
pub use document::LARGEST_FILE;
pub use progress::{Answer, Effect, Progress, StepRecord, StepState};
pub use rehearsal::{DryRun, Outlook, RehearsedStep, rehearse};
pub use schedule::Schedule;
pub use schema::PayloadSchema;

use crate::text::quoted;

#[cfg(test)]
mod tests;
