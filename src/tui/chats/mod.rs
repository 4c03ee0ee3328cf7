//! The Chats view: the list of people, the open conversation and the compose box.

mod compose;
mod conversation;
mod drafts;
mod list;
mod marks;
mod navigation;
mod noticing;
mod rows;
mod view;

pub use conversation::OpenChat;
pub use list::{label, particulars};
pub use rows::Spot;
pub use view::draw;

use super::app::App;
use super::keymap::Place;
use super::view::View;
use crate::chat::{Delivery, Event, Message, Thread, event};
use crate::service::{Chat, Person};
use drafts::Drafts;
use list::ChatList;

#[derive(Default)]
pub struct Chats {
    pub list: ChatList,
    pub index: std::sync::Arc<crate::service::ContactIndex>,
    pub open: Option<OpenChat>,
    pub drafts: Drafts,
    /// One reload of the list runs at a time; `Some(true)` asks for another after it.
    reloading: Option<bool>,
}

impl Chats {
    pub fn on_events(&mut self, events: &[Event]) {
        if let Some(open) = &mut self.open {
            let addresses = &open.chat.person.addresses;
            open.stale |= events.iter().filter_map(|event| event.peer.as_ref()).any(|peer| addresses.contains(peer));
            // A deal's card shows its mandate's limit.
            open.stale |= !open.timeline.deals.is_empty()
                && events.iter().any(|it| it.kind == event::MANDATE_STARTED || it.kind == event::MANDATE_CHANGED);
        }
    }
}

impl App {
    pub fn reload_chats(&mut self) {
        if let Some(again) = &mut self.chats.reloading {
            *again = true;
            return;
        }
        self.chats.reloading = Some(false);
        self.work(
            |service| {
                Ok((service.chats(), service.contact_index(), service.roster_trouble(), service.can_restore_roster()))
            },
            |app, (chats, index, trouble, can_restore)| {
                (app.roster_trouble, app.can_restore_roster) = (trouble.map(|it| it.message), can_restore);
                app.chats.index = index;
                super::flows::contact_page::refresh(app);
                match chats {
                    Ok(chats) => app.take_chats(chats),
                    Err(error) => app.complain(&error),
                }
                if app.chats.reloading.take() == Some(true) {
                    app.reload_chats();
                }
            },
        );
    }

    /// Reloads the list after a change of ours, before `then` and before the next key.
    pub fn reload_chats_first(&mut self, then: impl FnOnce(&mut App) + Send + 'static) {
        self.work_first(
            |service| Ok((service.chats()?, service.contact_index())),
            |app, loaded| {
                if let Ok((chats, index)) = loaded {
                    app.chats.index = index;
                    app.take_chats(chats);
                }
                then(app);
            },
        );
    }

    pub fn take_chats(&mut self, chats: Vec<Chat>) {
        self.chats.list.replace(chats);
        let Some(open) = &mut self.chats.open else {
            if let Some(latest) = self.chats.list.chats().iter().find(|chat| !chat.blocked && !list::is_put_away(chat))
            {
                self.show_chat(&latest.person.clone());
                self.focus_on(Place::Compose);
            }
            return;
        };
        match self.chats.list.find(&open.chat.person).cloned() {
            Some(chat) => {
                // The rows carry the name.
                let before = &open.chat.person;
                open.stale |= chat.person.addresses != before.addresses || chat.person.name() != before.name();
                if chat.person.chat_key() != open.chat.person.chat_key() {
                    self.chats.list.select(&chat.person);
                }
                open.chat = Chat { written_to: chat.written_to || open.chat.written_to, ..chat };
            }
            // A stranger with no message yet is in no list, but a contact who has left it was removed.
            None if open.chat.person.contact.is_none() => {}
            None => {
                self.save_drafts();
                (self.chats.open, self.focus) = (None, Place::Contacts);
                self.reload_chats();
            }
        }
    }

    /// Shows a person's conversation and puts the caret in the compose box.
    pub fn open_chat(&mut self, person: &Person) {
        self.show_view(View::Chats);
        self.show_chat(person);
        self.focus_on(Place::Compose);
    }

    fn show_chat(&mut self, person: &Person) {
        let chat = self.chats.list.find(person).cloned().unwrap_or_else(|| Chat::new(person.clone()));
        self.chats.list.select(&chat.person);
        if self.chats.open.as_ref().is_none_or(|open| open.chat.person.chat_key() != chat.person.chat_key()) {
            self.save_drafts();
            self.chats.open = Some(OpenChat::new(chat));
            self.restore_drafts();
        }
    }

    /// Whether the message pane has room on the screen.
    pub fn shows_messages(&self) -> bool {
        !view::Panes::of(self).rows.is_empty()
    }

    /// The person whose conversation is open.
    pub fn person(&self) -> Option<Person> {
        self.chats.open.as_ref().map(|open| open.chat.person.clone())
    }

    /// The thread that thread actions apply to: the selected one in the message pane, else the one being written in.
    pub fn current_thread(&self) -> Option<&Thread> {
        let open = self.chats.open.as_ref()?;
        let selected = || open.selected_message().map_or(open.selected?.thread(), Message::thread_key);
        open.thread(if self.focus == Place::Messages { open.tab.or_else(selected) } else { open.target }?)
    }

    /// The message that retry and discard apply to: the selected one in the message pane, else the last unsent.
    pub fn unsent_message(&self) -> Option<&Message> {
        let open = self.chats.open.as_ref()?;
        let is_unsent = |message: &&Message| matches!(message.delivery, Delivery::Queued | Delivery::Failed(_));
        if self.focus == Place::Messages {
            open.selected_message().filter(is_unsent)
        } else {
            open.messages().rfind(is_unsent)
        }
    }

    /// Brings what the view needs up to date after an input.
    pub fn settle_chats(&mut self, is_new_day: bool) {
        if self.chats.drafts.save_at.is_some_and(|at| at <= self.now.instant) {
            self.save_drafts();
        }
        let panes = view::Panes::of(self);
        self.chats.list.keep_selection_in_view(panes.contacts.height.saturating_sub(2));
        let (theme, looking) = (self.theme, self.terminal_has_focus && self.dialogs.is_empty());
        let Some(open) = &mut self.chats.open else { return };
        if let Some(window) = open.window_to_load(panes.rows.height) {
            return self.read(
                |service| service.conversation(&window).map(|loaded| (window, loaded)),
                |app, (window, loaded)| _ = app.chats.open.as_mut().map(|open| open.take(&window, loaded)),
            );
        }
        let cards = rows::Cards { view: &self.meetings, now: self.now.local, keymap: &self.keymap };
        open.lay_out(panes.rows, &theme, cards, is_new_day);
        if self.focus == Place::Messages {
            open.select_in_view();
        }
        let seen =
            if looking && self.view == View::Chats && !panes.rows.is_empty() { open.newly_seen() } else { Vec::new() };
        if !seen.is_empty() {
            let person = open.chat.person.clone();
            self.work(move |service| service.mark_seen(&person, &seen), |_, ()| ());
        }
        self.notice_continuations(self.view == View::Chats && !panes.rows.is_empty());
    }
}
