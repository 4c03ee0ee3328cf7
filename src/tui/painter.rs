//! Turns frames into the bytes that change the terminal from one to the next.
//!
//! Terminals disagree on the width of emoji and other clusters. A changed row that holds one, or did, is repainted
//! whole, and the cursor is placed afresh after each, so the disagreement never moves or strands anything else.

use std::io::{self, Write};
use std::mem;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Modifier};

use crate::text;

/// Terminals that know these show a frame all at once. The others ignore them.
const BEGIN_FRAME: &[u8] = b"\x1b[?2026h";
const END_FRAME: &[u8] = b"\x1b[?2026l";
const HIDE_CURSOR: &[u8] = b"\x1b[?25l";
const SHOW_CURSOR: &[u8] = b"\x1b[?25h";
const CLEAR: &[u8] = b"\x1b[0m\x1b[2J";

#[derive(Default)]
pub struct Painter {
    shown: Buffer,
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

    /// Has `view` fill a blank frame and name its caret. Returns the bytes to send: none if nothing changed.
    pub fn paint(&mut self, area: Rect, view: impl FnOnce(&mut Buffer) -> Option<Position>) -> io::Result<&[u8]> {
        self.next.resize(area);
        self.next.reset();
        let caret = view(&mut self.next).filter(|&caret| area.contains(caret));

        let output = &mut self.output;
        output.bytes.clear();
        output.bytes.extend(BEGIN_FRAME);
        let afresh = !mem::replace(&mut self.in_step, true) || self.shown.area != area;
        if afresh {
            self.shown.resize(area);
            self.shown.reset();
            output.position = None;
            output.style = CellStyle::default();
            output.bytes.extend(CLEAR);
        }
        let mut cursor_visible = afresh || self.caret.is_some();
        let columns = usize::from(area.width.max(1));
        let rows = (0..).zip(self.shown.content.chunks(columns).zip(self.next.content.chunks(columns)));
        for (count, (y, (old, new))) in rows.filter(|(_, (old, new))| old != new).enumerate() {
            // Typing changes one row, and the cursor should not blink for that.
            if count > 0 && mem::take(&mut cursor_visible) {
                output.bytes.extend(HIDE_CURSOR);
            }
            output.row(y, old, new)?;
        }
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
            if whole || old.peek() != Some(&(x, cell)) {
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
mod tests {
    use proptest::prelude::*;
    use ratatui::style::{Style, Stylize};

    use super::*;
    use crate::text::samples::seeded;

    const AREA: Rect = Rect::new(0, 0, 40, 2);
    const BORDER: u16 = 12;

    fn frame(painter: &mut Painter, line: &str, caret: Option<Position>) -> Vec<u8> {
        let view = |buffer: &mut Buffer| {
            buffer.set_stringn(0, 0, line, BORDER.into(), Style::new());
            buffer.set_string(BORDER, 0, "│", Style::new().cyan().on_dark_gray().bold());
            caret
        };
        painter.paint(AREA, view).unwrap().to_vec()
    }

    #[test]
    fn only_changes_are_sent() {
        let mut painter = Painter::default();
        let first = frame(&mut painter, "老王", Some(Position::new(4, 0)));
        assert_eq!(frame(&mut painter, "老王", Some(Position::new(4, 0))), b"");
        let typed = frame(&mut painter, "老王a", Some(Position::new(5, 0)));
        assert_eq!(typed, [BEGIN_FRAME, b"\x1b[0ma", END_FRAME].concat());
        painter.forget();
        assert_eq!(frame(&mut painter, "老王", Some(Position::new(4, 0))), first);
    }

    #[test]
    fn the_cursor_is_on_the_caret_or_hidden_and_styles_arrive() {
        let mut painter = Painter::default();
        let mut terminal = vt100::Parser::new(AREA.height, AREA.width, 0);
        for caret in [None, Some(Position::new(3, 1)), Some(Position::new(0, 0)), None] {
            terminal.process(&frame(&mut painter, "hi", caret));
            let (y, x) = terminal.screen().cursor_position();
            assert_eq!((!terminal.screen().hide_cursor()).then_some(Position::new(x, y)), caret);
        }
        let cell = terminal.screen().cell(0, BORDER).unwrap();
        assert_eq!((cell.fgcolor(), cell.bgcolor(), cell.bold()), (vt100::Color::Idx(6), vt100::Color::Idx(8), true));
    }

    #[test]
    fn a_control_in_a_cell_never_reaches_the_terminal() {
        let mut painter = Painter::default();
        let view = |buffer: &mut Buffer| {
            buffer[(0, 0)].set_symbol("\x07");
            buffer[(1, 0)].set_symbol("a\u{202E}");
            None
        };
        let sent = String::from_utf8_lossy(painter.paint(AREA, view).unwrap());
        assert!(sent.contains('a') && !sent.contains(['\x07', '\u{202E}']));
    }

    #[test]
    fn an_overlay_removes_the_wide_characters_that_it_cuts() {
        let mut buffer = Buffer::with_lines(["一二三四五"]);
        clear_for_overlay(&mut buffer, Rect::new(3, 0, 4, 9));
        assert_eq!(buffer, Buffer::with_lines(["一      五"]));
    }

    proptest! {
        #![proptest_config(seeded())]

        /// vt100 measures by code point, so it disagrees with us on each of these emoji.
        #[test]
        fn borders_stay_straight_and_nothing_stale_remains(
            lines in prop::collection::vec("(a|b| |老|王|❤️|👨‍👩‍👧|🇨🇳|👍🏽){0,9}", 1..6),
            last in "[ab 老王]{0,6}",
        ) {
            let mut painter = Painter::default();
            let mut terminal = vt100::Parser::new(AREA.height, AREA.width, 0);
            for line in lines.iter().chain([&last]) {
                terminal.process(&frame(&mut painter, line, None));
                prop_assert_eq!(terminal.screen().cell(0, BORDER).unwrap().contents(), "│");
            }
            let shown = terminal.screen().contents();
            prop_assert_eq!(shown.trim_end(), text::pad(&last, BORDER.into()) + "│");
        }
    }
}
