//! Finding contacts by an exact value, without unpacking the others.

use std::sync::Arc;

use super::keys::Key;
use super::{Contact, ContactId, Roster};
use crate::formats::phone::TypedNumber;
use crate::oceanbus::OpenId;
use crate::text::fold;

impl Roster {
    /// Finds archived contacts too.
    pub fn get(&self, id: &ContactId) -> Option<&Arc<Contact>> {
        Some(self.at(self.position(id)?))
    }

    pub fn position(&self, id: &ContactId) -> Option<usize> {
        self.keys.find(Key::Id(&fold(id.as_str()))).find(|position| self.at(*position).id == *id)
    }

    /// The one contact, never archived, under whom this address's conversation is shown.
    pub fn owner(&self, address: &OpenId) -> Option<&Arc<Contact>> {
        Some(self.at(self.owner_position(address)?))
    }

    pub(super) fn owner_position(&self, address: &OpenId) -> Option<usize> {
        if let Some(sharing) = self.shared.get(address) {
            return sharing.owner;
        }
        self.keys.find(Key::Address(address.as_str())).find(|at| self.at(*at).live_addresses().contains(address))
    }

    /// All who have this address. Like the lists that follow, it is in the file's order and has nobody who is archived.
    pub fn holders(&self, address: &OpenId) -> Vec<&Arc<Contact>> {
        self.listed(Key::Address(address.as_str()), |contact| contact.open_ids.contains(address))
    }

    /// By name or alias, in any case and spacing.
    pub fn called(&self, name: &str) -> Vec<&Arc<Contact>> {
        let wanted = fold(name);
        self.listed(Key::Name(&wanted), |contact| contact.is_called(&wanted))
    }

    pub fn tagged(&self, tag: &str) -> Vec<&Arc<Contact>> {
        let wanted = fold(tag);
        self.listed(Key::Tag(&wanted), |contact| contact.tags.iter().any(|tag| fold(tag) == wanted))
    }

    /// Whether it is anyone's name or alias, in any case and spacing.
    pub fn has_name(&self, name: &str) -> bool {
        let wanted = fold(name);
        self.anyone(Key::Name(&wanted), |contact| contact.is_called(&wanted))
    }

    /// The same for one of several words in a name.
    pub fn has_word_in_a_name(&self, word: &str) -> bool {
        let wanted = fold(word);
        self.anyone(Key::Word(&wanted), |contact| contact.words_of_names().any(|word| fold(word) == wanted))
    }

    /// The first who has it as a name, an alias or an id.
    pub fn answering_to(&self, name: &str) -> Option<&Arc<Contact>> {
        let wanted = fold(name);
        let answers = |position: &usize| {
            let contact = self.at(*position);
            !contact.is_archived() && (contact.is_called(&wanted) || fold(contact.id.as_str()) == wanted)
        };
        let found = [Key::Name(&wanted), Key::Id(&wanted)].map(|key| self.in_order(key).find(answers));
        Some(self.at(found.into_iter().flatten().min()?))
    }

    /// Everyone's name and aliases.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.fields().flat_map(|(_, fields)| std::iter::once(fields.name).chain(fields.aliases))
    }

    /// The positions of those with such a phone.
    pub fn with_phone(&self, number: &TypedNumber) -> impl Iterator<Item = usize> {
        let found = self.fields().filter(|(_, fields)| fields.phones.iter().any(|phone| number.finds(phone)));
        found.map(|(position, _)| position)
    }

    /// The addresses of ours that contacts know, archived ones too. Each comes once.
    pub fn own_addresses(&self) -> Vec<OpenId> {
        let mut seen = std::collections::HashSet::new();
        let addresses = self.in_order(Key::KnowsOurAddress).filter_map(|position| self.fields_at(position).my_open_id);
        addresses.filter(|address| seen.insert(*address)).map(OpenId::new).collect()
    }

    fn in_order(&self, key: Key) -> impl Iterator<Item = usize> + use<> {
        let mut positions: Vec<_> = self.keys.find(key).collect();
        positions.sort_unstable();
        positions.into_iter()
    }

    fn listed(&self, key: Key, has_it: impl Fn(&Contact) -> bool) -> Vec<&Arc<Contact>> {
        self.in_order(key).map(|position| self.at(position)).filter(|it| !it.is_archived() && has_it(it)).collect()
    }

    fn anyone(&self, key: Key, has_it: impl Fn(&Contact) -> bool) -> bool {
        self.keys.find(key).map(|position| self.at(position)).any(|it| !it.is_archived() && has_it(it))
    }
}
