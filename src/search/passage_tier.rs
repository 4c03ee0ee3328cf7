//! Tier 3: the passages of notes, and the messages of other channels.

use std::ops::RangeInclusive;

use super::folders::is_behind_a_link;
use super::rules::{Hit, NEIGHBOURS, PassageId, Place, Ranked, Row, Source, SourceKind, Span, Terms};
use super::tier::Tier;
use crate::error::Result;
use crate::profile::database::Db;
use crate::text::inert_line;
use crate::time::Time;

pub struct Passages<'a> {
    pub db: &'a Db<'a>,
    pub terms: &'a Terms,
    pub sources: Vec<Source>,
}

impl Tier for Passages<'_> {
    fn index(&self) -> &Db<'_> {
        self.db
    }

    fn condition(&self) -> String {
        String::new()
    }

    fn condition_of_speakers(&self) -> Option<String> {
        None
    }

    fn rows_between(&self, (from, to): Span) -> Result<RangeInclusive<i64>> {
        if from.is_none() && to.is_none() { Ok(1..=i64::MAX) } else { self.db.passages_between(from, to) }
    }

    fn rows_during(&self, from: Time, to: Time, most: usize) -> Result<Vec<i64>> {
        self.db.passages_during(from..to, most)
    }

    fn time_of(&self, row: i64) -> Result<Option<Time>> {
        self.db.passage_time(PassageId(row))
    }

    fn read(&self, row: i64) -> Result<Option<Row>> {
        let Some((passage, ..)) = self.db.passage(PassageId(row))? else { return Ok(None) };
        let text = if passage.speaker.is_empty() { passage.searchable() } else { passage.text };
        Ok(Some(Row { id: row, chat: passage.chat.map(|chat| chat.0), at: passage.at, speaker: passage.speaker, text }))
    }

    fn stretch(&self, row: i64) -> Result<Vec<i64>> {
        // A note's passages are long enough to stand alone.
        let is_message = self.db.passage(PassageId(row))?.is_some_and(|(passage, ..)| passage.chat.is_some());
        if is_message { self.db.passages_around(PassageId(row), NEIGHBOURS) } else { Ok(Vec::new()) }
    }

    fn hit(&self, ranked: &Ranked) -> Result<Option<Hit>> {
        let id = PassageId(ranked.row);
        let Some((passage, source, document)) = self.db.passage(id)? else { return Ok(None) };
        let source = self.sources.iter().find(|it| it.id == source);
        let Some((source, document)) = source.zip(self.db.document(document)?) else { return Ok(None) };
        // The next scan forgets such a note, and a search may come first.
        if is_behind_a_link(source, &document) {
            return Ok(None);
        }
        let is_found_by_title = source.kind == SourceKind::Folder && self.terms.marks(&passage.text).is_empty();
        let text = if is_found_by_title { passage.searchable() } else { passage.text.clone() };
        Ok(Some(Hit {
            speaker: (!passage.speaker.is_empty()).then(|| inert_line(&passage.speaker).into_owned()),
            file: source.file(&document, &passage),
            ..Hit::new(3, ranked, self.terms, source.label(&document, &passage), text, Place::Passage { id })
        }))
    }
}
