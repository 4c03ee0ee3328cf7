//! Lists of times, whose members share what is said only once.

use chrono::{NaiveDate, Weekday};

use super::clock::Clock;
use super::days::{nearest, plus};
use super::parts::{MonthDay, Parts};
use super::token::Token::{self, *};
use super::{Refusal, grammar};

/// Each alternative. Where `all_will_do`, as before 都行, days need no "or" between them.
pub fn parse(tokens: &[Token], all_will_do: bool) -> Result<Vec<Parts>, Refusal> {
    let tokens = with_ors(tokens, all_will_do);
    let is_list = tokens.contains(&Or);
    let mut options = Vec::new();
    for stretch in tokens.split(|token| *token == Or) {
        split_at_commas(stretch, is_list || all_will_do, &mut options)?;
    }
    share(&mut options);
    Ok(options)
}

/// Spells out the "or" of `Sat/Sun` and `周五周六都行`.
fn with_ors(tokens: &[Token], all_will_do: bool) -> Vec<Token> {
    let mut spelt = Vec::new();
    for &token in tokens.iter().filter(|token| **token != Chat) {
        match (&spelt[..], token) {
            ([.., DayName(_) | Today(_), Slash], DayName(_) | Today(_))
            | ([.., Am | Pm, Slash], _)
            | ([.., Comma], Or) => {
                spelt.pop();
                spelt.extend((token != Or).then_some(Or));
            }
            ([.., DayName(_)], DayName(_)) | ([.., Today(_)], Today(_)) if all_will_do => spelt.push(Or),
            _ => {}
        }
        spelt.push(if token == And && all_will_do && !spelt.contains(&Between) { Or } else { token });
    }
    spelt
}

/// A comma starts another alternative only where what follows cannot belong to the last: `Fri, 7pm, Sat, noon`.
fn split_at_commas(tokens: &[Token], is_list: bool, options: &mut Vec<Parts>) -> Result<(), Refusal> {
    let commas = (0..tokens.len()).filter(|at| tokens[*at] == Comma);
    let ends: Vec<_> = commas.chain([tokens.len()]).collect();
    let mut start = 0;
    for pair in ends.windows(2) {
        let piece = &tokens[pair[0] + 1..pair[1]];
        let Ok(so_far) = grammar::parse(&tokens[start..pair[0]]) else { continue };
        let is_another = match piece {
            [Num(_, ..=2)] if is_list => so_far.names_time() || so_far.day.is_some(),
            [Num(..), ..] if is_list && so_far.bare.is_some() => true,
            [DayName(_), ..] | [Shift(_), DayName(_), ..] if is_list && so_far.days_ahead.is_some() => true,
            _ => grammar::parse(&tokens[start..pair[1]]) == Err(Refusal::Contradictory) && restates(&so_far, piece),
        };
        if is_another {
            options.push(so_far);
            start = pair[0] + 1;
        }
    }
    options.push(grammar::parse(&tokens[start..])?);
    Ok(())
}

/// Whether the piece gives another day or hour. `Friday morning, dinner` is a contradiction and no list.
fn restates(so_far: &Parts, piece: &[Token]) -> bool {
    grammar::parse(piece).is_ok_and(|next| next.names_day() || next.clock.is_some() && so_far.clock.is_some())
}

/// `下周三或周四`, `周五或周六晚上`, `tomorrow at 3 or 4pm`.
fn share(options: &mut [Parts]) {
    let time = |parts: &Parts| (parts.clock, parts.period);
    let said: Vec<_> = options.iter().filter(|parts| parts.names_time()).map(time).collect();
    let has_one_time = said.windows(2).all(|pair| pair[0] == pair[1]);
    for at in 1..options.len() {
        let from = options[at - 1];
        borrow_day(&mut options[at], &from, true);
        // In `Fri 7pm, Sat noon or Sunday`, no hour is the one for all.
        if has_one_time || options[at].names_time() {
            borrow_time(&mut options[at], &from);
        }
    }
    for at in (1..options.len()).rev() {
        let from = options[at];
        borrow_day(&mut options[at - 1], &from, from.week_trails);
        borrow_time(&mut options[at - 1], &from);
    }
}

/// Keeps `Friday or Saturday` in one week, even when it is said on a Saturday. The option before fell on `day`.
pub fn follow(parts: &mut Parts, before: Weekday, day: NaiveDate) -> Result<(), Refusal> {
    let is_later = |weekday: &Weekday| weekday.num_days_from_monday() > before.num_days_from_monday();
    if let Some(weekday) = parts.weekday.filter(is_later).filter(|_| parts.leaves_week_open()) {
        // Another zone's Friday can be Saturday here.
        parts.date = Some(plus(nearest(before, day)?, weekday.days_since(before).into())?);
    }
    Ok(())
}

/// Fills what the parts leave open about their day. A weekday takes the other's week only `with_week`.
pub fn borrow_day(parts: &mut Parts, from: &Parts, with_week: bool) {
    borrow_number_kind(parts, from);
    if !parts.names_day() {
        *parts = parts.on_day_of(from);
    } else if parts.day.is_some() && from.day.is_some() && !parts.names_month() {
        parts.month = from.month;
        parts.months_ahead = from.months_ahead;
        parts.year = from.year;
        parts.years_ahead = from.years_ahead;
        parts.lunar |= from.lunar;
        parts.leap = from.leap;
    } else if with_week
        && parts.names_weekday()
        && from.names_weekday()
        && parts.day.is_none()
        && parts.days_ahead.is_none()
    {
        parts.weeks_ahead = parts.weeks_ahead.or(from.weeks_ahead);
        parts.week_trails |= from.week_trails;
    }
}

/// A lone number is the same kind of thing as its neighbour's: `7 or 8pm`, `Jan 9 or 10`.
fn borrow_number_kind(parts: &mut Parts, from: &Parts) {
    let Some(number) = parts.bare else { return };
    if parts.clock.is_none() && from.clock.is_some() && (from.day.is_none() || parts.names_day()) {
        parts.bare = None;
        parts.clock = Some(Clock::at(number));
    } else if from.day.is_some() && from.clock.is_none() && parts.day.is_none() {
        parts.bare = None;
        parts.day = Some(MonthDay::Number(number));
    }
}

/// Fills what the parts leave open about their time of day, zone and length.
pub fn borrow_time(parts: &mut Parts, from: &Parts) {
    if parts.end.is_none() {
        parts.minutes = parts.minutes.or(from.minutes);
    }
    if parts.is_timed() {
        return;
    }
    parts.zone = parts.zone.or(from.zone);
    if !parts.names_time() {
        parts.clock = from.clock;
        parts.period = from.period;
        parts.borrowed = from.borrowed;
        parts.end = from.end;
    } else if let Some(clock) = &mut parts.clock
        && clock.is_open()
        && parts.period.is_none()
        && parts.end.is_none_or(|end| end.clock.is_open() && end.period.is_none())
    {
        // The pm of `2 or 3-4pm` is written on the end.
        let marked = from.end.filter(|end| !end.clock.is_open() && from.clock.is_some_and(Clock::is_open));
        clock.inherit_half_of_day(marked.map(|end| end.clock).or(from.clock), from.period, &mut parts.period);
    }
}
