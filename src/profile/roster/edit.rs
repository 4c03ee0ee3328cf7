//! Changes to the roster, made under its lock. Dropping an [`Edit`] discards them.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use chrono::{DateTime, Utc};
use serde_json::Value;

use super::cache::Loaded;
use super::disk::Lock;
use super::patch::{self, Change};
use super::raw::{self, Object};
use super::rendering::Rendering;
use super::{Contact, ContactId, Patch, Roster, RosterError, RosterFile, Status, record, section};

/// How often a commit starts over because a program that takes no lock wrote first.
const ATTEMPTS: usize = 5;

pub struct Edit {
    file: RosterFile,
    lock: Lock,
    base: Loaded,
    roster: Arc<Roster>,
    /// The contacts that were added or changed, by position.
    records: BTreeMap<usize, Object>,
    /// The latest time that we were given.
    now: DateTime<Utc>,
}

impl Edit {
    pub(super) fn new(file: RosterFile, lock: Lock, base: Loaded) -> Self {
        let roster = Arc::clone(&base.roster);
        Self { file, lock, base, roster, records: BTreeMap::new(), now: DateTime::default() }
    }

    /// The roster with the edits so far.
    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// The same, to keep.
    pub fn snapshot(&self) -> Arc<Roster> {
        Arc::clone(&self.roster)
    }

    /// Ignores the contact's id, and makes a free one from its name.
    pub fn add(&mut self, contact: Contact, now: DateTime<Utc>) -> ContactId {
        let contact = Contact { id: self.roster.free_id(&contact.name), ..contact };
        self.now = self.now.max(now);
        self.put(self.roster.count(), record::create(&contact, now));
        contact.id
    }

    /// Writes the fields that `change` changes, and `updatedAt` if there are any. An unknown id changes nothing.
    pub fn update(&mut self, id: &ContactId, now: DateTime<Utc>, change: impl FnOnce(&mut Contact)) {
        let Some(before) = self.roster.get(id).cloned() else { return };
        let mut after = Contact::clone(&before);
        change(&mut after);
        self.rewrite(id, now, |record| {
            let former = record.clone();
            record::write_changes(record, &before, &after);
            if *record != former {
                record.set("updatedAt", raw::quote_time(now));
            }
        });
    }

    /// Moves `lastContactAt` forwards, never back.
    pub fn touch(&mut self, id: &ContactId, at: DateTime<Utc>) {
        if self.roster.get(id).is_some_and(|contact| contact.last_contact_at < Some(at)) {
            self.rewrite(id, at, |record| record.set("lastContactAt", raw::quote_time(at)));
        }
    }

    /// Changes one of the parts beside the contacts. One that the file lacks starts with its defaults.
    pub fn update_section(&mut self, name: &str, change: impl FnOnce(&mut Value)) {
        let Some(name) = section::NAMES.into_iter().find(|known| *known == name) else { return };
        // What cannot be read is not overwritten.
        let Some(before) = self.roster.section_or_default(name) else { return };
        let mut after = before.clone();
        change(&mut after);
        if after != before {
            Arc::make_mut(&mut self.roster)
                .sections
                .insert(name.into(), format!("{after:#}").replace('\n', "\n  ").into());
        }
    }

    /// The positions of the contacts that were added or changed so far, in rising order.
    pub fn changed_positions(&self) -> Vec<usize> {
        self.records.keys().copied().collect()
    }

    /// Everything changed so far.
    pub fn patch(&self) -> Patch {
        let changes = self.records.iter().filter_map(|(&position, record)| {
            let id = self.roster.at(position).id.clone();
            let Some(original) = self.base.record_at(position) else {
                return Some(Change::Added { id, record: record.to_json(record::DEPTH) });
            };
            let fields = patch::differences(&original, record);
            (!fields.is_empty()).then_some(Change::Updated { id, fields })
        });
        let was = &self.base.roster;
        let is = &self.roster;
        let sections = section::NAMES.into_iter().filter(|name| was.sections.get(*name) != is.sections.get(*name));
        let sections = sections.map(|name| Change::Section {
            name: name.into(),
            values: section::differences(&[], &was.section(name), &is.section(name)),
        });
        let owners = is.shared.keys().filter_map(|address| {
            let before = was.owner(address)?.id.clone();
            let after = is.owner(address)?.id.clone();
            (before != after).then(|| Change::Owner { address: address.to_string(), before, after })
        });
        Patch { at: self.now, changes: changes.chain(sections).chain(owners).collect() }
    }

    /// Makes the patch's changes that are still to be made, around whatever other programs have changed since.
    pub fn apply(&mut self, patch: &Patch) {
        self.now = self.now.max(patch.at);
        let mut placed = HashSet::new();
        for change in &patch.changes {
            match change {
                Change::Added { id, record } => {
                    if let Some(record) = Object::parse(record) {
                        placed.insert(self.place(id, record, &placed));
                    }
                }
                Change::Updated { id, fields } => {
                    self.rewrite(id, patch.at, |record| {
                        for field in fields.iter() {
                            field.apply(record);
                        }
                    });
                }
                Change::Section { name, values } => {
                    self.update_section(name, |section| {
                        for value in values.iter() {
                            value.apply(section);
                        }
                    });
                }
                Change::Owner { address, after, .. } => self.prefer_owner(address, after),
            }
        }
    }

    /// Undoes a patch, around whatever has changed since. A contact that it added is archived.
    pub fn take_back(&mut self, patch: &Patch, now: DateTime<Utc>) {
        let mut changes = Vec::new();
        for change in patch.changes.iter().cloned() {
            match change {
                Change::Added { id, record } => {
                    let both = Object::parse(&record).zip(self.record(&id));
                    if both.is_some_and(|(added, present)| patch::is_same_contact(&added, &present)) {
                        self.update(&id, now, |contact| contact.status = Status::Archived);
                    }
                }
                Change::Updated { id, fields } => {
                    changes.push(Change::Updated { id, fields: fields.iter().map(|field| field.reversed()).collect() });
                }
                Change::Section { name, values } => {
                    changes
                        .push(Change::Section { name, values: values.iter().map(|value| value.reversed()).collect() });
                }
                Change::Owner { address, before, after } => {
                    changes.push(Change::Owner { address, before: after, after: before })
                }
            }
        }
        self.apply(&Patch { at: now, changes });
    }

    pub(super) fn prefer_owner(&mut self, address: &str, id: &ContactId) {
        Arc::make_mut(&mut self.roster).prefer_owner(address, id);
    }

    pub(super) fn record(&self, id: &ContactId) -> Option<Object> {
        self.current(self.roster.position(id)?)
    }

    /// Writes the file, unless nothing changed.
    pub fn commit(mut self) -> Result<(), RosterError> {
        let patch = self.patch();
        let mut changed = !patch.is_empty();
        for _ in 0..ATTEMPTS {
            if !changed || self.write(&patch)? {
                return Ok(());
            }
            let base = self.file.load_for_editing()?;
            self = Self::new(self.file, self.lock, base);
            self.apply(&patch);
            changed = !self.patch().is_empty();
        }
        Err(RosterError::Busy { path: self.file.path().into() })
    }

    /// False if another program wrote the file after we read it.
    fn write(&mut self, patch: &Patch) -> Result<bool, RosterError> {
        for position in self.base.layout.incomplete.clone() {
            if let Some(mut record) = self.current(position) {
                record::fill_times(&mut record, self.now);
                self.put(position, record);
            }
        }
        self.file.recovery_files().record(&patch.decisions())?;
        let Loaded { text, layout, .. } = &self.base;
        let new = Rendering { text, layout, roster: &self.roster, changed: &self.records }.render(self.now);
        self.file.save(&self.lock, &self.base, new, &self.roster)
    }

    /// Adds a whole record, under the id that it wants or else the first numbered one that is free.
    pub(super) fn insert(&mut self, wanted: &ContactId, mut record: Object, now: DateTime<Utc>) -> ContactId {
        let mut ids = std::iter::once(wanted.clone()).chain((2..).map(|number| wanted.numbered(number)));
        let id = ids.find(|id| self.roster.position(id).is_none()).unwrap_or_default();
        record.set("id", raw::quote(id.as_str()));
        record::fill_times(&mut record, now);
        self.now = self.now.max(now);
        self.put(self.roster.count(), record);
        id
    }

    /// Finds the contact that a patch added, or adds it under the first id that is free. Returns its position.
    fn place(&mut self, wanted: &ContactId, mut record: Object, placed: &HashSet<usize>) -> usize {
        let mut id = wanted.clone();
        let mut number = 1;
        while let Some(position) = self.roster.position(&id) {
            let is_ours = self.current(position).is_some_and(|present| patch::is_same_contact(&record, &present));
            if is_ours && !placed.contains(&position) {
                return position;
            }
            number += 1;
            id = wanted.numbered(number);
        }
        let position = self.roster.count();
        record.set("id", raw::quote(id.as_str()));
        self.put(position, record);
        position
    }

    pub(super) fn rewrite(&mut self, id: &ContactId, now: DateTime<Utc>, change: impl FnOnce(&mut Object)) {
        let Some(position) = self.roster.position(id) else { return };
        let Some(mut record) = self.current(position) else { return };
        let former = record.clone();
        change(&mut record);
        if record != former {
            self.now = self.now.max(now);
            self.put(position, record);
        }
    }

    /// The contact is read back from its record, so memory and the file cannot disagree.
    fn put(&mut self, position: usize, record: Object) {
        Arc::make_mut(&mut self.roster).put(position, record::read(record.members()).0);
        self.records.insert(position, record);
    }

    fn current(&self, position: usize) -> Option<Object> {
        self.records.get(&position).cloned().or_else(|| self.base.record_at(position))
    }
}
