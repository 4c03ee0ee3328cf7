//! Whose message a run comes of. That person's words may steer the run, so it reads only their conversation.

use super::BUILT_IN_AGENT;
use crate::api::{Envelope, event};
use crate::error::{Error, Result};
use crate::messaging::Party;
use crate::messaging::model::{ConversationId, GroupId};
use crate::oceanbus::OpenId;
use crate::profile::Context;
use crate::profile::database::Db;

/// Who has caused an event, and in which group. It has at least one of the two.
pub struct Origin {
    pub peer: Option<OpenId>,
    pub group: Option<GroupId>,
}

/// The person or group whose conversation is all that the caller may search, if it is held to one.
pub fn confined_to(cx: &Context) -> Result<Option<Party>> {
    match origin(cx)? {
        Some(Origin { group: Some(id), .. }) => cx.party_of(&ConversationId::Group(id)).map(Some),
        Some(Origin { peer, .. }) => Ok(peer.map(|address| cx.person_at(&address).into())),
        None => Ok(None),
    }
}

/// `None` for a caller that is not held to a conversation.
pub fn origin(cx: &Context) -> Result<Option<Origin>> {
    let caller = cx.caller.clone();
    let Some(cause) = caller.cause.filter(|_| !caller.reads_everything) else { return Ok(None) };
    cx.read(|db| first_origin(db, &cause.event_id))
}

/// A name for the group or person that an event is about, which is the same for all of a person's addresses.
pub fn conversation_of(cx: &Context, event: &Envelope) -> Option<String> {
    let origin = origin_of(event)?;
    match origin.group {
        Some(group) => Some(group.0),
        None => cx.person_at(&origin.peer?).addresses.iter().map(ToString::to_string).min(),
    }
}

/// The earliest in the chain that leads to an event. A later one may have been chosen by the first.
fn first_origin(db: &Db, event_id: &str) -> Result<Option<Origin>> {
    let kept = |id: &str| db.run_event(id)?.ok_or_else(|| Error::failed(phrase!("engine.cause_is_gone")));
    // The head of a chain is kept for longer than its middle.
    if let Some(head) = db.chain_of(event_id)?
        && let Some(origin) = origin_of(&kept(&head)?)
    {
        return Ok(Some(origin));
    }
    let mut event = kept(event_id)?;
    let mut origin = origin_of(&event);
    for _ in 0..event::DEEPEST {
        let Some(cause) = &event.metadata.caused_by else { break };
        event = kept(cause)?;
        origin = origin_of(&event).or(origin);
    }
    Ok(origin)
}

/// A published event counts too, since a script may pass messages on, and `reply` writes to its `peer`.
fn origin_of(event: &Envelope) -> Option<Origin> {
    let is_ours = event.source_agent == BUILT_IN_AGENT;
    let peer = event.payload["peer"].as_str();
    let peer = peer.and_then(|peer| if is_ours { Some(OpenId::new(peer)) } else { OpenId::parse(peer) });
    let group = event.group();
    (peer.is_some() || group.is_some()).then_some(Origin { peer, group })
}
