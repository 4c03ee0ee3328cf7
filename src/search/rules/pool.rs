//! The rows that a search has read, and how they lie in their chats.

use std::collections::{BTreeMap, HashMap};

use chrono::TimeDelta;

use super::matching::Match;
use super::query::Terms;
use super::ranking::{Ranked, Ranking};
use crate::time::Time;

/// A session ends with a pause this long, or where there are no times, with this many rows unread.
pub(super) const PAUSE: TimeDelta = TimeDelta::hours(3);
const ROWS_APART: i64 = 15;

/// A message or passage as a search reads it.
pub struct Row {
    pub id: i64,
    /// The same for all the messages of one chat. A note has none.
    pub chat: Option<i64>,
    pub at: Option<Time>,
    /// All the names of whoever wrote it.
    pub speaker: String,
    pub text: String,
}

pub(super) struct Entry {
    pub chat: Option<i64>,
    pub at: Option<Time>,
    pub matched: Match,
    /// For each keyword, whether it names the speaker.
    pub spoken: Vec<bool>,
    pub previous: Option<i64>,
    pub next: Option<i64>,
}

/// The rows of one tier that have been read.
pub struct Pool<'a> {
    pub(super) terms: &'a Terms,
    pub(super) entries: BTreeMap<i64, Entry>,
}

impl<'a> Pool<'a> {
    pub fn new(terms: &'a Terms) -> Self {
        Self { terms, entries: BTreeMap::new() }
    }

    pub fn has(&self, row: i64) -> bool {
        self.entries.contains_key(&row)
    }

    pub fn add(&mut self, Row { id, chat, at, speaker, text }: Row) {
        let matched = self.terms.match_in(&text);
        let spoken = self.terms.named_in(&speaker);
        self.entries.insert(id, Entry { chat, at, matched, spoken, previous: None, next: None });
    }

    /// Takes rows that follow each other in a chat.
    pub fn link(&mut self, rows: &[i64]) {
        for pair in rows.windows(2) {
            self.entries.entry(pair[0]).and_modify(|entry| entry.next = Some(pair[1]));
            self.entries.entry(pair[1]).and_modify(|entry| entry.previous = Some(pair[0]));
        }
    }

    /// Those that have anything to do with the query, the best first.
    pub fn ranked(&self) -> Vec<Ranked> {
        let ranking = Ranking::of(self);
        let mut ranked: Vec<_> = self.entries.iter().filter_map(|(row, entry)| ranking.rank(*row, entry)).collect();
        ranked.sort_by(Ranked::order);
        ranked
    }

    /// For each row, the greatest weight that each keyword has in its session.
    pub(super) fn sessions(&self) -> HashMap<i64, Vec<f32>> {
        let mut rows: Vec<_> = self.entries.iter().collect();
        rows.sort_by_key(|(row, entry)| (entry.chat, entry.at, **row));
        let goes_on = |(row, entry): &(&i64, &Entry), (next_row, next): &(&i64, &Entry)| {
            let is_near = entry.at.zip(next.at).map_or(**next_row - **row <= ROWS_APART, |(a, b)| b - a < PAUSE);
            entry.chat.is_some() && entry.chat == next.chat && is_near
        };
        let mut weights = HashMap::new();
        for session in rows.chunk_by(goes_on) {
            let best = |part: usize| session.iter().map(|(_, it)| it.matched.found[part].weight).fold(0.0, f32::max);
            let best: Vec<_> = (0..self.terms.parts.len()).map(best).collect();
            weights.extend(session.iter().map(|(row, _)| (**row, best.clone())));
        }
        weights
    }
}
