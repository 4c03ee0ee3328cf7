//! Finding people as their name is typed: by name or alias, then by sound or spelling, then by tag, then by note.
//!
//! An [`Index`] folds and spells everything once, so that a key costs one pass of comparisons.

mod name;
mod order;
mod sound;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::ops::Range;

use name::{Query, StoredName, Texts};
pub use order::SortKey;
use serde::{Deserialize, Serialize};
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

/// Flat lists, which are quick to store and to load. Each item has the position of its subject.
#[derive(Default, Serialize, Deserialize)]
pub struct Index {
    /// One more than the highest position.
    count: usize,
    texts: Texts,
    names: Vec<(u32, StoredName)>,
    /// Each tag once, since many people share a few.
    tags: Vec<(Vec<u32>, StoredName)>,
    /// Folded.
    notes: Vec<(u32, Range<u32>)>,
}

impl Index {
    pub fn new<'a>(subjects: impl Iterator<Item = Subject<'a>>) -> Self {
        let mut index = Self::default();
        index.extend(subjects.enumerate());
        index
    }

    /// Adds subjects at positions that are free.
    pub fn extend<'a>(&mut self, subjects: impl Iterator<Item = (usize, Subject<'a>)>) {
        let mut known: HashMap<String, usize> =
            self.tags.iter().map(|(_, tag)| tag.read(&self.texts).written.to_owned()).zip(0..).collect();
        for (position, subject) in subjects {
            self.count = self.count.max(position + 1);
            let position = position as u32;
            for name in [subject.name].into_iter().chain(subject.aliases.iter().map(String::as_str)) {
                self.names.push((position, StoredName::new(name, &mut self.texts)));
            }
            for tag in subject.tags {
                let at = *known.entry(tag.clone()).or_insert_with(|| {
                    self.tags.push((Vec::new(), StoredName::new(tag, &mut self.texts)));
                    self.tags.len() - 1
                });
                self.tags[at].0.push(position);
            }
            for note in subject.notes.into_iter().filter(|note| !note.is_empty()) {
                self.notes.push((position, self.texts.add(&fold(note))));
            }
        }
    }

    /// A copy that holds nothing of the subjects at some positions.
    pub fn without(&self, is_left_out: impl Fn(usize) -> bool) -> Self {
        let stays = |position: &u32| !is_left_out(*position as usize);
        let mut copy = Self { count: self.count, ..Self::default() };
        for (position, name) in self.names.iter().filter(|(position, _)| stays(position)) {
            copy.names.push((*position, name.read(&self.texts).store(&mut copy.texts)));
        }
        for (positions, tag) in &self.tags {
            let positions: Vec<_> = positions.iter().copied().filter(stays).collect();
            if !positions.is_empty() {
                copy.tags.push((positions, tag.read(&self.texts).store(&mut copy.texts)));
            }
        }
        for (position, note) in self.notes.iter().filter(|(position, _)| stays(position)) {
            copy.notes.push((*position, copy.texts.add(self.texts.get(note))));
        }
        copy
    }

    /// The positions of the subjects that fit, the best first. Each word may fit a different field.
    pub fn search(&self, query: &str) -> Vec<(Fit, usize)> {
        let whole = Query::new(query);
        let mut fits = self.fits(&whole);
        let words: Vec<_> = query.split_whitespace().collect();
        if (2..=MAX_WORDS).contains(&words.len()) {
            let by_word: Vec<_> = words.into_iter().map(|word| self.fits(&Query::new(word))).collect();
            for (position, fit) in fits.iter_mut().enumerate().filter(|(_, fit)| fit.is_none()) {
                *fit = by_word.iter().try_fold(Fit::Inside, |worst, fits| Some(worst.max(fits[position]?)));
            }
        }
        // Whoever typed a name exactly made no typo.
        if !fits.contains(&Some(Fit::Exact)) {
            for (position, name) in &self.names {
                let fit = &mut fits[*position as usize];
                if fit.is_none_or(|fit| fit > Fit::Near) && name.read(&self.texts).is_near(&whole) {
                    *fit = Some(Fit::Near);
                }
            }
        }
        let mut found: Vec<_> = fits.into_iter().zip(0..).filter_map(|(fit, at)| Some((fit?, at))).collect();
        found.sort_unstable();
        found
    }

    /// The best fit at each position.
    fn fits(&self, query: &Query) -> Vec<Option<Fit>> {
        let mut fits = vec![None; self.count];
        let mut note = |position: u32, fit: Fit| {
            let best: &mut Option<Fit> = &mut fits[position as usize];
            *best = Some(best.map_or(fit, |best| best.min(fit)));
        };
        for (position, name) in &self.names {
            if let Some(fit) = name.read(&self.texts).fit(query) {
                note(*position, fit);
            }
        }
        for (positions, _) in self.tags.iter().filter(|(_, tag)| tag.read(&self.texts).fit(query).is_some()) {
            for position in positions {
                note(*position, Fit::Tag);
            }
        }
        let finder = memchr::memmem::Finder::new(&query.folded);
        for (position, text) in &self.notes {
            if finder.find(self.texts.get(text).as_bytes()).is_some() {
                note(*position, Fit::Note);
            }
        }
        fits
    }
}
