//! The hub's database. Reads see only what is on disk, and never wait for the writer.

pub mod agents;
pub mod cards;
mod clock;
mod damage;
mod deletion;
pub mod delivery;
mod directory;
mod disk;
pub mod file;
pub mod files;
pub mod mailbox;
pub mod sequence;
mod writer;

use std::path::Path;
use std::sync::Mutex;

use agents::AgentId;
use chrono::TimeDelta;
use clock::Clock;
use deletion::Deletion;
use disk::Disk;
use rusqlite::types::FromSql;
use rusqlite::{Connection, Params};
use sequence::Sequence;
use writer::Writer;

use super::error::ApiError;
use super::settings::Settings;
use super::start_error::StorageError;
use super::{HubError, lock};
use crate::oceanbus::OpenId;

const MIB: i64 = 1024 * 1024;

pub struct Store {
    pub clock: Clock,
    pub sequence: Sequence,
    // Closed before the writer, whose own handle on the file must be the last to go.
    reader: Mutex<Connection>,
    writer: Writer,
}

impl Store {
    /// Also returns the address of the directory, whose agent is created with the database.
    pub fn open(path: &Path, settings: &Settings) -> Result<(Self, OpenId), HubError> {
        let database = file::open(path)?;
        Self::start(database, path, settings).map_err(|error| HubError::storage(path, error))
    }

    fn start(mut database: Connection, path: &Path, settings: &Settings) -> Result<(Self, OpenId), StorageError> {
        database.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
             PRAGMA journal_size_limit = 16777216; PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY;",
        )?;
        database.set_prepared_statement_cache_capacity(64);
        file::migrate(&mut database)?;
        let page_size: i64 = value(&database, "PRAGMA page_size", [])?;
        let max_pages = i64::from(settings.max_database_mib.get()) * MIB / page_size;
        database.pragma_update(None, "max_page_count", max_pages)?;

        let transaction = database.transaction()?;
        let directory = agents::directory(&transaction)?;
        transaction.commit()?;
        let clock = Clock::start(&database, settings.mail_ttl().min(directory::LISTING_TTL))?;
        let sequence = Sequence::start(&database)?;

        let disk = Disk::new(database, path)?;
        let writer = Writer::start(disk)?;
        let reader = Connection::open(path)?;
        reader.pragma_update(None, "query_only", true)?;
        Ok((Self { clock, sequence, reader: Mutex::new(reader), writer }, directory))
    }

    /// Runs on the caller's thread, so it is for short look-ups by index.
    pub fn read<T>(&self, query: impl FnOnce(&Connection) -> Result<T, ApiError>) -> Result<T, ApiError> {
        query(&lock(&self.reader))
    }

    /// Answers once the change is on disk. The change shares a transaction with others, so it must refuse before it
    /// writes anything, and it runs again if that transaction fails.
    pub async fn write<T: Send + 'static>(
        &self,
        change: impl Fn(&Connection) -> Result<T, ApiError> + Send + 'static,
    ) -> Result<T, ApiError> {
        self.writer.write(change).await
    }

    /// Deletes an agent's mail through one message. It shares the next flush instead of causing one.
    pub fn delete_later(&self, agent: AgentId, through: i64) {
        self.writer.delete_later(Deletion { agent, through });
    }

    /// Deletes the mail that is older than `ttl`, a little at a time, so that sends are not held up.
    pub async fn expire(&self, ttl: TimeDelta) -> Result<(), ApiError> {
        let oldest_alive = self.clock.now().oldest_alive(ttl);
        let mut reached = 0;
        loop {
            let expired = self.read(|database| Ok(deletion::expired_after(database, reached, oldest_alive)?))?;
            let Some(last) = expired.last() else { return Ok(()) };
            reached = last.through;
            for deletion in expired {
                self.writer.delete_later(deletion);
            }
            // Waits until the writer has got that far.
            self.write(|_| Ok(())).await?;
        }
    }
}

/// The first column of the first row.
fn value<T: FromSql>(database: &Connection, sql: &str, parameters: impl Params) -> rusqlite::Result<T> {
    database.prepare_cached(sql)?.query_row(parameters, |row| row.get(0))
}

fn execute(database: &Connection, sql: &str, parameters: impl Params) -> rusqlite::Result<usize> {
    database.prepare_cached(sql)?.execute(parameters)
}
