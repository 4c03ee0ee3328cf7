//! Who has our messages and has read them, and what the user has read of theirs.

use std::collections::BTreeMap;

use super::conversations::conversation_id;
use crate::api::Confirmation;
use crate::api::event::{Event, LogEntry};
use crate::error::Result;
use crate::messaging::model::{ConversationId, Message, MessageId, Position, Reach, Receipt};
use crate::oceanbus::{Failure, OpenId};
use crate::profile::database::Db;
use crate::profile::database::columns::Json;
use crate::profile::database::damage::salvage;

const MOST_IDS_IN_AN_EVENT: usize = 100;

/// For one of ours in a group, `m`, as JSON: how many it is for, how many have it, and how many have read it.
pub const REACH: &str = "
    SELECT json_array(m.recipients, count(*) FILTER (WHERE state = 'delivered'), count(*) FILTER (WHERE is_read))
    FROM sent_messages WHERE message = m.position";

/// How far a message has got with one recipient.
#[derive(Debug, Clone, PartialEq)]
pub enum Progress {
    Queued,
    /// It waits for their card, or for the user's decision on their new key.
    Held,
    Failed(Failure),
    Sent,
    Confirmed(Receipt),
}

/// The latest message of one author that the user has read in a topic.
pub struct UnreportedRead {
    pub conversation: ConversationId,
    pub author: OpenId,
    pub id: MessageId,
    pub position: Position,
}

pub fn reach_in(row: &rusqlite::Row, column: usize) -> Option<Reach> {
    let Json((recipients, delivered, read)) = salvage(row, column)?;
    Some(Reach { recipients, delivered, read })
}

impl Db<'_> {
    /// Everyone whom one of our messages has gone to in an envelope, or waits for.
    pub fn progress(&self, message: &Message) -> Result<Vec<(OpenId, Progress)>> {
        let sql = "SELECT openid, state = 'delivered', is_read FROM sent_messages CROSS JOIN peers ON key = peer
                   WHERE message = ?";
        let mut all = self.all(sql, [message.position], |row| {
            let progress = match (row.get(1)?, row.get(2)?) {
                (_, true) => Progress::Confirmed(Receipt::Read),
                (true, _) => Progress::Confirmed(Receipt::Delivered),
                _ => Progress::Sent,
            };
            Ok((row.get(0)?, progress))
        })?;
        let sql = "SELECT to_openid, failure, waits_for IS NOT NULL
                   FROM outbox LEFT JOIN peer_keys ON address = to_openid WHERE message = ?";
        all.extend(self.all(sql, [message.position], |row| {
            let waiting = if row.get(2)? { Progress::Held } else { Progress::Queued };
            Ok((row.get(0)?, salvage(row, 1).map_or(waiting, |Json(failure)| Progress::Failed(failure))))
        })?);
        Ok(all)
    }

    /// Forgets that a message went to a member, if it is in doubt whether they have it.
    pub(in crate::messaging) fn forget_cut_off(&self, to: &OpenId, message: Position) -> Result<()> {
        let sql = "UPDATE sent_messages INDEXED BY sent_by_message SET message = 0
                   WHERE message = ? AND peer = ? AND is_cut_off";
        self.run(sql, (message, self.ensure_peer(to)?))?;
        Ok(())
    }

    /// Notes that a recipient has read one of our messages, and the earlier ones of its topic. Returns those of which
    /// that is news.
    pub(in crate::messaging) fn mark_read_by(&self, reader: &OpenId, through: &Message) -> Result<Vec<Position>> {
        let sql = "UPDATE sent_messages INDEXED BY unread_by_peer SET is_read = 1
                   WHERE NOT is_read AND message > 0 AND peer = ?1 AND message <= ?2
                     AND (state = 'delivered' OR message = ?2)
                     AND EXISTS (SELECT 1 FROM messages WHERE position = message AND conversation = ?3 AND topic IS ?4)
                   RETURNING message";
        let conversation = self.conversation_key(&through.conversation)?;
        let params = (self.ensure_peer(reader)?, through.position, conversation, through.topic);
        let read = self.all(sql, params, |row| row.get::<_, i64>(0))?;
        if through.conversation.peer().is_some() {
            let sql = "UPDATE messages SET receipt = 'read' WHERE position IN (SELECT value FROM json_each(?))";
            self.run(sql, [Json(&read)])?;
        }
        Ok(read)
    }

    /// Logs that a recipient has confirmed these messages, once for each conversation that they are in.
    pub(in crate::messaging) fn log_receipt(&self, by: &OpenId, receipt: Receipt, messages: &[Position]) -> Result<()> {
        let sql = "SELECT c.kind, c.address, m.id FROM messages m CROSS JOIN conversations c ON c.key = m.conversation
                   WHERE m.position IN (SELECT value FROM json_each(?)) ORDER BY m.position";
        let read = |row: &rusqlite::Row| Ok((conversation_id(row, 0), salvage(row, 2).unwrap_or_default()));
        let mut by_conversation = BTreeMap::<_, Vec<String>>::new();
        for (conversation, id) in self.all(sql, [Json(messages)], read)? {
            by_conversation.entry(conversation).or_default().push(id);
        }
        for (conversation, mut ids) in by_conversation {
            let count = ids.len();
            let message_ids = ids.split_off(count.saturating_sub(MOST_IDS_IN_AN_EVENT));
            let entry = Event::MessagesDelivered(Confirmation { receipt, count, message_ids }).within(&conversation);
            self.log(LogEntry { peer: Some(by.clone()), ..entry })?;
        }
        Ok(())
    }

    /// Notes what the authors of messages that the user has just read are to be told.
    pub(super) fn note_reads(&self, positions: &[Position]) -> Result<()> {
        if positions.is_empty() {
            return Ok(());
        }
        let sql = "INSERT INTO unreported_reads
                   SELECT conversation, coalesce(topic, 0), author, max(position) FROM messages
                   WHERE position IN (SELECT value FROM json_each(?))
                       AND protection IN ('sealed', 'signed') AND kind != 'group_change' AND author IS NOT NULL
                   GROUP BY 1, 2, 3
                   ON CONFLICT DO UPDATE SET message = max(message, excluded.message)";
        self.run(sql, [Json(positions)])?;
        Ok(())
    }

    pub(in crate::messaging) fn unreported_reads(&self) -> Result<Vec<UnreportedRead>> {
        let sql = "SELECT c.kind, c.address, p.openid, m.id, m.position
                   FROM unreported_reads r CROSS JOIN messages m ON m.position = r.message
                   CROSS JOIN conversations c ON c.key = m.conversation CROSS JOIN peers p ON p.key = m.author";
        self.all(sql, [], |row| {
            Ok(UnreportedRead {
                conversation: conversation_id(row, 0),
                author: row.get(2)?,
                id: MessageId(row.get(3)?),
                position: row.get(4)?,
            })
        })
    }

    pub(in crate::messaging) fn forget_unreported_read(&self, position: Position) -> Result<()> {
        self.run("DELETE FROM unreported_reads WHERE message = ?", [position])?;
        Ok(())
    }
}
