//! Reading a request's params into a method's type. A refusal names the field that is wrong.

use std::cell::Cell;

use serde::de::DeserializeOwned;
use serde::de::value::MapDeserializer;
use serde_json::{Map, Value};

use super::refusal::Refusal;

pub const KEY: &str = "idempotencyKey";
pub const LONGEST_KEY: usize = 256;

/// Missing params are `{}`, and a null field is an absent one.
pub fn object(params: Value) -> Result<Map<String, Value>, Refusal> {
    match params {
        Value::Null => Ok(Map::new()),
        Value::Object(mut fields) => {
            fields.retain(|_, field| !field.is_null());
            Ok(fields)
        }
        _ => Err(Refusal::bad_params(&tr!("method.not_an_object"))),
    }
}

pub fn read<T: DeserializeOwned>(params: &Map<String, Value>) -> Result<T, Refusal> {
    // Serde stops at the first bad field without saying which, so we watch how far it got.
    let reached = Cell::new(None);
    let mut fields = params.iter().map(|(name, field)| (name.as_str(), field));
    let watched = std::iter::from_fn(|| {
        let next = fields.next();
        reached.set(next.map(|(name, _)| name));
        next
    });
    T::deserialize(MapDeserializer::new(watched)).map_err(|cause: serde_json::Error| {
        let cause = cause.to_string();
        match (reached.get(), cause.strip_prefix("missing field `").and_then(|rest| rest.strip_suffix('`'))) {
            (Some(field), _) => Refusal::bad_field(field, &cause),
            (None, Some(field)) => Refusal::bad_field(field, &tr!("method.required")),
            (None, None) => Refusal::bad_params(&cause),
        }
    })
}

pub fn key(given: Option<Value>) -> Result<String, Refusal> {
    match given {
        Some(Value::String(key)) if (1..=LONGEST_KEY).contains(&key.chars().count()) => Ok(key),
        _ => Err(Refusal::bad_field(KEY, &tr!("method.bad_key", most = LONGEST_KEY))),
    }
}
