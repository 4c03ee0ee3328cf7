//! Telling that a card says nothing new, whatever its case, spacing or order.

use std::collections::{BTreeSet, HashMap};

use super::card::Field;
use super::{Card, Reason};
use crate::text;

type StateKey = (u8, String);

/// The saved contacts, and the cards of one file so far.
#[derive(Default)]
pub struct Known {
    /// The saved contacts of whom each fact is true, in rising order.
    holders: HashMap<StateKey, Vec<usize>>,
    lines: HashMap<BTreeSet<StateKey>, usize>,
}

impl Known {
    pub fn new(saved: impl Iterator<Item = Card>) -> Self {
        let mut known = Self::default();
        for (number, card) in saved.enumerate() {
            for fact in facts(&card) {
                known.holders.entry(fact).or_default().push(number);
            }
        }
        known
    }

    /// Why the card is a repeat, if it is. A saved contact may have gained more since it was imported, by editing or
    /// by a merge, so it need only hold all that the card says.
    pub fn repeat(&mut self, line: usize, card: &Card) -> Option<Reason> {
        let facts = facts(card);
        let holders: Vec<&[usize]> = facts.iter().map(|fact| self.holders.get(fact).map_or(&[][..], |it| it)).collect();
        let rarest = holders.iter().min_by_key(|holders| holders.len())?;
        if rarest.iter().any(|contact| holders.iter().all(|holders| holders.binary_search(contact).is_ok())) {
            return Some(Reason::AlreadySaved);
        }
        let first = *self.lines.entry(facts).or_insert(line);
        (first != line).then_some(Reason::Repeated(first))
    }
}

fn facts(card: &Card) -> BTreeSet<StateKey> {
    let fact = |field: Field| move |value: &str| (field as u8, text::fold(value));
    let names = card.aliases.iter().chain([&card.name]).map(String::as_str).map(fact(Field::Name));
    let tags = card.tags.iter().map(String::as_str).map(fact(Field::Tag));
    let emails = card.emails.iter().map(String::as_str).map(fact(Field::Email));
    let notes = card.notes.split(['\n', '\r']).map(fact(Field::Note));
    let phones = card.phones.iter().map(|phone| fact(Field::Phone)(&phone.replace(['-', '(', ')', '.'], "")));
    let addresses = card.open_ids.iter().map(|address| (Field::Address as u8, address.to_string()));
    let all = names.chain(tags).chain(emails).chain(notes).chain(phones).chain(addresses);
    all.filter(|(_, value)| !value.is_empty()).collect()
}
