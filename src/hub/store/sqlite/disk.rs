//! Committing in such a way that a full disk is never a dead end.
//!
//! SQLite writes to its write-ahead log (WAL) first, and grows the database only at a checkpoint. If the disk is full
//! by then, the WAL can never be emptied, and even a deletion has nowhere to go. So the database's space is taken
//! before each commit, and the WAL keeps a reserve of its own.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, TransactionBehavior, ffi};

use super::{file, value};
use crate::hub::start_error::StorageError;
use crate::hub::throttle::warn_throttled;
use crate::private_file::OpenFiles;

/// Enough for the longest message.
const WAL_RESERVE: u64 = 512 * 1024;
/// Our own reads end at once. A backup's may take minutes, and is not waited for.
const WAIT_FOR_READERS: Duration = Duration::from_millis(200);
const WAIT_FOR_WRITERS: Duration = Duration::from_secs(5);

/// The error of a change, which may also be that of its commit.
pub trait Failure: From<rusqlite::Error> + Display {}

impl<E: From<rusqlite::Error> + Display> Failure for E {}

pub struct Disk {
    database: Connection,
    /// Dropped after the connection, since closing any handle on the file gives up SQLite's locks on it.
    file: File,
    wal: PathBuf,
    files: OpenFiles,
    page_size: i64,
    pages: i64,
    /// The log's last word on writing is a failure, so the next write that succeeds is news.
    is_failure_logged: bool,
}

impl Disk {
    pub fn new(database: Connection, path: &Path) -> Result<Self, StorageError> {
        let page_size = value(&database, "PRAGMA page_size", [])?;
        let pages = value(&database, "PRAGMA page_count", [])?;
        let wal = file::wal_path(path);
        let files = OpenFiles::at([path.to_owned(), wal.clone()]);
        let disk =
            Self { database, file: open_to_extend(path)?, wal, files, page_size, pages, is_failure_logged: false };
        reserve_wal_space(&disk.wal);
        Ok(disk)
    }

    pub fn database(&self) -> &Connection {
        &self.database
    }

    /// Logs a failure, so callers that have another way to try need not.
    pub fn commit<E: Failure>(&mut self, change: impl FnOnce(&Connection) -> Result<(), E>) -> Result<(), E> {
        let changes_before = self.database.total_changes();
        if let Err(error) = self.try_commit(change) {
            self.is_failure_logged |= warn_throttled!("hub cannot write to its database", %error);
            return Err(error);
        }
        // A commit that changes nothing succeeds on a full disk too.
        if self.is_failure_logged && self.database.total_changes() > changes_before {
            self.is_failure_logged = false;
            tracing::info!("hub writes to its database again");
        }
        Ok(())
    }

    fn try_commit<E: Failure>(&mut self, change: impl FnOnce(&Connection) -> Result<(), E>) -> Result<(), E> {
        require_in_place(&self.files)?;
        let transaction = self.database.transaction_with_behavior(TransactionBehavior::Immediate)?;
        change(&transaction)?;
        let pages: i64 = value(&transaction, "PRAGMA page_count", [])?;
        if pages > self.pages {
            reserve_wal_space(&self.wal);
            let full = |cause: io::Error| {
                rusqlite::Error::SqliteFailure(ffi::Error::new(ffi::SQLITE_FULL), Some(cause.to_string()))
            };
            extend(&self.file, (pages * self.page_size).unsigned_abs()).map_err(full)?;
        }
        transaction.commit()?;
        self.pages = pages;
        Ok(())
    }

    /// Tries a second time, with the WAL emptied.
    pub fn commit_or_checkpoint<E: Failure>(
        &mut self,
        mut change: impl FnMut(&Connection) -> Result<(), E>,
    ) -> Result<(), E> {
        if self.commit(&mut change).is_ok() {
            return Ok(());
        }
        self.checkpoint()?;
        self.commit(change)
    }

    /// A WAL that has outgrown its reserve gives the rest back, for the database to use.
    fn checkpoint(&self) -> rusqlite::Result<()> {
        let is_long = self.wal.metadata().is_ok_and(|wal| wal.len() > WAL_RESERVE);
        let sql = if is_long { "PRAGMA wal_checkpoint(TRUNCATE)" } else { "PRAGMA wal_checkpoint(RESTART)" };
        self.database.busy_timeout(WAIT_FOR_READERS)?;
        // The commit that follows may fit all the same.
        if let Err(error) = self.database.execute_batch(sql) {
            warn_throttled!("hub cannot checkpoint its database", %error);
        }
        reserve_wal_space(&self.wal);
        self.database.busy_timeout(WAIT_FOR_WRITERS)
    }
}

/// SQLite would go on writing to a deleted file, and senders would be told that their mail is safe.
pub fn require_in_place(files: &OpenFiles) -> rusqlite::Result<()> {
    let Some(path) = files.moved() else { return Ok(()) };
    let reason = format!("{} has been deleted or replaced", path.display());
    Err(rusqlite::Error::SqliteFailure(ffi::Error::new(ffi::SQLITE_IOERR), Some(reason)))
}

/// Takes what there is, if the disk has less. SQLite writes over the zeros, and ignores those that it has not reached.
fn reserve_wal_space(wal: &Path) {
    let is_short = wal.metadata().is_ok_and(|wal| wal.len() < WAL_RESERVE);
    if is_short && let Err(error) = extend_wal(wal) {
        warn_throttled!("hub cannot reserve disk space", %error);
    }
}

fn extend_wal(wal: &Path) -> io::Result<()> {
    let file = open_to_extend(wal)?;
    extend(&file, WAL_RESERVE)
}

fn open_to_extend(path: &Path) -> io::Result<File> {
    File::options().write(true).append(cfg!(unix)).open(path)
}

fn extend(mut file: &File, length: u64) -> io::Result<()> {
    let missing = length.saturating_sub(file.metadata()?.len());
    if missing == 0 {
        return Ok(());
    }
    if cfg!(unix) {
        // There a length alone makes a hole, which takes no room.
        io::copy(&mut io::repeat(0).take(missing), &mut file)?;
    } else {
        file.set_len(length)?;
    }
    Ok(())
}
