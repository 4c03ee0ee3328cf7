//! Cutting a phrase into tokens.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::holidays::HOLIDAYS;
use super::lexicon::{NUMBERS, SIMPLIFIED, TRADITIONAL, WORDS};
use super::period::Period;
use super::talk::TALK;
use super::token::Token::{self, *};
use super::{Refusal, chinese, length, zones};
use crate::text;

type Entry = (&'static str, &'static [Token]);

/// Every listed spelling under its first character.
static INDEX: LazyLock<HashMap<char, Vec<Entry>>> = LazyLock::new(|| {
    let mut index: HashMap<_, Vec<_>> = HashMap::new();
    for (spellings, tokens) in [WORDS, TALK, HOLIDAYS, zones::ABBREVIATIONS].concat() {
        for spelling in spellings.split('|') {
            index.entry(spelling.chars().next().unwrap_or_default()).or_default().push((spelling, tokens));
        }
    }
    index
});

/// The form that the lexicon uses. It is one character for one, so positions carry over to the original.
pub fn plain(character: char) -> char {
    match text::narrow(character) {
        '’' | '‘' => '\'',
        space if space.is_whitespace() => ' ',
        ascii if ascii.is_ascii() => ascii.to_ascii_lowercase(),
        other => TRADITIONAL.chars().zip(SIMPLIFIED.chars()).find(|pair| pair.0 == other).map_or(other, |pair| pair.1),
    }
}

/// The length of `word` if `text` starts with it, and not in the middle of a longer English word.
pub fn starts_with(text: &[char], word: &str) -> Option<usize> {
    let mut rest = text.iter();
    let matches = word.chars().all(|wanted| rest.next() == Some(&wanted));
    let runs_on =
        word.ends_with(|last: char| last.is_ascii_alphabetic()) && rest.next().is_some_and(char::is_ascii_alphabetic);
    (matches && !runs_on).then(|| word.chars().count())
}

pub fn tokens(phrase: &str) -> Result<Vec<Token>, Refusal> {
    let phrase: Vec<char> = phrase.split_whitespace().collect::<Vec<_>>().join(" ").chars().collect();
    let text: Vec<char> = phrase.iter().copied().map(plain).collect();
    let mut tokens = Vec::new();
    let mut at = 0;
    while at < text.len() {
        chinese::settle_number(&mut tokens, &text[at..])?;
        let found = word(&text[at..]).or_else(|| zones::bare_place(&text[at..]));
        let found = found.filter(|(_, found)| *found != [Foreign]);
        let (length, found) = found.ok_or_else(|| Refusal::Unknown(phrase[at..].iter().take(24).collect()))?;
        for token in found {
            push(&mut tokens, token);
        }
        at += length;
    }
    for at in 0..tokens.len() {
        if let Terse(period) = tokens[at] {
            if at == 0 && tokens.get(1) == Some(&Comma) {
                // 早 is also a greeting.
                return Err(Refusal::Ambiguous);
            }
            let moves = !length::amounts(&tokens[at + 1..]).0.is_empty();
            let direction = if period == Period::Early { -1 } else { 1 };
            tokens[at] = if moves { Move(direction) } else { During(period) };
        }
    }
    Ok(tokens)
}

/// Adds a token, joining `twenty-two`.
fn push(tokens: &mut Vec<Token>, token: Token) {
    let tens = match tokens[..] {
        [.., Num(tens @ (20 | 30 | 40 | 50), 0)] => Some((1, tens)),
        [.., Num(tens @ (20 | 30 | 40 | 50), 0), Dash] => Some((2, tens)),
        _ => None,
    };
    let (dropped, joined) = match (tens, token, &tokens[..]) {
        (Some((length, tens)), Num(ones @ 1..=9, 0), _) => (length, vec![Num(tens + ones, 0)]),
        (Some((length, tens)), Nth(ones @ 1..=9), _) => (length, vec![Nth(tens + ones)]),
        (_, Eve, [] | [.., DayName(_) | Today(_) | Shift(_) | The]) => (0, vec![During(Period::Evening)]),
        (_, Around, [] | [.., DayName(_) | Today(_) | Weekend | Comma | Chat | Aside | Pause]) => (0, vec![At]),
        (_, Ish, [Num(..)] | [.., At | DayName(_) | Today(_) | Comma | Chat | Aside | Pause, Num(..)]) => {
            (0, vec![OClock])
        }
        (_, Around | Ish, _) => (0, vec![]),
        // `a couple`.
        (_, Num(2, 0), [.., A]) => (1, vec![token]),
        (_, Colon, [.., DayName(_) | Today(_)]) => (0, vec![Comma]),
        // `late-night`.
        (_, During(_), [.., Lean(_), Dash]) => (1, vec![token]),
        // Abbreviations end in a dot.
        (_, Dot, [.., DayName(_) | Am | Pm]) => (0, vec![]),
        _ => (0, vec![token]),
    };
    tokens.truncate(tokens.len() - dropped);
    tokens.extend(joined);
}

/// The longest word of time at the start of the text: its length and its tokens.
pub fn word(text: &[char]) -> Option<(usize, Vec<Token>)> {
    if text.first() == Some(&' ') {
        return Some((1, Vec::new()));
    }
    let entries = INDEX.get(text.first()?).into_iter().flatten();
    let listed = entries.filter_map(|(word, tokens)| {
        let length = starts_with(text, word).filter(|length| !chinese::splits_next(word, &text[*length..]))?;
        Some((length, tokens.to_vec()))
    });
    let built = [spelled_number(text), digits(text), short_year(text), zones::place(text)].into_iter().flatten();
    let built = built.map(|(length, token)| (length, vec![token]));
    built.chain(chinese::words(text)).chain(listed).max_by_key(|found| found.0)
}

/// `seven`, `seventh`, or the start of `sevenish`.
fn spelled_number(text: &[char]) -> Option<(usize, Token)> {
    let letters = text.iter().take_while(|it| it.is_ascii_alphabetic()).count();
    let word = text[..letters].strip_suffix(&['i', 's', 'h']).unwrap_or(&text[..letters]);
    let numbers = NUMBERS.iter().zip(1..);
    let mut spelled = numbers.flat_map(|((number, nth), value)| [(number, Num(value, 0)), (nth, Nth(value))]);
    spelled.find_map(|(spelling, token)| Some((starts_with(word, spelling)?, token)))
}

pub fn digits(text: &[char]) -> Option<(usize, Token)> {
    let length = text.iter().take_while(|it| it.is_ascii_digit()).count();
    let value = text[..length].iter().collect::<String>().parse().ok()?;
    let is_ordinal = ["st", "nd", "rd", "th"].iter().any(|suffix| starts_with(&text[length..], suffix).is_some());
    Some(if is_ordinal { (length + 2, Nth(value)) } else { (length, Num(value, length)) })
}

/// `'27`.
fn short_year(text: &[char]) -> Option<(usize, Token)> {
    let (2, Num(year, 2)) = digits(text.strip_prefix(&['\''])?)? else { return None };
    Some((3, Num(2000 + year, 4)))
}
