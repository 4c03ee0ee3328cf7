//! Keeping the schemas of event types, and holding payloads to them.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use serde_json::Value;

use super::quoted;
use crate::api::{check_event_type, event};
use crate::error::{Error, Result};
use crate::profile::database::Db;
use crate::profile::{Context, read_start};
use crate::workflows::rules::{LARGEST_FILE, PayloadSchema};

const MAX_SCHEMAS: usize = 500;

/// By event type, each with the stored text that it was compiled from.
#[derive(Default)]
struct Compiled(Mutex<HashMap<String, (String, PayloadSchema)>>);

pub fn read_schema_file(path: &Path) -> Result<Value> {
    let bytes = read_start(path, LARGEST_FILE as u64 + 1)?;
    PayloadSchema::read(bytes).map_err(|problem| Error::usage(format!("{}: {problem}", path.display())))
}

/// Replaces the type's schema. The events that are in the log stay.
pub fn set(cx: &Context, event_type: &str, schema: &Value) -> Result<()> {
    check_event_type(event_type).map_err(|problem| Error::in_field("eventType", problem))?;
    if event::is_reserved(event_type) {
        return Err(Error::in_field("eventType", phrase!("schemas.own_type", name = event_type)));
    }
    PayloadSchema::compile(schema).map_err(|problem| Error::in_field("schema", problem))?;
    cx.write(|db| {
        db.set_event_schema(event_type, schema)?;
        if db.types_with_schemas()?.len() > MAX_SCHEMAS {
            return Err(Error::failed(phrase!("schemas.too_many", most = MAX_SCHEMAS)));
        }
        Ok(())
    })
}

pub fn get(cx: &Context, event_type: &str) -> Result<Value> {
    let text = cx.read(|db| db.event_schema_text(event_type))?.ok_or_else(|| no_schema(event_type))?;
    Ok(serde_json::from_str(&text)?)
}

pub fn remove(cx: &Context, event_type: &str) -> Result<()> {
    if cx.write(|db| db.remove_event_schema(event_type))? { Ok(()) } else { Err(no_schema(event_type)) }
}

fn no_schema(event_type: &str) -> Error {
    Error::failed(phrase!("schemas.none_for", name = quoted(event_type)))
}

/// Why the type's schema refuses this payload, if it has one and does.
pub fn misfit(cx: &Context, db: &Db, event_type: &str, payload: &Value) -> Result<Option<String>> {
    let Some(text) = db.event_schema_text(event_type)? else { return Ok(None) };
    let compiled = cx.shared::<Compiled>();
    let mut compiled = compiled.0.lock().unwrap_or_else(PoisonError::into_inner);
    if compiled.get(event_type).is_none_or(|(source, _)| *source != text) {
        let schema = PayloadSchema::compile(&serde_json::from_str(&text)?).map_err(Error::failed)?;
        compiled.insert(event_type.to_owned(), (text, schema));
    }
    let faults = compiled.get(event_type).and_then(|(_, schema)| schema.check(payload).err());
    Ok(faults.map(|faults| tr!("schemas.misfit", name = event_type, faults = faults)))
}
