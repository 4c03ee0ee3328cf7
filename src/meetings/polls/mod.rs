//! Choosing a time in a group. The organiser offers times, each member votes, and the organiser decides.

mod actions;
mod lookup;
mod opening;
mod protocol;
mod report;
mod rules;
mod shown;
mod store;
mod wire;

pub use crate::api::PollState;
pub use actions::{attend, cancel, decide, vote};
pub use lookup::{Fit, awaiting_user, current, find, fits, get, list, view};
pub use opening::{Invitees, PollDraft, draft, draft_times, open, open_move};
pub use protocol::{Polls, step_of};
pub use rules::{Attendance, Poll, PollKey, Task};
pub use shown::{decided_by, note_decisions_shown, take_unseen_cancels, was_decision_shown};
pub use wire::MOST_TIMES;
