//! The rows of a CSV file, as spreadsheets and other programs save them.

use csv::StringRecord;

const SEPARATORS: [u8; 4] = *b",\t;|";
/// How far down the headings may be.
pub const MAX_TITLE_ROWS: usize = 30;
pub const MAX_COLUMNS: usize = 1000;

/// The first rows of a text, each with its line, as one separator splits them.
pub type Top = (u8, Vec<(usize, StringRecord)>);

/// A table as its shape alone shows it.
pub struct Shape {
    pub separator: u8,
    /// That of the first row with several cells filled. A spreadsheet pads a title to the width of its table.
    pub line: usize,
    /// How many cells most rows have, and how many rows those are.
    pub width: usize,
    pub count: usize,
}

impl Shape {
    /// By the separator that gives the most rows the same number of cells, if that is half of them.
    pub fn of(tops: &[Top]) -> Option<Self> {
        let mut best = None::<Self>;
        for (separator, rows) in tops {
            let Some((line, _)) = rows.iter().find(|(_, row)| filled(row).count() > 1) else { continue };
            for width in rows.iter().map(|(_, row)| row.len()).filter(|width| *width > 1) {
                let count = rows.iter().filter(|(_, row)| row.len() == width).count();
                if count * 2 >= rows.len() && best.as_ref().is_none_or(|best| (count, width) > (best.count, best.width))
                {
                    best = Some(Self { separator: *separator, line: *line, width, count });
                }
            }
        }
        best
    }
}

pub fn filled(row: &StringRecord) -> impl Iterator<Item = &str> {
    row.iter().map(str::trim).filter(|cell| !cell.is_empty())
}

/// The rows that may be a title or headings, by each separator.
pub fn tops(text: &str) -> [Top; 4] {
    SEPARATORS.map(|separator| {
        let rows = checked_rows(text, separator).take(MAX_TITLE_ROWS);
        (separator, rows.filter_map(|(line, row)| Some((line, row.ok()?))).collect())
    })
}

/// Whether it is more than punctuation, as a rule or a fence is not.
pub fn has_words(row: &StringRecord) -> bool {
    row.as_slice().chars().any(|it| !it.is_whitespace() && !it.is_ascii_punctuation())
}

/// As [`filled_rows`], without those that have no words.
pub fn checked_rows(text: &str, separator: u8) -> impl Iterator<Item = (usize, Result<StringRecord, &str>)> {
    filled_rows(text, separator).filter(|(_, row)| row.as_ref().map_or(true, has_words))
}

/// The rows that are not blank, each with its line, of a text whose lines all end in `\n`. A line with a quotation mark
/// that is never closed comes as `Err` with its text, and the lines after it are rows of their own.
pub fn filled_rows(text: &str, separator: u8) -> impl Iterator<Item = (usize, Result<StringRecord, &str>)> {
    let mut rest = text;
    let mut lines_before = 0;
    let mut rows = reader(rest, separator);
    std::iter::from_fn(move || {
        let mut row = StringRecord::new();
        loop {
            let start = rows.position().clone();
            rows.read_record(&mut row).ok().filter(|has_read| *has_read)?;
            let from_here = rest.get(start.byte() as usize..)?;
            let from_row = from_here.trim_start_matches('\n');
            let line = lines_before + start.line() as usize + from_here.len() - from_row.len();
            let written = from_here.get(..(rows.position().byte() - start.byte()) as usize)?;
            if row.as_slice().contains('\n') && !closes_its_quotes(written, separator) {
                let (first, after) = from_row.split_once('\n')?;
                rest = after;
                lines_before = line;
                rows = reader(rest, separator);
                return Some((line, Err(first)));
            }
            if filled(&row).next().is_some() {
                return Some((line, Ok(with_quotes_of_the_text(row, written, separator))));
            }
        }
    })
}

/// In `"Dune" is good` the quotation marks are the writer's own, and `csv` would drop them.
fn with_quotes_of_the_text(row: StringRecord, written: &str, separator: u8) -> StringRecord {
    let cells = || written.trim_matches('\n').split(char::from(separator));
    let only_starts_quoted = |cell: &str| {
        let Some(inside) = cell.trim_end().strip_prefix('"') else { return false };
        inside.strip_suffix('"').unwrap_or(inside).split("\"\"").any(|piece| piece.contains('"'))
    };
    if !written.contains('"') || cells().count() != row.len() || !cells().any(only_starts_quoted) {
        return row;
    }
    cells().zip(&row).map(|(written, read)| if only_starts_quoted(written) { written } else { read }).collect()
}

/// Reading text from memory, with rows of any length, cannot fail.
fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes())
}

/// Whether each quoted cell that spans lines ends where a cell can. `csv` takes the next row's quote for the end.
fn closes_its_quotes(row: &str, separator: u8) -> bool {
    let ends_a_cell = |byte: u8| byte == separator || byte == b'\n';
    let mut bytes = row.bytes().peekable();
    let mut is_at_start = true;
    while let Some(byte) = bytes.next() {
        if is_at_start && byte == b'"' {
            let mut spans_lines = false;
            loop {
                match bytes.next() {
                    None => return false,
                    Some(b'"') if bytes.next_if_eq(&b'"').is_none() => break,
                    Some(byte) => spans_lines |= byte == b'\n',
                }
            }
            while bytes.next_if_eq(&b' ').is_some() {}
            if spans_lines && !bytes.peek().copied().is_none_or(ends_a_cell) {
                return false;
            }
        }
        is_at_start = ends_a_cell(byte);
    }
    true
}
