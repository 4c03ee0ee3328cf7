//! One pass over the file, which checks its syntax and splits up the top level and the list of contacts.

use std::fmt;

use serde::de::{Deserializer, Error, MapAccess, Visitor};
use serde_json::error::Category;
use serde_json::value::RawValue;

use super::raw::{self, is};
use crate::error::library_or_own;

#[derive(Default)]
pub struct Outline<'a> {
    pub version: Option<u64>,
    /// Keys and values. That of `contacts` is left out.
    pub sections: Vec<(&'a str, Option<&'a str>)>,
    pub contacts: Vec<&'a str>,
    pub indexes: &'a str,
}

impl<'a> Outline<'a> {
    /// The error names the line and column.
    pub fn read(text: &'a str) -> Result<Self, String> {
        let mut parser = serde_json::Deserializer::from_str(text);
        let outline = parser.deserialize_map(TopLevel).and_then(|outline| parser.end().map(|()| outline));
        outline.map_err(|error| describe(&error, text))
    }
}

/// The parser counts columns in bytes, and editors count characters.
fn describe(error: &serde_json::Error, text: &str) -> String {
    let message = error.to_string();
    let position = format!(" at line {} column {}", error.line(), error.column());
    let english = message.strip_suffix(&position).unwrap_or(&message).chars().take(120).collect();
    let fault = match error.classify() {
        Category::Eof => tr!("cause.cut_off"),
        Category::Data => library_or_own(english, &phrase!("cause.roster_shape")),
        Category::Syntax | Category::Io => return crate::text::slips::in_json(text, error).to_string(),
    };
    let line = text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or_default();
    let column = line.char_indices().take_while(|(at, _)| *at < error.column()).count();
    tr!("cause.at", cause = fault, line = error.line().max(1), column = column.max(1))
}

struct TopLevel;

impl<'de> Visitor<'de> for TopLevel {
    type Value = Outline<'de>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object with a list of contacts")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut outline = Outline::default();
        while let Some(key) = map.next_key::<&RawValue>()?.map(RawValue::get) {
            if is(key, "contacts") {
                outline
                    .contacts
                    .extend(map.next_value::<Option<Vec<&RawValue>>>()?.into_iter().flatten().map(RawValue::get));
                outline.sections.retain(|(_, value)| value.is_some());
                outline.sections.push((key, None));
                continue;
            }
            let value = map.next_value::<&RawValue>()?.get();
            if is(key, "version") && value != "null" {
                let number = raw::text(value).and_then(|text| text.parse::<f64>().ok());
                let number = number.ok_or_else(|| Error::custom("the version is not a number"))?;
                outline.version = Some(number.ceil() as u64);
            } else if is(key, "indexes") {
                outline.indexes = value;
            }
            outline.sections.push((key, Some(value)));
        }
        Ok(outline)
    }
}
