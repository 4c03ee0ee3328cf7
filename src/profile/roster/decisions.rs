//! What Ocean Chat has put into a roster or taken out of it on purpose.
//!
//! The log lies beside the roster, so that no profile mistakes another's edit, undo or restore for a loss. A line is
//! `MILLISECONDS +|- DIGEST`, and says nothing about anybody. Only the holder of the roster's lock writes.

use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

use chrono::Utc;
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::patch::FieldChange;
use super::raw::{self, Object};
use super::{ContactId, Map, record};
use crate::private_file;

/// Past this size the older half is forgotten. What is left holds the largest roster's worth of contacts.
const MAX_BYTES: u64 = 8 << 20;

/// One contact, or one value in a contact's field.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Subject(u64);

#[derive(Debug, Clone, Copy)]
pub struct Decision {
    pub subject: Subject,
    pub is_wanted: bool,
}

/// The latest decision on each subject, and its time in milliseconds.
#[derive(Default)]
pub struct Decisions(Map<Subject, (bool, i64)>);

impl Subject {
    pub fn value(id: &ContactId, field: &str, json: &str) -> Self {
        let spelling = serde_json::from_str::<Value>(json).map_or_else(|_| json.to_owned(), |it| it.to_string());
        let digest = Sha256::digest([id.as_str(), field, &spelling].join("\0"));
        Self(digest.iter().take(8).fold(0, |number, byte| number << 8 | u64::from(*byte)))
    }

    /// A namesake who later gets the same id is another subject.
    pub fn contact(id: &ContactId, record: &Object) -> Self {
        Self::value(id, "createdAt", record.get("createdAt").unwrap_or_default())
    }
}

impl Decision {
    /// The values that a change brings and those that it takes away.
    pub fn all_in(id: &ContactId, change: &FieldChange) -> Vec<Self> {
        let field = change.field.as_str();
        if record::TIMES.contains(&field) {
            return Vec::new();
        }
        let subjects = |json: &Option<String>| -> Vec<Subject> {
            let values = match json.as_deref() {
                Some(list) if record::LISTS.contains(&field) => raw::items(list),
                value => value.into_iter().filter(|value| !raw::is_blank(value)).collect(),
            };
            values.into_iter().map(|value| Subject::value(id, field, value)).collect()
        };
        let before = subjects(&change.before);
        let after = subjects(&change.after);
        let gone = before.iter().filter(|it| !after.contains(it)).map(|&subject| Self { subject, is_wanted: false });
        let come = after.iter().filter(|it| !before.contains(it)).map(|&subject| Self { subject, is_wanted: true });
        gone.chain(come).collect()
    }
}

impl Decisions {
    /// What cannot be read counts as undecided, which at worst reports a loss too many.
    pub fn read(path: &Path) -> Self {
        let entry = |line: &str| {
            let mut words = line.split(' ');
            let at = words.next()?.parse().ok()?;
            let is_wanted = words.next()? == "+";
            Some((Subject(u64::from_str_radix(words.next()?, 16).ok()?), (is_wanted, at)))
        };
        let bytes = std::fs::read(path).unwrap_or_default();
        Self(String::from_utf8_lossy(&bytes).lines().filter_map(entry).collect())
    }

    pub fn append(path: &Path, decisions: &[Decision]) -> io::Result<()> {
        if decisions.is_empty() {
            return Ok(());
        }
        let now = Utc::now().timestamp_millis();
        let line = |it: &Decision| format!("{now} {} {:016x}\n", if it.is_wanted { '+' } else { '-' }, it.subject.0);
        let lines: String = decisions.iter().map(line).collect();
        let mut file = private_file::open(path)?;
        if file.seek(SeekFrom::End(0))? < MAX_BYTES {
            return file.write_all(lines.as_bytes());
        }
        let old = std::fs::read(path)?;
        let newer_half = old[old.len() / 2..].splitn(2, |byte| *byte == b'\n').last().unwrap_or_default();
        private_file::replace(path, &[newer_half, lines.as_bytes()].concat())
    }

    pub fn was_added(&self, subject: Subject) -> bool {
        self.0.get(&subject).is_some_and(|(is_wanted, _)| *is_wanted)
    }

    pub fn was_removed(&self, subject: Subject) -> bool {
        self.0.get(&subject).is_some_and(|(is_wanted, _)| !is_wanted)
    }

    /// Whether this decision was made at or after a time. An earlier one was about something that has come back since.
    pub fn was_made_since(&self, decision: Decision, since: i64) -> bool {
        self.0.get(&decision.subject).is_some_and(|&(is_wanted, at)| is_wanted == decision.is_wanted && at >= since)
    }

    pub fn was_removed_since(&self, subject: Subject, since: i64) -> bool {
        self.was_made_since(Decision { subject, is_wanted: false }, since)
    }
}
