//! Type to narrow a list, and Enter to choose from it.

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::text::Line;

use super::{Callback, Dialog, Flow, Hint, hint};
use crate::tui::app::App;
use crate::tui::canvas::{Canvas, row, span, spread, take_left, take_top};
use crate::tui::field::{Edit, TextField};
use crate::tui::keymap::Key;

const WIDTH: u16 = 62;
const ROWS: u16 = 12;

pub struct Pick {
    label: String,
    /// What tells it from a namesake.
    detail: String,
    /// At the right: a key, a state or a count.
    aside: String,
    callback: Callback,
}

impl Pick {
    pub fn new(label: String, callback: impl FnOnce(&mut App) + 'static) -> Self {
        Self { label, detail: String::new(), aside: String::new(), callback: Box::new(callback) }
    }

    pub fn detail(self, detail: String) -> Self {
        Self { detail, ..self }
    }

    pub fn aside(self, aside: String) -> Self {
        Self { aside, ..self }
    }
}

type Search = Box<dyn Fn(&App, &str) -> Vec<Pick>>;

pub struct Picker {
    title: String,
    placeholder: String,
    query: TextField,
    search: Search,
    picks: Vec<Pick>,
    chosen: usize,
    rows: u16,
}

impl Picker {
    /// `search` gives the rows for a query, the best first.
    pub fn new(
        app: &App,
        title: String,
        placeholder: String,
        search: impl Fn(&App, &str) -> Vec<Pick> + 'static,
    ) -> Self {
        let picks = search(app, "");
        Self {
            title,
            placeholder,
            query: TextField::single_line(),
            search: Box::new(search),
            picks,
            chosen: 0,
            rows: ROWS,
        }
    }

    /// For a list that never has more rows than this.
    pub fn max_rows(self, rows: u16) -> Self {
        Self { rows, ..self }
    }

    pub fn with_query(mut self, query: &str, app: &App) -> Self {
        self.query.set_text(query);
        self.search_again(app);
        self
    }

    fn search_again(&mut self, app: &App) {
        self.picks = (self.search)(app, self.query.text().trim());
        self.chosen = 0;
    }
}

impl Dialog for Picker {
    fn key(&mut self, event: KeyEvent, app: &mut App) -> Flow {
        let key = Key::from(event);
        match key.code {
            KeyCode::Esc => return Flow::Close,
            KeyCode::Enter if self.chosen < self.picks.len() => return self.click(self.chosen, app),
            KeyCode::Down | KeyCode::Tab if key.modifiers.is_empty() => self.scroll(1),
            KeyCode::Up | KeyCode::Tab => self.scroll(-1),
            KeyCode::PageDown => self.scroll(ROWS as isize),
            KeyCode::PageUp => self.scroll(-(ROWS as isize)),
            _ if self.query.handle_key(event) == Edit::Changed => self.search_again(app),
            _ => {}
        }
        Flow::Stay
    }

    fn paste(&mut self, text: &str, app: &mut App) -> Flow {
        self.query.insert(text);
        self.search_again(app);
        Flow::Stay
    }

    fn click(&mut self, part: usize, app: &mut App) -> Flow {
        if part >= self.picks.len() {
            return Flow::Stay;
        }
        (self.picks.swap_remove(part).callback)(app);
        Flow::Close
    }

    fn scroll(&mut self, rows: isize) {
        self.chosen = self.chosen.saturating_add_signed(rows).min(self.picks.len().saturating_sub(1));
    }

    fn draw(&self, canvas: &mut Canvas, _: &App) {
        let theme = canvas.theme;
        let width = canvas.dialog_width(WIDTH);
        let mut area = canvas.overlay(&self.title, width, self.rows + 2);
        let mut prompt = take_top(&mut area, 1);
        canvas.line(take_left(&mut prompt, 2), &span("›", theme.accent).into());
        canvas.field(prompt, &self.query, &self.placeholder, true);
        canvas.line(take_top(&mut area, 1), &span("─".repeat(width.into()), theme.border).into());
        if self.picks.is_empty() {
            canvas.line(area, &span(format!("  {}", tr!("dialog.no_match")), theme.muted).into());
        }
        let first = (self.chosen + 1).saturating_sub(area.height.into());
        for (offset, (index, pick)) in (0..area.height).zip(self.picks.iter().enumerate().skip(first)) {
            let chosen = index == self.chosen;
            let label = span(&pick.label, theme.text);
            let detail = span(&pick.detail, theme.muted);
            let left = Line::from(vec![theme.pointer(chosen), " ".into(), label, "  ".into(), detail]);
            canvas.line(row(area, offset), &spread(left, span(&pick.aside, theme.accent), width));
            canvas.dialog_part(row(area, offset), index);
            if chosen {
                canvas.buffer.set_style(row(area, offset), theme.selection);
            }
        }
    }

    fn hints(&self) -> Vec<Hint> {
        vec![hint("Enter", key!("dialog.go")), hint("↑↓", key!("dialog.choose")), hint("Esc", key!("dialog.close"))]
    }
}
