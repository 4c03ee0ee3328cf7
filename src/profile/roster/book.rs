//! The contacts in memory, found by id or by address. It holds none of their text.

use std::collections::HashSet;
use std::sync::Arc;

use super::raw::Object;
use super::{Contact, ContactId, Map, document};
use crate::oceanbus::{OpenId, json};

#[derive(Debug, Clone, Default)]
pub struct Roster {
    /// In the file's order. A contact keeps its position, because none is ever removed.
    contacts: Vec<Arc<Contact>>,
    positions: Map<ContactId, usize>,
    owners: Map<OpenId, usize>,
    shared: HashSet<OpenId>,
    /// The JSON of those parts of the file that are in `section::NAMES`.
    pub(super) sections: Map<&'static str, Arc<str>>,
}

impl Roster {
    /// Everyone who is not archived, in the file's order.
    pub fn contacts(&self) -> impl Iterator<Item = &Arc<Contact>> {
        self.contacts.iter().filter(|contact| !contact.is_archived())
    }

    /// Finds archived contacts too.
    pub fn get(&self, id: &ContactId) -> Option<&Arc<Contact>> {
        self.contacts.get(self.position(id)?)
    }

    /// The one contact, never archived, under whom this address's conversation is shown.
    pub fn owner(&self, address: &OpenId) -> Option<&Arc<Contact>> {
        self.contacts.get(*self.owners.get(address)?)
    }

    /// One of the parts beside the contacts, such as `autoDiscovery`. Null if the file has none.
    pub fn section(&self, name: &str) -> serde_json::Value {
        self.sections.get(name).and_then(|json| json::parse(json.as_bytes()).ok()).unwrap_or_default()
    }

    /// The same, with the defaults for what the file lacks. `None` if it cannot be read.
    pub(super) fn section_or_default(&self, name: &str) -> Option<serde_json::Value> {
        let mut top = Object::default();
        top.set_or_remove(name, self.sections.get(name).map(ToString::to_string));
        document::complete_auto_discovery(&mut top);
        json::parse(top.get(name).unwrap_or("[]").as_bytes()).ok()
    }

    /// A contact whose id is missing or repeated gets a free one. The positions of those are returned.
    pub(super) fn new(contacts: Vec<Arc<Contact>>) -> (Self, Vec<usize>) {
        let mut roster = Self::default();
        roster.contacts.reserve(contacts.len());
        roster.positions.reserve(contacts.len());
        roster.owners.reserve(contacts.len());
        for (position, contact) in contacts.iter().enumerate().filter(|(_, contact)| !contact.id.as_str().is_empty()) {
            roster.positions.entry(contact.id.clone()).or_insert(position);
        }
        let mut renamed = Vec::new();
        for (position, mut contact) in contacts.into_iter().enumerate() {
            if roster.position(&contact.id) != Some(position) {
                Arc::make_mut(&mut contact).id = roster.free_id(&contact.name);
                roster.positions.insert(contact.id.clone(), position);
                renamed.push(position);
            }
            roster.claim_addresses(position, &contact);
            roster.contacts.push(contact);
        }
        (roster, renamed)
    }

    /// Archived contacts too.
    pub fn all(&self) -> &[Arc<Contact>] {
        &self.contacts
    }

    pub fn position(&self, id: &ContactId) -> Option<usize> {
        self.positions.get(id).copied()
    }

    pub(super) fn free_id(&self, name: &str) -> ContactId {
        const SMALL: usize = 100;
        let plain = ContactId::from_name(name);
        // Jumping ahead keeps thousands of namesakes from taking quadratic time.
        let numbered = (2..SMALL).chain(self.contacts.len().max(SMALL)..).map(|number| plain.numbered(number));
        std::iter::once(plain.clone()).chain(numbered).find(|id| self.position(id).is_none()).unwrap_or_default()
    }

    /// Includes every address that several contacts have.
    pub(super) fn shared_addresses(&self) -> &HashSet<OpenId> {
        &self.shared
    }

    /// Follows an entry of the file's index, unless it is stale.
    pub(super) fn prefer_owner(&mut self, address: &str, id: &ContactId) {
        if let Some(position) = self.position(id)
            && self.contacts[position].live_addresses().iter().any(|held| held.as_str() == address)
            && let Some(owner) = self.owners.get_mut(address)
        {
            *owner = position;
        }
    }

    /// Replaces the contact at this position, or appends it just past the end. An address changes hands only when
    /// its owner gives it up.
    pub(super) fn put(&mut self, position: usize, contact: Contact) {
        let contact = Arc::new(contact);
        self.claim_addresses(position, &contact);
        let Some(slot) = self.contacts.get_mut(position) else {
            self.positions.insert(contact.id.clone(), position);
            self.contacts.push(contact);
            return;
        };
        let former = std::mem::replace(slot, Arc::clone(&contact));
        for address in former.live_addresses() {
            if !contact.live_addresses().contains(address) && self.owners.get(address) == Some(&position) {
                // Only a shared address can have another owner. Looking for every one would make undoing an import quadratic.
                let candidates = if self.shared.contains(address) { &self.contacts[..] } else { &[] };
                match candidates.iter().position(|owner| owner.live_addresses().contains(address)) {
                    Some(owner) => self.owners.insert(address.clone(), owner),
                    None => self.owners.remove(address),
                };
            }
        }
    }

    fn claim_addresses(&mut self, position: usize, contact: &Contact) {
        for address in contact.live_addresses() {
            if *self.owners.entry(address.clone()).or_insert(position) != position {
                self.shared.insert(address.clone());
            }
        }
    }
}
