//! Meetings: looking them up, and keeping them in step with the messages that they come from.

use super::bookings::Booking;
use super::rules;
use super::rules::{Meeting, MeetingKey, Move, Notice, State};
use super::wire::MoveType;
use crate::api::event::Event;
use crate::error::{Error, Result};
use crate::messaging::Party;
use crate::oceanbus::OpenId;
use crate::profile::database::Db;
use crate::profile::{Context, Person};
use crate::time::Time;

/// How many negotiations an error lists to choose from.
pub const MAX_LISTED: usize = 20;
/// Every move in a series reads all of it. A further attempt at another time is an ordinary proposal.
pub const LONGEST_SERIES: usize = 100;

/// Every negotiation, the latest activity first.
pub fn list(cx: &Context) -> Result<Vec<Meeting>> {
    cx.read(|db| db.meetings())
}

/// Leaves out the past, which grows without end.
pub fn current(cx: &Context) -> Result<Vec<Meeting>> {
    cx.read(|db| db.current_meetings())
}

/// Those that wait for the user's answer, the latest activity first.
pub fn awaiting_answer(cx: &Context) -> Result<Vec<Meeting>> {
    cx.read(|db| Ok(db.meetings_to_answer()?.into_iter().filter(|it| it.state(db.now) == State::OurTurn).collect()))
}

pub fn get(cx: &Context, key: MeetingKey) -> Result<Meeting> {
    cx.read(|db| stored(db, key))
}

/// As [`super::find`], for what only two people do.
pub fn find_negotiation(cx: &Context, part: &str, with: Option<&Person>) -> Result<Meeting> {
    match super::find(cx, part, with.map(Party::from).as_ref())? {
        Booking::Negotiated(meeting) => Ok(*meeting),
        Booking::Polled(poll) => Err(Error::failed(phrase!("negotiation.is_a_poll", id = poll.id.0))),
    }
}

/// Tells the log of offers whose time has passed, and of those for which that was a wrong clock.
pub fn expire(cx: &Context) -> Result<()> {
    if cx.read(|db| db.meetings_moved_by_the_clock())?.is_empty() {
        return Ok(());
    }
    cx.write(|db| {
        for meeting in db.meetings_moved_by_the_clock()? {
            db.save_meeting(&meeting)?;
            let is_open = meeting.state(db.now).is_open();
            let event = if is_open { Event::MeetingRevised } else { Event::MeetingExpired };
            let view = super::view(&cx.person_at(&meeting.peer), &meeting, db.now);
            db.log(event(view).about(&meeting.peer, None))?;
        }
        Ok(())
    })
}

pub fn stored(db: &Db, key: MeetingKey) -> Result<Meeting> {
    db.meeting(key)?.ok_or_else(|| Error::failed(phrase!("negotiation.gone")))
}

/// What a move has done.
pub struct Played {
    pub meeting: Meeting,
    /// The negotiations of its series that were agreed or open before it, and have ended as moved or cancelled.
    ended: Vec<Meeting>,
}

impl Played {
    /// From its series as that stood before the move, and as it stands now.
    pub fn of(meeting: Meeting, before: &[Meeting], after: &[Meeting], now: Time) -> Self {
        let has_ended = |meeting: &Meeting| meeting.is_overtaken() && meeting.state(now) != State::Expired;
        let was_going = |meeting: &Meeting| before.iter().any(|old| old.key == meeting.key && !has_ended(old));
        Self { meeting, ended: after.iter().filter(|it| has_ended(it) && was_going(it)).cloned().collect() }
    }
}

/// What tells of a move that has just been played, if it changed anything.
pub fn events_of(step: &Move, played: &Played, person: &Person, now: Time) -> Vec<Event> {
    let meeting = &played.meeting;
    let own: Option<fn(_) -> Event> = match (step.notice, step.said.kind, meeting.state(now)) {
        (None, MoveType::Proposal, _) => Some(Event::MeetingProposed),
        (None, MoveType::Counter, _) => Some(Event::MeetingCountered),
        _ if meeting.ending.as_ref() != Some(step) => None,
        (.., State::Agreed) => Some(Event::MeetingAgreed),
        (.., State::Withdrawn) => Some(Event::MeetingWithdrawn),
        (.., State::Rejected) => Some(Event::MeetingRejected),
        // An accept that crossed a cancel, or lost to another move, books nothing.
        _ => None,
    };
    let mut events: Vec<_> = own.map(|event| event(super::view(person, meeting, now))).into_iter().collect();
    for ended in &played.ended {
        let event = match ended.state(now) {
            _ if ended.acceptance().is_none() => Event::MeetingRevised,
            State::Moved => Event::MeetingMoved,
            _ => Event::MeetingCancelled,
        };
        events.push(event(super::view(person, ended, now)));
    }
    events
}

pub fn play(db: &Db, addresses: &[OpenId], peer: &OpenId, step: &mut Move) -> Result<Option<Played>> {
    let mut candidates = db.meeting_candidates(addresses, step.said.id.as_ref())?;
    if let Some(replaced) = &step.said.replaces {
        candidates.extend(db.meeting_candidates(addresses, Some(&replaced.negotiation_id))?);
        candidates.sort_by_key(|meeting| meeting.key);
        candidates.dedup_by_key(|meeting| meeting.key);
    }
    let Some(mut meeting) = rules::play(&mut candidates, peer, step).cloned() else { return Ok(None) };
    let mut before = db.meetings_in_series(meeting.series())?;
    if before.len() >= LONGEST_SERIES && meeting.key.0 == step.position {
        meeting = rules::play(&mut Vec::new(), peer, step).cloned().unwrap_or(meeting);
        before.clear();
    }
    let mut series: Vec<_> = before.iter().filter(|other| other.key != meeting.key).cloned().collect();
    series.push(meeting);
    rules::settle(&mut series);
    for changed in series.iter().filter(|meeting| !before.contains(meeting)) {
        db.save_meeting(changed)?;
    }
    let played = series.last().map(|meeting| Played::of(meeting.clone(), &before, &series, db.now));
    if let Some(Played { meeting, .. }) = &played
        && meeting.is_overtaken()
        && (meeting.acceptance() == Some(step) || meeting.offer() == step)
    {
        step.notice = Some(Notice::Overtaken);
    }
    Ok(played)
}
