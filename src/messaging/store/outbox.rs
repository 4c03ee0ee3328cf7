//! What waits to go out, and what the server refused: a row for each message and recipient.

use crate::api::Visibility;
use crate::error::Result;
use crate::messaging::model::{ConversationId, Delivery, Header, Message, Position};
use crate::oceanbus::{Failure, OpenId};
use crate::ops::PageRange;
use crate::profile::database::Db;
use crate::profile::database::columns::{Json, stored_by_name};
use crate::profile::database::damage::salvage;
use crate::time::Time;

/// Over a message's rows: NULL if there are none, empty while any waits, and otherwise a failure.
pub const STATE: &str = "iif(count(*) > count(failure), '', min(failure))";
/// Whether a row counts towards its message's state. Once one member of a group has been sent it, none does whose
/// recipient has refused it or is held up by their keys.
pub const COUNTS: &str = "(
    (failure IS NULL AND NOT EXISTS (SELECT 1 FROM peer_keys WHERE address = to_openid AND waits_for IS NOT NULL))
    OR NOT EXISTS (SELECT 1 FROM sent_messages sent WHERE sent.message = outbox.message))";

/// One thing to hand to the server.
#[derive(Debug, Clone)]
pub struct OutboxRow {
    pub client_msg_id: String,
    /// `None` for what is not history.
    pub message: Option<Position>,
    /// The key of the update that it carries, which has the content and the header.
    pub update: Option<i64>,
    /// For what is not history. A message has its own.
    pub header: Header,
    pub from: OpenId,
    pub to: OpenId,
    /// Not yet sealed.
    pub content: String,
    pub handling: Handling,
    /// An attempt to send it unsealed has begun.
    pub tried_clear: bool,
}

/// How a row may travel.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Handling {
    /// Sealed if the recipient has a key.
    #[default]
    Usual,
    /// Also waits for the card of a recipient who has only said that it has one.
    Private,
    /// Sealed or not at all, since only its envelope says what it means.
    Sealed,
    /// The first words after an invitation, which do not wait for the inviter's card.
    Greeting,
    /// Never sealed, since it is for a service of the server or for any client.
    Bare,
    /// A letter without a new message. It has no content, and says what is owed when its turn comes.
    Upkeep,
}

stored_by_name!(Handling);

impl OutboxRow {
    /// One that is not history.
    pub fn new(client_msg_id: String, from: &OpenId, to: &OpenId, content: &str, handling: Handling) -> Self {
        Self {
            client_msg_id,
            message: None,
            update: None,
            header: Header::default(),
            from: from.clone(),
            to: to.clone(),
            content: content.to_owned(),
            handling,
            tried_clear: false,
        }
    }

    /// Whether it is between the clients alone, so that the user hears nothing of its fate.
    pub fn is_aside(&self) -> bool {
        self.handling == Handling::Sealed && self.message.is_none()
    }

    /// In milliseconds, from its id.
    pub fn queued_at(&self) -> i64 {
        self.client_msg_id.split('_').nth(1).and_then(|time| time.parse().ok()).unwrap_or(0)
    }
}

/// From a column of [`STATE`]. A damaged failure reads as waiting.
pub fn delivery_in(row: &rusqlite::Row, column: usize) -> Delivery {
    if matches!(row.get_ref(column), Ok(rusqlite::types::ValueRef::Null)) {
        return Delivery::Sent;
    }
    salvage(row, column).map_or(Delivery::Queued, |Json(failure)| Delivery::Failed(failure))
}

/// The query for the positions of the unsent messages in some conversations, and its `?1`.
fn unsent_among(among: &Visibility) -> Result<(String, Option<String>)> {
    let conversation = "(SELECT conversation FROM messages WHERE position = message)";
    let (visible, among) = Db::visible_conversations(conversation, among)?;
    Ok((format!("SELECT DISTINCT message FROM outbox WHERE message IS NOT NULL AND {COUNTS} AND {visible}"), among))
}

impl Db<'_> {
    /// Past `expires_at` it is no longer sent.
    pub fn enqueue(&self, row: &OutboxRow, expires_at: Option<Time>) -> Result<()> {
        let sql = "INSERT INTO outbox (client_msg_id, message, from_openid, to_openid, content, handling, expires_at,
                                       update_key, header)
                   VALUES (?, ?, ?, ?, ?, ?, ?, ?, nullif(?, '{}'))";
        let expires_at = expires_at.map(|at| at.timestamp_millis());
        let OutboxRow { client_msg_id, message, from, to, content, handling, update, header, .. } = row;
        self.run(sql, (client_msg_id, message, from, to, content, handling, expires_at, update, Json(header)))?;
        Ok(())
    }

    /// Also for a message that is not history, whose one row has its id.
    pub fn delivery(&self, message: &Message) -> Result<Delivery> {
        let sql = format!("SELECT {STATE} FROM outbox WHERE (message = ? OR client_msg_id = ?) AND {COUNTS}");
        let delivery = self.one(&sql, (message.position, &message.id.0), |row| Ok(delivery_in(row, 0)))?;
        Ok(delivery.unwrap_or(Delivery::Sent))
    }

    /// Those for whom the message still waits.
    pub(in crate::messaging) fn waiting_recipients(&self, message: &Message) -> Result<Vec<OpenId>> {
        let sql = "SELECT to_openid FROM outbox WHERE (message = ? OR client_msg_id = ?) AND +failure IS NULL";
        self.all(sql, (message.position, &message.id.0), |row| {
            Ok(OpenId::new(salvage::<String>(row, 0).unwrap_or_default()))
        })
    }

    /// Whether the message has a row that is neither refused nor held.
    pub(in crate::messaging) fn is_on_its_way(&self, message: Position) -> Result<bool> {
        let sql = format!("SELECT 1 FROM outbox WHERE message = ? AND +failure IS NULL AND {COUNTS}");
        Ok(self.value(&sql, [message])?.unwrap_or(false))
    }

    /// The id of a message here that waits for its file, and that later mail would pass.
    pub fn message_awaiting_file(&self, conversation: &ConversationId) -> Result<Option<String>> {
        let sql = format!(
            "SELECT m.id FROM outbox CROSS JOIN messages m ON m.position = outbox.message
             WHERE waits_for_file AND failure IS NULL AND m.conversation = ? AND {COUNTS}"
        );
        self.value(&sql, [self.conversation_key(conversation)?])
    }

    pub(in crate::messaging) fn has_rows_for(&self, to: &OpenId) -> Result<bool> {
        let sql = "SELECT 1 FROM outbox WHERE to_openid = ? AND failure IS NULL AND coalesce(expires_at > ?, TRUE)";
        Ok(self.value(sql, (to, self.now.timestamp_millis()))?.unwrap_or(false))
    }

    pub(in crate::messaging) fn remove_rows_of(&self, message: Position) -> Result<()> {
        self.run("DELETE FROM outbox WHERE message = ?", [message])?;
        Ok(())
    }

    /// For a message in a group, after it has gained or lost a row.
    pub(in crate::messaging) fn count_recipients(&self, message: Position) -> Result<()> {
        let sql = "UPDATE messages SET recipients = (SELECT count(*) FROM outbox WHERE message = ?1)
                                                  + (SELECT count(*) FROM sent_messages WHERE message = ?1)
                   WHERE position = ?1";
        self.run(sql, [message])?;
        Ok(())
    }

    /// Returns whether it was still there: another process may have sent it too.
    pub fn dequeue(&self, client_msg_id: &str) -> Result<bool> {
        Ok(self.run("DELETE FROM outbox WHERE client_msg_id = ?", [client_msg_id])? > 0)
    }

    /// The row as it is now, since its message may have been moved while a request was out.
    pub(in crate::messaging) fn refreshed(&self, row: OutboxRow) -> Result<OutboxRow> {
        let message = self.value("SELECT message FROM outbox WHERE client_msg_id = ?", [&row.client_msg_id])?;
        Ok(OutboxRow { message: message.or(row.message), ..row })
    }

    /// Only damage leaves a row without its message.
    pub(in crate::messaging) fn drop_if_orphaned(&self, client_msg_id: &str) -> Result<()> {
        let sql = "DELETE FROM outbox WHERE client_msg_id = ? AND NOT EXISTS (
                       SELECT 1 FROM messages m JOIN conversations c ON c.key = m.conversation WHERE position = message)";
        self.run(sql, [client_msg_id])?;
        Ok(())
    }

    pub(in crate::messaging) fn set_failure(&self, client_msg_id: &str, failure: &Failure) -> Result<()> {
        self.run("UPDATE outbox SET failure = ? WHERE client_msg_id = ?", (Json(failure), client_msg_id))?;
        Ok(())
    }

    pub(in crate::messaging) fn set_tried_clear(&self, client_msg_id: &str) -> Result<()> {
        self.run("UPDATE outbox SET tried_clear = 1 WHERE client_msg_id = ?", [client_msg_id])?;
        Ok(())
    }

    /// What waited in a backup for someone without a card may have gone unsealed since, and its fragments may be stale.
    pub(in crate::messaging) fn distrust_restored_outbox(&self) -> Result<()> {
        let sql = "UPDATE outbox SET tried_clear = 1
                   WHERE to_openid NOT IN (SELECT address FROM peer_keys WHERE identity IS NOT NULL)
                     AND (SELECT value FROM facts WHERE name = 'server_has_cards') IS NOT 1";
        self.run(sql, [])?;
        self.run("DELETE FROM outbox_fragments", [])?;
        Ok(())
    }

    /// Queues the message again for each recipient for whom it was refused.
    pub(in crate::messaging) fn clear_failures(&self, message: Position) -> Result<()> {
        self.run("UPDATE outbox SET failure = NULL WHERE message = ?", [message])?;
        Ok(())
    }

    pub(in crate::messaging) fn replace_sender(&self, old: &OpenId, new: &OpenId) -> Result<()> {
        self.run("UPDATE outbox SET from_openid = ? WHERE from_openid = ?", [new, old])?;
        Ok(())
    }

    /// The queued and failed messages, oldest first.
    pub(in crate::messaging) fn unsent_messages(&self, among: &Visibility, range: PageRange) -> Result<Vec<Message>> {
        let (unsent, among) = unsent_among(among)?;
        let (most, skip) = range.limit_and_offset();
        let some = format!("m.position IN ({unsent} ORDER BY message LIMIT ?2 OFFSET ?3) ORDER BY m.position");
        self.messages_where(&some, (among, most, skip))
    }

    /// Those with this id, or else those whose id holds it.
    pub(in crate::messaging) fn unsent_messages_called(&self, among: &Visibility, part: &str) -> Result<Vec<Message>> {
        let (unsent, among) = unsent_among(among)?;
        let exact = format!("m.id = ?2 AND EXISTS ({unsent} AND message = m.position)");
        let found = self.messages_where(&exact, (&among, part))?;
        if !found.is_empty() {
            return Ok(found);
        }
        self.messages_where(&format!("m.position IN ({unsent}) AND instr(m.id, ?2)"), (among, part))
    }

    pub(in crate::messaging) fn count_unsent(&self, among: &Visibility) -> Result<usize> {
        let (unsent, among) = unsent_among(among)?;
        self.count(&format!("SELECT count(*) FROM ({unsent})"), [among])
    }

    /// Forgets the refused and expired rows that are not history, since nobody can retry them.
    pub fn prune_outbox(&self) -> Result<()> {
        let sql = "DELETE FROM outbox WHERE message IS NULL AND (failure IS NOT NULL OR expires_at <= ?)";
        self.run(sql, [self.now.timestamp_millis()])?;
        // A week is long enough to see which member has refused a message that the others have.
        let sql = format!(
            "DELETE FROM outbox WHERE failure IS NOT NULL AND NOT {COUNTS}
             AND (SELECT at FROM messages WHERE position = outbox.message) < ?"
        );
        self.run(&sql, [(self.now - chrono::Duration::days(7)).timestamp_millis()])?;
        Ok(())
    }

    /// Stops everything from going out by itself. Returns how many messages wait for the user.
    pub fn hold_outbox(&self) -> Result<usize> {
        // An update changes nothing when it comes twice.
        self.run("DELETE FROM outbox WHERE message IS NULL AND update_key IS NULL", [])?;
        let waiting = self.value::<u32>("SELECT count(DISTINCT message) FROM outbox WHERE failure IS NULL", [])?;
        let sql = "UPDATE outbox SET failure = ? WHERE failure IS NULL AND message IS NOT NULL";
        self.run(sql, [Json(&Failure::Restored)])?;
        Ok(waiting.unwrap_or(0) as usize)
    }
}
