//! Phrases that take something back: `not Saturday, Sunday`, `周五不行周六吧`, `7, I mean 8`.

use super::Refusal;
use super::alternatives::{self, borrow_day, borrow_time};
use super::parts::{Distance, Origin, Parts};
use super::token::Token::{self, *};

/// What a phrase asks for, and what it turns down.
pub struct Request {
    pub options: Vec<Parts>,
    pub refused: Vec<Parts>,
    /// The end of a span across days.
    pub until: Option<Parts>,
}

/// A hesitation means nothing, unless what follows it cannot join what went before: `Friday, um, Saturday`.
pub fn parse(tokens: &[Token], all_will_do: bool) -> Result<Request, Refusal> {
    let fluent: Vec<_> = tokens.iter().copied().filter(|token| *token != Pause).collect();
    let request = corrected(&fluent, all_will_do);
    let is_list = all_will_do || tokens.contains(&Or);
    let Some(at) = tokens.iter().rposition(|token| *token == Pause) else { return request };
    let before = trim(&fluent[..fluent.len() - tokens[at + 1..].len()]);
    let after = trim(&tokens[at + 1..]);
    match (&request, before, after) {
        (_, [], _) | (_, _, []) => request,
        // `March 7, um, 8` may give the hour or mend the day.
        (Ok(_), [.., Num(..)], [Num(..)]) => Err(Refusal::Ambiguous),
        (Ok(read), ..) if is_list || read.options.len() == 1 => request,
        _ => corrected(&[before, &[Fix], after].concat(), all_will_do),
    }
}

fn corrected(tokens: &[Token], all_will_do: bool) -> Result<Request, Refusal> {
    let tokens = trim_start(tokens, |token| matches!(token, Fix | Chat | Comma));
    // `Friday no, Saturday no` takes back the last as well.
    if tokens.iter().rfind(|token| !matches!(token, Comma | Dot | Chat)) == Some(&Fix) {
        return Err(Refusal::OnlyRefuses);
    }
    let mut marks = (0..tokens.len()).filter(|at| matches!(tokens[*at], Not | Bad));
    let (old, new) = match (marks.next(), marks.next()) {
        (None, _) => return amended(tokens, all_will_do),
        (Some(at), None) => sides(tokens, at).ok_or(Refusal::OnlyRefuses)?,
        _ => return Err(Refusal::OnlyRefuses),
    };
    let mut refused = alternatives::parse(old, true)?;
    let mut options = alternatives::parse(new, all_will_do)?;
    let old = *refused.last().ok_or(Refusal::Unclear)?;
    let new = *options.first().ok_or(Refusal::Unclear)?;
    for parts in &mut options {
        // `Friday, not the evening` says what is bad, but not what is good.
        if !(old.names_day() && parts.names_day() || old.names_time() && parts.names_time()) {
            return Err(Refusal::OnlyRefuses);
        }
        complete(parts, &old)?;
    }
    for parts in &mut refused {
        borrow_day(parts, &new, false);
    }
    Ok(Request { options, refused, until: None })
}

/// A phrase that turns nothing down, though it may replace a part of itself.
fn amended(tokens: &[Token], all_will_do: bool) -> Result<Request, Refusal> {
    let Some(at) = tokens.iter().position(|token| *token == Fix) else {
        return Ok(Request { options: alternatives::parse(tokens, all_will_do)?, refused: Vec::new(), until: None });
    };
    // `从周五改到周六`.
    let old = trim_start(trim(&tokens[..at]), |token| *token == From);
    let [old] = alternatives::parse(old, false)?[..] else { return Err(Refusal::Unclear) };
    let mut options = alternatives::parse(trim(&tokens[at..]), all_will_do)?;
    for parts in &mut options {
        // `7, I mean in the morning` may keep the hour or drop it.
        if old.clock.is_some() && parts.period.is_some() && parts.clock.is_none() {
            return Err(Refusal::Ambiguous);
        }
        complete(parts, &old)?;
    }
    Ok(Request { options, refused: Vec::new(), until: None })
}

fn complete(parts: &mut Parts, old: &Parts) -> Result<(), Refusal> {
    // `Friday at 3 is too early, an hour later` does not count from now.
    if let Some(distance) = parts.distance.as_mut().filter(|distance| distance.seconds != 0) {
        match distance.origin {
            Origin::OfferOrNow => distance.origin = Origin::Offer,
            Origin::Now if old.clock.is_some() && old.names_day() => return Err(Refusal::Ambiguous),
            _ => {}
        }
    }
    // `not tomorrow but the day after`.
    if let Some(distance) = parts.distance.filter(|it| it.origin == Origin::Offer && it.seconds == 0)
        && old.names_day()
        && old.distance.is_none()
    {
        *parts = Parts { distance: Some(Distance { origin: Origin::NamedDay, ..distance }), ..parts.on_day_of(old) };
    }
    borrow_day(parts, old, true);
    borrow_time(parts, old);
    Ok(())
}

/// The words that the mark at `at` turns down, and those that take their place.
fn sides(tokens: &[Token], at: usize) -> Option<(&[Token], &[Token])> {
    let before = trim(&tokens[..at]);
    let after = trim(&tokens[at + 1..]);
    let (old, new) = match (tokens[at], before, after) {
        (Not, [], _) => {
            // `not Friday, Saturday or Sunday` may turn down all three.
            let only_commas = !after.iter().any(|token| matches!(token, But | Fix | Chat));
            halves(after).filter(|(_, new)| !(only_commas && new.contains(&Or)))?
        }
        (Not, ..) => (after, before),
        (_, _, []) => halves(before).map(|(new, old)| (old, new))?,
        // `周五可以，周六不行，周日吧` is beyond this.
        _ => (Some(before).filter(|before| !before.contains(&Chat))?, after),
    };
    (!old.is_empty() && !new.is_empty()).then_some((old, new))
}

/// The two sides of the only break in the tokens.
fn halves(tokens: &[Token]) -> Option<(&[Token], &[Token])> {
    let word = tokens.iter().position(|token| matches!(token, But | Fix | Chat));
    let at = word.or_else(|| tokens.iter().position(is_break))?;
    let second = trim(&tokens[at..]);
    (word.is_some() || !second.contains(&Comma)).then_some((trim(&tokens[..at]), second))
}

fn is_break(token: &Token) -> bool {
    matches!(token, Comma | But | Fix | Chat)
}

fn trim(tokens: &[Token]) -> &[Token] {
    let is_edge = |token: &Token| is_break(token) || matches!(token, Dot | Dash);
    let end = tokens.iter().rposition(|token| !is_edge(token)).map_or(0, |last| last + 1);
    trim_start(&tokens[..end], is_edge)
}

fn trim_start(tokens: &[Token], is_edge: impl Fn(&Token) -> bool) -> &[Token] {
    &tokens[tokens.iter().take_while(|token| is_edge(token)).count()..]
}
