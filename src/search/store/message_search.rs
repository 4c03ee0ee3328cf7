//! The history's messages as a search sees them.

use std::ops::{Range, RangeInclusive};

use rusqlite::Row;

use crate::error::Result;
use crate::messaging::model::{ConversationId, Position, TopicKey};
use crate::messaging::{OldWords, conversation_id};
use crate::oceanbus::OpenId;
use crate::profile::database::columns::{Json, time};
use crate::profile::database::damage::salvage;
use crate::profile::database::{Db, limit};
use crate::threads::wire::ThreadId;
use crate::time::Time;

/// A thread's first message, whatever its kind, also stands for the thread's subject and payload.
const SELECT: &str = "
    SELECT m.position, m.id, t.thread_id, m.at,
           EXISTS (SELECT 1 FROM outbox WHERE message = m.position),
           CASE WHEN m.topic IS NOT NULL AND m.position = (SELECT min(position) FROM messages WHERE topic = m.topic)
                THEN concat_ws(char(10), t.subject,
                               (SELECT group_concat(atom, ' ') FROM json_tree(iif(json_valid(t.payload), t.payload, NULL))
                                WHERE type = 'text')) END,
           CASE WHEN m.kind IN ('text', 'meeting', 'system') THEN m.text END,
           iif(json_valid(m.header), m.header ->> '$.file.name', NULL), c.kind, c.address,
           m.conversation, m.topic, (SELECT openid FROM peers WHERE key = m.author)
    FROM messages m CROSS JOIN conversations c ON c.key = m.conversation LEFT JOIN threads t ON t.key = m.topic";

/// What [`SELECT`] has given of the message's own words. Its thread's subject may have changed since, and the index
/// must not be asked to take out what it never had.
pub fn searched_words(old: &OldWords) -> String {
    let is_searched = ["text", "meeting", "system"].contains(&old.kind.as_str());
    format!("{}\n{}", if is_searched { old.text.as_str() } else { "" }, old.file_name)
}

pub struct SearchableMessage {
    pub position: Position,
    pub id: String,
    pub conversation: ConversationId,
    pub conversation_key: i64,
    pub topic: Option<TopicKey>,
    pub thread: Option<ThreadId>,
    /// `None` for the user.
    pub author: Option<OpenId>,
    pub file_name: Option<String>,
    pub at: Time,
    /// It may yet be discarded.
    pub is_unsent: bool,
    pub text: String,
}

fn read(row: &Row) -> rusqlite::Result<SearchableMessage> {
    let parts: [Option<String>; 3] = [salvage(row, 5), salvage(row, 6), salvage(row, 7)];
    Ok(SearchableMessage {
        position: row.get(0)?,
        id: salvage(row, 1).unwrap_or_default(),
        conversation: conversation_id(row, 8),
        conversation_key: row.get(10)?,
        topic: salvage(row, 11).map(TopicKey),
        author: salvage::<String>(row, 12).map(OpenId::new),
        file_name: parts[2].clone(),
        thread: salvage(row, 2).map(ThreadId),
        at: time(salvage(row, 3).unwrap_or_default()),
        is_unsent: row.get(4)?,
        text: parts.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n"),
    })
}

impl Db<'_> {
    pub(in crate::search) fn searchable(&self, position: Position) -> Result<Option<SearchableMessage>> {
        self.one(&format!("{SELECT} WHERE m.position = ?"), [position], read)
    }

    /// The next messages, oldest first, until there are `most` or their text passes `most_bytes`.
    pub(in crate::search) fn searchable_after(
        &self,
        position: Position,
        most: usize,
        most_bytes: usize,
    ) -> Result<Vec<SearchableMessage>> {
        let mut statement = self.connection.prepare_cached(&format!("{SELECT} WHERE m.position > ? ORDER BY 1"))?;
        let mut batch = Vec::new();
        let mut bytes = 0;
        for said in statement.query_map([position], read)?.take(most) {
            let said = said?;
            bytes += said.text.len();
            batch.push(said);
            if bytes > most_bytes {
                break;
            }
        }
        Ok(batch)
    }

    /// The latest message up to a position that can no longer be discarded, with its id.
    pub(in crate::search) fn witness_through(&self, position: Position) -> Result<(Position, String)> {
        let sql = "SELECT position, id FROM messages m
                   WHERE position <= ? AND NOT EXISTS (SELECT 1 FROM outbox WHERE message = m.position)
                   ORDER BY position DESC LIMIT 1";
        Ok(self.one(sql, [position], |row| Ok((row.get(0)?, salvage(row, 1).unwrap_or_default())))?.unwrap_or_default())
    }

    /// The message with up to `each_side` before and after it, in its thread or else outside its conversation's.
    pub(in crate::search) fn positions_around(&self, position: Position, each_side: usize) -> Result<Vec<Position>> {
        let Some(said) = self.searchable(position)? else { return Ok(Vec::new()) };
        let (strand, key) = match said.topic {
            Some(topic) => ("topic = ?", topic.0),
            None => ("conversation = ? AND topic IS NULL", said.conversation_key),
        };
        let side = |rest: &str| -> Result<Vec<Position>> {
            let sql = format!("SELECT position FROM messages WHERE {strand} AND {rest} LIMIT ?");
            self.all(&sql, (key, position, limit(each_side)), |row| row.get(0))
        };
        let earlier = side("position < ? ORDER BY position DESC")?;
        Ok(earlier.into_iter().rev().chain([position]).chain(side("position > ? ORDER BY position")?).collect())
    }

    /// The latest messages of a span, in these conversations or in any. `positions` includes them all.
    pub(in crate::search) fn positions_during(
        &self,
        conversations: Option<&[ConversationId]>,
        positions: &RangeInclusive<Position>,
        span: Range<Time>,
        most: usize,
    ) -> Result<Vec<Position>> {
        let sql = "SELECT position FROM messages WHERE position BETWEEN ?1 AND ?2 AND at >= ?3 AND at < ?4
                   AND (?5 IS NULL OR conversation IN (SELECT value FROM json_each(?5))) ORDER BY position DESC LIMIT ?6";
        let keys = conversations.map(|ids| self.conversation_keys(ids)).transpose()?.map(Json);
        let [from, to] = [span.start, span.end].map(|at| at.timestamp_millis());
        self.all(sql, (positions.start(), positions.end(), from, to, keys, limit(most)), |row| row.get(0))
    }

    pub fn message_time(&self, position: Position) -> Result<Option<Time>> {
        self.one("SELECT at FROM messages WHERE position = ?", [position], |row| {
            Ok(time(salvage(row, 0).unwrap_or_default()))
        })
    }
}
