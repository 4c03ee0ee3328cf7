//! The plain types of a conversation. No I/O and no clock.

pub mod attachment;
pub mod content;
pub mod conversation;
pub mod group;
pub mod header;
pub mod message;
pub mod update;

pub use attachment::{Attachment, Bytes32, FileState, LARGEST_FILE, LARGEST_SMALL_FILE};
pub use conversation::{Conversation, ConversationId, Peer, TopicKey};
pub use group::{Group, GroupId, Moment, Role, Seat};
pub use header::{GroupStamp, Header, Reference, Timer};
pub use message::{
    Author, Delivery, Direction, Kind, Message, MessageId, Note, Position, Protection, Reach, Reaction, Receipt,
};
pub use update::{Marks, MessageCopy, Update};
