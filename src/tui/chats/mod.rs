//! The Chats view: the list of conversations, the open one and the compose box.

mod aim;
mod answering;
mod compose;
mod context_hints;
mod conversation;
mod drafts;
mod folding;
mod list;
mod loading;
mod marks;
mod mentions;
mod navigation;
mod pane;
mod rows;
mod tabs;
mod tracking;
mod view;

use std::time::Instant;

use aim::Aim;
pub use conversation::OpenChat;
use drafts::Drafts;
use list::ChatList;
pub use list::{distinguishing_details, label};
use mentions::Completion;
pub use rows::{Names, Spot};
pub use view::{draft_area, draw, draw_draft};

use super::app::App;
use super::keymap::Place;
use super::view::View;
use crate::api::event::{Event, EventType, LogEntry};
use crate::client;
use crate::client::{Bookmark, Chat, ChatKey};
use crate::messaging::model::{Delivery, Message};
use crate::messaging::{Link, Party, encryption};
use crate::oceanbus::OpenId;
use crate::profile::roster::{ContactId, Roster};
use crate::profile::{ContactIndex, Context, Person};
use crate::threads::rules::Thread;

#[derive(Default)]
pub struct Chats {
    pub list: ChatList,
    pub index: std::sync::Arc<ContactIndex>,
    pub open: Option<OpenChat>,
    pub drafts: Drafts,
    aim: Aim,
    /// The messages that drafts answer: at most one for each conversation and thread.
    replies: Vec<Message>,
    edited: Option<Message>,
    completion: Completion,
    /// When the others were last told that the user types, unless a message has gone since.
    typing_told_at: Option<Instant>,
    /// `None` until the list has loaded.
    bookmark: Option<Bookmark>,
    /// One reload of the list runs at a time; `Some(true)` asks for another after it.
    reloading: Option<bool>,
}

impl Chats {
    pub fn next_tick(&self) -> Option<Instant> {
        self.drafts.save_at.into_iter().chain(self.aim.next_tick()).min()
    }

    pub fn on_events(&mut self, events: &[LogEntry]) {
        // Whoever saves one address, here or by a command, is about to write to it. An import has another event.
        for entry in events {
            if let Event::ContactAdded(added) = &entry.event
                && !added.contact.open_ids.is_empty()
            {
                self.list.keep(ChatKey::Contact(ContactId::new(&added.contact.id)));
            }
        }
        if let Some(open) = &mut self.open {
            let conversations = open.chat.party.conversations();
            open.stale |= events.iter().filter_map(LogEntry::conversation).any(|id| conversations.contains(&id));
            // A deal's card shows its mandate's limit.
            open.stale |= !open.timeline.deals.is_empty()
                && events
                    .iter()
                    .any(|it| it.event.is(EventType::MandateStarted) || it.event.is(EventType::MandateChanged));
        }
    }
}

impl App {
    /// The open conversation, unless another view hides it.
    pub fn visible_chat(&self) -> Option<&OpenChat> {
        if self.view == View::Chats { self.chats.open.as_ref() } else { None }
    }

    /// As it was when the list was last loaded.
    pub fn roster(&self) -> &Roster {
        self.chats.index.roster()
    }

    /// Shows a person's conversation and puts the caret in the compose box.
    pub fn open_chat(&mut self, party: impl Into<Party>) {
        self.show_view(View::Chats);
        self.show_chat(party);
        self.focus_on(Place::Compose);
    }

    /// Shows the conversation that a dialog has led to. The focus stays in the pane that the dialog came from.
    pub fn switch_to_chat(&mut self, party: impl Into<Party>) {
        self.show_view(View::Chats);
        self.show_chat(party);
        self.focus_on(self.focus);
    }

    /// For someone who has just been saved. The caret goes to the compose box only if a message would be the first,
    /// because that one is previewed, so keys meant for the pane cannot be sent. The Contacts view selects them instead.
    pub fn switch_to_new_contact(&mut self, person: &Person) {
        if !person.addresses.is_empty() {
            self.chats.list.keep(person.chat_key());
        }
        if let Some(contact) = person.contact.as_ref().filter(|_| self.view == View::Contacts) {
            self.select_contact(contact.id.clone());
        } else if self.chats.list.find(person).is_some_and(|chat| chat.written_to) {
            self.switch_to_chat(person);
        } else {
            self.open_chat(person);
        }
    }

    pub fn show_chat(&mut self, party: impl Into<Party>) {
        let party = party.into();
        let chat = self.chats.list.find(&party).cloned().unwrap_or_else(|| Chat::new(party));
        // The list hears of a draft only once it is saved.
        if let Some(open) = self.chats.open.as_ref().filter(|open| !open.compose.is_empty()) {
            self.chats.list.keep(open.chat.party.chat_key());
        }
        self.chats.list.select(&chat.party);
        if self.chats.open.as_ref().is_none_or(|open| open.chat.party.chat_key() != chat.party.chat_key()) {
            self.save_drafts();
            self.chats.open = Some(OpenChat::new(chat));
            self.chats.aim = Aim::default();
            self.chats.edited = None;
            self.chats.typing_told_at = None;
            self.restore_drafts();
        }
    }

    /// Whether the message pane has room on the screen.
    pub fn shows_messages(&self) -> bool {
        !view::Panes::of(self).rows.is_empty()
    }

    /// Empty when there is no compose box on the screen.
    pub fn compose_area(&self) -> ratatui::layout::Rect {
        view::Panes::of(self).compose
    }

    /// The person whose conversation is open.
    pub fn person(&self) -> Option<Person> {
        self.chats.open.as_ref()?.chat.party.person().cloned()
    }

    /// The person or group whose conversation is open.
    pub fn party(&self) -> Option<Party> {
        self.chats.open.as_ref().map(|open| open.chat.party.clone())
    }

    /// The thread that thread actions apply to: the selected one in the message pane, else the one being written in.
    pub fn current_thread(&self) -> Option<&Thread> {
        let open = self.chats.open.as_ref()?;
        open.thread(if self.focus == Place::Messages {
            open.tab.or_else(|| open.selected_thread())
        } else {
            open.target
        }?)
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

    /// A card that is found shows through the event log. Sending looks again, so a failure needs no notice.
    fn look_up_card(&mut self, address: OpenId) {
        let look_up = move |cx: &Context| {
            if let Err(error) = encryption::look_up_card(cx, &address) {
                tracing::warn!(%error, "a card could not be looked up");
            }
            Ok(())
        };
        self.in_background(look_up, |_, ()| ());
    }

    /// Brings what the view needs up to date after an input.
    pub fn sync_chats(&mut self, is_new_day: bool) {
        if self.chats.drafts.save_at.is_some_and(|at| at <= self.now.instant) {
            self.save_drafts();
            self.announce_typing();
        }
        self.chats.aim.pass_time(self.now.instant);
        self.sync_reply();
        self.sync_completion();
        let panes = view::Panes::of(self);
        self.chats.list.keep_selection_in_view(panes.list.height.saturating_sub(2));
        self.load_previews(panes.list.height);
        let theme = self.theme;
        let looking = self.terminal_has_focus && !self.is_covered();
        let Some(open) = &mut self.chats.open else { return };
        if let Some(window) = open.window_to_load(panes.rows.height) {
            return self.read(
                |cx| client::chat_page(cx, &window).map(|loaded| (window, loaded)),
                |app, (window, loaded)| {
                    if let Some(open) = &mut app.chats.open {
                        open.on_loaded(&window, loaded);
                    }
                },
            );
        }
        let surroundings = rows::Surroundings {
            meetings: &self.meetings,
            keymap: &self.keymap,
            roster: self.chats.index.roster(),
            window: self.size,
            now: self.now.local,
        };
        open.lay_out(panes.rows, &theme, surroundings, is_new_day);
        if self.focus == Place::Messages {
            open.select_in_view();
        }
        let seen =
            if looking && self.view == View::Chats && !panes.rows.is_empty() { open.newly_seen() } else { Vec::new() };
        let unknown =
            if self.focus == Place::Compose && self.link == Link::Online { open.card_to_look_up() } else { None };
        if !seen.is_empty() {
            let party = open.chat.party.clone();
            self.work(move |cx| client::mark_seen(cx, &party, &seen), |_, ()| ());
        }
        if let Some(address) = unknown {
            self.look_up_card(address);
        }
        self.follow_reading();
        self.search_contexts(self.view == View::Chats && !panes.rows.is_empty());
    }
}
