//! The user's availability, their imported calendars, and what is busy and free.

use std::path::Path;

use serde_json::{Value, json};

use super::availability::{Busy, Rules, SlotQuery};
use super::rules::{Meeting, State};
use super::store::calendar::SavedCalendar;
use crate::contacts::write_export;
use crate::error::{Error, Result};
use crate::formats::ics;
use crate::profile::{Context, read_start};
use crate::text::{self, Encoding};
use crate::time::{Time, iso};

const MAX_CALENDARS: usize = 50;
const LONGEST_NAME_CELLS: usize = 80;
const LONGEST_WINDOW_DAYS: i64 = 3660;

#[derive(Debug, Clone)]
pub struct ImportedCalendar {
    pub name: String,
    pub events: usize,
    /// Events that are free, cancelled or of no length.
    pub left_out: usize,
    pub replaced: bool,
    /// What the file was read as, unless that is UTF-8.
    pub encoding: Option<&'static str>,
    /// Another calendar has the name that it asked for.
    is_renamed: bool,
}

impl ImportedCalendar {
    pub fn summary(&self) -> String {
        let key = match (self.replaced, self.is_renamed) {
            (true, _) => key!("calendar.replaced"),
            (false, true) => key!("calendar.imported_beside"),
            (false, false) => key!("calendar.imported"),
        };
        let left_out = (self.left_out > 0).then(|| tr!("calendar.left_out", count = self.left_out));
        let parts = [tr!(key, name = self.name), tr!("calendar.events", count = self.events)];
        let read_as = self.encoding.map(|encoding| tr!("encoding.read_as_briefly", encoding = encoding));
        parts.into_iter().chain(left_out).chain(read_as).collect::<Vec<_>>().join(" · ")
    }
}

pub fn availability(cx: &Context) -> Result<Rules> {
    cx.read(|db| db.availability())
}

/// The saved words, even if they are the Node client's and make no rules.
pub fn availability_words(cx: &Context) -> Result<String> {
    cx.read(|db| db.availability_words())
}

/// No words clear the rules.
pub fn set_availability(cx: &Context, words: &str) -> Result<Rules> {
    let rules = Rules::read(words)?;
    cx.write(|db| db.set_availability(&rules.words))?;
    Ok(rules)
}

/// Saves the file under `name`, else its own name, else the file's. It replaces only an earlier export of itself.
pub fn import_calendar(
    cx: &Context,
    path: &Path,
    name: Option<&str>,
    encoding: Option<&'static Encoding>,
) -> Result<ImportedCalendar> {
    let refusal = |cause: String| Error::failed(phrase!("calendar.refused", path = path.display(), cause = cause));
    let most = ics::MAX_MEGABYTES << 20;
    if std::fs::metadata(path).map_err(Error::at(path))?.len() > most {
        return Err(refusal(tr!("calendar.too_large", most = ics::MAX_MEGABYTES)));
    }
    let mut calendar = ics::read(read_start(path, most)?, encoding).map_err(refusal)?;
    calendar.origin.file = Some(path.canonicalize().map_err(Error::at(path))?.display().to_string());
    calendar.origin.is_named_by_user = name.is_some();
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let name = [name, calendar.name.as_deref()].into_iter().flatten().find(|it| !it.trim().is_empty());
    let name = text::cut(text::inert_line(name.unwrap_or(&stem)).trim(), LONGEST_NAME_CELLS).into_owned();
    cx.write(|db| {
        let place = db.save_calendar(&name, &calendar)?;
        if db.calendars()?.len() > MAX_CALENDARS {
            return Err(refusal(tr!("calendar.too_many", most = MAX_CALENDARS)));
        }
        Ok(ImportedCalendar {
            is_renamed: place.name != name,
            name: place.name,
            events: calendar.series.len(),
            left_out: calendar.left_out,
            replaced: place.replaced,
            encoding: calendar.encoding,
        })
    })
}

/// Writes every agreed meeting, and returns how many. `None` when that would replace a file that holds
/// anything but this profile's meetings.
pub fn export_meetings(cx: &Context, path: &Path, replace_anything: bool) -> Result<Option<usize>> {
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

pub fn calendars(cx: &Context) -> Result<Vec<SavedCalendar>> {
    cx.read(|db| db.calendars())
}

pub fn remove_calendar(cx: &Context, name: &str) -> Result<()> {
    let removed = cx.write(|db| db.remove_calendar(name.trim()))?;
    if removed { Ok(()) } else { Err(Error::failed(phrase!("calendar.unknown", name = name))) }
}

/// Agreed meetings and imported events that touch the window, in order.
pub fn busy(cx: &Context, from: Time, to: Time) -> Result<Vec<Busy>> {
    if to <= from || (to - from).num_days() > LONGEST_WINDOW_DAYS {
        return Err(Error::usage(phrase!("availability.bad_window", most = LONGEST_WINDOW_DAYS)));
    }
    cx.read(|db| db.busy(from, to))
}

/// The rules, and what is busy and free, as `--json` shows them.
pub fn availability_json(cx: &Context, from: Time, to: Time) -> Result<Value> {
    let rules = availability(cx)?;
    let days = std::iter::successors(Some(chrono::Weekday::Mon), |day| Some(day.succ())).take(7).map(|day| {
        let spans = rules.hours(day).iter().map(|it| json!([it.start, it.end].map(super::availability::clock)));
        (day.to_string().to_lowercase(), spans.collect::<Value>())
    });
    Ok(json!({
        "hints": availability_words(cx)?,
        "rules": rules.is_set().then(|| days.collect::<Value>()),
        "busy": busy(cx, from, to)?.iter().map(super::BusyTime::from).collect::<Vec<_>>(),
        "nextFree": free_slots(cx, &SlotQuery::default())?.into_iter().map(iso).collect::<Value>(),
    }))
}

pub fn free_slots(cx: &Context, wish: &SlotQuery) -> Result<Vec<Time>> {
    cx.read(|db| db.free_slots(wish))
}

fn identity(meeting: &Meeting) -> String {
    format!("{} {}", meeting.peer, meeting.id.0)
}
