//! JSON handled as text, one level at a time, so that what we do not change keeps its exact spelling: key order,
//! numbers of any size, any depth of nesting. New text is laid out as the other programs do, two spaces a level.

use std::borrow::Cow;
use std::fmt;

use chrono::{DateTime, NaiveDateTime, SecondsFormat, Utc};
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

/// The keys, still quoted, and the values of an object.
pub fn members(json: &str) -> Option<Vec<(&str, &str)>> {
    struct Members;
    impl<'de> Visitor<'de> for Members {
        type Value = Vec<(&'de str, &'de str)>;

        fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
            formatter.write_str("an object")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            let mut members = Vec::with_capacity(16);
            while let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
                members.push((key.get(), value.get()));
            }
            Ok(members)
        }
    }
    serde_json::Deserializer::from_str(json).deserialize_map(Members).ok()
}

/// The items of a list. A lone value counts as a list of one, and `null` as none.
pub fn items(json: &str) -> Vec<&str> {
    match json {
        "null" | "[]" => Vec::new(),
        _ if json.starts_with('[') => {
            serde_json::from_str::<Vec<&RawValue>>(json).unwrap_or_default().into_iter().map(RawValue::get).collect()
        }
        _ => vec![json],
    }
}

/// Takes the value that `json` starts with, and any comma or colon after it. `None` at the end of a list or object.
pub fn take_value<'a>(json: &mut &'a str) -> Option<&'a str> {
    let value = <&RawValue>::deserialize(&mut serde_json::Deserializer::from_str(json)).ok()?.get();
    take_text(json, value).then_some(value)
}

/// The same without parsing, if `json` starts with exactly this object.
pub fn take_text(json: &mut &str, value: &str) -> bool {
    let Some(rest) = json.trim_start().strip_prefix(value) else { return false };
    *json = rest.trim_start().trim_start_matches([',', ':']);
    true
}

/// All that follows the opening bracket of the list under this key of an object.
pub fn inside_list<'a>(json: &'a str, key: &str) -> Option<&'a str> {
    let mut rest = json.trim_start().strip_prefix('{')?;
    while !is(take_value(&mut rest)?, key) {
        take_value(&mut rest)?;
    }
    rest.trim_start().strip_prefix('[')
}

/// What a string says, or a number's digits.
pub fn text(json: &str) -> Option<Cow<'_, str>> {
    /// Asking for bytes lets through half a surrogate pair, which JavaScript writes after cutting an emoji in two.
    struct Lossy;
    impl Visitor<'_> for Lossy {
        type Value = String;

        fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
            formatter.write_str("a string")
        }

        fn visit_bytes<E>(self, bytes: &[u8]) -> Result<String, E> {
            Ok(String::from_utf8_lossy(bytes).into_owned())
        }
    }
    match json.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(plain) if !plain.contains('\\') => Some(plain.into()),
        Some(_) => serde_json::Deserializer::from_str(json).deserialize_bytes(Lossy).ok().map(Cow::Owned),
        None => json.starts_with(|c: char| c.is_ascii_digit() || c == '-').then_some(json.into()),
    }
}

pub fn is(quoted: &str, key: &str) -> bool {
    text(quoted).as_deref() == Some(key)
}

/// An ISO 8601 time, in UTC unless it says otherwise, or JavaScript's milliseconds.
pub fn time(json: &str) -> Option<DateTime<Utc>> {
    let text = text(json)?;
    let written = DateTime::parse_from_rfc3339(&text).or_else(|_| text.parse()).map(|time| time.to_utc());
    let without_zone = |_| text.parse::<NaiveDateTime>().map(|time| time.and_utc());
    written.or_else(without_zone).ok().or_else(|| DateTime::from_timestamp_millis(text.parse().ok()?))
}

/// Whether two values mean the same, however they are spaced or escaped.
pub fn same(one: &str, other: &str) -> bool {
    let parse = |json| serde_json::from_str::<Value>(json).ok();
    one == other || parse(one).is_some_and(|one| Some(one) == parse(other))
}

/// Whether a value says nothing.
pub fn is_blank(json: &str) -> bool {
    ["null", r#""""#, "[]", "{}"].contains(&json)
}

pub fn is_valid(json: &str) -> bool {
    serde_json::from_str::<&RawValue>(json).is_ok()
}

/// Without spare room, since an import holds twenty of these for each contact.
pub fn quote(text: &str) -> String {
    let mut json = String::with_capacity(text.len() + 2);
    write_quoted(&mut json, text);
    json
}

pub fn write_quoted(json: &mut String, text: &str) {
    if text.bytes().fold(false, |found, byte| found | (byte < b' ') | (byte == b'"') | (byte == b'\\')) {
        json.push_str(&serde_json::to_string(text).unwrap_or_default());
    } else {
        json.extend(["\"", text, "\""]);
    }
}

pub fn quote_time(time: DateTime<Utc>) -> String {
    quote(&time.to_rfc3339_opts(SecondsFormat::Millis, true))
}

/// A list whose closing bracket is `depth` levels in.
pub fn list(items: impl IntoIterator<Item = impl AsRef<str>>, depth: usize) -> String {
    let mut json = String::new();
    write_block(&mut json, ['[', ']'], depth, items, |json, item| json.push_str(item.as_ref()));
    json
}

/// Writes a list or an object, with each item on a line of its own.
pub fn write_block<T>(
    json: &mut String,
    [open, close]: [char; 2],
    depth: usize,
    items: impl IntoIterator<Item = T>,
    mut write: impl FnMut(&mut String, T),
) {
    let new_line = |json: &mut String, depth| {
        json.push('\n');
        for _ in 0..depth {
            json.push_str("  ");
        }
    };
    json.push(open);
    let mut empty = true;
    for item in items {
        if !std::mem::take(&mut empty) {
            json.push(',');
        }
        new_line(json, depth + 1);
        write(json, item);
    }
    if !empty {
        new_line(json, depth);
    }
    json.push(close);
}

/// An object whose members can be replaced one by one. Of a repeated key the last counts, as in JavaScript.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Object {
    members: Vec<(String, String)>,
}

impl Object {
    pub fn parse(json: &str) -> Option<Self> {
        members(json).map(Self::from_iter)
    }

    /// A `null` counts as missing.
    pub fn get(&self, key: &str) -> Option<&str> {
        let (_, value) = &self.members[self.position(key)?];
        (value != "null").then_some(value.as_str())
    }

    pub fn set(&mut self, key: &str, value: impl Into<String>) {
        match self.position(key) {
            Some(position) => self.members[position].1 = value.into(),
            None => self.members.push((quote(key), value.into())),
        }
    }

    pub fn set_if_missing(&mut self, key: &str, value: impl Into<String>) {
        if self.get(key).is_none() {
            self.set(key, value);
        }
    }

    pub fn set_or_remove(&mut self, key: &str, value: Option<String>) {
        match value {
            Some(value) => self.set(key, value),
            None => self.members.retain(|(quoted, _)| !is(quoted, key)),
        }
    }

    pub fn members(&self) -> impl Iterator<Item = (&str, &str)> {
        self.members.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    pub fn to_json(&self, depth: usize) -> String {
        let mut json = String::new();
        write_block(&mut json, ['{', '}'], depth, self.members(), |json, (key, value)| json.extend([key, ": ", value]));
        json
    }

    fn position(&self, key: &str) -> Option<usize> {
        self.members.iter().rposition(|(quoted, _)| is(quoted, key))
    }
}

impl<'a> FromIterator<(&'a str, &'a str)> for Object {
    fn from_iter<I: IntoIterator<Item = (&'a str, &'a str)>>(members: I) -> Self {
        Self { members: members.into_iter().map(|(key, value)| (key.into(), value.into())).collect() }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn text_written_in_place_is_escaped_like_any_other() {
        for text in ["", "老王", "say \"hi\"", "a\\b", "two\nlines", "\u{1f}\u{7f}"] {
            let mut json = String::new();
            super::write_quoted(&mut json, text);
            assert_eq!(json, serde_json::to_string(text).unwrap());
        }
    }
}
