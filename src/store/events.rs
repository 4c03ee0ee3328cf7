//! The event log. Every change appends to it in its own transaction.

use super::columns::Json;
use super::{Db, limit};
use crate::chat::{Event, Time};
use crate::error::Result;

/// Pruning goes in steps, so that it never holds up a message for long.
const PRUNED_AT_ONCE: i64 = 5_000;

impl Db<'_> {
    pub fn log(&self, event: Event) -> Result<()> {
        let payload = (!event.payload.is_null()).then_some(Json(&event.payload));
        let sql = "INSERT INTO events (kind, at, peer, message, payload) VALUES (?, ?, ?, ?, ?)";
        self.run(sql, (&event.kind, self.now.timestamp_millis(), &event.peer, event.message, payload)).map(drop)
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
            let payload = row.get::<_, Option<Json<_>>>(4)?.map(|json| json.0).unwrap_or_default();
            Ok(Event { position: row.get(0)?, kind: row.get(1)?, peer: row.get(2)?, message: row.get(3)?, payload })
        })
    }

    pub fn last_event(&self) -> Result<i64> {
        Ok(self.value("SELECT seq FROM sqlite_sequence WHERE name = 'events'", [])?.unwrap_or(0))
    }

    /// Drops old events that every named reader has passed. Returns whether it got through them all.
    pub fn prune_events(&self, before: Time) -> Result<bool> {
        let sql = "DELETE FROM events
                   WHERE position IN (SELECT position FROM events ORDER BY position LIMIT ?2) AND at < ?1
                   AND position <= coalesce((SELECT min(value) FROM facts WHERE name GLOB 'reader:*'), position)";
        Ok(limit(self.run(sql, (before.timestamp_millis(), PRUNED_AT_ONCE))?) < PRUNED_AT_ONCE)
    }
}
