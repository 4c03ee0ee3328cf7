//! The usual slips in JSON.

use super::{Slip, lookalike, quoted_length};
use crate::i18n::Key;

/// For an error of syntax that `serde_json` found in this text.
pub fn in_json(text: &str, error: &serde_json::Error) -> Slip {
    if text.trim().is_empty() {
        return Slip::at(text, 0, key!("slip.empty"));
    }
    let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let stop = text.floor_char_boundary((line_start + error.column()).saturating_sub(1));
    let stop = if error.is_eof() { text.len() } else { stop };

    // What the parser had accepted: the brackets that are open, and the last sign or value.
    let mut open = Vec::new();
    let mut last = None;
    let mut at = 0;
    while let Some(rest) = text.get(at..)
        && let Some(first) = rest.chars().next()
    {
        let length = match first {
            '"' => match quoted_length(rest.lines().next().unwrap_or(rest)) {
                Some(length) => length,
                None if at < stop || expects_a_value(last) => return Slip::at(text, at, key!("slip.open_quote")),
                None => 1,
            },
            _ if first.is_ascii_alphanumeric() => rest.find(|c: char| !is_in_word(c)).unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        if at + length > stop {
            let (place, cause) = cause(rest, at, stop, last, open.last().map(|(_, bracket)| *bracket));
            return Slip::at(text, place, cause);
        }
        match first {
            '{' | '[' => open.push((at, first)),
            '}' | ']' => drop(open.pop()),
            _ => {}
        }
        if !first.is_ascii_whitespace() {
            let is_name = first == '"' && matches!((open.last(), last), (Some((_, '{')), Some((_, '{' | ','))));
            last = Some((at, if is_name { NAME } else { first }));
        }
        at += length;
    }
    match open.last() {
        Some((at, _)) => Slip::at(text, *at, key!("slip.open_bracket")),
        None => Slip::at(text, stop, key!("cause.bad_syntax")),
    }
}

/// Stands for a field's name, as the last thing read.
const NAME: char = '\0';

fn is_in_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || "_.+-".contains(character)
}

fn expects_a_value(last: Option<(usize, char)>) -> bool {
    matches!(last, None | Some((_, '{' | '[' | ',' | ':')))
}

/// `rest` starts with the token at byte `at`, in which the parser stopped.
fn cause(rest: &str, at: usize, stop: usize, last: Option<(usize, char)>, inside: Option<char>) -> (usize, Key) {
    let first = rest.chars().next().unwrap_or_default();
    if let Some(cause) = lookalike(first) {
        return (at, cause);
    }
    let word = rest.split(|c| !is_in_word(c)).next().unwrap_or_default().to_ascii_lowercase();
    let cause = match (first, last) {
        ('"', _) if stop > at => {
            let before = rest.get(..stop - at).unwrap_or_default();
            return (stop, if before.contains('\\') { key!("slip.backslash") } else { key!("slip.control") });
        }
        ('`', _) if rest.starts_with("```") => key!("slip.fence"),
        ('/' | '#', _) => key!("slip.json_comment"),
        ('\'', _) => key!("slip.single_quote"),
        ('}' | ']', Some((comma, ','))) => return (comma, key!("slip.last_comma")),
        (_, Some(_)) if inside.is_none() => key!("slip.after_the_end"),
        ('}' | ']' | ',', Some((_, ':'))) => key!("slip.no_value"),
        (_, Some((_, NAME))) => key!("slip.json_colon"),
        ('}' | ']', _) => key!("slip.wrong_bracket"),
        (_, Some((_, '"'))) if first.is_alphabetic() => key!("slip.inner_quote"),
        _ if !expects_a_value(last) => key!("slip.no_comma"),
        _ if ["true", "false", "null", "none", "nan", "infinity", "undefined"].contains(&&*word) => {
            key!("slip.json_word")
        }
        _ if first.is_alphanumeric() || first == '+' => key!("slip.no_quotes"),
        _ => key!("cause.bad_syntax"),
    };
    (at, cause)
}
