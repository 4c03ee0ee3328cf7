//! `sources.db`: what an import needs to know of the chats that a channel already has.

use std::collections::BTreeSet;

use rusqlite::Row;

use crate::error::Result;
use crate::formats::archive::Line;
use crate::profile::database::Db;
use crate::profile::database::columns::time;
use crate::profile::database::damage::salvage;
use crate::search::correcting::Correction;
use crate::search::rules::{ChatId, DocumentId, Passage, PassageId, SourceId, tokens};
use crate::time::Time;

impl Db<'_> {
    /// Each copy of a message, with its chat and title. Their fingerprints count up from its `likeness`.
    pub(in crate::search) fn copies(
        &self,
        source: SourceId,
        likeness: i64,
    ) -> Result<Vec<(PassageId, ChatId, String)>> {
        let sql = "SELECT key, chat, title FROM passages WHERE source = ? AND fingerprint = ?";
        let read = |row: &Row| Ok((PassageId(row.get(0)?), ChatId(row.get(1)?), row.get(2)?));
        let mut copies = Vec::new();
        let mut fingerprint = likeness;
        while let Some(copy) = self.one(sql, (source.0, fingerprint), read)? {
            copies.push(copy);
            fingerprint = fingerprint.wrapping_add(1);
        }
        Ok(copies)
    }

    /// The time of each of a chat's messages, and all who speak in it.
    pub(in crate::search) fn chat_outline(
        &self,
        source: SourceId,
        chat: ChatId,
    ) -> Result<(Vec<Option<Time>>, BTreeSet<String>)> {
        let times = "SELECT at FROM passages WHERE source = ? AND chat = ?";
        let times = self.all(times, (source.0, chat.0), |row| Ok(row.get::<_, Option<i64>>(0)?.map(time)))?;
        let speakers = "SELECT DISTINCT speaker FROM passages WHERE source = ? AND chat = ?";
        let speakers = self.all(speakers, (source.0, chat.0), |row| row.get(0))?;
        Ok((times, speakers.into_iter().collect()))
    }

    pub(in crate::search) fn chat_size(&self, source: SourceId, chat: ChatId) -> Result<usize> {
        let sql = "SELECT count(*) FROM passages WHERE source = ? AND chat = ?";
        Ok(self.value::<u32>(sql, (source.0, chat.0))?.unwrap_or_default() as usize)
    }

    /// In the order in which they were imported. The numbers of their lines are not kept.
    pub(in crate::search) fn messages_of(&self, document: DocumentId) -> Result<Vec<(PassageId, ChatId, Line)>> {
        let sql = "SELECT key, chat, at, speaker, title, text FROM passages WHERE document = ? AND chat IS NOT NULL ORDER BY key";
        self.all(sql, [document.0], |row| {
            let at = row.get::<_, Option<i64>>(2)?.map(time);
            let text = salvage(row, 5).unwrap_or_default();
            let line = Line { number: 0, at, speaker: row.get(3)?, chat: row.get(4)?, text };
            Ok((PassageId(row.get(0)?), ChatId(row.get(1)?), line))
        })
    }

    /// The message keeps its place in its document. `likeness` is that of what it should say.
    pub(in crate::search) fn correct_message(&self, correction: &Correction, likeness: i64) -> Result<()> {
        let Correction { id, line, chat, moves, is_surplus } = *correction;
        let Some((stored, source, _)) = self.passage(id)? else { return Ok(()) };
        self.run("UPDATE passages SET fingerprint = NULL WHERE key = ?", [id.0])?;
        // The copies of a message are counted without a gap.
        let renumber = "UPDATE passages SET fingerprint = ? WHERE source = ? AND fingerprint = ?";
        let mut gap = stored.fingerprint.unwrap_or_default();
        while self.run(renumber, (gap, source.0, gap.wrapping_add(1)))? > 0 {
            gap = gap.wrapping_add(1);
        }
        self.run("DELETE FROM words WHERE rowid = ?", [id.0])?;
        if is_surplus {
            self.run("DELETE FROM passages WHERE key = ?", [id.0])?;
            return Ok(());
        }
        let fingerprint = likeness.wrapping_add(self.copies(source, likeness)?.len() as i64);
        let at = line.at.map(|at| at.timestamp_millis());
        let title = if moves { line.chat.clone() } else { stored.title };
        let sql =
            "UPDATE passages SET at = ?, speaker = ?, title = ?, text = ?, chat = ?, fingerprint = ? WHERE key = ?";
        self.run(sql, (at, &line.speaker, &title, &line.text, chat.0, fingerprint, id.0))?;
        let corrected = Passage { speaker: line.speaker.clone(), title, text: line.text.clone(), ..Passage::default() };
        self.add_words(id.0, &tokens(&corrected.searchable(), &[]))
    }
}
