//! The list of chats: one for each group, and one for each person over all their addresses.

use std::collections::HashSet;
use std::sync::Arc;

use super::chat_records::Records;
use crate::error::Result;
use crate::messaging::Party;
use crate::messaging::model::MessageId;
use crate::messaging::model::{Author, Delivery, GroupId, Kind, Position};
use crate::oceanbus::OpenId;
use crate::profile::database::Db;
use crate::profile::roster::{Contact, ContactId, Roster};
use crate::profile::{Context, Person};
use crate::time::Time;
use crate::{messaging, text};

/// Enough of a message to fill the widest list.
const PREVIEW_CELLS: usize = 60;
const AUTHOR_CELLS: usize = 10;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum ChatKey {
    Contact(ContactId),
    Stranger(OpenId),
    Group(GroupId),
}

#[derive(Debug, Clone)]
pub struct Chat {
    pub party: Party,
    /// What a stranger calls themselves.
    pub claimed_name: Option<String>,
    /// Another contact has the same name.
    pub has_namesake: bool,
    pub blocked: bool,
    pub muted: bool,
    pub pinned: bool,
    /// For a group: it does not wait in Requests.
    pub written_to: bool,
    pub ignored: bool,
    pub has_deal: bool,
    pub unread: u32,
    /// An unread message mentions the user.
    pub has_mention: bool,
    /// The seconds after which new messages disappear, or 0.
    pub lifetime: u32,
    pub active_threads: u32,
    pub last_message: Position,
    /// When the last message was, and its start, safe for a terminal.
    pub preview: Option<(Time, String)>,
    pub last_id: Option<MessageId>,
    pub draft: Option<String>,
}

impl Person {
    pub fn chat_key(&self) -> ChatKey {
        match &self.contact {
            Some(contact) => ChatKey::Contact(contact.id.clone()),
            None => ChatKey::Stranger(self.addresses.first().cloned().unwrap_or_else(|| OpenId::new(""))),
        }
    }
}

impl Party {
    pub fn chat_key(&self) -> ChatKey {
        match self {
            Self::Person(person) => person.chat_key(),
            Self::Group(group) => ChatKey::Group(group.id.clone()),
        }
    }
}

impl Chat {
    pub fn new(party: impl Into<Party>) -> Self {
        let party = party.into();
        Self {
            written_to: party.group().is_some_and(|group| group.is_accepted),
            party,
            claimed_name: None,
            has_namesake: false,
            blocked: false,
            muted: false,
            pinned: false,
            ignored: false,
            has_deal: false,
            unread: 0,
            has_mention: false,
            lifetime: 0,
            active_threads: 0,
            last_message: 0,
            preview: None,
            last_id: None,
            draft: None,
        }
    }

    pub fn is(&self, key: &ChatKey) -> bool {
        match key {
            ChatKey::Contact(id) => self.party.contact().is_some_and(|contact| contact.id == *id),
            ChatKey::Stranger(address) => self.party.addresses().contains(address),
            ChatKey::Group(id) => self.party.group().is_some_and(|group| group.id == *id),
        }
    }

    /// A stranger who waits for the user's answer.
    pub fn is_request(&self) -> bool {
        self.party.is_stranger() && !(self.written_to || self.blocked || self.ignored || self.has_deal)
    }

    /// A stranger or a service has a place in the list only once there is a message.
    pub(super) fn is_listed(&self) -> bool {
        let needs_message = self.party.is_stranger() || self.party.contact().is_some_and(|it| it.is_service());
        !needs_message || self.last_message > 0
    }

    /// Reads nothing about any other conversation.
    pub(super) fn read(db: &Db, roster: &Roster, party: Party) -> Result<Self> {
        let listed = party.contact().and_then(|contact| with_own_addresses(roster, contact));
        let party = listed.map_or(party, Party::Person);
        let mut records = Records::about(db, party.conversations())?;
        Ok(Self::of(party, &mut records))
    }

    /// With what is stored about each of the party's conversations.
    fn of(party: impl Into<Party>, records: &mut Records) -> Self {
        let mut chat = Self::new(party);
        // New messages go to the first, so its timer is the one that counts.
        for (index, id) in chat.party.conversations().iter().enumerate() {
            if let Some(peer) = id.peer().and_then(|address| records.peers.remove(address)) {
                chat.claimed_name = chat.claimed_name.take().or(peer.claimed_name);
                chat.blocked |= peer.blocked;
                chat.written_to |= peer.written_to;
            }
            if let Some(conversation) = records.conversations.remove(id) {
                chat.muted |= conversation.muted;
                chat.pinned |= conversation.pinned;
                chat.ignored |= conversation.ignored;
                chat.unread += conversation.unread;
                chat.has_mention |= conversation.has_mention;
                chat.last_message = chat.last_message.max(conversation.last_message);
                chat.draft = chat.draft.take().or(conversation.draft);
                if index == 0 {
                    chat.lifetime = conversation.lifetime;
                }
            }
            chat.has_deal |= id.peer().is_some_and(|address| records.deal_partners.contains(address));
            chat.active_threads += records.active_threads.get(id).unwrap_or(&0);
        }
        chat
    }

    fn load_preview(&mut self, db: &Db, roster: &Roster) -> Result<()> {
        if self.last_message == 0 {
            return Ok(());
        }
        let Some(message) = db.message(self.last_message)? else { return Ok(()) };
        let start: String = without_quotation(&message.summary()).chars().take(PREVIEW_CELLS * 4).collect();
        let mark = match message.delivery {
            Delivery::Failed(_) => "✗ ",
            _ if !message.protection.is_believed() => "▲ ",
            _ => "",
        };
        let author = match (self.party.group(), &message.author) {
            (Some(group), Author::Peer(address)) if message.kind != Kind::GROUP_CHANGE => {
                format!("{}: ", text::cut(&group.name_of(roster, address), AUTHOR_CELLS))
            }
            _ => String::new(),
        };
        let line = format!("{mark}{author}{start}");
        self.preview = Some((message.at, text::cut(&text::inert_line(&line), PREVIEW_CELLS).into_owned()));
        self.last_id = Some(message.id);
        Ok(())
    }
}

/// What follows an opening quotation, unless the message is nothing else.
fn without_quotation(text: &str) -> &str {
    let quoted = text.split_inclusive('\n').take_while(|line| line.starts_with('>')).map(str::len).sum();
    text.get(quoted..).map(str::trim_start).filter(|rest| !rest.is_empty()).unwrap_or(text)
}

pub fn with_previews(cx: &Context, mut chats: Vec<Chat>) -> Result<Vec<Chat>> {
    let roster = cx.roster();
    cx.read(|db| chats.iter_mut().try_for_each(|chat| chat.load_preview(db, &roster)))?;
    Ok(chats)
}

/// Every contact, group and stranger with a message: the latest conversation first, then the roster's order.
/// They have no previews yet.
pub fn chats(cx: &Context) -> Result<Vec<Chat>> {
    messaging::remove_expired(cx)?;
    let roster = cx.roster();
    cx.read(|db| {
        let mut records = Records::read(db)?;
        let shared_names = shared_names(&roster);
        let mut chats = Vec::new();
        for person in roster.contacts().filter_map(|contact| with_own_addresses(&roster, contact)) {
            let has_namesake = person.contact.as_ref().is_some_and(|contact| shared_names.contains(&contact.name));
            let chat = Chat { has_namesake, ..Chat::of(person, &mut records) };
            if chat.is_listed() {
                chats.push(chat);
            }
        }
        let unsaved = records.conversations.iter().filter(|(_, conversation)| conversation.last_message > 0);
        let strangers: Vec<OpenId> = unsaved.filter_map(|(id, _)| id.peer().cloned()).collect();
        for address in strangers {
            chats.push(Chat::of(Person { contact: None, addresses: vec![address] }, &mut records));
        }
        for group in db.groups()? {
            chats.push(Chat::of(group, &mut records));
        }
        let mut chats = cx.visible(chats, |chat| match chat.party.contact() {
            Some(contact) => format!("id:{}", contact.id),
            None => chat.party.who(),
        })?;
        chats.sort_by_key(|chat| -chat.last_message);
        Ok(chats)
    })
}

/// One row of the list, without a look at the other contacts or their last messages.
pub(super) fn chat_with(cx: &Context, party: Party) -> Result<Chat> {
    let roster = cx.roster();
    cx.read(|db| {
        let mut chat = Chat::read(db, &roster, party)?;
        if cx.standing()?.may_read_messages() {
            chat.load_preview(db, &roster)?;
        }
        Ok(chat)
    })
}

/// The names that more than one contact has.
pub(super) fn shared_names(roster: &Roster) -> HashSet<String> {
    let mut seen = HashSet::new();
    roster.contacts().map(|contact| &contact.name).filter(|name| !seen.insert(*name)).cloned().collect()
}

/// An address that several contacts have is one conversation, under its owner. A contact left with none has no
/// conversation of its own.
fn with_own_addresses(roster: &Roster, contact: &Arc<Contact>) -> Option<Person> {
    let mut person = Person::of(contact);
    person.addresses.retain(|address| roster.owner(address).is_some_and(|owner| owner.id == contact.id));
    (contact.open_ids.is_empty() || !person.addresses.is_empty()).then_some(person)
}
