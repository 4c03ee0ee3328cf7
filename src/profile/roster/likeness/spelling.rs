//! How two given names, or two surnames, compare.

use crate::language::names::nicknames;

/// How two single words compare.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum WordMatch {
    No,
    Near,
    Start,
    Slip,
    Nickname,
    Equal,
}

fn is_vowel(letter: char) -> bool {
    "aeiouy".contains(letter)
}

/// One spelling for Catherine and Katherine, Sara and Sarah, Müller and Mueller.
pub fn simplified(word: &str) -> String {
    let mut simple = String::with_capacity(word.len());
    let mut previous = ' ';
    let mut letters = word.chars().peekable();
    while let Some(letter) = letters.next() {
        let letter = match (letter, letters.peek()) {
            ('p', Some('h')) => 'f',
            ('c', Some('a' | 'o' | 'k' | 'l' | 'r') | None) => 'k',
            ('y', _) if previous != ' ' => 'i',
            _ => letter,
        };
        let is_silent = (letter == 'h' && !" csz".contains(previous)) || (letter == 'e' && "aou".contains(previous));
        if letter != previous && !is_silent {
            simple.push(letter);
        }
        previous = letter;
    }
    simple
}

pub fn sound_alike(one: &str, other: &str) -> bool {
    simplified(one) == simplified(other)
}

/// What a slip in a given name leaves as it was: which consonants it has.
pub fn consonants(word: &str) -> u64 {
    simplified(word).chars().filter(|letter| !is_vowel(*letter)).fold(0, |set, letter| set | 1 << (letter as u32 % 64))
}

fn is_start(one: &str, other: &str) -> bool {
    let starts = |short: &str, long: &str| {
        long.strip_prefix(short).is_some_and(|rest| short.chars().count() == 1 || rest.chars().count() > 2)
    };
    starts(one, other) || starts(other, one)
}

/// One letter makes another given name far more often than another surname: Eric and Erica, Mark and Mary.
pub fn given_match(one: &str, other: &str) -> WordMatch {
    if one == other {
        return WordMatch::Equal;
    }
    if nicknames::are_forms_of_one_name(one, other) {
        return WordMatch::Nickname;
    }
    let length = one.chars().count().min(other.chars().count());
    if length > 2 && sound_alike(one, other) {
        return WordMatch::Slip;
    }
    if is_start(one, other) {
        return WordMatch::Start;
    }
    let same_ends = one.chars().next() == other.chars().next() && one.chars().last() == other.chars().last();
    let are_two_names = [one, other].iter().all(|name| !nicknames::given_names(name).is_empty());
    match strsim::osa_distance(one, other) {
        _ if are_two_names => WordMatch::No,
        1 if length > 5 && same_ends && consonants(one) == consonants(other) => WordMatch::Slip,
        1 if length > 3 && same_ends => WordMatch::Near,
        1 | 2 if length > 6 && same_ends => WordMatch::Near,
        _ => WordMatch::No,
    }
}

pub fn surname_match(one: &str, other: &str) -> WordMatch {
    if one == other {
        return WordMatch::Equal;
    }
    let length = one.chars().count().min(other.chars().count());
    // Wang and Yang, or Hall and Ball, are no slip.
    let same_start = one.chars().next() == other.chars().next();
    match strsim::osa_distance(one, other) {
        _ if length > 2 && sound_alike(one, other) => WordMatch::Slip,
        1 if length > 3 && same_start => WordMatch::Slip,
        _ if is_start(one, other) || (length > 3 && (one.ends_with(other) || other.ends_with(one))) => WordMatch::Start,
        1 | 2 if length > 4 => WordMatch::Near,
        _ => WordMatch::No,
    }
}
