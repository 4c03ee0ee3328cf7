//! Upkeep that any process may do, and that is cheap when none is due.

use chrono::Duration;

use super::Service;
use crate::error::Result;
use crate::roster::Patch;
use crate::store::Fact;

const KEEP_EVENTS: Duration = Duration::days(7);

impl Service {
    pub(super) fn do_chores(&self) -> Result<()> {
        self.prune()?;
        self.bring_roster_up_to_date()
    }

    fn prune(&self) -> Result<()> {
        if self.read(|db| db.since(Fact::PrunedAt))?.abs() < Duration::hours(6) {
            return Ok(());
        }
        self.write(|db| {
            db.prune_outbox()?;
            if db.prune_events(db.now - KEEP_EVENTS)? { db.stamp(Fact::PrunedAt) } else { Ok(()) }
        })
    }

    /// Writes `lastContactAt` at most once a minute, and finishes any change that a crash cut off.
    fn bring_roster_up_to_date(&self) -> Result<()> {
        let (cut_off, contacts, through) = self.read(|db| {
            let (after, through) = (db.fact(Fact::RosterTouchedThrough)?, db.last_position()?);
            let due = through > after && db.since(Fact::RosterTouchedAt)?.abs() >= Duration::minutes(1);
            let contacts = if due { db.last_contacts_after(after)? } else { Vec::new() };
            Ok((!db.unapplied_roster_changes::<Patch>(&self.roster_name())?.is_empty(), contacts, through))
        })?;
        let roster = self.profile.roster.read();
        let touched: Vec<_> =
            contacts.iter().filter_map(|(address, at)| Some((&roster.owner(address)?.id, *at))).collect();
        if !contacts.is_empty() {
            self.write(|db| db.stamp(Fact::RosterTouchedAt))?;
        }
        if (cut_off || !touched.is_empty()) && self.roster_trouble().is_none() {
            self.change_roster(|edit, _, _| {
                touched.iter().for_each(|(id, at)| edit.touch(id, *at));
                Ok(())
            })?;
        }
        if contacts.is_empty() { Ok(()) } else { self.write(|db| db.set_fact(Fact::RosterTouchedThrough, through)) }
    }
}
