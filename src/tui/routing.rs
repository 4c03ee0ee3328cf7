//! Where each of the terminal's events goes, and when.

use crossterm::event::{KeyEvent, MouseButton, MouseEventKind};

use super::action::Action;
use super::app::App;
use super::effect::Effect;
use super::keymap::{Key, Place};
use super::terminal::TerminalEvent;

const ROWS_PER_WHEEL_STEP: isize = 3;

impl App {
    /// Handles an event at once, or queues it for its turn.
    pub(super) fn receive(&mut self, event: TerminalEvent) {
        if self.is_urgent(&event) {
            self.on_terminal(event);
        } else {
            self.queued_input.push_back(event);
        }
    }

    pub fn has_input_to_handle(&self) -> bool {
        self.blocking_jobs == 0 && !self.queued_input.is_empty()
    }

    /// Leaving never waits for work that hangs, though it does wait its turn behind earlier keys.
    fn is_urgent(&self, event: &TerminalEvent) -> bool {
        match event {
            TerminalEvent::Key(key) => self.queued_input.is_empty() && self.action_for(*key) == Some(Action::Quit),
            TerminalEvent::Paste(_) | TerminalEvent::Mouse(_) => false,
            _ => true,
        }
    }

    pub(super) fn on_terminal(&mut self, event: TerminalEvent) {
        match event {
            TerminalEvent::Key(key) => self.on_key(key),
            TerminalEvent::Paste(text) => {
                self.reviews.note_activity(self.now.instant);
                self.postpone_prompt();
                if self.refuses_paste(&text) {
                    return;
                }
                if self.dialogs.is_empty() {
                    self.paste_in_view(&text);
                } else {
                    self.in_dialog(|dialog, app| dialog.paste(&text, app));
                }
            }
            TerminalEvent::Mouse(mouse) => {
                let rows = match mouse.kind {
                    MouseEventKind::Down(MouseButton::Left) => return self.click((mouse.column, mouse.row).into()),
                    MouseEventKind::ScrollUp => -ROWS_PER_WHEEL_STEP,
                    MouseEventKind::ScrollDown => ROWS_PER_WHEEL_STEP,
                    _ => return,
                };
                self.reviews.note_activity(self.now.instant);
                self.postpone_prompt();
                match self.dialogs.last_mut() {
                    Some(dialog) => dialog.scroll(rows),
                    None => self.wheel_in_view((mouse.column, mouse.row).into(), rows),
                }
            }
            TerminalEvent::Resize(..) => self.pictures.on_resize(),
            TerminalEvent::Resumed => {}
            TerminalEvent::Reply(reply) => self.on_terminal_reply(reply),
            TerminalEvent::Focus(has_focus) => self.terminal_has_focus = has_focus,
            TerminalEvent::Suspend => self.suspend(),
            TerminalEvent::Closed => self.effects.push(Effect::Quit),
        }
    }

    pub(super) fn action_for(&self, key: KeyEvent) -> Option<Action> {
        // A pane's `q` for quitting is a letter again in a dialog above it.
        let key = Some(Key::from(key)).filter(|key| self.dialogs.is_empty() || !key.types())?;
        self.keymap.actions(self.place(), key).find(|action| self.can(*action))
    }

    fn on_key(&mut self, key: KeyEvent) {
        self.toast = None;
        self.reviews.note_activity(self.now.instant);
        let action = self.action_for(key);
        if let Some(action @ (Action::Quit | Action::Suspend | Action::Redraw)) = action {
            return self.perform(action);
        }
        if self.prompt.is_some() && !self.key_passes_prompt(key, action) {
            return;
        }
        match action {
            _ if !self.dialogs.is_empty() => self.in_dialog(|dialog, app| dialog.key(key, app)),
            // The arrow goes on into the compose box, where a letter that is held down would be typed.
            Some(Action::Down) if self.place() == Place::Messages && Key::from(key).types() => {
                self.select_next_message()
            }
            Some(action) => self.perform(action),
            None => self.type_in_view(key),
        }
    }
}
