//! Whom a chat is with: a person, over all their addresses, or a group.

use std::sync::Arc;

use super::model::{ConversationId, Group, GroupId};
use crate::error::{Error, ErrorCode, Result};
use crate::oceanbus::OpenId;
use crate::profile::database::Db;
use crate::profile::roster::{Contact, Roster};
use crate::profile::{Context, Person};
use crate::text;

#[derive(Debug, Clone)]
pub enum Party {
    Person(Person),
    Group(Arc<Group>),
}

impl From<Person> for Party {
    fn from(person: Person) -> Self {
        Self::Person(person)
    }
}

impl From<&Person> for Party {
    fn from(person: &Person) -> Self {
        Self::Person(person.clone())
    }
}

impl From<&Party> for Party {
    fn from(party: &Party) -> Self {
        party.clone()
    }
}

impl From<Group> for Party {
    fn from(group: Group) -> Self {
        Self::Group(Arc::new(group))
    }
}

impl Party {
    /// A person is reached at the conversation's address.
    pub fn of(db: &Db, roster: &Roster, conversation: &ConversationId) -> Result<Self> {
        Ok(match conversation {
            ConversationId::Person(address) => Person::at(roster, address).reached_at(address).into(),
            ConversationId::Group(id) => db.stored_group(id)?.into(),
        })
    }

    pub fn person(&self) -> Option<&Person> {
        match self {
            Self::Person(person) => Some(person),
            Self::Group(_) => None,
        }
    }

    pub fn group(&self) -> Option<&Arc<Group>> {
        match self {
            Self::Person(_) => None,
            Self::Group(group) => Some(group),
        }
    }

    pub fn contact(&self) -> Option<&Arc<Contact>> {
        self.person()?.contact.as_ref()
    }

    /// A person who is not in the roster.
    pub fn is_stranger(&self) -> bool {
        self.person().is_some_and(|person| person.contact.is_none())
    }

    /// A person's. A group has none.
    pub fn addresses(&self) -> &[OpenId] {
        self.person().map_or(&[], |person| &person.addresses)
    }

    /// Safe for a terminal.
    pub fn name(&self) -> String {
        match self {
            Self::Person(person) => person.name(),
            Self::Group(group) => text::inert_line(&group.name).into_owned(),
        }
    }

    /// Names exactly this party wherever a WHO is wanted.
    pub fn who(&self) -> String {
        match self {
            Self::Person(person) => person.who(),
            Self::Group(group) => group.id.0.clone(),
        }
    }

    pub fn conversations(&self) -> Vec<ConversationId> {
        match self {
            Self::Person(person) => person.conversations(),
            Self::Group(group) => vec![ConversationId::Group(group.id.clone())],
        }
    }

    /// Whether the two have a conversation in common.
    pub fn overlaps(&self, other: &Self) -> bool {
        let theirs = other.conversations();
        self.conversations().iter().any(|conversation| theirs.contains(conversation))
    }

    /// The one to which new messages go.
    pub fn conversation(&self) -> Result<ConversationId> {
        Ok(match self {
            Self::Person(person) => ConversationId::with(person.address()?),
            Self::Group(group) => ConversationId::Group(group.id.clone()),
        })
    }

    /// A person needs an address, and a group the user among its members.
    pub fn can_be_written_to(&self) -> bool {
        match self {
            Self::Person(person) => !person.addresses.is_empty(),
            Self::Group(group) => !group.has_left(),
        }
    }
}

impl Person {
    /// Stands where a person is wanted and there is none, as for the user's own words in a group.
    pub fn nobody() -> Self {
        Self { contact: None, addresses: Vec::new() }
    }

    pub fn conversations(&self) -> Vec<ConversationId> {
        ConversationId::with_each(&self.addresses)
    }
}

impl Group {
    /// As [`Self::name_of`], for plain text: a claimed name is marked, so that it cannot pass for a contact's.
    pub fn label_of(&self, roster: &Roster, address: &OpenId) -> String {
        let name = self.name_of(roster, address);
        match (roster.owner(address), self.claimed_name(address)) {
            (None, Some(_)) => format!("~{name} <{}>", address.short()),
            _ => name,
        }
    }

    /// What the user calls a member: the roster's name, or else the claimed one. Safe for a terminal.
    pub fn name_of(&self, roster: &Roster, address: &OpenId) -> String {
        let person = Person::at(roster, address);
        match self.claimed_name(address) {
            Some(claim) if person.contact.is_none() => text::inert_line(claim).into_owned(),
            _ => person.name(),
        }
    }
}

impl Context {
    /// As [`Context::who`], and also finds a group by its name or id. It never guesses between a group and a
    /// contact.
    pub fn party(&self, who: &str) -> Result<Party> {
        let id = GroupId(who.trim().to_owned());
        if id.is_sound() {
            return Ok(self.group(&id.0)?.into());
        }
        let nobody = match self.who(who) {
            Err(error) if matches!(error.code, ErrorCode::NoMatch(_)) => error,
            found => return self.unless_a_groups_name(who, found?).map(Party::Person),
        };
        let ErrorCode::NoMatch(candidates) = &nobody.code else { return Err(nobody) };
        if self.is_contacts_name(who) {
            return Err(nobody);
        }
        // A stranger's group must not catch what was meant for a contact.
        let may_be_request = candidates.is_empty();
        match self.group_called(who)? {
            Some(group) if group.is_accepted || may_be_request => Ok(group.into()),
            _ => Err(nobody),
        }
    }

    /// As [`Context::party`], for what sends. A stranger can give a group any name, so only its id reaches one that the
    /// user has not accepted.
    pub fn addressee(&self, who: &str) -> Result<Party> {
        let party = self.party(who)?;
        match party.group() {
            Some(group) if !group.is_accepted && group.id.0 != who.trim() => {
                Err(Error::failed(phrase!("group.accept_first", name = party.name(), id = group.id.0)))
            }
            _ => Ok(party),
        }
    }

    fn unless_a_groups_name(&self, who: &str, person: Person) -> Result<Person> {
        let is_in_use = |group: &Group| group.is_accepted && !group.has_left();
        match self.groups_called(who)?.into_iter().find(is_in_use) {
            Some(group) if self.is_contacts_name(who) => {
                let both =
                    phrase!("group.and_contact", name = text::quoted(who), contact = person.who(), id = group.id.0);
                Err(Error::new(ErrorCode::NoMatch(Vec::new()), both))
            }
            _ => Ok(person),
        }
    }

    /// As [`Context::who`], with an error that says so when `who` names a group.
    pub fn person(&self, who: &str) -> Result<Person> {
        match self.who(who) {
            Err(error) if matches!(error.code, ErrorCode::NoMatch(_)) => match self.party(who) {
                Ok(group @ Party::Group(_)) => Err(Error::failed(phrase!("messages.is_a_group", name = group.name()))),
                _ => Err(error),
            },
            found => found,
        }
    }

    pub fn party_of(&self, conversation: &ConversationId) -> Result<Party> {
        let roster = self.roster();
        self.read(|db| Party::of(db, &roster, conversation))
    }

    /// The one group with this name or id.
    pub fn group(&self, name: &str) -> Result<Group> {
        let id = GroupId(name.trim().to_owned());
        if id.is_sound() {
            if !self.visibility()?.includes(&id.0) {
                return Err(self.refuse_beyond_narrowing("read", &id.0));
            }
            return self.read(|db| db.stored_group(&id));
        }
        self.group_called(name)?.ok_or_else(|| unknown_group(name))
    }

    /// Among namesakes, one that the user has accepted comes first, and then one that they are still in.
    fn group_called(&self, name: &str) -> Result<Option<Group>> {
        let mut found = self.groups_called(name)?;
        let rank = |group: &Group| (group.is_accepted, !group.has_left());
        let best = found.iter().map(rank).max();
        found.retain(|group| Some(rank(group)) == best);
        if found.len() <= 1 {
            return Ok(found.pop());
        }
        let headline = phrase!("group.ambiguous", count = found.len(), name = text::inert_line(name));
        let row = |group: &Group| format!("  {}  {}", group.id.0, tr!("group.size", count = group.members().count()));
        Err(found.iter().map(row).fold(Error::new(ErrorCode::NoMatch(Vec::new()), headline), Error::and))
    }

    fn groups_called(&self, name: &str) -> Result<Vec<Group>> {
        let wanted = text::fold(name);
        self.read(|db| {
            let named = db.group_names()?.into_iter().filter(|(_, name)| text::fold(name) == wanted);
            let named = self.visible(named.collect(), |(id, _)| id.0.clone())?;
            named.into_iter().map(|(id, _)| db.stored_group(&id)).collect()
        })
    }

    /// Whether it is a contact's name or alias.
    pub fn is_contacts_name(&self, name: &str) -> bool {
        self.roster().has_name(name)
    }
}

pub(super) fn unknown_group(name: &str) -> Error {
    Error::new(ErrorCode::NoMatch(Vec::new()), phrase!("group.unknown", name = text::inert_line(name)))
}
