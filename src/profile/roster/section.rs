//! Changes to the parts of the file beside the contacts, such as `autoDiscovery`.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::book::Sections;
use super::raw::is;

/// The parts that we read and change.
pub const NAMES: [&str; 3] = ["autoDiscovery", "duplicateHints", "identities"];

/// Those among the file's top-level keys and values.
pub(super) fn among<'a>(members: impl Iterator<Item = (&'a str, &'a str)>) -> Sections {
    let ours = |(key, json): (&str, &str)| Some((NAMES.into_iter().find(|name| is(key, name))?.into(), json.into()));
    members.filter_map(ours).collect()
}

/// A change to one value inside a section. For a list, the two sides hold only the items that went and came, so
/// that it merges with what another program does to the same list.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct ValueChange {
    pub path: Vec<String>,
    before: Value,
    after: Value,
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn is_list(one: &Value, other: &Value) -> bool {
    (one.is_array() || other.is_array()) && [one, other].iter().all(|value| value.is_array() || value.is_null())
}

fn without(list: &Value, others: &Value) -> Vec<Value> {
    let others: HashSet<&Value> = items(others).iter().collect();
    items(list).iter().filter(|item| !others.contains(item)).cloned().collect()
}

pub(super) fn differences(path: &[String], before: &Value, after: &Value) -> Vec<ValueChange> {
    let change = |before, after| vec![ValueChange { path: path.to_vec(), before, after }];
    match after {
        _ if before == after => Vec::new(),
        Value::Object(fields) if before.is_object() || before.is_null() => {
            let gone = before.as_object().into_iter().flatten().filter(|(key, _)| !fields.contains_key(*key));
            let inside = |(key, _): (&String, _)| {
                differences(&[path, std::slice::from_ref(key)].concat(), &before[key], &after[key])
            };
            fields.iter().chain(gone).flat_map(inside).collect()
        }
        _ if is_list(before, after) => change(without(before, after).into(), without(after, before).into()),
        _ => change(before.clone(), after.clone()),
    }
}

/// The changes that give `present` back what it lacks of `earlier`. They take nothing away, and replace a single
/// value only in a section that `was_reset` to its defaults.
pub(super) fn lacking(present: &Value, earlier: &Value, was_reset: bool) -> Vec<ValueChange> {
    let mut changes = differences(&[], present, earlier);
    changes.retain_mut(|change| {
        if is_list(&change.before, &change.after) {
            change.before = Value::Null;
            return !items(&change.after).is_empty();
        }
        !change.after.is_null() && (was_reset || change.before.is_null())
    });
    changes
}

impl ValueChange {
    pub fn reversed(&self) -> Self {
        Self { path: self.path.clone(), before: self.after.clone(), after: self.before.clone() }
    }

    /// A single value that another program has changed since stays as that program left it.
    pub fn apply(&self, mut value: &mut Value) {
        for key in &self.path {
            if !value.is_object() && !value.is_null() {
                return;
            }
            value = &mut value[key];
        }
        if is_list(&self.before, &self.after) && is_list(value, &self.after) {
            *value = [without(value, &self.before), without(&self.after, value)].concat().into();
        } else if *value == self.before {
            *value = self.after.clone();
        }
    }
}
