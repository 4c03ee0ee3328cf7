//! What to look up for a query, and how well a text answers it.
//!
//! A query has no syntax. Its words count by their rarity, and filler words only break ties. A Chinese character
//! counts as half a word, and is matched by either pair of neighbours that it is in. So a sentence needs no dictionary:
//! the pairs that straddle two words are seldom found, and cost nothing.

use std::ops::Range;

use super::stop_words::keyword_flags;
use super::tokens::{HEAD_MARK, LONGEST_HEAD, Word, words};

const LONGEST_QUERY: usize = 1_000;
/// Words and characters. Those after them are ignored.
const MAX_WORDS: usize = 80;
/// From this many words on, a query is a sentence, of which less has to match.
const SENTENCE: f32 = 4.0;
const ENOUGH_OF_KEYWORDS: f32 = 0.5;
const ENOUGH_OF_A_SENTENCE: f32 = 0.3;
/// A word that is nowhere outweighs the rarest that is somewhere, so that half of a pair of keywords is a miss.
const UNKNOWN: f32 = 1.05;

#[derive(Debug, Clone, PartialEq)]
enum Key {
    Whole(String),
    Pair(String, String),
    /// The word that is being typed, and its stem.
    Start(String, String),
}

impl Key {
    /// In FTS5's syntax. A word never holds a quote.
    fn expression(&self) -> String {
        match self {
            Self::Whole(stem) => format!("\"{stem}\""),
            Self::Pair(first, second) => format!("\"{first}{second}\""),
            Self::Start(typed, stem) if typed.chars().count() <= LONGEST_HEAD => {
                format!("(\"{stem}\" OR \"{typed}{HEAD_MARK}\")")
            }
            Self::Start(_, stem) => format!("\"{stem}\"*"),
        }
    }

    /// The bytes that match, starting at `word`.
    fn found(&self, word: &Word, next: Option<&Word>) -> Option<Range<usize>> {
        let last = match self {
            Self::Whole(stem) => (word.stem() == stem).then_some(word),
            Self::Start(typed, stem) => (word.folded.starts_with(typed) || word.stem() == stem).then_some(word),
            Self::Pair(first, second) => {
                next.filter(|next| word.folded == *first && next.folded == *second && word.pairs_with(next))
            }
        };
        last.map(|last| word.bytes.start..last.bytes.end)
    }
}

#[derive(Debug, Clone)]
struct Term {
    key: Key,
    /// `None` if no text has it.
    rarity: Option<f32>,
}

/// One keyword, which may be a single character, and the terms that would each match it.
#[derive(Debug, Clone)]
struct Part {
    size: f32,
    terms: Vec<usize>,
}

#[derive(Debug, Clone)]
pub struct Terms {
    words: Vec<Word>,
    /// All that was typed, filler too.
    as_typed: Vec<Key>,
    terms: Vec<Term>,
    parts: Vec<Part>,
    rarest: f32,
}

/// How well a text answers. Better fits compare as greater.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub struct Fit {
    /// The share of the keywords that the text has, each weighed by its rarity.
    pub strength: f32,
    is_literal: bool,
    /// How many of all the typed words and pairs it has.
    closeness: usize,
}

/// The keys that match the word at `index`, among the words that `counts` picks.
fn keys_at(words: &[Word], index: usize, counts: impl Fn(usize) -> bool) -> Vec<Key> {
    let pair = |first: usize| {
        let word = &words[first];
        let next = words.get(first + 1)?;
        let is_pair = word.pairs_with(next) && counts(first) && counts(first + 1);
        is_pair.then(|| Key::Pair(word.folded.clone(), next.folded.clone()))
    };
    let pairs: Vec<_> = index.checked_sub(1).into_iter().chain([index]).filter_map(pair).collect();
    if pairs.is_empty() { vec![Key::Whole(words[index].stem().to_owned())] } else { pairs }
}

impl Terms {
    pub fn new(query: &str) -> Self {
        let query: String = query.chars().take(LONGEST_QUERY).collect();
        let mut words = words(&query);
        words.truncate(MAX_WORDS);
        let is_keyword = keyword_flags(&words);
        let mut as_typed: Vec<_> = (0..words.len()).flat_map(|index| keys_at(&words, index, |_| true)).collect();
        as_typed.dedup();
        let mut terms = Vec::<Term>::new();
        let mut parts = Vec::new();
        for (index, word) in words.iter().enumerate().filter(|(index, _)| is_keyword[*index]) {
            let keys = if !word.unspaced && word.bytes.end == query.len() {
                vec![Key::Start(word.folded.clone(), word.stem().to_owned())]
            } else {
                keys_at(&words, index, |index| is_keyword[index])
            };
            let number = |key: Key| {
                terms.iter().position(|term| term.key == key).unwrap_or_else(|| {
                    terms.push(Term { key, rarity: Some(1.0) });
                    terms.len() - 1
                })
            };
            parts.push(Part { size: size(word), terms: keys.into_iter().map(number).collect() });
        }
        Self { words, as_typed, terms, parts, rarest: 1.0 }
    }

    /// Learns how rare each term is, given how many of `total` texts match an FTS5 expression.
    pub fn weigh<E>(&mut self, total: usize, mut count: impl FnMut(&str) -> Result<usize, E>) -> Result<(), E> {
        let rarity = |count: usize| (1.0 + total.max(count) as f32 / count as f32).ln();
        for term in &mut self.terms {
            term.rarity = Some(count(&term.key.expression())?).filter(|count| *count > 0).map(rarity);
        }
        self.rarest = rarity(1);
        Ok(())
    }

    /// The expression and rarity of each term that some text has, the rarest first.
    pub fn known(&self) -> Vec<(String, f32)> {
        let mut known: Vec<_> = self.terms.iter().filter_map(|it| Some((it.key.expression(), it.rarity?))).collect();
        known.sort_by(|a, b| b.1.total_cmp(&a.1));
        known
    }

    /// An expression for the texts that have every word as it was typed, unless there can be none.
    pub fn as_typed(&self) -> Option<String> {
        let all = || self.as_typed.iter().map(Key::expression).collect::<Vec<_>>().join(" ");
        (!self.terms.is_empty() && self.terms.iter().all(|term| term.rarity.is_some())).then(all)
    }

    /// `None` if what matches is too little to be more than chance.
    pub fn fit(&self, text: &str) -> Option<Fit> {
        let words = words(text);
        let has = |key: &Key| places(&words, key).next().is_some();
        let found: Vec<bool> = self.terms.iter().map(|term| has(&term.key)).collect();
        let mut matched = 0.0;
        let mut whole = 0.0;
        for part in &self.parts {
            // Of a character's two pairs, the commoner is more likely the real word.
            let rarity = part.terms.iter().filter_map(|term| self.terms[*term].rarity).reduce(f32::min);
            let weight = part.size * rarity.unwrap_or(self.rarest * UNKNOWN);
            whole += weight;
            if part.terms.iter().any(|term| found[*term]) {
                matched += weight;
            }
        }
        let is_sentence = self.words.iter().map(size).sum::<f32>() >= SENTENCE;
        let enough = if is_sentence { ENOUGH_OF_A_SENTENCE } else { ENOUGH_OF_KEYWORDS };
        (matched > 0.0 && matched / whole >= enough).then(|| Fit {
            strength: matched / whole,
            is_literal: self.literal(&words).is_some(),
            closeness: self.as_typed.iter().filter(|key| has(key)).count(),
        })
    }

    /// The bytes of `text` that match, in order and apart.
    pub fn marks(&self, text: &str) -> Vec<Range<usize>> {
        let words = words(text);
        let mut marks: Vec<_> = self.terms.iter().flat_map(|term| places(&words, &term.key)).collect();
        marks.extend(self.literal(&words));
        marks.sort_by_key(|mark| mark.start);
        marks.dedup_by(|next, mark| {
            let touches = next.start <= mark.end;
            mark.end = if touches { mark.end.max(next.end) } else { mark.end };
            touches
        });
        marks
    }

    /// Where `words` has the whole query, word for word.
    fn literal(&self, words: &[Word]) -> Option<Range<usize>> {
        if self.words.is_empty() {
            return None;
        }
        let is_same = |run: &&[Word]| run.iter().zip(&self.words).all(|(word, typed)| word.folded == typed.folded);
        let run = words.windows(self.words.len()).find(is_same)?;
        Some(run.first()?.bytes.start..run.last()?.bytes.end)
    }
}

fn size(word: &Word) -> f32 {
    if word.unspaced { 0.5 } else { 1.0 }
}

fn places<'a>(words: &'a [Word], key: &'a Key) -> impl Iterator<Item = Range<usize>> + 'a {
    words.iter().enumerate().filter_map(|(index, word)| key.found(word, words.get(index + 1)))
}
