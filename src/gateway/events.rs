//! The events that a connection causes itself, and how an entry of the log becomes a frame.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use super::dispatch::leave_out_nulls;
use super::frames::EventFrame;
use crate::api::EventView;
use crate::api::event::{Event, EventType, LogEntry};
use crate::error::Result;
use crate::profile::Context;
use crate::workflows::{self, Fit};

pub const CHALLENGE: &str = "connect.challenge";
pub const TICK: &str = "tick";
pub const SHUTDOWN: &str = "shutdown";
pub const GAP: &str = "log.gap";

#[derive(Serialize, JsonSchema)]
pub struct Challenge {
    pub nonce: String,
    /// Milliseconds since 1970.
    pub ts: i64,
}

#[derive(Serialize, JsonSchema)]
pub struct Tick {
    /// Milliseconds since 1970.
    pub ts: i64,
}

#[derive(Serialize, JsonSchema)]
pub struct Shutdown {
    pub reason: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Gap {
    pub reason: GapReason,
    /// The position that the client had reached.
    pub after: i64,
    /// The position after which events go on.
    pub position: i64,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum GapReason {
    Pruned,
    Unknown,
    Unreadable,
}

/// What an entry of the log comes to.
pub enum Rendered {
    /// With the type that an agent's permissions must grant. A published event has its own.
    Told(String, EventFrame),
    /// Clients are not told of its type, or what it is about is gone.
    Nothing,
    /// It does not fit its shape. Trying again would not help, and would hold up every later event.
    Unreadable,
}

#[derive(Serialize)]
struct Pushed {
    position: i64,
    #[serde(flatten)]
    fields: Value,
}

/// The names of all the events that a client may get.
pub fn names() -> impl Iterator<Item = &'static str> {
    let logged = EventType::public().chain([EventType::Published]).map(EventType::name);
    [CHALLENGE, TICK, SHUTDOWN, GAP].into_iter().chain(logged)
}

pub fn frame(cx: &Context, entry: &LogEntry) -> Result<Rendered> {
    let name = entry.event.name();
    let position = entry.position;
    if entry.event == Event::Published {
        let Some(envelope) = workflows::envelope_at(cx, position)? else { return Ok(Rendered::Nothing) };
        let event_type = envelope.event_type.clone();
        return Ok(Rendered::Told(event_type, EventFrame::new(name, EventView { envelope, position })));
    }
    if !entry.event.event_type().is_some_and(EventType::is_public) {
        return Ok(Rendered::Nothing);
    }
    let mut fields = cx.read(|db| workflows::fields_of(cx, db, entry))?;
    leave_out_nulls(&mut fields.json);
    Ok(match fields.fit {
        Fit::Whole => Rendered::Told(name.to_owned(), EventFrame::new(name, Pushed { position, fields: fields.json })),
        Fit::MessageGone => Rendered::Nothing,
        Fit::Unreadable => Rendered::Unreadable,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clients_are_told_of_every_event_that_workflows_get() {
        assert_eq!(EventType::public().find(|it| !names().any(|name| name == it.name())), None);
    }
}
