//! Chinese names. Each reading of a text, as ordinary words and names, has a likelihood, and a name is as certain as
//! the readings that hold it are likely.

mod lattice;
mod shapes;

use std::ops::Range;

use lattice::Piece;
pub(super) use shapes::{SURNAMES, TITLES};

use super::Certainty;
use super::table::{Table, table};
use crate::text;

static WORDS: Table = table!("zh-words");

/// The cost of one character that the dictionary lacks, and of a word of two or three that it lacks.
const UNKNOWN: [f32; 3] = [22.0, 29.0, 42.0];
/// Chat doubles any word, as in 傻傻.
const DOUBLING: f32 = 7.0;
/// A longer run without punctuation is read in parts, which bounds the memory and the rounding.
const LONGEST_RUN: usize = 500;
const SURE: f32 = 0.7;
const LIKELY: f32 = 0.3;
const POSSIBLE: f32 = 0.05;
/// Below this, no surroundings would make a name of the word.
const CONCEIVABLE: f32 = 0.005;

pub fn find(words: &str) -> Vec<(Range<usize>, Certainty)> {
    if !words.contains(text::is_han) {
        return Vec::new();
    }
    let characters: Vec<_> = words.chars().map(text::simplified).collect();
    let bytes: Vec<_> = words.char_indices().map(|(at, _)| at).chain([words.len()]).collect();
    let mut found = Vec::new();
    let mut start = 0;
    while start < characters.len() {
        let length = characters[start..].iter().take(LONGEST_RUN).take_while(|it| text::is_han(**it)).count();
        if length > 1 {
            for (at, certainty) in names_in(&characters, start..start + length) {
                found.push((bytes[start + at.start]..bytes[start + at.end], certainty));
            }
        }
        start += length.max(1);
    }
    found
}

/// Whether the dictionary has it, in simplified characters.
pub fn is_word(word: &str) -> bool {
    WORDS.has(word)
}

/// The ordinary words that the characters may start with, by length and cost.
fn ordinary(characters: &[char]) -> Vec<(usize, f32)> {
    let mut words: Vec<_> =
        WORDS.starting(characters).into_iter().map(|(length, cost)| (length, cost.into())).collect();
    if let (Some(&(1, cost)), [first, second, ..]) = (words.first(), characters)
        && first == second
    {
        words.push((2, cost + DOUBLING));
    }
    words.extend((1..=characters.len()).zip(UNKNOWN));
    words
}

/// The places are within the run, and do not overlap.
fn names_in(characters: &[char], run: Range<usize>) -> Vec<(Range<usize>, Certainty)> {
    let mut pieces = Vec::new();
    let after: Vec<_> = (run.start..=run.end).map(|end| shapes::cost_after(characters, end)).collect();
    for start in run.clone() {
        let rest = &characters[start..run.end];
        let place = |length| start - run.start..start - run.start + length;
        pieces.extend(ordinary(rest).into_iter().map(|(length, cost)| Piece {
            at: place(length),
            cost,
            is_name: false,
        }));
        let before = shapes::cost_before(characters, start);
        for shape in shapes::starting(rest) {
            let around = before + after[place(shape.length).end];
            pieces.push(Piece { at: place(shape.length), cost: shape.cost + around, is_name: true });
        }
    }
    let chances = lattice::chances(&pieces, run.len());
    let mut names: Vec<(Range<usize>, f32)> = Vec::new();
    for (piece, chance) in pieces.iter().zip(chances).filter(|(piece, _)| piece.is_name) {
        let mut with_its_start = names.iter_mut().rev().take_while(|(at, _)| at.start == piece.at.start);
        match with_its_start.find(|(at, _)| *at == piece.at) {
            Some((_, sum)) => *sum += chance,
            None => names.push((piece.at.clone(), chance)),
        }
    }
    names.retain(|(_, chance)| *chance >= CONCEIVABLE);
    names.sort_by(|one, other| other.1.total_cmp(&one.1));
    let mut chosen: Vec<(Range<usize>, Certainty)> = Vec::new();
    for (at, chance) in names {
        let is_word = || WORDS.has(&String::from_iter(&characters[run.clone()][at.clone()]));
        let certainty = match chance {
            SURE.. => Certainty::Sure,
            LIKELY.. => Certainty::Likely,
            POSSIBLE.. => Certainty::Possible,
            _ if is_word() => Certainty::Ordinary,
            _ => continue,
        };
        if chosen.iter().all(|(other, _)| other.end <= at.start || at.end <= other.start) {
            chosen.push((at, certainty));
        }
    }
    chosen
}
