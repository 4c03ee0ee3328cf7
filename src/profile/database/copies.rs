//! Whole database files: checking one, copying one that is in use, and readying a copy for another time and place.

use std::path::Path;

use rusqlite::backup::{Backup, StepResult};
use rusqlite::{Connection, OpenFlags};

use super::damage::{WordColumn, damaged_rows};
use super::{Db, naming};
use crate::error::{Error, Result, StorageFault};
use crate::private_file;

/// Reads every page and row of any SQLite file. Nothing is created or migrated.
///
/// Fails if its structure is damaged. Otherwise it returns each table that has damaged rows, with how many.
pub fn check_database(path: &Path, words: &[WordColumn]) -> Result<Vec<(String, usize)>> {
    let examine = || {
        let connection = open_existing(path)?;
        check(&connection)?;
        damaged_rows(&connection, words)
    };
    examine().map_err(|error| naming(path, error))
}

/// Copies one committed state of any SQLite file while others write to it, and checks the copy.
pub fn copy_database(from: &Path, to: &Path) -> Result<()> {
    private_file::create_if_missing(to).map_err(Error::at(to))?;
    let copy = || {
        let source = open_existing(from)?;
        let mut target = Connection::open(to)?;
        // In one step, because a copy made in several starts again whenever someone writes.
        let step = Backup::new(&source, &mut target)?.step(-1)?;
        match step {
            StepResult::Done => check(&target),
            _ => Err(Error::storage(StorageFault::Busy, phrase!("error.database_busy"))),
        }
    };
    copy().map_err(|error| naming(from, error))
}

pub(super) fn open_existing(path: &Path) -> Result<Connection> {
    super::opening::refuse_emptied(path)?;
    Ok(Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?)
}

fn check(connection: &Connection) -> Result<()> {
    let verdict: String = connection.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))?;
    if verdict == "ok" { Ok(()) } else { Err(Error::storage(StorageFault::Damaged, phrase!("error.database_damaged"))) }
}

impl Db<'_> {
    /// Makes the journal of one roster file that of another, leaving no trace of the old path.
    pub fn rename_roster(&self, old: &str, new: &str) -> Result<()> {
        self.run("UPDATE roster_changes SET roster = ? WHERE roster = ?", [new, old])?;
        Ok(())
    }
}
