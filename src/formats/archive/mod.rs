//! Other programs' chat histories, read from bytes into lines.
//!
//! The content decides how a file is read. Its name only supplies what the content lacks: the conversation's name, and
//! the day of an old Profanity log. A faulty message is reported with its line, and the rest go on. The programs' own
//! notices and their stand-ins for pictures are counted and left out, because nobody said them.

mod file_name;
mod habits;
mod headings;
mod json;
mod json_walk;
mod layout;
mod live;
mod lookalikes;
mod notices;
mod options;
mod order;
mod output;
mod overlap;
mod partial_stamp;
mod periods;
mod qq;
mod recognising;
mod report;
mod sheet;
mod stamp;
mod telegram;
#[cfg(test)]
mod tests;
mod transcript;

use chrono::{NaiveDateTime, TimeDelta, TimeZone};
pub use file_name::chat as chat_of_file;
pub use headings::Field;
pub use live::{LiveMessage, read_live_message};
pub use options::Options;
pub use order::Order;
use output::Output;
pub use overlap::{Naming, Outline, Overlap};
use recognising::Sample;
pub use report::{Filler, LeftOut, Reading, Reason};
use serde::{Deserialize, Serialize};
use sheet::Sheet;

use super::columns::Layout;
use crate::error::{Error, Result};
use crate::text::{self, Encoding};
use crate::time::Time;

pub const MAX_MEGABYTES: u64 = 512;

/// One message.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Line {
    /// The line of the file on which it starts.
    pub number: usize,
    pub at: Option<Time>,
    /// May be empty.
    pub speaker: String,
    /// The conversation's name, from the file or else from its name.
    pub chat: String,
    pub text: String,
}

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::EnumIter, strum::EnumString, strum::IntoStaticStr,
)]
#[strum(serialize_all = "lowercase")]
pub enum Format {
    Telegram,
    WhatsApp,
    WeChat,
    Qq,
    Profanity,
    /// CSV that shows no sign of where it is from.
    Table,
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
            Self::Qq => key!("archive.format_qq"),
            Self::Table => key!("archive.format_table"),
            Self::Profanity => key!("archive.format_profanity"),
            Self::JsonLines => key!("archive.format_jsonl"),
        })
    }
}

/// Hands each message to `sink`, in the file's order. Times without an offset are in `zone`. `file_name` should be the
/// whole path, because Profanity and iOS name the folder after the conversation. An error does not name the file, and
/// means that `sink` got nothing.
pub fn read(
    bytes: &[u8],
    options: &Options,
    file_name: &str,
    zone: &impl TimeZone,
    sink: &mut dyn FnMut(Line),
) -> Result<Reading> {
    let decoded = decode(bytes, options.encoding)?;
    let encoding = text::unusual_encoding(decoded.encoding);
    // Nothing is written back, so half an emoji need not cost years of history.
    let damage = decoded.damage();
    let text = normalised(decoded.text)?;
    let place = |time| in_zone(zone, time);
    let mut output = Output::new(file_name, options.date_order, &place, sink);
    output.notes.extend(encoding.map(|encoding| tr!("encoding.read_as", encoding = encoding)));
    output.notes.extend(damage.map(|damage| tr!("archive.mended", line = damage.line)));
    let format = recognise_and_read(&text, options, file_name, &mut output)?;
    let reading = output.finish(format)?;
    Ok(Reading { encoding, ..reading })
}

fn in_zone(zone: &impl TimeZone, time: NaiveDateTime) -> Option<Time> {
    let exactly = |time: NaiveDateTime| zone.from_local_datetime(&time).earliest().map(|it| it.to_utc());
    // A phone in another zone may show an hour that the clocks here skipped.
    exactly(time).or_else(|| exactly(time + TimeDelta::hours(1)))
}

fn recognise_and_read(text: &str, options: &Options, file_name: &str, output: &mut Output) -> Result<Format> {
    let may_be = |formats: &[Format]| options.format.is_none_or(|named| formats.contains(&named));
    // Asked first, because a message may quote any of the other formats.
    let is_transcript =
        options.format.is_none() && options.choices.columns.is_empty() && recognising::starts_as_transcript(text);
    if !is_transcript
        && may_be(&[Format::Telegram, Format::JsonLines])
        && let Some(format) = json::read(text, options, output)
    {
        return Ok(format);
    }
    let may_be_sheet = !is_transcript && may_be(&[Format::WeChat, Format::Table]);
    if may_be_sheet && let Some(sheet) = Sheet::find(text, &options.choices)? {
        let format = options.format.unwrap_or(sheet.format());
        sheet.read(output);
        return Ok(format);
    }
    let sample = Sample::of(text);
    let unknown_sheet = if may_be_sheet { Sheet::with_unknown_headings(text) } else { None };
    match (sample.layout(options.format), unknown_sheet, options.format) {
        (Some(layout), sheet, _) if sheet.as_ref().is_none_or(|sheet| !sheet.outranks_a_transcript()) => {
            if let Some((rival, line)) = sample.rival(layout).filter(|_| options.format.is_none()) {
                let read = layout.format().words();
                let note =
                    tr!("archive.format_unsure", read = read, line = line, other = rival.words(), code = rival.code());
                output.notes.push(note);
            }
            transcript::read(text, layout, file_name::day(file_name), output);
            Ok(layout.format())
        }
        (_, Some(sheet), _) => Err(sheet.lack_of_text()),
        (_, None, Some(named)) => Err(Error::failed(phrase!("archive.not_that_format", format = named.words()))),
        (_, None, None) if text.trim_start().starts_with("<!DOCTYPE") => {
            Err(Error::failed(phrase!("archive.web_page")))
        }
        (_, None, None) => Err(Error::failed(phrase!("archive.unknown"))),
    }
}

/// The columns of a table whose headings leave doubt, from the `start` of its file.
pub fn columns_in_doubt(start: &[u8]) -> Option<Layout<Field>> {
    let text = normalised(decode(start, None).ok()?.text).ok()?;
    if recognising::starts_as_transcript(&text) || text.trim_start().starts_with(['{', '[']) {
        return None;
    }
    let is_no_transcript = |sheet: &Sheet| sheet.outranks_a_transcript() || Sample::of(&text).layout(None).is_none();
    let sheet =
        Sheet::with_known_headings(&text).or_else(|| Sheet::with_unknown_headings(&text).filter(is_no_transcript))?;
    sheet.is_in_doubt().then(|| sheet.layout())
}

fn decode(bytes: &[u8], named: Option<&'static Encoding>) -> Result<text::Decoded> {
    if bytes.len() as u64 > MAX_MEGABYTES << 20 {
        return Err(Error::failed(phrase!("archive.too_large", most = MAX_MEGABYTES)));
    }
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err(Error::failed(phrase!("archive.packed")));
    }
    Ok(text::decode_export(bytes, named))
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
