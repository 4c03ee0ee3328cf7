//! The whole file: where its contacts are, and putting it together again around the ones that changed.

use std::collections::BTreeMap;
use std::ops::Range;

use chrono::{DateTime, Utc};

use super::outline::Outline;
use super::raw::{self, Object, is};
use super::{ContactId, Map, Roster, record, section};

/// The version that we write.
pub const VERSION: u64 = 3;
/// What a missing file counts as.
pub const EMPTY: &str = r#"{"version": 3}"#;

/// Words that the other programs must not suggest as names, unless the file has its own list.
const PRONOUNS: &str = "我 你 他 她 它 我们 你们 他们 她们 大家 自己 别人 谁 什么 怎么";

type Span = Range<usize>;

/// Where things are in one text of the file.
#[derive(Debug, Default)]
pub struct Layout {
    pub version: u64,
    /// The top-level keys and values. The value of `contacts` is left empty.
    sections: Vec<(Span, Span)>,
    /// By position in the [`Roster`].
    contacts: Vec<Span>,
    /// Items of `contacts` that are not objects.
    strays: Vec<Span>,
    /// The positions of contacts that lack something other programs need.
    pub incomplete: Vec<usize>,
}

/// The error names the line and column.
pub fn parse(text: &str) -> Result<(Roster, Layout), String> {
    let outline = Outline::read(text)?;
    let span = |part: &str| {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        start..start + part.len()
    };
    let mut layout = Layout { version: outline.version.unwrap_or(1), ..Layout::default() };
    layout.sections = outline.sections.iter().map(|(key, value)| (span(key), value.map_or(0..0, span))).collect();
    let mut contacts = Vec::with_capacity(outline.contacts.len());
    for (json, read) in outline.contacts {
        let Some((contact, complete)) = read else {
            layout.strays.push(span(json));
            continue;
        };
        if !complete {
            layout.incomplete.push(contacts.len());
        }
        layout.contacts.push(span(json));
        contacts.push(contact);
    }
    let (mut roster, renamed) = Roster::new(contacts);
    layout.incomplete.extend(renamed);
    for (key, value) in &outline.sections {
        roster.sections.extend(section::NAMES.into_iter().find(|name| is(key, name)).zip(value.map(Into::into)));
    }
    if !roster.shared_addresses().is_empty() {
        follow_index(&mut roster, outline.indexes);
    }
    Ok((roster, layout))
}

/// The contacts say who has an address. The index only chooses among several who do.
fn follow_index(roster: &mut Roster, indexes: &str) {
    let by_address = raw::members(indexes).into_iter().flatten().rfind(|(key, _)| is(key, "byOpenId"));
    for (address, id) in by_address.and_then(|(_, index)| raw::members(index)).unwrap_or_default() {
        if let Some(address) = raw::text(address)
            && roster.shared_addresses().contains(address.as_ref())
            && let Some(id) = raw::text(id)
        {
            roster.prefer_owner(&address, &ContactId::new(id));
        }
    }
}

impl Layout {
    pub fn contact<'a>(&self, text: &'a str, position: usize) -> Option<&'a str> {
        text.get(self.contacts.get(position)?.clone())
    }

    /// The file as the current version, with `changed` in place of the contacts at those positions.
    pub fn render(&self, text: &str, roster: &Roster, changed: &BTreeMap<usize, Object>, now: DateTime<Utc>) -> String {
        let part = |span: &Span| text.get(span.clone()).unwrap_or_default();
        let sections = || self.sections.iter().map(|(key, value)| (part(key), part(value)));
        // Like the contacts, the indexes are large, and are written straight into their place.
        let indexes = sections().rfind(|(key, _)| is(key, "indexes")).map_or("", |(_, value)| value);
        let mut top: Object =
            sections().map(|(key, value)| (key, if is(key, "indexes") { "" } else { value })).collect();
        top.set("version", VERSION.to_string());
        let updated_at = top.get("updatedAt").and_then(raw::time).map_or(now, |at| at.max(now));
        top.set("updatedAt", raw::quote_time(updated_at));
        top.set_if_missing("contacts", "");
        for name in section::NAMES {
            if let Some(json) = roster.sections.get(name) {
                top.set(name, json.as_ref());
            }
        }
        top.set_if_missing("identities", "[]");
        complete_auto_discovery(&mut top);
        top.set_if_missing("indexes", "");
        top.set_if_missing("duplicateHints", "[]");

        let mut json = String::with_capacity(text.len() + 1024 * (changed.len() + 1));
        raw::write_block(&mut json, ['{', '}'], 0, top.members(), |json, (key, value)| {
            json.extend([key, ": ", value]);
            if is(key, "contacts") {
                let count = roster.all().len();
                raw::write_block(json, ['[', ']'], 1, 0..count + self.strays.len(), |json, position| {
                    match changed.get(&position) {
                        Some(record) => json.push_str(&record.to_json(record::DEPTH)),
                        None if position < count => json.push_str(part(&self.contacts[position])),
                        None => json.push_str(part(&self.strays[position - count])),
                    }
                });
            } else if is(key, "indexes") {
                write_indexes(json, indexes, roster);
            }
        });
        json
    }
}

pub fn complete_auto_discovery(top: &mut Object) {
    let Some(mut section) = Object::parse(top.get("autoDiscovery").unwrap_or("{}")) else { return };
    section.set_if_missing("enabled", "true");
    section.set_if_missing("minMentions", "3");
    section.set_if_missing("sources", raw::list(["chat.log", "user-messages"].map(raw::quote), 2));
    section.set_if_missing("ignoreList", raw::list(PRONOUNS.split(' ').map(raw::quote), 2));
    section.set_if_missing("pending", "[]");
    top.set("autoDiscovery", section.to_json(1));
}

/// Replaces the two indexes that we know and keeps any other.
fn write_indexes(json: &mut String, former: &str, roster: &Roster) {
    let mut indexes = raw::members(former).unwrap_or_default();
    for ours in [r#""byTag""#, r#""byOpenId""#] {
        if !indexes.iter().any(|(key, _)| raw::text(key) == raw::text(ours)) {
            indexes.push((ours, ""));
        }
    }
    raw::write_block(json, ['{', '}'], 1, indexes, |json, (key, value)| {
        json.extend([key, ": "]);
        match raw::text(key).as_deref() {
            Some("byTag") => write_tag_index(json, roster),
            Some("byOpenId") => write_address_index(json, roster),
            _ => json.push_str(value),
        }
    });
}

fn write_tag_index(json: &mut String, roster: &Roster) {
    let mut tags = Vec::new();
    let mut tagged: Map<&str, Vec<&ContactId>> = Map::default();
    for contact in roster.contacts() {
        for tag in &contact.tags {
            let ids = tagged.entry(tag).or_default();
            if ids.is_empty() {
                tags.push(tag.as_str());
            }
            if ids.last() != Some(&&contact.id) {
                ids.push(&contact.id);
            }
        }
    }
    raw::write_block(json, ['{', '}'], 2, tags, |json, tag| {
        raw::write_quoted(json, tag);
        json.push_str(": ");
        let ids = tagged.get(tag).into_iter().flatten();
        raw::write_block(json, ['[', ']'], 3, ids, |json, id| raw::write_quoted(json, id.as_str()));
    });
}

fn write_address_index(json: &mut String, roster: &Roster) {
    let owners = roster.contacts().flat_map(|contact| {
        let addresses = contact.open_ids.iter().enumerate().filter(|(position, address)| {
            let owned = !roster.shared_addresses().contains(*address)
                || roster.owner(address).is_some_and(|owner| owner.id == contact.id);
            owned && !contact.open_ids[..*position].contains(address)
        });
        addresses.map(|(_, address)| (address, &contact.id))
    });
    raw::write_block(json, ['{', '}'], 2, owners, |json, (address, id)| {
        raw::write_quoted(json, address.as_str());
        json.push_str(": ");
        raw::write_quoted(json, id.as_str());
    });
}
