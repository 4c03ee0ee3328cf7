//! Where every reader puts its messages and faults, so that all formats get the same times, tidying and limits.

use chrono::NaiveDateTime;

use super::order::{self, Order};
use super::stamp::{Date, Stamp, is_blank, is_mark};
use super::{Filler, Format, LeftOut, Line, Reading, Reason, file_name};
use crate::error::{Error, Result};
use crate::time::Time;

const MAX_FAULTS: usize = 1000;
const MAX_UNUSED_COLUMNS: usize = 50;
const MAX_TEXT_BYTES: usize = 1 << 20;
const MAX_NAME_CHARACTERS: usize = 200;

/// A message as a reader found it.
pub struct RawMessage<'a> {
    pub line: usize,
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
    /// `None` until the user or the file's dates have told.
    order: Option<Order>,
    other_order: Option<Order>,
    /// Whether the order has a bearing on any message.
    needs_order: bool,
    place: &'a dyn Fn(NaiveDateTime) -> Option<Time>,
    sink: &'a mut dyn FnMut(Line),
    has_lines: bool,
    skipped: Vec<(usize, Reason)>,
    faults: usize,
    undated: Vec<usize>,
    undated_count: usize,
    /// The first such line, and how many there are.
    in_other_layout: Option<(usize, usize)>,
    /// Likewise, of lines that were taken for text though they could open a message.
    joined: Option<(usize, usize)>,
    left_out: Vec<LeftOut>,
    unused_columns: Vec<String>,
}

impl<'a> Output<'a> {
    pub fn new(
        path: &str,
        order: Option<Order>,
        place: &'a dyn Fn(NaiveDateTime) -> Option<Time>,
        sink: &'a mut dyn FnMut(Line),
    ) -> Self {
        let notes = Vec::new();
        let skipped = Vec::new();
        let (chat, is_chat_stated) = file_name::chat(path);
        Self {
            notes,
            chat,
            is_chat_stated,
            order,
            other_order: None,
            needs_order: false,
            place,
            sink,
            has_lines: false,
            skipped,
            faults: 0,
            undated: Vec::new(),
            undated_count: 0,
            in_other_layout: None,
            joined: None,
            left_out: Vec::new(),
            unused_columns: Vec::new(),
        }
    }

    /// Decides from all the file's stamps whether days or months come first.
    pub fn detect_date_order(&mut self, stamps: impl Iterator<Item = Stamp>) {
        if self.order.is_some() {
            return;
        }
        let (order, doubt) = order::decide(stamps);
        self.order = Some(order);
        if let Some((other, note)) = doubt {
            self.other_order = Some(other);
            self.notes.push(note);
        }
    }

    pub fn date_order(&self) -> Order {
        self.order.unwrap_or(Order::DayMonthYear)
    }

    /// A message without words is only counted.
    pub fn push(&mut self, message: &RawMessage) -> std::result::Result<(), Reason> {
        let text = message.text.trim_matches(is_blank);
        if text.is_empty() {
            self.leave_out(message.line, Filler::NoWords);
            return Ok(());
        }
        if text.len() > MAX_TEXT_BYTES {
            return Err(Reason::TooLong);
        }
        let order = self.date_order();
        self.needs_order |= message.stamp.is_some_and(|stamp| matches!(stamp.date, Date::Local(..)));
        let at = match message.stamp {
            Some(stamp) => Some(stamp.moment(order, self.place).ok_or(Reason::BadTime)?),
            None => None,
        };
        let chat = name(if message.chat.trim().is_empty() { &self.chat } else { message.chat });
        (self.sink)(Line {
            number: message.line,
            at,
            speaker: name(message.speaker),
            chat,
            text: text.replace(is_mark, ""),
        });
        self.has_lines = true;
        Ok(())
    }

    pub fn skip(&mut self, line: usize, reason: Reason) {
        self.faults += 1;
        if self.faults <= MAX_FAULTS {
            self.skipped.push((line, reason));
        }
    }

    pub fn leave_out(&mut self, line: usize, kind: Filler) {
        match self.left_out.iter_mut().find(|it| it.kind == kind) {
            Some(left_out) => left_out.count += 1,
            None => self.left_out.push(LeftOut { kind, count: 1, first_line: line }),
        }
    }

    pub fn leave_column(&mut self, heading: &str) {
        if self.unused_columns.len() < MAX_UNUSED_COLUMNS && !self.unused_columns.iter().any(|it| it == heading) {
            let heading = name(heading);
            if !self.unused_columns.contains(&heading) {
                self.unused_columns.push(heading);
            }
        }
    }

    pub fn note_undated(&mut self, line: usize) {
        self.undated_count += 1;
        if self.undated_count <= MAX_FAULTS {
            self.undated.push(line);
        }
    }

    pub fn note_other_layout(&mut self, line: usize) {
        self.in_other_layout.get_or_insert((line, 0)).1 += 1;
    }

    pub fn note_joined(&mut self, line: usize) {
        self.joined.get_or_insert((line, 0)).1 += 1;
    }

    pub fn finish(mut self, format: Format) -> Result<Reading> {
        if !self.has_lines {
            let unused = self.unused_columns.join(", ");
            return Err(Error::failed(match self.skipped.first() {
                Some((_, Reason::NoText)) if !unused.is_empty() => tr!("archive.no_text_field", fields = unused),
                Some((line, why)) => tr!("archive.all_faulty", format = format.words(), line = line, why = why.words()),
                None => tr!("archive.no_messages", format = format.words()),
            }));
        }
        if self.faults > MAX_FAULTS {
            self.notes.push(tr!("archive.more_faults", all = self.faults, most = MAX_FAULTS));
        }
        if self.undated_count > MAX_FAULTS {
            self.notes.push(tr!("archive.more_undated", all = self.undated_count, most = MAX_FAULTS));
        }
        if let Some((line, count)) = self.in_other_layout {
            self.notes.push(tr!("archive.other_layout", line = line, count = count));
        }
        if let Some((line, count)) = self.joined {
            self.notes.push(tr!("archive.joined", line = line, count = count));
        }
        Ok(Reading {
            format,
            order: self.order.filter(|_| self.needs_order),
            other_order: self.other_order,
            guessed_chat: (!self.is_chat_stated).then(|| name(&self.chat)),
            skipped: self.skipped,
            undated: self.undated,
            left_out: self.left_out,
            unused_columns: self.unused_columns,
            notes: self.notes,
            encoding: None,
        })
    }
}

fn name(written: &str) -> String {
    let characters = written.trim_matches(is_blank).chars().filter(|character| !is_mark(*character));
    characters
        .map(|character| if character.is_whitespace() { ' ' } else { character })
        .take(MAX_NAME_CHARACTERS)
        .collect()
}
