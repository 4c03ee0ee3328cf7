//! How much of a time a phrase says, and how much is left to the defaults.

use std::cell::Cell;

use chrono::DateTime;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Said {
    pub day: bool,
    /// A time of day, or a part of the day.
    pub hour: bool,
}

/// Neither, if the words cannot be sorted into parts.
pub fn said(phrase: &str) -> Said {
    let said = Cell::new(Said::default());
    let note = |parts: &mut super::parts::Parts| {
        let is_distance = parts.distance.is_some_and(|distance| distance.seconds > 0);
        let is_bare_hour = parts.bare.is_some_and(|number| number <= 12);
        let hour = parts.clock.is_some() || parts.period.is_some() || is_distance || is_bare_hour;
        said.set(Said { day: parts.names_day(), hour });
    };
    // The parts are seen before the calendar has a say, so neither the present nor a refusal matters.
    drop(super::read_with(phrase, &DateTime::UNIX_EPOCH, note));
    said.get()
}
