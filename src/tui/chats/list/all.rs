//! Every chat, whether or not it has a row. One is found or changed without a look at the others.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};

use crate::client::{Chat, ChatKey};
use crate::messaging::model::Position;

/// Orders chats with the latest first, and then as they were loaded. The second part is the chat's index.
pub type Recency = (Reverse<Position>, usize);

#[derive(Default)]
pub struct AllChats {
    /// A chat keeps its index until they are all replaced.
    chats: Vec<Chat>,
    /// A contact is found by each of their addresses too.
    indices: HashMap<ChatKey, usize>,
    order: BTreeSet<Recency>,
    unread: u32,
    /// Those whose preview has been asked for since they last changed.
    previewed: HashSet<usize>,
}

/// A muted group with a mention counts as one.
fn counted_unread(chat: &Chat) -> u32 {
    match chat {
        Chat { blocked: true, .. } => 0,
        Chat { muted: true, .. } => chat.has_mention.into(),
        _ => chat.unread,
    }
}

impl AllChats {
    pub fn new(chats: Vec<Chat>) -> Self {
        let mut all = Self { chats, ..Self::default() };
        for index in 0..all.chats.len() {
            all.add_keys(index);
            all.count_in(index);
        }
        all
    }

    pub fn count(&self) -> usize {
        self.chats.len()
    }

    pub fn at(&self, index: usize) -> &Chat {
        &self.chats[index]
    }

    pub fn index_of(&self, key: &ChatKey) -> Option<usize> {
        self.indices.get(key).copied()
    }

    pub fn get(&self, key: &ChatKey) -> Option<&Chat> {
        self.index_of(key).map(|index| &self.chats[index])
    }

    pub fn recency(&self, index: usize) -> Recency {
        (Reverse(self.chats[index].last_message), index)
    }

    pub fn latest_first(&self) -> impl Iterator<Item = &Chat> {
        self.order.iter().map(|(_, index)| &self.chats[*index])
    }

    pub fn unread(&self) -> u32 {
        self.unread
    }

    /// Adds a chat, or replaces the one with the same party. Returns its index.
    pub fn put(&mut self, chat: Chat) -> usize {
        let known = self.index_of(&chat.party.chat_key());
        let index = known.unwrap_or(self.chats.len());
        if known.is_some() {
            self.order.remove(&self.recency(index));
            self.unread = self.unread.wrapping_sub(counted_unread(&self.chats[index]));
            self.previewed.remove(&index);
            self.chats[index] = chat;
        } else {
            self.chats.push(chat);
            self.add_keys(index);
        }
        self.count_in(index);
        index
    }

    /// The chat, the first time that it is found to need a preview.
    pub fn wanting_preview(&mut self, index: usize) -> Option<Chat> {
        let chat = &self.chats[index];
        (chat.last_message > 0 && self.previewed.insert(index)).then(|| chat.clone())
    }

    pub fn set_preview(&mut self, previewed: Chat) {
        if let Some(index) = self.index_of(&previewed.party.chat_key()) {
            self.chats[index].preview = previewed.preview;
        }
    }

    fn add_keys(&mut self, index: usize) {
        let party = &self.chats[index].party;
        let addresses = party.addresses().iter().cloned().map(ChatKey::Stranger);
        self.indices.extend(addresses.chain([party.chat_key()]).map(|key| (key, index)));
    }

    fn count_in(&mut self, index: usize) {
        self.order.insert(self.recency(index));
        self.unread = self.unread.wrapping_add(counted_unread(&self.chats[index]));
    }
}
