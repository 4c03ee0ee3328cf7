//! The user's moves. Each is checked against the rules and the calendar in the transaction that queues it.

use chrono::{Local, Utc};

use super::asking;
use super::bookings::{Booking, choose_among, refuse_unless_ahead};
use super::clashes::refuse_clash;
use super::drafting::{Occasion, Offer, filled};
use super::negotiations::{LONGEST_SERIES, MAX_LISTED, stored};
use super::rules::{Meeting, MeetingKey, Moment, State};
use super::wire::{MeetingId, MeetingMove, MoveType, Replaced};
use super::{negotiations, shown};
use crate::error::{Error, Result};
use crate::language::when;
use crate::messaging::model::ConversationId;
use crate::messaging::model::Message;
use crate::messaging::{self, encryption};
use crate::oceanbus::OpenId;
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
        offer.check(cx, db, Occasion::New, force)?;
        let message = messaging::post_for_user(cx, db, person, person.address()?, &proposal(db, offer).write())?;
        Ok((stored(db, MeetingKey(message.position))?, message))
    })
}

/// Queues a proposal of other terms for an agreed meeting. The old ones stand until these are agreed.
pub fn propose_move(cx: &Context, moved: &Meeting, offer: &Offer, force: bool) -> Result<(Meeting, Message)> {
    cx.write(|db| {
        let moved = stored(db, moved.key)?;
        let person = cx.person_at(&moved.peer);
        let booking = Booking::from(moved.clone());
        refuse_unless_ahead(cx, &booking, db.now)?;
        refuse_needless_move(db, &moved, offer, &person)?;
        offer.check(cx, db, Occasion::Move(&booking), force)?;
        let replaces = moved.time().map(|time| Replaced { negotiation_id: moved.id.clone(), time });
        let mut step = MeetingMove { replaces, location_detail: detail_for(&moved, offer), ..proposal(db, offer) };
        mention_old_time(db, &moved, moved.their_time(), &mut step)?;
        let message = post_settled(cx, db, &moved.peer, &step.write(), None)?;
        Ok((stored(db, MeetingKey(message.position))?, message))
    })
}

/// Calls an agreed meeting off, with any open attempt to move it. A peer without a key is told in a sentence.
pub fn cancel(cx: &Context, key: MeetingKey, notes: &str) -> Result<(Meeting, Message)> {
    cx.write(|db| {
        let meeting = stored(db, key)?;
        refuse_unless_ahead(cx, &meeting.clone().into(), db.now)?;
        asking::to_cancel(cx, || meeting.clone().into(), notes)?;
        let title = meeting.title().map(str::to_owned);
        let step = MeetingMove { title, notes: filled(notes), ..meeting.answer(MoveType::Cancel, db.now) };
        let sentence = tr!("negotiation.note.cancelled", meeting = meeting.brief(&Local::now()), notes = notes.trim());
        let content = step.write();
        let message = if encryption::is_protected(db, &meeting.peer)? {
            post_settled(cx, db, &meeting.peer, &content, None)?
        } else {
            end_open_moves(cx, db, &meeting)?;
            post_settled(cx, db, &meeting.peer, &content, Some(sentence.trim_end()))?
        };
        Ok((stored(db, key)?, message))
    })
}

/// A peer without a key would take them for offers that still stand.
fn end_open_moves(cx: &Context, db: &Db, meeting: &Meeting) -> Result<()> {
    for other in db.meetings_in_series(meeting.series())? {
        if let Some(kind) = [MoveType::Withdraw, MoveType::Reject].into_iter().find(|it| other.allows(*it, db.now)) {
            post_settled(cx, db, &other.peer, &other.answer(kind, db.now).write(), None)?;
        }
    }
    Ok(())
}

fn proposal(db: &Db, offer: &Offer) -> MeetingMove {
    let id = Some(MeetingId::new(Local::now().date_naive(), fastrand::u32(..)));
    offer.put_in(MeetingMove { id, round: Some(1), made_at: Some(db.now), ..MeetingMove::bare(MoveType::Proposal) })
}

/// The street address or the like, which stays while the place does.
fn detail_for(meeting: &Meeting, offer: &Offer) -> Option<String> {
    meeting.offer().said.location_detail.clone().filter(|_| meeting.place() == Some(&offer.place))
}

fn refuse_needless_move(db: &Db, moved: &Meeting, offer: &Offer, person: &Person) -> Result<()> {
    let series = db.meetings_in_series(moved.series())?;
    if let Some(open) = series.iter().find(|meeting| meeting.state(db.now).is_open()) {
        let standing = open.result(&person.name(), &Local::now());
        return Err(Error::failed(phrase!("negotiation.move_is_open")).and(format!("  {standing}")));
    }
    if series.len() >= LONGEST_SERIES {
        return Err(Error::failed(phrase!("negotiation.moved_too_often", most = LONGEST_SERIES)));
    }
    let is_the_same = moved.time() == Some(offer.time)
        && moved.offer().minutes() == offer.minutes
        && moved.place() == Some(&offer.place)
        && moved.title().unwrap_or_default() == offer.title;
    if is_the_same { Err(Error::usage(phrase!("negotiation.same_terms"))) } else { Ok(()) }
}

/// A peer without a key does not know what `replaces` means, so the notes say it.
pub(super) fn mention_old_time(db: &Db, meeting: &Meeting, old: Option<Moment>, step: &mut MeetingMove) -> Result<()> {
    if let Some(old) = old
        && !encryption::is_protected(db, &meeting.peer)?
    {
        let time = when::show(&old, &Local::now());
        let notes = tr!("negotiation.note.replaces", time = time, notes = step.notes.take().unwrap_or_default());
        step.notes = filled(&notes);
    }
    Ok(())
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
        let mut step = compose(cx, db, &meeting, &person, answer, force)?;
        if matches!(step.kind, MoveType::Accept | MoveType::Counter) {
            mention_old_time(db, &meeting, meeting.moved_from.as_ref().map(|from| from.time), &mut step)?;
        }
        let message = if let Answer::Accept { notes } = answer {
            asking::to_accept(cx, &meeting, notes, force)?;
            post_settled(cx, db, &meeting.peer, &step.write(), None)?
        } else {
            messaging::post_for_user(cx, db, &person, &meeting.peer, &step.write())?
        };
        Ok((stored(db, key)?, message))
    })
}

fn post_settled(cx: &Context, db: &Db, to: &OpenId, content: &str, words: Option<&str>) -> Result<Message> {
    messaging::post_settled(cx, db, &cx.person_at(to).into(), &ConversationId::with(to), content, words)
}

/// The negotiation with this person that a move of the user's is for.
pub fn find_to_answer(cx: &Context, person: &Person, kind: MoveType) -> Result<Meeting> {
    let mut theirs = cx.read(|db| db.meetings_with(&person.addresses))?;
    let now = Utc::now();
    theirs.sort_by_key(|meeting| std::cmp::Reverse(meeting.last_message));
    let turn = if kind == MoveType::Withdraw { State::TheirTurn } else { State::OurTurn };
    let (mut fitting, others): (Vec<_>, Vec<_>) = theirs.into_iter().partition(|it| it.state(now) == turn);
    if fitting.len() > 1 {
        shown::note_moves_shown(cx, fitting.iter().take(MAX_LISTED).map(Meeting::offer));
        let headline = tr!("negotiation.say_which", count = fitting.len(), name = person.name());
        return Err(choose_among(cx, headline, &fitting.into_iter().map(Booking::from).collect::<Vec<_>>()));
    }
    fitting.pop().ok_or_else(|| match others.first() {
        Some(latest) => {
            shown::note_moves_shown(cx, latest.latest_moves());
            refusal(latest, person, kind, now)
        }
        None => Error::failed(phrase!("negotiation.none_with", name = person.name())),
    })
}

fn compose(
    cx: &Context,
    db: &Db,
    meeting: &Meeting,
    person: &Person,
    answer: &Answer,
    force: bool,
) -> Result<MeetingMove> {
    let (kind, notes) = match answer {
        Answer::Accept { notes } => (MoveType::Accept, notes),
        Answer::Counter(offer) => (MoveType::Counter, &offer.notes),
        Answer::Reject { notes } => (MoveType::Reject, notes),
        Answer::Withdraw { notes } => (MoveType::Withdraw, notes),
    };
    if !meeting.allows(kind, db.now) {
        return Err(refusal(meeting, person, kind, db.now));
    }
    let mut step = meeting.answer(kind, db.now);
    let occasion = Occasion::Counter(meeting);
    match (answer, meeting.time()) {
        (Answer::Counter(offer), _) => {
            offer.check(cx, db, occasion, force)?;
            return Ok(MeetingMove { location_detail: detail_for(meeting, offer), ..offer.put_in(step) });
        }
        (Answer::Accept { .. }, Some(time)) => {
            if !force {
                refuse_clash(cx, db, time, meeting.offer().minutes(), occasion)?;
            }
            // In our own offset, so that an Ocean Chat can show both times. Others may compare the very words.
            if encryption::is_protected(db, &meeting.peer)? {
                step.time = Some(time.with_timezone(&Local).to_rfc3339());
            }
        }
        _ => {}
    }
    Ok(MeetingMove { notes: filled(notes), ..step })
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
