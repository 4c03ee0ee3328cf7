//! Reading a mailbox, whatever state its rows are in.

use rusqlite::{Connection, Row};

use super::damage::{integer, is_damage, text};
use crate::hub::store::{AgentId, StoredMessage};
use crate::hub::throttle::warn_throttled;

const UNREADABLE_ADDRESS: &str = "unknown";
const UNREADABLE_CONTENT: &str = "[This message was damaged on the hub's disk. Ask its sender to send it again.]";

/// The index says what is in the mailbox, and each row is read by itself, so that a damaged one spoils no other.
pub fn mail_after(
    database: &Connection,
    agent: AgentId,
    after: i64,
    count: usize,
    mut bytes: i64,
) -> rusqlite::Result<Vec<StoredMessage>> {
    let mut query = database.prepare_cached(
        "SELECT seq FROM mail INDEXED BY mail_by_recipient
         WHERE recipient = ? AND seq > ? AND seq NOT IN undeletable ORDER BY seq",
    )?;
    let mut messages = Vec::new();
    for seq in query.query_map([agent.0, after], |row| row.get(0))?.take(count) {
        let message = read(database, seq?)?;
        bytes -= message.content.len() as i64;
        messages.push(message);
        if bytes < 0 {
            break;
        }
    }
    Ok(messages)
}

/// As much of the message as can be read.
fn read(database: &Connection, seq: i64) -> rusqlite::Result<StoredMessage> {
    let whole = "SELECT from_open_id, to_open_id, created_at, content FROM mail WHERE seq = ?";
    let envelope = "SELECT from_open_id, to_open_id, created_at, NULL FROM mail WHERE seq = ?";
    for sql in [whole, envelope] {
        match database.prepare_cached(sql)?.query_row([seq], |row| Ok(message(seq, Some(row)))) {
            Err(error) if is_damage(&error) => {
                warn_throttled!("hub gives out what is left of a damaged message", seq, %error);
            }
            outcome => return outcome,
        }
    }
    Ok(message(seq, None))
}

fn message(seq: i64, row: Option<&Row>) -> StoredMessage {
    let text_or = |column, otherwise: &str| row.and_then(|row| text(row, column)).unwrap_or_else(|| otherwise.into());
    StoredMessage {
        seq,
        from: text_or(0, UNREADABLE_ADDRESS),
        to: text_or(1, UNREADABLE_ADDRESS),
        created_at: row.and_then(|row| integer(row, 2)),
        content: text_or(3, UNREADABLE_CONTENT),
    }
}
