//! Placing the parts of a phrase on the calendar. Weeks run from Monday to Sunday.

use std::ops::RangeInclusive;

use chrono::{
    DateTime, Datelike, FixedOffset, LocalResult, Months, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, TimeZone,
    Timelike, Weekday,
};

use super::Refusal;
use super::clock::{self, Clock};
use super::parts::{Distance, MonthDay, Parts};

pub const YEARS: RangeInclusive<i32> = 1900..=9999;
const DAY: i64 = 24 * 3600;

pub fn moment<Tz: TimeZone>(parts: Parts, now: &DateTime<Tz>) -> Result<DateTime<Tz>, Refusal> {
    match parts.offset.and_then(FixedOffset::east_opt) {
        Some(zone) => in_zone(parts, &now.with_timezone(&zone)).map(|time| time.with_timezone(&now.timezone())),
        None => in_zone(parts, now),
    }
}

fn in_zone<Tz: TimeZone>(mut parts: Parts, now: &DateTime<Tz>) -> Result<DateTime<Tz>, Refusal> {
    if let Some(distance) = parts.distance.filter(|distance| distance.seconds > 0) {
        if distance.anchored || distance.months > 0 || (Parts { distance: None, ..parts }) != Parts::default() {
            return Err(Refusal::Unclear);
        }
        let later = now.clone().checked_add_signed(TimeDelta::seconds(distance.days * DAY + distance.seconds));
        return later.and_then(|time| time.with_nanosecond(0)).ok_or(Refusal::Impossible);
    }
    let wall = now.naive_local();
    let today = now.date_naive();
    place_bare_number(&mut parts, today)?;
    let readings = clock::readings(parts.clock, parts.period)?;
    let mut days = days(&parts, today)?;
    // Until dawn, "tonight" is still the night that began yesterday.
    if days.first() == Some(&today)
        && parts.day.is_none()
        && !parts.names_weekday()
        && readings.iter().all(|at| *at >= DAY)
    {
        days.insert(0, plus(today, -1)?);
    }
    let at = |day: NaiveDate, seconds| day.and_time(NaiveTime::MIN).checked_add_signed(TimeDelta::seconds(seconds));
    // A weekday whose morning is over means next week's, not tonight.
    let readings = &readings[..if parts.names_weekday() { 1 } else { readings.len() }];
    let mut times = days.iter().flat_map(|day| readings.iter().filter_map(|seconds| at(*day, *seconds)));
    let time = times.find(|time| *time > wall || parts.year.is_some()).ok_or(Refusal::Past)?;
    resolve_local_time(time, &now.timezone())
}

fn resolve_local_time<Tz: TimeZone>(time: NaiveDateTime, zone: &Tz) -> Result<DateTime<Tz>, Refusal> {
    if !YEARS.contains(&time.year()) {
        return Err(Refusal::Impossible);
    }
    // The system zone counts the very instant of a change on both sides, so each answer is checked the other way.
    let real = |found: &DateTime<Tz>| zone.from_utc_datetime(&found.naive_utc()).naive_local() == time;
    match zone.from_local_datetime(&time) {
        LocalResult::Ambiguous(first, second) if real(&first) && real(&second) => Err(Refusal::Repeated),
        LocalResult::Ambiguous(first, second) => [first, second].into_iter().find(real).ok_or(Refusal::Skipped),
        found => found.single().filter(real).ok_or(Refusal::Skipped),
    }
}

/// `15, 8pm` and `Monday 21` name a day, and `Friday 7` an hour unless that Friday is the 7th.
fn place_bare_number(parts: &mut Parts, today: NaiveDate) -> Result<(), Refusal> {
    let Some(number) = parts.bare.take() else { return Ok(()) };
    let as_day = Parts { day: Some(MonthDay::Number(number)), ..*parts };
    if parts.clock.is_none()
        && (parts.days_ahead.is_some() || parts.period.is_some() && !parts.names_day() && number <= 12)
    {
        parts.clock = Some(Clock::at(number));
    } else if parts.day.is_some() || parts.days_ahead.is_some() {
        return Err(Refusal::Unclear);
    } else if parts.clock.is_some() || parts.names_month() || parts.names_weekday() && number > 12 {
        *parts = as_day;
    } else if parts.names_day() && days(&as_day, today).is_err() {
        parts.clock = Some(Clock::at(number));
    } else {
        return Err(Refusal::Ambiguous);
    }
    Ok(())
}

fn plus(day: NaiveDate, days: i64) -> Result<NaiveDate, Refusal> {
    day.checked_add_signed(TimeDelta::days(days)).ok_or(Refusal::Impossible)
}

fn monday(day: NaiveDate) -> Result<NaiveDate, Refusal> {
    plus(day, -i64::from(day.weekday().num_days_from_monday()))
}

fn add_distance(from: NaiveDate, distance: Distance) -> Result<NaiveDate, Refusal> {
    plus(from.checked_add_months(Months::new(distance.months)).ok_or(Refusal::Impossible)?, distance.days)
}

/// The days that the parts could mean, in order. The first on which the time is still ahead is taken.
fn days(parts: &Parts, today: NaiveDate) -> Result<Vec<NaiveDate>, Refusal> {
    let Some(distance) = parts.distance else { return named_days(parts, today) };
    let rest = Parts { distance: None, ..*parts };
    if distance.anchored && rest.names_day() {
        return named_days(&rest, today)?.into_iter().take(1).map(|day| add_distance(day, distance)).collect();
    }
    let reached = add_distance(today, distance)?;
    if distance.anchored {
        Err(Refusal::Unclear)
    } else if rest.names_weekday() && distance.months == 0 && distance.days % 7 == 0 && rest.weeks_ahead.is_none() {
        named_days(&Parts { weeks_ahead: i32::try_from(distance.days / 7).ok(), ..rest }, today)
    } else if !rest.names_day() || named_days(&rest, today)?.contains(&reached) {
        Ok(vec![reached])
    } else {
        Err(Refusal::Contradictory)
    }
}

fn named_days(parts: &Parts, today: NaiveDate) -> Result<Vec<NaiveDate>, Refusal> {
    let weekdays = match parts.weekday {
        Some(day) => vec![day],
        None if parts.weekend => vec![Weekday::Sat, Weekday::Sun],
        None => Vec::new(),
    };
    let week = parts.weeks_ahead.map(|weeks| plus(monday(today)?, i64::from(weeks) * 7)).transpose()?;
    let counted = parts.days_ahead.map(|days| plus(today, days.into())).transpose()?;
    let day = match (parts.day, counted) {
        (Some(day), _) => dated(parts, day, today)?,
        _ if parts.names_month() || parts.names_year() => return Err(Refusal::Vague),
        (None, Some(day)) => day,
        _ if weekdays.is_empty() && week.is_some() => return Err(Refusal::Vague),
        _ if weekdays.is_empty() => return Ok(vec![today, plus(today, 1)?]),
        _ => {
            let span = week.unwrap_or(today).iter_days().take(if week.is_some() { 7 } else { 8 });
            return Ok(span.filter(|day| weekdays.contains(&day.weekday())).collect());
        }
    };
    let agrees = counted.is_none_or(|counted| counted == day)
        && (weekdays.is_empty() || weekdays.contains(&day.weekday()))
        && week.is_none_or(|week| monday(day) == Ok(week));
    if agrees { Ok(vec![day]) } else { Err(Refusal::Contradictory) }
}

/// The first such day of a month from today on, among the months that the parts allow.
fn dated(parts: &Parts, day: MonthDay, today: NaiveDate) -> Result<NaiveDate, Refusal> {
    let present = today.year() * 12 + today.month0() as i32;
    let year = parts.year.or(parts.years_ahead.map(|years| today.year() + years));
    let months = match (parts.months_ahead, year) {
        (_, Some(_)) if !parts.names_month() => return Err(Refusal::Vague),
        (Some(ahead), _) => present + ahead..present + ahead + 1,
        (_, Some(year)) => year * 12..year * 12 + 12,
        // Leap days can be eight years apart.
        _ => present..present + 12 * 9,
    };
    let months = months.map(|count| (count.div_euclid(12), count.rem_euclid(12) as u32 + 1));
    let allowed = months.filter(|&(found_year, found_month)| {
        parts.month.is_none_or(|month| month == found_month) && year.is_none_or(|year| year == found_year)
    });
    let mut days = allowed.filter_map(|(year, month)| match day {
        MonthDay::Number(day) => NaiveDate::from_ymd_opt(year, month, day),
        MonthDay::Last => (28..=31).rev().find_map(|day| NaiveDate::from_ymd_opt(year, month, day)),
        MonthDay::Nth(nth, day) => NaiveDate::from_weekday_of_month_opt(year, month, day, nth),
        MonthDay::LastOf(day) => {
            (4..=5).rev().find_map(|nth| NaiveDate::from_weekday_of_month_opt(year, month, day, nth))
        }
    });
    days.find(|day| *day >= today || year.is_some() || parts.months_ahead.is_some()).ok_or(Refusal::Impossible)
}
