//! The fields of a built-in action's input. A lone placeholder keeps its JSON type, so each takes any value.
//!
//! Reading one never fails. A field is judged when the action asks for it, so that a refusal to read something private
//! comes before a complaint about its form. `key` is the name that the complaint gives it.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::contacts::typed_list;
use crate::error::{Error, Result};

pub fn missing(key: &str) -> Error {
    Error::usage(phrase!("built_in.missing", key = key))
}

/// Any value as text. Null and blank text are none.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(from = "Option<Value>")]
pub struct Text(Option<String>);

impl From<Option<Value>> for Text {
    fn from(value: Option<Value>) -> Self {
        Self(match value {
            None | Some(Value::Null) => None,
            Some(Value::String(text)) if text.trim().is_empty() => None,
            Some(Value::String(text)) => Some(text),
            Some(other) => Some(other.to_string()),
        })
    }
}

impl Text {
    pub fn get(&self) -> Option<&str> {
        self.0.as_deref()
    }

    pub fn required(&self, key: &str) -> Result<&str> {
        self.get().ok_or_else(|| missing(key))
    }
}

/// A list, or text with commas.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(from = "Option<Value>")]
pub struct List(pub Vec<String>);

impl From<Option<Value>> for List {
    fn from(value: Option<Value>) -> Self {
        Self(match value {
            Some(Value::Array(items)) => items.into_iter().filter_map(|item| Text::from(Some(item)).0).collect(),
            other => typed_list(Text::from(other).get().unwrap_or_default()),
        })
    }
}

/// A whole number from 1 to `MOST`, which may be written as text.
#[derive(Debug, Default, Deserialize, JsonSchema)]
pub struct Count<const MOST: u32>(pub Text);

impl<const MOST: u32> Count<MOST> {
    pub fn get(&self, key: &str) -> Result<Option<u32>> {
        let Some(text) = self.0.get() else { return Ok(None) };
        match text.trim().parse() {
            Ok(count) if (1..=MOST).contains(&count) => Ok(Some(count)),
            _ => Err(Error::usage(phrase!("built_in.bad_number", key = key, least = 1, most = MOST))),
        }
    }
}

/// `true` or `false`, which may be written as text.
#[derive(Debug, Default, Deserialize, JsonSchema)]
pub struct Switch(pub Text);

impl Switch {
    pub fn is_on(&self, key: &str) -> Result<bool> {
        let Some(text) = self.0.get() else { return Ok(false) };
        text.parse().map_err(|_| Error::usage(phrase!("built_in.bad_switch", key = key)))
    }
}

/// For a field that is there even when it is null.
pub fn present<'de, D, T>(deserializer: D) -> std::result::Result<Option<T>, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de>,
{
    T::deserialize(deserializer).map(Some)
}
