//! Agreeing on a meeting, by negotiation or in a poll, and the availability and calendars that both consult.

mod asking;
mod automatic;
pub mod availability;
mod bookings;
mod busy_times;
mod calendar;
mod changing;
mod clashes;
mod drafting;
mod export;
mod moves;
pub mod names;
mod negotiations;
pub mod ops;
pub mod polls;
mod preview;
mod protocol;
mod reminders;
mod revising;
pub mod rules;
mod shown;
mod store;
mod suggesting;
mod views;
pub mod wire;

pub use bookings::{Booking, agreed_between, bookings, current_with, find, find_agreed};
pub use busy_times::BusyTimes;
pub use calendar::{
    ImportedCalendar, availability, availability_words, busy, calendars, check_window, import_calendar,
    remove_calendar, set_availability,
};
pub use changing::{cancel_booking, move_booking, only_phrase};
pub use clashes::{clashes, clashes_ahead, clashes_of};
pub use drafting::{Occasion, Offer, Plan, draft_offer, plan};
pub use export::export;
pub use moves::{Answer, answer, answer_offer, find_to_answer, propose, propose_move};
pub use negotiations::{awaiting_answer, current, find_negotiation, get, list};
pub use preview::{Draft, OptionView, Preview, Question, preview};
pub use protocol::{Meetings, move_of};
pub use reminders::{is_next_until, next_meeting, remind};
pub use shown::{last_message, note_moves_shown, unseen_cancels, unseen_changes};
pub use suggesting::{counter_suggestions, slots_to_move, suggest_slots};
pub use views::{BusyTime, booking_view, move_view, unmade_view, view, view_in};
