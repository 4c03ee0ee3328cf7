//! Finding where each message lies in a JSON text. `serde_json` parses one value at a time, so no tree of the whole
//! file is built, and a value that it refuses costs only itself.

use std::borrow::Cow;

use serde::de::IgnoredAny;

use super::Reason;
use super::stamp::is_blank;

/// What leads from the top of a Telegram account to its chats.
const LISTS_OF_CHATS: [&str; 3] = ["chats", "left_chats", "list"];
const DEEPEST: usize = 8;
/// Bounds on what damage can cost, since a value may turn out to be broken only at its far end.
const LONGEST_VALUE: usize = 4 << 20;
const MOST_BROKEN: usize = 1000;

pub struct Entry<'a> {
    pub line: usize,
    /// A place in [`Walk::chats`], or past its end.
    pub chat: usize,
    pub json: Cow<'a, str>,
}

#[derive(Default)]
pub struct Walk<'a> {
    pub entries: Vec<Entry<'a>>,
    /// The name beside each list of messages.
    pub chats: Vec<String>,
    /// The entries are in lists or an array, and not on lines of their own.
    pub is_export: bool,
    pub faults: Vec<(usize, Reason)>,
    /// The line, name and JSON of each array that stands beside a list of messages.
    pub other_lists: Vec<(usize, &'a str, Cow<'a, str>)>,
    rest: &'a str,
    line: usize,
    broken: usize,
}

impl<'a> Walk<'a> {
    fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1, ..Self::default() }
    }

    /// The lists called `messages`, or else an array at the top.
    pub fn of_lists(text: &'a str) -> Self {
        let mut walk = Self::new(text);
        walk.each_document(|walk| walk.chats_within(0));
        if walk.chats.is_empty() {
            walk = Self::new(text);
            walk.each_document(|walk| if walk.take('[') { walk.messages() } else { None });
        }
        Self { is_export: true, ..walk }
    }

    /// Every line, if most of those in a `sample` from the top are objects.
    pub fn of_lines(text: &'a str, sample: usize) -> Self {
        let lines = (1..).zip(text.lines()).map(|(number, line)| (number, line.trim_matches(is_blank)));
        let lines = lines.filter(|(_, line)| !["", "[", "]"].contains(line));
        let top: Vec<_> = lines.clone().take(sample).collect();
        let objects = top.iter().filter(|(_, line)| line.starts_with('{') && line.len() > 1).count();
        let entry = |(line, json): (usize, &'a str)| Entry { line, chat: 0, json: json.trim_end_matches(',').into() };
        let entries = if objects * 2 < top.len() { Vec::new() } else { lines.map(entry).collect() };
        Self { entries, ..Self::default() }
    }

    /// Objects that follow each other, each over several lines.
    pub fn of_sequence(text: &'a str) -> Self {
        let mut walk = Self::new(text);
        while walk.peek() == Some('{') && walk.message().is_some() {
            walk.take(',');
        }
        if walk.peek().is_some() {
            walk.faults.push((walk.line, Reason::CutOff));
        }
        walk
    }

    /// Several exports may have been joined into one file.
    fn each_document(&mut self, read: impl Fn(&mut Self) -> Option<()>) {
        while matches!(self.peek(), Some('{' | '[')) {
            if read(self).is_none() {
                return self.faults.push((self.line, Reason::CutOff));
            }
            if self.entries.is_empty() && self.chats.is_empty() {
                return;
            }
        }
        if self.peek().is_some() {
            self.faults.push((self.line, Reason::Stray));
        }
    }

    /// These return `None` where the text breaks off.
    fn chats_within(&mut self, depth: usize) -> Option<()> {
        if depth < DEEPEST && self.take('{') {
            return self.chat(depth);
        }
        if depth == DEEPEST || !self.take('[') {
            return self.value().map(drop);
        }
        while !self.take(']') {
            self.chats_within(depth + 1)?;
            self.take(',');
            if depth == 0 && self.chats.is_empty() {
                break;
            }
        }
        Some(())
    }

    fn chat(&mut self, depth: usize) -> Option<()> {
        let mut name = String::new();
        let mut place = None;
        while !self.take('}') {
            let key = self.take_whole()?.trim_matches('"');
            self.take(':').then_some(())?;
            if key == "messages" && self.take('[') {
                place = Some(self.chats.len());
                self.chats.push(name.clone());
                self.messages()?;
            } else if LISTS_OF_CHATS.contains(&key) {
                self.chats_within(depth + 1)?;
            } else if key == "name" {
                name = serde_json::from_str(&self.value()?).unwrap_or_default();
                if let Some(place) = place {
                    self.chats[place].clone_from(&name);
                }
            } else if self.peek() == Some('[') {
                let line = self.line;
                let list = self.value()?;
                self.other_lists.push((line, key, list));
            } else {
                self.value()?;
            }
            self.take(',');
        }
        Some(())
    }

    fn messages(&mut self) -> Option<()> {
        while !self.take(']') {
            self.message()?;
            self.take(',');
        }
        Some(())
    }

    fn message(&mut self) -> Option<()> {
        self.peek()?;
        let line = self.line;
        let json = self.value()?;
        self.entries.push(Entry { line, chat: self.chats.len().saturating_sub(1), json });
        Some(())
    }

    /// The next value, mended if it needs to be and can be.
    fn value(&mut self) -> Option<Cow<'a, str>> {
        if let Some(json) = self.take_whole() {
            return Some(json.into());
        }
        let json = self.advance(length_of_broken(self.rest)?);
        let mended = json.lines().map(with_quoted_value).collect::<Vec<_>>().join("\n");
        if serde_json::from_str::<IgnoredAny>(&mended).is_ok() {
            return Some(mended.into());
        }
        self.broken += 1;
        (self.broken <= MOST_BROKEN).then_some(json.into())
    }

    fn take_whole(&mut self) -> Option<&'a str> {
        self.peek()?;
        let near = &self.rest.as_bytes()[..self.rest.len().min(LONGEST_VALUE)];
        let mut values = serde_json::Deserializer::from_slice(near).into_iter::<IgnoredAny>();
        values.next()?.ok()?;
        Some(self.advance(values.byte_offset()))
    }

    fn take(&mut self, mark: char) -> bool {
        let is_next = self.peek() == Some(mark);
        if is_next {
            self.advance(1);
        }
        is_next
    }

    fn peek(&mut self) -> Option<char> {
        self.advance(self.rest.len() - self.rest.trim_start_matches(is_blank).len());
        self.rest.chars().next()
    }

    fn advance(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.line += taken.bytes().filter(|byte| *byte == b'\n').count();
        self.rest = rest;
        taken
    }
}

/// To where its brackets close, or to the next object that starts as it does, down to the indentation of its first key.
fn length_of_broken(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    if !text.starts_with(['{', '[']) {
        return text.find('\n').filter(|_| !text.starts_with(['}', ']']));
    }
    let opening = bytes.iter().take(200).position(|byte| *byte == b':').map(|colon| &bytes[..=colon]);
    let mut depth = 0_usize;
    let mut is_in_string = false;
    let mut is_escaped = false;
    for (at, byte) in bytes.iter().enumerate() {
        if at > 0 && *byte == b'{' && opening.is_some_and(|opening| bytes[at..].starts_with(opening)) {
            return Some(text.split_at(at).0.trim_end().trim_end_matches(',').len());
        }
        match byte {
            b'\n' => is_in_string = false,
            b'"' if !is_escaped => is_in_string = !is_in_string,
            b'{' | b'[' if !is_in_string => depth += 1,
            b'}' | b']' if !is_in_string && depth == 1 => return Some(at + 1),
            b'}' | b']' if !is_in_string => depth -= 1,
            _ => {}
        }
        is_escaped = *byte == b'\\' && !is_escaped;
    }
    None
}

/// Versions of Telegram Desktop have left a file's name without its quotes, and quotes in a text without their escapes.
fn with_quoted_value(line: &str) -> Cow<'_, str> {
    let Some((key, written)) = line.split_once("\": ").filter(|(key, _)| key.trim_start().starts_with('"')) else {
        return line.into();
    };
    let (value, comma) = written.strip_suffix(',').map_or((written, ""), |value| (value, ","));
    if value.starts_with(['{', '[']) || serde_json::from_str::<IgnoredAny>(value).is_ok() {
        return line.into();
    }
    let words = value.strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or(value);
    // More fields on this line would become part of the value.
    if words.contains("\":") {
        return line.into();
    }
    format!("{key}\": \"{}\"{comma}", words.replace("\\\"", "\"").replace('"', "\\\"")).into()
}

/// Some versions of Telegram Desktop write a control character as `\x1B`, which JSON does not have.
pub fn with_standard_escapes(text: &str) -> Cow<'_, str> {
    let mut mended = String::new();
    let mut copied = 0;
    for (at, _) in text.match_indices("\\x") {
        let backslashes = text.as_bytes()[..at].iter().rev().take_while(|byte| **byte == b'\\').count();
        let has_digits = text.as_bytes().get(at + 2..at + 4).is_some_and(|it| it.iter().all(u8::is_ascii_hexdigit));
        if backslashes.is_multiple_of(2) && has_digits {
            mended.extend([text.get(copied..at).unwrap_or_default(), "\\u00"]);
            copied = at + 2;
        }
    }
    if copied == 0 { text.into() } else { (mended + text.split_at(copied).1).into() }
}
