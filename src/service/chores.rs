//! Upkeep that any process may do, and that is cheap when none is due.

use std::sync::PoisonError;

use chrono::Duration;

use super::Service;
use crate::error::Result;
use crate::roster::{Edit, Patch};
use crate::store::Fact;

impl Service {
    /// A task that fails is logged, and stops neither the others nor a command whose mail has moved.
    pub(super) fn do_chores(&self) {
        self.note_upkeep("pruning", self.prune());
        self.let_time_pass();
        self.note_upkeep("roster", self.bring_roster_up_to_date());
        self.note_upkeep("scratch", self.clear_scratch());
    }

    pub(super) fn let_time_pass(&self) {
        for protocol in super::protocol::all() {
            self.note_upkeep(protocol.name(), protocol.time_passed(self));
        }
    }

    /// A task is tried every second, so only the first failure in a row is logged.
    fn note_upkeep(&self, task: &'static str, outcome: Result<()>) {
        let mut failing = self.profile.failing_upkeep.lock().unwrap_or_else(PoisonError::into_inner);
        match outcome {
            Ok(()) => {
                failing.remove(task);
            }
            Err(error) if failing.insert(task) => tracing::warn!(task, %error, "upkeep failed"),
            Err(_) => {}
        }
    }

    fn prune(&self) -> Result<()> {
        if self.read(|db| db.since(Fact::PrunedAt))?.abs() < Duration::hours(6) {
            return Ok(());
        }
        self.write(|db| {
            db.prune_outbox()?;
            let oldest = db.now - self.settings().automation.events_kept();
            let is_through = [db.prune_markers()?, db.prune_events(oldest)?] == [true; 2];
            if is_through { db.stamp(Fact::PrunedAt) } else { Ok(()) }
        })
    }

    /// Adds the `lastContactAt` times that are waiting for their minute to a change that is being written anyway.
    pub(super) fn add_last_contacts(&self, edit: &mut Edit) -> Result<()> {
        for (address, at) in self.read(|db| db.last_contacts_after(db.fact(Fact::RosterTouchedThrough)?))? {
            if let Some(id) = edit.roster().owner(&address).map(|contact| contact.id.clone()) {
                edit.touch(&id, at);
            }
        }
        Ok(())
    }

    /// Writes `lastContactAt` at most once a minute, and finishes any change that a crash cut off.
    fn bring_roster_up_to_date(&self) -> Result<()> {
        let (cut_off, contacts, through) = self.read(|db| {
            let after = db.fact(Fact::RosterTouchedThrough)?;
            let through = db.last_position()?;
            let due = through > after && db.since(Fact::RosterTouchedAt)?.abs() >= Duration::minutes(1);
            let contacts = if due { db.last_contacts_after(after)? } else { Vec::new() };
            Ok((!db.unapplied_roster_changes::<Patch>(&self.roster_name())?.is_empty(), contacts, through))
        })?;
        let roster = self.profile.roster.read();
        if self.roster_trouble().is_some() {
            return Ok(());
        }
        let touched = contacts.iter().any(|(address, _)| roster.owner(address).is_some());
        if touched {
            self.write(|db| db.stamp(Fact::RosterTouchedAt))?;
        }
        if cut_off || touched {
            self.change_roster(|edit, _, _| self.add_last_contacts(edit))?;
        }
        if contacts.is_empty() { Ok(()) } else { self.write(|db| db.set_fact(Fact::RosterTouchedThrough, through)) }
    }
}
