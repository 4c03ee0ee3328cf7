//! Finding groups and their members.

use crate::api::{GroupView, MemberView};
use crate::error::{Error, ErrorCode, Result};
use crate::messaging::model::{ConversationId, Group, Seat};
use crate::oceanbus::OpenId;
use crate::profile::{Context, Person};
use crate::{contacts, text};

/// The user's groups, those that they have left too, oldest first.
pub fn list(cx: &Context) -> Result<Vec<Group>> {
    let mut groups = cx.read(|db| db.groups())?;
    groups.retain(|group| group.is_accepted);
    Ok(groups)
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
        Ok(waiting)
    })
}

/// The member meant by a WHO, or by the name that the group has for them. It never guesses.
pub fn member_called(cx: &Context, group: &Group, who: &str) -> Result<OpenId> {
    let unknown = || phrase!("group.not_a_member", who = text::quoted(who), name = text::inert_line(&group.name));
    match cx.who(who) {
        Ok(person) => {
            let address = person.addresses.iter().find(|address| group.member(address).is_some());
            return address.cloned().ok_or_else(|| Error::failed(unknown()));
        }
        Err(error) if !matches!(error.code, ErrorCode::NoMatch(_)) => return Err(error),
        Err(_) => {}
    }
    let roster = cx.roster();
    let wanted = text::fold(who);
    let is_called = |seat: &&Seat| text::fold(&group.name_of(&roster, &seat.address)) == wanted;
    match group.members().filter(is_called).collect::<Vec<_>>().as_slice() {
        [seat] => Ok(seat.address.clone()),
        [] => Err(Error::new(ErrorCode::NoMatch(Vec::new()), unknown())),
        several => {
            let headline = phrase!("group.ambiguous_member", count = several.len(), who = text::quoted(who));
            let error = Error::new(ErrorCode::NoMatch(Vec::new()), headline);
            Err(several.iter().map(|seat| format!("  {}", seat.address)).fold(error, Error::and))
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
