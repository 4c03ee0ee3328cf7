//! The compose box while it answers one message, or holds one of the user's own to be edited.

use super::aim::Aim;
use crate::api::event::LogEntry;
use crate::messaging::model::{Kind, Message};
use crate::tui::app::App;
use crate::tui::flows::selection;
use crate::tui::keymap::Place;

impl Message {
    /// Positions change, so this goes by what does not.
    fn is_same_as(&self, other: &Self) -> bool {
        self.id == other.id && self.author == other.author && self.conversation == other.conversation
    }
}

impl App {
    /// The message that the draft answers. Like the draft, it waits in its conversation and thread.
    pub fn replying_to(&self) -> Option<&Message> {
        self.chats.replies.get(self.reply_index()?).filter(|_| self.editing().is_none())
    }

    fn reply_index(&self) -> Option<usize> {
        let open = self.chats.open.as_ref()?;
        let is_here = |message: &Message| {
            message.topic == open.target && open.chat.party.conversations().contains(&message.conversation)
        };
        self.chats.replies.iter().position(is_here)
    }

    pub fn take_reply(&mut self) -> Option<Message> {
        Some(self.chats.replies.remove(self.reply_index()?))
    }

    /// Gives back the reply of a draft that could not be queued, unless another has taken its place.
    pub fn return_reply(&mut self, answered: Option<Message>) {
        let Some(answered) = answered else { return };
        let is_in_its_place =
            |other: &Message| other.conversation == answered.conversation && other.topic == answered.topic;
        if !self.chats.replies.iter().any(is_in_its_place) {
            self.chats.replies.push(answered);
        }
    }

    /// On a heading or a notice, this only chooses the thread.
    pub fn reply_to_selection(&mut self) {
        let selected = self.chats.open.as_ref().and_then(|open| open.selected_message());
        let answered = selected.filter(|message| message.kind == Kind::TEXT && !message.is_deleted).cloned();
        self.write_beside_selection();
        self.take_reply();
        self.return_reply(answered);
    }

    /// Puts the caret in the compose box, in the selection's thread.
    pub fn write_beside_selection(&mut self) {
        self.stop_editing();
        self.set_compose_target(self.current_thread().map(|thread| thread.key));
        self.chats.aim = Aim::chosen();
        self.focus_on(Place::Compose);
    }

    /// The message whose text is in the compose box, in place of the draft.
    pub fn editing(&self) -> Option<&Message> {
        self.chats.edited.as_ref()
    }

    pub fn start_editing(&mut self, message: Message) {
        self.save_drafts();
        self.focus_on(Place::Compose);
        if let Some(open) = &mut self.chats.open {
            open.compose.set_text(&message.text);
            self.chats.edited = Some(message);
        }
    }

    /// Brings the draft back.
    pub fn stop_editing(&mut self) {
        if self.chats.edited.take().is_some()
            && let Some(open) = &mut self.chats.open
        {
            self.chats.drafts.save_at = None;
            open.compose.set_text(self.chats.drafts.text(&open.draft_owner(), open.target));
        }
    }

    /// The user's last message in view of this tab, if it can be edited.
    pub fn last_editable(&self) -> Option<&Message> {
        let open = self.visible_chat().filter(|open| open.is_at_end())?;
        let own = open.messages().filter(|message| message.is_revisable() && !message.is_deleted);
        own.max_by_key(|message| message.position)
    }

    /// The words of a message that has disappeared or been deleted must not stay above the draft.
    pub fn drop_replies_to_what_has_gone(&mut self, events: &[LogEntry]) {
        let may_be_gone = |message: &&Message| events.iter().any(|entry| selection::may_have_removed(entry, message));
        let doubted: Vec<_> = self.chats.replies.iter().filter(may_be_gone).cloned().collect();
        for message in doubted {
            self.read(
                move |cx| Ok((selection::still_there(cx, &message)?.is_none(), message)),
                |app, (is_gone, message)| app.chats.replies.retain(|reply| !(is_gone && reply.is_same_as(&message))),
            );
        }
    }

    /// Keeps the answered message as it now reads, and the compose box at the address that it came from.
    pub(super) fn sync_reply(&mut self) {
        let index = self.reply_index();
        let Some(open) = &mut self.chats.open else { return };
        let answered = index.and_then(|index| self.chats.replies.get_mut(index));
        open.answered_address = answered.as_ref().and_then(|message| message.conversation.peer().cloned());
        if let Some(answered) = answered
            && let Some(current) = open.messages().find(|message| message.is_same_as(answered))
        {
            answered.clone_from(current);
        }
    }
}
