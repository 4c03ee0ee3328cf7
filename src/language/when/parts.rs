//! What one alternative of a phrase says, before it is placed on the calendar.

use chrono::{Datelike, NaiveDate, Weekday};

use super::Refusal;
use super::clock::Clock;
use super::holidays::Feast;
use super::period::Period;
use super::zones::Zone;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Parts {
    pub year: Option<i32>,
    pub month: Option<u32>,
    pub day: Option<MonthDay>,
    pub weekday: Option<Weekday>,
    pub weekend: bool,
    /// `coming`: the weekday is the next from today, whatever else is said or offered.
    pub coming: bool,
    pub days_ahead: Option<i32>,
    pub weeks_ahead: Option<i32>,
    /// The week came after its day, so it also covers earlier alternatives: `Monday or Tuesday next week`.
    pub week_trails: bool,
    pub months_ahead: Option<i32>,
    pub years_ahead: Option<i32>,
    pub distance: Option<Distance>,
    pub feast: Option<Feast>,
    /// The month and the day are those of the Chinese calendar.
    pub lunar: bool,
    pub leap: bool,
    /// The nearest such weekday after the named day, or for a negative direction before it.
    pub beside: Option<(Weekday, i64)>,
    /// A day that came from an offer, not from the words.
    pub date: Option<NaiveDate>,
    /// 待会儿: the hour is the next one that the clock shows.
    pub presently: bool,
    pub period: Option<Period>,
    /// `late` or `早一点` stood apart from its part of the day.
    pub lean: Option<i64>,
    pub clock: Option<Clock>,
    pub borrowed: Option<Borrowed>,
    pub end: Option<SpanEnd>,
    /// The month and day that `3-12` or `8.30` could also be.
    pub or_date: Option<(u32, u32)>,
    pub minutes: Option<u32>,
    pub zone: Option<Zone>,
    /// A number that only the rest can show to be an hour or a day.
    pub bare: Option<u32>,
}

/// Where the time of day comes from: `same time next week`, `this time tomorrow`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Borrowed {
    FromOffer,
    FromNow,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SpanEnd {
    pub clock: Clock,
    pub period: Option<Period>,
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
    pub months: i64,
    pub days: i64,
    pub seconds: i64,
    pub origin: Origin,
}

/// What a distance is counted from.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Origin {
    #[default]
    Now,
    /// `a week from Friday`.
    NamedDay,
    /// `推迟半小时`, which means nothing without an offer.
    Offer,
    /// `an hour later`.
    OfferOrNow,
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
        Self::default().on_day_of(self) != Self::default()
    }

    /// Whether nothing says which week its weekday or weekend is in. A lone number over 12 is a day of the month.
    pub fn leaves_week_open(&self) -> bool {
        let rest = Self { weekday: None, weekend: false, week_trails: false, ..*self };
        self.names_weekday() && !rest.names_day() && self.bare.is_none_or(|number| number <= 12)
    }

    pub fn names_time(&self) -> bool {
        self.clock.is_some()
            || self.period.is_some()
            || self.borrowed.is_some()
            || self.bare.is_some()
            || self.is_timed()
    }

    /// Whether a distance in hours or minutes gives the time of day.
    pub fn is_timed(&self) -> bool {
        self.distance.is_some_and(|distance| distance.seconds != 0)
    }

    pub fn named_year(&self, today: NaiveDate) -> Option<i32> {
        self.year.or(self.years_ahead.map(|years| today.year() + years))
    }

    /// The same time of day, on the day that the other names.
    pub fn on_day_of(&self, other: &Self) -> Self {
        let Self { period, lean, clock, borrowed, end, or_date, minutes, zone, bare, .. } = *self;
        Self { period, lean, clock, borrowed, end, or_date, minutes, zone, bare, ..*other }
    }

    pub fn add_period(&mut self, period: Period) -> Result<(), Refusal> {
        self.period = Some(self.period.unwrap_or(period).and(period)?);
        Ok(())
    }
}
