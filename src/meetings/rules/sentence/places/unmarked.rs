//! A place that nothing introduces and no list knows: the one name that is left when all else is read.

use std::ops::Range;

use super::shape;
use crate::language::phrases::Phrases;
use crate::meetings::rules::sentence::line::{Line, Piece, Role, Site};
use crate::meetings::rules::sentence::people::Mentions;
use crate::meetings::rules::sentence::vocabulary::{GRAMMAR, MEETING, SHIFTING, SOMEBODY, TIMELY, UNDOING, WISHES};
use crate::meetings::rules::sentence::{Part, activities, doubts};
use crate::text::is_han;

/// What stands where a place would is asked about, unless it can hardly be anything else.
pub fn claim(line: &mut Line, mentions: &Mentions, is_mealtime: bool) {
    if line.has(|piece| piece.is_place() && piece.role != Role::Place(Site::Area)) {
        return;
    }
    let candidates = line.those(|piece| piece.role == Role::Leftover && could_be_place(line, mentions, &piece.all));
    let is_alone = candidates.len() == 1 && !line.has(Piece::is_place);
    let is_outing =
        if line.has(|piece| piece.role == Role::Activity) { !activities::has_subject(line) } else { is_mealtime };
    let is_sure = |piece: &&Piece| {
        let words = &piece.all;
        let is_named =
            is_marked_as_name(line, words) || is_alone && stands_apart(line, words) && shape::is_name(line, words);
        !line.holds(words, &TIMELY) && (leads_to_meeting(line, words) || is_outing && is_named)
    };
    let sure: Vec<_> = candidates.iter().filter(is_sure).collect();
    match (&sure[..], candidates.last()) {
        ([place], _) => {
            let start = article(line, place.all.start).unwrap_or(place.all.start);
            line.claim_all(Role::Place(Site::Venue), start..place.all.end);
        }
        (_, Some(place)) if !line.has(Piece::is_place) && !doubts::could_be_time(line, &place.all) => {
            line.doubt(Part::Place, place.all.clone());
            line.claim_all(Role::Place(Site::Venue), place.all.clone());
        }
        _ => {}
    }
}

fn article(line: &Line, before: usize) -> Option<usize> {
    static THE: Phrases = Phrases::new("the");
    let filler = line.ending_at(before).filter(|piece| piece.role == Role::Filler)?;
    THE.before(&line.plain, filler.all.end)
}

fn could_be_place(line: &Line, mentions: &Mentions, words: &Range<usize>) -> bool {
    let letters = &line.plain[words.clone()];
    let is_other = [&GRAMMAR, &SHIFTING, &UNDOING, &SOMEBODY, &WISHES].iter().any(|it| line.holds(words, it));
    let is_person = line.ending_at(words.start).is_some_and(Piece::is_person)
        || mentions.any_within(words) && !letters.contains(&'\'');
    words.start > 0 && letters.len() > 1 && letters.iter().any(|it| it.is_alphabetic()) && !is_other && !is_person
}

/// The 胡大 of 胡大见 and 胡大吃饭.
fn leads_to_meeting(line: &Line, words: &Range<usize>) -> bool {
    static DINING: Phrases = Phrases::new("吃|喝|唱|撸|聚");
    let next = line.skip(words.end);
    let is_followed = [&MEETING, &DINING].iter().any(|verbs| verbs.after(&line.plain, next).is_some());
    is_han(line.plain[words.end - 1]) && words.len() <= 8 && is_followed && !shape::opens_with_verb(line, words)
}

/// By a capital, an article or an owner's `'s`.
fn is_marked_as_name(line: &Line, words: &Range<usize>) -> bool {
    let is_marked = line.is_capital(words.start)
        || article(line, words.start).is_some()
        || line.plain[words.clone()].ends_with(&['\'', 's']);
    // The Go of "Go Fish".
    let beside = [line.ending_at(words.start), line.starting_at(words.end)];
    let is_cut = beside.into_iter().flatten().any(|piece| {
        matches!(piece.role, Role::Filler | Role::Remark)
            && line.is_capital(piece.all.start)
            && article(line, words.start).is_none()
    });
    is_marked && !is_cut && !is_han(line.plain[words.end - 1]) && !shape::is_remark(line, words)
}

/// Whether the words are a clause, or all that follows the time in theirs.
fn stands_apart(line: &Line, words: &Range<usize>) -> bool {
    let opens = line.ending_at(words.start).is_some_and(|it| matches!(it.role, Role::Break | Role::Time));
    let follows_request = line.has(|piece| piece.is_person() && piece.all.end <= words.start);
    opens && follows_request && line.is_break(line.skip(words.end))
}
