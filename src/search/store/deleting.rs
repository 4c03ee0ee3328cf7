//! `sources.db`: deleting many passages' words.
//!
//! FTS5 only marks a deleted row, and by default writes its index afresh each time that another tenth is marked. While
//! a large source goes, that would happen over and over, so it is put off and done once.

use crate::error::Result;
use crate::profile::database::{Db, Store};

/// FTS5's own default.
const MARKED_PERCENT_THAT_MERGES: i64 = 10;
/// A transaction writes so many of the index's pages, so that another writer never waits for long.
const PAGES_AT_ONCE: i64 = 64;

impl Store {
    /// As [`Store::write`], for one of many batches. Call [`Store::purge_deleted_words`] after the last.
    pub(in crate::search) fn write_deleting<T>(&self, change: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        self.write(|db| {
            db.command_words("deletemerge", 0)?;
            let outcome = change(db)?;
            // In the same transaction, so that no kill leaves it off.
            db.command_words("deletemerge", MARKED_PERCENT_THAT_MERGES)?;
            Ok(outcome)
        })
    }

    pub(in crate::search) fn purge_deleted_words(&self) -> Result<()> {
        while self.write(|db| db.merge_some_words())? {
            std::thread::sleep(crate::search::sources::PAUSE_BETWEEN_BATCHES);
        }
        self.shrink_if_mostly_free();
        Ok(())
    }
}

impl Db<'_> {
    fn command_words(&self, command: &str, value: i64) -> Result<()> {
        self.run("INSERT INTO words (words, rank) VALUES (?, ?)", (command, value))?;
        Ok(())
    }

    /// Returns whether there was anything to do. The command itself counts as one change.
    fn merge_some_words(&self) -> Result<bool> {
        let before = self.connection.total_changes();
        self.command_words("merge", PAGES_AT_ONCE)?;
        Ok(self.connection.total_changes() - before > 1)
    }
}
