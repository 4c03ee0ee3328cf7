//! One contact's JSON: reading what we can from it, and changing only what must change.
//!
//! A missing or `null` field gets its default when the file is written. A field of the wrong type is read as well as
//! it can be, and stays as it is until the user changes it.

use std::borrow::Cow;

use chrono::{DateTime, Utc};

use super::raw::{self, Object};
use super::{Contact, ContactId, Status};
use crate::oceanbus::OpenId;

/// How many levels into the file a contact is.
pub const DEPTH: usize = 2;
pub const LISTS: [&str; 6] = ["openIds", "tags", "aliases", "phones", "emails", "distinctFrom"];
pub const TIMES: [&str; 3] = ["lastContactAt", "createdAt", "updatedAt"];

/// The contact, and whether it has every field that other programs need.
pub fn read<'a>(members: impl IntoIterator<Item = (&'a str, &'a str)>) -> (Contact, bool) {
    let mut contact = Contact::default();
    let [mut id, mut name, mut open_ids, mut tags, mut notes, mut status, mut last_contact] = [None; 7];
    let [mut created, mut updated, mut apps, mut agents] = [None; 4];
    for (key, json) in members {
        let value = (json != "null").then_some(json);
        match raw::text(key).as_deref().unwrap_or_default() {
            "id" => id = value,
            "name" => name = value,
            "openIds" => open_ids = value,
            "tags" => tags = value,
            "notes" => notes = value,
            "status" => status = value,
            "lastContactAt" => last_contact = value,
            "createdAt" => created = value,
            "updatedAt" => updated = value,
            "apps" => apps = value,
            "agents" => agents = value,
            "myOpenId" => contact.my_open_id = word(json).map(OpenId::new),
            "aliases" => contact.aliases = words(json),
            "phones" => contact.phones = words(json),
            "emails" => contact.emails = words(json),
            "distinctFrom" => contact.distinct_from = words(json),
            _ => {}
        }
    }
    contact.id = ContactId::new(id.and_then(raw::text).unwrap_or_default());
    contact.name = name.and_then(word).map_or_else(|| contact.id.to_string(), Cow::into_owned);
    contact.open_ids = match open_ids {
        Some(json) => list_of(json, OpenId::new),
        None => agents.map(agent_addresses).unwrap_or_default(),
    };
    contact.tags = tags.map(words).unwrap_or_default();
    contact.notes = notes.map(paragraphs).unwrap_or_default();
    contact.status = status.and_then(raw::text).map(|word| Status::read(&word)).unwrap_or_default();
    contact.last_contact_at = last_contact.and_then(raw::time);
    contact.was_in_touch = last_contact.is_some() && last_contact != created;
    let required = [id, name, open_ids, tags, notes, status, last_contact, created, updated, apps];
    (contact, required.iter().all(Option::is_some))
}

fn word(json: &str) -> Option<Cow<'_, str>> {
    raw::text(json).filter(|text| !text.trim().is_empty())
}

fn words(json: &str) -> Vec<String> {
    list_of(json, Cow::into_owned)
}

/// Without spare room, since most lists hold one word and every contact has several lists.
fn list_of<'a, T>(json: &'a str, make: impl Fn(Cow<'a, str>) -> T) -> Vec<T> {
    let items = raw::items(json);
    let mut list = Vec::with_capacity(items.len());
    list.extend(items.into_iter().filter_map(word).map(make));
    list
}

fn paragraphs(json: &str) -> String {
    raw::text(json).map_or_else(|| words(json).join("\n"), Cow::into_owned)
}

/// Versions 1 and 2 list agents in place of addresses. The default agent comes first.
fn agent_addresses(agents: &str) -> Vec<OpenId> {
    let mut agents: Vec<_> = raw::items(agents).into_iter().filter_map(Object::parse).collect();
    agents.sort_by_key(|agent| agent.get("isDefault") != Some("true"));
    let mut seen = std::collections::HashSet::new();
    let addresses = agents.iter().filter_map(|agent| word(agent.get("openId")?));
    addresses.filter(|address| seen.insert(address.clone())).map(OpenId::new).collect()
}

/// A new contact's JSON.
pub fn create(contact: &Contact, now: DateTime<Utc>) -> Object {
    let mut record = Object::default();
    fill(&mut record, contact);
    write_changes(&mut record, &Contact::default(), contact);
    fill_times(&mut record, now);
    record
}

/// Gives the record its contact's id and every required field but the times. This upgrades an older version too.
pub fn fill(record: &mut Object, contact: &Contact) {
    if record.get("id").and_then(raw::text).as_deref() != Some(contact.id.as_str()) {
        record.set("id", raw::quote(contact.id.as_str()));
    }
    record.set_if_missing("name", raw::quote(&contact.name));
    record.set_if_missing("openIds", list(contact.open_ids.iter().map(OpenId::as_str), None));
    record.set_if_missing("tags", "[]");
    record.set_if_missing("notes", r#""""#);
    record.set_if_missing("status", raw::quote(contact.status.as_str()));
    record.set_if_missing("apps", "{}");
}

/// A missing time is taken to be the contact's creation, as the other programs do for someone never written to.
pub fn fill_times(record: &mut Object, now: DateTime<Utc>) {
    let known = record.get("createdAt").and_then(raw::time);
    for field in TIMES {
        record.set_if_missing(field, raw::quote_time(known.unwrap_or(now)));
    }
}

/// Writes the fields in which `after` differs from `before`. The id never changes.
pub fn write_changes(record: &mut Object, before: &Contact, after: &Contact) {
    let lists = |contact: &Contact| {
        let addresses = contact.open_ids.iter().map(OpenId::to_string).collect();
        let Contact { tags, aliases, phones, emails, distinct_from, .. } = contact.clone();
        [addresses, tags, aliases, phones, emails, distinct_from]
    };
    for ((field, old), new) in LISTS.into_iter().zip(lists(before)).zip(lists(after)) {
        if old != new {
            record.set(field, list(new.iter().map(String::as_str), record.get(field)));
        }
    }
    for (field, old, new) in [
        ("name", before.name.as_str(), after.name.as_str()),
        ("notes", &before.notes, &after.notes),
        ("status", before.status.as_str(), after.status.as_str()),
    ] {
        if old != new {
            record.set(field, raw::quote(new));
        }
    }
    if before.my_open_id != after.my_open_id {
        record.set_or_remove("myOpenId", after.my_open_id.as_ref().map(|address| raw::quote(address.as_str())));
    }
    if let Some(time) = after.last_contact_at.filter(|time| Some(*time) != before.last_contact_at) {
        record.set("lastContactAt", raw::quote_time(time));
    }
}

/// The words, followed by the items of the former list that we could not read.
fn list<'a>(words: impl Iterator<Item = &'a str>, former: Option<&str>) -> String {
    let foreign = former.into_iter().flat_map(raw::items).filter(|item| item.starts_with(['{', '[']));
    raw::list(words.map(raw::quote).chain(foreign.map(String::from)), DEPTH + 1)
}
