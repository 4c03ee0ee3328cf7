//! Finding what was said, in three tiers: with one person, in every other conversation, and in notes and archives.

mod archive_content;
mod candidates;
mod correcting;
mod databases;
mod date_order;
mod folders;
mod import_report;
mod importing;
mod indexing;
mod merging;
mod noticing;
pub mod ops;
mod query;
mod querying;
pub mod rules;
mod sources;
pub mod store;
mod views;
mod walking;
mod watching;

pub use databases::{INDEX, passage_with_neighbours};
pub use folders::{AddedFolder, add_folder, checked_folder, refresh_folders};
pub use importing::{ImportedArchives, checked_channel, columns_in_doubt, import_archives};
pub use indexing::{catch_up_index, forget_old_words, index_until, wipe_index};
pub use noticing::{context_of, contexts_of, may_continue};
pub use query::Query;
pub use querying::{recall, refuse_other_conversations};
pub use sources::{ListedSource, Progress, find_source, remove_source, sources};
pub use views::{HitView, ResultsView};
pub use watching::watch_folders;
