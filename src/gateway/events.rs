//! The events that clients get, and how an entry of the log becomes one.
//!
//! An entry whose kind is not in [`KINDS`] never leaves the process.

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::frames::EventFrame;
use super::market_shapes::{Deal, DealRefusal, Mandate, MarketAnswer, MarketRequest, MarketSummary, StepRequest};
use super::shapes::{BusEvent, Contact, Meeting, Message, ThreadStatus};
use crate::api::event;
use crate::api::event::Event;
use crate::error::Result;
use crate::profile::Context;
use crate::workflows::event_json;
use crate::{messaging, workflows};

pub const CHALLENGE: &str = "connect.challenge";
pub const TICK: &str = "tick";
pub const SHUTDOWN: &str = "shutdown";
pub const GAP: &str = "log.gap";

pub struct Kind {
    pub name: &'static str,
    /// When it comes, for the reference page.
    pub about: &'static str,
    pub payload: fn(&mut SchemaGenerator) -> Schema,
    /// Absent for an event that the connection itself causes.
    render: Option<Render>,
}

type Render = fn(&Context, &Event) -> Result<Rendered<Value>>;

/// What an entry of the log comes to.
pub enum Rendered<T> {
    Told(T),
    /// Clients are not told of its kind, or what it is about is gone.
    Nothing,
    /// It does not fit its shape. Trying again would not help, and would hold up every later event.
    Unreadable,
}

pub const KINDS: &[Kind] = &[
    own::<Challenge>(CHALLENGE, "The socket has opened. It has no `seq`, and needs no answer."),
    own::<Tick>(TICK, "The server is alive. It comes every `policy.tickIntervalMs`."),
    own::<Shutdown>(SHUTDOWN, "The server is about to close with 1012."),
    own::<Gap>(
        GAP,
        "Events that were asked for are not in the log, or one cannot be read. Read the current state afresh.",
    ),
    message(event::MESSAGE_RECEIVED, "A message has arrived and is stored."),
    message(event::MESSAGE_QUEUED, "A message has entered the outbox."),
    message(event::MESSAGE_SENT, "The server has taken a message."),
    message(event::MESSAGE_FAILED, "The server has refused a message for good."),
    logged::<Peer>(event::MESSAGE_DISCARDED, "An unsent message was dropped from the outbox."),
    logged::<Peer>(event::MESSAGES_READ, "The user has read messages."),
    logged::<ThreadChange>(event::THREAD_CREATED, "Either side has started a thread."),
    logged::<ThreadChange>(event::THREAD_RESOLVED, "Either side has resolved a thread."),
    logged::<ThreadChange>(event::THREAD_REOPENED, "A resolved thread is active again."),
    logged::<Meeting>(event::MEETING_PROPOSED, "Either side has proposed a meeting."),
    logged::<Meeting>(event::MEETING_COUNTERED, "Either side has made a counter-offer."),
    logged::<Meeting>(event::MEETING_AGREED, "An offer was accepted."),
    logged::<Meeting>(event::MEETING_REJECTED, "An offer was rejected."),
    logged::<Meeting>(event::MEETING_WITHDRAWN, "An offer was withdrawn."),
    logged::<Meeting>(event::MEETING_EXPIRED, "An offer went unanswered for too long."),
    logged::<Meeting>(
        event::MEETING_REVISED,
        "A move of ours was undone, or the clock was put back before an offer's time.",
    ),
    logged::<Deal>(event::DEAL_OPENED, "Either side has made the first offer on a listing."),
    logged::<Deal>(event::DEAL_OFFERED, "Either side has made an offer."),
    logged::<Deal>(event::DEAL_NEEDS_YOU, "Their offer has a condition, which only the user can agree to."),
    logged::<Deal>(event::DEAL_AGREED, "An offer was accepted."),
    logged::<Deal>(event::DEAL_FAILED, "Either side has declined."),
    logged::<Deal>(event::DEAL_ORDERED, "The seller has sent the order."),
    logged::<Deal>(event::DEAL_CONFIRMED, "The buyer has confirmed the order."),
    logged::<Deal>(event::DEAL_REJECTED, "The buyer has rejected the order."),
    logged::<Deal>(event::DEAL_CANCELLED, "Either side has cancelled the order."),
    logged::<Deal>(event::DEAL_PAYMENT_REQUESTED, "The seller's client has sent the payment code."),
    logged::<Deal>(event::DEAL_PAID, "The buyer says that they have paid."),
    logged::<Deal>(event::DEAL_RECEIVED, "The seller says that the money has arrived."),
    logged::<Deal>(event::DEAL_DELIVERED, "The seller says that they have delivered."),
    logged::<Deal>(event::DEAL_COMPLETED, "The buyer has completed the order."),
    logged::<Deal>(
        event::DEAL_REVISED,
        "A step of ours failed, was retried or taken back, or a request was dismissed.",
    ),
    logged::<DealRefusal>(event::DEAL_REFUSED, "A deal message broke the rules, and changed nothing."),
    logged::<StepRequest>(event::DEAL_STEP_REQUESTED, "An agent has asked the user for a step."),
    logged::<Mandate>(event::MANDATE_STARTED, "The user has confirmed a mandate."),
    logged::<Mandate>(event::MANDATE_CHANGED, "The user has given a mandate new terms."),
    logged::<Mandate>(event::MANDATE_STOPPED, "A mandate was revoked, has expired or has finished."),
    logged::<MarketSummary>(event::MARKET_REPORTED, "The regular summary of the running mandates is due."),
    logged::<MarketRequest>(event::MARKET_REQUESTED, "An agent has asked for a listing, a mandate or a first offer."),
    logged::<MarketAnswer>(event::MARKET_ANSWERED, "The user has approved or dismissed such a request."),
    logged::<PeerStatus>(event::PEER_STATUS, "A peer has sent a passing status."),
    logged::<Peer>(event::PEER_BLOCKED, "An address was blocked."),
    logged::<Peer>(event::PEER_UNBLOCKED, "An address was unblocked."),
    logged::<Peer>(event::PEER_IGNORED, "A stranger's request was hidden."),
    logged::<Peer>(event::PEER_LINKED, "A stranger's address was given to a contact."),
    logged::<PeerMark>(event::PEER_MARKED, "A conversation was muted or pinned, or no longer is."),
    logged::<ContactChange>(event::CONTACT_ADDED, "A contact was saved."),
    logged::<ContactChange>(event::CONTACT_UPDATED, "A contact was changed."),
    logged::<ContactChange>(event::CONTACT_REMOVED, "A contact was archived."),
    logged::<ContactChange>(event::CONTACT_MERGED, "Two contacts became one."),
    logged::<ContactImport>(event::CONTACTS_IMPORTED, "A file of contacts was imported."),
    logged::<Change>(event::ROSTER_UNDONE, "The last change to the contacts was taken back."),
    logged::<IgnoredName>(event::NAME_IGNORED, "A pending name was rejected."),
    logged::<Change>(event::AVAILABILITY_CHANGED, "The user's hours or calendars have changed."),
    logged::<Warning>(event::WARNED, "There is something that the user should know."),
    logged::<Notification>(event::NOTIFIED, "A workflow has something to tell the user."),
    Kind {
        render: Some(from_envelope),
        ..own::<BusEvent>(event::PUBLISHED, "An agent, a workflow or the user has published an event.")
    },
    logged::<RunChange>(event::WORKFLOW_STARTED, "A run of a workflow has begun."),
    logged::<RunChange>(event::WORKFLOW_COMPLETED, "A run has ended well."),
    logged::<RunChange>(event::WORKFLOW_FAILED, "A run has failed for good."),
];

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

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "{T}Event")]
struct Logged<T> {
    /// Its place in the event log. Give the last one as `after` in `connect` to resume.
    position: i64,
    #[serde(flatten)]
    subject: T,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct Change {}

#[derive(Serialize, Deserialize, JsonSchema)]
struct Peer {
    peer: String,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct PeerStatus {
    peer: String,
    status: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    content: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sent_at: Option<String>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct PeerMark {
    peer: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    muted: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pinned: Option<bool>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct ThreadChange {
    thread_id: String,
    peer: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    subject: Option<String>,
    status: ThreadStatus,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct ContactChange {
    contact: Contact,
    /// After a merge, the id of the contact that is gone.
    #[serde(skip_serializing_if = "Option::is_none")]
    dropped: Option<String>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct ContactImport {
    count: u32,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct IgnoredName {
    name: String,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct Warning {
    text: String,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct Notification {
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    workflow: Option<String>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct RunChange {
    workflow_id: String,
    run_id: String,
    /// Of the event that started the run.
    event_id: String,
    event_type: String,
    /// The step that failed, such as `steps[1]`.
    #[serde(skip_serializing_if = "Option::is_none")]
    step: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

const fn own<T: JsonSchema>(name: &'static str, about: &'static str) -> Kind {
    Kind { name, about, payload: SchemaGenerator::subschema_for::<T>, render: None }
}

/// An event whose payload was written into the log.
const fn logged<T: JsonSchema + Serialize + DeserializeOwned>(name: &'static str, about: &'static str) -> Kind {
    Kind { render: Some(from_payload::<T>), ..own::<Logged<T>>(name, about) }
}

/// An event that carries its message as that is stored now.
const fn message(name: &'static str, about: &'static str) -> Kind {
    Kind { render: Some(from_message), ..own::<Logged<Message>>(name, about) }
}

fn from_payload<T: Serialize + DeserializeOwned>(_: &Context, event: &Event) -> Result<Rendered<Value>> {
    let mut fields = event.payload.as_object().cloned().unwrap_or_default();
    fields.entry("peer").or_insert_with(|| json!(event.peer));
    Ok(in_shape(event, T::deserialize(&fields).ok()))
}

fn from_message(cx: &Context, event: &Event) -> Result<Rendered<Value>> {
    // It may have been discarded since.
    let Some(message) = messaging::message_of(cx, event)? else { return Ok(Rendered::Nothing) };
    Ok(in_shape(event, Message::of(cx, &message).ok()))
}

fn in_shape(event: &Event, subject: Option<impl Serialize>) -> Rendered<Value> {
    subject.map_or(Rendered::Unreadable, |subject| Rendered::Told(json!(Logged { position: event.position, subject })))
}

fn from_envelope(cx: &Context, event: &Event) -> Result<Rendered<Value>> {
    let envelope = workflows::envelope_at(cx, event.position)?;
    Ok(envelope.map_or(Rendered::Nothing, |envelope| Rendered::Told(event_json(&(event.position, envelope)))))
}

/// The type and the frame of an entry of the log. A published event has its own type.
pub fn frame(cx: &Context, event: &Event) -> Result<Rendered<(String, EventFrame)>> {
    let Some(render) = KINDS.iter().find(|kind| kind.name == event.kind).and_then(|kind| kind.render) else {
        return Ok(Rendered::Nothing);
    };
    let payload = match render(cx, event)? {
        Rendered::Told(payload) => payload,
        Rendered::Nothing => return Ok(Rendered::Nothing),
        Rendered::Unreadable => return Ok(Rendered::Unreadable),
    };
    let published = payload["event_type"].as_str().filter(|_| event.kind == event::PUBLISHED);
    Ok(Rendered::Told((published.unwrap_or(&event.kind).to_owned(), EventFrame::new(&event.kind, payload))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clients_are_told_of_every_event_that_workflows_get() {
        let is_told = |name: &str| KINDS.iter().any(|kind| kind.name == name && kind.render.is_some());
        assert_eq!(event::OWN.iter().find(|name| !is_told(name)), None);
    }
}
