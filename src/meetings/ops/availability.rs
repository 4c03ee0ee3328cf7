//! When the user is free, and times in words.

use chrono::Local;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::language::when;
use crate::language::when::Options;
use crate::meetings;
use crate::meetings::availability::SlotQuery;
use crate::meetings::{BusyTime, calendar};
use crate::ops::{Effect, Entry, Limit, Operation, Page, Right, entry};
use crate::profile::{Context, calendar_window};
use crate::time::{Time, iso};

pub fn all() -> Vec<Entry> {
    vec![entry::<AvailabilityGet>(), entry::<AvailabilitySet>(), entry::<AvailabilityBusy>(), entry::<WhenRead>()]
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Availability {
    /// The user's own words for when they are free. Empty when they have given none.
    pub hints: String,
    /// The next times that are within those hours and not taken.
    pub next_free: Vec<String>,
    /// `next_free` as times, for a front end that writes them in words.
    #[serde(skip)]
    pub free_slots: Vec<Time>,
}

impl Availability {
    fn of(cx: &Context) -> Result<Self> {
        let free_slots = calendar::free_slots(cx, &SlotQuery::default())?;
        let next_free = free_slots.iter().copied().map(iso).collect();
        Ok(Self { hints: meetings::availability_words(cx)?, next_free, free_slots })
    }
}

/// Says when the user is free.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct AvailabilityGet {}

impl Operation for AvailabilityGet {
    const NAME: &str = "availability.get";
    const RIGHT: Right = Right::Read;
    const EFFECT: Effect = Effect::Reads;
    type Output = Availability;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        Availability::of(cx)
    }
}

/// Replaces the hours at which the user is free. Words that make no rules are refused.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct AvailabilitySet {
    /// Such as “weekday evenings”. Empty clears the rules.
    pub hints: String,
}

impl Operation for AvailabilitySet {
    const NAME: &str = "availability.set";
    const RIGHT: Right = Right::WriteAll;
    const EFFECT: Effect = Effect::Changes;
    type Output = Availability;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        meetings::set_availability(cx, &self.hints)?;
        Availability::of(cx)
    }
}

/// Lists the agreed meetings and calendar events in a window, in order.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct AvailabilityBusy {
    /// An ISO 8601 time or day. Now, unless given.
    pub from: Option<String>,
    /// 30 days after `from`, unless given.
    pub to: Option<String>,
    /// How many to pass over: a page's `nextOffset`.
    pub offset: Option<u32>,
    /// 50 unless given, and at most 500.
    pub limit: Option<Limit>,
}

impl Operation for AvailabilityBusy {
    const NAME: &str = "availability.busy";
    const RIGHT: Right = Right::Read;
    const EFFECT: Effect = Effect::Reads;
    type Output = Page<BusyTime>;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let (from, to) = calendar_window(self.from.as_deref(), self.to.as_deref())?;
        let busy = meetings::busy(cx, from, to)?;
        let skipped = self.offset.unwrap_or(0) as usize;
        Page::starting_at(skipped, busy.count(), self.limit, busy.after(skipped).map(|it| Ok(BusyTime::from(&it))))
    }
}

#[derive(Serialize, JsonSchema)]
pub struct TimeReading {
    /// The first of the options. Absent for “any time”.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<String>,
    /// The length of the first option, if the words give one.
    #[serde(rename = "durationMinutes", skip_serializing_if = "Option::is_none")]
    pub duration_minutes: Option<u32>,
    /// Every time that the words offer, as ISO 8601 with the local offset.
    pub options: Vec<String>,
    /// Each of the options as a person would say it.
    #[serde(skip)]
    pub in_words: Vec<String>,
}

/// Reads a time in English or Chinese words. Words that name no time are refused.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct WhenRead {
    pub phrase: String,
    /// The ISO 8601 time from which to count. Now, unless given.
    pub now: Option<String>,
}

impl Operation for WhenRead {
    const NAME: &str = "when.read";
    const RIGHT: Right = Right::Basic;
    const EFFECT: Effect = Effect::Reads;
    type Output = TimeReading;

    fn run(self, _: &Context) -> Result<Self::Output> {
        let now = match self.now {
            Some(now) => {
                when::read(&now, &Local::now()).map_err(|_| Error::usage(phrase!("when.bad_now", now = now)))?
            }
            None => Local::now(),
        };
        let times = match when::read_options(&self.phrase, &now)? {
            Options::Times(times) => times,
            Options::Any => Vec::new(),
        };
        let options: Vec<_> = times.iter().map(|time| iso(time.start.to_utc())).collect();
        let in_words = |time: &when::Span<Local>| {
            let start = when::show(&time.start.fixed_offset(), &now);
            match time.minutes {
                Some(minutes) => tr!("when.with_length", start = start, length = when::show_length(minutes)),
                None => start,
            }
        };
        let in_words = times.iter().map(in_words).collect();
        let duration_minutes = times.first().and_then(|time| time.minutes);
        Ok(TimeReading { time: options.first().cloned(), duration_minutes, options, in_words })
    }
}
