//! Making one contact of two, without losing anything of either.

use std::collections::HashMap;

use chrono::{DateTime, Utc};

use super::raw::{self, Object};
use super::{Contact, ContactId, Edit, Status, record};
use crate::formats::phone::{Phone, is_same_number};
use crate::oceanbus::json::MAX_DEPTH;
use crate::text;

/// Fields that say which record this is, or that are merged as part of the [`Contact`].
const OWN_FIELDS: [&str; 8] = ["id", "name", "notes", "status", "myOpenId", "agents", "mergedInto", "mergedFrom"];

fn extend<T: PartialEq + Clone>(list: &mut Vec<T>, more: &[T]) {
    for item in more {
        if !list.contains(item) {
            list.push(item.clone());
        }
    }
}

/// Each number once, in the form that has its country code if either does.
fn unite_phones(ours: &[String], theirs: &[String]) -> Vec<String> {
    let has_country = |phone: &str| Phone::parse(phone).is_some_and(|phone| phone.has_country());
    let mut phones = ours.to_vec();
    for phone in theirs {
        match phones.iter_mut().find(|known| is_same_number(known, phone)) {
            Some(known) if has_country(phone) && !has_country(known) => known.clone_from(phone),
            Some(_) => {}
            None => phones.push(phone.clone()),
        }
    }
    phones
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
        merged.phones = unite_phones(&self.phones, &other.phones);
        for email in &other.emails {
            if !merged.emails.iter().any(|known| text::fold(known) == text::fold(email)) {
                merged.emails.push(email.clone());
            }
        }
        extend(&mut merged.distinct_from, &other.distinct_from);
        merged.distinct_from.retain(|id| id != self.id.as_str() && id != other.id.as_str());
        if !self.notes.contains(&other.notes) {
            merged.notes = format!("{}\n{}", self.notes, other.notes).trim().to_owned();
        }
        merged.my_open_id = merged.my_open_id.or_else(|| other.my_open_id.clone());
        if other.last_contact() > self.last_contact() {
            merged.last_contact_at = other.last_contact_at;
            merged.was_in_touch = true;
        }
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

    /// Whoever was told apart from a dropped contact stays apart from the one that took its place.
    pub fn carry_distinctions(&mut self, successors: &HashMap<&str, &ContactId>, now: DateTime<Utc>) {
        let mut carried = Vec::new();
        for contact in self.roster().contacts() {
            let kept = contact.distinct_from.iter().filter_map(|id| successors.get(id.as_str()));
            carried
                .extend(kept.filter(|kept| ***kept != contact.id).map(|kept| (contact.id.clone(), kept.to_string())));
        }
        for (id, kept) in carried {
            self.update(&id, now, |contact| extend(&mut contact.distinct_from, &[kept]));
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
