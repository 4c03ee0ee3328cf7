//! Finding the few contacts worth comparing with one, in a roster of any size.

use std::sync::Arc;

use super::traits::{Traits, key};
use crate::profile::roster::Contact;

/// Up to this many contacts with one key are all compared with each other.
const WHOLE_BLOCK: usize = 16;
/// Among more, each is compared with this many on either side, so that ten thousand namesakes do not make fifty
/// million pairs.
const NEIGHBOURS: usize = 2;

/// Keys that differ only in this many of their last bits are in one bucket.
const BUCKET_BITS: u32 = 19;

/// Contacts by their keys. It is small enough to keep, and is brought up to date by reading only those that changed.
#[derive(Default)]
pub struct Index {
    contacts: Vec<Arc<Contact>>,
    /// Sorted.
    entries: Vec<Entry>,
    /// Where each bucket of keys starts among the entries, which spares a search most of its steps.
    starts: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    key: u32,
    /// Puts those with the very same name side by side.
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

impl Index {
    pub fn update(&mut self, contacts: Vec<Arc<Contact>>) {
        let is_unchanged = |(position, contact)| self.contacts.get(position) == Some(contact);
        let unchanged: Vec<bool> = contacts.iter().enumerate().map(is_unchanged).collect();
        self.entries.retain(|entry| unchanged.get(entry.position as usize) == Some(&true));
        let kept = self.entries.len();
        for (position, contact) in contacts.iter().enumerate() {
            if !unchanged[position] && is_person(contact) {
                let keys = Traits::of(contact).keys();
                self.entries.extend(keys.into_iter().map(|key| Entry::new(key, contact, position)));
            }
        }
        self.entries[kept..].sort_unstable();
        // This merges the two sorted runs.
        self.entries.sort();
        self.entries.shrink_to_fit();
        let start = |bucket| self.entries.partition_point(|entry| entry.key >> BUCKET_BITS < bucket);
        self.starts = (0..=(u32::MAX >> BUCKET_BITS) + 1).map(start).collect();
        self.contacts = contacts;
    }

    pub fn contacts(&self) -> &[Arc<Contact>] {
        &self.contacts
    }

    /// The positions of those who have this key.
    pub(super) fn holders(&self, key: u32) -> impl ExactSizeIterator<Item = usize> {
        self.block(key).iter().map(|entry| entry.position as usize)
    }

    /// Those to compare with the contact at this position, who has these keys.
    pub(super) fn neighbours(&self, position: usize, keys: &[u32]) -> Vec<usize> {
        let mut found = Vec::new();
        for key in keys {
            let mut block = self.block(*key);
            if block.len() > WHOLE_BLOCK {
                let at = block.partition_point(|entry| *entry < Entry::new(*key, &self.contacts[position], position));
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
        let bucket = (key >> BUCKET_BITS) as usize;
        let Some(&[start, end]) = self.starts.get(bucket..bucket + 2) else { return &[] };
        let bucket = &self.entries[start..end];
        let rest = &bucket[bucket.partition_point(|entry| entry.key < key)..];
        &rest[..rest.partition_point(|entry| entry.key == key)]
    }
}
