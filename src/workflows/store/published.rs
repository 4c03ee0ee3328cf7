//! The log as workflows and agents see it: our own events, and those that were published from outside.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::api::event::{Cause, Event, EventType, LogEntry};
use crate::api::{Envelope, Metadata, event};
use crate::error::Result;
use crate::profile::database::columns::{Json, time};
use crate::profile::database::damage::salvage;
use crate::profile::database::event_log::{ENTRY, log_entry};
use crate::profile::database::{Db, limit};
use crate::time::Time;

const HEAD: &str = "position, coalesce(type, kind), source, depth, at, is_repeat";
const LOG: &str = "events LEFT JOIN published USING (position)";

/// What it takes to tell whether an event is wanted, without its payload.
#[derive(Debug, Clone)]
pub struct Head {
    pub position: i64,
    pub event_type: String,
    /// Absent for one of our own.
    pub source: Option<String>,
    /// The group or address that one of our own is about, where the log is read through.
    pub conversation: Option<String>,
    pub depth: u32,
    /// When it entered the log.
    pub at: Time,
    /// It comes of a message that a restore had lost.
    is_repeat: bool,
}

impl Head {
    /// False for an internal entry, which has no envelope.
    pub fn is_event(&self) -> bool {
        self.source.is_some() || EventType::named(&self.event_type).is_some_and(EventType::is_on_the_bus)
    }

    /// Whether it may start a workflow or reach a subscription.
    pub fn may_start_runs(&self) -> bool {
        let is_unverified = self.event_type == EventType::MessageUnverified.name();
        self.is_event() && self.depth <= event::DEEPEST && !self.is_repeat && !is_unverified
    }
}

/// All that is stored of one event.
pub struct Entry {
    pub head: Head,
    pub cause: Option<String>,
    pub logged: LogEntry,
    /// The id, timestamp, metadata and payload of one from outside.
    pub published: Option<(String, Time, Metadata, Value)>,
}

/// The entries between two positions, neither included.
#[derive(Clone, Copy)]
pub struct Span {
    pub after: i64,
    pub before: i64,
    pub since: Option<Time>,
    pub newest_first: bool,
}

/// How many events the log holds.
#[derive(Debug, Default)]
pub struct Tallied {
    pub by_type: BTreeMap<String, u32>,
    /// Only of those from outside.
    pub by_source: BTreeMap<String, u32>,
    pub total: u32,
    pub oldest: Option<Time>,
}

impl Db<'_> {
    /// Returns its position.
    pub(in crate::workflows) fn add_published(&self, envelope: &Envelope, cause: Option<&Cause>) -> Result<i64> {
        let Envelope { event_id, event_type, timestamp, source_agent, payload, metadata } = envelope;
        self.audit_depth(event_type, cause)?;
        let position = self.log_caused(Event::Published, cause)?;
        let timestamp = timestamp.timestamp_millis();
        let row = (position, event_id, event_type, source_agent, timestamp, Json(metadata), Json(payload));
        self.insert("INSERT INTO published VALUES (?, ?, ?, ?, ?, ?, ?)", row)
    }

    pub(in crate::workflows) fn position_of_published(&self, id: &str) -> Result<Option<i64>> {
        self.value("SELECT position FROM published WHERE id = ?", [id])
    }

    /// Internal entries are among them, so that the last one tells how far the log has been read.
    pub(in crate::workflows) fn heads_after(&self, position: i64, most: usize) -> Result<Vec<Head>> {
        self.heads(Span { after: position, before: i64::MAX, since: None, newest_first: false }, most)
    }

    pub(in crate::workflows) fn heads(&self, span: Span, most: usize) -> Result<Vec<Head>> {
        let order = if span.newest_first { "DESC" } else { "ASC" };
        let sql = format!(
            "SELECT {HEAD}, coalesce(group_id, peer) FROM {LOG}
             WHERE position > ? AND position < ? AND at >= ? ORDER BY position {order} LIMIT ?"
        );
        let since = span.since.map_or(i64::MIN, |since| since.timestamp_millis());
        self.all(&sql, (span.after, span.before, since, limit(most)), |row| {
            Ok(Head { conversation: salvage(row, 6), ..head(row)? })
        })
    }

    pub(in crate::workflows) fn entry(&self, position: i64) -> Result<Option<Entry>> {
        let sql = format!(
            "SELECT {HEAD}, cause, id, timestamp, metadata, published.payload, {ENTRY} FROM {LOG} WHERE position = ?"
        );
        self.one(&sql, [position], |row| {
            let payload = salvage(row, 10).map(|Json(payload)| payload).unwrap_or_default();
            let published = match row.get(7)? {
                Some(id) => Some((id, time(row.get(8)?), row.get::<_, Json<_>>(9)?.0, payload)),
                None => None,
            };
            Ok(Entry { head: head(row)?, cause: row.get(6)?, logged: log_entry(row, 11)?, published })
        })
    }

    pub(in crate::workflows) fn tally_events(&self, since: Option<Time>) -> Result<Tallied> {
        let sql = format!(
            "SELECT min(position), coalesce(type, kind), source, 0, min(at), 0, count(*) FROM {LOG}
             WHERE at >= ? GROUP BY 2, 3"
        );
        let since = since.map_or(i64::MIN, |since| since.timestamp_millis());
        let groups = self.all(&sql, [since], |row| Ok((head(row)?, row.get::<_, u32>(6)?)))?;
        let mut tallied = Tallied::default();
        for (first, count) in groups.into_iter().filter(|(first, _)| first.is_event()) {
            tallied.total += count;
            tallied.oldest = Some(tallied.oldest.map_or(first.at, |oldest| oldest.min(first.at)));
            *tallied.by_type.entry(first.event_type).or_default() += count;
            if let Some(source) = first.source {
                *tallied.by_source.entry(source).or_default() += count;
            }
        }
        Ok(tallied)
    }
}

fn head(row: &rusqlite::Row) -> rusqlite::Result<Head> {
    Ok(Head {
        position: row.get(0)?,
        event_type: salvage(row, 1).unwrap_or_default(),
        source: row.get(2)?,
        conversation: None,
        depth: row.get(3)?,
        at: time(row.get(4)?),
        is_repeat: salvage(row, 5).unwrap_or_default(),
    })
}
