//! Events, workflow files and the rules that runs follow. `docs/workflow-files.md` describes the formats.
//!
//! Nothing here runs a program or reads a clock: a run's [`Progress`] returns effects, and the engine carries them out.

mod advancing;
mod built_in;
mod condition;
mod definition;
mod document;
mod envelope;
mod path;
mod pattern;
mod progress;
mod reading;
mod rehearsal;
mod schedule;
mod template;

pub use built_in::BuiltIn;
pub use condition::Conditions;
pub use definition::{Call, Mistake, Step, StepPath, Trigger, Work, Workflow, reads_everything};
pub use document::LARGEST_FILE;
pub use envelope::{Envelope, Metadata, Priority};
pub use pattern::{Pattern, Permissions, check_event_type, check_name};
pub use progress::{Effect, Progress, StepRecord, StepState};
pub use rehearsal::{Outlook, Rehearsal, rehearse};
pub use schedule::Schedule;

/// Somebody's text, fit to stand inside a message.
fn quoted(text: &str) -> String {
    crate::text::cut(&crate::text::inert_line(text), 60).into_owned()
}

#[cfg(test)]
mod tests;
