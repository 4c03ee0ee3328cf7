//! Giving out a mailbox: in pages, oldest first, and whatever state its rows are in.

use chrono::{DateTime, SecondsFormat};
use rusqlite::{Connection, Row};
use serde::Serialize;

use super::agents::AgentId;
use super::damage::{integer, is_damage, text};
use super::{MIB, delivery};
use crate::hub::throttle::warn_throttled;

const PAGE_BYTES: i64 = MIB;
const UNREADABLE_ADDRESS: &str = "unknown";
const UNREADABLE_CONTENT: &str = "[This message was damaged on the hub's disk. Ask its sender to send it again.]";

#[derive(Serialize)]
pub struct Message {
    seq_id: i64,
    /// Lets a client recognise a message that it had before the hub was restored.
    #[serde(skip_serializing_if = "Option::is_none")]
    original_seq_id: Option<i64>,
    from_openid: String,
    to_openid: String,
    content: String,
    created_at: Option<String>,
}

#[derive(Default, Serialize)]
pub struct Page {
    pub messages: Vec<Message>,
    has_more: bool,
}

impl Page {
    /// The numbers of the page's messages, if a client with this cursor would take any for one that it has had.
    pub fn numbers_if_behind(&self, cursor: i64) -> Option<Vec<i64>> {
        let is_behind = self.messages.first().is_some_and(|first| first.seq_id <= cursor);
        is_behind.then(|| self.messages.iter().map(|message| message.seq_id).collect())
    }

    pub fn renumber(&mut self, numbers: &[i64]) {
        for (message, &number) in self.messages.iter_mut().zip(numbers) {
            if number != message.seq_id {
                message.original_seq_id = Some(message.seq_id);
                message.seq_id = number;
            }
        }
    }
}

/// The index says what is in the mailbox, and each row is read by itself, so that a damaged one spoils no other.
pub fn page_after(database: &Connection, agent: AgentId, acknowledged: i64, limit: usize) -> rusqlite::Result<Page> {
    let mut query = database.prepare_cached(
        "SELECT seq FROM mail INDEXED BY mail_by_recipient
         WHERE recipient = ? AND seq > ? AND seq NOT IN undeletable ORDER BY seq",
    )?;
    let mut page = Page::default();
    let mut bytes = 0;
    for seq in query.query_map([agent.0, acknowledged], |row| row.get(0))? {
        page.has_more = page.messages.len() == limit;
        if page.has_more {
            break;
        }
        let message = read(database, seq?)?;
        bytes += delivery::size_of(&message.content);
        page.has_more = bytes > PAGE_BYTES && !page.messages.is_empty();
        if page.has_more {
            break;
        }
        page.messages.push(message);
    }
    Ok(page)
}

/// As much of the message as can be read.
fn read(database: &Connection, seq: i64) -> rusqlite::Result<Message> {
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

fn message(seq: i64, row: Option<&Row>) -> Message {
    let text_or = |column, otherwise: &str| row.and_then(|row| text(row, column)).unwrap_or_else(|| otherwise.into());
    Message {
        seq_id: seq,
        original_seq_id: None,
        from_openid: text_or(0, UNREADABLE_ADDRESS),
        to_openid: text_or(1, UNREADABLE_ADDRESS),
        created_at: row.and_then(|row| integer(row, 2)).map(timestamp),
        content: text_or(3, UNREADABLE_CONTENT),
    }
}

/// A stored time, as JavaScript writes it.
pub fn timestamp(milliseconds: i64) -> String {
    DateTime::from_timestamp_millis(milliseconds).unwrap_or_default().to_rfc3339_opts(SecondsFormat::Millis, true)
}
