//! Agents, with their keys, their OpenIDs and whom they have blocked.

use chrono::Utc;
use rusqlite::{Connection, OptionalExtension};
use serde::Serialize;
use sha2::{Digest, Sha256};

use super::{execute, value};
use crate::hub::error::ApiError;
use crate::hub::random;
use crate::oceanbus::OpenId;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct AgentId(pub(super) i64);

/// All that is kept of an API key. Keys are long and random, so a slow hash would add nothing.
#[derive(Clone, Copy)]
pub struct KeyDigest([u8; 32]);

impl KeyDigest {
    pub fn of(api_key: &str) -> Self {
        Self(Sha256::digest(api_key).into())
    }
}

#[derive(Serialize)]
pub struct Key {
    key_id: String,
    api_key: String,
}

impl Key {
    fn generate() -> Result<Self, ApiError> {
        let key_id = random::hex::<6>()?;
        Ok(Self { api_key: format!("sk_live_{key_id}_{}", random::hex::<24>()?), key_id })
    }

    fn save(&self, database: &Connection, agent: AgentId) -> rusqlite::Result<usize> {
        let sql = "INSERT INTO api_keys (digest, agent, key_id) VALUES (?, ?, ?)";
        execute(database, sql, (KeyDigest::of(&self.api_key).0, agent.0, &self.key_id))
    }
}

#[derive(Serialize)]
pub struct Registered {
    agent_id: String,
    api_key: String,
}

pub fn register(database: &Connection, max: u32) -> Result<Registered, ApiError> {
    let count: u32 = value(database, "SELECT count(*) FROM agents WHERE id IS NOT (SELECT directory FROM hub)", [])?;
    if count >= max {
        return Err(ApiError::Full("max_agents"));
    }
    let key = Key::generate()?;
    let (agent, agent_id) = create(database)?;
    key.save(database, agent)?;
    Ok(Registered { agent_id, api_key: key.api_key })
}

/// The address of the directory's agent, which has no key. The first call creates it.
pub fn directory(database: &Connection) -> Result<OpenId, ApiError> {
    let agent = match value(database, "SELECT directory FROM hub", [])? {
        Some(id) => AgentId(id),
        None => {
            let (agent, _) = create(database)?;
            execute(database, "UPDATE hub SET directory = ?", [agent.0])?;
            agent
        }
    };
    Ok(OpenId::new(default_open_id(database, agent)?))
}

fn create(database: &Connection) -> Result<(AgentId, String), ApiError> {
    let public_id = random::hex::<13>()?.to_uppercase();
    let open_id = random::open_id()?;
    let sql = "INSERT INTO agents (public_id, created_at) VALUES (?, ?)";
    execute(database, sql, (&public_id, Utc::now().timestamp_millis()))?;
    let agent = AgentId(database.last_insert_rowid());
    save_open_id(database, agent, &open_id)?;
    Ok((agent, public_id))
}

pub fn created_at(database: &Connection, agent: AgentId) -> rusqlite::Result<i64> {
    value(database, "SELECT created_at FROM agents WHERE id = ?", [agent.0])
}

pub fn authenticate(database: &Connection, key: KeyDigest) -> Result<AgentId, ApiError> {
    let agent = value(database, "SELECT agent FROM api_keys WHERE digest = ?", [key.0]).optional()?;
    agent.map(AgentId).ok_or(ApiError::KeyRefused)
}

pub fn add_key(database: &Connection, agent: AgentId, max: u32) -> Result<Key, ApiError> {
    let count: u32 = value(database, "SELECT count(*) FROM api_keys WHERE agent = ?", [agent.0])?;
    if count >= max {
        return Err(ApiError::Full("keys_per_agent"));
    }
    let key = Key::generate()?;
    key.save(database, agent)?;
    Ok(key)
}

/// Revoking a key that the agent does not have succeeds, so that the request is safe to repeat.
pub fn revoke_key(database: &Connection, agent: AgentId, key_id: &str) -> Result<(), ApiError> {
    let sql = "SELECT EXISTS (SELECT 1 FROM api_keys WHERE agent = ? AND key_id != ?)";
    if !value::<bool>(database, sql, (agent.0, key_id))? {
        return Err(ApiError::LastKey);
    }
    execute(database, "DELETE FROM api_keys WHERE agent = ? AND key_id = ?", (agent.0, key_id))?;
    Ok(())
}

/// At the limit this gives the newest OpenID again: some clients ask on every run, and must keep working.
pub fn add_open_id(database: &Connection, agent: AgentId, max: u32) -> Result<String, ApiError> {
    let count: u32 = value(database, "SELECT count(*) FROM open_ids WHERE agent = ?", [agent.0])?;
    if count >= max {
        let sql = "SELECT open_id FROM open_ids WHERE agent = ? ORDER BY id DESC LIMIT 1";
        return Ok(value(database, sql, [agent.0])?);
    }
    let open_id = random::open_id()?;
    save_open_id(database, agent, &open_id)?;
    Ok(open_id)
}

fn save_open_id(database: &Connection, agent: AgentId, open_id: &str) -> rusqlite::Result<usize> {
    execute(database, "INSERT INTO open_ids (open_id, agent) VALUES (?, ?)", (open_id, agent.0))
}

pub fn default_open_id(database: &Connection, agent: AgentId) -> rusqlite::Result<String> {
    value(database, "SELECT open_id FROM open_ids WHERE agent = ? ORDER BY id LIMIT 1", [agent.0])
}

pub fn owner(database: &Connection, open_id: &str) -> rusqlite::Result<Option<AgentId>> {
    value(database, "SELECT agent FROM open_ids WHERE open_id = ?", [open_id]).map(AgentId).optional()
}

pub fn block(database: &Connection, agent: AgentId, open_id: &str, max: u32) -> Result<(), ApiError> {
    let blocked = owner(database, open_id)?.ok_or(ApiError::UnknownOpenId)?;
    let pair = [agent.0, blocked.0];
    let count: u32 = value(database, "SELECT count(*) FROM blocks WHERE agent = ? AND blocked != ?", pair)?;
    if count >= max {
        return Err(ApiError::Full("blocks_per_agent"));
    }
    execute(database, "INSERT OR IGNORE INTO blocks (agent, blocked) VALUES (?, ?)", pair)?;
    Ok(())
}

pub fn unblock(database: &Connection, agent: AgentId, open_id: &str) -> Result<(), ApiError> {
    let blocked = owner(database, open_id)?.ok_or(ApiError::UnknownOpenId)?;
    execute(database, "DELETE FROM blocks WHERE agent = ? AND blocked = ?", [agent.0, blocked.0])?;
    Ok(())
}

pub fn has_blocked(database: &Connection, agent: AgentId, other: AgentId) -> rusqlite::Result<bool> {
    value(database, "SELECT EXISTS (SELECT 1 FROM blocks WHERE agent = ? AND blocked = ?)", [agent.0, other.0])
}
