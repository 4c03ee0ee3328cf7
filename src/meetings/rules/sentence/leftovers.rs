//! The words that no part has claimed: which are dropped, which are wishes, and which raise a question.

use std::ops::Range;

use super::line::{Line, Piece, Role, Site, TAKEN};
use super::people::Mentions;
use super::places::venues;
use super::vocabulary::*;
use super::{Part, activities, times};
use crate::language::phrases::{Phrases, is_letter};
use crate::language::when::{self, Said};
use crate::text::is_han;

const DAYS: [&str; 11] = [
    "monday",
    "tuesday",
    "wednesday",
    "thursday",
    "friday",
    "saturday",
    "sunday",
    "today",
    "tomorrow",
    "tmrw",
    "tonight",
];

/// The end of a sum or a count of people that starts here: `under $30`, `人均100`, `6个人`.
pub fn count_end(line: &Line, start: usize) -> Option<usize> {
    static FOR: Phrases = Phrases::new("for");
    let mut at = start;
    while let Some(end) = line.after(at, &BEFORE_COUNT) {
        at = line.skip(end);
    }
    let is_led = at > start;
    let number = line.after(at, &FOR).map_or(at, |end| line.skip(end));
    let mut end = number;
    while let Some(next) = line.after(end, &NUMERALS).or_else(|| line.is_digit(end).then_some(end + 1)) {
        end = next;
    }
    let counted = line.after(line.skip(end), &AFTER_COUNT).filter(|_| WEEK.before(&line.free, start).is_none());
    counted.or(is_led.then_some(end)).filter(|_| end > number)
}

/// Whether words start here that are known, and no part of a name.
pub fn opens_other(line: &Line, at: usize) -> bool {
    let lists = [&GRAMMAR, &SHIFTING, &UNDOING, &WISHES];
    FILLERS.iter().chain(&lists).any(|words| line.starts(at, words)) || activities::starts(line, at)
}

/// Claims all that is left. Words of joining are dropped only at the ends of a stretch.
pub fn claim(line: &mut Line) {
    let mut at = 0;
    while at < line.len() {
        if line.is_break(at) && !line.is(at, |it| it == TAKEN) {
            let end = line.after(at, &BREAK_WORDS).unwrap_or(at + 1);
            line.claim_all(Role::Break, at..end);
        } else if !line.is(at, |it| it == TAKEN || it == ' ') {
            let stretch = line.stretch(at, |_| false);
            claim_stretch(line, stretch);
        }
        at += 1;
    }
}

fn claim_stretch(line: &mut Line, stretch: Range<usize>) {
    let mut telling: Option<Range<usize>> = None;
    let mut is_harmless = true;
    let mut at = stretch.start;
    while at < stretch.end {
        let filler = line.filler_end(at);
        let a_little = line.after(at, &A_LITTLE).filter(|_| line.before(at, &QUALITIES).is_some());
        let wish = count_end(line, at).max(line.after(at, &WISHES)).max(a_little);
        let other = [&UNDOING, &SHIFTING, &SOMEBODY].iter().filter_map(|words| line.after(at, words)).max();
        let end = filler.max(wish).max(other).unwrap_or(line.word_end(at)).min(stretch.end);
        if filler.is_none() || filler < wish.max(other) {
            is_harmless &= wish.is_some() && wish >= other;
            telling = Some(telling.map_or(at, |words| words.start)..end);
        }
        at = line.skip(end);
    }
    let Some(mut words) = telling else { return line.claim_all(Role::Filler, stretch) };
    // A filler of one character may as well be a part of the Chinese word that it touches.
    if words.start == stretch.start + 1 && !is_harmless && line.plain[stretch.start] == '的' {
        words.start = stretch.start;
    }
    for ends in [stretch.start..line.skip_back(words.start), line.skip(words.end)..stretch.end] {
        if !ends.is_empty() {
            line.claim_all(Role::Filler, ends);
        }
    }
    line.claim_all(if is_harmless { Role::Remark } else { Role::Leftover }, words);
}

fn words_of(line: &Line, range: &Range<usize>) -> Vec<String> {
    let words = line.plain[range.clone()].split(|it| !is_letter(*it) && !it.is_ascii_digit());
    words.filter(|word| !word.is_empty()).map(String::from_iter).collect()
}

/// Whether a list has one of the words, but for those that are known to say nothing about time.
fn holds_timely(line: &Line, range: &Range<usize>, list: &Phrases) -> bool {
    let mut text = line.plain.clone();
    for at in range.clone() {
        let a_little = A_LITTLE.after(&line.plain, at).filter(|_| QUALITIES.before(&line.plain, at).is_some());
        let harmless = [&TIMELESS, &venues::KNOWN].iter().filter_map(|words| words.after(&line.plain, at)).max();
        if let Some(end) = harmless.or(a_little) {
            text[at..end].fill(TAKEN);
        }
    }
    list.find(&text, range.clone()).is_some()
}

/// A mistyped day, or one such as "payday".
fn resembles_a_day(line: &Line, range: &Range<usize>) -> bool {
    let resembles = |word: &String| {
        let is_near = |day: &&str| strsim::osa_distance(word, day) <= day.len() / 3;
        word.ends_with("day") && word.len() > 3 || DAYS.iter().any(is_near)
    };
    words_of(line, range).iter().any(resembles)
}

/// A number that counts nothing.
fn holds_number(line: &Line, range: &Range<usize>) -> bool {
    static LEADS: Phrases = Phrases::new("for|$|£|€|¥|￥|#|under|of|人均|预算|第");
    let is_bare = |at: usize| {
        let before = at.checked_sub(1).map_or(' ', |at| line.plain[at]);
        let end = (at..range.end).find(|at| !line.plain[*at].is_ascii_digit()).unwrap_or(range.end);
        let counts = LEADS.before(&line.plain, line.skip_back(at)).is_some()
            || AFTER_COUNT.after(&line.plain, line.skip(end)).is_some();
        line.plain[at].is_ascii_digit() && !before.is_ascii_alphanumeric() && !counts
    };
    range.clone().any(is_bare) || NUMERALS.after(&line.plain, range.start) == Some(range.end)
}

pub fn could_be_time(line: &Line, range: &Range<usize>) -> bool {
    holds_timely(line, range, &TIMELY) || resembles_a_day(line, range) || holds_number(line, range)
}

/// Raises the doubts that the unread words call for. The less is said of the time, the more could be about it.
pub fn question(line: &mut Line, mentions: &Mentions, said: Said) {
    for piece in line.pieces.clone() {
        let words = match piece.role {
            Role::Leftover | Role::Remark | Role::Activity => &piece.all,
            Role::Place(Site::Venue | Site::Area) => &piece.words,
            _ => continue,
        };
        let (changes_person, changes_time) = if piece.is_place() {
            (false, place_changes_time(line, words, said))
        } else {
            (changes_person(line, mentions, &piece), changes_time(line, &piece, said))
        };
        if changes_person {
            let people = line.neighbours(words).into_iter().flatten().filter(|other| other.is_person());
            let whole = people.fold(words.clone(), |all, it| all.start.min(it.words.start)..all.end.max(it.words.end));
            line.doubt(Part::Person, whole);
        }
        if changes_time {
            line.doubt(Part::Time, words.clone());
        }
    }
}

fn changes_person(line: &Line, mentions: &Mentions, piece: &Piece) -> bool {
    let touches = line.neighbours(&piece.all).into_iter().flatten().any(Piece::is_person);
    let names_somebody = mentions.any_within(&piece.all) || line.holds(&piece.all, &SOMEBODY);
    match piece.role {
        Role::Leftover => touches || names_somebody,
        // "Family dinner" and "about his son" add nobody.
        _ => names_somebody && is_han(line.plain[piece.all.start]) && piece.role == Role::Activity,
    }
}

fn changes_time(line: &Line, piece: &Piece, said: Said) -> bool {
    let words = &piece.all;
    let is_whole = said.day && said.hour;
    let [before, after] = line.neighbours(words).map(|other| other.is_some_and(|it| it.role == Role::Time));
    let is_unknown = piece.role == Role::Leftover;
    // The Monday of "at noon to prepare for Monday".
    let is_subject = after
        && line.holds(words, &activities::TOPICS)
        && line.has(|other| other.role == Role::Time && other.all.end <= words.start);
    let is_kind = piece.role == Role::Activity;
    // "No dinner", "had dinner", 不吃了.
    let opens_request =
        line.clause(words).start == 0 && line.neighbours(words)[1].is_some_and(|it| it.role == Role::Activity);
    holds_timely(line, words, &SHIFTING)
        || holds_timely(line, words, &UNDOING) && piece.role != Role::Remark
        || is_subject
        || is_unknown && (before || after || opens_request || !said.day)
        || (is_unknown || !said.hour && !is_kind) && holds_number(line, words)
        || !said.hour && may_be_for_an_hour(line, words)
        || !said.day && resembles_a_day(line, words)
        || !is_whole && timely_for(line, words, said)
}

/// "For 8" is eight people or eight o'clock, and "eightish" is not read.
fn may_be_for_an_hour(line: &Line, words: &Range<usize>) -> bool {
    static HOURS: Phrases = Phrases::new("for 5|for 6|for 7|for 8|for 9|for five|for six|for seven|for eight|for nine");
    let is_rough = |word: &String| word.strip_suffix("ish").is_some_and(|it| when::said(&format!("at {it}")).hour);
    HOURS.after(&line.plain, words.start) == Some(words.end) || words_of(line, words).iter().any(is_rough)
}

/// "Birthday" could be the day, but not the hour.
fn timely_for(line: &Line, words: &Range<usize>, said: Said) -> bool {
    static OCCASIONS: Phrases = Phrases::new("birthday|bday|anniversary|holiday|生日|date night");
    holds_timely(line, words, &TIMELY) && !(said.day && line.holds(words, &OCCASIONS))
}

/// The Friday of "at Friday Harbor" or the 7 of "at Zuni 7" may be the time, if that is not said elsewhere.
fn place_changes_time(line: &Line, words: &Range<usize>, said: Said) -> bool {
    if venues::KNOWN.after(&line.plain, words.start) == Some(words.end) {
        return false;
    }
    let text = &line.plain[..words.end];
    let holds_time = words.clone().any(|at| times::time_at(line, text, at).is_some());
    let is_evident = venues::is_evident(line, words);
    let is_small = !is_evident && !line.is_capital(words.start) && !is_han(line.plain[words.start]);
    let ends_in_number = !is_evident && line.plain[words.end - 1].is_ascii_digit();
    !line.is_capital(words.start) && holds_timely(line, words, &SHIFTING)
        || !said.day && (holds_time || resembles_a_day(line, words))
        || !said.hour && ends_in_number
        || !(said.day && said.hour) && is_small && line.holds(words, &TIMELY)
}

/// What carries meaning and belongs to no part. Pieces that touch are one wish.
pub fn wishes(line: &Line) -> Vec<String> {
    let mut wishes: Vec<Range<usize>> = Vec::new();
    for piece in &line.pieces {
        let words = match piece.role {
            Role::Leftover | Role::Excuse => piece.all.clone(),
            Role::Remark | Role::Activity if !piece.words.is_empty() => piece.words.clone(),
            _ => continue,
        };
        match wishes.last_mut() {
            Some(last) if line.neighbours(&words)[0].is_some_and(|it| it.all.end == last.end) => last.end = words.end,
            _ => wishes.push(words),
        }
    }
    wishes.into_iter().map(|words| line.words(words)).collect()
}
