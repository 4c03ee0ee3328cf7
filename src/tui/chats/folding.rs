//! Folding and unfolding: a long message, or else a thread.

use super::rows::Part;
use super::{OpenChat, Spot};
use crate::client::Item;
use crate::messaging::model::{Position, TopicKey};
use crate::tui::app::App;
use crate::tui::keymap::Place;

enum Foldable {
    Message(Position),
    /// With the position of its last message.
    Thread(TopicKey, Position),
}

impl App {
    fn foldable(&self) -> Option<Foldable> {
        let open = self.visible_chat()?;
        let selected = open.selected.filter(|_| self.focus == Place::Messages);
        match open.rows.iter().find(|row| Some(row.spot) == selected && row.part == Part::Fold) {
            Some(row) => Some(Foldable::Message(row.spot.place())),
            None if open.tab.is_some() => None,
            None => self.current_thread().map(|thread| Foldable::Thread(thread.key, thread.last_message)),
        }
    }

    pub fn can_fold(&self) -> bool {
        self.foldable().is_some()
    }

    pub fn toggle_fold(&mut self) {
        match (self.foldable(), &mut self.chats.open) {
            (Some(Foldable::Message(position)), Some(open)) => open.toggle_message(position),
            (Some(Foldable::Thread(key, last)), Some(open)) => open.toggle_thread(key, last),
            _ => {}
        }
    }
}

impl OpenChat {
    fn toggle_message(&mut self, position: Position) {
        if !self.unfolded.remove(&position) {
            self.unfolded.insert(position);
        }
        self.hold_view_on(Spot::Message(position));
    }

    fn toggle_thread(&mut self, key: TopicKey, last: Position) {
        let is_open = self.timeline.items.iter().flat_map(Item::messages).any(|message| message.topic == Some(key));
        self.opened.insert(key, !is_open);
        self.stale = true;
        // Folded, it is one line at its last message, and the selection goes there with it.
        let heading = Spot::Thread(key, last);
        let is_in_view = self.rows_in_view().iter().any(|row| row.spot.place() == last);
        self.selected = self.selected.and(Some(heading));
        if self.selected.is_some() && !is_in_view {
            self.seek(heading);
        }
    }
}
