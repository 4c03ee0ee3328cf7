//! Finding people as their name is typed: by name or alias, then by sound or spelling, then by tag, then by note.
//!
//! An [`Index`] folds and spells everything once, so that a key costs one pass of comparisons.

mod name;
mod order;
mod sound;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use name::{Name, Query};
pub use order::SortKey;
pub use sound::{Part, parts};

use super::fold;

/// No name is longer, so a longer query is only looked for in notes.
const LONGEST_NAME_QUERY: usize = 100;
const MAX_WORDS: usize = 6;

/// How well something fits a query. The best sorts first, and only `Exact` is more than a guess.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Exact,
    /// The pinyin or the initials of the whole name.
    Sound,
    Start,
    Inside,
    PartOfSound,
    /// A slip of the fingers, a character left out, or another with the same sound.
    Near,
    Tag,
    Note,
}

/// What one person can be found by.
pub struct Subject<'a> {
    pub name: &'a str,
    pub aliases: &'a [String],
    pub tags: &'a [String],
    pub notes: Vec<&'a str>,
}

struct Entry {
    names: Vec<Name>,
    /// Positions in the index's tags.
    tags: Vec<usize>,
    notes: Vec<String>,
}

#[derive(Default)]
pub struct Index {
    entries: Vec<Entry>,
    /// Each tag once, since many people share a few.
    tags: Vec<Name>,
}

/// A query, and which of the index's tags it finds.
struct Probe {
    query: Query,
    tags: Vec<bool>,
}

impl Index {
    pub fn new<'a>(subjects: impl Iterator<Item = Subject<'a>>) -> Self {
        let mut index = Self::default();
        let mut known = HashMap::new();
        for subject in subjects {
            let names = [subject.name].into_iter().chain(subject.aliases.iter().map(String::as_str));
            let tags = subject.tags.iter().map(|tag| {
                *known.entry(tag).or_insert_with(|| {
                    index.tags.push(Name::new(tag));
                    index.tags.len() - 1
                })
            });
            let notes = subject.notes.into_iter().filter(|note| !note.is_empty()).map(fold).collect();
            index.entries.push(Entry { names: names.map(Name::new).collect(), tags: tags.collect(), notes });
        }
        index
    }

    /// The positions of the subjects that fit, the best first. Each word may fit a different field.
    pub fn search(&self, query: &str) -> Vec<(Fit, usize)> {
        let whole = self.probe(query);
        let words: Vec<_> = query.split_whitespace().collect();
        let words = if (2..=MAX_WORDS).contains(&words.len()) { words } else { Vec::new() };
        let words: Vec<_> = words.into_iter().map(|word| self.probe(word)).collect();
        let by_words = |entry: &Entry| {
            if words.is_empty() {
                return None;
            }
            words.iter().try_fold(Fit::Inside, |worst, word| Some(worst.max(entry.fit(word)?)))
        };
        let fits = self.entries.iter().map(|entry| entry.fit(&whole).or_else(|| by_words(entry)));
        let mut fits: Vec<_> = fits.collect();
        // Whoever typed a name exactly made no typo.
        if !fits.contains(&Some(Fit::Exact)) {
            for (fit, entry) in fits.iter_mut().zip(&self.entries) {
                if fit.is_none_or(|fit| fit > Fit::Near) && entry.names.iter().any(|name| name.is_near(&whole.query)) {
                    *fit = Some(Fit::Near);
                }
            }
        }
        let mut found: Vec<_> = fits.into_iter().zip(0..).filter_map(|(fit, at)| Some((fit?, at))).collect();
        found.sort_unstable();
        found
    }

    fn probe(&self, text: &str) -> Probe {
        let query = Query::new(text);
        Probe { tags: self.tags.iter().map(|tag| tag.fit(&query).is_some()).collect(), query }
    }
}

impl Entry {
    fn fit(&self, Probe { query, tags }: &Probe) -> Option<Fit> {
        let named = self.names.iter().filter_map(|name| name.fit(query)).min();
        if named.is_some() {
            named
        } else if self.tags.iter().any(|tag| tags[*tag]) {
            Some(Fit::Tag)
        } else if self.notes.iter().any(|note| note.contains(&query.folded)) {
            Some(Fit::Note)
        } else {
            None
        }
    }
}
