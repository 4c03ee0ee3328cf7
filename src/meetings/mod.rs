//! Negotiating a meeting, and the availability and calendars that it consults.

mod automatic;
pub mod availability;
mod calendar;
mod moves;
mod negotiations;
pub mod ops;
mod planning;
mod protocol;
mod revising;
pub mod rules;
mod showing;
mod store;
mod views;
pub mod wire;

pub use calendar::{
    availability, availability_json, availability_words, busy, calendars, export_meetings, free_slots, import_calendar,
    remove_calendar, set_availability,
};
pub use moves::{Answer, answer, answer_offer, meeting_to_answer, propose};
pub use negotiations::{current_meetings, find, get, list, meetings_to_answer};
pub use planning::{
    Offer, Plan, clashes, clashes_ahead, clashes_of, draft_offer, offer_from, plan_meeting, suggest_slots,
};
pub use protocol::{Meetings, move_of};
pub use showing::{last_message, note_moves_shown, unseen_changes, was_shown};
pub use views::{BusyTime, move_view, unmade_view, view, view_in};
