//! Telling others that the user types, has read, or has a new name. Typing and reading are told to contacts alone.

use std::collections::{BTreeMap, BTreeSet};

use chrono::Duration;

use super::model::header::later_than;
use super::model::{ConversationId, Update, content};
use super::party::Party;
use super::sealed::Audience;
use super::{encryption, post_update_to};
use crate::api::event::Event;
use crate::error::Result;
use crate::oceanbus::OpenId;
use crate::profile::database::{Db, StateKey};
use crate::profile::{Context, checked_name};

/// The other side shows it for 8 seconds, so it is worth repeating a little sooner.
pub const TYPING_EVERY: std::time::Duration = std::time::Duration::from_secs(6);
const TYPING_IS_STALE: Duration = Duration::seconds(8);
/// A larger group would spend more on typing than on messages.
const LARGEST_GROUP_FOR_TYPING: usize = 20;

/// Call it at most once in [`TYPING_EVERY`].
pub fn announce_typing(cx: &Context, party: &Party) -> Result<()> {
    if cx.settings().send_typing == Some(false) || !party.can_be_written_to() {
        return Ok(());
    }
    let conversation = party.conversation()?;
    let audience = cx.read(|db| {
        let mut audience = Audience::of(cx, db, &conversation)?;
        let candidates = std::mem::take(&mut audience.recipients);
        if candidates.len() < LARGEST_GROUP_FOR_TYPING && audience.group.as_ref().is_none_or(|it| it.is_accepted) {
            for address in candidates {
                if may_be_told(cx, db, &address)? && encryption::is_at_hand(db, &address)? {
                    audience.recipients.push(address);
                }
            }
        }
        Ok(audience)
    })?;
    if audience.recipients.is_empty() {
        return Ok(());
    }
    cx.write(|db| {
        if !encryption::spend_on_typing(db, audience.recipients.len())? {
            return Ok(());
        }
        audience.post_aside(db, &content::write_status("typing_start", ""), Some(db.now + TYPING_IS_STALE))
    })
}

/// Queues a read receipt for each author whose messages the user has read. Returns whether it queued any.
pub(super) fn queue_read_receipts(cx: &Context) -> Result<bool> {
    let due = |db: &Db| {
        let mut due = Vec::new();
        for read in db.unreported_reads()? {
            if encryption::may_report_reads(db, &read.author)? {
                due.push(read);
            }
        }
        Ok(due)
    };
    if cx.read(due)?.is_empty() {
        return Ok(false);
    }
    cx.write(|db| {
        let mut has_queued = false;
        for read in due(db)? {
            db.forget_unreported_read(read.position)?;
            if cx.settings().send_read_receipts == Some(false) || !may_be_told(cx, db, &read.author)? {
                continue;
            }
            let audience = Audience::of(cx, db, &read.conversation)?.narrowed(|address| *address == read.author);
            if audience.group.as_ref().is_none_or(|group| group.is_accepted && !group.has_left()) {
                audience.post_aside(db, &serde_json::to_string(&Update::Read { id: read.id })?, None)?;
                encryption::spend_on_read(db, &read.author)?;
                has_queued = true;
            }
        }
        Ok(has_queued)
    })
}

fn may_be_told(cx: &Context, db: &Db, address: &OpenId) -> Result<bool> {
    Ok(cx.roster().owner(address).is_some() && !db.is_blocked(address)? && encryption::can_seal_to(db, address)?)
}

/// Changes the user's name, and tells those with a key whom they have written to or share a group with. Returns how
/// many those are.
pub fn set_own_name(cx: &Context, name: &str) -> Result<usize> {
    let name = checked_name(name)?;
    cx.rename_identity(&name)?;
    cx.write(|db| {
        let at = later_than(db.state(StateKey::NamedAt)?, db.now.timestamp_millis());
        db.set_state(StateKey::NamedAt, at)?;
        let mut by_own_address = BTreeMap::<_, BTreeSet<_>>::new();
        for (address, peer) in db.peers()? {
            if peer.written_to && !peer.blocked && encryption::can_seal_to(db, &address)? {
                let from = Audience::of(cx, db, &ConversationId::with(&address))?.from;
                by_own_address.entry(from).or_default().insert(address);
            }
        }
        for group in db.groups()?.into_iter().filter(|group| group.is_accepted && !group.has_left()) {
            by_own_address.entry(group.own_address.clone()).or_default().extend(group.others());
        }
        let content = serde_json::to_string(&Update::Name { name: name.clone(), at })?;
        let mut told = 0;
        for (from, recipients) in by_own_address {
            told += recipients.len();
            post_update_to(db, &from, &Vec::from_iter(recipients), content.clone())?;
        }
        db.log(Event::NameChanged)?;
        Ok(told)
    })
}
