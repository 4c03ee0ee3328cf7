//! Damage inside a row, which SQLite's integrity check does not see: reading around it, and finding it.

use rusqlite::types::{FromSql, ValueRef};
use rusqlite::{Connection, Row};

use crate::api::event::EventType;
use crate::error::Result;

/// The columns of the history that hold JSON.
const JSON_COLUMNS: &[(&str, &[&str])] = &[
    ("agents", &["capabilities", "events", "permissions"]),
    ("calendar_events", &["series"]),
    ("calendars", &["zones"]),
    ("context", &["value"]),
    ("deals", &["course"]),
    ("definitions", &["source", "subscription"]),
    ("early_messages", &["message"]),
    ("events", &["payload"]),
    ("listings", &["listing"]),
    ("mandates", &["mandate"]),
    ("meetings", &["course"]),
    ("messages", &["note"]),
    ("outbox", &["failure", "letter"]),
    ("peer_keys", &["notes"]),
    ("roster_changes", &["about", "patch"]),
    ("threads", &["payload"]),
    ("tokens", &["scopes"]),
];

/// As much of a column as can be read, with `�` for each broken character. `None` if that is nothing, or it is NULL.
///
/// For what is shown, so that one bad byte does not hide a conversation. Limits and rights must fail instead.
pub fn salvage<T: FromSql>(row: &Row, column: usize) -> Option<T> {
    let value = row.get_ref(column).ok()?;
    T::column_result(value).ok().or_else(|| {
        let text = String::from_utf8_lossy(value.as_bytes().ok()?);
        T::column_result(ValueRef::Text(text.as_bytes())).ok()
    })
}

/// An event's type. A damaged one is the type that it differs from in one byte, so that no reader passes its message by.
pub fn salvage_event_type(row: &Row, column: usize) -> String {
    row.get(column).unwrap_or_else(|_| {
        let damaged = row.get_ref(column).ok().and_then(|value| value.as_bytes().ok()).unwrap_or_default();
        let is_alike = |known: &&str| strsim::generic_hamming(known.as_bytes(), damaged) == Ok(1);
        EventType::public().map(EventType::name).find(is_alike).unwrap_or_default().to_owned()
    })
}

/// Each table that has damaged rows, with how many.
pub fn damaged_rows(connection: &Connection, words: &[WordColumn]) -> Result<Vec<(String, usize)>> {
    let mut tables = connection.prepare("SELECT name FROM pragma_table_list WHERE type = 'table' ORDER BY name")?;
    let mut found = Vec::new();
    for table in tables.query_map([], |row| row.get::<_, String>(0))? {
        let table = table?;
        let count = count_damaged_rows(connection, &table, words)?;
        if count > 0 {
            found.push((table, count));
        }
    }
    Ok(found)
}

fn count_damaged_rows(connection: &Connection, table: &str, words: &[WordColumn]) -> Result<usize> {
    let mut columns = connection.prepare("SELECT name, type FROM pragma_table_info(?)")?;
    let checks =
        columns.query_map([table], |row| Ok(check_for(table, &row.get::<_, String>(0)?, row.get(1)?, words)))?;
    let checks = checks.collect::<rusqlite::Result<Vec<_>>>()?;

    let mut statement = connection.prepare(&format!("SELECT * FROM \"{}\"", table.replace('"', "\"\"")))?;
    let mut rows = statement.query([])?;
    let mut count = 0;
    while let Some(row) = rows.next()? {
        let is_sound = |(column, check): (usize, &Check)| {
            row.get_ref(column).is_ok_and(|value| value == ValueRef::Null || check(value))
        };
        if !checks.iter().enumerate().all(is_sound) {
            count += 1;
        }
    }
    Ok(count)
}

/// A table, a column of it that holds one of a few words, and whether a word is among them.
pub type WordColumn = (&'static str, &'static str, fn(&str) -> bool);

type Check = Box<dyn Fn(ValueRef) -> bool>;

fn check_for(table: &str, column: &str, declared_type: String, words: &[WordColumn]) -> Check {
    if let Some(&(.., is_known)) = words.iter().find(|it| (it.0, it.1) == (table, column)) {
        return Box::new(move |value| value.as_str().is_ok_and(is_known));
    }
    let holds_json = JSON_COLUMNS.iter().any(|(name, columns)| *name == table && columns.contains(&column));
    match declared_type.as_str() {
        _ if holds_json => Box::new(reads_as::<super::columns::Json<serde::de::IgnoredAny>>),
        "TEXT" => Box::new(|value| value.as_str().is_ok()),
        "INTEGER" => Box::new(reads_as::<i64>),
        _ => Box::new(|_| true),
    }
}

fn reads_as<T: FromSql>(value: ValueRef) -> bool {
    T::column_result(value).is_ok()
}
