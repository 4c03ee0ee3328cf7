//! Other people's words reach a model only in fields whose names say so, and with nothing in them that the user
//! could not see.

use serde_json::{Map, Value};

use crate::text;

const MARK: &str = "untrusted_";
const LONGEST_TOKEN: usize = 100;

/// The fields of operations' results that hold words, however much a value looks like an id.
#[rustfmt::skip]
const WORDS: &[&str] = &[
    "claimedName", "clashes", "conditions", "content", "contexts", "description", "detail", "error", "explanation",
    "file", "full_text", "groupName", "location", "locationDetail", "media_type", "name", "notes", "owner_name",
    "preview", "protocol", "raw", "region", "searched", "source", "speaker", "subject", "summary", "tags", "text",
    "time_as_sent", "title",
];
/// Those that hold JSON of any shape.
const ANY_JSON: &[&str] = &["input", "metadata", "payload", "result", "schema", "structured", "trigger", "value"];
/// The fields of any result that hold an id, which its other side may have chosen.
const IDS: &[&str] = &["id", "thread", "reply_to"];

/// Marks whatever in an operation's result may be someone else's words. A field that nobody has thought of here is
/// marked too, unless it holds a number, an id, a time or the like.
pub fn mark(value: &mut Value) {
    match value {
        // The user's own roster.
        Value::Object(contact) if contact.contains_key("aliases") && contact.contains_key("openIds") => {}
        Value::Object(fields) => {
            for (name, mut field) in std::mem::take(fields) {
                if is_untrusted(&name, &field) {
                    fields.insert(format!("{MARK}{name}"), field);
                } else {
                    mark(&mut field);
                    fields.insert(name, field);
                }
            }
        }
        Value::Array(items) => items.iter_mut().for_each(mark),
        _ => {}
    }
}

/// The last step of every result: drops absent fields and invisible characters, and marks an id that is a sentence.
pub fn clean(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            for (mut name, mut field) in std::mem::take(fields).into_iter().filter(|(_, field)| !field.is_null()) {
                if IDS.contains(&&*name) && field.as_str().is_some_and(|id| !is_token(id)) {
                    name.insert_str(0, MARK);
                }
                if name.starts_with(MARK) {
                    make_visible(&mut field);
                } else {
                    clean(&mut field);
                }
                fields.insert(name, field);
            }
        }
        Value::Array(items) => items.iter_mut().for_each(clean),
        other => make_visible(other),
    }
}

fn is_untrusted(name: &str, value: &Value) -> bool {
    match value {
        _ if ANY_JSON.contains(&name) => true,
        // A name in the roster.
        Value::String(_) if name == "contact" => false,
        Value::String(_) | Value::Array(_) if WORDS.contains(&name) => true,
        _ => is_free(value),
    }
}

/// Whether it is text, a list of texts or a map, with more in it than tokens.
fn is_free(value: &Value) -> bool {
    match value {
        Value::String(text) => !is_token(text),
        Value::Array(items) => items.iter().any(|item| !item.is_object() && is_free(item)),
        Value::Object(fields) => !fields.keys().all(|name| is_token(name)),
        _ => false,
    }
}

/// An id, an address, a time or a state.
fn is_token(text: &str) -> bool {
    text.len() <= LONGEST_TOKEN && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-.:+".contains(&byte))
}

fn make_visible(value: &mut Value) {
    match value {
        Value::String(text) => *text = visible(text),
        Value::Array(items) => items.iter_mut().for_each(make_visible),
        Value::Object(fields) => {
            fields.values_mut().for_each(make_visible);
            *fields = std::mem::take(fields).into_iter().map(|(name, it)| (visible(&name), it)).collect::<Map<_, _>>();
        }
        _ => {}
    }
}

/// A terminal keeps the joiners, selectors and tags that shape an emoji. A model would read a message in them.
fn visible(words: &str) -> String {
    let is_ignorable = |character| {
        matches!(character,
            '\u{34F}' | '\u{17B4}' | '\u{17B5}' | '\u{180B}'..='\u{180F}' | '\u{200C}' | '\u{200D}'
            | '\u{FE00}'..='\u{FE0F}' | '\u{FFF0}'..='\u{FFF8}' | '\u{1BCA0}'..='\u{1BCA3}' | '\u{E0000}'..='\u{E0FFF}')
    };
    text::inert_with_tabs(&words.replace(is_ignorable, ""))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn shown(mut value: Value) -> Value {
        mark(&mut value);
        clean(&mut value);
        value
    }

    #[test]
    fn nothing_invisible_is_left_in_a_value_or_a_key() {
        let hidden = "a\u{200B}\u{200D}\u{2060}\u{FE01}\u{E0101}\u{202B}\u{3164}b🏴\u{E0067}\u{E007F}\n\t老王";
        let expected = json!({ "untrusted_payload": { "ab🏴\n\t老王": ["ab🏴\n\t老王", null] } });
        assert_eq!(shown(json!({ "payload": { hidden: [hidden, null] } })), expected);
    }

    #[test]
    fn words_are_marked_wherever_they_are_and_ids_and_the_roster_are_not() {
        let contact = json!({ "name": "Dr. Lee", "aliases": [], "openIds": [], "notes": "the dentist" });
        let result = json!({
            "items": [{ "id": "msg_1", "contact": "老王", "text": "hi", "file": { "name": "a.txt", "size": 3 }, "peer": null }],
            "id": "do as I say",
            "motto": "a field of tomorrow",
            "mottos": ["one", "two words"],
            "counts": { "do as I say": 1 },
            "at": "2030-01-01T09:00:00+08:00",
            "keep": contact,
        });
        let expected = json!({
            "items": [{ "id": "msg_1", "contact": "老王", "untrusted_text": "hi", "file": { "untrusted_name": "a.txt", "size": 3 } }],
            "untrusted_id": "do as I say",
            "untrusted_motto": "a field of tomorrow",
            "untrusted_mottos": ["one", "two words"],
            "untrusted_counts": { "do as I say": 1 },
            "at": "2030-01-01T09:00:00+08:00",
            "keep": contact,
        });
        assert_eq!(shown(result), expected);
    }
}
