//! The days that a question names, and how near to them a message is.

use std::ops::Range;

use chrono::{Datelike, Days, FixedOffset, Months, NaiveDate, NaiveTime};

use super::tokens::Word;
use crate::language::when::DateRange;
use crate::time::Time;

/// As in 2023年5月1日到2023年5月17日.
const MOST_WORDS: usize = 14;
/// Days over which nearness halves. People tell of a thing for longer after it than before it.
const HALF_AFTER: f32 = 5.0;
const HALF_BEFORE: f32 = 2.0;
const DAYS_AFTER: u64 = 14;
const YEARS_BACK: u32 = 20;
const MONTHS: &str = "january february march april may june july august september october november december \
    jan feb mar apr jun jul aug sep sept oct nov dec";
/// Without one of these, a month or a year, words are not tried as a date.
const DAY_WORDS: &str = "yesterday today ago week month year monday tuesday wednesday thursday friday saturday sunday \
    days weeks months 天 周 期 月 年";
/// What makes a `may` or a `march` in lower case a month.
const BEFORE_A_MONTH: &str = "in of since before after until during last";

#[derive(Debug, Clone)]
pub struct Period {
    /// The words of the question that name it.
    pub(super) words: Range<usize>,
    /// The latest first. A month or a day without its year is meant in any year.
    ranges: Vec<DateRange>,
    zone: FixedOffset,
}

/// From a moment up to, but without, another. Either end may be open.
pub type Span = (Option<Time>, Option<Time>);

fn is_among(list: &str, word: &Word) -> bool {
    list.split_whitespace().any(|it| it == word.folded)
}

fn is_number(word: &Word) -> bool {
    word.folded.starts_with(|it: char| it.is_ascii_digit() || "一二三四五六七八九十".contains(it))
}

pub(super) fn is_year(word: &Word) -> bool {
    word.folded.parse().is_ok_and(|year: u32| (1970..2100).contains(&year))
}

/// Whether the word at `index` names a month, or is the 月 of one.
fn is_month(words: &[Word], index: usize) -> bool {
    let word = &words[index];
    let previous = index.checked_sub(1).map(|previous| &words[previous]);
    if word.folded == "月" {
        return previous.is_some_and(is_number);
    }
    let has_capital = index > 0 && word.has_capital;
    let has_company = previous.is_some_and(|it| is_number(it) || is_among(BEFORE_A_MONTH, it))
        || words.get(index + 1).is_some_and(is_number);
    is_among(MONTHS, word) && (has_capital || has_company || word.folded.len() > "march".len())
}

impl Period {
    /// The longest run of words that reads as past days.
    pub(super) fn find(query: &str, words: &[Word], now: chrono::DateTime<FixedOffset>) -> Option<Self> {
        let months: Vec<_> = (0..words.len()).map(|index| is_month(words, index)).collect();
        let is_sign = |(word, is_month): (&Word, &bool)| *is_month || is_year(word) || is_among(DAY_WORDS, word);
        let signs: Vec<_> = words.iter().zip(&months).map(is_sign).collect();
        let runs = (1..=MOST_WORDS.min(words.len())).rev();
        let mut runs = runs.flat_map(|length| (0..=words.len() - length).map(move |start| start..start + length));
        runs.find_map(|run| {
            if !signs[run.clone()].contains(&true) {
                return None;
            }
            let inside = &words[run.clone()];
            let phrase = query.get(inside.first()?.bytes.start..inside.last()?.bytes.end)?;
            let range = DateRange::read(phrase, now.date_naive())?;
            let has_year = inside.iter().any(|word| is_year(word) || is_among("year last 年", word));
            let is_closed = range.first.is_some() && range.last.is_some();
            let years = if months[run.clone()].contains(&true) && !has_year && is_closed { YEARS_BACK } else { 1 };
            let earlier = |years: u32| {
                let back = |day: Option<NaiveDate>| day?.checked_sub_months(Months::new(12 * years));
                DateRange { first: back(range.first), last: back(range.last) }
            };
            let is_sane = |day: &NaiveDate| (1970..2100).contains(&day.year());
            let ranges = (0..years).map(earlier).collect();
            range.first.iter().chain(&range.last).all(is_sane).then(|| Self { words: run, ranges, zone: *now.offset() })
        })
    }

    /// 1 within the period, and falling towards 0 on either side of it.
    pub(super) fn nearness(&self, at: Time) -> f32 {
        let day = at.with_timezone(&self.zone).date_naive();
        let to_range = |range: &DateRange| {
            let early = range.first.map_or(0, |first| (first - day).num_days()) as f32;
            let late = range.last.map_or(0, |last| (day - last).num_days()) as f32;
            if early > 0.0 {
                0.5f32.powf(early / HALF_BEFORE)
            } else if late > 0.0 {
                0.5f32.powf(late / HALF_AFTER)
            } else if range.first.is_none() || range.last.is_none() {
                // "The week before 9 June" is read as all time before it, so the days next to it come first.
                0.5 + 0.5 * 0.5f32.powf(-(early + late) / DAYS_AFTER as f32)
            } else {
                1.0
            }
        };
        self.ranges.iter().map(to_range).fold(0.0, f32::max)
    }

    /// Where to look: each range, and then the days after it.
    pub fn spans(&self) -> impl Iterator<Item = Span> {
        let midnight = |day: Option<NaiveDate>, later: u64| {
            let day = day?.checked_add_days(Days::new(later))?;
            Some(day.and_time(NaiveTime::MIN).and_local_timezone(self.zone).single()?.to_utc())
        };
        self.ranges.iter().flat_map(move |range| {
            let end = midnight(range.last, 1);
            let after = end.map(|end| (Some(end), midnight(range.last, 1 + DAYS_AFTER)));
            [(midnight(range.first, 0), end)].into_iter().chain(after)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn period(question: &str) -> Option<Period> {
        let now = "2027-03-10T12:00:00+00:00".parse().unwrap();
        Period::find(question, &super::super::tokens::words(question), now)
    }

    fn nearness(question: &str, day: &str) -> f32 {
        period(question).unwrap().nearness(format!("{day}T12:00:00Z").parse().unwrap())
    }

    #[test]
    fn the_days_are_found_inside_a_question() {
        for question in [
            "What did Ann cook on 7 May, 2023?",
            "What did Ann cook on May 7, 2023 for Bob?",
            "Where was Ann on the 7th of May 2023?",
            "who called on 2023-05-07",
            "What did Ann cook in May 2023?",
            "what did we buy in may",
            "Which trips did Ann make in 2023?",
            "小王2023年5月7日去了哪里",
            "五月说的那个方案",
        ] {
            assert_eq!(nearness(question, "2023-05-07"), 1.0, "{question}");
            assert!(nearness(question, "2022-11-07") < 0.01, "{question}");
        }
        assert_eq!(nearness("what did Ann say yesterday", "2027-03-09"), 1.0);
        assert!(nearness("on 7 May 2023", "2023-05-10") > nearness("on 7 May 2023", "2023-05-04"));
    }

    #[test]
    fn other_words_and_numbers_are_no_days() {
        for question in ["May I see the plan?", "it may rain", "room 12 or 3/4", "invoice 4711", "周远的月饼"] {
            assert!(period(question).is_none(), "{question}");
        }
    }
}
