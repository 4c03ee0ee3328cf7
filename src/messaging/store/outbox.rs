//! What waits to go out, and what the server refused: a row for each message and recipient.

use crate::error::Result;
use crate::messaging::model::{Delivery, Message, Position};
use crate::oceanbus::{Failure, OpenId};
use crate::profile::database::Db;
use crate::profile::database::columns::Json;
use crate::profile::database::damage::salvage;
use crate::time::Time;

/// Over a message's rows: NULL if there are none, empty while any waits, and otherwise a failure.
pub const STATE: &str = "iif(count(*) > count(failure), '', min(failure))";

/// One thing to hand to the server.
#[derive(Debug, Clone)]
pub struct OutboxRow {
    pub client_msg_id: String,
    /// `None` for what is not history.
    pub message: Option<Position>,
    pub from: OpenId,
    pub to: OpenId,
    pub content: String,
}

/// From a column of [`STATE`]. A damaged failure reads as waiting.
pub fn delivery_in(row: &rusqlite::Row, column: usize) -> Delivery {
    if matches!(row.get_ref(column), Ok(rusqlite::types::ValueRef::Null)) {
        return Delivery::Sent;
    }
    salvage(row, column).map_or(Delivery::Queued, |Json(failure)| Delivery::Failed(failure))
}

impl Db<'_> {
    /// Past `expires_at` it is no longer sent.
    pub fn enqueue(&self, row: &OutboxRow, expires_at: Option<Time>) -> Result<()> {
        let sql = "INSERT INTO outbox (client_msg_id, message, from_openid, to_openid, content, expires_at)
                   VALUES (?, ?, ?, ?, ?, ?)";
        let expires_at = expires_at.map(|at| at.timestamp_millis());
        self.run(sql, (&row.client_msg_id, row.message, &row.from, &row.to, &row.content, expires_at))?;
        Ok(())
    }

    /// The oldest waiting row of each recipient. Only these may be sent, which keeps the order.
    pub fn next_rows(&self) -> Result<Vec<OutboxRow>> {
        let sql = "SELECT client_msg_id, message, from_openid, to_openid, content FROM outbox WHERE key IN (
                       SELECT min(key) FROM outbox WHERE failure IS NULL AND (expires_at IS NULL OR expires_at > ?)
                       GROUP BY to_openid)
                   ORDER BY key";
        self.all(sql, [self.now.timestamp_millis()], |row| {
            // The server refuses a damaged address, which the user then sees.
            let text = |column| salvage::<String>(row, column).unwrap_or_default();
            Ok(OutboxRow {
                client_msg_id: row.get(0)?,
                message: row.get(1)?,
                from: OpenId::new(text(2)),
                to: OpenId::new(text(3)),
                content: text(4),
            })
        })
    }

    /// Also for a message that is not history, whose one row has its id.
    pub fn delivery(&self, message: &Message) -> Result<Delivery> {
        let sql = format!("SELECT {STATE} FROM outbox WHERE message = ? OR client_msg_id = ?");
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

    /// Returns whether it was still there: another process may have sent it too.
    pub fn dequeue(&self, client_msg_id: &str) -> Result<bool> {
        Ok(self.run("DELETE FROM outbox WHERE client_msg_id = ?", [client_msg_id])? > 0)
    }

    pub(in crate::messaging) fn set_failure(&self, client_msg_id: &str, failure: &Failure) -> Result<()> {
        self.run("UPDATE outbox SET failure = ? WHERE client_msg_id = ?", (Json(failure), client_msg_id))?;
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
    pub(in crate::messaging) fn unsent_messages(&self) -> Result<Vec<Message>> {
        self.messages_where("m.position IN (SELECT message FROM outbox) ORDER BY m.position", [])
    }

    pub(in crate::messaging) fn count_unsent(&self) -> Result<u32> {
        Ok(self.value("SELECT count(DISTINCT message) FROM outbox", [])?.unwrap_or(0))
    }

    /// Forgets the refused and expired rows that are not history, since nobody can retry them.
    pub fn prune_outbox(&self) -> Result<()> {
        let sql = "DELETE FROM outbox WHERE message IS NULL AND (failure IS NOT NULL OR expires_at <= ?)";
        self.run(sql, [self.now.timestamp_millis()])?;
        Ok(())
    }

    /// Stops everything from going out by itself. Returns how many messages wait for the user.
    pub fn hold_outbox(&self) -> Result<usize> {
        self.run("DELETE FROM outbox WHERE message IS NULL", [])?;
        let waiting = self.value::<u32>("SELECT count(DISTINCT message) FROM outbox WHERE failure IS NULL", [])?;
        self.run("UPDATE outbox SET failure = ? WHERE failure IS NULL", [Json(&Failure::Restored)])?;
        Ok(waiting.unwrap_or(0) as usize)
    }
}
