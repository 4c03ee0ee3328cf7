//! Finding the moment that the parts of a phrase name.

use std::ops::RangeInclusive;

use chrono::{
    DateTime, Datelike, LocalResult, NaiveDate, NaiveDateTime, NaiveTime, Offset, TimeDelta, TimeZone, Timelike,
};

use super::clock::{Clock, DAY};
use super::days::{days, plus};
use super::parts::{Borrowed, Distance, MonthDay, Origin, Parts};
use super::zones::Clocks;
use super::{Refusal, Span, hours, length};

pub const YEARS: RangeInclusive<i32> = 1900..=9999;
/// In days. A date that lies further ahead is no rival to the hours that it is written like.
const SOON: i64 = 60;

pub fn span<Tz: TimeZone>(mut parts: Parts, now: &DateTime<Tz>) -> Result<Span<Tz>, Refusal> {
    match parts.borrowed {
        Some(Borrowed::FromOffer) => return Err(Refusal::NoOffer),
        Some(Borrowed::FromNow) => borrow_from_now(&mut parts, now)?,
        None => {}
    }
    if let Some(distance) = parts.distance.filter(|_| parts.is_timed()) {
        return Ok(Span { start: after(distance, &parts, now)?, minutes: parts.minutes });
    }
    // A length alone names no time, and nobody means 19:00 by `tomorrow, London time`.
    if !parts.names_time() && (!parts.names_day() || parts.zone.is_some()) {
        return Err(Refusal::Vague);
    }
    let Some(zone) = parts.zone else { return on_clocks(parts, now, None) };
    let meanings = zone.meanings(now.to_utc(), now.offset().fix().local_minus_utc())?;
    let mut spans = meanings.iter().map(|clocks| on_clocks(parts, now, Some(clocks))).collect::<Result<Vec<_>, _>>()?;
    spans.dedup();
    if spans.len() == 1 { Ok(spans.remove(0)) } else { Err(Refusal::WhichZone) }
}

/// `this time tomorrow`, `this time next week`.
fn borrow_from_now<Tz: TimeZone>(parts: &mut Parts, now: &DateTime<Tz>) -> Result<(), Refusal> {
    if parts.clock.is_some() || parts.zone.is_some() || !parts.names_day() {
        return Err(Refusal::Unclear);
    }
    parts.clock = Some(Clock::exactly(now.hour(), now.minute()));
    if parts.weeks_ahead.is_some() && !parts.names_weekday() {
        parts.weekday = Some(now.weekday());
    }
    Ok(())
}

/// `in two hours`, which leaves room for nothing but a length.
fn after<Tz: TimeZone>(distance: Distance, parts: &Parts, now: &DateTime<Tz>) -> Result<DateTime<Tz>, Refusal> {
    if distance.origin == Origin::Offer {
        return Err(Refusal::NoOffer);
    }
    let rest = Parts { distance: None, minutes: None, ..*parts };
    if distance.origin == Origin::NamedDay || distance.months != 0 || rest != Parts::default() {
        return Err(Refusal::Unclear);
    }
    let later = now.clone().checked_add_signed(TimeDelta::seconds(distance.days * DAY + distance.seconds));
    later
        .and_then(|time| time.with_nanosecond(0))
        .filter(|time| YEARS.contains(&time.year()))
        .ok_or(Refusal::Impossible)
}

/// Reads the hours on the clocks of another zone, or else the user's. A named day is always counted from the user's today.
fn on_clocks<Tz: TimeZone>(mut parts: Parts, now: &DateTime<Tz>, clocks: Option<&Clocks>) -> Result<Span<Tz>, Refusal> {
    let wall = clocks.map_or(Ok(now.naive_local()), |clocks| clocks.wall(now.to_utc()))?;
    let today = if parts.names_day() { now.date_naive() } else { wall.date() };
    place_bare_number(&mut parts, today)?;
    if parts.presently {
        take_next_hour(&mut parts, wall.time())?;
    }
    refuse_rival_date(&parts, today)?;
    let readings = hours::readings(&parts)?;
    let mut days = days(&parts, today)?;
    // Until dawn, "tonight" is still the night that began yesterday.
    let is_tonight = !parts.names_day() || parts.days_ahead == Some(0) && !parts.names_weekday();
    if is_tonight && days.first() == Some(&today) && readings.iter().all(|hours| hours.start >= DAY) {
        days.insert(0, plus(today, -1)?);
    }
    // A weekday whose morning is over means next week's, not tonight.
    let readings = &readings[..if parts.names_weekday() { 1 } else { readings.len() }];
    let at = |day: NaiveDate, seconds| day.and_time(NaiveTime::MIN).checked_add_signed(TimeDelta::seconds(seconds));
    let mut times = days.iter().flat_map(|day| readings.iter().map(move |hours| (*day, *hours)));
    let is_ahead = |(day, hours): &(_, hours::Hours)| at(*day, hours.start) > Some(wall) || parts.year.is_some();
    let (day, hours) = times.find(is_ahead).ok_or(Refusal::Past)?;
    let instant = |seconds| {
        let time = at(day, seconds).filter(|time| YEARS.contains(&time.year())).ok_or(Refusal::Impossible)?;
        match clocks {
            Some(clocks) => Ok(clocks.instant(time)?.with_timezone(&now.timezone())),
            None => resolve_local_time(time, &now.timezone()),
        }
    };
    let start = instant(hours.start)?;
    let Some(end) = hours.end else { return Ok(Span { start, minutes: parts.minutes }) };
    let minutes = length::within_limits((instant(end)?.to_utc() - start.to_utc()).num_minutes())?;
    if parts.minutes.is_some_and(|said| said != minutes) {
        return Err(Refusal::Contradictory);
    }
    Ok(Span { start, minutes: Some(minutes) })
}

/// `一会儿九点` is in whichever half of the day comes first.
fn take_next_hour(parts: &mut Parts, now: NaiveTime) -> Result<(), Refusal> {
    let other_day = Parts { presently: false, days_ahead: parts.days_ahead.filter(|days| *days != 0), ..*parts };
    if other_day.names_day() || parts.clock.is_none() && parts.period.is_none() {
        return Err(Refusal::Vague);
    }
    if let Some(clock) = parts.clock.as_mut().filter(|clock| clock.is_open() && parts.period.is_none()) {
        let morning = clock.with_hour(clock.hour % 12);
        clock.afternoon = Some((morning..morning + DAY / 2).contains(&now.num_seconds_from_midnight().into()));
    }
    Ok(())
}

/// `Friday 3-12` and `Monday 3.15` give no hours if that date is the weekday and near.
fn refuse_rival_date(parts: &Parts, today: NaiveDate) -> Result<(), Refusal> {
    let Some((month, day)) = parts.or_date.filter(|_| parts.day.is_none() && parts.names_day()) else { return Ok(()) };
    let as_date = days(&Parts { month: Some(month), day: Some(MonthDay::Number(day)), ..*parts }, today);
    let is_rival = as_date.is_ok_and(|days| days.iter().any(|day| (*day - today).num_days() < SOON));
    if is_rival { Err(Refusal::Ambiguous) } else { Ok(()) }
}

fn resolve_local_time<Tz: TimeZone>(time: NaiveDateTime, zone: &Tz) -> Result<DateTime<Tz>, Refusal> {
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
    } else if parts.clock.is_some() && number <= 12 && !parts.names_day() {
        // `7, 8pm` may be two hours.
        return Err(Refusal::Ambiguous);
    } else if parts.clock.is_some() || parts.names_month() || parts.names_weekday() && number > 12 {
        *parts = as_day;
    } else if parts.names_day() && days(&as_day, today).is_err() {
        parts.clock = Some(Clock::at(number));
    } else {
        return Err(Refusal::Ambiguous);
    }
    Ok(())
}
