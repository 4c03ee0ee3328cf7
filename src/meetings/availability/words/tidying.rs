//! Settling the words whose meaning depends on their neighbours.

use super::starts_hours;
use super::tokens::{EVERY_DAY, Part, Token};

/// What a token's words said beyond the token.
#[derive(Clone, Copy, Default)]
pub struct Hint {
    /// `until` or `from`, where `before` or `after` would leave the other end open.
    pub is_partial: bool,
    pub is_only: bool,
    pub is_extra: bool,
    /// The `except` of `busy on weekdays except Friday`.
    pub takes_back: bool,
}

/// The tokens that the reader knows, and a hint for each.
pub fn tidy(said: &[Token]) -> (Vec<Token>, Vec<Hint>) {
    let mut tokens = Vec::new();
    let mut hints: Vec<Hint> = Vec::new();
    let mut next = Hint::default();
    for (at, token) in said.iter().enumerate() {
        let after = &said[at + 1..];
        let token = match (*token, &tokens[..]) {
            (Token::Only | Token::Too, _) => {
                let leads = starts_hours(after) || matches!(after, [Token::From | Token::Until | Token::To, ..]);
                let hint = if leads { Some(&mut next) } else { hints.last_mut() };
                if let Some(hint) = hint {
                    hint.is_only |= *token == Token::Only;
                    hint.is_extra |= *token == Token::Too;
                }
                continue;
            }
            // 要上课除外, and 有课，没空: one "no" said twice.
            (Token::No, [.., Token::No | Token::Work]) => continue,
            (Token::No, [.., Token::No | Token::Work, Token::Comma]) if ends_clause(after) => continue,
            // 周五到11点.
            (Token::To, [.., Token::Days(_)] | [.., Token::Days(_), Token::Yes]) if starts_hours(after) => Token::Until,
            // `6pm+`.
            (Token::And, [.., Token::Days(_) | Token::Comma, Token::Clock { .. }, Token::Half(_)])
                if ends_clause(after) =>
            {
                Token::Onwards
            }
            (Token::Not, _) => Token::Except,
            (Token::Except, _) => {
                let since = tokens.rsplit(|token| matches!(token, Token::Comma | Token::Stop | Token::Yes)).next();
                next.takes_back = since.unwrap_or_default().iter().any(is_no);
                Token::Except
            }
            (Token::But, _) if is_exception(&tokens, after) => Token::Except,
            (Token::But, _) => Token::Comma,
            (token, _) => token,
        };
        next.is_partial = matches!(token, Token::From | Token::Until);
        // The hours of `any day but Sunday 9-5` are not Sunday's.
        if matches!(token, Token::Clock { .. } | Token::After | Token::From | Token::Between)
            && is_after_but(&said[..at])
        {
            tokens.push(Token::Comma);
            hints.push(Hint::default());
        }
        match token {
            // `from Monday`, and the 从 of 晚上从七点到九点, only lead in to a span.
            Token::From if is_whole_span(after) => continue,
            Token::From => tokens.push(Token::After),
            Token::Until => tokens.push(Token::Before),
            _ => tokens.push(token),
        }
        hints.push(std::mem::take(&mut next));
    }
    (tokens, hints)
}

pub fn ends_clause(tokens: &[Token]) -> bool {
    matches!(tokens, [] | [Token::Comma | Token::Stop, ..])
}

/// The tokens up to the end of their clause.
pub fn clause(tokens: &[Token]) -> &[Token] {
    let length = (0..=tokens.len()).find(|at| ends_clause(&tokens[*at..])).unwrap_or_default();
    &tokens[..length]
}

fn is_whole_span(tokens: &[Token]) -> bool {
    let next = tokens.iter().find(|token| !matches!(token, Token::Clock { .. } | Token::Half(_) | Token::Part(_)));
    let names_time = tokens.iter().take(2).any(|token| matches!(token, Token::Clock { .. } | Token::Part(Part::Noon)));
    matches!(next, Some(Token::To | Token::Onwards)) || matches!(tokens, [Token::Days(_), ..]) || !names_time
}

fn is_no(token: &Token) -> bool {
    matches!(token, Token::Except | Token::No | Token::Work)
}

fn is_after_but(said: &[Token]) -> bool {
    matches!(said, [.., Token::Days(EVERY_DAY), Token::But, Token::Days(_)])
}

/// `any day but Monday`, unlike `weekdays, but Friday only mornings`.
fn is_exception(before: &[Token], after: &[Token]) -> bool {
    let after = clause(after);
    let all = |is_kind: fn(&Token) -> bool| {
        after.iter().any(is_kind) && after.iter().all(|token| is_kind(token) || matches!(token, Token::And | Token::To))
    };
    let names_only_days = all(|token| matches!(token, Token::Days(_)));
    match before {
        [.., Token::Days(EVERY_DAY)]
            if matches!(
                after,
                [Token::Days(_), Token::Clock { .. } | Token::After | Token::From | Token::Between, ..]
            ) =>
        {
            !after.iter().any(is_no)
        }
        [.., Token::Days(EVERY_DAY)] | [Token::Part(Part::AllDay)] => {
            all(|token| matches!(token, Token::Days(_) | Token::Part(_)))
        }
        _ if before.iter().any(is_no) || !names_only_days => false,
        [.., Token::Days(named)] => {
            after.iter().all(|token| !matches!(token, Token::Days(days) if days & named == 0 || days & named == *named))
        }
        [.., Token::Part(_)] => true,
        _ => false,
    }
}
