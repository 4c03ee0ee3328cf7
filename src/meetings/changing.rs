//! Moving and cancelling a booking, whether it was negotiated or polled.

use super::asking;
use super::bookings::Booking;
use super::drafting::{Occasion, Plan, draft_offer};
use super::{moves, polls};
use crate::error::{Error, Result};
use crate::messaging::model::Message;
use crate::profile::Context;

/// Calls it off. A member of a group who is not its organiser only drops out.
pub fn cancel_booking(cx: &Context, booking: &Booking, notes: &str) -> Result<(Booking, Message)> {
    match booking {
        Booking::Negotiated(meeting) => moves::cancel(cx, meeting.key, notes).map(as_booking),
        Booking::Polled(poll) => polls::cancel(cx, poll.key, notes).map(as_booking),
    }
}

/// Offers other terms, with the times in `phrases`. Returns the new negotiation, or the new poll, which is still open.
pub fn move_booking(
    cx: &Context,
    booking: &Booking,
    plan: Plan,
    phrases: &[String],
    force: bool,
) -> Result<(Booking, Message)> {
    let occasion = Occasion::Move(booking);
    match booking {
        Booking::Negotiated(meeting) => {
            let plan = Plan { time_words: only_phrase(phrases)?.unwrap_or_default().to_owned(), ..plan };
            let offer = draft_offer(cx, &plan, occasion)?;
            cx.read(|db| offer.check(cx, db, occasion, force))?;
            asking::to_move(cx, booking, &plan, &[offer.time], force)?;
            moves::propose_move(cx, meeting, &offer, force).map(as_booking)
        }
        Booking::Polled(poll) => {
            let draft = polls::draft_times(cx, &plan, phrases, occasion)?;
            asking::to_move(cx, booking, &plan, &draft.times, force)?;
            polls::open_move(cx, poll, &draft, force).map(as_booking)
        }
    }
}

/// Only a poll takes several.
pub fn only_phrase(phrases: &[String]) -> Result<Option<&str>> {
    match phrases {
        [_, _, ..] => Err(Error::usage(phrase!("meeting_commands.one_time"))),
        _ => Ok(phrases.first().map(String::as_str)),
    }
}

fn as_booking((booking, message): (impl Into<Booking>, Message)) -> (Booking, Message) {
    (booking.into(), message)
}
