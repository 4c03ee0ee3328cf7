//! Finding the words of a time inside a sentence. It errs towards taking too much, since that is only refused.

use std::ops::Range;

use super::token::Token::*;
use super::token::{Token, Unit};
use super::words::{starts_with, word};
use crate::text::is_han;

/// About time wherever they stand, but beyond the grammar. Taking them makes the phrase refused, not misread.
const UNREADABLE: &str = "过年|小年|月初|月中|年初|上旬|中旬|下旬|下课|饭后|工作日|平日|改天|过两天|几天|几点|每天|每周|每月|\
    after class|weekday|weekdays|someday|couple of days|couple days|couple of weeks|couple weeks|soon";
/// They change a time that they touch.
const QUALIFIERS: &str =
    "多|初|每|除了|除外|以外|不行|不要|不是|没空|别|最晚|最早|以内|之内|时间|every|except|not|but|by|within|onwards";
/// Zones that also begin the names of places.
const ALSO_PLACES: &str = "central|eastern|pacific|mt";
/// After a number, they show that it counts something else.
const COUNTED: &str = "人|位|块|元|线|楼|门|口|包|厅|桌|店|院|馆|people|persons|guests|each|dollars|bucks";
const STREETS: &str = "st|street|rd|road|ave|avenue|lane|blvd|drive|square";

struct Word {
    at: Range<usize>,
    /// Empty for a filler.
    tokens: Vec<Token>,
    foreign: bool,
}

/// The length of the longest of these `|`-separated words that the text starts with.
fn any_of(text: &[char], words: &str) -> Option<usize> {
    words.split('|').filter_map(|word| starts_with(text, word)).max()
}

/// Whether a word can begin here, and not only the tail of an English word or a number.
fn is_word_start(text: &[char], at: usize) -> bool {
    let kind = |at: usize| text.get(at).map(|it| (it.is_alphabetic() && !is_han(*it), it.is_ascii_digit()));
    at == 0 || kind(at) == Some((false, false)) || kind(at) != kind(at - 1)
}

/// The time that starts exactly at `start` of text made `plain`. `is_break` says where another clause begins.
pub fn time_at(text: &[char], start: usize, is_break: impl Fn(usize) -> bool) -> Option<Range<usize>> {
    let mut words = run(text, start);
    let first = words.first()?;
    let joins = match first.tokens[..] {
        [] | [Ish | And | To | Through | Comma | Dot | Dash | Colon | Slash | Hence | Later | Ago | Earlier] => true,
        // In English a zone comes first only with its "time".
        [InZone(_)] => !is_han(text[start]) && !text[first.at.clone()].contains(&' '),
        [Starting] => is_han(text[start]),
        _ => false,
    };
    if joins && !first.foreign || !is_word_start(text, start) {
        return None;
    }
    while words.last().is_some_and(|last| is_loose_end(text, &words, last, &is_break)) {
        words.pop();
    }
    let tokens: Vec<Token> = words.iter().flat_map(|word| word.tokens.clone()).collect();
    let unreadable = |word: &Word| any_of(&text[word.at.start..], UNREADABLE).is_some();
    let leans = |word: &Word| matches!(word.tokens[..], [Lean(_)]) && is_han(text[word.at.start]);
    let names_time =
        words.iter().any(|word| unreadable(word) || leans(word) || word.at.len() > 1 && stands_alone(&word.tokens));
    let first = words.first()?;
    // The 明 of a name, or the 上 of 叫上, is no part of the time that follows it.
    let stray = first.at.len() == 1
        && words.get(1).is_some_and(|next| next.at.len() > 1)
        && matches!(tokens[..], [Today(_) | Of(_) | DayMark | OClock, Today(_) | DayName(_) | Shift(_), ..]);
    (!stray && (names_time || (0..tokens.len()).any(|at| opens_time(&tokens[at..]))))
        .then_some(start..words.last()?.at.end)
}

fn run(text: &[char], mut at: usize) -> Vec<Word> {
    let mut words = Vec::new();
    while at < text.len() {
        let rest = &text[at..];
        if rest[0] == ' ' && !words.is_empty() {
            at += 1;
            continue;
        }
        let is_connective = any_of(rest, "约|在|please|maybe").is_some();
        let is_talk = |tokens: &[Token]| matches!(tokens, [only] if only.is_talk());
        let known = word(rest).filter(|(_, tokens)| !is_connective && !is_talk(tokens));
        let foreign = any_of(rest, UNREADABLE).or_else(|| any_of(rest, QUALIFIERS));
        let (length, tokens, foreign) = match (known, foreign) {
            (Some((length, tokens)), foreign) if foreign.is_none_or(|other| other <= length) => (length, tokens, false),
            (_, Some(length)) => (length, Vec::new(), true),
            _ => break,
        };
        let next_word = rest.iter().skip(1).skip_while(|it| **it == ' ');
        let year_follows = next_word.take_while(|it| it.is_ascii_digit()).count() == 4;
        let zone_follows =
            || rest[0] == '(' && word(&rest[1..]).is_some_and(|(_, next)| matches!(next[..], [InZone(_) | Utc]));
        if tokens == [Comma] && !year_follows && !zone_follows() {
            break;
        }
        words.push(Word { at: at..at + length, tokens, foreign });
        at += length;
    }
    words
}

/// Whether the last word belongs to what follows: the `at` of `at Blue Door`, the 三 of `七点三里屯`.
fn is_loose_end(text: &[char], words: &[Word], last: &Word, is_break: impl Fn(usize) -> bool) -> bool {
    let after = &text[last.at.end..];
    let next = after.strip_prefix(&[' ']).unwrap_or(after);
    let before = words.iter().rev().skip(1).find_map(|word| word.tokens.last());
    let runs_on = last.at.len() == 1
        && is_han(text[last.at.start])
        && after.first().is_some_and(|it| is_han(*it))
        && !is_break(last.at.end);
    let counts = any_of(next.strip_prefix(&['个']).unwrap_or(next), COUNTED).is_some();
    let is_address = || {
        let clause = next.split(|it| *it == ',').next().unwrap_or_default();
        let words = clause.split(|it| *it == ' ').take(3).take_while(|it| any_of(it, "at|in|on|near").is_none());
        words.into_iter().any(|word| any_of(word, STREETS).is_some())
    };
    match last.tokens[..] {
        _ if last.foreign => {
            runs_on || !next.is_empty() && any_of(&text[last.at.start..], "not|but|by|within|不要|不是").is_some()
        }
        [] => any_of(&text[last.at.start..], "左右|前后|整|钟|的样子|的时候").is_none(),
        [InZone(_)] => {
            any_of(&text[last.at.start..], ALSO_PLACES) == Some(last.at.len())
                && !next.is_empty()
                && !is_break(text.len() - next.len())
        }
        [Starting | Between] => !is_han(text[last.at.start]) || !matches!(before, Some(OClock | Half | Num(..))),
        [From | Till | Through | Move(_) | Around] => true,
        [At | On | The | In | And | A | To | Or | Comma | Dot | Dash | Slash | Colon | Plus] => {
            !matches!((last.tokens[0], before), (A, Some(Num(..)))) || !next.is_empty()
        }
        [Num(..)] if before == Some(&Colon) => false,
        [Num(..) | Nth(_)] => counts || runs_on || is_address(),
        [DayMark] => counts || !matches!(before, Some(Num(..))),
        [Shift(_) | Final | Coming] => true,
        [OClock | Half | Quarter | MinuteMark] => runs_on && !matches!(before, Some(Num(..) | OClock)),
        [Hence] => runs_on && !matches!(before, Some(Of(_))),
        [End] => before != Some(&Of(Unit::Month)),
        [Terse(_) | During(_)] => runs_on && !matches!(before, Some(Today(_) | DayName(_))),
        _ => runs_on,
    }
}

fn stands_alone(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| {
        matches!(token, DayName(_) | Today(_) | During(_) | Weekend | Holiday(..) | Movable(_) | Lunar | ThisTime | Any)
    })
}

fn opens_time(tokens: &[Token]) -> bool {
    matches!(
        tokens,
        [Num(..), OClock | Ish | Am | Pm | DayMark | MonthName(_) | Of(Unit::Month), ..]
            | [Num(..), Colon | Slash, Num(..), ..]
            | [Num(_, 4), Dash | Dot, Num(..), ..]
            | [At | Around, Num(..=24, _), ..]
            | [The | MonthName(_), Nth(_), ..]
            | [Nth(_), MonthName(_), ..]
            | [MonthName(_) | Past, Num(..), ..]
            | [Quarter, To | Till, Num(..), ..]
            | [Today(_), During(_) | Terse(_), ..]
            | [From | Between, Num(..), To | Till | Through | Dash | And, Num(..), ..]
            | [Half, Num(..=12, _)]
            | [Shift(_), Of(Unit::Week | Unit::Month | Unit::Year), ..]
            | [Of(_), Hence | Later | After | From | Before | End, ..]
            | [End, The, Of(_), ..]
            | [In | After, Num(..) | A | Half, Of(_), ..]
            | [In, Half, A, Of(_), ..]
            | [In, Num(..), Dot | And, ..]
    )
}
