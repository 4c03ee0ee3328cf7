//! Dates, times and durations as a calendar writes them.

use chrono::{DateTime, Duration, NaiveDate, NaiveDateTime, NaiveTime, Timelike};
use serde::{Deserialize, Serialize};

use super::zones::Zone;

pub const DAY_SECONDS: i64 = 86_400;
/// Keeps every sum of a date and a length within what a date can hold.
const LONGEST_DAYS: i64 = 4_000_000;

/// A reading of some zone's clock, or a whole day.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct DateOrTime {
    pub wall: NaiveDateTime,
    pub zone: Zone,
    pub is_date: bool,
}

/// Days follow the clock over a change of daylight saving; seconds do not.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Length {
    pub days: i64,
    pub seconds: i64,
}

impl DateOrTime {
    /// `20270109`, `20270109T140000` on the clock of `zone`, or `20270109T060000Z`. A time with an offset becomes UTC.
    pub fn read(value: &str, zone: Zone) -> Option<Self> {
        if let Ok(at) = DateTime::parse_from_str(&value.trim().to_ascii_uppercase(), "%Y%m%dT%H%M%S%z")
            .or_else(|_| DateTime::parse_from_rfc3339(value.trim()))
        {
            return Some(Self { wall: at.naive_utc(), zone: Zone::Utc, is_date: false });
        }
        let value = value.trim().replace(['-', ':'], "").to_ascii_uppercase();
        let (value, zone) = value.strip_suffix('Z').map_or((value.as_str(), zone), |value| (value, Zone::Utc));
        let (date, time) = value.split_once('T').map_or((value, None), |(date, time)| (date, Some(time)));
        let digits = |text: &str, count| if text.len() == count { text.parse::<u32>().ok() } else { None };
        let date =
            digits(date, 8).and_then(|it| NaiveDate::from_ymd_opt(it as i32 / 10_000, it / 100 % 100, it % 100))?;
        let Some(time) = time else { return Some(Self { wall: date.into(), zone: Zone::Local, is_date: true }) };
        let time = time.strip_suffix(".000").unwrap_or(time);
        let time = digits(time, 6).or_else(|| Some(digits(time, 4)? * 100)).filter(|time| time % 100 <= 60)?;
        // ISO 8601 allows this for the end of the day.
        if time == 240_000 {
            return Some(Self { wall: date.succ_opt()?.into(), zone, is_date: false });
        }
        let time = NaiveTime::from_hms_opt(time / 10_000, time / 100 % 100, (time % 100).min(59))?;
        Some(Self { wall: date.and_time(time), zone, is_date: false })
    }

    /// The day meant when an all-day event is named by a time: Exchange gives its owner's midnight in UTC, and
    /// Google the second before.
    pub fn day(self) -> NaiveDate {
        match (self.zone, self.wall.second()) {
            (Zone::Utc, 59) => (self.wall - Duration::hours(12)).date(),
            (Zone::Utc, _) => (self.wall + Duration::hours(13)).date(),
            _ => self.wall.date(),
        }
    }
}

impl Length {
    /// `PT1H30M`, `P2D` or `P1W`.
    pub fn read(value: &str) -> Option<Self> {
        let value = value.trim_start_matches('+').to_ascii_uppercase();
        let units = value.strip_prefix('P').filter(|units| units.ends_with(['W', 'D', 'H', 'M', 'S']))?;
        let (days, time) = units.split_once('T').unwrap_or((units, ""));
        let sum = |text: &str, units: &[(char, i64)]| {
            text.split_inclusive(char::is_alphabetic).try_fold(0_i64, |sum, part| {
                let (count, size) = units.iter().find_map(|(unit, size)| Some((part.strip_suffix(*unit)?, size)))?;
                sum.checked_add(i64::from(count.parse::<u32>().ok()?) * size)
            })
        };
        let days = sum(days, &[('W', 7), ('D', 1)])?;
        let seconds = sum(time, &[('H', 3600), ('M', 60), ('S', 1)])?;
        (days < LONGEST_DAYS && seconds / DAY_SECONDS < LONGEST_DAYS).then_some(Self { days, seconds })
    }

    pub fn roughly(self) -> Duration {
        Duration::seconds(self.days * DAY_SECONDS + self.seconds)
    }
}
