//! The messages in Telegram Desktop's `result.json`.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Map, Value};

use super::json::scalar;
use super::output::{Output, RawMessage};
use super::stamp::Stamp;
use super::{Filler, Reason};

/// What any message may have, whatever is in it.
const ENVELOPE: &str = "id type date date_unixtime edited edited_unixtime from from_id author text text_entities reactions \
                        forwarded_from forwarded_from_id saved_from reply_to_message_id reply_to_peer_id via_bot \
                        inline_bot_buttons self_destruct_period_seconds";
const ATTACHMENTS: &str = "photo file media_type location_information giveaway_information giveaway_results \
                           paid_stars_amount dice";
/// Where the blocks of a rich message, a list or an invoice have their words.
const WORDS: [&str; 8] = ["text", "title", "description", "caption", "credit", "author", "file_name", "source"];

pub fn is_message(json: &str) -> bool {
    let Ok(fields) = serde_json::from_str::<Map<String, Value>>(json) else { return false };
    let has_kind = fields.get("type").is_some_and(|kind| kind == "message" || kind == "service");
    has_kind && fields.contains_key("date")
        || ["date_unixtime", "text_entities"].iter().any(|key| fields.contains_key(*key))
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Message {
    #[serde(rename = "type")]
    kind: Value,
    date: Value,
    date_unixtime: Value,
    from: Value,
    actor: Value,
    text: Option<Value>,
    file_name: Value,
    media_type: Option<IgnoredAny>,
    performer: Value,
    title: Value,
    poll: Value,
    todo_list: Value,
    rich_message: Value,
    place_name: Value,
    address: Value,
    contact_information: Value,
    game_title: Value,
    game_description: Value,
    invoice_information: Value,
    giveaway_information: Value,
    gift_text: Value,
    /// Tasks that were added to a list.
    items: Value,
}

pub fn write_to(line: usize, json: &str, chat: &str, output: &mut Output) -> Result<(), Reason> {
    let message: Message = serde_json::from_str(json).map_err(|_| Reason::NotJson)?;
    let is_service = message.kind == "service";
    let mut parts = if is_service { message.words_of_service() } else { message.words() };
    parts.retain(|part| !part.trim().is_empty());
    if parts.is_empty() {
        let filler = if is_service { Filler::Notice } else { message.without_words(json)? };
        output.leave_out(line, filler);
        return Ok(());
    }
    // `date` is on the clock of the computer that made the export, and older exports have nothing else.
    let times = || [&message.date_unixtime, &message.date].into_iter().filter_map(scalar);
    let stamp = times().find_map(|time| Stamp::of_value(&time));
    if stamp.is_none() && times().next().is_some() {
        return Err(Reason::BadTime);
    }
    let speaker = scalar(&message.from).or_else(|| scalar(&message.actor)).unwrap_or_default();
    output.push(&RawMessage { line, stamp, speaker: &speaker, chat, text: &parts.join("\n") })
}

impl Message {
    fn words(&self) -> Vec<String> {
        let mut parts = Vec::new();
        // Stickers and voice messages have a media type, and names that nobody chose.
        if self.media_type.is_none() {
            parts.push(flatten(&self.file_name));
        }
        parts.push(flatten(&self.poll["question"]));
        gather(&self.poll["answers"], &mut parts);
        parts.extend(self.text.as_ref().map(flatten));
        let contact = ["first_name", "last_name", "phone_number"].map(|key| flatten(&self.contact_information[key]));
        parts.push(contact.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" "));
        let plain = [&self.performer, &self.title, &self.place_name, &self.address, &self.game_title];
        parts.extend(plain.map(flatten));
        parts.extend([&self.game_description, &self.giveaway_information["additional_prize"]].map(flatten));
        gather(&self.todo_list, &mut parts);
        gather(&self.rich_message, &mut parts);
        // It is written as a string with JSON in it.
        let invoice = self.invoice_information.as_str().and_then(|json| serde_json::from_str(json).ok());
        gather(invoice.as_ref().unwrap_or(&self.invoice_information), &mut parts);
        parts
    }

    /// The few that carry someone's own words.
    fn words_of_service(&self) -> Vec<String> {
        let mut parts = vec![flatten(&self.gift_text)];
        gather(&self.items, &mut parts);
        parts
    }

    /// An error, unless we know that there are none to find.
    fn without_words(&self, json: &str) -> Result<Filler, Reason> {
        if self.kind.is_null() && self.text.is_none() {
            return Err(Reason::NoText);
        }
        let fields: Map<String, Value> = serde_json::from_str(json).map_err(|_| Reason::NotJson)?;
        let is_among = |names: &str, key: &str| names.split_whitespace().any(|name| name == key);
        let is_attachment = fields.keys().any(|key| is_among(ATTACHMENTS, key));
        let is_empty = self.kind == "message" && fields.keys().all(|key| is_among(ENVELOPE, key));
        if is_attachment || is_empty { Ok(Filler::NoWords) } else { Err(Reason::UnknownKind) }
    }
}

/// The words of nested blocks, a part for each.
fn gather(value: &Value, parts: &mut Vec<String>) {
    match value {
        Value::Array(blocks) => {
            for block in blocks {
                gather(block, parts);
            }
        }
        Value::Object(fields) => {
            for (key, inner) in fields {
                if WORDS.contains(&key.as_str()) {
                    parts.push(flatten(inner));
                } else {
                    gather(inner, parts);
                }
            }
        }
        _ => {}
    }
}

/// Text with formatting is a list of strings and entities, which may hold more.
pub fn flatten(text: &Value) -> String {
    match text {
        Value::Array(pieces) => pieces.iter().map(flatten).collect(),
        Value::Object(fields) => {
            let words = match fields.get("text") {
                Some(words) => flatten(words),
                None => fields.values().filter(|it| it.is_array() || it.is_object()).map(flatten).collect(),
            };
            match text["href"].as_str() {
                Some(link) => format!("{words} ({link})"),
                None => words,
            }
        }
        _ => scalar(text).unwrap_or_default().into_owned(),
    }
}
