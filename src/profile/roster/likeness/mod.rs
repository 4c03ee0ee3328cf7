//! Which contacts may be the same person.
//!
//! An index files each contact under a few keys. A [`Finder`] takes those who share one, gathers the [`Clue`]s
//! for and against, and keeps the pairs whose weights add up to a question.

mod certainty;
mod clues;
mod finder;
mod han;
mod index;
mod name;
mod resemblance;
mod spelling;
mod traits;
mod words;

pub use certainty::connected;
pub use clues::Clue;
pub use finder::{Finder, can_be_merged};
pub(super) use index::Keys;
pub use resemblance::Resemblance;

/// The evidence about two contacts.
#[derive(Debug, Clone, PartialEq)]
pub struct Likeness {
    /// From the strongest for to the strongest against.
    pub clues: Vec<Clue>,
    /// Known only where all pairs were looked at together.
    pub is_certain: bool,
}

impl Likeness {
    pub fn new(mut clues: Vec<Clue>) -> Self {
        clues.sort_by_key(|clue| -clue.weight());
        Self { clues, is_certain: false }
    }

    pub fn weight(&self) -> i32 {
        clues::total(&self.clues)
    }
}
