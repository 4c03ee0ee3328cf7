//! How a change to a group shows in its history. A member sees those of their own time in it.

use super::rules::Membership;
use super::wire::{Change, Entry};
use crate::api::event::Event;
use crate::api::{GroupChange, GroupChangeKind};
use crate::error::Result;
use crate::messaging::encryption;
use crate::messaging::model::{Author, ConversationId, Delivery, Group, Kind, Message, MessageId, Protection, Seat};
use crate::oceanbus::OpenId;
use crate::profile::Context;
use crate::profile::database::Db;
use crate::profile::database::columns::time;
use crate::profile::roster::Roster;
use crate::text;

/// More are counted, and not named.
const MOST_NAMED: usize = 8;

/// Adds the notices of new records, and takes out those of records that have become void.
pub fn bring_up_to_date(
    cx: &Context,
    db: &Db,
    before: Option<(&Group, &Membership)>,
    group: &Group,
    membership: &Membership,
) -> Result<()> {
    let had = before.map(|(group, membership)| witnessed(group, membership)).unwrap_or_default();
    let wanted = witnessed(group, membership);
    let conversation = ConversationId::Group(group.id.clone());
    let stored = |entry: &Entry| db.message_with_id(&conversation, &author_of(group, entry), &id_of(entry));
    for entry in had.iter().filter(|entry| !wanted.iter().any(|it| it.id == entry.id)) {
        if let Some(notice) = stored(entry)? {
            db.remove_message(notice.position)?;
        }
    }
    for entry in wanted.iter().filter(|entry| !had.iter().any(|it| it.id == entry.id)) {
        if stored(entry)?.is_none() {
            add_notice(cx, db, group, entry)?;
        }
    }
    Ok(())
}

fn witnessed<'a>(group: &Group, membership: &Membership<'a>) -> Vec<&'a Entry> {
    let own_seats: Vec<_> = group.seats.iter().filter(|seat| seat.address == group.own_address).collect();
    let spans = |seat: &Seat, clock| seat.since.clock <= clock && seat.ended.is_none_or(|ending| clock <= ending.clock);
    let is_witnessed = |entry: &&Entry| own_seats.iter().any(|seat| spans(seat, entry.record.clock));
    membership.valid.iter().copied().filter(is_witnessed).collect()
}

fn id_of(entry: &Entry) -> MessageId {
    MessageId::of_notice(&entry.id)
}

fn author_of(group: &Group, entry: &Entry) -> Author {
    let address = &entry.record.author;
    if *address == group.own_address { Author::User } else { Author::Peer(address.clone()) }
}

fn add_notice(cx: &Context, db: &Db, group: &Group, entry: &Entry) -> Result<()> {
    let (kind, members) = kind_and_members(entry);
    let author = author_of(group, entry);
    let is_theirs = author != Author::User;
    let is_mail = is_theirs && members.contains(&group.own_address) && kind.moves_members();
    // Anyone can write a friend's address into a record, and sign it with a key of their own.
    let is_believed = match encryption::pinned_identity(db, &entry.record.author)? {
        Some(pinned) => pinned == entry.record.identity,
        None if is_theirs => cx.roster().owner(&entry.record.author).is_none(),
        None => entry.record.identity == encryption::own_identity(cx)?,
    };
    let words = words(&cx.roster(), group, entry, &members);
    let at = time(entry.record.time).min(db.now);
    let mut notice = Message::new(id_of(entry), ConversationId::Group(group.id.clone()), author, &words, at);
    notice.kind = Kind::GROUP_CHANGE;
    notice.protection = if is_believed { Protection::Sealed } else { Protection::NewKey };
    notice.delivery = if is_theirs { Delivery::Received } else { Delivery::Sent };
    notice.unread = is_mail;
    db.add_message(&mut notice)?;
    if is_mail {
        let event = if is_believed { Event::MessageReceived } else { Event::MessageUnverified };
        db.log(event.caused_by(&notice))?;
    }
    if !is_believed {
        return Ok(());
    }
    let change = GroupChange {
        group: group.id.0.clone(),
        name: group.name.clone(),
        change: kind,
        by: entry.record.author.clone(),
        members,
    };
    db.log(Event::GroupChanged(change).caused_by(&notice))
}

impl GroupChangeKind {
    fn moves_members(self) -> bool {
        matches!(self, Self::Created | Self::Added | Self::Removed)
    }
}

fn kind_and_members(entry: &Entry) -> (GroupChangeKind, Vec<OpenId>) {
    let record = &entry.record;
    let seated = record.change.members().iter().map(|member| member.address.clone());
    let seated = seated.filter(|address| *address != record.author).collect();
    match &record.change {
        Change::Create { .. } => (GroupChangeKind::Created, seated),
        Change::Add { .. } => (GroupChangeKind::Added, seated),
        Change::Promote { .. } => (GroupChangeKind::Promoted, seated),
        Change::Remove { address, .. } => (GroupChangeKind::Removed, vec![address.clone()]),
        Change::Demote { address, .. } => (GroupChangeKind::Demoted, vec![address.clone()]),
        Change::Leave { .. } => (GroupChangeKind::Left, vec![record.author.clone()]),
        Change::Rename { .. } => (GroupChangeKind::Renamed, Vec::new()),
    }
}

fn words(roster: &Roster, group: &Group, entry: &Entry, members: &[OpenId]) -> String {
    let is_user = |address: &OpenId| *address == group.own_address;
    let author = &entry.record.author;
    let by = if is_user(author) { tr!("group.you_first") } else { group.name_of(roster, author) };
    let mut members = members.to_vec();
    members.sort_by_key(|address| !is_user(address));
    let name = |address| if is_user(address) { tr!("group.you") } else { group.name_of(roster, address) };
    let mut names = members.iter().take(MOST_NAMED).map(name).collect::<Vec<_>>().join(&tr!("group.comma"));
    if members.len() > MOST_NAMED {
        names = tr!("group.and_more", names = names, count = members.len() - MOST_NAMED);
    }
    match &entry.record.change {
        Change::Create { name, .. } if members.is_empty() => {
            tr!("group.notice_created_alone", by = by, name = text::inert_line(name))
        }
        Change::Create { name, .. } => {
            tr!("group.notice_created", by = by, name = text::inert_line(name), names = names)
        }
        Change::Add { .. } => tr!("group.notice_added", by = by, names = names),
        Change::Remove { .. } => tr!("group.notice_removed", by = by, names = names),
        Change::Leave { .. } => tr!("group.notice_left", by = by),
        Change::Rename { name } => tr!("group.notice_renamed", by = by, name = text::inert_line(name)),
        Change::Promote { .. } => tr!("group.notice_promoted", by = by, names = names),
        Change::Demote { .. } => tr!("group.notice_demoted", by = by, names = names),
    }
}
