//! What to look for, given a query.
//!
//! A query has no syntax. Its words count by their rarity, and filler words only break ties. A Chinese character
//! counts as half a word, and is matched by either pair of neighbours that it is in. So a sentence needs no dictionary:
//! the pairs that straddle two words are seldom found, and cost nothing.

use std::ops::Range;

use chrono::{DateTime, FixedOffset};

use super::keys::Key;
use super::period::Period;
use super::related::{fragment, related};
use super::stop_words::{keyword_flags, vague_flags};
use super::tokens::{Word, line_token, phrase_token, words};

const LONGEST_QUERY: usize = 1_000;
/// Words and characters. Those after them are ignored.
const MAX_WORDS: usize = 80;
/// Past this many terms, a keyword gets no stand-ins.
const MAX_TERMS: usize = 100;
/// Nor does one that this many texts have.
const PLENTY: usize = 5_000;
/// From this many words on, a query is a sentence, of which less has to match.
const SENTENCE: f32 = 4.0;
const ENOUGH_OF_KEYWORDS: f32 = 0.5;
const ENOUGH_OF_A_SENTENCE: f32 = 0.3;
/// A word that is nowhere outweighs the rarest that is somewhere, so that half of a pair of keywords is weak.
const UNKNOWN: f32 = 1.05;
/// What a word such as "kind" or "recently" counts for in a question.
const VAGUE: f32 = 0.3;
/// What a related word or a fragment counts for.
pub(super) const STAND_IN: f32 = 0.5;

#[derive(Debug, Clone)]
pub(super) struct Term {
    pub key: Key,
    /// `None` if no text has it, or it is not looked for.
    pub rarity: Option<f32>,
    count: usize,
}

/// One keyword, which may be a single character. Its terms are given by their numbers.
#[derive(Debug, Clone)]
pub(super) struct Part {
    /// Its number among the query's words.
    pub word: usize,
    pub size: f32,
    pub is_vague: bool,
    /// Each of these is the keyword itself.
    pub exact: Vec<usize>,
    pub related: Vec<usize>,
    pub fragment: Option<usize>,
}

#[derive(Debug, Clone)]
pub struct Terms {
    pub(super) words: Vec<Word>,
    /// All that was typed, filler too.
    pub(super) as_typed: Vec<Key>,
    pub(super) terms: Vec<Term>,
    pub(super) parts: Vec<Part>,
    pub period: Option<Period>,
    /// It asks for what was said, and not just for words, so the messages beside a match count too.
    pub is_question: bool,
    rarest: f32,
}

/// A term that some text has.
#[derive(Clone)]
pub struct Weighed {
    /// In FTS5's syntax.
    pub expression: String,
    /// What a row gains by it.
    pub weight: f32,
    /// About how many texts have it.
    pub count: usize,
}

impl Terms {
    /// The words alone, however many they are.
    pub fn new(query: &str) -> Self {
        let query: String = query.chars().take(LONGEST_QUERY).collect();
        let mut words = words(&query);
        words.truncate(MAX_WORDS);
        let is_keyword = keyword_flags(&query, &words);
        let mut as_typed: Vec<_> = (0..words.len()).flat_map(|index| Key::all_at(&words, index, |_| true)).collect();
        as_typed.dedup();
        let mut terms = Vec::new();
        let mut parts = Vec::new();
        for (index, word) in words.iter().enumerate().filter(|(index, _)| is_keyword[*index]) {
            let keys = if !word.unspaced && word.bytes.end == query.len() {
                vec![Key::Start(word.folded.clone(), word.stem().to_owned())]
            } else {
                Key::all_at(&words, index, |index| is_keyword[index])
            };
            let exact = keys.into_iter().map(|key| number(&mut terms, key)).collect();
            parts.push(Part { word: index, size: size(word), is_vague: false, exact, related: vec![], fragment: None });
        }
        Self { words, as_typed, terms, parts, period: None, is_question: false, rarest: 1.0 }
    }

    /// Also reads the days that it names, and a sentence as a question.
    pub fn asked(query: &str, now: DateTime<FixedOffset>) -> Self {
        let mut asked = Self::new(query);
        asked.period = Period::find(query, &asked.words, now);
        asked.is_question = asked.is_sentence() || asked.words.len() > 2 && query.trim_end().ends_with(['?', '？']);
        if !asked.is_question {
            return asked;
        }
        let is_vague = vague_flags(&asked.words);
        let has_others = asked.parts.iter().any(|part| !is_vague[part.word]);
        let Self { words, terms, parts, .. } = &mut asked;
        for part in parts {
            let word = &words[part.word];
            if is_vague[part.word] && has_others {
                part.is_vague = true;
                part.size *= VAGUE;
            } else if terms.len() < MAX_TERMS {
                let keys = Key::all_at(words, part.word, |_| true);
                part.related = keys.iter().flat_map(related).map(|key| number(terms, key.clone())).collect();
                part.fragment = fragment(word).map(|key| number(terms, key));
            }
        }
        asked
    }

    fn is_sentence(&self) -> bool {
        self.words.iter().map(size).sum::<f32>() >= SENTENCE
    }

    /// The strength below which a hit is weak.
    pub(super) fn enough(&self) -> f32 {
        if self.is_sentence() { ENOUGH_OF_A_SENTENCE } else { ENOUGH_OF_KEYWORDS }
    }

    pub fn has_several_keywords(&self) -> bool {
        self.parts.len() > 1
    }

    /// So many rows then have several of them that a row's neighbours seldom decide.
    pub fn has_only_common_words(&self) -> bool {
        let known = self.known();
        !known.is_empty() && known.iter().all(|term| term.count >= PLENTY)
    }

    /// Learns how rare each term is, given how many of `total` texts match an FTS5 expression.
    pub fn weigh<E>(&mut self, total: usize, mut count: impl FnMut(&str) -> Result<usize, E>) -> Result<(), E> {
        let rarity = |count: usize| (1.0 + total.max(count) as f32 / count as f32).ln();
        // The keywords' own terms come first.
        for number in 0..self.terms.len() {
            let is_scarce = |part: &Part| part.exact.iter().all(|term| self.terms[*term].count < PLENTY);
            let stands_in = |part: &Part| part.related.contains(&number) || part.fragment == Some(number);
            let is_needed = self.is_exact(number) || self.parts.iter().any(|part| stands_in(part) && is_scarce(part));
            let term = &mut self.terms[number];
            term.count = if is_needed { count(&term.key.expression())? } else { 0 };
            term.rarity = Some(term.count).filter(|count| *count > 0).map(rarity);
        }
        self.rarest = rarity(1);
        Ok(())
    }

    /// A keyword's share in the whole query.
    pub(super) fn weight(&self, part: &Part) -> f32 {
        // Of a character's two pairs, the commoner is more likely the real word.
        let rarity = part.exact.iter().filter_map(|term| self.terms[*term].rarity).reduce(f32::min);
        part.size * rarity.unwrap_or(self.rarest * UNKNOWN)
    }

    pub(super) fn is_date(&self, part: &Part) -> bool {
        self.period.as_ref().is_some_and(|period| period.words.contains(&part.word))
    }

    fn is_exact(&self, term: usize) -> bool {
        self.parts.iter().any(|part| part.exact.contains(&term))
    }

    /// The keywords that some text has, the rarest first.
    pub fn known(&self) -> Vec<Weighed> {
        self.weighed(|term| {
            let parts = self.parts.iter().filter(|part| part.exact.contains(&term));
            parts.map(|part| if part.is_vague { VAGUE } else { 1.0 }).reduce(f32::max)
        })
    }

    /// Likewise, what may stand in for them.
    pub fn stand_ins(&self) -> Vec<Weighed> {
        self.weighed(|term| (!self.is_exact(term)).then_some(STAND_IN))
    }

    fn weighed(&self, share: impl Fn(usize) -> Option<f32>) -> Vec<Weighed> {
        let weighed = |(number, term): (usize, &Term)| {
            Some(Weighed {
                weight: term.rarity? * share(number)?,
                expression: term.key.expression(),
                count: term.count,
            })
        };
        let mut all: Vec<_> = self.terms.iter().enumerate().filter_map(weighed).collect();
        all.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        all
    }

    /// The keywords that follow each other in the query, in a script with spaces.
    pub(super) fn phrases(&self) -> impl Iterator<Item = &[Word]> {
        let adjacent = self.parts.windows(2).filter(|pair| pair[0].word + 1 == pair[1].word);
        adjacent.map(|pair| &self.words[pair[0].word..=pair[1].word]).filter(|pair| !pair[0].pairs_with(&pair[1]))
    }

    /// Expressions that pick the best among the texts with every keyword: those with its keywords side by side, with
    /// every word as it was typed, with those in their order, and with nothing else.
    pub fn refinements(&self) -> Vec<String> {
        let quoted = |token: String| format!("\"{token}\"");
        let side_by_side: Vec<_> = self.phrases().filter_map(phrase_token).map(quoted).collect();
        let as_typed: Vec<_> = self.as_typed.iter().map(Key::expression).collect();
        let in_order = self.words.windows(2).filter_map(phrase_token).map(quoted).chain(as_typed.clone()).collect();
        let alone = line_token(&self.words).map(quoted).into_iter().collect();
        let mut all = vec![side_by_side, as_typed, in_order, alone];
        all.dedup();
        all.iter().filter(|tokens| !tokens.is_empty()).map(|tokens| tokens.join(" AND ")).collect()
    }

    /// The bytes of `text` that match, in order and apart.
    pub fn marks(&self, text: &str) -> Vec<Range<usize>> {
        let words = words(text);
        let terms = self.parts.iter().flat_map(|part| part.exact.iter().chain(&part.related));
        let mut marks: Vec<_> = terms.flat_map(|term| self.terms[*term].key.places(&words)).map(|it| it.1).collect();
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
    pub(super) fn literal(&self, words: &[Word]) -> Option<Range<usize>> {
        if self.words.is_empty() {
            return None;
        }
        let is_same = |run: &&[Word]| run.iter().zip(&self.words).all(|(word, typed)| word.folded == typed.folded);
        let run = words.windows(self.words.len()).find(is_same)?;
        Some(run.first()?.bytes.start..run.last()?.bytes.end)
    }
}

/// The number of the term with this key, which is added if it is new.
fn number(terms: &mut Vec<Term>, key: Key) -> usize {
    terms.iter().position(|term| term.key == key).unwrap_or_else(|| {
        terms.push(Term { key, rarity: Some(1.0), count: 0 });
        terms.len() - 1
    })
}

pub(super) fn size(word: &Word) -> f32 {
    if word.unspaced { 0.5 } else { 1.0 }
}
