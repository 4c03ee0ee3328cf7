//! One cell of a spreadsheet: keeping it text on the way out, and undoing what a spreadsheet did on the way in.

use super::Reason;
use super::card::{Draft, Field};
use crate::text;

/// Google's separator. In a cell that has it, punctuation separates nothing.
const BETWEEN: &str = ":::";
const PUNCTUATION: [char; 8] = [',', '，', '、', ';', '；', '|', '/', '\n'];

fn starts_a_formula(character: char) -> bool {
    matches!(text::narrow(character), '=' | '+' | '-' | '@')
}

/// An apostrophe disarms a formula. A tab, which does not show, keeps digits from becoming a number or a date.
pub fn protect(value: &str) -> String {
    match value.trim().chars().next() {
        Some(first) if starts_a_formula(first) || first == '\'' => format!("'{}", value.trim()),
        Some(first) if first.is_ascii_digit() => format!("{}\t", value.trim()),
        _ => value.trim().to_owned(),
    }
}

/// Undoes [`protect`], and the `="0123"` that other programs write.
fn unprotect(cell: &str) -> &str {
    // A space after the separator keeps the quotes from being read as such.
    let late_quoted = cell.strip_prefix(" \"").and_then(|rest| rest.trim_end().strip_suffix('"'));
    let cell = late_quoted.unwrap_or(cell).trim();
    let was_guarded = |rest: &&str| rest.starts_with(|c: char| starts_a_formula(c) || c == '\'' || c.is_ascii_digit());
    let quoted = || cell.strip_prefix("=\"")?.strip_suffix('"').filter(|inside| !inside.contains('"'));
    cell.strip_prefix('\'').filter(was_guarded).or_else(quoted).unwrap_or(cell)
}

pub fn join(values: &[String]) -> String {
    match values {
        [only] if only.contains(PUNCTUATION) || only.contains('<') || split_phones(only).len() > 1 => {
            format!("{only} {BETWEEN}")
        }
        _ => values.join(&format!(" {BETWEEN} ")),
    }
}

/// Adds what the cell holds to the draft.
pub fn read(draft: &mut Draft, field: Field, cell: &str) {
    let cell = unprotect(cell);
    let values = match field {
        Field::Name | Field::Given | Field::Middle | Field::Family | Field::Company | Field::Note => vec![cell],
        _ if cell.contains(BETWEEN) => cell.split(BETWEEN).collect(),
        Field::Email => split_emails(cell),
        Field::PhoneOrEmail if cell.contains('@') => cell.split(PUNCTUATION).collect(),
        Field::Phone | Field::PhoneOrEmail => split_phones(cell),
        _ => cell.split(PUNCTUATION).collect(),
    };
    for value in values.into_iter().map(str::trim) {
        match field {
            Field::Phone | Field::PhoneOrEmail | Field::Email if is_placeholder(value) => {}
            Field::Address if is_placeholder(value) => {}
            Field::Phone | Field::PhoneOrEmail => match phone(value) {
                Some(phone) => draft.add(field, &phone),
                None => draft.refuse(Reason::RoundedPhone(value.to_owned())),
            },
            _ => draft.add(field, value),
        }
    }
}

pub fn is_email(cell: &str) -> bool {
    cell.split_once('@').is_some_and(|(user, domain)| !user.is_empty() && domain.contains('.'))
}

/// Six digits or more, with only a phone's punctuation, that are no date.
pub fn is_phone(cell: &str) -> bool {
    let cell = unprotect(cell);
    let groups: Vec<_> = cell.split(|it: char| !it.is_numeric()).map(|it| it.chars().count()).collect();
    let is_date = matches!(groups[..], [4, 1 | 2, 1 | 2] | [1 | 2, 1 | 2, 4] | [4, 2]) && !cell.contains(' ');
    let is_plain = cell.chars().all(|it| it.is_numeric() || " +-()./,;".contains(text::narrow(it)));
    is_plain && !is_date && groups.iter().sum::<usize>() >= 6
}

pub fn reaches_somebody(cell: &str) -> bool {
    is_email(cell) || is_phone(cell)
}

/// Under a heading for phones, `110` and `555 0101 ext. 2` need no second look.
pub fn may_be_a_phone(value: &str) -> bool {
    value.contains(char::is_numeric) && !value.contains('@')
}

/// What people type where there is nothing to say.
fn is_placeholder(value: &str) -> bool {
    ["-", "--", "—", "/", "无", "暂无", "n/a", "#n/a", "null", "none"].contains(&text::fold(value).as_str())
}

/// In `Brook, Ada <ada@example.org>` the comma belongs to a name. So do the slashes of an Exchange address.
fn split_emails(cell: &str) -> Vec<&str> {
    if !cell.contains('@') {
        return vec![cell];
    }
    let pieces = cell.split(PUNCTUATION).filter(|piece| piece.contains('@') || !cell.contains('<'));
    let bare = pieces.map(|piece| piece.split(['<', '>']).nth(1).filter(|it| it.contains('@')).unwrap_or(piece));
    bare.map(|email| email.trim().trim_start_matches("mailto:")).collect()
}

/// Splits only where every part is long enough to be a number, so `030/1234567` and `138 0013 8000` stay whole.
fn split_phones(cell: &str) -> Vec<&str> {
    fn split<'a>(text: &'a str, at: &[char], digits: usize) -> Vec<&'a str> {
        let parts: Vec<_> = text.split(at).filter(|part| !part.trim().is_empty()).collect();
        let is_whole = |part: &&str| part.chars().filter(|c| c.is_numeric()).count() >= digits;
        if parts.iter().all(is_whole) { parts } else { vec![text] }
    }
    split(cell, &PUNCTUATION, 7).into_iter().flat_map(|part| split(part, &[' ', '\u{3000}'], 10)).collect()
}

/// The phone behind a cell that was formatted as a number. `None` if digits were lost, as in `1.38E+10`.
fn phone(value: &str) -> Option<String> {
    let is_digits = |text: &str| !text.is_empty() && text.chars().all(|c| c.is_ascii_digit());
    if let Some((mantissa, exponent)) = value.split_once(['E', 'e'])
        && let digits = mantissa.replacen(['.', ','], "", 1)
        && is_digits(&digits)
        && (digits.len() < mantissa.len() || exponent.starts_with('+'))
        && let Ok(exponent) = exponent.parse::<usize>()
    {
        return (digits.len() - 1 == exponent).then_some(digits);
    }
    let whole = [".0", ".00", ",0", ",00"].iter().find_map(|zeros| value.strip_suffix(zeros));
    Some(whole.filter(|whole| is_digits(whole)).unwrap_or(value).to_owned())
}
