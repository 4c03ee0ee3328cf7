//! What the hub knows of each file: whose it is, how much of it has arrived, and its age.

use super::MIB;
use crate::hub::error::ApiError;
use crate::hub::settings::Settings;
use crate::hub::store::{AgentId, Database, values};

const EXPIRED_AT_ONCE: i64 = 200;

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

    pub fn require_owner(self, agent: AgentId) -> Result<(), ApiError> {
        if self.owner == agent { Ok(()) } else { Err(ApiError::FileNotOwned) }
    }
}

pub fn find(database: &dyn Database, id: &str) -> Result<Option<StoredFile>, ApiError> {
    let Some(row) = database.find_row("SELECT agent, size, received FROM files WHERE id = ?1", values![id])? else {
        return Ok(None);
    };
    let bytes = |column| row.get(column).map(i64::unsigned_abs);
    Ok(Some(StoredFile { owner: row.get(0)?, size: bytes(1)?, received: bytes(2)? }))
}

/// The whole size counts towards the quotas from now on, so that an upload is never refused half way.
pub fn reserve(
    database: &dyn Database,
    settings: &Settings,
    agent: AgentId,
    id: &str,
    size: u64,
    now: i64,
) -> Result<(), ApiError> {
    database.lock_hub()?;
    if let Some(file) = find(database, id)? {
        return file.require_owner(agent);
    }
    let size = size.cast_signed();
    let sql = "SELECT count(*), CAST(coalesce(sum(size), 0) AS BIGINT) FROM files WHERE agent = ?1";
    let usage = database.row(sql, values![agent])?;
    let count: i64 = usage.get(0)?;
    let bytes: i64 = usage.get(1)?;
    if count >= settings.files_per_agent.get().into() {
        return Err(ApiError::FileQuota("files_per_agent"));
    }
    if bytes + size > i64::from(settings.file_mib_per_agent.get()) * MIB {
        return Err(ApiError::FileQuota("file_mib_per_agent"));
    }
    let all_bytes: i64 = database.value("SELECT file_bytes FROM hub", &[])?;
    if all_bytes + size > i64::from(settings.max_files_mib.get()) * MIB {
        return Err(ApiError::NoRoomForFiles("the limit max_files_mib is reached"));
    }
    Ok(database.execute("INSERT INTO files VALUES (?1, ?2, ?3, 0, ?4)", values![id, agent, size, now])?)
}

/// Only growth makes a file younger, or empty uploads would keep it for ever.
pub fn set_received(database: &dyn Database, id: &str, file: StoredFile, now: i64) -> Result<(), ApiError> {
    let sql = "UPDATE files SET received = ?1, stored_at = CASE WHEN ?1 > received THEN ?2 ELSE stored_at END
               WHERE id = ?3 AND agent = ?4 AND size = ?5 RETURNING id";
    let change = values![file.received.cast_signed(), now, id, file.owner, file.size.cast_signed()];
    database.find_row(sql, change)?.map(drop).ok_or(ApiError::NoSuchFile)
}

pub fn delete(database: &dyn Database, id: &str) -> Result<(), ApiError> {
    database.lock_hub()?;
    Ok(database.execute("DELETE FROM files WHERE id = ?1", values![id])?)
}

/// Some of the files that were stamped before `oldest_alive`, or before `oldest_unfinished` if they are not whole.
pub fn expired(database: &dyn Database, oldest_alive: i64, oldest_unfinished: i64) -> Result<Vec<String>, ApiError> {
    let sql = "SELECT id FROM files WHERE stored_at < ?1
               UNION SELECT id FROM files WHERE received < size AND stored_at < ?2 LIMIT ?3";
    Ok(database.column(sql, values![oldest_alive, oldest_unfinished, EXPIRED_AT_ONCE])?)
}
