//! The parts of places that would pass for a time.

use std::ops::Range;

use super::CUES;
use super::venues::{ENDINGS, KNOWN, NUMBERED};
use crate::language::phrases::{Phrases, is_letter};
use crate::meetings::rules::sentence::line::Line;
use crate::meetings::rules::sentence::vocabulary::{FILLERS, GRAMMAR, NUMERALS, ORDINALS, WEEK};
use crate::meetings::rules::sentence::{activities, times};
use crate::text::is_han;

static STREETS: Phrases =
    Phrases::new("street|st|road|rd|avenue|ave|lane|blvd|boulevard|drive|way|square|broadway|floor");
/// A number before one of these is a part of the place.
static NUMBERING: Phrases = Phrases::new(
    "楼|层|室|期|会议室|教室|号楼|号线|号门|号口|号馆|号厅|号院|号桌|号场|号会议室|号教室|号航站楼|号包间|号包厢",
);
static NOT_NUMBERING: Phrases = Phrases::new("楼下|楼上|号楼下|号线上|号门口");
static CLOCK_MARKS: Phrases = Phrases::new("am|pm|a|p|ish|oclock|o'clock|:|.|/|-|点|月|号|日");
/// After a number, they show that it is a day or an hour.
static AFTER_A_TIME: Phrases = Phrases::new(
    "jan|feb|mar|apr|may|jun|jul|aug|sep|sept|oct|nov|dec|january|february|march|april|june|july|august|september|\
     october|november|december|to|or|in the",
);

/// Streets and squares are named after these days.
static MEMORIAL_DAYS: Phrases = Phrases::new("五一|五四|六一|七一|八一|三八|国庆|元旦|重阳|清明");

pub fn like_times(line: &Line) -> Vec<Range<usize>> {
    let rules = [known, numbered, address, street, capitalised, before_an_ending, named_after_a_time];
    let starts = (0..line.len()).filter(|at| line.opens_word(*at));
    starts.flat_map(|at| rules.iter().filter_map(move |rule| Some(at..rule(line, at)?))).collect()
}

/// `Five Guys`, `一点点`, `O'Malley's`, `B12`.
fn known(line: &Line, at: usize) -> Option<usize> {
    // The 五 of 周五道口 is the weekday's.
    let is_in_number =
        line.starts(at, &NUMERALS) && [&WEEK, &NUMERALS].iter().any(|it| it.before(&line.free, at).is_some());
    let is_irish = line.plain[at..].starts_with(&['o', '\'']) && !line.starts(at, &CLOCK_MARKS);
    let is_label = line.is(at, is_letter) && line.is_digit(at + 1) && !line.is_digit(at.max(1) - 1);
    line.after(at, &KNOWN).filter(|_| !is_in_number).or((is_irish || is_label).then(|| line.word_end(at)))
}

fn number_end(line: &Line, at: usize) -> Option<usize> {
    let is_numeral = |at: usize| line.is(at, is_han) && line.starts(at, &NUMERALS);
    let same = |end: &usize| if line.is_digit(at) { line.is_digit(*end) } else { is_numeral(*end) };
    (at..).take_while(same).last().map(|last| last + 1)
}

/// `Room 4`, `3号会议室`, `三楼`.
fn numbered(line: &Line, at: usize) -> Option<usize> {
    let end = number_end(line, at)?;
    let is_length = line.starts(line.skip(end), &times::lengths::UNITS);
    let follows = line.is_digit(at) && line.before(at, &NUMBERED).is_some() && !is_length;
    if follows && !line.starts(end, &CLOCK_MARKS) && !line.starts(line.skip(end), &CLOCK_MARKS) {
        return Some(end);
    }
    let is_date = WEEK.before(&line.free, at).is_some() || line.starts(end, &NOT_NUMBERING);
    line.after(end, &NUMBERING).filter(|_| !is_date)
}

/// `10 Downing St`, `5th Avenue`, `the 3rd floor`, `at 200 Main`.
fn address(line: &Line, at: usize) -> Option<usize> {
    let digits =
        number_end(line, at).filter(|_| line.is_digit(at) && !line.is(at.max(1) - 1, |it| ":.".contains(it)))?;
    let mut next = line.skip(line.word_end(at));
    if line.starts(digits, &ORDINALS) {
        return line.after(next, &STREETS);
    }
    let is_plain = |at: usize| {
        line.is(at, char::is_alphanumeric)
            && !line.starts(at, &GRAMMAR)
            && !line.starts(at, &CLOCK_MARKS)
            && times::time_at(line, &line.free, at).is_none()
    };
    if line.starts(digits, &CLOCK_MARKS) || !is_plain(next) {
        return None;
    }
    let is_long = digits - at > 2 && line.is_capital(next) && !line.plain[..digits].ends_with(&['3', '0']);
    let house = is_long.then_some(digits);
    for _ in 0..2 {
        next = line.skip(line.word_end(next));
        if line.starts(next, &STREETS) {
            return Some(next);
        }
        if !is_plain(next) {
            break;
        }
    }
    house
}

/// `at Starbucks on 5th`, `at 2nd Cup`.
fn street(line: &Line, at: usize) -> Option<usize> {
    static ON: Phrases = Phrases::new("on|and|&");
    static AT: Phrases = Phrases::new("at|@");
    static OF: Phrases = Phrases::new("of");
    let end = line.after(number_end(line, at).filter(|_| line.is_digit(at))?, &ORDINALS)?;
    let next = line.skip(end);
    let is_date = line.starts(next, &OF) || line.starts(next, &AFTER_A_TIME);
    let follows_a_name = line.before(at, &ON).is_some_and(|on| {
        let cue = (0..on).rev().find_map(|at| line.after(at, &AT));
        cue.is_some_and(|cue| line.is_free(&(cue..on)) && line.is(line.skip(cue), is_letter))
    });
    (!is_date && (follows_a_name || line.before(at, &AT).is_some())).then_some(end)
}

/// `at Morning Glory`, `at the Sun Inn`, `at Studio 54`: the capitalised words, up to a time that ends them.
fn capitalised(line: &Line, start: usize) -> Option<usize> {
    static AT: Phrases = Phrases::new("at|at the|@");
    static IN: Phrases = Phrases::new("in");
    line.before(start, &AT).filter(|_| line.is_capital(start))?;
    let opens_time = |at: usize| {
        let Some(time) = times::time_at(line, &line.free, at) else { return false };
        let next = line.skip(time.end);
        let name = line.after(next, &IN).map_or(next, |end| line.skip(end));
        let goes_on = line.starts(next, &ENDINGS)
            || line.is(time.end, |it| it == '\'')
            || at == start && line.is_capital(name) && line.is(name, is_letter);
        !goes_on || line.plain[time].iter().any(char::is_ascii_digit)
    };
    let is_number = |at: usize| {
        number_end(line, at).is_some_and(|end| {
            let next = line.skip(end);
            !line.starts(next, &CLOCK_MARKS) && line.word_end(at) == end && !line.starts(next, &AFTER_A_TIME)
        })
    };
    let name = line.stretch(start, |at| !is_number(at) && (!line.is_capital(at) || opens_time(at)));
    (!opens_time(start)).then_some(name.end)
}

/// The zone of `Central Park`.
fn before_an_ending(line: &Line, at: usize) -> Option<usize> {
    static ZONES: Phrases = Phrases::new("central|eastern|pacific|mountain");
    line.after(at, &ZONES).filter(|end| line.starts(line.skip(*end), &ENDINGS))
}

/// `五一广场`, and `在星期五餐厅`, where the short time runs on into other words.
fn named_after_a_time(line: &Line, at: usize) -> Option<usize> {
    static AT: Phrases = Phrases::new("在|去");
    static SQUARES: Phrases = Phrases::new("广场|路|大道|街|公园|桥|商圈|宾馆|剧场|体育场|小区|小学|中学");
    if let Some(end) = line.after(at, &MEMORIAL_DAYS).filter(|end| line.starts(*end, &SQUARES)) {
        return Some(end);
    }
    line.before(at, &AT).filter(|_| line.is(at, is_han))?;
    let end = times::time_at(line, &line.free, at)?.end;
    let goes_on = line.is(end, is_han)
        && !activities::starts(line, end)
        && !FILLERS.iter().chain(&[&CUES, &GRAMMAR, &KNOWN]).any(|words| line.starts(end, words));
    (end - at <= 3 && goes_on).then_some(end)
}
