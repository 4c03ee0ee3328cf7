//! How long a meeting lasts, in words and back.

use super::token::Token::*;
use super::token::{Token, Unit};
use super::{LONGEST, Refusal, words};

/// In days.
pub const LONGEST_MEETING: u32 = 7;
const HOUR: u32 = 60;
const DAY: u32 = 24 * HOUR;

/// The minutes of `30`, `1.5 hours`, `1h30`, `半小时` or `2 days`.
pub fn length(phrase: &str) -> Result<u32, Refusal> {
    if phrase.chars().nth(LONGEST).is_some() {
        return Err(Refusal::TooLong);
    }
    let mut tokens = words::tokens(phrase).map_err(|_| Refusal::NoLength)?;
    tokens.retain(|token| *token != Chat);
    match *tokens.strip_prefix(&[For]).unwrap_or(&tokens) {
        // Nobody meets for two minutes, but it would be a guess to make hours of them.
        [Num(1..5, _)] => Err(Refusal::NoUnit),
        [Num(minutes, _)] => within_limits(minutes.into()),
        [Num(hours, 1..=2), Colon, Num(minutes @ ..60, 2)] => within_limits((hours * HOUR + minutes).into()),
        ref tokens => match amounts(tokens) {
            (amounts, []) => minutes(&amounts),
            _ => Err(Refusal::NoLength),
        },
    }
}

/// `1 h 30 min`, which `length` reads back.
pub fn show_length(minutes: u32) -> String {
    let days = minutes / DAY;
    let hours = minutes % DAY / HOUR;
    let mut parts = Vec::new();
    if days > 0 {
        parts.push(tr!("when.length.days", count = days));
    }
    if hours > 0 {
        parts.push(tr!("when.length.hours", hours = hours));
    }
    if !minutes.is_multiple_of(HOUR) || parts.is_empty() {
        parts.push(tr!("when.length.minutes", minutes = minutes % HOUR));
    }
    parts
        .into_iter()
        .reduce(|larger, smaller| tr!("when.length.both", larger = larger, smaller = smaller))
        .unwrap_or_default()
}

/// A count of one unit.
#[derive(Debug, Clone, Copy)]
pub struct Amount {
    pub hundredths: i64,
    pub unit: Unit,
}

/// The amounts at the front, each in a smaller unit than the last, and the tokens after them.
pub fn amounts(mut tokens: &[Token]) -> (Vec<Amount>, &[Token]) {
    let mut found: Vec<Amount> = Vec::new();
    loop {
        let last = found.last().map(|amount| amount.unit);
        let next = if last.is_some() { tokens.strip_prefix(&[And]).unwrap_or(tokens) } else { tokens };
        match (amount(next), last, tokens) {
            (Some((amount, rest)), ..) if last.is_none_or(|last| amount.unit < last) => {
                found.push(amount);
                tokens = rest;
            }
            // `1h30`.
            (None, Some(Unit::Hour), [Num(minutes @ ..60, 2), rest @ ..])
                if matches!(rest, [] | [Comma | Later | Hence | Earlier, ..]) =>
            {
                found.push(Amount { hundredths: i64::from(*minutes) * 100, unit: Unit::Minute });
                return (found, rest);
            }
            _ => return (found, tokens),
        }
    }
}

/// `two hours`, `half an hour`, `an hour and a half`, `一个半小时`, `1.5h`.
fn amount(tokens: &[Token]) -> Option<(Amount, &[Token])> {
    let (hundredths, rest) = match *tokens {
        [Num(100_000.., _), ..] => return None,
        [Num(whole, _), Dot, Num(tenths, 1), ref rest @ ..] => (whole * 100 + tenths * 10, rest),
        [Num(whole, _), Dot, Num(hundredths, 2), ref rest @ ..] => (whole * 100 + hundredths, rest),
        [Num(whole, _), And, A, Half, ref rest @ ..] | [Num(whole, _), And, Half, ref rest @ ..] => {
            (whole * 100 + 50, rest)
        }
        [A, Quarter, A, ref rest @ ..] | [Quarter, A, ref rest @ ..] | [A, Quarter, ref rest @ ..] => (25, rest),
        [Num(quarters @ 1..=3, _), Quarter, A, ref rest @ ..] => (quarters * 25, rest),
        [Num(quarters @ 1..=3, _), Quarter, ref rest @ ..] => {
            return Some((Amount { hundredths: i64::from(quarters) * 1500, unit: Unit::Minute }, rest));
        }
        [Half, A | Dash, ref rest @ ..]
        | [A, Half, Dash, ref rest @ ..]
        | [A, Half, ref rest @ ..]
        | [Half, ref rest @ ..]
        | [Num(1, 1), Slash, Num(2, 1), ref rest @ ..] => (50, rest),
        [Num(whole, _), Dash, ref rest @ ..] | [Num(whole, _), ref rest @ ..] => (whole * 100, rest),
        [A, ref rest @ ..] => (100, rest),
        _ => return None,
    };
    let hundredths = i64::from(hundredths);
    match *rest {
        [Of(unit), And, A, Half, ref rest @ ..] => Some((Amount { hundredths: hundredths + 50, unit }, rest)),
        [Of(unit @ Unit::Hour), Half] => Some((Amount { hundredths: hundredths + 50, unit }, &[])),
        [Of(unit), ref rest @ ..] => Some((Amount { hundredths, unit }, rest)),
        [MinuteMark, ref rest @ ..] => Some((Amount { hundredths, unit: Unit::Minute }, rest)),
        _ => None,
    }
}

/// The amounts as the length of a meeting.
pub fn minutes(amounts: &[Amount]) -> Result<u32, Refusal> {
    let mut hundredths = 0;
    for amount in amounts {
        let unit = match amount.unit {
            Unit::Minute => 1,
            Unit::Hour => HOUR,
            // Half a day is four hours to some and twelve to others.
            Unit::Day if amount.hundredths % 100 == 0 => DAY,
            Unit::Week => 7 * DAY,
            _ => return Err(Refusal::NoLength),
        };
        hundredths += amount.hundredths * i64::from(unit);
    }
    if amounts.is_empty() || hundredths % 100 != 0 { Err(Refusal::NoLength) } else { within_limits(hundredths / 100) }
}

pub fn within_limits(minutes: i64) -> Result<u32, Refusal> {
    let minutes = u32::try_from(minutes).ok().filter(|minutes| (1..=LONGEST_MEETING * DAY).contains(minutes));
    minutes.ok_or(Refusal::LengthOutOfRange)
}
