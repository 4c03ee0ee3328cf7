//! Conversations, and the marks that the user has put on them.

use rusqlite::{Params, Row};

use crate::api::Visibility;
use crate::error::Result;
use crate::messaging::model::{Conversation, ConversationId, GroupId, Position};
use crate::oceanbus::OpenId;
use crate::profile::database::Db;
use crate::profile::database::damage::salvage;

const GROUP: &str = "group";

fn kind_and_address(id: &ConversationId) -> [&str; 2] {
    match id {
        ConversationId::Person(address) => ["person", address.as_str()],
        ConversationId::Group(group) => [GROUP, &group.0],
    }
}

/// From a conversation's `kind` in this column and its `address` in the next.
pub fn conversation_id(row: &Row, column: usize) -> ConversationId {
    let address: String = salvage(row, column + 1).unwrap_or_default();
    match row.get_ref(column).ok().and_then(|kind| kind.as_str().ok()) {
        Some(GROUP) => ConversationId::Group(GroupId(address)),
        _ => ConversationId::Person(OpenId::new(address)),
    }
}

impl Db<'_> {
    pub fn conversation_key(&self, id: &ConversationId) -> Result<Option<i64>> {
        self.value("SELECT key FROM conversations WHERE kind = ? AND address = ?", kind_and_address(id))
    }

    /// Leaves out those that nothing is stored for.
    pub fn conversation_keys(&self, ids: &[ConversationId]) -> Result<Vec<i64>> {
        ids.iter().filter_map(|id| self.conversation_key(id).transpose()).collect()
    }

    /// A condition on the conversation's key in `column`, and the value that it takes as `?1`.
    pub fn visible_conversations(column: &str, visibility: &Visibility) -> Result<(String, Option<String>)> {
        let Visibility::Only(visible) = visibility else { return Ok(("?1 IS NULL".into(), None)) };
        let keys = "SELECT key FROM conversations WHERE address IN (SELECT value FROM json_each(?1))";
        Ok((format!("{column} IN ({keys})"), Some(serde_json::to_string(visible)?)))
    }

    pub fn ensure_conversation(&self, id: &ConversationId) -> Result<i64> {
        match self.conversation_key(id)? {
            Some(key) => Ok(key),
            None => self.insert("INSERT INTO conversations (kind, address) VALUES (?, ?)", kind_and_address(id)),
        }
    }

    pub fn conversations(&self) -> Result<Vec<Conversation>> {
        self.conversations_where("TRUE", [])
    }

    pub fn conversation(&self, id: &ConversationId) -> Result<Option<Conversation>> {
        Ok(self.conversations_where("kind = ? AND address = ?", kind_and_address(id))?.pop())
    }

    /// The people and groups that the events after a position are about. `None` if some of those have been pruned.
    pub fn conversations_logged_after(&self, position: i64) -> Result<Option<Vec<ConversationId>>> {
        let oldest = self.value("SELECT min(position) FROM events", [])?;
        if oldest.unwrap_or(self.last_event()? + 1) > position + 1 {
            return Ok(None);
        }
        let sql = "SELECT DISTINCT peer, group_id FROM events WHERE position > ?";
        let subjects = self.all(sql, [position], |row| {
            Ok([salvage(row, 0).map(ConversationId::Person), salvage(row, 1).map(ConversationId::Group)])
        })?;
        Ok(Some(subjects.into_iter().flatten().flatten().collect()))
    }

    /// Those that have a message after this position.
    pub fn conversations_written_after(&self, position: Position) -> Result<Vec<ConversationId>> {
        let sql = "SELECT kind, address FROM conversations
                   WHERE key IN (SELECT conversation FROM messages NOT INDEXED WHERE position > ?)";
        self.all(sql, [position], |row| Ok(conversation_id(row, 0)))
    }

    fn conversations_where(&self, condition: &str, params: impl Params) -> Result<Vec<Conversation>> {
        let sql = "SELECT kind, address, muted, pinned, last_message <= ignored_through, unread, last_message,
                (SELECT substr(text, 1, 80) FROM drafts WHERE conversation = c.key ORDER BY saved_at DESC),
                lifetime, kind = 'group' AND unread AND EXISTS (
                    SELECT 1 FROM messages INDEXED BY unread_messages
                    WHERE unread AND conversation = c.key AND mentions_user)
             FROM conversations c";
        self.all(&format!("{sql} WHERE {condition}"), params, |row| {
            Ok(Conversation {
                id: conversation_id(row, 0),
                muted: row.get(2)?,
                pinned: row.get(3)?,
                ignored: row.get(4)?,
                unread: row.get(5)?,
                last_message: row.get(6)?,
                draft: salvage(row, 7),
                lifetime: salvage(row, 8).unwrap_or_default(),
                has_mention: row.get(9)?,
            })
        })
    }

    pub(in crate::messaging) fn set_muted(&self, id: &ConversationId, muted: bool) -> Result<()> {
        self.run("UPDATE conversations SET muted = ? WHERE key = ?", (muted, self.ensure_conversation(id)?))?;
        Ok(())
    }

    pub(in crate::messaging) fn set_pinned(&self, id: &ConversationId, pinned: bool) -> Result<()> {
        self.run("UPDATE conversations SET pinned = ? WHERE key = ?", (pinned, self.ensure_conversation(id)?))?;
        Ok(())
    }

    pub(in crate::messaging) fn first_unread(&self, ids: &[ConversationId]) -> Result<Option<Position>> {
        let sql = "SELECT min(position) FROM messages INDEXED BY unread_messages WHERE unread AND conversation = ?";
        let mut firsts = Vec::new();
        for key in self.conversation_keys(ids)? {
            firsts.extend(self.value::<Position>(sql, [key])?);
        }
        Ok(firsts.into_iter().min())
    }

    pub fn is_ignored(&self, id: &ConversationId) -> Result<bool> {
        let sql = "SELECT last_message <= ignored_through FROM conversations WHERE key = ?";
        Ok(self.value(sql, [self.conversation_key(id)?])?.unwrap_or(false))
    }

    pub fn ignore(&self, id: &ConversationId) -> Result<()> {
        let key = self.ensure_conversation(id)?;
        self.run("UPDATE messages INDEXED BY unread_messages SET unread = 0 WHERE unread AND conversation = ?", [key])?;
        self.run("UPDATE conversations SET ignored_through = last_message WHERE key = ?", [key])?;
        Ok(())
    }
}
