//! One event with its repeats, and the time that it takes in a window.

use chrono::{Duration, TimeZone};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::instances::{Instances, SLACK, Span};
use super::recurrence::Rule;
use super::values::{DateOrTime, Length};
use super::zones::{Zone, Zones};
use crate::time::Time;

/// How much of a window is worked out at a time.
const SLICE: Duration = Duration::days(32);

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

    /// The instances that touch the window, in order. Those that overlap each other are one. They are worked out as
    /// they are taken, so a long window needs no more memory than a short one.
    pub fn spans<'a, Z: TimeZone>(
        &'a self,
        from: Time,
        to: Time,
        zones: &'a Zones,
        local: &'a Z,
    ) -> impl Iterator<Item = Span> {
        let instances = Instances::of(self, zones, local);
        let counts = move |(start, end): &Span| start < end && *start < to && from < *end;
        let dated = instances.dated().filter(counts).sorted_unstable();
        let slices = std::iter::successors(Some(from), |start| Some(*start + SLICE));
        let slices = slices.take_while(move |start| *start < to && !self.rules.is_empty());
        let repeated = slices.flat_map(move |slice| {
            // The first slice also has those that began before the window.
            let earliest = if slice == from { from - self.length.roughly() } else { slice };
            let end = to.min(slice + SLICE);
            let mut spans = instances.repeated(earliest, end);
            spans.retain(|span| counts(span) && span.0 < end && (slice == from || slice <= span.0));
            spans.sort_unstable();
            spans
        });
        dated
            .merge(repeated)
            .coalesce(|kept, next| if next.0 < kept.1 { Ok((kept.0, kept.1.max(next.1))) } else { Err((kept, next)) })
    }
}
