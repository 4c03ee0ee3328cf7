//! The contacts at one moment, parsed from the file or loaded from its index. It holds none of their JSON.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::derived::Derived;
use super::index::Index;
use super::keys::Keys;
use super::packed::{Contacts, Fields, Rows};
use super::raw::Object;
use super::{Contact, ContactId, Map, Status, document, likeness};
use crate::oceanbus::{OpenId, json};
use crate::text::search;

const PART: &str = "contacts";

/// The JSON of those parts of the file that are in `section::NAMES`.
pub type Sections = Map<String, Arc<str>>;

#[derive(Debug, Clone, Default)]
pub struct Roster {
    /// In the file's order. A contact keeps its position, because none is ever removed.
    contacts: Contacts,
    pub(super) keys: Keys,
    /// Includes every address that several contacts have.
    pub(super) shared: Map<OpenId, Sharing>,
    pub(super) sections: Sections,
    /// Where it was last stored.
    index: Option<Index>,
    search: Derived<search::Index>,
    likeness: Derived<likeness::Keys>,
}

/// The positions of those who have one address.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Sharing {
    pub owner: Option<usize>,
    pub holders: BTreeSet<usize>,
}

impl Roster {
    /// Everyone who is not archived, in the file's order.
    pub fn contacts(&self) -> impl Iterator<Item = &Arc<Contact>> {
        self.all().filter(|contact| !contact.is_archived())
    }

    /// Archived contacts too.
    pub fn all(&self) -> impl Iterator<Item = &Arc<Contact>> {
        (0..self.contacts.len()).map(|position| self.at(position))
    }

    /// Of [`Self::all`].
    pub fn count(&self) -> usize {
        self.contacts.len()
    }

    pub fn at(&self, position: usize) -> &Arc<Contact> {
        self.contacts.at(position)
    }

    pub(super) fn fields_at(&self, position: usize) -> Fields<'_> {
        self.contacts.fields(position)
    }

    /// Those of everyone who is not archived, with their positions.
    pub(super) fn fields(&self) -> impl Iterator<Item = (usize, Fields<'_>)> {
        let all = (0..self.contacts.len()).map(|position| (position, self.fields_at(position)));
        all.filter(|(_, fields)| fields.status != Status::Archived)
    }

    /// It finds those who are not archived, by their positions.
    pub fn search_index(&self) -> Arc<search::Index> {
        self.search.get(self)
    }

    pub(super) fn likeness_keys(&self) -> Arc<likeness::Keys> {
        self.likeness.get(self)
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
    pub(super) fn new(mut contacts: Vec<Arc<Contact>>) -> (Self, Vec<usize>) {
        let mut ids = HashSet::with_capacity_and_hasher(contacts.len(), foldhash::fast::RandomState::default());
        let mut renamed: Vec<_> = (0..contacts.len()).collect();
        renamed.retain(|&position| {
            contacts[position].id.as_str().is_empty() || !ids.insert(contacts[position].id.clone())
        });
        for &position in &renamed {
            let contact = Arc::make_mut(&mut contacts[position]);
            contact.id = ContactId::free(&contact.name, position, |id| ids.contains(id));
            ids.insert(contact.id.clone());
        }
        let mut roster = Self { keys: Keys::new(&contacts), ..Self::default() };
        let mut owners = Map::with_capacity_and_hasher(contacts.len(), Default::default());
        for (position, contact) in contacts.iter().enumerate() {
            for address in contact.live_addresses() {
                roster.claim(address, position, Some(*owners.entry(address).or_insert(position)));
            }
            roster.contacts.put(position, contact.clone());
        }
        (roster, renamed)
    }

    pub(super) fn load(index: &Index) -> Option<Self> {
        let bytes = index.read(PART)?;
        let ((mut bounds, keys, shared, sections), rows): ((Vec<u32>, _, _, _), _) =
            postcard::take_from_bytes(&bytes).ok()?;
        for bound in &mut bounds {
            *bound += (bytes.len() - rows.len()) as u32;
        }
        let contacts = Rows { bytes, bounds }.into();
        Some(Self { contacts, keys, shared, sections, index: Some(index.clone()), ..Self::default() })
    }

    /// `index` has to be that of a file from which just this roster is read.
    pub(super) fn store(&mut self, index: &Index) {
        index.create();
        self.keys = self.keys.merged();
        self.shared.retain(|_, sharing| sharing.holders.len() > 1);
        if let Ok(rows) = self.contacts.pack()
            && let Ok(head) = postcard::to_allocvec(&(&rows.bounds, &self.keys, &self.shared, &self.sections))
        {
            index.write(PART, &[&head, &rows.bytes]);
        }
        self.search.carry_over(self, index);
        self.likeness.carry_over(self, index);
        self.index = Some(index.clone());
    }

    pub(super) fn index(&self) -> Option<&Index> {
        self.index.as_ref()
    }

    pub(super) fn free_id(&self, name: &str) -> ContactId {
        ContactId::free(name, self.contacts.len(), |id| self.position(id).is_some())
    }

    /// Follows an entry of the file's `byOpenId`, unless it is stale.
    pub(super) fn prefer_owner(&mut self, address: &str, id: &ContactId) {
        if let Some(position) = self.position(id)
            && let Some(sharing) = self.shared.get_mut(address)
            && sharing.holders.contains(&position)
        {
            sharing.owner = Some(position);
        }
    }

    /// Replaces the contact at this position, or appends it just past the end. An address changes hands only when
    /// its owner gives it up.
    pub(super) fn put(&mut self, position: usize, contact: Contact) {
        let former = (position < self.contacts.len()).then(|| self.at(position).clone());
        for address in contact.live_addresses() {
            self.claim(address, position, self.owner_position(address));
        }
        for address in former.iter().flat_map(|former| former.live_addresses()) {
            if !contact.live_addresses().contains(address)
                && let Some(sharing) = self.shared.get_mut(address)
            {
                sharing.holders.remove(&position);
                sharing.owner = sharing.owner.filter(|owner| *owner != position).or(sharing.holders.first().copied());
            }
        }
        self.keys.put(position, former.as_deref(), &contact);
        self.contacts.put(position, Arc::new(contact));
        self.search.note_change(position);
        self.likeness.note_change(position);
    }

    /// `owner` is whoever had the address until now.
    fn claim(&mut self, address: &OpenId, position: usize, owner: Option<usize>) {
        if let Some(sharing) = self.shared.get_mut(address) {
            sharing.holders.insert(position);
            sharing.owner.get_or_insert(position);
        } else if let Some(other) = owner.filter(|owner| *owner != position) {
            self.shared.insert(address.clone(), Sharing { owner, holders: [other, position].into() });
        }
    }
}
