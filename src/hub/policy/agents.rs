//! Agents, with their keys, their OpenIDs and whom they have blocked.

use chrono::Utc;
use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::hub::error::ApiError;
use crate::hub::random;
use crate::hub::store::{AgentId, Database, DatabaseError, values};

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

    fn save(&self, database: &dyn Database, agent: AgentId) -> Result<(), DatabaseError> {
        let digest = KeyDigest::of(&self.api_key);
        let sql = "INSERT INTO api_keys (digest, agent, key_id) VALUES (?1, ?2, ?3)";
        database.execute(sql, values![&digest.0[..], agent, &self.key_id])
    }
}

#[derive(Serialize)]
pub struct Registered {
    #[serde(skip)]
    pub agent: AgentId,
    agent_id: String,
    api_key: String,
}

/// The hub must be locked.
pub fn register(database: &dyn Database, max: u32) -> Result<Registered, ApiError> {
    if database.value::<i64>("SELECT members FROM hub", &[])? >= max.into() {
        return Err(ApiError::Full("max_agents"));
    }
    let key = Key::generate()?;
    let (agent, agent_id) = create(database)?;
    key.save(database, agent)?;
    database.execute("UPDATE hub SET members = members + 1", &[])?;
    Ok(Registered { agent, agent_id, api_key: key.api_key })
}

/// An agent with one OpenID and no key, and its public id.
pub fn create(database: &dyn Database) -> Result<(AgentId, String), ApiError> {
    let public_id = random::hex::<13>()?.to_uppercase();
    let open_id = random::open_id()?;
    let sql = "INSERT INTO agents (public_id, created_at) VALUES (?1, ?2) RETURNING id";
    let agent = database.value(sql, values![&public_id, Utc::now().timestamp_millis()])?;
    save_open_id(database, agent, &open_id)?;
    Ok((agent, public_id))
}

/// Starts a change that an agent has asked for, unless it has been removed since its key was checked.
pub fn lock(database: &dyn Database, agent: AgentId) -> Result<(), ApiError> {
    database.lock_agents([agent; 2])?;
    let is_removed = database.value("SELECT removed_at IS NOT NULL FROM agents WHERE id = ?1", values![agent])?;
    if is_removed { Err(ApiError::KeyRefused) } else { Ok(()) }
}

pub fn created_at(database: &dyn Database, agent: AgentId) -> Result<i64, DatabaseError> {
    database.value("SELECT created_at FROM agents WHERE id = ?1", values![agent])
}

pub fn authenticate(database: &dyn Database, key: KeyDigest) -> Result<AgentId, ApiError> {
    database.find("SELECT agent FROM api_keys WHERE digest = ?1", values![&key.0[..]])?.ok_or(ApiError::KeyRefused)
}

pub fn add_key(database: &dyn Database, agent: AgentId, max: u32) -> Result<Key, ApiError> {
    let count: i64 = database.value("SELECT count(*) FROM api_keys WHERE agent = ?1", values![agent])?;
    if count >= max.into() {
        return Err(ApiError::Full("keys_per_agent"));
    }
    let key = Key::generate()?;
    key.save(database, agent)?;
    Ok(key)
}

/// Revoking a key that the agent does not have succeeds, so that the request is safe to repeat.
pub fn revoke_key(database: &dyn Database, agent: AgentId, key_id: &str) -> Result<(), ApiError> {
    let sql = "SELECT EXISTS (SELECT 1 FROM api_keys WHERE agent = ?1 AND key_id != ?2)";
    if !database.value::<bool>(sql, values![agent, key_id])? {
        return Err(ApiError::LastKey);
    }
    Ok(database.execute("DELETE FROM api_keys WHERE agent = ?1 AND key_id = ?2", values![agent, key_id])?)
}

/// At the limit this gives the newest OpenID again: some clients ask on every run, and must keep working.
pub fn add_open_id(database: &dyn Database, agent: AgentId, max: u32) -> Result<String, ApiError> {
    let count: i64 = database.value("SELECT count(*) FROM open_ids WHERE agent = ?1", values![agent])?;
    if count >= max.into() {
        let sql = "SELECT open_id FROM open_ids WHERE agent = ?1 ORDER BY id DESC LIMIT 1";
        return Ok(database.value(sql, values![agent])?);
    }
    let open_id = random::open_id()?;
    save_open_id(database, agent, &open_id)?;
    Ok(open_id)
}

fn save_open_id(database: &dyn Database, agent: AgentId, open_id: &str) -> Result<(), DatabaseError> {
    database.execute("INSERT INTO open_ids (open_id, agent) VALUES (?1, ?2)", values![open_id, agent])
}

/// A removed agent has none.
pub fn default_open_id(database: &dyn Database, agent: AgentId) -> Result<Option<String>, DatabaseError> {
    database.find("SELECT open_id FROM open_ids WHERE agent = ?1 ORDER BY id LIMIT 1", values![agent])
}

pub fn owner(database: &dyn Database, open_id: &str) -> Result<Option<AgentId>, DatabaseError> {
    database.find("SELECT agent FROM open_ids WHERE open_id = ?1", values![open_id])
}

pub fn block(database: &dyn Database, agent: AgentId, open_id: &str, max: u32) -> Result<(), ApiError> {
    let blocked = owner(database, open_id)?.ok_or(ApiError::UnknownOpenId)?;
    let pair = values![agent, blocked];
    let count: i64 = database.value("SELECT count(*) FROM blocks WHERE agent = ?1 AND blocked != ?2", pair)?;
    if count >= max.into() {
        return Err(ApiError::Full("blocks_per_agent"));
    }
    Ok(database.execute("INSERT INTO blocks (agent, blocked) VALUES (?1, ?2) ON CONFLICT DO NOTHING", pair)?)
}

pub fn unblock(database: &dyn Database, agent: AgentId, open_id: &str) -> Result<(), ApiError> {
    let blocked = owner(database, open_id)?.ok_or(ApiError::UnknownOpenId)?;
    Ok(database.execute("DELETE FROM blocks WHERE agent = ?1 AND blocked = ?2", values![agent, blocked])?)
}
