//! When the summary of a running mandate is due.

use chrono::{NaiveDateTime, NaiveTime, TimeDelta};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ReportSchedule {
    pub every: TimeDelta,
    /// From when until when nothing is reported. It may pass midnight, and equal times mean never.
    pub quiet: (NaiveTime, NaiveTime),
}

impl Default for ReportSchedule {
    fn default() -> Self {
        let hour = |hour| NaiveTime::MIN + TimeDelta::hours(hour);
        Self { every: TimeDelta::hours(2), quiet: (hour(22), hour(8)) }
    }
}

impl ReportSchedule {
    fn is_quiet(&self, time: NaiveTime) -> bool {
        let (from, until) = self.quiet;
        if from <= until { from <= time && time < until } else { from <= time || time < until }
    }

    /// When to report next, given the last report or else the mandate's start. All in local time.
    /// One that was missed is due `now`, unless it is quiet now.
    pub fn next(&self, last: NaiveDateTime, now: NaiveDateTime) -> NaiveDateTime {
        let due = last.checked_add_signed(self.every).unwrap_or(now).max(now);
        if !self.is_quiet(due.time()) {
            return due;
        }
        let end_of_quiet = due.date().and_time(self.quiet.1);
        if end_of_quiet > due { end_of_quiet } else { end_of_quiet + TimeDelta::days(1) }
    }
}
