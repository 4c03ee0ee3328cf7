//! The one text input. It wraps, edits by grapheme, and says where the terminal's real cursor belongs.
//!
//! Text is made inert on the way in, so what the field shows is what it returns.

mod editor;
mod keys;
mod layout;
#[cfg(test)]
mod tests;
mod words;

use std::cell::{Cell, RefCell};

use crossterm::event::KeyEvent;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Modifier, Style};
use unicode_segmentation::UnicodeSegmentation;

use self::editor::{Editor, TextPosition};
use self::keys::{Command, Motion};
use self::layout::Layout;
use crate::text;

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

    fn move_caret(&mut self, motion: Motion, select: bool) -> Edit {
        let before = (self.editor.caret(), self.editor.selection());
        if !matches!(motion, Motion::Up | Motion::Down) {
            self.goal_column = None;
        }
        let target = match (&before.1, motion) {
            (Some(selection), Motion::Left) if !select => selection.start,
            (Some(selection), Motion::Right) if !select => selection.end,
            _ => self.target(motion),
        };
        self.editor.move_to(target, select);
        if before == (target, self.editor.selection()) { Edit::Ignored } else { Edit::Moved }
    }

    /// Where `motion` leads: the caret's own place if there is nowhere to go.
    fn target(&mut self, motion: Motion) -> TextPosition {
        let caret = self.editor.caret();
        let last_line = self.editor.lines().len() - 1;
        let (before, after) = self.editor.line(caret.line).split_at(caret.offset);
        let back = |bytes| TextPosition { offset: caret.offset - bytes, ..caret };
        let forward = |bytes| TextPosition { offset: caret.offset + bytes, ..caret };
        match motion {
            Motion::Left | Motion::WordLeft if before.is_empty() && caret.line > 0 => {
                self.editor.end_of(caret.line - 1)
            }
            Motion::Right | Motion::WordRight if after.is_empty() && caret.line < last_line => {
                TextPosition { line: caret.line + 1, offset: 0 }
            }
            Motion::Left => back(before.graphemes(true).next_back().map_or(0, str::len)),
            Motion::Right => forward(after.graphemes(true).next().map_or(0, str::len)),
            Motion::WordLeft => back(words::step(before.graphemes(true).rev())),
            Motion::WordRight => forward(words::step(after.graphemes(true))),
            Motion::LineStart => back(before.len()),
            Motion::LineEnd => forward(after.len()),
            Motion::TextStart => TextPosition { line: 0, offset: 0 },
            Motion::TextEnd => self.editor.end_of(last_line),
            Motion::Up => self.rows_away(caret, -1),
            Motion::Down => self.rows_away(caret, 1),
        }
    }

    fn rows_away(&mut self, caret: TextPosition, rows: isize) -> TextPosition {
        let (target, goal) = self.with_layout(self.drawn_width.get(), |layout| {
            let (row, column) = layout.locate(&self.editor, caret);
            let goal = self.goal_column.unwrap_or(column);
            (row.checked_add_signed(rows).and_then(|row| layout.position_at(&self.editor, row, goal)), goal)
        });
        self.goal_column = Some(goal);
        target.unwrap_or(caret)
    }
}
