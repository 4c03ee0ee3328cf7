//! The sentence while it is read: its characters, and the pieces that have been claimed.

use std::ops::Range;

use super::vocabulary::{ABBREVIATIONS, BREAK_WORDS, FILLERS};
use super::{Doubt, Part};
use crate::language::phrases::{Phrases, is_edge, is_letter};
use crate::language::when::plain;
use crate::text::is_han;

/// Stands where words were claimed.
pub const TAKEN: char = '\0';

#[derive(Debug, Clone, PartialEq)]
pub enum Role {
    /// `contact` is the roster's spelling. `joins` says that a word such as "and" adds this person to others.
    Person {
        contact: Option<String>,
        joins: bool,
    },
    Time,
    /// A time that is ruled out, with the reason.
    Excuse,
    /// An opening that only says what has led to the request.
    Memory,
    /// "I mean", between two times.
    Correction,
    Length(u32),
    Place(Site),
    Activity,
    /// "About the budget", and wishes that are known to be no more than that.
    Remark,
    /// Words of asking and joining.
    Filler,
    Break,
    Leftover,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Site {
    Venue,
    Area,
    Remote,
    Link,
}

#[derive(Debug, Clone)]
pub struct Piece {
    pub role: Role,
    /// With the words that introduce it.
    pub all: Range<usize>,
    pub words: Range<usize>,
}

impl Piece {
    pub fn is_person(&self) -> bool {
        matches!(self.role, Role::Person { .. })
    }

    pub fn is_place(&self) -> bool {
        matches!(self.role, Role::Place(_))
    }
}

pub struct Line {
    pub written: Vec<char>,
    pub plain: Vec<char>,
    /// As `plain`, but `TAKEN` where there is a piece.
    pub free: Vec<char>,
    /// In the order of the sentence.
    pub pieces: Vec<Piece>,
    pub doubts: Vec<Doubt>,
    /// False when every word has a capital.
    capitals_tell: bool,
}

impl Line {
    pub fn new(written: Vec<char>) -> Self {
        let plain: Vec<char> = written.iter().map(|it| if *it == TAKEN { ' ' } else { plain(*it) }).collect();
        let text: String = written.iter().collect();
        let is_all_capitals = !text.contains(char::is_lowercase) && !text.contains(is_han);
        let capitals_tell = !is_all_capitals && !text.contains(" With ");
        Self { free: plain.clone(), written, plain, pieces: Vec::new(), doubts: Vec::new(), capitals_tell }
    }

    pub fn len(&self) -> usize {
        self.plain.len()
    }

    pub fn words(&self, range: Range<usize>) -> String {
        self.written[range].iter().collect::<String>().trim().to_owned()
    }

    pub fn claim(&mut self, role: Role, all: Range<usize>, words: Range<usize>) {
        self.free[all.clone()].fill(TAKEN);
        self.pieces.retain(|piece| piece.all.end <= all.start || piece.all.start >= all.end);
        let index = self.pieces.partition_point(|piece| piece.all.start < all.start);
        self.pieces.insert(index, Piece { role, all, words });
    }

    pub fn claim_all(&mut self, role: Role, all: Range<usize>) {
        self.claim(role, all.clone(), all);
    }

    pub fn doubt(&mut self, part: Part, range: Range<usize>) {
        let doubt = Doubt { part, words: self.words(range) };
        if !self.doubts.contains(&doubt) {
            self.doubts.push(doubt);
        }
    }

    pub fn those(&self, wanted: impl Fn(&Piece) -> bool) -> Vec<Piece> {
        self.pieces.iter().filter(|piece| wanted(piece)).cloned().collect()
    }

    pub fn has(&self, wanted: impl Fn(&Piece) -> bool) -> bool {
        self.pieces.iter().any(wanted)
    }

    /// The piece that ends here, but for spaces.
    pub fn ending_at(&self, at: usize) -> Option<&Piece> {
        self.pieces.iter().find(|piece| (self.skip_back(at)..=at).contains(&piece.all.end))
    }

    /// The piece that starts here, but for spaces.
    pub fn starting_at(&self, at: usize) -> Option<&Piece> {
        self.pieces.iter().find(|piece| (at..=self.skip(at)).contains(&piece.all.start))
    }

    /// The pieces on either side, past any words of joining.
    pub fn neighbours(&self, range: &Range<usize>) -> [Option<&Piece>; 2] {
        let telling = || self.pieces.iter().filter(|piece| piece.role != Role::Filler);
        [telling().rfind(|piece| piece.all.end <= range.start), telling().find(|piece| piece.all.start >= range.end)]
    }

    /// The end of the unclaimed phrase that starts here.
    pub fn after(&self, at: usize, phrases: &Phrases) -> Option<usize> {
        phrases.after(&self.free, at)
    }

    /// The start of the unclaimed phrase that ends here, but for spaces.
    pub fn before(&self, at: usize, phrases: &Phrases) -> Option<usize> {
        phrases.before(&self.free, self.skip_back(at))
    }

    /// The end of the word of asking or joining that starts here. The A of "A301" is none.
    pub fn filler_end(&self, at: usize) -> Option<usize> {
        FILLERS.iter().filter_map(|words| self.after(at, words)).max().filter(|end| *end >= self.word_end(at))
    }

    pub fn starts(&self, at: usize, phrases: &Phrases) -> bool {
        self.after(at, phrases).is_some()
    }

    pub fn holds(&self, range: &Range<usize>, phrases: &Phrases) -> bool {
        phrases.find(&self.plain, range.clone()).is_some()
    }

    /// Whether the words are exactly one of the phrases.
    pub fn is_all(&self, range: &Range<usize>, phrases: &Phrases) -> bool {
        phrases.after(&self.plain, range.start) == Some(range.end)
    }

    pub fn is(&self, at: usize, test: impl Fn(char) -> bool) -> bool {
        self.free.get(at).copied().is_some_and(test)
    }

    pub fn is_digit(&self, at: usize) -> bool {
        self.is(at, |it| it.is_ascii_digit())
    }

    pub fn is_capital(&self, at: usize) -> bool {
        self.capitals_tell && self.written.get(at).is_some_and(|it| it.is_uppercase())
    }

    pub fn is_free(&self, range: &Range<usize>) -> bool {
        !self.free[range.clone()].contains(&TAKEN)
    }

    /// Whether an unclaimed word starts here.
    pub fn opens_word(&self, at: usize) -> bool {
        self.is(at, char::is_alphanumeric) && is_edge(&self.free, at) && (at == 0 || self.free[at - 1] != '\'')
    }

    pub fn skip(&self, at: usize) -> usize {
        at + self.plain.iter().skip(at).take_while(|it| **it == ' ').count()
    }

    pub fn skip_back(&self, at: usize) -> usize {
        at - self.plain[..at].iter().rev().take_while(|it| **it == ' ').count()
    }

    /// The end of the word that starts here. Each Han character or mark counts as one.
    pub fn word_end(&self, start: usize) -> usize {
        let is_part = |at: usize| self.is(at, |it| is_letter(it) || it.is_ascii_digit());
        let goes_on = |at: usize| is_part(at) || self.is(at, |it| "'-_&.".contains(it)) && is_part(at + 1);
        if is_part(start) { (start..).find(|at| !goes_on(*at)).unwrap_or(start + 1) } else { start + 1 }
    }

    /// Where the words from `start` end: at a break, a piece, or the first later word that `stops`.
    pub fn stretch(&self, start: usize, stops: impl Fn(usize) -> bool) -> Range<usize> {
        let mut end = start;
        let mut at = start;
        while !self.is_stop(at) && (at == start || !stops(at)) {
            end = self.word_end(at);
            at = if self.is_break(end) { end } else { self.skip(end) };
        }
        start..end
    }

    /// From the break before these words to the one after them.
    pub fn clause(&self, words: &Range<usize>) -> Range<usize> {
        let is_mark = |at: &usize| self.is_break(*at);
        let before = (0..words.start).rfind(is_mark);
        let start = before.map_or(0, |at| BREAK_WORDS.after(&self.plain, at).unwrap_or(at + 1).min(words.start));
        start..(words.end..self.len()).find(is_mark).unwrap_or(self.len())
    }

    pub fn is_stop(&self, at: usize) -> bool {
        self.is(at, |it| it == TAKEN) || self.is_break(at)
    }

    /// Whether a clause ends here.
    pub fn is_break(&self, at: usize) -> bool {
        let Some(&mark) = self.plain.get(at) else { return true };
        let before = at.checked_sub(1).map_or(' ', |at| self.plain[at]);
        let after = self.plain.get(at + 1).copied().unwrap_or(' ');
        let is_in_word = before.is_ascii_alphanumeric() && after.is_ascii_alphanumeric();
        match mark {
            ' ' => self.written[at] == '\n' || is_han(before) && is_han(after),
            ',' | ':' => !(before.is_ascii_digit() && after.is_ascii_digit()),
            '-' | '/' | '~' => !is_in_word,
            '.' => !is_in_word && (at + 1 == self.len() || ABBREVIATIONS.before(&self.plain, at).is_none()),
            '·' => before == ' ',
            '\'' | '&' | '+' | '@' | '#' | '$' | '£' | '€' | '¥' | '￥' | '%' | '<' | '_' => false,
            _ => !mark.is_alphanumeric() || BREAK_WORDS.after(&self.plain, at).is_some(),
        }
    }
}
