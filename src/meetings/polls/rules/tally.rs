//! A poll's steps, merged. Members get them in different orders, so the result depends only on the set of them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::meetings::polls::wire::{Action, PollId, Step, Terms};
use crate::meetings::rules::{Fate, Moment, Standing};
use crate::oceanbus::OpenId;

/// Whoever has taken a step. What they said lapses with their seat, since they hear nothing while they are out.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Voter {
    pub seat: u32,
    pub address: OpenId,
    /// An admin can give the user an address that another has used, and the user is not bound by that one's steps.
    pub is_user: bool,
}

/// Votes may come before the poll itself, so it may have no terms yet.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub organiser: Option<Voter>,
    pub terms: Value,
    /// The group's clock at the opening, if that has come.
    pub(super) opened_at: Option<i64>,
    /// With its stamp. Only an organiser who has lost their history decides twice, and then the later one holds.
    pub(super) decision: Option<(i64, Moment)>,
    pub(super) is_cancelled: bool,
    pub(super) ballots: BTreeMap<OpenId, Ballot>,
    /// The user's seat when the organiser was last heard from.
    pub heard_by: Option<Voter>,
    pub fate: Option<Fate>,
}

/// One member's vote. The highest counts, and its last fields only make equal stamps end the same for everyone.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Ballot {
    pub voter: Voter,
    pub stamp: i64,
    pub times: Vec<Moment>,
    /// The decision that they knew of.
    pub decision: Option<Moment>,
    pub has_dropped_out: bool,
}

impl Tally {
    /// An organiser's step must have been checked against the poll's id. `clock` is the group's, as the step has it.
    pub fn apply(&mut self, voter: &Voter, clock: i64, step: &Step) {
        if step.action.is_the_organisers() {
            self.organiser = self.organiser.iter().chain([voter]).min().cloned();
            self.terms = step.terms.clone();
            self.decision = self.decision.max(step.decision.map(|time| (step.stamp, time)));
        }
        if step.action == Action::Open {
            self.opened_at = self.opened_at.max(Some(clock));
        }
        match step.action {
            Action::Open | Action::Vote | Action::DropOut => self.count_ballot(voter, step),
            Action::Cancel => self.is_cancelled = true,
            Action::Decide => {}
        }
    }

    fn count_ballot(&mut self, voter: &Voter, step: &Step) {
        let has_dropped_out = step.action == Action::DropOut;
        let times = if has_dropped_out { Vec::new() } else { step.times.clone() };
        let ballot =
            Ballot { voter: voter.clone(), stamp: step.stamp, times, decision: step.decision, has_dropped_out };
        if self.ballots.get(&voter.address).is_none_or(|latest| ballot > *latest) {
            self.ballots.insert(voter.address.clone(), ballot);
        }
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
