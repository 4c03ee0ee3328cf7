//! Opening a database file: making it, migrating it, and refusing one that has lost its content.

use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::Connection;

use super::Schema;
use super::migrations::{ProgressHandler, migrate};
use crate::error::{Error, ErrorCode, Result, StorageFault};
use crate::private_file;

const LONGEST_WAIT_FOR_A_WRITER_MS: i32 = 15_000;
/// Outlasts a command, and the look of another process that is starting.
const LONGEST_WAIT_FOR_SOLE_USE: Duration = Duration::from_secs(3);
/// The size of SQLite's header.
const SMALLEST_DATABASE: u64 = 100;

pub fn open(path: &Path, schema: &Schema, progress: ProgressHandler) -> Result<Connection> {
    if !path.exists() {
        create(path, schema)?;
    }
    refuse_emptied(path)?;
    let connection = connect(path, schema)?;
    if is_current(&connection, schema)? {
        return Ok(connection);
    }
    // While it waits for another process's upgrade, it must not pass for a client that is still running.
    drop(connection);
    upgrade(path, schema, progress)?;
    connect(path, schema)
}

fn is_current(connection: &Connection, schema: &Schema) -> Result<bool> {
    let version: u32 = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
    if version as usize > schema.migrations.len() {
        return Err(Error::storage(StorageFault::Other, phrase!("error.database_newer")));
    }
    Ok(version as usize == schema.migrations.len())
}

fn upgrade(path: &Path, schema: &Schema, progress: ProgressHandler) -> Result<()> {
    let _only_one = lock(path)?;
    if is_current(&connect(path, schema)?, schema)? {
        return Ok(());
    }
    refuse_if_in_use(path)?;
    migrate(&mut connect(path, schema)?, schema.migrations, progress)
}

/// An earlier version that is running would keep the job of fetching mail, and fail at it once the tables have changed.
fn refuse_if_in_use(path: &Path) -> Result<()> {
    let probe = Connection::open(path)?;
    probe.busy_timeout(LONGEST_WAIT_FOR_SOLE_USE)?;
    // Every open connection holds a shared lock on the file.
    match probe.execute_batch("PRAGMA locking_mode = EXCLUSIVE; BEGIN IMMEDIATE; COMMIT").map_err(Error::from) {
        Err(error) if error.code == ErrorCode::Storage(StorageFault::Busy) => {
            Err(Error::storage(StorageFault::Busy, phrase!("error.database_in_use")))
        }
        outcome => outcome,
    }
}

pub fn is_emptied(database: &Path) -> std::io::Result<bool> {
    Ok(database.metadata()?.len() < SMALLEST_DATABASE)
}

/// SQLite would take such a file for a new database, and delete the write-ahead log beside it.
pub fn refuse_emptied(path: &Path) -> Result<()> {
    if is_emptied(path).map_err(Error::at(path))? {
        return Err(Error::storage(StorageFault::Damaged, phrase!("error.database_emptied")));
    }
    Ok(())
}

/// The file appears whole or not at all, so an empty one is always damage and never a start that was cut off.
fn create(path: &Path, schema: &Schema) -> Result<()> {
    let _only_one = lock(path)?;
    if path.exists() {
        return Ok(());
    }
    if with_suffix(path, "-wal").metadata().is_ok_and(|log| log.len() > 0) {
        return Err(Error::storage(StorageFault::Damaged, phrase!("error.database_log_alone")));
    }
    let draft = with_suffix(path, private_file::PARTIAL);
    private_file::open(&draft).and_then(|file| file.set_len(0)).map_err(Error::at(path))?;
    let mut connection = connect(&draft, schema)?;
    // Nobody sees the draft before it is whole, so it needs no journal and only one sync.
    connection.execute_batch("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF")?;
    migrate(&mut connection, schema.migrations, |_, _| {})?;
    connection.close().map_err(|(_, cause)| cause)?;
    let publish = || {
        private_file::open(&draft)?.sync_all()?;
        std::fs::rename(&draft, path)?;
        private_file::sync_folder(private_file::folder_of(path))
    };
    publish().map_err(Error::at(path))
}

fn connect(path: &Path, schema: &Schema) -> Result<Connection> {
    let mut connection = Connection::open(path)?;
    // SQLite's own handler soon sleeps 100 ms at a time, and a busy poller would win every turn.
    connection.busy_handler(Some(|attempt| {
        std::thread::sleep(Duration::from_millis(1));
        attempt < LONGEST_WAIT_FOR_A_WRITER_MS
    }))?;
    connection.set_prepared_statement_cache_capacity(128);
    // Otherwise SQLite prepares many a cached statement again for each new value that is bound to it.
    connection.set_db_config(rusqlite::config::DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
    connection.execute_batch(schema.settings)?;
    // Each statement that fires a trigger keeps a journal of its own, which would otherwise be a temporary file.
    connection.execute_batch("PRAGMA temp_store = MEMORY")?;
    // Every thread has a connection, and the system caches the file anyway.
    connection.execute_batch("PRAGMA cache_size = -768")?;
    Ok(connection)
}

/// Several processes may meet a missing or old database at the same moment.
fn lock(database: &Path) -> Result<std::fs::File> {
    let path = database.with_extension("lock");
    let file = private_file::open(&path).map_err(Error::at(&path))?;
    file.lock().map_err(Error::at(&path))?;
    Ok(file)
}

pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
