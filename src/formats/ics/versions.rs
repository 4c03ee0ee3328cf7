//! Events that share a UID: older copies, and the moved, cancelled and deleted instances of a series.

use std::collections::{HashMap, HashSet};

use chrono::{Duration, NaiveDate, NaiveTime};

use super::Series;
use super::events::Event;
use super::recurrence::Rule;
use super::report::{Effect, Fault, Reason, Report};
use super::values::DateOrTime;
use super::zone_reader::ZoneReader;
use super::zones::Zone;
use crate::time::Time;

/// The series that take time. The other events are counted in the report.
pub fn settle(mut events: Vec<Event>, zones: &ZoneReader, report: &mut Report) -> Vec<Series> {
    drop_outdated(&mut events, zones, report);
    let (mut changes, originals): (Vec<_>, Vec<_>) = events.into_iter().partition(|event| event.replaces.is_some());
    let mut changes_of = HashMap::<String, Vec<&mut Event>>::new();
    for change in &mut changes {
        if let Some(uid) = change.series.uid.clone() {
            changes_of.entry(uid).or_default().push(change);
        }
    }
    // Where a program has given several events one UID, changes are for the one that repeats.
    let repeating: HashSet<_> =
        originals.iter().filter(|it| it.repeats()).filter_map(|it| it.series.uid.clone()).collect();
    let mut all = Vec::new();
    for mut original in originals {
        let uid = original.series.uid.as_ref().filter(|uid| original.repeats() || !repeating.contains(*uid));
        let mut changes = uid.and_then(|uid| changes_of.remove(uid)).unwrap_or_default();
        resolve_midnights(&mut original, &mut changes, zones, report);
        cancel_deleted(&original, &mut changes, zones, report);
        if let Some(reason) = original.left_out {
            report.leave_out(reason);
        }
        apply_changes(original, &changes, zones, &mut all);
    }
    for change in changes {
        match change.left_out {
            Some(reason) => report.leave_out(reason),
            None => all.push(change.series),
        }
    }
    all
}

/// Keeps the highest `SEQUENCE` of each event. Some feeds give all their events one UID, so of those with the same
/// number only an event with the same time and title is a copy.
fn drop_outdated(events: &mut Vec<Event>, zones: &ZoneReader, report: &mut Report) {
    let identity = |event: &Event| Some((event.series.uid.clone()?, event.replaces.map(|(at, _)| zones.instant(at))));
    let content = |event: &Event| {
        let series = &event.series;
        Some((identity(event)?, series.start, series.length.roughly(), series.title.clone(), event.repeats()))
    };
    let mut highest = HashMap::new();
    let mut latest = HashMap::new();
    for event in events.iter() {
        if let Some((identity, content)) = identity(event).zip(content(event)) {
            let sequence = highest.entry(identity).or_insert(event.sequence);
            *sequence = event.sequence.max(*sequence);
            let version = latest.entry(content).or_insert(event.version());
            *version = event.version().max(*version);
        }
    }
    events.retain(|event| {
        let is_current = identity(event).is_none_or(|it| highest.get(&it) == Some(&event.sequence))
            && content(event).is_none_or(|it| latest.get(&it) == Some(&event.version()));
        if !is_current {
            report.leave_out(Reason::Outdated);
        }
        is_current
    });
}

/// A time without a zone is on the clock of its series.
fn on_clock_of(start: DateOrTime, at: DateOrTime) -> DateOrTime {
    if at.zone == Zone::Local { DateOrTime { zone: start.zone, ..at } } else { at }
}

/// Some programs name an instance by the midnight of its day. As it stands, that would match none.
fn resolve_midnights(original: &mut Event, changes: &mut [&mut Event], zones: &ZoneReader, report: &mut Report) {
    let series = &mut original.series;
    let start = series.start;
    let keeps_its_hour = series.added.is_empty() && series.rules.iter().all(Rule::keeps_time_of_day);
    if start.is_date || series.rules.is_empty() || !keeps_its_hour {
        return;
    }
    let on = |day: NaiveDate| DateOrTime { wall: day.and_time(start.wall.time()), ..start };
    let replaced = changes.iter_mut().filter_map(|change| Some((change.line, &mut change.replaces.as_mut()?.0)));
    for (line, mark) in series.skipped.iter_mut().map(|mark| (original.line, mark)).chain(replaced) {
        // Where a series without a zone lies depends on the user's own.
        let is_comparable = start.zone != Zone::Local || mark.zone == Zone::Local;
        if mark.is_date || mark.wall.time() != NaiveTime::MIN || !is_comparable {
            continue;
        }
        let day = mark.wall.date();
        let marked = zones.instant(on_clock_of(start, *mark));
        let mut days_around = [day.pred_opt(), Some(day), day.succ_opt()].into_iter().flatten();
        if days_around.all(|day| zones.instant(on(day)) != marked) {
            *mark = on(day);
            let reason = tr!("calendar.midnight_assumed", day = day, title = crate::text::quoted(&series.title));
            report.note(Effect::Assumed, Fault { line, reason });
        }
    }
}

/// Programs leave a moved instance in the file after it was deleted, or its series was cut short or cancelled.
fn cancel_deleted(original: &Event, changes: &mut [&mut Event], zones: &ZoneReader, report: &mut Report) {
    if changes.is_empty() {
        return;
    }
    let series = &original.series;
    let by_day = |mark: &&DateOrTime| mark.is_date || series.start.is_date;
    let days: HashSet<NaiveDate> = series.skipped.iter().filter(by_day).map(|mark| mark.day()).collect();
    let times: HashSet<Time> = series.skipped.iter().filter(|it| !by_day(it)).map(|it| zones.instant(*it)).collect();
    for change in changes.iter_mut().filter(|change| change.left_out.is_none()) {
        let Some((at, _)) = change.replaces else { continue };
        let at = on_clock_of(series.start, at);
        let day = if series.start.is_date { at.day() } else { at.wall.date() };
        let is_excluded = days.contains(&day) || times.contains(&zones.instant(at));
        let is_past = |until: DateOrTime| {
            // A day, or a time without a zone, lies wherever the user is.
            let is_exact = until.zone != Zone::Local && at.zone != Zone::Local;
            if is_exact { zones.instant(until) < zones.instant(at) } else { until.wall + Duration::days(1) < at.wall }
        };
        let is_past_the_end = !series.rules.is_empty()
            && series.added.is_empty()
            && series.rules.iter().all(|rule| rule.until.is_some_and(is_past));
        let is_cancelled = original.left_out == Some(Reason::Cancelled);
        let is_gone = match change.sequence.cmp(&original.sequence) {
            std::cmp::Ordering::Less => is_excluded || is_cancelled || is_past_the_end,
            std::cmp::Ordering::Equal => is_excluded || is_cancelled,
            std::cmp::Ordering::Greater => false,
        };
        if is_gone {
            change.left_out = Some(Reason::Cancelled);
        }
        // Others exclude every instance that they move, and only a higher `SEQUENCE` tells the two apart.
        if is_excluded && change.sequence >= original.sequence {
            let key = if is_gone { key!("calendar.taken_as_deleted") } else { key!("calendar.taken_as_moved") };
            let reason = tr!(key, title = crate::text::quoted(&change.series.title));
            report.note(Effect::Assumed, Fault { line: change.line, reason });
        }
    }
}

/// Adds the parts of the series that take time, without the instances that the changes replace.
fn apply_changes(original: Event, changes: &[&mut Event], zones: &ZoneReader, all: &mut Vec<Series>) {
    let mut is_busy = original.left_out.is_none();
    let mut series = original.series;
    let mut replaced: Vec<_> = changes
        .iter()
        .filter_map(|change| change.replaces.map(|(at, onwards)| (on_clock_of(series.start, at), onwards, change)))
        .collect();
    replaced.sort_by_key(|(at, ..)| zones.instant(*at));
    series.skipped.extend(replaced.iter().map(|(at, ..)| *at));
    for (at, _, change) in replaced.into_iter().filter(|(_, onwards, _)| *onwards) {
        if is_busy {
            all.push(Series { before: Some(at), ..series.clone() });
        }
        let Series { title, start, length, .. } = change.series.clone();
        // Later instances move by the clock, even if this one has crossed a change of daylight saving.
        let moved = if start.zone == at.zone { start.wall - at.wall } else { zones.instant(start) - zones.instant(at) };
        let moved = moved.num_seconds();
        series = Series { title, length, since: Some(at), moved, ..series };
        is_busy = change.left_out.is_none();
    }
    if is_busy {
        all.push(series);
    }
}
