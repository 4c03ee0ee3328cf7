//! Other programs' address books: vCard and CSV, read from bytes and written to text.
//!
//! The content decides how a file is read, never its name. Every card or row is a [`Card`], a [`Skipped`] or a
//! warning with its line, and the [`Report`] counts the values that are left out. What [`Format::write`] writes,
//! [`read`] reads back.

mod card;
mod cells;
mod groups;
mod headings;
mod repeats;
mod report;
mod sheet;
mod sheet_layout;
#[cfg(test)]
mod tests;
mod vcard;
mod vcard_lines;
mod vcard_values;

pub use card::{Card, Field};
pub use repeats::Known;
pub use report::{LeftOut, Reason, Report, Skipped, Source, Warning};

use super::columns::{Choices, Layout};
use crate::text::{self, Encoding};

/// Leaves room for a phone's export with photos.
pub const MAX_MEGABYTES: u64 = 64;
const MAX_ENTRIES: usize = 50_000;

/// What the user has said about a file.
#[derive(Debug, Clone, Default)]
pub struct Options {
    pub encoding: Option<&'static Encoding>,
    pub choices: Choices<Field>,
}

#[derive(Debug, Default)]
pub struct Reading {
    /// Each with the line on which it starts.
    pub cards: Vec<(usize, Card)>,
    pub skipped: Vec<Skipped>,
    pub report: Report,
    /// Of a sheet.
    pub layout: Option<Layout<Field>>,
}

#[derive(Debug)]
pub enum Refusal {
    /// Why the whole file is of no use, and what to do.
    Unusable(String),
    /// No column is known to hold the names. The fields are only suggestions.
    UnknownColumns(Layout<Field>),
}

impl From<String> for Refusal {
    fn from(cause: String) -> Self {
        Self::Unusable(cause)
    }
}

impl Reading {
    fn take(&mut self, line: usize, draft: card::Draft) -> Result<(), String> {
        if self.cards.len() + self.skipped.len() == MAX_ENTRIES {
            return Err(tr!("import.too_many", most = MAX_ENTRIES));
        }
        match draft.finish() {
            Ok(card) => self.cards.push((line, card)),
            Err((name, reason)) => self.skipped.push(Skipped { line, name, reason }),
        }
        Ok(())
    }
}

pub fn read(bytes: &[u8], options: &Options) -> Result<Reading, Refusal> {
    // A ZIP archive, as .xlsx, .ods and .numbers are, and the container of .xls.
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err(tr!("import.workbook").into());
    }
    let mut reading = if vcard_lines::starts_with_a_card(bytes) {
        vcard::read(bytes, options.encoding)?
    } else {
        read_as_text(bytes, options)?
    };
    let Choices { columns, has_headings } = &options.choices;
    if reading.layout.is_none() && (!columns.is_empty() || has_headings.is_some()) {
        return Err(tr!("import.no_columns").into());
    }
    reading.report.sort();
    Ok(reading)
}

/// A sheet, or cards that are in UTF-16 or follow other text.
fn read_as_text(bytes: &[u8], options: &Options) -> Result<Reading, Refusal> {
    let decoded = text::decode_export(bytes, options.encoding);
    let text = decoded.text.replace("\r\n", "\n").replace('\r', "\n") + "\n";
    if text.trim().is_empty() {
        return Err(tr!("import.empty").into());
    }
    let start = sheet_layout::Start::find(&text);
    let is_surely_a_sheet = start.is_recognised && !vcard_lines::starts_with_a_card(text.as_bytes());
    let mut reading = if is_surely_a_sheet {
        sheet::read(&text, &start, &options.choices, decoded.damage().is_some())?
    } else if vcard_lines::holds_a_card(bytes) {
        return Ok(vcard::read(bytes, options.encoding)?);
    } else if vcard_lines::holds_a_card(text.as_bytes()) {
        vcard::read(text.as_bytes(), None)?
    } else if let Some(cause) = other_format(&text) {
        return Err(cause.into());
    } else {
        sheet::read(&text, &start, &options.choices, decoded.damage().is_some())?
    };
    if let Some(cause) = decoded.damage().filter(|_| reading.cards.is_empty()) {
        return Err(tr!("encoding.broken", cause = cause).into());
    }
    reading.report.encoding = text::unusual_encoding(decoded.encoding);
    Ok(reading)
}

/// Why text without cards or known headings is not worth asking about.
fn other_format(text: &str) -> Option<String> {
    if text.contains('\0') || text.starts_with("%PDF") {
        return Some(tr!("import.binary"));
    }
    let start: String = text.chars().filter(|it| !it.is_whitespace()).take(20).collect();
    let start = start.to_ascii_lowercase();
    let openings = [
        ("begin:vcalendar", "iCalendar"),
        ("dn:", "LDIF"),
        ("version:1dn:", "LDIF"),
        ("{\"", "JSON"),
        ("[{", "JSON"),
        ("[\"vcard", "JSON"),
        ("{\\rtf", "RTF"),
        ("<?xml", "XML"),
        ("<!doctype", "HTML"),
        ("<html", "HTML"),
        ("<table", "HTML"),
    ];
    let (_, format) = openings.iter().find(|(opening, _)| start.starts_with(opening))?;
    Some(tr!("import.other_format", format = format))
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    VCard,
    Csv,
}

impl Format {
    pub fn of_extension(extension: &str) -> Option<Self> {
        match extension.to_ascii_lowercase().as_str() {
            "vcf" | "vcard" => Some(Self::VCard),
            "csv" => Some(Self::Csv),
            _ => None,
        }
    }

    pub fn write(self, cards: &[Card]) -> std::io::Result<Vec<u8>> {
        match self {
            Self::VCard => vcard::write(cards).map(String::into_bytes).map_err(std::io::Error::other),
            Self::Csv => sheet::write(cards),
        }
    }

    /// Whether a file that starts like this came from [`Format::write`].
    pub fn wrote(self, start: &[u8]) -> bool {
        let opening = match self {
            Self::VCard => format!("BEGIN:VCARD\r\nVERSION:3.0\r\nPRODID:{}\r\n", vcard::PRODUCT),
            Self::Csv => sheet::OPENING.to_owned(),
        };
        start.starts_with(opening.as_bytes())
    }
}
