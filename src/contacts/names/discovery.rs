//! The roster's `autoDiscovery` section. Other programs write it too, so any part may be missing or of another type,
//! and what we do not know is kept.

use std::collections::HashSet;

use chrono::SecondsFormat;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

use crate::contacts::store::Tally;
use crate::profile::roster::Roster;
use crate::text;
use crate::time::Time;

pub const SECTION: &str = "autoDiscovery";
pub const MAX_QUOTES: usize = 3;
const USUAL_MENTIONS: u32 = 3;
const MAX_PENDING: usize = 50;
/// A name that only strangers mention is offered only while fewer than this wait.
const MAX_PENDING_FOR_STRANGERS: usize = 5;

/// A name that has come up often, and is nobody's in the roster.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct PendingName {
    pub name: String,
    #[serde(rename = "mentionCount")]
    pub count: u64,
    /// Where it came up.
    #[serde(rename = "contexts")]
    pub quotes: Vec<String>,
}

pub struct Discovery<'a> {
    roster: &'a Roster,
    section: Value,
    own_name: Option<String>,
}

impl<'a> Discovery<'a> {
    pub fn new(roster: &'a Roster, own_name: Option<String>) -> Self {
        Self { roster, section: roster.section(SECTION), own_name }
    }

    pub fn least_mentions(&self) -> u32 {
        self.section["minMentions"].as_u64().map_or(USUAL_MENTIONS, |count| count.try_into().unwrap_or(u32::MAX))
    }

    pub fn pending(&self) -> Vec<PendingName> {
        let is_settled = self.settled();
        let mut listed = HashSet::new();
        let mut pending = Vec::new();
        for entry in items(&self.section["pending"]) {
            let Some(name) = entry["name"].as_str() else { continue };
            let key = text::fold(name);
            if key.is_empty() || is_settled(&key) || !listed.insert(key) {
                continue;
            }
            let latest = items(&entry["contexts"]).iter().rev().filter_map(Value::as_str).take(MAX_QUOTES);
            let mut quotes: Vec<_> = latest.map(Into::into).collect();
            quotes.reverse();
            pending.push(PendingName { name: name.trim().to_owned(), count: count_of(entry), quotes });
        }
        pending.sort_by_key(|it| std::cmp::Reverse(it.count));
        pending
    }

    /// The section with these tallies in its pending list, unless that changes nothing.
    pub fn offering(&self, tallies: &[Tally]) -> Option<Value> {
        let is_settled = self.settled();
        let mut entries = items(&self.section["pending"]).to_vec();
        let mut waiting = self.pending().len();
        let keys: Vec<_> = entries.iter().map(key_of).collect();
        for (tally, key) in tallies.iter().map(|tally| (tally, text::fold(&tally.name))) {
            let room = if tally.vouched { MAX_PENDING } else { MAX_PENDING_FOR_STRANGERS };
            match keys.iter().position(|it| *it == key) {
                _ if is_settled(&key) => {}
                Some(index) if count_of(&entries[index]) < tally.evidence.count().into() => {
                    refresh(&mut entries[index], tally)
                }
                None if waiting < room => {
                    let id = format!("auto_{}", tally.name.to_lowercase().replace(' ', "-"));
                    let mut entry = json!({ "id": id, "name": tally.name, "firstSeenAt": stamp(tally.first_at) });
                    refresh(&mut entry, tally);
                    entries.push(entry);
                    waiting += 1;
                }
                _ => {}
            }
        }
        if entries == items(&self.section["pending"]) {
            return None;
        }
        let mut section = self.section.clone();
        set_list(&mut section, "pending", entries);
        Some(section)
    }

    /// Tells the folded names that are never offered. Whoever knows Alice Chen knows Alice.
    fn settled(&self) -> impl Fn(&str) -> bool {
        let own = self.own_name.iter().flat_map(|name| text::name_words(name).chain([name.as_str()]));
        let ignored = items(&self.section["ignoreList"]).iter().filter_map(Value::as_str);
        let listed: HashSet<_> = own.chain(ignored).map(text::fold).collect();
        move |name| listed.contains(name) || self.roster.has_name(name) || self.roster.has_word_in_a_name(name)
    }
}

pub fn is_enabled(section: &Value) -> bool {
    section["enabled"] != false
}

pub fn remove(section: &mut Value, key: &str) {
    let others = items(&section["pending"]).iter().filter(|entry| key_of(entry) != key).cloned().collect();
    set_list(section, "pending", others);
}

pub fn ignore(section: &mut Value, name: &str) {
    set_list(section, "ignoreList", [items(&section["ignoreList"]), &[name.into()]].concat());
}

fn refresh(entry: &mut Value, tally: &Tally) {
    entry["mentionCount"] = tally.evidence.count().into();
    entry["lastSeenAt"] = stamp(tally.last_at).into();
    entry["contexts"] = tally.quotes.clone().into();
}

fn set_list(section: &mut Value, field: &str, list: Vec<Value>) {
    if !section.is_object() {
        *section = json!({ "enabled": true, "minMentions": USUAL_MENTIONS, "ignoreList": [], "pending": [] });
    }
    section[field] = list.into();
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn key_of(entry: &Value) -> String {
    text::fold(entry["name"].as_str().unwrap_or_default())
}

fn count_of(entry: &Value) -> u64 {
    entry["mentionCount"].as_u64().unwrap_or(0)
}

fn stamp(time: Time) -> String {
    time.to_rfc3339_opts(SecondsFormat::Millis, true)
}
