//! The updates that we have sent, and what updates do to history.

use crate::error::Result;
use crate::messaging::model::{Author, ConversationId, Header, Message, MessageId, Position, Timer};
use crate::oceanbus::OpenId;
use crate::profile::database::Db;
use crate::profile::database::columns::{Json, stored_by_name};
use crate::profile::database::damage::salvage;

/// Decides who still gets an update when the members of its group have changed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum UpdateKind {
    Edit,
    Deletion,
    Reaction,
    Other,
}

stored_by_name!(UpdateKind);

pub struct SentUpdate {
    pub key: i64,
    pub id: MessageId,
    pub kind: UpdateKind,
    /// Our message that it edits or deletes.
    pub about: Option<MessageId>,
    pub at: i64,
    pub header: Header,
    pub content: String,
}

impl Db<'_> {
    /// Gives it its key.
    pub(in crate::messaging) fn add_update(
        &self,
        conversation: &ConversationId,
        update: &mut SentUpdate,
    ) -> Result<()> {
        let SentUpdate { id, kind, about, at, header, content, .. } = &*update;
        let about = about.as_ref().map(|id| &id.0);
        let row = (&id.0, self.ensure_conversation(conversation)?, kind, about, at, Json(header), content);
        update.key = self.insert("INSERT INTO updates VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", row)?;
        Ok(())
    }

    pub(in crate::messaging) fn update(&self, key: i64) -> Result<Option<SentUpdate>> {
        Ok(self.updates_where("key = ?", [key])?.pop())
    }

    /// Those among the profile's `most` latest that belong to the conversation, oldest first.
    pub(in crate::messaging) fn recent_updates(&self, id: &ConversationId, most: i64) -> Result<Vec<SentUpdate>> {
        let condition = "key > (SELECT max(key) FROM updates) - ? AND conversation = ? AND content != '' ORDER BY key";
        self.updates_where(condition, (most, self.conversation_key(id)?))
    }

    fn updates_where(&self, condition: &str, params: impl rusqlite::Params) -> Result<Vec<SentUpdate>> {
        let sql = format!("SELECT key, id, kind, about, at, header, content FROM updates WHERE {condition}");
        self.all(&sql, params, |row| {
            let header = salvage(row, 5).map(|Json(header)| header);
            Ok(SentUpdate {
                key: row.get(0)?,
                id: MessageId(row.get(1)?),
                kind: salvage(row, 2).unwrap_or(UpdateKind::Other),
                about: salvage(row, 3).map(MessageId),
                at: row.get(4)?,
                // Without its header it could take effect in the wrong conversation.
                content: salvage(row, 6).filter(|_| header.is_some()).unwrap_or_default(),
                header: header.unwrap_or_default(),
            })
        })
    }

    /// Takes the words out of our edits of a message, sent or not.
    pub(in crate::messaging) fn blank_edits(&self, id: &MessageId) -> Result<()> {
        self.run("UPDATE updates SET content = '' WHERE about = ? AND kind = 'edit'", [&id.0])?;
        Ok(())
    }

    pub(in crate::messaging) fn has_unsent_edit(&self, id: &MessageId) -> Result<bool> {
        let sql = "SELECT 1 FROM outbox CROSS JOIN updates u ON u.key = update_key WHERE about = ? AND kind = 'edit'";
        Ok(self.value(sql, [&id.0])?.unwrap_or(false))
    }

    /// For one of ours. The others must not be told that it was deleted.
    pub(in crate::messaging) fn is_deleted_here_alone(&self, message: &Message) -> Result<bool> {
        let sql = "SELECT 1 FROM updates WHERE about = ? AND kind = 'deletion'";
        Ok(message.is_deleted && self.value::<bool>(sql, [&message.id.0])?.is_none())
    }

    /// Empties the long updates in groups that are a month old. They hold cards, which have expired by then. So too
    /// the copies of others' messages, for which nobody waits longer.
    pub(in crate::messaging) fn prune_updates(&self) -> Result<()> {
        let sql = "UPDATE updates SET content = '' WHERE at < ? AND header != '{}' AND (
                       (kind = 'other' AND octet_length(content) > 2000) OR (about GLOB 'copy of *' AND content != ''))";
        self.run(sql, [(self.now - chrono::Duration::days(30)).timestamp_millis()])?;
        Ok(())
    }

    /// Stores what an edit or deletion has made of a message. What still waits in the outbox goes as it is now.
    pub(in crate::messaging) fn save_revision(&self, message: &Message) -> Result<()> {
        let sql = "UPDATE messages SET text = ?1, raw = ?2, header = nullif(?3, '{}'), edited_at = ?4, deleted = ?5,
                                       file_state = iif(?5, NULL, file_state), mentions_user = mentions_user AND NOT ?5
                   WHERE position = ?6";
        let Message { text, raw, header, edited_at, is_deleted, position, .. } = message;
        self.run(sql, (text, raw, Json(header), edited_at, is_deleted, position))?;
        self.run("UPDATE outbox SET content = ? WHERE message = ?", (message.wire_content(), position))?;
        Ok(())
    }

    /// Starts the time of one of ours, which does not run while nobody has it.
    pub(in crate::messaging) fn start_lifetime(&self, position: Position) -> Result<()> {
        let sql = "UPDATE messages SET expires_at = ? + 1000 * (header ->> 'lifetime')
                   WHERE position = ? AND expires_at IS NULL AND json_valid(header) AND header ->> 'lifetime'";
        self.run(sql, (self.now.timestamp_millis(), position))?;
        Ok(())
    }

    pub(in crate::messaging) fn has_expired_messages(&self) -> Result<bool> {
        let sql = "SELECT 1 FROM messages INDEXED BY expiring_messages WHERE expires_at <= ?";
        Ok(self.value(sql, [self.now.timestamp_millis()])?.unwrap_or(false))
    }

    pub(in crate::messaging) fn expired_messages(&self, most: u32) -> Result<Vec<Message>> {
        let due = "SELECT position FROM messages INDEXED BY expiring_messages WHERE expires_at <= ? LIMIT ?";
        self.messages_where(&format!("m.position IN ({due})"), (self.now.timestamp_millis(), most))
    }

    pub fn timer(&self, id: &ConversationId) -> Result<Timer> {
        let sql = "SELECT lifetime_set_at, lifetime FROM conversations WHERE key = ?";
        let read = |row: &rusqlite::Row| Ok(Timer { set_at: row.get(0)?, seconds: row.get(1)? });
        Ok(self.one(sql, [self.conversation_key(id)?], read)?.unwrap_or_default())
    }

    /// Changes nothing if a later setting is stored.
    pub(in crate::messaging) fn merge_timer(&self, id: &ConversationId, timer: Timer) -> Result<()> {
        let Timer { set_at, seconds } = timer.max(self.timer(id)?);
        let sql = "UPDATE conversations SET lifetime_set_at = ?, lifetime = ? WHERE key = ?";
        self.run(sql, (set_at, seconds, self.ensure_conversation(id)?))?;
        Ok(())
    }

    /// Goes back to the latest setting that history still has a notice of, if this removed message was one.
    pub(in crate::messaging) fn undo_timer(&self, removed: &Message) -> Result<()> {
        if removed.header.timer.is_none() {
            return Ok(());
        }
        let key = self.conversation_key(&removed.conversation)?;
        let notices = self.messages_where("m.conversation = ? AND m.kind = 'timer'", [key])?;
        let latest = notices.iter().filter_map(|notice| notice.header.timer).max().unwrap_or_default();
        self.run("UPDATE conversations SET lifetime_set_at = 0, lifetime = 0 WHERE key = ?", [key])?;
        self.merge_timer(&removed.conversation, latest)
    }

    /// Returns whether it was later than the name that is stored.
    pub(in crate::messaging) fn merge_claimed_name(&self, address: &OpenId, name: &str, at: i64) -> Result<bool> {
        let sql = "UPDATE peers SET claimed_name = ?1, named_at = ?2 WHERE key = ?3 AND named_at < ?2";
        Ok(self.run(sql, (name, at, self.ensure_peer(address)?))? > 0)
    }

    /// The key of a message's author as the reactions have it.
    pub(super) fn author_key(&self, author: &Author) -> Result<i64> {
        match author {
            Author::User => Ok(0),
            Author::Peer(address) => self.ensure_peer(address),
        }
    }
}
