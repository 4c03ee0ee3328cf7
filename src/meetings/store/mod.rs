//! Negotiations, availability and calendars in the database.

pub mod calendar;
pub mod negotiations;
