//! Proposing, answering, moving and cancelling a meeting, and taking part in a poll.

mod answer;
mod cancel;
mod form;
mod other_time;
mod poll_dialog;
pub mod polls;
mod read_back;
mod sending;
mod sentence;

pub use answer::{act, reviews};
pub use cancel::ask as cancel;
pub use other_time::move_meeting;
pub use sentence::{pick, propose};
