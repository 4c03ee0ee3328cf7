//! Keeping the open conversation with its person while mail and other programs change the list.
//!
//! A new list never moves the focus, and never hands the compose box to someone else.

use super::list;
use crate::client::Chat;
use crate::messaging::model::ConversationId;
use crate::messaging::{Draft, Party};
use crate::profile::Person;
use crate::tui::app::App;
use crate::tui::keymap::Place;

impl App {
    /// `row` is where the selection was before the list changed.
    pub(super) fn track_open_chat(&mut self, row: usize, is_start: bool) {
        if self.chats.open.is_none() {
            return self.show_latest_chat(is_start);
        }
        match self.successor() {
            Some(chat) => self.follow(chat),
            None => self.show_chat_near(row),
        }
    }

    /// Without any conversation, that is the first contact who can be written to.
    fn show_latest_chat(&mut self, is_start: bool) {
        let chats = || self.chats.list.chats().filter(|chat| !chat.blocked && !list::is_dismissed(chat));
        let latest = chats().find(|chat| list::is_conversation(chat));
        let latest = latest.or_else(|| chats().find(|chat| chat.party.can_be_written_to()));
        if let Some(party) = latest.map(|chat| chat.party.clone()) {
            self.show_chat(&party);
            if is_start {
                self.focus_on(Place::Compose);
            }
        }
    }

    /// The open conversation in the new list: with the same contact, or else with whoever has its address.
    /// `None` only while the user is in the list, where a row may simply go.
    fn successor(&self) -> Option<Chat> {
        let open = self.chats.open.as_ref()?;
        let before = &open.chat.party;
        let same = self.chats.list.find(before).filter(|chat| chat.party.chat_key() == before.chat_key());
        let Some(address) = open.recipient() else { return same.cloned() };
        let is_in_use = self.focus != Place::ChatList || !self.dialogs.is_empty();
        // Without an address there is no compose box.
        let same = same.filter(|chat| !is_in_use || !chat.party.addresses().is_empty());
        let stranger = Person { contact: None, addresses: vec![address.clone()] };
        match same.or_else(|| self.chats.list.find(&stranger)) {
            Some(chat) => Some(chat.clone()),
            // A stranger with no message yet is in no list.
            None => (is_in_use || before.is_stranger()).then(|| Chat::new(stranger)),
        }
    }

    fn follow(&mut self, mut chat: Chat) {
        let is_writing = self.focus == Place::Compose && !self.draft_is_empty();
        let Some(open) = &mut self.chats.open else { return };
        let before = open.chat.party.clone();
        if chat.party.chat_key() != before.chat_key() {
            self.chats.list.select(&chat.party);
        }
        let is_redirected = open.recipient().is_some_and(|address| !chat.party.addresses().contains(address));
        if !is_redirected {
            chat.written_to |= open.chat.written_to;
            // A line that has been begun ends at the same address, and under a name if it began under one.
            if is_writing && chat.party.is_stranger() {
                chat.party = before.clone();
            } else if is_writing && let Party::Person(person) = &mut chat.party {
                person.addresses.sort_by_key(|address| Some(address) != before.addresses().first());
            }
        }
        let gained = chat.party.addresses().iter().filter(|address| !before.addresses().contains(address));
        open.gained_addresses.extend(gained.cloned());
        // The rows carry the name.
        open.stale |= chat.party.addresses() != before.addresses() || chat.party.name() != before.name();
        open.stale |= chat.party.group() != before.group();
        open.chat = chat;
        if is_redirected {
            self.leave_old_address(&before);
        }
    }

    /// The contact no longer has the address that was being written to. The draft moves with them.
    fn leave_old_address(&mut self, before: &Party) {
        self.stop_editing();
        // When a merge is undone, each draft is still stored with its own person.
        let is_split = before.addresses().iter().all(|address| {
            let chat = self.chats.list.with_conversation(&ConversationId::with(address));
            chat.is_some_and(|chat| chat.party.contact().is_some())
        });
        let stays = is_split && self.chats.drafts.is_as_stored(before);
        let Some(open) = &mut self.chats.open else { return };
        open.is_redirected = true;
        // A reply in a thread would still go to that address.
        let thread = open.target.take();
        open.tab = None;
        if !open.compose.is_empty() && !stays {
            self.chats.drafts.save_at = None;
            self.chats.drafts.set(before, Draft { topic: thread, text: String::new() }, true);
            self.save_drafts();
            self.chats.drafts.touch(self.now.instant);
        }
    }

    /// The open conversation's row has gone, and the selection goes to the one that has taken its place.
    fn show_chat_near(&mut self, row: usize) {
        self.save_drafts();
        self.chats.open = None;
        self.chats.edited = None;
        match self.chats.list.chat_near(row).map(|chat| chat.party.clone()) {
            Some(party) => self.show_chat(&party),
            None => self.show_latest_chat(false),
        }
    }
}
