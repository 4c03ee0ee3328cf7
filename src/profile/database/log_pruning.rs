//! Keeping the event log from growing for ever, whoever has stopped reading it.

use chrono::Duration;

use super::damage::{salvage, salvage_event_type};
use super::state::StateKey;
use super::{Db, limit};
use crate::api::event::EventType;
use crate::error::Result;
use crate::time::Time;

/// Pruning goes in steps, so that it never holds up a message for long.
const PRUNED_AT_ONCE: usize = 5_000;
/// How much longer an event stays for a reader, or the engine, that has not passed it.
const LONGEST_HOLD: Duration = Duration::days(30);

/// The kinds of event that bring a message.
pub fn mail_kinds() -> [&'static str; 2] {
    [EventType::MessageReceived.name(), EventType::MessageUnverified.name()]
}

struct Dropped {
    position: i64,
    kind: String,
    message: Option<i64>,
}

impl Db<'_> {
    /// How much of the time up to now no earlier pruning has seen. Nothing expires in it, since the clock may be ahead.
    pub fn unconfirmed_time(&self) -> Result<chrono::Duration> {
        Ok(self.since(StateKey::PrunedAt)?.max(chrono::Duration::zero()))
    }

    /// Drops the events from before a time. A reader holds them back for a while, and after that only its mail is kept
    /// for it. Returns whether it got through them all.
    pub fn prune_events(&self, before: Time) -> Result<bool> {
        let before = before - self.unconfirmed_time()?;
        let slowest_reader = self.value("SELECT min(value) FROM facts WHERE name GLOB 'reader:*'", [])?;
        let slowest_reader = slowest_reader.unwrap_or(i64::MAX);
        let engine = self.find_state(StateKey::EnginePosition)?.unwrap_or(i64::MAX);
        let passed = self.drop_events(before, slowest_reader.min(engine))?;
        let held = self.drop_events(before - LONGEST_HOLD, i64::MAX)?;
        for event in held.iter().filter(|it| it.position > slowest_reader && mail_kinds().contains(&it.kind.as_str())) {
            let sql = "INSERT OR IGNORE INTO kept_mail SELECT ?, ?, position FROM messages WHERE position = ?";
            self.run(sql, (event.position, &event.kind, event.message))?;
        }
        let sql =
            "DELETE FROM kept_mail WHERE position IN (SELECT position FROM kept_mail WHERE position <= ? LIMIT ?)";
        let read = self.run(sql, (slowest_reader, limit(PRUNED_AT_ONCE)))?;
        Ok(passed.len().max(held.len()).max(read) < PRUNED_AT_ONCE)
    }

    /// One that only looks old, since it comes after one that is not, stays.
    fn drop_events(&self, before: Time, through: i64) -> Result<Vec<Dropped>> {
        let sql = "WITH oldest AS (SELECT position, at FROM events WHERE position <= ?4 ORDER BY position LIMIT ?2)
                   DELETE FROM events WHERE position IN (
                       SELECT position FROM oldest WHERE at < ?1
                       AND position <= coalesce((SELECT min(position) FROM oldest WHERE at BETWEEN ?1 AND ?3), position))
                   RETURNING position, kind, message";
        let params = (before.timestamp_millis(), limit(PRUNED_AT_ONCE), self.now.timestamp_millis(), through);
        self.all(sql, params, |row| {
            Ok(Dropped { position: row.get(0)?, kind: salvage_event_type(row, 1), message: salvage(row, 2) })
        })
    }

    /// Where a new reader starts, which is after all that is kept for older ones.
    pub fn end_of_kept_mail(&self) -> Result<i64> {
        Ok(self.value("SELECT max(position) FROM kept_mail", [])?.unwrap_or(0))
    }
}
