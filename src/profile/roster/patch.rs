//! What an edit changed, field by field, in a form that can be stored and applied again.
//!
//! Values are JSON text, so that they survive storage exactly. Both sides of each change are kept, which is what a
//! three-way merge needs.

use std::collections::BTreeSet;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use super::decisions::Decision;
use super::raw::{self, Object};
use super::section::ValueChange;
use super::{ContactId, record};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Patch {
    pub(super) at: DateTime<Utc>,
    pub(super) changes: Vec<Change>,
}

impl Patch {
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    /// What it adds to and takes from the contacts that were there.
    pub(super) fn decisions(&self) -> Vec<Decision> {
        let mut decisions = Vec::new();
        for change in &self.changes {
            if let Change::Updated { id, fields } = change {
                decisions.extend(fields.iter().flat_map(|field| Decision::all_in(id, field)));
            }
        }
        decisions
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Change {
    Added {
        id: ContactId,
        record: String,
    },
    Updated {
        id: ContactId,
        fields: Vec<FieldChange>,
    },
    Section {
        name: String,
        values: Vec<ValueChange>,
    },
    /// An address that several contacts have went from one of them to another.
    Owner {
        address: String,
        before: ContactId,
        after: ContactId,
    },
}

/// `None` stands for a missing field.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct FieldChange {
    pub field: String,
    pub before: Option<String>,
    pub after: Option<String>,
}

pub(super) fn differences(before: &Object, after: &Object) -> Vec<FieldChange> {
    let fields: BTreeSet<_> = before.members().chain(after.members()).filter_map(|(key, _)| raw::text(key)).collect();
    let changed = fields.into_iter().filter(|field| before.get(field) != after.get(field));
    changed
        .map(|field| FieldChange {
            before: before.get(&field).map(String::from),
            after: after.get(&field).map(String::from),
            field: field.into_owned(),
        })
        .collect()
}

impl FieldChange {
    pub fn reversed(&self) -> Self {
        Self { field: self.field.clone(), before: self.after.clone(), after: self.before.clone() }
    }

    /// If another program has changed the field since, a list takes both changes, a time takes the later one, and
    /// anything else stays as that program left it.
    pub fn apply(&self, object: &mut Object) {
        let field = self.field.as_str();
        let before = self.before.as_deref();
        let after = self.after.as_deref();
        let current = object.get(field);
        let is_now = |value: Option<&str>| raw::same(current.unwrap_or("null"), value.unwrap_or("null"));
        if is_now(after) || !after.is_none_or(raw::is_valid) {
            return;
        }
        let is_later = record::TIMES.contains(&field) && after.and_then(raw::time) > current.and_then(raw::time);
        if is_now(before) || is_later {
            object.set_or_remove(field, self.after.clone());
        } else if record::LISTS.contains(&field) {
            let [before, after, current] =
                [before, after, current].map(|list| list.map(raw::items).unwrap_or_default());
            let merged = merge_lists(&before, &after, &current);
            if merged != current {
                object.set(field, raw::list(merged, record::DEPTH + 1));
            }
        }
    }
}

fn merge_lists<'a>(before: &[&str], ours: &[&'a str], theirs: &[&'a str]) -> Vec<&'a str> {
    let has = |list: &[&str], item: &str| list.iter().any(|other| raw::same(other, item));
    let kept = theirs.iter().filter(|item| has(ours, item) || !has(before, item));
    let added = ours.iter().filter(|item| !has(before, item) && !has(theirs, item));
    let mut merged: Vec<_> = kept.chain(added).copied().collect();
    // The first address is the one written to, so our choice of it holds unless they made one too.
    if let Some(first) = ours.first()
        && before.first() == theirs.first()
        && let Some(position) = merged.iter().position(|item| raw::same(item, first))
    {
        merged[..=position].rotate_right(1);
    }
    merged
}

/// Whether `present` is the contact that a patch added, perhaps edited since, and not a namesake.
pub(super) fn is_same_contact(added: &Object, present: &Object) -> bool {
    let time = |record: &Object, field| record.get(field).and_then(raw::time);
    let addresses = |record: &Object| record::read(record.members()).0.open_ids;
    time(added, "createdAt") == time(present, "createdAt")
        && (time(present, "updatedAt") > time(added, "updatedAt") || addresses(added) == addresses(present))
}
