//! The plain types that every layer shares and that programs get: the caller, rights, events and typed results.

mod caller;
mod contact;
mod envelope;
pub mod event;
mod event_type;
mod group;
mod market;
mod meeting;
mod message;
mod permissions;
mod rights;
mod thread;
mod token;
mod workflow;

pub use caller::Caller;
pub use contact::{ContactChange, ContactImport, ContactView, IgnoredName, RosterUndo};
pub use envelope::{Envelope, Metadata, Priority};
pub use group::{GroupChange, GroupChangeKind, GroupView, MemberView};
pub use market::{
    DealMoveView, DealNoteView, DealRefusal, DealView, MandateReportView, MandateTerms, MandateView, MarketAnswer,
    MarketReportView, RegularReport, RequestedApproval, RequestedStep,
};
pub use meeting::{MeetingMoveView, MeetingView, PollOptionView, PollState, PollStepView, PollView, Reminder};
pub use message::{Confirmation, FailureView, MessageView, PeerMark, PeerStatus, ReactionChange};
pub use permissions::{Pattern, Permissions, check_event_type, check_name};
pub use rights::{AgentRights, ApprovalChange, ApprovalState, Grant, Narrowing, Visibility};
pub use thread::{ThreadChange, ThreadView};
pub use token::{Scope, Token, TokenId};
pub use workflow::{EventView, Notification, RunChange, RunFailure, ScheduledTime};
