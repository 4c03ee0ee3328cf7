//! Cards: the public keys that agents publish, one for each OpenID.

use super::agents;
use crate::hub::error::ApiError;
use crate::hub::store::{AgentId, Database, values};

const CARDS_PER_AGENT: i64 = 64;

/// Past the limit the card published longest ago goes, since a refusal would leave a new address without keys.
pub fn publish(database: &dyn Database, agent: AgentId, open_id: &str, card: &str) -> Result<(), ApiError> {
    if agents::owner(database, open_id)? != Some(agent) {
        return Err(ApiError::SenderNotOwned);
    }
    database.execute("DELETE FROM cards WHERE open_id = ?1", values![open_id])?;
    database.execute("INSERT INTO cards (agent, open_id, card) VALUES (?1, ?2, ?3)", values![agent, open_id, card])?;
    let sql = "DELETE FROM cards WHERE agent = ?1
               AND number <= (SELECT number FROM cards WHERE agent = ?1 ORDER BY number DESC LIMIT 1 OFFSET ?2)";
    Ok(database.execute(sql, values![agent, CARDS_PER_AGENT])?)
}

pub fn find(database: &dyn Database, open_id: &str) -> Result<Option<String>, ApiError> {
    Ok(database.find("SELECT card FROM cards WHERE open_id = ?1", values![open_id])?)
}
