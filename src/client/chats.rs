//! Conversations as a screen lists and shows them: one for each person, over all their addresses.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::timeline::{Timeline, Window};
use crate::api::event::Event;
use crate::error::Result;
use crate::messaging::Draft;
use crate::messaging::model::{Conversation, ConversationId, Delivery, Peer, Position, TopicKey};
use crate::oceanbus::OpenId;
use crate::profile::database::Db;
use crate::profile::roster::{Contact, ContactId, Roster};
use crate::profile::{Context, Person};
use crate::text;
use crate::threads::rules::Thread;
use crate::time::Time;

/// Enough of a message to fill the widest list.
const PREVIEW_CELLS: usize = 60;
const MAX_ACTIVE_TABS: usize = 50;
const RECENT_TABS: usize = 8;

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

/// What the message pane shows.
#[derive(Debug, Clone, Default)]
pub struct ChatPage {
    pub timeline: Timeline,
    /// The active threads and the latest others, oldest first.
    pub threads: Vec<Thread>,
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
    fn take_in(&mut self, address: &OpenId, stored: &mut Stored) {
        if let Some(peer) = stored.peers.remove(address) {
            self.claimed_name = self.claimed_name.take().or(peer.claimed_name);
            self.blocked |= peer.blocked;
            self.written_to |= peer.written_to;
        }
        if let Some(conversation) = stored.conversations.remove(address) {
            self.muted |= conversation.muted;
            self.pinned |= conversation.pinned;
            self.ignored |= conversation.ignored;
            self.unread += conversation.unread;
            self.last_message = self.last_message.max(conversation.last_message);
            self.draft = self.draft.take().or(conversation.draft);
        }
        self.has_deal |= stored.deal_partners.contains(address);
        self.active_threads += stored.active_threads.get(address).unwrap_or(&0);
    }

    fn load_preview(&mut self, db: &Db) -> Result<()> {
        if self.last_message > 0 {
            self.preview = db.message(self.last_message)?.map(|message| {
                let start: String = own_words(&message.summary()).chars().take(PREVIEW_CELLS * 4).collect();
                let mark = if matches!(message.delivery, Delivery::Failed(_)) { "✗ " } else { "" };
                (message.at, text::cut(&text::inert_line(&format!("{mark}{start}")), PREVIEW_CELLS).into_owned())
            });
        }
        Ok(())
    }
}

/// What follows an opening quotation, unless the message is nothing else.
fn own_words(text: &str) -> &str {
    let quoted = text.split_inclusive('\n').take_while(|line| line.starts_with('>')).map(str::len).sum();
    text.get(quoted..).map(str::trim_start).filter(|rest| !rest.is_empty()).unwrap_or(text)
}

/// Every contact, and every stranger with a message: the latest conversation first, then the roster's order.
pub fn chats(cx: &Context) -> Result<Vec<Chat>> {
    let roster = cx.roster();
    cx.read(|db| {
        let mut stored = Stored::read(db)?;
        let mut names: HashMap<&str, u32> = HashMap::new();
        for contact in roster.contacts() {
            *names.entry(&contact.name).or_default() += 1;
        }
        let mut chats = Vec::new();
        for person in roster.contacts().filter_map(|contact| with_own_addresses(&roster, contact)) {
            let is_service = person.contact.as_ref().is_some_and(|contact| contact.is_service());
            let has_namesake = person.contact.as_ref().is_some_and(|contact| names[contact.name.as_str()] > 1);
            let mut chat = Chat { has_namesake, ..Chat::new(person.clone()) };
            for address in &person.addresses {
                chat.take_in(address, &mut stored);
            }
            chats.extend((!is_service || chat.last_message > 0).then_some(chat));
        }
        let unsaved = stored.conversations.iter().filter(|(_, conversation)| conversation.last_message > 0);
        let strangers: Vec<OpenId> = unsaved.map(|(address, _)| address.clone()).collect();
        for address in strangers {
            let mut chat = Chat::new(Person { contact: None, addresses: vec![address.clone()] });
            chat.take_in(&address, &mut stored);
            chats.push(chat);
        }
        chats.sort_by_key(|chat| -chat.last_message);
        for chat in &mut chats {
            chat.load_preview(db)?;
        }
        Ok(chats)
    })
}

pub fn conversation(cx: &Context, window: &Window) -> Result<ChatPage> {
    cx.read(|db| {
        let mut threads = db.recent_threads(&window.addresses, true, MAX_ACTIVE_TABS)?;
        threads.extend(db.recent_threads(&window.addresses, false, RECENT_TABS)?);
        threads.extend(window.thread.map(|key| db.thread(key)).transpose()?.flatten());
        threads.sort_by_key(|thread| thread.key);
        threads.dedup_by_key(|thread| thread.key);
        Ok(ChatPage { timeline: db.timeline(window)?, threads })
    })
}

/// A person's drafts, the latest first.
pub fn drafts(cx: &Context, person: &Person) -> Result<Vec<(ConversationId, Draft)>> {
    cx.read(|db| db.drafts(&person.conversations()))
}

/// Empty text removes the draft.
pub fn save_draft(cx: &Context, person: &Person, draft: &Draft) -> Result<()> {
    cx.write(|db| db.save_draft(&person.conversations(), draft))
}

/// Reads all of a conversation up to a position, in threads and outside them.
pub fn mark_all_seen(cx: &Context, person: &Person, through: Position) -> Result<()> {
    let threads = crate::threads::threads_with(cx, person)?.into_iter().filter(|thread| thread.unread > 0);
    let places = threads.map(|thread| Some(thread.key)).chain([None]);
    mark_seen(cx, person, &places.map(|thread| (thread, through)).collect::<Vec<_>>())
}

/// The user has seen each of these messages, which reads all before it in its thread, or outside threads.
pub fn mark_seen(cx: &Context, person: &Person, seen: &[(Option<TopicKey>, Position)]) -> Result<()> {
    cx.write(|db| {
        for address in &person.addresses {
            let mut changed = false;
            for (thread, through) in seen {
                changed |= db.mark_read_through(&ConversationId::with(address), *thread, *through)?;
            }
            if changed {
                db.log(Event::ConversationRead.about(address, None))?;
            }
        }
        Ok(())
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
struct Stored {
    conversations: HashMap<OpenId, Conversation>,
    peers: HashMap<OpenId, Peer>,
    active_threads: HashMap<OpenId, u32>,
    deal_partners: HashSet<OpenId>,
}

impl Stored {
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
