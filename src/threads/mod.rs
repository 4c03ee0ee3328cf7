//! Threads: topics with a subject, which either side can resolve and reopen.

mod imports;
mod lookup;
mod moves;
pub mod ops;
mod protocol;
pub mod rules;
mod sessions;
mod store;
pub mod wire;
mod writing;

pub use imports::imported_move;
pub use lookup::{find, list, list_latest, list_with, of_message, stored};
pub use moves::{create, parse_payload, set_resolved};
pub use protocol::{Threads, thread_id_of};
pub use sessions::{Session, session, session_in_thread, walk_back};
pub use writing::{Outgoing, Route, post, send, send_draft, send_text};
