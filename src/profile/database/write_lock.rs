//! A transaction that stays open over several reads and writes, each of which is then a savepoint within it.

use super::{Db, Store};
use crate::api::event::Cause;
use crate::error::{Error, Result, StorageFault};
use crate::suspend::{self, Postponed};

/// Stands for an open transaction. A process that is stopped keeps its locks, so Ctrl-Z waits for it.
pub struct WriteLock {
    _not_now: Postponed,
}

impl Store {
    /// Nothing is on disk until [`Store::commit`].
    pub fn begin(&self) -> Result<WriteLock> {
        let not_now = suspend::postpone();
        self.execute("BEGIN IMMEDIATE").map_err(|error| self.noting(error))?;
        Ok(WriteLock { _not_now: not_now })
    }

    pub fn commit(&self, lock: WriteLock) -> Result<()> {
        if let Err(error) = self.execute("COMMIT") {
            self.roll_back(lock);
            return Err(self.noting(error));
        }
        Ok(())
    }

    pub fn roll_back(&self, _lock: WriteLock) {
        // After some faults SQLite has rolled back by itself.
        if self.is_in_transaction()
            && let Err(error) = self.execute("ROLLBACK")
        {
            tracing::error!(%error, "cannot roll back");
        }
    }

    /// Does `work` within the open transaction, and undoes only that if it fails.
    pub fn step<T>(&self, cause: Option<&Cause>, work: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        let attempt = || {
            // A full or failing disk ends the whole transaction. What follows must not then commit alone.
            if !self.is_in_transaction() {
                return Err(Error::storage(StorageFault::Io, phrase!("error.database_io")));
            }
            self.execute("SAVEPOINT step")?;
            let result = work(&self.db(cause));
            let ended = self.execute(if result.is_ok() { "RELEASE step" } else { "ROLLBACK TO step; RELEASE step" });
            let result = result?;
            ended?;
            Ok(result)
        };
        attempt().map_err(|error| self.noting(error))
    }

    fn execute(&self, sql: &str) -> Result<()> {
        Ok(self.connection.execute_batch(sql)?)
    }
}
