//! The whole file: its contacts, and where each of them is.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::outline::Outline;
use super::raw::{self, Object, is};
use super::{ContactId, Roster, record, section};

/// The version that we write.
pub const VERSION: u64 = 3;
/// What a missing file counts as.
pub const EMPTY: &str = r#"{"version": 3}"#;

/// Words that the other programs must not suggest as names, unless the file has its own list.
const PRONOUNS: &str = "我 你 他 她 它 我们 你们 他们 她们 大家 自己 别人 谁 什么 怎么";

type Span = Range<usize>;

/// Where things are in one text of the file.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Layout {
    pub version: u64,
    /// The top-level keys and values. The value of `contacts` is left empty.
    pub sections: Vec<(Span, Span)>,
    /// By position in the [`Roster`].
    pub contacts: Vec<Span>,
    /// Items of `contacts` that are not objects.
    pub strays: Vec<Span>,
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
    for json in outline.contacts {
        let Some((contact, complete)) = raw::members(json).map(record::read) else {
            layout.strays.push(span(json));
            continue;
        };
        if !complete {
            layout.incomplete.push(contacts.len());
        }
        layout.contacts.push(span(json));
        contacts.push(Arc::new(contact));
    }
    let (mut roster, renamed) = Roster::new(contacts);
    layout.incomplete.extend(renamed);
    roster.sections = section::among(outline.sections.iter().filter_map(|(key, value)| Some((*key, (*value)?))));
    if !roster.shared.is_empty() {
        follow_index(&mut roster, outline.indexes);
    }
    Ok((roster, layout))
}

/// The contacts say who has an address. The index only chooses among several who do.
fn follow_index(roster: &mut Roster, indexes: &str) {
    let by_address = raw::members(indexes).into_iter().flatten().rfind(|(key, _)| is(key, "byOpenId"));
    for (address, id) in by_address.and_then(|(_, index)| raw::members(index)).unwrap_or_default() {
        if let Some(address) = raw::text(address)
            && roster.shared.contains_key(address.as_ref())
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
