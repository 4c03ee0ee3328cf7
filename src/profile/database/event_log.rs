//! The event log. Every change appends to it in its own transaction.

use super::audit::{Audit, Outcome};
use super::columns::Json;
use super::damage::{salvage, salvage_event_type};
use super::state::StateKey;
use super::{Db, limit};
use crate::api::event;
use crate::api::event::{Cause, Event, EventType, LogEntry, Warning};
use crate::error::Result;
use crate::time::Time;

/// Pruning goes in steps, so that it never holds up a message for long.
const PRUNED_AT_ONCE: i64 = 5_000;

/// The columns that [`log_entry`] reads.
pub const ENTRY: &str = "position, kind, peer, message, events.payload, group_id";

/// As much as can be read of the entry whose columns begin at `first`.
pub fn log_entry(row: &rusqlite::Row, first: usize) -> rusqlite::Result<LogEntry> {
    let name = salvage_event_type(row, first + 1);
    let payload = salvage(row, first + 4).map(|Json(payload)| payload).unwrap_or_default();
    Ok(LogEntry {
        position: row.get(first)?,
        peer: salvage(row, first + 2),
        group: salvage(row, first + 5),
        message: salvage(row, first + 3),
        event: Event::from_stored(&name, payload),
    })
}

impl Db<'_> {
    /// Tells the user something, in whichever front end is running.
    pub fn warn(&self, text: String) -> Result<()> {
        self.log(Event::Warned(Warning { text }))
    }

    pub fn log(&self, entry: impl Into<LogEntry>) -> Result<()> {
        let entry = entry.into();
        // The sender acts for nobody, so a message's fate takes its cause from the message.
        let inherited = match (&entry.event, entry.message) {
            (Event::MessageSent | Event::MessageFailed(_), Some(message)) => self.cause_of_message(message)?,
            _ => return self.log_caused(entry, self.cause).map(drop),
        };
        self.log_caused(entry, inherited.as_ref())?;
        Ok(())
    }

    /// Keeps the events after a position from starting anything.
    pub fn mark_events_as_repeats(&self, after: i64) -> Result<()> {
        self.run("UPDATE events SET is_repeat = 1 WHERE position > ?", [after])?;
        Ok(())
    }

    /// For a transaction whose events have different causes. Returns the event's position.
    pub fn log_caused(&self, entry: impl Into<LogEntry>, cause: Option<&Cause>) -> Result<i64> {
        let LogEntry { peer, group, message, event, .. } = entry.into();
        if event.event_type().is_some_and(EventType::is_public) {
            self.audit_depth(event.name(), cause)?;
        }
        let payload = Some(event.stored_payload()?).filter(|payload| !payload.is_null()).map(Json);
        let id = cause.map(|it| &it.event_id);
        let depth = cause.map_or(0, |it| it.depth.saturating_add(1));
        let sql = "INSERT INTO events (kind, at, peer, message, payload, cause, depth, group_id)
                   VALUES (?, ?, ?, ?, ?, ?, ?, ?)";
        self.insert(sql, (event.name(), self.now.timestamp_millis(), peer, message, payload, id, depth, group))
    }

    /// Records that an event ends its chain, if it does.
    pub fn audit_depth(&self, event_type: &str, cause: Option<&Cause>) -> Result<()> {
        let Some(cause) = cause.filter(|cause| cause.depth >= event::DEEPEST) else { return Ok(()) };
        let detail = tr!("publishing.too_deep", most = event::DEEPEST, cause = cause.event_id);
        self.audit(&Audit::new(None, "chain", event_type, Outcome::Refused, &detail))
    }

    fn cause_of_message(&self, message: i64) -> Result<Option<Cause>> {
        let sql = "SELECT cause, depth - 1 FROM events WHERE message = ? AND kind = ? AND cause IS NOT NULL";
        self.one(sql, (message, EventType::MessageQueued.name()), |row| {
            Ok(Cause { event_id: row.get(0)?, depth: row.get(1)? })
        })
    }

    pub fn events_after(&self, position: i64, most: usize) -> Result<Vec<LogEntry>> {
        self.events_where("position > ? ORDER BY position LIMIT ?", (position, limit(most)))
    }

    pub fn events_of_type(&self, event_type: EventType, after: i64) -> Result<Vec<Event>> {
        let entries = self.events_where("position > ? AND kind = ? ORDER BY position", (after, event_type.name()))?;
        Ok(entries.into_iter().map(|entry| entry.event).collect())
    }

    fn events_where(&self, condition: &str, params: impl rusqlite::Params) -> Result<Vec<LogEntry>> {
        self.all(&format!("SELECT {ENTRY} FROM events WHERE {condition}"), params, |row| log_entry(row, 0))
    }

    pub fn last_event(&self) -> Result<i64> {
        Ok(self.value("SELECT seq FROM sqlite_sequence WHERE name = 'events'", [])?.unwrap_or(0))
    }

    /// How much of the time up to now no earlier pruning has seen. Nothing expires in it, since the clock may be ahead.
    pub fn unconfirmed_time(&self) -> Result<chrono::Duration> {
        Ok(self.since(StateKey::PrunedAt)?.max(chrono::Duration::zero()))
    }

    /// Drops old events that every named reader has passed. One that only looks old, since it comes after one that is
    /// not, stays. Returns whether it got through them all.
    pub fn prune_events(&self, before: Time) -> Result<bool> {
        let sql = "DELETE FROM events
                   WHERE position IN (SELECT position FROM events ORDER BY position LIMIT ?2) AND at < ?1
                   AND position <= coalesce((SELECT position FROM events WHERE at BETWEEN ?1 AND ?3
                                             ORDER BY position LIMIT 1), position)
                   AND position <= coalesce((SELECT min(value) FROM facts
                                             WHERE name GLOB 'reader:*' OR name = 'engine_position'), position)";
        let before = before - self.unconfirmed_time()?;
        let pruned = self.run(sql, (before.timestamp_millis(), PRUNED_AT_ONCE, self.now.timestamp_millis()))?;
        Ok(limit(pruned) < PRUNED_AT_ONCE)
    }
}
