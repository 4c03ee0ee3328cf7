//! Reading a file's events, and applying the moved and cancelled instances to their series.

use std::collections::HashMap;

use chrono::{Duration, Utc};

use super::lines::{self, Component, Property};
use super::recurrence::{Rule, StepBudget};
use super::values::{DateOrTime, Length};
use super::zones::{Zone, ZoneReader};
use super::{Calendar, Fault, Origin, Series, UID_ENDING};
use crate::text::{self, Encoding};

const MAX_STEPS: i64 = 5_000_000;
/// Of rules that repeat within the hour, and of changes to "this and all following".
const MAX_COSTLY: usize = 50;
const LONGEST_REPEATING: Duration = Duration::days(3660);

struct Event<'a> {
    uid: Option<&'a str>,
    sequence: i64,
    /// The instance that this one takes the place of, and whether also of all after it.
    replaces: Option<(DateOrTime, bool)>,
    is_busy: bool,
    series: Series,
}

/// The whole calendar, or why none of it can be used.
pub fn read(bytes: Vec<u8>, named: Option<&'static Encoding>) -> Result<Calendar, String> {
    let bytes = if text::has_ascii_lines(&bytes, named) { lines::join_folds(&bytes) } else { bytes };
    let decoded = text::decode_export(&bytes, named);
    let encoding = text::unusual_encoding(decoded.encoding);
    let text = decoded.whole().map_err(|cause| tr!("encoding.broken", cause = cause))?;
    match lines::read(&text.replace("\r\n", "\n")).and_then(|calendars| gather(&calendars)) {
        Ok(calendar) => Ok(Calendar { encoding, ..calendar }),
        Err(Fault { line, reason }) => Err(tr!("calendar.at_line", line = line, reason = reason)),
    }
}

fn gather(calendars: &[Component]) -> Result<Calendar, Fault> {
    let parts = || calendars.iter().flat_map(|calendar| &calendar.children);
    let mut reader = ZoneReader::new(parts(), StepBudget(MAX_STEPS));
    let mut events = Vec::new();
    let mut costly = 0;
    for part in parts().filter(|part| part.name == "VEVENT") {
        let event = event(part, &mut reader)?;
        costly += event.series.rules.iter().enumerate().filter(|(place, rule)| *place > 0 || rule.is_dense()).count();
        costly += usize::from(matches!(event.replaces, Some((_, true))));
        if costly > MAX_COSTLY {
            return Err(Fault { line: part.line, reason: tr!("calendar.too_intricate") });
        }
        events.push(event);
    }
    drop_outdated(&mut events);
    let left_out = events.iter().filter(|event| !event.is_busy).count();
    let name = calendars.iter().find_map(|it| it.get("X-WR-CALNAME").or(it.get("NAME"))).map(Property::text);
    let uids = events.iter().filter_map(|event| event.series.uid.clone()).collect();
    let id = calendars.iter().find_map(|it| it.get("X-WR-RELCALID").or(it.get("UID"))).map(Property::text);
    let origin = Origin { id, ..Origin::default() };
    Ok(Calendar {
        name,
        series: apply_overrides(events, &reader),
        zones: reader.zones,
        left_out,
        uids,
        origin,
        encoding: None,
    })
}

fn drop_outdated(events: &mut Vec<Event>) {
    let mut newest = HashMap::new();
    for event in events.iter() {
        let sequence = newest.entry((event.uid, event.replaces)).or_insert(event.sequence);
        *sequence = event.sequence.max(*sequence);
    }
    events.retain(|event| event.uid.is_none() || newest.get(&(event.uid, event.replaces)) == Some(&event.sequence));
}

fn apply_overrides(events: Vec<Event>, reader: &ZoneReader) -> Vec<Series> {
    let (changes, originals): (Vec<_>, Vec<_>) = events.into_iter().partition(|event| event.replaces.is_some());
    let mut changes_of = HashMap::<_, Vec<_>>::new();
    for change in &changes {
        changes_of.entry(change.uid).or_default().extend(change.replaces.map(|(at, onwards)| (at, onwards, change)));
    }
    let mut all: Vec<_> = changes.iter().filter(|it| it.is_busy).map(|it| it.series.clone()).collect();
    for Event { uid, mut is_busy, mut series, .. } in originals {
        let mut changes = uid.and_then(|_| changes_of.remove(&uid)).unwrap_or_default();
        changes.sort_by_key(|(at, ..)| at.wall);
        let on_its_clock =
            |at: DateOrTime| if at.zone == Zone::Local { DateOrTime { zone: series.start.zone, ..at } } else { at };
        for (at, ..) in &mut changes {
            *at = on_its_clock(*at);
        }
        series.skipped.extend(changes.iter().map(|(at, ..)| *at));
        for (at, _, change) in changes.into_iter().filter(|(_, onwards, _)| *onwards) {
            if is_busy {
                all.push(Series { before: Some(at), ..series.clone() });
            }
            let Series { title, start, length, .. } = change.series.clone();
            series = Series { title, length, since: Some(at), moved: seconds_between(at, start, reader), ..series };
            is_busy = change.is_busy;
        }
        if is_busy {
            all.push(series);
        }
    }
    all
}

fn seconds_between(start: DateOrTime, end: DateOrTime, reader: &ZoneReader) -> i64 {
    let instant = |at: DateOrTime| reader.zones.instant(at.wall, at.zone, &Utc);
    (instant(end) - instant(start)).num_seconds()
}

fn length_until(start: DateOrTime, end: &str, property: &Property, reader: &mut ZoneReader) -> Result<Length, Fault> {
    let end = reader.stamp(property, end, start.zone)?;
    let length = if start.is_date && end.is_date {
        Length { days: (end.wall - start.wall).num_days(), seconds: 0 }
    } else if end.is_date {
        Length { days: 0, seconds: (end.wall - start.wall).num_seconds() }
    } else {
        Length { days: 0, seconds: seconds_between(start, end, reader) }
    };
    if length.roughly() < Duration::zero() { Err(property.fault(tr!("calendar.ends_first"))) } else { Ok(length) }
}

fn event<'a>(part: &'a Component, reader: &mut ZoneReader) -> Result<Event<'a>, Fault> {
    let replaced = part.get("RECURRENCE-ID");
    let is_cancelled = part.says("STATUS", "CANCELLED");
    // A cancellation need not say more than which instance it means.
    let begins = match (part.require("DTSTART"), replaced) {
        (Err(_), Some(replaced)) if is_cancelled => replaced,
        (start, _) => start?,
    };
    let mut start = reader.stamp(begins, &begins.value, Zone::Local)?;
    let mut length = match (part.get("DTEND"), part.get("DURATION")) {
        (Some(end), _) => length_until(start, &end.value, end, reader)?,
        (None, Some(duration)) => Length::read(&duration.value).ok_or_else(|| duration.unreadable())?,
        (None, None) => Length::default(),
    };
    if part.says("X-MICROSOFT-CDO-ALLDAYEVENT", "TRUE") && !start.is_date {
        start = DateOrTime { wall: start.day().into(), zone: Zone::Local, is_date: true };
        length = Length { days: (length.roughly() + Duration::hours(12)).num_days(), seconds: 0 };
    }
    if start.is_date && length == Length::default() {
        length.days = 1;
    }
    let is_free = is_cancelled || part.says("TRANSP", "TRANSPARENT") || part.says("X-MICROSOFT-CDO-BUSYSTATUS", "FREE");
    let uid = part.get("UID").map(|uid| uid.value.as_str());
    let mut series = Series::new(part.get("SUMMARY").map(Property::text).unwrap_or_default(), start, length);
    series.is_ours = uid.is_some_and(|uid| uid.ends_with(UID_ENDING));
    series.uid = uid.map(String::from);
    let replaces = match replaced {
        Some(it) => {
            let onwards = it.parameter("RANGE").is_some_and(|range| range.eq_ignore_ascii_case("THISANDFUTURE"));
            Some((reader.stamp(it, &it.value, Zone::Local)?, onwards))
        }
        None => {
            add_repeats(&mut series, part, is_free, reader)?;
            None
        }
    };
    let takes_time = length != Length::default() || series.added.iter().any(|(_, length)| length.is_some());
    let sequence = part.get("SEQUENCE").and_then(|it| it.value.parse().ok()).unwrap_or(0);
    Ok(Event { uid, sequence, replaces, is_busy: takes_time && !is_free, series })
}

fn add_repeats(series: &mut Series, part: &Component, is_free: bool, reader: &mut ZoneReader) -> Result<(), Fault> {
    let start = series.start;
    for property in part.all("RRULE").chain(part.all("EXRULE")) {
        let scale = property.value.split(';').find_map(|part| part.strip_prefix("RSCALE="));
        if property.name == "EXRULE" || scale.is_some_and(|scale| scale != "GREGORIAN") {
            // A lunar birthday takes no time, so its days do not matter.
            if is_free {
                continue;
            }
            return Err(property.fault(tr!("calendar.unsupported_rule")));
        }
        let mut rule = Rule::read(&property.value, start).ok_or_else(|| property.unreadable())?;
        if !is_free {
            let resolved = rule.resolve_count(start.wall, start.zone, &mut reader.budget);
            if resolved.is_none() || series.length.roughly() > LONGEST_REPEATING {
                return Err(property.fault(tr!("calendar.too_intricate")));
            }
        }
        series.rules.push(rule);
    }
    let values = |name| part.all(name).flat_map(|it| it.value.split_terminator(',').map(move |value| (it, value)));
    for (property, value) in values("EXDATE") {
        series.skipped.push(reader.stamp(property, value, start.zone)?);
    }
    for (property, value) in values("RDATE") {
        let (at, end) = value.split_once('/').map_or((value, None), |(at, end)| (at, Some(end)));
        let at = reader.stamp(property, at, start.zone)?;
        let at = if at.is_date { DateOrTime { wall: at.wall.date().and_time(start.wall.time()), ..start } } else { at };
        let length = end.map(|end| Length::read(end).map_or_else(|| length_until(at, end, property, reader), Ok));
        series.added.push((at, length.transpose()?));
    }
    Ok(())
}
