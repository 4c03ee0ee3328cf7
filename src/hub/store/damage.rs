//! Reading rows that the disk has damaged.

use rusqlite::{Error, ErrorCode, Row};

/// Whether a statement about one row that should exist failed because of that row, so that trying again cannot help.
pub fn is_damage(error: &Error) -> bool {
    let codes = [ErrorCode::DatabaseCorrupt, ErrorCode::ConstraintViolation, ErrorCode::TooBig];
    matches!(error, Error::QueryReturnedNoRows) || error.sqlite_error_code().is_some_and(|code| codes.contains(&code))
}

/// A byte that is not UTF-8 becomes U+FFFD. `None` if the column no longer holds text.
pub fn text(row: &Row, column: usize) -> Option<String> {
    let bytes = row.get_ref(column).ok()?.as_bytes().ok()?;
    Some(str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes).into_owned(), str::to_owned))
}

pub fn integer(row: &Row, column: usize) -> Option<i64> {
    row.get(column).ok()
}
