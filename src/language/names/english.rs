//! English names: a known given name or a title, and the capitalised word that goes with it.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::{Words, list};
use crate::text;

pub(super) const TITLES: &[&str] = &["mr", "mrs", "ms", "dr", "prof", "professor", "uncle", "aunt", "auntie", "coach"];
/// What people do, and things mostly do not.
const VERBS_AFTER: &[&str] = &["said", "says", "asked", "told", "thinks", "wants", "texted", "emailed", "recommended"];
const VERBS_BEFORE: &[&str] = &["ask", "asked", "tell", "told", "met", "with", "thanks", "call", "called", "and"];
/// After these, a word is a thing.
const ARTICLES: &[&str] = &["the", "a", "an"];

pub struct English {
    given: Words,
    given_or_words: Words,
    common: Words,
    places: Words,
}

struct Word<'a> {
    text: &'a str,
    lower: String,
    start: usize,
    /// What lies between the word before and this one.
    gap: &'a str,
}

impl Word<'_> {
    fn is_capitalised(&self) -> bool {
        self.text.starts_with(char::is_uppercase) && self.text.ends_with(char::is_lowercase)
    }

    fn follows_closely(&self) -> bool {
        matches!(self.gap, " " | "\u{a0}" | "\u{3000}")
    }
}

impl English {
    pub fn load() -> Self {
        Self {
            given: list(include_str!("../../../assets/names/en-given.txt")),
            given_or_words: list(include_str!("../../../assets/names/en-given-or-word.txt")),
            common: list(include_str!("../../../assets/names/en-common.txt")),
            places: list(include_str!("../../../assets/names/en-places.txt")),
        }
    }

    pub fn find(&self, text: &str) -> Vec<Range<usize>> {
        let words = words(text);
        let mut found = Vec::new();
        let mut next = 0;
        while let Some(first) = words.get(next) {
            let (before, rest) = words.split_at(next);
            let name = self.name_at(before.last(), rest);
            found.extend(name.last().map(|last| first.start..last.start + last.text.len()));
            next += name.len().max(1);
        }
        found
    }

    /// The words of the name that `rest` starts with, if it does.
    fn name_at<'a>(&self, before: Option<&Word>, rest: &'a [Word<'a>]) -> &'a [Word<'a>] {
        let Some(first) = rest.first() else { return &[] };
        let lower = first.lower.as_str();
        let second = rest.get(1);
        let is_titled = TITLES.contains(&lower)
            && second.is_some_and(|it| [" ", ". ", "."].contains(&it.gap) && self.may_be_surname(it));
        let before = if first.follows_closely() { before.map(|word| word.lower.as_str()) } else { None };
        let second = second.filter(|word| word.follows_closely());
        let has_surname = second.is_some_and(|word| {
            self.may_be_surname(word) || self.given.contains(word.lower.as_str()) && self.given.contains(lower)
        });
        let name = &rest[..1 + usize::from(is_titled || has_surname)];
        let after = rest.get(name.len()).filter(|word| word.follows_closely());
        let is_place = before.is_some_and(|word| self.places.contains(word) || ARTICLES.contains(&word))
            || after.is_some_and(|word| word.is_capitalised() && self.places.contains(word.lower.as_str()));
        let acts = after.is_some_and(|word| VERBS_AFTER.contains(&word.lower.as_str()));
        let is_name = if self.given.contains(lower) {
            first.is_capitalised() || lower.len() > 3 || acts
        } else if self.given_or_words.contains(lower) {
            let is_addressed = before.is_some_and(|word| VERBS_BEFORE.contains(&word));
            first.is_capitalised() && (acts || is_addressed || has_surname && !self.common.contains(lower))
        } else {
            is_titled || acts && self.may_be_surname(first)
        };
        if is_name && !is_place { name } else { &[] }
    }

    fn may_be_surname(&self, word: &Word) -> bool {
        let lower = word.lower.as_str();
        let is_contraction = ["n't", "'m", "'ll", "'re", "'ve", "'d"].iter().any(|ending| lower.ends_with(ending));
        word.is_capitalised() && !is_contraction && !self.common.contains(lower) && !self.places.contains(lower)
    }
}

/// The words without their possessive endings, leaving out handles, tags, links and mail addresses.
fn words(text: &str) -> Vec<Word<'_>> {
    let mut words = Vec::new();
    let mut offset = 0;
    let mut end = 0;
    let divides = |it: char| it.is_whitespace() || text::is_han(it) || "，。！？、".contains(it);
    for chunk in text.split_inclusive(divides) {
        let is_prose = !chunk.contains(['@', '#', '/', '\\', '_', '=']);
        let prose = if is_prose { chunk.trim_end_matches(divides) } else { "" };
        for (at, word) in prose.unicode_word_indices() {
            let word = ["'s", "’s"].iter().find_map(|ending| word.strip_suffix(ending)).unwrap_or(word);
            let start = offset + at;
            let lower = word.to_lowercase().replace('’', "'");
            words.push(Word { text: word, lower, start, gap: text.get(end..start).unwrap_or_default() });
            end = start + word.len();
        }
        offset += chunk.len();
    }
    words
}
