//! Keeping a protocol's steps in order. A lost message comes again after those that followed it, and a step that was
//! applied before it would leave the two sides in different states. Text never waits.

use super::messages::{Incoming, Unsealed};
use super::rules::PeerKeys;
use super::wire::Item;
use crate::error::Result;
use crate::messaging::protocol::{self, Reading};
use crate::profile::database::Db;

/// After this the sender is taken to be gone, and its steps are applied as they are.
const LONGEST_WAIT: chrono::Duration = chrono::Duration::days(1);
const MOST_FROM_EACH: u32 = 200;

/// Call it once the message's number is among those that we have. Returns what may be stored now, in order.
pub fn put_in_order(db: &Db, peer: &mut PeerKeys, message: Option<Unsealed>) -> Result<Vec<Incoming>> {
    let mut ready = Vec::new();
    match message {
        Some(message) if must_wait(db, peer, &message.item)? => {
            let is_new = db.add_early_message(peer, &message)?;
            peer.channel.early += u32::from(is_new);
        }
        Some(message) => ready.push(message.into_incoming(&peer.address)),
        None => {}
    }
    if peer.channel.early > 0 {
        let channel = &peer.channel;
        let through = if channel.early > MOST_FROM_EACH { i64::MAX } else { channel.have.whole_through() };
        ready.extend(release(db, peer, through)?);
    }
    Ok(ready)
}

fn must_wait(db: &Db, peer: &PeerKeys, item: &Item) -> Result<bool> {
    let channel = &peer.channel;
    if channel.have.whole_through() >= item.number {
        return Ok(false);
    }
    match protocol::read(&item.body) {
        Reading::Known(body) if body.needs_order() => Ok(true),
        Reading::Known(_) if channel.early > 0 => db.has_early_message_below(peer, item.number),
        _ => Ok(false),
    }
}

fn release(db: &Db, peer: &mut PeerKeys, through: i64) -> Result<Vec<Incoming>> {
    let taken = db.take_early_messages(peer, through)?;
    let channel = &mut peer.channel;
    channel.early = channel.early.saturating_sub(u32::try_from(taken.len()).unwrap_or(u32::MAX));
    Ok(taken.into_iter().flatten().map(|early| early.into_incoming(&peer.address)).collect())
}

pub fn has_overdue_messages(db: &Db) -> Result<bool> {
    Ok(!db.senders_of_early_messages(db.now - LONGEST_WAIT)?.is_empty())
}

pub fn take_overdue_messages(db: &Db) -> Result<Vec<Incoming>> {
    let mut messages = Vec::new();
    for (address, via) in db.senders_of_early_messages(db.now - LONGEST_WAIT)? {
        let mut peer = db.peer_keys(&address)?;
        peer.select(&via);
        messages.extend(release(db, &mut peer, i64::MAX)?);
        db.save_peer_keys(&mut peer)?;
    }
    Ok(messages)
}
