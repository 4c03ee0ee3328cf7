//! `sources.db`: the messages that were appended. Each chat's are one document.

use crate::error::Result;
use crate::formats::archive::Line;
use crate::profile::database::damage::salvage;
use crate::profile::database::{Db, limit};
use crate::search::rules::{DocumentId, Passage, PassageId};

/// The stamp of such a document, and how its path begins.
pub const APPENDED: &str = "appended";

impl Db<'_> {
    /// Returns false if the channel has its fingerprint.
    pub(in crate::search) fn add_appended(
        &self,
        document: DocumentId,
        passage: Passage,
        given_id: Option<&str>,
    ) -> Result<bool> {
        let is_added = self.add_passages(document, &[passage])? > 0;
        if let Some(id) = given_id.filter(|_| is_added) {
            self.set_given_id(PassageId(self.last_passage()?), id)?;
        }
        Ok(is_added)
    }

    pub(in crate::search) fn set_given_id(&self, passage: PassageId, id: &str) -> Result<()> {
        self.run("UPDATE passages SET given_id = ? WHERE key = ? AND appended_by IS NOT NULL", (id, passage.0))?;
        Ok(())
    }

    pub(in crate::search) fn has_given_id(&self, passage: PassageId) -> Result<bool> {
        Ok(self.value("SELECT given_id IS NOT NULL FROM passages WHERE key = ?", [passage.0])?.unwrap_or(false))
    }

    pub(in crate::search) fn with_given_id(&self, document: DocumentId, id: &str) -> Result<Option<PassageId>> {
        let sql = "SELECT key FROM passages WHERE document = ? AND given_id = ?";
        Ok(self.value(sql, (document.0, id))?.map(PassageId))
    }

    /// The speakers and texts that were appended last, oldest first.
    pub(in crate::search) fn last_appended(&self, document: DocumentId, most: usize) -> Result<Vec<Line>> {
        let sql = "SELECT speaker, text FROM passages WHERE document = ? ORDER BY key DESC LIMIT ?";
        let mut lines = self.all(sql, (document.0, limit(most)), |row| {
            let text = salvage(row, 1).unwrap_or_default();
            Ok(Line { number: 0, at: None, speaker: row.get(0)?, chat: String::new(), text })
        })?;
        lines.reverse();
        Ok(lines)
    }
}
