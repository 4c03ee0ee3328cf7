//! Moving the caret.

use unicode_segmentation::UnicodeSegmentation;

use super::editor::TextPosition;
use super::keys::Motion;
use super::{Edit, TextField, words};

impl TextField {
    pub(super) fn move_caret(&mut self, motion: Motion, select: bool) -> Edit {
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
    pub(super) fn target(&mut self, motion: Motion) -> TextPosition {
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
