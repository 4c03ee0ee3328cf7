//! The user's steps in a poll. Each is checked against the poll and the calendar in the transaction that queues it.

use std::sync::Arc;

use chrono::Local;

use super::lookup::{fits_in, stored};
use super::rules::{Attendance, Poll, PollKey};
use super::shown::was_shown;
use super::step_of;
use super::wire::{Action, Step};
use crate::api::Grant;
use crate::api::PollState;
use crate::error::{Error, Result};
use crate::meetings::asking;
use crate::meetings::clashes::{clashes_in, refuse_any};
use crate::meetings::drafting::{filled, refuse_past};
use crate::meetings::rules::Moment;
use crate::messaging::model::{Group, Header, Message, Position};
use crate::messaging::{self, Party};
use crate::profile::Context;
use crate::profile::database::Db;
use crate::time::Time;

/// Replaces the user's vote with these times, counted from 0, or with `None` their free ones. Once the poll is decided,
/// it says whether they are coming. A vote books its time if that is chosen, so one that clashes needs `force`.
pub fn vote(cx: &Context, key: PollKey, chosen: Option<&[usize]>, force: bool) -> Result<(Poll, Message)> {
    cx.write(|db| {
        let poll = stored(db, key)?;
        if !poll.takes_votes(db.now) {
            poll.decided_time(db.now)?;
            poll.refuse_if_ours()?;
        }
        let fits = fits_in(cx, db, &poll.terms, Some(&poll.identity()))?;
        let mut times = Vec::new();
        for index in chosen.unwrap_or_default() {
            let time = poll.option(*index)?;
            let is_in_play = poll.decision().is_none_or(|decision| decision == time);
            if is_in_play && !force {
                refuse_any(time, &fits[*index].clashes)?;
            }
            if !times.contains(&time) {
                times.push(time);
            }
        }
        if chosen.is_none() {
            times.extend(fits.iter().filter(|fit| fit.is_free).map(|fit| fit.time));
        }
        // A vote that is made without having seen the decision declines nothing, like one that crosses it.
        let is_seen = was_shown(cx, db, &poll, Action::Decide, Position::MAX)?;
        let decision = poll.decision().filter(|_| is_seen);
        let drops_out = poll.own_attendance() == Some(Attendance::Coming);
        if !times.is_empty() || drops_out {
            asking::to_vote(cx, &poll, &times, force)?;
        }
        post(cx, db, &poll.group, &Step { times, decision, ..poll.step(Action::Vote, db.now) })
    })
}

/// Says whether the user is coming at the time that was decided.
pub fn attend(cx: &Context, key: PollKey, is_coming: bool, notes: &str, force: bool) -> Result<(Poll, Message)> {
    cx.write(|db| answer(cx, db, &stored(db, key)?, is_coming, notes, force))
}

/// Chooses the time with this index, counted from 0. It is booked for all who voted for it, and the rest are asked.
pub fn decide(cx: &Context, key: PollKey, index: usize, force: bool) -> Result<(Poll, Message)> {
    cx.write(|db| {
        let poll = stored(db, key)?;
        poll.refuse_unless_ours(cx)?;
        if poll.state() != PollState::Open {
            return Err(poll.refusal(db.now));
        }
        let time = poll.option(index)?;
        refuse_past(time, &db.now.with_timezone(&Local))?;
        if !force {
            refuse_clash(cx, db, &poll, time)?;
        }
        asking::to_decide(cx, &poll, time, force)?;
        post(cx, db, &poll.group, &Step { decision: Some(time), ..poll.step(Action::Decide, db.now) })
    })
}

/// The organiser calls the poll or its meeting off for all. Another member only drops out.
pub fn cancel(cx: &Context, key: PollKey, notes: &str) -> Result<(Poll, Message)> {
    cx.write(|db| {
        let poll = stored(db, key)?;
        if poll.state() == PollState::Open {
            poll.refuse_unless_ours(cx)?;
        } else if poll.is_ours() {
            poll.decided_time(db.now)?;
            asking::to_cancel(cx, || poll.clone().into(), notes)?;
        } else {
            return answer(cx, db, &poll, false, notes, false);
        }
        post(cx, db, &poll.group, &Step { notes: filled(notes), ..poll.step(Action::Cancel, db.now) })
    })
}

fn answer(cx: &Context, db: &Db, poll: &Poll, is_coming: bool, notes: &str, force: bool) -> Result<(Poll, Message)> {
    let time = poll.decided_time(db.now)?;
    poll.refuse_if_ours()?;
    if is_coming && !force {
        refuse_clash(cx, db, poll, time)?;
    }
    let drops_out = !is_coming && poll.own_attendance() == Some(Attendance::Coming);
    if is_coming {
        asking::to_attend(cx, poll, notes, force)?;
    } else if drops_out {
        asking::to_cancel(cx, || poll.clone().into(), notes)?;
    }
    let step = poll.step(if drops_out { Action::DropOut } else { Action::Vote }, db.now);
    let times = if is_coming { vec![time] } else { Vec::new() };
    post(cx, db, &poll.group, &Step { times, notes: filled(notes), ..step })
}

fn refuse_clash(cx: &Context, db: &Db, poll: &Poll, time: Moment) -> Result<()> {
    refuse_any(time, &clashes_in(cx, db, time, poll.terms.minutes, Some(&poll.identity()))?)
}

pub(super) fn post(cx: &Context, db: &Db, group: &Arc<Group>, step: &Step) -> Result<(Poll, Message)> {
    let party = Party::Group(group.clone());
    let to = party.conversation()?;
    // An answer ends with the poll, and has been asked for. A new poll is a message like any other.
    let message = if step.action == Action::Open && cx.caller.approved.is_none() {
        messaging::post_in(cx, db, &party, &to, &step.write()?, Header::default())?
    } else {
        if !group.is_accepted {
            cx.require_grant(Grant::Groups, "polls")?;
        }
        messaging::post_settled(cx, db, &party, &to, &step.write()?, None)?
    };
    let (key, _) = step_of(&message).ok_or_else(|| Error::usage(phrase!("poll.bad_times")))?;
    Ok((stored(db, key)?, message))
}

impl Poll {
    /// Of the time that users know by this number, from 1.
    pub fn index_of(&self, number: usize) -> Result<usize> {
        let most = self.terms.times.len();
        let missing = || Error::usage(phrase!("poll.no_such_time", number = number, most = most));
        number.checked_sub(1).filter(|index| *index < most).ok_or_else(missing)
    }

    pub fn indexes_of(&self, numbers: &[usize]) -> Result<Vec<usize>> {
        numbers.iter().map(|number| self.index_of(*number)).collect()
    }

    fn option(&self, index: usize) -> Result<Moment> {
        Ok(self.terms.times[self.index_of(index.saturating_add(1))?])
    }

    /// Fails unless it is decided and ahead.
    pub(super) fn decided_time(&self, now: Time) -> Result<Moment> {
        self.decision().filter(|_| self.is_ahead(now)).ok_or_else(|| self.refusal(now))
    }

    pub(super) fn refuse_unless_ours(&self, cx: &Context) -> Result<()> {
        if self.is_ours() {
            return Ok(());
        }
        Err(Error::failed(phrase!("poll.only_organiser", name = self.group.name_of(&cx.roster(), &self.organiser))))
    }

    fn refuse_if_ours(&self) -> Result<()> {
        if self.is_ours() { Err(Error::failed(phrase!("poll.cannot.skip_own"))) } else { Ok(()) }
    }

    fn refusal(&self, now: Time) -> Error {
        Error::failed(phrase!(match self.state() {
            _ if self.is_user_out() => key!("poll.cannot.left"),
            PollState::Open if self.has_lapsed(now) => key!("poll.cannot.lapsed"),
            PollState::Open => key!("poll.cannot.undecided"),
            PollState::Cancelled => key!("poll.cannot.cancelled"),
            PollState::Decided if self.is_moved() => key!("poll.cannot.moved"),
            PollState::Decided if self.is_ahead(now) => key!("poll.cannot.decided"),
            PollState::Decided => key!("poll.cannot.over"),
        }))
    }
}
