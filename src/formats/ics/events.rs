//! Reading one event: its start, its length and its repeats.

use chrono::{Duration, NaiveDateTime};

use super::lines::{Component, Property};
use super::recurrence::{Rule, StepBudget};
use super::report::{Effect, Fault, Reason, Report};
use super::values::{DateOrTime, Length};
use super::zone_reader::ZoneReader;
use super::zones::Zone;
use super::{Series, UID_ENDING};

const MAX_STEPS: i64 = 5_000_000;
/// So that one endless `COUNT` leaves some for the other events.
const MAX_STEPS_OF_A_RULE: i64 = 1_000_000;
/// Of rules that repeat within the hour, and of changes to "this and all following".
const MAX_COSTLY: usize = 50;
const MAX_PERIODS: usize = 100_000;
const LONGEST_REPEATING: Duration = Duration::days(3660);

pub struct Event {
    pub line: usize,
    pub sequence: i64,
    changed_at: Option<NaiveDateTime>,
    /// The instance that this one takes the place of, and whether also of all after it.
    pub replaces: Option<(DateOrTime, bool)>,
    /// `None` for a busy event.
    pub left_out: Option<Reason>,
    pub series: Series,
}

impl Event {
    pub fn repeats(&self) -> bool {
        !self.series.rules.is_empty() || !self.series.added.is_empty()
    }

    /// Higher for the newer of two copies.
    pub fn version(&self) -> (i64, Option<NaiveDateTime>, usize) {
        (self.sequence, self.changed_at, self.line)
    }
}

pub struct EventReader<'a, 'b> {
    pub zones: &'b mut ZoneReader<'a>,
    pub report: &'b mut Report,
    steps_left: i64,
    costly: usize,
    periods: usize,
}

impl<'a, 'b> EventReader<'a, 'b> {
    pub fn new(zones: &'b mut ZoneReader<'a>, report: &'b mut Report) -> Self {
        Self { zones, report, steps_left: MAX_STEPS, costly: 0, periods: 0 }
    }

    /// `why_free` is what the event says of itself, apart from its length.
    pub fn event(&mut self, part: &Component, why_free: Option<Reason>) -> Result<Event, Fault> {
        part.whole()?;
        let replaced = part.get("RECURRENCE-ID");
        let (start, length) = match part.get("DTSTART").or(replaced) {
            Some(begins) => self.span(part, begins)?,
            // A cancellation need not say more than which event it means.
            None if why_free == Some(Reason::Cancelled) => {
                (DateOrTime { wall: NaiveDateTime::default(), zone: Zone::Utc, is_date: false }, Length::default())
            }
            None => return Err(part.lacks("DTSTART")),
        };
        if why_free.is_none() {
            part.require("DTSTART")?;
        }
        let mut series = Series::new(part.get("SUMMARY").map(Property::text).unwrap_or_default(), start, length);
        series.uid = part.get("UID").map(|uid| uid.value.clone());
        series.is_ours = series.uid.as_ref().is_some_and(|uid| uid.ends_with(UID_ENDING));
        let replaces = match replaced {
            Some(it) => {
                let onwards = it.parameter("RANGE").is_some_and(|range| range.eq_ignore_ascii_case("THISANDFUTURE"));
                Some((self.zones.stamp(it, &it.value, Zone::Local)?, onwards))
            }
            None => {
                self.add_rules(&mut series, part, why_free.is_some())?;
                self.add_dates(&mut series, part);
                None
            }
        };
        let costly_rules = series.rules.iter().enumerate().filter(|(place, rule)| *place > 0 || rule.is_dense());
        let costly = self.costly + costly_rules.count() + usize::from(matches!(replaces, Some((_, true))));
        if costly > MAX_COSTLY {
            return Err(Fault { line: part.line, reason: tr!("calendar.too_intricate") });
        }
        self.costly = costly;
        let takes_time = length != Length::default() || series.added.iter().any(|(_, length)| length.is_some());
        let changed = part.get("LAST-MODIFIED").or(part.get("DTSTAMP"));
        Ok(Event {
            line: part.line,
            sequence: part.get("SEQUENCE").and_then(|it| it.value.parse().ok()).unwrap_or(0),
            changed_at: changed.and_then(|it| DateOrTime::read(&it.value, Zone::Utc)).map(|it| it.wall),
            replaces,
            left_out: why_free.or((!takes_time).then_some(Reason::NoLength)),
            series,
        })
    }

    /// The periods of a `VFREEBUSY`, each as an event.
    pub fn periods(&mut self, part: &Component) -> Result<Vec<Event>, Fault> {
        part.whole()?;
        let mut events = Vec::new();
        for property in part.all("FREEBUSY") {
            let is_free = property.parameter("FBTYPE").is_some_and(|kind| kind.eq_ignore_ascii_case("FREE"));
            for value in property.values() {
                self.periods += 1;
                if self.periods > MAX_PERIODS {
                    return Err(property.fault(tr!("calendar.too_many_events", most = MAX_PERIODS)));
                }
                match self.period(property, value, Zone::Utc) {
                    Ok((start, Some(length))) => events.push(Event {
                        line: property.line,
                        sequence: 0,
                        changed_at: None,
                        replaces: None,
                        left_out: is_free.then_some(Reason::Free),
                        series: Series::new(tr!("calendar.blocked"), start, length),
                    }),
                    _ => self.report.note(Effect::Skipped, property.unreadable()),
                }
            }
        }
        Ok(events)
    }

    fn span(&mut self, part: &Component, begins: &Property) -> Result<(DateOrTime, Length), Fault> {
        let usual = if begins.parameter("TZID").is_some() { Zone::Local } else { self.zones.usual_zone() };
        let mut start = self.zones.stamp(begins, &begins.value, usual)?;
        let mut length = match (part.get("DTEND"), part.get("DURATION")) {
            (Some(end), _) => self.length_until(start, &end.value, end)?,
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
        for name in ["DTSTART", "DTEND"] {
            let first = part.get(name).map(|it| &it.value);
            if let Some(other) = part.all(name).find(|it| Some(&it.value) != first) {
                self.report.note(Effect::Assumed, other.fault(tr!("calendar.given_twice", name = name)));
            }
        }
        Ok((start, length))
    }

    fn length_until(&mut self, start: DateOrTime, end: &str, property: &Property) -> Result<Length, Fault> {
        let end = self.zones.stamp(property, end, start.zone)?;
        let length = if start.is_date && end.is_date {
            Length { days: (end.wall - start.wall).num_days(), seconds: 0 }
        } else if end.is_date || start.zone == Zone::Local && end.zone != Zone::Utc {
            Length { days: 0, seconds: (end.wall - start.wall).num_seconds() }
        } else {
            Length { days: 0, seconds: (self.zones.instant(end) - self.zones.instant(start)).num_seconds() }
        };
        if length.roughly() < Duration::zero() { Err(property.fault(tr!("calendar.ends_first"))) } else { Ok(length) }
    }

    /// A start, with an end or a duration if one follows a slash.
    fn period(&mut self, property: &Property, value: &str, usual: Zone) -> Result<(DateOrTime, Option<Length>), Fault> {
        let Some((start, end)) = value.split_once('/') else {
            return Ok((self.zones.stamp(property, value, usual)?, None));
        };
        let start = self.zones.stamp(property, start, usual)?;
        let length = Length::read(end).map_or_else(|| self.length_until(start, end, property), Ok)?;
        Ok((start, Some(length)))
    }

    fn add_rules(&mut self, series: &mut Series, part: &Component, is_free: bool) -> Result<(), Fault> {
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
                let allowed = self.steps_left.min(MAX_STEPS_OF_A_RULE);
                let mut budget = StepBudget(allowed);
                let resolved = rule.resolve_count(start.wall, start.zone, &mut budget);
                self.steps_left -= allowed - budget.0.max(0);
                if resolved.is_none() || series.length.roughly() > LONGEST_REPEATING {
                    return Err(property.fault(tr!("calendar.too_intricate")));
                }
            }
            series.rules.push(rule);
        }
        Ok(())
    }

    /// A date that cannot be read costs only itself.
    fn add_dates(&mut self, series: &mut Series, part: &Component) {
        let start = series.start;
        for property in part.all("EXDATE").chain(part.all("RDATE")) {
            for value in property.values() {
                match self.period(property, value, start.zone) {
                    Ok((at, _)) if property.name == "EXDATE" => series.skipped.push(at),
                    Ok((at, length)) if at.is_date => {
                        let wall = at.wall.date().and_time(start.wall.time());
                        series.added.push((DateOrTime { wall, ..start }, length));
                    }
                    Ok(added) => series.added.push(added),
                    Err(fault) => {
                        let reason = tr!("calendar.date_ignored", reason = fault.reason);
                        self.report.note(Effect::Assumed, property.fault(reason));
                    }
                }
            }
        }
    }
}
