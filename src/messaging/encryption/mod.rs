//! End-to-end encryption, between the outbox and inbox on one side and the server on the other.
//!
//! `sealing` has all the cryptography, `wire` the formats and `rules` the decisions. The rest stores their results.

mod cards;
mod early;
mod incoming;
mod introductions;
mod keyring;
mod letters;
mod messages;
mod opening;
pub mod ops;
mod outgoing;
mod restoring;
mod rules;
mod sealing;
mod store;
#[cfg(test)]
mod tests;
mod trust;
mod unreadable;
mod upkeep;
mod wire;

pub use cards::{CardsAnswer, exchange_cards, look_up_card, publish_card};
pub(super) use early::{has_overdue_messages, take_overdue_messages};
pub(super) use incoming::admit;
pub(super) use introductions::pin_introduced;
pub use introductions::{introduction, is_signed_by, own_identity, pinned_identity, sign_statement};
pub use keyring::{KEYS, check_keys, ensure_keys, identity_key};
pub(super) use messages::Incoming;
pub(super) use opening::open_page;
pub use outgoing::server_limit;
pub(super) use outgoing::{
    Request, Transmission, note_discarded, note_queued, note_refused, note_taken, prepare, stop_sending,
};
pub use restoring::{announce_new_keys, copy_pins, restored};
pub use rules::Budget;
pub use trust::{
    Security, TrustDecision, can_seal_to, changed_keys, decide, is_protected, pin_invited, refuse_unless_protected,
    safety_number, safety_number_rows, security,
};
pub(super) use upkeep::{
    ask_everyone, has_spent_keys, is_at_hand, may_report_reads, note_drained, queue_upkeep, spend_on_read,
    spend_on_typing,
};
pub use wire::PROTOCOL;
pub(super) use wire::claims;
