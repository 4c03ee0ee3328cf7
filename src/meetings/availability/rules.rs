//! The hours of each weekday at which the user will meet, and how they are shown back.

use std::ops::Range;

use chrono::{DateTime, Datelike, Duration, TimeZone, Timelike, Weekday};

use super::words;
use crate::error::{Error, Result};
use crate::text::{self, dates};

/// Since the start of a local day.
pub type Minutes = u32;
pub const DAY: Minutes = 24 * 60;
const LONGEST_WORDS: usize = 500;

#[derive(Debug, Clone, PartialEq)]
pub struct Rules {
    /// As they were typed.
    pub words: String,
    /// From Monday; each day's spans are in order and apart.
    week: [Vec<Range<Minutes>>; 7],
}

impl Default for Rules {
    /// Without rules, any time will do.
    fn default() -> Self {
        Self { words: String::new(), week: std::array::from_fn(|_| std::iter::once(0..DAY).collect()) }
    }
}

impl Rules {
    /// Refuses words of which any part is not understood. No words are no rules.
    pub fn read(words: &str) -> Result<Self> {
        let words = words.trim();
        if words.is_empty() {
            return Ok(Self::default());
        }
        if words.chars().count() > LONGEST_WORDS {
            return Err(Error::failed(phrase!("availability.too_long", most = LONGEST_WORDS)));
        }
        let refusal = |reason| Error::failed(reason).and(phrase!("availability.example"));
        let rules = Self { words: words.to_owned(), week: words::read(words).map_err(refusal)? };
        if rules.week.iter().all(Vec::is_empty) {
            return Err(refusal(tr!("availability.never")));
        }
        Ok(rules)
    }

    /// The rules in those clauses of somebody's remarks that read as rules.
    pub(super) fn from_remarks(remarks: &[String]) -> Option<Self> {
        let clauses =
            remarks.iter().flat_map(|remark| remark.split([',', '，', '.', '。', ';', '；', '!', '！', '\n']));
        let readable: Vec<_> = clauses.take(40).filter(|it| it.len() < 120 && words::read(it).is_ok()).collect();
        Self::read(&readable.join(";")).ok().filter(Self::is_set)
    }

    pub fn is_set(&self) -> bool {
        !self.words.is_empty()
    }

    pub fn hours(&self, day: Weekday) -> &[Range<Minutes>] {
        &self.week[day.num_days_from_monday() as usize]
    }

    /// Whether a meeting lies within the hours. One that is open until midnight may run past it.
    pub fn allows<Z: TimeZone>(&self, start: &DateTime<Z>, length: Duration) -> bool {
        let minute = start.num_seconds_from_midnight() / 60;
        let ends_in = |span: &Range<Minutes>| i64::from(minute) + length.num_minutes() <= i64::from(span.end);
        self.hours(start.weekday()).iter().any(|span| span.contains(&minute) && (span.end == DAY || ends_in(span)))
    }

    /// A line for each set of days that have the same hours: `Mon–Fri  18:30–24:00`.
    pub fn lines(&self) -> Vec<String> {
        let firsts = (0..7).filter(|day| !self.week[..*day].contains(&self.week[*day]));
        let (open, closed): (Vec<_>, Vec<_>) = firsts.partition(|day| !self.week[*day].is_empty());
        text::columns(open.into_iter().chain(closed).map(|first| {
            let days: Vec<_> = (0..7).filter(|day| self.week[*day] == self.week[first]).collect();
            vec![name_days(&days), name_hours(&self.week[first])]
        }))
    }
}

fn name_days(days: &[usize]) -> String {
    let name = |day: &usize| dates::weekday(Weekday::try_from(*day as u8).unwrap_or(Weekday::Mon));
    let runs = days.chunk_by(|day, next| day + 1 == *next).flat_map(|run| match run {
        [first, _, .., last] => vec![format!("{}–{}", name(first), name(last))],
        _ => run.iter().map(name).collect(),
    });
    runs.collect::<Vec<_>>().join(&tr!("availability.separator"))
}

fn name_hours(spans: &[Range<Minutes>]) -> String {
    let name = |span: &Range<Minutes>| format!("{}–{}", clock(span.start), clock(span.end));
    match spans {
        [] => tr!("availability.not_free"),
        [Range { start: 0, end: DAY }] => tr!("availability.all_day"),
        _ => spans.iter().map(name).collect::<Vec<_>>().join(&tr!("availability.separator")),
    }
}

pub fn clock(minute: Minutes) -> String {
    format!("{:02}:{:02}", minute / 60, minute % 60)
}
