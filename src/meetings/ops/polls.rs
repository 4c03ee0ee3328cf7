//! Choosing a time in a group.

use chrono::Utc;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::MAX_CLASHES;
use crate::api::Grant;
use crate::api::{MessageView, PollView};
use crate::error::Result;
use crate::meetings::polls::{self, Fit, Invitees, Poll, PollState};
use crate::meetings::{Occasion, Plan};
use crate::messaging;
use crate::messaging::model::Message;
use crate::ops::{Effect, Entry, Limit, Operation, Page, Right, entry};
use crate::profile::Context;

pub fn all() -> Vec<Entry> {
    vec![
        entry::<PollsList>(),
        entry::<PollsGet>(),
        entry::<PollsCreate>(),
        entry::<PollsVote>(),
        entry::<PollsDecide>(),
        entry::<PollsCancel>(),
    ]
}

/// A poll after our step in it. The step is stored, and `message.sent` or `message.failed` follows.
#[derive(Serialize, JsonSchema)]
pub struct PollStepped {
    pub poll: PollView,
    pub message: MessageView,
}

/// Lists polls, the latest activity first.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct PollsList {
    /// Only those of the group with this name or id.
    pub group: Option<String>,
    pub state: Option<PollState>,
    /// How many to pass over: a page's `nextOffset`.
    pub offset: Option<u32>,
    /// 50 unless given, and at most 500.
    pub limit: Option<Limit>,
}

impl Operation for PollsList {
    const NAME: &str = "polls.list";
    const RIGHT: Right = Right::Read;
    const EFFECT: Effect = Effect::Reads;
    type Output = Page<PollView>;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let group = self.group.map(|name| cx.group(&name)).transpose()?;
        let mut found = polls::list(cx)?;
        found.retain(|poll| group.as_ref().is_none_or(|group| group.id == poll.group.id));
        found.retain(|poll| self.state.is_none_or(|state| state == poll.state()));
        Page::of(&found, self.offset, self.limit, |poll| Ok(polls::view(poll, Utc::now())))
    }
}

#[derive(Serialize, JsonSchema)]
pub struct PollDetails {
    pub poll: PollView,
    /// One for each option.
    pub fits: Vec<PollFit>,
}

/// How an option fits the user's calendar. It is for the user's eyes only.
#[derive(Serialize, JsonSchema)]
pub struct PollFit {
    /// It is ahead, within the user's hours, and clashes with nothing.
    pub free: bool,
    /// The titles of what is in the way.
    pub clashes: Vec<String>,
}

impl From<&Fit> for PollFit {
    fn from(fit: &Fit) -> Self {
        Self { free: fit.is_free, clashes: fit.clashes.iter().take(MAX_CLASHES).map(|it| it.title.clone()).collect() }
    }
}

/// Gives a poll, and how its times fit the user's calendar.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct PollsGet {
    /// The poll's id, or any unique part of it.
    pub id: String,
}

impl Operation for PollsGet {
    const NAME: &str = "polls.get";
    const RIGHT: Right = Right::Read;
    const EFFECT: Effect = Effect::Reads;
    type Output = PollDetails;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let poll = polls::find(cx, &self.id)?;
        let fits = polls::fits(cx, &poll)?.iter().map(PollFit::from).collect();
        Ok(PollDetails { poll: polls::view(&poll, Utc::now()), fits })
    }
}

/// Opens a poll in a group, with the user's vote for each time that does not clash.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct PollsCreate {
    /// The group's name or id.
    pub group: String,
    /// Up to ten, each ISO 8601 or words such as “Friday 7pm”. Without any, some of the user's free times are offered.
    pub times: Option<Vec<String>>,
    pub location: Option<String>,
    pub notes: Option<String>,
    /// What the meeting is, such as “Dinner”. At most 120 characters.
    pub title: Option<String>,
    /// Unless given, the length that `times` name, or else one that fits the title and the place.
    pub duration_minutes: Option<u32>,
    /// Goes ahead although every time clashes with the calendar.
    pub force: Option<bool>,
}

impl Operation for PollsCreate {
    const NAME: &str = "polls.create";
    const RIGHT: Right = Right::Write;
    const EFFECT: Effect = Effect::Changes;
    type Output = PollStepped;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let invitees = Invitees::of(cx, &[cx.addressee(&self.group)?])?;
        let plan = Plan::at("", &self.location.unwrap_or_default()).with(self.title, self.duration_minutes, self.notes);
        let draft = polls::draft_times(cx, &plan, &self.times.unwrap_or_default(), Occasion::New)?;
        Ok(stepped(cx, polls::open(cx, &invitees, &draft, self.force == Some(true))?))
    }
}

/// Replaces the user's vote. If the organiser decides on one of its times, that is booked with no further question.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct PollsVote {
    /// The poll's id, or any unique part of it.
    pub id: String,
    /// The numbers of the times that suit, from 1. An empty list is none of them, and no list the user's free times.
    pub options: Option<Vec<usize>>,
    /// Goes ahead despite a clash with the calendar.
    pub force: Option<bool>,
}

impl Operation for PollsVote {
    const NAME: &str = "polls.vote";
    const RIGHT: Right = Right::Ask(Grant::Meetings);
    const EFFECT: Effect = Effect::Changes;
    type Output = PollStepped;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let poll = polls::find(cx, &self.id)?;
        let chosen = self.options.map(|numbers| poll.indexes_of(&numbers)).transpose()?;
        Ok(stepped(cx, polls::vote(cx, poll.key, chosen.as_deref(), self.force == Some(true))?))
    }
}

/// Chooses the time of the user's own poll. It is booked for all who voted for it, and the rest are asked.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct PollsDecide {
    /// The poll's id, or any unique part of it.
    pub id: String,
    /// The number of the time, from 1.
    pub option: usize,
    /// Goes ahead despite a clash with the calendar.
    pub force: Option<bool>,
}

impl Operation for PollsDecide {
    const NAME: &str = "polls.decide";
    const RIGHT: Right = Right::Ask(Grant::Meetings);
    const EFFECT: Effect = Effect::Changes;
    type Output = PollStepped;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let poll = polls::find(cx, &self.id)?;
        Ok(stepped(cx, polls::decide(cx, poll.key, poll.index_of(self.option)?, self.force == Some(true))?))
    }
}

/// Calls the user's own poll off, with its meeting if it is decided. Another member drops out of a decided one.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct PollsCancel {
    /// The poll's id, or any unique part of it.
    pub id: String,
    pub notes: Option<String>,
}

impl Operation for PollsCancel {
    const NAME: &str = "polls.cancel";
    const RIGHT: Right = Right::Write;
    const EFFECT: Effect = Effect::Changes;
    type Output = PollStepped;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let poll = polls::find(cx, &self.id)?;
        Ok(stepped(cx, polls::cancel(cx, poll.key, &self.notes.unwrap_or_default())?))
    }
}

fn stepped(cx: &Context, (poll, message): (Poll, Message)) -> PollStepped {
    PollStepped { poll: polls::view(&poll, Utc::now()), message: messaging::view_in(cx, &message) }
}
