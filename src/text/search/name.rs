//! Comparing one name with a query.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::sound::{self, Part, Reach};
use super::{Fit, LONGEST_NAME_QUERY};
use crate::text::{fold, is_han};

/// A set of characters in 64 bits, which rules most names out in one step. It may claim one that it lacks.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Letters(#[serde(with = "postcard::fixint::le")] u64);

impl Letters {
    fn with(self, text: &str) -> Self {
        let bit = |character| match character {
            'ü' | 'v' => u32::from(b'u' - b'a'),
            'a'..='z' => u32::from(character) - u32::from('a'),
            _ => 26 + u32::from(character) % 38,
        };
        Self(text.chars().fold(self.0, |bits, character| bits | 1 << bit(character)))
    }

    fn lacks(self, wanted: Self) -> usize {
        (wanted.0 & !self.0).count_ones() as usize
    }
}

pub struct Query {
    pub folded: String,
    /// Without accents, tone marks or punctuation.
    plain: String,
    letters: Letters,
    /// With Han characters as pinyin.
    spelled: String,
    length: usize,
    has_han: bool,
}

impl Query {
    pub fn new(text: &str) -> Self {
        let folded = fold(text);
        let parts = if folded.chars().count() > LONGEST_NAME_QUERY { Vec::new() } else { sound::parts(text) };
        let plain = sound::written(&parts);
        let letters = Letters::default().with(&plain);
        let length = plain.chars().count();
        let has_han = plain.contains(is_han);
        Self { folded, plain, letters, spelled: sound::spelled(&parts), length, has_han }
    }

    /// How many slips still leave enough of it to go by. A Han character says more than a letter.
    fn typos(&self) -> usize {
        match self.length {
            8.. => 2,
            4.. => 1,
            3 => usize::from(self.has_han),
            _ => 0,
        }
    }
}

/// Many short texts in one allocation.
#[derive(Default, Serialize, Deserialize)]
pub struct Texts(String);

impl Texts {
    pub fn add(&mut self, text: &str) -> Range<u32> {
        let start = self.0.len() as u32;
        self.0.push_str(text);
        start..self.0.len() as u32
    }

    pub fn get(&self, place: &Range<u32>) -> &str {
        self.0.get(place.start as usize..place.end as usize).unwrap_or_default()
    }
}

/// A name whose forms lie one after another in some [`Texts`]: as it was written, folded and spelled.
#[derive(Serialize, Deserialize)]
pub struct StoredName {
    bounds: [u32; 4],
    letters: Letters,
}

impl StoredName {
    pub fn new(text: &str, texts: &mut Texts) -> Self {
        let folded = fold(text);
        let parts = sound::parts(text);
        let mut letters = Letters::default().with(&folded);
        for part in &parts {
            part.each_spelling(|spelling| letters = letters.with(spelling));
        }
        Name { written: text, folded: &folded, spelled: &sound::spelled(&parts), letters }.store(texts)
    }

    pub fn read<'a>(&self, texts: &'a Texts) -> Name<'a> {
        let form = |at: usize| texts.get(&(self.bounds[at]..self.bounds[at + 1]));
        Name { written: form(0), folded: form(1), spelled: form(2), letters: self.letters }
    }
}

pub struct Name<'a> {
    pub written: &'a str,
    folded: &'a str,
    spelled: &'a str,
    letters: Letters,
}

impl Name<'_> {
    pub fn store(&self, texts: &mut Texts) -> StoredName {
        let [written, folded, spelled] = [self.written, self.folded, self.spelled].map(|form| texts.add(form));
        StoredName { bounds: [written.start, folded.start, spelled.start, spelled.end], letters: self.letters }
    }

    pub fn fit(&self, query: &Query) -> Option<Fit> {
        if self.folded == query.folded {
            return Some(Fit::Exact);
        }
        if self.letters.lacks(query.letters) > 0 {
            return None;
        }
        if self.folded.starts_with(&query.folded) {
            return Some(Fit::Start);
        }
        match sound::reach(&sound::parts(self.written), &query.plain) {
            Some(Reach::Whole) => Some(Fit::Sound),
            _ if self.folded.contains(&query.folded) => Some(Fit::Inside),
            reach => reach.and(Some(Fit::PartOfSound)),
        }
    }

    pub fn is_near(&self, query: &Query) -> bool {
        if query.has_han && query.length > 1 && self.spelled == query.spelled {
            return true;
        }
        let typos = query.typos();
        if query.length < if query.has_han { 2 } else { 3 } || self.letters.lacks(query.letters) > typos {
            return false;
        }
        let whole = if query.has_han { self.folded } else { self.spelled };
        let is_typo = |text: &str| {
            text.chars().count().abs_diff(query.length) <= typos && strsim::osa_distance(text, &query.plain) <= typos
        };
        let mut rest = self.folded.chars();
        let is_shortened = rest.next() == query.plain.chars().next()
            && query.plain.chars().skip(1).all(|wanted| rest.any(|character| character == wanted));
        is_shortened || is_typo(whole) || sound::parts(self.written).iter().filter_map(Part::word).any(is_typo)
    }
}
