//! Negotiating a meeting, and the availability and calendars that it consults.

mod automatic;
pub mod availability;
mod calendar;
mod export;
mod moves;
mod negotiations;
pub mod ops;
mod planning;
mod protocol;
mod revising;
pub mod rules;
mod shown;
mod store;
mod views;
pub mod wire;

pub use calendar::{
    ImportedCalendar, availability, availability_words, busy, calendars, check_window, import_calendar,
    remove_calendar, set_availability,
};
pub use export::export;
pub use moves::{Answer, answer, answer_offer, find_to_answer, propose};
pub use negotiations::{awaiting_answer, current, find, get, list};
pub use planning::{
    Offer, Plan, clashes, clashes_ahead, clashes_of, counter_suggestions, draft_offer, offer_from, plan, suggest_slots,
};
pub use protocol::{Meetings, move_of};
pub use shown::{last_message, note_moves_shown, unseen_changes};
pub use views::{BusyTime, move_view, unmade_view, view, view_in};
