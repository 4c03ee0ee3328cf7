//! Sending records and cards to those who need them.

use super::merging::Merged;
use super::rules::Membership;
use super::wire::{Entry, GroupMail, Records};
use crate::error::Result;
use crate::messaging;
use crate::messaging::model::{Group, Update};
use crate::messaging::{Audience, encryption};
use crate::oceanbus::OpenId;
use crate::profile::Context;
use crate::profile::database::Db;

/// These keep each piece of mail within a message's length.
const RECORD_BYTES_AT_ONCE: usize = 40_000;
const CARDS_AT_ONCE: usize = 20;

/// Tells everyone whom it concerns of a change of ours. The last `count` entries are the new ones.
pub fn publish(db: &Db, merged: &Merged, count: usize) -> Result<()> {
    let group = &merged.after;
    let earlier = merged.before.as_ref().map(Group::others).unwrap_or_default();
    let (staying, removed): (Vec<_>, Vec<_>) = earlier.into_iter().partition(|it| group.member(it).is_some());
    let added: Vec<_> = group.others().into_iter().filter(|it| !staying.contains(it)).collect();

    // A stranger's group has no keys here but those of the members who have written, and they pass it on.
    let fresh: Vec<_> = merged.entries.iter().skip(merged.entries.len() - count).collect();
    send_records(db, group, &staying, &fresh, group.is_accepted)?;
    send_all(db, group, &merged.entries, [added.clone(), removed].concat())?;
    if added.is_empty() {
        return Ok(());
    }
    let audience = |members: &[OpenId]| Audience::in_group(group.clone()).narrowed(|it| members.contains(it));
    send_cards(db, &audience(&staying), &added)?;
    let newcomers = audience(&added);
    send_cards(db, &newcomers, &group.others())?;
    let timer = db.timer(&newcomers.conversation)?;
    if timer.set_at > 0 {
        newcomers.post_update(db, serde_json::to_string(&Update::Timer(timer))?)?;
    }
    Ok(())
}

/// Sends all records to all members, and to anyone whose addition has turned out to be void.
pub fn announce(db: &Db, merged: &Merged) -> Result<()> {
    let group = &merged.after;
    let mut recipients = group.others();
    for seat in merged.before.iter().flat_map(Group::members) {
        let is_void = !group.seats.iter().any(|it| it.address == seat.address && it.number == seat.number);
        if is_void && seat.address != group.own_address && !recipients.contains(&seat.address) {
            recipients.push(seat.address.clone());
        }
    }
    send_all(db, group, &merged.entries, recipients)
}

/// Answers those whose mail has shown other records than ours. It waits for the next turn of upkeep, by when a change
/// that was on its way has usually arrived.
pub fn reconcile(cx: &Context) -> Result<()> {
    if !cx.read(|db| db.has_other_digests())? {
        return Ok(());
    }
    cx.write(|db| {
        for differing in db.take_other_digests()?.chunk_by(|(one, _), (other, _)| one == other) {
            let group = db.stored_group(&differing[0].0)?;
            let addresses = differing.iter().map(|(_, address)| address.clone());
            let (members, mut others): (Vec<_>, Vec<_>) = addresses.partition(|it| group.member(it).is_some());
            if let Some(membership) = Membership::of(&db.group_records(&group.id)?) {
                send_records(db, &group, &members, &membership.counted, false)?;
            }
            // Someone we do not know of may be a new member. They are only asked, and former members not even that.
            others.retain(|address| !group.has_left() && group.seats.iter().all(|seat| seat.address != *address));
            send_records(db, &group, &others, &[], false)?;
        }
        Ok(())
    })
}

/// Leaves out whoever has been sent these very records.
fn send_all(db: &Db, group: &Group, entries: &[Entry], recipients: Vec<OpenId>) -> Result<()> {
    let mut untold = Vec::new();
    for address in recipients {
        if db.claim_telling(&group.id, &address, &group.digest)? {
            untold.push(address);
        }
    }
    match Membership::of(entries) {
        Some(membership) if !untold.is_empty() => send_records(db, group, &untold, &membership.counted, false),
        _ => Ok(()),
    }
}

fn send_records(db: &Db, group: &Group, to: &[OpenId], entries: &[&Entry], fresh: bool) -> Result<()> {
    let post = |records, digest| {
        let mail = GroupMail::Records(Records { group: group.id.clone(), records, digest, fresh });
        messaging::post_update_to(db, &group.own_address, to, mail.write()?)
    };
    let mut batch = Vec::new();
    let mut bytes = 0;
    for entry in entries {
        if bytes + entry.signed.record.len() > RECORD_BYTES_AT_ONCE && !batch.is_empty() {
            post(std::mem::take(&mut batch), None)?;
            bytes = 0;
        }
        bytes += entry.signed.record.len();
        batch.push(entry.signed.clone());
    }
    post(batch, Some(group.digest.clone()))
}

fn send_cards(db: &Db, audience: &Audience, owners: &[OpenId]) -> Result<()> {
    if audience.recipients.is_empty() {
        return Ok(());
    }
    let mut cards = Vec::new();
    for address in owners.iter().filter(|owner| audience.recipients != std::slice::from_ref(*owner)) {
        if let Some(introduction) = encryption::introduction(db, address)? {
            cards.push((address.clone(), introduction.card));
        }
    }
    for cards in cards.chunks(CARDS_AT_ONCE) {
        audience.post_update(db, GroupMail::Cards { cards: cards.to_vec() }.write()?)?;
    }
    Ok(())
}
