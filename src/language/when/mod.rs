//! Times in words, Chinese and English. `docs/reference/times.md` lists the forms and the defaults.
//!
//! Every word must find its place, or the phrase is refused: a wrong time is far worse than a question.
//! `words` makes tokens, `tidying` settles the talk among them, `corrections` and `alternatives` divide them, `grammar`
//! sorts each stretch into `Parts`, and `resolve` finds the moment.

mod across_days;
mod alternatives;
mod answer;
mod chinese;
mod clock;
mod corrections;
mod days;
mod finding;
mod grammar;
mod holidays;
mod hours;
mod length;
mod lexicon;
mod parts;
mod past;
mod period;
mod refusal;
mod resolve;
mod said;
mod talk;
#[cfg(test)]
mod tests;
mod tidying;
mod token;
mod words;
mod zones;

pub use answer::read_answer;
use chrono::{DateTime, FixedOffset, Offset, TimeDelta, TimeZone};
use corrections::Request;
pub use finding::time_at;
pub use length::{length, show_length};
use parts::Parts;
pub use past::{DateRange, ago};
pub use refusal::Refusal;
pub use said::{Said, said};
use token::Token;
pub use words::plain;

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
    read_with(phrase, now, |_| Ok(()))
}

/// `complete` may fill in what an alternative leaves open.
fn read_with<Tz: TimeZone>(
    phrase: &str,
    now: &DateTime<Tz>,
    complete: impl Fn(&mut Parts) -> Result<(), Refusal>,
) -> Result<Options<Tz>, Refusal> {
    if let Some(time) = with_offset(phrase.trim()) {
        return Ok(Options::Times(vec![Span { start: time.with_timezone(&now.timezone()), minutes: None }]));
    }
    if !phrase.trim().is_empty() && phrase.split_whitespace().all(|word| with_offset(word).is_some()) {
        return Err(Refusal::Several);
    }
    let Some(Request { options, refused, until }) = parse(phrase)? else { return Ok(Options::Any) };
    let place = |mut parts: Parts| {
        complete(&mut parts)?;
        resolve::span(parts, now)
    };
    let mut spans = Vec::new();
    let mut previous = None;
    for mut parts in options {
        if let Some((weekday, day)) = previous {
            alternatives::follow(&mut parts, weekday, day)?;
        }
        let mut span = place(parts)?;
        previous = parts.weekday.map(|weekday| (weekday, span.start.date_naive()));
        if let Some(end) = until {
            span.minutes = across_days::minutes(&span.start, end, now)?;
        }
        // What is turned down need not be a time that could be offered: `not this week`.
        if refused.iter().any(|parts| place(*parts).is_ok_and(|refused| rules_out(parts, &refused, &span))) {
            return Err(Refusal::OnlyRefuses);
        }
        if !spans.contains(&span) {
            spans.push(span);
        }
    }
    Ok(Options::Times(spans))
}

/// Nothing for "any time".
fn parse(phrase: &str) -> Result<Option<Request>, Refusal> {
    if phrase.trim().chars().nth(LONGEST).is_some() {
        return Err(Refusal::TooLong);
    }
    let mut tokens = tidying::tidy(&words::tokens(phrase)?)?;
    let any = tokens.contains(&Token::Any);
    tokens.retain(|token| *token != Token::Any);
    if tokens.iter().all(|token| matches!(token, Token::Comma | Token::Dot | Token::At | Token::Chat | Token::Pause)) {
        return if any { Ok(None) } else { Err(Refusal::Empty) };
    }
    corrections::parse(&tokens, any).or_else(|refusal| across_days::parse(&tokens).ok_or(refusal)).map(Some)
}

/// Whether the span starts within what was turned down, which is the whole day if its parts give no hour.
fn rules_out<Tz: TimeZone>(parts: &Parts, refused: &Span<Tz>, span: &Span<Tz>) -> bool {
    if !parts.names_time() {
        return refused.start.date_naive() == span.start.date_naive();
    }
    let length = TimeDelta::minutes(refused.minutes.unwrap_or(1).into());
    (TimeDelta::zero()..length).contains(&(span.start.to_utc() - refused.start.to_utc()))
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
