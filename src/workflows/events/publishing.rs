//! Taking an event from outside into the log.

use chrono::{Datelike, Local, NaiveDateTime, SubsecRound};
use serde_json::{Map, Value};

use super::{BUILT_IN_AGENT, envelopes, is_plain_name, quoted, read_json_file, refuse_deep, schemas};
use crate::api::event::Cause;
use crate::api::{Envelope, Metadata, Priority, check_event_type, event};
use crate::error::{Error, Result};
use crate::profile::database::Db;
use crate::profile::{Context, Permission};
use crate::time::Time;

const LONGEST_NAME: usize = 200;
/// The source of an event whose publisher names none.
const USER: &str = "user";

/// What is absent is filled in.
#[derive(Debug, Clone, Default)]
pub struct NewEvent {
    pub event_id: Option<String>,
    pub event_type: String,
    pub timestamp: Option<Time>,
    pub source_agent: Option<String>,
    /// Null stands for `{}`.
    pub payload: Value,
    /// Only the bus says what an event came of, so `caused_by` and `depth` are replaced.
    pub metadata: Metadata,
}

impl NewEvent {
    pub fn new(event_type: &str, payload: Value) -> Self {
        Self { event_type: event_type.to_owned(), payload, ..Self::default() }
    }

    /// From an envelope, of which only `event_type` is needed. Fields that it does not know join the metadata.
    pub fn from_json(value: Value) -> Result<Self> {
        let Value::Object(mut fields) = value else { return Err(Error::usage(phrase!("publishing.not_an_event"))) };
        let mut text = |field| match fields.shift_remove(field).unwrap_or_default() {
            Value::Null => Ok(None),
            Value::String(text) => Ok(Some(text.trim().to_owned())),
            _ => Err(Error::in_field(field, phrase!("publishing.needs_text", field = field))),
        };
        let event_type = text("event_type")?.ok_or_else(|| Error::usage(phrase!("publishing.not_an_event")))?;
        let event_id = text("event_id")?;
        let timestamp = text("timestamp")?;
        let source_agent = text("source_agent")?;
        let payload = fields.shift_remove("payload").unwrap_or_default();
        match fields.shift_remove("metadata").unwrap_or_default() {
            Value::Null => {}
            Value::Object(metadata) => fields.extend(metadata),
            _ => return Err(Error::in_field("metadata", phrase!("publishing.needs_object", field = "metadata"))),
        }
        let priority = match fields.shift_remove("priority").unwrap_or_default() {
            Value::Null => Priority::default(),
            given => given.as_str().and_then(Priority::parse).ok_or_else(|| {
                Error::in_field("priority", phrase!("publishing.bad_priority", given = quoted(&given.to_string())))
            })?,
        };
        let timestamp = timestamp.as_deref().map(read_timestamp).transpose()?;
        let metadata = Metadata { priority, other: fields, ..Metadata::default() };
        Ok(Self { event_id, event_type, timestamp, source_agent, payload, metadata })
    }

    fn check(&self) -> Result<()> {
        check_event_type(&self.event_type).map_err(|cause| Error::in_field("event_type", cause))?;
        for (field, name) in [("event_id", &self.event_id), ("source_agent", &self.source_agent)] {
            if name.as_ref().is_some_and(|name| !is_plain_name(name, LONGEST_NAME)) {
                return Err(Error::in_field(field, phrase!("publishing.bad_name", field = field, most = LONGEST_NAME)));
            }
        }
        refuse_deep("payload", &self.payload)?;
        for value in self.metadata.other.values() {
            refuse_deep("metadata", value)?;
        }
        Ok(())
    }
}

/// Publishes as the caller, and returns the event with its position. A repeated id returns the first event.
pub fn publish_event(cx: &Context, mut new: NewEvent) -> Result<(i64, Envelope)> {
    let caller = cx.caller.clone();
    new.source_agent = cx.bound_agent()?.or(new.source_agent);
    check_from_outside(cx, &new)?;
    cx.require(Permission::Publish(&new.event_type))?;
    cx.write(|db| publish_in(cx, db, new, caller.cause.as_ref()))
}

pub fn read_event_file(cx: &Context, path: &std::path::Path) -> Result<NewEvent> {
    let value = read_json_file(path, cx.settings().automation.max_event_bytes())?;
    NewEvent::from_json(value).map_err(|error| Error::usage(format!("{}: {error}", path.display())))
}

pub fn check_from_outside(cx: &Context, new: &NewEvent) -> Result<()> {
    new.check()?;
    match &new.source_agent {
        Some(source) if source.eq_ignore_ascii_case(BUILT_IN_AGENT) => {
            Err(cx.refuse("publish", &new.event_type, tr!("registry.reserved", name = BUILT_IN_AGENT)))
        }
        _ => refuse_own_type(cx, &new.event_type),
    }
}

fn refuse_own_type(cx: &Context, event_type: &str) -> Result<()> {
    if event::is_reserved(event_type) {
        return Err(cx.refuse("publish", event_type, tr!("publishing.reserved", name = event_type)));
    }
    Ok(())
}

/// As [`publish_event`] within a transaction, with no check of permissions. A refusal writes nothing.
pub fn publish_in(cx: &Context, db: &Db, new: NewEvent, cause: Option<&Cause>) -> Result<(i64, Envelope)> {
    new.check()?;
    refuse_own_type(cx, &new.event_type)?;
    if let Some(id) = &new.event_id
        && let Some(first) = envelopes::event_in(cx, db, id)?
    {
        if first.1.event_type != new.event_type {
            return Err(Error::in_field("event_id", phrase!("publishing.id_taken", id = id)));
        }
        return Ok(first);
    }
    let event_id = new.event_id.map_or_else(|| unused_id(db), Ok)?;
    let mut metadata = new.metadata;
    metadata.other.retain(|key, _| !["priority", "caused_by", "depth"].contains(&key.as_str()));
    metadata.caused_by = cause.map(|cause| cause.event_id.clone());
    metadata.depth = cause.map_or(0, |cause| cause.depth.saturating_add(1));
    let envelope = Envelope {
        event_id,
        event_type: new.event_type,
        timestamp: new.timestamp.unwrap_or(db.now).trunc_subsecs(3),
        source_agent: new.source_agent.unwrap_or_else(|| USER.into()),
        payload: if new.payload.is_null() { Map::new().into() } else { new.payload },
        metadata,
    };
    let size = serde_json::to_vec(&envelope)?.len();
    let most = cx.settings().automation.max_event_bytes();
    if size > most {
        let message = tr!("publishing.too_large", size = size.div_ceil(1 << 10), most = most >> 10);
        return Err(Error::in_field("payload", message));
    }
    if let Some(misfit) = schemas::misfit(cx, db, &envelope.event_type, &envelope.payload)? {
        return Err(Error::in_field("payload", misfit));
    }
    Ok((db.add_published(&envelope, cause)?, envelope))
}

/// One without an offset is local time.
fn read_timestamp(text: &str) -> Result<Time> {
    let written = text.replacen(' ', "T", 1);
    let local = || Some(written.parse::<NaiveDateTime>().ok()?.and_local_timezone(Local).earliest()?.to_utc());
    let time = written.parse::<Time>().ok().or_else(local);
    time.filter(|time| (1..=9999).contains(&time.year()))
        .ok_or_else(|| Error::in_field("timestamp", phrase!("publishing.bad_timestamp", time = quoted(text))))
}

/// The numbers with the top bit set, since our own events are numbered by their positions.
fn unused_id(db: &Db) -> Result<String> {
    loop {
        let id = Envelope::id_at(db.now, fastrand::u32(1 << 31..));
        if db.position_of_published(&id)?.is_none() {
            return Ok(id);
        }
    }
}
