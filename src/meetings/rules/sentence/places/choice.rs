//! One place out of those that were named, and whether to ask about it.

use std::ops::Range;

use super::shape;
use super::venues::{ENDINGS, KNOWN, NUMBERED, is_evident};
use crate::language::phrases::{Phrases, is_letter};
use crate::meetings::rules::sentence::line::{Line, Piece, Role, Site};
use crate::meetings::rules::sentence::vocabulary::{GRAMMAR, MEETING, OTHERWISE, WISHES};
use crate::meetings::rules::sentence::{Part, activities};
use crate::text::is_han;

static CALLS: Phrases = Phrases::new("call|ring");
/// They say less than the name of a service does.
static ONLINE: Phrases =
    Phrases::new("online|remote|virtual|video|video call|线上|线上会|线上会议|远程|视频|视频会|视频会议|语音");

fn is_remote(piece: &Piece) -> bool {
    matches!(piece.role, Role::Place(Site::Remote | Site::Link))
}

/// An area beside a venue becomes a wish, and the parts of an address are joined.
pub fn settle(line: &mut Line) -> Option<String> {
    let is_area = |piece: &Piece| piece.role == Role::Place(Site::Area);
    if line.has(|piece| piece.is_place() && !is_area(piece)) {
        for area in line.those(is_area) {
            line.claim(Role::Remark, area.all, area.words);
        }
    }
    let is_vague = |piece: &Piece| piece.is_place() && line.is_all(&piece.words, &ONLINE);
    if line.has(|piece| is_remote(piece) && !is_vague(piece)) {
        for vague in line.those(is_vague) {
            line.claim_all(Role::Filler, vague.all);
        }
    }
    let is_call = line.has(|piece| piece.role == Role::Activity && line.holds(&piece.all, &CALLS));
    let places = line.those(Piece::is_place);
    for place in &places {
        if let Some(other) = disturbance(line, place) {
            line.doubt(Part::Place, other.start.min(place.words.start)..other.end.max(place.words.end));
        } else if place.role == Role::Place(Site::Venue) && (is_call || is_unsure(line, &place.words)) {
            line.doubt(Part::Place, place.words.clone());
        }
    }
    let Some(first) = places.first() else { return implied(line, is_call) };
    let mut words = line.words(first.words.clone());
    for (last, next) in places.iter().zip(&places[1..]) {
        let between = &line.plain[last.all.end..next.all.start];
        let is_beside = between.iter().all(|it| " ,:()".contains(*it));
        words += if between.contains(&',') || !is_beside { ", " } else { " " };
        let is_linked = is_beside && !between.contains(&',') && !is_remote(next);
        words += &line.words(if is_linked { next.all.clone() } else { next.words.clone() });
        let is_a_part = is_beside || line.holds(&next.words, &NUMBERED) || next.role == Role::Place(Site::Link);
        // "At halftime at Gate 6" is no address.
        let is_a_part =
            is_a_part && (is_remote(last) || line.is_capital(last.words.start) || is_evident(line, &last.words));
        if is_remote(first) != is_remote(next) || !is_a_part {
            line.doubt(Part::Place, first.words.start..next.words.end);
        }
    }
    Some(words)
}

/// "Call Alice" is by phone, 爬香山 on that hill, and 吃海底捞 at that chain.
fn implied(line: &Line, is_call: bool) -> Option<String> {
    static ROAMING: Phrases = Phrases::new("爬|逛|逛逛|参观");
    static EATING: Phrases = Phrases::new("吃|喝|吃个|吃顿");
    let object = |piece: &Piece| {
        let after = |verbs: &Phrases| Some(verbs.after(&line.plain, piece.all.start)?..piece.all.end);
        after(&ROAMING).or_else(|| after(&EATING).filter(|words| line.is_all(words, &KNOWN)))
    };
    let activities = line.pieces.iter().filter(|piece| piece.role == Role::Activity);
    let sight = activities.filter_map(object).find(|words| !line.is_all(words, &ENDINGS) && is_evident(line, words));
    let is_chinese = line.plain.iter().copied().any(is_han);
    let phone = if is_chinese { "电话" } else { "by phone" };
    sight.map(|words| line.words(words)).or(is_call.then(|| phone.to_owned()))
}

/// Unread words that touch the place, offer another, or say that it is only where the writer is.
fn disturbance(line: &Line, place: &Piece) -> Option<Range<usize>> {
    static WRITER: Phrases = Phrases::new("i'm|im|i am|we're|我");
    // Words between the person and "at" are asked about as a part of the person.
    let is_taken =
        |piece: &Piece| place.all != place.words && line.neighbours(&piece.all)[0].is_some_and(Piece::is_person);
    let [before, after] = line.neighbours(&place.all).map(|piece| piece.filter(|it| it.role == Role::Leftover));
    // The 啤酒 of 啤酒节广场 is no activity.
    let is_bare = place.all == place.words && !line.is_all(&place.words, &KNOWN) && !is_remote(place);
    let head = line
        .ending_at(place.all.start)
        .filter(|piece| is_bare && piece.role == Role::Activity && piece.all.end == place.all.start);
    // Nor is the Burger of "Burger & Lobster".
    let head = head.or(line.neighbours(&place.all)[0].filter(|piece| {
        let is_second = line.has(|other| other.role == Role::Activity && other.all.end <= piece.all.start);
        place.all == place.words && piece.role == Role::Activity && is_second && line.is_capital(piece.all.start)
    }));
    let touching = before.filter(|piece| !is_taken(piece)).or(after).or(head);
    let other = line.pieces.iter().find(|piece| piece.role == Role::Leftover && line.holds(&piece.all, &OTHERWISE));
    let clause = line.clause(&place.all);
    let is_request =
        line.has(|piece| clause.contains(&piece.all.start) && (piece.is_person() || piece.role == Role::Activity));
    let is_whereabouts =
        WRITER.after(&line.plain, line.skip(clause.start)).is_some() && clause.start == 0 && !is_request;
    touching.or(other).map(|piece| piece.all.clone()).or(is_whereabouts.then_some(clause))
}

/// Whether the words may be cut short, or hold more than the place.
fn is_unsure(line: &Line, words: &Range<usize>) -> bool {
    static UNSETTLED: Phrases = Phrases::new(
        "tbd|tbc|somewhere|anywhere|wherever|choice|find|pick|choose|decide|some place|\
         待定|再定|再说|随便|随意|你定|他定|她定|都行|哪|找|的地方|个地方",
    );
    let is_chinese = is_han(line.plain[words.end - 1]) || is_han(line.plain[words.start]);
    let is_unsure = if is_chinese { is_unsure_chinese } else { is_unsure_english };
    static IDIOMS: Phrases =
        Phrases::new("best|worst|least|most|last|first|all|once|any rate|short notice|request|convenience");
    let is_idiom = IDIOMS.before(&line.plain, words.end).is_some();
    (is_idiom || line.holds(words, &UNSETTLED)) && !line.is_capital(words.start) || is_unsure(line, words)
}

fn is_unsure_chinese(line: &Line, words: &Range<usize>) -> bool {
    static PLAIN_VERBS: Phrases = Phrases::new("吃|喝|聊");
    static PASTIMES: Phrases = Phrases::new("烧烤|火锅|烤肉|烤鱼");
    let Range { start, end } = *words;
    let is_evident = is_evident(line, words);
    let activity = line.starting_at(end).filter(|next| next.role == Role::Activity && next.all.start == end);
    // The 涮 of 南门涮肉吃饭 is no verb.
    let is_cut = activity.is_some_and(|next| {
        let rest = end + 1..next.all.end;
        let has_second_verb = line.holds(&rest, &MEETING) || line.holds(&rest, &PLAIN_VERBS);
        let ends_as_a_venue =
            (!is_evident || !activities::is_plain_verb(line, end)) && ENDINGS.before(&line.plain, rest.end).is_some();
        PLAIN_VERBS.after(&line.plain, end).is_none() && has_second_verb || ends_as_a_venue
    });
    let is_closed = line.has(|piece| piece.role == Role::Activity) || MEETING.after(&line.plain, end).is_some();
    // 在公园烧烤 is in a park, and 在木屋烧烤 at a restaurant.
    let dish = PASTIMES.before(&line.plain, end).filter(|_| !line.is_all(words, &KNOWN));
    let may_be_activity = dish.is_some_and(|dish| super::is_evident(line, &(start..dish)));
    let has_tail = !is_evident
        && is_han(line.plain[end - 1])
        && (shape::has_room_for_verb(line, words) || line.holds(words, &GRAMMAR));
    let holds_more = line.plain[start + 1..end].contains(&'在') || !is_evident && shape::holds_verb(line, words);
    let ends_on_a_guess = is_cut || shape::has_loose_tail(line, words) || shape::may_end_in_verb(line, words);
    holds_more || ends_on_a_guess || !is_closed && (may_be_activity || has_tail)
}

fn is_unsure_english(line: &Line, words: &Range<usize>) -> bool {
    static PLAIN_VENUES: Phrases = Phrases::new(
        "office|gym|library|home|hq|canteen|cafeteria|pub|park|pool|lab|campus|beach|onsite|livehouse|school|church|reception|mine|yours",
    );
    let Range { start, end } = *words;
    let last = (start..end).rev().take_while(|at| line.plain[*at] != ' ').last().unwrap_or(start);
    if is_evident(line, words) {
        // What is left of "at 21 Club" or "a quiet place" names nothing.
        return line.is_all(words, &ENDINGS) && !line.is_all(words, &PLAIN_VENUES);
    }
    let has_small_tail = last > start && !line.is_capital(last) && is_letter(line.plain[last]);
    let opens_with_name =
        line.is_capital(start) || KNOWN.after(&line.plain, start).is_some_and(|name| name + 1 == last);
    let ends_in_kind = activities::is_kind(line, &(last..end)) && !line.has(|piece| piece.role == Role::Activity);
    let ends_in_remark = shape::is_remark(line, &(start + 1..end)) || line.holds(&(start + 1..end), &WISHES);
    has_small_tail && (opens_with_name || ends_in_kind || ends_in_remark)
}
