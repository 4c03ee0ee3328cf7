//! What is in the way of a time.

use chrono::{Duration, Local, Utc};

use super::availability::{Busy, Source};
use super::bookings::Booking;
use super::calendar::busy_in;
use super::drafting::Occasion;
use super::rules::{Meeting, Moment, State};
use crate::error::{Error, Result};
use crate::language::when;
use crate::profile::Context;
use crate::profile::database::Db;
use crate::text;

const CLASHES_LISTED: usize = 5;

/// What is in the way of a meeting at this time. One that is being moved is not in its own way.
pub fn clashes(cx: &Context, time: Moment, minutes: u32, occasion: Occasion) -> Result<Vec<Busy>> {
    cx.read(|db| clashes_and_votes(cx, db, time, minutes, occasion))
}

/// A time that the user has voted for in another's poll may be booked at any moment. Votes are not in the way of other
/// votes, since most are never called on.
fn clashes_and_votes(cx: &Context, db: &Db, time: Moment, minutes: u32, occasion: Occasion) -> Result<Vec<Busy>> {
    let own = occasion.identity();
    let mut found = clashes_in(cx, db, time, minutes, own.as_deref())?;
    let start = time.to_utc();
    let end = start + Duration::minutes(minutes.into());
    for poll in db.open_polls()? {
        if poll.is_ours() || !poll.takes_votes(db.now) || own == Some(poll.identity()) {
            continue;
        }
        let length = Duration::minutes(poll.terms.minutes.into());
        let ballot = poll.own_ballot().unwrap_or_default();
        let voted: Vec<_> =
            poll.terms.times.iter().zip(ballot).filter(|(_, suits)| *suits).map(|(at, _)| *at).collect();
        let booking = Booking::from(poll);
        for at in voted.iter().map(Moment::to_utc).filter(|at| *at < end && start < *at + length) {
            let title = tr!("poll.your_vote_for", meeting = booking.heading(cx));
            let vote = Busy { start: at, end: at + length, title, source: Source::Meeting(booking.id().to_owned()) };
            let is_visible = cx.visibility()?.includes(booking.conversation().as_str());
            found.push(if is_visible { vote } else { vote.without_details() });
        }
    }
    Ok(found)
}

/// What is in the way of the latest offer.
pub fn clashes_of(cx: &Context, meeting: &Meeting) -> Result<Vec<Busy>> {
    let Some(time) = meeting.time() else { return Ok(Vec::new()) };
    clashes(cx, time, meeting.offer().minutes(), Occasion::Counter(meeting))
}

/// The titles of what is in the way of a meeting that may yet take place.
pub fn clashes_ahead(cx: &Context, booking: &Booking) -> Result<Vec<String>> {
    let state = booking.state(Utc::now());
    let ahead = booking.time().filter(|time| *time > Utc::now());
    let Some(time) = ahead.filter(|_| state.is_open() || state == State::Agreed) else { return Ok(Vec::new()) };
    let found = clashes(cx, time, booking.minutes(), Occasion::Move(booking))?;
    Ok(found.into_iter().map(|busy| busy.title).collect())
}

/// `own` is the identity of a meeting to leave out.
pub(super) fn clashes_in(cx: &Context, db: &Db, time: Moment, minutes: u32, own: Option<&str>) -> Result<Vec<Busy>> {
    let start = time.to_utc();
    let end = start + Duration::minutes(minutes.into());
    let mut busy = busy_in(cx, db, start, end, own)?;
    busy.retain(|busy| busy.overlaps(start, end));
    Ok(busy)
}

pub(super) fn refuse_clash(cx: &Context, db: &Db, time: Moment, minutes: u32, occasion: Occasion) -> Result<()> {
    refuse_any(time, &clashes_and_votes(cx, db, time, minutes, occasion)?)
}

pub(super) fn refuse_any(time: Moment, clashes: &[Busy]) -> Result<()> {
    if clashes.is_empty() {
        return Ok(());
    }
    let now = Local::now();
    let line = |busy: &Busy| {
        let start = busy.start.with_timezone(&Local).fixed_offset();
        format!("  {}  {}", when::show(&start, &now), text::inert_line(&busy.title))
    };
    let error = Error::failed(phrase!("negotiation.clash", time = when::show(&time, &now)));
    Err(clashes.iter().take(CLASHES_LISTED).map(line).fold(error, Error::and))
}
