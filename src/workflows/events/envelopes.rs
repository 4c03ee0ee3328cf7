//! An entry of the log as workflows and agents get it. Ours are given their envelope only when someone asks.

use super::BUILT_IN_AGENT;
use super::fields::fields_of;
use crate::api::event::Cause;
use crate::api::{Envelope, EventView, Metadata};
use crate::error::Result;
use crate::profile::Context;
use crate::profile::database::Db;
use crate::workflows::store::published::Entry;

impl From<&Envelope> for Cause {
    fn from(envelope: &Envelope) -> Self {
        Self { event_id: envelope.event_id.clone(), depth: envelope.metadata.depth }
    }
}

/// An event as programs get it: the envelope, and its place in the log.
pub fn event_view((position, envelope): &(i64, Envelope)) -> EventView {
    EventView { envelope: envelope.clone(), position: *position }
}

/// Absent for an internal entry, and for one that has been pruned. It does not check permissions.
pub fn envelope_at(cx: &Context, position: i64) -> Result<Option<Envelope>> {
    cx.read(|db| envelope_in(cx, db, position))
}

pub fn envelope_in(cx: &Context, db: &Db, position: i64) -> Result<Option<Envelope>> {
    let Some(Entry { head, cause, logged, published }) = db.entry(position)?.filter(|it| it.head.is_event()) else {
        return Ok(None);
    };
    let (event_id, timestamp, metadata, payload) = match published {
        Some(published) => published,
        None => {
            let metadata = Metadata { caused_by: cause, depth: head.depth, ..Metadata::default() };
            (Envelope::id_at(head.at, position as u32), head.at, metadata, fields_of(cx, db, &logged)?.json)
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
