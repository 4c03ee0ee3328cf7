//! The fields of one of our own events. Workflows, queries and the gateway's pushes all get them from here.

use serde::Serialize;
use serde_json::{Map, Value};

use crate::api::event::{CauseFields, Event, EventType, GroupFields, LogEntry, MessageFields, PersonFields, Subject};
use crate::error::Result;
use crate::messaging;
use crate::oceanbus::OpenId;
use crate::profile::Context;
use crate::profile::database::Db;

pub struct Fields {
    /// Always an object.
    pub json: Value,
    pub fit: Fit,
}

/// Whether the fields are those that the event's schema promises.
#[derive(Clone, Copy)]
pub enum Fit {
    Whole,
    /// Its message has been discarded since, or has disappeared.
    MessageGone,
    /// The fields are what is left of a damaged row.
    Unreadable,
}

/// What was logged, with the person, message and thread that it is about as they are now.
pub fn fields_of(cx: &Context, db: &Db, entry: &LogEntry) -> Result<Fields> {
    let subject = entry.event.event_type().map_or(Subject::Internal, EventType::subject);
    // A group's change is logged with its notice and its author, and says all of that itself.
    if let Event::GroupChanged(change) = &entry.event {
        return Ok(Fields { json: serde_json::to_value(change)?, fit: Fit::Whole });
    }
    let message = entry.message.map(|at| db.message(at)).transpose()?.flatten();
    let thread = message.as_ref().and_then(|it| it.topic).map(|key| db.thread(key)).transpose()?.flatten();

    let mut fields = Map::new();
    let mut fit = if matches!(entry.event, Event::Unreadable { .. }) { Fit::Unreadable } else { Fit::Whole };
    let mut peer = entry.peer.clone();
    match (subject, message) {
        // Nothing of the payload is needed, so damage to it loses no message.
        (Subject::Message, Some(message)) => {
            let subject = thread.map(|thread| thread.subject);
            let reaction = entry.event.payload().cloned();
            add(&mut fields, MessageFields { message: messaging::view_in(cx, &message), subject, reaction })?;
            peer = message.correspondent().cloned().or(peer);
            fit = Fit::Whole;
        }
        (Subject::Message, None) => {
            add(&mut fields, entry.event.stored_payload()?)?;
            fit = Fit::MessageGone;
        }
        (_, message) => {
            add(&mut fields, entry.event.stored_payload()?)?;
            if let Some(message) = message {
                let payload = thread.map(|thread| thread.payload);
                add(&mut fields, CauseFields { direction: message.direction(), message_id: message.id.0, payload })?;
            }
        }
    }

    // Where the row's own address is lost, the payload may still have it.
    match peer.or_else(|| fields.get("peer")?.as_str().map(OpenId::new)) {
        Some(peer) => add(&mut fields, person_fields(cx, peer))?,
        None if entry.group.is_some() => {
            add(&mut fields, PersonFields { peer: None, contact: None, tags: Vec::new() })?
        }
        None if subject == Subject::Person => fit = Fit::Unreadable,
        None => {}
    }
    if let Some(id) = &entry.group {
        let group_name = db.group_name(id)?.unwrap_or_default();
        add(&mut fields, GroupFields { group: id.0.clone(), group_name })?;
    }
    Ok(Fields { json: fields.into(), fit })
}

fn person_fields(cx: &Context, peer: OpenId) -> PersonFields {
    let person = cx.person_at(&peer);
    let tags = person.contact.as_ref().map(|contact| contact.tags.clone()).unwrap_or_default();
    PersonFields { peer: Some(peer), contact: person.saved_name(), tags }
}

/// A field that is there already gets the new value. What is no object adds nothing.
fn add(fields: &mut Map<String, Value>, more: impl Serialize) -> Result<()> {
    if let Value::Object(more) = serde_json::to_value(more)? {
        fields.extend(more);
    }
    Ok(())
}
