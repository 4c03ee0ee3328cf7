//! Comparing two versions of one contact: is it the same person, and what did a stale copy take from them?

use std::cmp::Ordering;

use super::decisions::{Decisions, Subject};
use super::patch::{self, FieldChange};
use super::raw::{self, Object};
use super::{ContactId, record};

/// The id and record that the contact `known` now has, if they are there. `look_up` gives the record with an id.
pub fn find(
    id: &ContactId,
    known: &Object,
    look_up: impl Fn(&ContactId) -> Option<Object>,
) -> Option<(ContactId, Object)> {
    let present = look_up(id)?;
    if time(known, "createdAt").is_none() || same_creation(known, &present) || same_addresses(known, &present) {
        return Some((id.clone(), present));
    }
    // A namesake has the id, so the contact would have been put back under a numbered one.
    let numbered = (2..).map(|number| id.numbered(number));
    let mut others = numbered.map_while(|id| look_up(&id).map(|record| (id, record)));
    others.find(|(_, other)| same_creation(known, other) && same_addresses(known, other))
}

fn time(record: &Object, field: &str) -> Option<chrono::DateTime<chrono::Utc>> {
    record.get(field).and_then(raw::time)
}

fn same_creation(one: &Object, other: &Object) -> bool {
    time(one, "createdAt") == time(other, "createdAt")
}

/// They share an address, or neither has one.
fn same_addresses(one: &Object, other: &Object) -> bool {
    let addresses = |record: &Object| record::read(record.members()).0.open_ids;
    let ones = addresses(one);
    let others = addresses(other);
    ones == others || ones.iter().any(|address| others.contains(address))
}

/// How the version in the file relates to the one that we knew.
#[derive(Clone, Copy, PartialEq)]
enum Lineage {
    /// Entered anew, without what was known.
    Recreated,
    Older,
    /// Edited since, but perhaps from a stale copy.
    Newer,
}

pub struct Comparison<'a> {
    pub id: &'a ContactId,
    pub decisions: &'a Decisions,
    /// When `known` was written, in milliseconds.
    pub known_at: i64,
    /// The write that brought the present version has lost something else too.
    pub is_write_stale: bool,
}

impl Comparison<'_> {
    /// The changes that give `present` back what it has lost of `known`, and leave the other program's own.
    pub fn repairs(&self, known: &Object, present: &Object) -> Vec<FieldChange> {
        let lineage = match time(present, "updatedAt").cmp(&time(known, "updatedAt")) {
            _ if time(known, "createdAt").is_some() && !same_creation(known, present) => Lineage::Recreated,
            Ordering::Less => Lineage::Older,
            Ordering::Greater => Lineage::Newer,
            // Its writer had read our latest change, so any difference is meant.
            Ordering::Equal => return Vec::new(),
        };
        let mut repairs = Vec::new();
        for change in patch::differences(present, known) {
            let field = change.field.as_str();
            if record::LISTS.contains(&field) {
                repairs.extend(self.list_repair(change, lineage));
            } else if field != "id" && !record::TIMES.contains(&field) && self.is_value_lost(&change, lineage) {
                repairs.push(change);
            }
        }
        repairs
    }

    fn list_repair(&self, change: FieldChange, lineage: Lineage) -> Option<FieldChange> {
        let subject = |item: &str| Subject::value(self.id, &change.field, item);
        let has = |list: &[&str], item: &str| list.iter().any(|other| raw::same(other, item));
        let present = change.before.as_deref().map(raw::items).unwrap_or_default();
        let known = change.after.as_deref().map(raw::items).unwrap_or_default();
        let is_lost = |item: &str| match lineage {
            _ if self.decisions.was_removed_since(subject(item), self.known_at) => false,
            // Other programs take tags off every day, so a missing one proves nothing by itself.
            Lineage::Newer => {
                self.decisions.was_added(subject(item)) && (self.is_write_stale || change.field != "tags")
            }
            Lineage::Recreated | Lineage::Older => true,
        };
        let is_back = |item: &str| self.may_be_reverted(lineage) && self.decisions.was_removed(subject(item));
        let ours = known.iter().filter(|item| has(&present, item) || is_lost(item));
        let theirs = |item: &&&str| !has(&known, item) && !is_back(item);
        // An address that the other program has put first stays first.
        let leading = present.iter().take_while(|item| !has(&known, item)).count();
        let (first, rest) = present.split_at(leading);
        let repaired: Vec<&str> =
            first.iter().filter(theirs).chain(ours).chain(rest.iter().filter(theirs)).copied().collect();
        if repaired.iter().all(|item| has(&present, item)) && present.iter().all(|item| has(&repaired, item)) {
            return None;
        }
        let after = Some(raw::list(repaired, record::DEPTH + 1));
        Some(FieldChange { after, ..change })
    }

    /// A value is lost when nothing stands in its place, or the very value that we had replaced.
    fn is_value_lost(&self, change: &FieldChange, lineage: Lineage) -> bool {
        let subject = |json: Option<&str>| {
            let json = json.filter(|json| !raw::is_blank(json))?;
            Some(Subject::value(self.id, &change.field, json))
        };
        let present = subject(change.before.as_deref());
        let known = subject(change.after.as_deref());
        if present == known || known.is_some_and(|known| self.decisions.was_removed_since(known, self.known_at)) {
            return false;
        }
        match present {
            Some(present) => self.may_be_reverted(lineage) && self.decisions.was_removed(present),
            None if lineage == Lineage::Newer => {
                self.is_write_stale && known.is_some_and(|known| self.decisions.was_added(known))
            }
            None => true,
        }
    }

    fn may_be_reverted(&self, lineage: Lineage) -> bool {
        lineage == Lineage::Older || (lineage == Lineage::Newer && self.is_write_stale)
    }
}
