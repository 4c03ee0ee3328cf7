//! What a group's members mean for its mail. Members learn of a change at different times, and all must end with the
//! same messages: so mail that does not count is withheld and never dropped, and a new member is sent what was written
//! before its author knew of them.

use std::collections::HashSet;

use chrono::Duration;

use super::encryption::{self, Incoming};
use super::late_mail::Hearing;
use super::model::{Author, ConversationId, Group, GroupId, GroupStamp, Message, MessageId, Seat, Update};
use super::sealed::{Audience, queue_update};
use super::store::outbox::{Handling, OutboxRow};
use super::store::updates::UpdateKind;
use super::{inbox, protocol};
use crate::api::event::Event;
use crate::error::Result;
use crate::oceanbus::OpenId;
use crate::profile::Context;
use crate::profile::database::Db;
use crate::time::Time;

/// How far back a change of members reaches, so that no record with a false date lays history open.
pub(super) const MESSAGES_LOOKED_AT: usize = 2_000;
const UPDATES_LOOKED_AT: i64 = 2_000;
const OLDEST_SENT_LATE: Duration = Duration::days(7);
const LONGEST_MISSED: Duration = Duration::days(3);

/// Where incoming mail belongs.
pub struct Place {
    pub conversation: ConversationId,
    /// Its author has gone since, so it asks for no attention.
    pub is_quiet: bool,
    pub own_address: Option<OpenId>,
}

/// `None` for mail that does not count in its group, at least for now.
pub fn admit(db: &Db, incoming: &Incoming) -> Result<Option<Place>> {
    let from = &incoming.mail.from;
    let Some(stamp) = incoming.header().and_then(|header| header.group.as_ref()) else {
        return Ok(Some(Place { conversation: ConversationId::with(from), is_quiet: false, own_address: None }));
    };
    let is_believed = incoming.protection.is_believed();
    if let Some(group) = db.group_around(&stamp.id, from)? {
        if is_believed && group.digest != stamp.digest {
            db.note_other_digest(&group.id, from, &stamp.digest)?;
        }
        match seat_for(&group, incoming, stamp) {
            Some(seat) if is_in_time(db, &group, seat, incoming)? => {
                if is_believed {
                    db.see_group_clock(&group.id, stamp.clock)?;
                }
                let is_quiet = seat.ended.is_some();
                let own_address = Some(group.own_address);
                return Ok(Some(Place { conversation: ConversationId::Group(group.id), is_quiet, own_address }));
            }
            Some(seat) if is_believed => note_late(db, &group, seat, incoming)?,
            _ => {}
        }
    }
    // What is not believed comes again once the user accepts its key, and what is never repaired is soon stale.
    if is_believed && incoming.is_numbered() {
        db.withhold(&stamp.id.0, incoming)?;
    }
    Ok(None)
}

/// The seat from which the mail was written, if it counts when it comes in time.
fn seat_for<'a>(group: &'a Group, incoming: &Incoming, stamp: &GroupStamp) -> Option<&'a Seat> {
    let from = &incoming.mail.from;
    if *from == group.own_address {
        return None;
    }
    let seat = seat_of(group, from, stamp)?;
    let was_ours_to_read = |own: &Seat| own.ended.is_none_or(|ending| !ending.precedes(stamp));
    if !group.seats.iter().filter(|seat| seat.address == group.own_address).any(was_ours_to_read) {
        return None;
    }
    let Some(ending) = seat.ended else { return Some(seat) };
    // An edit cannot be taken back, so only its arrival decides.
    let counts = !ending.precedes(stamp) || (incoming.is_aside() && incoming.is_numbered());
    // A false date on this would have everyone's messages vanish.
    let is_timer = incoming.header().is_some_and(|header| header.timer.is_some())
        || matches!(Update::read(&incoming.mail.content), Some(Update::Timer(_)));
    (counts && !is_timer).then_some(seat)
}

/// By the server's clock, since only its author vouches for its own date.
fn is_in_time(db: &Db, group: &Group, seat: &Seat, incoming: &Incoming) -> Result<bool> {
    // Whoever has been added again could do the same from their new seat.
    if seat.ended.is_none() || group.member(&seat.address).is_some() {
        return Ok(true);
    }
    let ending = db.ending((&group.id, &seat.address, seat.number))?;
    Ok(ending.is_some_and(|ending| incoming.mail.sent_at.unwrap_or(db.now) < ending.at))
}

/// Has the members asked about it. Words that were never shown can still be deleted by their author.
fn note_late(db: &Db, group: &Group, seat: &Seat, incoming: &Incoming) -> Result<()> {
    let conversation = ConversationId::Group(group.id.clone());
    if let Some(Update::Delete { id }) = Update::read(&incoming.mail.content).filter(|_| incoming.is_aside())
        && db.message_with_id(&conversation, &Author::Peer(seat.address.clone()), &id)?.is_none()
    {
        db.blank_withheld(&conversation, &seat.address, &id)?;
    }
    db.note_late_mail((&group.id, &seat.address, seat.number))
}

fn seat_of<'a>(group: &'a Group, address: &OpenId, stamp: &GroupStamp) -> Option<&'a Seat> {
    group.seats.iter().find(|seat| seat.address == *address && seat.number == stamp.seat)
}

/// Stores a group as its records now have it, and brings history and the outbox into line. Mail that has waited for this
/// is let in by [`release_withheld`], after the caller has added its notices.
pub fn regroup(cx: &Context, db: &Db, before: Option<&Group>, after: &Group, hearing: Hearing) -> Result<()> {
    db.save_group(after)?;
    let missed = note_endings(db, before, after, hearing)?;
    let Some(before) = before else { return Ok(()) };
    let conversation = ConversationId::Group(after.id.clone());
    for address in before.others().iter().filter(|address| after.member(address).is_none()) {
        encryption::stop_sending(db, &conversation, address)?;
        if after.seats.iter().all(|seat| seat.address != *address) {
            db.remove_reactions_by(&conversation, address)?;
        }
    }
    let standing = |seat: &Seat| (seat.address.clone(), seat.number, seat.ended);
    let has_lost_seat = |seat: &Seat| !after.seats.iter().any(|other| standing(other) == standing(seat));
    let is_new = |seat: &&Seat| seat.address != after.own_address && before.member(&seat.address).is_none();
    let newcomers: Vec<_> = after.members().filter(is_new).collect();
    if newcomers.is_empty() && !before.seats.iter().any(has_lost_seat) {
        return Ok(());
    }
    let mut recent = db.history_before(std::slice::from_ref(&conversation), i64::MAX, MESSAGES_LOOKED_AT)?;
    recent.reverse();
    withhold_void_messages(cx, db, after, &missed, &recent)?;
    for newcomer in newcomers {
        send_late(db, after, newcomer, &recent)?;
    }
    Ok(())
}

/// Returns the seats whose ending we have heard of too late, each with the time from which its mail is in doubt.
fn note_endings<'a>(
    db: &Db,
    before: Option<&Group>,
    after: &'a Group,
    hearing: Hearing,
) -> Result<Vec<(&'a Seat, Time)>> {
    let earlier = before.iter().flat_map(|group| &group.seats).filter(|seat| seat.ended.is_some());
    let known: HashSet<_> = earlier.map(|seat| (&seat.address, seat.number)).collect();
    let mut missed = Vec::new();
    for seat in after.seats.iter().filter(|seat| !known.contains(&(&seat.address, seat.number))) {
        let Some(ending) = seat.ended.map(|record| hearing.ending(record)) else { continue };
        db.save_ending((&after.id, &seat.address, seat.number), ending)?;
        if !ending.was_heard_soon_after(ending.at) {
            missed.push((seat, ending.at.max(ending.heard_at - LONGEST_MISSED)));
        }
    }
    Ok(missed)
}

/// Takes a group out of Requests, and takes its word for the keys of the members who have none here yet.
pub fn accept_group(db: &Db, id: &GroupId) -> Result<()> {
    if db.set_group_accepted(id)? {
        pin_members(db, &db.stored_group(id)?)?;
        db.log(Event::HistoryRevised.within(&ConversationId::Group(id.clone())))?;
    }
    Ok(())
}

/// A key that is pinned already stays.
pub fn pin_members(db: &Db, group: &Group) -> Result<()> {
    let cards = db.take_group_cards(&group.id)?;
    for seat in group.members().filter(|seat| seat.address != group.own_address) {
        let card = cards.iter().find(|(address, _)| *address == seat.address).map(|(_, card)| card.as_str());
        encryption::pin_introduced(db, &seat.address, &seat.identity, card)?;
    }
    Ok(())
}

pub fn release_withheld(cx: &Context, db: &Db, group: &Group) -> Result<()> {
    inbox::receive_withheld(cx, db, &group.id.0)
}

/// Takes out what was written from a seat that had ended, or that should never have been given, and what came after an
/// ending that we had `missed`.
fn withhold_void_messages(
    cx: &Context,
    db: &Db,
    group: &Group,
    missed: &[(&Seat, Time)],
    recent: &[Message],
) -> Result<()> {
    for message in recent {
        let (Author::Peer(author), Some(stamp)) = (&message.author, &message.header.group) else { continue };
        let was_written_after = |seat: &Seat| seat.ended.is_some_and(|ending| ending.precedes(stamp));
        let came_after = |seat: &Seat| missed.iter().any(|(ended, at)| *ended == seat && message.at >= *at);
        if seat_of(group, author, stamp).is_some_and(|seat| !was_written_after(seat) && !came_after(seat)) {
            continue;
        }
        if message.protection.is_believed() {
            db.withhold(&group.id.0, &Incoming::of_stored(author, message))?;
        }
        db.remove_message(message.position)?;
        db.undo_timer(message)?;
        if let Some(protocol) = protocol::of(message) {
            protocol.discarded(cx, db, message)?;
        }
        db.log(Event::HistoryRevised.within(&message.conversation))?;
    }
    Ok(())
}

/// Sends a member what we wrote after they were added and before we knew.
fn send_late(db: &Db, group: &Group, member: &Seat, recent: &[Message]) -> Result<()> {
    let to = &member.address;
    let oldest = (db.now - OLDEST_SENT_LATE).timestamp_millis();
    let is_theirs = |stamp: &GroupStamp| member.since.precedes(stamp) && stamp.time > oldest;
    let conversation = ConversationId::Group(group.id.clone());
    let timer = db.timer(&conversation)?;
    for message in recent.iter().filter(|message| message.author == Author::User) {
        if !message.header.group.as_ref().is_some_and(is_theirs) || db.is_deleted_here_alone(message)? {
            // Their adder may not have heard of it.
            if message.header.timer == Some(timer) && !group.has_left() {
                let audience = Audience::in_group(group.clone()).narrowed(|address| address == to);
                audience.post_update(db, serde_json::to_string(&Update::Timer(timer))?)?;
            }
            continue;
        }
        db.forget_cut_off(to, message.position)?;
        if !has_message(db, to, message)? {
            encryption::note_queued(db, to)?;
            let id = MessageId::new(db.now).0;
            let row = OutboxRow::new(id, &group.own_address, to, message.wire_content(), Handling::Sealed);
            db.enqueue(&OutboxRow { message: Some(message.position), ..row }, None)?;
            db.count_recipients(message.position)?;
        }
    }
    for update in db.recent_updates(&conversation, UPDATES_LOOKED_AT)? {
        let is_due = match (update.kind, &update.about) {
            (UpdateKind::Reaction, _) => update.header.group.as_ref().is_some_and(is_theirs),
            (_, Some(id)) => match db.message_with_id(&conversation, &Author::User, id)? {
                Some(message) => has_message(db, to, &message)?,
                None => false,
            },
            (_, None) => false,
        };
        // One that they have already changes nothing when it comes again.
        if is_due {
            queue_update(db, &group.own_address, to, &update)?;
        }
    }
    Ok(())
}

fn has_message(db: &Db, member: &OpenId, message: &Message) -> Result<bool> {
    Ok(db.progress(message)?.iter().any(|(address, _)| address == member))
}
