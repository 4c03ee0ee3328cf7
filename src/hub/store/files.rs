//! What the hub knows of each file: whose it is, how much of it has arrived, and its age.

use rusqlite::{Connection, OptionalExtension};

use super::agents::AgentId;
use super::{MIB, execute, value};
use crate::hub::error::ApiError;
use crate::hub::settings::Settings;

const EXPIRED_AT_ONCE: u32 = 200;

#[derive(Clone, Copy)]
pub struct StoredFile {
    pub owner: AgentId,
    pub size: u64,
    pub received: u64,
}

impl StoredFile {
    pub fn is_whole(self) -> bool {
        self.received == self.size
    }
}

pub fn find(database: &Connection, id: &str) -> Result<Option<StoredFile>, ApiError> {
    let mut query = database.prepare_cached("SELECT agent, size, received FROM files WHERE id = ?")?;
    let found = query.query_row([id], |row| {
        let bytes = |column| row.get(column).map(i64::unsigned_abs);
        Ok(StoredFile { owner: AgentId(row.get(0)?), size: bytes(1)?, received: bytes(2)? })
    });
    Ok(found.optional()?)
}

pub fn find_own(database: &Connection, agent: AgentId, id: &str) -> Result<Option<StoredFile>, ApiError> {
    match find(database, id)? {
        Some(file) if file.owner != agent => Err(ApiError::FileNotOwned),
        found => Ok(found),
    }
}

/// The whole size counts towards the quotas from now on, so that an upload is never refused half way.
pub fn reserve(
    database: &Connection,
    settings: &Settings,
    agent: AgentId,
    id: &str,
    size: u64,
    now: i64,
) -> Result<(), ApiError> {
    if find_own(database, agent, id)?.is_some() {
        return Ok(());
    }
    let size = size.cast_signed();
    let mut usage = database.prepare_cached("SELECT count(*), coalesce(sum(size), 0) FROM files WHERE agent = ?")?;
    let (count, bytes): (u32, i64) = usage.query_row([agent.0], |row| row.try_into())?;
    if count >= settings.files_per_agent.get() {
        return Err(ApiError::FileQuota("files_per_agent"));
    }
    if bytes + size > i64::from(settings.file_mib_per_agent.get()) * MIB {
        return Err(ApiError::FileQuota("file_mib_per_agent"));
    }
    let all_bytes: i64 = value(database, "SELECT file_bytes FROM hub", [])?;
    if all_bytes + size > i64::from(settings.max_files_mib.get()) * MIB {
        return Err(ApiError::NoRoomForFiles("the limit max_files_mib is reached"));
    }
    execute(database, "INSERT INTO files VALUES (?, ?, ?, 0, ?)", (id, agent.0, size, now))?;
    Ok(())
}

/// Only growth makes a file younger, or empty uploads would keep it for ever.
pub fn set_received(database: &Connection, id: &str, file: StoredFile, now: i64) -> Result<(), ApiError> {
    let sql = "UPDATE files SET received = ?1, stored_at = iif(?1 > received, ?2, stored_at)
               WHERE id = ?3 AND agent = ?4 AND size = ?5";
    match execute(database, sql, (file.received.cast_signed(), now, id, file.owner.0, file.size.cast_signed()))? {
        0 => Err(ApiError::NoSuchFile),
        _ => Ok(()),
    }
}

pub fn delete(database: &Connection, id: &str) -> Result<(), ApiError> {
    execute(database, "DELETE FROM files WHERE id = ?", [id])?;
    Ok(())
}

/// Some of the files that were stamped before `oldest_alive`, or before `oldest_unfinished` if they are not whole.
pub fn expired(database: &Connection, oldest_alive: i64, oldest_unfinished: i64) -> Result<Vec<String>, ApiError> {
    let mut query = database.prepare_cached(
        "SELECT id FROM files WHERE stored_at < ? UNION SELECT id FROM files WHERE received < size AND stored_at < ?
         LIMIT ?",
    )?;
    let ids = query.query_map((oldest_alive, oldest_unfinished, EXPIRED_AT_ONCE), |row| row.get(0))?;
    Ok(ids.collect::<rusqlite::Result<_>>()?)
}
