//! Our numbered messages: which have been delivered, and which are lost.

use crate::error::Result;
use crate::messaging::encryption::rules::{PeerKeys, Ranges, SentMessage};
use crate::messaging::model::{ConversationId, Position, Protection};
use crate::messaging::store::outbox::OutboxRow;
use crate::oceanbus::OpenId;
use crate::profile::database::{Db, limit};

pub struct LostMessage {
    pub number: i64,
    /// 0 for an update.
    pub message: Position,
    pub update: Option<i64>,
    pub sent: SentMessage,
}

fn read(row: &rusqlite::Row) -> rusqlite::Result<LostMessage> {
    let sent = SentMessage { previous: row.get(2)?, was_clear: row.get(3)? };
    Ok(LostMessage { number: row.get(0)?, message: row.get(1)?, update: row.get(4)?, sent })
}

impl Db<'_> {
    pub(in crate::messaging::encryption) fn add_sent_message(
        &self,
        to: &PeerKeys,
        number: i64,
        row: &OutboxRow,
        sent: SentMessage,
    ) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO sent_messages VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?3, 'sent', ?7, 0, 0)";
        let peer = self.ensure_peer(&to.address)?;
        let message = row.message.unwrap_or(0);
        self.run(sql, (peer, &to.channel.via, number, sent.previous, message, sent.was_clear, row.update))?;
        Ok(())
    }

    /// Returns the messages that this is news for.
    pub(in crate::messaging::encryption) fn mark_delivered(
        &self,
        to: &PeerKeys,
        have: &Ranges,
    ) -> Result<Vec<Position>> {
        let sql = "UPDATE sent_messages INDEXED BY unconfirmed_messages SET state = 'delivered'
                   WHERE state = 'sent' AND peer = ? AND via = ? AND number > ? AND number <= ?
                   RETURNING message";
        let peer = self.ensure_peer(&to.address)?;
        let mut delivered = Vec::new();
        for (above, through) in have.iter() {
            delivered.extend(self.all(sql, (peer, &to.channel.via, above, through), |row| row.get::<_, Position>(0))?);
        }
        for position in &delivered {
            self.run("UPDATE messages SET receipt = 'delivered' WHERE position = ? AND receipt IS NULL", [position])?;
        }
        Ok(delivered)
    }

    /// A message in a gap is lost if the recipient once had it, or has `seen` a letter that went no earlier than it.
    /// One that has never been repeated is also lost if it went by `asked_at`.
    pub(in crate::messaging::encryption) fn mark_lost(
        &self,
        to: &PeerKeys,
        (above, through): (i64, i64),
        seen: i64,
        asked_at: i64,
    ) -> Result<()> {
        let sql = "UPDATE sent_messages SET state = 'lost'
                   WHERE peer = ? AND via = ? AND number > ? AND number <= ? AND state != 'lost'
                     AND (state = 'delivered' OR stamp <= ? OR (stamp = number AND stamp <= ?))";
        self.run(sql, (self.ensure_peer(&to.address)?, &to.channel.via, above, through, seen, asked_at))?;
        Ok(())
    }

    pub(in crate::messaging::encryption) fn mark_unconfirmed_as_lost(&self, to: &PeerKeys) -> Result<()> {
        let sql = "UPDATE sent_messages SET state = 'lost' WHERE state = 'sent' AND peer = ? AND via = ?";
        self.run(sql, (self.ensure_peer(&to.address)?, &to.channel.via))?;
        Ok(())
    }

    /// Oldest first.
    pub(in crate::messaging::encryption) fn lost_messages(
        &self,
        to: &PeerKeys,
        most: usize,
    ) -> Result<Vec<LostMessage>> {
        let sql = "SELECT number, message, previous, was_clear, update_key FROM sent_messages INDEXED BY lost_messages
                   WHERE state = 'lost' AND peer = (SELECT key FROM peers WHERE openid = ?) AND via = ?
                   ORDER BY number LIMIT ?";
        self.all(sql, (&to.address, &to.channel.via, limit(most)), read)
    }

    /// The first message, if it went unsealed and has not been confirmed.
    pub(in crate::messaging::encryption) fn unconfirmed_greeting(&self, to: &PeerKeys) -> Result<Option<LostMessage>> {
        let sql = "SELECT number, message, previous, was_clear, update_key FROM sent_messages
                   WHERE state = 'sent' AND peer = (SELECT key FROM peers WHERE openid = ?) AND via = ?
                     AND previous = 0 AND was_clear";
        self.one(sql, (&to.address, &to.channel.via), read)
    }

    pub(in crate::messaging::encryption) fn mark_repeated(&self, to: &PeerKeys, number: i64, stamp: i64) -> Result<()> {
        let sql = "UPDATE sent_messages SET state = 'sent', stamp = ?
                   WHERE peer = ? AND via = ? AND number = ? AND state = 'lost'";
        self.run(sql, (stamp, self.ensure_peer(&to.address)?, &to.channel.via, number))?;
        Ok(())
    }

    /// Gives up all that is for one member of a group and has not arrived. Returns whether any of it was in the outbox.
    pub(in crate::messaging::encryption) fn forget_undelivered(
        &self,
        conversation: &ConversationId,
        to: &OpenId,
    ) -> Result<bool> {
        let key = self.conversation_key(conversation)?;
        let is_in_group = "(EXISTS (SELECT 1 FROM messages WHERE position = message AND conversation = ?2)
                            OR EXISTS (SELECT 1 FROM updates WHERE key = update_key AND conversation = ?2))";
        let sql = format!(
            "UPDATE sent_messages SET is_cut_off = 1
             WHERE peer = ?1 AND state != 'delivered' AND {is_in_group}"
        );
        self.run(&sql, (self.ensure_peer(to)?, key))?;
        let sql = format!(
            "DELETE FROM outbox WHERE to_openid = ?1 AND ({is_in_group} OR instr(header, ?3)) RETURNING message"
        );
        let dropped = self.all(&sql, (to, key, conversation.as_str()), |row| row.get::<_, Option<Position>>(0))?;
        for message in dropped.iter().flatten() {
            self.count_recipients(*message)?;
        }
        Ok(!dropped.is_empty())
    }

    /// On every channel. Marks those that were never confirmed, and returns how many they are.
    pub(in crate::messaging::encryption) fn forget_sent_messages(&self, to: &PeerKeys) -> Result<usize> {
        let peer = self.ensure_peer(&to.address)?;
        let sql = "UPDATE messages SET protection = ? WHERE receipt IS NULL AND protection = ?
                   AND recipients IS NULL
                   AND position IN (SELECT message FROM sent_messages WHERE peer = ?)";
        let unconfirmed = self.run(sql, (Protection::SealedForOldKey, Protection::Sealed, peer))?;
        self.run("DELETE FROM sent_messages WHERE peer = ?", [peer])?;
        Ok(unconfirmed)
    }
}
