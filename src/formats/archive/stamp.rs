//! Dates and times as phones and spreadsheets write them. Each reader here takes what it knows from the start of a text,
//! and returns the rest. Whether the numbers make a real moment is asked later, once the file's [`Order`] is known.

use chrono::{DateTime, Datelike, NaiveDate, NaiveDateTime, TimeDelta, Timelike};

use super::Reason;
use super::order::Order;
use super::periods::Periods;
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

const BETWEEN_DATE_AND_TIME: &[&str] = &[
    "t",
    "at",
    "klo",
    "kl.",
    "um",
    "à",
    "às",
    "a las",
    "a les",
    "alle",
    "om",
    "г.",
    "р.",
    "ж.",
    "в",
    "о",
    "בשעה",
    "เวลา",
];
/// Words like "o'clock".
const AFTER_A_TIME: &[&str] = &["uhr", "h", "hs", "hrs", "uur", "ч.", "น."];
/// ASCII, full width, Arabic, Persian, and the scripts of South and South-East Asia.
const ZEROS: [char; 18] = ['0', '０', '٠', '۰', '०', '০', '੦', '૦', '୦', '௦', '౦', '೦', '൦', '๐', '໐', '༠', '၀', '០'];
/// Thailand counts its years from 543 BC.
const BUDDHIST_ERA: u32 = 543;
const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// The invisible marks of writing direction, and the byte-order mark that joined files leave.
pub fn is_mark(character: char) -> bool {
    matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

pub fn is_blank(character: char) -> bool {
    character.is_whitespace() || is_mark(character)
}

pub fn skip_blanks(text: &str) -> &str {
    text.trim_start_matches(is_blank)
}

pub fn digit(character: char) -> Option<u32> {
    let from = |zero: char| u32::from(character).checked_sub(zero.into()).filter(|value| *value < 10);
    if character.is_ascii() { character.to_digit(10) } else { ZEROS.into_iter().find_map(from) }
}

/// Up to four digits: their value and their count.
pub fn number(text: &str) -> Option<(u32, usize, &str)> {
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
pub fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let mut characters = text.chars();
    let is_next = |wanted: char| {
        characters.next().is_some_and(|it| it.to_ascii_lowercase() == wanted || (wanted == ' ' && it.is_whitespace()))
    };
    word.chars().all(is_next).then_some(characters.as_str()).filter(|rest| !rest.starts_with(char::is_alphabetic))
}

pub fn after_chinese_weekday(text: &str) -> Option<&str> {
    let day = ["星期", "周", "週"].iter().find_map(|week| text.strip_prefix(week))?;
    one_of(day, "一二三四五六日天").map(|(_, rest)| rest)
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
        let (separator, rest) = one_of(rest, "/-._").or_else(|| one_of(skip_blanks(rest), "年년"))?;
        let (second, _, rest) = number(skip_blanks(rest))?;
        let (again, rest) = one_of(rest, "/-._").or_else(|| one_of(skip_blanks(rest), "月월"))?;
        let (third, _, rest) = number(skip_blanks(rest))?;
        let numbers = [first, second, third];
        match (separator, again) {
            ('年', '月') | ('년', '월') => Some((Self::Known(numbers), past(skip_blanks(rest), "日号일"))),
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

    /// For WhatsApp, which began in 2009. In Thailand that was 2552, and `15/3/67` is in 2024.
    pub fn of_a_phone(self) -> Self {
        match self {
            Self::Local([day, month, year @ 52..100], '/') => Self::Known([year + 2500, month, day]),
            _ => self,
        }
    }

    pub fn day(self, order: Order) -> Option<NaiveDate> {
        let [year, month, day] = match (self, order) {
            (Self::Known(numbers), _) => numbers,
            (Self::Local([year, month, day], _), Order::YearMonthDay) => [year, month, day],
            (Self::Local([day, month, year], _), Order::DayMonthYear) => [year, month, day],
            (Self::Local([month, day, year], _), Order::MonthDayYear) => [year, month, day],
        };
        let year = match year {
            0..100 => year + 2000,
            2500..2700 => year - BUDDHIST_ERA,
            _ => year,
        };
        if !(1970..2200).contains(&year) {
            return None;
        }
        NaiveDate::from_ymd_opt(year.try_into().ok()?, month, day)
    }
}

impl Clock {
    pub fn of_whole(text: &str) -> Option<Self> {
        Self::start_of(text, Periods::Unmistakable).filter(|(_, rest)| rest.trim().is_empty()).map(|(clock, _)| clock)
    }

    pub fn start_of(text: &str, periods: Periods) -> Option<(Self, &str)> {
        fn two_digits<'a>(text: &'a str, separators: &str) -> Option<(u32, &'a str)> {
            let (value, digits, rest) = number(one_of(text, separators)?.1)?;
            (digits == 2).then_some((value, rest))
        }
        let before = periods.start_of(text);
        let (hour, _, rest) = number(skip_blanks(before.map_or(text, |(_, rest)| rest)))?;
        // Canadian French writes 21 h 30.
        let spaced =
            || number(skip_blanks(skip_blanks(rest).strip_prefix('h')?)).map(|(minute, _, rest)| (minute, rest));
        let (minute, rest) = two_digits(rest, ":.时時").or_else(|| spaced().filter(|_| periods == Periods::All))?;
        let (second, rest) = two_digits(rest, ":.分").unwrap_or((0, rest));
        let rest = past(rest, "分秒");
        let rest = rest.strip_prefix('.').map_or(rest, |it| it.trim_start_matches(|it: char| it.is_ascii_digit()));
        let unit = AFTER_A_TIME.iter().find_map(|word| after_word(skip_blanks(rest), word));
        let rest = unit.filter(|_| periods == Periods::All).unwrap_or(rest);
        // Beside an hour past 12, such a word is a name unless the stamp is known to include it.
        let may_follow = before.is_none() && (hour <= 12 || periods == Periods::All);
        let after = if may_follow { periods.start_of(rest) } else { None };
        let rest = after.map_or(rest, |(_, rest)| rest);
        let hour = match before.or(after) {
            Some((start, _)) if hour <= 12 => (start + (hour + 24 - start) % 12) % 24,
            _ => hour,
        };
        // After a space, only `+0800` is sure to be one: `-1` and `+1 555 0100` may be words or a name.
        let spaced = rest.strip_prefix(' ').filter(|it| it.get(1..).and_then(number).is_some_and(is_zone_in_full));
        let (offset, rest) =
            offset(spaced.unwrap_or(rest)).map_or((None, rest), |(minutes, rest)| (Some(minutes), rest));
        Some((Self { hour_minute_second: [hour, minute, second], has_am_or_pm: after.is_some(), offset }, rest))
    }
}

fn is_zone_in_full((value, digits, rest): (u32, usize, &str)) -> bool {
    digits == 4 && (value % 100).is_multiple_of(15) || digits == 2 && rest.starts_with(':')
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
        Self::start_with(text, Periods::Unmistakable)
    }

    /// A text that is a stamp and nothing else.
    pub fn of_whole(text: &str) -> Option<Self> {
        Self::start_with(text, Periods::All).filter(|(_, rest)| skip_blanks(rest).is_empty()).map(|(stamp, _)| stamp)
    }

    fn start_with(text: &str, periods: Periods) -> Option<(Self, &str)> {
        let date_first = Date::start_of(text).and_then(|(date, rest)| {
            let rest = skip_blanks(past(rest, ",،"));
            let joined = BETWEEN_DATE_AND_TIME.iter().find_map(|word| after_word(rest, word));
            let after_words = after_chinese_weekday(rest).or(joined.map(|rest| past(rest, ",")));
            let clock = after_words.and_then(|rest| Clock::start_of(rest, periods));
            let (clock, rest) = clock.or_else(|| Clock::start_of(rest, periods))?;
            Some((Self { date, clock }, rest))
        });
        date_first.or_else(|| {
            let (clock, rest) = Clock::start_of(text, periods)?;
            let rest = rest.strip_prefix([',', '،']).or(Some(rest).filter(|_| periods == Periods::All))?;
            let (date, rest) = Date::start_of(rest)?;
            Some((Self { date, clock }, rest))
        })
    }

    /// A whole cell or field, which may also be a date alone, Unix time or a spreadsheet's count of days.
    pub fn of_value(value: &str) -> Option<Self> {
        let value = value.trim_matches(is_blank).trim_start_matches('\'');
        if let Some(stamp) = Self::of_digits(value) {
            return Some(stamp);
        }
        if let Ok(count) = value.parse::<f64>() {
            // An exponent means that a spreadsheet has rounded the time away.
            return if value.contains(['e', 'E']) { None } else { Self::of_count(count) };
        }
        let midnight = || Date::start_of(value).map(|(date, rest)| (Self { date, clock: Clock::default() }, rest));
        let Some((mut stamp, rest)) = Self::start_with(value, Periods::All).or_else(midnight) else {
            return DateTime::parse_from_rfc2822(value).ok().map(|time| Self::of_time(time.naive_utc(), Some(0)));
        };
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

    /// The first of the `times` that is a whole stamp, or else the date with the first of them.
    pub fn of_cells<'a>(
        date: Option<&str>,
        mut times: impl Iterator<Item = &'a str> + Clone,
    ) -> Result<Option<Self>, Reason> {
        let time = times.clone().next();
        let joined = || Self::of_value(&format!("{} {}", date?, time.unwrap_or_default()));
        match times.find_map(Self::of_value).or_else(joined) {
            None if date.or(time).is_some() => Err(Reason::BadTime),
            stamp => Ok(stamp),
        }
    }

    fn of_count(count: f64) -> Option<Self> {
        const SPREADSHEET_DAYS_TO_1970: f64 = 25_569.0;
        let (seconds, offset) = match count {
            30_000.0..100_000.0 => (((count - SPREADSHEET_DAYS_TO_1970) * 86_400.0).round(), None),
            1e8..1e10 => (count, Some(0)),
            1e11..1e13 => (count / 1000.0, Some(0)),
            _ => return None,
        };
        Some(Self::of_time(DateTime::from_timestamp(seconds as i64, 0)?.naive_utc(), offset))
    }

    /// `20240315`, `202403152130` or `20240315213000`. As Unix time, none of them would be in this century.
    fn of_digits(value: &str) -> Option<Self> {
        if !matches!(value.len(), 8 | 12 | 14) || !value.starts_with("20") {
            return None;
        }
        let time = NaiveDateTime::parse_from_str(&format!("{value:0<14}"), "%Y%m%d%H%M%S").ok()?;
        Some(Self::of_time(time, None))
    }

    fn of_time(time: NaiveDateTime, offset: Option<i64>) -> Self {
        let clock =
            Clock { hour_minute_second: [time.hour(), time.minute(), time.second()], has_am_or_pm: false, offset };
        Self { date: Date::Known([time.year_ce().1, time.month(), time.day()]), clock }
    }

    /// `place` puts a time without an offset in the user's zone.
    pub fn moment(self, order: Order, place: &dyn Fn(NaiveDateTime) -> Option<Time>) -> Option<Time> {
        let [hour, minute, second] = self.clock.hour_minute_second;
        let time = self.date.day(order)?.and_hms_opt(hour, minute, second)?;
        self.clock.offset.map_or_else(|| place(time), |minutes| Some(time.and_utc() - TimeDelta::minutes(minutes)))
    }
}
