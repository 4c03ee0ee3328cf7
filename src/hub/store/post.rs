//! Putting a message into a mailbox, once.

use std::time::Duration;

use rusqlite::Connection;
use sha2::{Digest, Sha256};

use super::agents::{self, AgentId};
use super::clock::Moment;
use super::numbers::Numbering;
use super::{MIB, directory, execute, value};
use crate::hub::failure::Failure;
use crate::hub::settings::Settings;
use crate::wire::api;

/// What a row and its index entries cost beside the content, so that empty messages count too.
const ROW_BYTES: i64 = 256;
/// Registering is cheap, so a flooder can have many allowances. The second half of the database is kept for light senders.
const SHRINKAGE_WHEN_HALF_FULL: i64 = 256;
const WAIT_FOR_ROOM: Duration = Duration::from_secs(10);

pub struct Letter {
    pub sender: AgentId,
    /// `None` means the sender's default OpenID.
    pub from: Option<String>,
    pub to: String,
    pub client_msg_id: String,
    pub content: String,
    pub posted_at: Moment,
}

pub enum Posted {
    To(AgentId),
    Repeat,
}

pub fn post(
    database: &Connection,
    letter: &Letter,
    numbering: Numbering,
    settings: &Settings,
) -> Result<Posted, Failure> {
    let sender = letter.sender.0;
    let from = sending_address(database, letter)?;
    let digest = Sha256::digest(format!("{from} {}", letter.client_msg_id));
    let receipt = &digest[..16];
    // First, because a message that was delivered stays so, whatever has changed since.
    if value(database, "SELECT EXISTS (SELECT 1 FROM receipts WHERE sender = ? AND digest = ?)", (sender, receipt))? {
        return Ok(Posted::Repeat);
    }
    let recipient = agents::owner(database, &letter.to)?.ok_or(Failure::UnknownOpenId)?;
    if api::length(&letter.content) > settings.max_content.get() as usize {
        return Err(Failure::TooLong(settings.max_content.get()));
    }
    if agents::has_blocked(database, recipient, letter.sender)? {
        return Err(Failure::Blocked);
    }
    check_room(database, letter, recipient, settings)?;

    keep_receipt(database, sender, receipt, settings.message_ids_per_sender.get())?;
    let is_for_directory: bool = value(database, "SELECT directory = ? FROM hub", [recipient.0])?;
    if !is_for_directory {
        store(database, numbering, letter, recipient, [&from, &letter.to], &letter.content)?;
        return Ok(Posted::To(recipient));
    }
    if let Some(answer) = directory::answer(database, letter, settings)? {
        // The one who asked pays for the room, so that unfetched answers cannot fill the hub.
        store(database, numbering, letter, letter.sender, [&letter.to, &from], &answer)?;
    }
    Ok(Posted::To(letter.sender))
}

/// A mailbox is given out oldest first, so one sender's part of it bounds how long that sender can keep others waiting.
fn check_room(database: &Connection, letter: &Letter, recipient: AgentId, settings: &Settings) -> Result<(), Failure> {
    let sender = letter.sender.0;
    let size = size_of(&letter.content);
    let unfetched: i64 = value(database, "SELECT unfetched_bytes FROM agents WHERE id = ?", [sender])?;
    let allowance = i64::from(settings.unfetched_mib_per_sender.get()) * MIB;
    let is_heavy = unfetched > allowance / SHRINKAGE_WHEN_HALF_FULL;
    if unfetched + size > allowance || (is_heavy && is_half_full(database, settings)?) {
        return Err(Failure::RateLimited { setting: "unfetched_mib_per_sender", wait: WAIT_FOR_ROOM });
    }
    let sql = "SELECT coalesce(sum(bytes), 0) FROM backlogs WHERE sender = ? AND recipient = ?";
    let backlog: i64 = value(database, sql, [sender, recipient.0])?;
    if backlog + size > i64::from(settings.unfetched_mib_per_pair.get()) * MIB {
        return Err(Failure::Backlog);
    }
    Ok(())
}

fn is_half_full(database: &Connection, settings: &Settings) -> rusqlite::Result<bool> {
    let pragma = |sql| value::<i64>(database, sql, []);
    let used_pages = pragma("PRAGMA page_count")? - pragma("PRAGMA freelist_count")?;
    let used = used_pages * pragma("PRAGMA page_size")?;
    Ok(used > i64::from(settings.max_database_mib.get()) * MIB / 2)
}

/// Stores `letter`, or the answer to it, at its sender's expense.
fn store(
    database: &Connection,
    numbering: Numbering,
    letter: &Letter,
    recipient: AgentId,
    [from, to]: [&str; 2],
    content: &str,
) -> rusqlite::Result<usize> {
    let seq = numbering.next(database)?;
    let now = letter.posted_at;
    execute(
        database,
        "INSERT INTO mail (seq, sender, recipient, created_at, stored_at, size, from_open_id, to_open_id, content)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (seq, letter.sender.0, recipient.0, now.wall, now.stamp(), size_of(content), from, to, content),
    )
}

pub fn size_of(content: &str) -> i64 {
    content.len() as i64 + ROW_BYTES
}

fn sending_address(database: &Connection, letter: &Letter) -> Result<String, Failure> {
    let Some(from) = &letter.from else {
        return Ok(agents::default_open_id(database, letter.sender)?);
    };
    match agents::owner(database, from)? {
        Some(owner) if owner == letter.sender => Ok(from.clone()),
        Some(_) => Err(Failure::SenderNotOwned),
        None => Err(Failure::SenderInvalid),
    }
}

fn keep_receipt(database: &Connection, sender: i64, digest: &[u8], most: u32) -> rusqlite::Result<()> {
    let number: i64 = value(database, "UPDATE agents SET sent = sent + 1 WHERE id = ? RETURNING sent", [sender])?;
    execute(database, "INSERT INTO receipts (sender, number, digest) VALUES (?, ?, ?)", (sender, number, digest))?;
    execute(database, "DELETE FROM receipts WHERE sender = ? AND number <= ?", [sender, number - i64::from(most)])?;
    Ok(())
}
