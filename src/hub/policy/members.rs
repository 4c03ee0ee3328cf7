//! The operator's view of the agents: listing them, and removing one.

use chrono::Utc;
use serde::Serialize;

use super::mailbox::timestamp;
use crate::hub::store::{AgentId, Database, DatabaseError, Row, values};

/// As much of an address as clients show.
const SHORTEST_START: usize = 5;
/// A stamp that makes a file expire in the next round.
const LONG_AGO: i64 = i64::MIN / 2;

#[derive(Debug, Clone, Serialize)]
pub struct Member {
    #[serde(skip)]
    pub(in crate::hub) agent: AgentId,
    pub agent_id: String,
    /// The one that it has published keys for, or else its newest.
    pub openid: String,
    pub registered_at: String,
    /// The `agent_id` of the member whose invitation it came with.
    pub invited_by: Option<String>,
    pub sent: i64,
    /// Messages in its mailbox.
    pub waiting: i64,
    /// The size of its messages in all mailboxes.
    pub unfetched_bytes: i64,
    pub file_bytes: i64,
}

macro_rules! select_members {
    ($rest:literal) => {
        concat!(
            "SELECT id, public_id,
                    coalesce((SELECT open_id FROM cards WHERE agent = member.id ORDER BY number LIMIT 1),
                             (SELECT open_id FROM open_ids WHERE agent = member.id ORDER BY id DESC LIMIT 1)),
                    created_at, (SELECT public_id FROM agents WHERE id = member.invited_by), sent,
                    (SELECT count(*) FROM mail WHERE recipient = member.id), unfetched_bytes,
                    (SELECT CAST(coalesce(sum(size), 0) AS BIGINT) FROM files WHERE agent = member.id)
             FROM agents member WHERE removed_at IS NULL AND id != (SELECT directory FROM hub) AND ",
            $rest
        )
    };
}

/// The next few, in the order in which they registered.
pub fn after(database: &dyn Database, agent: AgentId) -> Result<Vec<Member>, DatabaseError> {
    database.query(select_members!("id > ?1 ORDER BY id LIMIT 1000"), values![agent])?.iter().map(member).collect()
}

/// The only one whose `agent_id`, or one of whose OpenIDs, has this start.
pub fn find(database: &dyn Database, start: &str) -> Result<Option<Member>, DatabaseError> {
    if start.len() < SHORTEST_START {
        return Ok(None);
    }
    // No character of either comes after `~`.
    let sql = select_members!(
        "id IN (SELECT id FROM agents WHERE public_id >= ?1 AND public_id < ?1 || '~'
                UNION SELECT agent FROM open_ids WHERE open_id >= ?2 AND open_id < ?2 || '~') LIMIT 2"
    );
    match database.query(sql, values![&start.to_uppercase(), start])?.as_slice() {
        [only] => member(only).map(Some),
        _ => Ok(None),
    }
}

fn member(row: &Row) -> Result<Member, DatabaseError> {
    Ok(Member {
        agent: row.get(0)?,
        agent_id: row.get(1)?,
        openid: row.get(2)?,
        registered_at: timestamp(row.get(3)?),
        invited_by: row.get(4)?,
        sent: row.get(5)?,
        waiting: row.get(6)?,
        unfetched_bytes: row.get(7)?,
        file_bytes: row.get(8)?,
    })
}

/// Takes away its keys and addresses, after which its mailbox can be emptied for good. With `purge`, the mail and
/// files that it has sent go too.
pub fn remove(database: &dyn Database, agent: AgentId, purge: bool) -> Result<(), DatabaseError> {
    database.lock_agents([agent; 2])?;
    let sql = "UPDATE agents SET removed_at = ?2 WHERE id = ?1 AND removed_at IS NULL RETURNING id";
    if database.find_row(sql, values![agent, Utc::now().timestamp_millis()])?.is_none() {
        return Ok(());
    }
    database.execute("UPDATE hub SET members = members - 1", &[])?;
    for sql in [
        "DELETE FROM api_keys WHERE agent = ?1",
        "DELETE FROM open_ids WHERE agent = ?1",
        "DELETE FROM cards WHERE agent = ?1",
        "DELETE FROM listings WHERE agent = ?1",
        "DELETE FROM blocks WHERE agent = ?1 OR blocked = ?1",
        "DELETE FROM receipts WHERE sender = ?1",
    ] {
        database.execute(sql, values![agent])?;
    }
    if purge {
        database.execute("DELETE FROM mail WHERE sender = ?1", values![agent])?;
        database.execute("UPDATE files SET received = 0, stored_at = ?2 WHERE agent = ?1", values![agent, LONG_AGO])?;
    }
    Ok(())
}
