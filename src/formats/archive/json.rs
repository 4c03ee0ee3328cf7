//! Messages as JSON objects: one on each line, in an array, or in the lists of a Telegram export.

use std::borrow::Cow;

use serde_json::{Map, Value};

use super::json_walk::{self, Walk};
use super::output::{Output, RawMessage};
use super::stamp::{Date, Stamp, is_blank};
use super::{Field, Format, Options, Reason, headings, telegram};

const TEXT: &[&str] = &["text", "content", "message", "body", "msg"];
const TIME: &[&str] = &["time", "at", "timestamp", "date", "ts", "timestampms", "createdat", "datetime", "createtime"];
const SPEAKER: &[&str] = &["from", "speaker", "sender", "author", "sendername", "user", "username"];
const CHAT: &[&str] = &["chat", "conversation"];
/// Of a speaker or a chat that is an object.
const NAME: &[&str] = &["name", "nickname", "username"];
const SAMPLE: usize = 30;

/// Does nothing, unless the text is JSON with objects in it.
pub fn read(text: &str, options: &Options, output: &mut Output) -> Option<Format> {
    let text = json_walk::with_standard_escapes(text);
    let mut walk = Walk::of_lists(&text);
    if walk.entries.is_empty() {
        walk = Walk::of_lines(&text, SAMPLE);
    }
    if walk.entries.is_empty() {
        walk = Walk::of_sequence(&text);
        // A lone object is as likely to be some program's settings.
        if walk.entries.len() == 1 && !Entry::of(&walk.entries[0].json, options).is_ok_and(|it| it.has_text()) {
            return None;
        }
    }
    let sample = || walk.entries.iter().take(SAMPLE);
    if !sample().any(|entry| Entry::of(&entry.json, options).is_ok()) {
        return None;
    }
    let is_telegram = match options.format {
        Some(format) => format == Format::Telegram,
        None => walk.is_export && sample().any(|entry| telegram::is_message(&entry.json)),
    };
    if !is_telegram {
        let entries = walk.entries.iter().filter_map(|entry| Entry::of(&entry.json, options).ok());
        output.detect_date_order(entries.filter_map(|entry| entry.stamp().ok()?));
    }
    for json_walk::Entry { line, chat, json } in &walk.entries {
        let chat = walk.chats.get(*chat).map_or("", String::as_str);
        let outcome = if is_telegram {
            telegram::write_to(*line, json, chat, output)
        } else {
            Entry::of(json, options).and_then(|entry| entry.write_to(*line, "", chat, output))
        };
        if let Err(reason) = outcome {
            output.skip(*line, reason);
        }
    }
    for (line, reason) in walk.faults {
        output.skip(line, reason);
    }
    let holds_messages = |list: &str| {
        let first = Walk::of_lists(list).entries.into_iter().next();
        first.is_some_and(|first| Entry::of(&first.json, options).is_ok_and(|entry| entry.has_text()))
    };
    for (line, name, _) in walk.other_lists.iter().filter(|(.., list)| holds_messages(list)).take(SAMPLE) {
        output.notes.push(tr!("archive.other_list", name = crate::text::quoted(name), line = line));
    }
    Some(if is_telegram { Format::Telegram } else { Format::JsonLines })
}

/// One object alone, whose speaker and chat are these unless it names its own.
pub fn read_object(fields: Map<String, Value>, speaker: &str, chat: &str, output: &mut Output) -> Result<(), Reason> {
    let entry = Entry { fields, options: &Options::default() };
    // No other message can tell whether 05/01/24 is in January or in May.
    if entry.stamp()?.is_some_and(|stamp| matches!(stamp.date, Date::Local(..))) {
        return Err(Reason::BadTime);
    }
    entry.write_to(0, speaker, chat, output)
}

/// An object of our own form, as `docs/reference/archives.md` gives it.
struct Entry<'a> {
    fields: Map<String, Value>,
    options: &'a Options,
}

impl<'a> Entry<'a> {
    fn of(json: &str, options: &'a Options) -> Result<Self, Reason> {
        let mut fields: Map<_, _> = serde_json::from_str(json.trim_matches(is_blank)).map_err(|_| Reason::NotJson)?;
        if fields.contains_key("sender_name") && fields.contains_key("timestamp_ms") {
            fields.values_mut().for_each(mend_messenger_text);
        }
        Ok(Self { fields, options })
    }

    /// The name and the value of what the user has named, or else of the first of the `usual` that it has.
    fn field(&self, field: Field, usual: &[&str]) -> Option<(&str, Cow<'_, str>)> {
        let rank = |name: &str| match self.options.choices.field_of(None, name) {
            Some(chosen) => (chosen == Some(field)).then_some(0),
            None => {
                let letters = || name.bytes().filter(u8::is_ascii_alphanumeric).map(|it| it.to_ascii_lowercase());
                usual.iter().position(|it| letters().eq(it.bytes())).map(|place| place + 1)
            }
        };
        let known = self.fields.iter().filter_map(|(name, value)| Some((rank(name)?, name, words(value, field)?)));
        known.min_by_key(|(rank, ..)| *rank).map(|(_, name, value)| (name.as_str(), value))
    }

    fn has_text(&self) -> bool {
        self.field(Field::Text, TEXT).is_some()
    }

    fn stamp(&self) -> Result<Option<Stamp>, Reason> {
        let time = self.field(Field::Time, TIME).map(|(_, time)| time).filter(|time| !time.is_empty());
        let date = self.field(Field::Date, &["date"]).map(|(_, date)| date).filter(|date| !date.is_empty());
        Stamp::of_cells(date.as_deref(), time.as_deref().into_iter())
    }

    fn write_to(&self, line: usize, usual_speaker: &str, chat: &str, output: &mut Output) -> Result<(), Reason> {
        let text = self.field(Field::Text, TEXT);
        let speaker = self.field(Field::Speaker, SPEAKER);
        let own_chat = self.field(Field::Chat, CHAT);
        let flag = self.field(Field::Mine, headings::IS_MINE);
        let times = [self.field(Field::Time, TIME), self.field(Field::Date, &["date"])];
        let used = [&text, &speaker, &own_chat, &flag, &times[0], &times[1]];
        for (name, value) in &self.fields {
            let is_ignored = self.options.choices.field_of(None, name) == Some(None);
            if !value.is_null() && !is_ignored && !used.into_iter().flatten().any(|(used, _)| used == name) {
                output.leave_column(name);
            }
        }
        let (_, text) = text.ok_or(Reason::NoText)?;
        let speaker = speaker.map_or(usual_speaker.into(), |(_, speaker)| speaker);
        let is_mine = flag.map_or(Ok(false), |(_, flag)| headings::is_mine(&flag))?;
        let speaker = if is_mine { headings::ME } else { &speaker };
        let chat = own_chat.as_ref().map_or(chat, |(_, chat)| chat);
        output.push(&RawMessage { line, stamp: self.stamp()?, speaker, chat, text: &text })
    }
}

/// Facebook Messenger and Instagram write each byte of a character as a character of its own.
fn mend_messenger_text(value: &mut Value) {
    let Value::String(text) = value else { return };
    let bytes: Option<Vec<u8>> = text.chars().map(|character| character.try_into().ok()).collect();
    if let Some(Ok(mended)) = bytes.map(String::from_utf8) {
        *text = mended;
    }
}

fn words(value: &Value, field: Field) -> Option<Cow<'_, str>> {
    match (value, field) {
        (Value::Object(fields), Field::Speaker | Field::Chat) => NAME.iter().find_map(|it| scalar(fields.get(*it)?)),
        (Value::Array(_) | Value::Object(_), Field::Text) => {
            Some(telegram::flatten(value)).filter(|text| !text.is_empty()).map(Cow::Owned)
        }
        (Value::Bool(flag), Field::Mine) => Some(flag.to_string().into()),
        _ => scalar(value),
    }
}

/// A string or a number, as text.
pub fn scalar(value: &Value) -> Option<Cow<'_, str>> {
    match value {
        Value::String(text) => Some(text.into()),
        Value::Number(number) => Some(number.to_string().into()),
        _ => None,
    }
}
