//! Meetings, their moves and busy time as programs get them.

use schemars::JsonSchema;
use serde::Serialize;

use super::availability::{Busy, Source};
use super::bookings::Booking;
use super::polls::Poll;
use super::rules::{Meeting, Move, State};
use crate::api::{MeetingMoveView, MeetingView};
use crate::profile::{Context, Person};
use crate::time::{Time, iso};

pub fn view(person: &Person, meeting: &Meeting, now: Time) -> MeetingView {
    MeetingView {
        id: meeting.id.0.clone(),
        peer: meeting.peer.clone(),
        contact: person.saved_name(),
        state: meeting.state(now),
        round: meeting.round(),
        time: meeting.time().map(|time| time.to_rfc3339()),
        location: meeting.place().map(str::to_owned),
        duration_minutes: meeting.offer().minutes(),
        notes: meeting.offer().said.notes.clone(),
        title: meeting.title().map(str::to_owned),
        replaces: meeting.moved_from.as_ref().map(|from| from.id.0.clone()),
        group: None,
    }
}

pub(super) fn poll_meeting_view(poll: &Poll, now: Time) -> MeetingView {
    MeetingView {
        id: poll.id.0.clone(),
        peer: poll.organiser.clone(),
        contact: None,
        state: poll.meeting_state(now),
        round: 1,
        time: poll.decision().map(|time| time.to_rfc3339()),
        location: poll.terms.location.clone(),
        duration_minutes: poll.terms.minutes,
        notes: poll.terms.notes.clone(),
        title: poll.terms.title.clone(),
        replaces: poll.terms.replaces.as_ref().map(|replaced| replaced.poll_id.0.clone()),
        group: Some(poll.group.id.0.clone()),
    }
}

pub fn booking_view(cx: &Context, booking: &Booking) -> MeetingView {
    match booking {
        Booking::Negotiated(meeting) => view_in(cx, meeting),
        Booking::Polled(poll) => {
            let contact = cx.person_at(&poll.organiser).saved_name();
            MeetingView { contact, ..poll_meeting_view(poll, chrono::Utc::now()) }
        }
    }
}

/// As [`view`], with the meeting's own peer and at present.
pub fn view_in(cx: &Context, meeting: &Meeting) -> MeetingView {
    view(&cx.person_at(&meeting.peer), meeting, chrono::Utc::now())
}

/// A negotiation that is no more, because its proposal never left.
pub fn unmade_view(person: &Person, meeting: &Meeting, now: Time) -> MeetingView {
    MeetingView { state: State::Withdrawn, ..view(person, meeting, now) }
}

pub fn move_view(step: &Move) -> MeetingMoveView {
    MeetingMoveView {
        kind: step.said.kind,
        direction: step.direction,
        title: step.said.title.clone(),
        time: step.time.map(|time| time.to_rfc3339()),
        time_as_sent: step.said.time.clone(),
        our_reading: step.is_our_reading,
        location: step.said.location.clone(),
        location_detail: step.said.location_detail.clone(),
        notes: step.said.notes.clone(),
        assumed: step.is_assumed,
        notice: step.notice,
    }
}

/// Time that is taken, from `start` up to but not including `end`.
#[derive(Serialize, JsonSchema)]
pub struct BusyTime {
    pub start: String,
    pub end: String,
    /// For the user's eyes only.
    pub title: String,
    /// The id of the agreed meeting that takes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meeting: Option<String>,
    /// Or the name of the imported calendar.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub calendar: Option<String>,
}

impl From<&Busy> for BusyTime {
    fn from(busy: &Busy) -> Self {
        let (meeting, calendar) = match &busy.source {
            Source::Meeting(id) => (Some(id.clone()), None),
            Source::Calendar(name) => (None, Some(name.clone())),
        };
        Self { start: iso(busy.start), end: iso(busy.end), title: busy.title.clone(), meeting, calendar }
    }
}
