//! What is compared of a contact, and the keys under which those who may match it are found.

use super::name::Name;
use super::resemblance::joined;
use super::spelling::{consonants, simplified};
use super::words::{self, Word};
use crate::formats::phone::Phone;
use crate::language::names::nicknames;
use crate::profile::roster::Contact;
pub use crate::profile::roster::keys::hash as key;
use crate::text;

/// Of a contact's aliases, phones, emails and addresses, this many each are compared.
const MAX_COMPARED: usize = 32;

pub struct Traits<'a> {
    pub contact: &'a Contact,
    pub name: Name,
    pub aliases: Vec<Name>,
    /// Each as it was written too, and without placeholders. So are the `emails`.
    pub phones: Vec<(Phone, &'a str)>,
    pub emails: Vec<(Email, &'a str)>,
}

#[derive(PartialEq)]
pub struct Email {
    pub address: String,
    /// Such as `sales@`.
    pub is_role: bool,
}

impl Email {
    fn parse(text: &str) -> Option<Self> {
        let address = text::fold(text);
        let (mailbox, domain) = address.split_once('@')?;
        // What follows a plus is only a label, and Gmail pays no heed to dots.
        let mailbox = mailbox.split_once('+').map_or(mailbox, |(mailbox, _)| mailbox);
        let mailbox = if domain.starts_with("gmail.") { mailbox.replace('.', "") } else { mailbox.to_owned() };
        let kind = words::in_email(&mailbox.replace(['-', '.', '_'], ""));
        (kind != Some(Word::Nobody))
            .then(|| Self { is_role: kind == Some(Word::Mailbox), address: format!("{mailbox}@{domain}") })
    }
}

impl<'a> Traits<'a> {
    pub fn of(contact: &'a Contact) -> Self {
        // An import uses the number or the email of someone who has no name.
        let name_as_phone = Some(&contact.name).filter(|name| !name.contains(char::is_alphabetic));
        let name_as_email = Some(&contact.name).filter(|name| name.contains('@') && !name.contains(' '));
        let phones = contact.phones.iter().take(MAX_COMPARED).chain(name_as_phone);
        let phones = phones.filter_map(|text| Some((Phone::parse(text)?, text.as_str())));
        let emails = contact.emails.iter().take(MAX_COMPARED).chain(name_as_email);
        Self {
            contact,
            name: Name::read(&contact.name),
            aliases: contact.aliases.iter().take(MAX_COMPARED).map(|alias| Name::read(alias)).collect(),
            phones: phones.filter(|(phone, _)| !phone.is_placeholder()).collect(),
            emails: emails.filter_map(|text| Some((Email::parse(text)?, text.as_str()))).collect(),
        }
    }

    pub fn has_email(&self, email: &Email) -> bool {
        self.emails.iter().any(|(it, _)| it == email)
    }

    /// Two contacts who are worth a question have at least one key in common.
    pub fn keys(&self) -> Vec<u32> {
        let mut keys = Vec::with_capacity(16);
        keys.extend(self.contact.open_ids.iter().take(MAX_COMPARED).map(|address| key(address.as_str())));
        keys.extend(self.phones.iter().map(|(phone, _)| key(phone.ending())));
        keys.extend(self.emails.iter().map(|(email, _)| key(email.address.as_str())));
        if self.name.written.is_empty() {
            keys.push(key(self.contact.name.as_str()));
        }
        for name in std::iter::once(&self.name).chain(&self.aliases) {
            add_name_keys(name, &mut keys);
        }
        keys.sort_unstable();
        keys.dedup();
        keys
    }
}

fn add_name_keys(name: &Name, keys: &mut Vec<u32>) {
    let mut add = |text: &str| keys.push(key(text));
    if !name.is_full() && !name.written.is_empty() {
        add(&name.written.concat());
    }
    for spelling in name.han.iter().filter(|han| !han.rest.is_empty()).flat_map(|han| han.spellings()) {
        add(spelling);
    }
    if !name.words.is_empty() {
        for joined in joined(&name.words) {
            add(&joined);
        }
    }
    let [given, rest @ ..] = name.words.as_slice() else { return };
    let [second, ..] = rest else { return };
    let surname = rest.last().unwrap_or(second);
    add(&[given.as_str(), second].concat());
    keys.push(key((consonants(given), surname)));
    keys.push(key((simplified(given), simplified(surname))));
    keys.extend(nicknames::given_names(given).iter().map(|name| key((name, surname))));
    // Two surnames that are one slip apart become the same when at most one letter is left out of each.
    let mut shortened = String::new();
    for (at, letter) in surname.char_indices().skip(1).chain([(surname.len(), '\0')]) {
        let (before, after) = surname.split_at(at);
        shortened.clear();
        shortened.extend([before, after.strip_prefix(letter).unwrap_or(after)]);
        keys.push(key((given, &shortened)));
    }
}
