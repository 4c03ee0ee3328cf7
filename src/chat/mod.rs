//! The plain types of a conversation and the rules of threads. No I/O and no clock.

mod caller;
mod conversation;
pub mod event;
mod message;
mod thread;
mod token;

pub use caller::Caller;
pub use conversation::{Conversation, ConversationId, GroupId, Peer, TopicKey};
pub use event::{Cause, Event};
pub use message::{Author, Delivery, Direction, Failure, Kind, Message, MessageId, Note, Position};
pub use thread::{Revivals, Thread, ThreadStatus};
pub use token::{Scope, Token, TokenId};

pub type Time = chrono::DateTime<chrono::Utc>;

/// As programs get a time: local, to the second.
pub fn iso(at: Time) -> String {
    at.with_timezone(&chrono::Local).to_rfc3339_opts(chrono::SecondsFormat::Secs, false)
}
