//! Publishing and looking up events, and the record of what happened.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::paging::{FULL_PAGE_BYTES, checked_limit, fitting};
use crate::api::{EventView, Pattern, Scope};
use crate::error::{Error, ErrorCode, Result};
use crate::gateway::method::{Call, Entry, Method, entry};
use crate::gateway::methods::typed;
use crate::profile::database::Outcome;
use crate::profile::{audit_json, search_period};
use crate::workflows;
use crate::workflows::{EventQuery, NewEvent, event_view};

pub(super) fn all() -> Vec<Entry> {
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
    event_type: String,
    payload: Option<Value>,
    /// The token's name unless given. For a tied token it is always the agent.
    source: Option<String>,
    priority: Option<Priority>,
    metadata: Option<BTreeMap<String, Value>>,
    /// An id that is published twice is one event.
    event_id: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Published {
    event_id: String,
    position: i64,
}

impl Method for EventsPublish {
    const NAME: &str = "events.publish";
    const SCOPE: Scope = Scope::Write;
    const CHANGES: bool = true;
    type Payload = Published;

    fn handle(self, call: &Call) -> Result<Published> {
        let mut metadata = self.metadata.unwrap_or_default();
        metadata.extend(self.priority.map(|priority| ("priority".into(), json!(priority))));
        let new = NewEvent::from_json(json!({
            "event_id": self.event_id,
            "event_type": self.event_type,
            "source_agent": self.source.as_ref().unwrap_or(&call.token.name),
            "payload": self.payload,
            "metadata": metadata,
        }))?;
        let (position, event) = workflows::publish_event(call.cx, new).map_err(naming_the_param)?;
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

pub(super) fn pattern(field: &'static str, text: &str) -> Result<Pattern> {
    Pattern::parse(text).map_err(|cause| Error::in_field(field, cause))
}

/// Looks up events, ours and published ones: the latest, or the first after a position.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct EventsQuery {
    /// Patterns such as `research.*`. Without any, all that the token may receive.
    types: Option<Vec<String>>,
    source: Option<String>,
    /// An ISO 8601 time or day.
    since: Option<String>,
    /// A `position`.
    after: Option<i64>,
    /// 50 unless given, and at most 500.
    limit: Option<u32>,
}

/// It may hold fewer events than were asked for, when they are long.
#[derive(Serialize, JsonSchema)]
pub struct FoundEvents {
    /// Oldest first.
    events: Vec<EventView>,
    /// The `after` that gives what follows these.
    position: i64,
}

impl Method for EventsQuery {
    const NAME: &str = "events.query";
    const SCOPE: Scope = Scope::Read;
    const CHANGES: bool = false;
    type Payload = FoundEvents;

    fn handle(self, call: &Call) -> Result<FoundEvents> {
        let types = self.types.iter().flatten().map(|text| pattern("types", text)).collect::<Result<_>>()?;
        let period =
            search_period(self.since.as_deref(), None).map_err(|it| it.with_code(ErrorCode::Field("since")))?;
        let limit = Some(checked_limit(self.limit)?);
        let query = EventQuery { types, source: self.source, since: period.0, after: self.after, limit };
        let mut events = Vec::new();
        let mut bytes = 0;
        let mut full_at = None;
        let end = workflows::each_event(call.cx, &query, |event| {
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

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct EventCounts {
    events: u32,
    last_hour: u32,
    last_day: u32,
    by_type: BTreeMap<String, u32>,
    by_source: BTreeMap<String, u32>,
    /// The refusals in the audit log.
    refused: u32,
}

impl Method for EventsMetrics {
    const NAME: &str = "events.metrics";
    const SCOPE: Scope = Scope::Read;
    const CHANGES: bool = false;
    type Payload = EventCounts;

    fn handle(self, call: &Call) -> Result<EventCounts> {
        typed(workflows::event_metrics(call.cx)?)
    }
}

/// Gives the latest of what ran and what was refused. A tied token sees only its agent's.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EventsAudit {
    /// Leaves out all but the refusals.
    refused: Option<bool>,
    /// 50 unless given, and at most 500.
    limit: Option<u32>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct AuditEntry {
    at: String,
    /// Absent for the user.
    #[serde(skip_serializing_if = "Option::is_none")]
    agent: Option<String>,
    /// One word, such as `run` or `publish`.
    action: String,
    subject: String,
    /// `done`, `failed` or `refused`.
    outcome: String,
    detail: String,
}

#[derive(Serialize, JsonSchema)]
pub struct AuditLog {
    /// Oldest first.
    entries: Vec<AuditEntry>,
}

impl Method for EventsAudit {
    const NAME: &str = "events.audit";
    const SCOPE: Scope = Scope::Read;
    const CHANGES: bool = false;
    type Payload = AuditLog;

    fn handle(self, call: &Call) -> Result<AuditLog> {
        let outcome = (self.refused == Some(true)).then_some(Outcome::Refused);
        let found = call.cx.audit_log(outcome, checked_limit(self.limit)?)?;
        let mut entries = fitting(found.iter().rev().map(|entry| typed(audit_json(entry))))?;
        entries.reverse();
        Ok(AuditLog { entries })
    }
}
