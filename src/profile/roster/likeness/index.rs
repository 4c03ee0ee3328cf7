//! Finding the few contacts worth comparing with one, in a roster of any size.

use serde::{Deserialize, Serialize};

use super::traits::{Traits, key};
use crate::profile::roster::Contact;
use crate::profile::roster::derived::Part;

/// Up to this many contacts with one key are all compared with each other.
const WHOLE_BLOCK: usize = 16;
/// Among more, each is compared with this many on either side, so that ten thousand namesakes do not make fifty
/// million pairs.
const NEIGHBOURS: usize = 2;

/// The contacts' positions by their keys.
#[derive(Default, Serialize, Deserialize)]
pub struct Keys {
    /// Sorted.
    entries: Vec<Entry>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Entry {
    #[serde(with = "postcard::fixint::le")]
    key: u32,
    /// Puts those with the very same name side by side.
    #[serde(with = "postcard::fixint::le")]
    name: u32,
    position: u32,
}

impl Entry {
    fn new(key_of_trait: u32, contact: &Contact, position: usize) -> Self {
        Self { key: key_of_trait, name: key(contact.name.as_str()), position: position as u32 }
    }
}

pub fn is_person(contact: &Contact) -> bool {
    !contact.is_service() && !contact.is_archived()
}

impl Part for Keys {
    const NAME: &str = "likeness";

    fn updated(&self, changed: &[(usize, &Contact)]) -> Self {
        let mut entries = self.entries.clone();
        entries.retain(|entry| changed.binary_search_by_key(&(entry.position as usize), |(at, _)| *at).is_err());
        let kept = entries.len();
        for (position, contact) in changed.iter().filter(|(_, contact)| is_person(contact)) {
            let keys = Traits::of(contact).keys();
            entries.extend(keys.into_iter().map(|key| Entry::new(key, contact, *position)));
        }
        entries[kept..].sort_unstable();
        // This merges the two sorted runs.
        entries.sort();
        entries.shrink_to_fit();
        Self { entries }
    }
}

impl Keys {
    /// The positions of those who have this key.
    pub(super) fn holders(&self, key: u32) -> impl ExactSizeIterator<Item = usize> {
        self.block(key).iter().map(|entry| entry.position as usize)
    }

    /// Those to compare with the contact at this position.
    pub(super) fn neighbours(&self, position: usize, traits: &Traits) -> Vec<usize> {
        let mut found = Vec::new();
        for key in traits.keys() {
            let mut block = self.block(key);
            if block.len() > WHOLE_BLOCK {
                let own = Entry::new(key, traits.contact, position);
                let at = block.partition_point(|entry| *entry < own);
                block = &block[at.saturating_sub(NEIGHBOURS)..block.len().min(at + NEIGHBOURS + 1)];
            }
            found.extend(block.iter().map(|entry| entry.position as usize).filter(|other| *other != position));
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    /// Every pair of neighbours once, the earlier first.
    pub(super) fn pairs(&self) -> Vec<[usize; 2]> {
        let mut pairs = Vec::new();
        for block in self.entries.chunk_by(|one, other| one.key == other.key) {
            let reach = if block.len() > WHOLE_BLOCK { NEIGHBOURS } else { WHOLE_BLOCK };
            for (at, one) in block.iter().enumerate() {
                for other in block.iter().skip(at + 1).take(reach) {
                    pairs.push([one.position.min(other.position), one.position.max(other.position)]);
                }
            }
        }
        pairs.sort_unstable();
        pairs.dedup();
        pairs.into_iter().map(|pair| pair.map(|position| position as usize)).collect()
    }

    fn block(&self, key: u32) -> &[Entry] {
        let rest = &self.entries[self.entries.partition_point(|entry| entry.key < key)..];
        &rest[..rest.partition_point(|entry| entry.key == key)]
    }
}
