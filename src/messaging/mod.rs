//! Conversations and their messages: taking mail in, sending it, and the protocols that features plug in.

pub mod claims;
mod disappearing;
pub mod encryption;
mod history;
mod holding;
mod inbox;
mod late_mail;
mod loop_guard;
mod maintenance;
mod marks;
mod membership;
mod mentions;
pub mod model;
pub mod ops;
mod ordering;
mod outbox;
mod party;
mod presence;
pub mod protocol;
mod reactions;
pub mod readers;
mod record;
mod revising;
mod sealed;
mod store;
mod surroundings;
pub mod sync;
mod updates;

pub use disappearing::{lifetime_in_words, parse_lifetime, remove_expired, set_lifetime};
pub use history::{
    events_after, find_message, history, history_before, last_event, own_message, recipients, stored, view, view_in,
};
pub use holding::{HeldMessage, note_saved, require_known};
pub use late_mail::Hearing;
pub use maintenance::log_failure;
pub use marks::{Mark, correspondent, first_unread, set_blocked, set_mark, still_unread};
pub use membership::{accept_group, pin_members, regroup, release_withheld};
pub use mentions::mentioned;
pub use outbox::{
    count_unsent, discard, is_first_message, keep_unsent_text, outbox, post, post_aside, post_for_user, post_in,
    post_settled, refuse_blank, release, retry, send_greeting, send_raw,
};
pub use party::Party;
pub use presence::{TYPING_EVERY, announce_typing, set_own_name};
pub use reactions::react;
pub use readers::{Mail, MailCursor, ReadMark, Reader, read_mail};
pub use revising::{Deletion, delete, edit};
pub use sealed::{Audience, post_sealed_aside, post_update_to};
pub use store::conversations::conversation_id;
pub use store::drafts::Draft;
pub use store::old_words::{Fate, OldWords};
pub use store::outbox::{Handling, OutboxRow};
pub use store::receipts::Progress;
pub use surroundings::{find_message_with, history_around, outwards};
pub use sync::copies::{activate, is_another_copy_live};
pub use sync::link::{Link, link};
pub use sync::sender::{FlushMode, Sender};
pub use sync::{deliver, deliver_updates, exchange_mail, go_online, send_read_receipts, send_what_is_owed};
#[cfg(test)]
pub use {
    inbox::{cursor, take_in},
    maintenance::run_maintenance,
    record::record,
    sync::fate::record_refusal,
};
