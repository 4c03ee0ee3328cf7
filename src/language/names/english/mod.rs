//! English names: what the lists say of a word, how it is written, and what stands beside it.

mod surroundings;
mod words;

use std::ops::Range;

use surroundings::{BEFORE_A_PLACE, PLACES, Surroundings};
use words::Word;

use super::Certainty::{self, Likely, Ordinary, Possible, Sure};

pub(super) const TITLES: &[&str] = &["mr", "mrs", "ms", "dr", "prof", "professor", "uncle", "aunt", "auntie", "coach"];

pub fn find(text: &str) -> Vec<(Range<usize>, Certainty)> {
    let words = words::words(text);
    let mut found = Vec::new();
    let mut next = 0;
    while let Some(first) = words.get(next) {
        let (before, rest) = words.split_at(next);
        let Some((length, certainty)) = name_at(before.last(), rest) else {
            next += 1;
            continue;
        };
        let last = &rest[length - 1];
        found.push((first.start..last.start + last.text.len(), certainty));
        next += length;
    }
    found
}

/// How many words of a name `rest` starts with, if any.
fn name_at(before: Option<&Word>, rest: &[Word]) -> Option<(usize, Certainty)> {
    let first = rest.first()?;
    let second = rest.get(1);
    if TITLES.contains(&first.lower.as_str()) && second.is_some_and(|it| it.follows_a_title() && is_surname(it)) {
        return Some((2 + surname_length(&rest[1..]), Sure));
    }
    if BEFORE_A_PLACE.contains(&first.lower.as_str()) || first.given.is_none() && !first.is_unclaimed() {
        return None;
    }
    let length = 1 + surname_length(rest);
    let around = Surroundings::of(before, first, &rest[length - 1], rest.get(length));
    let certainty = match &rest[..length] {
        _ if around.is_place => Ordinary,
        [given, surname, ..] => of_full_name(given, surname, &around),
        _ if first.given.is_none() => of_unlisted_word(first, &around)?,
        _ if first.is_unclaimed() => of_plain_given(first, &around),
        _ => of_given_or_word(first, &around)?,
    };
    Some((length, certainty))
}

fn is_surname(word: &Word) -> bool {
    let is_listed = word.is_common_surname() || word.surname.or(word.given).is_some() && !word.is_everyday();
    word.is_capitalised() && (word.is_unclaimed() || is_listed) && !PLACES.has(&word.lower)
}

/// How many words after the first are its surname.
fn surname_length(words: &[Word]) -> usize {
    let [given, next, rest @ ..] = words else { return 0 };
    let is_plain_given = given.is_common_given() && given.is_unclaimed();
    let is_plain_surname = next.surname.is_some() && next.is_unclaimed();
    let fits = match (given.is_capitalised(), next.is_capitalised()) {
        _ if !next.follows_closely() || given.is_possessive => false,
        (true, true) if given.is_everyday() => {
            given.is_common_given() && next.is_unclaimed() && !next.is_common_given()
        }
        (true, true) => is_surname(next) || is_plain_given && next.is_thing && next.surname.is_some(),
        (true, false) if next.is_initial() => is_plain_given,
        (_, false) => is_plain_given && is_plain_surname,
        (false, true) => false,
    };
    let is_double = rest.first().is_some_and(|it| it.follows_a_hyphen() && is_surname(it));
    if fits { 1 + usize::from(is_double) } else { 0 }
}

fn of_full_name(given: &Word, surname: &Word, around: &Surroundings) -> Certainty {
    let is_plain_surname = surname.surname.is_some() && surname.is_unclaimed();
    let is_listed = match given.given {
        Some(_) if given.is_unclaimed() => true,
        Some(_) => is_plain_surname || given.is_common_given() && !given.is_thing,
        None => is_plain_surname && surname.is_common_surname(),
    };
    let may_be_a_thing = around.is_thing || around.hints_at_a_thing;
    if around.is_person || is_listed && (!may_be_a_thing || given.is_common_given() && given.is_unclaimed()) {
        Sure
    } else if may_be_a_thing {
        Ordinary
    } else if given.is_unclaimed() && surname.is_unclaimed() && !around.is_in_a_title {
        Likely
    } else {
        Possible
    }
}

/// A given name that is nothing else.
fn of_plain_given(word: &Word, around: &Surroundings) -> Certainty {
    let is_long = word.lower.chars().count() > 3;
    let is_hinted = around.is_person || around.hints_at_a_person;
    let is_common = word.is_common_given();
    match (word.is_capitalised(), is_common) {
        _ if around.is_thing => Ordinary,
        (true, _) if is_hinted => Sure,
        (true, true) if !around.is_in_a_title || !around.hints_at_a_thing => Sure,
        (true, _) if around.is_in_a_title || around.hints_at_a_thing => Possible,
        (true, _) if is_long && word.surname.is_none() && (around.is_mid_sentence || around.is_noun) => Sure,
        (true, _) => Likely,
        (false, true) if is_long || is_hinted || around.is_noun => Sure,
        (false, _) if is_long && around.is_person => Sure,
        (false, _) if word.is_lower_case() && (is_hinted || is_common) => Likely,
        (false, _) => Possible,
    }
}

/// A given name that is also a word or a place, as Mark and Austin are.
fn of_given_or_word(word: &Word, around: &Surroundings) -> Option<Certainty> {
    let is_common = word.is_common_given();
    if !word.is_capitalised() {
        // Only a common name is worth a record of its use as a word.
        return is_common.then_some(Ordinary);
    }
    if around.is_in_a_title || !is_common && word.is_everyday() {
        return None;
    }
    let is_placed_as_a_name = around.hints_at_a_person || around.is_noun || !word.is_everyday();
    Some(if around.is_thing || around.is_verb {
        Ordinary
    } else if around.is_person {
        Sure
    } else if around.hints_at_a_thing {
        Ordinary
    } else if !is_common || word.is_thing {
        Possible
    } else if around.is_mid_sentence && is_placed_as_a_name {
        Sure
    } else if around.is_mid_sentence || around.hints_at_a_person || around.is_noun {
        Likely
    } else {
        Possible
    })
}

/// A surname alone, or a word that no list has.
fn of_unlisted_word(word: &Word, around: &Surroundings) -> Option<Certainty> {
    if word.lower.chars().count() < 3 {
        return None;
    }
    let is_surname = word.surname.is_some();
    Some(if around.is_thing || around.hints_at_a_thing {
        Ordinary
    } else if !word.is_capitalised() || around.is_in_a_title {
        Possible
    } else if around.is_person || is_surname && (around.hints_at_a_person || word.is_common_surname()) {
        Sure
    } else if around.hints_at_a_person || is_surname {
        Likely
    } else {
        Possible
    })
}
