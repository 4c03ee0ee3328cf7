//! Meetings: looking them up, and keeping them in step with the messages that they come from.

use chrono::Local;
use serde_json::{Value, json};

use super::rules;
use super::rules::{Meeting, MeetingKey, Move, State};
use super::wire::MoveType;
use crate::api::event;
use crate::api::event::Event;
use crate::error::{Error, Result};
use crate::oceanbus::OpenId;
use crate::profile::database::Db;
use crate::profile::{Context, Person};
use crate::text;
use crate::time::Time;

/// How many negotiations an error lists to choose from.
pub const MOST_LISTED: usize = 20;

/// Every negotiation, the latest activity first.
pub fn list(cx: &Context) -> Result<Vec<Meeting>> {
    cx.read(|db| db.meetings())
}

/// Leaves out the past, which grows without end.
pub fn current_meetings(cx: &Context) -> Result<Vec<Meeting>> {
    cx.read(|db| db.current_meetings())
}

/// Those that wait for the user's answer, the latest activity first.
pub fn meetings_to_answer(cx: &Context) -> Result<Vec<Meeting>> {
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
    text::columns(meetings.iter().take(MOST_LISTED).map(row)).into_iter().fold(Error::failed(headline), Error::and)
}

/// Tells the log of offers whose time has passed, and of those for which that was a wrong clock.
pub fn expire_meetings(cx: &Context) -> Result<()> {
    if cx.read(|db| db.meetings_moved_by_the_clock())?.is_empty() {
        return Ok(());
    }
    cx.write(|db| {
        for meeting in db.meetings_moved_by_the_clock()? {
            db.save_meeting(&meeting)?;
            let is_open = meeting.state(db.now).is_open();
            let kind = if is_open { event::MEETING_REVISED } else { event::MEETING_EXPIRED };
            let about = cx.person_at(&meeting.peer).meeting_json(&meeting, db.now);
            db.log(Event::about(kind, &meeting.peer, None).with(about))?;
        }
        Ok(())
    })
}

impl Person {
    /// A negotiation as `--json` and events show one.
    pub fn meeting_json(&self, meeting: &Meeting, now: Time) -> Value {
        json!({
            "id": meeting.id,
            "peer": meeting.peer,
            "contact": self.contact.as_ref().map(|contact| &contact.name),
            "state": meeting.state(now),
            "round": meeting.round(),
            "time": meeting.time().map(|time| time.to_rfc3339()),
            "location": meeting.place(),
            "durationMinutes": meeting.offer().minutes(),
            "notes": meeting.offer().said.notes,
        })
    }

    /// A negotiation that is no more, because its proposal never left.
    pub fn unmade_meeting_json(&self, meeting: &Meeting, now: Time) -> Value {
        let mut shown = self.meeting_json(meeting, now);
        shown["state"] = json!(State::Withdrawn);
        shown
    }

    pub fn move_json(step: &Move) -> Value {
        json!({
            "type": step.said.kind,
            "direction": step.direction,
            "time": step.time.map(|time| time.to_rfc3339()),
            "time_as_sent": step.said.time,
            "our_reading": step.is_our_reading,
            "location": step.said.location,
            "locationDetail": step.said.location_detail,
            "notes": step.said.notes,
            "assumed": step.is_assumed,
            "notice": step.notice,
        })
    }
}

pub fn stored(db: &Db, key: MeetingKey) -> Result<Meeting> {
    db.meeting(key)?.ok_or_else(|| Error::failed(phrase!("negotiation.gone")))
}

/// What tells of a move that has just been played, if it changed anything.
pub fn event_of(step: &Move, meeting: &Meeting, person: &Person, now: Time) -> Option<Event> {
    let kind = match (step.notice, step.said.kind, meeting.state(now)) {
        (None, MoveType::Proposal, _) => event::MEETING_PROPOSED,
        (None, MoveType::Counter, _) => event::MEETING_COUNTERED,
        _ if meeting.ending.as_ref() != Some(step) => return None,
        (.., State::Agreed) => event::MEETING_AGREED,
        (.., State::Withdrawn) => event::MEETING_WITHDRAWN,
        _ => event::MEETING_REJECTED,
    };
    Some(Event::new(kind).with(person.meeting_json(meeting, now)))
}

pub fn play(db: &Db, addresses: &[OpenId], peer: &OpenId, step: &mut Move) -> Result<Option<Meeting>> {
    let mut candidates = db.meeting_candidates(addresses, step.said.id.as_ref())?;
    let meeting = rules::play(&mut candidates, peer, step).cloned();
    if let Some(meeting) = &meeting {
        db.save_meeting(meeting)?;
    }

    Ok(meeting)
}
