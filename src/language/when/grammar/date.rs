//! The rules for days: dates, weekdays and holidays.

use chrono::Weekday;

use super::{Step, continues_clock};
use crate::language::when::Refusal;
use crate::language::when::parts::{MonthDay, Parts, set};
use crate::language::when::token::Token::{self, *};
use crate::language::when::token::Unit::*;

pub fn set_date(parts: &mut Parts, year: Option<u32>, month: u32, day: u32) -> Result<(), Refusal> {
    if let Some(year) = year {
        set(&mut parts.year, if year < 100 { year + 2000 } else { year } as i32)?;
    }
    set(&mut parts.month, month)?;
    set(&mut parts.day, MonthDay::Number(day))
}

/// The month comes before the day unless it cannot.
fn ordered(first: u32, second: u32) -> (u32, u32) {
    if first > 12 { (second, first) } else { (first, second) }
}

/// Dates joined by `/`, `-` or `.`.
pub fn numeric<'a>(parts: &mut Parts, tokens: &'a [Token]) -> Step<'a> {
    let joins = |mark: Token| matches!(mark, Slash | Dash | Dot);
    let (year, (month, day), rest) = match *tokens {
        [Num(y, 4), a, Num(m, 1..=2) | MonthName(m), b, Num(d, 1..=2), ref rest @ ..] if joins(a) && a == b => {
            (Some(y), (m, d), rest)
        }
        [Num(y, 4), a, Num(d, 1..=2), b, MonthName(m), ref rest @ ..] if joins(a) && a == b => (Some(y), (m, d), rest),
        [Num(y @ 1970.., 4), Num(m @ ..=12, 1..=2), Num(d, 1..=2), ref rest @ ..] if !continues_clock(rest) => {
            (Some(y), (m, d), rest)
        }
        [Num(d, 1..=2) | Nth(d), a, MonthName(m), b, Num(y, 2 | 4), ref rest @ ..]
        | [MonthName(m), a, Num(d, 1..=2) | Nth(d), b, Num(y, 2 | 4), ref rest @ ..]
            if joins(a) && a == b =>
        {
            (Some(y), (m, d), rest)
        }
        // Where dots are usual the day comes first, so neither order is safe.
        [Num(a @ ..=12, 1..=2), Dot, Num(b @ ..=12, 1..=2), Dot, Num(_, 2 | 4), ..] if a != b => {
            return Err(Refusal::Ambiguous);
        }
        [Num(first, 1..=2), a, Num(second, 1..=2), b, Num(y, 2 | 4), ref rest @ ..]
            if joins(a) && a == b && !continues_clock(rest) =>
        {
            (Some(y), ordered(first, second), rest)
        }
        [Num(all @ 19_000_000.., 8), ref rest @ ..] => (Some(all / 10_000), (all / 100 % 100, all % 100), rest),
        [Num(m, 1..=2), a, Num(d, 1..=2), DayMark, ref rest @ ..] if joins(a) && a != Dash => (None, (m, d), rest),
        [Num(_, 1..=2), Slash, Num(..), Am | Pm | A | OClock | Colon, ..] => {
            return Err(Refusal::Unclear);
        }
        [Num(first, 1..=2), Slash, Num(second, 1..=2), ref rest @ ..] => (None, ordered(first, second), rest),
        _ => return Ok(None),
    };
    set_date(parts, year, month, day)?;
    Ok(Some(rest))
}

/// `4-22`, once it is known to be no span of hours.
pub fn dashed<'a>(parts: &mut Parts, tokens: &'a [Token]) -> Step<'a> {
    let [Num(first, a @ 1..=2), Dash, Num(second, b @ 1..=2), ref rest @ ..] = *tokens else { return Ok(None) };
    if continues_clock(rest) || matches!(rest, [DayMark | MonthName(_) | Of(_), ..]) || parts.names_month() {
        return Err(Refusal::Unclear);
    }
    let is_padded = first < 10 && a == 2 || second < 10 && b == 2;
    let has_clock = parts.clock.is_some() || rest.iter().any(|token| token.marks_clock() || *token == At);
    let could_be_hours = first.max(second) <= 12 || first < second && second <= 24.min(first + 8);
    if could_be_hours && !is_padded && !has_clock {
        return Err(Refusal::Ambiguous);
    }
    let (month, day) = ordered(first, second);
    set_date(parts, None, month, day)?;
    Ok(Some(rest))
}

/// Nobody meets at 4:22, but `4.20` is a date only if the hour is given besides.
pub fn dotted<'a>(parts: &mut Parts, tokens: &'a [Token]) -> Step<'a> {
    let [Num(month @ ..=12, 1..=2), Dot, Num(day @ 1..=31, 1..=2), ref rest @ ..] = *tokens else { return Ok(None) };
    let has_clock = parts.clock.is_some() || rest.iter().any(|token| token.marks_clock());
    let is_date = match day {
        // Only in Chinese is it sure that the month comes first.
        ..=12 => rest.contains(&OClock),
        _ => has_clock || day % 5 != 0 && parts.period.is_none() && !parts.names_day() && rest.is_empty(),
    };
    if !is_date || continues_clock(rest) {
        return Ok(None);
    }
    set_date(parts, None, month, day)?;
    Ok(Some(rest))
}

/// Days, weeks, months and years counted from the present one, and weekdays.
pub fn relative<'a>(parts: &mut Parts, tokens: &'a [Token]) -> Step<'a> {
    let has_month = parts.names_month() || tokens.iter().any(|token| matches!(token, MonthName(_) | Of(Month)));
    let (filled, rest) = match *tokens {
        [Today(days), ref rest @ ..] => (set(&mut parts.days_ahead, days), rest),
        [Final, DayName(day), ref rest @ ..] if has_month => (set(&mut parts.day, MonthDay::LastOf(day)), rest),
        [Nth(nth @ 1..=5), DayName(day), ref rest @ ..] if has_month && parts.day.is_none() => {
            (set(&mut parts.day, MonthDay::Nth(nth as u8, day)), rest)
        }
        [Nth(nth @ 1..=4), Weekend, ref rest @ ..] if has_month && parts.day.is_none() => {
            (set(&mut parts.day, MonthDay::Nth(nth as u8, Weekday::Sat)), rest)
        }
        // `the second Friday` is seldom Friday the 2nd.
        [Nth(1..=5), DayName(_), ..] if !has_month => return Err(Refusal::Ambiguous),
        [Final, Of(Day), ref rest @ ..] if has_month => (set(&mut parts.day, MonthDay::Last), rest),
        [Of(Month), End, ref rest @ ..] => (set(&mut parts.day, MonthDay::Last), rest),
        [End, ref rest @ ..] if has_month => (set(&mut parts.day, MonthDay::Last), rest),
        [Of(Year), End, ref rest @ ..] | [End, The, Of(Year), ref rest @ ..] => (set_date(parts, None, 12, 31), rest),
        [The, Of(Month), ref rest @ ..] | [Of(Month), ref rest @ ..] if parts.day.is_some() => (Ok(()), rest),
        [Final | Shift(..0), ..] => return Err(Refusal::Past),
        [Shift(weeks), Of(Week), ref rest @ ..] => {
            parts.week_trails = parts.names_weekday();
            (set(&mut parts.weeks_ahead, weeks), rest)
        }
        [Shift(months), Of(Month), ref rest @ ..] => (set(&mut parts.months_ahead, months), rest),
        [Shift(years), Of(Year), ref rest @ ..] => (set(&mut parts.years_ahead, years), rest),
        [Shift(days @ 0..=1), Of(Day), ref rest @ ..] if !parts.names_day() => (set(&mut parts.days_ahead, days), rest),
        [Shift(weeks), DayName(_) | Weekend, ..] => (set(&mut parts.weeks_ahead, weeks), &tokens[1..]),
        [Shift(0), During(_), ..] | [Shift(0), Lean(_), During(_), ..] => (set(&mut parts.days_ahead, 0), &tokens[1..]),
        [Shift(0) | Coming, MonthName(_) | Holiday(..) | Movable(_) | Lunar, ..] => (Ok(()), &tokens[1..]),
        [Coming, DayName(_) | Weekend, ..] => {
            parts.coming = true;
            (Ok(()), &tokens[1..])
        }
        [After, Shift(1), ref rest @ ..] if parts.names_weekday() && !matches!(rest, [DayName(_) | Of(_), ..]) => {
            (set(&mut parts.weeks_ahead, 2), rest)
        }
        [DayName(_), ..] if parts.weekday.is_some() => return Err(Refusal::Contradictory),
        [DayName(day), ref rest @ ..] => (set(&mut parts.weekday, day), rest),
        [Presently, ref rest @ ..] => {
            parts.presently = true;
            (Ok(()), rest)
        }
        // `this Friday coming`.
        [Coming, ref rest @ ..] if parts.weeks_ahead == Some(0) && parts.names_weekday() => {
            parts.weeks_ahead = None;
            parts.coming = true;
            (Ok(()), rest)
        }
        [Weekend, ref rest @ ..] => {
            parts.weekend = true;
            (Ok(()), rest)
        }
        _ => return Ok(None),
    };
    filled?;
    Ok(Some(rest))
}

/// Dates with words in them.
pub fn in_words<'a>(parts: &mut Parts, tokens: &'a [Token]) -> Step<'a> {
    let day = |parts: &mut Parts, day| set(&mut parts.day, MonthDay::Number(day));
    let (filled, rest) = match *tokens {
        // A holiday's weekend is not its day.
        [Holiday(..) | Movable(_) | MonthName(_), Weekend, ..] => return Err(Refusal::Vague),
        [Holiday(m, d), ref rest @ ..] => (set_date(parts, None, m, d), rest),
        [Movable(feast), ref rest @ ..] => (set(&mut parts.feast, feast), rest),
        [Lunar | Leap, ref rest @ ..] => {
            parts.lunar = true;
            parts.leap |= tokens[0] == Leap;
            (Ok(()), rest)
        }
        // `two thousand and twenty-seven`, `twenty twenty-seven`.
        [Num(2000, 0), Num(year @ ..100, 0), ref rest @ ..] | [Num(20, 0), Num(year @ 13..100, 0), ref rest @ ..]
            if parts.day.is_some() =>
        {
            (set(&mut parts.year, 2000 + year as i32), rest)
        }
        [Num(year, 4), Of(Year), ref rest @ ..] => (set(&mut parts.year, year as i32), rest),
        [Num(year, 2), Of(Year), ref rest @ ..] => (set(&mut parts.year, year as i32 + 2000), rest),
        [Num(year @ 1970..=2199, 4), ref rest @ ..]
            if !continues_clock(rest)
                && (parts.month.is_some()
                    || parts.feast.is_some()
                    || matches!(
                        rest,
                        [MonthName(_) | Holiday(..) | Movable(_) | Lunar, ..] | [Comma, MonthName(_), ..]
                    )) =>
        {
            (set(&mut parts.year, year as i32), rest)
        }
        [Num(d, ..=2), MonthName(m), ref rest @ ..]
        | [Num(d, ..=2) | Nth(d), Dash | Slash | Dot, MonthName(m), ref rest @ ..] => {
            (set_date(parts, None, m, d), rest)
        }
        [MonthName(m), Dash | Slash | Dot, Num(d, ..=2), ref rest @ ..]
        | [MonthName(m), Num(d, ..=2), ref rest @ ..]
        | [Num(m, _), Of(Month), Num(d, ..=2), ref rest @ ..]
            if parts.day.is_none() && !continues_clock(rest) =>
        {
            (set_date(parts, None, m, d), rest.strip_prefix(&[DayMark]).unwrap_or(rest))
        }
        // `Feb 5 pm` has no other number for its day.
        [MonthName(m), Num(d, ..=2), Am | Pm] if parts.day.is_none() => (set_date(parts, None, m, d), &tokens[2..]),
        [MonthName(m), ref rest @ ..] | [Num(m, _), Of(Month), ref rest @ ..] => (set(&mut parts.month, m), rest),
        [Nth(d), Of(Day), ref rest @ ..]
            if !parts.names_month() && !rest.iter().any(|it| matches!(it, MonthName(_) | Of(Month))) && d > 0 =>
        {
            return Err(Refusal::Unclear);
        }
        [Nth(d), Of(Day), ref rest @ ..] | [Nth(d), ref rest @ ..] | [Num(d, _), DayMark, ref rest @ ..] => {
            (day(parts, d), rest)
        }
        [The | On, Num(d, ..=2), ref rest @ ..]
            if !continues_clock(rest) && !matches!(rest, [Slash | Dash | Dot | Of(_), _, ..] | [Of(_)]) =>
        {
            (day(parts, d), rest)
        }
        _ => return Ok(None),
    };
    filled?;
    Ok(Some(rest))
}
