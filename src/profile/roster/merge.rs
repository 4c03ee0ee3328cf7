//! Making one contact of two, without losing anything of either.

use chrono::{DateTime, Utc};

use super::raw::{self, Object};
use super::{Contact, ContactId, Edit, Status, record};
use crate::oceanbus::json::MAX_DEPTH;

/// Fields that say which record this is, or that are merged as part of the [`Contact`].
const OWN_FIELDS: [&str; 8] = ["id", "name", "notes", "status", "myOpenId", "agents", "mergedInto", "mergedFrom"];

fn extend<T: PartialEq + Clone>(list: &mut Vec<T>, more: &[T]) {
    for item in more {
        if !list.contains(item) {
            list.push(item.clone());
        }
    }
}

impl Contact {
    /// This contact with all that the other has. The name and the first address stay, and the other's name
    /// becomes an alias.
    pub fn merged_with(&self, other: &Self) -> Self {
        let mut merged = self.clone();
        extend(&mut merged.open_ids, &other.open_ids);
        extend(&mut merged.tags, &other.tags);
        extend(&mut merged.aliases, &[std::slice::from_ref(&other.name), &other.aliases].concat());
        merged.aliases.retain(|alias| *alias != self.name);
        extend(&mut merged.phones, &other.phones);
        extend(&mut merged.emails, &other.emails);
        extend(&mut merged.distinct_from, &other.distinct_from);
        merged.distinct_from.retain(|id| id != self.id.as_str() && id != other.id.as_str());
        if !self.notes.contains(&other.notes) {
            merged.notes = format!("{}\n{}", self.notes, other.notes).trim().to_owned();
        }
        merged.my_open_id = merged.my_open_id.or_else(|| other.my_open_id.clone());
        merged.last_contact_at = self.last_contact_at.max(other.last_contact_at);
        if other.status == Status::Active {
            merged.status = Status::Active;
        }
        merged
    }
}

impl Edit {
    /// Gives `keep` everything of `drop`, and archives that one with all it had. Where another program's data
    /// disagrees between the two, `keep`'s stays in force and the other is listed under `mergedFrom`.
    pub fn merge(&mut self, keep: &ContactId, drop: &ContactId, now: DateTime<Utc>) {
        let Some(dropped) = self.roster().get(drop).cloned() else { return };
        let Some(theirs) = self.record(drop) else { return };
        let owned =
            dropped.open_ids.iter().filter(|address| self.roster().owner(address).is_some_and(|it| it.id == *drop));
        let owned: Vec<_> = owned.cloned().collect();
        self.update(keep, now, |kept| *kept = kept.merged_with(&dropped));
        self.rewrite(keep, now, |ours| take_other_fields(ours, &theirs));
        self.update(drop, now, |dropped| dropped.status = Status::Archived);
        self.rewrite(drop, now, |record| record.set("mergedInto", raw::quote(keep.as_str())));
        for address in &owned {
            self.prefer_owner(address.as_str(), keep);
        }
    }
}

fn take_other_fields(ours: &mut Object, theirs: &Object) {
    let mut overruled = Object::default();
    for (key, value) in theirs.members().filter_map(|(key, value)| Some((raw::text(key)?, value))) {
        if [&OWN_FIELDS[..], &record::LISTS, &record::TIMES].concat().contains(&key.as_ref()) {
            continue;
        }
        let (united, disagreed) = unite(ours.get(&key), value, record::DEPTH + 1);
        ours.set(&key, united);
        if disagreed {
            overruled.set(&key, value);
        }
    }
    let mut history: Vec<String> = [&*ours, theirs]
        .iter()
        .filter_map(|record| record.get("mergedFrom"))
        .flat_map(raw::items)
        .map(Into::into)
        .collect();
    if overruled != Object::default() {
        overruled.set_or_remove("id", theirs.get("id").map(Into::into));
        history.push(overruled.to_json(record::DEPTH + 2));
    }
    if !history.is_empty() {
        ours.set("mergedFrom", raw::list(history, record::DEPTH + 1));
    }
}

/// Both values in one, ours winning, and whether anything of theirs had to give way.
fn unite(ours: Option<&str>, theirs: &str, depth: usize) -> (String, bool) {
    let Some(ours) = ours else { return (theirs.into(), false) };
    match (Object::parse(ours), raw::members(theirs)) {
        _ if theirs == "null" || raw::same(ours, theirs) => (ours.into(), false),
        (Some(mut united), Some(members)) if depth < MAX_DEPTH => {
            let mut disagreed = false;
            for (key, value) in members.into_iter().filter_map(|(key, value)| Some((raw::text(key)?, value))) {
                let (value, lost) = unite(united.get(&key), value, depth + 1);
                united.set(&key, value);
                disagreed |= lost;
            }
            (united.to_json(depth), disagreed)
        }
        _ if ours.starts_with('[') && theirs.starts_with('[') => {
            let mine = raw::items(ours);
            let new = raw::items(theirs).into_iter().filter(|item| !mine.iter().any(|had| raw::same(had, item)));
            (raw::list(mine.iter().copied().chain(new), depth), false)
        }
        _ => (ours.into(), true),
    }
}
