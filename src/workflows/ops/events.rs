//! Publishing and looking up events, and the record of what happened.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::api::{EventView, Pattern};
use crate::error::{Error, ErrorCode, Result};
use crate::ops::{Effect, Entry, FULL_PAGE_BYTES, Limit, Operation, Right, checked_limit, entry, fitting};
use crate::profile::database::{Audit, Outcome};
use crate::profile::{Context, search_period};
use crate::time::{Time, iso};
use crate::workflows;
use crate::workflows::metrics::{self, EventCounts};
use crate::workflows::{EventQuery, NewEvent, event_view};

pub fn all() -> Vec<Entry> {
    vec![entry::<EventsPublish>(), entry::<EventsQuery>(), entry::<EventsMetrics>(), entry::<EventsAudit>()]
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Priority {
    Low,
    Normal,
    High,
}

/// Publishes an event, which starts the workflows and subscriptions that wait for it. Our own types are refused.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct EventsPublish {
    /// Such as `research.article_found`.
    pub event_type: String,
    pub payload: Option<Value>,
    /// The token's name unless given. For a tied token it is always the agent.
    pub source: Option<String>,
    pub priority: Option<Priority>,
    pub metadata: Option<BTreeMap<String, Value>>,
    /// An id that is published twice is one event.
    pub event_id: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Published {
    pub event_id: String,
    pub position: i64,
}

impl Operation for EventsPublish {
    const NAME: &str = "events.publish";
    const RIGHT: Right = Right::WriteBus;
    const EFFECT: Effect = Effect::Changes;
    type Output = Published;

    fn run(self, cx: &Context) -> Result<Published> {
        let mut metadata = self.metadata.unwrap_or_default();
        if let Some(priority) = self.priority {
            metadata.insert("priority".into(), serde_json::to_value(priority)?);
        }
        // It goes in as an envelope, so that it is read by the same rules as one from a file.
        let new = NewEvent::from_json(json!({
            "event_id": self.event_id,
            "event_type": self.event_type,
            "source_agent": self.source.as_deref().unwrap_or(cx.caller.label()),
            "payload": self.payload,
            "metadata": metadata,
        }))?;
        let (position, event) = workflows::publish_event(cx, new).map_err(naming_the_param)?;
        Ok(Published { event_id: event.event_id, position })
    }
}

fn naming_the_param(error: Error) -> Error {
    match error.code {
        ErrorCode::Field("event_type") => error.with_code(ErrorCode::Field("eventType")),
        ErrorCode::Field("event_id") => error.with_code(ErrorCode::Field("eventId")),
        ErrorCode::Field("source_agent") => error.with_code(ErrorCode::Field("source")),
        _ => error,
    }
}

pub fn pattern(field: &'static str, text: &str) -> Result<Pattern> {
    Pattern::parse(text).map_err(|cause| Error::in_field(field, cause))
}

/// Looks up events, ours and published ones: the latest, or the first after a position.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct EventsQuery {
    /// Patterns such as `research.*`. Without any, all that the token may receive.
    pub types: Option<Vec<String>>,
    pub source: Option<String>,
    /// An ISO 8601 time or day.
    pub since: Option<String>,
    /// A `position`.
    pub after: Option<i64>,
    /// 50 unless given, and at most 500.
    pub limit: Option<Limit>,
}

/// It may hold fewer events than were asked for, when they are long.
#[derive(Serialize, JsonSchema)]
pub struct FoundEvents {
    /// Oldest first.
    pub events: Vec<EventView>,
    /// The `after` that gives what follows these.
    pub position: i64,
}

impl Operation for EventsQuery {
    const NAME: &str = "events.query";
    const RIGHT: Right = Right::Basic;
    const EFFECT: Effect = Effect::Reads;
    type Output = FoundEvents;

    fn run(self, cx: &Context) -> Result<FoundEvents> {
        let types = self.types.iter().flatten().map(|text| pattern("types", text)).collect::<Result<_>>()?;
        let period =
            search_period(self.since.as_deref(), None).map_err(|it| it.with_code(ErrorCode::Field("since")))?;
        let limit = Some(checked_limit(self.limit)?);
        let query = EventQuery { types, source: self.source, since: period.0, after: self.after, limit };
        let mut events = Vec::new();
        let mut bytes = 0;
        let mut full_at = None;
        let end = workflows::each_event(cx, &query, |event| {
            if full_at.is_none() {
                let shown = event_view(&event);
                bytes += serde_json::to_vec(&shown)?.len();
                full_at = (bytes >= FULL_PAGE_BYTES).then_some(event.0);
                events.push(shown);
            }
            Ok(())
        })?;
        Ok(FoundEvents { events, position: full_at.unwrap_or(end) })
    }
}

/// Counts the events that the log holds.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EventsMetrics {}

impl Operation for EventsMetrics {
    const NAME: &str = "events.metrics";
    const RIGHT: Right = Right::ReadBus;
    const EFFECT: Effect = Effect::Reads;
    type Output = EventCounts;

    fn run(self, cx: &Context) -> Result<EventCounts> {
        metrics::event_counts(cx)
    }
}

/// Gives the latest of what ran and what was refused. A tied token sees only its agent's.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EventsAudit {
    /// Leaves out all but the refusals.
    pub refused: Option<bool>,
    /// 50 unless given, and at most 500.
    pub limit: Option<Limit>,
}

#[derive(Serialize, JsonSchema)]
pub struct AuditEntry {
    pub at: String,
    /// Absent for the user.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agent: Option<String>,
    /// One word, such as `run` or `publish`.
    pub action: String,
    pub subject: String,
    /// `done`, `failed` or `refused`.
    pub outcome: String,
    pub detail: String,
}

impl From<(Time, Audit)> for AuditEntry {
    fn from((at, entry): (Time, Audit)) -> Self {
        let Audit { agent, action, subject, outcome, detail } = entry;
        Self { at: iso(at), agent, action, subject, outcome: <&str>::from(outcome).into(), detail }
    }
}

#[derive(Serialize, JsonSchema)]
pub struct AuditLog {
    /// Oldest first.
    pub entries: Vec<AuditEntry>,
}

impl Operation for EventsAudit {
    const NAME: &str = "events.audit";
    const RIGHT: Right = Right::Basic;
    const EFFECT: Effect = Effect::Reads;
    type Output = AuditLog;

    fn run(self, cx: &Context) -> Result<AuditLog> {
        let outcome = (self.refused == Some(true)).then_some(Outcome::Refused);
        let found = cx.audit_log(outcome, checked_limit(self.limit)?)?;
        let mut entries = fitting(self.limit, found.into_iter().rev().map(|entry| Ok(entry.into())))?;
        entries.reverse();
        Ok(AuditLog { entries })
    }
}
