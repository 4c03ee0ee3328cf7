//! The list of chats: one for each person, over all their addresses.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::error::Result;
use crate::messaging::model::{Conversation, Delivery, Peer, Position};
use crate::oceanbus::OpenId;
use crate::profile::database::Db;
use crate::profile::roster::{Contact, ContactId, Roster};
use crate::profile::{Context, Person};
use crate::text;
use crate::time::Time;

/// Enough of a message to fill the widest list.
const PREVIEW_CELLS: usize = 60;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum ChatKey {
    Contact(ContactId),
    Stranger(OpenId),
}

#[derive(Debug, Clone)]
pub struct Chat {
    pub person: Person,
    /// What a stranger calls themselves.
    pub claimed_name: Option<String>,
    /// Another contact has the same name.
    pub has_namesake: bool,
    pub blocked: bool,
    pub muted: bool,
    pub pinned: bool,
    pub written_to: bool,
    pub ignored: bool,
    pub has_deal: bool,
    pub unread: u32,
    pub active_threads: u32,
    pub last_message: Position,
    /// When the last message was, and its start, safe for a terminal.
    pub preview: Option<(Time, String)>,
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

impl Chat {
    pub fn new(person: Person) -> Self {
        Self {
            person,
            claimed_name: None,
            has_namesake: false,
            blocked: false,
            muted: false,
            pinned: false,
            written_to: false,
            ignored: false,
            has_deal: false,
            unread: 0,
            active_threads: 0,
            last_message: 0,
            preview: None,
            draft: None,
        }
    }

    pub fn is(&self, key: &ChatKey) -> bool {
        match (key, &self.person.contact) {
            (ChatKey::Contact(id), Some(contact)) => contact.id == *id,
            (ChatKey::Stranger(address), _) => self.person.addresses.contains(address),
            _ => false,
        }
    }

    /// Adds what is stored about one of the person's addresses.
    fn add_address(&mut self, address: &OpenId, records: &mut AddressRecords) {
        if let Some(peer) = records.peers.remove(address) {
            self.claimed_name = self.claimed_name.take().or(peer.claimed_name);
            self.blocked |= peer.blocked;
            self.written_to |= peer.written_to;
        }
        if let Some(conversation) = records.conversations.remove(address) {
            self.muted |= conversation.muted;
            self.pinned |= conversation.pinned;
            self.ignored |= conversation.ignored;
            self.unread += conversation.unread;
            self.last_message = self.last_message.max(conversation.last_message);
            self.draft = self.draft.take().or(conversation.draft);
        }
        self.has_deal |= records.deal_partners.contains(address);
        self.active_threads += records.active_threads.get(address).unwrap_or(&0);
    }

    fn load_preview(&mut self, db: &Db) -> Result<()> {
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
        let line = format!("{mark}{start}");
        self.preview = Some((message.at, text::cut(&text::inert_line(&line), PREVIEW_CELLS).into_owned()));
        Ok(())
    }
}

/// What follows an opening quotation, unless the message is nothing else.
fn without_quotation(text: &str) -> &str {
    let quoted = text.split_inclusive('\n').take_while(|line| line.starts_with('>')).map(str::len).sum();
    text.get(quoted..).map(str::trim_start).filter(|rest| !rest.is_empty()).unwrap_or(text)
}

/// Every contact, and every stranger with a message: the latest conversation first, then the roster's order.
pub fn chats(cx: &Context) -> Result<Vec<Chat>> {
    let roster = cx.roster();
    cx.read(|db| {
        let mut records = AddressRecords::read(db)?;
        let mut name_counts: HashMap<&str, u32> = HashMap::new();
        for contact in roster.contacts() {
            *name_counts.entry(&contact.name).or_default() += 1;
        }
        let mut chats = Vec::new();
        for person in roster.contacts().filter_map(|contact| with_own_addresses(&roster, contact)) {
            let is_service = person.contact.as_ref().is_some_and(|contact| contact.is_service());
            let has_namesake = person.contact.as_ref().is_some_and(|contact| name_counts[contact.name.as_str()] > 1);
            let mut chat = Chat { has_namesake, ..Chat::new(person.clone()) };
            for address in &person.addresses {
                chat.add_address(address, &mut records);
            }
            if !is_service || chat.last_message > 0 {
                chats.push(chat);
            }
        }
        let unsaved = records.conversations.iter().filter(|(_, conversation)| conversation.last_message > 0);
        let strangers: Vec<OpenId> = unsaved.map(|(address, _)| address.clone()).collect();
        for address in strangers {
            let mut chat = Chat::new(Person { contact: None, addresses: vec![address.clone()] });
            chat.add_address(&address, &mut records);
            chats.push(chat);
        }
        chats.sort_by_key(|chat| -chat.last_message);
        for chat in &mut chats {
            chat.load_preview(db)?;
        }
        Ok(chats)
    })
}

/// One person's row of the list, without a look at the other contacts or their last messages.
pub(super) fn chat_with(cx: &Context, person: Person) -> Result<Chat> {
    let listed = person.contact.as_ref().and_then(|contact| with_own_addresses(&cx.roster(), contact));
    let person = listed.unwrap_or(person);
    cx.read(|db| {
        let mut records = AddressRecords::read(db)?;
        let mut chat = Chat::new(person.clone());
        for address in &person.addresses {
            chat.add_address(address, &mut records);
        }
        chat.load_preview(db)?;
        Ok(chat)
    })
}

/// An address that several contacts have is one conversation, under its owner. A contact left with none has no
/// conversation of its own.
fn with_own_addresses(roster: &Roster, contact: &Arc<Contact>) -> Option<Person> {
    let mut person = Person::of(contact);
    person.addresses.retain(|address| roster.owner(address).is_some_and(|owner| owner.id == contact.id));
    (contact.open_ids.is_empty() || !person.addresses.is_empty()).then_some(person)
}

/// All that the list says of each address, read in a few queries.
struct AddressRecords {
    conversations: HashMap<OpenId, Conversation>,
    peers: HashMap<OpenId, Peer>,
    active_threads: HashMap<OpenId, u32>,
    deal_partners: HashSet<OpenId>,
}

impl AddressRecords {
    fn read(db: &Db) -> Result<Self> {
        let by_address = db.conversations()?.into_iter().filter_map(|it| Some((it.id.peer()?.clone(), it)));
        Ok(Self {
            conversations: by_address.collect(),
            peers: db.peers()?,
            active_threads: db.active_thread_counts()?,
            deal_partners: db.deal_partners()?,
        })
    }
}
