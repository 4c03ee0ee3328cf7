//! Where the compose box writes while All shows: an empty one follows the thread that is being read.

use std::time::{Duration, Instant};

use super::OpenChat;
use crate::client::Item;
use crate::messaging::model::TopicKey;
use crate::tui::app::App;
use crate::tui::keymap::Place;

/// Someone who has typed this lately may be starting their next line without looking.
const BETWEEN_LINES: Duration = Duration::from_millis(1_500);

#[derive(Default)]
pub struct Aim {
    /// The user has chosen where to write, which holds until they send.
    is_chosen: bool,
    still_until: Option<Instant>,
}

impl Aim {
    pub(super) fn chosen() -> Self {
        Self { is_chosen: true, still_until: None }
    }

    pub(super) fn hold_still(&mut self, now: Instant) {
        self.still_until = Some(now + BETWEEN_LINES);
    }

    pub(super) fn pass_time(&mut self, now: Instant) {
        self.still_until.take_if(|until| *until <= now);
    }

    pub(super) fn next_tick(&self) -> Option<Instant> {
        self.still_until
    }
}

impl OpenChat {
    pub(super) fn selected_thread(&self) -> Option<TopicKey> {
        self.selected_message().map_or(self.selected?.thread(), |message| message.topic)
    }

    fn last_thread(&self) -> Option<TopicKey> {
        match self.timeline.items.last()? {
            Item::Thread { thread, .. } => Some(thread.key),
            Item::Message(_) => None,
        }
    }
}

impl App {
    pub(super) fn follow_reading(&mut self) {
        let Some(open) = &self.chats.open else { return };
        let is_in_use = !open.compose.is_empty() || self.editing().is_some() || self.replying_to().is_some();
        if is_in_use || open.tab.is_some() || open.is_redirected || !self.dialogs.is_empty() {
            return;
        }
        let is_selecting = self.focus == Place::Messages;
        let may_move = !self.chats.aim.is_chosen && self.chats.aim.still_until.is_none();
        let read = if is_selecting {
            open.selected_thread()
        } else if may_move && open.is_at_end() {
            open.last_thread()
        } else {
            return;
        };
        // A reply would reopen a resolved thread, which only the user may decide on.
        let thread = read.filter(|key| open.thread(*key).is_some_and(|thread| thread.is_active()));
        // The next letters must not land behind an old draft.
        let has_draft = !self.chats.drafts.text(&open.chat.party, thread).is_empty();
        if thread != open.target && !has_draft {
            self.set_compose_target(thread);
        }
        self.chats.aim.is_chosen = is_selecting;
    }

    /// Whether the compose box writes in a thread although All shows.
    pub fn is_aimed_at_thread(&self) -> bool {
        self.visible_chat().is_some_and(|open| open.tab.is_none() && open.target.is_some())
    }

    /// Writes outside threads. A line that was begun in a thread which the user never chose comes along.
    pub fn leave_thread(&mut self) {
        let Some(open) = &self.chats.open else { return };
        let has_room = self.chats.drafts.text(&open.chat.party, None).is_empty();
        let comes_along = has_room && !self.chats.aim.is_chosen && !open.compose.is_empty();
        let line = open.compose.text();
        if comes_along {
            self.edit_draft(|field| field.set_text(""));
        }
        self.set_compose_target(None);
        if comes_along {
            self.edit_draft(|field| field.set_text(&line));
        }
        self.chats.aim = Aim::chosen();
    }

    /// Esc ends an edit or a reply before it does anything else.
    pub fn step_back_in_chats(&mut self) {
        let is_at_end = self.chats.open.as_ref().is_some_and(OpenChat::is_at_end);
        let is_in_tab = self.chats.open.as_ref().is_some_and(|open| open.tab.is_some());
        if self.focus != Place::Compose {
            self.go_back_in_chats();
            self.chats.aim.is_chosen &= !self.draft_is_empty();
        } else if self.editing().is_some() {
            self.stop_editing();
        } else if self.replying_to().is_some() {
            self.take_reply();
        } else if is_at_end && self.is_aimed_at_thread() {
            self.leave_thread();
        } else {
            self.go_back_in_chats();
            if is_at_end && is_in_tab {
                self.chats.aim = Aim::chosen();
            }
        }
    }
}
