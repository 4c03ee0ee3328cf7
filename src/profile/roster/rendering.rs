//! Putting the file together again around the contacts that changed. The others' text is never copied.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use chrono::{DateTime, Utc};

use super::document::{self, Layout, VERSION};
use super::raw::{self, Object, is};
use super::{Map, Roster, record, section};

/// What stands between two contacts in a file that is laid out as we do.
const BETWEEN_CONTACTS: &str = ",\n    ";

/// The new text of the file.
pub struct Rendered<'a> {
    pub layout: Layout,
    /// All but the contacts that stay and the index of addresses.
    json: String,
    inserts: Inserts<'a>,
    /// Of the sections in `section::NAMES`.
    pub sections: super::book::Sections,
}

/// Long pieces of text, each with the place where it belongs in a shorter one.
#[derive(Default)]
struct Inserts<'a> {
    pieces: Vec<(usize, Cow<'a, str>)>,
    length: usize,
}

impl<'a> Inserts<'a> {
    fn append(&mut self, json: &str, piece: impl Into<Cow<'a, str>>) {
        let piece = piece.into();
        self.length += piece.len();
        self.pieces.push((json.len(), piece));
    }

    /// The length of the whole so far.
    fn end(&self, json: &str) -> usize {
        json.len() + self.length
    }
}

impl Rendered<'_> {
    pub fn pieces(&self) -> Vec<&[u8]> {
        let json = self.json.as_bytes();
        let mut pieces = Vec::new();
        let mut from = 0;
        for (at, piece) in &self.inserts.pieces {
            pieces.extend([&json[from..*at], piece.as_bytes()]);
            from = *at;
        }
        pieces.push(&json[from..]);
        pieces
    }
}

/// A reading of the file, and what has changed since.
pub struct Rendering<'a> {
    pub text: &'a str,
    pub layout: &'a Layout,
    pub roster: &'a Roster,
    /// By position.
    pub changed: &'a BTreeMap<usize, Object>,
}

impl<'a> Rendering<'a> {
    /// As the current version.
    pub fn render(&self, now: DateTime<Utc>) -> Rendered<'a> {
        let indexes = self.sections().rfind(|(key, _)| is(key, "indexes")).map_or("", |(_, value)| value);
        let top = self.top_level(now);
        let mut layout = Layout { version: VERSION, ..Layout::default() };
        let mut inserts = Inserts::default();
        let mut json = String::new();
        raw::write_block(&mut json, ['{', '}'], 0, top.members(), |json, (key, value)| {
            let key_start = inserts.end(json);
            json.extend([key, ": "]);
            let value_start = inserts.end(json);
            json.push_str(value);
            if is(key, "indexes") {
                self.write_indexes(json, &mut inserts, indexes);
            }
            layout.sections.push((key_start..key_start + key.len(), value_start..inserts.end(json)));
            if is(key, "contacts") {
                self.write_contacts(json, &mut inserts, &mut layout);
            }
        });
        Rendered { layout, json, inserts, sections: section::among(top.members()) }
    }

    fn part(&self, span: Range<usize>) -> &'a str {
        self.text.get(span).unwrap_or_default()
    }

    fn sections(&self) -> impl DoubleEndedIterator<Item = (&'a str, &'a str)> {
        self.layout.sections.iter().map(|(key, value)| (self.part(key.clone()), self.part(value.clone())))
    }

    /// The values of `contacts` and `indexes` are left empty.
    fn top_level(&self, now: DateTime<Utc>) -> Object {
        let mut top: Object =
            self.sections().map(|(key, value)| (key, if is(key, "indexes") { "" } else { value })).collect();
        top.set("version", VERSION.to_string());
        let updated_at = top.get("updatedAt").and_then(raw::time).map_or(now, |at| at.max(now));
        top.set("updatedAt", raw::quote_time(updated_at));
        top.set_if_missing("contacts", "");
        for name in section::NAMES {
            if let Some(json) = self.roster.sections.get(name) {
                top.set(name, json.as_ref());
            }
        }
        top.set_if_missing("identities", "[]");
        document::complete_auto_discovery(&mut top);
        top.set_if_missing("indexes", "");
        top.set_if_missing("duplicateHints", "[]");
        top
    }

    fn write_contacts(&self, json: &mut String, inserts: &mut Inserts<'a>, layout: &mut Layout) {
        let count = self.roster.count();
        let former = |position: usize| match position.checked_sub(count) {
            Some(stray) => self.layout.strays[stray].clone(),
            None => self.layout.contacts[position].clone(),
        };
        let stay_together = |one: &usize, next: &usize| {
            self.changed.range(one..=next).next().is_none()
                && self.part(former(*one).end..former(*next).start) == BETWEEN_CONTACTS
        };
        let positions: Vec<_> = (0..count + self.layout.strays.len()).collect();
        let mut spans = Vec::with_capacity(positions.len());
        raw::write_block(json, ['[', ']'], 1, positions.chunk_by(stay_together), |json, run| {
            let start = inserts.end(json);
            if let Some(record) = self.changed.get(&run[0]) {
                json.push_str(&record.to_json(record::DEPTH));
                return spans.push(start..inserts.end(json));
            }
            let whole = former(run[0]).start..former(run[run.len() - 1]).end;
            let moved = |offset: usize| offset - whole.start + start;
            spans.extend(run.iter().map(|position| former(*position)).map(|it| moved(it.start)..moved(it.end)));
            inserts.append(json, self.part(whole));
        });
        layout.strays = spans.split_off(count);
        layout.contacts = spans;
    }

    /// Replaces the two indexes that we know and keeps any other.
    fn write_indexes(&self, json: &mut String, inserts: &mut Inserts<'a>, former: &str) {
        let mut indexes = raw::members(former).unwrap_or_default();
        for ours in [r#""byTag""#, r#""byOpenId""#] {
            if !indexes.iter().any(|(key, _)| raw::text(key) == raw::text(ours)) {
                indexes.push((ours, ""));
            }
        }
        raw::write_block(json, ['{', '}'], 1, indexes, |json, (key, value)| {
            json.extend([key, ": "]);
            match raw::text(key).as_deref() {
                Some("byTag") => write_tag_index(json, self.roster),
                Some("byOpenId") => inserts.append(json, address_index(self.roster)),
                _ => json.push_str(value),
            }
        });
    }
}

fn write_tag_index(json: &mut String, roster: &Roster) {
    let mut tags = Vec::new();
    let mut tagged: Map<&str, Vec<&str>> = Map::default();
    for (_, contact) in roster.fields() {
        for tag in contact.tags {
            let ids = tagged.entry(tag).or_default();
            if ids.is_empty() {
                tags.push(tag);
            }
            if ids.last() != Some(&contact.id) {
                ids.push(contact.id);
            }
        }
    }
    raw::write_block(json, ['{', '}'], 2, tags, |json, tag| {
        raw::write_quoted(json, tag);
        json.push_str(": ");
        let ids = tagged.get(tag).into_iter().flatten();
        raw::write_block(json, ['[', ']'], 3, ids, |json, id| raw::write_quoted(json, id));
    });
}

fn address_index(roster: &Roster) -> String {
    let owners = roster.fields().flat_map(|(position, contact)| {
        let addresses = contact.open_ids;
        (0..addresses.len()).filter_map(move |at| {
            let is_owned = roster.shared.get(addresses[at]).is_none_or(|sharing| sharing.owner == Some(position));
            (is_owned && !addresses[..at].contains(&addresses[at])).then_some((addresses[at], contact.id))
        })
    });
    let mut json = String::new();
    raw::write_block(&mut json, ['{', '}'], 2, owners, |json, (address, id)| {
        raw::write_quoted(json, address);
        json.push_str(": ");
        raw::write_quoted(json, id);
    });
    json
}
