//! How two readings of one message can differ: the one that is stored may be from an earlier version of a reader, or
//! from a file whose dates were in doubt.

use chrono::{Datelike, NaiveDate, TimeDelta, TimeZone};

use super::headings::ME;
use super::notices::EDITED;
use super::stamp::is_mark;
use crate::time::Time;

/// What stays the same of a text that has gained or lost later lines, or has a stamp and a name before it.
pub fn gist(text: &str) -> String {
    let first_line = text.lines().next().unwrap_or_default();
    let words = first_line.rsplit(": ").next().unwrap_or_default();
    words.trim_end().trim_end_matches(EDITED).replace(is_mark, "").trim().to_owned()
}

/// The times that a message from `at` may have been given, that one first.
pub fn misread_times(at: Option<Time>, zone: &impl TimeZone) -> Vec<Option<Time>> {
    let Some(local) = at.map(|at| at.with_timezone(zone).naive_local()) else { return vec![None] };
    let swapped =
        NaiveDate::from_ymd_opt(local.year(), local.day(), local.month()).map(|day| day.and_time(local.time()));
    let half_a_day = TimeDelta::hours(12);
    let mut times = vec![at];
    for time in [Some(local), swapped].into_iter().flatten() {
        for time in [time, time - half_a_day, time + half_a_day] {
            times.extend(zone.from_local_datetime(&time).earliest().map(|it| Some(it.to_utc())));
        }
    }
    times.push(None);
    times
}

/// The end of a stamp may have passed for the start of a name, and the user's words for the other side's.
pub fn may_be_misread_speaker(stored: &str, speaker: &str) -> bool {
    stored.ends_with(speaker) || stored.is_empty() || speaker == ME
}
