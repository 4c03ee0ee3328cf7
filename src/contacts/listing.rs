//! Sorting and filtering contacts.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use crate::error::Result;
use crate::oceanbus::OpenId;
use crate::profile::roster::{Contact, ContactId};
use crate::profile::{ContactIndex, Context};
use crate::text;
use crate::text::search::SortKey;
use crate::time::Time;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Order {
    #[default]
    Name,
    /// The latest first, and then by name.
    LastContact,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Filter {
    pub tag: Option<String>,
    pub has_address: Option<bool>,
}

impl Filter {
    pub fn matcher(&self) -> impl Fn(&Contact) -> bool {
        let tag = self.tag.as_deref().map(text::fold);
        move |contact| {
            self.has_address.is_none_or(|wanted| wanted != contact.open_ids.is_empty())
                && tag.as_ref().is_none_or(|wanted| contact.tags.iter().any(|tag| text::fold(tag) == *wanted))
        }
    }
}

pub struct Listed {
    pub contact: Arc<Contact>,
    /// The letter that the name is filed under.
    pub initial: char,
    pub last_contact: Option<Time>,
}

/// A tag, however its case and spacing vary, and how many have it.
#[derive(Clone)]
pub struct TagCount {
    pub name: String,
    pub count: usize,
}

/// Everyone at one moment, ready to be searched, sorted and filtered without I/O.
#[derive(Default)]
pub struct ContactList {
    pub index: Arc<ContactIndex>,
    /// By name.
    pub everyone: Vec<Listed>,
    pub tags: Vec<TagCount>,
    positions: HashMap<ContactId, usize, foldhash::fast::RandomState>,
}

impl ContactList {
    pub fn load(cx: &Context) -> Result<Self> {
        let index = cx.contact_index();
        let everyone = sorted(cx, index.roster().contacts().cloned(), Order::Name)?;
        let positions = everyone.iter().map(|listed| listed.contact.id.clone()).zip(0..).collect();
        let tags = count_tags(index.roster().contacts());
        Ok(Self { index, everyone, tags, positions })
    }

    /// Where a contact stands among everyone.
    pub fn position(&self, id: &ContactId) -> Option<usize> {
        self.positions.get(id).copied()
    }

    /// The positions of those who fit. The best fit for a query comes first, and the order settles the rest.
    pub fn select(&self, query: &str, filter: &Filter, order: Order) -> Vec<usize> {
        let mut found: Vec<_> = if query.trim().is_empty() {
            (0..self.everyone.len()).map(|position| (None, position)).collect()
        } else {
            self.index.search(query).filter_map(|(fit, it)| Some((Some(fit), self.position(&it.id)?))).collect()
        };
        let matches = filter.matcher();
        found.retain(|(_, position)| matches(&self.everyone[*position].contact));
        found.sort_unstable_by_key(|&(fit, position)| {
            let last_contact = self.everyone[position].last_contact.filter(|_| order == Order::LastContact);
            (fit, Reverse(last_contact), position)
        });
        found.into_iter().map(|(_, position)| position).collect()
    }
}

pub fn sorted(cx: &Context, contacts: impl IntoIterator<Item = Arc<Contact>>, order: Order) -> Result<Vec<Listed>> {
    // The roster hears of a message up to a minute late, and never of one from before the contact was saved.
    let last_messages: HashMap<OpenId, Time> = cx.read(|db| db.last_contacts_after(0))?.into_iter().collect();
    let mut keyed = Vec::new();
    for contact in contacts {
        let key = SortKey::of(&contact.name);
        let last_message = contact.open_ids.iter().filter_map(|address| last_messages.get(address)).max();
        let last_contact = contact.last_contact().max(last_message.copied());
        let recency = Reverse(last_contact.filter(|_| order == Order::LastContact));
        let listed = Listed { contact, initial: key.initial(), last_contact };
        keyed.push(((recency, key), listed));
    }
    keyed.sort_by(|(one, _), (other, _)| one.cmp(other));
    Ok(keyed.into_iter().map(|(_, listed)| listed).collect())
}

/// The most used first, and then by name.
pub fn count_tags<'a>(contacts: impl Iterator<Item = &'a Arc<Contact>>) -> Vec<TagCount> {
    let mut counts = BTreeMap::new();
    for tag in contacts.flat_map(|contact| &contact.tags) {
        counts.entry(text::fold(tag)).or_insert_with(|| TagCount { name: tag.clone(), count: 0 }).count += 1;
    }
    let mut tags: Vec<_> = counts.into_values().collect();
    tags.sort_by_cached_key(|tag| (Reverse(tag.count), SortKey::of(&tag.name)));
    tags
}
