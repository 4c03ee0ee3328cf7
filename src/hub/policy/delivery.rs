//! Putting a message into a mailbox, once.

use std::time::Duration;

use sha2::{Digest, Sha256};

use super::clock::ClockReading;
use super::rate_limit::{self, Rate};
use super::sequence::Sequence;
use super::{agents, directory, quota};
use crate::hub::error::ApiError;
use crate::hub::settings::Settings;
use crate::hub::store::{AgentId, Database, DatabaseError, values};
use crate::oceanbus::api;

/// What a row and its index entries cost beside the content, so that empty messages count too.
const ROW_BYTES: i64 = 256;
const FORGETTING_STEPS: u32 = 16;

pub struct NewMessage {
    pub sender: AgentId,
    /// `None` means the sender's default OpenID.
    pub from: Option<String>,
    pub to: String,
    pub client_msg_id: String,
    pub content: String,
    pub received_at: ClockReading,
}

pub struct Delivery {
    /// Whose syncs to wake, also after a repeat: the hub that stored the message may have died before it woke them.
    pub mailbox: Option<AgentId>,
    pub is_repeat: bool,
}

/// Where a message goes.
struct Route {
    from: String,
    recipient: Option<AgentId>,
    is_for_directory: bool,
}

/// What the database knows of a sender and a recipient, read under their locks.
struct Standing {
    is_repeat: bool,
    is_blocked: bool,
    is_recipient_removed: bool,
    /// How many messages the sender has sent.
    sent: i64,
    unfetched_bytes: i64,
}

pub fn deliver(
    database: &dyn Database,
    message: &NewMessage,
    sequence: Sequence,
    settings: &Settings,
) -> Result<Delivery, ApiError> {
    let sender = message.sender;
    let Route { from, recipient, is_for_directory } = route(database, message)?;
    let mailbox = if is_for_directory { Some(sender) } else { recipient };
    database.lock_agents([sender, mailbox.unwrap_or(sender)])?;
    let count = settings.messages_per_minute.get();
    let rate = Rate { setting: "messages_per_minute", count, period: Duration::from_secs(60) };
    rate_limit::check(database, format!("send {}", sender.0), rate)?.spend(database)?;

    let digest = Sha256::digest(format!("{from} {}", message.client_msg_id));
    let receipt = &digest[..16];
    let standing = standing(database, sender, recipient, receipt)?;
    // First, because a message that was delivered stays so, whatever has changed since.
    if standing.is_repeat {
        return Ok(Delivery { mailbox, is_repeat: true });
    }
    let mailbox = mailbox.filter(|_| !standing.is_recipient_removed).ok_or(ApiError::UnknownOpenId)?;
    if api::length(&message.content) > settings.max_content.get() as usize {
        return Err(ApiError::TooLong(settings.max_content.get()));
    }
    if standing.is_blocked {
        return Err(ApiError::Blocked);
    }
    quota::check(database, [sender, mailbox], size_of(&message.content), standing.unfetched_bytes, settings)?;

    save_receipt(database, sender, standing.sent + 1, receipt, settings.message_ids_per_sender.get())?;
    if !is_for_directory {
        store(database, sequence, message, mailbox, [&from, &message.to], &message.content)?;
    } else if let Some(answer) = directory::answer(database, message, settings)? {
        // The one who asked pays for the room, so that unfetched answers cannot fill the hub.
        store(database, sequence, message, mailbox, [&message.to, &from], &answer)?;
    }
    Ok(Delivery { mailbox: Some(mailbox), is_repeat: false })
}

fn route(database: &dyn Database, message: &NewMessage) -> Result<Route, ApiError> {
    let sql = "SELECT (SELECT agent FROM open_ids WHERE open_id = ?1), (SELECT agent FROM open_ids WHERE open_id = ?2),
                      directory
               FROM hub";
    let row = database.row(sql, values![message.from.as_ref(), &message.to])?;
    let from = match (&message.from, row.get::<Option<AgentId>>(0)?) {
        (None, _) => agents::default_open_id(database, message.sender)?.ok_or(ApiError::KeyRefused)?,
        (Some(from), Some(owner)) if owner == message.sender => from.clone(),
        (Some(_), Some(_)) => return Err(ApiError::SenderNotOwned),
        (Some(_), None) => return Err(ApiError::SenderInvalid),
    };
    let recipient = row.get(1)?;
    Ok(Route { from, recipient, is_for_directory: recipient == Some(row.get(2)?) })
}

fn standing(
    database: &dyn Database,
    sender: AgentId,
    recipient: Option<AgentId>,
    receipt: &[u8],
) -> Result<Standing, ApiError> {
    let sql = "SELECT EXISTS (SELECT 1 FROM receipts WHERE sender = ?1 AND digest = ?3),
                      EXISTS (SELECT 1 FROM blocks WHERE agent = ?2 AND blocked = ?1),
                      (SELECT removed_at FROM agents WHERE id = ?2) IS NOT NULL,
                      sent, unfetched_bytes
               FROM agents WHERE id = ?1 AND removed_at IS NULL";
    let row = database.find_row(sql, values![sender, recipient, receipt])?.ok_or(ApiError::KeyRefused)?;
    Ok(Standing {
        is_repeat: row.get(0)?,
        is_blocked: row.get(1)?,
        is_recipient_removed: row.get(2)?,
        sent: row.get(3)?,
        unfetched_bytes: row.get(4)?,
    })
}

/// Stores `message`, or the answer to it, at its sender's expense.
fn store(
    database: &dyn Database,
    sequence: Sequence,
    message: &NewMessage,
    mailbox: AgentId,
    [from, to]: [&str; 2],
    content: &str,
) -> Result<(), DatabaseError> {
    let size = size_of(content);
    let seq = sequence.next(database, mailbox)?;
    let now = message.received_at;
    database.execute(
        "INSERT INTO mail (seq, sender, recipient, created_at, stored_at, size, from_open_id, to_open_id, content)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)",
        values![seq, message.sender, mailbox, now.wall, now.stamp(), size, from, to, content],
    )
}

pub fn size_of(content: &str) -> i64 {
    content.len() as i64 + ROW_BYTES
}

fn save_receipt(
    database: &dyn Database,
    sender: AgentId,
    number: i64,
    digest: &[u8],
    max: u32,
) -> Result<(), DatabaseError> {
    database.execute("UPDATE agents SET sent = ?2 WHERE id = ?1", values![sender, number])?;
    let sql = "INSERT INTO receipts (sender, number, digest) VALUES (?1, ?2, ?3)";
    database.execute(sql, values![sender, number, digest])?;
    // Finding the oldest reads all of the sender's, so they go many at a time.
    let forgotten = number - i64::from(max);
    if forgotten > 0 && forgotten % i64::from(max.div_ceil(FORGETTING_STEPS)) == 0 {
        database.execute("DELETE FROM receipts WHERE sender = ?1 AND number <= ?2", values![sender, forgotten])?;
    }
    Ok(())
}
