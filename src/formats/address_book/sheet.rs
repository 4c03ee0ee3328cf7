//! CSV as Google, Outlook and spreadsheets save it.

use csv::StringRecord;

use super::card::{Draft, Field, holds};
use super::report::{Report, Source, WarningKind};
use super::sheet_layout::Start;
use super::{Card, MAX_ENTRIES, Reading, Reason, Refusal, Skipped, cells, headings};
use crate::formats::columns::{Choices, Layout};
use crate::text;
use crate::text::table::{MAX_TITLE_ROWS, checked_rows, filled};

/// Excel reads UTF-8 only after a byte-order mark.
pub const OPENING: &str = "\u{feff}Name,Phones,Emails,Tags,Aliases,Notes,OpenIDs\r\n";
/// Each costs a second reading of what follows it.
const MAX_OPEN_QUOTES: usize = 100;
const WIDEST_ENTRY: usize = 20;

/// The columns in force.
struct Table {
    /// Each with what to call it where it is left out.
    columns: Vec<(Option<Field>, Source)>,
    headings: Vec<String>,
    /// Where a row holds several people.
    entry_width: Option<usize>,
    /// Whether U+FFFD stands for bytes that could not be read.
    is_damaged: bool,
}

pub fn read(text: &str, start: &Start, choices: &Choices<Field>, is_damaged: bool) -> Result<Reading, Refusal> {
    let mut reading = Reading::default();
    let rows = table_rows(text, start, &mut reading)?;
    let layout = start.layout(&rows, choices)?;
    let mut table = Table::new(&layout, is_damaged);
    if layout.has_headings && !start.is_recognised && choices.has_headings.is_none() {
        reading.report.warn(start.line, WarningKind::TakenAsHeadings);
    }
    // In an export of ours, only the headings that we write are headings.
    let is_ours = text.starts_with(OPENING.trim_start_matches('\u{feff}').trim_end());
    for (line, row) in rows.iter().skip(layout.has_headings.into()) {
        if table.repeats_headings(row) {
            reading.report.warn(*line, WarningKind::MoreHeadings);
        } else if let Some(last) = table.before_joined_headings(row) {
            reading.report.warn(*line, WarningKind::MoreHeadings);
            table.read_row(*line, &last, &mut reading)?;
        } else if let Some(next) = table.under_other_headings(row).filter(|_| !is_ours) {
            reading.report.warn(*line, WarningKind::MoreHeadings);
            table = next;
        } else {
            if !is_ours && row.iter().any(|cell| holds_a_row(cell, start.separator, table.columns.len())) {
                reading.report.warn(*line, WarningKind::RowsInCell);
            }
            table.read_row(*line, row, &mut reading)?;
        }
    }
    Ok(Reading { layout: Some(layout), ..reading })
}

/// The rows from the `start` on. Those above it, and those that cannot be read, are reported.
fn table_rows(text: &str, start: &Start, reading: &mut Reading) -> Result<Vec<(usize, StringRecord)>, String> {
    let mut rows = Vec::new();
    for (line, row) in checked_rows(text, start.separator) {
        match row {
            Ok(row) if line >= start.line => rows.push((line, row)),
            // Excel's own hint at the separator.
            Ok(row) if row.as_slice().trim_end_matches([',', ';', '|', '\t']) == "sep=" => {}
            Ok(row) => reading.report.warn(line, WarningKind::Title(filled(&row).collect::<Vec<_>>().join(" "))),
            Err(_) if reading.skipped.len() == MAX_OPEN_QUOTES => {
                return Err(tr!("import.open_quotes", most = MAX_OPEN_QUOTES, line = reading.skipped[0].line));
            }
            Err(whole) => reading.skipped.push(Skipped { line, name: text::quoted(whole), reason: Reason::OpenQuote }),
        }
        if rows.len() > MAX_ENTRIES + MAX_TITLE_ROWS {
            return Err(tr!("import.too_many", most = MAX_ENTRIES));
        }
    }
    Ok(rows)
}

fn heading_of(cell: &str) -> String {
    text::quoted(cell.trim_start_matches('\u{feff}').trim().trim_matches('"'))
}

/// Two stray quotation marks make one cell of all the rows between them.
fn holds_a_row(cell: &str, separator: u8, width: usize) -> bool {
    cell.lines().skip(1).any(|line| {
        let mut cells = line.split(char::from(separator));
        width > 1 && cells.clone().count() == width && cells.any(cells::reaches_somebody)
    })
}

/// How many columns one person takes. A list for printing may have its headings twice, side by side.
fn width_of_entry(headings: &[String], fields: &[Option<Field>]) -> Option<usize> {
    (2..headings.len().min(WIDEST_ENTRY)).find(|width| {
        let again = headings.iter().zip(fields).zip(headings.iter().zip(fields).skip(*width));
        let mut again = again.filter(|((heading, _), _)| !heading.is_empty());
        again.clone().all(|(one, other)| one == other) && again.any(|((_, field), _)| field.is_some_and(Field::is_name))
    })
}

impl Table {
    fn new(layout: &Layout<Field>, is_damaged: bool) -> Self {
        let headings: Vec<_> = (0..layout.columns.len()).map(|index| heading_of(layout.heading(index))).collect();
        Self::of(headings, layout.columns.iter().map(|column| column.field), is_damaged)
    }

    fn of(headings: Vec<String>, fields: impl Iterator<Item = Option<Field>>, is_damaged: bool) -> Self {
        let sources = (1..).zip(&headings).map(|(number, heading)| Source::Column(number, heading.clone()));
        let fields: Vec<_> = fields.collect();
        let entry_width = width_of_entry(&headings, &fields);
        Self { columns: fields.into_iter().zip(sources).collect(), headings, entry_width, is_damaged }
    }

    fn repeats_headings(&self, row: &StringRecord) -> bool {
        row.iter().map(heading_of).eq(self.headings.iter().map(String::as_str))
    }

    /// A file's last row, where another file's headings follow it with no line break.
    fn before_joined_headings(&self, row: &StringRecord) -> Option<StringRecord> {
        let (first, others) =
            self.headings.split_first().filter(|(first, others)| !first.is_empty() && !others.is_empty())?;
        let joint = row.get(others.len())?.trim_end_matches('"').strip_suffix(first.as_str())?;
        let has_the_others = row.iter().skip(self.headings.len()).map(heading_of).eq(others.iter().map(String::as_str));
        let last_cell = joint.trim_matches(['"', '\u{feff}']);
        has_the_others.then(|| row.iter().take(others.len()).chain([last_cell]).collect())
    }

    /// The columns of another sheet that was pasted beneath, if these are its headings.
    fn under_other_headings(&self, row: &StringRecord) -> Option<Self> {
        let count = filled(row).count();
        let holds_a_number = |cell: &str| cell.matches(char::is_numeric).count() > 2;
        if count < 2 || filled(row).any(|cell| cells::is_email(cell) || holds_a_number(cell)) {
            return None;
        }
        let mut fields: Vec<_> = row.iter().map(headings::field_of).collect();
        let known = fields.iter().flatten().count();
        if known < 2 || known * 2 < count || !fields.iter().flatten().any(|field| field.is_name()) {
            return None;
        }
        let names: Vec<_> = row.iter().map(heading_of).collect();
        headings::settle_names(&names, &mut fields, &[]);
        Some(Self::of(names, fields.into_iter(), self.is_damaged))
    }

    fn read_row(&self, line: usize, row: &StringRecord, reading: &mut Reading) -> Result<(), String> {
        let cells: Vec<_> = row.iter().enumerate().collect();
        let is_sound = row.len() <= self.columns.len();
        for entry in cells.chunks(self.entry_width.filter(|_| is_sound).unwrap_or(usize::MAX)) {
            if entry.iter().any(|(_, cell)| !cell.trim().is_empty()) {
                let draft = self.draft(line, entry, &mut reading.report);
                reading.take(line, draft)?;
            }
        }
        Ok(())
    }

    /// Each of the `row`'s cells comes with its column.
    fn draft(&self, line: usize, row: &[(usize, &str)], report: &mut Report) -> Draft {
        let filled = || row.iter().copied().filter(|(_, cell)| !cell.trim().is_empty());
        let mut draft = Draft::default();
        let mut other_names = Vec::new();
        for (index, cell) in filled() {
            match self.columns.get(index) {
                Some((Some(Field::Name), source)) if draft.first(Field::Name).is_some() => {
                    other_names.push((cell, source))
                }
                Some((Some(field), _)) => self.read_cell(&mut draft, *field, cell, line, report),
                Some((None, source)) => report.leave_out(line, source),
                // An unquoted separator has pushed the cells along, so any of them may be in the wrong column.
                None => draft.refuse(Reason::ExtraCells),
            }
        }
        let name = draft.name().unwrap_or_default();
        for (_, source) in other_names.iter().filter(|(other, _)| !holds(&name, other.trim())) {
            report.leave_out(line, source);
        }
        let starts_with_total = filled().next().is_some_and(|(_, cell)| is_total(cell));
        if draft.first(Field::Email).is_none()
            && (is_total(&name) || starts_with_total && draft.first(Field::Phone).is_none())
        {
            draft.refuse(Reason::Total);
        }
        if draft.is_refused() || name.is_empty() {
            return draft;
        }
        // What follows may be a footer, or a row whose cells have slipped.
        if row.len() == 1 && self.columns.len() > 1 {
            report.warn(line, WarningKind::LoneCell(name));
        }
        if let Some(phone) = draft.of(Field::Phone).find(|phone| !cells::may_be_a_phone(phone)) {
            report.warn(line, WarningKind::NotAPhone(phone.to_owned()));
        }
        if let Some(email) = draft.of(Field::Email).find(|email| !email.contains('@')) {
            report.warn(line, WarningKind::NotAnEmail(email.to_owned()));
        }
        draft
    }

    fn read_cell(&self, draft: &mut Draft, field: Field, cell: &str, line: usize, report: &mut Report) {
        if self.is_damaged && cell.contains('\u{fffd}') {
            if field.is_prose() {
                report.mended_line.get_or_insert(line);
            } else if field.is_name() {
                draft.refuse(Reason::BrokenText);
            } else {
                return report.warn(line, WarningKind::BrokenValue);
            }
        }
        if field.is_name() && cell.trim().contains('\n') {
            report.warn(line, WarningKind::NameOfManyLines(cell.to_owned()));
        }
        cells::read(draft, field, cell);
    }
}

/// `合计`, `共 12 人` or `Total: 12` beneath a table.
fn is_total(name: &str) -> bool {
    let words: String = text::fold(name).chars().filter(|character| character.is_alphabetic()).collect();
    let counted = words.trim_end_matches(['人', '条']);
    ["合计", "总计", "小计", "共计", "合計", "總計", "total", "totals", "subtotal", "grandtotal", "summe", "gesamt"]
        .contains(&counted)
        || (counted == "共" && name.contains(char::is_numeric))
}

pub fn write(cards: &[Card]) -> std::io::Result<Vec<u8>> {
    // Every cell is quoted, so that an Excel that splits at semicolons finds no formula in the middle of one.
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .quote_style(csv::QuoteStyle::Always)
        .from_writer(OPENING.as_bytes().to_vec());
    for card in cards {
        let addresses: Vec<_> = card.open_ids.iter().map(ToString::to_string).collect();
        let [phones, emails, tags, aliases, addresses] =
            [&card.phones, &card.emails, &card.tags, &card.aliases, &addresses].map(|values| cells::join(values));
        let row = [&card.name, &phones, &emails, &tags, &aliases, &card.notes, &addresses];
        writer.write_record(row.map(|value| cells::protect(value)))?;
    }
    writer.into_inner().map_err(csv::IntoInnerError::into_error)
}
