//! The time of day: its forms, and which half of the day an hour falls in.

use super::Refusal;
use super::length::amounts;
use super::period::Period;
use super::token::Token::*;
use super::token::{Token, Unit};

pub const HOUR: i64 = 3600;
pub const DAY: i64 = 24 * HOUR;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Clock {
    pub hour: u32,
    /// Negative in `ten to seven`.
    seconds: i64,
    pub afternoon: Option<bool>,
    /// Written as `07:30`, which is how the 24-hour clock looks.
    padded: bool,
}

type Found<'a> = Option<(Clock, &'a [Token])>;

/// Reads a time of day from the front. A lone number counts only if `expected`, as after `at`.
pub fn parse(tokens: &[Token], expected: bool) -> Result<Found<'_>, Refusal> {
    let has_unit = matches!(tokens, [_, Of(Unit::Minute), ..]);
    let (lead, tokens) = minutes_first(tokens).map_or((None, tokens), |(minutes, rest)| (Some(minutes), rest));
    let is_marked =
        |rest: &[Token]| matches!(rest, [Am | Pm | A | During(_), ..] | [In, The, During(_), ..] | [At, During(_), ..]);
    let expected = expected || lead.is_some();
    let (hour, digits, minute, second, rest) = match *tokens {
        [During(Period::Noon), ref rest @ ..] if lead.is_some() => (12, 0, 0, 0, rest),
        [During(Period::Midnight), ref rest @ ..] if lead.is_some() => (24, 0, 0, 0, rest),
        [Num(h, d), Colon, Num(m, 2), Colon, Num(s, 2), Dot, Num(..), ref rest @ ..]
        | [Num(h, d), Colon, Num(m, 2), Colon, Num(s, 2), ref rest @ ..]
        | [Num(h, d), OClock, Num(m, _), MinuteMark, Num(s, _), Of(Unit::Second), ref rest @ ..] => (h, d, m, s, rest),
        [Num(h, d), Colon, Num(m, 2), OClock | MinuteMark | Of(Unit::Hour), ref rest @ ..]
        | [Num(h, d), Colon, Num(m, 2), ref rest @ ..]
        | [Num(h, d), Of(Unit::Hour), Num(m, 2), ref rest @ ..] => (h, d, m, 0, rest),
        [Num(h, d), Dot, Num(m, 2), ref rest @ ..] if expected || is_marked(rest) => (h, d, m, 0, rest),
        [Num(h, d), OClock, Short, ref rest @ ..] => {
            let (minutes, rest) = minutes(rest).ok_or(Refusal::Unclear)?;
            return Ok(Some((Clock { seconds: -60 * minutes, padded: d == 2, ..Clock::at(h) }, rest)));
        }
        // `三点半小时` is half an hour from three.
        [Num(h, d), OClock, ref rest @ ..] if starts_length(rest) => (h, d, 0, 0, rest),
        [Num(h, d), OClock, Half, ref rest @ ..] => (h, d, 30, 0, rest),
        // `七八点` starts at seven.
        [Num(h @ 1..=11, 0), Num(next, 0), OClock, ref rest @ ..] if next == h % 10 + 1 && minutes(rest).is_none() => {
            (h, 0, 0, 0, rest)
        }
        [Half, Num(h @ 1..=12, d), ref rest @ ..] if !counts(rest) => (h, d, 30, 0, rest),
        [Num(both, 4), Of(Unit::Hour), ref rest @ ..] => (both / 100, 2, both % 100, 0, rest),
        [Num(h, d), OClock, Past, ref rest @ ..] | [Num(h, d), OClock, ref rest @ ..] => match (minutes(rest), rest) {
            (_, [Num(..), MonthName(_) | Slash | DayMark | Of(Unit::Month), ..]) | (None, _) => (h, d, 0, 0, rest),
            // The 一 of 三点一到 begins another word: one minute past is 零一 or 一分.
            (_, [Num(1..=2, 0), after @ ..]) if !matches!(after, [MinuteMark | Quarter, ..]) => {
                return Err(Refusal::Unclear);
            }
            (Some((minutes, rest)), _) => (h, d, minutes as u32, 0, rest),
        },
        [Num(h @ 1..=12, 0), Num(5, 0), ref rest @ ..] if matches!(rest, [Am | Pm, ..]) && h != 4 => (h, 0, 5, 0, rest),
        [Num(h @ 1..=12, 0), Num(0, 0), Num(m @ 1..=9, 0), ref rest @ ..]
        | [Num(h @ 1..=23, 0), Num(m @ 10..=59, 0), ref rest @ ..]
        | [Num(h @ 1..=12, 0), Dash, Num(m @ 10..=59, 0), ref rest @ ..]
            if !counts(rest) =>
        {
            (h, 0, m, 0, rest)
        }
        [Num(h, d @ 1..=2), Num(m, 2), ref rest @ ..] if !counts(rest) && (expected || m > 12 && is_marked(rest)) => {
            (h, d, m, 0, rest)
        }
        [Num(both, d @ 3..=4), ref rest @ ..] if expected || matches!(rest, [Am | Pm | A, ..]) => {
            (both / 100, d - 2, both % 100, 0, rest)
        }
        [Num(h, d), Dot, ref rest @ ..] if matches!(rest, [Am | Pm, ..]) => (h, d, 0, 0, rest),
        [Num(h, d), ref rest @ ..] if expected || matches!(rest, [Am | Pm | A, ..]) || h <= 12 && is_marked(rest) => {
            (h, d, 0, 0, rest)
        }
        _ => return Ok(None),
    };
    if hour > 24 || minute > 59 || second > 59 || hour == 24 && minute + second > 0 {
        return Err(Refusal::Impossible);
    }
    if lead.is_some() && minute > 0 && !has_unit {
        return Err(Refusal::Unclear);
    }
    let (afternoon, rest) = match rest {
        [A, after @ ..] if starts_length(rest) || starts_length(after) => (None, rest),
        [Am | A, rest @ ..] => (Some(false), rest),
        [Pm, rest @ ..] => (Some(true), rest),
        _ => (None, rest),
    };
    let seconds = (lead.unwrap_or(0) + i64::from(minute)) * 60 + i64::from(second);
    Ok(Some((Clock { hour, seconds, afternoon, padded: digits == 2 && hour < 10 }, rest)))
}

fn starts_length(tokens: &[Token]) -> bool {
    let is_on_the_clock = matches!(tokens, [Num(..), MinuteMark | Quarter, ..]);
    !is_on_the_clock && amounts(tokens).0.first().is_some_and(|amount| amount.unit <= Unit::Hour)
}

/// Whether the number before these tokens is something other than minutes.
fn counts(rest: &[Token]) -> bool {
    matches!(rest, [Of(_) | MonthName(_) | DayMark | Slash | Colon | OClock, ..] | [Dash, Of(_), ..])
}

fn minutes(tokens: &[Token]) -> Option<(i64, &[Token])> {
    match *tokens {
        [Num(quarters @ 1..=3, _), Quarter, ref rest @ ..] => Some((i64::from(quarters) * 15, rest)),
        [A, Quarter, ref rest @ ..] | [Quarter, ref rest @ ..] => Some((15, rest)),
        [Num(minutes @ ..60, _), Of(Unit::Minute) | MinuteMark, ref rest @ ..]
        | [Num(minutes @ ..60, _), ref rest @ ..] => Some((minutes.into(), rest)),
        _ => None,
    }
}

/// `half past`, `quarter to`, `差五分`. What could be a span, such as `5 to 7`, was settled before.
fn minutes_first(tokens: &[Token]) -> Option<(i64, &[Token])> {
    match tokens {
        [Half, Past, rest @ ..] => return Some((30, rest)),
        [Short, rest @ ..] => return minutes(rest).map(|(minutes, rest)| (-minutes, rest)),
        [Num(..=12, 1..) | Num(..=4 | 6..=9 | 11 | 12, _), To | Till | Before | After, ..] => return None,
        _ => {}
    }
    match minutes(tokens)? {
        (minutes, [Past | After, rest @ ..]) => Some((minutes, rest)),
        (minutes, [To | Till | Before, rest @ ..]) => Some((-minutes, rest)),
        _ => None,
    }
}

impl Clock {
    pub fn at(hour: u32) -> Self {
        Self { hour, seconds: 0, afternoon: None, padded: false }
    }

    pub fn exactly(hour: u32, minute: u32) -> Self {
        Self { hour, seconds: i64::from(minute) * 60, afternoon: None, padded: true }
    }

    /// Whether it could be in either half of the day.
    pub fn is_open(self) -> bool {
        self.afternoon.is_none() && !self.padded && (1..=12).contains(&self.hour)
    }

    /// Seconds from midnight, had it been written with this hour.
    pub fn with_hour(self, hour: u32) -> i64 {
        i64::from(hour) * HOUR + self.seconds
    }

    /// Takes the half of the day from a neighbouring alternative, unless noon lies between them: `11 or 1pm`.
    pub fn inherit_half_of_day(&mut self, other: Option<Self>, theirs: Option<Period>, ours: &mut Option<Period>) {
        let Some(other) = other else { return };
        let Some(&start) = readings(Some(other), theirs).unwrap_or_default().first() else { return };
        let apart = (self.hour % 12).abs_diff(other.hour % 12);
        if other.is_open() && theirs.is_none() {
            return;
        }
        match start / HOUR {
            6..12 if self.hour < 6 || self.hour == 12 => {}
            21.. if self.hour == 12 || self.hour < 3 => *ours = Some(Period::Evening),
            hour if apart < 6 => self.afternoon = Some(hour % 24 >= 12),
            _ => {}
        }
    }
}

/// Seconds from the start of the named day, the likeliest reading first. The small hours of a night pass 24 h.
pub fn readings(clock: Option<Clock>, period: Option<Period>) -> Result<Vec<i64>, Refusal> {
    let Some(clock) = clock else { return Ok(vec![i64::from(period.unwrap_or(Period::Evening).usual_hour()?) * HOUR]) };
    let stated = match (clock.afternoon, clock.hour) {
        (_, 25..) | (Some(false), 13..) | (Some(true), 0 | 24) => return Err(Refusal::Impossible),
        (Some(afternoon), hour) => Some(hour % 12 + 12 * u32::from(afternoon)),
        (None, _) => None,
    };
    let hours = match (period, stated, clock.hour) {
        // "Tonight at 4" is at either end of the night, so it needs its am or pm.
        (Some(Period::Evening), Some(16), _) => vec![16],
        (Some(Period::Evening), Some(hour @ 4..=5), _) => vec![hour + 24],
        (Some(period), ..) => {
            let hour = period.place(stated.unwrap_or(clock.hour));
            vec![hour.filter(|hour| stated.is_none_or(|stated| stated == hour % 24)).ok_or(Refusal::Contradictory)?]
        }
        (_, Some(hour), _) => vec![hour],
        (.., hour) if !clock.is_open() || hour == 12 => vec![hour],
        // People meet at seven for dinner, and at ten in the morning unless that is already over.
        (.., hour @ ..=8) => vec![hour + 12],
        (.., hour) => vec![hour, hour + 12],
    };
    Ok(hours.into_iter().map(|hour| clock.with_hour(hour)).collect())
}
