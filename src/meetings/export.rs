//! Meetings as an iCalendar file.

use std::collections::BTreeMap;
use std::path::Path;

use super::bookings::{Booking, all_bookings};
use super::rules::State;
use crate::contacts::write_export;
use crate::error::Result;
use crate::formats::ics;
use crate::profile::{Context, read_start};
use crate::time::Time;

/// Writes every agreed meeting, and each cancelled one so that a calendar drops it. Returns how many are agreed, or
/// `None` when that would replace a file that holds anything but this profile's meetings.
pub fn export(cx: &Context, path: &Path, replace_anything: bool) -> Result<Option<usize>> {
    let (bookings, now) = cx.read(|db| Ok((all_bookings(db)?, db.now)))?;
    let mut series: BTreeMap<String, Vec<Booking>> = BTreeMap::new();
    for booking in bookings {
        series.entry(booking.identity()).or_default().push(booking);
    }
    if path.exists() {
        let earlier = read_start(path, ics::MAX_MEGABYTES << 20)?;
        if !(replace_anything || earlier.is_empty() || ics::holds_only(&earlier, series.keys().cloned())) {
            return Ok(None);
        }
    }
    let mut events: Vec<_> = series.values().filter_map(|members| event(cx, members, now)).collect();
    events.sort_by_key(|event| event.start);
    write_export(path, ics::write(&events, cx.settings().reminder(), now).as_bytes())?;
    Ok(Some(events.iter().filter(|event| !event.is_cancelled).count()))
}

/// One event stands for a meeting at all the times that it has had. `members` has the latest activity first.
fn event(cx: &Context, members: &[Booking], now: Time) -> Option<ics::Booking> {
    let agreed = members.iter().find(|member| member.state(now) == State::Agreed);
    let booking = agreed.or_else(|| members.iter().find(|member| was_booked(member)))?;
    let detail = match booking {
        Booking::Negotiated(meeting) => meeting.offer().said.location_detail.as_deref(),
        Booking::Polled(_) => None,
    };
    let place: Vec<_> = booking.place().into_iter().chain(detail).collect();
    Some(ics::Booking {
        identity: booking.identity(),
        sequence: members.iter().map(changes).sum::<u32>().saturating_sub(1),
        is_cancelled: agreed.is_none(),
        title: booking.heading(cx),
        start: booking.time()?.to_utc(),
        end: booking.end()?.to_utc(),
        place: place.join(", "),
        notes: booking.notes().unwrap_or_default().to_owned(),
    })
}

fn was_booked(booking: &Booking) -> bool {
    match booking {
        Booking::Negotiated(meeting) => meeting.acceptance().is_some(),
        Booking::Polled(poll) => poll.was_ever_booked(),
    }
}

/// A count that grows with each change that a calendar has to follow.
fn changes(booking: &Booking) -> u32 {
    match booking {
        Booking::Negotiated(meeting) => {
            u32::from(meeting.acceptance().is_some()) + u32::from(meeting.cancel().is_some())
        }
        Booking::Polled(poll) => poll.changes(),
    }
}
