//! The profile's SQLite database. Each feature adds its SQL to [`Db`] in its own `store`.
//!
//! A write is on disk when [`Store::write`] returns. Any number of processes may have the file open.

mod agent_rights;
pub mod approvals;
pub mod audit;
pub mod columns;
mod compacting;
pub mod copies;
pub mod damage;
mod erasing;
pub mod event_log;
pub mod idempotency;
pub mod log_pruning;
pub mod migrations;
pub mod opening;
mod pages;
pub mod pauses;
pub mod roster_journal;
pub mod state;
pub mod write_lock;

use std::cell::Cell;
use std::path::{Path, PathBuf};

pub use audit::{Audit, Outcome};
pub use copies::{check_database, copy_database};
pub use erasing::ALL_WIPED;
pub use migrations::{Migration, ProgressHandler};
pub use opening::is_emptied;
pub use pauses::Pause;
use rusqlite::{Connection, OptionalExtension, Params, Row, Transaction, TransactionBehavior};
pub use state::StateKey;
pub use write_lock::WriteLock;

use crate::api::event::Cause;
use crate::error::{Error, ErrorCode, Result, StorageFault};
use crate::private_file::OpenFiles;
use crate::suspend::{self, Postponed};
use crate::time::Time;

pub const DURABLE: &str =
    "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON";

/// What makes a file one of our databases.
pub struct Schema {
    pub migrations: &'static [migrations::Migration],
    pub settings: &'static str,
}

pub struct Store {
    connection: Connection,
    path: PathBuf,
    files: OpenFiles,
    has_met_damage: Cell<bool>,
    /// Set when it is dropped. It comes after the connection, and so outlasts it.
    closing: Option<Postponed>,
}

/// The database inside one transaction.
pub struct Db<'a> {
    pub connection: &'a Connection,
    /// When the transaction began.
    pub now: Time,
    /// What the events that it logs come of.
    cause: Option<&'a Cause>,
}

impl Store {
    pub fn open(path: &Path, progress: ProgressHandler) -> Result<Self> {
        Self::open_as(path, &Schema { migrations: migrations::HISTORY, settings: DURABLE }, progress)
    }

    pub fn open_as(path: &Path, schema: &Schema, progress: ProgressHandler) -> Result<Self> {
        let _not_now = suspend::postpone();
        Ok(Self {
            connection: opening::open(path, schema, progress).map_err(|error| naming(path, error))?,
            path: path.to_owned(),
            files: OpenFiles::at([path.to_owned(), opening::with_suffix(path, "-wal")]),
            has_met_damage: Cell::default(),
            closing: None,
        })
    }

    /// SQLite would go on writing to a deleted file, and mail that is stored there is lost when the process ends.
    pub fn refuse_if_moved(&self) -> Result<()> {
        match self.files.moved() {
            Some(path) => Err(Error::unavailable(phrase!("error.database_moved", path = path.display()))),
            None => Ok(()),
        }
    }

    /// For a connection that stays open and does only small things. The system caches the file anyway.
    pub fn cache_little(&self) -> Result<()> {
        Ok(self.connection.execute_batch("PRAGMA cache_size = -96")?)
    }

    pub fn is_in_transaction(&self) -> bool {
        !self.connection.is_autocommit()
    }

    fn db<'a>(&'a self, cause: Option<&'a Cause>) -> Db<'a> {
        Db { connection: &self.connection, now: chrono::Utc::now(), cause }
    }

    /// Whether a transaction has failed for what is in the file, and not for a full, failing or busy disk.
    pub fn has_met_damage(&self) -> bool {
        self.has_met_damage.get()
    }

    /// Runs `look` on one consistent state. It never waits for a writer.
    pub fn read<T>(&self, look: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        self.transact(TransactionBehavior::Deferred, None, look)
    }

    /// Commits all of `change` or none of it.
    pub fn write<T>(&self, change: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        self.write_caused(None, change)
    }

    /// As [`Store::write`], with a cause for the events that it logs.
    pub fn write_caused<T>(&self, cause: Option<&Cause>, change: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        let _not_now = suspend::postpone();
        self.transact(TransactionBehavior::Immediate, cause, change)
    }

    fn transact<T>(
        &self,
        behavior: TransactionBehavior,
        cause: Option<&Cause>,
        work: impl FnOnce(&Db) -> Result<T>,
    ) -> Result<T> {
        let run = || {
            let transaction = Transaction::new_unchecked(&self.connection, behavior)?;
            let result = work(&self.db(cause))?;
            transaction.commit()?;
            Ok(result)
        };
        run().map_err(|error| self.noting(error))
    }

    fn noting(&self, error: Error) -> Error {
        self.has_met_damage.set(matches!(error.code, ErrorCode::Storage(StorageFault::Damaged | StorageFault::Other)));
        naming(&self.path, error)
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        // The last connection to close locks the whole file while it empties the write-ahead log.
        self.closing = Some(suspend::postpone());
    }
}

pub fn naming(path: &Path, error: Error) -> Error {
    match error.code {
        ErrorCode::Storage(_) => Error::unavailable(format!("{}: {error}", path.display())).caused_by(error),
        _ => error,
    }
}

impl From<rusqlite::Error> for Error {
    fn from(cause: rusqlite::Error) -> Self {
        use rusqlite::Error::{FromSqlConversionFailure, InvalidColumnType, Utf8Error};
        use rusqlite::ErrorCode::{
            CannotOpen, DatabaseBusy, DatabaseCorrupt, DiskFull, NotADatabase, ReadOnly, SystemIoFailure,
        };
        let is_unreadable = matches!(cause, FromSqlConversionFailure(..) | InvalidColumnType(..) | Utf8Error(..));
        let (fault, phrase) = match cause.sqlite_error_code() {
            _ if is_unreadable => (StorageFault::Damaged, phrase!("error.row_damaged", cause = cause)),
            Some(DiskFull) => (StorageFault::Full, phrase!("error.database_full")),
            Some(SystemIoFailure) => (StorageFault::Io, phrase!("error.database_io")),
            Some(DatabaseCorrupt | NotADatabase) => (StorageFault::Damaged, phrase!("error.database_damaged")),
            Some(DatabaseBusy) => (StorageFault::Busy, phrase!("error.database_busy")),
            Some(CannotOpen) => {
                (StorageFault::Other, phrase!("error.database", cause = tr!("cause.database_unopened")))
            }
            Some(ReadOnly) => (StorageFault::Other, phrase!("error.database", cause = tr!("cause.database_read_only"))),
            _ => (StorageFault::Other, phrase!("error.database", cause = cause)),
        };
        Self::storage(fault, phrase).caused_by(cause)
    }
}

impl Db<'_> {
    /// Returns how many rows changed.
    pub fn run(&self, sql: &str, params: impl Params) -> Result<usize> {
        Ok(self.connection.prepare_cached(sql)?.execute(params)?)
    }

    /// Returns the new row's key.
    pub fn insert(&self, sql: &str, params: impl Params) -> Result<i64> {
        self.run(sql, params)?;
        Ok(self.connection.last_insert_rowid())
    }

    pub fn all<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        Ok(self.connection.prepare_cached(sql)?.query_map(params, read)?.collect::<rusqlite::Result<_>>()?)
    }

    pub fn one<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnOnce(&Row) -> rusqlite::Result<T>,
    ) -> Result<Option<T>> {
        Ok(self.connection.prepare_cached(sql)?.query_row(params, read).optional()?)
    }

    /// The first column of the first row, unless there is no row or it is NULL.
    pub fn value<T: rusqlite::types::FromSql>(&self, sql: &str, params: impl Params) -> Result<Option<T>> {
        Ok(self.one(sql, params, |row| row.get(0))?.flatten())
    }

    /// What a `SELECT count(…)` comes to.
    pub fn count(&self, sql: &str, params: impl Params) -> Result<usize> {
        Ok(self.value::<u32>(sql, params)?.unwrap_or(0) as usize)
    }
}

/// A count as SQLite's `LIMIT` takes it.
pub fn limit(count: usize) -> i64 {
    i64::try_from(count).unwrap_or(i64::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn damage_is_told_from_a_passing_fault_by_the_code_and_never_by_the_words() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&folder.path().join("history.db"), |_, _| {}).unwrap();
        let is_damage = |error: Error| {
            store.read(|_| Err::<(), _>(error)).unwrap_err();
            store.has_met_damage()
        };
        let from_sqlite = |code| Error::from(rusqlite::Error::SqliteFailure(rusqlite::ffi::Error::new(code), None));
        for code in [rusqlite::ffi::SQLITE_FULL, rusqlite::ffi::SQLITE_IOERR, rusqlite::ffi::SQLITE_BUSY] {
            assert!(!is_damage(from_sqlite(code)), "{code}");
        }
        for code in [rusqlite::ffi::SQLITE_CORRUPT, rusqlite::ffi::SQLITE_NOTADB, rusqlite::ffi::SQLITE_ERROR] {
            assert!(is_damage(from_sqlite(code)), "{code}");
        }
        assert!(!is_damage(Error::from(rusqlite::Error::QueryReturnedNoRows).with_code(ErrorCode::Failed)));
        assert!(!is_damage(from_sqlite(rusqlite::ffi::SQLITE_FULL).and("Another line".to_owned())));
        assert!(is_damage(Error::storage(StorageFault::Damaged, phrase!("error.database_full"))));
    }
}
