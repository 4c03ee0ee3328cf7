//! Finding the zone that an event names: in the file first, then in the system, then as an offset.

use std::collections::{BTreeMap, HashMap};

use chrono::{Duration, NaiveDateTime, Utc};

use super::lines::{Component, Property, excerpt};
use super::recurrence::StepBudget;
use super::report::{Effect, Fault, Report};
use super::values::DateOrTime;
use super::zone_names::{by_place, by_windows_name, leading_offset, normalised};
use super::zones::{Definition, OwnRules, Zone, Zones, by_system};
use super::{Series, zone_rules};
use crate::time::Time;

/// Days of rules to work out, which is enough for every zone in the world that has seasons.
const MAX_STEPS: i64 = 20_000_000;
const HALF_A_YEAR: Duration = Duration::days(182);

/// Looks zones up as events name them, so that one which is never used is never judged.
pub struct ZoneReader<'a> {
    /// By name in lower case. Of files that were joined, each may have its own rules under one name.
    defined: HashMap<String, &'a Component>,
    /// The first of each set of definitions that say the same.
    distinct: HashMap<Vec<&'a str>, &'a Component>,
    /// The zone that the calendar says it is kept in.
    usual: Option<&'a Property>,
    /// The calendar, if it gives that zone's summers as vCalendar 1.0 does.
    with_summers: Option<&'a Component>,
    /// By name and the line of its definition.
    found: HashMap<(String, Option<usize>), Option<Zone>>,
    /// The line and name of each listed zone that has both the file's rules and a place in the system.
    comparable: BTreeMap<usize, (usize, String)>,
    budget: StepBudget,
    doubts: Vec<Fault>,
    zones: Zones,
}

impl<'a> ZoneReader<'a> {
    pub fn new(calendars: &'a [Component]) -> Self {
        let mut reader = Self {
            defined: HashMap::new(),
            distinct: HashMap::new(),
            usual: None,
            with_summers: None,
            found: HashMap::new(),
            comparable: BTreeMap::new(),
            budget: StepBudget(MAX_STEPS),
            doubts: Vec::new(),
            zones: Zones::default(),
        };
        for calendar in calendars.iter().rev() {
            reader.enter(calendar);
        }
        reader
    }

    /// From here on, this calendar's definitions come before those of the others in the file.
    pub fn enter(&mut self, calendar: &'a Component) {
        self.usual = calendar.get("X-WR-TIMEZONE").or(calendar.get("TZ"));
        self.with_summers = calendar.get("DAYLIGHT").map(|_| calendar);
        for zone in calendar.parts("VTIMEZONE").filter(|zone| !zone.children.is_empty()) {
            let Some(name) = zone.get("TZID") else { continue };
            let properties = zone.children.iter().chain([zone]).flat_map(|part| &part.properties);
            let zone = *self.distinct.entry(properties.map(|it| it.value.as_str()).collect()).or_insert(zone);
            self.defined.insert(normalised(&name.value).to_lowercase(), zone);
        }
    }

    /// The clock of a start that names none.
    pub fn usual_zone(&mut self) -> Zone {
        let with_summers = self.with_summers.and_then(|calendar| self.zone_of_vcalendar(calendar));
        with_summers.or_else(|| self.usual.and_then(|usual| self.zone(&usual.value, usual.line))).unwrap_or(Zone::Local)
    }

    fn zone_of_vcalendar(&mut self, calendar: &Component) -> Option<Zone> {
        *self.found.entry((String::new(), Some(calendar.line))).or_insert_with(|| {
            let rules = zone_rules::of_vcalendar(calendar).map_err(|fault| self.doubts.push(fault)).ok()?;
            self.zones.0.push(Definition::Own(rules));
            Some(Zone::Listed(self.zones.0.len() - 1))
        })
    }

    /// One of the property's values, on the clock that the property names or else on `usual`.
    pub fn stamp(&mut self, property: &Property, value: &str, usual: Zone) -> Result<DateOrTime, Fault> {
        let stamp = DateOrTime::read(value, Zone::Local).ok_or_else(|| property.unreadable())?;
        if stamp.is_date || stamp.zone == Zone::Utc {
            return Ok(stamp);
        }
        let Some(name) = property.parameter("TZID").filter(|name| !name.is_empty()) else {
            return Ok(DateOrTime { zone: usual, ..stamp });
        };
        let unknown = || property.fault(tr!("calendar.unknown_zone", name = excerpt(name, 60)));
        Ok(DateOrTime { zone: self.zone(name, property.line).ok_or_else(unknown)?, ..stamp })
    }

    /// For comparing the file's times with each other, where the user's own zone may be any.
    pub fn instant(&self, at: DateOrTime) -> Time {
        self.zones.instant(at.wall, at.zone, &Utc)
    }

    fn zone(&mut self, name: &str, line: usize) -> Option<Zone> {
        let name = normalised(name);
        let own = self.defined.get(&name.to_lowercase()).copied();
        let key = (name, own.map(|it| it.line));
        if let Some(zone) = self.found.get(&key) {
            return *zone;
        }
        let zone = match self.define(&key.0, own, line) {
            Some(definition) => {
                self.zones.0.push(definition);
                Some(Zone::Listed(self.zones.0.len() - 1))
            }
            None => self.stand_in_for(&key.0, line),
        };
        self.found.insert(key, zone);
        zone
    }

    fn define(&mut self, name: &str, own: Option<&Component>, line: usize) -> Option<Definition> {
        let shown = excerpt(name, 60);
        let place = by_place(name).or_else(|| by_place(&own?.get("X-LIC-LOCATION")?.value));
        let known = place.clone().or_else(|| by_windows_name(name));
        if let Some(own) = own {
            match zone_rules::read(own, known.clone(), &mut self.budget) {
                Ok(rules) => {
                    if place.is_some() {
                        self.comparable.insert(self.zones.0.len(), (own.line, shown));
                    }
                    return Some(Definition::Own(rules));
                }
                Err(Fault { line, reason }) => {
                    self.doubts.push(Fault { line, reason: tr!("calendar.bad_zone", name = shown, reason = reason) });
                }
            }
        }
        if let Some(known) = known {
            return Some(Definition::Known(known));
        }
        let (first, words) = leading_offset(name)?;
        if !words.is_empty() {
            self.doubts.push(Fault { line, reason: tr!("calendar.offset_assumed", name = shown) });
        }
        Some(Definition::Own(OwnRules { first, ..OwnRules::default() }))
    }

    /// The calendar's usual zone, in place of one that nothing explains.
    fn stand_in_for(&mut self, name: &str, line: usize) -> Option<Zone> {
        // It is taken out meanwhile, since it may be unknown itself.
        let usual = self.usual.take()?;
        let zone = self.zone(&usual.value, usual.line);
        self.usual = Some(usual);
        if zone.is_some() {
            let reason = tr!("calendar.zone_assumed", name = excerpt(name, 60), usual = excerpt(&usual.value, 60));
            self.doubts.push(Fault { line, reason });
        }
        zone
    }

    /// Also reports each zone whose rules in the file and in the system give different times for its latest events.
    pub fn finish(mut self, series: &[Series], report: &mut Report) -> Zones {
        let mut latest = HashMap::<Zone, NaiveDateTime>::new();
        let mut latest_repeat = HashMap::<Zone, NaiveDateTime>::new();
        for one in series {
            let start = one.start.wall;
            latest.entry(one.start.zone).and_modify(|at| *at = start.max(*at)).or_insert(start);
            let later = start + HALF_A_YEAR;
            if one.rules.iter().any(|rule| rule.until.is_none_or(|until| until.wall > later)) {
                latest_repeat.entry(one.start.zone).and_modify(|at| *at = later.max(*at)).or_insert(later);
            }
        }
        for (place, (line, name)) in self.comparable {
            let Some(Definition::Own(rules)) = self.zones.0.get(place) else { continue };
            let by_name = |wall| by_system(rules.elsewhere.as_ref()?, wall);
            let mut times =
                [&latest, &latest_repeat].into_iter().filter_map(|it| it.get(&Zone::Listed(place)).copied());
            if let Some(wall) = times.find(|wall| by_name(*wall).is_some_and(|it| it != rules.instant(*wall))) {
                let key = if rules.covers(wall) { key!("calendar.rules_differ") } else { key!("calendar.rules_end") };
                self.doubts.push(Fault { line, reason: tr!(key, name = name, day = wall.date()) });
            }
        }
        for doubt in self.doubts {
            report.note(Effect::Assumed, doubt);
        }
        self.zones
    }
}
