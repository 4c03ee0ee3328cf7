//! Every event, and the entries of the log that hold them.
//!
//! A new event is one more variant. Its stored form, its schema and its place in the manual follow from that, and its
//! doc comment is what programmers read there.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::event_type::events;
pub use super::event_type::{CauseFields, GroupFields, MessageFields, NamedSchema, PersonFields, Subject};
use super::{
    ApprovalChange, Confirmation, ContactChange, ContactImport, DealRefusal, DealView, FailureView, GroupChange,
    IgnoredName, MandateView, MarketAnswer, MeetingView, Notification, PeerMark, PeerStatus, PollStepView, PollView,
    ReactionChange, RegularReport, Reminder, RequestedApproval, RequestedStep, RosterUndo, RunChange, ScheduledTime,
    ThreadChange,
};
use crate::messaging::model::{ConversationId, GroupId, Message, Position};
use crate::oceanbus::OpenId;
use crate::text;

events! {
    /// A message has arrived and is stored.
    MessageReceived = "message.received", Message;
    /// A message has arrived without proof that it is from its sender, whose key is pinned. It starts no workflow.
    MessageUnverified = "message.unverified", Message;
    /// A message has entered the outbox.
    MessageQueued = "message.queued", Message;
    /// The server has taken a message.
    MessageSent = "message.sent", Message;
    /// The server has refused a message for good.
    MessageFailed(FailureView) = "message.failed", Message;
    /// An unsent message was dropped from the outbox.
    MessageDiscarded = "message.discarded", Person;
    /// A message's author has edited it.
    MessageEdited = "message.edited", Message;
    /// A message was deleted, by its author for everyone or by the user here alone.
    MessageDeleted = "message.deleted", Message;
    /// A reaction to a message was given or taken back.
    MessageReacted(ReactionChange) = "message.reacted", Message;
    /// A recipient has confirmed messages of ours, or has read them. Only the gateway's clients get it, and it starts
    /// no workflow.
    MessagesDelivered(Confirmation) = "message.confirmed", Person;
    /// The user has read messages.
    ConversationRead = "conversation.read", Person;

    /// A message's file has been fetched, and is whole.
    FileReceived = "file.received", Message;
    /// A message's file could not be sent or fetched.
    FileFailed(FileFailure) = "file.failed", Message;

    /// Either side has started a thread.
    ThreadCreated(ThreadChange) = "thread.created", Person;
    /// Either side has resolved a thread.
    ThreadResolved(ThreadChange) = "thread.resolved", Person;
    /// A resolved thread is active again.
    ThreadReopened(ThreadChange) = "thread.reopened", Person;

    /// A group was made, or its name, members or admins have changed.
    GroupChanged(GroupChange) = "group.changed", Profile;

    /// Either side has proposed a meeting.
    MeetingProposed(MeetingView) = "meeting.proposed", Person;
    /// Either side has made a counter-offer.
    MeetingCountered(MeetingView) = "meeting.countered", Person;
    /// An offer was accepted, or a poll has booked the user.
    MeetingAgreed(MeetingView) = "meeting.agreed", Person;
    /// An offer was rejected.
    MeetingRejected(MeetingView) = "meeting.rejected", Person;
    /// An offer was withdrawn.
    MeetingWithdrawn(MeetingView) = "meeting.withdrawn", Person;
    /// An offer went unanswered for too long.
    MeetingExpired(MeetingView) = "meeting.expired", Person;
    /// A move of ours was undone, or the clock was put back before an offer's time.
    MeetingRevised(MeetingView) = "meeting.revised", Person;
    /// An agreed meeting is off, for all or in a group for the user.
    MeetingCancelled(MeetingView) = "meeting.cancelled", Person;
    /// Another time was agreed for this meeting, so its own is free.
    MeetingMoved(MeetingView) = "meeting.moved", Person;
    /// An agreed meeting is about to begin. It comes once, while the screen or `serve` runs.
    MeetingDue(Reminder) = "meeting.due", Person;

    /// A member of a group has offered times for a meeting.
    PollOpened(PollView) = "poll.opened", Person;
    /// A member has voted, or has said whether they are coming.
    PollVoted(PollStepView) = "poll.voted", Person;
    /// The organiser has chosen a time.
    PollDecided(PollView) = "poll.decided", Person;
    /// The organiser has called the poll or its meeting off.
    PollCancelled(PollView) = "poll.cancelled", Person;

    /// Either side has made the first offer on a listing.
    DealOpened(DealView) = "deal.opened", Person;
    /// Either side has made an offer.
    DealOffered(DealView) = "deal.offered", Person;
    /// Their offer has a condition, which only the user can agree to.
    DealNeedsYou(DealView) = "deal.needs_you", Person;
    /// An offer was accepted.
    DealAgreed(DealView) = "deal.agreed", Person;
    /// Either side has declined.
    DealFailed(DealView) = "deal.failed", Person;
    /// The seller has sent the order.
    DealOrdered(DealView) = "deal.ordered", Person;
    /// The buyer has confirmed the order.
    DealConfirmed(DealView) = "deal.confirmed", Person;
    /// The buyer has rejected the order.
    DealRejected(DealView) = "deal.rejected", Person;
    /// Either side has cancelled the order.
    DealCancelled(DealView) = "deal.cancelled", Person;
    /// The seller's client has sent the payment code.
    DealPaymentRequested(DealView) = "deal.payment_requested", Person;
    /// The buyer says that they have paid.
    DealPaid(DealView) = "deal.paid", Person;
    /// The seller says that the money has arrived.
    DealReceived(DealView) = "deal.received", Person;
    /// The seller says that they have delivered.
    DealDelivered(DealView) = "deal.delivered", Person;
    /// The buyer has completed the order.
    DealCompleted(DealView) = "deal.completed", Person;
    /// A step of ours failed, was retried or taken back, or a request was dismissed.
    DealRevised(DealView) = "deal.revised", Person;
    /// A deal message broke the rules, and changed nothing.
    DealRefused(DealRefusal) = "deal.refused", Person;
    /// An agent has asked the user for a step.
    DealStepRequested(RequestedStep) = "deal.step_requested", Person;

    /// The user has confirmed a mandate.
    MandateStarted(MandateView) = "mandate.started", Profile;
    /// The user has given a mandate new terms.
    MandateChanged(MandateView) = "mandate.changed", Profile;
    /// A mandate was revoked, has expired or has finished.
    MandateStopped(MandateView) = "mandate.stopped", Profile;
    /// The regular summary of the running mandates is due.
    MarketReported(RegularReport) = "market.reported", Profile;
    /// An agent has asked for a listing, a mandate or a first offer.
    MarketRequested(RequestedApproval) = "market.requested", Profile;
    /// The user has approved or dismissed such a request.
    MarketAnswered(MarketAnswer) = "market.request_answered", Profile;

    /// An agent has asked for something that needs the user's approval.
    ApprovalRequested(ApprovalChange) = "approval.requested", Profile;
    /// The user has answered such a request, or it has expired. `approvals.get` has its result.
    ApprovalAnswered(ApprovalChange) = "approval.answered", Profile;
    /// A peer has sent a passing status. One about typing starts no workflow.
    PeerStatusChanged(PeerStatus) = "peer.status_changed", Person;
    /// An address was blocked.
    PeerBlocked = "peer.blocked", Person;
    /// An address was unblocked.
    PeerUnblocked = "peer.unblocked", Person;
    /// A stranger's request was hidden.
    PeerIgnored = "peer.ignored", Person;
    /// A stranger's address was given to a contact.
    PeerLinked = "peer.linked", Person;
    /// Another key has appeared at an address. Messages to it wait until the user decides.
    PeerKeyChanged = "peer.key_changed", Person;
    /// A conversation was muted or pinned, or no longer is.
    PeerMarked(PeerMark) = "peer.marked", Person;

    /// A contact was saved.
    ContactAdded(ContactChange) = "contact.added", Profile;
    /// A contact was changed.
    ContactUpdated(ContactChange) = "contact.updated", Profile;
    /// A contact was archived.
    ContactRemoved(ContactChange) = "contact.removed", Profile;
    /// Two contacts became one.
    ContactMerged(ContactChange) = "contact.merged", Profile;
    /// A file of contacts was imported.
    ContactsImported(ContactImport) = "contact.imported", Profile;
    /// The last change to the contacts was taken back.
    RosterUndone(RosterUndo) = "roster.change_undone", Profile;
    /// A pending name was rejected.
    NameIgnored(IgnoredName) = "name.ignored", Profile;

    /// The user's hours or calendars have changed.
    AvailabilityChanged = "availability.changed", Profile;
    /// There is something that the user should know.
    Warned(Warning) = "client.warned", PersonOrProfile;
    /// A workflow has something to tell the user, through the action `notify`.
    Notified(Notification) = "client.notified", Profile;

    /// A run of a workflow has begun.
    WorkflowStarted(RunChange) = "workflow.started", Profile;
    /// A run has ended well.
    WorkflowCompleted(RunChange) = "workflow.completed", Profile;
    /// A run has failed for good.
    WorkflowFailed(RunChange) = "workflow.failed", Profile;

    /// An agent, a workflow or the user has published an event.
    // Its type and payload are stored apart.
    Published = "event.published", Internal;
    /// A listing, what is known of one, or the payment code has changed. It only tells the screen to look again.
    ListingsChanged = "listing.changed", Internal;
    /// An entry of history was added, replaced or removed, and it is not new mail.
    HistoryRevised = "history.revised", Internal;
    /// A file has moved further, or its state has changed. It only tells the screen to look again.
    FileProgressed = "file.progressed", Internal;
    /// An envelope would not open. A command says so, while the screen has it in the conversation.
    EnvelopeUnopened(Warning) = "envelope.unopened", Internal;
    /// The user or a peer has a new name.
    NameChanged = "name.changed", Internal;
    /// Messages to an address now travel differently.
    PeerSecurityChanged = "peer.security_changed", Internal;
    /// A token was revoked, so the gateway has connections to close.
    TokenRevoked(RevokedToken) = "token.revoked", Internal;
    /// An agent's rights or permissions changed, so the gateway has to read them again.
    RightsChanged = "rights.changed", Internal;
    /// A run starts on this at a scheduled time. It is not in the log.
    ScheduleDue(ScheduledTime) = "schedule.due", Internal;
    /// A run starts on this when it is asked for, with the caller's payload. It is not in the log.
    RunRequested = "run.requested", Internal;
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Warning {
    pub text: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct FileFailure {
    /// In words, for the user.
    pub reason: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RevokedToken {
    pub id: i64,
}

/// A row of the event log.
#[derive(Debug, Clone)]
pub struct LogEntry {
    /// Its place in the log, given when it is appended.
    pub position: i64,
    /// The other side, or in a group whoever has caused it unless that is the user.
    pub peer: Option<OpenId>,
    pub group: Option<GroupId>,
    pub message: Option<Position>,
    pub event: Event,
}

impl From<Event> for LogEntry {
    fn from(event: Event) -> Self {
        Self { position: 0, peer: None, group: None, message: None, event }
    }
}

impl LogEntry {
    pub fn conversation(&self) -> Option<ConversationId> {
        self.group.clone().map(ConversationId::Group).or_else(|| self.peer.clone().map(ConversationId::Person))
    }
}

impl EventType {
    /// Whether the gateway's clients get it.
    pub fn is_public(self) -> bool {
        self.subject() != Subject::Internal
    }

    /// Whether workflows, subscriptions and queries of the log get it.
    pub fn is_on_the_bus(self) -> bool {
        self.is_public() && self != Self::MessagesDelivered
    }

    pub fn public() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|it| it.is_public())
    }
}

impl Event {
    /// It is known even when the payload cannot be read.
    pub fn event_type(&self) -> Option<EventType> {
        EventType::named(self.name())
    }

    pub fn is(&self, event_type: EventType) -> bool {
        self.name() == event_type.name()
    }

    /// Whether it brings a message for the user to read.
    pub fn is_mail(&self) -> bool {
        matches!(self, Self::MessageReceived | Self::MessageUnverified)
    }

    pub fn about(self, peer: &OpenId, message: Option<Position>) -> LogEntry {
        LogEntry { peer: Some(peer.clone()), message, ..self.into() }
    }

    /// The entry for an event that this message has led to.
    pub fn caused_by(self, message: &Message) -> LogEntry {
        let peer = message.correspondent().cloned();
        LogEntry { peer, message: Some(message.position), ..self.within(&message.conversation) }
    }

    pub fn within(self, conversation: &ConversationId) -> LogEntry {
        LogEntry { peer: conversation.peer().cloned(), group: conversation.group().cloned(), ..self.into() }
    }

    pub fn warning(&self) -> Option<&str> {
        match self {
            Self::Warned(warning) => Some(&warning.text),
            _ => None,
        }
    }

    /// What a workflow, the market or a reminder tells the user.
    pub fn notice(&self) -> Option<Notice> {
        let (source, text) = match self {
            Self::Notified(notification) => (notification.workflow.clone(), &notification.text),
            Self::MarketReported(report) => (None, &report.text),
            Self::MeetingDue(reminder) => (Some(tr!("reminder.source")), &reminder.text),
            Self::ApprovalRequested(ApprovalChange { agent, .. })
            | Self::MarketRequested(RequestedApproval { agent, .. })
            | Self::DealStepRequested(RequestedStep { agent, .. }) => (Some(agent.clone()), &tr!("approval.notice")),
            _ => return None,
        };
        let source = source.unwrap_or_else(|| tr!("market_report.source"));
        let text = text.lines().filter(|line| !line.trim().is_empty()).collect::<Vec<_>>().join(" | ");
        let line = text::inert_line(&tr!("built_in.notification", name = source, text = text)).into_owned();
        Some(Notice { source, line })
    }
}

pub struct Notice {
    /// The name of the workflow, or the word for the market or a reminder.
    pub source: String,
    /// The words behind that name: one line that is safe for a terminal.
    pub line: String,
}

/// An event that lies deeper in its chain is stored, but starts nothing.
pub const DEEPEST: u32 = 10;

/// Whether nothing from outside may be published under this type.
pub fn is_reserved(name: &str) -> bool {
    EventType::ALL.iter().any(|own| own.name().eq_ignore_ascii_case(name))
}

/// The event that others come of. As text, for a program's environment, it is `ID:DEPTH`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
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

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    #[test]
    fn no_type_that_is_named_here_can_be_published_from_outside() {
        assert!(EventType::ALL.len() > 30);
        for event_type in EventType::ALL {
            assert!(is_reserved(&event_type.name().to_uppercase()), "{event_type:?}");
        }
        assert!(!is_reserved("message.mine"));
    }

    #[test]
    fn a_stored_payload_is_read_and_written_again_as_it_was() {
        let run = r#""workflow_id":"w","run_id":"r","event_id":"e","event_type":"a.b""#;
        for (name, stored) in [
            ("workflow.completed", format!("{{{run}}}")),
            ("workflow.failed", format!(r#"{{"step":null,"error":"gone",{run}}}"#)),
            ("mandate.started", r#"{"id":"md_1","role":"buyer","listings":["ls_1"],"state":"running"}"#.into()),
            ("message.failed", r#"{"reason":"refused","code":7,"detail":"no"}"#.into()),
            ("peer.marked", r#"{"pinned":false}"#.into()),
            ("peer.status_changed", r#"{"status":"done","content":null,"sent_at":null}"#.into()),
            ("peer.blocked", "null".into()),
        ] {
            let event = Event::from_stored(name, serde_json::from_str(&stored).unwrap());
            assert!(!matches!(event, Event::Unreadable { .. }), "{name}");
            assert_eq!((event.name(), event.stored_payload().unwrap().to_string()), (name, stored));
        }
    }

    #[test]
    fn a_damaged_payload_hides_neither_the_type_nor_a_received_message() {
        assert_eq!(Event::from_stored("message.received", json!("damaged")), Event::MessageReceived);
        let revoked = Event::from_stored("token.revoked", Value::Null);
        assert!(matches!(revoked, Event::Unreadable { .. }) && revoked.is(EventType::TokenRevoked));
        assert_eq!(Event::from_stored("later.version", json!({})).event_type(), None);
    }
}
