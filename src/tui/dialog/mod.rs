//! Modal dialogs. They stack, and every one can be worked with the arrows, Tab, Enter and Esc alone.

mod buttons;
mod choice;
mod columns;
mod fields;
mod form;
mod list;
mod note;
mod options;
mod picker;

pub use choice::Choice;
use chrono::{DateTime, Local};
pub use columns::Columns;
use crossterm::event::KeyEvent;
pub use fields::{Fields, Outcome};
pub use form::Form;
pub use list::{Row, SearchList, draw_rows, steps_of};
pub use note::{Note, Tone};
pub use options::{Options, SelectMode};
pub use picker::{Pick, Picker};

use super::app::App;
use super::canvas::Canvas;
use super::meetings::MeetingsView;
use crate::api::event::LogEntry;
use crate::contacts::Details;
use crate::error::Error;
use crate::i18n::Key;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Flow {
    Stay,
    Close,
}

/// A key's name and what it does.
pub type Hint = (String, String);
/// What a button or a row does when it is chosen.
pub type Callback = Box<dyn FnOnce(&mut App)>;

pub fn hint(key: &str, meaning: Key) -> Hint {
    (key.to_owned(), tr!(meaning))
}

pub trait Dialog {
    fn key(&mut self, key: KeyEvent, app: &mut App) -> Flow;

    fn draw(&self, canvas: &mut Canvas, app: &App);

    /// For the hint line.
    fn hints(&self) -> Vec<Hint>;

    fn paste(&mut self, _text: &str, _app: &mut App) -> Flow {
        Flow::Stay
    }

    /// The field into which every letter and space would go now.
    fn field(&mut self) -> Option<&mut super::field::TextField> {
        None
    }

    /// The contact that it shows, to be kept up to date.
    fn details(&self) -> Option<&Details> {
        None
    }

    /// The message whose picture it shows, to be decoded.
    fn picture(&self) -> Option<&crate::messaging::model::Message> {
        None
    }

    /// The search, whose answers arrive while other dialogs lie over it.
    fn search(&mut self) -> Option<&mut super::search::Search> {
        None
    }

    /// A part that it marked with [`Canvas::dialog_part`] was clicked.
    fn click(&mut self, _part: usize, _app: &mut App) -> Flow {
        Flow::Stay
    }

    /// Something has happened while it was open.
    fn on_event(&mut self, _entry: &LogEntry) {}

    /// What it shows may have been loaded again.
    fn refresh(&mut self, _app: &App) {}

    /// The meetings and polls have been loaded again.
    fn on_meetings_loaded(&mut self, _meetings: &MeetingsView, _now: DateTime<Local>) {}

    /// The mouse wheel turned.
    fn scroll(&mut self, _rows: isize) {}

    /// How the text of its fields was read.
    fn annotate(&mut self, _notes: Vec<Note>) {}

    /// The work that it submitted failed.
    fn fail(&mut self, _error: &Error) {}
}

impl App {
    pub fn refresh_dialogs(&mut self) {
        let mut dialogs = std::mem::take(&mut self.dialogs);
        for dialog in &mut dialogs {
            dialog.refresh(self);
        }
        self.dialogs = dialogs;
    }

    /// Gives the form on top the reason why its work failed.
    pub fn fail_form(&mut self, error: &Error) {
        if let Some(form) = self.dialogs.last_mut() {
            form.fail(error);
        }
    }
}
