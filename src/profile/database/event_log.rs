//! The event log. Every change appends to it in its own transaction.

use super::audit::{Audit, Outcome};
use super::columns::Json;
use super::damage::{salvage, salvage_event_type};
use super::state::StateKey;
use super::{Db, limit};
use crate::api::event;
use crate::api::event::{Cause, Event};
use crate::error::Result;
use crate::time::Time;

/// Pruning goes in steps, so that it never holds up a message for long.
const PRUNED_AT_ONCE: i64 = 5_000;

impl Db<'_> {
    /// Tells the user something, in whichever front end is running.
    pub fn warn(&self, text: String) -> Result<()> {
        self.log(Event::new(event::WARNED).with(serde_json::json!({ "text": text })))
    }

    pub fn log(&self, event: Event) -> Result<()> {
        // The courier acts for nobody, so a message's fate takes its cause from the message.
        let inherited = match (event.kind.as_str(), event.message) {
            (event::MESSAGE_SENT | event::MESSAGE_FAILED, Some(message)) => self.cause_of_message(message)?,
            _ => return self.log_caused(event, self.cause).map(drop),
        };
        self.log_caused(event, inherited.as_ref())?;
        Ok(())
    }

    /// For a transaction whose events have different causes. Returns the event's position.
    pub fn log_caused(&self, event: Event, cause: Option<&Cause>) -> Result<i64> {
        if event::OWN.contains(&event.kind.as_str()) {
            self.audit_depth(&event.kind, cause)?;
        }
        let payload = (!event.payload.is_null()).then_some(Json(&event.payload));
        let id = cause.map(|it| &it.event_id);
        let depth = cause.map_or(0, |it| it.depth.saturating_add(1));
        let sql = "INSERT INTO events (kind, at, peer, message, payload, cause, depth) VALUES (?, ?, ?, ?, ?, ?, ?)";
        self.insert(sql, (&event.kind, self.now.timestamp_millis(), &event.peer, event.message, payload, id, depth))
    }

    /// Records that an event ends its chain, if it does.
    pub fn audit_depth(&self, event_type: &str, cause: Option<&Cause>) -> Result<()> {
        let Some(cause) = cause.filter(|cause| cause.depth >= event::DEEPEST) else { return Ok(()) };
        let detail = tr!("publishing.too_deep", most = event::DEEPEST, cause = cause.event_id);
        self.audit(&Audit::new(None, "chain", event_type, Outcome::Refused, &detail))
    }

    fn cause_of_message(&self, message: i64) -> Result<Option<Cause>> {
        let sql = "SELECT cause, depth - 1 FROM events WHERE message = ? AND kind = ? AND cause IS NOT NULL";
        self.one(sql, (message, event::MESSAGE_QUEUED), |row| Ok(Cause { event_id: row.get(0)?, depth: row.get(1)? }))
    }

    pub fn events_after(&self, position: i64, most: usize) -> Result<Vec<Event>> {
        self.events_where("position > ? ORDER BY position LIMIT ?", (position, limit(most)))
    }

    pub fn events_of_kind(&self, kind: &str, after: i64) -> Result<Vec<Event>> {
        self.events_where("position > ? AND kind = ? ORDER BY position", (after, kind))
    }

    fn events_where(&self, condition: &str, params: impl rusqlite::Params) -> Result<Vec<Event>> {
        let sql = format!("SELECT position, kind, peer, message, payload FROM events WHERE {condition}");
        self.all(&sql, params, |row| {
            Ok(Event {
                position: row.get(0)?,
                kind: salvage_event_type(row, 1),
                peer: salvage(row, 2),
                message: salvage(row, 3),
                payload: salvage(row, 4).map(|Json(payload)| payload).unwrap_or_default(),
            })
        })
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
