//! The one text input. It wraps, edits by grapheme, and says where the terminal's real cursor belongs.
//!
//! Text is made inert on the way in, so what the field shows is what it returns.

mod editor;
mod keys;
mod layout;
mod motion;
#[cfg(test)]
mod tests;
mod words;

use std::cell::{Cell, RefCell};

use crossterm::event::KeyEvent;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Modifier, Style};

use self::editor::{Editor, TextPosition};
use self::keys::{Command, Motion};
use self::layout::Layout;
use crate::text;

/// In characters: the most that the compose box holds, and any other field.
pub const LONGEST_DRAFT: usize = 1_000_000;
pub const LONGEST_LINE: usize = 10_000;

/// What this key would put into a field.
pub fn typed_character(key: KeyEvent) -> Option<char> {
    match keys::command(key)? {
        Command::Type(character) => Some(character),
        _ => None,
    }
}

/// What a key did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    Changed,
    Moved,
    /// Not an editing key, or one with nothing to do, such as Up on the first row.
    Ignored,
}

#[derive(Clone, Debug)]
pub struct TextField {
    editor: Editor,
    multi_line: bool,
    /// The column that a run of Up and Down keys aims for.
    goal_column: Option<usize>,
    /// Kept until the text or the width changes.
    layout: RefCell<Option<Layout>>,
    drawn_width: Cell<u16>,
    top_row: Cell<usize>,
}

impl TextField {
    /// A field in which line breaks become spaces. It still wraps.
    pub fn single_line() -> Self {
        Self { multi_line: false, ..Self::multi_line() }
    }

    pub fn multi_line() -> Self {
        Self {
            editor: Editor::new(""),
            multi_line: true,
            goal_column: None,
            layout: RefCell::default(),
            drawn_width: Cell::new(u16::MAX),
            top_row: Cell::default(),
        }
    }

    pub fn with_text(mut self, text: &str) -> Self {
        self.set_text(text);
        self
    }

    pub fn text(&self) -> String {
        self.editor.lines().join("\n")
    }

    /// Replaces the text and puts the caret at its end. Undo starts afresh, so one draft never leaks into another.
    pub fn set_text(&mut self, text: &str) {
        let editor = Editor::new(&self.clean(text));
        self.change(|old| {
            *old = editor;
            true
        });
    }

    /// Replaces the text as one step that can be undone.
    pub fn replace_all(&mut self, text: &str) {
        let text = self.clean(text);
        self.move_caret(Motion::TextStart, false);
        let end = self.target(Motion::TextEnd);
        if text.is_empty() {
            self.change(|editor| editor.delete_to(end));
        } else {
            self.editor.move_to(end, true);
            self.change(|editor| editor.replace(&text));
        }
    }

    /// Has the next typing replace the text.
    pub fn select_all(&mut self) {
        self.move_caret(Motion::TextStart, false);
        self.move_caret(Motion::TextEnd, true);
    }

    pub fn is_empty(&self) -> bool {
        matches!(self.editor.lines(), [line] if line.is_empty())
    }

    pub fn limit(&self) -> usize {
        if self.multi_line { LONGEST_DRAFT } else { LONGEST_LINE }
    }

    /// How many more characters may be typed or pasted.
    pub fn room(&self) -> usize {
        let with_line_ends: usize = self.editor.lines().iter().map(|line| line.chars().count() + 1).sum();
        (self.limit() + 1).saturating_sub(with_line_ends)
    }

    /// Whether typing this changes the text.
    pub fn keeps(&self, character: char) -> bool {
        !self.clean(&character.to_string()).is_empty()
    }

    /// Pastes at the caret, in place of any selection, as one undo step.
    pub fn insert(&mut self, text: &str) {
        let text = self.clean(text);
        if !text.is_empty() {
            self.change(|editor| editor.replace(&text));
        }
    }

    /// The caret's line, as far as the caret.
    pub fn before_caret(&self) -> &str {
        let caret = self.editor.caret();
        self.editor.line(caret.line).get(..caret.offset).unwrap_or_default()
    }

    /// Puts `text` in place of the last `bytes` of [`TextField::before_caret`], as one undo step.
    pub fn replace_before_caret(&mut self, bytes: usize, text: &str) {
        let caret = self.editor.caret();
        self.editor.move_to(TextPosition { offset: caret.offset.saturating_sub(bytes), ..caret }, false);
        self.editor.move_to(caret, true);
        self.insert(text);
    }

    pub fn new_line(&mut self) {
        self.insert("\n");
    }

    pub fn handle_key(&mut self, key: KeyEvent) -> Edit {
        match keys::command(key) {
            Some(Command::Type(_)) if self.room() == 0 => Edit::Ignored,
            Some(Command::Type(character)) => match self.clean(&character.to_string()).as_str() {
                "" => Edit::Ignored,
                text => self.change(|editor| editor.type_in(text)),
            },
            Some(Command::Move(motion)) => self.move_caret(motion, false),
            Some(Command::Select(motion)) => self.move_caret(motion, true),
            Some(Command::Delete(motion)) => {
                let target = self.target(motion);
                self.change(|editor| editor.delete_to(target))
            }
            Some(Command::Undo) => self.change(Editor::undo),
            Some(Command::Redo) => self.change(Editor::redo),
            None => Edit::Ignored,
        }
    }

    /// The rows that show all of the text at `width`. At least one.
    pub fn height(&self, width: u16) -> u16 {
        u16::try_from(self.with_layout(width, Layout::height)).unwrap_or(u16::MAX)
    }

    /// Draws the rows around the caret, and returns the caret's cell.
    pub fn draw(&self, area: Rect, buffer: &mut Buffer, style: Style) -> Position {
        let area = area.intersection(buffer.area);
        if area.is_empty() {
            return area.as_position();
        }
        self.drawn_width.set(area.width);
        buffer.set_style(area, style);
        let selection = self.editor.selection();
        self.with_layout(area.width, |layout| {
            let (caret_row, caret_column) = layout.locate(&self.editor, self.editor.caret());
            let top = self.scroll_to(caret_row, layout.height(), area.height.into());
            let rows = (top..).map_while(|index| layout.row(&self.editor, index));
            for (y, (start, row)) in (area.top()..area.bottom()).zip(rows) {
                let mut x = area.x;
                for cluster in text::clusters(&row) {
                    let position = TextPosition { offset: start.offset + cluster.offset, ..start };
                    let selected = selection.as_ref().is_some_and(|selection| selection.contains(&position));
                    let style = if selected { style.add_modifier(Modifier::REVERSED) } else { style };
                    (x, _) = buffer.set_stringn(x, y, cluster.text, (area.right() - x).into(), style);
                }
            }
            let within = |index: usize, size: u16| u16::try_from(index).unwrap_or(u16::MAX).min(size - 1);
            Position::new(area.x + within(caret_column, area.width), area.y + within(caret_row - top, area.height))
        })
    }

    /// Scrolls as little as shows `row` and leaves no room unused. Returns the first visible row.
    fn scroll_to(&self, row: usize, rows: usize, visible: usize) -> usize {
        let top = self.top_row.get().min(rows.saturating_sub(visible)).clamp((row + 1).saturating_sub(visible), row);
        self.top_row.set(top);
        top
    }

    fn clean(&self, text: &str) -> String {
        if self.multi_line {
            text::inert_with_tabs(text)
        } else {
            text::inert_line(&text.replace('\t', " ")).into_owned()
        }
    }

    fn with_layout<T>(&self, width: u16, read: impl FnOnce(&Layout) -> T) -> T {
        let mut cached = self.layout.borrow_mut();
        cached.take_if(|layout| layout.width != width);
        read(cached.get_or_insert_with(|| Layout::new(&self.editor, width)))
    }

    fn change(&mut self, edit: impl FnOnce(&mut Editor) -> bool) -> Edit {
        if !edit(&mut self.editor) {
            return Edit::Ignored;
        }
        self.goal_column = None;
        self.layout.take();
        Edit::Changed
    }
}
