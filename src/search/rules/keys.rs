//! One thing to look for, in the index and in a text.

use std::ops::Range;

use super::tokens::{HEAD_MARK, LONGEST_HEAD, Word};
use crate::language::names;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) enum Key {
    /// A stem, or one character of a script without spaces.
    Whole(String),
    Pair(String, String),
    /// How a word begins, and the stem that it has if that is all of it.
    Start(String, String),
}

impl Key {
    pub fn whole(word: &Word) -> Self {
        Self::Whole(word.stem().to_owned())
    }

    /// The keys that match the word at `index`, among the words that `counts` picks.
    pub fn all_at(words: &[Word], index: usize, counts: impl Fn(usize) -> bool) -> Vec<Self> {
        let pair = |first: usize| {
            let word = &words[first];
            let next = words.get(first + 1)?;
            let is_pair = word.pairs_with(next) && counts(first) && counts(first + 1);
            is_pair.then(|| Self::Pair(word.folded.clone(), next.folded.clone()))
        };
        let pairs: Vec<_> = index.checked_sub(1).into_iter().chain([index]).filter_map(pair).collect();
        if pairs.is_empty() { vec![Self::whole(&words[index])] } else { pairs }
    }

    /// In FTS5's syntax. A word never holds a quote.
    pub fn expression(&self) -> String {
        match self {
            Self::Whole(stem) => format!("\"{stem}\""),
            Self::Pair(first, second) => format!("\"{first}{second}\""),
            Self::Start(typed, stem) => {
                let head: String = typed.chars().take(LONGEST_HEAD).collect();
                format!("(\"{stem}\" OR \"{head}{HEAD_MARK}\")")
            }
        }
    }

    /// The bytes that match, for each place in `words` with the number of its first word.
    pub fn places<'a>(&'a self, words: &'a [Word]) -> impl Iterator<Item = (usize, Range<usize>)> + 'a {
        let place = |(index, word): (usize, &Word)| {
            let last = match self {
                Self::Whole(stem) => (word.stem() == stem).then_some(word),
                Self::Start(typed, stem) => (word.folded.starts_with(typed) || word.stem() == stem).then_some(word),
                Self::Pair(first, second) => {
                    let next = words.get(index + 1);
                    next.filter(|next| word.folded == *first && next.folded == *second && word.pairs_with(next))
                }
            };
            last.map(|last| (index, word.bytes.start..last.bytes.end))
        };
        words.iter().enumerate().filter_map(place)
    }

    pub fn is_chinese_word(&self) -> bool {
        matches!(self, Self::Pair(first, second) if names::is_chinese_word(&format!("{first}{second}")))
    }

    pub fn is_in(&self, words: &[Word]) -> bool {
        self.places(words).next().is_some()
    }
}
