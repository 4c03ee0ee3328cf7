//! What one text has of a query, seen by itself.

use super::period::is_year;
use super::query::{Part, STAND_IN, Term, Terms, size};
use super::tokens::{Word, words};

/// BM25's `k1`: how soon the repeats of a word stop adding to it. Chat repeats little on purpose, so it is low.
const SATURATION: f32 = 0.5;
const SHORTEST_NICKNAME: usize = 3;
const FIRST_PERSON: [&str; 7] = ["i", "my", "me", "we", "our", "我", "咱"];
const TIME_WORDS: &str = "yesterday today tonight tomorrow ago last next recently since week weekend month year \
    monday tuesday wednesday thursday friday saturday sunday january february march april june july august september \
    october november december 昨 今 明 周 月 年 号";

/// What a text has of one keyword.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Found {
    /// By its rarity and its repeats. 0 if it is not there in any form.
    pub weight: f32,
    pub is_exact: bool,
    pub is_related: bool,
    /// It stands only in sentences that ask.
    pub is_asked: bool,
}

#[derive(Debug, Clone)]
pub(super) struct Match {
    /// One for each keyword.
    pub found: Vec<Found>,
    /// The text is the query and nothing else.
    pub is_whole: bool,
    pub is_literal: bool,
    /// How many of all the typed words and pairs it has. A question does not go by that.
    pub closeness: usize,
    /// The share of the query's neighbouring keywords that are neighbours here too.
    pub phrases: f32,
    /// In words.
    pub length: f32,
    pub asks: bool,
    pub tells_a_time: bool,
    pub is_first_person: bool,
}

impl Terms {
    pub(super) fn match_in(&self, text: &str) -> Match {
        let words = words(text);
        let is_asked = asked_flags(text, &words);
        let places_of = |term: &Term| match term.rarity {
            Some(_) => term.key.places(&words).map(|(index, _)| index).collect(),
            None => Vec::new(),
        };
        let places: Vec<Vec<usize>> = self.terms.iter().map(places_of).collect();
        let has_phrase = |phrase: &&[Word]| {
            words.windows(2).any(|pair| pair[0].stem() == phrase[0].stem() && pair[1].stem() == phrase[1].stem())
        };
        let is_literal = self.literal(&words).is_some();
        let mut found: Vec<_> = self.parts.iter().map(|part| self.found(part, &places, &is_asked)).collect();
        self.drop_half_a_date(&mut found);
        Match {
            found,
            is_whole: is_literal && words.len() == self.words.len(),
            is_literal,
            closeness: self.as_typed.iter().filter(|key| !self.is_question && key.is_in(&words)).count(),
            phrases: self.phrases().filter(has_phrase).count() as f32 / self.phrases().count().max(1) as f32,
            length: words.iter().map(size).sum(),
            asks: is_asked.contains(&true),
            tells_a_time: self.asks_when() && TIME_WORDS.split(' ').any(|it| words.iter().any(|w| w.folded == it)),
            is_first_person: words.iter().any(|word| FIRST_PERSON.contains(&word.folded.as_str())),
        }
    }

    /// The 20 of a question's `20 June 2023` is that day only beside `June`. The year may go unsaid.
    fn drop_half_a_date(&self, found: &mut [Found]) {
        let is_lacking =
            |(part, found): (&Part, &Found)| self.is_date(part) && !found.is_exact && !is_year(&self.words[part.word]);
        if self.is_question && self.parts.iter().zip(&*found).any(is_lacking) {
            for (_, found) in self.parts.iter().zip(found).filter(|(part, _)| self.is_date(part)) {
                *found = Found::default();
            }
        }
    }

    /// `places` has, for each term, the words at which the text has it.
    fn found(&self, part: &Part, places: &[Vec<usize>], is_asked: &[bool]) -> Found {
        let best = |terms: &[usize]| {
            let present = terms.iter().filter(|term| !places[**term].is_empty());
            present
                .map(|term| (self.terms[*term].rarity.unwrap_or(1.0), &places[*term]))
                .max_by(|a, b| a.0.total_cmp(&b.0))
        };
        let exact = best(&part.exact);
        let related = best(&part.related);
        let Some((rarity, places)) = exact.or(related).or_else(|| best(part.fragment.as_slice())) else {
            return Found::default();
        };
        // A rare stand-in must not outweigh the common word that was asked for.
        let weight =
            if exact.is_some() { part.size * rarity } else { STAND_IN * self.weight(part).min(part.size * rarity) };
        let repeats = places.len() as f32;
        Found {
            weight: weight * repeats * (1.0 + SATURATION) / (repeats + SATURATION),
            is_exact: exact.is_some(),
            is_related: related.is_some(),
            is_asked: places.iter().all(|place| is_asked[*place]),
        }
    }

    /// For each keyword, whether it is in this speaker's name. `Mel` is in `Melanie`, as people shorten names so.
    pub(super) fn named_in(&self, speaker: &str) -> Vec<bool> {
        let name = words(speaker);
        let is_named = |part: &Part| {
            let typed = &self.words[part.word];
            let may_be_short = typed.has_capital && typed.folded.len() >= SHORTEST_NICKNAME;
            part.exact.iter().any(|term| self.terms[*term].key.is_in(&name))
                || may_be_short && name.iter().any(|word| word.folded.starts_with(&typed.folded))
        };
        self.parts.iter().map(is_named).collect()
    }

    /// The share of the keywords that a text has by itself. `None` if that is too little to be more than chance.
    pub fn strength_in(&self, text: &str) -> Option<f32> {
        let found = self.match_in(text).found;
        Some(self.strength(|part| found[part].is_exact)).filter(|strength| *strength >= self.enough())
    }

    /// The share of the query that those of its keywords make up for whose numbers `has` holds.
    pub(super) fn strength(&self, has: impl Fn(usize) -> bool) -> f32 {
        let weights = || self.parts.iter().map(|part| self.weight(part));
        let matched: f32 = weights().enumerate().filter(|(part, _)| has(*part)).map(|(_, weight)| weight).sum();
        if matched > 0.0 { matched / weights().sum::<f32>() } else { 0.0 }
    }

    pub fn names(&self, speaker: &str) -> bool {
        self.named_in(speaker).contains(&true)
    }

    fn asks_when(&self) -> bool {
        let is_when = |pair: &[Word]| {
            matches!(
                (pair[0].folded.as_str(), pair[1].folded.as_str()),
                ("when", _)
                    | ("how", "long")
                    | ("what" | "which", "day" | "date" | "month" | "year")
                    | ("么" | "啥" | "何", "时")
                    | ("哪", "天" | "年")
                    | ("几", "月" | "号")
                    | ("多", "久")
            )
        };
        self.words.windows(2).any(is_when)
    }
}

/// For each word, whether its sentence ends as a question does.
fn asked_flags(text: &str, words: &[Word]) -> Vec<bool> {
    let mut flags = vec![false; words.len()];
    let mut asks = false;
    let mut end = text.len();
    for (flag, word) in flags.iter_mut().zip(words).rev() {
        let after = text.get(word.bytes.end..end).unwrap_or_default();
        if after.contains(['?', '？']) || word.folded == "吗" {
            asks = true;
        } else if after.contains(['.', '!', '。', '！', '\n']) {
            asks = false;
        }
        *flag = asks;
        end = word.bytes.start;
    }
    flags
}
