//! Entries of the event log.

use serde_json::Value;

use super::Position;
use crate::wire::OpenId;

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
pub const PEER_STATUS: &str = "peer.status_changed";
pub const PEER_BLOCKED: &str = "peer.blocked";
pub const PEER_UNBLOCKED: &str = "peer.unblocked";
pub const PEER_IGNORED: &str = "peer.ignored";
/// As `{muted}` or `{pinned}`.
pub const PEER_MARKED: &str = "peer.marked";
pub const PEER_LINKED: &str = "peer.linked";
pub const DIRECTORY_ANSWERED: &str = "directory.answered";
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

    pub fn with(self, payload: Value) -> Self {
        Self { payload, ..self }
    }

    pub fn warning(&self) -> Option<&str> {
        self.payload["text"].as_str().filter(|_| self.kind == WARNED)
    }
}
