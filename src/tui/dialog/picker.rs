//! Type to narrow a list, and Enter to choose from it.

use crossterm::event::{KeyCode, KeyEvent};

use super::list::{Row, SearchList};
use super::{Callback, Dialog, Flow, Hint, hint};
use crate::tui::app::App;
use crate::tui::canvas::Canvas;
use crate::tui::field::TextField;

pub struct Pick {
    row: Row,
    callback: Callback,
}

impl Pick {
    pub fn new(label: String, callback: impl FnOnce(&mut App) + 'static) -> Self {
        Self { row: Row { label, ..Row::default() }, callback: Box::new(callback) }
    }

    pub fn detail(mut self, detail: String) -> Self {
        self.row.detail = detail;
        self
    }

    pub fn aside(mut self, aside: String) -> Self {
        self.row.aside = aside;
        self
    }
}

type Search = Box<dyn Fn(&App, &str) -> Vec<Pick>>;

pub struct Picker {
    list: SearchList,
    search: Search,
    /// One for each row.
    callbacks: Vec<Callback>,
}

impl Picker {
    /// `search` gives the rows for a query, the best first.
    pub fn new(
        app: &App,
        title: String,
        placeholder: String,
        search: impl Fn(&App, &str) -> Vec<Pick> + 'static,
    ) -> Self {
        let list = SearchList::new(title, placeholder);
        let mut picker = Self { list, search: Box::new(search), callbacks: Vec::new() };
        picker.search_again(app);
        picker
    }

    /// For a list that never has more rows than this.
    pub fn max_rows(mut self, rows: u16) -> Self {
        self.list.height = rows;
        self
    }

    pub fn with_query(mut self, query: &str, app: &App) -> Self {
        self.list.query.set_text(query);
        self.search_again(app);
        self
    }

    fn search_again(&mut self, app: &App) {
        let picks = (self.search)(app, self.list.query.text().trim());
        let (rows, callbacks) = picks.into_iter().map(|pick| (pick.row, pick.callback)).unzip();
        self.list.show(rows);
        self.callbacks = callbacks;
    }
}

impl Dialog for Picker {
    fn key(&mut self, event: KeyEvent, app: &mut App) -> Flow {
        match event.code {
            KeyCode::Esc => return Flow::Close,
            KeyCode::Enter => return self.click(self.list.chosen, app),
            _ if self.list.key(event) => self.search_again(app),
            _ => {}
        }
        Flow::Stay
    }

    fn paste(&mut self, text: &str, app: &mut App) -> Flow {
        self.list.query.insert(text);
        self.search_again(app);
        Flow::Stay
    }

    fn click(&mut self, part: usize, app: &mut App) -> Flow {
        if part >= self.callbacks.len() {
            return Flow::Stay;
        }
        self.callbacks.swap_remove(part)(app);
        Flow::Close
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
        vec![hint("Enter", key!("dialog.go")), hint("↑↓", key!("dialog.choose")), hint("Esc", key!("dialog.close"))]
    }
}
