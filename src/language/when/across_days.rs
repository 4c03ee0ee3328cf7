//! Spans whose end names a day of its own: `Friday 10pm to Saturday 2am`, `晚上十一点到次日凌晨一点`.

use chrono::{DateTime, TimeZone};

use super::corrections::Request;
use super::parts::Parts;
use super::token::Token::{self, *};
use super::{Refusal, grammar, length, resolve};

/// In minutes. `Saturday 3pm to Friday 5pm` is more likely a move than six days.
const LONGEST_BY_WEEKDAYS: u32 = 5 * 24 * 60;

/// Both ends need a time of day. `Monday to Wednesday` is as often days to choose from, or a move.
pub fn parse(tokens: &[Token]) -> Option<Request> {
    let lead = tokens.iter().take_while(|token| matches!(token, Chat | Pause | Comma | From)).count();
    let tokens = &tokens[lead..];
    let mut joiners = (0..tokens.len()).filter(|at| is_joiner(&tokens[..*at], &tokens[*at..]));
    joiners.find_map(|at| {
        let mut start = grammar::parse(&tokens[..at]).ok().filter(is_sure_of_hour)?;
        let mut end = grammar::parse(&tokens[at + 1..]).ok().filter(is_sure_of_hour).filter(Parts::names_day)?;
        // The start of `10pm to Saturday 2am` need not be today.
        if !start.names_day() && end.days_ahead.is_none() && end.distance.is_none() {
            return None;
        }
        start.zone = start.zone.or(end.zone);
        end.zone = end.zone.or(start.zone);
        Some(Request { options: vec![start], refused: Vec::new(), until: Some(end) })
    })
}

/// A dash between two numbers belongs to a date, unless the first ends a time on the clock.
fn is_joiner(before: &[Token], from: &[Token]) -> bool {
    match (before, from) {
        ([.., Num(..)], [Dash, Num(..), ..]) => matches!(before, [.., Colon, _]),
        _ => matches!(from, [To | Till | Through | Dash, ..]),
    }
}

/// The usual half of the day is no guide to a span that may run through the night.
fn is_sure_of_hour(parts: &Parts) -> bool {
    let is_sure = parts.period.is_some() || parts.clock.is_some_and(|clock| !clock.is_open());
    is_sure && parts.end.is_none() && parts.minutes.is_none()
}

/// The length of the span, or none if it ends in a part of a day.
pub fn minutes<Tz: TimeZone>(start: &DateTime<Tz>, end: Parts, now: &DateTime<Tz>) -> Result<Option<u32>, Refusal> {
    // "Tomorrow" and "next Monday" count from now, but "Monday" and "the next day" from the start.
    let counts_from_now = end.days_ahead.or(end.weeks_ahead).or(end.months_ahead).or(end.years_ahead).is_some();
    let finish = resolve::span(end, if counts_from_now { now } else { start })?.start;
    let minutes = length::within_limits((finish.to_utc() - start.to_utc()).num_minutes())?;
    if end.names_weekday() && end.day.is_none() && minutes > LONGEST_BY_WEEKDAYS {
        return Err(Refusal::Ambiguous);
    }
    Ok(end.clock.map(|_| minutes))
}
