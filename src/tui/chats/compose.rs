//! The compose box: typing in it, and choosing where it writes.

use crossterm::event::{KeyCode, KeyEvent};

use super::aim::Aim;
use crate::contacts::Inviter;
use crate::messaging;
use crate::messaging::model::TopicKey;
use crate::messaging::{Draft, Party};
use crate::oceanbus::OpenId;
use crate::profile::Context;
use crate::tui::app::App;
use crate::tui::effect::Effect;
use crate::tui::field::{Edit, TextField};
use crate::tui::flows;
use crate::tui::keymap::Place;

impl App {
    pub fn type_in_draft(&mut self, key: KeyEvent) {
        match self.chats.open.as_mut().map(|open| open.compose.handle_key(key)) {
            Some(Edit::Changed) => self.on_draft_changed(),
            Some(Edit::Ignored) if key.code == KeyCode::Up && self.draft_is_empty() => self.focus_on(Place::Messages),
            _ => {}
        }
    }

    pub fn draft_is_empty(&self) -> bool {
        self.chats.open.as_ref().is_none_or(|open| open.compose.is_empty())
    }

    pub fn edit_draft(&mut self, edit: impl FnOnce(&mut TextField)) {
        if let Some(open) = &mut self.chats.open {
            edit(&mut open.compose);
            self.on_draft_changed();
        }
    }

    fn on_draft_changed(&mut self) {
        self.chats.drafts.touch(self.now.instant);
        self.chats.aim.hold_still(self.now.instant);
    }

    /// Goes with the saving of the draft, so a line that is sent at once is never announced. The worker keeps it ahead
    /// of the message, after which it would show for nothing.
    pub(super) fn announce_typing(&mut self) {
        let now = self.now.instant;
        let is_due = self.chats.typing_told_at.is_none_or(|at| at + messaging::TYPING_EVERY <= now);
        let is_writing = self.place() == Place::Compose && !self.draft_is_empty() && self.editing().is_none();
        let Some(open) = self.chats.open.as_ref().filter(|_| is_due && is_writing) else { return };
        let party = open.chat.party.clone();
        self.chats.typing_told_at = Some(now);
        let announce = move |cx: &Context| {
            if let Err(error) = messaging::announce_typing(cx, &party) {
                tracing::warn!(%error, "typing could not be announced");
            }
            Ok(())
        };
        self.work(announce, |_, ()| ());
    }

    pub fn write_in_editor(&mut self) {
        self.focus_on(Place::Compose);
        self.save_drafts();
        self.effects.extend(self.chats.open.as_ref().map(|open| Effect::Edit(open.compose.text())));
    }

    /// A paste is always one draft and never a run of shortcuts. An address pasted outside the box is a new contact.
    pub fn paste_in_chats(&mut self, text: &str) {
        // In the compose box an invitation is text, to pass on to someone.
        if self.focus != Place::Compose
            && let Some(found) = Inviter::find(text)
        {
            return flows::invitations::offer(self, found);
        }
        if self.focus != Place::Compose && OpenId::parse(text).is_some() {
            return flows::contacts::add(self, "", text.trim());
        }
        self.focus_on(Place::Compose);
        if self.editing().is_some() {
            self.edit_draft(|field| field.insert(text));
        } else if self.focus == Place::Compose {
            flows::files::attaching::paste(self, text);
        }
    }

    /// Has the compose box write in a thread, or outside threads, with the draft that belongs there.
    pub fn set_compose_target(&mut self, thread: Option<TopicKey>) {
        self.chats.aim = if thread.is_some() { Aim::chosen() } else { Aim::default() };
        if self.chats.open.as_ref().is_some_and(|open| open.target != thread) {
            self.stop_editing();
            self.save_drafts();
            if let Some(open) = &mut self.chats.open {
                open.target = thread;
                open.compose.set_text(self.chats.drafts.text(&open.draft_owner(), thread));
            }
        }
    }

    /// Empties the compose box. Returns whom it writes to, whose draft it held, and that draft.
    pub fn take_draft(&mut self) -> Option<(Party, Party, Draft)> {
        let open = self.chats.open.as_mut()?;
        let draft = Draft { topic: open.target, text: open.compose.text() };
        open.compose.set_text("");
        self.chats.drafts.save_at = None;
        self.chats.typing_told_at = None;
        self.chats.aim = Aim::default();
        self.chats.aim.hold_still(self.now.instant);
        let owner = open.draft_owner();
        self.chats.drafts.set(&owner, Draft { topic: draft.topic, text: String::new() }, false);
        Some((open.chat.party.clone(), owner, draft))
    }

    /// Gives back text that could not be queued, ahead of whatever has been typed there since.
    pub fn return_draft(&mut self, party: &Party, mut draft: Draft) {
        self.save_drafts();
        let since = self.chats.drafts.text(party, draft.topic);
        if draft.text.is_empty() {
            draft.text = since.to_owned();
        } else if !since.is_empty() {
            draft.text = format!("{}\n{since}", draft.text);
        }
        let is_there = |open: &&mut super::OpenChat| open.chat.is(&party.chat_key()) && open.target == draft.topic;
        if let Some(open) = self.chats.open.as_mut().filter(is_there)
            && self.chats.edited.is_none()
        {
            open.compose.set_text(&draft.text);
        }
        self.chats.drafts.set(party, draft, true);
        self.save_drafts();
    }
}
