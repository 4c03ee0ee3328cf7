//! A picture that is ready to draw at one size. Making one is slow, and drawing it is not.

use std::sync::Arc;

use image::{DynamicImage, RgbImage};
use ratatui::layout::{Rect, Size};
use ratatui::style::{Color, Modifier, Style};

use super::decode;
use super::graphic::{Graphic, Placement};
use super::sixel::BAND;
use super::support::Protocol;
use crate::error::Result;
use crate::tui::canvas::Canvas;
use crate::tui::terminal::PixelSize;
use crate::tui::theme::Depth;

/// However large the window is, no more than this goes to the terminal.
const LARGEST: PixelSize = PixelSize { width: 3840, height: 2160 };
const HALF_BLOCKS: PixelSize = PixelSize { width: 1, height: 2 };

pub enum Picture {
    Graphic(Arc<Graphic>),
    /// The style of a `▀` for each cell, row by row.
    HalfBlocks(Vec<Vec<Style>>),
}

fn within(room: PixelSize, largest: PixelSize) -> PixelSize {
    PixelSize { width: room.width.min(largest.width), height: room.height.min(largest.height) }
}

impl Picture {
    pub fn new(picture: &DynamicImage, cells: Size, protocol: Protocol, depth: Depth) -> Result<Self> {
        let room = |cell: PixelSize| {
            let width = u32::from(cells.width) * cell.width;
            let height = u32::from(cells.height) * cell.height;
            within(PixelSize { width, height }, LARGEST)
        };
        let graphic = match protocol {
            Protocol::Kitty { cell } => Graphic::kitty(&decode::fit(picture, room(cell)), cell)?,
            Protocol::Iterm { cell } => Graphic::iterm(&decode::fit(picture, room(cell)), cell)?,
            Protocol::Sixel { cell, colours, largest } => {
                let mut room = within(room(cell), largest.unwrap_or(LARGEST));
                room.height = (room.height - room.height % BAND).max(1);
                Graphic::sixel(&decode::fit(picture, room), cell, colours)
            }
            Protocol::HalfBlocks => return Ok(half_blocks(&decode::fit(picture, room(HALF_BLOCKS)), depth)),
        };
        Ok(Self::Graphic(Arc::new(graphic)))
    }

    pub fn cells(&self) -> Size {
        match self {
            Self::Graphic(graphic) => graphic.cells,
            Self::HalfBlocks(rows) => {
                let count = crate::tui::canvas::cells;
                Size::new(count(rows.first().map_or(0, Vec::len)), count(rows.len()))
            }
        }
    }

    /// In bytes of memory.
    pub fn size(&self) -> usize {
        match self {
            Self::Graphic(graphic) => graphic.size(),
            Self::HalfBlocks(rows) => rows.iter().map(|row| size_of_val(row.as_slice())).sum(),
        }
    }

    /// Draws at the top left of `area`, without its first `skipped` rows.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, skipped: u16) {
        let cells = self.cells();
        let area = Rect { width: cells.width, height: area.height.min(cells.height.saturating_sub(skipped)), ..area };
        // The window may have shrunk since it was made.
        if area.is_empty() || canvas.area().intersection(area) != area {
            return;
        }
        match self {
            Self::Graphic(graphic) => canvas.placements.push(Placement { graphic: graphic.clone(), area, skipped }),
            Self::HalfBlocks(rows) => {
                for (position, style) in area.positions().zip(rows.iter().skip(skipped.into()).flatten()) {
                    canvas.buffer[position].set_symbol("▀").set_style(*style);
                }
            }
        }
    }
}

fn half_blocks(picture: &RgbImage, depth: Depth) -> Picture {
    // Whoever has turned colours off sees a picture only by asking for it.
    let depth = if depth == Depth::None { Depth::Indexed } else { depth };
    let colour = |x, y| picture.get_pixel_checked(x, y).and_then(|it| depth.fit(Color::Rgb(it[0], it[1], it[2])));
    let cell = |x, y| Style { fg: colour(x, y), bg: colour(x, y + 1), ..Style::new().remove_modifier(Modifier::all()) };
    let rows = (0..picture.height()).step_by(2).map(|y| (0..picture.width()).map(|x| cell(x, y)).collect());
    Picture::HalfBlocks(rows.collect())
}
