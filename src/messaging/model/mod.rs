//! The plain types of a conversation. No I/O and no clock.

pub mod content;
pub mod conversation;
pub mod message;

pub use conversation::{Conversation, ConversationId, GroupId, Peer, TopicKey};
pub use message::{Author, Delivery, Direction, Kind, Message, MessageId, Note, Position, Protection, Receipt};
