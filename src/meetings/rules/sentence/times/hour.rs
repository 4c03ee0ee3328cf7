//! What the kind of meeting makes of an hour that is left open.

use chrono::{DateTime, TimeZone, Timelike};

use crate::language::when::{self, Options, Said};
use crate::meetings::rules::kind::{Hour, Kind};
use crate::meetings::rules::sentence::line::Line;
use crate::meetings::rules::sentence::{Doubt, Part};
use crate::text::is_han;

/// None if the words are refused, or leave the time to us.
pub fn starts<Tz: TimeZone>(words: &str, now: &DateTime<Tz>) -> Vec<DateTime<Tz>> {
    match when::read_options(words, now) {
        Ok(Options::Times(spans)) => spans.into_iter().map(|span| span.start).collect(),
        _ => Vec::new(),
    }
}

pub fn settle<Tz: TimeZone>(
    line: &mut Line,
    words: String,
    title: Option<&str>,
    place: Option<&str>,
    now: &DateTime<Tz>,
) -> (String, Said) {
    let said = when::said(&words);
    if words.is_empty() || matches!(when::read_options(&words, now), Ok(Options::Any)) {
        return (words, said);
    }
    let settled = match Kind::of(title.unwrap_or_default(), place.unwrap_or_default()) {
        Some(kind) => with_hint(&words, said, kind.hour, now),
        None => Some(words.clone()).filter(|_| (said.hour || title.is_none()) && !starts(&words, now).is_empty()),
    };
    if settled.is_none() {
        line.doubts.push(Doubt { part: Part::Time, words: words.clone() });
    }
    (settled.unwrap_or(words), said)
}

/// Nothing if the hour would be a guess.
fn with_hint<Tz: TimeZone>(words: &str, said: Said, hour: Hour, now: &DateTime<Tz>) -> Option<String> {
    let bare = starts(words, now);
    let first = bare.first()?;
    // "Breakfast at 8" is read otherwise than "at 8", and "breakfast at 8pm" not at all.
    let other_reading = |hint: &str| {
        let hinted = format!("{words} {hint}");
        let times = starts(&hinted, now);
        let time = times.first().filter(|_| times != bare)?.clone();
        Some((hinted, time))
    };
    match hour {
        Hour::During(..) | Hour::Exercise | Hour::Open if !said.hour => None,
        Hour::Usually(english, chinese) | Hour::During(english, chinese) => {
            match other_reading(if words.contains(is_han) { chinese } else { english }) {
                // Dinner at 4 is in the afternoon, but drinks at 12 could be at either end of the day.
                Some((_, time)) if time.hour() < 5 => (first.hour() >= 14).then(|| words.to_owned()),
                // A film at 11 may be in the morning.
                Some((_, time)) if time.hour() == 23 && matches!(hour, Hour::During(..)) => None,
                Some((hinted, _)) => Some(hinted),
                None => (said.hour || english == "evening").then(|| words.to_owned()),
            }
        }
        Hour::AnyMeal => {
            let is_open = matches!(first.hour(), 9 | 10) && other_reading("evening").is_some();
            (!is_open).then(|| words.to_owned())
        }
        Hour::Exercise | Hour::Open => {
            let earliest = if hour == Hour::Exercise { 17 } else { 19 };
            let morning = other_reading("morning").filter(|(_, time)| time.date_naive() == first.date_naive());
            let is_open = (earliest..=20).contains(&first.hour()) && morning.is_some();
            (!is_open).then(|| words.to_owned())
        }
    }
}
