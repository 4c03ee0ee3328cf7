//! Finding polls, and how their times fit the user's calendar.

use chrono::{Duration, Local, Timelike};

use super::rules::{Attendance, Poll, PollKey};
use super::wire::Terms;
use crate::api::{PollOptionView, PollView};
use crate::error::{Error, Result};
use crate::meetings::availability::Busy;
use crate::meetings::clashes::clashes_in;
use crate::meetings::negotiations::MAX_LISTED;
use crate::meetings::rules::Moment;
use crate::profile::Context;
use crate::profile::database::Db;
use crate::text;
use crate::time::Time;

/// A poll from another zone can fall in the night, which is not taken as free unless the user's hours say so.
const END_OF_NIGHT: u32 = 6;

/// How one of a poll's times fits the user's calendar. It never leaves the machine.
#[derive(Debug, Clone, PartialEq)]
pub struct Fit {
    pub time: Moment,
    /// It is ahead, within the user's hours, and clashes with nothing.
    pub is_free: bool,
    pub clashes: Vec<Busy>,
}

/// Every poll, the latest activity first.
pub fn list(cx: &Context) -> Result<Vec<Poll>> {
    visible(cx, cx.read(|db| db.polls())?)
}

/// Leaves out the past, which grows without end.
pub fn current(cx: &Context) -> Result<Vec<Poll>> {
    visible(cx, cx.read(|db| db.current_polls())?)
}

fn visible(cx: &Context, polls: Vec<Poll>) -> Result<Vec<Poll>> {
    cx.visible(polls, |poll| poll.group.id.0.clone())
}

/// Those that have a [`super::Task`] for the user, the latest activity first.
pub fn awaiting_user(cx: &Context) -> Result<Vec<Poll>> {
    cx.read(|db| Ok(db.current_polls()?.into_iter().filter(|poll| poll.task(db.now).is_some()).collect()))
}

pub fn get(cx: &Context, key: PollKey) -> Result<Poll> {
    cx.read(|db| stored(db, key))
}

pub(super) fn stored(db: &Db, key: PollKey) -> Result<Poll> {
    db.poll(key)?.ok_or_else(|| Error::failed(phrase!("poll.gone")))
}

/// The one poll whose id holds `part`.
pub fn find(cx: &Context, part: &str) -> Result<Poll> {
    let mut found = visible(cx, cx.read(|db| db.polls_called(part))?)?;
    let id = text::inert_line(part);
    if found.len() > 1 {
        let now = Local::now();
        let row = |poll: &Poll| format!("  {}  {}", poll.id.0, poll.terms.line(poll.decision(), &now));
        let error = Error::failed(phrase!("poll.ambiguous", count = found.len(), id = id));
        return Err(found.iter().take(MAX_LISTED).map(row).fold(error, Error::and));
    }
    found.pop().ok_or_else(|| Error::failed(phrase!("poll.unknown", id = id)))
}

/// One for each of its times.
pub fn fits(cx: &Context, poll: &Poll) -> Result<Vec<Fit>> {
    cx.read(|db| fits_in(cx, db, &poll.terms, Some(&poll.identity())))
}

pub(super) fn fits_in(cx: &Context, db: &Db, terms: &Terms, series: Option<&str>) -> Result<Vec<Fit>> {
    let rules = db.availability()?;
    let length = Duration::minutes(terms.minutes.into());
    let fit = |&time: &Moment| {
        let clashes = clashes_in(cx, db, time, terms.minutes, series)?;
        let local = time.with_timezone(&Local);
        let is_usual = if rules.is_set() { rules.allows(&local, length) } else { local.hour() >= END_OF_NIGHT };
        let is_free = time > db.now && clashes.is_empty() && is_usual;
        Ok(Fit { time, is_free, clashes })
    };
    terms.times.iter().map(fit).collect()
}

/// A poll as programs get it.
pub fn view(poll: &Poll, now: Time) -> PollView {
    let option = |time: &Moment| PollOptionView {
        time: time.to_rfc3339(),
        votes: poll.votes(*time).into_iter().cloned().collect(),
    };
    let with = |wanted: Attendance| {
        let members = poll.members().into_iter().filter(|member| poll.attendance(member) == Some(wanted));
        members.cloned().collect()
    };
    let decided = poll.terms.times.iter().position(|time| Some(*time) == poll.decision());
    PollView {
        id: poll.id.0.clone(),
        group: poll.group.id.0.clone(),
        state: poll.state(),
        options: poll.terms.times.iter().map(option).collect(),
        organiser: poll.organiser.clone(),
        title: poll.terms.title.clone(),
        location: poll.terms.location.clone(),
        duration_minutes: poll.terms.minutes,
        notes: poll.terms.notes.clone(),
        best: poll.best(now).map(|index| index + 1),
        decided: decided.map(|index| index + 1),
        coming: with(Attendance::Coming),
        awaited: if decided.is_some() { with(Attendance::Asked) } else { poll.silent().into_iter().cloned().collect() },
        replaces: poll.terms.replaces.as_ref().map(|replaced| replaced.poll_id.0.clone()),
        moved: poll.is_moved(),
        lapsed: poll.has_lapsed(now),
    }
}
