//! Finds people's names in Chinese and English chat. A wrong name costs more than a missed one, so a doubtful mention
//! counts only once others bear it out.
//!
//! The word lists are in `assets/names`, and `docs/accuracy.md` says how well they do.

mod chinese;
mod english;
mod evidence;
pub mod nicknames;
mod quote;
mod short_forms;
mod table;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::ops::Range;

pub use chinese::is_word as is_chinese_word;
pub use evidence::Evidence;
pub use quote::{pieces, quote};
pub use short_forms::ShortForm;

use crate::text;

/// What one mention says by itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// It could be a name elsewhere, but here it is an ordinary word, a place or a thing.
    Ordinary,
    /// It counts only if other mentions show it to be a name.
    Possible,
    /// It also counts if it recurs in other surroundings.
    Likely,
    Sure,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Mention<'a> {
    pub name: &'a str,
    /// Its bytes in the text.
    pub at: Range<usize>,
    pub certainty: Certainty,
}

/// All that may be a name, in order.
pub fn candidates(words: &str) -> Vec<Mention<'_>> {
    let mut found = english::find(words);
    found.extend(chinese::find(words));
    found.sort_by_key(|(at, _)| at.start);
    found
        .into_iter()
        .filter_map(|(at, certainty)| Some(Mention { name: words.get(at.clone())?, at, certainty }))
        .collect()
}

/// The names that need no other text to bear them out.
pub fn sure(words: &str) -> Vec<&str> {
    candidates(words).into_iter().filter(|it| it.certainty == Certainty::Sure).map(|it| it.name).collect()
}

/// The candidates in each of some lines.
pub struct Scan<'a>(pub Vec<(&'a str, Vec<Mention<'a>>)>);

impl<'a> Scan<'a> {
    pub fn of(lines: impl IntoIterator<Item = &'a str>) -> Self {
        Self(lines.into_iter().map(|line| (line, candidates(line))).collect())
    }

    /// The mentions in each line that count, on the evidence of all the lines.
    pub fn names(&self) -> Vec<Vec<&'a str>> {
        let mut evidence = HashMap::<String, Evidence>::new();
        for (line, mentions) in &self.0 {
            for mention in mentions {
                evidence.entry(text::fold(mention.name)).or_default().add(&Evidence::of(line, mention));
            }
        }
        let counts = |it: &&Mention| evidence.get(&text::fold(it.name)).is_some_and(|all| all.counts(it.certainty));
        self.0.iter().map(|(_, mentions)| mentions.iter().filter(counts).map(|it| it.name).collect()).collect()
    }
}
