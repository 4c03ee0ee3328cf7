//! Meetings: looking them up, and keeping them in step with the messages that they come from.

use chrono::Local;

use super::rules;
use super::rules::{Meeting, MeetingKey, Move, State};
use super::wire::MoveType;
use crate::api::event::Event;
use crate::error::{Error, Result};
use crate::oceanbus::OpenId;
use crate::profile::database::Db;
use crate::profile::{Context, Person};
use crate::text;
use crate::time::Time;

/// How many negotiations an error lists to choose from.
pub const MAX_LISTED: usize = 20;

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

/// The one negotiation whose id is or holds `part`. Two people may use the same id, and `with` then says whose.
pub fn find(cx: &Context, part: &str, with: Option<&Person>) -> Result<Meeting> {
    let mut found = list(cx)?;
    found.retain(|it| !part.is_empty() && it.id.0.contains(part));
    found.retain(|it| with.is_none_or(|person| person.addresses.contains(&it.peer)));
    if found.iter().any(|it| it.id.0 == part) {
        found.retain(|it| it.id.0 == part);
    }
    let id = text::inert_line(part);
    if found.len() > 1 {
        return Err(choose_among(cx, tr!("negotiation.ambiguous", count = found.len(), id = id), &found));
    }
    found.pop().ok_or_else(|| Error::failed(phrase!("negotiation.unknown", id = id)))
}

/// An error that lists the negotiations to choose from.
pub fn choose_among(cx: &Context, headline: String, meetings: &[Meeting]) -> Error {
    let row =
        |it: &Meeting| vec![format!("  {}", it.id.0), cx.person_at(&it.peer).name(), it.offer().terms(&Local::now())];
    text::columns(meetings.iter().take(MAX_LISTED).map(row)).into_iter().fold(Error::failed(headline), Error::and)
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

/// What tells of a move that has just been played, if it changed anything.
pub fn event_of(step: &Move, meeting: &Meeting, person: &Person, now: Time) -> Option<Event> {
    let event = match (step.notice, step.said.kind, meeting.state(now)) {
        (None, MoveType::Proposal, _) => Event::MeetingProposed,
        (None, MoveType::Counter, _) => Event::MeetingCountered,
        _ if meeting.ending.as_ref() != Some(step) => return None,
        (.., State::Agreed) => Event::MeetingAgreed,
        (.., State::Withdrawn) => Event::MeetingWithdrawn,
        _ => Event::MeetingRejected,
    };
    Some(event(super::view(person, meeting, now)))
}

pub fn play(db: &Db, addresses: &[OpenId], peer: &OpenId, step: &mut Move) -> Result<Option<Meeting>> {
    let mut candidates = db.meeting_candidates(addresses, step.said.id.as_ref())?;
    let meeting = rules::play(&mut candidates, peer, step).cloned();
    if let Some(meeting) = &meeting {
        db.save_meeting(meeting)?;
    }

    Ok(meeting)
}
