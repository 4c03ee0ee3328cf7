//! Other programs' chat histories, read from bytes into lines.
//!
//! The content decides how a file is read. Its name only supplies what the content lacks: the conversation's name, and
//! the day of an old Profanity log. A faulty message is reported with its line, and the rest go on. The programs' own
//! notices and their stand-ins for pictures are left out without a word, because nobody said them.

mod file_name;
mod json_lines;
mod layout;
mod notices;
mod order;
mod output;
mod overlap;
mod sheet;
mod stamp;
mod telegram;
#[cfg(test)]
mod tests;
mod transcript;

use chrono::{NaiveDateTime, TimeDelta, TimeZone};
use layout::Layout;
use output::Output;
pub use overlap::{Naming, Outline, Overlap};

use crate::error::{Error, Result};
use crate::text::{self, Encoding};
use crate::time::Time;

pub const MAX_MEGABYTES: u64 = 512;

/// One message.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Line {
    pub at: Option<Time>,
    /// May be empty.
    pub speaker: String,
    /// The conversation's name, from the file or else from its name.
    pub chat: String,
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Format {
    Telegram,
    WhatsApp,
    WeChat,
    Profanity,
    #[strum(serialize = "jsonl")]
    JsonLines,
}

impl Format {
    /// For JSON.
    pub fn code(self) -> &'static str {
        self.into()
    }

    pub fn words(self) -> String {
        tr!(match self {
            Self::Telegram => key!("archive.format_telegram"),
            Self::WhatsApp => key!("archive.format_whatsapp"),
            Self::WeChat => key!("archive.format_wechat"),
            Self::Profanity => key!("archive.format_profanity"),
            Self::JsonLines => key!("archive.format_jsonl"),
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Reason {
    NotJson,
    NoText,
    BadTime,
    TooLong,
    ExtraCells,
    OpenQuote,
    CutOff,
    /// Text above the first message, and too much of it for a title.
    Stray,
}

impl Reason {
    /// For JSON.
    pub fn code(self) -> &'static str {
        self.into()
    }

    pub fn words(self) -> String {
        tr!(match self {
            Self::NotJson => key!("archive.skipped_not_json"),
            Self::NoText => key!("archive.skipped_no_text"),
            Self::BadTime => key!("archive.skipped_bad_time"),
            Self::TooLong => key!("archive.skipped_too_long"),
            Self::ExtraCells => key!("archive.skipped_extra_cells"),
            Self::OpenQuote => key!("archive.skipped_open_quote"),
            Self::CutOff => key!("archive.skipped_cut_off"),
            Self::Stray => key!("archive.skipped_stray"),
        })
    }
}

#[derive(Debug)]
pub struct Reading {
    pub format: Format,
    /// The first thousand faults, each with its line.
    pub skipped: Vec<(usize, Reason)>,
    /// What the user should be told, such as that day and month could not be told apart.
    pub notes: Vec<String>,
    /// The name that lines without a chat were given, if it is only what the file is called.
    pub guessed_chat: Option<String>,
    /// What the file was read as, unless that is UTF-8.
    pub encoding: Option<&'static str>,
}

/// Hands each message to `sink`, in the file's order. Times without an offset are in `zone`. `file_name` should be the
/// whole path, because Profanity and iOS name the folder after the conversation. An error does not name the file, and
/// means that `sink` got nothing.
pub fn read(
    bytes: Vec<u8>,
    named: Option<&'static Encoding>,
    file_name: &str,
    zone: &impl TimeZone,
    sink: &mut dyn FnMut(Line),
) -> Result<Reading> {
    let decoded = decode(bytes, named)?;
    let encoding = text::unusual_encoding(decoded.encoding);
    // Nothing is written back, so half an emoji need not cost years of history.
    let damage = decoded.damage();
    let text = normalised(decoded.text)?;
    let in_zone = |time: NaiveDateTime| zone.from_local_datetime(&time).earliest().map(|it| it.to_utc());
    // A phone in another zone may show an hour that the clocks here skipped.
    let place = |time: NaiveDateTime| in_zone(time).or_else(|| in_zone(time + TimeDelta::hours(1)));
    let mut output = Output::new(file_name, &place, sink);
    output.notes.extend(encoding.map(|encoding| tr!("encoding.read_as", encoding = encoding)));
    output.notes.extend(damage.map(|damage| tr!("archive.mended", line = damage.line)));
    let format = recognise_and_read(text, file_name, &mut output);
    let reading = output.finish(format.ok_or_else(|| Error::failed(phrase!("archive.unknown")))?)?;
    Ok(Reading { encoding, ..reading })
}

fn recognise_and_read(text: String, file_name: &str, output: &mut Output) -> Option<Format> {
    let transcript = |text: &str, layout: Layout, output: &mut Output| {
        transcript::read(text, layout, file_name::day(file_name), output);
        layout.format()
    };
    // Asked first, because a message may quote any of the other formats.
    if let Some(layout) = Layout::of_first_line(&text) {
        return Some(transcript(&text, layout, output));
    }
    if telegram::read(&text, output) {
        return Some(Format::Telegram);
    }
    if let Some(header) = sheet::Header::find(&text) {
        header.read(text, output);
        return Some(Format::WeChat);
    }
    if json_lines::read(&text, output) {
        return Some(Format::JsonLines);
    }
    Layout::most_common(&text).map(|layout| transcript(&text, layout, output))
}

fn decode(bytes: Vec<u8>, named: Option<&'static Encoding>) -> Result<text::Decoded> {
    if bytes.len() as u64 > MAX_MEGABYTES << 20 {
        return Err(Error::failed(phrase!("archive.too_large", most = MAX_MEGABYTES)));
    }
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err(Error::failed(phrase!("archive.packed")));
    }
    Ok(text::decode_export(&bytes, named))
}

/// With plain line ends, and without the odd NUL that a database leaves in its export.
fn normalised(mut text: String) -> Result<String> {
    let nuls = text.matches('\0').count();
    if nuls * 20 > text.len() {
        return Err(Error::failed(phrase!("archive.binary")));
    }
    if nuls > 0 {
        text.retain(|character| character != '\0');
    }
    if text.trim().is_empty() {
        return Err(Error::failed(phrase!("archive.empty")));
    }
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text })
}
