//! Cards: the public keys that agents publish, one for each OpenID.

use rusqlite::{Connection, OptionalExtension};

use super::agents::{self, AgentId};
use super::{execute, value};
use crate::hub::error::ApiError;

const CARDS_PER_AGENT: u32 = 64;

/// Past the limit the card published longest ago goes, since a refusal would leave a new address without keys.
pub fn publish(database: &Connection, agent: AgentId, open_id: &str, card: &str) -> Result<(), ApiError> {
    if agents::owner(database, open_id)? != Some(agent) {
        return Err(ApiError::SenderNotOwned);
    }
    execute(database, "REPLACE INTO cards (agent, open_id, card) VALUES (?, ?, ?)", (agent.0, open_id, card))?;
    let sql = "DELETE FROM cards
               WHERE number IN (SELECT number FROM cards WHERE agent = ? ORDER BY number DESC LIMIT -1 OFFSET ?)";
    execute(database, sql, (agent.0, CARDS_PER_AGENT))?;
    Ok(())
}

pub fn find(database: &Connection, open_id: &str) -> Result<Option<String>, ApiError> {
    Ok(value(database, "SELECT card FROM cards WHERE open_id = ?", [open_id]).optional()?)
}
