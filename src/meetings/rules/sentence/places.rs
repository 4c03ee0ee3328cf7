//! Where it is: after a word such as "at" or 在, or known by its looks.

use std::ops::Range;

use super::line::{Line, Piece, Role, Site};
use super::people::Mentions;
use super::venues::{AREAS, ENDINGS, KNOWN, is_evident};
use super::vocabulary::{COURTESIES, FILLERS, GRAMMAR, MEETING, SHIFTING, SOMEBODY, TIMELY, UNDOING, WISHES};
use super::{Part, activities, leftovers};
use crate::language::phrases::{Phrases, is_letter};
use crate::meetings::rules::kind::{LINKS, REMOTE};
use crate::text::is_han;

/// Whatever follows one of these is a place.
static AT: Phrases =
    Phrases::new("at|@|location:|place:|where:|venue:|在|地点|地点是|地点在|地点:|地点定在|地址:|定在|就在");
/// These have other uses too.
static TOWARDS: Phrases = Phrases::new("in|to|on|inside|去|到|来");
/// These stay with the place.
static BESIDE: Phrases = Phrases::new("outside|outside of|in front of|by|behind|opposite|across from|next to");
static NEAR: Phrases = Phrases::new("near|around|close to|somewhere near|somewhere in|somewhere around");
pub static CUES: Phrases = Phrases::new("at|@|in|near|在|去|到|来|地点");
/// The cue is the end of another word.
static NO_CUES: Phrases = Phrases::new("现在|实在|正在|迟到|签到|收到|得到|想到|提到|过去|回来|原来|本来|后来|未来");
static BEFORE_REMOTE: Phrases =
    Phrases::new("on|over|via|by|using|through|in|at|on the|over the|在|用|通过|上|走|打|打个|通个|开|开个");
static AFTER_REMOTE: Phrases = Phrases::new("上|里");
static CALLS: Phrases = Phrases::new("call|ring");

/// They end a place, unless a capital shows that they belong to its name.
static ENDERS: Phrases = Phrases::new(
    "for|to|with|w/|w|at|@|about|re|regarding|under|or|but|then|from|as|since|not|instead|please|pls|plz|thanks|thx|\
     maybe|i|we|he|she|they|it|is|let's|lets|bring|\
     一起|一块|顺便|好好|跟|给|帮|请|约|找|叫|或|还是|然后|再|人均|预算|怎么样|如何|好吗|行吗|可以|就|走起|订|等|吧|啊|呀|呗|吗|哈",
);
/// They go on with the place only if more of a place follows.
static LINKING: Phrases = Phrases::new("on|in|near|by|and|off|opposite|outside|around|next to|of");
static BEFORE_PERSON: Phrases = Phrases::new("和|与|同|带|陪");
static OWNERS: Phrases = Phrases::new("the|a|my|our|your|his|her|their|that|我|我们|咱们|你|你们|他|她|他们|她们");
static REFUSING: Phrases =
    Phrases::new("not|but|except|instead of|rather than|than|avoid|no|不|别|不要|不想|不是|除了");
static OTHERWISE: Phrases = Phrases::new("or|then|elsewhere|somewhere else|或|还是|然后|再去|换个地方|别的地方");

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

/// The words of the place that starts here.
fn extent(line: &Line, start: usize, is_name: impl Fn(usize) -> bool) -> Range<usize> {
    let known = |at: usize| (start..at).any(|from| line.after(from, &KNOWN).is_some_and(|end| end > at));
    let is_capitalised = |at: usize| (start..at).any(|at| line.is_capital(at));
    let stops = |at: usize| {
        let so_far = start..line.skip_back(at);
        if known(at) || line.starts(at, &KNOWN) || line.is_capital(at) && line.word_end(at) > at + 1 {
            return false;
        }
        if let Some(end) = line.after(at, &LINKING) {
            let next = line.skip(end);
            let more = line.stretch(next, |at| line.starts(at, &ENDERS));
            let is_name = !is_capitalised(at) && !line.starts(next, &GRAMMAR) && !leftovers::opens_other(line, next);
            return more.is_empty()
                || !(line.is_capital(next) || line.is_digit(next) || is_name || is_evident(line, &more));
        }
        if line.is(at, is_han) {
            let person = line.after(at, &BEFORE_PERSON).is_some_and(|end| is_name(end) || is_evident(line, &so_far));
            let is_venue = activities::kind_end(line, at).is_some_and(|end| line.starts(end, &ENDINGS));
            let is_early = at < start + 2 && !is_evident(line, &so_far);
            let ends_name = line.after(at.max(1) - 1, &ENDINGS).is_some_and(|end| end > at);
            let other = activities::starts_verb(line, at) || line.starts(at, &MEETING) || line.starts(at, &ENDERS);
            return person || other && !is_venue && !is_early && !ends_name || leftovers::count_end(line, at).is_some();
        }
        let is_activity = activities::starts(line, at) && line.is(at.max(1) - 1, is_han);
        let after_name = is_capitalised(at) && !line.is_capital(at) && line.is(at, is_letter);
        let is_other = after_name && leftovers::opens_other(line, at) && !line.starts(at, &ENDINGS);
        is_activity
            || is_other
            || [&ENDERS, &SHIFTING, &UNDOING].iter().any(|words| line.starts(at, words))
            || leftovers::count_end(line, at).is_some()
    };
    let place = line.stretch(start, stops);
    let has_tail = place.len() > 1 && line.plain[place.end - 1] == '的';
    start..place.end - usize::from(has_tail)
}

fn claim(line: &mut Line, cue: usize, words: Range<usize>) {
    let is_area = AREAS.before(&line.plain, words.end).is_some() || line.starts(cue, &NEAR);
    line.claim(Role::Place(if is_area { Site::Area } else { Site::Venue }), cue..words.end, words);
}

/// Whether a verb starts here, and not a venue such as 健身房.
fn opens_activity(line: &Line, at: usize) -> bool {
    let is_venue = activities::kind_end(line, at).is_some_and(|end| line.starts(line.skip(end), &ENDINGS));
    (activities::starts_verb(line, at) || line.starts(at, &MEETING)) && !is_venue && !line.starts(at, &KNOWN)
}

pub fn claim_introduced(line: &mut Line, mentions: &Mentions) {
    for cue in 0..line.len() {
        let cues = [&AT, &TOWARDS, &BESIDE, &NEAR].into_iter().filter_map(|cues| line.after(cue, cues));
        let Some(cue_end) = cues.max() else { continue };
        let start = line.skip(cue_end);
        let is_other = line.before(cue_end, &NO_CUES).is_some()
            || [&REMOTE, &CUES].iter().any(|words| line.starts(start, words)) && !line.starts(start, &KNOWN)
            || line.starts(cue, &REMOTE)
            || line.starts(cue, &KNOWN)
            || opens_activity(line, start)
            || leftovers::count_end(line, start).is_some();
        let place = extent(line, start, |at| mentions.starts_at(at));
        if is_other || place.is_empty() {
            continue;
        }
        let is_followed = opens_activity(line, line.skip(place.end)) && line.is(start, is_han) && place.len() > 1;
        let name = line.after(start, &OWNERS).map_or(start, |end| line.skip(end));
        let is_proper = line.is_capital(name) && !mentions.starts_at(name) && !activities::starts(line, name);
        let opens_remark = line.before(cue_end, &activities::TOPICS).is_some_and(|topic| topic < cue)
            || line.after(cue, &activities::TOPICS).is_some_and(|end| end > cue_end);
        let is_plain = is_evident(line, &place) || is_followed || is_proper || line.before(place.end, &AREAS).is_some();
        let is_area = line.starts(cue, &NEAR) && !line.is_digit(start) && !line.starts(name, &GRAMMAR);
        if line.after(cue, &AT) == Some(cue_end) {
            claim(line, cue, place.clone());
        } else if (is_plain || is_area) && !opens_remark {
            let stays = line.starts(cue, &BESIDE) || line.starts(cue, &NEAR);
            claim(line, cue, if stays { cue } else { start }..place.end);
        } else {
            continue;
        }
        if line.before(cue, &REFUSING).is_some() {
            line.doubt(Part::Place, line.before(cue, &REFUSING).unwrap_or(cue)..place.end);
        }
    }
}

/// Ways to meet remotely, and venues that nothing introduces.
pub fn claim_evident(line: &mut Line) {
    for start in 0..line.len() {
        if let Some(end) = line.after(start, &REMOTE) {
            claim_remote(line, start..end);
        }
    }
    let mut start = 0;
    while start < line.len() {
        let is_known = line.starts(start, &KNOWN);
        let is_owned = line.starts(start, &OWNERS);
        let other = FILLERS.iter().chain(&[&activities::TOPICS, &WISHES]).filter_map(|it| line.after(start, it)).max();
        let is_venue = activities::kind_end(line, start).is_some_and(|end| line.starts(line.skip(end), &ENDINGS));
        let activity = activities::end(line, start).filter(|_| !is_venue && !is_known);
        let place = extent(line, start, |_| false);
        let name = line.after(start, &OWNERS).map_or(start, |end| line.skip(end));
        let is_plain = is_evident(line, &place) || place.len() > 2 && line.before(place.end, &AREAS).is_some();
        let is_phrase = if is_owned {
            other > Some(name) || leftovers::opens_other(line, name) && !line.starts(name, &ENDINGS)
        } else {
            other.is_some()
        };
        let has_grammar = (name..place.end)
            .any(|at| line.starts(at, &GRAMMAR) && !line.starts(at, &LINKING) && line.plain[at] != '的');
        let is_chain = is_known && (is_plain || line.after(start, &KNOWN) == Some(place.end) || place.len() < 20);
        if line.opens_word(start) && activity.is_none() && (is_chain || is_plain && !is_phrase && !has_grammar) {
            // Only a chain or a single word is surely no part of the name before it.
            let follows_person = line.ending_at(start).is_some_and(Piece::is_person);
            let is_whole = is_known || is_owned || line.after(start, &ENDINGS) == Some(place.end);
            if follows_person && !is_whole && line.holds(&place, &SOMEBODY)
                || follows_person && line.plain[start] == '的'
            {
                line.doubt(Part::Person, place.clone());
            }
            claim(line, start, place.clone());
            start = place.end;
        } else if line.opens_word(start) && other.is_none() && activity.is_none() && has_grammar {
            start = place.end.max(start + 1);
        } else {
            start = activities::remark_end(line, start).or(activity).or(other).unwrap_or(line.word_end(start));
        }
    }
}

fn claim_remote(line: &mut Line, name: Range<usize>) {
    static BY: Phrases = Phrases::new("by phone|over the phone|on the phone|by telephone");
    let cue = line.before(name.start, &BEFORE_REMOTE).unwrap_or(name.start);
    let start = if line.starts(cue, &BY) { cue } else { name.start };
    let number = line.skip(name.end);
    let has_number = (number..number + 3).all(|at| line.is_digit(at));
    let goes_on = |at: &usize| line.is_digit(*at) || line.is(*at, |it| " -".contains(it)) && line.is_digit(at + 1);
    let end = if has_number { (number..).find(|at| !goes_on(at)).unwrap_or(number) } else { name.end };
    // "Video games" and 看视频 are things to do.
    let is_object = cue == name.start && activities::follows_verb(line, cue);
    if !is_object {
        line.claim(Role::Place(Site::Remote), cue..line.after(end, &AFTER_REMOTE).unwrap_or(end), start..end);
    }
}

/// With no other place, a leftover that stands where a place would. It is asked about unless it looks like a name.
pub fn claim_leftover(line: &mut Line, mentions: &Mentions) {
    if line.has(|piece| matches!(piece.role, Role::Place(Site::Venue | Site::Remote | Site::Link))) {
        return;
    }
    let could_be = |piece: &Piece| {
        let is_other = [&GRAMMAR, &SHIFTING, &UNDOING, &SOMEBODY, &WISHES].iter().any(|it| line.holds(&piece.all, it));
        let follows_person = line.ending_at(piece.all.start).is_some_and(Piece::is_person);
        let is_word = piece.all.len() > 1 && line.plain[piece.all.clone()].iter().any(|it| it.is_alphabetic());
        let is_name = mentions.any_within(&piece.all) && !line.plain[piece.all.clone()].contains(&'\'');
        piece.role == Role::Leftover && piece.all.start > 0 && is_word && !is_other && !follows_person && !is_name
    };
    let candidates = line.those(could_be);
    let is_named = |piece: &&Piece| {
        let Range { start, end } = piece.all;
        let is_followed = line.neighbours(&piece.all)[1].is_some_and(|next| next.role == Role::Activity)
            || MEETING.after(&line.plain, end).is_some();
        let is_possessive = line.plain[..end].ends_with(&['\'', 's']);
        let is_chinese_name = is_followed && piece.all.len() <= 8 && is_han(line.plain[end - 1]);
        (line.is_capital(start) || is_possessive || is_chinese_name) && !line.holds(&piece.all, &TIMELY)
    };
    let named: Vec<_> = candidates.iter().filter(is_named).collect();
    match (&named[..], &candidates[..]) {
        ([place], _) => line.claim_all(Role::Place(Site::Venue), place.all.clone()),
        (_, [.., place]) if !line.has(Piece::is_place) && !leftovers::could_be_time(line, &place.all) => {
            line.doubt(Part::Place, place.all.clone());
            line.claim_all(Role::Place(Site::Venue), place.all.clone());
        }
        _ => {}
    }
}

/// The place, of all that were named. An area beside a venue becomes a wish.
pub fn settle(line: &mut Line, title: Option<&str>) -> Option<String> {
    let is_area = |piece: &Piece| piece.role == Role::Place(Site::Area);
    if line.has(|piece| piece.is_place() && !is_area(piece)) {
        for area in line.those(is_area) {
            line.claim(Role::Remark, area.all, area.words);
        }
    }
    let places = line.those(Piece::is_place);
    for place in &places {
        question(line, place, title.is_some());
    }
    let Some((first, others)) = places.split_first() else {
        let is_call = line.has(|piece| piece.role == Role::Activity && line.holds(&piece.all, &CALLS));
        return is_call.then(|| "by phone".to_owned());
    };
    let is_remote = |piece: &Piece| matches!(piece.role, Role::Place(Site::Remote | Site::Link));
    let mut words = line.words(first.words.clone());
    let mut last = first;
    for other in others {
        let between = line.plain[last.all.end..other.all.start].to_vec();
        let is_next = between.iter().all(|it| " ,:()".contains(*it)) && !line.holds(&other.all, &NEAR);
        let is_part = is_next || line.holds(&other.words, &super::venues::NUMBERED) || is_remote(other);
        if is_remote(first) != is_remote(other) || !is_part {
            line.doubt(Part::Place, other.words.clone());
        }
        words += if between.contains(&',') || !is_next { ", " } else { " " };
        words += &line.words(other.words.clone());
        last = other;
    }
    Some(words)
}

/// Asks about a place that may be cut short, hold other words or be one of two.
fn question(line: &mut Line, place: &Piece, has_title: bool) {
    let Range { start, end } = place.words;
    let touching =
        line.neighbours(&place.all).into_iter().flatten().find(|piece| piece.role == Role::Leftover).cloned();
    let refused = line.pieces.iter().find(|piece| piece.role == Role::Leftover && line.holds(&piece.all, &OTHERWISE));
    if let Some(other) = touching.or(refused.cloned()) {
        line.doubt(Part::Place, other.all.start.min(start)..other.all.end.max(end));
    }
    if place.role != Role::Place(Site::Venue) {
        return;
    }
    let next = line.starting_at(end).filter(|next| next.role == Role::Activity && next.all.start == end);
    let is_cut = next.is_some_and(|next| is_evident(line, &next.all)) && !is_evident(line, &place.words);
    let is_unsure = if is_evident(line, &place.words) {
        false
    } else if is_han(line.plain[end - 1]) {
        let is_closed = has_title || MEETING.after(&line.plain, end).is_some();
        let has_tail = KNOWN.find(&line.plain, start..end).is_some() && !is_closed;
        has_tail || !is_closed && end - start > 3 || line.holds(&place.words, &REFUSING)
    } else {
        let last = (start..end).rev().take_while(|at| line.plain[*at] != ' ').last().unwrap_or(start);
        let is_small_tail = last > start && !line.is_capital(last) && is_letter(line.plain[last]);
        let is_mixed = line.is_capital(start) || KNOWN.after(&line.plain, start).is_some_and(|known| known + 1 == last);
        let ends_in_kind = activities::is_kind(line, last..end) && !has_title;
        is_small_tail && (is_mixed || ends_in_kind) || COURTESIES.before(&line.plain, end).is_some()
    };
    if is_cut || is_unsure {
        line.doubt(Part::Place, place.words.clone());
    }
}
