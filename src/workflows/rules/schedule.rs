//! Five-field cron, on the wall clock of whichever zone the times are in.

use chrono::{DateTime, TimeDelta, TimeZone, Timelike};
use croner::parser::{CronParser, FixedTimeRule, Seconds, Year};

use super::quoted;

const LONGEST: usize = 400;
/// As in cron, a clock that is put back further than this was simply wrong.
const SMALL_CORRECTION: TimeDelta = TimeDelta::hours(3);

#[derive(Debug, Clone)]
pub struct Schedule {
    text: String,
    cron: Box<croner::Cron>,
}

impl Schedule {
    /// A run this soon after its time is not making up for a sleep or a jump of the clock.
    pub const ON_TIME: TimeDelta = TimeDelta::minutes(1);

    pub fn parse(text: &str) -> Result<Self, String> {
        // A job for every hour goes by the time that passes. Any other names times of day, and each of those comes
        // once, even when the clocks skip or repeat it.
        let is_hourly = text.trim() == "@hourly" || text.split_whitespace().nth(1) == Some("*");
        let rule = if is_hourly { FixedTimeRule::SingleValue } else { FixedTimeRule::All };
        let parser = CronParser::builder().seconds(Seconds::Disallowed).year(Year::Disallowed);
        let parser = parser.sloppy_ranges(true).fixed_time_rule(rule).build();
        let cron = (text.is_ascii() && text.len() <= LONGEST).then(|| parser.parse(text).ok()).flatten();
        let cron = cron.ok_or_else(|| tr!("definition.bad_schedule", text = quoted(text)))?;
        let schedule = Self { text: text.trim().to_owned(), cron: Box::new(cron) };
        match schedule.next_after(&DateTime::UNIX_EPOCH) {
            Some(_) => Ok(schedule),
            None => Err(tr!("definition.never_due", text = quoted(text))),
        }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Counted from the last run, so however many times have been missed since, one is due.
    pub fn next_after<Zone: TimeZone>(&self, time: &DateTime<Zone>) -> Option<DateTime<Zone>> {
        let whole_second = time.clone() - TimeDelta::nanoseconds(time.nanosecond().into());
        self.cron.find_next_occurrence(&whole_second, false).ok()
    }

    /// Whether `last`, up to which the times were dealt with, was read from a clock that was ahead, so that counting
    /// must start again from `now`. A small correction does not repeat the one run that was just made on time.
    pub fn must_restart<Zone: TimeZone>(&self, last: &DateTime<Zone>, now: &DateTime<Zone>) -> bool {
        if last <= now {
            return false;
        }
        let Some(next) = self.next_after(now).filter(|next| next <= last) else { return false };
        last.clone() - next >= Self::ON_TIME || last.clone() - now.clone() > SMALL_CORRECTION
    }
}

impl std::fmt::Display for Schedule {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.text)
    }
}
