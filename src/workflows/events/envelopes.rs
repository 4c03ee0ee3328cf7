//! An entry of the log as workflows and agents get it. Ours are given their envelope only when someone asks.

use serde_json::{Value, json};

use super::BUILT_IN_AGENT;
use crate::api::event::{Cause, Event};
use crate::api::{Envelope, Metadata, event};
use crate::error::Result;
use crate::profile::Context;
use crate::profile::database::Db;
use crate::workflows::store::published::Entry;

const ABOUT_A_MESSAGE: [&str; 4] =
    [event::MESSAGE_RECEIVED, event::MESSAGE_QUEUED, event::MESSAGE_SENT, event::MESSAGE_FAILED];

impl From<&Envelope> for Cause {
    fn from(envelope: &Envelope) -> Self {
        Self { event_id: envelope.event_id.clone(), depth: envelope.metadata.depth }
    }
}

/// An event as commands print it: the envelope, and its place in the log.
pub fn event_json((position, envelope): &(i64, Envelope)) -> Value {
    let mut shown = json!(envelope);
    shown["position"] = json!(position);
    shown
}

/// Absent for an internal entry, and for one that has been pruned. It does not check permissions.
pub fn envelope_at(cx: &Context, position: i64) -> Result<Option<Envelope>> {
    cx.read(|db| envelope_in(cx, db, position))
}

pub fn envelope_in(cx: &Context, db: &Db, position: i64) -> Result<Option<Envelope>> {
    let Some(Entry { head, cause, event, published }) = db.entry(position)?.filter(|it| it.head.is_event()) else {
        return Ok(None);
    };
    let (event_id, timestamp, metadata, payload) = match published {
        Some((id, timestamp, metadata)) => (id, timestamp, metadata, event.payload),
        None => {
            let metadata = Metadata { caused_by: cause, depth: head.depth, ..Metadata::default() };
            (Envelope::id_at(head.at, position as u32), head.at, metadata, own_payload(cx, db, event)?)
        }
    };
    let event_type = head.event_type;
    let source_agent = head.source.unwrap_or_else(|| BUILT_IN_AGENT.into());
    Ok(Some(Envelope { event_id, event_type, timestamp, source_agent, payload, metadata }))
}

/// The event with this id, and its position.
pub fn event_in(cx: &Context, db: &Db, id: &str) -> Result<Option<(i64, Envelope)>> {
    let as_ours = || i64::from_str_radix(id.rsplit('_').next()?, 16).ok();
    let Some(position) = db.position_of_published(id)?.or_else(as_ours) else { return Ok(None) };
    Ok(envelope_in(cx, db, position)?.filter(|found| found.event_id == id).map(|found| (position, found)))
}

/// What was logged, with the person, message and thread that it is about as they are now.
fn own_payload(cx: &Context, db: &Db, event: Event) -> Result<Value> {
    let logged = if event.payload.is_object() { event.payload } else { json!({}) };
    let Some(peer) = &event.peer else { return Ok(logged) };
    let person = cx.person_at(peer);
    let message = event.message.map(|at| db.message(at)).transpose()?.flatten();
    let thread = message.as_ref().and_then(|it| it.topic).map(|key| db.thread(key)).transpose()?.flatten();
    let mut payload = logged;
    match message {
        Some(message) if ABOUT_A_MESSAGE.contains(&event.kind.as_str()) => {
            payload = person.message_json(&message);
            payload["subject"] = json!(thread.map(|thread| thread.subject));
        }
        Some(message) => {
            payload["direction"] = json!(message.direction());
            payload["message_id"] = json!(message.id);
            if let Some(thread) = thread {
                payload["payload"] = thread.payload;
            }
        }
        None => {}
    }
    let contact = person.contact.as_ref();
    payload["peer"] = json!(peer);
    payload["contact"] = json!(contact.map(|contact| &contact.name));
    payload["tags"] = json!(contact.map(|contact| contact.tags.as_slice()).unwrap_or_default());
    Ok(payload)
}
