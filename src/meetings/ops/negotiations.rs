//! Negotiating a meeting.

use chrono::{Local, Utc};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::api::{MeetingMoveView, MeetingView, MessageView};
use crate::error::{Error, Result};
use crate::meetings::rules::State as MeetingState;
use crate::meetings::{Answer, Occasion, Plan, rules, shown};
use crate::ops::{Effect, Entry, Limit, Operation, Page, Right, entry};
use crate::profile::Context;
use crate::{meetings, messaging};

pub fn all() -> Vec<Entry> {
    vec![
        entry::<MeetingsList>(),
        entry::<MeetingsGet>(),
        entry::<MeetingsRead>(),
        entry::<MeetingsPropose>(),
        entry::<MeetingsCounter>(),
        entry::<MeetingsAccept>(),
        entry::<MeetingsReject>(),
        entry::<MeetingsWithdraw>(),
    ]
}

const MAX_CLASHES: usize = 20;

/// A meeting after our move in it. The move is stored, and `message.sent` or `message.failed` follows.
#[derive(Serialize, JsonSchema)]
pub struct MeetingMoved {
    pub meeting: MeetingView,
    pub message: MessageView,
}

/// Lists negotiations, the latest activity first.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MeetingsList {
    /// Only those with this WHO.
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
        let with = self.with.map(|who| cx.person(&who)).transpose()?;
        let mut found = Vec::new();
        for meeting in meetings::list(cx)? {
            if with.as_ref().is_none_or(|person| person.addresses.contains(&meeting.peer)) {
                let shown = meetings::view_in(cx, &meeting);
                if self.state.is_none_or(|state| state == shown.state) {
                    found.push((meeting, shown));
                }
            }
        }
        Page::of(&found, self.offset, self.limit, |(meeting, shown)| {
            note_moves_shown(cx, meeting);
            Ok(shown.clone())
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
}

/// Gives a negotiation with its moves, its clashes and free times to counter with.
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
        let meeting = find(cx, &self.id, self.with)?;
        note_moves_shown(cx, &meeting);
        let slots = meetings::counter_suggestions(cx, &meeting)?;
        Ok(MeetingDetails {
            meeting: meetings::view_in(cx, &meeting),
            moves: meeting.moves.iter().map(meetings::move_view).collect(),
            clashes: meetings::clashes_ahead(cx, &meeting.clone().into())?.into_iter().take(MAX_CLASHES).collect(),
            suggestions: slots.iter().map(rules::Moment::to_rfc3339).collect(),
        })
    }
}

/// How a sentence was read. What it did not say is absent, and the rest suits `meetings.propose`.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct MeetingPlan {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub who: Option<String>,
    /// Their name in the roster.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub contact: Option<String>,
    /// ISO 8601 with an offset.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<String>,
    /// The words from which `time` was read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_words: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub location: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notes: Option<String>,
    /// The titles of what is in the way, which are for the user's eyes only.
    pub clashes: Vec<String>,
}

/// Reads a sentence in English or Chinese as a proposal, and sends nothing. A person or a time that it names and
/// that cannot be used is refused.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MeetingsRead {
    pub sentence: String,
}

impl Operation for MeetingsRead {
    const NAME: &str = "meetings.read";
    const RIGHT: Right = Right::Read;
    const EFFECT: Effect = Effect::Reads;
    type Output = MeetingPlan;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let plan = meetings::plan(cx, &self.sentence)?;
        let filled = |words: &String| Some(words.clone()).filter(|words| !words.is_empty());
        let contact = plan.people.first().map(|who| cx.person(who)).transpose()?.and_then(|person| person.contact);
        let offer = filled(&plan.time_words).map(|_| meetings::draft_offer(cx, &plan, Occasion::New)).transpose()?;
        let clashes = match &offer {
            Some(offer) => meetings::clashes(cx, offer.time, offer.minutes, Occasion::New)?,
            None => Vec::new(),
        };
        Ok(MeetingPlan {
            who: contact.as_ref().map(|contact| format!("id:{}", contact.id)).or(plan.people.first().cloned()),
            contact: contact.map(|contact| contact.name.clone()),
            time: offer.as_ref().map(|offer| offer.time.to_rfc3339()),
            time_words: filled(&plan.time_words),
            location: filled(&plan.place),
            notes: filled(offer.as_ref().map_or(&plan.wishes, |offer| &offer.notes)),
            clashes: clashes.into_iter().take(MAX_CLASHES).map(|busy| busy.title).collect(),
        })
    }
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
    /// 120 unless given.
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
        let notes = self.notes.unwrap_or_default();
        let plan = Plan { minutes: self.duration_minutes, wishes: notes, ..Plan::at(&self.time, &self.location) };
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
    /// ISO 8601, or words such as “Friday 7pm”.
    pub time: Option<String>,
    pub location: Option<String>,
    pub notes: Option<String>,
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
        let meeting = find_offer(cx, &self.id, self.with, self.round)?;
        let plan = Plan::at(&self.time.unwrap_or_default(), &self.location.unwrap_or_default());
        let notes = self.notes.unwrap_or_default();
        let plan = Plan { minutes: self.duration_minutes, wishes: notes, ..plan };
        let offer = meetings::draft_offer(cx, &plan, Occasion::Counter(&meeting))?;
        moved(cx, meetings::answer_offer(cx, &meeting, &Answer::Counter(offer), self.force == Some(true))?)
    }
}

/// Accepts their latest offer.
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
    const RIGHT: Right = Right::Write;
    const EFFECT: Effect = Effect::Changes;
    type Output = MeetingMoved;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let meeting = find_offer(cx, &self.id, self.with, self.round)?;
        let answer = Answer::Accept { notes: self.notes.unwrap_or_default() };
        moved(cx, meetings::answer_offer(cx, &meeting, &answer, self.force == Some(true))?)
    }
}

/// Turns their offer down, which ends the negotiation.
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
        let meeting = find_offer(cx, &self.id, self.with, self.round)?;
        let answer = Answer::Reject { notes: self.notes.unwrap_or_default() };
        moved(cx, meetings::answer_offer(cx, &meeting, &answer, false)?)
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

/// The negotiation, if its open offer is the one that the caller means.
fn find_offer(cx: &Context, id: &str, with: Option<String>, round: Option<u32>) -> Result<rules::Meeting> {
    let meeting = find(cx, id, with)?;
    let offer = meeting.offer().terms(&Local::now());
    match round {
        Some(round) if round as usize != meeting.round() => {
            Err(Error::failed(phrase!("negotiation.not_the_offer", offer = offer)))
        }
        None if id_is_not_enough(&meeting) && !shown::was_shown(cx, meeting.offer())? => {
            Err(Error::failed(phrase!("negotiation.round_needed", offer = offer, round = meeting.round())))
        }
        _ => Ok(meeting),
    }
}

/// Whether the caller could mean an earlier offer of theirs than the open one.
fn id_is_not_enough(meeting: &rules::Meeting) -> bool {
    meeting.their_offers().count() > 1 && meeting.state(Utc::now()) == rules::State::OurTurn
}

fn note_moves_shown(cx: &Context, meeting: &rules::Meeting) {
    if id_is_not_enough(meeting) {
        meetings::note_moves_shown(cx, [meeting.offer()]);
    }
}

fn moved(cx: &Context, (meeting, message): (rules::Meeting, crate::messaging::model::Message)) -> Result<MeetingMoved> {
    Ok(MeetingMoved { meeting: meetings::view_in(cx, &meeting), message: messaging::view_in(cx, &message) })
}
