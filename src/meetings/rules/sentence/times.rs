//! Which words are the time. `when` reads them.

use std::ops::Range;

use chrono::{DateTime, TimeZone};

use super::line::{Line, Piece, Role, TAKEN};
use super::people::Mentions;
use super::vocabulary::{A_LITTLE, COURTESIES, FILLERS, NUMERALS, QUALITIES};
use super::{Part, activities, hour, leftovers, places, venues};
use crate::language::phrases::Phrases;
use crate::language::when;

static UNITS: Phrases =
    Phrases::new("m|min|mins|minute|minutes|h|hr|hrs|hour|hours|hour and a half|分钟|小时|钟头|刻钟");
static BEFORE_AMOUNT: Phrases = Phrases::new("a|an|half|quarter|fifteen|twenty|thirty|forty|ninety|半|俩");
/// Beside an amount, they make it a distance and no length.
static BEFORE_DISTANCE: Phrases = Phrases::new("in|in about|in like|within|after|by|every|过|再过|提前|推迟|晚|早|每");
static AFTER_DISTANCE: Phrases =
    Phrases::new("later|earlier|early|late|before|after|from now|past|ago|away|后|以后|之后|前|以前|之前|内");
static BEFORE_LENGTH: Phrases = Phrases::new("for|for about|for around|for just|about|around|lasting|~");

/// Beside a meal, they make it a time: "after lunch".
static BEFORE_MEAL: Phrases = Phrases::new("after|before|around");
static AFTER_MEAL: Phrases = Phrases::new("time|后|前|之后|之前|以后|时间");

static RULING_OUT: Phrases = Phrases::new("not|not on|instead of|rather than|不是|不要|别约");
/// In a clause with a time, they say why it will not do.
static EXCUSES: Phrases = Phrases::new(
    "busy|can't|cant|cannot|doesn't work|doesnt work|won't work|wont work|no good|is out|is bad|is off|is full|\
     is packed|not free|unavailable|away|out of town|travelling|traveling|swamped|slammed|booked|tied up|tired|\
     exhausted|sick|working|have plans|fell through|\
     没空|没时间|不行|不方便|不在|有事|有课|有会|有约|有安排|来不及|去不了|来不了|忙|累|加班|出差|值班|不舒服|排满",
);
static CORRECTIONS: Phrases = Phrases::new(
    "actually|no|wait|sorry|oops|i mean|i meant|make it|make that|scratch that|or rather|\
     不对|不|错了|说错了|我是说|应该是|改成|改到|改为|改|换成|算了",
);
static WEEKDAYS: Phrases = Phrases::new("monday|tuesday|wednesday|thursday|friday|saturday|sunday");

pub fn claim(line: &mut Line, mentions: &Mentions) {
    let mut hidden = venues::like_times(line);
    hidden.extend(mentions.of_contacts(line));
    claim_lengths(line, &hidden);
    hidden.extend((0..line.len()).filter_map(|at| like_a_time(line, at)));
    let mut text = line.free.clone();
    for range in hidden {
        text[range].fill(TAKEN);
    }
    for at in 0..line.len() {
        if line.is_free(&(at..at + 1))
            && let Some(time) = time_at(line, &text, at)
        {
            line.claim_all(Role::Time, time);
        }
    }
    for time in line.those(|piece| piece.role == Role::Time) {
        claim_correction(line, &time);
    }
    for time in line.those(|piece| piece.role == Role::Time) {
        claim_excuse(line, &time);
    }
}

pub fn time_at(line: &Line, text: &[char], at: usize) -> Option<Range<usize>> {
    let opens_other = |at: usize| {
        text.get(at).is_none_or(|it| *it == TAKEN)
            || line.is_break(at)
            || activities::starts(line, at)
            || FILLERS.iter().chain(&[&places::CUES, &venues::ENDINGS]).any(|words| line.starts(at, words))
    };
    when::time_at(text, at, opens_other)
}

/// Words that `when` would take for a part of the time: a meal, "1:1", a sum, the 一点 of 安静一点.
fn like_a_time(line: &Line, at: usize) -> Option<Range<usize>> {
    let is_time = |end: &usize| line.before(at, &BEFORE_MEAL).is_some() || line.starts(line.skip(*end), &AFTER_MEAL);
    let kind = activities::kind_end(line, at).filter(|end| !is_time(end));
    let a_little = || line.after(at, &A_LITTLE).filter(|_| line.before(at, &QUALITIES).is_some());
    let courtesy = || line.after(at, &COURTESIES).filter(|end| *end > at + 10);
    let excuse = || line.after(at, &EXCUSES);
    Some(at..kind.or_else(a_little).or_else(courtesy).or_else(excuse).or_else(|| leftovers::count_end(line, at))?)
}

fn claim_lengths(line: &mut Line, hidden: &[Range<usize>]) {
    static WEEK: Phrases = Phrases::new("周|星期|礼拜|:");
    let mut at = 0;
    while at < line.len() {
        let is_hidden = hidden.iter().any(|range| range.contains(&at));
        let may_start = line.opens_word(at) && !is_hidden && WEEK.before(&line.free, at).is_none();
        let Some((end, minutes)) = may_start.then(|| amount(line, at)).flatten() else {
            at += 1;
            continue;
        };
        if line.before(at, &BEFORE_DISTANCE).is_none() && !line.starts(line.skip(end), &AFTER_DISTANCE) {
            line.claim_all(Role::Length(minutes), line.before(at, &BEFORE_LENGTH).unwrap_or(at)..end);
        }
        at = end;
    }
}

/// The end and the minutes of the longest amount of time that starts here.
fn amount(line: &Line, start: usize) -> Option<(usize, u32)> {
    if !line.is_digit(start) && !line.starts(start, &NUMERALS) && !line.starts(start, &BEFORE_AMOUNT) {
        return None;
    }
    let ends = (start + 1..line.len().min(start + 20)).rev().filter_map(|unit| line.after(unit, &UNITS));
    let with_minutes = |end: usize| if line.is_digit(end) { line.word_end(end) } else { end };
    ends.map(with_minutes)
        .filter(|end| line.is_free(&(start..*end)))
        .find_map(|end| Some((end, when::length(&line.words(start..end)).ok()?)))
}

/// "Friday, no wait, Saturday". What follows may be a bare number.
fn claim_correction(line: &mut Line, time: &Piece) {
    let mut at = time.all.end;
    let mut corrects = false;
    while at < line.len() && !line.is(at, |it| it == TAKEN) {
        let correction = line.after(at, &CORRECTIONS);
        corrects |= correction.is_some();
        let filler = || FILLERS.iter().filter_map(|words| line.after(at, words)).max();
        let mark = || (line.is_break(at) || line.is(at, |it| it == ' ')).then(|| line.word_end(at));
        let Some(end) = correction.or_else(filler).or_else(mark) else { break };
        at = end;
    }
    if corrects && line.is_digit(at) && line.starting_at(at).is_none() {
        line.claim_all(Role::Time, at..line.word_end(at));
    }
    if corrects && line.starting_at(at).is_some_and(|next| next.role == Role::Time) {
        line.claim_all(Role::Correction, time.all.end..at);
    }
}

/// "I'm busy tomorrow", "instead of Friday", 今天太累了.
fn claim_excuse(line: &mut Line, time: &Piece) {
    let Range { start, end } = time.all;
    let is_in_clause = |at: &usize| !line.is_stop(*at);
    let first = (0..start).rev().take_while(is_in_clause).last().unwrap_or(start);
    let last = (end..line.len()).take_while(is_in_clause).last().map_or(end, |at| at + 1);
    let opens_clause = first == 0 || line.is_break(first - 1);
    let excuse = if let Some(cue) = line.before(start, &RULING_OUT) {
        cue..end
    } else if RULING_OUT.after(&line.plain, start).is_some() {
        start..end
    } else if opens_clause && line.is_break(last) && line.holds(&(first..last), &EXCUSES) {
        first..last
    } else if let Some(reason) = line.after(line.skip(end), &EXCUSES) {
        start..reason
    } else {
        return;
    };
    line.claim(Role::Excuse, excuse, start..end);
}

/// The words of the time, joined.
pub fn settle<Tz: TimeZone>(line: &mut Line, now: &DateTime<Tz>) -> String {
    return_to_place(line);
    let joined = |line: &Line, wanted: fn(&Role) -> bool| {
        let words = |piece: &Piece| match piece.role {
            Role::Correction => ", I mean".to_owned(),
            _ => line.words(piece.all.clone()),
        };
        line.those(|piece| wanted(&piece.role)).iter().map(words).collect::<Vec<_>>().join(" ").replace(" ,", ",")
    };
    let words = joined(line, |role| matches!(role, Role::Time | Role::Correction));
    let day = |words: &str| hour::starts(words, now).first().map(DateTime::date_naive);
    for excuse in line.those(|piece| piece.role == Role::Excuse) {
        let ruled_out = line.words(excuse.words.clone());
        let is_elsewhere = day(&ruled_out) != day(&words) || when::said(&ruled_out).hour && when::said(&words).hour;
        if when::said(&words).day && is_elsewhere {
            continue;
        }
        // `when` reads "not Saturday but Sunday" by itself.
        if excuse.all == excuse.words && day(&ruled_out).is_some() {
            line.claim_all(Role::Time, excuse.all);
        } else {
            line.doubt(Part::Time, excuse.all);
        }
    }
    joined(line, |role| matches!(role, Role::Time | Role::Correction))
}

/// The last words of "Fat Tuesday" and "Starbucks on 5th" belong to the place if the day is said elsewhere.
fn return_to_place(line: &mut Line) {
    static ON: Phrases = Phrases::new("on");
    static ORDINALS: Phrases = Phrases::new("st|nd|rd|th");
    let times = line.those(|piece| piece.role == Role::Time);
    for time in &times {
        let Range { start, end } = time.all;
        let Some(place) = line.ending_at(start).filter(|piece| piece.is_place()).cloned() else { continue };
        let is_weekday = WEEKDAYS.after(&line.plain, start) == Some(end) && line.is_capital(start);
        let is_street =
            ON.after(&line.plain, start).is_some_and(|on| end <= on + 5) && ORDINALS.before(&line.plain, end).is_some();
        let mut others = times.iter().filter(|other| other.all != time.all);
        let has_day = others.clone().any(|other| when::said(&line.words(other.all.clone())).day);
        let is_one_word = !line.plain[place.words.clone()].iter().any(|it| " '".contains(*it));
        if (is_weekday || is_street) && has_day {
            line.claim(place.role, place.all.start..end, place.words.start..end);
        } else if is_street || is_weekday && is_one_word && others.any(|other| other.all.start < start) {
            line.doubt(Part::Time, place.words.start..end);
        }
    }
}

pub fn length(line: &mut Line) -> Option<u32> {
    let mut found = None;
    for piece in line.pieces.clone() {
        if let Role::Length(minutes) = piece.role
            && *found.get_or_insert(minutes) != minutes
        {
            line.doubt(Part::Time, piece.all);
        }
    }
    found
}
