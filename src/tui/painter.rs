//! Turns frames into the bytes that change the terminal from one to the next.

mod output;
#[cfg(test)]
mod tests;

use std::{io, mem};

use output::{Output, cells_of};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::pictures::Placement;

/// Terminals that know these show a frame all at once. The others ignore them.
const BEGIN_FRAME: &[u8] = b"\x1b[?2026h";
const END_FRAME: &[u8] = b"\x1b[?2026l";
const HIDE_CURSOR: &[u8] = b"\x1b[?25l";
const SHOW_CURSOR: &[u8] = b"\x1b[?25h";
const CLEAR: &[u8] = b"\x1b[0m\x1b[2J";

/// What a view draws besides its cells.
#[derive(Default)]
pub struct Frame {
    pub caret: Option<Position>,
    pub placements: Vec<Placement>,
}

impl From<Option<Position>> for Frame {
    fn from(caret: Option<Position>) -> Self {
        Self { caret, placements: Vec::new() }
    }
}

#[derive(Default)]
pub struct Painter {
    shown: Buffer,
    placements: Vec<Placement>,
    next: Buffer,
    caret: Option<Position>,
    /// Whether the terminal really holds `shown`.
    in_step: bool,
    output: Output,
}

impl Painter {
    /// Makes the next frame repaint everything.
    pub fn forget(&mut self) {
        self.in_step = false;
    }

    /// The bytes that take every picture down, since some terminals would keep them for the next program.
    pub fn remove_pictures(&mut self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        for placement in mem::take(&mut self.placements) {
            placement.erase(&mut bytes, &[])?;
        }
        self.forget();
        Ok(bytes)
    }

    /// Has `view` fill a blank frame and name its caret. Returns the bytes to send: none if nothing changed.
    pub fn paint<F: Into<Frame>>(&mut self, area: Rect, view: impl FnOnce(&mut Buffer) -> F) -> io::Result<&[u8]> {
        self.next.resize(area);
        self.next.reset();
        let Frame { caret, placements } = view(&mut self.next).into();
        let caret = caret.filter(|&caret| area.contains(caret));
        for position in placements.iter().flat_map(|placement| placement.area.positions()) {
            let cell = &mut self.next[position];
            let background = cell.bg;
            cell.reset();
            cell.set_bg(background).set_skip(true);
        }

        let afresh = !self.in_step || self.shown.area != area;
        let removal = if afresh { self.remove_pictures()? } else { Vec::new() };
        self.in_step = true;
        let output = &mut self.output;
        output.bytes.clear();
        output.bytes.extend(BEGIN_FRAME);
        if afresh {
            output.bytes.extend(removal);
            self.shown.resize(area);
            self.shown.reset();
            output.position = None;
            output.style = Default::default();
            output.bytes.extend(CLEAR);
        }
        let mut cursor_visible = afresh || self.caret.is_some();
        // Writing beneath a picture wipes it out, so one whose background changes is drawn again.
        let is_untouched = |it: &&Placement| it.area.positions().all(|at| self.shown[at] == self.next[at]);
        let kept: Vec<_> = placements.iter().filter(|it| self.placements.contains(it)).filter(is_untouched).collect();
        if kept.len() < self.placements.len().max(placements.len()) && mem::take(&mut cursor_visible) {
            output.bytes.extend(HIDE_CURSOR);
        }
        for placement in self.placements.iter().filter(|placement| !kept.contains(placement)) {
            placement.erase(&mut output.bytes, &placements)?;
            output.position = None;
            for position in placement.area.positions() {
                // No cell that a view draws is like this, so each is written again.
                self.shown[position].set_symbol("");
            }
        }
        let columns = usize::from(area.width.max(1));
        let rows = (0..).zip(self.shown.content.chunks(columns).zip(self.next.content.chunks(columns)));
        for (count, (y, (old, new))) in rows.filter(|(_, (old, new))| old != new).enumerate() {
            // Typing changes one row, and the cursor should not blink for that.
            if count > 0 && mem::take(&mut cursor_visible) {
                output.bytes.extend(HIDE_CURSOR);
            }
            output.row(y, old, new)?;
        }
        for placement in placements.iter().filter(|placement| !kept.contains(placement)) {
            placement.draw(&mut output.bytes, &self.placements)?;
            output.position = None;
        }
        self.placements = placements;
        match caret {
            Some(caret) => {
                output.go_to(caret)?;
                if afresh || !cursor_visible {
                    output.bytes.extend(SHOW_CURSOR);
                }
            }
            None if cursor_visible => output.bytes.extend(HIDE_CURSOR),
            None => {}
        }
        self.caret = caret;
        mem::swap(&mut self.shown, &mut self.next);
        if output.bytes == BEGIN_FRAME {
            return Ok(&[]);
        }
        output.bytes.extend(END_FRAME);
        Ok(&output.bytes)
    }

    /// Whether the terminal holds the last frame, with a cursor, and `area` lies within it.
    pub fn can_paint_part(&self, area: Rect) -> bool {
        self.in_step && self.caret.is_some() && self.shown.area.intersection(area) == area
    }

    /// Has `view` fill a blank piece of the last frame and name the caret. Returns the bytes to send.
    pub fn paint_part(&mut self, area: Rect, view: impl FnOnce(&mut Buffer) -> Frame) -> io::Result<&[u8]> {
        let mut part = Buffer::empty(area);
        let caret = view(&mut part).caret;
        let output = &mut self.output;
        output.bytes.clear();
        output.bytes.extend(BEGIN_FRAME);
        let columns = usize::from(self.shown.area.width);
        for (y, cells) in (area.y..).zip(part.content.chunks(usize::from(area.width.max(1)))) {
            let shown = &mut self.shown.content[usize::from(y) * columns..][..columns];
            let mut new = shown.to_vec();
            new[area.left().into()..area.right().into()].clone_from_slice(cells);
            if shown != new {
                output.row(y, shown, &new)?;
                shown.swap_with_slice(&mut new);
            }
        }
        if let Some(caret) = caret {
            output.go_to(caret)?;
            self.caret = Some(caret);
        }
        output.bytes.extend(END_FRAME);
        Ok(&output.bytes)
    }
}

/// Blanks `area` for a dialog, together with any wide character that one of its edges would cut in half.
pub fn clear_for_overlay(buffer: &mut Buffer, area: Rect) {
    let area = area.intersection(buffer.area);
    if area.is_empty() {
        return;
    }
    for y in area.top()..area.bottom() {
        // The cells under a wide character are already blank, which takes care of the right edge.
        for x in buffer.area.left()..area.left() {
            let cell = &mut buffer[(x, y)];
            if cells_of(cell) > usize::from(area.left() - x) {
                cell.set_symbol(" ");
            }
        }
        for x in area.left()..area.right() {
            buffer[(x, y)].reset();
        }
    }
}
