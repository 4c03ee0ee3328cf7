//! Putting a message into a mailbox, once.

use std::time::Duration;

use rusqlite::Connection;
use sha2::{Digest, Sha256};

use super::agents::{self, AgentId};
use super::clock::ClockReading;
use super::sequence::Sequence;
use super::{MIB, directory, execute, value};
use crate::hub::error::ApiError;
use crate::hub::settings::Settings;
use crate::oceanbus::api;

/// What a row and its index entries cost beside the content, so that empty messages count too.
const ROW_BYTES: i64 = 256;
/// Registering is cheap, so a flooder can have many allowances. The second half of the database is kept for light
/// senders.
const SHRINKAGE_WHEN_HALF_FULL: i64 = 256;
const QUOTA_RETRY_AFTER: Duration = Duration::from_secs(10);

pub struct NewMessage {
    pub sender: AgentId,
    /// `None` means the sender's default OpenID.
    pub from: Option<String>,
    pub to: String,
    pub client_msg_id: String,
    pub content: String,
    pub received_at: ClockReading,
}

pub enum Delivery {
    StoredFor(AgentId),
    Duplicate,
}

pub fn deliver(
    database: &Connection,
    message: &NewMessage,
    sequence: Sequence,
    settings: &Settings,
) -> Result<Delivery, ApiError> {
    let sender = message.sender.0;
    let from = sending_address(database, message)?;
    let digest = Sha256::digest(format!("{from} {}", message.client_msg_id));
    let receipt = &digest[..16];
    // First, because a message that was delivered stays so, whatever has changed since.
    if value(database, "SELECT EXISTS (SELECT 1 FROM receipts WHERE sender = ? AND digest = ?)", (sender, receipt))? {
        return Ok(Delivery::Duplicate);
    }
    let recipient = agents::owner(database, &message.to)?.ok_or(ApiError::UnknownOpenId)?;
    if api::length(&message.content) > settings.max_content.get() as usize {
        return Err(ApiError::TooLong(settings.max_content.get()));
    }
    if agents::has_blocked(database, recipient, message.sender)? {
        return Err(ApiError::Blocked);
    }
    check_quota(database, message, recipient, settings)?;

    save_receipt(database, sender, receipt, settings.message_ids_per_sender.get())?;
    let is_for_directory: bool = value(database, "SELECT directory = ? FROM hub", [recipient.0])?;
    if !is_for_directory {
        store(database, sequence, message, recipient, [&from, &message.to], &message.content)?;
        return Ok(Delivery::StoredFor(recipient));
    }
    if let Some(answer) = directory::answer(database, message, settings)? {
        // The one who asked pays for the room, so that unfetched answers cannot fill the hub.
        store(database, sequence, message, message.sender, [&message.to, &from], &answer)?;
    }
    Ok(Delivery::StoredFor(message.sender))
}

/// A mailbox is given out oldest first, so one sender's part of it bounds how long that sender can keep others waiting.
fn check_quota(
    database: &Connection,
    message: &NewMessage,
    recipient: AgentId,
    settings: &Settings,
) -> Result<(), ApiError> {
    let sender = message.sender.0;
    let size = size_of(&message.content);
    let unfetched: i64 = value(database, "SELECT unfetched_bytes FROM agents WHERE id = ?", [sender])?;
    let allowance = i64::from(settings.unfetched_mib_per_sender.get()) * MIB;
    let is_heavy = unfetched > allowance / SHRINKAGE_WHEN_HALF_FULL;
    if unfetched + size > allowance || (is_heavy && is_half_full(database, settings)?) {
        return Err(ApiError::RateLimited { setting: "unfetched_mib_per_sender", wait: QUOTA_RETRY_AFTER });
    }
    let sql = "SELECT coalesce(sum(bytes), 0) FROM backlogs WHERE sender = ? AND recipient = ?";
    let backlog: i64 = value(database, sql, [sender, recipient.0])?;
    if backlog + size > i64::from(settings.unfetched_mib_per_pair.get()) * MIB {
        return Err(ApiError::Backlog);
    }
    Ok(())
}

fn is_half_full(database: &Connection, settings: &Settings) -> rusqlite::Result<bool> {
    let pragma = |sql| value::<i64>(database, sql, []);
    let used_pages = pragma("PRAGMA page_count")? - pragma("PRAGMA freelist_count")?;
    let used = used_pages * pragma("PRAGMA page_size")?;
    Ok(used > i64::from(settings.max_database_mib.get()) * MIB / 2)
}

/// Stores `message`, or the answer to it, at its sender's expense.
fn store(
    database: &Connection,
    sequence: Sequence,
    message: &NewMessage,
    recipient: AgentId,
    [from, to]: [&str; 2],
    content: &str,
) -> rusqlite::Result<usize> {
    let seq = sequence.next(database)?;
    let now = message.received_at;
    execute(
        database,
        "INSERT INTO mail (seq, sender, recipient, created_at, stored_at, size, from_open_id, to_open_id, content)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (seq, message.sender.0, recipient.0, now.wall, now.stamp(), size_of(content), from, to, content),
    )
}

pub fn size_of(content: &str) -> i64 {
    content.len() as i64 + ROW_BYTES
}

fn sending_address(database: &Connection, message: &NewMessage) -> Result<String, ApiError> {
    let Some(from) = &message.from else {
        return Ok(agents::default_open_id(database, message.sender)?);
    };
    match agents::owner(database, from)? {
        Some(owner) if owner == message.sender => Ok(from.clone()),
        Some(_) => Err(ApiError::SenderNotOwned),
        None => Err(ApiError::SenderInvalid),
    }
}

fn save_receipt(database: &Connection, sender: i64, digest: &[u8], max: u32) -> rusqlite::Result<()> {
    let number: i64 = value(database, "UPDATE agents SET sent = sent + 1 WHERE id = ? RETURNING sent", [sender])?;
    execute(database, "INSERT INTO receipts (sender, number, digest) VALUES (?, ?, ?)", (sender, number, digest))?;
    execute(database, "DELETE FROM receipts WHERE sender = ? AND number <= ?", [sender, number - i64::from(max)])?;
    Ok(())
}
