//! Negotiations, availability, calendars and reminders in the database.

pub mod calendar;
pub mod negotiations;
pub mod reminders;
