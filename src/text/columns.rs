//! Lining cells up for a command's output.

use super::{inert_line, pad, width};

const WIDEST_COLUMN: usize = 40;

/// One line for each row, safe for a terminal. Only the last column is never cut.
pub fn columns(rows: impl Iterator<Item = Vec<String>>) -> Vec<String> {
    let rows: Vec<Vec<String>> =
        rows.map(|row| row.iter().map(|cell| inert_line(cell).into_owned()).collect()).collect();
    let column_count = rows.iter().map(Vec::len).max().unwrap_or(0);
    let widest = |column| rows.iter().filter_map(|row| row.get(column)).map(|cell: &String| width(cell)).max();
    let widths: Vec<usize> = (0..column_count).map(|column| widest(column).unwrap_or(0).min(WIDEST_COLUMN)).collect();
    let line = |row: &Vec<String>| {
        let (last, leading) = row.split_last()?;
        let leading = leading.iter().zip(&widths).filter(|(_, cells)| **cells > 0);
        let line: String = leading.map(|(cell, cells)| pad(cell, *cells) + "  ").chain([last.clone()]).collect();
        Some(line.trim_end().to_owned())
    };
    rows.iter().filter_map(line).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn han_and_latin_cells_line_up() {
        let rows = [["老王", "", "a\u{1b}\nb"], ["Al", "", "c"]].map(|row| row.map(String::from).to_vec());
        assert_eq!(super::columns(rows.into_iter()), ["老王  a␛ b", "Al    c"]);
    }
}
