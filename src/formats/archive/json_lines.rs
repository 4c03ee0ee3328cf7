//! Our own form for every other program: one JSON object a line, as `docs/reference/archives.md` gives it.

use std::borrow::Cow;

use serde_json::{Map, Value};

use super::Reason;
use super::output::{Output, RawMessage};
use super::stamp::{Stamp, is_blank};

const TEXT: &[&str] = &["text", "content", "message", "body"];
const TIME: &[&str] = &["time", "at", "timestamp", "date", "ts"];
const SPEAKER: &[&str] = &["from", "speaker", "sender", "author"];
const CHAT: &[&str] = &["chat", "conversation"];
const SAMPLE_LINES: usize = 30;

struct Entry(Map<String, Value>);

impl Entry {
    fn of(line: &str) -> Result<Self, Reason> {
        // The commas of an array that has an object on each line do no harm.
        let object = line.trim_matches(is_blank).trim_end_matches(',');
        serde_json::from_str(object).map(Self).map_err(|_| Reason::NotJson)
    }

    fn field(&self, names: &[&str]) -> Option<Cow<'_, str>> {
        names.iter().find_map(|name| scalar(self.0.get(*name)?))
    }

    fn stamp(&self) -> Result<Option<Stamp>, Reason> {
        let written = self.field(TIME).filter(|time| !time.is_empty());
        written.map(|time| Stamp::of_value(&time).ok_or(Reason::BadTime)).transpose()
    }

    fn write_to(&self, output: &mut Output) -> Result<(), Reason> {
        let speaker = self.field(SPEAKER).unwrap_or_default();
        let chat = self.field(CHAT).unwrap_or_default();
        let text = self.field(TEXT).ok_or(Reason::NoText)?;
        output.push(&RawMessage { stamp: self.stamp()?, speaker: &speaker, chat: &chat, text: &text })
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

/// Does nothing and says so, unless most lines near the top are objects.
pub fn read(text: &str, output: &mut Output) -> bool {
    let lines = || (1..).zip(text.lines()).filter(|(_, line)| !["", "[", "]"].contains(&line.trim()));
    let sample = || lines().take(SAMPLE_LINES).map(|(_, line)| line);
    let objects = sample().filter(|line| line.trim_start().starts_with('{')).count();
    if objects * 2 < sample().count() || !sample().any(|line| Entry::of(line).is_ok()) {
        return false;
    }
    output.detect_date_order(lines().filter_map(|(_, line)| Entry::of(line).ok()?.stamp().ok()?));
    for (number, line) in lines() {
        if let Err(reason) = Entry::of(line).and_then(|entry| entry.write_to(output)) {
            output.skip(number, reason);
        }
    }
    true
}
