//! Cutting a phrase into tokens.

use std::collections::HashMap;
use std::sync::LazyLock;

use chrono::Weekday;

use super::holidays::HOLIDAYS;
use super::lexicon::{NUMBERS, SIMPLIFIED, TRADITIONAL, WORDS};
use super::period::Period;
use super::token::Token::{self, *};
use super::{Refusal, length, zones};
use crate::text;

type Entry = (&'static str, &'static [Token]);

/// Every listed spelling under its first character.
static INDEX: LazyLock<HashMap<char, Vec<Entry>>> = LazyLock::new(|| {
    let mut index: HashMap<_, Vec<_>> = HashMap::new();
    for (spellings, tokens) in [WORDS, HOLIDAYS, zones::ABBREVIATIONS].concat() {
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
        (_, Around, [] | [.., DayName(_) | Today(_) | Weekend | Comma | Chat]) => (0, vec![At]),
        (_, Ish, [Num(..)] | [.., At | DayName(_) | Today(_) | Comma, Num(..)]) => (0, vec![OClock]),
        (_, Around | Ish, _) => (0, vec![]),
        // `a couple`.
        (_, Num(2, 0), [.., A]) => (1, vec![token]),
        (_, Colon, [.., DayName(_) | Today(_)]) => (0, vec![Comma]),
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
    let listed = entries.filter_map(|(word, tokens)| Some((starts_with(text, word)?, tokens.to_vec())));
    let lunar = lunar_day(text).map(|(length, day)| (length, vec![Lunar, Nth(day)]));
    let spelled =
        NUMBERS.iter().zip(1..).flat_map(|((number, nth), value)| [(number, Num(value, 0)), (nth, Nth(value))]);
    let spelled = spelled.filter_map(|(word, token)| Some((starts_with(text, word)?, token)));
    let built =
        [digits(text), short_year(text), han_number(text), han_ordinal(text), han_weekday(text), zones::place(text)]
            .into_iter()
            .flatten();
    spelled
        .chain(built)
        .map(|(length, token)| (length, vec![token]))
        .chain(lunar)
        .chain(listed)
        .max_by_key(|found| found.0)
}

fn digits(text: &[char]) -> Option<(usize, Token)> {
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

/// 初五. In 初十一点 the day can only be the tenth.
fn lunar_day(text: &[char]) -> Option<(usize, u32)> {
    match text {
        ['初', '十', ..] => Some((2, 10)),
        ['初', day, ..] => Some((2, han_digit(*day).filter(|day| *day > 0)?)),
        _ => None,
    }
}

fn han_digit(character: char) -> Option<u32> {
    match character {
        '〇' | '○' => Some(0),
        '两' | '俩' => Some(2),
        _ => "零一二三四五六七八九".chars().zip(0..).find(|pair| pair.0 == character).map(|pair| pair.1),
    }
}

/// 七, 十二, 二十三, 廿三, 零五, or a year digit by digit. `三四` is "three or four", so it stays two numbers.
fn han_number(text: &[char]) -> Option<(usize, Token)> {
    let digit = |at: usize| text.get(at).copied().and_then(han_digit);
    let (length, tens) = match (text.first()?, digit(0), text.get(1)) {
        ('十', ..) => (1, 10),
        ('廿', ..) => (1, 20),
        ('卅', ..) => (1, 30),
        (_, Some(tens @ 1..), Some('十')) => (2, tens * 10),
        (_, first, _) => {
            let year = (0..4).try_fold(0, |year, at| Some(year * 10 + digit(at)?));
            return Some(match (year, first?, digit(1)) {
                (Some(year), ..) => (4, Num(year, 4)),
                (_, 0, Some(ones)) => (2, Num(ones, 2)),
                (_, only, _) => (1, Num(only, 0)),
            });
        }
    };
    Some(digit(length).map_or((length, Num(tens, 0)), |ones| (length + 1, Num(tens + ones, 0))))
}

fn han_ordinal(text: &[char]) -> Option<(usize, Token)> {
    let rest = text.strip_prefix(&['第'])?;
    let (length, Num(value, _)) = han_number(rest).or_else(|| digits(rest))? else { return None };
    Some((length + 1, Nth(value)))
}

fn han_weekday(text: &[char]) -> Option<(usize, Token)> {
    let length = ["周", "星期", "礼拜"].iter().find_map(|week| starts_with(text, week))?;
    let number = match text[length..] {
        ['日' | '天', ..] => 7,
        [_, next, ..] if text[length].is_ascii_digit() && (next.is_ascii_digit() || next == ':') => return None,
        [day, ..] if day != '两' => day.to_digit(10).or_else(|| han_digit(day))?,
        _ => return None,
    };
    Some((length + 1, DayName(Weekday::try_from(u8::try_from(number.checked_sub(1)?).ok()?).ok()?)))
}
