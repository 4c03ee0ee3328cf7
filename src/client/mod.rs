//! The features put together: the one list of what they plug in, and the work that spans them.

pub mod approvals;
mod background_tasks;
mod backup;
mod chat_changes;
mod chat_list;
mod chat_paging;
mod chat_records;
mod doctor;
mod export;
mod forgetting;
mod message_labels;
pub mod message_ops;
mod notices;
mod open_chat;
pub mod ops;
mod registry;
pub mod rights;
mod takeover;
#[cfg(test)]
pub mod testing;
mod timeline;
pub mod waiting;
#[cfg(test)]
mod wire_tests;

pub use background_tasks::{go_online, start_all_background_tasks, start_background_tasks, watch_changes};
pub use backup::{BackupFile, Passphrase, Replacing, back_up, restore};
pub use chat_changes::{Bookmark, ChatChanges, chats_of, chats_since};
#[cfg(test)]
pub use chat_list::chats;
pub use chat_list::{Chat, ChatKey, with_previews};
pub use doctor::{Check, Finding, Level, examine_files, examine_server};
pub use export::export_history;
pub use forgetting::forget_old_words;
pub use message_labels::Labels;
pub use notices::{notifications_after, warnings_after};
pub use open_chat::{ChatPage, chat_page, drafts, mark_seen, save_draft};
pub use registry::{open, operations};
pub use takeover::{NodeClient, create_profile};
pub use timeline::{Item, Timeline, Window};
