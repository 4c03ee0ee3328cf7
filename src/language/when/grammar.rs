//! Sorting tokens into parts. The parts may come in any order, and no token may be left over.

use super::lexicon::Token::*;
use super::lexicon::Unit::*;
use super::lexicon::{Period, Token, Unit};
use super::parts::{Distance, MonthDay, Parts, set};
use super::{Refusal, clock};

/// The tokens after those that a rule took, or nothing if the rule does not apply.
type Step<'a> = Result<Option<&'a [Token]>, Refusal>;

pub fn parse(mut tokens: &[Token]) -> Result<Parts, Refusal> {
    let mut parts = Parts::default();
    let rules: [for<'a> fn(&mut Parts, &'a [Token]) -> Step<'a>; 7] =
        [distance, numeric_date, relative, date, time, zone, small_word];
    while !tokens.is_empty() {
        tokens = rules.iter().find_map(|rule| rule(&mut parts, tokens).transpose()).ok_or(Refusal::Unclear)??;
    }
    if parts == Parts::default() { Err(Refusal::Unclear) } else { Ok(parts) }
}

/// A count of one unit, in hundredths: `two hours`, `half an hour`, `an hour and a half`, `一个半小时`, `1.5h`.
fn amount(tokens: &[Token]) -> Option<(i64, Unit, &[Token])> {
    let (count, rest) = match *tokens {
        [Num(10_000.., _), ..] => return None,
        [Num(whole, _), Dot, Num(tenths, 1), ref rest @ ..] => (whole * 100 + tenths * 10, rest),
        [Num(whole, _), And, A, Half, ref rest @ ..] | [Num(whole, _), And, Half, ref rest @ ..] => {
            (whole * 100 + 50, rest)
        }
        [A, Quarter, A, ref rest @ ..] | [Quarter, A, ref rest @ ..] => (25, rest),
        [Num(quarters, _), Quarter, ref rest @ ..] => return Some((i64::from(quarters) * 1500, Minute, rest)),
        [Half, A, ref rest @ ..] | [A, Half, ref rest @ ..] | [Half, ref rest @ ..] => (50, rest),
        [Num(whole, _), ref rest @ ..] => (whole * 100, rest),
        [A, ref rest @ ..] => (100, rest),
        _ => return None,
    };
    match *rest {
        [Of(unit), And, A, Half, ref rest @ ..] => Some((i64::from(count) + 50, unit, rest)),
        [Of(unit), ref rest @ ..] => Some((count.into(), unit, rest)),
        _ => None,
    }
}

/// `in two hours`, `三天后`, `a week from Friday`.
fn distance<'a>(parts: &mut Parts, tokens: &'a [Token]) -> Step<'a> {
    let (led, mut rest) = match tokens {
        [In | After | Past | Later, rest @ ..] => (true, rest),
        _ => (false, tokens),
    };
    let mut distance = Distance::default();
    let mut amounts = Vec::new();
    while let Some((count, unit, after)) = amount(rest) {
        amounts.push((count, unit));
        rest = after.strip_prefix(&[And]).unwrap_or(after);
    }
    let backwards = matches!(rest, [Before, ..]);
    (distance.anchored, rest) = match rest {
        _ if amounts.is_empty() => return Ok(None),
        [After | Before, Num(..), ..] if amounts.iter().all(|amount| amount.1 == Minute) => return Ok(None),
        [Ago, ..] => return Err(if parts.names_day() || amounts.len() > 1 { Refusal::Unclear } else { Refusal::Past }),
        [Later, rest @ ..] => (false, rest),
        [After | Before, rest @ ..] if !rest.is_empty() => (true, rest),
        [On, DayName(_), ..] if !led => (true, rest),
        _ if led => (tokens.first() == Some(&Later), rest),
        _ => return Ok(None),
    };
    for (count, unit) in amounts {
        match unit {
            Second => distance.seconds += count / 100,
            Minute => distance.seconds += count * 60 / 100,
            Hour => distance.seconds += count * 36,
            // `2028年以后` names a year.
            Year if count > 50 * 100 => return Err(Refusal::Unclear),
            Year if count % 50 == 0 => distance.months += (count * 12 / 100) as u32,
            _ if count % 100 != 0 => return Err(Refusal::Vague),
            Day => distance.days += count / 100,
            Week => distance.days += count / 100 * 7,
            Fortnight => distance.days += count / 100 * 14,
            Month | Year => distance.months += (count / 100) as u32,
        }
    }
    if parts.distance.is_some() || backwards && (distance.months > 0 || distance.seconds > 0) {
        return Err(Refusal::Unclear);
    }
    distance.days *= if backwards { -1 } else { 1 };
    parts.distance = Some(distance);
    Ok(Some(rest))
}

fn set_date(parts: &mut Parts, year: Option<u32>, month: u32, day: u32) -> Result<(), Refusal> {
    if let Some(year) = year {
        set(&mut parts.year, if year < 100 { year + 2000 } else { year } as i32)?;
    }
    set(&mut parts.month, month)?;
    set(&mut parts.day, MonthDay::Number(day))
}

/// Dates joined by `/`, `-` or `.`. The month comes before the day unless it cannot.
fn numeric_date<'a>(parts: &mut Parts, tokens: &'a [Token]) -> Step<'a> {
    let joins = |mark: Token| matches!(mark, Slash | Dash | Dot);
    let ordered = |first: u32, second: u32| if first > 12 { (second, first) } else { (first, second) };
    let (year, (month, day), rest) = match *tokens {
        [Num(y, 4), a, Num(m, 1..=2) | MonthName(m), b, Num(d, 1..=2), ref rest @ ..] if joins(a) && a == b => {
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
        [Num(first, 1..=2), a, Num(second, 1..=2), b, Num(y, 2 | 4), ref rest @ ..] if joins(a) && a == b => {
            (Some(y), ordered(first, second), rest)
        }
        [Num(all @ 19_000_000.., 8), ref rest @ ..] => (Some(all / 10_000), (all / 100 % 100, all % 100), rest),
        [Num(m, 1..=2), a, Num(d, 1..=2), DayMark, ref rest @ ..] if joins(a) && a != Dash => (None, (m, d), rest),
        [Num(_, 1..=2), Dash | Slash, Num(..), Am | Pm | A | OClock | Colon | DayMark, ..] => {
            return Err(Refusal::Unclear);
        }
        [Num(first, 1..=2), Slash, Num(second, 1..=2), ref rest @ ..] => (None, ordered(first, second), rest),
        // `7-9` is as likely a span of hours.
        [Num(first, a @ 1..=2), Dash, Num(second, b @ 1..=2), ref rest @ ..]
            if first >= second || second > 24 || first < 10 && a == 2 || second < 10 && b == 2 =>
        {
            (None, ordered(first, second), rest)
        }
        _ => return Ok(None),
    };
    set_date(parts, year, month, day)?;
    Ok(Some(rest))
}

/// Days, weeks, months and years counted from the present one, and weekdays.
fn relative<'a>(parts: &mut Parts, tokens: &'a [Token]) -> Step<'a> {
    let has_month = parts.names_month() || tokens.iter().any(|token| matches!(token, MonthName(_) | Of(Month)));
    let (filled, rest) = match *tokens {
        [Today(days), ref rest @ ..] => (set(&mut parts.days_ahead, days), rest),
        [Final, DayName(day), ref rest @ ..] if has_month => (set(&mut parts.day, MonthDay::LastOf(day)), rest),
        [Nth(nth @ 1..=5), DayName(day), ref rest @ ..] if has_month && parts.day.is_none() => {
            (set(&mut parts.day, MonthDay::Nth(nth as u8, day)), rest)
        }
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
        [Shift(0), During(_), ..] => (set(&mut parts.days_ahead, 0), &tokens[1..]),
        [Shift(0), MonthName(_) | Holiday(..), ..] | [Coming, DayName(_) | Weekend, ..] => (Ok(()), &tokens[1..]),
        [DayName(day), ref rest @ ..] => (set(&mut parts.weekday, day), rest),
        [Weekend, ref rest @ ..] => {
            parts.weekend = true;
            (Ok(()), rest)
        }
        _ => return Ok(None),
    };
    filled?;
    Ok(Some(rest))
}

/// Whether the number before these tokens is an hour.
fn continues_clock(rest: &[Token]) -> bool {
    matches!(rest, [Colon | OClock | Am | Pm | A, ..] | [Dot, Num(_, 2), Am | Pm, ..])
}

/// Dates with words in them.
fn date<'a>(parts: &mut Parts, tokens: &'a [Token]) -> Step<'a> {
    let day = |parts: &mut Parts, day| set(&mut parts.day, MonthDay::Number(day));
    let (filled, rest) = match *tokens {
        [Holiday(m, d), ref rest @ ..] => (set_date(parts, None, m, d), rest),
        [Num(year, 4), Of(Year), ref rest @ ..] => (set(&mut parts.year, year as i32), rest),
        [Num(year, 2), Of(Year), ref rest @ ..] => (set(&mut parts.year, year as i32 + 2000), rest),
        [Num(year @ 1970..=2199, 4), ref rest @ ..]
            if !continues_clock(rest)
                && (parts.month.is_some()
                    || matches!(rest, [MonthName(_) | Holiday(..), ..] | [Comma, MonthName(_), ..])) =>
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
            if !continues_clock(rest) && !matches!(rest, [Slash | Dash | Dot | Of(_), _, ..]) =>
        {
            (day(parts, d), rest)
        }
        _ => return Ok(None),
    };
    filled?;
    Ok(Some(rest))
}

fn time<'a>(parts: &mut Parts, tokens: &'a [Token]) -> Step<'a> {
    let period = match tokens.first() {
        Some(During(period)) => Some(*period),
        Some(Am) => Some(Period::Morning),
        Some(Pm) => Some(Period::Afternoon),
        _ => None,
    };
    if let Some(period) = period {
        set_period(parts, period)?;
        return Ok(Some(&tokens[1..]));
    }
    let has_day_or_period = parts.period.is_some() || parts.days_ahead.is_some() || parts.day.is_some();
    let (expected, tokens) = match tokens {
        [At, rest @ ..] => (true, rest),
        _ => (parts.clock.is_none() && has_day_or_period, tokens),
    };
    let Some((clock, rest)) = clock::parse(tokens, expected)? else { return Ok(None) };
    set(&mut parts.clock, clock)?;
    Ok(Some(rest))
}

/// Two names for a part of the day agree when one narrows the other: `tonight at midnight`, `今晚凌晨一点`.
fn set_period(parts: &mut Parts, period: Period) -> Result<(), Refusal> {
    use Period::*;
    parts.period = Some(match (parts.period.unwrap_or(period), period) {
        (held, new) if held == new => new,
        (Evening, Midnight | SmallHours) | (Midnight, Evening) => Midnight,
        (Evening, Dusk) | (Dusk, Evening) => Dusk,
        (Early, Morning) | (Morning, Early) => Early,
        _ => return Err(Refusal::Contradictory),
    });
    Ok(())
}

/// `UTC`, `GMT-5`, `+08:00`.
fn zone<'a>(parts: &mut Parts, tokens: &'a [Token]) -> Step<'a> {
    let (sign, rest) = match tokens {
        [Utc, Dash, rest @ ..] => (-1, rest),
        [Utc, Plus, rest @ ..] => (1, rest),
        [Plus, rest @ ..] if parts.clock.is_some() => (1, rest),
        [Utc, rest @ ..] => {
            set(&mut parts.offset, 0)?;
            return Ok(Some(rest));
        }
        _ => return Ok(None),
    };
    let (minutes, rest) = match *rest {
        [Num(hours @ ..=14, _), Colon, Num(minutes @ ..60, 2), ref rest @ ..] => (hours * 60 + minutes, rest),
        [Num(both @ ..=1400, 4), ref rest @ ..] if both % 100 < 60 => (both / 100 * 60 + both % 100, rest),
        [Num(hours @ ..=14, 1..=2), ref rest @ ..] => (hours * 60, rest),
        _ => return Err(Refusal::Unclear),
    };
    set(&mut parts.offset, sign * 60 * minutes as i32)?;
    Ok(Some(rest))
}

/// Words that only join the others, and a number on its own.
fn small_word<'a>(parts: &mut Parts, tokens: &'a [Token]) -> Step<'a> {
    Ok(match *tokens {
        // Nobody meets at 4:22, but 4.20 could be either.
        [Num(month @ ..=12, 1..=2), Dot, Num(day @ 13..=31, 2), ref rest @ ..] if day % 5 != 0 => {
            set_date(parts, None, month, day)?;
            Some(rest)
        }
        [Num(..), Dot, Num(..), ..] => return Err(Refusal::Ambiguous),
        // `三四点` is three or four, not four on the 3rd.
        [Num(..=12, _), Num(..), ..] => None,
        [Num(number, ..=2), ref rest @ ..] if parts.bare.is_none() => {
            parts.bare = Some(number);
            Some(rest)
        }
        [Dot, Num(..), ..] if parts.clock.is_some() => None,
        [Dash, ref rest @ ..]
            if parts.clock.is_none()
                && parts.period.is_none()
                && parts.bare.is_none()
                && rest.iter().any(|it| matches!(it, Colon | Am | Pm)) =>
        {
            Some(rest)
        }
        [Comma | Dot, ref rest @ ..] => Some(rest),
        [At | On | The, _, ..] | [In, The | During(_) | MonthName(_) | Shift(_) | Num(_, 4), ..] => Some(&tokens[1..]),
        _ => None,
    })
}
