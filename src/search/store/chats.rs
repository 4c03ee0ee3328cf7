//! `sources.db`: what an import needs to know of the chats that a channel already has.

use std::collections::BTreeSet;

use crate::error::Result;
use crate::formats::archive::Line;
use crate::profile::database::Db;
use crate::profile::database::columns::time;
use crate::profile::database::damage::salvage;
use crate::search::rules::{ChatId, DocumentId, Passage, PassageId, SourceId, tokens};
use crate::time::Time;

impl Db<'_> {
    /// The chat and title of each copy of a message. Their fingerprints count up from its `likeness`.
    pub(in crate::search) fn copies(&self, source: SourceId, likeness: i64) -> Result<Vec<(ChatId, String)>> {
        let sql = "SELECT chat, title FROM passages WHERE source = ? AND fingerprint = ?";
        let mut copies = Vec::new();
        let mut fingerprint = likeness;
        while let Some(copy) = self.one(sql, (source.0, fingerprint), |row| Ok((ChatId(row.get(0)?), row.get(1)?)))? {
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

    pub(in crate::search) fn doubtful_documents(&self, source: SourceId) -> Result<Vec<DocumentId>> {
        let sql = "SELECT key FROM documents WHERE source = ? AND is_doubtful";
        self.all(sql, [source.0], |row| Ok(DocumentId(row.get(0)?)))
    }

    pub(in crate::search) fn doubt_document(&self, document: DocumentId) -> Result<()> {
        self.run("UPDATE documents SET is_doubtful = 1 WHERE key = ?", [document.0])?;
        Ok(())
    }

    /// In the order in which they were imported.
    pub(in crate::search) fn each_message(
        &self,
        document: DocumentId,
        mut take: impl FnMut(PassageId, ChatId, Line),
    ) -> Result<()> {
        let sql = "SELECT key, chat, at, speaker, title, text FROM passages WHERE document = ? AND chat IS NOT NULL ORDER BY key";
        let mut statement = self.connection.prepare_cached(sql)?;
        let mut rows = statement.query([document.0])?;
        while let Some(row) = rows.next()? {
            let at = row.get::<_, Option<i64>>(2)?.map(time);
            let line = Line { at, speaker: row.get(3)?, chat: row.get(4)?, text: salvage(row, 5).unwrap_or_default() };
            take(PassageId(row.get(0)?), ChatId(row.get(1)?), line);
        }
        Ok(())
    }

    /// Gives a stored message the time, speaker and text of `line`, which has this `likeness`. It keeps its place and chat.
    pub(in crate::search) fn correct_message(&self, id: PassageId, line: &Line, likeness: i64) -> Result<()> {
        let Some((stored, source, _)) = self.passage(id)? else { return Ok(()) };
        self.run("UPDATE passages SET fingerprint = NULL WHERE key = ?", [id.0])?;
        // The copies of a message are counted without a gap.
        let renumber = "UPDATE passages SET fingerprint = ? WHERE source = ? AND fingerprint = ?";
        let mut gap = stored.fingerprint.unwrap_or_default();
        while self.run(renumber, (gap, source.0, gap.wrapping_add(1)))? > 0 {
            gap = gap.wrapping_add(1);
        }
        let fingerprint = likeness.wrapping_add(self.copies(source, likeness)?.len() as i64);
        let at = line.at.map(|at| at.timestamp_millis());
        let sql = "UPDATE passages SET at = ?, speaker = ?, text = ?, fingerprint = ? WHERE key = ?";
        self.run(sql, (at, &line.speaker, &line.text, fingerprint, id.0))?;
        let corrected = Passage { speaker: line.speaker.clone(), text: line.text.clone(), ..stored };
        self.run("DELETE FROM words WHERE rowid = ?", [id.0])?;
        self.add_words(id.0, &tokens(&corrected.searchable(), &[]))
    }
}
