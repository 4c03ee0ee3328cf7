//! Sorting tokens into parts. The parts may come in any order, and no token may be left over.

mod date;
mod distance;
mod span;
mod time;

use super::Refusal;
use super::parts::Parts;
use super::period::Period;
use super::token::Token::{self, *};

/// The tokens after those that a rule took, or nothing if the rule does not apply.
type Step<'a> = Result<Option<&'a [Token]>, Refusal>;
type Rule = for<'a> fn(&mut Parts, &'a [Token]) -> Step<'a>;

/// The first that applies is taken.
const RULES: [Rule; 12] = [
    distance::beside_day,
    distance::distance,
    time::length,
    date::numeric,
    span::span,
    date::dashed,
    date::dotted,
    date::relative,
    date::in_words,
    time::time,
    time::zone,
    small_word,
];

pub fn parse(mut tokens: &[Token]) -> Result<Parts, Refusal> {
    let mut parts = Parts::default();
    let is_by_night = tokens.contains(&ByNight);
    while !tokens.is_empty() {
        tokens = RULES.iter().find_map(|rule| rule(&mut parts, tokens).transpose()).ok_or(Refusal::Unclear)??;
    }
    if let Some(direction) = parts.lean {
        parts.period = Some(parts.period.ok_or(Refusal::Vague)?.lean(direction)?);
    }
    if is_by_night && parts.period.is_none() && parts.clock.is_some_and(|clock| clock.is_open() && clock.hour >= 9) {
        parts.period = Some(Period::Evening);
    }
    if parts.weekend && parts.weekday.is_some_and(|day| day.num_days_from_monday() < 5) {
        return Err(Refusal::Contradictory);
    }
    // "The end of the day" is midnight as often as it is the end of work.
    if parts.period == Some(Period::EndOfDay) && !parts.names_day() && parts.clock.is_none() {
        return Err(Refusal::Vague);
    }
    if parts == Parts::default() { Err(Refusal::Unclear) } else { Ok(parts) }
}

/// Whether the number before these tokens is an hour.
fn continues_clock(rest: &[Token]) -> bool {
    matches!(rest, [Colon | OClock | Am | Pm | A, ..] | [Dot, Num(_, 2), Am | Pm, ..])
}

/// Words that only join the others, and a number on its own.
fn small_word<'a>(parts: &mut Parts, tokens: &'a [Token]) -> Step<'a> {
    let clock_follows = tokens.iter().any(|token| token.marks_clock());
    Ok(match *tokens {
        [Num(..), Dot, Num(..), ..] => return Err(Refusal::Ambiguous),
        // `三五点` is not five on the 3rd.
        [Num(..=12, _), Num(..), ..] => None,
        [Num(number, ..=2), ref rest @ ..]
            if parts.bare.is_none() && (parts.clock.is_none() || parts.names_month()) =>
        {
            parts.bare = Some(number);
            Some(rest)
        }
        [Dot, Num(..), ..] if parts.clock.is_some() => None,
        [Dash, ref rest @ ..]
            if parts.clock.is_none() && parts.period.is_none() && parts.bare.is_none() && clock_follows =>
        {
            // `Friday - Sunday 7pm` is a span of days.
            Some(rest).filter(|rest| !rest.iter().any(|token| token.is_day()))
        }
        [Dash, DayName(_) | Today(_), ..] if !parts.names_day() && parts.clock.is_some() => Some(&tokens[1..]),
        // `for 2` counts people.
        [For, Num(..), ref rest @ ..]
            if !continues_clock(rest) && !matches!(rest, [MonthName(_) | Slash | Dash, ..]) =>
        {
            None
        }
        [Starting, ref rest @ ..] if parts.clock.is_some() => Some(rest),
        [From | Starting, ref rest @ ..] if clock_follows || matches!(rest, [At | From, ..]) => Some(rest),
        [Between, ref rest @ ..] if parts.end.is_some() => Some(rest),
        [Comma | Dot | ByNight, ref rest @ ..] => Some(rest),
        [At | On | The | For, _, ..]
        | [In, The | During(_) | MonthName(_) | Shift(_) | Num(_, 4) | InZone(_) | Utc, ..]
        | [In, Num(..), Dot | Slash, Num(..)] => Some(&tokens[1..]),
        _ => None,
    })
}
