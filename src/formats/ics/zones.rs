//! The zones that a calendar names: from the time-zone database, by a Windows name, or as the file defines them.

use std::collections::HashMap;

use calcard::common::timezone::Tz;
use chrono::{DateTime, Duration, NaiveDate, NaiveDateTime, Offset, TimeZone};
use serde::{Deserialize, Serialize};

use super::Fault;
use super::lines::{Component, Property, excerpt};
use super::recurrence::{HORIZON, Rule, StepBudget};
use super::values::DateOrTime;
use crate::time::Time;

const MAX_CHANGES: usize = 2_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Zone {
    /// Wherever the user is.
    Local,
    Utc,
    /// A place in the calendar's [`Zones`].
    Listed(usize),
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Zones(Vec<Definition>);

#[derive(Debug, Clone, Serialize, Deserialize)]
enum Definition {
    Known(String),
    /// Seconds east of UTC at first, and from each reading of the clock onwards.
    Own {
        first: i64,
        changes: Vec<(i64, i64)>,
    },
}

/// A time that comes twice is the first, and one that is skipped keeps the offset from before the gap.
fn instant<Z: TimeZone>(zone: &Z, wall: NaiveDateTime) -> Time {
    let offset_at = |hours| zone.offset_from_utc_datetime(&(wall + Duration::hours(hours))).fix();
    let before = offset_at(-24);
    let after = offset_at(24);
    let holds = |offset| zone.offset_from_utc_datetime(&(wall - offset)).fix() == offset;
    (wall - if before == after || holds(before) || !holds(after) { before } else { after }).and_utc()
}

impl Zones {
    pub fn instant<Z: TimeZone>(&self, wall: NaiveDateTime, zone: Zone, local: &Z) -> Time {
        let listed = match zone {
            Zone::Local => return instant(local, wall),
            Zone::Utc => None,
            Zone::Listed(place) => self.0.get(place),
        };
        match listed {
            Some(Definition::Known(name)) => match name.parse() {
                Ok(Tz::Tz(zone)) => instant(&zone, wall),
                _ => instant(local, wall),
            },
            Some(Definition::Own { first, changes }) => {
                let past = changes.partition_point(|(from, _)| *from <= wall.and_utc().timestamp());
                wall.and_utc() - Duration::seconds(changes[..past].last().map_or(*first, |(_, offset)| *offset))
            }
            None => wall.and_utc(),
        }
    }
}

/// Looks zones up as events name them, so that one which is never used is never judged.
pub struct ZoneReader<'a> {
    defined: HashMap<String, &'a Component>,
    found: HashMap<String, Zone>,
    pub zones: Zones,
    pub budget: StepBudget,
}

impl<'a> ZoneReader<'a> {
    pub fn new(parts: impl Iterator<Item = &'a Component>, budget: StepBudget) -> Self {
        let defined = parts.filter(|it| it.name == "VTIMEZONE").filter_map(|it| Some((it.get("TZID")?.text(), it)));
        Self { defined: defined.collect(), found: HashMap::new(), zones: Zones::default(), budget }
    }

    /// One of the property's values, on the clock that the property names or else on `usual`.
    pub fn stamp(&mut self, property: &Property, value: &str, usual: Zone) -> Result<DateOrTime, Fault> {
        let stamp = DateOrTime::read(value, usual).ok_or_else(|| property.unreadable())?;
        if stamp.is_date || value.ends_with(['Z', 'z']) {
            return Ok(stamp);
        }
        match property.parameter("TZID") {
            Some(name) => Ok(DateOrTime { zone: self.zone(name, property)?, ..stamp }),
            None => Ok(stamp),
        }
    }

    fn zone(&mut self, name: &str, user: &Property) -> Result<Zone, Fault> {
        if let Some(zone) = self.found.get(name) {
            return Ok(*zone);
        }
        let known = name.parse::<Tz>().ok().and_then(|zone| zone.name());
        // From a label such as "(UTC+05:30) …" calcard keeps only the hours.
        let known =
            known.filter(|known| !(known.starts_with("Etc/") && (name.contains(":30") || name.contains(":45"))));
        let own = self.defined.get(&name.replace('\\', "")).copied().filter(|it| !it.children.is_empty());
        // The database is newer than a file's copy of it, but a Windows name is only a guess at the file's rules.
        let definition = match (known, own) {
            (Some(known), own) if own.is_none() || name.contains('/') => Definition::Known(known.into_owned()),
            (_, Some(own)) => self.define(own)?,
            _ => return Err(user.fault(tr!("calendar.unknown_zone", name = excerpt(name, 60)))),
        };
        let zone = Zone::Listed(self.zones.0.len());
        self.zones.0.push(definition);
        self.found.insert(name.to_owned(), zone);
        Ok(zone)
    }

    fn define(&mut self, zone: &Component) -> Result<Definition, Fault> {
        let too_much = || Fault { line: zone.line, reason: tr!("calendar.too_intricate") };
        let mut changes = Vec::new();
        for season in &zone.children {
            let before = offset(season.require("TZOFFSETFROM")?)?;
            let after = offset(season.require("TZOFFSETTO")?)?;
            let read = |it: &Property, value| DateOrTime::read(value, Zone::Local).ok_or_else(|| it.unreadable());
            let start = season.require("DTSTART").and_then(|it| read(it, it.value.as_str()))?;
            let mut onsets = vec![start.wall];
            for property in season.all("RDATE") {
                for value in property.value.split(',') {
                    onsets.push(read(property, value)?.wall);
                }
            }
            if let Some(property) = season.get("RRULE") {
                let rule = Rule::read(&property.value, start).filter(|rule| !rule.is_dense());
                let mut rule = rule.ok_or_else(|| property.unreadable())?;
                rule.resolve_count(start.wall, Zone::Local, &mut self.budget).ok_or_else(too_much)?;
                let on_own_clock =
                    |it: DateOrTime| it.wall + Duration::seconds(if it.zone == Zone::Utc { before } else { 0 });
                let last = rule.until.map_or(HORIZON, |until| on_own_clock(until).date().min(HORIZON));
                let first: NaiveDate = DateTime::UNIX_EPOCH.date_naive().max(start.wall.date());
                self.budget.spend((last - first).num_days().max(0)).ok_or_else(too_much)?;
                onsets.extend(rule.starts(start.wall).days(first, last).flat_map(|(_, times)| times).take(MAX_CHANGES));
            }
            changes.extend(onsets.iter().map(|at| (at.and_utc().timestamp() + (after - before).max(0), after, before)));
            if changes.len() > MAX_CHANGES {
                return Err(too_much());
            }
        }
        changes.sort_unstable();
        let first = changes.first().map_or(0, |(.., before)| *before);
        Ok(Definition::Own { first, changes: changes.into_iter().map(|(from, after, _)| (from, after)).collect() })
    }
}

/// `+0530` or `-043000`, in seconds.
fn offset(property: &Property) -> Result<i64, Fault> {
    let read = || {
        let (sign, digits) = property.value.split_at_checked(1)?;
        let sign = [("+", 1), ("-", -1)].into_iter().find(|(it, _)| *it == sign)?.1;
        let clock = DateOrTime::read(&format!("19700101T{digits}"), Zone::Utc)?;
        Some(sign * clock.wall.and_utc().timestamp())
    };
    read().ok_or_else(|| property.unreadable())
}
