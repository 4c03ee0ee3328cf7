//! Where a field's text falls on the screen at one width.

use std::borrow::Cow;

use super::editor::{Editor, TextPosition};
use crate::text;

#[derive(Clone, Debug)]
pub struct Layout {
    pub width: u16,
    /// Where each visible row starts, in order. Never empty.
    starts: Vec<TextPosition>,
}

impl Layout {
    pub fn new(editor: &Editor, width: u16) -> Self {
        // The last column is kept for the caret at the end of a full row.
        let cells = usize::from(width.saturating_sub(1));
        let mut starts = Vec::new();
        for (line, content) in editor.lines().iter().enumerate() {
            let mut offset = 0;
            for row in text::wrap(&shown(content), cells) {
                starts.push(TextPosition { line, offset });
                offset += row.len();
            }
        }
        Self { width, starts }
    }

    pub fn height(&self) -> usize {
        self.starts.len()
    }

    /// The start and the text of a row.
    pub fn row<'a>(&self, editor: &'a Editor, index: usize) -> Option<(TextPosition, Cow<'a, str>)> {
        let start = *self.starts.get(index)?;
        let end = self.continuation(index).unwrap_or(editor.end_of(start.line));
        Some((start, shown(editor.line(start.line).get(start.offset..end.offset)?)))
    }

    /// The start of the next row, if it carries on the same line.
    fn continuation(&self, index: usize) -> Option<TextPosition> {
        self.starts.get(index + 1).copied().filter(|next| next.offset > 0)
    }

    /// The row and column of `position`. Where a line wraps, it is at the start of the lower row.
    pub fn locate(&self, editor: &Editor, position: TextPosition) -> (usize, usize) {
        let index = self.starts.partition_point(|&start| start <= position).saturating_sub(1);
        let column = self.row(editor, index).map_or(0, |(start, row)| {
            let before = text::clusters(&row).take_while(|cluster| start.offset + cluster.offset < position.offset);
            before.map(|cluster| cluster.cells).sum()
        });
        (index, column)
    }

    /// The last spot on a row that is not to the right of `column`.
    pub fn position_at(&self, editor: &Editor, index: usize, column: usize) -> Option<TextPosition> {
        let (start, row) = self.row(editor, index)?;
        let mut position = start;
        let mut used = 0;
        for cluster in text::clusters(&row) {
            position.offset = start.offset + cluster.offset;
            used += cluster.cells;
            if used > column {
                return Some(position);
            }
        }
        Some(if self.continuation(index).is_some() { position } else { editor.end_of(start.line) })
    }
}

/// A pasted tab is kept in the text and shown as one space, so offsets are the same in both.
fn shown(content: &str) -> Cow<'_, str> {
    if content.contains('\t') { content.replace('\t', " ").into() } else { content.into() }
}
