//! What one alternative of a phrase says, before it is placed on the calendar.

use chrono::Weekday;

use super::Refusal;
use super::clock::Clock;
use super::lexicon::Period;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Parts {
    pub year: Option<i32>,
    pub month: Option<u32>,
    pub day: Option<MonthDay>,
    pub weekday: Option<Weekday>,
    pub weekend: bool,
    pub days_ahead: Option<i32>,
    pub weeks_ahead: Option<i32>,
    /// The week came after its day, so it also covers earlier alternatives: `Monday or Tuesday next week`.
    pub week_trails: bool,
    pub months_ahead: Option<i32>,
    pub years_ahead: Option<i32>,
    pub distance: Option<Distance>,
    pub period: Option<Period>,
    pub clock: Option<Clock>,
    /// Seconds east of UTC, when the phrase names a zone.
    pub offset: Option<i32>,
    /// A number that only the rest can show to be an hour or a day.
    pub bare: Option<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum MonthDay {
    Number(u32),
    Last,
    Nth(u8, Weekday),
    LastOf(Weekday),
}

/// Months and days follow the calendar, and seconds the stopwatch: they differ when the clocks change.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Distance {
    pub months: u32,
    pub days: i64,
    pub seconds: i64,
    /// Counted from the day that the phrase names (`a week from Friday`), not from now.
    pub anchored: bool,
}

/// Fills a slot. Saying a thing twice is harmless, and saying two things is not.
pub fn set<T: PartialEq>(slot: &mut Option<T>, value: T) -> Result<(), Refusal> {
    if slot.as_ref().is_some_and(|held| *held != value) {
        return Err(Refusal::Contradictory);
    }
    *slot = Some(value);
    Ok(())
}

impl Parts {
    pub fn names_month(&self) -> bool {
        self.month.is_some() || self.months_ahead.is_some()
    }

    pub fn names_year(&self) -> bool {
        self.year.is_some() || self.years_ahead.is_some()
    }

    pub fn names_weekday(&self) -> bool {
        self.weekday.is_some() || self.weekend
    }

    pub fn names_day(&self) -> bool {
        Self { period: None, clock: None, offset: None, bare: None, ..*self } != Self::default()
    }

    fn inherit_day(&mut self, from: Self) {
        *self = Self { period: self.period, clock: self.clock, offset: self.offset, bare: self.bare, ..from };
    }

    /// A lone number is the same kind of thing as its neighbour's: `7 or 8pm`, `Jan 9 or 10`.
    fn inherit_number_kind(&mut self, from: Self) {
        let Some(number) = self.bare else { return };
        if self.clock.is_some() {
            return;
        }
        if from.clock.is_some() && (from.day.is_none() || self.names_day()) {
            self.bare = None;
            self.clock = Some(Clock::at(number));
        } else if from.day.is_some() && from.clock.is_none() && self.day.is_none() {
            self.bare = None;
            self.day = Some(MonthDay::Number(number));
        }
    }

    fn inherit_time(&mut self, from: Self) {
        self.offset = self.offset.or(from.offset);
        match (&mut self.clock, self.period, self.bare) {
            (None, None, None) => {
                self.clock = from.clock;
                self.period = from.period;
            }
            (Some(clock), None, _) if clock.is_open() => {
                clock.inherit_half_of_day(from.clock, from.period, &mut self.period)
            }
            _ => {}
        }
    }
}

/// Lets alternatives borrow what was said only once: `下周三或周四`, `周五或周六晚上`, `tomorrow at 3 or 4pm`.
pub fn share(options: &mut [Parts]) {
    let forwards = (1..options.len()).map(|at| (at, at - 1));
    for (to, from) in forwards.clone().chain(forwards.rev().map(|(to, from)| (from, to))) {
        let is_later = to > from;
        let from = options[from];
        let parts = &mut options[to];
        parts.inherit_number_kind(from);
        if !parts.names_day() {
            parts.inherit_day(from);
        } else if parts.day.is_some() && from.day.is_some() && !parts.names_month() {
            parts.month = from.month;
            parts.months_ahead = from.months_ahead;
            parts.year = from.year;
            parts.years_ahead = from.years_ahead;
        } else if parts.names_weekday()
            && parts.day.is_none()
            && parts.days_ahead.is_none()
            && (is_later || from.week_trails)
        {
            parts.weeks_ahead = parts.weeks_ahead.or(from.weeks_ahead);
            parts.week_trails |= from.week_trails;
        }
        if parts.distance.is_none_or(|distance| distance.seconds == 0) {
            parts.inherit_time(from);
        }
    }
}
