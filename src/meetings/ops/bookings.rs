//! Looking meetings up, and moving or cancelling one that is agreed.

use chrono::Utc;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::MAX_CLASHES;
use super::negotiations::{MeetingMoved, id_is_not_enough, moved, poll_view};
use crate::api::Grant;
use crate::api::{MeetingMoveView, MeetingView, PollView};
use crate::error::Result;
use crate::meetings;
use crate::meetings::rules::{Moment, State as MeetingState};
use crate::meetings::{Booking, Plan};
use crate::ops::{Effect, Entry, Limit, Operation, Page, Right, entry};
use crate::profile::Context;

pub fn all() -> Vec<Entry> {
    vec![entry::<MeetingsList>(), entry::<MeetingsGet>(), entry::<MeetingsMove>(), entry::<MeetingsCancel>()]
}

/// Lists negotiations and decided polls, the latest activity first.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MeetingsList {
    /// Only those with this person or group.
    pub with: Option<String>,
    pub state: Option<MeetingState>,
    /// How many to pass over: a page's `nextOffset`.
    pub offset: Option<u32>,
    /// 50 unless given, and at most 500.
    pub limit: Option<Limit>,
}

impl Operation for MeetingsList {
    const NAME: &str = "meetings.list";
    const RIGHT: Right = Right::Read;
    const EFFECT: Effect = Effect::Reads;
    type Output = Page<MeetingView>;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let conversations = self.with.map(|who| cx.party(&who)).transpose()?.map(|party| party.conversations());
        let now = Utc::now();
        let mut found = meetings::bookings(cx)?;
        found.retain(|it| conversations.as_ref().is_none_or(|theirs| theirs.contains(&it.conversation())));
        found.retain(|it| self.state.is_none_or(|state| state == it.state(now)));
        Page::of(&found, self.offset, self.limit, |booking| {
            note_offer_shown(cx, booking);
            Ok(meetings::booking_view(cx, booking))
        })
    }
}

#[derive(Serialize, JsonSchema)]
pub struct MeetingDetails {
    pub meeting: MeetingView,
    /// The latest 50, in order.
    pub moves: Vec<MeetingMoveView>,
    /// The titles of what is in the way, which are for the user's eyes only.
    pub clashes: Vec<String>,
    /// Free times to counter with, when a counter is allowed.
    pub suggestions: Vec<String>,
    /// Of a group's meeting, which has no moves.
    pub poll: Option<PollView>,
}

impl MeetingDetails {
    pub fn of(cx: &Context, booking: &Booking) -> Result<Self> {
        let (moves, slots) = match booking {
            Booking::Negotiated(meeting) => (meeting.moves.as_slice(), meetings::counter_suggestions(cx, meeting)?),
            Booking::Polled(_) => Default::default(),
        };
        Ok(Self {
            meeting: meetings::booking_view(cx, booking),
            moves: moves.iter().map(meetings::move_view).collect(),
            clashes: meetings::clashes_ahead(cx, booking)?.into_iter().take(MAX_CLASHES).collect(),
            suggestions: slots.iter().map(Moment::to_rfc3339).collect(),
            poll: poll_view(booking),
        })
    }
}

/// Gives a meeting with its clashes, and its moves and free times to counter with or else its poll.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MeetingsGet {
    /// The meeting's id, or any unique part of it.
    pub id: String,
    /// The WHO whose meeting it is, when two people use the same id.
    pub with: Option<String>,
}

impl Operation for MeetingsGet {
    const NAME: &str = "meetings.get";
    const RIGHT: Right = Right::Read;
    const EFFECT: Effect = Effect::Reads;
    type Output = MeetingDetails;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let booking = find_booking(cx, &self.id, self.with)?;
        note_offer_shown(cx, &booking);
        MeetingDetails::of(cx, &booking)
    }
}

/// Offers other terms for an agreed meeting, in a new negotiation or, for a group, a new poll. What is left out stays as
/// it is, and the old time stands until the new one is agreed.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MeetingsMove {
    /// The meeting's id, or any unique part of it.
    pub id: String,
    /// The WHO whose meeting it is, when two people use the same id.
    pub with: Option<String>,
    /// ISO 8601, or words such as “Friday 7pm”. “3pm” keeps the meeting's day.
    pub time: Option<String>,
    /// Further times for a group to vote on, up to ten in all.
    pub times: Option<Vec<String>>,
    pub location: Option<String>,
    pub notes: Option<String>,
    pub title: Option<String>,
    pub duration_minutes: Option<u32>,
    /// Goes ahead despite a clash with the calendar.
    pub force: Option<bool>,
}

impl Operation for MeetingsMove {
    const NAME: &str = "meetings.move";
    const RIGHT: Right = Right::Ask(Grant::Meetings);
    const EFFECT: Effect = Effect::Changes;
    type Output = MeetingMoved;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let booking = find_booking(cx, &self.id, self.with)?;
        let plan = Plan::at("", &self.location.unwrap_or_default()).with(self.title, self.duration_minutes, self.notes);
        let phrases: Vec<_> = self.time.into_iter().chain(self.times.unwrap_or_default()).collect();
        moved(cx, meetings::move_booking(cx, &booking, plan, &phrases, self.force == Some(true))?)
    }
}

/// Calls an agreed meeting off, which frees its time on both sides. In a group, a member other than the organiser only
/// drops out.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MeetingsCancel {
    /// The meeting's id, or any unique part of it.
    pub id: String,
    /// The WHO whose meeting it is, when two people use the same id.
    pub with: Option<String>,
    pub notes: Option<String>,
}

impl Operation for MeetingsCancel {
    const NAME: &str = "meetings.cancel";
    const RIGHT: Right = Right::Ask(Grant::Meetings);
    const EFFECT: Effect = Effect::Changes;
    type Output = MeetingMoved;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let booking = find_booking(cx, &self.id, self.with)?;
        moved(cx, meetings::cancel_booking(cx, &booking, &self.notes.unwrap_or_default())?)
    }
}

pub(super) fn find_booking(cx: &Context, id: &str, with: Option<String>) -> Result<Booking> {
    meetings::find(cx, id, with.map(|who| cx.party(&who)).transpose()?.as_ref())
}

fn note_offer_shown(cx: &Context, booking: &Booking) {
    if let Booking::Negotiated(meeting) = booking
        && id_is_not_enough(meeting)
    {
        meetings::note_moves_shown(cx, [meeting.offer()]);
    }
}
