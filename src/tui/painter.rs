//! Turns frames into the bytes that change the terminal from one to the next.
//!
//! Terminals disagree on the width of emoji and other clusters. A changed row that holds one, or did, is repainted
//! whole, and the cursor is placed afresh after each, so the disagreement never moves or strands anything else.

use std::io::{self, Write};
use std::mem;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Modifier};

use super::pictures::Placement;
use crate::text;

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
            output.style = CellStyle::default();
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

fn cells_of(cell: &Cell) -> usize {
    text::width(cell.symbol()).max(1)
}

/// Whether every terminal draws this at the width that we measure.
fn has_reliable_width(cell: &Cell) -> bool {
    let mut characters = cell.symbol().chars();
    let (Some(character), None) = (characters.next(), characters.next()) else { return false };
    text::is_han(character)
        || matches!(character, ' '..='~' | '®'..='ɏ' | '‐'..='‧' | '─'..='▟' | '、'..='】' | '！'..='～')
}

/// The cells that start a character, with their columns.
fn visible_cells(row: &[Cell]) -> impl Iterator<Item = (u16, &Cell)> {
    let mut next = 0;
    (0..=u16::MAX).zip(row).filter(move |&(x, cell)| {
        let starts = usize::from(x) == next;
        if starts {
            next += cells_of(cell);
        }
        starts
    })
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct CellStyle {
    foreground: Color,
    background: Color,
    modifier: Modifier,
}

/// Collects output, and tracks the terminal's cursor and style so as to repeat neither.
#[derive(Default)]
struct Output {
    bytes: Vec<u8>,
    position: Option<Position>,
    style: CellStyle,
}

impl Output {
    fn row(&mut self, y: u16, old: &[Cell], new: &[Cell]) -> io::Result<()> {
        let whole = !old.iter().chain(new).all(has_reliable_width);
        let mut old = visible_cells(old).peekable();
        for (x, cell) in visible_cells(new) {
            while old.next_if(|&(old_x, _)| old_x < x).is_some() {}
            if (whole && !cell.skip) || old.peek() != Some(&(x, cell)) {
                self.cell(Position::new(x, y), cell, new.len() - usize::from(x))?;
            }
        }
        Ok(())
    }

    fn cell(&mut self, at: Position, cell: &Cell, room: usize) -> io::Result<()> {
        self.go_to(at)?;
        self.set_style(CellStyle { foreground: cell.fg, background: cell.bg, modifier: cell.modifier })?;
        self.position = None;
        let cells = text::width(cell.symbol());
        if has_reliable_width(cell) && cells <= room {
            self.bytes.extend(cell.symbol().as_bytes());
            // After the last column, terminals differ on where the cursor is.
            self.position = u16::try_from(cells).ok().filter(|_| cells < room).map(|x| Position::new(at.x + x, at.y));
            return Ok(());
        }
        // Blanks go first, in case the terminal draws it narrower than we measure.
        write!(self.bytes, "{:1$}", "", cells.clamp(1, room))?;
        if (1..=room).contains(&cells) {
            self.go_to(at)?;
            self.bytes.extend(text::inert_line(cell.symbol()).as_bytes());
            self.position = None;
        }
        Ok(())
    }

    fn go_to(&mut self, position: Position) -> io::Result<()> {
        if self.position.replace(position) == Some(position) {
            return Ok(());
        }
        write!(self.bytes, "\x1b[{};{}H", position.y + 1, position.x + 1)
    }

    fn set_style(&mut self, style: CellStyle) -> io::Result<()> {
        const ATTRIBUTES: [(Modifier, &str); 6] = [
            (Modifier::BOLD, ";1"),
            (Modifier::DIM, ";2"),
            (Modifier::ITALIC, ";3"),
            (Modifier::UNDERLINED, ";4"),
            (Modifier::REVERSED, ";7"),
            (Modifier::CROSSED_OUT, ";9"),
        ];
        if mem::replace(&mut self.style, style) == style {
            return Ok(());
        }
        self.bytes.extend(b"\x1b[0");
        let set = ATTRIBUTES.iter().filter(|(modifier, _)| style.modifier.contains(*modifier));
        self.bytes.extend(set.flat_map(|(_, code)| code.bytes()));
        self.colour(style.foreground, 30)?;
        self.colour(style.background, 40)?;
        self.bytes.write_all(b"m")
    }

    /// `black` is the code of the first colour: 30 for text and 40 for backgrounds.
    fn colour(&mut self, colour: Color, black: u8) -> io::Result<()> {
        let offset = match colour {
            Color::Reset => return Ok(()),
            Color::Indexed(index) => return write!(self.bytes, ";{};5;{index}", black + 8),
            Color::Rgb(red, green, blue) => return write!(self.bytes, ";{};2;{red};{green};{blue}", black + 8),
            Color::Black => 0,
            Color::Red => 1,
            Color::Green => 2,
            Color::Yellow => 3,
            Color::Blue => 4,
            Color::Magenta => 5,
            Color::Cyan => 6,
            Color::Gray => 7,
            Color::DarkGray => 60,
            Color::LightRed => 61,
            Color::LightGreen => 62,
            Color::LightYellow => 63,
            Color::LightBlue => 64,
            Color::LightMagenta => 65,
            Color::LightCyan => 66,
            Color::White => 67,
        };
        write!(self.bytes, ";{}", black + offset)
    }
}

#[cfg(test)]
mod tests;
