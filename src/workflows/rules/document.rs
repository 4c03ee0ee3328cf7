//! JSON or YAML text as a value, within limits that YAML's aliases cannot get round.

use std::cell::{Cell, RefCell};

use serde::de::{self, DeserializeSeed};
use serde_json::{Map, Value};

use super::{Mistake, quoted};
use crate::text::{self, slips};

pub const LARGEST_FILE: usize = 256 << 10;
pub const DEEPEST: usize = 32;
/// The YAML scanner slows with the square of the open brackets, before any limit of ours is asked.
const MAX_BRACKETS: usize = 5000;

pub fn read(bytes: Vec<u8>) -> Result<Value, Mistake> {
    let whole = |problem| Mistake::new("", problem);
    if bytes.len() > LARGEST_FILE {
        return Err(whole(too_large()));
    }
    let text = text::decode(&bytes).map_err(|cause| whole(cause.to_string()))?;
    let room = Cell::new(2 * LARGEST_FILE);
    let refusal = RefCell::new(None);
    let bounded = Bounded { depth: 0, room: &room, refusal: &refusal };
    let at_line = |line: usize, problem: String| match refusal.take() {
        Some(refusal) => Mistake::new(&tr!("definition.line", line = line), refusal),
        None => whole(problem),
    };
    if looks_like_json(&text) {
        let mut parser = serde_json::Deserializer::from_str(&text);
        let value = bounded.deserialize(&mut parser).and_then(|value| {
            parser.end()?;
            Ok(value)
        });
        return value
            .map_err(|cause| at_line(cause.line(), tr!("definition.not_json", cause = slips::in_json(&text, &cause))));
    }
    if text.matches(['[', '{']).count() > MAX_BRACKETS {
        return Err(whole(tr!("definition.too_many_brackets", most = MAX_BRACKETS)));
    }
    bounded.deserialize(serde_norway::Deserializer::from_str(&text)).map_err(|cause| {
        let line = cause.location().map_or(1, |location| location.line());
        at_line(line, tr!("definition.not_yaml", cause = slips::in_yaml(&text, &cause)))
    })
}

/// YAML would take much broken JSON for something else, and explain the rest badly.
fn looks_like_json(text: &str) -> bool {
    // JSON under a comment is still meant as JSON.
    let text = text.trim_start();
    let mut after_comments = text.lines().map(str::trim_start).skip_while(|line| line.starts_with("//"));
    let text = if text.starts_with("//") { after_comments.next().unwrap_or_default() } else { text };
    text.starts_with('[') || text.strip_prefix('{').is_some_and(|it| !it.trim_start().starts_with(char::is_alphabetic))
}

/// Holds a value that came from elsewhere to the limits of a file.
pub fn check(value: &Value) -> Result<(), String> {
    let room = Cell::new(2 * LARGEST_FILE);
    let refusal = RefCell::new(None);
    // What it refuses is in `refusal`, in the user's language.
    let _ = Bounded { depth: 0, room: &room, refusal: &refusal }.deserialize(value);
    match refusal.take() {
        Some(refusal) => Err(refusal),
        None => Ok(()),
    }
}

fn too_large() -> String {
    tr!("definition.too_large", most = LARGEST_FILE >> 10)
}

#[derive(Clone, Copy)]
struct Bounded<'a> {
    depth: usize,
    room: &'a Cell<usize>,
    /// Our own reason for stopping, which the parsers would wrap in English.
    refusal: &'a RefCell<Option<String>>,
}

impl Bounded<'_> {
    fn refuse<E: de::Error>(self, problem: String) -> E {
        self.refusal.replace(Some(problem));
        E::custom("refused")
    }

    fn spend<E: de::Error>(self, bytes: usize) -> Result<(), E> {
        self.room.set(self.room.get().checked_sub(bytes).ok_or_else(|| self.refuse::<E>(too_large()))?);
        Ok(())
    }

    fn deeper<E: de::Error>(self) -> Result<Self, E> {
        if self.depth == DEEPEST {
            return Err(self.refuse(tr!("definition.too_deep", most = DEEPEST)));
        }
        Ok(Self { depth: self.depth + 1, ..self })
    }
}

impl<'de> DeserializeSeed<'de> for Bounded<'_> {
    type Value = Value;

    fn deserialize<D: de::Deserializer<'de>>(self, parser: D) -> Result<Value, D::Error> {
        self.spend::<D::Error>(4)?;
        parser.deserialize_any(self)
    }
}

impl<'de> de::Visitor<'de> for Bounded<'_> {
    type Value = Value;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_none<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Value, E> {
        // JSON has no such number, and it would become null.
        if !value.is_finite() {
            return Err(self.refuse(tr!("definition.not_a_number")));
        }
        Ok(value.into())
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Value, E> {
        self.spend(text.len())?;
        Ok(text.into())
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        let inner = self.deeper::<A::Error>()?;
        std::iter::from_fn(|| items.next_element_seed(inner).transpose()).collect()
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let inner = self.deeper::<A::Error>()?;
        let mut fields = Map::new();
        while let Some(key) = entries.next_key::<String>()? {
            self.spend::<A::Error>(key.len())?;
            if fields.contains_key(&key) {
                return Err(self.refuse(tr!("definition.key_twice", key = quoted(&key))));
            }
            fields.insert(key, entries.next_value_seed(inner)?);
        }
        // YAML's way of sharing keys between steps.
        let shared = match fields.shift_remove("<<") {
            Some(Value::Array(several)) => several,
            one => Vec::from_iter(one),
        };
        for (key, value) in shared.iter().filter_map(Value::as_object).flatten() {
            fields.entry(key.as_str()).or_insert_with(|| value.clone());
        }
        Ok(fields.into())
    }
}
