//! Adding clauses up to the free hours of a week.

use std::collections::HashSet;
use std::ops::Range;

use super::tokens::{Days, EVERY_DAY, Part};
use crate::meetings::availability::rules::{DAY, Minutes};

const WEEK: usize = 7 * DAY as usize;

/// Some hours of some days. No days means every day, and no hours all day.
#[derive(Debug, Default)]
pub struct Clause {
    pub days: Days,
    /// The days for which a later clause says something else.
    pub overridden: Days,
    pub hours: Vec<Range<Minutes>>,
    pub is_exception: bool,
    /// For an exception that belongs to one clause: that clause's place.
    pub only_from: Option<usize>,
    pub hours_came_first: bool,
    /// Something like 可以 has rounded it off.
    pub is_settled: bool,
    /// It began with "otherwise".
    pub is_rest: bool,
    pub is_work: bool,
    /// An exception to the exception before it.
    pub takes_back: bool,
    pub names_morning: bool,
    /// Its hours are a part of the day and no more.
    pub is_rough: bool,
    /// Its hours are said to replace those of its days, or to add to them.
    pub is_only: bool,
    pub is_extra: bool,
}

impl Clause {
    pub fn days(&self) -> Days {
        if self.days == 0 { EVERY_DAY } else { self.days }
    }

    /// Each minute that it covers, counted from the start of Monday.
    fn minutes(&self) -> impl Iterator<Item = usize> {
        let hours = self.hours.iter().cloned().chain(self.hours.is_empty().then_some(0..DAY));
        let days = (0..7).filter(|day| self.days() & !self.overridden & (1 << day) != 0);
        days.flat_map(move |day: u32| hours.clone().flatten().map(move |minute| (day * DAY + minute) as usize))
    }

    /// Whether it is about some of the other's days, and not all.
    pub fn is_within(&self, general: &Self) -> bool {
        self.days != 0 && self.days != general.days() && self.days & !general.days() == 0
    }

    /// `Weekdays 9-5, Fridays 9-3` shortens Friday, while `weekday evenings, Friday mornings` adds to it.
    fn overrides(&self, general: &Self) -> bool {
        let overlaps =
            |span: &Range<Minutes>| general.hours.iter().any(|it| it.start < span.end && span.start < it.end);
        let competes = general.hours.is_empty() || self.hours.iter().any(overlaps);
        self.is_within(general) && !self.hours.is_empty() && !self.is_extra && (self.is_only || competes)
    }

    /// `Weekdays 9-5, Fridays only mornings` does not start Friday earlier.
    fn keep_within(&mut self, general: &Self) {
        if let ([span], [usual]) = (&mut self.hours[..], &general.hours[..]) {
            let shared = span.start.max(usual.start)..span.end.min(usual.end);
            if self.is_only && self.is_rough && !shared.is_empty() {
                *span = shared;
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.days == 0 && self.hours.is_empty()
    }
}

/// From Monday; each day's spans are in order and apart.
pub fn week_of(mut clauses: Vec<Clause>) -> [Vec<Range<Minutes>>; 7] {
    settle(&mut clauses);
    let all_week = [Clause::default()];
    let only_exceptions = clauses.iter().all(|clause| clause.is_exception);
    let implied = if only_exceptions { &all_week[..] } else { &[] };
    let clauses: Vec<_> = implied.iter().chain(&clauses).collect();
    let mut open = vec![false; WEEK];
    for (place, clause) in clauses.iter().enumerate().filter(|(_, clause)| !clause.is_exception) {
        let mut own = vec![false; WEEK];
        for minute in clause.minutes() {
            own[minute % WEEK] = true;
        }
        for (other_place, other) in
            clauses.iter().enumerate().filter(|(_, other)| other.is_exception && !other.takes_back)
        {
            // "Not Wednesday, but Wednesday morning is fine" takes part of the exception back.
            let taken_back = other_place < place && clause.days() & !other.days() == 0 && other.hours.is_empty();
            if other.only_from.map_or(!taken_back, |only| only == place) {
                for minute in other.minutes() {
                    own[minute % WEEK] = false;
                }
            }
        }
        for (open, own) in open.iter_mut().zip(own) {
            *open |= own;
        }
    }
    for pair in clauses.windows(2).filter(|pair| pair[0].is_exception && pair[1].takes_back) {
        let excepted: HashSet<_> = pair[0].minutes().collect();
        for minute in pair[1].minutes().filter(|minute| excepted.contains(minute)) {
            open[minute % WEEK] = true;
        }
    }
    std::array::from_fn(|day| {
        let mut end = 0;
        let runs = open[day * DAY as usize..][..DAY as usize].chunk_by(|a, b| a == b).filter_map(|run| {
            let start = end;
            end += run.len() as Minutes;
            run[0].then_some(start..end)
        });
        runs.collect()
    })
}

/// Gives each clause the days and hours that the others leave it.
fn settle(clauses: &mut [Clause]) {
    let offers_hours = clauses.iter().any(|clause| !clause.is_exception && !clause.hours.is_empty());
    for place in 0..clauses.len() {
        let (earlier, [clause, ..]) = clauses.split_at_mut(place) else { continue };
        if clause.is_exception {
            // Whoever says "I work weekdays, evenings are fine" works by day.
            if clause.is_work && clause.hours.is_empty() && offers_hours && clause.days().count_ones() >= 5 {
                clause.hours.push(Part::Daytime.hours());
            }
            // Whoever says "no mornings" is not free at dawn either.
            if clause.names_morning && !clause.takes_back {
                clause.hours.push(0..Part::Morning.hours().start);
            }
            continue;
        }
        let offers = earlier.iter_mut().filter(|other| !other.is_exception);
        if clause.is_rest {
            let named = offers.fold(0, |days, other| days | other.days());
            if clause.days() & !named != 0 {
                clause.days = clause.days() & !named;
            }
        } else {
            for general in offers {
                if clause.overrides(general) {
                    general.overridden |= clause.days;
                    clause.keep_within(general);
                }
            }
        }
    }
}
