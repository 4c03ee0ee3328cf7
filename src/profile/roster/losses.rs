//! What has vanished from the roster although nobody removed it.
//!
//! Every program removes a contact by archiving it. But the Node SDK reads the file once and later writes its whole
//! copy back, and replaces a file that it cannot parse with an empty one.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::cache::Loaded;
use super::decisions::{Decision, Decisions, Subject};
use super::patch::{self, FieldChange};
use super::raw::{self, Object};
use super::section::{self, ValueChange};
use super::staleness::{self, Comparison};
use super::{Contact, ContactId, Edit, document, record};
use crate::oceanbus::OpenId;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Losses {
    entries: Vec<Entry>,
    /// What went with the contacts from the other parts of the file, such as the names to ignore.
    sections: Vec<(String, ValueChange)>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Entry {
    id: ContactId,
    name: String,
    is_archived: bool,
    /// The contact as we last knew them, and when that was written, in milliseconds.
    record: String,
    known_at: i64,
    /// The addresses that they shared with others, and whose conversations were theirs.
    owned: Vec<String>,
    /// For a contact who is still there. Empty when the whole contact is gone.
    repairs: Vec<FieldChange>,
}

/// One contact who is gone, or has lost something.
#[derive(Debug, Clone, Serialize)]
pub struct Loss {
    pub id: ContactId,
    pub name: String,
    /// As the file names them. Empty when the whole contact is gone.
    pub fields: Vec<String>,
}

impl Entry {
    fn is_whole(&self) -> bool {
        self.repairs.is_empty()
    }

    fn known(&self) -> Object {
        Object::parse(&self.record).unwrap_or_default()
    }

    /// What letting it go decides.
    fn giving_up(&self) -> Vec<Decision> {
        if self.is_whole() {
            return vec![Decision { subject: Subject::contact(&self.id, &self.known()), is_wanted: false }];
        }
        self.repairs.iter().flat_map(|repair| Decision::all_in(&self.id, &repair.reversed())).collect()
    }

    fn repairs_for(&self, present: &Object, decisions: &Decisions, is_write_stale: bool) -> Vec<FieldChange> {
        let is_archived = record::read(present.members()).0.is_archived();
        if self.is_archived && (is_archived || self.known().get("createdAt") != present.get("createdAt")) {
            return Vec::new();
        }
        Comparison { id: &self.id, decisions, known_at: self.known_at, is_write_stale }.repairs(&self.known(), present)
    }

    fn find_in(&self, file: &Loaded) -> Option<Object> {
        file.roster.position(&self.id)?;
        staleness::find(&self.id, &self.known(), |id| file.record(id)).map(|(_, record)| record)
    }
}

/// The contacts of an earlier text that `file` does not hold word for word, or with only a later `lastContactAt`.
/// The others, who are nearly all, are never parsed.
fn differing(earlier: &str, known_at: i64, file: &Loaded) -> Vec<Entry> {
    let mut rest = raw::inside_list(earlier, "contacts").unwrap_or_default();
    // Where in `file` the next contact is likely to be.
    let mut next = 0;
    let mut entries = Vec::new();
    loop {
        if file.layout.contact(&file.text, next).is_some_and(|same| raw::take_text(&mut rest, same)) {
            next += 1;
            continue;
        }
        let Some(json) = raw::take_value(&mut rest) else { break };
        let Some(members) = raw::members(json) else { continue };
        let mut contact = record::read(members.iter().copied()).0;
        if contact.id.as_str().is_empty() {
            contact.id = ContactId::from_name(&contact.name);
        }
        if let Some(position) = file.roster.position(&contact.id) {
            next = position + 1;
        }
        if let Some(present) = file.roster.get(&contact.id)
            && **present
                == (Contact {
                    last_contact_at: present.last_contact_at,
                    was_in_touch: present.was_in_touch,
                    ..contact.clone()
                })
        {
            continue;
        }
        let mut known = Object::from_iter(members);
        record::fill(&mut known, &contact);
        entries.push(Entry {
            is_archived: contact.is_archived(),
            id: contact.id,
            name: contact.name,
            record: known.to_json(record::DEPTH),
            known_at,
            owned: Vec::new(),
            repairs: Vec::new(),
        });
    }
    entries
}

/// What the user decides by putting `file` in place of the `earlier` text.
pub(super) fn replacing(earlier: &str, file: &Loaded) -> Vec<Decision> {
    let mut decisions = Vec::new();
    for entry in differing(earlier, 0, file) {
        let Some(present) = entry.find_in(file) else {
            decisions.extend(entry.giving_up());
            continue;
        };
        let changes = patch::differences(&entry.known(), &present);
        decisions.extend(changes.iter().flat_map(|change| Decision::all_in(&entry.id, change)));
    }
    decisions
}

impl Losses {
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The `myOpenId`s that went with them.
    pub fn own_addresses(&self) -> Vec<OpenId> {
        let entries = self.entries.iter().filter(|entry| entry.record.contains("myOpenId"));
        entries.filter_map(|entry| record::read(entry.known().members()).0.my_open_id).collect()
    }

    /// Each contact once. Archived ones come back with the others, but nobody misses them.
    pub fn list(&self) -> Vec<Loss> {
        let (whole, partial): (Vec<_>, Vec<_>) = self.entries.iter().partition(|entry| entry.is_whole());
        let loss = |entry: &Entry| Loss { id: entry.id.clone(), name: entry.name.clone(), fields: Vec::new() };
        let mut list: Vec<Loss> = whole.into_iter().filter(|entry| !entry.is_archived).map(loss).collect();
        for entry in partial {
            let fields = entry.repairs.iter().map(|repair| repair.field.clone());
            match list.iter_mut().find(|listed| listed.id == entry.id) {
                Some(listed) if listed.fields.is_empty() => {}
                Some(listed) => {
                    listed.fields.extend(fields);
                    listed.fields.sort();
                    listed.fields.dedup();
                }
                None => list.push(Loss { fields: fields.collect(), ..loss(entry) }),
            }
        }
        list
    }

    pub(super) fn giving_up(&self) -> Vec<Decision> {
        self.entries.iter().flat_map(Entry::giving_up).collect()
    }

    /// Adds what `file` has lost since it was the `earlier` text, which was written at `known_at`.
    pub(super) fn add_since(&mut self, earlier: &str, known_at: i64, file: &Loaded, decisions: &Decisions) {
        let mut gone = Vec::new();
        let mut changed = Vec::new();
        for entry in differing(earlier, known_at, file) {
            match entry.find_in(file) {
                Some(present) => changed.push((entry, present)),
                None if entry.giving_up().iter().all(|it| decisions.was_made_since(*it, known_at)) => {}
                None => gone.push(entry),
            }
        }
        let is_write_stale = gone.iter().any(|entry| !entry.is_archived)
            || changed.iter().any(|(entry, present)| !entry.repairs_for(present, decisions, false).is_empty());
        if !gone.is_empty()
            && let Ok((roster, _)) = document::parse(earlier)
        {
            for entry in &mut gone {
                let addresses = roster.get(&entry.id).map_or(&[][..], |contact| contact.live_addresses());
                let is_owned = |address: &&OpenId| {
                    roster.shared.contains_key(*address) && roster.owner(address).is_some_and(|it| it.id == entry.id)
                };
                entry.owned = addresses.iter().filter(is_owned).map(OpenId::to_string).collect();
            }
            let was_reset = gone.len() == roster.count();
            for name in ["autoDiscovery", "identities"] {
                let present = file.roster.section_or_default(name).unwrap_or_default();
                let lacking = section::lacking(&present, &roster.section(name), was_reset);
                // Pending names come and go by being counted and answered.
                let lost = lacking.into_iter().filter(|change| change.path != ["pending"]);
                self.sections.extend(lost.map(|change| (name.to_owned(), change)));
            }
        }
        let repaired = changed.into_iter().map(|(entry, present)| {
            let repairs = entry.repairs_for(&present, decisions, is_write_stale);
            Entry { repairs, ..entry }
        });
        // A crash may have kept us from replacing our copy after the last look, which then finds the same again.
        let noted: HashSet<_> = self.entries.iter().map(|entry| (entry.id.clone(), entry.known_at)).collect();
        let found = gone.into_iter().chain(repaired.filter(|entry| !entry.is_whole()));
        let is_new = |entry: &Entry| entry.is_whole() || !noted.contains(&(entry.id.clone(), entry.known_at));
        self.entries.extend(found.filter(is_new));
    }

    /// Forgets what is back in `file`, and what the user has let go.
    pub(super) fn settle(&mut self, file: &Loaded, decisions: &Decisions) {
        let mut missing = HashSet::new();
        let mut missing_ids = HashSet::new();
        let mut kept = Vec::new();
        // Of two records of one missing contact, the later stays.
        for mut entry in std::mem::take(&mut self.entries).into_iter().rev() {
            if entry.giving_up().iter().all(|decision| decisions.was_made_since(*decision, entry.known_at)) {
                continue;
            }
            match entry.find_in(file) {
                None if entry.is_whole() => {
                    let is_latest = missing.insert(Subject::contact(&entry.id, &entry.known()));
                    if !is_latest {
                        continue;
                    }
                    missing_ids.insert(entry.id.clone());
                }
                // The contact has gone since without being missed, and what they had lost goes with them.
                None if !missing_ids.contains(&entry.id) => continue,
                None => {}
                Some(present) => {
                    if entry.is_whole() {
                        entry.repairs = entry.repairs_for(&present, decisions, true);
                    }
                    entry.repairs.retain(|repair| is_needed(repair, &present));
                    if entry.repairs.is_empty() {
                        continue;
                    }
                }
            }
            kept.push(entry);
        }
        kept.reverse();
        if kept.iter().all(|entry| entry.is_whole() && entry.is_archived) {
            *self = Self::default();
        } else {
            self.entries = kept;
        }
    }
}

fn is_needed(repair: &FieldChange, present: &Object) -> bool {
    let mut repaired = present.clone();
    repair.apply(&mut repaired);
    repaired != *present
}

impl Edit {
    /// Puts back what was lost, beside whatever has changed since.
    pub fn put_back(&mut self, losses: &Losses, now: chrono::DateTime<chrono::Utc>) {
        let find = |edit: &Self, entry: &Entry| staleness::find(&entry.id, &entry.known(), |id| edit.record(id));
        let (mut whole, partial): (Vec<_>, Vec<_>) = losses.entries.iter().partition(|entry| entry.is_whole());
        whole.retain(|entry| find(self, entry).is_none());
        // Those whose id a namesake has taken come last, so that their new ids are nobody's old ones.
        whole.sort_by_key(|entry| self.roster().get(&entry.id).is_some());
        for entry in whole {
            let id = self.insert(&entry.id, entry.known(), now);
            for address in &entry.owned {
                self.prefer_owner(address, &id);
            }
        }
        for entry in partial {
            let Some((id, _)) = find(self, entry) else { continue };
            self.rewrite(&id, now, |record| {
                for repair in &entry.repairs {
                    repair.apply(record);
                }
                record.set("updatedAt", raw::quote_time(now));
            });
        }
        for (name, change) in &losses.sections {
            self.update_section(name, |section| change.apply(section));
        }
    }
}
