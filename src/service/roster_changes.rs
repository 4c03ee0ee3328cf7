//! The one way that the roster changes: recorded in the database first, then applied to the file, and undoable.

use serde_json::{Value, json};

use super::Service;
use crate::chat::{Event, Time, event};
use crate::error::{Error, Result};
use crate::roster::{Edit, Patch, RosterError};

/// What `undo` took back.
#[derive(Debug, Clone)]
pub struct Undone {
    /// The kind of the change's first event, and the contact that it named, if any.
    pub kind: String,
    pub name: Option<String>,
    /// False when the roster had since been changed so that nothing was left to take back.
    pub changed: bool,
}

impl std::fmt::Display for Undone {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let key = match (self.kind.as_str(), &self.name) {
            _ if !self.changed => "undo.nothing_left",
            (event::CONTACTS_IMPORTED, _) => "import.undone",
            (_, None) => "undo.other",
            (event::CONTACT_ADDED, _) => "undo.added",
            (event::CONTACT_MERGED, _) => "undo.merged",
            _ => "undo.changed",
        };
        formatter.write_str(&tr!(key, name = crate::text::inert_line(self.name.as_deref().unwrap_or_default())))
    }
}

impl From<RosterError> for Error {
    fn from(error: RosterError) -> Self {
        Self::failed(match error {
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

impl Service {
    /// Runs `change` on a fresh read of the roster, under its lock. A change that a crash cut off is finished first.
    ///
    /// A change that pushes an event is the user's: it is journalled, and `undo` can take it back. One without is
    /// bookkeeping that can be worked out again, such as `lastContactAt`.
    pub(super) fn change_roster<T>(
        &self,
        change: impl FnOnce(&mut Edit, Time, &mut Vec<Event>) -> Result<T>,
    ) -> Result<T> {
        let (_journal, mut edit) = self.begin_roster_change()?;
        let (now, mut events) = (chrono::Utc::now(), Vec::new());
        let result = change(&mut edit, now, &mut events)?;
        if events.is_empty() {
            edit.commit()?;
        } else if !edit.patch().is_empty() {
            super::duplicates::update_hints(&mut edit, now);
            let name = &events[0].payload["contact"]["name"];
            self.commit_roster_change(edit, &json!({ "kind": events[0].kind, "name": name }), events)?;
        }
        Ok(result)
    }

    /// Takes back the latest change to the roster that has not been taken back, around what others changed since.
    pub fn undo(&self) -> Result<Undone> {
        let (_journal, mut edit) = self.begin_roster_change()?;
        let latest = self.read(|db| db.last_undoable_roster_change::<Patch>(&self.roster_name()))?;
        let (key, patch, about) = latest.ok_or_else(|| Error::failed(tr!("undo.nothing")))?;
        edit.take_back(&patch, chrono::Utc::now());
        let text = |field: &str| about[field].as_str().map(String::from);
        let undone =
            Undone { kind: text("kind").unwrap_or_default(), name: text("name"), changed: !edit.patch().is_empty() };
        self.commit_roster_change(edit, &Value::Null, vec![Event::new(event::ROSTER_UNDONE).with(about)])?;
        self.write(|db| db.forget_roster_change(key))?;
        Ok(undone)
    }

    fn begin_roster_change(&self) -> Result<(impl Sized, Edit)> {
        let journal = self.lock("roster")?;
        let (mut edit, file) = (self.profile.roster.edit()?, self.roster_name());
        let cut_off: Vec<Patch> = self.read(|db| db.unapplied_roster_changes(&file))?;
        if cut_off.is_empty() {
            return Ok((journal, edit));
        }
        cut_off.iter().for_each(|patch| edit.apply(patch));
        edit.commit()?;
        self.write(|db| db.mark_roster_changes_applied(&file))?;
        Ok((journal, self.profile.roster.edit()?))
    }

    /// `about` describes the change for `undo`, or is null for one that cannot be undone.
    fn commit_roster_change(&self, mut edit: Edit, about: &Value, events: Vec<Event>) -> Result<()> {
        let file = self.roster_name();
        let key = self.write(|db| {
            events.into_iter().try_for_each(|event| db.log(event))?;
            db.record_roster_change(&file, &edit.patch(), about)
        })?;
        let written = self.add_last_contacts(&mut edit).and_then(|()| Ok(edit.commit()?));
        // A change that is reported as failed must not come back later.
        self.write(
            |db| if written.is_ok() { db.mark_roster_changes_applied(&file) } else { db.forget_roster_change(key) },
        )?;
        written
    }

    /// The journal's name for the roster in use, since `--roster` may name another next time.
    pub(super) fn roster_name(&self) -> String {
        let path = self.profile.roster.path();
        std::path::absolute(path).unwrap_or_else(|_| path.to_owned()).display().to_string()
    }
}
