//! All that a file holds and a contact does not get: entries that are skipped, doubtful lines, and values left out.

use std::collections::HashMap;

use super::card;
use crate::text;

/// Past these, warnings are only counted.
const MAX_WARNINGS: usize = 10_000;
/// Past these, kinds of value are counted as one.
const MAX_KINDS: usize = 1000;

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
    OpenQuote,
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
            Self::OpenQuote => key!("skipped.open_quote"),
            Self::Total => key!("skipped.total"),
            Self::CutOff => key!("skipped.cut_off"),
            Self::BrokenText => key!("skipped.broken_text"),
        };
        tr!(key, value = value)
    }
}

/// A line that was read in a way that the user should know of. It costs no entry.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Warning {
    pub line: usize,
    pub kind: WarningKind,
}

#[derive(Debug, Clone, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum WarningKind {
    /// So many lines from here on, and the first of them.
    OutsideCards(usize, String),
    Unreadable(String),
    /// Read as the rest of the property on this line.
    Continues(usize),
    BrokenValue,
    /// A second `VERSION`, with no `BEGIN` before it.
    UnmarkedCard,
    SecondName(String),
    Group {
        name: String,
        tagged: usize,
        members: usize,
    },
    Title(String),
    /// Headings that we do not know.
    TakenAsHeadings,
    MoreHeadings,
    RowsInCell,
    NotAPhone(String),
    NotAnEmail(String),
    LoneCell(String),
    NameOfManyLines(String),
}

impl WarningKind {
    /// For JSON.
    pub fn code(&self) -> &'static str {
        self.into()
    }

    pub fn words(&self) -> String {
        let short = |value: &str| text::cut(&text::inert_line(value), 30).into_owned();
        match self {
            Self::OutsideCards(count, first) => tr!("import_warning.outside_cards", count = count, text = short(first)),
            Self::Unreadable(line) => tr!("import_warning.unreadable", text = short(line)),
            Self::Continues(line) => tr!("import_warning.continues", line = line),
            Self::BrokenValue => tr!("import_warning.broken_value"),
            Self::UnmarkedCard => tr!("import_warning.unmarked_card"),
            Self::SecondName(name) => tr!("import_warning.second_name", text = short(name)),
            Self::Group { name, tagged, members } => {
                tr!("import_warning.group", name = short(name), tagged = tagged, members = members)
            }
            Self::Title(title) => tr!("import_warning.title", text = short(title)),
            Self::TakenAsHeadings => tr!("import_warning.taken_as_headings"),
            Self::MoreHeadings => tr!("import_warning.more_headings"),
            Self::RowsInCell => tr!("import_warning.rows_in_cell"),
            Self::NotAPhone(value) => tr!("import_warning.not_a_phone", text = short(value)),
            Self::NotAnEmail(value) => tr!("import_warning.not_an_email", text = short(value)),
            Self::LoneCell(name) => tr!("import_warning.lone_cell", text = short(name)),
            Self::NameOfManyLines(name) => tr!("import_warning.name_of_many_lines", text = short(name)),
        }
    }
}

/// A kind of value for which a contact has no place.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Source {
    /// A vCard's property, or `DEPARTMENT` or `HONORIFIC` for those parts of one.
    Property(String),
    /// From 1, with its heading if it has one.
    Column(usize, String),
}

impl Source {
    pub fn words(&self) -> String {
        let key = match self {
            Self::Column(number, heading) if heading.is_empty() => return tr!("left_out.column", number = number),
            Self::Column(_, heading) => return heading.clone(),
            Self::Property(name) => match name.as_str() {
                "PHOTO" => key!("left_out.photo"),
                "BDAY" => key!("left_out.birthday"),
                "ADR" => key!("left_out.address"),
                "URL" => key!("left_out.url"),
                "TITLE" => key!("left_out.job_title"),
                "DEPARTMENT" => key!("left_out.department"),
                "HONORIFIC" => key!("left_out.honorific"),
                _ => return text::quoted(name),
            },
        };
        tr!(key)
    }
}

#[derive(Debug, Clone)]
pub struct LeftOut {
    pub source: Source,
    pub count: usize,
    /// Of the first.
    pub line: usize,
}

#[derive(Debug, Clone, Default)]
pub struct Report {
    pub warnings: Vec<Warning>,
    /// How many warnings are not in the list.
    pub more_warnings: usize,
    /// Columns in their order, and properties with the commonest first.
    pub left_out: Vec<LeftOut>,
    places: HashMap<Source, usize>,
    /// What the file was read as, unless that is UTF-8.
    pub encoding: Option<&'static str>,
    /// The first line of a note or a company in which U+FFFD stands for broken characters.
    pub mended_line: Option<usize>,
}

impl Report {
    pub(super) fn warn(&mut self, line: usize, kind: WarningKind) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(Warning { line, kind });
        } else {
            self.more_warnings += 1;
        }
    }

    pub(super) fn leave_out(&mut self, line: usize, source: &Source) {
        if let Some(place) = self.places.get(source) {
            self.left_out[*place].count += 1;
            return;
        }
        let others = Source::Property("…".to_owned());
        if self.left_out.len() >= MAX_KINDS && *source != others {
            return self.leave_out(line, &others);
        }
        self.places.insert(source.clone(), self.left_out.len());
        self.left_out.push(LeftOut { source: source.clone(), count: 1, line });
    }

    /// Once everything has been reported.
    pub(super) fn sort(&mut self) {
        self.places.clear();
        self.warnings.sort_by_key(|warning| warning.line);
        self.left_out.sort_by_key(|left_out| match left_out.source {
            Source::Column(number, _) => number,
            Source::Property(_) => usize::MAX - left_out.count,
        });
    }
}
