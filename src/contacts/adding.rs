//! Listing and adding contacts.

use std::sync::Arc;

use super::editing;
use crate::api::event::Event;
use crate::error::{Error, Result};
use crate::oceanbus::OpenId;
use crate::ops::Right;
use crate::profile::duplicates::Duplicate;
use crate::profile::roster::likeness::Finder;
use crate::profile::roster::{Contact, ContactId, Roster};
use crate::profile::{Context, checked_name, no_match};
use crate::text;

/// A question can offer no more.
const MAX_ALIKE: usize = 8;

#[derive(Debug, Clone, Default)]
pub struct NewContact {
    pub name: String,
    pub address: Option<OpenId>,
    pub tags: Vec<String>,
    pub notes: String,
}

/// What to do when the roster may already hold the person.
#[derive(Debug, Clone)]
pub enum WhenAlike {
    Ask,
    /// The pair stays among the duplicates to review.
    AddAnyway,
    /// The user has seen who is alike and says that this is none of them, which is remembered.
    SomeoneElse,
    AddTo(ContactId),
}

#[derive(Debug)]
pub enum Added {
    New(Arc<Contact>),
    /// The person was there, and now has whatever was new.
    Existing(Arc<Contact>),
    /// Nothing changed: the user has to say whether it is one of these.
    Alike(Vec<Alike>),
}

/// A saved contact who may be the one being added.
#[derive(Debug)]
pub struct Alike {
    pub contact: Arc<Contact>,
    /// On one line, and not yet safe for a terminal.
    pub evidence: String,
}

impl Alike {
    pub fn line(&self) -> String {
        text::inert_line(&format!("{}: {}", self.contact.name, self.evidence)).into()
    }
}

impl Added {
    /// For a caller that cannot ask.
    pub fn or_refuse(self) -> Result<Arc<Contact>> {
        match self {
            Self::New(contact) | Self::Existing(contact) => Ok(contact),
            Self::Alike(alike) => {
                let contacts: Vec<_> = alike.iter().map(|it| &it.contact).collect();
                let error = no_match(tr!("error.likely_duplicate"), &contacts);
                Err(alike.iter().map(Alike::line).fold(error, Error::and).and(phrase!("error.new_or_to")))
            }
        }
    }
}

/// The contacts that fit the query, the best first. They are shared with the roster, not copied.
pub fn list(cx: &Context, query: &str) -> Result<Vec<Arc<Contact>>> {
    cx.require_roster()?;
    cx.visible(cx.contacts(query), |contact| format!("id:{}", contact.id))
}

pub fn add(cx: &Context, new: &NewContact, when_alike: &WhenAlike) -> Result<Added> {
    let name = checked_name(&new.name)?;
    refuse_redirection(cx, new, when_alike)?;
    // Before the change, so that no crash can leave the contact without it.
    if let Some(address) = &new.address {
        crate::messaging::note_saved(cx, address)?;
    }
    cx.change_roster(|edit, now, events| {
        let folded = text::fold(&name);
        let same_name = |contact: &Contact| text::fold(&contact.name) == folded;
        let same_address = |contact: &Contact| new.address.as_ref().is_some_and(|it| contact.open_ids.contains(it));
        let alike = match when_alike {
            WhenAlike::Ask | WhenAlike::SomeoneElse => find_alike(edit.roster(), &name, new.address.as_ref()),
            WhenAlike::AddAnyway | WhenAlike::AddTo(_) => Vec::new(),
        };
        let repeat = alike.iter().map(|it| &it.contact).find(|contact| same_name(contact) && same_address(contact));
        let existing = match (when_alike, repeat) {
            (WhenAlike::AddTo(id), _) => Some(id.clone()),
            (WhenAlike::Ask, Some(repeat)) => Some(repeat.id.clone()),
            (WhenAlike::Ask, None) if !alike.is_empty() => return Ok(Added::Alike(alike)),
            _ => None,
        };
        let distinct_from = match when_alike {
            WhenAlike::SomeoneElse => alike.iter().map(|it| it.contact.id.to_string()).collect(),
            _ => Vec::new(),
        };
        let fresh = Contact { name, distinct_from, ..Contact::default() };
        let id = existing.clone().unwrap_or_else(|| edit.add(fresh, now));
        edit.update(&id, now, |contact| new.add_to(contact));
        let event = if existing.is_some() { Event::ContactUpdated } else { Event::ContactAdded };
        let contact = edit.roster().get(&id).cloned().ok_or_else(|| Error::failed(phrase!("error.contact_gone")))?;
        events.push(event(contact.view().into()));
        Ok(if existing.is_some() { Added::Existing(contact) } else { Added::New(contact) })
    })
}

fn find_alike(roster: &Roster, name: &str, address: Option<&OpenId>) -> Vec<Alike> {
    let open_ids = address.into_iter().cloned().collect();
    let newcomer = [Arc::new(Contact { name: name.into(), open_ids, ..Contact::default() })];
    let position = roster.count();
    let finder = Finder::new(roster, &newcomer);
    let alike = |(other, likeness)| {
        let evidence = Duplicate::new(&finder, [other, position], likeness).summary();
        Alike { contact: finder.contact(other).clone(), evidence }
    };
    finder.alike_or_namesakes(position).into_iter().take(MAX_ALIKE).map(alike).collect()
}

/// No agent may make a name or an address lead to someone else.
fn refuse_redirection(cx: &Context, new: &NewContact, when_alike: &WhenAlike) -> Result<()> {
    if cx.caller.is_user() {
        return Ok(());
    }
    Right::WriteAll.require(cx, "add")?;
    if matches!(when_alike, WhenAlike::AddTo(_)) {
        Right::Admin.require(cx, "add --to")?;
    }
    // Names are tried before addresses, so such a contact would get that address's mail.
    if OpenId::parse(&new.name).is_some() {
        return Err(Error::in_field("name", phrase!("people.name_is_address")));
    }
    let owner = new.address.as_ref().map(|address| cx.person_at(address)).filter(|it| it.contact.is_some());
    match owner.filter(|_| !matches!(when_alike, WhenAlike::Ask)) {
        Some(owner) => Err(Error::in_field("openId", phrase!("people.address_has_owner", name = owner.name()))),
        None => Ok(()),
    }
}

impl NewContact {
    /// From what a user typed or pasted. The address may be blank.
    pub fn typed(name: &str, address: &str, tags: &str, notes: &str) -> Result<Self> {
        let address = (!address.trim().is_empty()).then(|| editing::typed_address(address));
        let tags = editing::typed_list(tags);
        let notes = notes.trim().to_owned();
        let mut fields = Contact { tags, notes, ..Contact::default() };
        editing::check_fields(&Contact::default(), &mut fields)?;
        let Contact { tags, notes, .. } = fields;
        Ok(Self { name: checked_name(name)?, address: address.transpose()?, tags, notes })
    }

    /// A new address goes first, since that is where the person can be reached now.
    fn add_to(&self, contact: &mut Contact) {
        if let Some(address) = self.address.as_ref().filter(|address| !contact.open_ids.contains(address)) {
            contact.open_ids.insert(0, address.clone());
        }
        editing::add_items(&mut contact.tags, self.tags.iter().map(String::as_str));
        if !contact.notes.contains(&self.notes) {
            contact.notes = format!("{}\n{}", contact.notes, self.notes).trim().to_owned();
        }
    }
}
