//! Offering a meeting to one person, and answering an offer.

use chrono::{Local, Utc};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::bookings::find_booking;
use crate::api::Grant;
use crate::api::{MeetingView, MessageView, PollView};
use crate::error::{Error, Result};
use crate::meetings::{Answer, Booking, Occasion, Plan, polls, rules, shown};
use crate::messaging::model::Message;
use crate::ops::{Effect, Entry, Operation, Right, entry};
use crate::profile::Context;
use crate::{meetings, messaging};

pub fn all() -> Vec<Entry> {
    vec![
        entry::<MeetingsPropose>(),
        entry::<MeetingsCounter>(),
        entry::<MeetingsAccept>(),
        entry::<MeetingsReject>(),
        entry::<MeetingsWithdraw>(),
    ]
}

/// A meeting after our move in it. The move is stored, and `message.sent` or `message.failed` follows.
#[derive(Serialize, JsonSchema)]
pub struct MeetingMoved {
    pub meeting: MeetingView,
    pub message: MessageView,
    /// Of a group's meeting.
    pub poll: Option<PollView>,
}

/// Proposes a meeting.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MeetingsPropose {
    /// A name, alias, `id:ID` or OpenID.
    pub who: String,
    /// ISO 8601, or words such as “Friday 7pm”.
    pub time: String,
    pub location: String,
    pub notes: Option<String>,
    /// What the meeting is, such as “Dinner”. At most 120 characters.
    pub title: Option<String>,
    /// Unless given, the length that `time` names, or else one that fits the title and the place.
    pub duration_minutes: Option<u32>,
    /// Goes ahead despite a clash with the calendar.
    pub force: Option<bool>,
}

impl Operation for MeetingsPropose {
    const NAME: &str = "meetings.propose";
    const RIGHT: Right = Right::Write;
    const EFFECT: Effect = Effect::Changes;
    type Output = MeetingMoved;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let person = cx.person(&self.who)?;
        let plan = Plan::at(&self.time, &self.location).with(self.title, self.duration_minutes, self.notes);
        let offer = meetings::draft_offer(cx, &plan, Occasion::New)?;
        moved(cx, meetings::propose(cx, &person, &offer, self.force == Some(true))?)
    }
}

/// Answers their offer with another time, place or both. What is left out stays as they offered it.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MeetingsCounter {
    /// The meeting's id, or any unique part of it.
    pub id: String,
    /// The WHO whose meeting it is, when two people use the same id.
    pub with: Option<String>,
    /// The round that is answered, as in `meetings.accept`.
    pub round: Option<u32>,
    /// ISO 8601, or words such as “Friday 7pm”. “3pm” keeps the offer's day.
    pub time: Option<String>,
    pub location: Option<String>,
    pub notes: Option<String>,
    pub title: Option<String>,
    pub duration_minutes: Option<u32>,
    /// Goes ahead despite a clash with the calendar.
    pub force: Option<bool>,
}

impl Operation for MeetingsCounter {
    const NAME: &str = "meetings.counter";
    const RIGHT: Right = Right::Write;
    const EFFECT: Effect = Effect::Changes;
    type Output = MeetingMoved;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let meeting = find(cx, &self.id, self.with)?;
        require_round(cx, &meeting, self.round)?;
        let plan = Plan::at(&self.time.unwrap_or_default(), &self.location.unwrap_or_default());
        let plan = plan.with(self.title, self.duration_minutes, self.notes);
        let offer = meetings::draft_offer(cx, &plan, Occasion::Counter(&meeting))?;
        moved(cx, meetings::answer_offer(cx, &meeting, &Answer::Counter(offer), self.force == Some(true))?)
    }
}

/// Accepts their latest offer, or the time that a poll has decided.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MeetingsAccept {
    /// The meeting's id, or any unique part of it.
    pub id: String,
    /// The WHO whose meeting it is, when two people use the same id.
    pub with: Option<String>,
    /// The round that the user saw. If another offer has come since, nothing is accepted. Their second offer in a
    /// negotiation needs it, unless `meetings.get` or `meetings.list` has given that offer to this token.
    pub round: Option<u32>,
    pub notes: Option<String>,
    /// Goes ahead despite a clash with the calendar.
    pub force: Option<bool>,
}

impl Operation for MeetingsAccept {
    const NAME: &str = "meetings.accept";
    const RIGHT: Right = Right::Ask(Grant::Meetings);
    const EFFECT: Effect = Effect::Changes;
    type Output = MeetingMoved;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let booking = find_booking(cx, &self.id, self.with)?;
        accept_or_reject(cx, &booking, self.round, true, self.notes, self.force == Some(true))
    }
}

/// Turns their offer down, which ends the negotiation, or the time that a poll has decided.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MeetingsReject {
    /// The meeting's id, or any unique part of it.
    pub id: String,
    /// The WHO whose meeting it is, when two people use the same id.
    pub with: Option<String>,
    /// The round that is answered, as in `meetings.accept`.
    pub round: Option<u32>,
    pub notes: Option<String>,
}

impl Operation for MeetingsReject {
    const NAME: &str = "meetings.reject";
    const RIGHT: Right = Right::Write;
    const EFFECT: Effect = Effect::Changes;
    type Output = MeetingMoved;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        accept_or_reject(cx, &find_booking(cx, &self.id, self.with)?, self.round, false, self.notes, false)
    }
}

/// Takes back our offer before they answer it.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MeetingsWithdraw {
    /// The meeting's id, or any unique part of it.
    pub id: String,
    /// The WHO whose meeting it is, when two people use the same id.
    pub with: Option<String>,
    pub notes: Option<String>,
}

impl Operation for MeetingsWithdraw {
    const NAME: &str = "meetings.withdraw";
    const RIGHT: Right = Right::Write;
    const EFFECT: Effect = Effect::Changes;
    type Output = MeetingMoved;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let answer = Answer::Withdraw { notes: self.notes.unwrap_or_default() };
        moved(cx, meetings::answer(cx, find(cx, &self.id, self.with)?.key, &answer, false)?)
    }
}

fn find(cx: &Context, id: &str, with: Option<String>) -> Result<rules::Meeting> {
    meetings::find_negotiation(cx, id, with.map(|who| cx.person(&who)).transpose()?.as_ref())
}

/// A poll's terms never change, so it needs no round.
fn accept_or_reject(
    cx: &Context,
    booking: &Booking,
    round: Option<u32>,
    accepts: bool,
    notes: Option<String>,
    force: bool,
) -> Result<MeetingMoved> {
    let notes = notes.unwrap_or_default();
    match booking {
        Booking::Polled(poll) => moved(cx, polls::attend(cx, poll.key, accepts, &notes, force)?),
        Booking::Negotiated(meeting) => {
            require_round(cx, meeting, round)?;
            let answer = if accepts { Answer::Accept { notes } } else { Answer::Reject { notes } };
            moved(cx, meetings::answer_offer(cx, meeting, &answer, force)?)
        }
    }
}

/// Fails unless the open offer is the one that the caller means.
fn require_round(cx: &Context, meeting: &rules::Meeting, round: Option<u32>) -> Result<()> {
    let offer = meeting.offer().terms(&Local::now());
    match round {
        Some(round) if round as usize != meeting.round() => {
            Err(Error::failed(phrase!("negotiation.not_the_offer", offer = offer)))
        }
        None if id_is_not_enough(meeting) && !shown::was_shown(cx, meeting.offer())? => {
            Err(Error::failed(phrase!("negotiation.round_needed", offer = offer, round = meeting.round())))
        }
        _ => Ok(()),
    }
}

/// Whether the caller could mean an earlier offer of theirs than the open one.
pub(super) fn id_is_not_enough(meeting: &rules::Meeting) -> bool {
    meeting.their_offers().count() > 1 && meeting.state(Utc::now()) == rules::State::OurTurn
}

pub(super) fn moved(cx: &Context, (booking, message): (impl Into<Booking>, Message)) -> Result<MeetingMoved> {
    let booking = booking.into();
    Ok(MeetingMoved {
        meeting: meetings::booking_view(cx, &booking),
        message: messaging::view_in(cx, &message),
        poll: poll_view(&booking),
    })
}

pub(super) fn poll_view(booking: &Booking) -> Option<PollView> {
    match booking {
        Booking::Negotiated(_) => None,
        Booking::Polled(poll) => Some(polls::view(poll, Utc::now())),
    }
}
