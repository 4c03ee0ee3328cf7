//! One message that a program hands over as it happens: an object of the JSON archives, or one of `chat.history`.

use chrono::TimeZone;
use serde_json::{Map, Value};

use super::output::Output;
use super::{Line, Reason, json};
use crate::text::fold;

const LONGEST_ID: usize = 200;
/// What an agent thinks, and what passes between it and its tools, was said to nobody. These begin such roles and blocks.
const UNSAID: [&str; 6] = ["system", "developer", "tool", "function", "think", "reason"];

pub struct LiveMessage {
    /// Its id in its own channel.
    pub id: Option<String>,
    pub line: Line,
}

/// `None` for a message without words. `chat` is that of one that names none, and `other_side` is who the role
/// `assistant` stands for. A time without an offset is in `zone`.
pub fn read_live_message(
    message: &Value,
    chat: &str,
    other_side: Option<&str>,
    zone: &impl TimeZone,
) -> Result<Option<LiveMessage>, Reason> {
    let mut fields = message.as_object().ok_or(Reason::NotJson)?.clone();
    let role = fields.get("role").and_then(Value::as_str).map(fold);
    if role.as_deref().is_some_and(is_unsaid) {
        return Ok(None);
    }
    let id = fields.get("id").and_then(json::scalar).filter(|id| !id.is_empty()).map(String::from);
    if id.as_ref().is_some_and(|id| id.chars().count() > LONGEST_ID) {
        return Err(Reason::TooLong);
    }
    keep_only_words(&mut fields);
    let by_role = role.as_deref().map(|role| other_side.filter(|_| role == "assistant").unwrap_or(role));
    let speaker = fields.get("senderLabel").and_then(Value::as_str).or(by_role).unwrap_or_default().to_owned();
    let place = |time| super::in_zone(zone, time);
    let mut read = None;
    let mut sink = |line| read = Some(line);
    json::read_object(fields, &speaker, chat, &mut Output::new("", None, &place, &mut sink))?;
    Ok(read.map(|line| LiveMessage { id, line }))
}

fn is_unsaid(kind: &str) -> bool {
    UNSAID.iter().any(|start| kind.starts_with(start))
}

/// A `content` may be a list of blocks, with pictures, thoughts and calls of tools among them.
fn keep_only_words(fields: &mut Map<String, Value>) {
    let Some(content) = fields.get_mut("content") else { return };
    let blocks = match &*content {
        Value::Array(blocks) => blocks.as_slice(),
        Value::Null => &[],
        _ => return,
    };
    let is_words = |block: &&Value| block["type"].as_str().is_none_or(|kind| !is_unsaid(&fold(kind)));
    let words = blocks.iter().filter(is_words).filter_map(|block| block.as_str().or(block["text"].as_str()));
    *content = words.collect::<Vec<_>>().join("\n").into();
}
