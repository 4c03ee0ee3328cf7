//! The rule for a start with an end: `2-3pm`, `from 10 till 2`, `上午十到十一点`.

use super::Step;
use crate::language::when::Refusal;
use crate::language::when::clock::{self, Clock};
use crate::language::when::parts::{Parts, SpanEnd, set};
use crate::language::when::period::Period;
use crate::language::when::token::Token::{self, *};

/// One end of a span, and the tokens after it.
struct Edge<'a> {
    clock: Clock,
    period: Option<Period>,
    rest: &'a [Token],
}

pub fn span<'a>(parts: &mut Parts, tokens: &'a [Token]) -> Step<'a> {
    let (lead, tokens) = match *tokens {
        [lead @ (From | Between | At), ref rest @ ..] => (Some(lead), rest),
        _ => (None, tokens),
    };
    let is_announced = matches!(lead, Some(From | Between));
    let is_year = matches!(tokens, [Num(2000..2200, 4), ..]) && parts.names_month() && parts.year.is_none();
    if parts.clock.is_some() || is_year || !is_announced && counts_to_hour(tokens, lead == Some(At))? {
        return Ok(None);
    }
    let Some(start) = start(tokens) else { return Ok(None) };
    let (joiner, rest) = match *start.rest {
        [joiner @ (Dash | To | Till | Through), ref rest @ ..] => (joiner, rest),
        [And, ref rest @ ..] if lead == Some(Between) || rest.contains(&Between) => (And, rest),
        _ => return Ok(None),
    };
    let Some(end) = end(rest) else { return Ok(None) };
    let taken = &tokens[..tokens.len() - end.rest.len()];
    if matches!(taken, [.., Num(..)]) && matches!(end.rest, [MonthName(_) | DayMark | Of(_) | Slash, ..]) {
        return Ok(None);
    }
    // `Monday 13 - 8pm` mixes the two clocks, so its 13 is more likely the day.
    if matches!(taken, [Num(13.., 2), Dash, .., Am | Pm]) {
        return Err(Refusal::Ambiguous);
    }
    let is_marked = taken.iter().any(|token| token.marks_clock() || matches!(token, A | In | Half));
    let is_between_words = matches!(taken, [During(_), ..] | [_, _, During(_), ..]);
    if joiner == Dash
        && !is_marked
        && !is_between_words
        && !is_announced
        && !is_hours(parts, lead.is_some(), taken, end.rest)
    {
        return Ok(None);
    }
    if let [Num(month, 1..=2), Dash, Num(day, 1..=2)] = *taken {
        parts.or_date = Some((month, day));
    }
    if let Some(period) = start.period {
        parts.add_period(period)?;
    }
    set(&mut parts.clock, start.clock)?;
    parts.end = Some(SpanEnd { clock: end.clock, period: end.period });
    Ok(Some(end.rest))
}

/// Whether `ten to eight` and its like count minutes to an hour. Where a span is as likely, it is a question.
fn counts_to_hour(tokens: &[Token], is_a_point: bool) -> Result<bool, Refusal> {
    let [Num(first, digits), joiner @ (To | Till), ref rest @ ..] = *tokens else { return Ok(false) };
    let (hour, after) = match *rest {
        [Num(hour @ ..=12, _), ref after @ ..] => (hour, after),
        [During(Period::Noon | Period::Midnight), ..] => (12, rest),
        _ => return Ok(false),
    };
    let hours_apart = (hour + 12 - first % 12) % 12;
    let has_half = matches!(after, [Am | Pm | A, ..] | [In, The, During(_), ..]);
    match (first, digits, joiner) {
        (13.., 0, _) | (13.., _, To) => Ok(true),
        (5 | 10, 0, To) if hours_apart > 2 || is_a_point => Ok(true),
        (5 | 10, 1.., To) if matches!(after, [Colon | Dot, Num(..), ..]) || has_half && hours_apart <= 4 => Ok(false),
        (5 | 10, 0, _) | (5 | 10, _, To) => Err(Refusal::SpanOrMinutes),
        _ => Ok(false),
    }
}

/// Whether numbers that only a dash joins are hours, and not a date.
fn is_hours(parts: &Parts, follows_at: bool, taken: &[Token], rest: &[Token]) -> bool {
    let has_other_clock = rest.iter().any(|token| token.marks_clock() || *token == At);
    let has_setting =
        follows_at || parts.names_day() || parts.period.is_some() || rest.iter().any(|token| token.is_day());
    let looks_like_date = match *taken {
        [Num(..10, 2), ..] | [_, _, Num(..10, 2), ..] => true,
        [Num(first, 1..=2), _, Num(second @ 13.., 1..=2), ..] => second > first + 8 || second < first,
        [Num(13.., 1..=2), _, Num(..=12, _), ..] => true,
        _ => false,
    };
    has_setting && !has_other_clock && !looks_like_date
}

fn start(tokens: &[Token]) -> Option<Edge<'_>> {
    match *tokens {
        // `five-thirty`.
        [Num(_, 0), Dash, Num(10.., 0), ref rest @ ..] if !matches!(rest, [OClock, ..]) => edge(tokens),
        [Num(hour @ ..=24, digits @ ..=2), ref rest @ ..] if matches!(rest, [Dash | To | Till | Through, ..]) => {
            let clock = if digits == 2 && hour < 10 { Clock::exactly(hour, 0) } else { Clock::at(hour) };
            Some(Edge { clock, period: None, rest })
        }
        _ => edge(tokens),
    }
}

fn end(tokens: &[Token]) -> Option<Edge<'_>> {
    match *tokens {
        [During(period), ref rest @ ..] if matches!(rest, [Num(..), ..]) => {
            Some(Edge { period: Some(period), ..edge(rest)? })
        }
        _ => edge(tokens),
    }
}

/// A time on the clock with the part of the day that follows it, or noon or midnight.
fn edge(tokens: &[Token]) -> Option<Edge<'_>> {
    if let [During(period @ (Period::Noon | Period::Midnight)), ref rest @ ..] = *tokens {
        return Some(Edge { clock: Clock::at(12), period: Some(period), rest });
    }
    let (clock, rest) = clock::parse(tokens, true).ok()??;
    Some(match *rest {
        [In, The, During(period), ref rest @ ..]
        | [At, During(period), ref rest @ ..]
        | [During(period), ref rest @ ..] => Edge { clock, period: Some(period), rest },
        _ => Edge { clock, period: None, rest },
    })
}
