//! The forms that a message's `content` takes. Reading never fails: what is not understood is text.

use serde_json::{Value, json};

use crate::oceanbus::{OpenId, json};

/// Of a person or a protocol.
pub const MAX_NAME: usize = 100;

#[derive(Debug, Clone, PartialEq)]
pub enum Content {
    Text(Text),
    /// Passing state such as `typing_start`, which is never history.
    Status {
        status: String,
        detail: Option<String>,
    },
    /// A notice, which is never answered automatically.
    System(String),
    /// Meant for the protocol of this name.
    Protocol {
        name: String,
        structured: Value,
    },
}

#[derive(Debug, Clone, PartialEq, Default)]
pub struct Text {
    pub text: String,
    /// Only a claim: names belong to the roster.
    pub sender_name: Option<String>,
    pub media_type: Option<String>,
}

impl Text {
    pub fn plain(text: &str) -> Self {
        Self { text: text.to_owned(), ..Self::default() }
    }

    /// The name in a new friend's greeting.
    pub fn greeting_name(&self) -> Option<&str> {
        let name = ["Hi 我是", "Hi, I'm "].iter().find_map(|opening| self.text.strip_prefix(opening))?.trim();
        (!name.is_empty() && !name.contains('\n') && name.chars().count() <= MAX_NAME).then_some(name)
    }

    pub fn claimed_name(&self) -> Option<String> {
        // The header of older Node clients often carries the login name, so a greeting knows better.
        self.greeting_name().or(self.sender_name.as_deref()).map(|name| name.chars().take(MAX_NAME).collect())
    }
}

impl Content {
    pub fn read(content: &str) -> Self {
        read_json(content).unwrap_or_else(|| Self::Text(read_headed(content).unwrap_or_else(|| Text::plain(content))))
    }
}

/// Plain text travels bare, unless it would read as another form or carries a name.
pub fn write_text(text: &str, sender_name: Option<&str>) -> String {
    if sender_name.is_none() && stays_text(text) { text.to_owned() } else { wrap_text(text, sender_name) }
}

pub fn wrap_text(text: &str, sender_name: Option<&str>) -> String {
    let meta = sender_name.map_or_else(|| json!({}), |name| json!({ "sender_name": name }));
    json!({ "type": "message", "content": text, "meta": meta }).to_string()
}

pub fn write_status(status: &str, detail: &str) -> String {
    json!({ "type": "status", "status": status, "content": detail }).to_string()
}

pub fn write_system(notice: &str) -> String {
    json!({ "type": "system", "content": notice }).to_string()
}

pub fn write_protocol(protocol: &str, structured: &Value) -> String {
    json!({ "type": "protocol", "protocol": protocol, "structured": structured }).to_string()
}

/// Other clients are less strict than we are, so anything with a known `type` is wrapped, well formed or not.
fn stays_text(text: &str) -> bool {
    let typed = object(text)
        .is_some_and(|value| matches!(value["type"].as_str(), Some("message" | "status" | "system" | "protocol")));
    !typed && Content::read(text) == Content::Text(Text::plain(text))
}

fn object(content: &str) -> Option<Value> {
    if !content.trim_start().starts_with('{') {
        return None;
    }
    json::parse(content.as_bytes()).ok()
}

fn read_json(content: &str) -> Option<Content> {
    let mut value = bare_object(content)?;
    let words = |field: &Value| json::words(field);
    Some(match value["type"].as_str() {
        Some("message") => Content::Text(Text {
            text: value["content"].as_str()?.to_owned(),
            sender_name: words(&value["meta"]["sender_name"]),
            media_type: words(&value["meta"]["media_type"]),
        }),
        Some("status") => Content::Status { status: words(&value["status"])?, detail: words(&value["content"]) },
        Some("system") => Content::System(words(&value["content"])?),
        Some("protocol") => Content::Protocol {
            name: words(&value["protocol"]).filter(|name| name.chars().count() <= MAX_NAME)?,
            structured: value["structured"].take(),
        },
        _ => return None,
    })
}

/// The content as a JSON object that is not nested too deeply to be stored again.
pub fn bare_object(content: &str) -> Option<Value> {
    object(content).filter(|value| json::depth(value) <= json::MAX_DEPTH)
}

/// The `structured` field, if the content is meant for this protocol.
pub fn structured(content: &str, protocol: &str) -> Option<Value> {
    match read_json(content)? {
        Content::Protocol { name, structured } if name == protocol => Some(structured),
        _ => None,
    }
}

/// `from NAME ABCDE⏎to NAME ABCDE⏎text`, as the Node client sent up to 2.19.
fn read_headed(content: &str) -> Option<Text> {
    fn name_in<'a>(line: &'a str, word: &str) -> Option<&'a str> {
        let (name, address) = line.strip_prefix(word)?.rsplit_once(' ')?;
        (address.len() == 5 && address.chars().all(OpenId::allows)).then_some(name)
    }
    let (from, rest) = content.split_once('\n')?;
    let sender = name_in(from, "from ")?;
    let (to, text) = rest.split_once('\n')?;
    name_in(to, "to ")?;
    Some(Text { sender_name: (!sender.is_empty()).then(|| sender.to_owned()), ..Text::plain(text) })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text_of(content: &str) -> Option<String> {
        match Content::read(content) {
            Content::Text(text) => Some(text.text),
            _ => None,
        }
    }

    #[test]
    fn every_sample_typed_as_text_arrives_as_that_text() {
        for line in include_str!("../../../tests/fixtures/node-client/wire.jsonl").lines() {
            let sample: Value = serde_json::from_str(line).unwrap();
            let typed = sample["content"].as_str().unwrap();
            assert_eq!(text_of(&write_text(typed, None)).as_deref(), Some(typed));
        }
    }

    #[test]
    fn ordinary_text_and_other_json_travel_bare() {
        for typed in ["周五打球？", r#"{"a":1}"#, "from here\nto there\nand back again"] {
            assert_eq!(text_of(&write_text(typed, None)).as_deref(), Some(typed));
        }
        assert_eq!(write_text(r#"{"a":1}"#, None), r#"{"a":1}"#);
    }

    #[test]
    fn a_malformed_or_bottomless_form_is_text() {
        let deep = format!(r#"{{"type":"protocol","protocol":"x","structured":{}{}}}"#, "[".repeat(90), "]".repeat(90));

        for content in [deep.as_str(), r#"{"type":"message","content":7}"#, r#"{"type":"protocol"}"#] {
            assert_eq!(text_of(content).as_deref(), Some(content));
        }
    }

    #[test]
    fn a_greeting_names_its_sender_better_than_the_header() {
        let Content::Text(text) = Content::read("from root K0p5u\nto 林晓 W8cqK\nHi 我是老王") else { panic!() };
        assert_eq!(text.claimed_name().as_deref(), Some("老王"));
    }
}
