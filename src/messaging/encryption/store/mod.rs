//! Pinned keys, what was sent to them, and envelopes on their way in or out.

pub mod early;
pub mod fragments;
pub mod peers;
pub mod sent;
