//! Contacts that may be one person: the evidence in words, and the hints that the roster holds for other programs.

mod evidence;
mod hints;

use std::sync::Arc;

pub use evidence::{Evidence, Side};
pub use hints::{hinted, update_hints};

use super::roster::likeness::{Finder, Likeness};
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
        let clues = Finder::new(&Roster::default(), &pair).clues([0, 1]);
        Self { pair, likeness: Likeness::new(clues) }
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
