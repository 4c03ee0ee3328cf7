//! Conversations, messages, drafts and the outbox in the database.

pub mod conversations;
pub mod drafts;
pub mod messages;
pub mod outbox;
pub mod peers;
