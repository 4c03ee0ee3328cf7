//! Conversations and their messages: taking mail in, sending it, and the protocols that features plug in.

pub mod encryption;
mod history;
mod inbox;
mod loop_guard;
mod maintenance;
mod marks;
pub mod model;
pub mod ops;
mod outbox;
pub mod protocol;
mod record;
mod store;
pub mod sync;

pub use history::{Reader, events_after, follow_mail, history, history_before, last_event, read_mail, view, view_in};
pub use loop_guard::holds_back;
pub use marks::{Mark, correspondent, first_unread, set_blocked, set_mark, still_unread};
pub use outbox::{
    count_unsent, discard, is_first_message, keep_unsent_text, outbox, post, post_aside, post_for_user, refuse_blank,
    retry, send_greeting, send_raw,
};
pub use store::drafts::Draft;
pub use store::outbox::{Handling, OutboxRow};
pub use sync::copies::{activate, is_another_copy_live};
pub use sync::link::{Link, link};
pub use sync::sender::{FlushMode, Sender};
pub use sync::{deliver, exchange_mail, go_online, send_what_is_owed};
#[cfg(test)]
pub use {
    inbox::{cursor, take_in},
    maintenance::run_maintenance,
    record::record,
    sync::sender::record_refusal,
};
