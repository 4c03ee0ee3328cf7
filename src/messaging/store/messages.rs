//! History and its unread marks.

use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSql, ToSqlOutput, ValueRef};
use rusqlite::{Params, Row};

use super::conversations::conversation_id;
use super::outbox::{COUNTS, STATE, delivery_in};
use super::reactions::{REACTIONS, reactions_in};
use super::receipts::{REACH, reach_in};
use crate::error::Result;
use crate::messaging::model::{
    Author, ConversationId, Delivery, Direction, FileState, Kind, Message, MessageId, Note, Position, Protection,
    Receipt, TopicKey,
};
use crate::messaging::protocol;
use crate::oceanbus::OpenId;
use crate::profile::database::columns::{Json, stored_by_name, time};
use crate::profile::database::damage::salvage;
use crate::profile::database::{Db, limit};

const COLUMNS: &str = "m.position, m.id, c.kind, c.address, m.direction, p.openid, m.topic, m.kind, m.text, m.raw,
    m.protocol, m.object, m.note, m.agent, m.unread, m.at, m.protection, m.receipt,
    m.header, m.edited_at, m.deleted, m.mentions_user, m.file_state";
const TABLES: &str =
    "messages m CROSS JOIN conversations c ON c.key = m.conversation LEFT JOIN peers p ON p.key = m.author";

impl ToSql for TopicKey {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        Ok(self.0.into())
    }
}

impl FromSql for TopicKey {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        value.as_i64().map(Self)
    }
}

impl FromSql for Kind {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        protocol::kind_named(value.as_str()?).ok_or(FromSqlError::InvalidType)
    }
}

fn read(row: &Row) -> rusqlite::Result<Message> {
    let conversation = conversation_id(row, 2);
    let author = match salvage(row, 4) {
        Some(Direction::Out) => Some(Author::User),
        Some(Direction::In) => salvage(row, 5).map(Author::Peer),
        None => None,
    };
    let text: String = salvage(row, 8).unwrap_or_default();
    let (kind, text) = match salvage(row, 7) {
        Some(kind) if author.is_some() => (kind, text),
        // As a notice, so that nobody is given words that may not be theirs.
        _ => (Kind::SYSTEM, tr!("message.damaged", text = text)),
    };
    let author = author.unwrap_or_else(|| Author::Peer(conversation.peer().cloned().unwrap_or(OpenId::new(""))));
    let reach = reach_in(row, 25);
    Ok(Message {
        position: row.get(0)?,
        id: MessageId(salvage(row, 1).unwrap_or_default()),
        conversation,
        topic: salvage(row, 6),
        kind,
        text,
        raw: salvage(row, 9),
        note: read_note(row),
        agent: salvage(row, 13),
        delivery: if author == Author::User { delivery_in(row, 23) } else { Delivery::Received },
        author,
        protection: read_protection(row),
        receipt: reach.map_or_else(|| salvage(row, 17), |reach| reach.receipt()),
        reach,
        unread: salvage(row, 14).unwrap_or_default(),
        at: time(salvage(row, 15).unwrap_or_default()),
        header: salvage(row, 18).map(|Json(header)| header).unwrap_or_default(),
        edited_at: salvage(row, 19).unwrap_or_default(),
        is_deleted: salvage(row, 20).unwrap_or_default(),
        mentions_user: salvage(row, 21).unwrap_or_default(),
        file_state: salvage(row, 22),
        reactions: reactions_in(row, 24),
    })
}

/// A damaged mark must not make a message more believable.
fn read_protection(row: &Row) -> Protection {
    row.get::<_, Option<Protection>>(16).map_or(Protection::Unverified, Option::unwrap_or_default)
}

fn read_note(row: &Row) -> Option<Note> {
    let protocol = protocol::named(row.get_ref(10).ok()?.as_str().ok()?)?.name();
    Some(Note { protocol, object: salvage(row, 11), json: salvage(row, 12).unwrap_or_default() })
}

stored_by_name!(Direction);
stored_by_name!(FileState);
stored_by_name!(Protection);
stored_by_name!(Receipt);

impl Db<'_> {
    /// In `condition` the message is `m` and its conversation `c`.
    pub fn messages_where(&self, condition: &str, params: impl Params) -> Result<Vec<Message>> {
        let delivery = format!("SELECT {STATE} FROM outbox WHERE message = m.position AND {COUNTS}");
        let reach = format!("iif(m.recipients IS NULL, NULL, ({REACH}))");
        let sql = format!("SELECT {COLUMNS}, ({delivery}), ({REACTIONS}), {reach} FROM {TABLES} WHERE {condition}");
        self.all(&sql, params, read)
    }

    /// Stores the message, and gives it its position if it has none.
    pub fn add_message(&self, message: &mut Message) -> Result<()> {
        let sql = "INSERT INTO messages (position, id, conversation, author, direction, topic, kind, unread, at,
                                         agent, protocol, object, note, text, raw, protection,
                                         header, edited_at, deleted, mentions_user, file_state, expires_at, recipients)
                   VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, nullif(?, 'clear'),
                           nullif(?, '{}'), ?, ?, ?, ?, ?, ?)";
        let author = match &message.author {
            Author::User => None,
            Author::Peer(address) => Some(self.ensure_peer(address)?),
        };
        let note = message.note.as_ref();
        // The time of one of ours starts when it is sent.
        let lifetime = message.header.lifetime.filter(|_| author.is_some());
        let expires_at = lifetime.map(|seconds| self.now.timestamp_millis() + i64::from(seconds) * 1000);
        let row = rusqlite::params![
            message.position,
            &message.id.0,
            self.ensure_conversation(&message.conversation)?,
            author,
            message.direction(),
            message.topic,
            message.kind.0,
            message.unread,
            message.at.timestamp_millis(),
            &message.agent,
            note.map(|note| note.protocol),
            note.and_then(|note| note.object),
            note.map(|note| &note.json),
            &message.text,
            &message.raw,
            message.protection,
            Json(&message.header),
            message.edited_at,
            message.is_deleted,
            message.mentions_user,
            message.file_state,
            expires_at,
            message.reach.map(|reach| reach.recipients),
        ];
        message.position = self.insert(sql, row)?;
        Ok(())
    }

    pub fn save_note(&self, message: Position, note: &Note) -> Result<()> {
        let sql = "UPDATE messages SET protocol = ?, object = ?, note = ? WHERE position = ?";
        self.run(sql, (note.protocol, note.object, &note.json, message))?;
        Ok(())
    }

    pub(in crate::messaging) fn set_protection(&self, position: Position, protection: Protection) -> Result<()> {
        let sql = "UPDATE messages SET protection = nullif(?1, 'clear')
                   WHERE position = ?2 AND coalesce(protection, 'clear') != ?1";
        self.run(sql, (protection, position))?;
        Ok(())
    }

    pub(in crate::messaging) fn set_message_id(&self, position: Position, id: &MessageId) -> Result<()> {
        self.run("UPDATE messages SET id = ? WHERE position = ?", (&id.0, position))?;
        Ok(())
    }

    pub fn remove_message(&self, position: Position) -> Result<()> {
        self.run("DELETE FROM messages WHERE position = ?", [position])?;
        Ok(())
    }

    pub fn message(&self, position: Position) -> Result<Option<Message>> {
        Ok(self.messages_where("m.position = ?", [position])?.pop())
    }

    /// The message to which this author gave this id in this conversation.
    pub fn message_with_id(
        &self,
        conversation: &ConversationId,
        author: &Author,
        id: &MessageId,
    ) -> Result<Option<Message>> {
        let namesakes = self.messages_where("m.id = ?", [&id.0])?;
        Ok(namesakes.into_iter().find(|message| message.conversation == *conversation && message.author == *author))
    }

    pub fn last_position(&self) -> Result<Position> {
        Ok(self.value("SELECT max(position) FROM messages", [])?.unwrap_or(0))
    }

    /// The last position that was ever given out, even to a message that is gone.
    pub fn highest_position(&self) -> Result<Position> {
        Ok(self.value("SELECT seq FROM sqlite_sequence WHERE name = 'messages'", [])?.unwrap_or(0))
    }

    /// The position just before the last `count` messages of these conversations.
    pub(in crate::messaging) fn position_before_last(
        &self,
        conversations: &[ConversationId],
        count: usize,
    ) -> Result<Position> {
        let sql = "SELECT position FROM messages WHERE conversation = ? ORDER BY position DESC LIMIT ?";
        let mut positions = Vec::new();
        for key in self.conversation_keys(conversations)? {
            positions.extend(self.all(sql, (key, limit(count.saturating_add(1))), |row| row.get::<_, Position>(0))?);
        }
        positions.sort_unstable_by(|a, b| b.cmp(a));
        Ok(positions.get(count).copied().unwrap_or(0))
    }

    /// The next messages of these conversations, oldest first.
    pub(in crate::messaging) fn history_after(
        &self,
        conversations: &[ConversationId],
        after: Position,
        most: usize,
    ) -> Result<Vec<Message>> {
        let condition = "m.conversation = ? AND m.position > ? ORDER BY m.position LIMIT ?";
        let mut messages = Vec::new();
        for key in self.conversation_keys(conversations)? {
            messages.extend(self.messages_where(condition, (key, after, limit(most)))?);
        }
        messages.sort_by_key(|message| message.position);
        messages.truncate(most);
        Ok(messages)
    }

    /// The messages of these conversations just before a position, newest first.
    pub fn history_before(
        &self,
        conversations: &[ConversationId],
        before: Position,
        most: usize,
    ) -> Result<Vec<Message>> {
        let condition = "m.conversation = ? AND m.position < ? ORDER BY m.position DESC LIMIT ?";
        let mut messages = Vec::new();
        for key in self.conversation_keys(conversations)? {
            messages.extend(self.messages_where(condition, (key, before, limit(most)))?);
        }
        messages.sort_by_key(|message| -message.position);
        messages.truncate(most);
        Ok(messages)
    }

    pub fn topic_messages(&self, topic: TopicKey) -> Result<Vec<Message>> {
        self.messages_where("m.topic = ? ORDER BY m.position", [topic])
    }

    /// A topic's messages just before a position, newest first.
    pub fn topic_messages_before(&self, topic: TopicKey, before: Position, most: usize) -> Result<Vec<Message>> {
        let condition = "m.topic = ? AND m.position < ? ORDER BY m.position DESC LIMIT ?";
        self.messages_where(condition, (topic, before, limit(most)))
    }

    /// Every unread message's position, oldest first.
    pub(in crate::messaging) fn unread_positions(&self) -> Result<Vec<Position>> {
        let sql = "SELECT position FROM messages INDEXED BY unread_messages WHERE unread";
        let mut positions: Vec<Position> = self.all(sql, [], |row| row.get(0))?;
        positions.sort_unstable();
        Ok(positions)
    }

    /// Those that still exist, oldest first.
    pub(in crate::messaging) fn messages_at(&self, positions: &[Position]) -> Result<Vec<Message>> {
        self.messages_where("m.position IN (SELECT value FROM json_each(?)) ORDER BY m.position", [Json(positions)])
    }

    /// Returns whether any was unread.
    pub fn mark_read(&self, positions: &[Position]) -> Result<bool> {
        let sql = "UPDATE messages SET unread = 0 WHERE position IN (SELECT value FROM json_each(?)) AND +unread
                   RETURNING position";
        let read = self.all(sql, [Json(positions)], |row| row.get(0))?;
        self.note_reads(&read)?;
        Ok(!read.is_empty())
    }

    /// For a message that no longer asks to be read. Its author is not told.
    pub(in crate::messaging) fn clear_unread_mark(&self, position: Position) -> Result<()> {
        self.run("UPDATE messages SET unread = 0 WHERE position = ? AND unread", [position])?;
        Ok(())
    }

    /// Marks a topic, or the messages outside topics, as read up to a position. Returns whether any was unread.
    pub fn mark_read_through(&self, id: &ConversationId, topic: Option<TopicKey>, through: Position) -> Result<bool> {
        let sql = "UPDATE messages INDEXED BY unread_messages SET unread = 0
                   WHERE unread AND conversation = ? AND topic IS ? AND position <= ? RETURNING position";
        let read = self.all(sql, (self.conversation_key(id)?, topic, through), |row| row.get(0))?;
        self.note_reads(&read)?;
        Ok(!read.is_empty())
    }

    /// Notes that history has this mail from another client, in case a server hands it out again.
    pub fn note_imported_mail(&self, seq: i64, text: &str) -> Result<()> {
        self.run("INSERT OR IGNORE INTO taken_over_mail VALUES (?, ?)", (seq, text))?;
        Ok(())
    }

    /// The other client may have kept either the words or the whole content.
    pub fn is_imported_mail(&self, seq: i64, [text, content]: [&str; 2]) -> Result<bool> {
        let sql = "SELECT 1 FROM taken_over_mail WHERE seq = ? AND text IN (?, ?)";
        Ok(self.value(sql, (seq, text, content))?.unwrap_or(false))
    }
}
