//! What keys and clicks do in the search.

use crossterm::event::{KeyCode, KeyEvent};

use super::filters::{FILTERS, Filters};
use super::{Row, Search, opening, view};
use crate::tui::app::App;
use crate::tui::canvas::Canvas;
use crate::tui::dialog::{Dialog, Flow, Hint, hint};
use crate::tui::field::{Edit, TextField};
use crate::tui::keymap::Key;

const HITS_PER_PAGE: isize = 5;

/// The clickable parts are the query, then the filters, then the rows.
pub const QUERY_PART: usize = 0;
pub const FIRST_FILTER_PART: usize = 1;
pub const FIRST_ROW_PART: usize = FIRST_FILTER_PART + FILTERS.len();

impl Search {
    fn close(&mut self, app: &mut App) -> Flow {
        app.closed_search = Some(std::mem::take(self));
        Flow::Close
    }

    /// Does what the chosen row offers.
    pub(super) fn go(&mut self, app: &mut App) -> Flow {
        match self.rows().get(self.chosen) {
            Some(Row::Hit(hit)) => {
                app.open_hit(hit);
                // A preview lies over the hits, so that Esc comes back to them.
                if opening::is_previewed(hit) { Flow::Stay } else { self.close(app) }
            }
            Some(Row::Unfilter) => {
                self.refilter(|filters| *filters = Filters::default());
                Flow::Stay
            }
            Some(Row::Ask) => {
                if let Some(person) = &self.with {
                    opening::draft_question(app, person, self.query.text().trim(), self.about.is_some());
                }
                self.close(app)
            }
            None => Flow::Stay,
        }
    }

    /// Goes round the query and the filters.
    fn step_focus(&mut self, forwards: bool) {
        let stops = FILTERS.len() + 1;
        let next = (self.filter.map_or(0, |index| index + 1) + if forwards { 1 } else { stops - 1 }) % stops;
        self.filter = next.checked_sub(1);
    }

    fn retyped(&mut self, app: &App) {
        self.filter = None;
        self.about = None;
        self.with = app.party();
        self.restart_query();
    }
}

impl Dialog for Search {
    fn key(&mut self, event: KeyEvent, app: &mut App) -> Flow {
        let key = Key::from(event);
        self.opens_when_answered = false;
        match (key.code, self.filter) {
            (KeyCode::Esc, _) => return self.close(app),
            (KeyCode::Tab, _) => self.step_focus(key.modifiers.is_empty()),
            (KeyCode::Enter, Some(index)) => FILTERS[index].ask(&self.filters, app),
            (KeyCode::Left, Some(index)) => self.filter = Some(index.saturating_sub(1)),
            (KeyCode::Right, Some(index)) => self.filter = Some((index + 1).min(FILTERS.len() - 1)),
            (KeyCode::Up | KeyCode::Down, Some(_)) => self.filter = None,
            (KeyCode::Backspace | KeyCode::Delete, Some(index)) => {
                self.refilter(|filters| filters.clear(FILTERS[index]));
                self.filter = Some(index);
            }
            // What shows is still the answer to an earlier query.
            (KeyCode::Enter, None) if !self.is_answered() => self.opens_when_answered = true,
            (KeyCode::Enter, None) => return self.go(app),
            (KeyCode::Up, None) if self.chosen == 0 => self.filter = Some(0),
            (KeyCode::Up, None) => self.step(-1),
            (KeyCode::Down, None) => self.step(1),
            (KeyCode::PageUp, _) => self.step(-HITS_PER_PAGE),
            (KeyCode::PageDown, _) => self.step(HITS_PER_PAGE),
            _ if self.query.handle_key(event) == Edit::Changed => self.retyped(app),
            _ => {}
        }
        Flow::Stay
    }

    fn paste(&mut self, text: &str, app: &mut App) -> Flow {
        self.opens_when_answered = false;
        self.query.insert(text);
        self.retyped(app);
        Flow::Stay
    }

    fn click(&mut self, part: usize, app: &mut App) -> Flow {
        self.opens_when_answered = false;
        if let Some(row) = part.checked_sub(FIRST_ROW_PART) {
            self.filter = None;
            self.chosen = row;
            return self.go(app);
        }
        self.filter = part.checked_sub(FIRST_FILTER_PART);
        if let Some(index) = self.filter {
            FILTERS[index].ask(&self.filters, app);
        }
        Flow::Stay
    }

    /// A hit is about as tall as a step of the wheel.
    fn scroll(&mut self, rows: isize) {
        self.step(rows.signum());
    }

    fn field(&mut self) -> Option<&mut TextField> {
        Some(&mut self.query)
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        view::draw(self, canvas, app);
    }

    fn hints(&self) -> Vec<Hint> {
        let mut hints = Vec::new();
        if let Some(index) = self.filter {
            hints.push(hint("Enter", key!("search.hint_set")));
            hints.extend(self.filters.value(FILTERS[index]).map(|_| hint("Delete", key!("search.hint_clear"))));
            hints.extend([hint("←→", key!("dialog.choose")), hint("↓", key!("search.hint_hits"))]);
        } else {
            let rows = self.rows();
            let meaning = rows.get(self.chosen).map(|row| match row {
                Row::Hit(hit) if opening::is_previewed(hit) => key!("search.hint_preview"),
                Row::Hit(_) => key!("search.hint_jump"),
                Row::Unfilter => key!("search.hint_clear"),
                Row::Ask => key!("search.hint_draft"),
            });
            hints.extend(meaning.map(|meaning| hint("Enter", meaning)));
            if rows.len() > 1 {
                hints.push(hint("↑↓", key!("dialog.choose")));
            }
            hints.push(hint("Tab", key!("search.hint_filters")));
        }
        hints.push(hint("Esc", key!("dialog.close")));
        hints
    }

    fn search(&mut self) -> Option<&mut Search> {
        Some(self)
    }
}
