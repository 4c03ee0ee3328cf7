//! Mail that waits for something else, and messages that others wait for.

use chrono::Duration;

use crate::error::Result;
use crate::messaging::encryption::Incoming;
use crate::messaging::model::{ConversationId, MessageId, Position};
use crate::oceanbus::OpenId;
use crate::profile::database::Db;
use crate::profile::database::columns::Json;
use crate::profile::database::damage::salvage;

const LONGEST_WAIT: Duration = Duration::days(30);
/// From one sender, for one message or group.
const MOST_WITHHELD: u32 = 2_000;

impl Db<'_> {
    /// `awaits` is the id of a message or a group.
    pub(in crate::messaging) fn withhold(&self, awaits: &str, mail: &Incoming) -> Result<()> {
        let lifetime = mail.header().and_then(|header| header.lifetime);
        let wait = lifetime.map_or(LONGEST_WAIT, |seconds| Duration::seconds(seconds.into()).min(LONGEST_WAIT));
        // It may be withheld again and again, which must not keep it longer.
        let kept_until = (mail.mail.sent_at.unwrap_or(self.now) + wait).timestamp_millis();
        let sql = "INSERT INTO withheld SELECT NULL, ?1, ?2, ?3, ?4
                   WHERE (SELECT count(*) FROM withheld WHERE awaits = ?1 AND sender = ?2) < ?5";
        self.run(sql, (awaits, &mail.mail.from, kept_until, Json(mail), MOST_WITHHELD))?;
        Ok(())
    }

    /// Takes the words out of a withheld message that its author has deleted, and drops its edits.
    pub(in crate::messaging) fn blank_withheld(
        &self,
        conversation: &ConversationId,
        author: &OpenId,
        id: &MessageId,
    ) -> Result<()> {
        self.run("DELETE FROM withheld WHERE awaits = ? AND sender = ?", (&id.0, author))?;
        let sql = "DELETE FROM withheld WHERE awaits = ? AND sender = ? AND CASE
                       WHEN NOT json_valid(mail) OR NOT json_valid(mail ->> '$.mail.content') THEN FALSE
                       ELSE mail ->> '$.mail.content' ->> 'update' = 'edit' AND mail ->> '$.mail.content' ->> 'id' = ?
                   END";
        self.run(sql, (conversation.as_str(), author, &id.0))?;
        let sql = "UPDATE withheld SET mail = json_remove(
                       json_set(mail, '$.mail.content', '', '$.signed.item.deleted', json('true')),
                       '$.signed.item.header.file', '$.signed.item.header.reply_to')
                   WHERE awaits = ? AND sender = ? AND json_valid(mail) AND mail ->> '$.signed.item.id' = ?";
        self.run(sql, (conversation.as_str(), author, &id.0))?;
        Ok(())
    }

    /// In the order of arrival.
    pub(in crate::messaging) fn take_withheld(&self, awaits: &str) -> Result<Vec<Incoming>> {
        let sql = "SELECT mail FROM withheld WHERE awaits = ? ORDER BY key";
        let found = self.all(sql, [awaits], |row| Ok(salvage(row, 0).map(|Json(mail)| mail)))?;
        if !found.is_empty() {
            self.run("DELETE FROM withheld WHERE awaits = ?", [awaits])?;
        }
        Ok(found.into_iter().flatten().collect())
    }

    /// In the order of arrival, each with its key. They stay.
    pub(in crate::messaging) fn withheld_from(&self, awaits: &str, sender: &OpenId) -> Result<Vec<(i64, Incoming)>> {
        let sql = "SELECT key, mail FROM withheld WHERE awaits = ? AND sender = ? ORDER BY key";
        let found = self.all(sql, (awaits, sender), |row| Ok((row.get(0)?, salvage(row, 1))))?;
        Ok(found.into_iter().filter_map(|(key, mail)| mail.map(|Json(mail)| (key, mail))).collect())
    }

    pub(in crate::messaging) fn drop_withheld(&self, key: i64) -> Result<()> {
        self.run("DELETE FROM withheld WHERE key = ?", [key])?;
        Ok(())
    }

    /// Notes that the message at `follower` has come before this one, if it has.
    pub(in crate::messaging) fn await_if_missing(
        &self,
        conversation: &ConversationId,
        id: &MessageId,
        follower: Position,
        last_event: i64,
    ) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO awaited SELECT ?1, ?2, ?3, ?4, ?5 WHERE NOT EXISTS (
                       SELECT 1 FROM messages INDEXED BY messages_by_id WHERE id = ?1 AND conversation = ?2)";
        let conversation = self.conversation_key(conversation)?;
        self.run(sql, (&id.0, conversation, follower, last_event, self.now.timestamp_millis()))?;
        Ok(())
    }

    /// If others came before this message: where history and the log stood at the first of them.
    pub(in crate::messaging) fn take_awaited(
        &self,
        conversation: &ConversationId,
        id: &MessageId,
    ) -> Result<Option<(Position, i64)>> {
        let params = (&id.0, self.conversation_key(conversation)?);
        let sql = "SELECT follower, last_event FROM awaited WHERE id = ? AND conversation = ?";
        let found = self.one(sql, params, |row| Ok((row.get(0)?, row.get(1)?)))?;
        if found.is_some() {
            self.run("DELETE FROM awaited WHERE id = ? AND conversation = ?", params)?;
        }
        Ok(found)
    }

    /// Puts messages at the end of history, in this order. None has an event at or before `last_event`.
    pub(in crate::messaging) fn move_to_end(&self, positions: &[Position], last_event: i64) -> Result<()> {
        let mut end = self.highest_position()?;
        let mut moves = serde_json::Map::new();
        for position in positions {
            end += 1;
            self.run("UPDATE messages SET position = ? WHERE position = ?", (end, position))?;
            moves.insert(position.to_string(), end.into());
        }
        self.run("UPDATE sqlite_sequence SET seq = ? WHERE name = 'messages'", [end])?;
        let sql = "UPDATE events SET message = ?1 ->> ('$.' || message)
                   WHERE position > ?2 AND message IN (SELECT CAST(key AS INTEGER) FROM json_each(?1))";
        self.run(sql, (Json(moves), last_event))?;
        // They now stand among the followers of whatever else is awaited, and their events are older.
        self.run("UPDATE awaited SET last_event = ?1 WHERE last_event > ?1", [last_event])?;
        Ok(())
    }

    pub(in crate::messaging) fn prune_waiting(&self) -> Result<()> {
        let surely_past = self.now - self.unconfirmed_time()?;
        self.run("DELETE FROM withheld WHERE kept_until <= ?", [surely_past.timestamp_millis()])?;
        self.run("DELETE FROM awaited WHERE at <= ?", [(surely_past - LONGEST_WAIT).timestamp_millis()])?;
        Ok(())
    }
}
