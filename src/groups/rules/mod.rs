//! What a set of records comes to. It depends on the set alone, and not on the order in which that grew.
//!
//! Each admin acts under a *grant*: the creator under the first record, and the others under their promotion. Whatever
//! ends a grant lists the acts that its author knew of, and all others are void, so a removed admin gains nothing by a
//! false date. An admin can be removed only by one of an earlier grant, which leaves no circle to resolve.

#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};

use super::wire::{Change, Entry, Member, RecordId, short_hash};
use crate::messaging::model::{Moment, Role, Seat};
use crate::oceanbus::OpenId;

pub const MOST_MEMBERS: usize = 100;
/// Of one admin: as many as one record can list.
pub const MOST_ACTS: usize = 1_500;

pub struct Membership<'a> {
    pub name: String,
    pub seats: Vec<Seat>,
    /// The records whose authors once had the right to make them. Members compare and exchange these.
    pub counted: Vec<&'a Entry>,
    /// Those of them that hold, oldest first.
    pub valid: Vec<&'a Entry>,
    /// The grants that have not ended, the earliest first.
    standing: Vec<Grant<'a>>,
}

#[derive(Clone, Copy)]
struct Grant<'a> {
    entry: &'a Entry,
    member: &'a Member,
}

impl<'a> Membership<'a> {
    /// `None` without the first record. All entries are of one group, and their signatures are good.
    pub fn of(entries: &'a [Entry]) -> Option<Self> {
        let mut entries: Vec<_> = entries.iter().collect();
        sort(&mut entries);
        let first = *entries.iter().find(|entry| matches!(entry.record.change, Change::Create { .. }))?;
        let creator = Grant { entry: first, member: first.record.change.members().first()? };
        let grants = grants(creator, &entries);

        let mut counted = vec![first];
        counted.extend(entries.iter().filter(|entry| grants.iter().any(|grant| grant.covers(entry))));
        let leaves = leaves(creator, &entries, &counted);
        counted.extend(&leaves);

        let mut valid = [vec![first], leaves].concat();
        let mut standing = Vec::new();
        for grant in grants {
            let endings: Vec<_> = valid.iter().copied().filter(|entry| grant.is_ended_by(entry)).collect();
            let holds = |act: &&Entry| grant.covers(act) && is_kept(act, &endings) && !removes_any(act, &standing);
            valid.extend(entries.iter().copied().filter(holds));
            if endings.is_empty() {
                standing.push(grant);
            }
        }
        sort(&mut counted);
        sort(&mut valid);
        Some(Self { name: name(first, &valid), seats: seats(&valid, &standing), counted, valid, standing })
    }

    pub fn digest(&self) -> String {
        let mut ids: Vec<_> = self.counted.iter().map(|entry| entry.id.as_str()).collect();
        ids.sort_unstable();
        short_hash(ids)
    }

    /// The grant under which an admin acts.
    pub fn grant_of(&self, address: &OpenId) -> Option<&'a RecordId> {
        self.rank(address).map(|rank| &self.standing[rank].entry.id)
    }

    pub fn may_remove(&self, admin: &OpenId, member: &OpenId) -> bool {
        self.rank(admin).is_some_and(|own| self.rank(member).is_none_or(|theirs| own < theirs))
    }

    fn rank(&self, address: &OpenId) -> Option<usize> {
        self.standing.iter().position(|grant| grant.member.address == *address)
    }

    /// What an ending of this address's grant has to list.
    pub fn acts_of(&self, address: &OpenId) -> Vec<RecordId> {
        let acts = self.valid.iter().filter(|entry| entry.record.author == *address && entry.record.grant.is_some());
        acts.take(MOST_ACTS).map(|entry| entry.id.clone()).collect()
    }

    /// The highest number that any record has named for this address, or 0.
    pub fn last_seat(&self, address: &OpenId) -> u32 {
        let named = |entry: &&Entry| match &entry.record.change {
            Change::Remove { address: removed, seat, .. } => (removed == address).then_some(*seat),
            change => change.members().iter().filter(|it| it.address == *address).map(|it| it.seat).max(),
        };
        self.valid.iter().filter_map(named).max().unwrap_or(0)
    }

    /// The record that has given a seat.
    pub fn source_of(&self, seat: &Seat) -> Option<&'a Entry> {
        let gives = |member: &Member| member.address == seat.address && member.seat == seat.number;
        self.valid.iter().copied().find(|entry| entry.record.change.members().iter().any(gives))
    }
}

impl Grant<'_> {
    fn is_creators(&self) -> bool {
        self.entry.record.group.is_none()
    }

    fn is_author_of(&self, entry: &Entry) -> bool {
        entry.record.author == self.member.address && entry.record.identity == self.member.identity
    }

    /// Whether the entry is an act that this grant allows.
    fn covers(&self, entry: &Entry) -> bool {
        let is_allowed = match entry.record.change {
            Change::Add { .. } | Change::Remove { .. } | Change::Rename { .. } => true,
            Change::Promote { .. } | Change::Demote { .. } => self.is_creators(),
            Change::Create { .. } | Change::Leave { .. } => false,
        };
        is_allowed && entry.record.grant.as_ref() == Some(&self.entry.id) && self.is_author_of(entry)
    }

    fn is_ended_by(&self, entry: &Entry) -> bool {
        match &entry.record.change {
            Change::Demote { address, .. } => {
                *address == self.member.address && entry.record.clock > self.entry.record.clock && !self.is_creators()
            }
            _ => ends_seat(entry, self.member),
        }
    }
}

fn moment(entry: &Entry) -> Moment {
    Moment { clock: entry.record.clock, time: entry.record.time }
}

fn sort(entries: &mut [&Entry]) {
    entries.sort_by_key(|entry| (entry.record.clock, &entry.id));
}

/// The creator's, and then those that the creator gave before leaving.
fn grants<'a>(creator: Grant<'a>, entries: &[&'a Entry]) -> Vec<Grant<'a>> {
    let is_leaving =
        |entry: &&Entry| matches!(entry.record.change, Change::Leave { .. }) && creator.is_author_of(entry);
    let leaves: Vec<_> = entries.iter().copied().filter(is_leaving).collect();
    let mut grants = vec![creator];
    for entry in entries.iter().filter(|entry| creator.covers(entry) && is_kept(entry, &leaves)) {
        if let Change::Promote { member } = &entry.record.change {
            grants.push(Grant { entry, member });
        }
    }
    grants
}

/// Those by the creator, or by someone who was offered that seat.
fn leaves<'a>(creator: Grant, entries: &[&'a Entry], counted: &[&'a Entry]) -> Vec<&'a Entry> {
    let members = counted.iter().flat_map(|entry| entry.record.change.members());
    let offered: HashSet<_> = members.map(|it| (&it.address, &it.identity, it.seat)).collect();
    let counts = |entry: &&Entry| match entry.record.change {
        Change::Leave { seat, .. } => {
            creator.is_author_of(entry) || offered.contains(&(&entry.record.author, &entry.record.identity, seat))
        }
        _ => false,
    };
    entries.iter().copied().filter(counts).collect()
}

fn is_kept(act: &Entry, endings: &[&Entry]) -> bool {
    endings.iter().all(|ending| ending.record.change.kept().contains(&act.id))
}

fn removes_any(act: &Entry, admins: &[Grant]) -> bool {
    admins.iter().any(|admin| ends_seat(act, admin.member))
}

fn ends_seat(entry: &Entry, member: &Member) -> bool {
    let record = &entry.record;
    match &record.change {
        Change::Remove { address, seat, .. } => {
            *address == member.address && *address != record.author && *seat >= member.seat
        }
        Change::Leave { seat, .. } => {
            record.author == member.address && record.identity == member.identity && *seat >= member.seat
        }
        _ => false,
    }
}

fn name(first: &Entry, valid: &[&Entry]) -> String {
    let renamed = valid.iter().copied().rfind(|entry| matches!(entry.record.change, Change::Rename { .. }));
    match &renamed.unwrap_or(first).record.change {
        Change::Create { name, .. } | Change::Rename { name } => name.clone(),
        _ => String::new(),
    }
}

fn seats(valid: &[&Entry], standing: &[Grant]) -> Vec<Seat> {
    let mut endings = HashMap::<_, Vec<_>>::new();
    for entry in valid {
        match &entry.record.change {
            Change::Remove { address, .. } => endings.entry(address).or_default().push(*entry),
            Change::Leave { .. } => endings.entry(&entry.record.author).or_default().push(*entry),
            _ => {}
        }
    }
    let mut seats = Vec::new();
    let mut given = HashSet::new();
    let mut seated = HashSet::new();
    for entry in valid {
        for member in entry.record.change.members() {
            let grant = standing.iter().find(|grant| grant.member.address == member.address);
            // The creator's word on an admin's key stands above another admin's.
            let member = grant.map(|grant| grant.member).filter(|it| it.seat == member.seat).unwrap_or(member);
            if !given.insert((&member.address, member.seat)) {
                continue;
            }
            let ending = endings.get(&member.address).into_iter().flatten().find(|it| ends_seat(it, member));
            let is_current = ending.is_none() && !seated.contains(&member.address);
            if is_current && seated.len() == MOST_MEMBERS {
                continue;
            }
            let role = match grant {
                _ if !is_current => Role::Former,
                Some(grant) if grant.is_creators() => Role::Creator,
                Some(_) => Role::Admin,
                None => Role::Member,
            };
            if is_current {
                seated.insert(&member.address);
            }
            seats.push(Seat {
                address: member.address.clone(),
                number: member.seat,
                identity: member.identity.clone(),
                name: member.name.clone(),
                role,
                since: moment(entry),
                ended: ending.copied().map(moment),
            });
        }
    }
    seats
}
