//! Conversations, messages, drafts and the outbox in the database.

pub mod conversations;
pub mod drafts;
pub mod endings;
pub mod groups;
pub mod heads;
pub mod messages;
pub mod old_words;
pub mod outbox;
pub mod peers;
pub mod reactions;
pub mod readers;
pub mod receipts;
pub mod references;
pub mod updates;
pub mod waiting;
