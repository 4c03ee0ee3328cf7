//! Whose message a run comes of. That person's words may steer the run, so it reads only their conversation.

use super::BUILT_IN_AGENT;
use crate::api::{Envelope, event};
use crate::error::{Error, Result};
use crate::oceanbus::OpenId;
use crate::profile::database::Db;
use crate::profile::{Context, Person};

/// The person whose conversation is all that the caller may search, if it is held to one.
pub fn confined_to(cx: &Context) -> Result<Option<Person>> {
    let caller = cx.caller.clone();
    let Some(cause) = caller.cause.filter(|_| !caller.reads_everything) else { return Ok(None) };
    let sender = cx.read(|db| first_peer(db, &cause.event_id))?;
    Ok(sender.map(|address| cx.person_at(&address)))
}

/// The earliest person in the chain that leads to an event. A later one may have been chosen by the first.
fn first_peer(db: &Db, event_id: &str) -> Result<Option<OpenId>> {
    let kept = |id: &str| db.run_event(id)?.ok_or_else(|| Error::failed(phrase!("engine.cause_is_gone")));
    // The head of a chain is kept for longer than its middle.
    if let Some(head) = db.chain_of(event_id)?
        && let Some(peer) = peer_of(&kept(&head)?)
    {
        return Ok(Some(peer));
    }
    let mut event = kept(event_id)?;
    let mut peer = peer_of(&event);
    for _ in 0..event::DEEPEST {
        let Some(cause) = &event.metadata.caused_by else { break };
        event = kept(cause)?;
        peer = peer_of(&event).or(peer);
    }
    Ok(peer)
}

/// A published event counts too, since a script may pass messages on, and `reply` writes to its `peer`.
fn peer_of(event: &Envelope) -> Option<OpenId> {
    let peer = event.payload["peer"].as_str()?;
    if event.source_agent == BUILT_IN_AGENT { Some(OpenId::new(peer)) } else { OpenId::parse(peer) }
}
