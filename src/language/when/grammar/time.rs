//! The rules for the time of day, its zone and the length.

use super::{Step, continues_clock};
use crate::language::when::length::{amounts, minutes};
use crate::language::when::parts::{Borrowed, Parts, set};
use crate::language::when::period::Period;
use crate::language::when::token::Token::{self, *};
use crate::language::when::token::Unit;
use crate::language::when::zones::Zone;
use crate::language::when::{Refusal, clock};

pub fn time<'a>(parts: &mut Parts, tokens: &'a [Token]) -> Step<'a> {
    let (period, rest) = match *tokens {
        [Lean(direction), During(period), ref rest @ ..] => (period.lean(direction)?, rest),
        [Lean(_), ..] if parts.clock.is_some() => return Err(Refusal::Vague),
        [Lean(direction), ref rest @ ..] => return set(&mut parts.lean, direction).map(|()| Some(rest)),
        [SameTime, ref rest @ ..] => return set(&mut parts.borrowed, Borrowed::FromOffer).map(|()| Some(rest)),
        [ThisTime, ref rest @ ..] => return set(&mut parts.borrowed, Borrowed::FromNow).map(|()| Some(rest)),
        [During(period), ref rest @ ..] => (period, rest),
        [Am, ref rest @ ..] => (Period::Morning, rest),
        [Pm, ref rest @ ..] => (Period::Afternoon, rest),
        _ => return time_on_clock(parts, tokens),
    };
    parts.add_period(period)?;
    Ok(Some(rest))
}

fn time_on_clock<'a>(parts: &mut Parts, tokens: &'a [Token]) -> Step<'a> {
    let has_date = parts.day.is_some() || parts.feast.is_some();
    let (expected, tokens) = match *tokens {
        [At, Num(..=12, _), Dash, Num(15 | 30, 2)] => return Err(Refusal::Ambiguous),
        [At, Num(..), MonthName(_) | Slash | DayMark | Of(_), ..] | [At, Num(..), Dash, Num(..), ..] => {
            return Ok(None);
        }
        [At, ref rest @ ..] => (true, rest),
        _ if parts.clock.is_some() => (false, tokens),
        [From | Starting, ref rest @ ..] => (true, rest),
        // The 12 of `Friday 12 evening` may be the day.
        [Num(_, 1..=2), During(period), ..]
            if parts.names_weekday() && !has_date && !matches!(period, Period::Noon | Period::Midnight) =>
        {
            return Ok(None);
        }
        // `302` is more likely a room.
        [Num(number, 3..=4), ..] if !number.is_multiple_of(5) => (false, tokens),
        [Num(_, 3..=4), On | DayName(_) | Today(_), ..] => (true, tokens),
        // The 19 of `18 Dec 19` could be a year.
        [Num(13.., 2)] | [Num(13.., 2), Comma, ..] if has_date && parts.year.is_none() && parts.period.is_none() => {
            return Err(Refusal::Ambiguous);
        }
        [Num(_, 3..=4), ..] | [Num(..=12, 1..), Num(15 | 30 | 45, 2), ..] if parts.names_day() => (true, tokens),
        [Num(..), Dot, Num(0, 2), ..] => (true, tokens),
        [Num(hour, _), Dot, Num(minute, 2), ref rest @ ..]
            if minute.is_multiple_of(5)
                && (parts.names_weekday() || matches!(rest, [DayName(_) | Today(_) | On, ..])) =>
        {
            parts.or_date = Some((hour, minute)).filter(|_| !continues_clock(rest) && parts.period.is_none());
            (true, tokens)
        }
        _ => (parts.period.is_some() || parts.days_ahead.is_some() || has_date, tokens),
    };
    let Some((clock, rest)) = clock::parse(tokens, expected)? else { return Ok(None) };
    set(&mut parts.clock, clock)?;
    Ok(Some(rest))
}

/// `for two hours`, or an amount that nothing makes a distance or a time on the clock.
pub fn length<'a>(parts: &mut Parts, tokens: &'a [Token]) -> Step<'a> {
    let (is_announced, tokens) = match tokens {
        [For, rest @ ..] => (true, rest),
        _ => (false, tokens),
    };
    let tokens = if matches!(tokens, [A, Num(..), ..]) { &tokens[1..] } else { tokens };
    let (amounts, rest) = amounts(tokens);
    let Some(first) = amounts.first() else { return Ok(None) };
    let counts_from_hour = matches!(rest, [Past | To | Till | After | Before, ..]);
    if counts_from_hour || first.unit > Unit::Hour && !is_announced {
        return Ok(None);
    }
    if !is_announced && parts.clock.is_none() {
        // `an hour after lunch` and `下班后半小时` may count from it.
        let period = if let [During(period), ..] = rest { Some(*period) } else { parts.period };
        if period.is_some_and(Period::is_beside_event) {
            return Err(Refusal::Ambiguous);
        }
        match *tokens {
            [Num(..=4, _), Of(Unit::Hour), Num(_, 2)] => return Err(Refusal::Ambiguous),
            // `14h30` and `1500 hours` are on the clock, and `15h` may be.
            [Num(5.., _), Of(Unit::Hour), Num(_, 2), ..] | [Num(_, 4), Of(Unit::Hour), ..] => return Ok(None),
            [Num(7.., 1..), Of(Unit::Hour), ..] => return Err(Refusal::Ambiguous),
            _ => {}
        }
    }
    set(&mut parts.minutes, minutes(&amounts)?)?;
    Ok(Some(rest))
}

/// `PST`, `UTC`, `GMT-5`, `+08:00`.
pub fn zone<'a>(parts: &mut Parts, tokens: &'a [Token]) -> Step<'a> {
    let (sign, rest) = match tokens {
        [InZone(zone), rest @ ..] => {
            set(&mut parts.zone, *zone)?;
            return Ok(Some(rest));
        }
        [Utc, Dash, rest @ ..] => (-1, rest),
        [Utc, Plus, rest @ ..] => (1, rest),
        [Plus, rest @ ..] if parts.clock.is_some() => (1, rest),
        [Utc, rest @ ..] => {
            set(&mut parts.zone, Zone::Offset(0))?;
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
    set(&mut parts.zone, Zone::Offset(sign * 60 * minutes as i32))?;
    Ok(Some(rest))
}
