//! The hub's database. Reads see only what is on disk, and never wait for the writer.

pub mod agents;
mod directory;
pub mod mailbox;
pub mod post;
mod writer;

use std::error::Error;
use std::path::Path;
use std::sync::Mutex;

use rusqlite::{Connection, Params, types::FromSql};
use rusqlite_migration::{M, MigrationDefinitionError, Migrations};

use super::failure::Failure;
use super::lock;
use super::settings::Settings;
use crate::wire::OpenId;
use writer::Writer;

const MIB: i64 = 1024 * 1024;
const MIGRATIONS: &[M] = &[
    M::up(include_str!("../../../assets/migrations/hub/001-mailboxes.sql")),
    M::up(include_str!("../../../assets/migrations/hub/002-directory.sql")),
    M::up(include_str!("../../../assets/migrations/hub/003-backlogs.sql")),
];

pub struct Store {
    reader: Mutex<Connection>,
    writer: Writer,
}

impl Store {
    /// Also returns the address of the directory, whose agent is created with the database.
    pub fn open(path: &Path, settings: &Settings) -> Result<(Self, OpenId), Box<dyn Error>> {
        let mut database = Connection::open(path)?;
        database.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
             PRAGMA journal_size_limit = 16777216; PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY;",
        )?;
        database.set_prepared_statement_cache_capacity(64);
        Migrations::from_slice(MIGRATIONS).to_latest(&mut database).map_err(explain)?;
        let page_size: i64 = value(&database, "PRAGMA page_size", [])?;
        database.pragma_update(None, "max_page_count", i64::from(settings.max_database_mib.get()) * MIB / page_size)?;

        let transaction = database.transaction()?;
        let directory = agents::directory(&transaction)?;
        transaction.commit()?;

        let reader = Connection::open(path)?;
        reader.pragma_update(None, "query_only", true)?;
        Ok((Self { reader: Mutex::new(reader), writer: Writer::start(database)? }, directory))
    }

    /// Runs on the caller's thread, so it is for short look-ups by index.
    pub fn read<T>(&self, query: impl FnOnce(&Connection) -> Result<T, Failure>) -> Result<T, Failure> {
        query(&lock(&self.reader))
    }

    /// Answers once the change is on disk. The change shares a transaction with others, so it must refuse before it
    /// writes anything, and it runs again if that transaction fails.
    pub async fn write<T: Send + 'static>(
        &self,
        change: impl Fn(&Connection) -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Failure> {
        self.writer.write(change).await
    }

    /// For a change that is safe to lose: it shares the next flush instead of causing one.
    pub fn write_later(&self, change: impl Fn(&Connection) -> Result<(), Failure> + Send + 'static) {
        self.writer.write_later(change);
    }
}

fn explain(error: rusqlite_migration::Error) -> Box<dyn Error> {
    match error {
        rusqlite_migration::Error::MigrationDefinition(MigrationDefinitionError::DatabaseTooFarAhead) => {
            "a newer version of ocean-chat wrote this database".into()
        }
        rusqlite_migration::Error::RusqliteError { err, .. } => err.into(),
        other => other.into(),
    }
}

/// The first column of the first row.
fn value<T: FromSql>(database: &Connection, sql: &str, parameters: impl Params) -> rusqlite::Result<T> {
    database.prepare_cached(sql)?.query_row(parameters, |row| row.get(0))
}

fn execute(database: &Connection, sql: &str, parameters: impl Params) -> rusqlite::Result<usize> {
    database.prepare_cached(sql)?.execute(parameters)
}
