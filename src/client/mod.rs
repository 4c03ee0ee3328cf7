//! The features put together: the one list of what they plug in, and the work that spans them.

mod background_tasks;
mod backup;
mod chats;
mod doctor;
mod notices;
pub mod ops;
mod registry;
mod takeover;
#[cfg(test)]
pub mod testing;
mod timeline;
#[cfg(test)]
mod wire_tests;

pub use background_tasks::{go_online, rings, start_all_background_tasks, start_background_tasks};
pub use backup::{Replacing, back_up, restore};
pub use chats::{Chat, ChatKey, ChatPage, chats, conversation, drafts, mark_all_seen, mark_seen, save_draft};
pub use doctor::{Check, Finding, Level, examine_files, examine_server};
pub use notices::{notifications_after, warnings_after};
pub use registry::{open, operations};
pub use takeover::{NodeClient, create_profile};
pub use timeline::{Item, Timeline, Window};
