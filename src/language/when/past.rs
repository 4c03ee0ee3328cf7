//! Stretches of past days in words: `last week`, `3月5日`, `since March`, `2025-01-01 to 2025-02-15`.
//!
//! Where a meeting's `Friday` is the next one, here it is the latest.

use chrono::{Datelike, Days, Months, NaiveDate, TimeDelta, Weekday};

use super::token::Token::*;
use super::token::{Token, Unit};
use super::{LONGEST, plain, words};
use crate::text::dates;

/// From `first` to `last`, both included. Either end may be open.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct DateRange {
    pub first: Option<NaiveDate>,
    pub last: Option<NaiveDate>,
}

type Span = (NaiveDate, NaiveDate);

impl DateRange {
    pub fn read(phrase: &str, today: NaiveDate) -> Option<Self> {
        if phrase.chars().nth(LONGEST).is_some() {
            return None;
        }
        let phrase: String = phrase.trim().chars().map(plain).collect();
        let phrase = ["最近", "过去", "近"].iter().fold(phrase, |phrase, word| phrase.replace(word, "past "));
        let beside = |prefixes: &[&str], suffixes: &[&str]| {
            let rest = prefixes.iter().find_map(|word| phrase.strip_prefix(word));
            let rest = rest.unwrap_or(&phrase);
            let rest = suffixes.iter().find_map(|word| rest.strip_suffix(word)).unwrap_or(rest);
            (rest.len() < phrase.len()).then(|| span(rest, today)).flatten()
        };
        let range = |mark: &&str| {
            let (start, end) = phrase.split_once(mark)?;
            let start = ["from ", "between ", "从"].iter().find_map(|word| start.strip_prefix(word)).unwrap_or(start);
            let (first, _) = span(start, today)?;
            // An end without its year is the first such after the start.
            let within_a_year = (first + Months::new(12)).pred_opt()?.min(today);
            let ends = [today, within_a_year, first.with_day(1)? + Months::new(12) - Days::new(1)];
            let mut lasts = ends.into_iter().filter_map(|now| span(end, now));
            let last = if is_relative(end) {
                lasts.next()?.1
            } else {
                lasts.map(|it| it.1).filter(|it| *it >= first).min()?
            };
            (first <= last).then_some((first, last))
        };
        let between = ["..", " to ", " until ", " and ", " - ", "到", "至", "~", "–", "—"].iter().find_map(range);
        let (first, last) = if let Some((first, last)) = between {
            (Some(first), Some(last))
        } else if let Some((_, last)) = beside(&["after "], &["之后", "以后"]) {
            (last.succ_opt(), None)
        } else if let Some((first, _)) =
            beside(&["since ", "from ", "自从", "从", "自"], &["以来", "至今", "开始", "起", ".."])
        {
            (Some(first), None)
        } else if let Some((first, _)) = beside(&["before "], &["之前", "以前"]) {
            (None, first.pred_opt())
        } else if let Some((_, last)) = beside(&["until ", "截至", "到", ".."], &["为止"]) {
            (None, Some(last))
        } else {
            span(&phrase, today).map(|(first, last)| (Some(first), Some(last)))?
        };
        Some(Self { first, last })
    }

    pub fn shown(self, today: NaiveDate) -> String {
        let name = |day| dates::date(day, today);
        match (self.first.map(name), self.last.map(name)) {
            (Some(first), Some(last)) if first == last => first,
            (Some(first), Some(last)) => format!("{first} – {last}"),
            (Some(first), None) => tr!("search.since", day = first),
            (None, Some(last)) => tr!("search.until", day = last),
            (None, None) => tr!("search.any_time"),
        }
    }
}

/// How far back `1 hour ago`, `半小时前` or `90m` reaches, in units of a fixed length.
pub fn ago(phrase: &str) -> Option<TimeDelta> {
    if phrase.chars().nth(LONGEST).is_some() {
        return None;
    }
    let tokens = words::tokens(phrase.trim()).ok()?;
    let (halves, unit) = match *tokens.strip_suffix(&[Ago]).or(tokens.strip_suffix(&[Earlier])).unwrap_or(&tokens) {
        [Num(count, _), MinuteMark] => (i64::from(count) * 2, Unit::Minute),
        [Num(count, _), Of(unit)] => (i64::from(count) * 2, unit),
        [A, Of(unit)] => (2, unit),
        [Half, Of(unit)] | [Half, A, Of(unit)] => (1, unit),
        _ => return None,
    };
    let seconds = match unit {
        Unit::Second => 1,
        Unit::Minute => 60,
        Unit::Hour => 3_600,
        Unit::Day => 86_400,
        Unit::Week => 7 * 86_400,
        Unit::Fortnight | Unit::Month | Unit::Year => return None,
    };
    TimeDelta::try_seconds(halves * seconds / 2)
}

/// Whether the words count from today, and so mean the same wherever a range starts.
fn is_relative(phrase: &str) -> bool {
    let counts = |token: &Token| matches!(token, Today(_) | Shift(_) | Final | Past | Ago | Earlier | DayName(_));
    words::tokens(phrase).is_ok_and(|tokens| tokens.iter().any(counts))
}

fn span(phrase: &str, today: NaiveDate) -> Option<Span> {
    let mut tokens = words::tokens(phrase).ok()?;
    tokens.retain(|token| !matches!(token, Comma | The | On | In | For));
    let day = |day: NaiveDate| Some((day, day));
    let latest = |weekday: Weekday, from: NaiveDate| from - Days::new(from.weekday().days_since(weekday).into());
    let count = |token| match token {
        Num(count, _) => Some(count),
        A => Some(1),
        _ => None,
    };
    match tokens[..] {
        [Today(days @ ..=0)] => day(back(today, days.unsigned_abs(), Unit::Day)?),
        [DayName(weekday)] => day(latest(weekday, today)),
        [Final, DayName(weekday)] => day(latest(weekday, today.pred_opt()?)),
        [Shift(weeks @ ..=0), DayName(weekday)] => {
            let monday = latest(Weekday::Mon, back(today, weeks.unsigned_abs(), Unit::Week)?);
            day(monday + Days::new(weekday.num_days_from_monday().into()))
        }
        [Final, Of(unit)] => whole(back(today, 1, unit)?, unit),
        [Shift(steps @ ..=0), Of(unit)] => whole(back(today, steps.unsigned_abs(), unit)?, unit),
        [Past, Of(unit)] => Some((back(today, 1, unit)?.succ_opt()?, today)),
        [Past | Final, Num(steps @ 1.., _), Of(unit)] => Some((back(today, steps, unit)?.succ_opt()?, today)),
        [steps, Of(unit), Ago | Earlier] => whole(back(today, count(steps)?, unit)?, unit),
        [Final, MonthName(month)] => dated(&[MonthName(month)], today.with_day(1)?.pred_opt()?),
        [Final, Of(Unit::Year), ref rest @ ..] => {
            dated(&[&[Num(u32::try_from(today.year() - 1).ok()?, 4)], rest].concat(), today)
        }
        [Shift(years @ ..=0), Of(Unit::Year), ref rest @ ..] => {
            dated(&[&[Num(u32::try_from(today.year() + years).ok()?, 4)], rest].concat(), today)
        }
        _ => dated(&tokens, today),
    }
}

/// A year, a month or a day by its name or numbers. Without a year it is the latest that has begun.
fn dated(tokens: &[Token], today: NaiveDate) -> Option<Span> {
    let mut year = None;
    let mut month = None;
    let mut day = None;
    let mut numbers = Vec::new();
    let mut rest = tokens;
    while !rest.is_empty() {
        let (slot, value, length) = match *rest {
            [Num(digits, 8), ..] => {
                if tokens.len() > 1 {
                    return None;
                }
                return dated(&[Num(digits / 10_000, 4), MonthName(digits / 100 % 100), Nth(digits % 100)], today);
            }
            [Num(value, 4), Of(Unit::Year), ..] => (&mut year, value, 2),
            [Num(value, 4), ..] => (&mut year, value, 1),
            [Num(value, _), Of(Unit::Month), ..] => (&mut month, value, 2),
            [MonthName(value), ..] => (&mut month, value, 1),
            [Num(value, _), DayMark, ..] => (&mut day, value, 2),
            [Nth(value), ..] => (&mut day, value, 1),
            [Num(value, _), ref after @ ..] => {
                numbers.push(value);
                rest = after;
                continue;
            }
            [Dash | Slash | Dot, ref after @ ..] => {
                rest = after;
                continue;
            }
            _ => return None,
        };
        if slot.is_some() {
            return None;
        }
        *slot = Some(value);
        rest = &rest[length..];
    }
    let (month, day) = match (month, day, &numbers[..]) {
        (month, day, []) => (month, day),
        (Some(month), None, &[day]) | (None, None, &[day @ 13..=31, month]) | (None, None, &[month, day]) => {
            (Some(month), Some(day))
        }
        (None, None, &[month]) if year.is_some() => (Some(month), None),
        _ => return None,
    };
    let unit = match (year, month, day) {
        (_, Some(_), Some(_)) => Unit::Day,
        (_, Some(_), None) => Unit::Month,
        (Some(_), None, None) => Unit::Year,
        _ => return None,
    };
    let in_year = |year| NaiveDate::from_ymd_opt(year, month.unwrap_or(1), day.unwrap_or(1));
    let first = match year {
        Some(year) => in_year(year.try_into().ok()?),
        // The 29th of February may be eight years back.
        None => (0..=8).filter_map(|years| in_year(today.year() - years)).find(|first| *first <= today),
    };
    whole(first?, unit)
}

fn back(from: NaiveDate, steps: u32, unit: Unit) -> Option<NaiveDate> {
    let day = match unit {
        Unit::Day => from.checked_sub_days(Days::new(steps.into())),
        Unit::Week => from.checked_sub_days(Days::new(u64::from(steps) * 7)),
        Unit::Month => from.checked_sub_months(Months::new(steps)),
        Unit::Year => from.checked_sub_months(Months::new(steps.checked_mul(12)?)),
        _ => None,
    };
    day.filter(|day| day.year() > 0)
}

/// The calendar's day, week, month or year around a day.
fn whole(day: NaiveDate, unit: Unit) -> Option<Span> {
    let (first, months) = match unit {
        Unit::Day => return Some((day, day)),
        Unit::Week => return Some((day.week(Weekday::Mon).first_day(), day.week(Weekday::Mon).last_day())),
        Unit::Month => (day.with_day(1)?, 1),
        _ => (day.with_ordinal(1)?, 12),
    };
    Some((first, first.checked_add_months(Months::new(months))?.pred_opt()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As read on Wednesday 10 March 2027.
    fn read(phrase: &str) -> Option<String> {
        let DateRange { first, last } = DateRange::read(phrase, NaiveDate::from_ymd_opt(2027, 3, 10).unwrap())?;
        Some([first, last].map(|day| day.map(|day| day.to_string()).unwrap_or_default()).join(".."))
    }

    #[test]
    fn past_days_are_read_as_people_type_them() {
        for (phrases, expected) in [
            (
                "yesterday|昨天|1 day ago|Tuesday|周二|3/9|9 March|３月９日|2027-03-09|20270309",
                "2027-03-09..2027-03-09",
            ),
            ("大前天|3天前|last Sunday|上周日", "2027-03-07..2027-03-07"),
            ("last week|上周|a week ago", "2027-03-01..2027-03-07"),
            ("上上周", "2027-02-22..2027-02-28"),
            ("last 7 days|past week|最近7天|近一周", "2027-03-04..2027-03-10"),
            ("last month|上个月|February|2月|2027-02|2027年2月", "2027-02-01..2027-02-28"),
            ("Dec 25|25/12|25.12.2026|去年12月25号", "2026-12-25..2026-12-25"),
            ("2025|前年", "2025-01-01..2025-12-31"),
            ("Feb 29", "2024-02-29..2024-02-29"),
            ("since March|3月以来|从3月1日起|after February", "2027-03-01.."),
            ("before 2027|2027年之前|until December", "..2026-12-31"),
            ("from Dec 20 to Jan 5|12月20日到1月5日|2026-12-20..2027-01-05", "2026-12-20..2027-01-05"),
            ("2024-05-01 to June 3", "2024-05-01..2024-06-03"),
            ("2025 to yesterday", "2025-01-01..2027-03-09"),
        ] {
            for phrase in phrases.split('|') {
                assert_eq!(read(phrase).as_deref(), Some(expected), "{phrase}");
            }
        }
    }

    #[test]
    fn what_is_no_past_stretch_is_refused() {
        for phrase in ["", "soon", "tomorrow", "7", "Feb 30", "2026 to 2025", "4000000000 years ago", "May June"] {
            assert_eq!(read(phrase), None, "{phrase}");
        }
    }
}
