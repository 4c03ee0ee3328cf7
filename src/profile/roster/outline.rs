//! One pass over the file, which checks its syntax, splits up the top level and reads the contacts.
//!
//! Reading the contacts takes longer than finding them, so in a large file a second thread starts on each batch as
//! soon as it is found.

use std::fmt;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::error::Category;
use serde_json::value::RawValue;

use super::raw::{self, is};
use super::{Contact, record};
use crate::error::library_or_own;

/// In bytes: about a thousand contacts.
const WORTH_A_THREAD: usize = 500_000;
const BATCH: usize = 200;

/// An item of `contacts`, and what [`record::read`] makes of it if it is an object.
pub type Item<'a> = (&'a str, Option<(Arc<Contact>, bool)>);

#[derive(Default)]
pub struct Outline<'a> {
    pub version: Option<u64>,
    /// Keys and values. That of `contacts` is left out.
    pub sections: Vec<(&'a str, Option<&'a str>)>,
    pub contacts: Vec<Item<'a>>,
    pub indexes: &'a str,
}

impl<'a> Outline<'a> {
    /// The error names the line and column.
    pub fn read(text: &'a str) -> Result<Self, String> {
        let (found, batches) = mpsc::channel::<Vec<&str>>();
        let batches = Mutex::new(batches);
        let read_batches = || -> Vec<Vec<Item>> {
            let batches = std::iter::from_fn(|| batches.lock().ok()?.recv().ok());
            batches.map(|batch| batch.into_iter().map(read_item).collect()).collect()
        };
        let (outline, mut read) = std::thread::scope(|scope| {
            let spawn = || std::thread::Builder::new().spawn_scoped(scope, read_batches).ok();
            let helper = if text.len() >= WORTH_A_THREAD { spawn() } else { None };
            let mut parser = serde_json::Deserializer::from_str(text);
            let outline = parser.deserialize_map(TopLevel(found)).and_then(|outline| {
                parser.end()?;
                Ok(outline)
            });
            let mut read = read_batches();
            // Going on without the helper's share would drop those contacts from the file.
            let helped = helper.map(|helper| helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            read.extend(helped.into_iter().flatten());
            (outline, read)
        });
        let outline = outline.map_err(|error| describe(&error, text))?;
        // Every item is a slice of the text, so their addresses give the file's order.
        read.sort_by_key(|batch| batch.first().map(|(json, _)| json.as_ptr()));
        Ok(Self { contacts: read.into_iter().flatten().collect(), ..outline })
    }
}

fn read_item(json: &str) -> Item<'_> {
    (json, raw::members(json).map(record::read).map(|(contact, complete)| (Arc::new(contact), complete)))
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

/// Gives the outline without its contacts, which it sends on unread.
struct TopLevel<'a>(Sender<Vec<&'a str>>);

impl<'de> Visitor<'de> for TopLevel<'de> {
    type Value = Outline<'de>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object with a list of contacts")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut outline = Outline::default();
        while let Some(key) = map.next_key::<&RawValue>()?.map(RawValue::get) {
            if is(key, "contacts") {
                map.next_value_seed(ContactList(self.0.clone()))?;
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

/// A list or `null`.
struct ContactList<'a>(Sender<Vec<&'a str>>);

impl<'de> DeserializeSeed<'de> for ContactList<'de> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for ContactList<'de> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a sequence")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let mut batch = Vec::new();
        while let Some(item) = items.next_element::<&RawValue>()? {
            batch.push(item.get());
            if batch.len() == BATCH {
                self.0.send(std::mem::take(&mut batch)).map_err(Error::custom)?;
            }
        }
        self.0.send(batch).map_err(Error::custom)
    }
}
