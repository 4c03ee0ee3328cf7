//! Other programs' address books: vCard and CSV, read from bytes and written to text.
//!
//! The content decides how a file is read, never its name. Every card or row is either a [`Card`] or a [`Skipped`]
//! with its line, and nothing is guessed. What [`Format::write`] writes, [`read`] reads back.

mod card;
mod cells;
mod headings;
mod repeats;
mod sheet;
#[cfg(test)]
mod tests;
mod vcard;
mod vcard_lines;

pub use card::Card;
pub use repeats::Known;

use crate::text::{self, Encoding};

/// Leaves room for a phone's export with photos.
pub const MAX_MEGABYTES: u64 = 64;
const MAX_ENTRIES: usize = 50_000;

#[derive(Debug, Default)]
pub struct Reading {
    /// Each with the line on which it starts.
    pub cards: Vec<(usize, Card)>,
    pub skipped: Vec<Skipped>,
    /// The headings of columns that hold something for which a contact has no place.
    pub unused_columns: Vec<String>,
    /// What the file was read as, unless that is UTF-8.
    pub encoding: Option<&'static str>,
    /// The first line of a note or a company in which U+FFFD stands for broken characters.
    pub mended_line: Option<usize>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Skipped {
    pub line: usize,
    /// Whatever helps the user to recognise it. May be empty.
    pub name: String,
    pub reason: Reason,
}

#[derive(Debug, Clone, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Reason {
    AlreadySaved,
    /// The same as the entry on this line.
    Repeated(usize),
    NoName,
    BadName,
    BadValue,
    BadAddress(String),
    RoundedPhone(String),
    TooManyValues,
    ExtraCells,
    Total,
    CutOff,
    BrokenText,
}

impl Reason {
    /// For JSON.
    pub fn code(&self) -> &'static str {
        self.into()
    }

    pub fn is_repeat(&self) -> bool {
        matches!(self, Self::AlreadySaved | Self::Repeated(_))
    }

    pub fn words(&self) -> String {
        let value = match self {
            Self::Repeated(line) => line.to_string(),
            Self::BadAddress(value) | Self::RoundedPhone(value) => text::cut(&text::inert_line(value), 24).to_string(),
            Self::TooManyValues => card::MAX_VALUES.to_string(),
            _ => String::new(),
        };
        let key = match self {
            Self::AlreadySaved => key!("skipped.already_saved"),
            Self::Repeated(_) => key!("skipped.repeated"),
            Self::NoName => key!("skipped.no_name"),
            Self::BadName => key!("skipped.bad_name"),
            Self::BadValue => key!("skipped.bad_value"),
            Self::BadAddress(_) => key!("skipped.bad_address"),
            Self::RoundedPhone(_) => key!("skipped.rounded_phone"),
            Self::TooManyValues => key!("skipped.too_many_values"),
            Self::ExtraCells => key!("skipped.extra_cells"),
            Self::Total => key!("skipped.total"),
            Self::CutOff => key!("skipped.cut_off"),
            Self::BrokenText => key!("skipped.broken_text"),
        };
        tr!(key, value = value)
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

/// The error says why the whole file is of no use, and what to do.
pub fn read(bytes: &[u8], named: Option<&'static Encoding>) -> Result<Reading, String> {
    // A ZIP archive, as .xlsx, .ods and .numbers are, and the container of .xls.
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err(tr!("import.workbook"));
    }
    if text::has_ascii_lines(bytes, named) && vcard_lines::holds_a_card(bytes) && !bytes.contains(&0) {
        return vcard::read(bytes, named);
    }
    let decoded = text::decode_export(bytes, named);
    if decoded.text.contains('\0') || decoded.text.starts_with("%PDF") {
        return Err(tr!("import.binary"));
    }
    let encoding = text::unusual_encoding(decoded.encoding);
    let text = decoded.whole().map_err(|cause| tr!("encoding.broken", cause = cause))?;
    if text.trim().is_empty() {
        return Err(tr!("import.empty"));
    }
    let reading = if vcard_lines::holds_a_card(text.as_bytes()) {
        vcard::read(text.as_bytes(), None)?
    } else {
        sheet::read(&text.replace("\r\n", "\n"))?
    };
    Ok(Reading { encoding, ..reading })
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
