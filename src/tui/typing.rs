//! Text on its way into a field: long runs of keys, the limits, and the keys that change nothing but the draft.

use crossterm::event::KeyEvent;
use ratatui::layout::Rect;

use super::action::Action;
use super::app::{App, Now};
use super::chats;
use super::field::{LONGEST_LINE, TextField, typed_character};
use super::keymap::{Key, Place};
use super::terminal::TerminalEvent;
use super::view::View;

/// Nobody types this many keys at once.
pub const BURST: usize = 64;

/// What has become of a key that was offered to [`App::type_in_passing`].
pub enum Echo {
    /// It is for [`App::update`].
    NotTyped,
    /// Only this area of the frame has changed.
    Within(Rect),
    /// It has been typed, and the rest of the screen has yet to follow.
    Beyond,
}

impl App {
    /// The field that letters go into.
    fn focused_field(&mut self) -> Option<&mut TextField> {
        let place = self.place();
        if let Some(dialog) = self.dialogs.last_mut() {
            return dialog.field();
        }
        match place {
            Place::Compose => self.chats.open.as_mut().map(|open| &mut open.compose),
            Place::ContactsSearch => Some(&mut self.contacts.query),
            Place::Directory => Some(&mut self.directory.query),
            Place::MarketSearch => Some(&mut self.market.browsing.query),
            _ => None,
        }
    }

    fn character_of(&self, event: &TerminalEvent) -> Option<char> {
        let TerminalEvent::Key(key) = *event else { return None };
        match self.action_for(key) {
            None => typed_character(key),
            Some(Action::NewLine) if self.dialogs.is_empty() => Some('\n'),
            Some(_) => None,
        }
    }

    /// Drops the queued letters that the field has no room for, and puts a long run of them in at once, since each
    /// key would lay the whole text out again. The last goes the usual way, which tells the field's owner.
    pub(super) fn type_ahead(&mut self) {
        if self.prompt.is_some() || self.focused_field().is_none() {
            return;
        }
        let mut run: Vec<char> = self.queued_input.iter().map_while(|event| self.character_of(event)).collect();
        let length = run.len();
        let Some(field) = self.focused_field() else { return };
        let limit = field.limit();
        run.truncate(field.room());
        let fitting = run.len();
        let mut inserted = 0;
        if fitting >= BURST {
            inserted = run.iter().rposition(|character| field.keeps(*character)).unwrap_or(fitting);
            field.insert(&String::from_iter(&run[..inserted]));
        }
        self.queued_input.drain(fitting..length);
        self.queued_input.drain(..inserted);
        if fitting < length {
            self.notify(tr!("field.full", most = limit), true);
        }
    }

    /// Says so if it does. Without a field in focus, a paste in the Chats view goes to the draft.
    pub(super) fn refuses_paste(&mut self, text: &str) -> bool {
        let is_for_draft = self.view == View::Chats && self.dialogs.is_empty();
        let field = match &mut self.chats.open {
            Some(open) if is_for_draft => Some(&mut open.compose),
            _ => self.focused_field(),
        };
        let (limit, room) = field.map_or((LONGEST_LINE, LONGEST_LINE), |field| (field.limit(), field.room()));
        let is_too_long = text.chars().count() > room;
        if is_too_long && is_for_draft && self.chats.open.is_some() {
            self.notify(tr!("compose.paste_too_long", most = limit, key = self.key_name(Action::Attach)), true);
        } else if is_too_long {
            self.notify(tr!("field.paste_too_long", most = limit), true);
        }
        is_too_long
    }

    /// Takes a key that types or rubs out in the middle of a draft, without the rest of an update. No tick may be due.
    pub fn type_in_passing(&mut self, key: KeyEvent, now: Now) -> Echo {
        let is_writing = self.place() == Place::Compose && !self.is_covered() && !self.draft_is_empty();
        let is_calm = self.toast.is_none() && self.queued_input.is_empty() && self.blocking_jobs == 0;
        let has_room = self.chats.open.as_ref().is_some_and(|open| open.compose.room() > 0);
        if !(is_writing && is_calm && has_room && Key::from(key).types() && self.action_for(key).is_none()) {
            return Echo::NotTyped;
        }
        let area = chats::draft_area(self);
        let was_completing = !self.completions().is_empty();
        self.now = now;
        self.reviews.note_activity(now.instant);
        self.type_in_draft(key);
        self.sync_completion();
        // Nothing else on the screen depends on the draft's text.
        let is_completing = was_completing || !self.completions().is_empty();
        let is_alone = !is_completing && !self.draft_is_empty() && chats::draft_area(self) == area;
        if is_alone && !area.is_empty() { Echo::Within(area) } else { Echo::Beyond }
    }
}
