//! Days as people name them.

use chrono::{Datelike, NaiveDate};

use crate::i18n::Key;

/// The `index`th of the names, separated by spaces, under a catalogue key.
fn name(key: Key, index: u32) -> String {
    tr!(key).split(' ').nth(index as usize).unwrap_or_default().to_owned()
}

pub fn weekday(day: chrono::Weekday) -> String {
    name(key!("date.weekdays"), day.num_days_from_monday())
}

/// `Sat 9 Jan`, with the year when it is not this one.
pub fn date(day: NaiveDate, today: NaiveDate) -> String {
    let key = if day.year() == today.year() { key!("date.this_year") } else { key!("date.other_year") };
    tr!(
        key,
        weekday = weekday(day.weekday()),
        day = day.day(),
        month = name(key!("date.months"), day.month0()),
        year = day.year()
    )
}

/// `Today`, `Yesterday`, or the date.
pub fn day(day: NaiveDate, today: NaiveDate) -> String {
    match (today - day).num_days() {
        0 => tr!("date.today"),
        1 => tr!("date.yesterday"),
        _ => date(day, today),
    }
}

/// A past moment in a few cells: the time today, the weekday this week, else the date.
pub fn brief(at: chrono::NaiveDateTime, today: NaiveDate) -> String {
    match (today - at.date()).num_days() {
        0 => at.format("%H:%M").to_string(),
        1..7 => weekday(at.weekday()),
        7..330 => tr!("date.brief", day = at.day(), month = name(key!("date.months"), at.month0())),
        _ => at.year().to_string(),
    }
}
