//! Adding records to a group, ours or others', with all that follows from them.

use std::collections::{HashMap, HashSet};

use chrono::Duration;

use super::rules::{MOST_ACTS, Membership};
use super::wire::{Change, Entry, Records, SIGNATURE_LABEL, Signed};
use super::{notices, sharing};
use crate::api::event::Event;
use crate::error::Result;
use crate::messaging;
use crate::messaging::model::header::highest_clock;
use crate::messaging::model::{ConversationId, Group, GroupId};
use crate::messaging::protocol::Arrival;
use crate::messaging::{Hearing, encryption};
use crate::oceanbus::OpenId;
use crate::profile::Context;
use crate::profile::database::Db;
use crate::profile::database::columns::time;

/// A group with more takes only those that end a seat or a grant, so that merging stays quick.
pub const MOST_RECORDS: usize = 5_000;
/// From one author. Each needs a seat of its own, unless it is made in bad faith.
const MOST_LEAVES: usize = 50;
/// Those that do not hold may yet come to, but anyone who knows the group's id can make them.
const MOST_VOID_RECORDS: usize = 500;
/// For so long a change of ours may have crossed another's.
const MAY_HAVE_CROSSED: Duration = Duration::days(30);

/// A group before and after new records.
pub struct Merged {
    pub before: Option<Group>,
    pub after: Group,
    pub entries: Vec<Entry>,
}

/// `from` has sent the new entries, unless they are ours. `None` while they give the user no seat.
pub fn merge(
    cx: &Context,
    db: &Db,
    id: &GroupId,
    mut entries: Vec<Entry>,
    new: Vec<Entry>,
    from: Option<&OpenId>,
    hearing: Hearing,
) -> Result<Option<Merged>> {
    let known = entries.len();
    for entry in new {
        db.add_group_record(&entry)?;
        entries.push(entry);
    }
    let Some(membership) = Membership::of(&entries) else { return Ok(None) };
    let before = db.group(id)?;
    let Some(after) = group_of(cx, db, id, &membership, before.as_ref(), from)? else { return Ok(None) };
    if before.as_ref().is_some_and(|before| before.digest == after.digest && before.is_accepted == after.is_accepted) {
        return Ok(Some(Merged { before, after, entries }));
    }
    if after.is_accepted {
        messaging::pin_members(db, &after)?;
    }
    messaging::regroup(cx, db, before.as_ref(), &after, hearing)?;
    if let Some(entry) = membership.valid.last() {
        db.see_group_clock(id, entry.record.clock)?;
    }
    // The stored one has the names that the members have given themselves.
    let after = db.stored_group(id)?;
    let earlier = Membership::of(&entries[..known]);
    notices::bring_up_to_date(cx, db, before.as_ref().zip(earlier.as_ref()), &after, &membership)?;
    // Whoever was removed may hold an invitation.
    if entries[known..].iter().any(|entry| is_removal(entry) && membership.valid.contains(&entry)) {
        db.expire_group_invitations(id)?;
    }
    messaging::release_withheld(cx, db, &after)?;
    db.log(Event::HistoryRevised.within(&ConversationId::Group(id.clone())))?;
    Ok(Some(Merged { before, after, entries }))
}

fn is_removal(entry: &Entry) -> bool {
    matches!(entry.record.change, Change::Remove { .. })
}

fn group_of(
    cx: &Context,
    db: &Db,
    id: &GroupId,
    membership: &Membership,
    before: Option<&Group>,
    from: Option<&OpenId>,
) -> Result<Option<Group>> {
    let identity = encryption::own_identity(cx)?;
    let main = &cx.identity()?.openid;
    // The adder may know us by another of our addresses.
    let own_seats = || membership.seats.iter().filter(|seat| seat.address == *main || seat.identity == identity);
    let own_seat = own_seats().find(|seat| seat.ended.is_none()).or_else(|| own_seats().next_back());
    let Some(own_address) = own_seat.map(|seat| &seat.address).or(before.map(|group| &group.own_address)) else {
        return Ok(None);
    };
    // Anyone can write a friend's address into a record, so only mail from that address shows who the adder is.
    let adder = own_seat.and_then(|seat| membership.source_of(seat)).map(|entry| &entry.record.author);
    let adder = from.filter(|from| Some(*from) == adder);
    let is_from_friend = match adder {
        Some(adder) => cx.roster().owner(adder).is_some() || db.is_written_to(adder)?,
        None => false,
    };
    Ok(Some(Group {
        id: id.clone(),
        name: membership.name.clone(),
        own_address: own_address.clone(),
        digest: membership.digest(),
        added_by: adder.or(before.and_then(|group| group.added_by.as_ref())).or(from).cloned(),
        is_accepted: is_from_friend || before.map_or(from.is_none(), |group| group.is_accepted),
        seats: membership.seats.clone(),
    }))
}

/// Takes in the records that another member has sent.
pub fn receive(cx: &Context, db: &Db, arrival: &Arrival, mail: &Records) -> Result<()> {
    let from = &arrival.mail.from;
    let id = &mail.group;
    let entries = db.group_records(id)?;
    let new = new_entries(db, from, mail, &entries)?;
    let hearing = hearing(arrival, mail, &new);
    let Some(merged) = merge(cx, db, id, entries, new, Some(from), hearing)? else {
        return db.keep_latest_stray_records(MOST_RECORDS + MOST_VOID_RECORDS);
    };
    let Some(digest) = &mail.digest else { return Ok(()) };
    let is_in_step = *digest == merged.after.digest;
    if is_in_step {
        db.claim_telling(id, from, digest)?;
    } else {
        db.note_other_digest(id, from, digest)?;
    }
    // Where changes have crossed, each author may know of members that the other does not.
    let has_learnt = merged.before.as_ref().is_some_and(|before| before.digest != merged.after.digest);
    if has_learnt && !(mail.fresh && is_in_step) && merged.after.is_accepted && has_changed_it_lately(db, &merged) {
        sharing::announce(db, &merged)?;
    }
    Ok(())
}

fn hearing(arrival: &Arrival, mail: &Records, new: &[Entry]) -> Hearing {
    let are_senders_own = new.iter().all(|entry| entry.record.author == arrival.mail.from);
    let is_first_hand = are_senders_own && mail.fresh && !arrival.is_repair;
    // By its record's time, a leave would shut out what had waited before it in the outbox.
    if !new.iter().any(is_removal) && new.iter().any(|entry| matches!(entry.record.change, Change::Leave { .. })) {
        Hearing::OfLeaving(arrival.at)
    } else if is_first_hand {
        Hearing::FromRemover(arrival.at)
    } else {
        Hearing::Otherwise(arrival.at)
    }
}

fn has_changed_it_lately(db: &Db, merged: &Merged) -> bool {
    let ours = merged.entries.iter().filter(|entry| entry.record.author == merged.after.own_address);
    ours.map(|entry| entry.record.time).max().is_some_and(|at| db.now - time(at) < MAY_HAVE_CROSSED)
}

fn new_entries(db: &Db, from: &OpenId, mail: &Records, known: &[Entry]) -> Result<Vec<Entry>> {
    let is_out = db.group(&mail.group)?.is_some_and(|group| group.member(from).is_none());
    let has_had_seat = known.iter().flat_map(|it| it.record.change.members()).any(|it| it.address == *from);
    let mut new: Vec<Entry> = Vec::new();
    for entry in mail.records.iter().cloned().filter_map(Entry::read) {
        let is_known = known.iter().chain(&new).any(|other| other.id == entry.id);
        // Leaving lists what is kept, so by leaving again a former admin could undo all that they had done.
        let is_own_leave = matches!(entry.record.change, Change::Leave { .. }) && entry.record.author == *from;
        let leaves_again = is_out && has_had_seat && is_own_leave;
        let is_wanted = !is_known && !leaves_again && entry.group() == mail.group;
        if is_wanted && entry.record.clock <= highest_clock(db.now) && is_signed(&entry) {
            new.push(entry);
        }
    }
    Ok(within_limits(known, new))
}

/// Nobody can fill the group so that it would not take their removal.
fn within_limits(known: &[Entry], new: Vec<Entry>) -> Vec<Entry> {
    let all = [known, &new].concat();
    let valid = Membership::of(&all).map(|membership| membership.valid).unwrap_or_default();
    let valid: HashSet<_> = valid.iter().map(|entry| &entry.id).collect();
    let mut void_count = 0;
    let mut counts = HashMap::<_, usize>::new();
    let mut kept = Vec::new();
    for (index, entry) in all.iter().enumerate() {
        let change = &entry.record.change;
        let is_leaving = matches!(change, Change::Leave { .. });
        let (count, most) = if valid.contains(&entry.id) {
            let own = counts.entry((&entry.record.author, is_leaving)).or_default();
            (own, if is_leaving { MOST_LEAVES } else { MOST_ACTS + 1 })
        } else {
            (&mut void_count, MOST_VOID_RECORDS)
        };
        *count += 1;
        if index >= known.len() && *count <= most && (index < MOST_RECORDS + MOST_VOID_RECORDS || change.is_ending()) {
            kept.push(entry.clone());
        }
    }
    kept
}

fn is_signed(entry: &Entry) -> bool {
    let Signed { record, signature } = &entry.signed;
    encryption::is_signed_by(&entry.record.identity, SIGNATURE_LABEL, record, signature)
}
