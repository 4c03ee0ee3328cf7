//! The store of a single hub: one file, read on the caller's thread and written on a thread of its own.

mod connection;
mod damage;
mod deletion;
mod disk;
pub mod file;
mod mailbox;
pub mod receipts;
mod writer;

use std::path::Path;
use std::sync::{Arc, Mutex};

use async_trait::async_trait;
pub use connection::read_row;
use connection::{Memory, SqliteDatabase};
use disk::Disk;
use rusqlite::types::FromSql;
use rusqlite::{Connection, Params};
use writer::Writer;

use super::job::Job;
use super::{DatabaseError, Deletion, News, Store};
use crate::hub::error::ApiError;
use crate::hub::start_error::StorageError;
use crate::hub::{HubError, lock};
use crate::private_file::OpenFiles;

pub struct SqliteStore {
    memory: Arc<Memory>,
    files: OpenFiles,
    // Closed before the writer, whose own handle on the file must be the last to go.
    reader: Mutex<Connection>,
    writer: Writer,
}

impl SqliteStore {
    pub fn open(path: &Path, max_bytes: i64) -> Result<Self, HubError> {
        let database = file::open(path)?;
        Self::start(database, path, max_bytes).map_err(|error| HubError::storage(path, error))
    }

    fn start(mut database: Connection, path: &Path, max_bytes: i64) -> Result<Self, StorageError> {
        database.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
             PRAGMA wal_autocheckpoint = 4000; PRAGMA journal_size_limit = 33554432;
             PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY;",
        )?;
        database.set_prepared_statement_cache_capacity(64);
        file::migrate(&mut database)?;
        receipts::attach(&database)?;
        let page_size: i64 = value(&database, "PRAGMA page_size", [])?;
        database.pragma_update(None, "max_page_count", max_bytes / page_size)?;

        let memory = Arc::new(Memory::new());
        let writer = Writer::start(Disk::new(database, path)?, memory.clone())?;
        let reader = Connection::open(path)?;
        reader.pragma_update(None, "query_only", true)?;
        let files = OpenFiles::at([path.to_owned(), file::wal_path(path)]);
        Ok(Self { memory, files, reader: Mutex::new(reader), writer })
    }
}

#[async_trait]
impl Store for SqliteStore {
    fn start_reading(&self, mut job: Box<dyn Job>) {
        let outcome = job.run(&SqliteDatabase { connection: &lock(&self.reader), memory: &self.memory });
        job.finish(outcome);
    }

    fn start_writing(&self, job: Box<dyn Job>) {
        self.writer.write(job);
    }

    async fn delete_mail(&self, deletion: Deletion) -> Result<(), ApiError> {
        if self.memory.acknowledge(deletion) {
            self.writer.delete_later(deletion);
        }
        Ok(())
    }

    async fn expire_mail(&self, oldest_alive: i64) -> Result<(), ApiError> {
        let mut reached = 0;
        loop {
            let expired = deletion::expired_after(&lock(&self.reader), reached, oldest_alive)?;
            let Some(last) = expired.last() else { return Ok(()) };
            reached = last.through;
            for deletion in expired {
                self.writer.delete_later(deletion);
            }
            // Waits until the writer has got that far.
            <dyn Store>::write(self, |_| Ok(())).await?;
        }
    }

    /// There is no other hub.
    async fn announce(&self, _: News) {}

    async fn listen(&self, _: &(dyn Fn(News) + Sync)) {}

    async fn check_health(&self) -> Result<(), ApiError> {
        disk::require_in_place(&self.files)?;
        <dyn Store>::read(self, |database| Ok(database.highest_seq().map(drop)?)).await
    }
}

impl From<rusqlite::Error> for ApiError {
    fn from(error: rusqlite::Error) -> Self {
        Self::Storage(DatabaseError::Sqlite(error))
    }
}

/// The first column of the first row.
fn value<T: FromSql>(database: &Connection, sql: &str, parameters: impl Params) -> rusqlite::Result<T> {
    database.prepare_cached(sql)?.query_row(parameters, |row| row.get(0))
}

fn execute(database: &Connection, sql: &str, parameters: impl Params) -> rusqlite::Result<usize> {
    database.prepare_cached(sql)?.execute(parameters)
}
