//! The user's changes to a group. Each is a record, which is stored and queued for the members in one transaction.

use super::merging::{self, MOST_RECORDS};
use super::rules::{MOST_ACTS, MOST_MEMBERS, Membership};
use super::sharing;
use super::wire::{Change, Entry, LONGEST_NAME, Member, Record, SIGNATURE_LABEL, Signed};
use crate::api::event::Event;
use crate::error::{Error, Result};
use crate::messaging::encryption::{self, Security};
use crate::messaging::model::{ConversationId, Group, GroupId, Role, Seat};
use crate::oceanbus::OpenId;
use crate::profile::database::Db;
use crate::profile::{Context, Person, checked_name};
use crate::{messaging, text};

/// Asks the hub for the cards that are missing.
pub fn create(cx: &Context, name: &str, people: &[Person]) -> Result<Group> {
    let name = checked_group_name(cx, name)?;
    let identity = cx.identity()?;
    cx.require_everyone("groups.create")?;
    super::asking::to_create(cx, &name, people)?;
    let people = newcomers(cx, people, std::slice::from_ref(&identity.openid))?;
    cx.write(|db| {
        let own_key = encryption::own_identity(cx)?;
        let creator =
            Member { address: identity.openid.clone(), identity: own_key, name: identity.name.clone(), seat: 1 };
        let mut members = vec![creator];
        for person in &people {
            members.push(introduce(db, person, 1)?);
        }
        let change = Change::Create { name, nonce: fastrand::u32(..), members };
        let clock = db.now.timestamp_millis().max(0);
        let entry = sign(cx, db, None, &identity.openid, None, clock, change)?;
        commit(cx, db, &entry.group(), Vec::new(), vec![entry])
    })
}

/// Asks the hub for the cards that are missing. Those who are members already are passed over.
pub fn add(cx: &Context, id: &GroupId, people: &[Person]) -> Result<Group> {
    let group = cx.read(|db| db.stored_group(id))?;
    refuse_unless_admin(&group)?;
    let members: Vec<_> = group.members().map(|seat| seat.address.clone()).collect();
    let people = newcomers(cx, people, &members)?;
    cx.write(|db| add_known(cx, db, id, &people))
}

/// For people whose cards are here.
pub(super) fn add_known(cx: &Context, db: &Db, id: &GroupId, people: &[Person]) -> Result<Group> {
    change(cx, db, id, |group, membership| {
        refuse_unless_admin(group)?;
        let mut members = Vec::new();
        for person in people {
            if group.member(person.address()?).is_none() {
                members.push(introduce(db, person, membership.last_seat(person.address()?) + 1)?);
            }
        }
        refuse_too_many(group.members().count() + members.len())?;
        Ok(if members.is_empty() { Vec::new() } else { vec![Change::Add { members }] })
    })
}

pub fn remove(cx: &Context, id: &GroupId, addresses: &[OpenId]) -> Result<Group> {
    let removal = |group: &Group, membership: &Membership, address: &OpenId| {
        refuse_unless_admin(group)?;
        seat_of(cx, group, address)?;
        if *address == group.own_address {
            return Err(Error::failed(phrase!("group.leave_instead")));
        }
        if !membership.may_remove(&group.own_address, address) {
            return Err(Error::failed(phrase!("group.senior_admin", name = group.name_of(&cx.roster(), address))));
        }
        let seat = membership.last_seat(address);
        Ok(Change::Remove { address: address.clone(), seat, kept: membership.acts_of(address) })
    };
    let addresses = std::collections::BTreeSet::from_iter(addresses);
    cx.write(|db| change(cx, db, id, |group, it| addresses.iter().map(|address| removal(group, it, address)).collect()))
}

/// Whether the user may remove this member. An admin can be removed only by one who was named before them.
pub fn may_remove(cx: &Context, group: &Group, address: &OpenId) -> Result<bool> {
    let entries = cx.read(|db| db.group_records(&group.id))?;
    Ok(Membership::of(&entries).is_some_and(|membership| membership.may_remove(&group.own_address, address)))
}

pub fn rename(cx: &Context, id: &GroupId, name: &str) -> Result<Group> {
    let name = checked_group_name(cx, name)?;
    cx.write(|db| {
        change(cx, db, id, |group, _| {
            refuse_unless_admin(group)?;
            Ok(if group.name == name { Vec::new() } else { vec![Change::Rename { name }] })
        })
    })
}

pub fn set_admin(cx: &Context, id: &GroupId, addresses: &[OpenId], is_admin: bool) -> Result<Group> {
    cx.write(|db| {
        change(cx, db, id, |group, membership| {
            if own_seat(group)?.role != Role::Creator {
                return Err(Error::failed(phrase!("group.only_creator", name = text::inert_line(&group.name))));
            }
            let mut changes = Vec::new();
            for address in std::collections::BTreeSet::from_iter(addresses) {
                let seat = seat_of(cx, group, address)?;
                match (seat.role, is_admin) {
                    (Role::Member, true) => changes.push(promotion(seat)),
                    (Role::Admin, false) => {
                        changes.push(Change::Demote { address: address.clone(), kept: membership.acts_of(address) });
                    }
                    (Role::Creator, false) => return Err(Error::failed(phrase!("group.creator_stays_admin"))),
                    _ => {}
                }
            }
            Ok(changes)
        })
    })
}

/// The history stays. A creator who is the only admin first makes the longest-standing member one.
pub fn leave(cx: &Context, id: &GroupId) -> Result<Group> {
    cx.write(|db| {
        let group = db.stored_group(id)?;
        let Some(own) = group.own_seat() else { return Ok(group) };
        // It would come after the leave, and so count for nobody.
        if let Some(waiting) = db.message_awaiting_file(&ConversationId::Group(id.clone()))? {
            let name = text::inert_line(&group.name);
            return Err(Error::failed(phrase!("group.file_still_going", name = name, id = waiting)));
        }
        let others = || group.members().filter(|seat| seat.address != group.own_address);
        if own.role == Role::Creator
            && !others().any(Seat::is_admin)
            && let Some(heir) = others().next()
        {
            change(cx, db, id, |_, _| Ok(vec![promotion(heir)]))?;
        }
        change(cx, db, id, |group, membership| {
            let own_seats =
                group.seats.iter().filter(|seat| seat.address == own.address && seat.identity == own.identity);
            let seat = own_seats.map(|seat| seat.number).max().unwrap_or(own.number);
            Ok(vec![Change::Leave { seat, kept: membership.acts_of(&own.address) }])
        })
    })
}

/// Takes a stranger's group out of Requests.
pub fn accept(cx: &Context, id: &GroupId) -> Result<Group> {
    cx.write(|db| {
        messaging::accept_group(db, id)?;
        db.stored_group(id)
    })
}

/// Hides a stranger's group from Requests until more comes. Nobody is told.
pub fn ignore(cx: &Context, id: &GroupId) -> Result<()> {
    let conversation = ConversationId::Group(id.clone());
    cx.write(|db| {
        db.ignore(&conversation)?;
        db.log(Event::HistoryRevised.within(&conversation))
    })
}

/// Makes the changes that `decide` gives for the group as it stands.
fn change(
    cx: &Context,
    db: &Db,
    id: &GroupId,
    decide: impl FnOnce(&Group, &Membership) -> Result<Vec<Change>>,
) -> Result<Group> {
    let group = db.stored_group(id)?;
    let name = text::inert_line(&group.name).into_owned();
    let entries = db.group_records(id)?;
    let membership = Membership::of(&entries).ok_or_else(|| Error::failed(phrase!("group.damaged", name = name)))?;
    let changes = decide(&group, &membership)?;
    if changes.is_empty() {
        return Ok(group);
    }
    if own_seat(&group)?.identity != encryption::own_identity(cx)? {
        return Err(Error::failed(phrase!("group.other_keys", name = name)));
    }
    let mut new = Vec::new();
    let mut clock = membership.valid.last().map_or(0, |entry| entry.record.clock);
    for change in changes {
        clock = db.next_group_clock(id)?.max(clock + 1);
        let is_leaving = matches!(change, Change::Leave { .. });
        if !is_leaving {
            messaging::accept_group(db, id)?;
        }
        let is_full = membership.valid.len() + new.len() >= MOST_RECORDS && !change.is_ending();
        if is_full || (!is_leaving && membership.acts_of(&group.own_address).len() + new.len() >= MOST_ACTS) {
            return Err(Error::failed(phrase!("group.too_many_changes", name = name)));
        }
        let grant = membership.grant_of(&group.own_address).filter(|_| !is_leaving).cloned();
        new.push(sign(cx, db, Some(id), &group.own_address, grant, clock, change)?);
    }
    commit(cx, db, id, entries, new)
}

fn sign(
    cx: &Context,
    db: &Db,
    group: Option<&GroupId>,
    author: &OpenId,
    grant: Option<String>,
    clock: i64,
    change: Change,
) -> Result<Entry> {
    let identity = encryption::own_identity(cx)?;
    let time = db.now.timestamp_millis().max(0);
    let record = Record { group: group.cloned(), author: author.clone(), identity, clock, time, grant, change };
    let record = serde_json::to_string(&record)?;
    let signature = encryption::sign_statement(cx, SIGNATURE_LABEL, &record)?;
    Entry::read(Signed { record, signature }).ok_or_else(|| Error::failed(phrase!("group.change_too_large")))
}

fn commit(cx: &Context, db: &Db, id: &GroupId, entries: Vec<Entry>, new: Vec<Entry>) -> Result<Group> {
    let count = new.len();
    let merged = merging::merge(cx, db, id, entries, new, None, crate::messaging::Hearing::own(db)?)?;
    let merged = merged.ok_or_else(|| Error::failed(phrase!("group.damaged", name = id.0)))?;
    sharing::publish(db, &merged, count)?;
    Ok(merged.after)
}

/// Each person once, without those who have one of the addresses in `members`, and with their cards looked up.
fn newcomers(cx: &Context, people: &[Person], members: &[OpenId]) -> Result<Vec<Person>> {
    let mut taken = members.to_vec();
    let mut found = Vec::new();
    for person in people {
        let address = person.address()?;
        if !person.addresses.iter().any(|address| taken.contains(address)) {
            taken.push(address.clone());
            found.push(person.clone());
        }
    }
    refuse_too_many(taken.len())?;
    for person in &found {
        let address = person.address()?;
        if matches!(encryption::security(cx, address)?, Security::NotEncrypted | Security::AwaitingCard) {
            encryption::look_up_card(cx, address)?;
        }
    }
    Ok(found)
}

/// What others are told that someone is called. The roster's name for them is the user's own affair, so a name that they
/// have given comes first.
pub fn public_name(db: &Db, person: &Person) -> Result<String> {
    let name = db.claimed_name(person.address()?)?.or_else(|| person.saved_name()).unwrap_or_default();
    Ok(name.chars().take(LONGEST_NAME).collect())
}

fn introduce(db: &Db, person: &Person, seat: u32) -> Result<Member> {
    let address = person.address()?;
    let Some(introduction) = encryption::introduction(db, address)? else {
        let name = person.name();
        let key =
            if encryption::is_protected(db, address)? { key!("group.key_unsettled") } else { key!("group.no_key") };
        return Err(Error::failed(phrase!(key, name = name)));
    };
    let name = public_name(db, person)?;
    Ok(Member { address: address.clone(), identity: introduction.identity, name, seat })
}

fn promotion(seat: &Seat) -> Change {
    let Seat { address, identity, name, number, .. } = seat.clone();
    Change::Promote { member: Member { address, identity, name, seat: number } }
}

fn checked_group_name(cx: &Context, name: &str) -> Result<String> {
    let name = checked_name(name)?;
    if cx.is_contacts_name(&name) {
        return Err(Error::failed(phrase!("group.contacts_name", name = text::inert_line(&name))));
    }
    Ok(name)
}

fn own_seat(group: &Group) -> Result<&Seat> {
    group.own_seat().ok_or_else(|| Error::failed(phrase!("group.not_in_it", name = text::inert_line(&group.name))))
}

fn seat_of<'a>(cx: &Context, group: &'a Group, address: &OpenId) -> Result<&'a Seat> {
    let name = text::inert_line(&group.name);
    let who = || group.name_of(&cx.roster(), address);
    group.member(address).ok_or_else(|| Error::failed(phrase!("group.not_a_member", who = who(), name = name)))
}

pub(super) fn refuse_unless_admin(group: &Group) -> Result<()> {
    if own_seat(group)?.is_admin() {
        return Ok(());
    }
    Err(Error::failed(phrase!("group.only_admins", name = text::inert_line(&group.name))))
}

fn refuse_too_many(count: usize) -> Result<()> {
    if count > MOST_MEMBERS {
        return Err(Error::failed(phrase!("group.too_many", count = count, most = MOST_MEMBERS)));
    }
    Ok(())
}
