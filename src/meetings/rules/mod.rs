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

/// Dates at the very ends of the calendar overflow when a length or an offset is added.
pub fn is_plausible(time: &impl chrono::Datelike) -> bool {
    (1970..=9999).contains(&time.year())
}

/// An instant, with the offset of whoever named it.
pub type Moment = chrono::DateTime<chrono::FixedOffset>;
