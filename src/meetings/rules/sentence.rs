//! Reads one sentence of asking into who, when, where and wishes.
//!
//! Each step takes its words out of the sentence, and what is left becomes wishes, so only words of asking and
//! joining are ever dropped. The time is passed on as written, for `when` to read or refuse.

use std::ops::Range;

use chrono::{DateTime, TimeZone};

use crate::language::when;
use crate::language::when::Options::Times;
use crate::language::when::{any_of, is_word_start, plain};
use crate::text::is_han;

/// In characters. What follows is kept as one wish, unread.
const LONGEST: usize = 300;
/// Stands where words were taken.
const TAKEN: char = '\0';

const BEFORE_PERSON: &str =
    "约|约一下|约下|约上|邀请|请|和|跟|与|同|找|叫|叫上|喊|陪|见|with|w/|meet|invite|ask|see|take";
const ASKING: &str = "请帮我|帮我|帮忙|麻烦|给我|替我|我想|我要|想要|想|我们|咱们|一起|一块|一下|安排|约|在|please|let's|lets|can you|could you|\
    i want to|i'd like to|i would like to|set up|schedule|arrange|book|plan|have|grab|get|meet up|meet|meeting|a|an";
const JOINING: &str =
    "见个面|见一面|见面|碰个头|碰头|碰面|集合|见|吧|啊|呀|吗|怎么样|好吗|的|for|to|at|on|and|with|out|up|please";
const ACTIVITIES: &str = "见|碰头|碰面|碰个|集合|吃|喝|聊|聚|打球|打个|打羽|打网|打牌|看|玩|逛|唱|开会|讨论|谈|爬|散步|跑步|一起|一块|等我|人均|预算";
const BEFORE_PLACE: &str = "地点是|地点在|地点:|地点|在|去|到|at|@";
const BEFORE_AREA: &str = "in|near|around|close to|somewhere near|somewhere in|somewhere around";
const AFTER_AREA: &str = "附近|一带|周边|周围|那边|旁边";
const ENDS_ENGLISH: &str =
    "for|to|with|at|on|in|near|around|under|about|and|or|if|please|out|somewhere|this|next|over|sometime";
const VENUES: &str = "馆|店|厅|楼|吧|园|场|站|中心|门口|食堂|大厦";
/// Wishes that look like times, each with the part of the day that it suggests.
const MEALS: [(&str, &str); 9] = [
    ("breakfast", "morning"),
    ("brunch", "morning"),
    ("lunch", "noon"),
    ("dinner|supper|drinks", "evening"),
    ("afternoon tea", "afternoon"),
    ("早饭|早餐|早茶|早点", "早上"),
    ("午饭|午餐|中饭|中午饭", "中午"),
    ("下午茶", "下午"),
    ("晚饭|晚餐|夜宵|宵夜", "晚上"),
];
/// Before 一点 they make it "a little", not one o'clock.
const QUALITIES: &str = "宜静近远好淡辣贵大小快多少式档高";

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Sentence {
    /// People and groups, in the order said: as `names` spells them when known, else as written.
    pub people: Vec<String>,
    /// What the meeting is, short and in the user's words.
    pub title: Option<String>,
    /// For `when::read_options`, with any hint of a meal. Empty when the sentence names no time.
    pub time_words: String,
    /// A length that is said apart from the time words.
    pub minutes: Option<u32>,
    /// The venue, or failing that the area.
    pub place: Option<String>,
    /// Everything else that carries meaning.
    pub wishes: Vec<String>,
    /// What has to be asked before anything is sent.
    pub doubts: Vec<Doubt>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Doubt {
    pub part: Part,
    /// The words that raise it, as written.
    pub words: String,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Part {
    Person,
    Time,
    Place,
}

impl Sentence {
    pub fn read<Tz: TimeZone>(text: &str, now: &DateTime<Tz>, names: &[&str]) -> Self {
        let written: Vec<char> = text.trim().chars().take(LONGEST).collect();
        let mut reader = Reader { text: written.iter().copied().map(plain).collect(), written };
        let person = reader.person(names);
        let (mut time_words, meal) = reader.time();
        if let Some(meal) = meal
            && !time_words.is_empty()
        {
            let hinted = format!("{time_words} {meal}");
            let reading = |words| when::read_options(words, now);
            if matches!((reading(&time_words), reading(&hinted)), (Ok(Times(bare)), Ok(Times(with))) if bare != with) {
                time_words = hinted;
            }
        }
        let place = reader.venue().or_else(|| reader.area()).or_else(|| reader.unmarked_venue());
        let mut wishes = reader.wishes();
        let overflow: String = text.trim().chars().skip(LONGEST).collect();
        if !overflow.is_empty() {
            wishes.push(overflow);
        }
        Self { people: person.into_iter().collect(), time_words, place, wishes, ..Self::default() }
    }
}

/// The sentence as written, and in plain form with gaps where words were taken.
struct Reader {
    written: Vec<char>,
    text: Vec<char>,
}

impl Reader {
    /// Where one of the words ends, if it starts here.
    fn after(&self, at: usize, words: &str) -> Option<usize> {
        let length = any_of(self.text.get(at..)?, words)?;
        is_word_start(&self.text, at).then_some(at + length)
    }

    fn skip_spaces(&self, at: usize) -> usize {
        at + self.text[at..].iter().take_while(|it| **it == ' ').count()
    }

    fn ends_clause(&self, at: usize) -> bool {
        let in_number =
            at > 0 && self.text[at - 1].is_ascii_digit() && self.text.get(at + 1).is_some_and(char::is_ascii_digit);
        self.text.get(at).is_none_or(|it| {
            *it == TAKEN || ",;!?。".contains(*it) && !in_number || *it == '.' && at + 1 == self.text.len()
        })
    }

    fn is_break(&self, at: usize) -> bool {
        self.ends_clause(at)
            || [ACTIVITIES, BEFORE_PLACE, BEFORE_PERSON, "吧|的"].iter().any(|words| self.after(at, words).is_some())
    }

    fn time_at(&self, at: usize) -> Option<Range<usize>> {
        when::time_at(&self.text, at, |at| self.is_break(at))
    }

    /// Takes `all` out of the sentence, and returns the part of it from `start`.
    fn take(&mut self, all: Range<usize>, start: usize) -> String {
        self.text[all.clone()].fill(TAKEN);
        self.written[start..all.end].iter().collect::<String>().trim().to_owned()
    }

    /// The first name after a word such as 约 or "with", or failing that a known name that opens a clause.
    fn person(&mut self, names: &[&str]) -> Option<String> {
        let spellings: Vec<(String, &str)> = names
            .iter()
            .filter(|name| !name.is_empty())
            .map(|name| (name.chars().map(plain).collect(), *name))
            .collect();
        let known = |at: usize| {
            spellings
                .iter()
                .filter_map(|(plain, name)| Some((self.after(at, plain).filter(|end| *end > at)?, *name)))
                .max()
        };
        let cued: Vec<_> = (0..self.text.len())
            .filter_map(|at| Some((at, self.skip_spaces(self.after(at, BEFORE_PERSON)?))))
            .collect();
        let by_roster = cued.iter().find_map(|&(cue, at)| {
            let (end, name) = known(at)?;
            // 小陈晨 is not 小陈, and Alice Wong may not be our Alice.
            let longer =
                self.unknown_name(at).filter(|longer| *longer > end && (longer - end == 1 || !is_han(self.text[at])));
            Some(longer.map_or((cue..end, at, Some(name)), |end| (cue..end, at, None)))
        });
        let by_shape = || cued.iter().find_map(|&(cue, at)| Some((cue..self.unknown_name(at)?, at, None)));
        let uncued = || {
            let starts = (0..self.text.len()).filter(|at| *at == 0 || matches!(self.text[at - 1], ' ' | ','));
            starts.into_iter().find_map(|at| {
                known(at)
                    .filter(|(end, _)| self.after(*end, "'s").is_none())
                    .map(|(end, name)| (at..end, at, Some(name)))
            })
        };
        let (all, start, name) = by_roster.or_else(by_shape).or_else(uncued)?;
        let written = self.take(all, start);
        Some(name.map_or(written, str::to_owned))
    }

    /// The end of what looks like a name: up to four Han characters, or a word and the capitalised words after it.
    fn unknown_name(&self, start: usize) -> Option<usize> {
        let is_other = |at| {
            self.is_break(at)
                || self.time_at(at).is_some()
                || self.after(at, ENDS_ENGLISH).is_some()
                || self.meal(at).is_some()
        };
        if is_other(start)
            || self.after(start, ASKING).is_some()
            || self.after(start, "我|个|面|饭|the|me|my|us").is_some()
        {
            return None;
        }
        if is_han(self.text[start]) {
            let ends = |at: usize| self.text.get(at).is_none_or(|it| !is_han(*it)) || is_other(at);
            return (start + 2..=start + 4)
                .take_while(|end| self.text.get(end - 1).is_some_and(|it| is_han(*it)))
                .find(|end| ends(*end));
        }
        let word_end = |at: usize| {
            at + self.text[at..]
                .iter()
                .take_while(|it| it.is_alphanumeric() && !is_han(**it) || "-':_".contains(**it))
                .count()
        };
        let mut end = word_end(start);
        while self.text.get(end) == Some(&' ')
            && self.written.get(end + 1).is_some_and(|it| it.is_uppercase())
            && !is_other(end + 1)
        {
            end = word_end(end + 1);
        }
        (end > start).then_some(end)
    }

    fn meal(&self, at: usize) -> Option<(usize, &'static str)> {
        MEALS.iter().find_map(|(words, period)| Some((self.after(at, words)?, *period)))
    }

    /// Every stretch of time words, joined, and the part of the day that a meal suggests.
    fn time(&mut self) -> (String, Option<&'static str>) {
        let whole = self.text.clone();
        let mut hidden = Vec::new();
        let mut meal = None;
        for at in 0..whole.len() {
            let found = self.meal(at).filter(|(end, _)| self.after(self.skip_spaces(*end), "time").is_none());
            meal = meal.or(found.map(|found| found.1));
            let follows_a_quality = at > 0 && QUALITIES.contains(whole[at - 1]);
            let a_little = if follows_a_quality { self.after(at, "一点") } else { None };
            // The Sun of "at the Sun Inn".
            let venue = self
                .after(at, "at the |at ")
                .filter(|name| self.written.get(*name).is_some_and(|it| it.is_uppercase()));
            let venue = venue.filter(|name| self.after(*name, "noon|midnight").is_none()).map(|name| name + 1);
            let venue = venue.map(|name| name + whole[name..].iter().take_while(|it| it.is_ascii_alphabetic()).count());
            if let Some(end) = found.map(|(end, _)| end).or(a_little).or(venue) {
                hidden.push(at..end);
            }
        }
        for span in &hidden {
            self.text[span.clone()].fill(TAKEN);
        }
        let mut words = Vec::new();
        for at in 0..whole.len() {
            if let Some(span) = self.time_at(at) {
                words.push(self.take(span, at));
            }
        }
        for span in hidden {
            self.text[span.clone()].copy_from_slice(&whole[span]);
        }
        (words.join(" "), meal)
    }

    /// Where a place that starts here ends. A capital keeps a joining word inside it, as in "Inn On The Park".
    fn place_end(&self, start: usize) -> usize {
        let ends = |at: usize| {
            let joins = self.after(at, "for|to|with|at|on|under|about|if|please|near").is_some()
                && self.written[at].is_lowercase();
            self.ends_clause(at) || joins || self.after(at, ACTIVITIES).is_some()
        };
        (start..self.text.len()).find(|at| ends(*at)).unwrap_or(self.text.len())
    }

    fn place_after(&mut self, cues: &str, keep: impl Fn(&Self, usize) -> bool) -> Option<String> {
        let (cue, start, end) = (0..self.text.len()).find_map(|cue| {
            let start = self.skip_spaces(self.after(cue, cues)?);
            let inside_word = cue > 0 && "现实正迟签达得不过回".contains(self.text[cue - 1]);
            let is_sum = self.text.get(start).is_some_and(|it| "$£€¥".contains(*it))
                || cues == BEFORE_AREA && self.text.get(start).is_some_and(char::is_ascii_digit);
            let end = self.place_end(start);
            (end > start + 1 && !inside_word && !is_sum).then_some((cue, start, end))
        })?;
        let start = if keep(self, cue) { cue } else { start };
        Some(self.take(cue..end, start))
    }

    fn venue(&mut self) -> Option<String> {
        self.place_after(BEFORE_PLACE, |_, _| false)
            .or_else(|| self.clause_until(|reader, at| reader.after(at, "见|碰头|碰面|集合").map(|_| at)))
    }

    fn area(&mut self) -> Option<String> {
        self.clause_until(|reader, at| reader.after(at, AFTER_AREA))
            .or_else(|| self.place_after(BEFORE_AREA, |reader, cue| reader.after(cue, "in").is_none()))
    }

    /// A clause that ends like the name of a venue.
    fn unmarked_venue(&mut self) -> Option<String> {
        self.clause_until(|reader, at| {
            reader.after(at, VENUES).filter(|end| reader.is_break(*end) && reader.text[at] != '吧')
        })
    }

    /// The opening of a clause, up to where `end` says, unless it is an activity.
    fn clause_until(&mut self, end: impl Fn(&Self, usize) -> Option<usize>) -> Option<String> {
        let span = self.clauses().into_iter().find_map(|clause| {
            let start = self.without_asking(clause.clone());
            let end = (start..clause.end.min(self.place_end(start) + 1)).find_map(|at| end(self, at))?;
            (end > start + 1).then_some(start..end)
        })?;
        Some(self.take(span.clone(), span.start))
    }

    fn clauses(&self) -> Vec<Range<usize>> {
        let mut start = 0;
        let ends = (0..=self.text.len()).filter(|at| self.ends_clause(*at));
        ends.map(|end| std::mem::replace(&mut start, end + 1)..end).filter(|clause| !clause.is_empty()).collect()
    }

    fn without_asking(&self, clause: Range<usize>) -> usize {
        let mut start = self.skip_spaces(clause.start);
        while let Some(end) = self.after(start, ASKING) {
            start = self.skip_spaces(end);
        }
        start.min(clause.end)
    }

    /// What is left, without the words that only asked or joined.
    fn wishes(&self) -> Vec<String> {
        let wish = |clause: Range<usize>| {
            let mut start = self.without_asking(clause.clone());
            while start < clause.end
                && let Some(end) = self.after(start, JOINING)
            {
                let counts = self.text.get(self.skip_spaces(end)).is_some_and(char::is_ascii_digit);
                if counts {
                    break;
                }
                start = self.without_asking(end..clause.end);
            }
            let dish = self.after(start, "吃个|吃顿|吃点|吃").filter(|dish| dish + 1 < clause.end);
            let wish: String = self.written[dish.unwrap_or(start)..clause.end].iter().collect();
            let wish = wish.trim();
            let has_words = wish.chars().any(|it| !it.is_ascii_punctuation() && it != '、');
            has_words.then(|| wish.to_owned())
        };
        self.clauses().into_iter().filter_map(wish).collect()
    }
}

#[cfg(test)]
mod tests;
