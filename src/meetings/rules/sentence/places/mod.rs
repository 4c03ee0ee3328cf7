//! Where it is: after a word such as "at" or 在, or known by its looks.

mod choice;
mod disguises;
mod extent;
mod shape;
pub mod unmarked;
pub mod venues;

use std::ops::Range;

pub use choice::settle;
pub use disguises::like_times;
use extent::{extent, opens_activity, opens_venue};
use venues::{AREAS, DISHES, ENDINGS, KNOWN, OWNERS, is_evident};

use super::line::{Line, Piece, Role, Site};
use super::people::Mentions;
use super::vocabulary::{GRAMMAR, WISHES};
use super::{Part, activities, leftovers};
use crate::language::phrases::Phrases;
use crate::meetings::rules::kind::{LINKS, REMOTE};
use crate::text::is_han;

/// Whatever follows one of these is a place.
static AT: Phrases = Phrases::new(
    "at|@|location|location:|place:|where:|venue:|在|地点|地点是|地点在|地点:|地点定在|地点就在|地方定在|地方在|地址|\
     地址:",
);
/// A proper name after one of these is.
static IN: Phrases = Phrases::new("in|inside|go to|going to|come to|head to|over to|trip to|去|去一趟|去趟|到|来");
/// Only what is evidently a place is one after these.
static ON: Phrases = Phrases::new("on|to|from|along");
static FROM: Phrases = Phrases::new("from");
/// These stay with the place.
static BESIDE: Phrases = Phrases::new("outside|outside of|in front of|by|behind|opposite|across from|next to");
static NEAR: Phrases = Phrases::new("near|around|close to|somewhere near|somewhere in|somewhere around");
pub static CUES: Phrases = Phrases::new("at|@|in|near|在|去|到|来|地点");
/// They only end like a cue.
static NO_CUES: Phrases = Phrases::new("现在|实在|正在|迟到|签到|收到|得到|想到|提到|回来|原来|本来|后来|未来");
static REFUSING: Phrases =
    Phrases::new("not|but|except|instead of|rather than|than|avoid|no|不|别|不要|不想|不是|除了");

pub fn claim_links(line: &mut Line) {
    for start in 0..line.len() {
        if line.starts(start, &LINKS) {
            let length = line.written[start..].iter().take_while(|it| it.is_ascii_graphic()).count();
            let marks = line.written[start..start + length].iter().rev().take_while(|it| ",.;!?)".contains(**it));
            let end = (start + length - marks.count()).max(start + 1);
            line.claim_all(Role::Place(Site::Link), start..end);
        }
    }
}

fn claim(line: &mut Line, cue: usize, words: Range<usize>) {
    if let Some(refusal) = line.before(cue, &REFUSING) {
        // An opening such as 不去食堂了 only says why the place is another.
        let is_opening = refusal == 0 && line.is_break(words.end) && !line.has(|piece| piece.all.start < cue);
        if is_opening {
            return line.claim_all(Role::Memory, refusal..words.end);
        }
        line.doubt(Part::Place, refusal..words.end);
    }
    let is_area = line.before(words.end, &AREAS).is_some() || line.starts(cue, &NEAR);
    line.claim(Role::Place(if is_area { Site::Area } else { Site::Venue }), cue..words.end, words);
}

pub fn claim_introduced(line: &mut Line, mentions: &Mentions) {
    for cue in 0..line.len() {
        if let Some(place) = introduced(line, mentions, cue) {
            claim(line, cue, place);
        }
    }
}

/// The words of the place, if a word that introduces one starts here.
fn introduced(line: &Line, mentions: &Mentions, cue: usize) -> Option<Range<usize>> {
    let cue_end = [&AT, &IN, &ON, &BESIDE, &NEAR].into_iter().filter_map(|cues| line.after(cue, cues)).max()?;
    let is_cue = |cues: &Phrases| line.after(cue, cues) == Some(cue_end);
    let start = line.skip(cue_end);
    if let Some(name) = quoted(line, start).filter(|_| is_cue(&AT)) {
        return Some(name);
    }
    let is_other_word = line.before(cue_end, &NO_CUES).is_some()
        || [&REMOTE, &KNOWN, &activities::TOPICS, &WISHES].iter().any(|words| line.after(cue, words) > Some(cue_end));
    let opens_other =
        line.starts(start, &REMOTE) || line.starts(start, &CUES) || leftovers::count_end(line, start).is_some();
    if is_other_word || line.is(start, |it| it == '的') || opens_other && !line.starts(start, &KNOWN) {
        return None;
    }
    let place = Some(extent(line, mentions, start)).filter(|place| !place.is_empty())?;
    let is_evident = is_evident(line, &place);
    let is_followed = line.is(start, is_han) && place.len() > 1 && opens_activity(line, line.skip(place.end));
    // 去吃饭 names no place, but 在聚福楼吃饭 does.
    if opens_activity(line, start) && !(is_evident && is_followed) {
        return None;
    }
    let name = line.after(start, &OWNERS).map_or(start, |end| line.skip(end));
    let is_proper = line.is_capital(name) && !mentions.starts_at(name) && !activities::starts(line, name);
    let is_place = if is_cue(&AT) {
        true
    } else if activities::is_in_remark(line, cue) {
        is_evident && !is_cue(&ON)
    } else if is_cue(&ON) {
        // "Bob from the office" says who he is.
        is_evident && (!is_cue(&FROM) || is_proper && line.ending_at(cue).is_some_and(|piece| piece.role == Role::Time))
    } else if is_cue(&NEAR) {
        !line.is_digit(start) && !line.starts(name, &GRAMMAR)
    } else {
        let is_whole_name = line.is(start, is_han) && place.len() > 2 && line.is_break(place.end);
        is_evident || is_followed || is_proper || is_whole_name && shape::is_name(line, &place)
    };
    is_place.then_some(if is_cue(&BESIDE) || is_cue(&NEAR) { cue } else { start }..place.end)
}

/// The words inside the quotation marks that open here.
fn quoted(line: &Line, at: usize) -> Option<Range<usize>> {
    let marks = [('"', '"'), ('“', '”'), ('「', '」')];
    let (_, closing) = marks.into_iter().find(|(opening, _)| line.is(at, |it| it == *opening))?;
    let words = at + 1..(at + 1..line.len()).find(|at| line.plain[*at] == closing)?;
    (line.is_free(&words) && line.is(words.start, char::is_alphanumeric)).then_some(words)
}

/// Ways to meet remotely, and venues that nothing introduces.
pub fn claim_evident(line: &mut Line, mentions: &Mentions) {
    for start in 0..line.len() {
        if let Some(end) = line.after(start, &REMOTE) {
            claim_remote(line, start..end);
        }
    }
    let mut start = 0;
    while start < line.len() {
        start = if !line.opens_word(start) {
            start + 1
        } else if let Some(end) = other_end(line, start) {
            end
        } else {
            claim_if_evident(line, mentions, extent(line, mentions, start))
        };
    }
}

/// The end of words that start here and cannot open a place.
fn other_end(line: &Line, start: usize) -> Option<usize> {
    let known = line.filler_end(start).max(line.after(start, &WISHES));
    let owned = line.after(start, &OWNERS).filter(|end| Some(*end) >= known).map(|end| line.skip(end));
    let is_owned = owned.is_some_and(|name| !leftovers::opens_other(line, name) || opens_venue(line, name));
    let other = activities::remark_end(line, start).or_else(|| activities::end(line, start)).or(known);
    other.filter(|_| !is_owned && !opens_venue(line, start))
}

/// Returns where to look on.
fn claim_if_evident(line: &mut Line, mentions: &Mentions, place: Range<usize>) -> usize {
    static ANY: Phrases = Phrases::new("a|an|some|个");
    static THAT: Phrases = Phrases::new("那家|那个|那边|这家|这边");
    let Range { start, end } = place;
    let name = line.after(start, &OWNERS).unwrap_or(start);
    let is_phrase = (name..end)
        .any(|at| line.starts(at, &GRAMMAR) && !extent::links(line, at) && !line.starts(at, &THAT))
        && !line.is_all(&place, &ENDINGS);
    let is_known = line.starts(start, &KNOWN);
    // 上岛咖啡见 names a café, and 重庆火锅 may be only a dish.
    let is_dish = line.before(end, &DISHES).is_some() && !opens_activity(line, end);
    if !is_known && (is_phrase || is_dish || is_title(line, &place) || !is_evident(line, &place)) {
        let is_passed = is_phrase || line.is(start, is_han);
        return if is_passed { end.max(start + 1) } else { line.word_end(start) };
    }
    // 老王徒弟咖啡馆. Only a chain or a plain word such as 公司 is surely no part of the name before it.
    let is_whole = is_known || name > start || line.after(start, &ENDINGS) == Some(end);
    let is_apart = start > 0 && line.plain[start - 1] == ' ' && is_han(line.plain[end - 1]);
    if line.ending_at(start).is_some_and(Piece::is_person) && !is_whole && !is_apart {
        line.doubt(Part::Person, place.clone());
    }
    // With nobody else named, the 老丁 of 老丁河边 may be who is meant.
    if mentions.starts_at(start) && !is_known && !line.has(Piece::is_person) {
        line.doubt(Part::Place, place.clone());
    }
    // "A meeting room" and "quiet restaurant" say only what kind of place.
    if let Some(any) = line.before(start, &ANY).or_else(|| line.before(start, &WISHES)).filter(|_| !is_known) {
        line.doubt(Part::Place, any..end);
    }
    claim(line, start, place);
    end
}

/// Whether the opening words only look like a venue: "Gym with Bob", "Exit interview".
fn is_title(line: &Line, words: &Range<usize>) -> bool {
    let is_kind = line.starting_at(words.end).is_some_and(Piece::is_person) && activities::is_kind(line, words);
    let is_one_word = !line.is(words.start, is_han) && line.word_end(words.start) == words.end;
    words.start == 0 && (is_kind || is_one_word && activities::starts(line, line.skip(words.end)))
}

fn claim_remote(line: &mut Line, name: Range<usize>) {
    static THROUGH: Phrases = Phrases::new(
        "on|over|via|by|using|through|in|at|on the|over the|在|用|通过|上|走|打|打个|回个|通个|通|开|开个",
    );
    static WHOLE: Phrases = Phrases::new("by phone|over the phone|on the phone|by telephone");
    static INSIDE: Phrases = Phrases::new("上|里");
    static GAMES: Phrases = Phrases::new("game|games|shopping");
    let cue = line.before(name.start, &THROUGH);
    // "About his phone", "video games" and 看视频 are not where one meets.
    let is_subject = activities::is_in_remark(line, name.start) || activities::follows_verb(line, name.start);
    if cue.is_none() && is_subject || line.starts(line.skip(name.end), &GAMES) {
        return;
    }
    let cue = cue.unwrap_or(name.start);
    let start = if line.starts(cue, &WHOLE) { cue } else { name.start };
    let number = line.skip(name.end);
    let has_number = (number..number + 3).all(|at| line.is_digit(at));
    let goes_on = |at: &usize| line.is_digit(*at) || line.is(*at, |it| " -".contains(it)) && line.is_digit(at + 1);
    let end = if has_number { (number..).find(|at| !goes_on(at)).unwrap_or(number) } else { name.end };
    if let Some(refusal) = line.before(cue, &REFUSING) {
        line.doubt(Part::Place, refusal..end);
    }
    line.claim(Role::Place(Site::Remote), cue..line.after(end, &INSIDE).unwrap_or(end), start..end);
}
