//! A field whose value is chosen from a few, with the arrows and Space.

use crossterm::event::KeyCode;
use ratatui::style::Modifier;
use ratatui::text::Line;

use crate::tui::canvas::{span, width_of};
use crate::tui::keymap::Key;
use crate::tui::theme::Theme;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum SelectMode {
    One,
    /// At least one.
    Several,
    /// Any number, numbered in the order in which they were chosen.
    InOrder,
}

pub struct Options {
    choosing: SelectMode,
    /// Each value with its label.
    all: Vec<(String, String)>,
    chosen: Vec<usize>,
    cursor: usize,
}

impl Options {
    /// `chosen` holds values with commas between them, as [`Options::value`] gives them.
    pub fn new(choosing: SelectMode, all: impl IntoIterator<Item = (impl Into<String>, String)>, chosen: &str) -> Self {
        let all: Vec<(String, String)> = all.into_iter().map(|(value, label)| (value.into(), label)).collect();
        let chosen: Vec<_> = chosen.split(',').filter_map(|it| all.iter().position(|(value, _)| value == it)).collect();
        let cursor = if choosing == SelectMode::One { chosen.first().copied().unwrap_or(0) } else { 0 };
        Self { choosing, all, chosen, cursor }
    }

    pub fn value(&self) -> String {
        self.chosen.iter().map(|index| self.all[*index].0.as_str()).collect::<Vec<_>>().join(",")
    }

    pub fn needs_a_tick(&self) -> bool {
        self.choosing == SelectMode::Several
    }

    pub fn takes_several(&self) -> bool {
        self.choosing != SelectMode::One
    }

    /// Returns whether the key was one of its own.
    pub fn key(&mut self, key: Key) -> bool {
        let count = self.all.len();
        match key.code {
            _ if count == 0 => return false,
            KeyCode::Left => self.cursor = (self.cursor + count - 1) % count,
            KeyCode::Right => self.cursor = (self.cursor + 1) % count,
            KeyCode::Char(' ') if self.takes_several() => self.choose(self.cursor),
            KeyCode::Char(' ') => self.cursor = (self.cursor + 1) % count,
            _ => return false,
        }
        if !self.takes_several() {
            self.choose(self.cursor);
        }
        true
    }

    /// Where several can be chosen, choosing one again takes it back.
    pub fn choose(&mut self, index: usize) {
        if index >= self.all.len() {
            return;
        }
        self.cursor = index;
        match self.chosen.iter().position(|chosen| *chosen == index) {
            _ if !self.takes_several() => self.chosen = vec![index],
            Some(place) => {
                self.chosen.remove(place);
            }
            None => self.chosen.push(index),
        }
    }

    /// The options, on as many rows as they need, with a span of spaces between two.
    pub fn lines(&self, width: u16, focused: bool, theme: &Theme) -> Vec<Line<'static>> {
        let mut rows: Vec<Line> = Vec::new();
        for (index, (_, label)) in self.all.iter().enumerate() {
            let place = self.chosen.iter().position(|chosen| *chosen == index);
            let mark = match (self.choosing, place) {
                (SelectMode::One, Some(_)) => "●".to_owned(),
                (SelectMode::One, None) => "○".to_owned(),
                (SelectMode::Several, Some(_)) => "[✓]".to_owned(),
                (SelectMode::InOrder, Some(place)) => format!("[{}]", place + 1),
                (_, None) => "[ ]".to_owned(),
            };
            let style = match place {
                _ if focused && index == self.cursor => theme.accent.add_modifier(Modifier::UNDERLINED),
                Some(_) => theme.text,
                None => theme.muted,
            };
            let option = span(format!("{mark} {label}"), style);
            match rows.last_mut().filter(|row| width_of(row) + 2 + width_of(&option.clone().into()) <= width) {
                Some(row) => row.extend(["  ".into(), option]),
                None => rows.push(option.into()),
            }
        }
        rows
    }
}
