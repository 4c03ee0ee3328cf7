//! Lining cells up for a command's output.

use std::borrow::Cow;

use super::{cut, inert_line, width};

const WIDEST_COLUMN: usize = 40;
const GAP: usize = 2;

/// One line for each row, safe for a terminal. The last column is never cut, nor is an `id:`, which has to be typed whole.
pub fn columns(rows: impl Iterator<Item = Vec<String>>) -> Vec<String> {
    let mut rows: Vec<Vec<String>> = rows.collect();
    for cell in rows.iter_mut().flatten() {
        if let Cow::Owned(safe) = inert_line(cell) {
            *cell = safe;
        }
    }
    let column_count = rows.iter().map(Vec::len).max().unwrap_or(0);
    let widest = |column| rows.iter().filter_map(|row| row.get(column)).map(|cell: &String| width(cell)).max();
    let widths: Vec<usize> = (0..column_count).map(|column| widest(column).unwrap_or(0).min(WIDEST_COLUMN)).collect();
    let room = widths.iter().map(|cells| cells + GAP).sum();
    let line = |row: Vec<String>| {
        let (last, leading) = row.split_last()?;
        let mut line = String::with_capacity(room);
        for (cell, &cells) in leading.iter().zip(&widths).filter(|(_, cells)| **cells > 0) {
            let shown =
                if cells < WIDEST_COLUMN || cell.starts_with("id:") { Cow::from(cell) } else { cut(cell, cells) };
            line.push_str(&shown);
            line.extend(std::iter::repeat_n(' ', cells.saturating_sub(width(&shown)) + GAP));
        }
        line.push_str(last);
        line.truncate(line.trim_end().len());
        Some(line)
    };
    rows.into_iter().filter_map(line).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn han_and_latin_cells_line_up() {
        let rows = [["老王", "", "a\u{1b}\nb"], ["Al", "", "c"]].map(|row| row.map(String::from).to_vec());
        assert_eq!(super::columns(rows.into_iter()), ["老王  a␛ b", "Al    c"]);
    }

    #[test]
    fn a_long_name_is_cut_and_a_long_id_is_not() {
        let name = "a".repeat(50);
        let row = vec![name.clone(), format!("id:{name}"), "x".into()];
        assert_eq!(super::columns([row].into_iter()), [format!("{}…  id:{name}  x", "a".repeat(39))]);
    }

    #[test]
    fn only_the_last_column_is_never_cut() {
        let long = "王".repeat(30);
        let rows = [vec![long.clone(), long.clone()], vec!["a…".into(), "b".into()]];
        let expected = [format!("{}…   {long}", "王".repeat(19)), format!("a…{}b", " ".repeat(40))];
        assert_eq!(super::columns(rows.into_iter()), expected);
    }
}
