//! The rows of a CSV file, as spreadsheets and other programs save them.

use csv::StringRecord;

pub const SEPARATORS: [u8; 4] = *b",\t;|";
/// How far down the headings may be.
pub const MAX_TITLE_ROWS: usize = 30;
pub const MAX_COLUMNS: usize = 1000;
/// Put on a line after the file, where only an unclosed quote can swallow it. No file that we read holds it.
pub const END: &str = "\0";

/// The rows that are neither blank nor a mere rule or fence, each with its line.
pub fn rows(text: &str, separator: u8) -> impl Iterator<Item = (usize, StringRecord)> {
    let reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes());
    // Reading text from memory, with rows of any length, cannot fail.
    let says_something = |cell: &str| cell.chars().any(|it| !it.is_whitespace() && !it.is_ascii_punctuation());
    let filled = reader.into_records().flatten().filter(move |row| row.iter().any(says_something));
    filled.filter_map(|row| {
        // A row's position is that of the empty lines before it.
        let position = row.position()?;
        let empty_lines = text.bytes().skip(position.byte() as usize).take_while(|byte| *byte == b'\n').count();
        Some((position.line() as usize + empty_lines, row))
    })
}
