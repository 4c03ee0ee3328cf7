//! Reading a `VTIMEZONE`, and judging how far its rules reach.

use chrono::{DateTime, Duration, NaiveDateTime};

use super::lines::{Component, Property};
use super::recurrence::{HORIZON, Rule, StepBudget};
use super::report::Fault;
use super::values::DateOrTime;
use super::zone_names::{NamedZone, leading_offset};
use super::zones::{OwnRules, Zone};

const MAX_CHANGES: usize = 2_000;
/// Programs differ over the hour at which they write a change.
const SAME_CHANGE: i64 = 86_400;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Change {
    /// The reading of the clock, as a Unix time.
    from: i64,
    after: i64,
    before: i64,
    is_daylight: bool,
}

/// `elsewhere` is the system's name for the same zone.
pub fn read(zone: &Component, elsewhere: Option<String>, budget: &mut StepBudget) -> Result<OwnRules, Fault> {
    zone.whole()?;
    let mut changes = Vec::new();
    for season in &zone.children {
        season.whole()?;
        let after = offset(season.require("TZOFFSETTO")?)?;
        let before = season.get("TZOFFSETFROM").map_or(Ok(after), offset)?;
        for onset in onsets(season, before, budget)? {
            let from = onset.and_utc().timestamp() + (after - before).max(0);
            changes.push(Change { from, after, before, is_daylight: season.name == "DAYLIGHT" });
        }
        if changes.len() > MAX_CHANGES {
            return Err(too_much(zone));
        }
    }
    changes.sort_unstable();
    let stated_end = zone.get("TZUNTIL").and_then(|it| DateOrTime::read(&it.value, Zone::Utc));
    let last_covered =
        changes.last().filter(|last| elsewhere.as_ref().is_some_and(|name| stops_short(zone, last, name)));
    Ok(OwnRules {
        first: changes.first().map_or(0, |change| change.before),
        until: stated_end
            .map(|end| end.wall.and_utc().timestamp())
            .or(last_covered.map(|last| last.from + SAME_CHANGE)),
        changes: changes.iter().map(|change| (change.from, change.after)).collect(),
        elsewhere,
    })
}

/// Many programs list only the changes near their events. Such a list ends on an ordinary change of season, which the
/// system knows too. A zone that has settled on one offset ends on a change that is news, or on a step forward that is
/// called standard time or that follows rules which were brought to an end.
fn stops_short(zone: &Component, last: &Change, name: &str) -> bool {
    let Some(system) = NamedZone::get(name) else { return false };
    let around = [-SAME_CHANGE, SAME_CHANGE].map(|shift| i64::from(system.offset_at(last.from + shift)));
    let has_rules = zone.children.iter().any(|season| season.get("RRULE").is_some());
    let is_seasonal = last.after < last.before || (last.after > last.before && last.is_daylight && !has_rules);
    is_seasonal && around == [last.before, last.after]
}

fn onsets(season: &Component, before: i64, budget: &mut StepBudget) -> Result<Vec<NaiveDateTime>, Fault> {
    let read = |it: &Property, value| DateOrTime::read(value, Zone::Local).ok_or_else(|| it.unreadable());
    let on_own_clock = |it: DateOrTime| it.wall + Duration::seconds(if it.zone == Zone::Utc { before } else { 0 });
    let start = match season.get("DTSTART") {
        Some(property) => read(property, property.value.as_str())?,
        None if season.get("RRULE").is_none() => return Ok(vec![DateTime::UNIX_EPOCH.naive_utc()]),
        None => return Err(season.lacks("DTSTART")),
    };
    let mut onsets = vec![start.wall];
    for property in season.all("RDATE") {
        for value in property.values() {
            onsets.push(on_own_clock(read(property, value)?));
        }
    }
    for property in season.all("RRULE") {
        let rule = Rule::read(&property.value, start).filter(|rule| !rule.is_dense());
        let mut rule = rule.ok_or_else(|| property.unreadable())?;
        rule.resolve_count(start.wall, Zone::Local, budget).ok_or_else(|| too_much(season))?;
        let last = rule.until.map_or(HORIZON, |until| on_own_clock(until).date().min(HORIZON));
        let first = DateTime::UNIX_EPOCH.date_naive().max(start.wall.date());
        budget.spend((last - first).num_days().max(0)).ok_or_else(|| too_much(season))?;
        onsets.extend(rule.starts(start.wall).days(first, last).flat_map(|(_, times)| times).take(MAX_CHANGES));
    }
    Ok(onsets)
}

fn too_much(part: &Component) -> Fault {
    Fault { line: part.line, reason: tr!("calendar.too_intricate") }
}

/// `+0530` or `-043000`, in seconds.
fn offset(property: &Property) -> Result<i64, Fault> {
    let signed =
        if property.value.starts_with(['+', '-']) { property.value.clone() } else { format!("+{}", property.value) };
    match leading_offset(&signed) {
        Some((seconds, "")) => Ok(seconds),
        _ => Err(property.unreadable()),
    }
}

/// vCalendar 1.0 gives one zone for the whole calendar: `TZ:-05`, and a `DAYLIGHT:TRUE;-04;START;END` for each summer.
pub fn of_vcalendar(calendar: &Component) -> Result<OwnRules, Fault> {
    let winter = calendar.require("TZ")?;
    let (first, _) = leading_offset(&winter.value).ok_or_else(|| winter.unreadable())?;
    let changes_in = |summer: &str| {
        let mut parts = summer.split(';').skip(1);
        let (offset, _) = leading_offset(parts.next()?)?;
        let mut change = |before: i64, after: i64| {
            let at = DateOrTime::read(parts.next()?, Zone::Local)?;
            Some((at.wall.and_utc().timestamp() + if at.zone == Zone::Utc { before } else { 0 }, after))
        };
        Some([change(first, offset)?, change(offset, first)?])
    };
    let mut changes = Vec::new();
    for summer in calendar.all("DAYLIGHT").filter(|it| !it.value.eq_ignore_ascii_case("FALSE")) {
        changes.extend(changes_in(&summer.value).ok_or_else(|| summer.unreadable())?);
    }
    changes.sort_unstable();
    Ok(OwnRules { first, changes, ..OwnRules::default() })
}
