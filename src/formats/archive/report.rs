//! What became of the parts of a file that are not messages, or not whole ones.

use super::{Format, Order};

#[derive(Debug)]
pub struct Reading {
    pub format: Format,
    /// The first thousand faults, each with its line.
    pub skipped: Vec<(usize, Reason)>,
    /// The lines of the first thousand messages that have no time, because their stamp could not be read.
    pub undated: Vec<usize>,
    pub left_out: Vec<LeftOut>,
    /// A table's headings, or the fields of JSON objects.
    pub unused_columns: Vec<String>,
    /// What the user should be told, such as that day and month could not be told apart.
    pub notes: Vec<String>,
    /// The order in which dates such as 05/01/24 were read, if there are any.
    pub order: Option<Order>,
    /// An order of day, month and year that fits as well as the one that was used.
    pub other_order: Option<Order>,
    /// The name that lines without a chat were given, if it is only what the file is called.
    pub guessed_chat: Option<String>,
    /// What the file was read as, unless that is UTF-8.
    pub encoding: Option<&'static str>,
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
    /// Text outside the messages, and too much of it for a title.
    Stray,
    UnknownKind,
    /// The cell that says whether the user wrote it says neither.
    BadFlag,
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
            Self::UnknownKind => key!("archive.skipped_unknown_kind"),
            Self::BadFlag => key!("archive.skipped_bad_flag"),
        })
    }
}

/// What is no fault, and has nothing to search for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Filler {
    /// From the program, such as that someone has joined.
    Notice,
    /// A picture, a sticker or a deleted message.
    NoWords,
    /// A line above the messages.
    Title,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LeftOut {
    pub kind: Filler,
    pub count: usize,
    pub first_line: usize,
}

impl LeftOut {
    pub fn words(&self) -> String {
        let Self { kind, count, first_line: line } = *self;
        match kind {
            Filler::Notice => tr!("archive.left_notices", count = count, line = line),
            Filler::NoWords => tr!("archive.left_no_words", count = count, line = line),
            Filler::Title => tr!("archive.left_titles", count = count, line = line),
        }
    }
}
