//! The user's availability, their imported calendars, and what is busy and free.

use std::path::Path;

use chrono::Local;

use super::availability::{self, Busy, Rules, SlotQuery};
use super::busy_times::BusyTimes;
use super::store::calendar::SavedCalendar;
use crate::error::{Error, Result};
use crate::formats::ics;
use crate::profile::database::Db;
use crate::profile::{Context, read_start};
use crate::text::{self, Encoding};
use crate::time::Time;

const MAX_CALENDARS: usize = 50;
const LONGEST_NAME_CELLS: usize = 80;
const LONGEST_WINDOW_DAYS: i64 = 3660;

#[derive(Debug, Clone, serde::Serialize)]
pub struct ImportedCalendar {
    pub name: String,
    pub events: usize,
    pub replaced: bool,
    #[serde(flatten)]
    pub report: ics::Report,
    /// What the file was read as, unless that is UTF-8.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub encoding: Option<&'static str>,
    /// Another calendar has the name that it asked for.
    #[serde(skip)]
    is_renamed: bool,
}

impl ImportedCalendar {
    pub fn summary(&self) -> String {
        let key = match (self.replaced, self.is_renamed) {
            (true, _) => key!("calendar.replaced"),
            (false, true) => key!("calendar.imported_beside"),
            (false, false) => key!("calendar.imported"),
        };
        let mut parts = vec![tr!(key, name = self.name), tr!("calendar.events", count = self.events)];
        parts.extend(self.report.counts());
        if let Some(encoding) = self.encoding {
            parts.push(tr!("encoding.read_as_briefly", encoding = encoding));
        }
        parts.join(" · ")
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
/// `owner` has the email addresses whose declined events take no time, in place of the one that the file names.
pub fn import_calendar(
    cx: &Context,
    path: &Path,
    name: Option<&str>,
    owner: &[String],
    encoding: Option<&'static Encoding>,
) -> Result<ImportedCalendar> {
    let refusal = |cause: String| Error::failed(phrase!("calendar.refused", path = path.display(), cause = cause));
    let most = ics::MAX_MEGABYTES << 20;
    if std::fs::metadata(path).map_err(Error::at(path))?.len() > most {
        return Err(refusal(tr!("calendar.too_large", most = ics::MAX_MEGABYTES)));
    }
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let hints = ics::OwnerHints { addresses: owner, file_name: &stem };
    let mut calendar = ics::read(read_start(path, most)?, encoding, hints).map_err(refusal)?;
    calendar.origin.file = Some(path.canonicalize().map_err(Error::at(path))?.display().to_string());
    calendar.origin.is_named_by_user = name.is_some();
    let name = [name, calendar.name.as_deref()].into_iter().flatten().find(|it| !it.trim().is_empty());
    let name = text::cut(text::inert_line(name.unwrap_or(&stem)).trim(), LONGEST_NAME_CELLS).into_owned();
    cx.write(|db| {
        let place = db.save_calendar(&name, &calendar)?;
        // An error undoes the saving.
        if place.replaced && calendar.is_cut_short {
            return Err(refusal(tr!("calendar.cut_short", name = place.name)));
        }
        if db.calendars()?.len() > MAX_CALENDARS {
            return Err(refusal(tr!("calendar.too_many", most = MAX_CALENDARS)));
        }
        Ok(ImportedCalendar {
            is_renamed: place.name != name,
            name: place.name,
            events: calendar.series.len(),
            report: calendar.report.clone(),
            replaced: place.replaced,
            encoding: calendar.encoding,
        })
    })
}

pub fn calendars(cx: &Context) -> Result<Vec<SavedCalendar>> {
    cx.read(|db| db.calendars())
}

pub fn remove_calendar(cx: &Context, name: &str) -> Result<()> {
    let removed = cx.write(|db| db.remove_calendar(name.trim()))?;
    if removed { Ok(()) } else { Err(Error::failed(phrase!("calendar.unknown", name = name))) }
}

/// Refuses a window that ends before it starts, or that is too long.
pub fn check_window(from: Time, to: Time) -> Result<()> {
    if to <= from || (to - from).num_days() > LONGEST_WINDOW_DAYS {
        return Err(Error::usage(phrase!("availability.bad_window", most = LONGEST_WINDOW_DAYS)));
    }
    Ok(())
}

pub fn busy(cx: &Context, from: Time, to: Time) -> Result<BusyTimes> {
    check_window(from, to)?;
    cx.read(|db| BusyTimes::read(cx, db, from, to, None))
}

/// For a short window. `own` is the identity of a meeting to leave out.
pub(super) fn busy_in(cx: &Context, db: &Db, from: Time, to: Time, own: Option<&str>) -> Result<Vec<Busy>> {
    Ok(BusyTimes::read(cx, db, from, to, own)?.iter().collect())
}

pub fn free_slots(cx: &Context, query: &SlotQuery) -> Result<Vec<Time>> {
    cx.read(|db| free_slots_in(cx, db, query))
}

pub(super) fn free_slots_in(cx: &Context, db: &Db, query: &SlotQuery) -> Result<Vec<Time>> {
    let (from, to) = query.window(db.now);
    let busy = busy_in(cx, db, from, to, None)?;
    Ok(availability::free_slots(&db.availability()?, &busy, query, &db.now.with_timezone(&Local)))
}
