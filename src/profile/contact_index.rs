//! Searching the roster.

use std::collections::HashSet;
use std::sync::{Arc, PoisonError};

use super::context::Context;
use super::roster::{Contact, Roster};
use crate::formats::phone::TypedNumber;
use crate::text::search::{Fit, Index};

/// The contacts at one moment, ready to be searched without I/O.
#[derive(Default)]
pub struct ContactIndex {
    roster: Arc<Roster>,
    index: Arc<Index>,
}

impl ContactIndex {
    fn new(roster: Arc<Roster>) -> Self {
        Self { index: roster.search_index(), roster }
    }

    pub fn roster(&self) -> &Arc<Roster> {
        &self.roster
    }

    /// The best first, and then in the roster's order.
    pub fn search(&self, query: &str) -> impl Iterator<Item = (Fit, &Arc<Contact>)> {
        let mut found = self.index.search(query);
        if let Some(number) = TypedNumber::read(query) {
            let known: HashSet<usize> = found.iter().map(|(_, position)| *position).collect();
            let others = self.roster.with_phone(&number).filter(|position| !known.contains(position));
            found.extend(others.map(|position| (Fit::Note, position)));
        }
        found.into_iter().map(|(fit, position)| (fit, self.roster.at(position)))
    }
}

impl Context {
    pub fn contact_index(&self) -> Arc<ContactIndex> {
        let roster = self.roster();
        let mut kept = self.profile.contact_index.lock().unwrap_or_else(PoisonError::into_inner);
        if !Arc::ptr_eq(&kept.roster, &roster) {
            *kept = Arc::new(ContactIndex::new(roster));
        }
        kept.clone()
    }

    /// The contacts that fit the query, the best first; all of them for an empty one.
    pub fn contacts(&self, query: &str) -> Vec<Arc<Contact>> {
        if query.trim().is_empty() {
            return self.roster().contacts().cloned().collect();
        }
        self.contact_index().search(query).map(|(_, contact)| contact.clone()).collect()
    }
}
