//! The user's moves. Each is checked against the rules and the calendar in the transaction that queues it.

use chrono::{Local, Utc};

use super::negotiations::{MAX_LISTED, stored};
use super::planning::Offer;
use super::rules::{Meeting, MeetingKey, Moment, State};
use super::wire::{MeetingId, MeetingMove, MoveType};
use super::{negotiations, shown};
use crate::error::{Error, Result};
use crate::messaging;
use crate::messaging::model::Message;
use crate::profile::database::Db;
use crate::profile::{Context, Person};
use crate::time::Time;

#[derive(Debug, Clone, PartialEq)]
pub enum Answer {
    Accept { notes: String },
    Counter(Offer),
    Reject { notes: String },
    Withdraw { notes: String },
}

/// Queues a proposal. One that clashes with the calendar is refused unless `force`d.
pub fn propose(cx: &Context, person: &Person, offer: &Offer, force: bool) -> Result<(Meeting, Message)> {
    cx.write(|db| {
        offer.check(db, force)?;
        let id = Some(MeetingId::new(Local::now().date_naive(), fastrand::u32(..)));
        let step = MeetingMove { id, round: Some(1), made_at: Some(db.now), ..MeetingMove::bare(MoveType::Proposal) };
        let message = messaging::post_for_user(cx, db, person, person.address()?, &offer.put_in(step).write())?;
        Ok((stored(db, MeetingKey(message.position))?, message))
    })
}

/// Answers whatever offer is open now.
pub fn answer(cx: &Context, key: MeetingKey, answer: &Answer, force: bool) -> Result<(Meeting, Message)> {
    answer_offer(cx, &negotiations::get(cx, key)?, answer, force)
}

/// Queues our answer to the offer in `shown` and never to a later one, to the address with which the negotiation
/// began. `force` allows a clash.
pub fn answer_offer(cx: &Context, shown: &Meeting, answer: &Answer, force: bool) -> Result<(Meeting, Message)> {
    let key = shown.key;
    cx.write(|db| {
        let meeting = stored(db, key)?;
        let person = cx.person_at(&meeting.peer);
        if meeting.offer().position != shown.offer().position {
            let offer = meeting.offer().terms(&Local::now());
            return Err(Error::failed(phrase!("negotiation.not_the_offer", offer = offer)));
        }
        let step = compose(db, &meeting, &person, answer, force)?;
        let message = messaging::post_for_user(cx, db, &person, &meeting.peer, &step.write())?;
        Ok((stored(db, key)?, message))
    })
}

/// The negotiation with this person that a move of the user's is for. With several, `time` may say which.
pub fn find_to_answer(cx: &Context, person: &Person, kind: MoveType, time: Option<Moment>) -> Result<Meeting> {
    let mut theirs = negotiations::list(cx)?;
    let now = Utc::now();
    theirs.retain(|meeting| person.addresses.contains(&meeting.peer));
    let turn = if kind == MoveType::Withdraw { State::TheirTurn } else { State::OurTurn };
    let (mut fitting, others): (Vec<_>, Vec<_>) = theirs.into_iter().partition(|it| it.state(now) == turn);
    let has_the_time = |meeting: &Meeting| time.is_some() && meeting.time() == time;
    if fitting.iter().any(has_the_time) {
        fitting.retain(has_the_time);
    }
    if fitting.len() > 1 {
        shown::note_moves_shown(cx, fitting.iter().take(MAX_LISTED).map(Meeting::offer));
        return Err(negotiations::choose_among(
            cx,
            tr!("negotiation.say_which", count = fitting.len(), name = person.name()),
            &fitting,
        ));
    }
    fitting.pop().ok_or_else(|| match others.first() {
        Some(latest) => {
            shown::note_moves_shown(cx, latest.latest_moves());
            refusal(latest, person, kind, now)
        }
        None => Error::failed(phrase!("negotiation.none_with", name = person.name())),
    })
}

fn compose(db: &Db, meeting: &Meeting, person: &Person, answer: &Answer, force: bool) -> Result<MeetingMove> {
    let (kind, notes) = match answer {
        Answer::Accept { notes } => (MoveType::Accept, notes),
        Answer::Counter(offer) => (MoveType::Counter, &offer.notes),
        Answer::Reject { notes } => (MoveType::Reject, notes),
        Answer::Withdraw { notes } => (MoveType::Withdraw, notes),
    };
    if !meeting.allows(kind, db.now) {
        return Err(refusal(meeting, person, kind, db.now));
    }
    let step = meeting.answer(kind, db.now);
    match (answer, meeting.time()) {
        (Answer::Counter(offer), _) => {
            offer.check(db, force)?;
            return Ok(offer.put_in(step));
        }
        (Answer::Accept { .. }, Some(time)) if !force => {
            super::planning::refuse_clash(db, time, meeting.offer().minutes())?
        }
        _ => {}
    }
    Ok(MeetingMove { notes: super::planning::filled(notes), ..step })
}

/// Why the rules do not allow this move, and what they do allow.
fn refusal(meeting: &Meeting, person: &Person, kind: MoveType, now: Time) -> Error {
    let key = match (meeting.state(now), kind) {
        (State::OurTurn, MoveType::Accept) => key!("negotiation.cannot.accept_without_time"),
        (State::OurTurn, MoveType::Counter) => key!("negotiation.cannot.counter_again"),
        (State::OurTurn, _) => key!("negotiation.cannot.withdraw_theirs"),
        (State::TheirTurn, _) => key!("negotiation.cannot.answer_ours"),
        (State::Agreed, _) => key!("negotiation.cannot.change_agreed"),
        _ => key!("negotiation.cannot.change_ended"),
    };
    Error::failed(phrase!(key, name = person.name())).and(meeting.result(&person.name(), &now.with_timezone(&Local)))
}
