//! The Yellow Pages, as their user: publishing an entry, keeping it listed, and searching the others.

mod answers;
mod failures;
mod inquiry;
mod listing;
pub mod ops;
mod protocol;
mod relisting;
mod search;
mod store;

pub use listing::{Listing, entry_of, keep_listed, keep_listed_once, listing, publish, revised_listing, unpublish};
pub use protocol::DirectoryAnswers;
pub use relisting::{is_entry_behind, not_updated, relist};
pub use search::{Directory, fetch, fetch_tagged};
