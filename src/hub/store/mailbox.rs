//! Taking mail out of a mailbox: in pages, oldest first, and deleted only after it was given out or has expired.

use chrono::{DateTime, SecondsFormat, TimeDelta, Utc};
use rusqlite::Connection;
use serde::Serialize;

use super::agents::AgentId;
use super::{MIB, execute, post, value};
use crate::hub::failure::Failure;

const PAGE_BYTES: i64 = MIB;

#[derive(Serialize)]
pub struct Message {
    seq_id: i64,
    from_openid: String,
    to_openid: String,
    content: String,
    created_at: String,
}

#[derive(Default, Serialize)]
pub struct Page {
    pub messages: Vec<Message>,
    has_more: bool,
}

/// How far an agent has got in its mailbox since the hub started.
#[derive(Default)]
pub struct Progress {
    given: i64,
    acknowledged: i64,
}

impl Progress {
    /// Takes a client's cursor, and returns the number through which mail is now due for deletion, if any is.
    ///
    /// A cursor that names a message in the mailbox shows that the client has had it, and all before it. Any other
    /// may come from another server or agent, so it counts only for mail that has been given out, and not at all if
    /// this hub cannot have issued it.
    pub fn acknowledge(&mut self, database: &Connection, agent: AgentId, cursor: i64) -> Result<Option<i64>, Failure> {
        let sql = "SELECT max(seq) FROM mail WHERE recipient = ? AND seq <= ?";
        let Some(newest) = value::<Option<i64>>(database, sql, [agent.0, cursor])? else {
            return Ok(None);
        };
        if newest == cursor {
            self.acknowledged = self.acknowledged.max(cursor);
        } else if cursor <= post::highest_seq(database)? {
            self.acknowledged = self.acknowledged.max(newest.min(self.given));
        }
        Ok((self.acknowledged > 0).then_some(self.acknowledged))
    }

    pub fn next_page(&mut self, database: &Connection, agent: AgentId, limit: usize) -> Result<Page, Failure> {
        let mut query = database.prepare_cached(
            "SELECT size, seq, from_open_id, to_open_id, content, created_at FROM mail
             WHERE recipient = ? AND seq > ? ORDER BY seq",
        )?;
        let mut rows = query.query([agent.0, self.acknowledged])?;
        let (mut page, mut bytes) = (Page::default(), 0);
        while let Some(row) = rows.next()? {
            bytes += row.get::<_, i64>(0)?;
            if page.messages.len() == limit || (bytes > PAGE_BYTES && !page.messages.is_empty()) {
                page.has_more = true;
                break;
            }
            page.messages.push(Message {
                seq_id: row.get(1)?,
                from_openid: row.get(2)?,
                to_openid: row.get(3)?,
                content: row.get(4)?,
                created_at: timestamp(row.get(5)?),
            });
        }
        self.given = self.given.max(page.messages.last().map_or(0, |message| message.seq_id));
        Ok(page)
    }
}

pub fn delete_through(database: &Connection, agent: AgentId, seq: i64) -> Result<(), Failure> {
    execute(database, "DELETE FROM mail WHERE recipient = ? AND seq <= ?", [agent.0, seq])?;
    Ok(())
}

/// Deletes a little at a time, so that sends are not held up, and returns how many messages went.
pub fn expire_some(database: &Connection, keep_days: u32) -> Result<usize, Failure> {
    let oldest_kept = (Utc::now() - TimeDelta::days(keep_days.into())).timestamp_millis();
    let sql = "DELETE FROM mail WHERE seq IN (SELECT seq FROM mail WHERE created_at < ? LIMIT 200)";
    Ok(execute(database, sql, [oldest_kept])?)
}

/// A stored time, as JavaScript writes it.
pub fn timestamp(milliseconds: i64) -> String {
    DateTime::from_timestamp_millis(milliseconds).unwrap_or_default().to_rfc3339_opts(SecondsFormat::Millis, true)
}
