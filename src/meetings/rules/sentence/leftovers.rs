//! The words that no part has claimed: which are dropped, and which are wishes.

use std::ops::Range;

use super::activities;
use super::line::{Line, Role, TAKEN};
use super::vocabulary::*;
use crate::language::phrases::Phrases;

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

/// The end of a 一点 that means "a little".
pub fn a_little_end(text: &[char], at: usize) -> Option<usize> {
    A_LITTLE.after(text, at).filter(|_| QUALITIES.before(text, at).is_some())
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
        let wish = count_end(line, at).max(line.after(at, &WISHES)).max(a_little_end(&line.free, at));
        let other = [&UNDOING, &SHIFTING, &SOMEBODY].iter().filter_map(|words| line.after(at, words)).max();
        let end = filler.max(wish).max(other).unwrap_or(line.word_end(at)).min(stretch.end);
        if filler.is_none() || filler < wish.max(other) {
            is_harmless &= wish.is_some() && wish >= other;
            telling = Some(telling.map_or(at, |words| words.start)..end);
        }
        at = line.skip(end);
    }
    let Some(mut words) = telling else { return line.claim_all(Role::Filler, stretch) };
    // The 的 of 老王的儿子 shows whose.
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

/// What carries meaning and belongs to no part. Pieces that touch are one wish.
pub fn wishes(line: &Line) -> Vec<String> {
    let mut wishes: Vec<Range<usize>> = Vec::new();
    for piece in &line.pieces {
        let words = match piece.role {
            Role::Leftover | Role::Excuse | Role::Memory => piece.all.clone(),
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
