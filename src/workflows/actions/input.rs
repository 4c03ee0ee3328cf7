//! Reading the input of a built-in action.

use std::ops::RangeInclusive;

use serde_json::Value;

use crate::contacts::typed_list;
use crate::error::{Error, Result};

fn missing(key: &str) -> Error {
    Error::usage(phrase!("built_in.missing", key = key))
}

/// A step's input once it is filled in. A lone placeholder keeps its JSON type, so any value serves as text.
#[derive(Clone, Copy)]
pub struct Input<'a>(pub &'a Value);

impl<'a> Input<'a> {
    pub fn value(self, key: &str) -> Result<&'a Value> {
        self.0.get(key).ok_or_else(|| missing(key))
    }

    pub fn text(self, key: &str) -> Option<String> {
        as_text(&self.0[key])
    }

    pub fn required(self, key: &str) -> Result<String> {
        self.text(key).ok_or_else(|| missing(key))
    }

    /// From a list, or from text with commas.
    pub fn list(self, key: &str) -> Vec<String> {
        match &self.0[key] {
            Value::Array(items) => items.iter().filter_map(as_text).collect(),
            other => typed_list(&as_text(other).unwrap_or_default()),
        }
    }

    pub fn number(self, key: &str, range: RangeInclusive<u32>) -> Result<Option<u32>> {
        let bad = || Error::usage(phrase!("built_in.bad_number", key = key, least = range.start(), most = range.end()));
        self.text(key).map(|it| it.trim().parse().ok().filter(|it| range.contains(it)).ok_or_else(bad)).transpose()
    }

    pub fn switch(self, key: &str) -> Result<Option<bool>> {
        let bad = |_| Error::usage(phrase!("built_in.bad_switch", key = key));
        self.text(key).map(|it| it.parse().map_err(bad)).transpose()
    }
}

fn as_text(value: &Value) -> Option<String> {
    match value {
        Value::Null => None,
        Value::String(text) => (!text.trim().is_empty()).then(|| text.clone()),
        other => Some(other.to_string()),
    }
}
