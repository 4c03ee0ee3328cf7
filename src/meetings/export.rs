//! Agreed meetings as an iCalendar file.

use std::path::Path;

use super::rules::{Meeting, State};
use crate::contacts::write_export;
use crate::error::Result;
use crate::formats::ics;
use crate::profile::{Context, read_start};

/// Writes every agreed meeting, and returns how many. `None` when that would replace a file that holds
/// anything but this profile's meetings.
pub fn export(cx: &Context, path: &Path, replace_anything: bool) -> Result<Option<usize>> {
    let (meetings, now) = cx.read(|db| Ok((db.meetings()?, db.now)))?;
    if path.exists() {
        let earlier = read_start(path, ics::MAX_MEGABYTES << 20)?;
        if !(replace_anything || earlier.is_empty() || ics::holds_only(&earlier, meetings.iter().map(identity))) {
            return Ok(None);
        }
    }
    let agreed = meetings.iter().filter(|meeting| meeting.state(now) == State::Agreed);
    let mut bookings: Vec<_> = agreed.filter_map(|meeting| booking(cx, meeting)).collect();
    bookings.sort_by_key(|booking| booking.start);
    write_export(path, ics::write(&bookings, now).as_bytes())?;
    Ok(Some(bookings.len()))
}

fn booking(cx: &Context, meeting: &Meeting) -> Option<ics::Booking> {
    let said = &meeting.offer().said;
    let place: Vec<_> = meeting.place().into_iter().chain(said.location_detail.as_deref()).collect();
    Some(ics::Booking {
        identity: identity(meeting),
        title: tr!("calendar.meeting_with", name = cx.person_at(&meeting.peer).name()),
        start: meeting.time()?.to_utc(),
        end: meeting.offer().end()?.to_utc(),
        place: place.join(", "),
        notes: said.notes.clone().unwrap_or_default(),
    })
}

fn identity(meeting: &Meeting) -> String {
    format!("{} {}", meeting.peer, meeting.id.0)
}
