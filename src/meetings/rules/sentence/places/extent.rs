//! Where the words of a place end.

use std::ops::Range;

use super::venues::{ENDINGS, KNOWN, OWNERS, is_evident};
use crate::language::phrases::{Phrases, is_letter};
use crate::meetings::rules::sentence::line::Line;
use crate::meetings::rules::sentence::people::Mentions;
use crate::meetings::rules::sentence::vocabulary::{COURTESIES, GRAMMAR, MEETING, SHIFTING, UNDOING};
use crate::meetings::rules::sentence::{activities, leftovers};
use crate::text::is_han;

/// In characters. What follows is left over, and so asked about.
const LONGEST: usize = 64;
/// They end a place, unless a capital shows that they belong to its name.
static ENDERS: Phrases = Phrases::new(
    "w/|w|+|@|regarding|under|then|since|let's|lets|bring|im|hes|shes|need|gotta|wanna|\
     一起|一块|顺便|好好|简单|单独|当面|跟|给|帮|请|约|找|叫|或|还是|然后|再|人均|预算|可以|就|订|等",
);
/// They go on with the place only if more of a place follows.
static LINKING: Phrases = Phrases::new("on|in|near|by|and|off|opposite|outside|around|next to|across from|of|的");
/// They end it before a name, and not in 协和医院.
static BEFORE_PERSON: Phrases = Phrases::new("和|与|同|带|陪");

pub fn links(line: &Line, at: usize) -> bool {
    line.starts(at, &LINKING)
}

/// Whether a name starts here that begins like an activity: 健身房, "tennis court".
pub fn opens_venue(line: &Line, at: usize) -> bool {
    static ROOMS: Phrases = Phrases::new("室|厅|场|馆|房|区|中心|基地");
    let verb = activities::plain_verb_end(line, at).filter(|end| *end > at + 1 && line.starts(*end, &ROOMS));
    // The 吃 of 吃小吃 and 吃湖南菜 opens no name, but the 谈 of 洽谈室 is in one.
    let kind = activities::kind_end(line, at).filter(|end| *end > at + 1 || line.starts(*end, &ROOMS)).max(verb);
    let is_word = |next: usize| line.starts(next, &ENDINGS);
    // "Pizza Palace", unless it opens the sentence.
    let is_name = |next: usize| {
        at > 0
            && line.is_capital(at)
            && line.is_capital(next)
            && line.is(next, is_letter)
            && !leftovers::opens_other(line, next)
    };
    kind.is_some_and(|end| is_word(line.skip(end)) || is_name(line.skip(end)))
        || line.starts(at, &KNOWN)
        || line.after(at, &ENDINGS) > kind.max(Some(at + 1))
}

pub fn opens_activity(line: &Line, at: usize) -> bool {
    (activities::starts_verb(line, at) || line.starts(at, &MEETING)) && !opens_venue(line, at)
}

/// The words of the place that starts here.
pub fn extent(line: &Line, mentions: &Mentions, start: usize) -> Range<usize> {
    let mut end = start;
    let mut at = start;
    while !line.is_stop(at) && at < start + LONGEST {
        let Some(next) = step(line, mentions, start..end, at) else { break };
        end = next;
        at = if line.is_break(end) { end } else { line.skip(end) };
    }
    start..end
}

/// The end of the words at `at` if they go on with the place so far.
fn step(line: &Line, mentions: &Mentions, so_far: Range<usize>, at: usize) -> Option<usize> {
    let word_end = line.word_end(at);
    if let Some(end) = line.after(at, &KNOWN).or_else(|| line.after(at, &ENDINGS).filter(|end| *end > at + 1)) {
        return Some(end.max(word_end));
    }
    if so_far.is_empty() || line.is_capital(at) && word_end > at + 1 {
        return Some(word_end);
    }
    let is_proper = so_far.clone().any(|at| line.is_capital(at));
    if let Some(link) = line.after(at, &LINKING) {
        return linked(line, mentions, line.skip(link), is_proper);
    }
    let is_other = if line.is(at, is_han) {
        ends_chinese(line, mentions, &so_far, at)
    } else {
        let follows_a_name = is_proper && !line.is_capital(at) || line.is(so_far.end - 1, is_han);
        let is_adverb = line.plain[..word_end].ends_with(&['l', 'y']);
        line.is(at, is_letter) && (follows_a_name && leftovers::opens_other(line, at) || is_adverb)
            || [&ENDERS, &GRAMMAR, &COURTESIES, &SHIFTING, &UNDOING].iter().any(|words| line.starts(at, words))
    };
    (!is_other && leftovers::count_end(line, at).is_none()).then_some(word_end)
}

/// The end of the "Main" of "Starbucks on Main". A name in capitals does not go on with plain words.
fn linked(line: &Line, mentions: &Mentions, start: usize, is_proper: bool) -> Option<usize> {
    let name = line.after(start, &OWNERS).map_or(start, |end| line.skip(end));
    if line.is_stop(name) || line.starts(name, &ENDERS) || opens_activity(line, name) {
        return None;
    }
    let more = extent(line, mentions, name);
    if activities::is_kind(line, &more) && line.is(name, is_han) {
        return None;
    }
    let is_plain = !is_proper && name == start && !line.starts(name, &GRAMMAR) && !leftovers::opens_other(line, name);
    (line.is_capital(name) || line.is_digit(name) || is_plain || is_evident(line, &more)).then_some(more.end)
}

fn ends_chinese(line: &Line, mentions: &Mentions, so_far: &Range<usize>, at: usize) -> bool {
    static MOVING: Phrases = Phrases::new("来|去");
    let is_whole = is_evident(line, so_far);
    let opens_person = line.after(at, &BEFORE_PERSON).is_some_and(|name| mentions.starts_at(name) || is_whole);
    let opens_other = opens_activity(line, at) || line.starts(at, &ENDERS) || line.starts(at, &COURTESIES);
    let is_inside_ending = (so_far.start..at).rev().take(2).any(|from| line.after(from, &ENDINGS) > Some(at));
    opens_person
        || is_whole && line.starts(at, &MOVING)
        || opens_other && (is_whole || so_far.len() > 1) && !is_inside_ending
}
