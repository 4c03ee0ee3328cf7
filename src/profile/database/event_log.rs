//! The event log. Every change appends to it in its own transaction.

use super::audit::{Audit, Outcome};
use super::columns::Json;
use super::damage::{salvage, salvage_event_type};
use super::{Db, limit};
use crate::api::event;
use crate::api::event::{Cause, Event, EventType, LogEntry, Warning};
use crate::error::Result;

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

    /// The mail that has been kept for a reader who is far behind is among them.
    pub fn events_after(&self, position: i64, most: usize) -> Result<Vec<LogEntry>> {
        self.events_where("TRUE", position, most)
    }

    /// Only those that are about a message.
    pub fn message_events_after(&self, position: i64, most: usize) -> Result<Vec<LogEntry>> {
        self.events_where("message IS NOT NULL", position, most)
    }

    fn events_where(&self, condition: &str, position: i64, most: usize) -> Result<Vec<LogEntry>> {
        let sql = format!(
            "SELECT {ENTRY} FROM events WHERE position > ?1 AND {condition}
             UNION ALL
             SELECT k.position, k.kind, (SELECT openid FROM peers WHERE key = m.author), k.message, NULL,
                 (SELECT address FROM conversations c WHERE c.key = m.conversation AND c.kind = 'group')
             FROM kept_mail k CROSS JOIN messages m ON m.position = k.message WHERE k.position > ?1
             ORDER BY 1 LIMIT ?2"
        );
        self.all(&sql, (position, limit(most)), |row| log_entry(row, 0))
    }

    pub fn events_of_type(&self, event_type: EventType, after: i64) -> Result<Vec<Event>> {
        let sql = format!("SELECT {ENTRY} FROM events WHERE position > ? AND kind = ? ORDER BY position");
        self.all(&sql, (after, event_type.name()), |row| Ok(log_entry(row, 0)?.event))
    }

    pub fn last_event(&self) -> Result<i64> {
        Ok(self.value("SELECT seq FROM sqlite_sequence WHERE name = 'events'", [])?.unwrap_or(0))
    }
}
