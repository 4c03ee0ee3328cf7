//! From a name or an address to a person. History belongs to addresses; names belong to the roster.

use std::sync::Arc;

use serde_json::json;

use super::context::Context;
use super::roster::{Contact, ContactId, Roster};
use crate::api::ContactView;
use crate::error::{Error, ErrorCode, Result};
use crate::oceanbus::OpenId;
use crate::text;

const LONGEST_NAME: usize = 100;
const MAX_GUESSES: usize = 8;
/// An error lists no more of those who have one name.
const MAX_NAMESAKES: usize = 100;

/// A saved contact, or a stranger's address.
#[derive(Debug, Clone)]
pub struct Person {
    pub contact: Option<Arc<Contact>>,
    /// New messages go to the first.
    pub addresses: Vec<OpenId>,
}

impl Person {
    pub fn of(contact: &Arc<Contact>) -> Self {
        Self { contact: Some(contact.clone()), addresses: contact.open_ids.clone() }
    }

    pub fn at(roster: &Roster, address: &OpenId) -> Self {
        roster.owner(address).map_or_else(|| Self { contact: None, addresses: vec![address.clone()] }, Self::of)
    }

    /// The same person, with this one of their addresses first.
    pub fn reached_at(mut self, address: &OpenId) -> Self {
        self.addresses.sort_by_key(|other| other != address);
        self
    }

    /// Safe for a terminal. A stranger is called by their address, never by the name that they claim.
    pub fn name(&self) -> String {
        match (&self.contact, self.addresses.first()) {
            (Some(contact), _) => text::inert_line(&contact.name).into_owned(),
            (None, address) => address.map(OpenId::short).unwrap_or_default(),
        }
    }

    /// Their name as the roster has it, for programs. A stranger has none.
    pub fn saved_name(&self) -> Option<String> {
        self.contact.as_ref().map(|contact| contact.name.clone())
    }

    /// Names exactly this person, at the same first address, wherever a WHO is wanted.
    pub fn who(&self) -> String {
        match (&self.contact, self.addresses.first()) {
            (Some(contact), first) if first == contact.open_ids.first() => format!("id:{}", contact.id),
            (_, first) => first.map(OpenId::to_string).unwrap_or_default(),
        }
    }

    pub fn address(&self) -> Result<&OpenId> {
        self.addresses.first().ok_or_else(|| Error::failed(phrase!("error.no_address", name = self.name())))
    }
}

impl Contact {
    pub fn view(&self) -> ContactView {
        ContactView {
            id: self.id.as_str().to_owned(),
            name: self.name.clone(),
            open_ids: self.open_ids.clone(),
            tags: self.tags.clone(),
            aliases: self.aliases.clone(),
            notes: self.notes.clone(),
            phones: self.phones.clone(),
            emails: self.emails.clone(),
        }
    }
}

impl Context {
    /// Why the roster file could not be used when it was last read, if so.
    pub fn roster_trouble(&self) -> Option<Error> {
        self.roster_file().trouble().map(Error::from)
    }

    /// Fails when nothing is known of the contacts, which must not pass for there being none.
    pub fn require_roster(&self) -> Result<()> {
        let is_empty = self.roster().count() == 0;
        match self.roster_trouble() {
            Some(trouble) if is_empty && !self.can_restore_roster() => Err(trouble.and(phrase!("lost.no_good_copy"))),
            _ => Ok(()),
        }
    }

    pub fn can_restore_roster(&self) -> bool {
        self.roster_file().can_restore()
    }

    pub fn person_at(&self, address: &OpenId) -> Person {
        Person::at(&self.roster(), address)
    }

    /// Whoever has this address, with it as the one that is written to.
    pub fn person_reached_at(&self, address: &OpenId) -> Person {
        self.person_at(address).reached_at(address)
    }

    /// Finds the one person meant by a name, alias, id or OpenID. It never guesses, and knows only those whom the
    /// caller can see.
    pub fn who(&self, who: &str) -> Result<Person> {
        let who = who.trim();
        let roster = self.roster();
        let visibility = self.visibility()?;
        let is_visible = |contact: &&Arc<Contact>| visibility.includes_contact(contact.id.as_str());
        let with_id = |id: &str| roster.get(&ContactId::new(id)).filter(|it| !it.is_archived()).filter(is_visible);
        if let Some(contact) = who.strip_prefix("id:").and_then(with_id) {
            return Ok(Person::of(contact));
        }
        if text::fold(who).is_empty() {
            return Err(Error::usage(phrase!("people.nobody_named")));
        }
        match roster.called(who).into_iter().filter(is_visible).collect::<Vec<_>>().as_slice() {
            [contact] => return Ok(Person::of(contact)),
            [] => {}
            several => {
                let headline = tr!("error.ambiguous_name", count = several.len(), name = text::inert_line(who));
                let listed = &several[..several.len().min(MAX_NAMESAKES)];
                let example = listed.last().map(|contact| text::inert_line(contact.id.as_str())).unwrap_or_default();
                return Err(no_match(headline, listed).and(phrase!("error.say_which", id = example)));
            }
        }
        if let Some(contact) = with_id(who) {
            return Ok(Person::of(contact));
        }
        let address = OpenId::new(who);
        if OpenId::parse(who).is_none() && roster.owner(&address).is_none() {
            self.require_roster()?;
            let index = self.contact_index();
            let guesses: Vec<_> =
                index.search(who).map(|(_, contact)| contact).filter(is_visible).take(MAX_GUESSES).collect();
            let key = if guesses.is_empty() { key!("error.unknown_name") } else { key!("people.did_you_mean") };
            return Err(no_match(tr!(key, name = text::inert_line(who)), &guesses).and(phrase!("error.add_or_list")));
        }
        if !visibility.includes(address.as_str()) {
            return Err(self.refuse_beyond_narrowing("read", address.as_str()));
        }
        // Whoever names an address means that one, whichever of the person's it is.
        Ok(Person::at(&roster, &address).reached_at(&address))
    }

    /// As [`Self::who`], for what only a saved contact can be.
    pub fn contact_called(&self, who: &str) -> Result<Arc<Contact>> {
        self.who(who)?.contact.ok_or_else(|| Error::failed(phrase!("cli.not_a_contact")))
    }
}

/// An error that lists the candidates with what tells them apart.
pub fn no_match(headline: String, candidates: &[&Arc<Contact>]) -> Error {
    let listed = candidates.iter().map(|contact| json!(contact.view())).collect();
    let rows = candidates.iter().map(|contact| {
        let address = contact.open_ids.first().map_or_else(|| tr!("contact.no_address"), OpenId::short);
        vec![format!("  id:{}", contact.id), contact.name.clone(), contact.tags.join(", "), address]
    });
    text::columns(rows).into_iter().fold(Error::new(ErrorCode::NoMatch(listed), headline), Error::and)
}

pub fn checked_name(name: &str) -> Result<String> {
    let name = name.trim();
    if name.is_empty() || name.chars().count() > LONGEST_NAME || name.contains(char::is_control) {
        return Err(Error::usage(phrase!("error.bad_name", most = LONGEST_NAME)));
    }
    Ok(name.to_owned())
}
