//! A transaction that stays open over several reads and writes, each of which is then a savepoint within it.

use super::{Db, Store};
use crate::error::{Error, Result, StorageFault};
use crate::suspend;

impl Store {
    /// Takes the write lock, unless it is held already. Nothing is on disk until [`Store::commit_held`].
    pub fn hold(&self) -> Result<()> {
        if !self.is_held() {
            let not_now = suspend::postpone();
            self.execute("BEGIN IMMEDIATE").map_err(|error| self.noting(error))?;
            self.held.replace(Some(not_now));
        }
        Ok(())
    }

    pub fn is_held(&self) -> bool {
        self.held.borrow().is_some()
    }

    pub fn commit_held(&self) -> Result<()> {
        self.execute("COMMIT").map_err(|error| self.noting(error))?;
        self.held.take();
        Ok(())
    }

    /// Takes back whatever has not been committed.
    pub fn drop_held(&self) {
        if let Some(_not_now) = self.held.take() {
            // It fails only if SQLite has rolled back by itself.
            let _ = self.execute("ROLLBACK");
        }
    }

    pub(super) fn within_held<T>(&self, work: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        // A full or failing disk ends the whole transaction. What follows must not then commit alone.
        if self.connection.is_autocommit() {
            return Err(Error::storage(StorageFault::Io, phrase!("error.database_io")));
        }
        self.execute("SAVEPOINT step")?;
        let result = work(&self.db());
        let ended = self.execute(if result.is_ok() { "RELEASE step" } else { "ROLLBACK TO step; RELEASE step" });
        result.and_then(|result| ended.map(|()| result))
    }

    fn execute(&self, sql: &str) -> Result<()> {
        Ok(self.connection.execute_batch(sql)?)
    }
}
