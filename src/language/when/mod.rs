//! Times in words, Chinese and English. `docs/reference/times.md` lists the forms and the defaults.
//!
//! Every word must find its place, or the phrase is refused: a wrong time is far worse than a question.
//! `words` makes tokens, `grammar` and `clock` sort them into `Parts`, and `resolve` finds the moment.

mod answer;
mod clock;
mod finding;
mod grammar;
mod length;
mod lexicon;
mod parts;
mod past;
mod resolve;
mod said;
#[cfg(test)]
mod tests;
mod words;

use std::fmt;

pub use answer::read_answer;
use chrono::{DateTime, FixedOffset, Offset, TimeZone};
pub use finding::{any_of, is_word_start, time_at};
pub use length::{length, show_length};
use lexicon::Token;
pub use past::{DateRange, ago};
pub use said::{Said, said};
pub use words::plain;

use crate::error::Error;
use crate::text;

/// In characters. Longer text is refused unread.
const LONGEST: usize = 200;

/// When a meeting starts, and how long it lasts if the words say so.
#[derive(Debug, Clone)]
pub struct Span<Tz: TimeZone> {
    pub start: DateTime<Tz>,
    pub minutes: Option<u32>,
}

impl<Tz: TimeZone> PartialEq for Span<Tz> {
    fn eq(&self, other: &Self) -> bool {
        self.start == other.start && self.minutes == other.minutes
    }
}

#[derive(Debug, Clone)]
pub enum Options<Tz: TimeZone> {
    /// At least one, in the order said.
    Times(Vec<Span<Tz>>),
    /// `随便`, `any time`: the caller picks a free slot.
    Any,
}

/// Why a phrase was not read. It displays in the user's language, with the next step.
#[derive(Debug, Clone, PartialEq)]
pub enum Refusal {
    Empty,
    TooLong,
    /// Holds the text from the first word that is not about time.
    Unknown(String),
    /// The words are known, but do not make one time.
    Unclear,
    /// `next week`, `明天凌晨`.
    Vague,
    Ambiguous,
    Impossible,
    Contradictory,
    Past,
    /// The clocks jump over it.
    Skipped,
    /// The clocks pass it twice.
    Repeated,
    Several,
    NoLength,
    /// `2`, which as a length could be hours or minutes.
    NoUnit,
    LengthOutOfRange,
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&match self {
            Self::Empty => tr!("when.empty"),
            Self::TooLong => tr!("when.too_long", most = LONGEST),
            Self::Unknown(words) => tr!("when.unknown", words = text::inert_line(words)),
            Self::Unclear => tr!("when.unclear"),
            Self::Vague => tr!("when.vague"),
            Self::Ambiguous => tr!("when.ambiguous"),
            Self::Impossible => tr!("when.impossible"),
            Self::Contradictory => tr!("when.contradictory"),
            Self::Past => tr!("when.past"),
            Self::Skipped => tr!("when.skipped"),
            Self::Repeated => tr!("when.repeated"),
            Self::Several => tr!("when.several"),
            Self::NoLength => tr!("when.no_length"),
            Self::NoUnit => tr!("when.no_unit"),
            Self::LengthOutOfRange => tr!("when.length_out_of_range", most = length::LONGEST_MEETING),
        })
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::failed(refusal.to_string())
    }
}

/// Reads exactly one time, in the zone of `now`. Only a date written with its year can come out in the past.
pub fn read<Tz: TimeZone>(phrase: &str, now: &DateTime<Tz>) -> Result<DateTime<Tz>, Refusal> {
    match read_options(phrase, now)? {
        Options::Times(mut times) if times.len() == 1 => Ok(times.remove(0).start),
        Options::Times(_) => Err(Refusal::Several),
        Options::Any => Err(Refusal::Vague),
    }
}

/// Reads one time, alternatives such as `周五或周六晚上`, or "any time". One bad alternative refuses them all.
pub fn read_options<Tz: TimeZone>(phrase: &str, now: &DateTime<Tz>) -> Result<Options<Tz>, Refusal> {
    read_with(phrase, now, |_| ())
}

/// `complete` may fill in what an alternative leaves open.
fn read_with<Tz: TimeZone>(
    phrase: &str,
    now: &DateTime<Tz>,
    complete: impl Fn(&mut parts::Parts),
) -> Result<Options<Tz>, Refusal> {
    let phrase = phrase.trim();
    if phrase.chars().nth(LONGEST).is_some() {
        return Err(Refusal::TooLong);
    }
    if let Some(time) = with_offset(phrase) {
        return Ok(Options::Times(vec![Span { start: time.with_timezone(&now.timezone()), minutes: None }]));
    }
    let mut tokens = words::tokens(phrase)?;
    let any = tokens.contains(&Token::Any);
    tokens.retain(|token| *token != Token::Any);
    if tokens.iter().all(|token| matches!(token, Token::Comma | Token::Dot | Token::At)) {
        return if any { Ok(Options::Any) } else { Err(Refusal::Empty) };
    }
    let mut options = tokens.split(|token| *token == Token::Or).map(grammar::parse).collect::<Result<Vec<_>, _>>()?;
    parts::share(&mut options);
    let mut times = Vec::new();
    for mut parts in options {
        complete(&mut parts);
        let time = Span { start: resolve::moment(parts, now)?, minutes: None };
        if !times.contains(&time) {
            times.push(time);
        }
    }
    Ok(Options::Times(times))
}

/// ISO 8601 with an offset. Without seconds it needs its `T`, or `14:00-16:00` would pass for one.
fn with_offset(phrase: &str) -> Option<DateTime<FixedOffset>> {
    let forms = ["%Y-%m-%dT%H:%M:%S%.f%#z", "%Y-%m-%dT%H:%M%#z", "%Y%m%dT%H%M%S%#z", "%Y-%m-%d %H:%M:%S%.f%#z"];
    let time = forms.iter().find_map(|form| DateTime::parse_from_str(phrase, form).ok())?;
    resolve::YEARS.contains(&chrono::Datelike::year(&time)).then_some(time)
}

/// `Sat 9 Jan 14:00` in the zone of `now`, then the time as it was written if its offset differs.
pub fn show<Tz: TimeZone>(time: &DateTime<FixedOffset>, now: &DateTime<Tz>) -> String {
    let local = time.with_timezone(&now.timezone());
    let here =
        format!("{} {}", text::dates::date(local.date_naive(), now.date_naive()), local.naive_local().format("%H:%M"));
    if local.offset().fix() == *time.offset() {
        return here;
    }
    let mut there = time.format("%H:%M UTC%:z").to_string();
    if time.date_naive() != local.date_naive() {
        there = format!("{} {there}", text::dates::weekday(chrono::Datelike::weekday(time)));
    }
    tr!("when.with_offset", here = here, there = there)
}
