//! Chat history as CSV.

use std::collections::BTreeMap;
use std::rc::Rc;

use csv::StringRecord;

use super::headings::{self, Columns, Field, ME};
use super::output::{Output, RawMessage};
use super::stamp::Stamp;
use super::{Filler, Format, Reason, notices};
use crate::error::Error;
use crate::formats::columns::{Choices, Layout};
use crate::text::table::{self, MAX_COLUMNS, Shape, Top, checked_rows, filled_rows, has_words};

const NOTICE_KINDS: &[&str] = &["10000", "10002", "system", "系统", "系统消息", "系统通知", "撤回消息", "拍一拍"];
const SAMPLE_ROWS: usize = 50;

pub struct Sheet<'a> {
    text: &'a str,
    separator: u8,
    /// The first row beneath any title, and its line.
    first: StringRecord,
    line: usize,
    has_headings: bool,
    /// The headings are not ones that we know, and the user has not said whether they are headings.
    is_guess: bool,
    columns: Columns,
}

fn cells<'a>(row: &'a StringRecord, columns: &'a [usize]) -> impl Iterator<Item = &'a str> + Clone {
    columns.iter().filter_map(|column| row.get(*column)).map(str::trim).filter(|cell| !cell.is_empty())
}

/// The rows that may be a title or headings. JSON's keys would pass for those.
fn tops(text: &str) -> [Top; 4] {
    let is_json = |row: &StringRecord| row.get(0).is_some_and(|cell| cell.trim_start().starts_with('{'));
    table::tops(text)
        .map(|(separator, rows)| (separator, rows.into_iter().take_while(|(_, row)| !is_json(row)).collect()))
}

fn has_stamp(row: &StringRecord) -> bool {
    row.iter().any(|cell| Stamp::of_value(cell).is_some())
}

impl<'a> Sheet<'a> {
    fn new(text: &'a str, separator: u8, (line, first): (usize, StringRecord)) -> Self {
        Self { text, separator, columns: Columns::of(&first, &[]), first, line, has_headings: true, is_guess: false }
    }

    /// A table that can be read, by its headings and what the user has said of them.
    pub fn find(text: &'a str, choices: &Choices<Field>) -> Result<Option<Self>, Error> {
        let known = Self::with_known_headings(text);
        if choices.columns.is_empty() && choices.has_headings != Some(false) {
            return Ok(known);
        }
        let Some(mut sheet) = known.or_else(|| Self::with_unknown_headings(text)) else { return Ok(None) };
        sheet.has_headings = choices.takes_headings(sheet.has_headings);
        sheet.is_guess &= sheet.has_headings && !choices.takes_headings(false);
        let mut layout = sheet.layout();
        layout.assign(&choices.columns).map_err(Error::failed)?;
        let columns = layout.columns.iter().enumerate();
        let chosen: Vec<_> =
            columns.filter_map(|(place, it)| Some((place, choices.field_of(Some(place), &it.first)?))).collect();
        let no_headings = StringRecord::new();
        sheet.columns = Columns::of(if sheet.has_headings { &sheet.first } else { &no_headings }, &chosen);
        if sheet.columns.texts.is_empty() { Err(sheet.lack_of_text()) } else { Ok(Some(sheet)) }
    }

    /// From the first row near the top with a heading for the text, and one for the time or the speaker.
    pub fn with_known_headings(text: &'a str) -> Option<Self> {
        let candidates = tops(text).into_iter().filter_map(|(separator, rows)| {
            rows.into_iter().map(|row| Self::new(text, separator, row)).find(Self::has_known_headings)
        });
        candidates.min_by_key(|sheet| sheet.line)
    }

    /// Any text most of whose first rows have the same number of cells. Its first row is a message unless something
    /// sets it apart.
    pub fn with_unknown_headings(text: &'a str) -> Option<Self> {
        let tops = tops(text);
        let shape = Shape::of(&tops).filter(|shape| shape.count > 1)?;
        let (_, rows) = tops.into_iter().find(|(separator, _)| *separator == shape.separator)?;
        let mut rows = rows.into_iter().skip_while(|(line, row)| *line < shape.line || row.len() != shape.width);
        let sheet = Self::new(text, shape.separator, rows.next()?);
        let has_known_heading = (0..shape.width.min(MAX_COLUMNS)).any(|place| sheet.columns.is_used(place));
        let has_headings = !has_stamp(&sheet.first) && (has_known_heading || rows.any(|(_, row)| has_stamp(&row)));
        Some(Self { has_headings, is_guess: true, ..sheet })
    }

    /// Those that can be read.
    fn rows(&self) -> impl Iterator<Item = (usize, StringRecord)> {
        checked_rows(self.text, self.separator).filter_map(|(line, row)| Some((line, row.ok()?)))
    }

    pub fn format(&self) -> Format {
        if self.columns.is_wechat { Format::WeChat } else { Format::Table }
    }

    /// Whether it is more surely a table than a text export whose lines have some punctuation.
    pub fn outranks_a_transcript(&self) -> bool {
        let sample: Vec<_> = self.rows().take(SAMPLE_ROWS).collect();
        let stamped = sample.iter().filter(|(_, row)| row.iter().any(|cell| Stamp::of_whole(cell).is_some()));
        // A time, a name and a text between tabs are both.
        stamped.count() * 2 >= sample.len() && (self.separator, self.first.len()) != (b'\t', 3)
    }

    /// Whether the headings leave out something that a column may hold.
    pub fn is_in_doubt(&self) -> bool {
        let layout = self.layout();
        let has_spare = layout.filled().into_iter().any(|place| !self.columns.is_used(place));
        self.columns.texts.is_empty() || has_spare && !(self.columns.has_time() && self.columns.has_speaker())
    }

    pub fn layout(&self) -> Layout<Field> {
        let below = self.rows().filter(|(line, _)| *line > self.line);
        let below: Vec<_> = below.take(SAMPLE_ROWS).map(|(_, row)| row).collect();
        let mut layout = Layout::new(self.first.iter().take(MAX_COLUMNS), &below, self.has_headings);
        for (place, column) in layout.columns.iter_mut().enumerate() {
            column.field = self.columns.field_at(place);
        }
        layout
    }

    pub fn lack_of_text(&self) -> Error {
        Error::failed(phrase!("archive.unknown_headings", columns = self.layout().listing()))
    }

    /// Each row, with the table that it is in. Another may have been pasted beneath, under headings of its own.
    fn rows_in_tables(self: Rc<Self>) -> impl Iterator<Item = (usize, Result<StringRecord, &'a str>, Rc<Self>)> {
        let mut table = self;
        filled_rows(table.text, table.separator).map(move |(line, row)| {
            let may_be_headings = |row: &&StringRecord| !row.as_slice().contains(char::is_numeric);
            if let Some(row) = row.as_ref().ok().filter(|_| line > table.line).filter(may_be_headings) {
                let next = Self::new(table.text, table.separator, (line, row.clone()));
                if next.has_known_headings() && *row != table.first {
                    table = Rc::new(next);
                }
            }
            (line, row, Rc::clone(&table))
        })
    }

    fn has_known_headings(&self) -> bool {
        let columns = &self.columns;
        !columns.texts.is_empty() && (columns.has_time() || columns.has_speaker())
    }

    fn is_body(&self, line: usize, row: &StringRecord) -> bool {
        line >= self.line && !(self.has_headings && *row == self.first)
    }

    pub fn read(self, output: &mut Output) {
        let top = Rc::new(self);
        output.detect_date_order(
            Rc::clone(&top).rows_in_tables().filter_map(|(line, row, table)| {
                table.stamp(&row.ok().filter(|row| table.is_body(line, row))?).ok()?
            }),
        );
        if top.is_guess {
            output.notes.push(tr!("archive.taken_as_headings", line = top.line));
        }
        let mut unused = BTreeMap::new();
        for (line, row, table) in Rc::clone(&top).rows_in_tables() {
            match row {
                _ if line < top.line || line > top.line && line == table.line => output.leave_out(line, Filler::Title),
                Err(_) => output.skip(line, Reason::OpenQuote),
                Ok(row) if !has_words(&row) => output.leave_out(line, Filler::NoWords),
                Ok(row) if table.is_body(line, &row) => {
                    for place in table.unused_in(&row) {
                        unused.entry((table.line, place)).or_insert_with(|| table.name_of(place));
                    }
                    if let Err(reason) = table.write_to(line, &row, output) {
                        output.skip(line, reason);
                    }
                }
                Ok(_) => {}
            }
        }
        for name in unused.values() {
            output.leave_column(name);
        }
    }

    /// The places of the cells that hold something and have no use.
    fn unused_in(&self, row: &StringRecord) -> impl Iterator<Item = usize> {
        let columns = &self.columns;
        let is_unused = move |(place, cell): &(usize, &str)| {
            // Outside WeChat's tables, a `type` may mean anything.
            let is_unknown_kind = || !columns.is_wechat && !NOTICE_KINDS.contains(cell) && direction(cell).is_none();
            !cell.is_empty() && (!columns.is_used(*place) || columns.kinds.contains(place) && is_unknown_kind())
        };
        let cells = row.iter().map(str::trim).enumerate().take(self.first.len().min(MAX_COLUMNS));
        cells.filter(is_unused).map(|(place, _)| place)
    }

    fn name_of(&self, place: usize) -> String {
        let heading = self.first.get(place).filter(|heading| self.has_headings && !heading.trim().is_empty());
        heading.map_or_else(|| (place + 1).to_string(), str::to_owned)
    }

    fn stamp(&self, row: &StringRecord) -> Result<Option<Stamp>, Reason> {
        Stamp::of_cells(cells(row, &self.columns.dates).next(), cells(row, &self.columns.times))
    }

    fn words(&self, row: &StringRecord) -> Result<String, Reason> {
        let texts = &self.columns.texts;
        if row.iter().skip(self.first.len()).any(|cell| !cell.trim().is_empty()) {
            // An unquoted separator can be put back only if nothing follows the text.
            if *texts != [self.first.len() - 1] {
                return Err(Reason::ExtraCells);
            }
            return Ok(row.iter().skip(texts[0]).collect::<Vec<_>>().join(&char::from(self.separator).to_string()));
        }
        if texts.iter().all(|place| *place >= row.len()) {
            return Err(Reason::NoText);
        }
        Ok(cells(row, texts).collect::<Vec<_>>().join("\n"))
    }

    fn write_to(&self, line: usize, row: &StringRecord, output: &mut Output) -> Result<(), Reason> {
        let columns = &self.columns;
        if cells(row, &columns.kinds).any(|kind| NOTICE_KINDS.contains(&kind)) {
            output.leave_out(line, Filler::Notice);
            return Ok(());
        }
        let text = self.words(row)?;
        let text = unwrapped(&text).unwrap_or(text);
        let text = notices::words_in(&text, Format::WeChat);
        if text.is_empty() {
            output.leave_out(line, Filler::NoWords);
            return Ok(());
        }
        // Some tools put the other side's names on every row, so the flag outranks them.
        let is_mine = match cells(row, &columns.flags).next() {
            Some(flag) => headings::is_mine(flag)?,
            None => cells(row, &columns.kinds).find_map(direction).unwrap_or(false),
        };
        let named = cells(row, &columns.speakers).chain(cells(row, &columns.partners)).next();
        let speaker = if is_mine { ME } else { named.unwrap_or_default() };
        let chat = cells(row, &columns.chats).next().unwrap_or_default();
        output.push(&RawMessage { line, stamp: self.stamp(row)?, speaker, chat, text })
    }
}

/// Exports of SMS say under `type` whether the user sent it. A number there is a kind of message.
fn direction(kind: &str) -> Option<bool> {
    kind.chars().all(char::is_alphabetic).then(|| headings::is_mine(kind).ok()).flatten()
}

/// One tool writes the text as `{"src": "", "msg": "…"}`.
fn unwrapped(cell: &str) -> Option<String> {
    #[derive(serde::Deserialize)]
    struct Content {
        msg: String,
        #[serde(rename = "src")]
        _source: serde::de::IgnoredAny,
    }
    cell.starts_with('{').then(|| serde_json::from_str::<Content>(cell).ok()).flatten().map(|content| content.msg)
}
