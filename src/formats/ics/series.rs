//! One event with its repeats, and the time that it takes in a window.

use std::collections::HashSet;

use chrono::{Duration, NaiveDateTime, TimeZone};
use serde::{Deserialize, Serialize};

use super::recurrence::Rule;
use super::values::{DateOrTime, Length};
use super::zones::{Zone, Zones};
use crate::time::Time;

/// A day with more starts than this is busy from its first to its last.
const MAX_STARTS_A_DAY: usize = 96;
/// More than any two clocks differ by.
const SLACK: Duration = Duration::days(2);

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Series {
    pub title: String,
    /// It came from our own export, so the meeting may still be in this profile too.
    pub is_ours: bool,
    /// Tells a newer export of its calendar from another calendar.
    pub(super) uid: Option<String>,
    pub(super) start: DateOrTime,
    pub(super) length: Length,
    pub(super) rules: Vec<Rule>,
    pub(super) added: Vec<(DateOrTime, Option<Length>)>,
    pub(super) skipped: Vec<DateOrTime>,
    /// After a change to "this and all following": the instances that this part covers, and the seconds they moved.
    pub(super) since: Option<DateOrTime>,
    pub(super) before: Option<DateOrTime>,
    pub(super) moved: i64,
}

impl Series {
    pub(super) fn new(title: String, start: DateOrTime, length: Length) -> Self {
        let (rules, added, skipped) = Default::default();
        Self {
            title,
            is_ours: false,
            uid: None,
            start,
            length,
            rules,
            added,
            skipped,
            since: None,
            before: None,
            moved: 0,
        }
    }

    pub fn once(title: String, start: Time, length: Duration) -> Self {
        let start = DateOrTime { wall: start.naive_utc(), zone: Zone::Utc, is_date: false };
        Self::new(title, start, Length { days: 0, seconds: length.num_seconds() })
    }

    /// With a warning if its times cannot be trusted.
    pub fn shown_title(&self, zones: &Zones) -> String {
        match zones.lost_name(self.start.zone) {
            Some(zone) => tr!("calendar.zone_lost", title = self.title, zone = zone),
            None => self.title.clone(),
        }
    }

    /// Times that no instance lies outside, in any zone. An endless series has no end.
    pub fn bounds(&self) -> (Time, Option<Time>) {
        let dated = || self.added.iter().map(|(at, _)| at.wall).chain([self.start.wall]);
        let longest =
            self.added.iter().filter_map(|(_, it)| *it).map(Length::roughly).fold(self.length.roughly(), Ord::max);
        let last =
            dated().max().and_then(|last| self.rules.iter().try_fold(last, |last, it| Some(last.max(it.until?.wall))));
        let moved = Duration::seconds(self.moved);
        let first = dated().min().unwrap_or(self.start.wall);
        ((first + moved - SLACK).and_utc(), last.map(|last| (last + moved + longest + SLACK).and_utc()))
    }

    /// The instances that touch the window, in order. Those that overlap each other are one.
    pub fn spans<Z: TimeZone>(&self, from: Time, to: Time, zones: &Zones, local: &Z) -> Vec<(Time, Time)> {
        let instant = |wall, zone| zones.instant(wall, zone, local);
        let by_day = |mark: &DateOrTime| mark.is_date || self.start.is_date;
        let compare = |at: DateOrTime, mark: DateOrTime| {
            if !by_day(&mark) {
                return instant(at.wall, at.zone).cmp(&instant(mark.wall, mark.zone));
            }
            let marked_day = if self.start.is_date { mark.day() } else { mark.wall.date() };
            at.wall.date().cmp(&marked_day)
        };
        let skipped_days: HashSet<_> = self.skipped.iter().filter(|it| by_day(it)).map(|it| it.day()).collect();
        let skipped: HashSet<_> =
            self.skipped.iter().filter(|it| !by_day(it)).map(|it| instant(it.wall, it.zone)).collect();
        let stands = |at: DateOrTime| {
            !skipped_days.contains(&at.wall.date())
                && (skipped.is_empty() || !skipped.contains(&instant(at.wall, at.zone)))
                && self.since.is_none_or(|since| compare(at, since).is_ge())
                && self.before.is_none_or(|before| compare(at, before).is_lt())
        };
        let moved = Duration::seconds(self.moved);
        let span = |at: DateOrTime, length: Length| {
            let end =
                instant(at.wall + moved + Duration::days(length.days), at.zone) + Duration::seconds(length.seconds);
            (instant(at.wall + moved, at.zone), end)
        };

        let dated = self.added.iter().copied().chain([(self.start, None)]).filter(|(at, _)| stands(*at));
        let mut spans: Vec<_> = dated.map(|(at, length)| span(at, length.unwrap_or(self.length))).collect();
        let stamp = |wall: NaiveDateTime| DateOrTime { wall, ..self.start };
        for rule in &self.rules {
            let first = (from - moved - self.length.roughly() - SLACK).date_naive();
            let last = rule.until.iter().map(|it| it.wall.and_utc()).fold(to - moved, Ord::min) + SLACK;
            let is_in_rule =
                |at: &DateOrTime| at.wall > self.start.wall && rule.until.is_none_or(|it| compare(*at, it).is_le());
            for (_, times) in rule.starts(self.start.wall).days(first, last.date_naive()) {
                let mut times = times.map(stamp).filter(|at| is_in_rule(at) && stands(*at));
                let early: Vec<_> = times.by_ref().take(MAX_STARTS_A_DAY).collect();
                match early.first().zip(times.next_back()) {
                    Some((first, last)) => spans.push((span(*first, self.length).0, span(last, self.length).1)),
                    None => spans.extend(early.into_iter().map(|at| span(at, self.length))),
                }
            }
        }
        spans.retain(|(start, end)| start < end && *start < to && from < *end);
        spans.sort_unstable();
        spans.dedup_by(|next, kept| {
            let overlaps = next.0 < kept.1;
            if overlaps {
                kept.1 = kept.1.max(next.1);
            }
            overlaps
        });
        spans
    }
}
