//! Contacts that may be one person: the evidence in words, and the hints that the roster holds for other programs.

mod evidence;
mod hints;

use std::sync::{Arc, Mutex, PoisonError};

pub use evidence::{Evidence, Side};
pub use hints::{hinted, update_hints};

use super::Context;
use super::roster::likeness::{Finder, Index, Likeness};
use super::roster::{Contact, ContactId, Roster};

/// Two contacts, the older first.
#[derive(Debug, Clone)]
pub struct Duplicate {
    pub pair: [Arc<Contact>; 2],
    pub likeness: Likeness,
}

impl Duplicate {
    pub fn new(finder: &Finder, pair: [usize; 2], likeness: Likeness) -> Self {
        Self { pair: pair.map(|position| finder.contact(position).clone()), likeness }
    }

    /// Two whom the user wants to merge, alike or not.
    pub fn by_choice(pair: [Arc<Contact>; 2]) -> Self {
        let mut index = Index::default();
        index.update(pair.to_vec());
        Self { pair, likeness: Likeness::new(Finder::new(&index).clues([0, 1])) }
    }

    /// Whether nobody would object to their being merged without a question of their own.
    pub fn is_certain(&self) -> bool {
        self.likeness.is_certain
    }

    pub fn key(&self) -> [ContactId; 2] {
        let mut ids = self.pair.each_ref().map(|contact| contact.id.clone());
        ids.sort();
        ids
    }
}

impl Context {
    /// Compares the roster's contacts, which keep their positions, and any `newcomers`, who follow them.
    /// The index is kept, so that only those who have changed since the last time are read again.
    pub fn with_finder<T>(&self, roster: &Roster, newcomers: &[Arc<Contact>], work: impl FnOnce(&Finder) -> T) -> T {
        let kept = self.shared::<Mutex<Index>>();
        let mut index = kept.lock().unwrap_or_else(PoisonError::into_inner);
        index.update([roster.all(), newcomers].concat());
        work(&Finder::new(&index))
    }
}
