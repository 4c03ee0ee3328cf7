//! The next meeting, and the reminder before it.

use chrono::{Duration, Local};

use super::bookings::{Booking, agreed_in};
use crate::api::Reminder;
use crate::api::event::Event;
use crate::error::Result;
use crate::language::when;
use crate::profile::Context;
use crate::profile::database::Db;
use crate::time::Time;

/// A client that was not running before a meeting still reminds of it this long after its start.
const LATEST_REMINDER: Duration = Duration::minutes(10);
const LOOKED_AHEAD: Duration = Duration::days(7);

/// The agreed meeting that starts next within a week, or has only just begun.
pub fn next_meeting(cx: &Context) -> Result<Option<Booking>> {
    cx.read(|db| Ok(starting(db, LOOKED_AHEAD)?.into_iter().next()))
}

/// When [`next_meeting`] moves on from this one.
pub fn is_next_until(booking: &Booking) -> Option<Time> {
    Some((booking.time()? + LATEST_REMINDER).min(booking.end()?).to_utc())
}

/// Logs each reminder that is due, once. Only a process that shows it to the user may call this.
pub fn remind(cx: &Context) -> Result<()> {
    let Some(lead) = cx.settings().reminder() else { return Ok(()) };
    if cx.read(|db| due(db, lead))?.is_empty() {
        return Ok(());
    }
    cx.write(|db| {
        for (booking, start) in due(db, lead)? {
            db.note_reminder(&booking.identity(), start)?;
            let reminder = Reminder { meeting: super::booking_view(cx, &booking), text: words(cx, &booking, db.now) };
            db.log(Event::MeetingDue(reminder).within(&booking.conversation()))?;
        }
        Ok(())
    })
}

fn starting(db: &Db, within: Duration) -> Result<Vec<Booking>> {
    let mut found = agreed_in(db, db.now, db.now + within)?;
    found.retain(|booking| is_next_until(booking).is_some_and(|until| until > db.now));
    Ok(found)
}

fn due(db: &Db, lead: Duration) -> Result<Vec<(Booking, Time)>> {
    let mut due = Vec::new();
    for booking in starting(db, lead)? {
        if let Some(start) = booking.time().map(|time| time.to_utc())
            && !db.has_reminded(&booking.identity(), start)?
        {
            due.push((booking, start));
        }
    }
    Ok(due)
}

fn words(cx: &Context, booking: &Booking, now: Time) -> String {
    let start = booking.time().map_or(now, |time| time.to_utc());
    let clock = start.with_timezone(&Local).format("%H:%M");
    let meeting = booking.description(cx);
    match u32::try_from((start - now).num_seconds()) {
        Ok(seconds @ 1..) => {
            tr!("reminder.soon", wait = when::show_length(seconds.div_ceil(60)), time = clock, meeting = meeting)
        }
        _ => tr!("reminder.begun", time = clock, meeting = meeting),
    }
}
