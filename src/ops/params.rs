//! Reading an operation's input from JSON. An error names the field that is wrong.

use std::cell::Cell;

use serde::de::DeserializeOwned;
use serde::de::value::MapDeserializer;
use serde_json::{Map, Value};

use crate::error::{Error, ErrorCode, Result};

pub fn read<T: DeserializeOwned>(params: &Map<String, Value>) -> Result<T> {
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
            (Some(field), _) => Error::new(ErrorCode::Input(field.to_owned()), cause),
            (None, Some(field)) => Error::new(ErrorCode::Input(field.to_owned()), phrase!("method.required")),
            (None, None) => Error::usage(phrase!("method.bad_params", cause = crate::text::quoted(&cause))),
        }
    })
}
