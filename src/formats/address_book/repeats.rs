//! Telling that a card says nothing new, whatever its case, spacing or order.

use std::collections::{BTreeSet, HashMap};

use super::card::Field;
use super::{Card, Reason};
use crate::formats::phone::{Phone, is_same_number};
use crate::text;

/// A [`Field`] and its folded text.
type FieldValue = (u8, String);

/// The saved contacts, and the cards of one file so far.
#[derive(Default)]
pub struct Known {
    /// The saved contacts that have each value, in rising order.
    holders: HashMap<FieldValue, Vec<usize>>,
    /// Each saved contact's numbers, of which `holders` has only the endings.
    phones: Vec<Vec<String>>,
    lines: HashMap<BTreeSet<FieldValue>, usize>,
}

impl Known {
    pub fn new(saved: impl Iterator<Item = Card>) -> Self {
        let mut known = Self::default();
        for (number, card) in saved.enumerate() {
            for field_value in field_values(&card, line_and_extension) {
                known.holders.entry(field_value).or_default().push(number);
            }
            known.phones.push(card.phones);
        }
        known
    }

    /// Why the card is a repeat, if it is. A saved contact may have gained more since it was imported, by editing or
    /// by a merge, so it need only hold all that the card says.
    pub fn repeat(&mut self, line: usize, card: &Card) -> Option<Reason> {
        let holders: Vec<&[usize]> = field_values(card, line_and_extension)
            .iter()
            .map(|field_value| self.holders.get(field_value).map_or(&[][..], |it| it))
            .collect();
        let rarest = holders.iter().min_by_key(|holders| holders.len())?;
        let has_values = |contact: &usize| holders.iter().all(|holders| holders.binary_search(contact).is_ok());
        let has_phone = |contact: usize, phone: &str| {
            let is_it = |saved: &String| {
                without_punctuation(saved) == without_punctuation(phone) || is_same_number(saved, phone)
            };
            self.phones[contact].iter().any(is_it)
        };
        if rarest.iter().any(|contact| has_values(contact) && card.phones.iter().all(|it| has_phone(*contact, it))) {
            return Some(Reason::AlreadySaved);
        }
        let first = *self.lines.entry(field_values(card, without_punctuation)).or_insert(line);
        (first != line).then_some(Reason::Repeated(first))
    }
}

fn without_punctuation(phone: &str) -> String {
    phone.replace(['-', '(', ')', '.'], "")
}

/// A merge keeps a number in only one of its forms, and the card with the other form is still no news.
fn line_and_extension(phone: &str) -> String {
    Phone::parse(phone).map_or_else(|| without_punctuation(phone), |it| format!("{}x{}", it.ending(), it.extension))
}

fn field_values(card: &Card, phone_key: fn(&str) -> String) -> BTreeSet<FieldValue> {
    let field_value = |field: Field| move |value: &str| (field as u8, text::fold(value));
    let names = card.aliases.iter().chain([&card.name]).map(String::as_str).map(field_value(Field::Name));
    let tags = card.tags.iter().map(String::as_str).map(field_value(Field::Tag));
    let emails = card.emails.iter().map(String::as_str).map(field_value(Field::Email));
    let notes = card.notes.split(['\n', '\r']).map(field_value(Field::Note));
    let phones = card.phones.iter().map(|phone| field_value(Field::Phone)(&phone_key(phone)));
    let addresses = card.open_ids.iter().map(|address| (Field::Address as u8, address.to_string()));
    let all = names.chain(tags).chain(emails).chain(notes).chain(phones).chain(addresses);
    all.filter(|(_, value)| !value.is_empty()).collect()
}
