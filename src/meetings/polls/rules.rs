//! What a poll's steps come to. Members get them in different orders, so the result depends only on the set of them.

use std::collections::BTreeMap;
use std::sync::Arc;

use chrono::Duration;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::wire::{Action, PollId, Step, Terms};
use crate::meetings::rules::{Fate, Moment, Standing, State};
use crate::messaging::model::{Group, Position};
use crate::oceanbus::OpenId;
use crate::time::Time;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PollKey(pub i64);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PollState {
    Open,
    Decided,
    Cancelled,
}

/// Where a member stands once the time is decided.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Attendance {
    Coming,
    /// They did not vote for that time, and have not answered since.
    Asked,
    Declined,
    DroppedOut,
}

/// What a poll waits for the user to do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Task {
    Vote,
    /// Everyone has voted in the user's poll.
    Decide,
    /// A time that the user did not vote for was decided.
    Answer,
}

/// The steps of one poll, merged. Votes may come before the poll itself, so it may have no terms yet.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub organiser: Option<OpenId>,
    pub terms: Value,
    /// With its stamp. Only an organiser who has lost their history decides twice, and then the later one holds.
    decision: Option<(i64, Moment)>,
    is_cancelled: bool,
    ballots: BTreeMap<OpenId, Ballot>,
    pub fate: Option<Fate>,
}

/// One member's latest word.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
struct Ballot {
    stamp: i64,
    times: Vec<Moment>,
    /// The decision that they knew of.
    decision: Option<Moment>,
    has_dropped_out: bool,
    /// How many times they have voted.
    count: u32,
}

impl Tally {
    /// An organiser's step must have been checked against the poll's id.
    pub fn apply(&mut self, author: &OpenId, step: &Step) {
        if step.action.is_the_organisers() {
            self.organiser = Some(author.clone());
            self.terms = step.terms.clone();
            self.decision = self.decision.max(step.decision.map(|time| (step.stamp, time)));
        }
        match step.action {
            Action::Open | Action::Vote | Action::DropOut => self.count_ballot(author, step),
            Action::Cancel => self.is_cancelled = true,
            Action::Decide => {}
        }
    }

    fn count_ballot(&mut self, author: &OpenId, step: &Step) {
        let latest = self.ballots.entry(author.clone()).or_default();
        let ballot = Ballot {
            stamp: step.stamp,
            times: if step.action == Action::DropOut { Vec::new() } else { step.times.clone() },
            decision: step.decision,
            has_dropped_out: step.action == Action::DropOut,
            count: latest.count,
        };
        if latest.count == 0 || ballot.rank() > latest.rank() {
            *latest = ballot;
        }
        latest.count += 1;
    }

    pub fn decision(&self) -> Option<Moment> {
        self.decision.map(|(_, time)| time)
    }

    /// Cancelling a poll that was never decided ends only that poll.
    pub fn standing(&self, id: &PollId) -> Standing<(i64, PollId)> {
        let replaced = Terms::read(&self.terms).and_then(|terms| terms.replaces);
        Standing {
            generation: replaced.map_or(0, |replaced| replaced.generation),
            agreement: self.decision.map(|(stamp, _)| (stamp, id.clone())),
            is_cancelled: self.is_cancelled && self.decision.is_some(),
        }
    }
}

impl Ballot {
    /// Equal stamps are a fault of their author's, which must still end the same for everyone.
    fn rank(&self) -> impl Ord + '_ {
        (self.stamp, &self.times, self.decision, self.has_dropped_out)
    }
}

/// A poll among a group's present members.
#[derive(Debug, Clone, PartialEq)]
pub struct Poll {
    pub key: PollKey,
    pub id: PollId,
    pub group: Arc<Group>,
    pub organiser: OpenId,
    /// Their words are not yet safe for a terminal.
    pub terms: Terms,
    pub last_message: Position,
    /// One of our steps is still in the outbox.
    pub has_unsent: bool,
    tally: Tally,
}

impl Poll {
    /// `None` while only votes have come.
    pub(super) fn of(key: PollKey, id: PollId, group: Arc<Group>, tally: Tally) -> Option<Self> {
        let organiser = tally.organiser.clone()?;
        let terms = Terms::read(&tally.terms)?;
        Some(Self { key, id, group, organiser, terms, last_message: 0, has_unsent: false, tally })
    }

    pub fn is_ours(&self) -> bool {
        self.organiser == self.group.own_address
    }

    pub fn state(&self) -> PollState {
        match (self.decision(), self.tally.fate) {
            (_, Some(Fate::Cancelled)) | (None, Some(Fate::Moved)) => PollState::Cancelled,
            _ if self.tally.is_cancelled => PollState::Cancelled,
            (Some(_), _) => PollState::Decided,
            (None, _) => PollState::Open,
        }
    }

    pub fn decision(&self) -> Option<Moment> {
        self.tally.decision()
    }

    /// Another time has been decided in its place.
    pub fn is_moved(&self) -> bool {
        self.decision().is_some() && self.tally.fate == Some(Fate::Moved)
    }

    /// It is open and can no longer be decided: its times have passed, or its organiser has gone.
    pub fn has_lapsed(&self, now: Time) -> bool {
        let is_stuck = self.terms.times.iter().all(|time| *time <= now) || self.group.member(&self.organiser).is_none();
        self.state() == PollState::Open && is_stuck
    }

    pub fn takes_votes(&self, now: Time) -> bool {
        self.state() == PollState::Open && !self.has_lapsed(now) && !self.group.has_left()
    }

    /// It is decided for all, and not over. The user may or may not be coming.
    pub fn is_ahead(&self, now: Time) -> bool {
        let length = Duration::minutes(self.terms.minutes.into());
        let is_on = self.state() == PollState::Decided && !self.is_moved() && !self.group.has_left();
        is_on && self.decision().is_some_and(|time| time + length > now)
    }

    /// The organiser first, and then in the order in which they joined.
    pub fn members(&self) -> Vec<&OpenId> {
        let mut members: Vec<_> = self.group.members().map(|seat| &seat.address).collect();
        members.sort_by_key(|address| **address != self.organiser);
        members
    }

    /// For each time, whether it suits this member. `None` until they have voted.
    pub fn ballot(&self, member: &OpenId) -> Option<Vec<bool>> {
        let ballot = self.tally.ballots.get(member)?;
        Some(self.terms.times.iter().map(|time| ballot.times.contains(time)).collect())
    }

    pub fn own_ballot(&self) -> Option<Vec<bool>> {
        self.ballot(&self.group.own_address)
    }

    /// The members whom this time suits.
    pub fn votes(&self, time: Moment) -> Vec<&OpenId> {
        let mut members = self.members();
        members.retain(|member| self.tally.ballots.get(*member).is_some_and(|ballot| ballot.times.contains(&time)));
        members
    }

    /// The members other than the organiser who have yet to vote.
    pub fn silent(&self) -> Vec<&OpenId> {
        let mut members = self.members();
        members.retain(|member| **member != self.organiser && !self.tally.ballots.contains_key(*member));
        members
    }

    /// The index of the time ahead that suits the most, and the earliest of equals. `None` until someone other than the
    /// organiser has voted for one.
    pub fn best(&self, now: Time) -> Option<usize> {
        let ahead = self.terms.times.iter().enumerate().filter(|(_, time)| **time > now);
        let supported = ahead.filter(|(_, time)| self.votes(**time).iter().any(|member| **member != self.organiser));
        let best = supported.max_by_key(|(_, time)| (self.votes(**time).len(), std::cmp::Reverse(**time)));
        best.map(|(index, _)| index)
    }

    /// `None` until it is decided.
    pub fn attendance(&self, member: &OpenId) -> Option<Attendance> {
        let decision = self.decision()?;
        Some(match self.tally.ballots.get(member) {
            _ if *member == self.organiser => Attendance::Coming,
            Some(ballot) if ballot.times.contains(&decision) => Attendance::Coming,
            Some(ballot) if ballot.decision == Some(decision) && ballot.has_dropped_out => Attendance::DroppedOut,
            Some(ballot) if ballot.decision == Some(decision) => Attendance::Declined,
            _ => Attendance::Asked,
        })
    }

    pub fn own_attendance(&self) -> Option<Attendance> {
        self.attendance(&self.group.own_address)
    }

    /// Where the user stands, as in a negotiation.
    pub fn meeting_state(&self, now: Time) -> State {
        let Some((time, attendance)) = self.decision().zip(self.own_attendance()) else { return State::TheirTurn };
        match attendance {
            _ if self.is_moved() => State::Moved,
            _ if self.state() == PollState::Cancelled || self.was_left_before(time) => State::Cancelled,
            Attendance::Coming => State::Agreed,
            Attendance::Asked if time <= now => State::Expired,
            Attendance::Asked => State::OurTurn,
            Attendance::Declined => State::Rejected,
            Attendance::DroppedOut => State::Cancelled,
        }
    }

    /// Whoever is out of the group would not hear of a change, and could not cancel.
    fn was_left_before(&self, time: Moment) -> bool {
        let own_seats = self.group.seats.iter().filter(|seat| seat.address == self.group.own_address);
        let left_at = own_seats.filter_map(|seat| seat.ended).map(|ending| ending.time).max();
        self.group.has_left() && left_at.is_none_or(|left_at| left_at < time.timestamp_millis())
    }

    pub fn task(&self, now: Time) -> Option<Task> {
        if !self.takes_votes(now) {
            return (self.meeting_state(now) == State::OurTurn).then_some(Task::Answer);
        }
        if self.is_ours() {
            return self.silent().is_empty().then_some(Task::Decide);
        }
        self.own_ballot().is_none().then_some(Task::Vote)
    }

    /// The poll with which its series began.
    pub fn first(&self) -> &PollId {
        self.terms.replaces.as_ref().map_or(&self.id, |replaced| &replaced.first)
    }

    /// Names its series.
    pub fn identity(&self) -> String {
        self.terms.identity(&self.group.id, &self.organiser, &self.id)
    }

    /// Whether a calendar may have it.
    pub fn was_ever_booked(&self) -> bool {
        let has_changed_their_mind = self.own_ballots() > 1;
        self.own_attendance().is_some_and(|attendance| attendance == Attendance::Coming || has_changed_their_mind)
    }

    /// A count that grows with each change to the user's booking.
    pub fn changes(&self) -> u32 {
        let steps = [self.decision().is_some(), self.tally.is_cancelled, self.group.has_left()];
        self.own_ballots() + steps.map(u32::from).iter().sum::<u32>()
    }

    fn own_ballots(&self) -> u32 {
        self.tally.ballots.get(&self.group.own_address).map_or(0, |ballot| ballot.count)
    }

    /// Our next step, which follows our earlier ones whatever the clock says.
    pub(super) fn step(&self, action: Action, now: Time) -> Step {
        let voted = self.tally.ballots.get(&self.group.own_address).map(|ballot| ballot.stamp);
        let decided = self.tally.decision.filter(|_| self.is_ours()).map(|(stamp, _)| stamp);
        let stamp = now.timestamp_millis().max(voted.max(decided).map_or(0, |last| last.saturating_add(1)));
        let terms = if action.is_the_organisers() { self.tally.terms.clone() } else { Value::Null };
        Step {
            action,
            poll_id: self.id.clone(),
            stamp,
            terms,
            times: Vec::new(),
            decision: self.decision(),
            notes: None,
        }
    }
}
