//! Which of an agent's messages go at once, which wait for the user, and which are refused.

use serde::{Deserialize, Serialize};

use super::model::{ConversationId, Header, Kind, Message};
use super::{Party, loop_guard};
use crate::api::Grant;
use crate::error::Result;
use crate::oceanbus::OpenId;
use crate::ops::Right;
use crate::profile::database::{Db, StateKey};
use crate::profile::{ApprovalRequest, Context, Standing};

/// A message as it waits for the user.
#[derive(Serialize, Deserialize)]
pub struct HeldMessage {
    /// An address, or a group's id.
    pub to: String,
    pub content: String,
    /// What travels in place of the content.
    pub raw: Option<String>,
    pub header: Header,
}

impl HeldMessage {
    /// Stands in an approval where the name of an operation would.
    pub const METHOD: &str = "message";

    pub(super) fn of(message: &Message) -> Self {
        Self {
            to: message.conversation.as_str().to_owned(),
            content: message.text.clone(),
            raw: message.raw.clone(),
            header: message.header.clone(),
        }
    }
}

/// Refuses what no approval could allow. Returns where the caller stands, which holds for the rest of the transaction.
pub(super) fn refuse_forbidden(cx: &Context, party: &Party, to: &ConversationId) -> Result<Standing> {
    let standing = Right::Write.require_standing(cx, "send")?;
    if !cx.visibility_with(&standing).includes(to.as_str()) {
        return Err(cx.refuse_beyond_narrowing("send", to.as_str()));
    }
    // A workflow answers whatever comes, so it is not even asked about these.
    let objection = match to.peer() {
        _ if !cx.caller.automatic => return Ok(standing),
        Some(address) if cx.read(|db| db.is_blocked(address))? => key!("built_in.blocked"),
        None if party.group().is_some_and(|group| !group.is_accepted) => key!("group.waits_in_requests"),
        _ => return Ok(standing),
    };
    Err(cx.refuse("send", to.as_str(), tr!(objection, name = party.name())))
}

/// Lets a message go, or keeps it for the user. It is stored already, and the error undoes that.
pub(super) fn admit(
    cx: &Context,
    db: &Db,
    standing: &Standing,
    party: &Party,
    held: HeldMessage,
    stored: &Message,
) -> Result<()> {
    let request = || request(cx, party, &held, stored);
    if cx.caller.approved.is_some() {
        cx.check_approved(&request()?)?;
        return loop_guard::reset(db, &stored.conversation);
    }
    cx.refuse_repeated_request()?;
    let why_unknown =
        if party.is_stranger() { key!("approval.why.stranger") } else { key!("approval.why.saved_by_agent") };
    let needed = [
        (Grant::Files, held.header.file.is_some(), key!("approval.why.file")),
        (Grant::Strangers, is_unknown(db, party, &stored.conversation)?, why_unknown),
        (Grant::Groups, party.group().is_some_and(|group| !group.is_accepted), key!("approval.why.group")),
    ];
    let mut lacking = Vec::new();
    for (grant, is_needed, why) in needed {
        if is_needed && !standing.has_grant(&cx.caller, grant) {
            lacking.push((grant, why));
        }
    }
    if let Some((grant, _)) = lacking.first() {
        return Err(cx.hold(grant.name(), request()?, lacking.iter().map(|(_, why)| phrase!(*why)).collect()));
    }
    match loop_guard::count(cx, db, stored)? {
        Some(objection) => Err(cx.hold("loop", request()?, vec![objection])),
        None => Ok(()),
    }
}

/// New words for a message would otherwise reach an address that the user has allowed only the old ones.
pub fn require_known(cx: &Context, conversation: &ConversationId, action: &str) -> Result<()> {
    let party = cx.party_of(conversation)?;
    if cx.read(|db| is_unknown(db, &party, conversation))? {
        cx.require_grant(Grant::Strangers, action)?;
    }
    Ok(())
}

/// Saving an address must not be an agent's way round asking to write to it.
pub fn note_saved(cx: &Context, address: &OpenId) -> Result<()> {
    let key = StateKey::SavedByAgent(address.as_str());
    if !cx.caller.is_admin() && cx.roster().owner(address).is_none() {
        return cx.write(|db| db.stamp(key));
    }
    if cx.caller.is_admin() && cx.read(|db| db.state(key))? != 0 {
        return cx.write(|db| db.forget_state(key));
    }
    Ok(())
}

/// An address that has never written, and that the user has not saved.
fn is_unknown(db: &Db, party: &Party, to: &ConversationId) -> Result<bool> {
    let Some(address) = to.peer() else { return Ok(false) };
    let is_vouched_for = db.state(StateKey::SavedByAgent(address.as_str()))? == 0 || db.is_written_to(address)?;
    if party.contact().is_some() && is_vouched_for {
        return Ok(false);
    }
    Ok(!has_written(db, to)?)
}

pub(super) fn has_written(db: &Db, conversation: &ConversationId) -> Result<bool> {
    let sql = "SELECT 1 FROM messages WHERE conversation = ? AND author IS NOT NULL LIMIT 1";
    Ok(db.value::<bool>(sql, [db.conversation_key(conversation)?])?.is_some())
}

fn request(cx: &Context, party: &Party, held: &HeldMessage, stored: &Message) -> Result<ApprovalRequest> {
    let headline = match party {
        Party::Person(person) if person.contact.is_none() => phrase!("approval.send_to_address", address = held.to),
        Party::Person(person) => phrase!("approval.send_to", name = person.name(), address = held.to),
        Party::Group(group) => {
            let roster = cx.roster();
            let others = group.members().filter(|seat| seat.address != group.own_address);
            let names: Vec<_> = others.map(|seat| group.label_of(&roster, &seat.address)).collect();
            phrase!("approval.send_to_group", name = party.name(), members = names.join(", "))
        }
    };
    let file = held.header.file.iter().map(|it| phrase!("approval.file", name = it.claimed_name, bytes = it.size));
    // A summary leaves things out, such as a thread's payload.
    let body = if stored.kind == Kind::TEXT {
        stored.text.clone()
    } else {
        format!("{}\n\n{}", stored.summary(), held.content)
    };
    let origins = held.header.file.iter().filter_map(|file| file.origin.as_ref());
    let origin = origins.map(|path| phrase!("approval.file_from", path = path.display())).collect();
    let request = ApprovalRequest::new(HeldMessage::METHOD, serde_json::to_value(held)?, headline);
    Ok(request.and(file).noting(origin).with_body(body))
}
