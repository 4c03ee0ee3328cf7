//! Reading rows that the disk has damaged.

use rusqlite::{Error, ErrorCode, Row};

use crate::hub::throttle::warn_throttled;

/// Whether a statement about one row that should exist failed because of that row, so that trying again cannot help.
pub fn is_damage(error: &Error) -> bool {
    let codes = [ErrorCode::DatabaseCorrupt, ErrorCode::ConstraintViolation, ErrorCode::TooBig];
    matches!(error, Error::QueryReturnedNoRows) || error.sqlite_error_code().is_some_and(|code| codes.contains(&code))
}

/// A byte that is not UTF-8 becomes U+FFFD. `None` if the column no longer holds text.
pub fn text(row: &Row, column: usize) -> Option<String> {
    if let Ok(text) = row.get(column) {
        return Some(text);
    }
    log_damage();
    let bytes = row.get_ref(column).ok()?.as_bytes().ok()?;
    Some(String::from_utf8_lossy(bytes).into_owned())
}

pub fn integer(row: &Row, column: usize) -> Option<i64> {
    let integer = row.get(column).ok();
    if integer.is_none() {
        log_damage();
    }
    integer
}

fn log_damage() {
    warn_throttled!("hub found a damaged value in its database");
}
