//! Putting the rows that a search has read in order.
//!
//! Keywords are ranked by the share of them that a row has. A question is ranked as BM25 would, but a message also
//! gets a part of the words that it lacks from the messages around it, since an answer seldom repeats what was asked.

use std::collections::HashMap;

use super::matching::Match;
use super::period::Period;
use super::pool::{Entry, PAUSE, Pool};
use super::query::Terms;
use crate::time::Time;

/// What a word counts for when it is one, two or three messages away.
const EARLIER: [f32; NEIGHBOURS] = [0.45, 0.35, 0.2];
const LATER: [f32; NEIGHBOURS] = [0.35, 0.25, 0.15];
pub const NEIGHBOURS: usize = 3;
/// In the message just before, when that asks something, and when it asks with this very word.
const BEFORE_A_REPLY: f32 = 0.6;
const BEFORE_ITS_ANSWER: f32 = 0.85;
/// In a message's own question, which tells less than a statement.
const ONLY_ASKED: f32 = 0.7;
/// Anywhere in the same session, on top of the above.
const IN_SESSION: f32 = 0.2;
/// The name of someone who is in the chat, in its text: mostly they are just being addressed.
const ADDRESSED: f32 = 0.15;
/// When the question names a speaker, what a message counts for that is by someone named later in the question, is
/// about them in their absence, is said to them, or has nothing to do with them.
const BY_ANOTHER_NAMED: f32 = 0.85;
const ABOUT_THEM: f32 = 0.7;
const TO_THEM: f32 = 0.45;
const WITHOUT_THEM: f32 = 0.25;
/// What is added, as a share of the score, for each of these.
const FOR_THE_PERIOD: f32 = 2.0;
const FOR_PHRASES: f32 = 0.5;
const FOR_A_TIME_WHEN_ASKED: f32 = 0.4;
const FOR_SPEAKING_OF_ONESELF: f32 = 0.15;
/// What a message of the period has without any keyword: about as much as a common word gives.
const PERIOD_ALONE: f32 = 1.0;
const NEAR_ENOUGH: f32 = 0.1;
/// In words. A shorter message is more often small talk, and a much longer text has many words by chance.
const FULL_MESSAGE: f32 = 30.0;
const LONG_TEXT: f32 = 100.0;
const SHORTEST_COUNTS: f32 = 0.65;

/// Better fits compare as greater.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
enum Fit {
    Keywords { strength: f32, is_whole: bool, is_literal: bool, closeness: usize },
    Question { is_whole: bool, is_literal: bool, is_complete: bool, score: f32 },
}

#[derive(Debug, Clone, Copy)]
pub struct Ranked {
    pub row: i64,
    pub at: Option<Time>,
    /// The share of the keywords that it has, in its text, speaker and time, each weighed by its rarity.
    pub strength: f32,
    /// It has too little of the query for that to be more than a guess.
    pub is_weak: bool,
    fit: Fit,
}

impl Ranked {
    /// It tells all that a question asks about, so no message that needs its neighbours can outrank it.
    pub fn is_complete(&self) -> bool {
        matches!(self.fit, Fit::Question { is_complete: true, .. })
    }

    /// The better first, and among equals the newer.
    pub fn order(&self, other: &Self) -> std::cmp::Ordering {
        let key = |it: &Self| (it.fit, it.at, it.row);
        key(other).partial_cmp(&key(self)).unwrap_or(std::cmp::Ordering::Equal)
    }
}

/// What the rows of a pool tell together.
pub(super) struct Ranking<'a> {
    pool: &'a Pool<'a>,
    terms: &'a Terms,
    /// The keywords that name some speaker, in the query's order.
    names: Vec<usize>,
    /// Those of them that speak in each chat.
    present: HashMap<i64, Vec<usize>>,
    /// The keywords that say what the query is about: no name, date or vague word.
    subject: Vec<usize>,
    /// Some row has a word of the subject. Otherwise stand-ins and neighbours would be hits by chance alone.
    is_subject_found: bool,
    period: Option<&'a Period>,
    sessions: HashMap<i64, Vec<f32>>,
}

impl<'a> Ranking<'a> {
    pub fn of(pool: &'a Pool<'a>) -> Self {
        let terms = pool.terms;
        let parts = &terms.parts;
        let entries = || pool.entries.values();
        let names: Vec<_> = (0..parts.len()).filter(|part| entries().any(|entry| entry.spoken[*part])).collect();
        let mut present = HashMap::<i64, Vec<usize>>::new();
        for (chat, entry) in entries().filter_map(|entry| Some((entry.chat?, entry))) {
            let known = present.entry(chat).or_default();
            let new: Vec<_> = names.iter().filter(|name| entry.spoken[**name] && !known.contains(name)).collect();
            known.extend(new);
        }
        let is_subject =
            |part: &usize| !names.contains(part) && !parts[*part].is_vague && !terms.is_date(&parts[*part]);
        let subject: Vec<_> = (0..parts.len()).filter(is_subject).collect();
        let is_found = |part: &usize| {
            // A Chinese character is a word by itself unless it makes one with a neighbour in the subject.
            let is_shared = |term: &usize| subject.iter().any(|it| it != part && parts[*it].exact.contains(term));
            let binds = |term: &usize| is_shared(term) && terms.terms[*term].key.is_chinese_word();
            let stands_alone = terms.words[parts[*part].word].unspaced && !parts[*part].exact.iter().any(binds);
            let mut found = entries().map(|entry| entry.matched.found[*part]);
            found.any(|it| it.is_exact || it.is_related || stands_alone && it.weight > 0.0)
        };
        let is_subject_found = subject.iter().any(is_found);
        let sessions = if terms.is_question { pool.sessions() } else { HashMap::new() };
        // A lone "April" is no month where somebody is called that.
        let is_a_name = |it: &Period| it.words.len() == 1 && names.iter().any(|name| terms.is_date(&parts[*name]));
        let period = terms.period.as_ref().filter(|period| !is_a_name(period));
        Self { pool, terms, names, present, subject, is_subject_found, period, sessions }
    }

    pub fn rank(&self, row: i64, entry: &Entry) -> Option<Ranked> {
        let Match { ref found, is_whole, is_literal, closeness, .. } = entry.matched;
        let nearness = self.period.zip(entry.at).map_or(0.0, |(period, at)| period.nearness(at));
        let has = |part: usize| {
            let is_dated = nearness >= 0.5 && self.terms.is_date(&self.terms.parts[part]);
            found[part].is_exact || entry.spoken[part] || is_dated
        };
        let parts = || self.terms.parts.iter().enumerate();
        let strength = self.terms.strength(has);
        let has_subject = match self.subject.as_slice() {
            // The question is what happened then, so the right speaker alone is nothing.
            [] if self.period.is_some() => parts().any(|(number, part)| self.terms.is_date(part) && has(number)),
            [] => found.iter().any(|it| it.is_exact) || entry.spoken.contains(&true),
            subject => subject.iter().any(|part| found[*part].is_exact),
        };
        let fit = if self.terms.is_question {
            let is_near = |part: &usize| found[*part].weight > 0.0 || self.around(entry, *part) > 0.0;
            let is_beside_subject = self.is_subject_found && self.subject.iter().any(is_near);
            if !has_subject && !is_beside_subject && !is_literal && nearness < NEAR_ENOUGH {
                return None;
            }
            let is_only_addressed = |part: usize| !entry.spoken[part] && self.is_present(entry, part);
            let is_told = |part: usize| has(part) && !found[part].is_asked && !is_only_addressed(part);
            let is_complete = has_subject && parts().all(|(number, part)| part.is_vague || is_told(number));
            Fit::Question { is_whole, is_literal, is_complete, score: self.score(row, entry, nearness) }
        } else if has_subject || found.iter().any(|it| it.is_exact) {
            Fit::Keywords { strength, is_whole, is_literal, closeness }
        } else {
            return None;
        };
        let is_weak = !is_literal && (!has_subject || strength < self.terms.enough());
        Some(Ranked { row, at: entry.at, strength, is_weak, fit })
    }

    fn is_present(&self, entry: &Entry, name: usize) -> bool {
        entry.chat.and_then(|chat| self.present.get(&chat)).is_some_and(|names| names.contains(&name))
    }

    fn score(&self, row: i64, entry: &Entry, nearness: f32) -> f32 {
        let matched = &entry.matched;
        let mut words = PERIOD_ALONE * nearness;
        for (part, found) in matched.found.iter().enumerate() {
            if self.is_present(entry, part) {
                words += if entry.spoken[part] { ADDRESSED } else { ADDRESSED * found.weight };
                continue;
            }
            let own = if found.is_asked { ONLY_ASKED * found.weight } else { found.weight };
            let in_session = self.sessions.get(&row).map_or(0.0, |weights| weights[part]);
            words += own.max(self.around(entry, part)) + IN_SESSION * in_session;
        }
        let gain = |share: f32, is_earned: bool| if is_earned { 1.0 + share } else { 1.0 };
        let by_length = SHORTEST_COUNTS + (1.0 - SHORTEST_COUNTS) * (matched.length / FULL_MESSAGE).min(1.0);
        words
            * self.by_speaker(entry)
            * by_length
            * (LONG_TEXT / matched.length.max(LONG_TEXT)).powf(0.25)
            * (1.0 + FOR_THE_PERIOD * nearness)
            * (1.0 + FOR_PHRASES * matched.phrases)
            * gain(FOR_A_TIME_WHEN_ASKED, matched.tells_a_time)
            * gain(FOR_SPEAKING_OF_ONESELF, matched.is_first_person && entry.spoken.contains(&true))
    }

    /// The most that the messages around this one give it of a keyword.
    fn around(&self, entry: &Entry, part: usize) -> f32 {
        let walk = |step: fn(&Entry) -> Option<i64>| {
            std::iter::successors(Some(entry), move |entry| self.pool.entries.get(&step(entry)?)).skip(1)
        };
        let earlier = walk(|entry| entry.previous).zip(EARLIER).enumerate().map(|(distance, (other, share))| {
            match (distance, other.matched.found[part].is_asked, other.matched.asks) {
                (0, true, _) => (other, BEFORE_ITS_ANSWER),
                (0, _, true) => (other, BEFORE_A_REPLY),
                _ => (other, share),
            }
        });
        let given = |(other, share): (&Entry, f32)| {
            let is_apart = entry.at.zip(other.at).is_some_and(|(a, b)| (a - b).abs() >= PAUSE);
            other.matched.found[part].weight * if is_apart { share / 2.0 } else { share }
        };
        earlier.chain(walk(|entry| entry.next).zip(LATER)).map(given).fold(0.0, f32::max)
    }

    fn by_speaker(&self, entry: &Entry) -> f32 {
        let any_name = |holds: &dyn Fn(usize) -> bool| self.names.iter().any(|name| holds(*name));
        match self.names.first() {
            Some(first) if !entry.spoken[*first] => {}
            _ => return 1.0,
        }
        if any_name(&|name| entry.spoken[name]) {
            BY_ANOTHER_NAMED
        } else if any_name(&|name| self.is_present(entry, name)) {
            TO_THEM
        } else if any_name(&|name| entry.matched.found[name].is_exact) {
            ABOUT_THEM
        } else {
            WITHOUT_THEM
        }
    }
}
