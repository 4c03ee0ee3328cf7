//! Words that answer an offer, and so leave out what stays the same.

use chrono::{DateTime, NaiveDate, NaiveDateTime, Offset, TimeDelta, TimeZone, Timelike};

use super::clock::Clock;
use super::days::{add_distance, monday, nearest, plus};
use super::parts::{Borrowed, Origin, Parts};
use super::{Options, Refusal, read_with};

/// Reads a counter or a move. `3pm` keeps the offer's day, `Saturday` its time of day, and `an hour later` counts from it.
pub fn read_answer<Tz: TimeZone>(
    phrase: &str,
    now: &DateTime<Tz>,
    offered: &DateTime<Tz>,
) -> Result<Options<Tz>, Refusal> {
    let offered = offered.with_timezone(&now.timezone());
    read_with(phrase, now, |parts| complete(parts, now, &offered))
}

fn complete<Tz: TimeZone>(parts: &mut Parts, now: &DateTime<Tz>, offered: &DateTime<Tz>) -> Result<(), Refusal> {
    // `下午晚一点` is later than the offer, by who knows how much.
    if parts.lean.is_some() || parts.presently && !parts.names_time() {
        return Err(Refusal::Vague);
    }
    let offer = on_named_clocks(parts, offered)?;
    let is_same_time = parts.borrowed.take_if(|borrowed| *borrowed == Borrowed::FromOffer).is_some();
    let offer = shift(parts, offer)?;
    if let Some(weeks) = parts.weeks_ahead
        && !(Parts { weeks_ahead: None, ..*parts }).names_day()
        && parts.borrowed.is_none()
    {
        // Next week may be the offer's own, or the one after it.
        if weeks == 0 || !is_same_time && monday(offer.date())? != monday(now.date_naive())? {
            return Err(Refusal::Vague);
        }
        parts.weeks_ahead = None;
        parts.date = Some(plus(offer.date(), 7 * i64::from(weeks))?);
    }
    if parts.clock.is_none()
        && !parts.names_weekday()
        && !parts.names_month()
        && let Some(hour) = parts.bare.take_if(|hour| *hour <= 24)
    {
        parts.clock = Some(Clock::at(hour));
    }
    if parts.leaves_week_open() {
        // If that day is not ahead, the next occurrence stands.
        parts.date = Some(day_near(parts, offer.date())?).filter(|day| *day > now.date_naive());
    }
    if !parts.names_day() && parts.bare.is_none() {
        parts.date = Some(offer.date());
    }
    if !parts.names_time() {
        if parts.zone.is_some() {
            return Err(Refusal::Vague);
        }
        parts.clock = Some(Clock::exactly(offer.hour(), offer.minute()));
    }
    settle_half_of_day(parts, offer.hour())
}

/// A bare weekday is the one nearest the offer, and "the weekend" is that of the offer's week.
fn day_near(parts: &Parts, offered: NaiveDate) -> Result<NaiveDate, Refusal> {
    match parts.weekday {
        Some(weekday) => nearest(weekday, offered),
        None => plus(monday(offered)?, 5),
    }
}

/// The offer as the clocks of the phrase's zone show it.
fn on_named_clocks<Tz: TimeZone>(parts: &Parts, offered: &DateTime<Tz>) -> Result<NaiveDateTime, Refusal> {
    let Some(zone) = parts.zone else { return Ok(offered.naive_local()) };
    let meanings = zone.meanings(offered.to_utc(), offered.offset().fix().local_minus_utc())?;
    meanings.first().ok_or(Refusal::WhichZone)?.wall(offered.to_utc())
}

/// Takes a distance that counts from the offer out of the parts, and gives the offer moved by it.
fn shift(parts: &mut Parts, offer: NaiveDateTime) -> Result<NaiveDateTime, Refusal> {
    let distance = parts.distance.take_if(|distance| matches!(distance.origin, Origin::Offer | Origin::OfferOrNow));
    let Some(distance) = distance else { return Ok(offer) };
    let moved = add_distance(offer.date(), distance)?.and_time(offer.time());
    let moved = moved.checked_add_signed(TimeDelta::seconds(distance.seconds)).ok_or(Refusal::Impossible)?;
    if distance.seconds != 0 && parts.names_time() || moved.date() != offer.date() && parts.names_day() {
        return Err(Refusal::Unclear);
    }
    Ok(moved)
}

/// An hour without am or pm is the one near the offer's: `8` answers breakfast as well as dinner.
fn settle_half_of_day(parts: &mut Parts, offered_hour: u32) -> Result<(), Refusal> {
    let is_end_open = parts.end.is_none_or(|end| end.clock.is_open() && end.period.is_none());
    let Some(clock) = parts.clock.as_mut().filter(|clock| clock.is_open()) else { return Ok(()) };
    if parts.period.is_some() || parts.presently || !is_end_open {
        return Ok(());
    }
    match (clock.hour, offered_hour) {
        (5..=8, 4..=10) if clock.hour.abs_diff(offered_hour) <= 3 => clock.afternoon = Some(false),
        (9..=11, 18..) if (clock.hour + 12).abs_diff(offered_hour) <= 4 => clock.afternoon = Some(true),
        (9..=11, 17..) | (12, 20..) | (1, 22..) | (8, 11) => return Err(Refusal::Ambiguous),
        _ => {}
    }
    Ok(())
}
