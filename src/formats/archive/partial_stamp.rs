//! Stamps as a chat window shows them for recent messages: `昨天 14:32`, `Friday 09:01` or `3/17 9:00`. The file does not
//! say when they were copied, so they give no time.

use super::layout::{splits, tidy};
use super::periods::Periods;
use super::stamp::{Clock, after_chinese_weekday, number, skip_blanks};

const CHINESE_DAYS: [&str; 3] = ["今天", "昨天", "前天"];
const ENGLISH_DAYS: &str =
    "today yesterday monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri sat sun";

/// What follows the stamp.
pub fn after_partial_stamp(text: &str) -> Option<&str> {
    let rest = after_day(skip_blanks(text))?;
    let rest = skip_blanks(rest.trim_start_matches(','));
    Clock::start_of(rest.strip_prefix("at ").unwrap_or(rest), Periods::Unmistakable).map(|(_, rest)| rest)
}

pub fn is_partial_stamp(text: &str) -> bool {
    after_partial_stamp(text).is_some_and(|rest| rest.trim().is_empty())
}

/// The name, if the line is one and such a stamp.
pub fn name_and_partial_stamp(line: &str) -> Option<&str> {
    splits(line).find(|(_, rest)| is_partial_stamp(rest)).map(|(name, _)| tidy(name))
}

fn after_day(text: &str) -> Option<&str> {
    let near = || CHINESE_DAYS.iter().find_map(|day| text.strip_prefix(day));
    let english = || {
        let (word, rest) = text.split_at(text.find(|it: char| !it.is_ascii_alphabetic())?);
        ENGLISH_DAYS.split(' ').any(|day| day.eq_ignore_ascii_case(word)).then_some(rest)
    };
    let without_year = || {
        let day = after_short_number(text)?.strip_prefix(['/', '-', '月'])?;
        after_short_number(day).map(|rest| rest.trim_start_matches('日'))
    };
    without_year().or_else(near).or_else(|| after_chinese_weekday(text)).or_else(english)
}

fn after_short_number(text: &str) -> Option<&str> {
    number(text).filter(|(_, digits, _)| *digits <= 2).map(|(.., rest)| rest)
}
