//! The history's messages as a search sees them.

use rusqlite::Row;

use crate::error::Result;
use crate::messaging::model::{ConversationId, Position};
use crate::messaging::{OldWords, conversation_id};
use crate::profile::database::Db;
use crate::profile::database::columns::time;
use crate::profile::database::damage::salvage;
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
           iif(json_valid(m.header), m.header ->> '$.file.name', NULL), c.kind, c.address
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
    pub thread: Option<ThreadId>,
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

    pub fn message_time(&self, position: Position) -> Result<Option<Time>> {
        self.one("SELECT at FROM messages WHERE position = ?", [position], |row| {
            Ok(time(salvage(row, 0).unwrap_or_default()))
        })
    }
}
