//! Rows to choose from, beneath a query that narrows them.

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::tui::canvas::{Canvas, row, span, spread, take_left, take_top};
use crate::tui::field::{Edit, TextField};
use crate::tui::keymap::Key;

const WIDTH: u16 = 62;
const ROWS: u16 = 12;

#[derive(Default)]
pub struct Row {
    pub label: String,
    /// What tells it from a namesake.
    pub detail: String,
    /// At the right: a key, a state or a count.
    pub aside: String,
}

/// Scrolls as far as shows the chosen one. A click on a row names its index.
pub fn draw_rows(canvas: &mut Canvas, area: Rect, rows: &[Row], chosen: Option<usize>) {
    let theme = canvas.theme;
    let first = chosen.map_or(0, |index| (index + 1).saturating_sub(area.height.into()));
    for (offset, (index, shown)) in (0..area.height).zip(rows.iter().enumerate().skip(first)) {
        let label = span(&shown.label, theme.text);
        let detail = span(&shown.detail, theme.muted);
        let left = Line::from(vec![theme.pointer(Some(index) == chosen), " ".into(), label, "  ".into(), detail]);
        canvas.line(row(area, offset), &spread(left, span(&shown.aside, theme.accent), area.width));
        canvas.dialog_part(row(area, offset), index);
        if Some(index) == chosen {
            canvas.buffer.set_style(row(area, offset), theme.selection);
        }
    }
}

/// How many rows a key moves the choice by.
pub fn steps_of(key: Key) -> Option<isize> {
    match key.code {
        KeyCode::Down | KeyCode::Tab if key.modifiers.is_empty() => Some(1),
        KeyCode::Up | KeyCode::Tab => Some(-1),
        KeyCode::PageDown => Some(ROWS as isize),
        KeyCode::PageUp => Some(-(ROWS as isize)),
        _ => None,
    }
}

pub struct SearchList {
    pub title: String,
    placeholder: String,
    pub query: TextField,
    rows: Vec<Row>,
    pub chosen: usize,
    pub height: u16,
}

impl SearchList {
    pub fn new(title: String, placeholder: String) -> Self {
        Self { title, placeholder, query: TextField::single_line(), rows: Vec::new(), chosen: 0, height: ROWS }
    }

    /// The first is chosen.
    pub fn show(&mut self, rows: Vec<Row>) {
        self.rows = rows;
        self.chosen = 0;
    }

    /// Moves the choice or edits the query. Returns whether the query has changed.
    pub fn key(&mut self, event: KeyEvent) -> bool {
        let Some(steps) = steps_of(event.into()) else { return self.query.handle_key(event) == Edit::Changed };
        self.scroll(steps);
        false
    }

    pub fn scroll(&mut self, rows: isize) {
        self.chosen = self.chosen.saturating_add_signed(rows).min(self.rows.len().saturating_sub(1));
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let theme = canvas.theme;
        let width = canvas.dialog_width(WIDTH);
        let mut area = canvas.overlay(&self.title, width, self.height + 2);
        let mut prompt = take_top(&mut area, 1);
        canvas.line(take_left(&mut prompt, 2), &span("›", theme.accent).into());
        canvas.field(prompt, &self.query, &self.placeholder, true);
        canvas.line(take_top(&mut area, 1), &span("─".repeat(width.into()), theme.border).into());
        if self.rows.is_empty() {
            canvas.line(area, &span(format!("  {}", tr!("dialog.no_match")), theme.muted).into());
        }
        draw_rows(canvas, area, &self.rows, Some(self.chosen));
    }
}
