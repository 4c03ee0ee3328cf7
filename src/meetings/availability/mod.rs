//! When the user is free: their rules, the calendars that they imported, and the slots that are left.
//!
//! Everything here is pure. The local zone is passed in, and gives all-day and zoneless events their hours.

mod rules;
mod slots;
mod words;

pub use rules::{Rules, clock};
pub use slots::{SlotQuery, free_slots};

use crate::time::Time;

/// Time that is taken, from `start` up to but not including `end`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Busy {
    pub start: Time,
    pub end: Time,
    /// For the user's eyes only. It comes from a file or a peer, so make it inert before showing it.
    pub title: String,
    pub source: Source,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    /// An agreed meeting, by its id.
    Meeting(String),
    /// An imported calendar, by its name.
    Calendar(String),
}

impl Busy {
    pub fn overlaps(&self, start: Time, end: Time) -> bool {
        self.start < end && start < self.end
    }
}
