//! Finding contacts by an exact value. Only hashes are kept, so whoever is found has yet to be compared.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Contact;
use crate::text::fold;

/// All but an address are folded.
#[derive(Clone, Copy, Hash)]
pub enum Key<'a> {
    Id(&'a str),
    Address(&'a str),
    /// Or an alias.
    Name(&'a str),
    /// One of several in a name or an alias.
    Word(&'a str),
    Tag(&'a str),
    /// Whoever has a `myOpenId`.
    KnowsOurAddress,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Entry {
    #[serde(with = "postcard::fixint::le")]
    hash: u32,
    position: u32,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Keys {
    sorted: Arc<Vec<Entry>>,
    /// The positions whose entries in `sorted` no longer count.
    #[serde(skip)]
    replaced: BTreeSet<u32>,
    #[serde(skip)]
    added: BTreeSet<Entry>,
}

pub fn hash(value: impl Hash) -> u32 {
    foldhash::quality::FixedState::default().hash_one(value) as u32
}

fn entries_of(position: usize, contact: &Contact) -> impl Iterator<Item = Entry> {
    let mut hashes = vec![hash(Key::Id(&fold(contact.id.as_str())))];
    if contact.my_open_id.is_some() {
        hashes.push(hash(Key::KnowsOurAddress));
    }
    if !contact.is_archived() {
        hashes.extend(contact.open_ids.iter().map(|address| hash(Key::Address(address.as_str()))));
        hashes.extend(contact.names().map(|name| hash(Key::Name(&fold(name)))));
        hashes.extend(contact.words_of_names().map(|word| hash(Key::Word(&fold(word)))));
        hashes.extend(contact.tags.iter().map(|tag| hash(Key::Tag(&fold(tag)))));
    }
    hashes.into_iter().map(move |hash| Entry { hash, position: position as u32 })
}

impl Keys {
    pub fn new(contacts: &[Arc<Contact>]) -> Self {
        let entries = contacts.iter().enumerate().flat_map(|(position, contact)| entries_of(position, contact));
        let mut sorted: Vec<_> = entries.collect();
        sorted.sort_unstable();
        sorted.dedup();
        Self { sorted: Arc::new(sorted), ..Self::default() }
    }

    /// The positions of all who may have this key, each once and in no order.
    pub fn find(&self, key: Key) -> impl Iterator<Item = usize> + use<'_> {
        let hash = hash(key);
        let from = self.sorted.partition_point(|entry| entry.hash < hash);
        let sorted = self.sorted[from..].iter().take_while(move |entry| entry.hash == hash);
        let added = self.added.range(Entry { hash, position: 0 }..=Entry { hash, position: u32::MAX });
        sorted.filter(|entry| !self.replaced.contains(&entry.position)).chain(added).map(|it| it.position as usize)
    }

    pub fn put(&mut self, position: usize, former: Option<&Contact>, contact: &Contact) {
        if let Some(former) = former {
            self.replaced.insert(position as u32);
            for entry in entries_of(position, former) {
                self.added.remove(&entry);
            }
        }
        self.added.extend(entries_of(position, contact));
    }

    /// The same keys as they are stored, with no trace of those that were replaced.
    pub fn merged(&self) -> Self {
        let mut sorted = Vec::with_capacity(self.sorted.len() + self.added.len());
        sorted.extend(self.sorted.iter().filter(|entry| !self.replaced.contains(&entry.position)));
        sorted.extend(&self.added);
        // This merges the two sorted runs.
        sorted.sort();
        Self { sorted: Arc::new(sorted), ..Self::default() }
    }
}
