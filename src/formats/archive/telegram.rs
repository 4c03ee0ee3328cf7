//! Telegram Desktop's `result.json`, of one chat or of the whole account.
//!
//! One pass notes where each message lies in the text, and then each is parsed alone. So no tree of the whole file is
//! built, and a file that is cut off still gives what came before the cut.

use std::fmt;

use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use super::Reason;
use super::json_lines::scalar;
use super::output::{Output, RawMessage};
use super::stamp::Stamp;

#[derive(Default)]
struct Chat<'a> {
    name: String,
    messages: Vec<&'a RawValue>,
}

/// Does nothing and says so, unless the text is an object with a list of messages in it.
pub fn read(text: &str, output: &mut Output) -> bool {
    let mut chats = Vec::new();
    let mut parser = serde_json::Deserializer::from_str(text);
    let parsed = match parser.deserialize_map(ChatsVisitor(&mut chats)) {
        Ok(()) => parser.end(),
        failed => failed,
    };
    if chats.is_empty() {
        return false;
    }
    // Faults come in order, so the lines are counted once.
    let mut counted = 0;
    let mut line = 1;
    for chat in &chats {
        for json in chat.messages.iter().map(|message| message.get()) {
            let message = serde_json::from_str::<Message>(json).map_err(|_| Reason::NotJson);
            if let Err(reason) = message.and_then(|message| message.write_to(&chat.name, output)) {
                let start = json.as_ptr().addr() - text.as_ptr().addr();
                line += text.get(counted..start).unwrap_or_default().matches('\n').count();
                counted = start;
                output.skip(line, reason);
            }
        }
    }
    if let Err(error) = parsed {
        output.skip(error.line(), Reason::CutOff);
    }
    true
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Message {
    #[serde(rename = "type")]
    kind: Value,
    date: Value,
    date_unixtime: Value,
    from: Value,
    text: Option<Value>,
    file_name: Option<String>,
    media_type: Option<IgnoredAny>,
    poll: Value,
}

impl Message {
    fn write_to(&self, chat: &str, output: &mut Output) -> Result<(), Reason> {
        if self.kind == "service" {
            return Ok(());
        }
        // Stickers and voice messages have a media type, and names that nobody chose.
        let document = if self.media_type.is_none() { self.file_name.clone() } else { None };
        let answers = self.poll["answers"].as_array().into_iter().flatten();
        let poll = [&self.poll["question"]].into_iter().chain(answers).map(flatten);
        let parts = document.into_iter().chain(poll).chain(self.text.as_ref().map(flatten));
        let text = parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n");
        if text.is_empty() && self.text.is_none() && self.kind.is_null() {
            return Err(Reason::NoText);
        }
        // `date` is on the clock of the computer that made the export, and older exports have nothing else.
        let times = || [&self.date_unixtime, &self.date].into_iter().filter_map(scalar);
        let stamp = times().find_map(|time| Stamp::of_value(&time));
        if stamp.is_none() && times().next().is_some() {
            return Err(Reason::BadTime);
        }
        output.push(&RawMessage { stamp, speaker: &scalar(&self.from).unwrap_or_default(), chat, text: &text })
    }
}

/// Text with formatting is a list of strings and entities.
fn flatten(text: &Value) -> String {
    match text {
        Value::Array(pieces) => pieces.iter().map(flatten).collect(),
        Value::Object(_) => match text["href"].as_str() {
            Some(link) => format!("{} ({link})", flatten(&text["text"])),
            None => flatten(&text["text"]),
        },
        _ => scalar(text).unwrap_or_default().into_owned(),
    }
}

/// Gathers the chats in an account, in a list of chats, or in one chat.
struct ChatsVisitor<'a, 'de>(&'a mut Vec<Chat<'de>>);

impl<'de> DeserializeSeed<'de> for ChatsVisitor<'_, 'de> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for ChatsVisitor<'_, 'de> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("chats")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        while list.next_element_seed(ChatsVisitor(self.0))?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        let mut chat = Chat::default();
        let mut walk = || {
            while let Some(key) = fields.next_key::<String>()? {
                match key.as_str() {
                    "name" => chat.name = fields.next_value::<Option<String>>()?.unwrap_or_default(),
                    "messages" => fields.next_value_seed(MessagesVisitor(&mut chat.messages))?,
                    "chats" | "left_chats" | "list" => fields.next_value_seed(ChatsVisitor(self.0))?,
                    _ => _ = fields.next_value::<IgnoredAny>()?,
                }
            }
            Ok(())
        };
        let outcome = walk();
        if !chat.messages.is_empty() {
            self.0.push(chat);
        }
        outcome
    }
}

/// Unlike a plain list, keeps what it has when the text breaks off.
struct MessagesVisitor<'a, 'de>(&'a mut Vec<&'de RawValue>);

impl<'de> DeserializeSeed<'de> for MessagesVisitor<'_, 'de> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        parser.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for MessagesVisitor<'_, 'de> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("messages")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        while let Some(message) = list.next_element()? {
            self.0.push(message);
        }
        Ok(())
    }
}
