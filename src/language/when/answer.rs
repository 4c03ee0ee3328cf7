//! Words that answer an offer, and so leave out what stays the same.

use chrono::{DateTime, TimeZone, Timelike};

use super::clock::Clock;
use super::{Options, Refusal, read_with};

/// Reads a counter or a move. `3pm` keeps the offer's day, and `Saturday` its time of day.
pub fn read_answer<Tz: TimeZone>(
    phrase: &str,
    now: &DateTime<Tz>,
    offered: &DateTime<Tz>,
) -> Result<Options<Tz>, Refusal> {
    read_with(phrase, now, |parts| {
        if !parts.names_day() {
            parts.days_ahead = i32::try_from((offered.date_naive() - now.date_naive()).num_days()).ok();
        } else if parts.clock.is_none()
            && parts.period.is_none()
            && parts.bare.is_none()
            && parts.distance.is_none_or(|it| it.seconds == 0)
        {
            parts.clock = Some(Clock::exactly(offered.hour(), offered.minute()));
        }
    })
}
