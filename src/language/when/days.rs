//! Placing the day of a phrase on the calendar. Weeks run from Monday to Sunday.

use chrono::{Datelike, Months, NaiveDate, TimeDelta, Weekday};

use super::parts::{Distance, MonthDay, Origin, Parts};
use super::{Refusal, holidays};

pub fn plus(day: NaiveDate, days: i64) -> Result<NaiveDate, Refusal> {
    day.checked_add_signed(TimeDelta::days(days)).ok_or(Refusal::Impossible)
}

pub fn monday(day: NaiveDate) -> Result<NaiveDate, Refusal> {
    plus(day, -i64::from(day.weekday().num_days_from_monday()))
}

/// The one such weekday within three days of `around`.
pub fn nearest(weekday: Weekday, around: NaiveDate) -> Result<NaiveDate, Refusal> {
    let first = plus(around, -3)?;
    plus(first, weekday.days_since(first.weekday()).into())
}

pub fn add_distance(from: NaiveDate, distance: Distance) -> Result<NaiveDate, Refusal> {
    let months = Months::new(distance.months.unsigned_abs() as u32);
    let moved = if distance.months < 0 { from.checked_sub_months(months) } else { from.checked_add_months(months) };
    plus(moved.ok_or(Refusal::Impossible)?, distance.days)
}

/// The days that the parts could mean, in order. The first on which the time is still ahead is taken.
pub fn days(parts: &Parts, today: NaiveDate) -> Result<Vec<NaiveDate>, Refusal> {
    if let Some((weekday, direction)) = parts.beside {
        let anchor = *days(&Parts { beside: None, ..*parts }, today)?.first().ok_or(Refusal::Unclear)?;
        let mut week = (1..=7).filter_map(|days| plus(anchor, days * direction).ok());
        return Ok(week.find(|day| day.weekday() == weekday).into_iter().collect());
    }
    let Some(distance) = parts.distance else { return named_days(parts, today) };
    let rest = Parts { distance: None, ..*parts };
    let reached = add_distance(today, distance)?;
    match distance.origin {
        Origin::Offer => Err(Refusal::NoOffer),
        Origin::NamedDay if !rest.names_day() => Err(Refusal::Unclear),
        Origin::NamedDay => {
            // On 26 December, the day after Christmas is today.
            let is_yearly = (rest.month.is_some() || rest.feast.is_some()) && !rest.names_year();
            let from = if is_yearly && distance.days == 1 { plus(today, -1)? } else { today };
            named_days(&rest, from)?.into_iter().take(1).map(|day| add_distance(day, distance)).collect()
        }
        _ if rest.names_weekday() && distance.months == 0 && distance.days % 7 == 0 && rest.weeks_ahead.is_none() => {
            named_days(&Parts { weeks_ahead: i32::try_from(distance.days / 7).ok(), ..rest }, today)
        }
        // `两周后的今天`.
        _ if rest.days_ahead == Some(0) && !(Parts { days_ahead: None, ..rest }).names_day() => Ok(vec![reached]),
        _ if !rest.names_day() || named_days(&rest, today)?.contains(&reached) => Ok(vec![reached]),
        _ => Err(Refusal::Contradictory),
    }
}

fn named_days(parts: &Parts, today: NaiveDate) -> Result<Vec<NaiveDate>, Refusal> {
    let weekdays = match parts.weekday {
        Some(day) => vec![day],
        None if parts.weekend => vec![Weekday::Sat, Weekday::Sun],
        None => Vec::new(),
    };
    let week = parts.weeks_ahead.map(|weeks| plus(monday(today)?, i64::from(weeks) * 7)).transpose()?;
    let counted = parts.days_ahead.map(|days| plus(today, days.into())).transpose()?.or(parts.date);
    let feast = parts.feast.map(|feast| holidays::feast_day(feast, parts, today)).transpose()?;
    let day = match (parts.day, feast.or(counted)) {
        _ if parts.lunar && feast.is_none() => holidays::lunar_day(parts, today)?,
        (Some(day), _) => dated(parts, day, today)?,
        (None, Some(day)) if feast.is_some() && !parts.names_month() => day,
        _ if parts.names_month() || parts.names_year() => return Err(Refusal::Vague),
        (None, Some(day)) => day,
        _ if weekdays.is_empty() && week.is_some() => return Err(Refusal::Vague),
        _ if weekdays.is_empty() => return Ok(vec![today, plus(today, 1)?]),
        _ => {
            let span = week.unwrap_or(today).iter_days().take(if week.is_some() { 7 } else { 8 });
            return Ok(span.filter(|day| weekdays.contains(&day.weekday())).collect());
        }
    };
    let agrees = [counted, feast].into_iter().flatten().all(|other| other == day)
        && (weekdays.is_empty() || weekdays.contains(&day.weekday()))
        && week.is_none_or(|week| monday(day) == Ok(week));
    if agrees { Ok(vec![day]) } else { Err(Refusal::Contradictory) }
}

/// The first such day of a month from today on, among the months that the parts allow.
fn dated(parts: &Parts, day: MonthDay, today: NaiveDate) -> Result<NaiveDate, Refusal> {
    let present = today.year() * 12 + today.month0() as i32;
    let year = parts.named_year(today);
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
