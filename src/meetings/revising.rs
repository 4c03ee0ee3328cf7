//! Working negotiations out again when one of our moves is refused, retried or discarded.

use super::bookings::{Booking, agreed_in};
use super::negotiations::{Played, events_of, play};
use super::protocol::move_of;
use super::rules;
use super::rules::{Meeting, Move, Notice};
use super::wire::MoveType;
use crate::api::event::Event;
use crate::error::{Error, Result};
use crate::messaging::model::{Delivery, Message};
use crate::oceanbus::{Failure, OpenId};
use crate::profile::Context;
use crate::profile::database::Db;

/// Follows a change to the delivery of `message`, or its removal, and tells the log of each negotiation that
/// stands otherwise for it.
pub fn revise_meetings(cx: &Context, db: &Db, message: &Message) -> Result<()> {
    let person = cx.person_at(message.peer()?);
    let before = db.meetings_with(&person.addresses)?;
    replay(db, &person.addresses)?;
    for meeting in before {
        let now = match db.meeting(meeting.key)? {
            Some(revised) => super::view(&person, &revised, db.now),
            None => super::unmade_view(&person, &meeting, db.now),
        };
        if now != super::view(&person, &meeting, db.now) {
            db.log(Event::MeetingRevised(now).about(&meeting.peer, Some(message.position)))?;
        }
    }
    Ok(())
}

/// Makes a refused move count again, now that it is queued. It fails if the move is no longer what the user chose.
pub fn retry_move(cx: &Context, db: &Db, message: &Message) -> Result<()> {
    if !has_failed(message) {
        return Ok(());
    }
    let person = cx.person_at(message.peer()?);
    let before = db.meetings_with(&person.addresses)?;
    replay(db, &person.addresses)?;
    let Some(step) = db.message(message.position)?.as_ref().and_then(move_of) else { return Ok(()) };
    let Some(meeting) = step.meeting.map(|key| db.meeting(key)).transpose()?.flatten() else { return Ok(()) };
    if step.said.kind == MoveType::Cancel {
        return Ok(());
    }
    check_retry(db, &meeting, &step)?;
    let played = Played::of(meeting.clone(), &before, &db.meetings_in_series(meeting.series())?, db.now);
    for event in events_of(&step, &played, &person, db.now) {
        db.log(event.caused_by(message))?;
    }
    Ok(())
}

fn check_retry(db: &Db, meeting: &Meeting, step: &Move) -> Result<()> {
    // The other side would get the moves in another order than we play them in, and end in another state.
    let is_later = |other: &Move| other.position > step.position;
    let counts = |other: &Move| !matches!(other.notice, Some(Notice::Refused | Notice::Repeat));
    if meeting.is_overtaken() || meeting.moves.iter().any(|other| is_later(other) && counts(other)) {
        return Err(Error::failed(phrase!("negotiation.retry.moved_on")));
    }
    let (Some(start), Some(end)) = (meeting.time(), meeting.offer().end()) else { return Ok(()) };
    if matches!(step.said.kind, MoveType::Reject | MoveType::Withdraw) {
        return Ok(());
    }
    if start <= db.now {
        return Err(Error::failed(phrase!("negotiation.retry.passed")));
    }
    let was_booked_since = |other: &Booking| match other {
        Booking::Negotiated(other) => other.series() != meeting.series() && other.acceptance().is_some_and(is_later),
        Booking::Polled(poll) => poll.last_message > step.position,
    };
    if agreed_in(db, start.to_utc(), end.to_utc())?.iter().any(was_booked_since) {
        return Err(Error::failed(phrase!("negotiation.retry.taken")));
    }
    Ok(())
}

/// A move that was waiting in a backup may well have gone out, so it still counts.
fn has_failed(message: &Message) -> bool {
    matches!(&message.delivery, Delivery::Failed(failure) if *failure != Failure::Restored)
}

/// Works one person's negotiations out again from their messages, after the set of those has changed.
pub fn replay(db: &Db, addresses: &[OpenId]) -> Result<()> {
    for message in db.take_meetings_apart(addresses)? {
        let Some(mut step) = move_of(&message) else { continue };
        let is_cancel = step.said.kind == MoveType::Cancel;
        // Once it has left the outbox, only its note says that it never went.
        step.is_untold =
            is_cancel && (has_failed(&message) || (step.is_untold && message.delivery != Delivery::Queued));
        if has_failed(&message) && !is_cancel {
            rules::set_aside(&db.meeting_candidates(addresses, step.said.id.as_ref())?, &mut step);
        } else {
            play(db, addresses, message.peer()?, &mut step)?;
        }
        db.save_move(&step)?;
    }
    Ok(())
}
