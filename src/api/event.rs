//! Entries of the event log.

use serde_json::Value;

use crate::messaging::model::{Message, Position};
use crate::oceanbus::OpenId;
use crate::text;

pub const MESSAGE_RECEIVED: &str = "message.received";
pub const MESSAGE_QUEUED: &str = "message.queued";
pub const MESSAGE_SENT: &str = "message.sent";
pub const MESSAGE_FAILED: &str = "message.failed";
pub const MESSAGE_DISCARDED: &str = "message.discarded";
pub const MESSAGES_READ: &str = "conversation.read";
pub const THREAD_CREATED: &str = "thread.created";
pub const THREAD_RESOLVED: &str = "thread.resolved";
pub const THREAD_REOPENED: &str = "thread.reopened";
pub const MEETING_PROPOSED: &str = "meeting.proposed";
pub const MEETING_COUNTERED: &str = "meeting.countered";
pub const MEETING_AGREED: &str = "meeting.agreed";
pub const MEETING_REJECTED: &str = "meeting.rejected";
pub const MEETING_WITHDRAWN: &str = "meeting.withdrawn";
pub const MEETING_EXPIRED: &str = "meeting.expired";
/// A move of ours was undone, or an offer has not passed after all.
pub const MEETING_REVISED: &str = "meeting.revised";
pub const DEAL_OPENED: &str = "deal.opened";
pub const DEAL_OFFERED: &str = "deal.offered";
pub const DEAL_NEEDS_YOU: &str = "deal.needs_you";
pub const DEAL_AGREED: &str = "deal.agreed";
pub const DEAL_FAILED: &str = "deal.failed";
pub const DEAL_ORDERED: &str = "deal.ordered";
pub const DEAL_CONFIRMED: &str = "deal.confirmed";
pub const DEAL_REJECTED: &str = "deal.rejected";
pub const DEAL_CANCELLED: &str = "deal.cancelled";
pub const DEAL_PAYMENT_REQUESTED: &str = "deal.payment_requested";
pub const DEAL_PAID: &str = "deal.paid";
pub const DEAL_RECEIVED: &str = "deal.received";
pub const DEAL_DELIVERED: &str = "deal.delivered";
pub const DEAL_COMPLETED: &str = "deal.completed";
/// A message changed nothing, as `{id, action, reason}`.
pub const DEAL_REFUSED: &str = "deal.refused";
pub const DEAL_STEP_REQUESTED: &str = "deal.step_requested";
/// A step was taken back or queued again, or an agent's request was dismissed.
pub const DEAL_REVISED: &str = "deal.revised";
pub const MANDATE_STARTED: &str = "mandate.started";
pub const MANDATE_CHANGED: &str = "mandate.changed";
pub const MANDATE_STOPPED: &str = "mandate.stopped";
/// The summary of the running mandates, in words as `{text}`.
pub const MARKET_REPORTED: &str = "market.reported";
/// An agent asks for what is in no deal yet, as `{id, kind, agent}`; the user answers, as `{id, approved}`.
pub const MARKET_REQUESTED: &str = "market.requested";
pub const MARKET_ANSWERED: &str = "market.request_answered";
pub const PEER_STATUS: &str = "peer.status_changed";
pub const PEER_BLOCKED: &str = "peer.blocked";
pub const PEER_UNBLOCKED: &str = "peer.unblocked";
pub const PEER_IGNORED: &str = "peer.ignored";
/// As `{muted}` or `{pinned}`.
pub const PEER_MARKED: &str = "peer.marked";
pub const PEER_LINKED: &str = "peer.linked";
pub const DIRECTORY_ANSWERED: &str = "directory.answered";
/// A listing, what is known of one, or the payment code. It only tells the screen to look again.
pub const LISTINGS_CHANGED: &str = "listing.changed";
/// One for a whole file, as `{count}`.
pub const CONTACTS_IMPORTED: &str = "contact.imported";
pub const CONTACT_ADDED: &str = "contact.added";
pub const CONTACT_REMOVED: &str = "contact.removed";
pub const CONTACT_UPDATED: &str = "contact.updated";
pub const CONTACT_MERGED: &str = "contact.merged";
pub const ROSTER_UNDONE: &str = "roster.change_undone";
pub const NAME_IGNORED: &str = "name.ignored";
/// The rules, or the imported calendars.
pub const AVAILABILITY_CHANGED: &str = "availability.changed";
/// As `{id}`. It is for the gateway itself, never for its clients.
pub const TOKEN_REVOKED: &str = "token.revoked";
/// Something the user should know, as `{text}`.
pub const WARNED: &str = "client.warned";
/// What a workflow tells the user, as `{text, workflow}`.
pub const NOTIFIED: &str = "client.notified";
/// Stands in the log for an event from outside, whose type and payload are stored apart.
pub const PUBLISHED: &str = "event.published";
pub const WORKFLOW_STARTED: &str = "workflow.started";
pub const WORKFLOW_COMPLETED: &str = "workflow.completed";
pub const WORKFLOW_FAILED: &str = "workflow.failed";
/// What a run starts on at a scheduled time, and when it is asked for. Neither is in the log.
pub const SCHEDULE_DUE: &str = "schedule.due";
pub const RUN_REQUESTED: &str = "run.requested";

/// The types that only this program publishes, and that workflows and subscriptions may wait for.
pub const OWN: &[&str] = &[
    MESSAGE_RECEIVED,
    MESSAGE_QUEUED,
    MESSAGE_SENT,
    MESSAGE_FAILED,
    MESSAGE_DISCARDED,
    MESSAGES_READ,
    THREAD_CREATED,
    THREAD_RESOLVED,
    THREAD_REOPENED,
    MEETING_PROPOSED,
    MEETING_COUNTERED,
    MEETING_AGREED,
    MEETING_REJECTED,
    MEETING_WITHDRAWN,
    MEETING_EXPIRED,
    MEETING_REVISED,
    DEAL_OPENED,
    DEAL_OFFERED,
    DEAL_NEEDS_YOU,
    DEAL_AGREED,
    DEAL_FAILED,
    DEAL_ORDERED,
    DEAL_CONFIRMED,
    DEAL_REJECTED,
    DEAL_CANCELLED,
    DEAL_PAYMENT_REQUESTED,
    DEAL_PAID,
    DEAL_RECEIVED,
    DEAL_DELIVERED,
    DEAL_COMPLETED,
    DEAL_REFUSED,
    DEAL_STEP_REQUESTED,
    DEAL_REVISED,
    MANDATE_STARTED,
    MANDATE_CHANGED,
    MANDATE_STOPPED,
    MARKET_REPORTED,
    MARKET_REQUESTED,
    MARKET_ANSWERED,
    PEER_STATUS,
    PEER_BLOCKED,
    PEER_UNBLOCKED,
    PEER_IGNORED,
    PEER_MARKED,
    PEER_LINKED,
    CONTACTS_IMPORTED,
    CONTACT_ADDED,
    CONTACT_REMOVED,
    CONTACT_UPDATED,
    CONTACT_MERGED,
    ROSTER_UNDONE,
    NAME_IGNORED,
    AVAILABILITY_CHANGED,
    WARNED,
    NOTIFIED,
    WORKFLOW_STARTED,
    WORKFLOW_COMPLETED,
    WORKFLOW_FAILED,
];
/// Entries that are no event to anybody outside.
const INTERNAL: &[&str] =
    &[DIRECTORY_ANSWERED, LISTINGS_CHANGED, TOKEN_REVOKED, PUBLISHED, SCHEDULE_DUE, RUN_REQUESTED];

/// An event that lies deeper in its chain is stored, but starts nothing.
pub const DEEPEST: u32 = 10;

/// Whether nothing from outside may be published under this type.
pub fn is_reserved(event_type: &str) -> bool {
    OWN.iter().chain(INTERNAL).any(|own| own.eq_ignore_ascii_case(event_type))
}

/// The event that others come of. As text, for a program's environment, it is `ID:DEPTH`.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Cause {
    pub event_id: String,
    /// That of the causing event: 0 if nothing caused it. What it causes lies one deeper.
    pub depth: u32,
}

impl Cause {
    pub fn parse(text: &str) -> Option<Self> {
        let (event_id, depth) = text.rsplit_once(':').filter(|(id, _)| !id.is_empty())?;
        Some(Self { event_id: event_id.to_owned(), depth: depth.parse().ok()? })
    }
}

impl std::fmt::Display for Cause {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{}:{}", self.event_id, self.depth)
    }
}

#[derive(Debug, Clone, Default)]
pub struct Event {
    /// Its place in the log, given when it is appended.
    pub position: i64,
    pub kind: String,
    pub peer: Option<OpenId>,
    pub message: Option<Position>,
    pub payload: Value,
}

impl Event {
    pub fn new(kind: &str) -> Self {
        Self { kind: kind.to_owned(), ..Self::default() }
    }

    pub fn about(kind: &str, peer: &OpenId, message: Option<Position>) -> Self {
        Self { peer: Some(peer.clone()), message, ..Self::new(kind) }
    }

    /// The same event, as one that this message has led to.
    pub fn caused_by(self, message: &Message) -> Self {
        Self { peer: message.correspondent().cloned(), message: Some(message.position), ..self }
    }

    pub fn with(self, payload: Value) -> Self {
        Self { payload, ..self }
    }

    pub fn warning(&self) -> Option<&str> {
        self.payload["text"].as_str().filter(|_| self.kind == WARNED)
    }

    /// What a workflow or the market tells the user, behind its name: one line that is safe for a terminal.
    pub fn notification(&self) -> Option<String> {
        let text = self.payload["text"].as_str().filter(|_| self.kind == NOTIFIED || self.kind == MARKET_REPORTED)?;
        let text = text.lines().filter(|line| !line.trim().is_empty()).collect::<Vec<_>>().join(" | ");
        let name = self.payload["workflow"].as_str().map_or_else(|| tr!("market_report.source"), str::to_owned);
        Some(text::inert_line(&tr!("built_in.notification", name = name, text = text)).into_owned())
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_type_that_is_named_here_can_be_published_from_outside() {
        let constants = include_str!("event.rs").lines().filter(|line| line.starts_with("pub const"));
        let names: Vec<_> = constants.filter_map(|line| line.split('"').nth(1)).collect();
        assert!(names.len() > 30);
        for name in &names {
            assert!(super::is_reserved(name), "{name} is in neither list");
        }
    }
}
