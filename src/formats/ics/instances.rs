//! The single instances of a series, less those that were taken out of it.

use std::cmp::Ordering;
use std::collections::HashSet;

use chrono::{Duration, NaiveDate, NaiveDateTime, TimeZone};

use super::series::Series;
use super::values::{DateOrTime, Length};
use super::zones::Zones;
use crate::time::Time;

/// A day with more starts than this is busy from its first to its last.
const MAX_STARTS_A_DAY: usize = 96;
/// More than any two clocks differ by.
pub const SLACK: Duration = Duration::days(2);

/// A start and an end.
pub type Span = (Time, Time);

pub struct Instances<'a, Z> {
    series: &'a Series,
    zones: &'a Zones,
    local: &'a Z,
    skipped_days: HashSet<NaiveDate>,
    skipped: HashSet<Time>,
}

impl<'a, Z: TimeZone> Instances<'a, Z> {
    pub fn of(series: &'a Series, zones: &'a Zones, local: &'a Z) -> Self {
        let mut instances = Self { series, zones, local, skipped_days: HashSet::new(), skipped: HashSet::new() };
        for mark in &series.skipped {
            if instances.goes_by_day(*mark) {
                instances.skipped_days.insert(mark.day());
            } else {
                instances.skipped.insert(instances.instant(*mark));
            }
        }
        instances
    }

    /// The first instance and those that were added by date, in no order.
    pub fn dated(&self) -> impl Iterator<Item = Span> {
        let dated = self.series.added.iter().copied().chain([(self.series.start, None)]);
        dated.filter(|(at, _)| self.stands(*at)).map(|(at, length)| self.span(at, length.unwrap_or(self.series.length)))
    }

    /// Those that its rules start between two times and a little beyond them, in no order.
    pub fn repeated(&self, from: Time, to: Time) -> Vec<Span> {
        let Series { start, length, rules, moved, .. } = self.series;
        let moved = Duration::seconds(*moved);
        let stamp = |wall: NaiveDateTime| DateOrTime { wall, ..*start };
        let mut spans = Vec::new();
        for rule in rules {
            let first = from - moved - SLACK;
            let last = rule.until.iter().map(|it| it.wall.and_utc()).fold(to - moved, Ord::min) + SLACK;
            let is_in_rule =
                |at: &DateOrTime| at.wall > start.wall && rule.until.is_none_or(|it| self.compare(*at, it).is_le());
            for (_, times) in rule.starts(start.wall).days(first.date_naive(), last.date_naive()) {
                let mut times = times.map(stamp).filter(|at| is_in_rule(at) && self.stands(*at));
                let early: Vec<_> = times.by_ref().take(MAX_STARTS_A_DAY).collect();
                match early.first().zip(times.next_back()) {
                    Some((first, last)) => spans.push((self.span(*first, *length).0, self.span(last, *length).1)),
                    None => spans.extend(early.into_iter().map(|at| self.span(at, *length))),
                }
            }
        }
        spans
    }

    fn instant(&self, at: DateOrTime) -> Time {
        self.zones.instant(at.wall, at.zone, self.local)
    }

    fn goes_by_day(&self, mark: DateOrTime) -> bool {
        mark.is_date || self.series.start.is_date
    }

    fn compare(&self, at: DateOrTime, mark: DateOrTime) -> Ordering {
        if !self.goes_by_day(mark) {
            return self.instant(at).cmp(&self.instant(mark));
        }
        let marked_day = if self.series.start.is_date { mark.day() } else { mark.wall.date() };
        at.wall.date().cmp(&marked_day)
    }

    fn stands(&self, at: DateOrTime) -> bool {
        !self.skipped_days.contains(&at.wall.date())
            && (self.skipped.is_empty() || !self.skipped.contains(&self.instant(at)))
            && self.series.since.is_none_or(|since| self.compare(at, since).is_ge())
            && self.series.before.is_none_or(|before| self.compare(at, before).is_lt())
    }

    fn span(&self, at: DateOrTime, length: Length) -> Span {
        let wall = at.wall + Duration::seconds(self.series.moved);
        let start = self.instant(DateOrTime { wall, ..at });
        let last_day = match length.days {
            0 => start,
            days => self.instant(DateOrTime { wall: wall + Duration::days(days), ..at }),
        };
        (start, last_day + Duration::seconds(length.seconds))
    }
}
