//! The rules for times that are counted from another: from now, from a named day or from an offer.

use super::Step;
use crate::language::when::Refusal;
use crate::language::when::length::{Amount, amounts};
use crate::language::when::parts::{Distance, Origin, Parts, set};
use crate::language::when::token::Token::{self, *};
use crate::language::when::token::Unit::*;

fn opens_day(tokens: &[Token]) -> bool {
    match tokens {
        [The | Shift(_) | Coming | Final, rest @ ..] => opens_day(rest),
        [Num(..), MonthName(_) | Slash, ..] | [Num(_, 4), Dash, ..] => true,
        _ => tokens.first().is_some_and(|token| token.is_day()),
    }
}

/// `the day after Christmas`, `中秋前一天`, `the Monday after Easter`.
pub fn beside_day<'a>(parts: &mut Parts, tokens: &'a [Token]) -> Step<'a> {
    let direction = |side| if matches!(side, Before | Ago) { -1 } else { 1 };
    let has_day = parts.names_day();
    let (days, origin, rest) = match *tokens {
        [Of(Day), side @ (After | Before), ref rest @ ..] if !has_day && opens_day(rest) => {
            (direction(side), Origin::NamedDay, rest)
        }
        [During(period), side @ (After | Before), ref rest @ ..] if !has_day && opens_day(rest) => {
            set(&mut parts.period, period)?;
            (direction(side), Origin::NamedDay, rest)
        }
        // `week from Friday`.
        [Of(Week), From | On, ref rest @ ..] if !has_day && opens_day(rest) => (7, Origin::NamedDay, rest),
        [Of(Day), side @ (After | Before), ref rest @ ..] if !has_day => (direction(side), Origin::Offer, rest),
        [Shift(1), Of(Day), ref rest @ ..] if !has_day => (1, Origin::OfferOrNow, rest),
        [side @ (Hence | Ago), Num(1, _), Of(Day), ref rest @ ..] | [side @ Nth(2), Of(Day), ref rest @ ..]
            if !matches!(rest, [MonthName(_) | The | Shift(_), ..])
                && (parts.day.is_some() || !parts.names_month()) =>
        {
            (direction(side), if has_day { Origin::NamedDay } else { Origin::Offer }, rest)
        }
        [Nth(1), DayName(day), side @ (After | Before), ref rest @ ..]
        | [DayName(day), side @ (After | Before), ref rest @ ..]
            if !has_day && opens_day(rest) =>
        {
            parts.beside = Some((day, direction(side)));
            return Ok(Some(rest));
        }
        [side @ Hence, Nth(1), DayName(day), ref rest @ ..] | [side @ (Hence | Ago), DayName(day), ref rest @ ..]
            if parts.day.is_some() || parts.feast.is_some() =>
        {
            set(&mut parts.beside, (day, direction(side)))?;
            return Ok(Some(rest));
        }
        _ => return Ok(None),
    };
    set(&mut parts.distance, Distance { days, origin, ..Distance::default() })?;
    Ok(Some(rest))
}

/// `in two hours`, `三天后`, `a week from Friday`, `推迟半小时`.
pub fn distance<'a>(parts: &mut Parts, tokens: &'a [Token]) -> Step<'a> {
    let (lead, rest) = match *tokens {
        // Nothing but minutes is counted in fives without its unit: `in 20`.
        [In, count @ Num(5 | 10 | 15 | 20 | 25 | 30 | 40 | 45, _)] if *parts == Parts::default() => {
            return Ok(distance(parts, &[In, count, Of(Minute)])?.map(|_| &tokens[2..]));
        }
        [lead @ (In | After | Past | Hence | Move(_)), ref rest @ ..] => (Some(lead), rest),
        _ => (None, tokens),
    };
    let (amounts, rest) = amounts(rest);
    let Some(Amount { unit, .. }) = amounts.first() else { return Ok(None) };
    let (origin, direction, rest) = match (lead, rest) {
        (Some(Move(direction)), _) => (Origin::Offer, direction, rest),
        (_, [Ago, ..]) => {
            return Err(if parts.names_day() || amounts.len() > 1 { Refusal::Unclear } else { Refusal::Past });
        }
        (None, [Earlier, rest @ ..]) => (Origin::Offer, -1, rest),
        (None, [Later, rest @ ..]) => (Origin::OfferOrNow, 1, rest),
        (_, [Hence | Later, rest @ ..]) => (Origin::Now, 1, rest),
        (_, [After | From, rest @ ..]) if *unit >= Day && opens_day(rest) => (Origin::NamedDay, 1, rest),
        (_, [Before, rest @ ..]) if *unit >= Day && opens_day(rest) => (Origin::NamedDay, -1, rest),
        (None, [On, DayName(_), ..] | [Today(_), ..]) if matches!(unit, Week | Fortnight) => {
            (Origin::NamedDay, 1, rest)
        }
        (Some(Hence), _) => (Origin::NamedDay, 1, rest),
        (Some(_), _) => (Origin::Now, 1, rest),
        (None, _) => return Ok(None),
    };
    let mut distance = Distance { origin, ..Distance::default() };
    for Amount { hundredths, unit } in amounts {
        let count = hundredths * direction;
        match unit {
            Second => distance.seconds += count / 100,
            Minute => distance.seconds += count * 60 / 100,
            Hour => distance.seconds += count * 36,
            // `2028年以后` names a year.
            Year if hundredths > 50 * 100 => return Err(Refusal::Unclear),
            Year if count % 50 == 0 => distance.months += count * 12 / 100,
            _ if count % 100 != 0 => return Err(Refusal::Vague),
            Day => distance.days += count / 100,
            Week => distance.days += count / 100 * 7,
            Fortnight => distance.days += count / 100 * 14,
            Month | Year => distance.months += count / 100,
        }
    }
    if parts.distance.replace(distance).is_some() {
        return Err(Refusal::Unclear);
    }
    Ok(Some(rest))
}
