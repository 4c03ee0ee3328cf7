//! Negotiations, availability, calendars, exports and reminders in the database.

pub mod calendar;
pub mod exports;
pub mod negotiations;
pub mod reminders;
