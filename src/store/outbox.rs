//! What waits to go out, and what the server refused.

use super::Db;
use super::columns::Json;
use super::damage::salvage;
use super::directory::ABANDONED;
use crate::chat::{Delivery, Failure, Message, Position};
use crate::error::Result;
use crate::wire::OpenId;

/// One thing to hand to the server.
#[derive(Debug, Clone)]
pub struct Parcel {
    pub client_msg_id: String,
    pub message: Option<Position>,
    pub from: OpenId,
    pub to: OpenId,
    pub content: String,
}

impl Db<'_> {
    pub fn enqueue(&self, parcel: &Parcel) -> Result<()> {
        let sql = "INSERT INTO outbox (client_msg_id, message, from_openid, to_openid, content) VALUES (?, ?, ?, ?, ?)";
        self.run(sql, (&parcel.client_msg_id, parcel.message, &parcel.from, &parcel.to, &parcel.content))?;
        Ok(())
    }

    /// The oldest waiting parcel of each recipient. Only these may be sent, which keeps the order.
    pub fn next_parcels(&self) -> Result<Vec<Parcel>> {
        let sql = format!(
            "SELECT client_msg_id, message, from_openid, to_openid, content FROM outbox WHERE key IN
             (SELECT min(key) FROM outbox WHERE failure IS NULL AND key NOT IN ({ABANDONED})
              AND (expires_at IS NULL OR expires_at > ?2) GROUP BY to_openid)
             ORDER BY key"
        );
        self.all(&sql, [self.abandoned_before(), self.now.timestamp_millis()], |row| {
            // The server refuses a damaged address, which the user then sees.
            let [from, to, content] = [2, 3, 4].map(|column| salvage::<String>(row, column).unwrap_or_default());
            let from = OpenId::new(from);
            let to = OpenId::new(to);
            Ok(Parcel { client_msg_id: row.get(0)?, message: row.get(1)?, from, to, content })
        })
    }

    pub fn delivery(&self, client_msg_id: &str) -> Result<Delivery> {
        let row = self.one("SELECT failure FROM outbox WHERE client_msg_id = ?", [client_msg_id], |row| row.get(0))?;
        Ok(match row {
            None => Delivery::Sent,
            Some(None) => Delivery::Queued,
            Some(Some(Json(failure))) => Delivery::Failed(failure),
        })
    }

    /// Returns whether it was still there: another process may have sent it too.
    pub fn dequeue(&self, client_msg_id: &str) -> Result<bool> {
        Ok(self.run("DELETE FROM outbox WHERE client_msg_id = ?", [client_msg_id])? > 0)
    }

    /// `None` queues the parcel again.
    pub fn set_failure(&self, client_msg_id: &str, failure: Option<&Failure>) -> Result<()> {
        self.run("UPDATE outbox SET failure = ? WHERE client_msg_id = ?", (failure.map(Json), client_msg_id))?;
        Ok(())
    }

    pub fn replace_sender(&self, old: &OpenId, new: &OpenId) -> Result<()> {
        self.run("UPDATE outbox SET from_openid = ? WHERE from_openid = ?", [new, old])?;
        Ok(())
    }

    /// The queued and failed messages, oldest first.
    pub fn unsent_messages(&self) -> Result<Vec<Message>> {
        self.messages_where("m.position IN (SELECT message FROM outbox) ORDER BY m.position", [])
    }

    pub fn count_unsent(&self) -> Result<u32> {
        Ok(self.value("SELECT count(message) FROM outbox", [])?.unwrap_or(0))
    }

    /// Forgets refused parcels that are not history, since nobody can retry them.
    pub fn prune_outbox(&self) -> Result<()> {
        self.run("DELETE FROM outbox WHERE message IS NULL AND failure IS NOT NULL", [])?;
        Ok(())
    }
}
