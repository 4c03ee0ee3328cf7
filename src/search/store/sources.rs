//! `sources.db`: notes and archives, with their words. These methods are for that database only.

use rusqlite::Row;

use crate::error::Result;
use crate::profile::database::columns::{stored_by_name, time};
use crate::profile::database::damage::salvage;
use crate::profile::database::{Db, limit};
use crate::search::rules::{
    ChatId, Document, DocumentId, Passage, PassageId, Source, SourceId, SourceKind, Surroundings, tokens,
};

const SOURCE: &str = "
    SELECT key, kind, name, path, added_at,
           (SELECT count(*) FROM documents WHERE source = sources.key AND stamp != 'appended'), passages
    FROM sources";
const PASSAGE: &str = "SELECT at, speaker, title, text, fingerprint, source, document, chat, appended_by FROM passages";

fn read_source(row: &Row) -> rusqlite::Result<Source> {
    Ok(Source {
        id: SourceId(row.get(0)?),
        kind: row.get(1)?,
        name: row.get(2)?,
        path: row.get(3)?,
        added_at: time(row.get(4)?),
        documents: row.get::<_, u32>(5)? as usize,
        passages: row.get::<_, u32>(6)? as usize,
    })
}

fn read_document(row: &Row) -> rusqlite::Result<Document> {
    Ok(Document { id: DocumentId(row.get(0)?), path: row.get(1)?, stamp: row.get(2)? })
}

fn read_passage(row: &Row) -> rusqlite::Result<Passage> {
    let at = row.get::<_, Option<i64>>(0)?.map(time);
    let chat = row.get::<_, Option<i64>>(7)?.map(ChatId);
    let text = salvage(row, 3).unwrap_or_default();
    let appended_by = row.get(8)?;
    Ok(Passage { at, speaker: row.get(1)?, title: row.get(2)?, text, fingerprint: row.get(4)?, chat, appended_by })
}

stored_by_name!(SourceKind);

impl Db<'_> {
    /// Oldest first.
    pub(in crate::search) fn sources(&self) -> Result<Vec<Source>> {
        self.all(&format!("{SOURCE} ORDER BY key"), [], read_source)
    }

    /// Adds the source unless it is there.
    pub(in crate::search) fn ensure_source(&self, kind: SourceKind, name: &str, path: &str) -> Result<SourceId> {
        let known = "SELECT key FROM sources WHERE kind = ? AND name = ? AND path = ?";
        let add = "INSERT INTO sources (kind, name, path, added_at) VALUES (?, ?, ?, ?)";
        let add = || self.insert(add, (kind, name, path, self.now.timestamp_millis()));
        self.value(known, (kind, name, path))?.map_or_else(add, Ok).map(SourceId)
    }

    pub(in crate::search) fn remove_source(&self, source: SourceId) -> Result<()> {
        for document in &self.documents(source)? {
            self.remove_document(document.id)?;
        }
        self.run("DELETE FROM imports WHERE source = ?", [source.0])?;
        self.run("DELETE FROM sources WHERE key = ?", [source.0])?;
        Ok(())
    }

    /// Removes up to `most` passages, and the documents that this empties. Returns how many passages that were.
    pub(in crate::search) fn shrink_source(&self, source: SourceId, most: usize) -> Result<usize> {
        let some = "SELECT key FROM passages WHERE document = ? ORDER BY key LIMIT ?";
        let documents = "SELECT key, path, stamp FROM documents WHERE source = ? LIMIT ?";
        let mut left = most;
        for document in self.all(documents, (source.0, limit(most)), read_document)? {
            let which = (document.id.0, limit(left));
            self.run(&format!("DELETE FROM words WHERE rowid IN ({some})"), which)?;
            let removed = self.run(&format!("DELETE FROM passages WHERE key IN ({some})"), which)?;
            self.count_passages(document.id, -limit(removed))?;
            left -= removed;
            if left == 0 {
                // Should the removal be cut off, this document must not pass for a whole one.
                self.save_document(source, &document.path, "")?;
                break;
            }
            self.run("DELETE FROM documents WHERE key = ?", [document.id.0])?;
        }
        Ok(most - left)
    }

    pub(in crate::search) fn documents(&self, source: SourceId) -> Result<Vec<Document>> {
        self.all("SELECT key, path, stamp FROM documents WHERE source = ?", [source.0], read_document)
    }

    /// Adds the document, or gives it a new stamp. Its passages stay.
    pub(in crate::search) fn save_document(&self, source: SourceId, path: &str, stamp: &str) -> Result<DocumentId> {
        let sql = "INSERT INTO documents (source, path, stamp) VALUES (?, ?, ?)
                   ON CONFLICT DO UPDATE SET stamp = excluded.stamp RETURNING key";
        Ok(DocumentId(self.value(sql, (source.0, path, stamp))?.unwrap_or_default()))
    }

    pub(in crate::search) fn remove_document(&self, document: DocumentId) -> Result<()> {
        self.replace_passages(document, &[])?;
        self.run("DELETE FROM documents WHERE key = ?", [document.0])?;
        Ok(())
    }

    /// Appends those whose fingerprint the source does not have. Returns how many that were.
    pub(in crate::search) fn add_passages(&self, document: DocumentId, passages: &[Passage]) -> Result<usize> {
        let source: Option<i64> = self.value("SELECT source FROM documents WHERE key = ?", [document.0])?;
        let Some(source) = source else { return Ok(0) };
        let sql = "INSERT OR IGNORE INTO passages (source, document, at, speaker, title, fingerprint, chat, text, appended_by)
                   VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)";
        let mut added = Vec::new();
        for passage in passages {
            let Passage { at, speaker, title, text, fingerprint, chat, appended_by } = passage;
            let at = at.map(|at| at.timestamp_millis());
            let chat = chat.map(|chat| chat.0);
            if self.run(sql, (source, document.0, at, speaker, title, fingerprint, chat, text, appended_by))? > 0 {
                added.push((self.connection.last_insert_rowid(), passage));
            }
        }
        for (key, passage) in &added {
            self.add_words(*key, &tokens(&passage.searchable(), &[]))?;
        }
        self.count_passages(document, limit(added.len()))?;
        Ok(added.len())
    }

    pub(in crate::search) fn replace_passages(&self, document: DocumentId, passages: &[Passage]) -> Result<usize> {
        self.run("DELETE FROM words WHERE rowid IN (SELECT key FROM passages WHERE document = ?)", [document.0])?;
        let removed = self.run("DELETE FROM passages WHERE document = ?", [document.0])?;
        self.count_passages(document, -limit(removed))?;
        self.add_passages(document, passages)
    }

    fn count_passages(&self, document: DocumentId, more: i64) -> Result<()> {
        let sql = "UPDATE sources SET passages = passages + ? WHERE key = (SELECT source FROM documents WHERE key = ?)";
        self.run(sql, (more, document.0))?;
        Ok(())
    }

    pub(in crate::search) fn last_passage(&self) -> Result<i64> {
        Ok(self.value("SELECT max(key) FROM passages", [])?.unwrap_or(0))
    }

    pub(in crate::search) fn passage(&self, id: PassageId) -> Result<Option<(Passage, SourceId, DocumentId)>> {
        let read = |row: &Row| Ok((read_passage(row)?, SourceId(row.get(5)?), DocumentId(row.get(6)?)));
        self.one(&format!("{PASSAGE} WHERE key = ?"), [id.0], read)
    }

    pub(in crate::search) fn document(&self, id: DocumentId) -> Result<Option<Document>> {
        self.one("SELECT key, path, stamp FROM documents WHERE key = ?", [id.0], read_document)
    }

    /// The passage with up to `each_side` before and after it.
    pub(in crate::search) fn surroundings(&self, id: PassageId, each_side: usize) -> Result<Option<Surroundings>> {
        let Some((_, source, document)) = self.passage(id)? else { return Ok(None) };
        let mut passages = Vec::new();
        for key in self.passages_around(id, each_side)?.into_iter().map(PassageId) {
            passages.extend(self.passage(key)?.map(|(passage, ..)| (key, passage)));
        }
        let focus = passages.iter().position(|(key, _)| *key == id).unwrap_or(0);
        let source = self.one(&format!("{SOURCE} WHERE key = ?"), [source.0], read_source)?;
        let both = source.zip(self.document(document)?);
        Ok(both.map(|(source, document)| Surroundings { source, document, passages, focus }))
    }
}
