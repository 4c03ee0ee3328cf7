//! Making the database's file, and opening it only if it still holds a hub.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE;
use rusqlite::{Connection, Transaction};
use rusqlite_migration::{M, MigrationDefinitionError, Migrations};

use super::value;
use crate::hub::start_error::StorageError;
use crate::hub::throttle::warn_throttled;
use crate::hub::{HubError, Loss};

const MIGRATIONS: &[&str] = &[
    include_str!("../../../../assets/migrations/hub/001-mailboxes.sql"),
    include_str!("../../../../assets/migrations/hub/002-directory.sql"),
    include_str!("../../../../assets/migrations/hub/003-backlogs.sql"),
    include_str!("../../../../assets/migrations/hub/004-own-clock.sql"),
    include_str!("../../../../assets/migrations/hub/005-cards.sql"),
    include_str!("../../../../assets/migrations/hub/006-files.sql"),
    include_str!("../../../../assets/migrations/hub/007-members.sql"),
    include_str!("../../../../assets/migrations/hub/008-fewer-pages.sql"),
];
const SIGNATURE: &[u8] = b"SQLite format 3\0";
const HEADER_LENGTH: usize = 100;

/// SQLite's write-ahead log, which holds the latest changes.
pub fn wal_path(database: &Path) -> PathBuf {
    let mut name = database.as_os_str().to_owned();
    name.push("-wal");
    name.into()
}

/// Makes a new database in an existing file, whatever that held.
pub fn create(draft: &Path) -> Result<(), StorageError> {
    let file = File::create(draft)?;
    let mut database = Connection::open(draft)?;
    // A draft that is cut short is started again, so it needs no journal.
    database.execute_batch("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF;")?;
    migrate(&mut database)?;
    drop(database);
    Ok(file.sync_all()?)
}

/// A database that is refused is left as it was found, and so is its log.
pub fn open(path: &Path) -> Result<Connection, HubError> {
    let lost = |loss| HubError::Lost { path: path.to_owned(), loss };
    let failed = |error: rusqlite::Error| HubError::storage(path, error);
    // Before SQLite sees it, which takes an empty file for a new database and deletes the log.
    let (header, length) = read_header(path).map_err(|error| HubError::storage(path, error))?;
    if header.iter().all(|byte| *byte == 0) {
        return Err(lost(Loss::Emptied));
    }
    if header.iter().zip(SIGNATURE).any(|(found, expected)| found != expected) {
        return Err(HubError::storage(path, StorageError::NotADatabase));
    }
    let stated_length = stated_length(&header).ok_or_else(|| lost(Loss::CutShort))?;
    let is_short = length < stated_length;
    if is_short && !wal_path(path).metadata().is_ok_and(|log| log.len() > 0) {
        return Err(lost(Loss::CutShort));
    }

    let database = Connection::open(path).map_err(failed)?;
    database.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true).map_err(failed)?;
    // A hub that was killed while it emptied its log leaves a short file too, but then the log has the rest.
    if is_short {
        if !passes_quick_check(&database) {
            return Err(lost(Loss::CutShort));
        }
        tracing::info!("hub recovered from an interrupted checkpoint");
    }
    if value::<i64>(&database, "PRAGMA user_version", []).map_err(failed)? == 0 {
        return Err(lost(Loss::Emptied));
    }
    database.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false).map_err(failed)?;
    Ok(database)
}

fn passes_quick_check(database: &Connection) -> bool {
    match value::<String>(database, "PRAGMA quick_check(1)", []) {
        Ok(verdict) => verdict == "ok",
        Err(error) => {
            warn_throttled!("hub cannot check its database", %error);
            false
        }
    }
}

pub fn migrate(database: &mut Connection) -> Result<(), StorageError> {
    Migrations::from_iter(MIGRATIONS.iter().map(|sql| M::up(sql))).to_latest(database).map_err(|error| match error {
        rusqlite_migration::Error::MigrationDefinition(MigrationDefinitionError::DatabaseTooFarAhead) => {
            StorageError::TooNew
        }
        rusqlite_migration::Error::RusqliteError { err, .. } => err.into(),
        other => StorageError::Migration(Box::new(other)),
    })
}

/// The migrations that it has yet to get.
pub fn pending_migrations(database: &Connection) -> Result<&'static [&'static str], StorageError> {
    let applied: u32 = value(database, "PRAGMA user_version", [])?;
    MIGRATIONS.get(applied as usize..).ok_or(StorageError::TooNew)
}

/// Up to date only within the transaction, so the file stays fit for the version that wrote it.
pub fn as_if_migrated(database: &mut Connection) -> Result<Transaction<'_>, StorageError> {
    let transaction = database.transaction()?;
    for migration in pending_migrations(&transaction)? {
        transaction.execute_batch(migration)?;
    }
    Ok(transaction)
}

/// As much of the header as there is, and the length of the file.
fn read_header(path: &Path) -> io::Result<(Vec<u8>, u64)> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    let mut header = Vec::new();
    file.take(HEADER_LENGTH as u64).read_to_end(&mut header)?;
    Ok((header, length))
}

/// The size of a page times their number. `None` if the header itself is not whole.
fn stated_length(header: &[u8]) -> Option<u64> {
    let header: &[u8; HEADER_LENGTH] = header.try_into().ok()?;
    let page_size = match u16::from_be_bytes([header[16], header[17]]) {
        1 => 65_536,
        size => u64::from(size),
    };
    let pages = u32::from_be_bytes([header[28], header[29], header[30], header[31]]);
    Some(page_size * u64::from(pages))
}
