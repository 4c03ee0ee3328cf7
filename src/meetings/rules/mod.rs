//! Meetings: the rules of a negotiation, and how one is put into words. No I/O and no clock.

mod kind;
mod negotiation;
mod report;
mod routing;
mod sentence;
mod step;
#[cfg(test)]
mod tests;

pub use kind::{usual_minutes, usual_start};
pub use negotiation::{MAX_ROUNDS, Meeting, MeetingKey, State};
pub use routing::{play, set_aside};
pub use sentence::{Doubt, Part, Sentence};
pub use step::{LONGEST_MINUTES, Move, Notice, USUAL_MINUTES};

/// An instant, with the offset of whoever named it.
pub type Moment = chrono::DateTime<chrono::FixedOffset>;
