//! How this terminal shows pictures, worked out from its answers.

use crate::tui::terminal::{PixelSize, Reply};

/// For a terminal that scales a picture to its cells itself, and has not said how large they are.
const ASSUMED_CELL: PixelSize = PixelSize { width: 10, height: 20 };
/// A larger cell is a terminal's mistake.
const LARGEST_CELL: u32 = 200;
const MAX_SIXEL_COLOURS: u16 = 256;
/// With fewer, half blocks look better.
const MIN_SIXEL_COLOURS: u16 = 16;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Protocol {
    Kitty { cell: PixelSize },
    Iterm { cell: PixelSize },
    Sixel { cell: PixelSize, colours: u16, largest: Option<PixelSize> },
    HalfBlocks,
}

#[derive(Default)]
pub struct Answers {
    has_kitty: bool,
    has_iterm: bool,
    has_sixel: bool,
    cell: Option<PixelSize>,
    colours: Option<u16>,
    largest: Option<PixelSize>,
}

impl Answers {
    pub fn note(&mut self, reply: Reply) {
        match reply {
            Reply::Kitty => self.has_kitty = true,
            Reply::Iterm => self.has_iterm = true,
            Reply::CellSize(cell) => self.cell = (cell.width.max(cell.height) <= LARGEST_CELL).then_some(cell),
            Reply::SixelColours(count) => self.colours = Some(count),
            Reply::LargestSixel(size) => self.largest = Some(size),
            Reply::End { has_sixel } => self.has_sixel = has_sixel,
        }
    }

    pub fn protocol(&self) -> Protocol {
        let colours = self.colours.unwrap_or(MAX_SIXEL_COLOURS).min(MAX_SIXEL_COLOURS);
        match self.cell {
            cell if self.has_iterm => Protocol::Iterm { cell: cell.unwrap_or(ASSUMED_CELL) },
            cell if self.has_kitty => Protocol::Kitty { cell: cell.unwrap_or(ASSUMED_CELL) },
            // A sixel picture is measured in pixels, so on a guess it could spill over the text.
            Some(cell) if self.has_sixel && colours >= MIN_SIXEL_COLOURS => {
                Protocol::Sixel { cell, colours, largest: self.largest }
            }
            _ => Protocol::HalfBlocks,
        }
    }
}
