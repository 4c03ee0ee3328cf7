//! The title: the first activity, with the words that describe it.

use std::ops::Range;

use super::Part;
use super::activities::TOPICS;
use super::line::{Line, Piece, Role};
use super::vocabulary::{GRAMMAR, OTHERWISE, SHIFTING, UNDOING};
use crate::language::phrases::Phrases;
use crate::language::when;
use crate::text::is_han;

static EATING: Phrases = Phrases::new("吃|吃个|吃顿|吃点");
static PLAIN_MEALS: Phrases = Phrases::new("饭|个饭|顿饭|东西|早饭|早餐|午饭|午餐|中饭|晚饭|晚餐|夜宵|宵夜|一顿");
static AND: Phrases = Phrases::new("and|&|+");
/// Before an activity and with another day named, they only give its theme.
static FEASTS: Phrases = Phrases::new("xmas|christmas|halloween|easter|thanksgiving|new year|new year's|valentine's");

fn is_activity(piece: &Piece) -> bool {
    piece.role == Role::Activity
}

fn is_with(piece: &Piece) -> bool {
    matches!(piece.role, Role::Person { joins: true, .. })
}

pub fn widen(line: &mut Line) {
    let mut index = 0;
    while index < line.pieces.len() {
        match widened(line, &line.pieces[index..]) {
            Some((role, all)) => line.claim_all(role, all),
            None => index += 1,
        }
    }
}

/// What the first few of these pieces are together.
fn widened(line: &Line, pieces: &[Piece]) -> Option<(Role, Range<usize>)> {
    let first = pieces.first()?;
    let is_titled = line.has(|piece| is_activity(piece) && piece.all.end <= first.all.start);
    let describes = |piece: &Piece| describes(line, piece);
    let last = match pieces {
        // "Ski trip planning".
        [kind, word, other, with, ..]
            if is_activity(kind) && describes(word) && is_activity(other) && is_with(with) =>
        {
            other
        }
        // "Blue Bottle Coffee" after "chat" is no second activity.
        [name, kind, ..] if is_titled && name.role == Role::Leftover && describes(name) && is_activity(kind) => {
            return Some((Role::Leftover, name.all.start..kind.all.end));
        }
        // Nor is "Pizza Palace".
        [kind, name, ..]
            if is_titled
                && is_activity(kind)
                && name.role == Role::Leftover
                && line.is_capital(kind.all.start)
                && line.is_capital(name.all.start) =>
        {
            return Some((Role::Leftover, kind.all.start..name.all.end));
        }
        // "Q3 review", "coffee chat".
        [word, kind, ..] if is_activity(kind) && (is_activity(word) || !is_titled && describes(word)) => kind,
        // "Dinner reservation with".
        [kind, word, with, ..] if is_activity(kind) && describes(word) && is_with(with) => word,
        // "Walk the dog with".
        [kind, the, word, with, ..]
            if is_activity(kind) && the.role == Role::Filler && describes(word) && is_with(with) =>
        {
            word
        }
        // "Dinner and drinks".
        [kind, and, other, ..] if is_activity(kind) && line.is_all(&and.all, &AND) && is_activity(other) => other,
        // "Pottery with", and "farmers market with" when the place is another.
        [word, with, rest @ ..] if is_with(with) && !line.has(is_activity) => {
            let is_outing =
                word.is_place() && word.all.start == 0 && word.all == word.words && rest.iter().any(Piece::is_place);
            Some(word).filter(|_| is_outing || describes(word))?
        }
        _ => return None,
    };
    Some((Role::Activity, first.all.start..last.all.end))
}

/// Whether these are a few plain English words, which no other part could want.
fn describes(line: &Line, piece: &Piece) -> bool {
    let is_theme = piece.role == Role::Time
        && line.is_all(&piece.all, &FEASTS)
        && line.has(|other| {
            other.role == Role::Time && other.all != piece.all && when::said(&line.words(other.all.clone())).day
        });
    let is_unknown = matches!(piece.role, Role::Leftover | Role::Remark);
    let is_plain =
        [&GRAMMAR, &SHIFTING, &UNDOING, &OTHERWISE, &TOPICS].iter().all(|words| !line.holds(&piece.all, words));
    let follows_person = line.ending_at(piece.all.start).is_some_and(Piece::is_person);
    let is_short = line.plain[piece.all.clone()].iter().filter(|it| **it == ' ').count() < 4;
    is_theme || is_unknown && is_plain && is_short && !follows_person && !is_han(line.plain[piece.all.end - 1])
}

/// The first activity is the title. A dish in it is a wish too, as are the other activities.
pub fn settle(line: &mut Line) -> Option<String> {
    let activities = line.those(is_activity);
    let first = activities.first()?;
    for piece in &activities {
        // 老王打球的朋友.
        let follows_person = line.ending_at(piece.all.start).is_some_and(Piece::is_person);
        let leads_on = line.starting_at(piece.all.end).is_some_and(|next| next.role != Role::Break);
        if follows_person && leads_on && line.plain[piece.all.clone()].contains(&'的') {
            line.doubt(Part::Person, piece.all.clone());
        }
        let dish = EATING.after(&line.plain, piece.all.start);
        let wish = match dish {
            Some(dish) if PLAIN_MEALS.after(&line.plain, dish) == Some(piece.all.end) => piece.all.end,
            Some(dish) => dish.min(piece.all.end),
            None if piece.all == first.all => piece.all.end,
            None => piece.all.start,
        };
        line.claim(Role::Activity, piece.all.clone(), wish..piece.all.end);
    }
    let title = line.words(first.all.clone());
    let mut letters = title.chars();
    // A verb of one character is no title as it stands.
    Some(match (letters.next()?, letters.as_str()) {
        ('吃', "") => "吃饭".to_owned(),
        ('喝', "") => "喝点东西".to_owned(),
        (verb, "") if is_han(verb) => title.repeat(2),
        (first, rest) => first.to_uppercase().chain(rest.chars()).collect(),
    })
}
