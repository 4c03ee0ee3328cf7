//! Which words are the time. `when` reads them.

mod hour;
pub mod lengths;
mod names;
mod rejections;

use std::ops::Range;

use chrono::{DateTime, Datelike, TimeZone, Timelike};
pub use names::return_to_place;

use super::line::{Line, Piece, Role, TAKEN};
use super::people::Mentions;
use super::places::venues;
use super::vocabulary::{FILLERS, GRAMMAR, WEEK};
use super::{activities, leftovers, places};
use crate::language::phrases::Phrases;
use crate::language::when::{self, Said};

/// Beside a meal, they make it a time: "after lunch".
static BEFORE_MEAL: Phrases = Phrases::new("after|before|around");
static AFTER_MEAL: Phrases = Phrases::new("time|后|前|之后|之前|以后|时间");

static AFTER_NEXT: Phrases = Phrases::new("周|星期|礼拜|个|月|午");
static GREETINGS: Phrases =
    Phrases::new("long time no see|good morning|good afternoon|good evening|早上好|上午好|下午好|晚上好");
static BRIEFLY: Phrases = Phrases::new("一下");
static IN: Phrases = Phrases::new("in");
static DAYS: Phrases = Phrases::new("today|tonight|tomorrow|tmrw");

pub fn claim(line: &mut Line, mentions: &Mentions) {
    let mut hidden = places::like_times(line);
    hidden.extend(mentions.of_contacts(line));
    lengths::claim(line, &hidden);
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
    rejections::claim(line, mentions);
    claim_bare_hour(line);
}

/// The 8 of "Friday, 8, Zuni" and of "around 8", when no hour is said.
fn claim_bare_hour(line: &mut Line) {
    static ABOUT: Phrases = Phrases::new("around|about|say");
    let said = when::said(&joined(line));
    let is_hour = |start: usize| {
        let end = line.word_end(start);
        let is_number =
            line.opens_word(start) && line.words(start..end).parse().is_ok_and(|it: u8| (1..=12).contains(&it));
        let comma = line.skip_back(start).saturating_sub(1);
        let follows_day = line.is_break(comma) && line.ending_at(comma).is_some_and(|it| it.role == Role::Time);
        is_number && line.is_stop(line.skip(end)) && (follows_day || line.before(start, &ABOUT).is_some())
    };
    if let Some(start) = (0..line.len()).find(|at| !said.hour && is_hour(*at)) {
        let end = line.word_end(start);
        line.claim(Role::Time, line.before(start, &ABOUT).unwrap_or(start)..end, start..end);
    }
}

pub fn time_at(line: &Line, text: &[char], at: usize) -> Option<Range<usize>> {
    let opens_other = |at: usize| {
        text.get(at).is_none_or(|it| *it == TAKEN)
            || line.is_break(at)
            || activities::starts(line, at)
            || FILLERS.iter().chain(&[&places::CUES, &venues::ENDINGS, &GRAMMAR]).any(|words| line.starts(at, words))
    };
    // The "in" of "snowed in today" is the verb's.
    if IN.after(text, at).is_some_and(|end| DAYS.after(text, line.skip(end)).is_some()) {
        return None;
    }
    // Every time shows in its first words, and so a line of nothing but numbers is quickly passed.
    let within = |words: usize| when::time_at(&text[..reach(text, at, words)], at, opens_other);
    within(6).and_then(|_| within(24))
}

/// How far a time that starts here could go: over so many words, and not into another part or clause.
fn reach(text: &[char], start: usize, words: usize) -> usize {
    let limit = text.len().min(start + words * 8);
    let goes_on = |at: usize| {
        let rest = text[at + 1..].iter().skip_while(|it| **it == ' ');
        rest.take_while(|it| it.is_ascii_digit()).count() == 4
    };
    let end = (start..limit).find(|at| text[*at] == TAKEN || text[*at] == ',' && !goes_on(*at)).unwrap_or(limit);
    (start..end).filter(|at| text[*at] == ' ').nth(words).unwrap_or(end)
}

/// Whether people would sooner eat out than work at the time that is said.
pub fn is_mealtime<Tz: TimeZone>(line: &Line, now: &DateTime<Tz>) -> bool {
    hour::starts(&joined(line), now)
        .first()
        .is_some_and(|time| matches!(time.hour(), 12 | 18..) || time.weekday().number_from_monday() > 5)
}

/// Words that `when` would take for a part of the time: a meal, "1:1", a sum, the 一点 of 安静一点.
fn like_a_time(line: &Line, at: usize) -> Option<Range<usize>> {
    let is_time = |end: &usize| line.before(at, &BEFORE_MEAL).is_some() || line.starts(line.skip(*end), &AFTER_MEAL);
    // The 下 of 过一下 is the verb's, but not in 对下周三.
    let verb = activities::verb_end(line, at).filter(|end| *end > at + 1 && !line.starts(*end, &AFTER_NEXT));
    let kind = activities::kind_end(line, at).max(verb).filter(|end| !is_time(end));
    let a_little = || leftovers::a_little_end(&line.free, at);
    let courtesy = || line.after(at, &GREETINGS);
    // 约一下周三 is not 下周三.
    let briefly =
        || line.after(at, &BRIEFLY).filter(|end| !line.is(*end, |it| it == '午') && line.before(at, &WEEK).is_none());
    let excuse = || line.after(at, &rejections::EXCUSES);
    let end = kind.or_else(briefly).or_else(a_little).or_else(courtesy).or_else(excuse);
    Some(at..end.or_else(|| leftovers::count_end(line, at))?)
}

/// The words of the time with any hint that the kind gives, and how much of the time the sentence itself says.
pub fn settle<Tz: TimeZone>(
    line: &mut Line,
    title: Option<&str>,
    place: Option<&str>,
    now: &DateTime<Tz>,
) -> (String, Said) {
    rejections::settle(line, now);
    hour::settle(line, joined(line), title, place, now)
}

fn joined(line: &Line) -> String {
    let mut words = String::new();
    for (index, piece) in line.pieces.iter().enumerate() {
        if piece.role == Role::Time && goes_on_a_list(line, index) {
            words += ",";
        }
        let is_number = line.plain[piece.words.clone()].iter().all(char::is_ascii_digit);
        match piece.role {
            Role::Correction => words += ", I mean",
            Role::Time if is_number => words += &format!(" at {}", line.words(piece.words.clone())),
            Role::Time => words += &format!(" {}", line.words(piece.words.clone())),
            _ => {}
        }
    }
    words.trim().to_owned()
}

/// Whether this piece is the "wed or thurs" of "tues, wed or thurs".
fn goes_on_a_list(line: &Line, index: usize) -> bool {
    static OR: Phrases = Phrases::new("or|或|还是");
    let is_day = |piece: &Piece| piece.role == Role::Time && when::said(&line.words(piece.all.clone())).day;
    let mut rest = line.pieces[index..].iter().take_while(|piece| matches!(piece.role, Role::Time | Role::Break));
    matches!(&line.pieces[..=index], [.., last, comma, this] if comma.role == Role::Break && is_day(last) && is_day(this))
        && rest.any(|piece| line.holds(&piece.all, &OR))
}
