//! Finding groups and their members.

use crate::api::{GroupView, MemberView};
use crate::error::{Error, ErrorCode, Result};
use crate::messaging::model::{ConversationId, Group, Seat};
use crate::oceanbus::OpenId;
use crate::ops::PageRange;
use crate::profile::{Context, Person};
use crate::{contacts, text};

/// The user's groups, those that they have left too, oldest first.
pub fn list(cx: &Context) -> Result<Vec<Group>> {
    Ok(page(cx, PageRange::ALL)?.0)
}

/// Some of those, and how many there are.
pub(super) fn page(cx: &Context, range: PageRange) -> Result<(Vec<Group>, usize)> {
    cx.read(|db| {
        let ids = cx.visible(db.accepted_groups()?, |id| id.0.clone())?;
        let groups = range.of(&ids).into_iter().map(|id| db.stored_group(id)).collect::<Result<_>>()?;
        Ok((groups, ids.len()))
    })
}

/// The strangers' groups that wait for an answer.
pub fn requests(cx: &Context) -> Result<Vec<Group>> {
    cx.read(|db| {
        let mut waiting = Vec::new();
        for (id, adder) in db.waiting_groups()? {
            let group = db.stored_group(&id)?;
            if !group.has_left() && !db.is_blocked(&adder)? && !db.is_ignored(&ConversationId::Group(id))? {
                waiting.push(group);
            }
        }
        cx.visible(waiting, |group| group.id.0.clone())
    })
}

/// The member meant by a WHO, or by the name that they claim, with or without its tilde. It never guesses.
pub fn member_called(cx: &Context, group: &Group, who: &str) -> Result<OpenId> {
    let unknown = || phrase!("group.not_a_member", who = text::quoted(who), name = text::inert_line(&group.name));
    let mut found = Vec::new();
    let claim = who.trim().strip_prefix('~');
    if claim.is_none() {
        match cx.who(who) {
            Ok(person) => found.extend(person.addresses.into_iter().find(|address| group.member(address).is_some())),
            Err(error) if !matches!(error.code, ErrorCode::NoMatch(_)) => return Err(error),
            Err(_) => {}
        }
    }
    // A member may claim an address or an id as their name, which must not stand in the way of the real one.
    if found.is_empty() || cx.is_contacts_name(who) {
        let roster = cx.roster();
        let wanted = text::fold(claim.unwrap_or(who));
        let claims_it = |seat: &&Seat| roster.owner(&seat.address).is_none() && text::fold(&seat.name) == wanted;
        found.extend(group.members().filter(claims_it).map(|seat| seat.address.clone()));
    }
    match found.as_slice() {
        [address] => Ok(address.clone()),
        [] => Err(Error::new(ErrorCode::NoMatch(Vec::new()), unknown())),
        several => {
            let headline = phrase!("group.ambiguous_member", count = several.len(), who = text::quoted(who));
            let error = Error::new(ErrorCode::NoMatch(Vec::new()), headline);
            let row = |address| format!("  {}  {address}", group.label_of(&cx.roster(), address));
            Err(several.iter().map(row).fold(error, Error::and))
        }
    }
}

/// Saves a member as a contact, under the name that the group has for them, which never replaces another contact's.
pub fn save_member(cx: &Context, group: &Group, address: &OpenId) -> Result<Person> {
    contacts::save_stranger(cx, address, group.claimed_name(address))
}

/// A group as programs get it.
pub fn view(cx: &Context, group: &Group) -> Result<GroupView> {
    let roster = cx.roster();
    let own_name = &cx.identity()?.name;
    let member = |seat: &Seat| {
        let contact = Person::at(&roster, &seat.address).saved_name();
        let is_user = seat.address == group.own_address;
        let name = if is_user { own_name } else { contact.as_ref().unwrap_or(&seat.name) };
        MemberView { openid: seat.address.clone(), name: name.clone(), admin: seat.is_admin(), contact }
    };
    Ok(GroupView {
        id: group.id.0.clone(),
        name: group.name.clone(),
        members: group.members().map(member).collect(),
        left: group.has_left(),
        request: !group.is_accepted,
    })
}
