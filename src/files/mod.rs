//! Files that go with messages. `docs/reference/files.md` has the format.
//!
//! The profile keeps a private copy of each. Ours travels first, to the hub or as messages, while its message waits in
//! the outbox, so whoever gets an offer can fetch the file at once.

mod cipher;
mod cleanup;
mod collecting;
mod copying;
mod download;
mod exchange;
mod fetching;
mod films;
mod folder;
mod following;
mod names;
pub mod ops;
mod pictures;
mod protocol;
mod pushing;
mod saving;
mod sending;
mod status;
mod store;
mod transfer;
mod transport;
mod upload;
mod wire;
mod worker;

pub use cleanup::{remove_deleted, remove_unless_used, withdraw};
pub use exchange::{Progress, deliver, exchange_mail, fetch_now};
pub use fetching::{cancel, fetch};
pub use folder::{FOLDER, OPENED};
pub use following::fetch_and_save;
pub use protocol::Files;
pub use saving::{Saved, default_folder, path, path_to_open, refuse_bad_target, save};
pub use sending::{Source, attach, check, forward, release};
pub use status::{Transfer, is_attached, size_in_words, status_in_words, transfer};
pub use worker::keep_moving;
