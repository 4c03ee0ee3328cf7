//! Where every reader puts its messages and faults, so that all formats get the same times, tidying and limits.

use chrono::NaiveDateTime;

use super::order::{self, Order};
use super::stamp::{Stamp, is_blank, is_mark};
use super::{Format, Line, Reading, Reason, file_name};
use crate::error::{Error, Result};
use crate::time::Time;

const MAX_FAULTS: usize = 1000;
const MAX_TEXT_BYTES: usize = 1 << 20;
const MAX_NAME_CHARACTERS: usize = 200;

/// A message as a reader found it.
pub struct RawMessage<'a> {
    pub stamp: Option<Stamp>,
    pub speaker: &'a str,
    /// Empty if the file does not say.
    pub chat: &'a str,
    pub text: &'a str,
}

pub struct Output<'a> {
    pub notes: Vec<String>,
    chat: String,
    is_chat_stated: bool,
    order: Order,
    place: &'a dyn Fn(NaiveDateTime) -> Option<Time>,
    sink: &'a mut dyn FnMut(Line),
    has_lines: bool,
    skipped: Vec<(usize, Reason)>,
    faults: usize,
}

impl<'a> Output<'a> {
    pub fn new(path: &str, place: &'a dyn Fn(NaiveDateTime) -> Option<Time>, sink: &'a mut dyn FnMut(Line)) -> Self {
        let notes = Vec::new();
        let skipped = Vec::new();
        let (chat, is_chat_stated) = file_name::chat(path);
        Self {
            notes,
            chat,
            is_chat_stated,
            order: Order::DayMonthYear,
            place,
            sink,
            has_lines: false,
            skipped,
            faults: 0,
        }
    }

    /// Decides from all the file's stamps whether days or months come first.
    pub fn detect_date_order(&mut self, stamps: impl Iterator<Item = Stamp>) {
        let (order, doubt) = order::decide(stamps);
        self.order = order;
        self.notes.extend(doubt);
    }

    /// A message without words is dropped.
    pub fn push(&mut self, message: &RawMessage) -> std::result::Result<(), Reason> {
        let text = message.text.trim_matches(is_blank);
        if text.is_empty() {
            return Ok(());
        }
        if text.len() > MAX_TEXT_BYTES {
            return Err(Reason::TooLong);
        }
        let at = match message.stamp {
            Some(stamp) => Some(stamp.moment(self.order, self.place).ok_or(Reason::BadTime)?),
            None => None,
        };
        let chat = name(if message.chat.trim().is_empty() { &self.chat } else { message.chat });
        (self.sink)(Line { at, speaker: name(message.speaker), chat, text: text.replace(is_mark, "") });
        self.has_lines = true;
        Ok(())
    }

    pub fn skip(&mut self, line: usize, reason: Reason) {
        self.faults += 1;
        if self.faults <= MAX_FAULTS {
            self.skipped.push((line, reason));
        }
    }

    pub fn finish(mut self, format: Format) -> Result<Reading> {
        if !self.has_lines {
            return Err(Error::failed(match self.skipped.first() {
                Some((line, why)) => tr!("archive.all_faulty", format = format.words(), line = line, why = why.words()),
                None => tr!("archive.no_messages", format = format.words()),
            }));
        }
        if self.faults > MAX_FAULTS {
            self.notes.push(tr!("archive.more_faults", all = self.faults, most = MAX_FAULTS));
        }
        let guessed_chat = (!self.is_chat_stated).then(|| name(&self.chat));
        Ok(Reading { format, skipped: self.skipped, notes: self.notes, guessed_chat, encoding: None })
    }
}

fn name(written: &str) -> String {
    let characters = written.trim_matches(is_blank).chars().filter(|character| !is_mark(*character));
    characters
        .map(|character| if character.is_whitespace() { ' ' } else { character })
        .take(MAX_NAME_CHARACTERS)
        .collect()
}
