//! Whether words that have not been read could change who or when.

use std::ops::Range;

use super::line::{Line, Piece, Role, Site, TAKEN};
use super::people::Mentions;
use super::places::venues;
use super::vocabulary::*;
use super::{Part, activities, leftovers, numbers, times};
use crate::language::phrases::{Phrases, is_letter};
use crate::language::when::{self, Said};
use crate::text::is_han;

const DAYS: &str = "monday tuesday wednesday thursday friday saturday sunday today tomorrow tmrw tonight";
/// They could be the day, but not the hour.
static OCCASIONS: Phrases = Phrases::new("birthday|bday|anniversary|holiday|生日|date night");
static TOO: Phrases = Phrases::new("too");

fn words_of(line: &Line, range: &Range<usize>) -> Vec<String> {
    let words = line.plain[range.clone()].split(|it| !is_letter(*it) && !it.is_ascii_digit());
    words.filter(|word| !word.is_empty()).map(String::from_iter).collect()
}

/// Whether a list has one of the words, but for those that are known to say nothing about time.
fn holds_timely(line: &Line, range: &Range<usize>, list: &Phrases) -> bool {
    let mut text = line.plain.clone();
    for at in range.clone() {
        let harmless = [&TIMELESS, &venues::KNOWN].iter().filter_map(|words| words.after(&line.plain, at)).max();
        if let Some(end) = harmless.or_else(|| leftovers::a_little_end(&line.plain, at)) {
            text[at..end].fill(TAKEN);
        }
    }
    list.find(&text, range.clone()).is_some()
}

/// A mistyped day, or one such as "payday".
fn resembles_a_day(line: &Line, range: &Range<usize>) -> bool {
    let resembles = |word: &String| {
        let is_near = |day: &str| strsim::osa_distance(word, day) <= day.len() / 3;
        word.ends_with("day") && word.len() > 3 || DAYS.split(' ').any(is_near)
    };
    words_of(line, range).iter().any(resembles)
}

pub fn could_be_time(line: &Line, range: &Range<usize>) -> bool {
    holds_timely(line, range, &TIMELY) || resembles_a_day(line, range) || numbers::holds_bare(line, range)
}

/// Raises the doubts that the unread words call for. The less is said of the time, the more could be about it.
pub fn raise(line: &mut Line, mentions: &Mentions, said: Said) {
    for piece in line.pieces.clone() {
        let words = match piece.role {
            Role::Leftover | Role::Remark | Role::Activity => &piece.all,
            Role::Place(Site::Venue | Site::Area) => &piece.words,
            Role::Memory if !said.day => &piece.all,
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
    // "Zed too" adds somebody, and "too pricey" nobody.
    let ends_in_too = TOO.before(&line.plain, piece.all.end).is_some();
    let names_somebody = mentions.any_within(&piece.all) || line.holds(&piece.all, &SOMEBODY) || ends_in_too;
    match piece.role {
        Role::Leftover => touches || names_somebody,
        // "Family dinner" and "about his son" add nobody.
        _ => names_somebody && is_han(line.plain[piece.all.start]) && piece.role == Role::Activity,
    }
}

fn changes_time(line: &Line, piece: &Piece, said: Said) -> bool {
    let words = &piece.all;
    let is_kind = piece.role == Role::Activity;
    let is_relative =
        line.ending_at(words.start).is_some_and(Piece::is_person) && "'的".contains(line.plain[words.start]);
    let is_unknown = piece.role == Role::Leftover && !is_relative;
    // The Monday of "at noon to prepare for Monday".
    let has_time_as_subject = line.holds(words, &activities::TOPICS)
        && line.neighbours(words)[1].is_some_and(|next| next.role == Role::Time)
        && line.has(|other| other.role == Role::Time && other.all.end <= words.start);
    let changes_any_time = holds_timely(line, words, &SHIFTING)
        || piece.role != Role::Remark && holds_timely(line, words, &UNDOING)
        || !is_kind && line.holds(words, &LASTING)
        || has_time_as_subject
        || is_unknown && stands_by_the_time(line, words);
    let may_be_the_day = is_unknown || resembles_a_day(line, words) || holds_timely(line, words, &TIMELY);
    // Unknown words may be the activity, and so not a dinner.
    let may_be_the_kind = is_unknown && !line.has(|other| other.role == Role::Activity);
    let may_be_the_hour = may_be_the_kind
        || !is_kind && numbers::holds_bare(line, words)
        || is_rough_hour(line, words)
        || holds_timely(line, words, &TIMELY) && !line.holds(words, &OCCASIONS);
    changes_any_time || !said.day && may_be_the_day || !said.hour && may_be_the_hour
}

/// Whether the words touch the time, or open the request as in "no dinner" and "had dinner".
fn stands_by_the_time(line: &Line, words: &Range<usize>) -> bool {
    let [before, after] = line.neighbours(words).map(|piece| piece.map(|it| &it.role));
    [before, after].contains(&Some(&Role::Time)) || after == Some(&Role::Activity) && line.clause(words).start == 0
}

/// "For 8" is eight people or eight o'clock, and "eightish" is not read.
fn is_rough_hour(line: &Line, words: &Range<usize>) -> bool {
    static HOURS: Phrases = Phrases::new("for 5|for 6|for 7|for 8|for 9|for five|for six|for seven|for eight|for nine");
    let is_rough = |word: &String| word.strip_suffix("ish").is_some_and(|it| when::said(&format!("at {it}")).hour);
    HOURS.after(&line.plain, words.start) == Some(words.end) || words_of(line, words).iter().any(is_rough)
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
    let ends_in_number = !is_evident && (line.plain[words.end - 1].is_ascii_digit() || line.is_all(words, &NUMERALS));
    // "Friday 7 Main Street Grill".
    let follows_time = line.ending_at(words.start).is_some_and(|piece| piece.role == Role::Time);
    let opens_with_hour = follows_time && line.plain[words.start].is_ascii_digit();
    let ends_in_ordinal = !is_evident && ORDINALS.before(&line.plain, words.end).is_some();
    !line.is_capital(words.start) && holds_timely(line, words, &SHIFTING)
        || !said.day && (holds_time || ends_in_ordinal || resembles_a_day(line, words))
        || !said.hour && (ends_in_number || opens_with_hour)
        || !(said.day && said.hour) && is_small && line.holds(words, &TIMELY)
}
