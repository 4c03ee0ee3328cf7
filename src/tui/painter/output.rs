//! The bytes that change one row of the terminal into another.
//!
//! Terminals disagree on the width of emoji and other clusters. A changed row that holds one, or did, is repainted
//! whole, and the cursor is placed afresh after each, so the disagreement never moves or strands anything else.

use std::io::{self, Write};
use std::mem;

use ratatui::buffer::Cell;
use ratatui::layout::Position;
use ratatui::style::{Color, Modifier};

use crate::text;

pub fn cells_of(cell: &Cell) -> usize {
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
pub struct CellStyle {
    foreground: Color,
    background: Color,
    modifier: Modifier,
}

/// Collects output, and tracks the terminal's cursor and style so as to repeat neither.
#[derive(Default)]
pub struct Output {
    pub bytes: Vec<u8>,
    pub position: Option<Position>,
    pub style: CellStyle,
}

impl Output {
    pub fn row(&mut self, y: u16, old: &[Cell], new: &[Cell]) -> io::Result<()> {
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

    pub fn go_to(&mut self, position: Position) -> io::Result<()> {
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
