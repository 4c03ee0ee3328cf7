//! Dates and times as phones and spreadsheets write them. Each reader here takes what it knows from the start of a text,
//! and returns the rest. Whether the numbers make a real moment is asked later, once the file's [`Order`] is known.

use chrono::{DateTime, Datelike, NaiveDate, NaiveDateTime, TimeDelta, Timelike};

use super::order::Order;
use crate::text::narrow;
use crate::time::Time;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Date {
    /// Year, month and day.
    Known([u32; 3]),
    /// Three numbers in the order of the writer's country, and what separates them.
    Local([u32; 3], char),
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Clock {
    hour_minute_second: [u32; 3],
    pub has_am_or_pm: bool,
    /// Minutes east of UTC, if stated.
    offset: Option<i64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stamp {
    pub date: Date,
    pub clock: Clock,
}

/// Words for parts of the day, each with the hour at which its twelve hours begin.
const PERIODS: &[(u32, &[&str])] = &[
    (0, &["上午", "凌晨", "清晨", "早上", "午前", "오전", "am", "a.m.", "a. m.", "vorm.", "ص"]),
    (6, &["中午"]),
    (12, &["下午", "傍晚", "午後", "오후", "pm", "p.m.", "p. m.", "nachm.", "م"]),
    (13, &["晚上"]),
];
const BETWEEN_DATE_AND_TIME: &[&str] = &["t", "at", "klo", "kl.", "um", "à", "às", "г."];
const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// The invisible marks of writing direction, and the byte-order mark that joined files leave.
pub fn is_mark(character: char) -> bool {
    matches!(character, '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

pub fn is_blank(character: char) -> bool {
    character.is_whitespace() || is_mark(character)
}

pub fn skip_blanks(text: &str) -> &str {
    text.trim_start_matches(is_blank)
}

fn digit(character: char) -> Option<u32> {
    let from = |zero: char| u32::from(character).checked_sub(zero.into()).filter(|value| *value < 10);
    ['0', '０', '٠', '۰'].into_iter().find_map(from)
}

/// Up to four digits: their value and their count.
fn number(text: &str) -> Option<(u32, usize, &str)> {
    let (value, count) =
        text.chars().map_while(digit).take(5).fold((0, 0), |(sum, count), it| (sum * 10 + it, count + 1));
    (1..=4).contains(&count).then(|| (value, count, text.trim_start_matches(|it| digit(it).is_some())))
}

fn one_of<'a>(text: &'a str, choices: &str) -> Option<(char, &'a str)> {
    let mut characters = text.trim_start_matches(is_mark).chars();
    let found = characters.next().map(narrow).filter(|it| choices.contains(*it))?;
    Some((found, characters.as_str()))
}

fn past<'a>(text: &'a str, choices: &str) -> &'a str {
    one_of(text, choices).map_or(text, |(_, rest)| rest)
}

/// What follows a whole word, in any case and with any kind of space.
fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let mut characters = text.chars();
    let is_next = |wanted: char| {
        characters.next().is_some_and(|it| it.to_ascii_lowercase() == wanted || (wanted == ' ' && it.is_whitespace()))
    };
    word.chars().all(is_next).then_some(characters.as_str()).filter(|rest| !rest.starts_with(char::is_alphabetic))
}

fn month(text: &str) -> Option<(u32, &str)> {
    let (start, _) = text.split_at_checked(3)?;
    let (month, _) = (1..).zip(MONTHS).find(|(_, name)| name.eq_ignore_ascii_case(start))?;
    Some((month, text.trim_start_matches(char::is_alphabetic)))
}

impl Date {
    pub fn start_of(text: &str) -> Option<(Self, &str)> {
        let text = skip_blanks(text);
        Self::in_numbers(text).or_else(|| Self::with_month_name(text))
    }

    fn in_numbers(text: &str) -> Option<(Self, &str)> {
        let (first, digits, rest) = number(text)?;
        let (separator, rest) = one_of(rest, "/-._").or_else(|| one_of(skip_blanks(rest), "年"))?;
        let (second, _, rest) = number(skip_blanks(rest))?;
        let (again, rest) = one_of(rest, "/-._").or_else(|| one_of(skip_blanks(rest), "月"))?;
        let (third, _, rest) = number(skip_blanks(rest))?;
        let numbers = [first, second, third];
        match (separator, again) {
            ('年', '月') => Some((Self::Known(numbers), past(skip_blanks(rest), "日号"))),
            _ if separator != again => None,
            _ if digits == 4 => Some((Self::Known(numbers), past(rest, "."))),
            _ => Some((Self::Local(numbers, separator), past(rest, "."))),
        }
    }

    /// `5 Jan 2024`, `5-Jan-24` or `January 5, 2024`.
    fn with_month_name(text: &str) -> Option<(Self, &str)> {
        fn gap(text: &str) -> &str {
            skip_blanks(past(text, "-,."))
        }
        let (day, month, rest) = match number(text) {
            Some((day, _, rest)) => month(gap(rest)).map(|(month, rest)| (day, month, rest))?,
            None => month(text).and_then(|(month, rest)| number(gap(rest)).map(|(day, _, rest)| (day, month, rest)))?,
        };
        let (year, _, rest) = number(gap(rest))?;
        Some((Self::Known([year, month, day]), rest))
    }

    pub fn day(self, order: Order) -> Option<NaiveDate> {
        let [year, month, day] = match (self, order) {
            (Self::Known(numbers), _) => numbers,
            (Self::Local([year, month, day], _), Order::YearMonthDay) => [year, month, day],
            (Self::Local([day, month, year], _), Order::DayMonthYear) => [year, month, day],
            (Self::Local([month, day, year], _), Order::MonthDayYear) => [year, month, day],
        };
        let year = if year < 100 { year + 2000 } else { year };
        if !(1970..2200).contains(&year) {
            return None;
        }
        NaiveDate::from_ymd_opt(year.try_into().ok()?, month, day)
    }
}

impl Clock {
    pub fn start_of(text: &str) -> Option<(Self, &str)> {
        fn period(text: &str) -> Option<(u32, &str)> {
            let text = skip_blanks(text);
            PERIODS.iter().find_map(|(start, words)| Some((*start, words.iter().find_map(|it| after_word(text, it))?)))
        }
        fn two_digits<'a>(text: &'a str, separators: &str) -> Option<(u32, &'a str)> {
            let (value, digits, rest) = number(one_of(text, separators)?.1)?;
            (digits == 2).then_some((value, rest))
        }
        let before = period(text);
        let (hour, _, rest) = number(skip_blanks(before.map_or(text, |(_, rest)| rest)))?;
        let (minute, rest) = two_digits(rest, ":.时時")?;
        let (second, rest) = two_digits(rest, ":.分").unwrap_or((0, rest));
        let rest = past(rest, "分秒");
        let rest = rest.strip_prefix('.').map_or(rest, |it| it.trim_start_matches(|it: char| it.is_ascii_digit()));
        let after = if before.is_none() && hour <= 12 { period(rest) } else { None };
        let rest = after.map_or(rest, |(_, rest)| rest);
        let hour = match before.or(after) {
            Some((start, _)) if hour <= 12 => (start + (hour + 24 - start) % 12) % 24,
            _ => hour,
        };
        let (offset, rest) = offset(rest).map_or((None, rest), |(minutes, rest)| (Some(minutes), rest));
        Some((Self { hour_minute_second: [hour, minute, second], has_am_or_pm: after.is_some(), offset }, rest))
    }
}

/// `Z`, `+08`, `+0800` or `+08:00`, in minutes.
fn offset(text: &str) -> Option<(i64, &str)> {
    if let Some(rest) = after_word(text, "z") {
        return Some((0, rest));
    }
    let (sign, rest) = one_of(text, "+-")?;
    let (hours, minutes, rest) = match number(rest)? {
        (both, 4, rest) => (both / 100, both % 100, rest),
        (hours, _, rest) => rest.strip_prefix(':').and_then(number).map_or((hours, 0, rest), |it| (hours, it.0, it.2)),
    };
    let size = i64::from(hours * 60 + minutes);
    (hours <= 14 && minutes < 60).then_some((if sign == '-' { -size } else { size }, rest))
}

impl Stamp {
    /// A date and a time, either way round.
    pub fn start_of(text: &str) -> Option<(Self, &str)> {
        let date_first = Date::start_of(text).and_then(|(date, rest)| {
            let rest = skip_blanks(past(rest, ",،"));
            let weekday =
                ["星期", "周", "週"].iter().find_map(|word| one_of(rest.strip_prefix(word)?, "一二三四五六日天"));
            let joined = BETWEEN_DATE_AND_TIME.iter().find_map(|word| after_word(rest, word));
            let (clock, rest) = Clock::start_of(weekday.map(|(_, rest)| rest).or(joined).unwrap_or(rest))?;
            Some((Self { date, clock }, rest))
        });
        date_first.or_else(|| {
            let (clock, rest) = Clock::start_of(text)?;
            let (date, rest) = Date::start_of(rest.strip_prefix(',')?)?;
            Some((Self { date, clock }, rest))
        })
    }

    /// A whole cell or field, which may also be a date alone, Unix time or a spreadsheet's count of days.
    pub fn of_value(value: &str) -> Option<Self> {
        let value = value.trim_matches(is_blank).trim_start_matches('\'');
        if let Ok(count) = value.parse::<f64>() {
            // An exponent means that a spreadsheet has rounded the time away.
            return if value.contains(['e', 'E']) { None } else { Self::of_count(count) };
        }
        let midnight = || Date::start_of(value).map(|(date, rest)| (Self { date, clock: Clock::default() }, rest));
        let (mut stamp, rest) = Self::start_of(value).or_else(midnight)?;
        match rest.trim() {
            "" => {}
            "UTC" | "GMT" => stamp.clock.offset = Some(0),
            zone => {
                let stated = offset(zone.trim_start_matches("UTC").trim_start_matches("GMT"));
                stamp.clock.offset = Some(stated.filter(|(_, rest)| rest.is_empty())?.0);
            }
        }
        Some(stamp)
    }

    fn of_count(count: f64) -> Option<Self> {
        const SPREADSHEET_DAYS_TO_1970: f64 = 25_569.0;
        let (seconds, offset) = match count {
            30_000.0..100_000.0 => (((count - SPREADSHEET_DAYS_TO_1970) * 86_400.0).round(), None),
            1e8..1e10 => (count, Some(0)),
            1e11..1e13 => (count / 1000.0, Some(0)),
            _ => return None,
        };
        let time = DateTime::from_timestamp(seconds as i64, 0)?;
        let clock =
            Clock { hour_minute_second: [time.hour(), time.minute(), time.second()], has_am_or_pm: false, offset };
        Some(Self { date: Date::Known([time.year_ce().1, time.month(), time.day()]), clock })
    }

    /// `place` puts a time without an offset in the user's zone.
    pub fn moment(self, order: Order, place: &dyn Fn(NaiveDateTime) -> Option<Time>) -> Option<Time> {
        let [hour, minute, second] = self.clock.hour_minute_second;
        let time = self.date.day(order)?.and_hms_opt(hour, minute, second)?;
        self.clock.offset.map_or_else(|| place(time), |minutes| Some(time.and_utc() - TimeDelta::minutes(minutes)))
    }
}
