//! The rows of a CSV file, as spreadsheets and other programs save them.

use csv::StringRecord;

pub const SEPARATORS: [u8; 4] = *b",\t;|";
/// How far down the headings may be.
pub const MAX_TITLE_ROWS: usize = 30;
pub const MAX_COLUMNS: usize = 1000;

/// The rows that are neither blank nor a mere rule or fence, each with its line.
pub fn rows(text: &str, separator: u8) -> impl Iterator<Item = (usize, StringRecord)> {
    let filled = reader(text, separator).into_records().flatten().filter(|row| row.iter().any(says_something));
    filled.filter_map(|row| {
        // A row's position is that of the empty lines before it.
        let position = row.position()?;
        let empty_lines = text.bytes().skip(position.byte() as usize).take_while(|byte| *byte == b'\n').count();
        Some((position.line() as usize + empty_lines, row))
    })
}

/// As [`rows`], for text whose lines all end in `\n`. A line with a quotation mark that is never closed comes as
/// `Err` with its text, and the lines after it are rows of their own.
pub fn checked_rows(text: &str, separator: u8) -> impl Iterator<Item = (usize, Result<StringRecord, &str>)> {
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
            if row.iter().any(says_something) {
                return Some((line, Ok(row)));
            }
        }
    })
}

/// Reading text from memory, with rows of any length, cannot fail.
fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes())
}

fn says_something(cell: &str) -> bool {
    cell.chars().any(|it| !it.is_whitespace() && !it.is_ascii_punctuation())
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
