//! The two databases that recall searches. Each has an FTS5 table `words`, whose row ids rise with time.

pub mod appended;
pub mod chats;
mod deleting;
pub mod imports;
pub mod index;
pub mod message_search;
pub mod passage_search;
pub mod sources;

use std::ops::RangeInclusive;
use std::path::Path;

use crate::error::Result;
use crate::profile::database::{DURABLE, Db, Migration, Schema, Store};

/// A crash may cost it its last commits, which are simply made again.
pub const INDEX: Schema = Schema {
    migrations: &[
        Migration::Sql(include_str!("../../../assets/migrations/index/01_words.sql")),
        Migration::Sql(include_str!("../../../assets/migrations/index/02_revisions.sql")),
        Migration::Sql(include_str!("../../../assets/migrations/index/03_stems.sql")),
    ],
    settings: "PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON",
};
pub const SOURCES: Schema = Schema {
    migrations: &[
        Migration::Sql(include_str!("../../../assets/migrations/sources/01_passages.sql")),
        Migration::Sql(include_str!("../../../assets/migrations/sources/02_chats.sql")),
        Migration::Sql(include_str!("../../../assets/migrations/sources/03_imports.sql")),
        Migration::Sql(include_str!("../../../assets/migrations/sources/04_appending.sql")),
    ],
    settings: DURABLE,
};

impl Store {
    pub fn open_index(path: &Path) -> Result<Self> {
        Self::open_as(path, &INDEX, |_, _| {})
    }

    pub fn open_sources(path: &Path) -> Result<Self> {
        Self::open_as(path, &SOURCES, |_, _| {})
    }
}

impl Db<'_> {
    fn add_words(&self, row: i64, tokens: &str) -> Result<()> {
        self.run("INSERT INTO words (rowid, tokens) VALUES (?, ?)", (row, tokens))?;
        Ok(())
    }

    /// The newest rows that match an FTS5 expression and that `keep` lets through. Older ones are never read.
    pub(in crate::search) fn newest_matches(
        &self,
        expression: &str,
        rows: &RangeInclusive<i64>,
        most: usize,
        keep: &dyn Fn(i64) -> Result<bool>,
    ) -> Result<Vec<i64>> {
        let sql = "SELECT rowid FROM words WHERE words MATCH ? AND rowid BETWEEN ? AND ? ORDER BY rowid DESC";
        let mut statement = self.connection.prepare_cached(sql)?;
        let mut matches = statement.query((expression, rows.start(), rows.end()))?;
        let mut kept = Vec::new();
        while kept.len() < most
            && let Some(row) = matches.next()?
        {
            let row = row.get(0)?;
            if keep(row)? {
                kept.push(row);
            }
        }
        Ok(kept)
    }
}
