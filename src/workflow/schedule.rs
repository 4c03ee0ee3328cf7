//! Five-field cron, on the wall clock of whichever zone the times are in.

use chrono::{DateTime, TimeZone, Timelike};
use croner::parser::{CronParser, FixedTimeRule, Seconds, Year};

use super::quoted;

const LONGEST: usize = 400;

#[derive(Debug, Clone)]
pub struct Schedule {
    text: String,
    cron: Box<croner::Cron>,
}

impl Schedule {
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
        let whole_second = time.clone() - chrono::TimeDelta::nanoseconds(time.nanosecond().into());
        self.cron.find_next_occurrence(&whole_second, false).ok()
    }
}

impl std::fmt::Display for Schedule {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.text)
    }
}
