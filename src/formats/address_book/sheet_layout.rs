//! Where a sheet's table starts, what separates its cells, and which column is which.

use std::cmp::Reverse;

use csv::StringRecord;

use super::card::Field;
use super::{Refusal, cells, headings};
use crate::formats::columns::{Choices, Layout};
use crate::text::table::{self, MAX_COLUMNS, Shape, filled};

/// How many rows show what a column holds.
const EVIDENCE: usize = 200;

/// The first row of the table.
pub struct Start {
    pub line: usize,
    pub separator: u8,
    /// How many cells most rows have.
    width: usize,
    /// Whether it holds headings that we know, one of them for what to call people.
    pub is_recognised: bool,
}

/// Nothing for a row with somebody's phone or email in it, whatever its other cells say.
fn known_headings(row: &StringRecord) -> Vec<Field> {
    if filled(row).any(|cell| cells::reaches_somebody(cell) || cell.contains('\0')) {
        return Vec::new();
    }
    row.iter().take(MAX_COLUMNS).filter_map(headings::field_of).collect()
}

impl Start {
    /// The row near the top with the most headings that we know. Titles and Excel's `sep=` line have fewer.
    pub fn find(text: &str) -> Self {
        let tops = table::tops(text);
        let (line, separator, width) = Shape::of(&tops).map_or((1, b'\t', 1), |it| (it.line, it.separator, it.width));
        let by_shape = Self { line, separator, width, is_recognised: false };
        let mut candidates = Vec::new();
        for (separator, rows) in &tops {
            for (line, row) in rows {
                let known = known_headings(row);
                let is_title = by_shape.width > 1 && filled(row).count() == 1;
                if !is_title && known.iter().any(|field| field.is_name() || field.stands_in_for_name()) {
                    let start = Self { line: *line, separator: *separator, width: row.len(), is_recognised: true };
                    candidates.push((known.len(), start));
                }
            }
        }
        let best = candidates.into_iter().min_by_key(|(known, it)| (Reverse(*known), it.line, Reverse(it.width)));
        best.map_or(by_shape, |(_, start)| start)
    }

    /// `rows` are those from this one on.
    pub fn layout(&self, rows: &[(usize, StringRecord)], choices: &Choices<Field>) -> Result<Layout<Field>, Refusal> {
        let Some(((_, first), rest)) = rows.split_first() else { return Err(tr!("import.empty").into()) };
        if first.len().max(self.width) > MAX_COLUMNS {
            return Err(tr!("import.too_wide", most = MAX_COLUMNS).into());
        }
        let evidence: Vec<_> = rest.iter().take(EVIDENCE).map(|(_, row)| row).collect();
        let differs_from_the_rest = !filled(first).any(cells::reaches_somebody)
            && evidence.iter().any(|row| filled(row).any(cells::reaches_somebody));
        let has_headings = choices.takes_headings(differs_from_the_rest || !known_headings(first).is_empty());

        let padding = std::iter::repeat_n("", self.width.saturating_sub(first.len()));
        let mut layout = Layout::new(first.iter().chain(padding), rest.iter().map(|(_, row)| row), has_headings);
        if has_headings {
            for (column, field) in layout.columns.iter_mut().zip(headings::fields_of(first, &evidence)) {
                column.field = field;
            }
        }
        layout.assign(&choices.columns)?;

        let has = |is: fn(Field) -> bool| layout.columns.iter().any(|column| column.field.is_some_and(is));
        // A company stands in for a name only where the names cannot be in a column that we do not know.
        let is_settled =
            !choices.columns.is_empty() || layout.filled().iter().all(|index| layout.columns[*index].field.is_some());
        if has(Field::is_name) || (has(Field::stands_in_for_name) && is_settled) {
            return Ok(layout);
        }
        suggest(&mut layout);
        Err(Refusal::UnknownColumns(layout))
    }
}

/// Gives columns the fields that their values look like, for the user to confirm.
fn suggest(layout: &mut Layout<Field>) {
    let mut has_name = false;
    for index in layout.filled() {
        let values = layout.values(index);
        let is_words = |value: &&str| value.contains(char::is_alphabetic) && !value.contains(char::is_numeric);
        let field = if values.iter().all(|value| cells::is_email(value)) {
            Field::Email
        } else if values.iter().all(|value| cells::is_phone(value)) {
            Field::Phone
        } else if values.iter().all(|value| cells::reaches_somebody(value)) {
            Field::PhoneOrEmail
        } else if !has_name && values.iter().any(is_words) {
            Field::Name
        } else {
            continue;
        };
        has_name |= *layout.columns[index].field.get_or_insert(field) == Field::Name;
    }
}
