//! Choosing a file by typing its path. Folders are read off the drawing thread, since one may be on a slow disk.

use std::path::{MAIN_SEPARATOR, PathBuf, is_separator};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crossterm::event::{KeyCode, KeyEvent};

use super::listing::{Entry, Listing};
use crate::error::Result;
use crate::files;
use crate::tui::app::App;
use crate::tui::canvas::Canvas;
use crate::tui::dialog::{Dialog, Flow, Hint, Row, SearchList, hint};
use crate::tui::field::TextField;
use crate::tui::keymap::Key;
use crate::tui::terminal::TerminalEvent;

/// A file as the user has named it.
pub enum Named {
    Listed(PathBuf),
    Typed(String),
}

pub struct FilePicker {
    list: SearchList,
    /// The folder that the query names, as it was typed.
    folder: Option<String>,
    /// Filled by the job that reads that folder. A job for an earlier one has another.
    listing: Arc<Mutex<Option<Listing>>>,
    matches: Option<Vec<Entry>>,
    /// The picker stays open, for it to close once the file is accepted.
    choose: fn(&mut App, Named),
}

fn locked(listing: &Mutex<Option<Listing>>) -> MutexGuard<'_, Option<Listing>> {
    listing.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The folder with its separator, and the start of a name in it.
fn split(typed: &str) -> (&str, &str) {
    typed.split_at(typed.rfind(is_separator).map_or(0, |place| place + 1))
}

impl FilePicker {
    pub fn open(app: &mut App, title: String, choose: fn(&mut App, Named)) {
        let list = SearchList::new(title, tr!("attach.placeholder"));
        let mut picker = Self { list, folder: None, listing: Arc::default(), matches: None, choose };
        picker.on_query_changed(app);
        app.open(picker);
    }

    /// An input method types `～` and `／`.
    fn typed(&self) -> String {
        let typed = self.list.query.text();
        let typed = typed.trim_start();
        let typed = typed.strip_prefix('～').map_or_else(|| typed.to_owned(), |rest| format!("~{rest}"));
        if typed == "~" { format!("~{MAIN_SEPARATOR}") } else { typed.replace('／', "/") }
    }

    fn on_query_changed(&mut self, app: &mut App) {
        let typed = self.typed();
        let (folder, _) = split(&typed);
        if self.folder.as_deref() != Some(folder) {
            self.folder = Some(folder.to_owned());
            self.listing = Arc::default();
            let read = self.reading();
            app.in_background(move |_| read(), |app, ()| app.refresh_dialogs());
        }
        self.search();
    }

    fn reading(&self) -> impl FnOnce() -> Result<()> + Send + use<> {
        let folder = self.folder.clone().unwrap_or_default();
        let slot = self.listing.clone();
        move || {
            let listing = Listing::read(&folder);
            locked(&slot).get_or_insert(listing);
            Ok(())
        }
    }

    fn search(&mut self) {
        let typed = self.typed();
        let listing = locked(&self.listing);
        self.matches = listing.as_ref().map(|listing| listing.matching(split(&typed).1));
        let row = |entry: &Entry| Row {
            label: entry.completion(),
            detail: String::new(),
            aside: entry.size.map(files::size_in_words).unwrap_or_default(),
        };
        let mut rows: Vec<_> = self.matches.iter().flatten().map(row).collect();
        if rows.is_empty() && !typed.is_empty() {
            let problem =
                listing.as_ref().map(|listing| listing.problem.clone().unwrap_or_else(|| tr!("attach.as_typed")));
            rows.push(Row {
                label: split(&typed).1.to_owned(),
                detail: problem.unwrap_or_default(),
                aside: String::new(),
            });
        }
        self.list.show(rows);
    }

    fn complete(&mut self, entry: &Entry, app: &mut App) {
        let folder = self.folder.clone().unwrap_or_default();
        self.list.query.replace_all(&format!("{folder}{}", entry.completion()));
        self.on_query_changed(app);
    }

    fn chosen(&self, index: usize) -> Option<Entry> {
        self.matches.as_ref()?.get(index).cloned()
    }
}

impl Dialog for FilePicker {
    fn key(&mut self, event: KeyEvent, app: &mut App) -> Flow {
        let key = Key::from(event);
        match key.code {
            KeyCode::Esc => return Flow::Close,
            // Someone who types ahead gets what they would have got by waiting.
            KeyCode::Enter | KeyCode::Tab if self.matches.is_none() => {
                app.queued_input.push_front(TerminalEvent::Key(event));
                let read = self.reading();
                app.background_first(move |_| read(), |app, _| app.refresh_dialogs());
            }
            KeyCode::Enter => return self.click(self.list.chosen, app),
            KeyCode::Tab if key.modifiers.is_empty() => {
                if let Some(entry) = self.chosen(self.list.chosen) {
                    self.complete(&entry, app);
                }
            }
            _ if self.list.key(event) => self.on_query_changed(app),
            _ => {}
        }
        Flow::Stay
    }

    fn paste(&mut self, text: &str, app: &mut App) -> Flow {
        self.list.query.insert(text.trim());
        self.on_query_changed(app);
        Flow::Stay
    }

    fn click(&mut self, part: usize, app: &mut App) -> Flow {
        match self.chosen(part) {
            Some(entry) if entry.size.is_none() => self.complete(&entry, app),
            Some(entry) => (self.choose)(app, Named::Listed(entry.path)),
            None if self.typed().is_empty() => {}
            None => (self.choose)(app, Named::Typed(self.typed())),
        }
        Flow::Stay
    }

    fn refresh(&mut self, _: &App) {
        if self.matches.is_none() {
            self.search();
        }
    }

    fn scroll(&mut self, rows: isize) {
        self.list.scroll(rows);
    }

    fn field(&mut self) -> Option<&mut TextField> {
        Some(&mut self.list.query)
    }

    fn draw(&self, canvas: &mut Canvas, _: &App) {
        self.list.draw(canvas);
    }

    fn hints(&self) -> Vec<Hint> {
        vec![
            hint("Enter", key!("dialog.go")),
            hint("Tab", key!("attach.complete")),
            hint("↑↓", key!("dialog.choose")),
            hint("Esc", key!("dialog.close")),
        ]
    }
}
