//! A length that is said apart from the time: "30 min catch up", 半小时就够.

use std::ops::Range;

use crate::language::phrases::Phrases;
use crate::language::when;
use crate::meetings::rules::sentence::Part;
use crate::meetings::rules::sentence::line::{Line, Role};
use crate::meetings::rules::sentence::vocabulary::{NUMERALS, WEEK};

pub static UNITS: Phrases =
    Phrases::new("m|min|mins|minute|minutes|h|hr|hrs|hour|hours|hour and a half|分钟|小时|钟头|个钟|刻钟");
static BEFORE_AMOUNT: Phrases = Phrases::new("a|an|half|quarter|fifteen|twenty|thirty|forty|ninety|半|俩");
/// Beside an amount, they make it a distance and no length.
static BEFORE_DISTANCE: Phrases = Phrases::new("in|in about|in like|within|after|by|every|过|再过|提前|推迟|晚|早|每");
static AFTER_DISTANCE: Phrases = Phrases::new(
    "later|earlier|early|late|before|after|from now|past|ago|away|walk from|drive|后|以后|之后|前|以前|之前|内",
);
static BEFORE_LENGTH: Phrases = Phrases::new("for|for about|for around|for just|about|around|lasting|~");

pub fn claim(line: &mut Line, hidden: &[Range<usize>]) {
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
    // In the south, 半个钟 is 半个钟头.
    let minutes = |words: String| when::length(&if words.ends_with("个钟") { words + "头" } else { words }).ok();
    let with_minutes = |end: usize| if line.is_digit(end) { line.word_end(end) } else { end };
    ends.map(with_minutes)
        .filter(|end| line.is_free(&(start..*end)))
        .find_map(|end| Some((end, minutes(line.words(start..end))?)))
}

pub fn settle(line: &mut Line) -> Option<u32> {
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
