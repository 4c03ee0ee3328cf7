//! Times in words, Chinese and English. `docs/reference/times.md` lists the forms and the defaults.
//!
//! Every word must find its place, or the phrase is refused: a wrong time is far worse than a question.
//! `words` makes tokens, `grammar` and `clock` sort them into `Parts`, and `resolve` finds the moment.

mod clock;
mod finding;
mod grammar;
mod lexicon;
mod parts;
mod past;
mod resolve;
#[cfg(test)]
mod tests;
mod words;

use std::fmt;

use chrono::{DateTime, FixedOffset, Offset, TimeZone};
pub use finding::{any_of, is_word_start, time_at};
use lexicon::Token;
pub use past::{DateRange, ago};
pub use words::plain;

use crate::error::Error;
use crate::text;

/// In characters. Longer text is refused unread.
const LONGEST: usize = 200;

#[derive(Debug, Clone)]
pub enum Options<Tz: TimeZone> {
    /// At least one, in the order said.
    Times(Vec<DateTime<Tz>>),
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
        Options::Times(mut times) if times.len() == 1 => Ok(times.remove(0)),
        Options::Times(_) => Err(Refusal::Several),
        Options::Any => Err(Refusal::Vague),
    }
}

/// Reads one time, alternatives such as `周五或周六晚上`, or "any time". One bad alternative refuses them all.
pub fn read_options<Tz: TimeZone>(phrase: &str, now: &DateTime<Tz>) -> Result<Options<Tz>, Refusal> {
    let phrase = phrase.trim();
    if phrase.chars().nth(LONGEST).is_some() {
        return Err(Refusal::TooLong);
    }
    if let Some(time) = with_offset(phrase) {
        return Ok(Options::Times(vec![time.with_timezone(&now.timezone())]));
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
    for parts in options {
        let time = resolve::moment(parts, now)?;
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
