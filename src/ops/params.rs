//! Reading an operation's input from JSON. An error names the field that is wrong.

use serde::de::value::MapAccessDeserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, MapAccess};
use serde_json::{Map, Value};

use crate::error::{Error, ErrorCode, Result};
use crate::text;

pub fn read<T: DeserializeOwned>(params: &Map<String, Value>) -> Result<T> {
    let fields = Fields { rest: params.iter(), current: None };
    T::deserialize(MapAccessDeserializer::new(fields)).map_err(|mismatch| match mismatch {
        Mismatch::Missing(field) => Error::new(ErrorCode::Input(field.to_owned()), phrase!("method.required")),
        Mismatch::Unknown { field, known } => {
            let known = if known.is_empty() { tr!("method.no_fields") } else { known.join(", ") };
            Error::new(ErrorCode::Input(field), phrase!("method.unknown_field", known = known))
        }
        Mismatch::Value { field, cause } => {
            Error::new(ErrorCode::Input(field), phrase!("method.bad_value", detail = cause))
        }
        Mismatch::Other(cause) => Error::usage(phrase!("method.bad_params", cause = text::quoted(&cause))),
    })
}

/// Serde's JSON errors have only words, and do not say which field was being read.
#[derive(Debug, thiserror::Error)]
#[error("{self:?}")]
enum Mismatch {
    Missing(&'static str),
    Unknown { field: String, known: &'static [&'static str] },
    Value { field: String, cause: serde_json::Error },
    Other(String),
}

impl de::Error for Mismatch {
    fn custom<T: std::fmt::Display>(words: T) -> Self {
        Self::Other(words.to_string())
    }

    fn missing_field(field: &'static str) -> Self {
        Self::Missing(field)
    }

    fn unknown_field(field: &str, known: &'static [&'static str]) -> Self {
        Self::Unknown { field: field.to_owned(), known }
    }
}

struct Fields<'a> {
    rest: serde_json::map::Iter<'a>,
    current: Option<(&'a String, &'a Value)>,
}

impl<'a> MapAccess<'a> for Fields<'a> {
    type Error = Mismatch;

    fn next_key_seed<K: DeserializeSeed<'a>>(&mut self, seed: K) -> std::result::Result<Option<K::Value>, Mismatch> {
        self.current = self.rest.next();
        self.current.map(|(name, _)| seed.deserialize(name.as_str().into_deserializer())).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'a>>(&mut self, seed: V) -> std::result::Result<V::Value, Mismatch> {
        let (name, value) = self.current.take().ok_or_else(|| de::Error::custom("a value before its name"))?;
        seed.deserialize(value).map_err(|cause| Mismatch::Value { field: name.clone(), cause })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[derive(Debug, PartialEq, serde::Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Input {
        who: String,
        limit: Option<u32>,
    }

    #[test]
    fn an_error_names_the_field_that_is_missing_unknown_or_wrong() {
        let read = |params: Value| read::<Input>(params.as_object().unwrap()).map_err(|error| error.code);
        let field = |name: &str| Err(ErrorCode::Input(name.into()));
        assert_eq!(read(json!({ "who": "a", "limit": 2 })), Ok(Input { who: "a".into(), limit: Some(2) }));
        assert_eq!(read(json!({ "limit": 2 })), field("who"));
        assert_eq!(read(json!({ "who": "a", "limt": 2 })), field("limt"));
        assert_eq!(read(json!({ "limit": "missing field `who`", "who": "a" })), field("limit"));
    }
}
