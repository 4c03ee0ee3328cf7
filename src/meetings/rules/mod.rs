//! Meetings: the rules of a negotiation, and how one is put into words. No I/O and no clock.

mod judging;
mod kind;
mod negotiation;
mod report;
mod routing;
mod sentence;
mod series;
mod step;
#[cfg(test)]
mod tests;

pub use kind::{usual_minutes, usual_start};
pub use negotiation::{MAX_ROUNDS, Meeting, MeetingKey, State};
pub use routing::{play, set_aside, settle};
pub use sentence::{Doubt, Part, Sentence};
pub use series::{Fate, Standing, fates};
pub use step::{LONGEST_MINUTES, LONGEST_TITLE, Move, Notice, USUAL_MINUTES};

/// An instant, with the offset of whoever named it.
pub type Moment = chrono::DateTime<chrono::FixedOffset>;
