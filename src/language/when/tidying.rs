//! Settling the talk around a time, whose meaning depends on its neighbours.

use super::Refusal;
use super::length::amounts;
use super::token::Token::{self, *};
use super::token::Unit;

/// The tokens that `corrections` knows.
pub fn tidy(said: &[Token]) -> Result<Vec<Token>, Refusal> {
    let said: Vec<_> = said.iter().copied().filter(|token| *token != Aside).collect();
    let mut tokens = Vec::new();
    let mut is_changing = false;
    for (at, &token) in said.iter().enumerate() {
        let after = &said[at + 1..];
        match token {
            Change => is_changing = true,
            // `move Friday to Saturday` is no span.
            To if is_changing => {
                is_changing = false;
                tokens.push(Fix);
            }
            Not | Cannot | Formerly | No => tokens.push(negation(token, &tokens, after)?),
            But if tokens.last() == Some(&Fix) => {}
            Later if matches!(after, [At, ..]) && tokens.is_empty() => tokens.push(Presently),
            Lasting => tokens.extend(beside_length(&tokens, after)?),
            Finish => close_span(&mut tokens)?,
            // `三点开始，到五点`.
            Till | Through if !after.is_empty() => {
                while tokens.pop_if(|last| matches!(last, Comma | And | Starting)).is_some() {}
                tokens.push(token);
            }
            // `三点开会`, `三点到`, and the 还是 that settles on a time.
            For | Through if after.iter().all(|next| matches!(next, Chat | Comma | Dot)) => {}
            Or if tokens.iter().all(|last| matches!(last, Chat | Comma | Pause | Fix)) => {}
            Or if matches!(tokens[..], [.., Bad] | [.., Bad, Comma] | [.., Fix] | [.., Fix, Comma]) => {}
            Shift(1) if matches!(after, [] | [At | Comma | Chat, ..]) => {
                let weekday = weekday_of_this_week(&tokens);
                tokens.push(token);
                tokens.extend(weekday);
            }
            _ => tokens.push(token),
        }
    }
    // `move Friday` names the time that is given up.
    if is_changing && !tokens.iter().any(|token| matches!(token, Later | Earlier)) {
        return Err(Refusal::OnlyRefuses);
    }
    Ok(tokens)
}

/// Which side a "no" turns down: what follows it (`Not`), or what went before.
fn negation(token: Token, before: &[Token], after: &[Token]) -> Result<Token, Refusal> {
    let opens_phrase = before.iter().all(|token| matches!(token, Comma | Chat | Fix | Pause));
    let opens_clause = opens_phrase || matches!(before, [.., Comma | Dot | Dash | But | Chat]);
    let ends_clause = matches!(after, [] | [Comma | Dot | Chat, ..]);
    match token {
        Formerly if opens_clause => Ok(Not),
        No if !opens_phrase && (ends_clause || is_replaced(before, after)) => Ok(Fix),
        Not | Cannot if !opens_phrase && ends_clause => Ok(Bad),
        Cannot if !opens_clause && matches!(after, [Fix, ..]) => Ok(Bad),
        Not | Cannot if matches!(after, [Fix | But | Change, ..]) => Err(Refusal::OnlyRefuses),
        Not => Ok(Not),
        Cannot if opens_clause => Ok(Not),
        _ => Err(Refusal::OnlyRefuses),
    }
}

/// `Saturday, no Sunday` names another of the same kind. `The weekend, no Sunday` and `Friday, no 7pm` do not.
fn is_replaced(before: &[Token], after: &[Token]) -> bool {
    let is_one_day = |token: &Token| matches!(token, DayName(_) | Today(_));
    match after {
        [DayName(_) | Today(_), ..] | [Shift(_), DayName(_), ..] => before.iter().any(is_one_day),
        [Num(..), ..] => before.iter().any(|token| token.marks_clock() || *token == At),
        [Fix, ..] => true,
        _ => false,
    }
}

/// A verb or a noun of meeting is understood only where it touches a length: `吃一个小时`, `30 mins tops`.
fn beside_length(before: &[Token], after: &[Token]) -> Result<Option<Token>, Refusal> {
    let is_link = |token: &Token| matches!(token, Lasting | For | Colon);
    let links = after.iter().take_while(|token| is_link(token)).count();
    let follows_length = matches!(before, [.., Of(Unit::Minute | Unit::Hour)] | [.., Of(Unit::Hour), And, A, Half]);
    match (amounts(&after[links..]).0.is_empty(), links) {
        (false, 0) if before.last() != Some(&For) => Ok(Some(For)),
        (false, _) => Ok(None),
        _ if follows_length => Ok(None),
        _ => Err(Refusal::Unclear),
    }
}

/// Makes a span of `三点开始，五点结束`.
fn close_span(tokens: &mut Vec<Token>) -> Result<(), Refusal> {
    if tokens.contains(&Through) {
        return Ok(());
    }
    let start = tokens.iter().position(|token| *token == Starting).ok_or(Refusal::Unclear)?;
    let commas = tokens[start + 1..].iter().take_while(|token| **token == Comma).count();
    tokens.splice(start..=start + commas, [Through]);
    Ok(())
}

/// The day that `not this Friday but next` leaves out.
fn weekday_of_this_week(before: &[Token]) -> Option<Token> {
    let named = before.windows(2).find(|pair| matches!(pair, [Shift(0), DayName(_)]))?;
    (before.last() != Some(&After)).then_some(named[1])
}
