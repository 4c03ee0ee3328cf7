//! A poll among a group's members: who has voted, who is booked, and what waits for the user.

mod tally;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use chrono::Duration;
use serde_json::Value;
use tally::Ballot;
pub use tally::{Tally, Voter};

use super::wire::{Action, PollId, Step, Terms};
use crate::api::PollState;
use crate::meetings::rules::{Fate, Moment, State};
use crate::messaging::model::{Group, Position, Role, Seat};
use crate::oceanbus::OpenId;
use crate::time::Time;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PollKey(pub i64);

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
        let organiser = tally.organiser.as_ref()?.address.clone();
        let terms = Terms::read(&tally.terms)?;
        Some(Self { key, id, group, organiser, terms, last_message: 0, has_unsent: false, tally })
    }

    pub fn is_ours(&self) -> bool {
        self.organiser == self.group.own_address && self.has_organiser()
    }

    /// Whether their seat has lasted until now, or until the time that was decided.
    fn counts(&self, voter: &Voter) -> bool {
        let decided = self.decision().map(|time| time.timestamp_millis());
        let has_lasted = |seat: &Seat| {
            seat.role != Role::Former || seat.ended.zip(decided).is_some_and(|(ending, time)| ending.time >= time)
        };
        let is_theirs = |seat: &&Seat| seat.address == voter.address && seat.number == voter.seat;
        voter.is_user == (voter.address == self.group.own_address)
            && self.group.seats.iter().filter(is_theirs).any(has_lasted)
    }

    fn has_organiser(&self) -> bool {
        self.tally.organiser.as_ref().is_some_and(|organiser| self.counts(organiser))
    }

    /// The user has been out of the group since the organiser's last step, and so may have missed a change.
    pub fn is_user_out(&self) -> bool {
        !self.tally.heard_by.as_ref().is_some_and(|user| self.counts(user))
    }

    fn ballot_of(&self, member: &OpenId) -> Option<&Ballot> {
        self.tally.ballots.get(member).filter(|ballot| self.counts(&ballot.voter))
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
        let is_stuck = self.terms.times.iter().all(|time| *time <= now) || !self.has_organiser();
        self.state() == PollState::Open && is_stuck
    }

    pub fn takes_votes(&self, now: Time) -> bool {
        self.state() == PollState::Open && !self.has_lapsed(now) && !self.is_user_out()
    }

    /// It is decided for all, and not over. The user may or may not be coming.
    pub fn is_ahead(&self, now: Time) -> bool {
        let length = Duration::minutes(self.terms.minutes.into());
        let is_on = self.state() == PollState::Decided && !self.is_moved() && !self.is_user_out();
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
        let ballot = self.ballot_of(member)?;
        Some(self.terms.times.iter().map(|time| ballot.times.contains(time)).collect())
    }

    pub fn own_ballot(&self) -> Option<Vec<bool>> {
        self.ballot(&self.group.own_address)
    }

    /// The members whom this time suits.
    pub fn votes(&self, time: Moment) -> Vec<&OpenId> {
        let mut members = self.members();
        members.retain(|member| self.ballot_of(member).is_some_and(|ballot| ballot.times.contains(&time)));
        members
    }

    /// The members other than the organiser who have yet to vote. Someone who joined later never got the poll.
    pub fn silent(&self) -> Vec<&OpenId> {
        let has_got_it = |seat: &&Seat| self.tally.opened_at.is_none_or(|clock| seat.since.clock <= clock);
        let asked = self.group.members().filter(has_got_it).map(|seat| &seat.address);
        asked.filter(|member| **member != self.organiser && self.ballot_of(member).is_none()).collect()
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
        Some(match self.ballot_of(member) {
            _ if *member == self.organiser && self.has_organiser() => Attendance::Coming,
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
            _ if self.state() == PollState::Cancelled || self.is_user_out() => State::Cancelled,
            Attendance::Coming => State::Agreed,
            Attendance::Asked if time <= now => State::Expired,
            Attendance::Asked => State::OurTurn,
            Attendance::Declined => State::Rejected,
            Attendance::DroppedOut => State::Cancelled,
        }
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
