//! History and its unread marks.

use rusqlite::{Params, Row};

use super::columns::{Json, time};
use super::damage::salvage;
use super::{Db, limit};
use crate::chat::{Delivery, Direction, Kind, Message, Position, Revivals, ThreadKey};
use crate::error::Result;
use crate::wire::OpenId;
use crate::wire::thread::ThreadId;

const SELECT: &str = "
    SELECT m.position, m.id, p.openid, m.direction, m.kind, m.text, m.raw, m.thread, t.thread_id, m.unread, m.at,
           o.key IS NOT NULL, o.failure, m.move, m.agent, m.deal_note
    FROM messages m CROSS JOIN peers p ON p.key = m.peer
    LEFT JOIN threads t ON t.key = m.thread LEFT JOIN outbox o ON o.message = m.position";

fn read(row: &Row) -> rusqlite::Result<Message> {
    let text: String = salvage(row, 5).unwrap_or_default();
    let (direction, kind, text) = match (salvage(row, 3), salvage(row, 4)) {
        (Some(direction), Some(kind)) => (direction, kind, text),
        // As a notice, so that nobody is given words that may not be theirs.
        (direction, _) => (direction.unwrap_or(Direction::In), Kind::System, tr!("message.damaged", text = text)),
    };
    let delivery = match (direction, row.get(11)?, salvage(row, 12)) {
        (Direction::In, ..) => Delivery::Received,
        (_, _, Some(Json(failure))) => Delivery::Failed(failure),
        (_, true, None) => Delivery::Queued,
        (_, false, None) => Delivery::Sent,
    };
    Ok(Message {
        position: row.get(0)?,
        id: salvage(row, 1).unwrap_or_default(),
        peer: OpenId::new(salvage::<String>(row, 2).unwrap_or_default()),
        direction,
        kind,
        text,
        raw: salvage(row, 6),
        thread: salvage(row, 7).zip(salvage(row, 8).map(ThreadId)),
        meeting: salvage(row, 13).map(|Json(step)| step),
        deal: salvage(row, 15).map(|Json(note)| note),
        agent: salvage(row, 14),
        delivery,
        unread: salvage(row, 9).unwrap_or_default(),
        at: time(salvage(row, 10).unwrap_or_default()),
    })
}

impl Db<'_> {
    pub(super) fn messages_where(&self, condition: &str, params: impl Params) -> Result<Vec<Message>> {
        self.all(&format!("{SELECT} WHERE {condition}"), params, read)
    }

    /// Stores the message and gives it its position.
    pub fn add_message(&self, message: &mut Message) -> Result<()> {
        let sql = "INSERT INTO messages (id, peer, thread, direction, kind, unread, at, text, raw, agent)
                   VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
        let Message { id, direction, kind, unread, text, raw, agent, .. } = &*message;
        let peer = self.ensure_peer(&message.peer)?;
        let at = message.at.timestamp_millis();
        message.position =
            self.insert(sql, (id, peer, message.thread_key(), direction, kind, unread, at, text, raw, agent))?;
        Ok(())
    }

    pub fn remove_message(&self, position: Position) -> Result<()> {
        self.run("DELETE FROM messages WHERE position = ?", [position])?;
        Ok(())
    }

    pub fn message(&self, position: Position) -> Result<Option<Message>> {
        Ok(self.messages_where("m.position = ?", [position])?.pop())
    }

    /// It may read all of the peer's history, the latest first, so it is for rare questions.
    pub fn has_message(&self, peer: &OpenId, id: &str) -> Result<bool> {
        let sql = "SELECT 1 FROM messages WHERE peer = ? AND id = ? ORDER BY position DESC LIMIT 1";
        Ok(self.value(sql, (self.peer_key(peer)?, id))?.unwrap_or(false))
    }

    pub fn last_position(&self) -> Result<Position> {
        Ok(self.value("SELECT max(position) FROM messages", [])?.unwrap_or(0))
    }

    /// The position just before the last `count` messages with these addresses.
    pub fn position_before_last(&self, addresses: &[OpenId], count: usize) -> Result<Position> {
        let mut positions: Vec<Position> = Vec::new();
        for peer in self.peer_keys(addresses)? {
            let sql = "SELECT position FROM messages WHERE peer = ? ORDER BY position DESC LIMIT ?";
            positions.extend(self.all(sql, (peer, limit(count.saturating_add(1))), |row| row.get::<_, Position>(0))?);
        }
        positions.sort_unstable_by(|a, b| b.cmp(a));
        Ok(positions.get(count).copied().unwrap_or(0))
    }

    /// The next messages with these addresses, oldest first.
    pub fn history_after(&self, addresses: &[OpenId], after: Position, most: usize) -> Result<Vec<Message>> {
        let mut messages = Vec::new();
        for peer in self.peer_keys(addresses)? {
            let condition = "m.peer = ? AND m.position > ? ORDER BY m.position LIMIT ?";
            messages.extend(self.messages_where(condition, (peer, after, limit(most)))?);
        }
        messages.sort_by_key(|message| message.position);
        messages.truncate(most);
        Ok(messages)
    }

    /// The messages with these addresses just before a position, newest first.
    pub fn history_before(&self, addresses: &[OpenId], before: Position, most: usize) -> Result<Vec<Message>> {
        let mut messages = Vec::new();
        for peer in self.peer_keys(addresses)? {
            let condition = "m.peer = ? AND m.position < ? ORDER BY m.position DESC LIMIT ?";
            messages.extend(self.messages_where(condition, (peer, before, limit(most)))?);
        }
        messages.sort_by_key(|message| -message.position);
        messages.truncate(most);
        Ok(messages)
    }

    pub fn thread_messages(&self, thread: ThreadKey) -> Result<Vec<Message>> {
        self.messages_where("m.thread = ? ORDER BY m.position", [thread])
    }

    /// A thread's messages just before a position, newest first.
    pub fn thread_messages_before(&self, thread: ThreadKey, before: Position, most: usize) -> Result<Vec<Message>> {
        let condition = "m.thread = ? AND m.position < ? ORDER BY m.position DESC LIMIT ?";
        self.messages_where(condition, (thread, before, limit(most)))
    }

    /// How many replies and reopens one side has made in the thread, apart from those that the server refused.
    pub fn revivals(&self, thread: ThreadKey, direction: Direction) -> Result<Revivals> {
        let sql = "SELECT count(*) FROM messages WHERE thread = ? AND direction = ? AND kind = ?
                   AND NOT EXISTS (SELECT 1 FROM outbox WHERE message = position AND failure IS NOT NULL)";
        let count =
            |kind: Kind| self.value::<u32>(sql, (thread, direction, kind)).map(|count| count.unwrap_or(0).into());
        Ok(Revivals { replies: count(Kind::Text)?, reopens: count(Kind::ThreadReopen)? })
    }

    /// Every unread message's position, oldest first.
    pub fn unread_positions(&self) -> Result<Vec<Position>> {
        let sql = "SELECT position FROM messages INDEXED BY unread_messages WHERE unread";
        let mut positions: Vec<Position> = self.all(sql, [], |row| row.get(0))?;
        positions.sort_unstable();
        Ok(positions)
    }

    /// Those that still exist, oldest first.
    pub fn messages_at(&self, positions: &[Position]) -> Result<Vec<Message>> {
        self.messages_where("m.position IN (SELECT value FROM json_each(?)) ORDER BY m.position", [Json(positions)])
    }

    /// Returns whether any was unread.
    pub fn mark_read(&self, positions: &[Position]) -> Result<bool> {
        let sql = "UPDATE messages SET unread = 0 WHERE position IN (SELECT value FROM json_each(?)) AND +unread";
        Ok(self.run(sql, [Json(positions)])? > 0)
    }

    /// Marks a thread, or the messages outside threads, as read up to a position. Returns whether any was unread.
    pub fn mark_read_through(&self, address: &OpenId, thread: Option<ThreadKey>, through: Position) -> Result<bool> {
        let sql = "UPDATE messages INDEXED BY unread_messages SET unread = 0
                   WHERE unread AND peer = ? AND thread IS ? AND position <= ?";
        Ok(self.run(sql, (self.peer_key(address)?, thread, through))? > 0)
    }
}
