//! The one way that the roster changes: recorded in the database first, then applied to the file, and undoable.

use std::fs::File;
use std::sync::Arc;

use serde_json::{Value, json};

use super::context::Context;
use super::database::Db;
use super::roster::{Edit, Patch, Roster, RosterError};
use crate::api::event::{Event, EventType};
use crate::api::{ContactChange, RosterUndo};
use crate::error::{Error, Result};
use crate::profile::database::StateKey;
use crate::suspend::{self, Postponed};
use crate::text;
use crate::time::Time;

/// A change under way, with the locks on the file and on the journal.
pub struct RosterChange {
    edit: Edit,
    _journal: JournalLock,
    /// Its key in the journal, and its description there.
    journalled: Option<(i64, Value)>,
    /// The entry that it takes back.
    undoes: Option<i64>,
}

/// Keeps the journal and the file in step. Every change to contacts waits for it, so Ctrl-Z does too.
pub struct JournalLock {
    _held: File,
    _not_now: Postponed,
}

/// What `undo` took back.
#[derive(Debug, Clone)]
pub struct Undone {
    /// The kind of the change's first event, and the contact that it named, if that was one.
    pub kind: String,
    pub name: Option<String>,
    /// How many contacts it named.
    count: u64,
    /// False when the roster had since been changed so that nothing was left to take back.
    pub changed: bool,
}

impl std::fmt::Display for Undone {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let key = match (EventType::named(&self.kind), &self.name) {
            _ if !self.changed => key!("undo.nothing_left"),
            (Some(EventType::ContactsImported), _) => key!("import.undone"),
            (Some(EventType::ContactMerged), None) if self.count > 1 => key!("contacts.undone_merges"),
            (Some(EventType::ContactRemoved), None) if self.count > 1 => key!("contacts.undone_removals"),
            (_, None) if self.count > 1 => key!("contacts.undone"),
            (_, None) => key!("undo.other"),
            (Some(EventType::ContactAdded), _) => key!("undo.added"),
            (Some(EventType::ContactMerged), _) => key!("undo.merged"),
            _ => key!("undo.changed"),
        };
        let name = text::inert_line(self.name.as_deref().unwrap_or_default());
        formatter.write_str(&tr!(key, name = name, count = self.count))
    }
}

impl From<RosterError> for Error {
    fn from(error: RosterError) -> Self {
        Self::unavailable(match error {
            RosterError::Unreadable { path, reason } => {
                tr!("roster.unreadable", path = path.display(), reason = reason)
            }
            RosterError::NewerVersion { path, version } => {
                tr!("roster.newer", path = path.display(), version = version)
            }
            RosterError::Busy { path } => tr!("roster.busy", path = path.display()),
            RosterError::Write { path, reason } => tr!("roster.write", path = path.display(), reason = reason),
        })
    }
}

impl Context {
    /// Adds the `lastContactAt` times that are waiting for their minute to a change that is being written anyway.
    pub fn add_last_contacts(&self, edit: &mut Edit) -> Result<()> {
        for (address, at) in self.read(|db| db.last_contacts_after(db.state(StateKey::RosterTouchedThrough)?))? {
            if let Some(id) = edit.roster().owner(&address).map(|contact| contact.id.clone()) {
                edit.touch(&id, at);
            }
        }
        Ok(())
    }

    /// Runs `change` on a fresh read of the roster, under its lock. A change that a crash cut off is finished first.
    ///
    /// A change that pushes an event is the user's: it is journalled, and `undo` can take it back. One without is
    /// bookkeeping that can be worked out again, such as `lastContactAt`.
    pub fn change_roster<T>(&self, change: impl FnOnce(&mut Edit, Time, &mut Vec<Event>) -> Result<T>) -> Result<T> {
        let mut open = self.begin_roster_change()?;
        let now = chrono::Utc::now();
        let mut events = Vec::new();
        let result = change(&mut open.edit, now, &mut events)?;
        if !events.is_empty() && !open.edit.patch().is_empty() {
            super::duplicates::update_hints(&mut open.edit, now);
            let count = events.iter().filter(|event| event.payload::<ContactChange>().is_some()).count();
            let only = events[0].payload::<ContactChange>().filter(|_| count == 1);
            let about =
                json!({ "kind": events[0].name(), "name": only.map(|it| it.contact.name.clone()), "count": count });
            self.journal(&mut open, about, events)?;
        }
        self.end_roster_change(open)?;
        Ok(result)
    }

    /// Takes back the latest change to the roster that has not been taken back, around what others changed since.
    pub fn undo(&self) -> Result<Undone> {
        self.undo_change(None)
    }

    /// The key of the change that [`Context::undo`] would take back.
    pub fn latest_roster_change(&self) -> Result<Option<i64>> {
        self.read(|db| db.latest_undoable_roster_change(&self.roster_name()))
    }

    /// Like [`Context::undo`], for the change with this key if one is given.
    pub fn undo_change(&self, key: Option<i64>) -> Result<Undone> {
        let mut open = self.begin_roster_change()?;
        let nothing = || Error::failed(phrase!("undo.nothing"));
        let key = key.or(self.latest_roster_change()?).ok_or_else(nothing)?;
        let (patch, about) = self.read(|db| db.undoable_roster_change::<Patch>(key))?.ok_or_else(nothing)?;
        open.edit.take_back(&patch, chrono::Utc::now());
        let text = |field: &str| about[field].as_str().map(String::from);
        let changed = !open.edit.patch().is_empty();
        let count = about["count"].as_u64().unwrap_or_default();
        let undone = Undone { kind: text("kind").unwrap_or_default(), name: text("name"), count, changed };
        let event = Event::RosterUndone(RosterUndo { kind: undone.kind.clone(), name: undone.name.clone() });
        self.journal(&mut open, Value::Null, vec![event])?;
        self.end_roster_change(RosterChange { undoes: Some(key), ..open })?;
        Ok(undone)
    }

    /// The roster, with any change that this context's transaction has yet to write.
    pub fn roster(&self) -> Arc<Roster> {
        if let Some(transaction) = &self.transaction
            && let Some(change) = &*transaction.roster.borrow()
        {
            return change.edit.snapshot();
        }
        self.roster_file().read()
    }

    fn begin_roster_change(&self) -> Result<RosterChange> {
        if let Some(transaction) = &self.transaction {
            if let Some(open) = transaction.roster.take() {
                return Ok(open);
            }
            if transaction.is_open() {
                transaction.must_lock_roster_first.set(true);
                return Err(RosterError::Busy { path: self.roster_file().path().into() }.into());
            }
        }
        self.lock_roster()
    }

    pub fn lock_journal(&self) -> Result<JournalLock> {
        let not_now = suspend::postpone();
        Ok(JournalLock { _held: self.lock("roster")?, _not_now: not_now })
    }

    pub fn lock_roster(&self) -> Result<RosterChange> {
        let journal = self.lock_journal()?;
        let mut edit = self.roster_file().edit()?;
        let file = self.roster_name();
        let cut_off: Vec<Patch> = self.read(|db| db.unapplied_roster_changes(&file))?;
        if !cut_off.is_empty() {
            for patch in &cut_off {
                edit.apply(patch);
            }
            edit.commit()?;
            // The file is written, so this stands whatever becomes of the change that follows.
            self.store()?.write(|db| db.mark_roster_changes_applied(&file))?;
            self.signal().ring();
            edit = self.roster_file().edit()?;
        }
        Ok(RosterChange { edit, _journal: journal, journalled: None, undoes: None })
    }

    /// `about` describes the change for `undo`, or is null for one that cannot be undone.
    fn journal(&self, open: &mut RosterChange, about: Value, events: Vec<Event>) -> Result<()> {
        // The patch holds the whole edit, so it replaces the entry of an earlier step.
        let (earlier, about) = open.journalled.take().map_or((None, about), |(key, about)| (Some(key), about));
        let key = self.write(|db| {
            if let Some(key) = earlier {
                db.forget_roster_change(key)?;
            }
            for event in events {
                let name = event.payload::<ContactChange>().map(|change| change.contact.name.as_str());
                self.audit_change(db, event.name(), name.unwrap_or_default(), "")?;
                db.log(event)?;
            }
            db.record_roster_change(&self.roster_name(), &open.edit.patch(), &about)
        })?;
        open.journalled = Some((key, about));
        Ok(())
    }

    fn end_roster_change(&self, open: RosterChange) -> Result<()> {
        if let Some(transaction) = &self.transaction {
            transaction.roster.replace(Some(open));
            return Ok(());
        }
        self.write_roster(open, |_| Ok(()))
    }

    /// Writes the file, once the journal is on disk. If that fails, `take_back` commits with the entry's removal.
    pub fn write_roster(&self, open: RosterChange, take_back: impl FnOnce(&Db) -> Result<()>) -> Result<()> {
        let RosterChange { mut edit, _journal, journalled, undoes } = open;
        let Some((key, _)) = journalled else {
            // The roster's error is the one to report.
            return Ok(edit.commit().inspect_err(|_| drop(self.store().and_then(|store| store.write(take_back))))?);
        };
        let written = self.add_last_contacts(&mut edit).and_then(|()| Ok(edit.commit()?));
        self.write(|db| {
            // A change that is reported as failed must not come back later.
            if written.is_err() {
                db.forget_roster_change(key)?;
                return take_back(db);
            }
            db.mark_roster_changes_applied(&self.roster_name())?;
            if let Some(key) = undoes {
                db.forget_roster_change(key)?;
            }
            Ok(())
        })?;
        written
    }

    /// The journal's name for the roster in use, since `--roster` may name another next time.
    pub fn roster_name(&self) -> String {
        let path = self.roster_file().path();
        std::path::absolute(path).unwrap_or_else(|_| path.to_owned()).display().to_string()
    }
}
