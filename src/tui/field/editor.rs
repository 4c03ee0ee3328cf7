//! The text, caret, selection and undo history of a field. The only file that knows tui-textarea.

use std::ops::Range;

use tui_textarea::{CursorMove, TextArea};

/// Edits that can be undone.
const HISTORY: usize = 2000;

/// A place between two characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TextPosition {
    pub line: usize,
    /// Bytes from the start of the line.
    pub offset: usize,
}

#[derive(Clone, Debug)]
pub struct Editor {
    area: TextArea<'static>,
    /// How many of the text area's edits make up each of the user's steps, oldest first.
    done: Vec<usize>,
    undone: Vec<usize>,
    /// Whether the next typed character belongs to the last step.
    in_word: bool,
}

impl Editor {
    /// Starts with the caret at the end and nothing to undo.
    pub fn new(text: &str) -> Self {
        let mut area = TextArea::from(text.split('\n'));
        area.set_max_histories(HISTORY);
        area.move_cursor(CursorMove::Bottom);
        area.move_cursor(CursorMove::End);
        Self { area, done: Vec::new(), undone: Vec::new(), in_word: false }
    }

    /// Never empty.
    pub fn lines(&self) -> &[String] {
        self.area.lines()
    }

    pub fn line(&self, index: usize) -> &str {
        self.lines().get(index).map_or("", String::as_str)
    }

    pub fn end_of(&self, line: usize) -> TextPosition {
        TextPosition { line, offset: self.line(line).len() }
    }

    pub fn caret(&self) -> TextPosition {
        self.position(self.area.cursor())
    }

    pub fn selection(&self) -> Option<Range<TextPosition>> {
        let (start, end) = self.area.selection_range()?;
        (start != end).then(|| self.position(start)..self.position(end))
    }

    fn position(&self, (line, column): (usize, usize)) -> TextPosition {
        self.line(line)
            .char_indices()
            .nth(column)
            .map_or(self.end_of(line), |(offset, _)| TextPosition { line, offset })
    }

    /// Moves the caret, and either extends the selection or drops it.
    pub fn move_to(&mut self, target: TextPosition, select: bool) {
        self.in_word = false;
        if !select {
            self.area.cancel_selection();
        } else if !self.area.is_selecting() {
            self.area.start_selection();
        }
        let (before, after) = self.line(target.line).split_at_checked(target.offset).unwrap_or_default();
        let column = before.chars().count();
        let from_end = after.chars().count();
        // A jump takes 16-bit coordinates, so the rest of the way through a longer draft is walked.
        let reachable = |index: usize| u16::try_from(index).unwrap_or(u16::MAX);
        self.area.move_cursor(CursorMove::Jump(reachable(target.line), 0));
        for _ in usize::from(u16::MAX)..target.line {
            self.area.move_cursor(CursorMove::Down);
        }
        if let (Ok(line), Ok(column)) = (u16::try_from(target.line), u16::try_from(column)) {
            self.area.move_cursor(CursorMove::Jump(line, column));
        } else {
            self.area.move_cursor(CursorMove::End);
            for _ in 0..from_end {
                self.area.move_cursor(CursorMove::Back);
            }
        }
    }

    /// Puts `text` at the caret, in place of any selection, as one step. Returns whether anything changed.
    pub fn replace(&mut self, text: &str) -> bool {
        let edits = usize::from(self.selection().is_some()) + usize::from(!text.is_empty());
        self.area.insert_str(text);
        self.in_word = false;
        if edits > 0 {
            self.undone.clear();
            self.done.push(edits);
        }
        edits > 0
    }

    /// Like [`Self::replace`], but the letters of one word are undone together.
    pub fn type_in(&mut self, text: &str) -> bool {
        let continues = self.in_word;
        if !self.replace(text) {
            return false;
        }
        if continues
            && let Some(edits) = self.done.pop()
            && let Some(word) = self.done.last_mut()
        {
            *word += edits;
        }
        self.in_word = text.chars().all(char::is_alphanumeric);
        true
    }

    /// Deletes the selection or, without one, everything between the caret and `target`.
    pub fn delete_to(&mut self, target: TextPosition) -> bool {
        if self.selection().is_none() {
            self.move_to(target, true);
        }
        self.replace("")
    }

    pub fn undo(&mut self) -> bool {
        self.in_word = false;
        replay(&mut self.done, &mut self.undone, || self.area.undo())
    }

    pub fn redo(&mut self) -> bool {
        replay(&mut self.undone, &mut self.done, || self.area.redo())
    }
}

/// Moves one step between the two histories. Its oldest edits may have been forgotten.
fn replay(from: &mut Vec<usize>, to: &mut Vec<usize>, mut edit: impl FnMut() -> bool) -> bool {
    let edits = (0..from.pop().unwrap_or(0)).take_while(|_| edit()).count();
    if edits > 0 {
        to.push(edits);
    }
    edits > 0
}
