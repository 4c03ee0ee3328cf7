//! Meetings as an iCalendar file.

use std::collections::BTreeMap;
use std::path::Path;

use super::bookings::{Booking, all_bookings};
use super::polls::Attendance;
use super::rules::State;
use crate::contacts::write_export;
use crate::error::Result;
use crate::formats::ics;
use crate::profile::{Context, read_start};
use crate::time::Time;

/// Writes every agreed meeting, and each cancelled one so that a calendar drops it. Returns how many are agreed, or
/// `None` when that would replace a file that holds anything but this profile's meetings.
pub fn export(cx: &Context, path: &Path, replace_anything: bool) -> Result<Option<usize>> {
    let (bookings, exported, now) = cx.read(|db| Ok((all_bookings(db)?, db.exported_events()?, db.now)))?;
    let exported: BTreeMap<_, _> = exported.into_iter().map(|event| (event.identity.clone(), event)).collect();
    let mut series: BTreeMap<_, _> = exported.keys().map(|identity| (identity.clone(), Vec::new())).collect();
    for booking in bookings {
        series.entry(booking.identity()).or_default().push(booking);
    }
    if path.exists() {
        let earlier = read_start(path, ics::MAX_MEGABYTES << 20)?;
        if !(replace_anything || earlier.is_empty() || ics::holds_only(&earlier, series.keys().cloned())) {
            return Ok(None);
        }
    }
    let event = |(identity, members): (&String, &Vec<Booking>)| follow(exported.get(identity), event(cx, members, now));
    let mut events: Vec<_> = series.iter().filter_map(event).collect();
    events.sort_by_key(|event| event.start);
    let changed: Vec<_> = events.iter().filter(|event| exported.get(&event.identity) != Some(event)).collect();
    if !changed.is_empty() {
        cx.write(|db| changed.iter().try_for_each(|event| db.save_exported_event(event)))?;
    }
    write_export(path, ics::write(&events, cx.settings().reminder(), now).as_bytes())?;
    Ok(Some(events.iter().filter(|event| !event.is_cancelled).count()))
}

/// The event to write after `last`. One whose meeting has gone, as when an accept is undone, is cancelled.
fn follow(last: Option<&ics::Booking>, now: Option<ics::Booking>) -> Option<ics::Booking> {
    let Some(last) = last else { return now };
    let now = now.unwrap_or_else(|| ics::Booking { is_cancelled: true, ..last.clone() });
    let unnumbered = ics::Booking { sequence: last.sequence, ..now };
    let sequence = if unnumbered == *last { last.sequence } else { now.sequence.max(last.sequence + 1) };
    Some(ics::Booking { sequence, ..unnumbered })
}

/// One event stands for a meeting at all the times that it has had. `members` has the latest activity first.
fn event(cx: &Context, members: &[Booking], now: Time) -> Option<ics::Booking> {
    let once_agreed: Vec<_> = members.iter().filter(|member| was_agreed(member)).collect();
    let agreed = once_agreed.iter().find(|member| member.state(now) == State::Agreed);
    let booking = agreed.or_else(|| once_agreed.iter().find(|member| member.state(now) == State::Cancelled))?;
    let detail = match booking {
        Booking::Negotiated(meeting) => meeting.offer().said.location_detail.as_deref(),
        Booking::Polled(_) => None,
    };
    let place: Vec<_> = booking.place().into_iter().chain(detail).collect();
    // A move's notes are about the move, so without any the earlier ones stay.
    let notes = booking.notes().or_else(|| once_agreed.iter().find_map(|member| member.notes()));
    // A calendar may have it from an export that this history, restored from a backup, knows nothing of.
    let changes = once_agreed.len() - 1 + usize::from(agreed.is_none());
    Some(ics::Booking {
        identity: booking.identity(),
        sequence: u32::try_from(changes).ok()?,
        is_cancelled: agreed.is_none(),
        title: booking.heading(cx),
        start: booking.time()?.to_utc(),
        end: booking.end()?.to_utc(),
        place: place.join(", "),
        notes: notes.unwrap_or_default().to_owned(),
    })
}

fn was_agreed(booking: &Booking) -> bool {
    match booking {
        Booking::Negotiated(meeting) => meeting.acceptance().is_some(),
        Booking::Polled(poll) => matches!(poll.own_attendance(), Some(Attendance::Coming | Attendance::DroppedOut)),
    }
}
