//! A picture in the form that a terminal draws by itself, and the bytes that put it up and take it down.

use std::io::{self, Cursor, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use image::buffer::ConvertBuffer;
use image::{ImageFormat, RgbImage, RgbaImage, imageops};
use ratatui::layout::{Rect, Size};

use super::sixel::Sixel;
use crate::tui::terminal::PixelSize;

/// The most base64 that kitty takes in one sequence.
const KITTY_CHUNK: usize = 4096;

enum Form {
    /// A PNG file in base64.
    Kitty(String),
    /// A PNG file for each row of cells, since iTerm2 cannot show a part of one.
    Iterm(Vec<Vec<u8>>),
    Sixel(Sixel),
}

pub struct Graphic {
    id: u32,
    pub cells: Size,
    cell: PixelSize,
    form: Form,
}

fn cells_under(picture: &RgbImage, cell: PixelSize) -> Size {
    let count = |pixels: u32, each| u16::try_from(pixels.div_ceil(each)).unwrap_or(u16::MAX);
    Size::new(count(picture.width(), cell.width), count(picture.height(), cell.height))
}

/// With a clear margin up to whole cells, so that the terminal has no need to stretch it.
fn padded(picture: &RgbImage, cell: PixelSize) -> RgbaImage {
    let width = picture.width().next_multiple_of(cell.width);
    let height = picture.height().next_multiple_of(cell.height);
    let mut padded = RgbaImage::new(width, height);
    let opaque: RgbaImage = picture.convert();
    imageops::replace(&mut padded, &opaque, 0, 0);
    padded
}

fn png(picture: &RgbaImage) -> io::Result<Vec<u8>> {
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, ImageFormat::Png).map_err(io::Error::other)?;
    Ok(file.into_inner())
}

impl Graphic {
    fn new(picture: &RgbImage, cell: PixelSize, form: Form) -> Self {
        static NEXT_ID: AtomicU32 = AtomicU32::new(1);
        Self { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), cells: cells_under(picture, cell), cell, form }
    }

    pub fn kitty(picture: &RgbImage, cell: PixelSize) -> io::Result<Self> {
        Ok(Self::new(picture, cell, Form::Kitty(STANDARD.encode(png(&padded(picture, cell))?))))
    }

    pub fn iterm(picture: &RgbImage, cell: PixelSize) -> io::Result<Self> {
        let padded = padded(picture, cell);
        let mut strips = Vec::new();
        for top in (0..padded.height()).step_by(cell.height as usize) {
            strips.push(png(&imageops::crop_imm(&padded, 0, top, padded.width(), cell.height).to_image())?);
        }
        Ok(Self::new(picture, cell, Form::Iterm(strips)))
    }

    pub fn sixel(picture: &RgbImage, cell: PixelSize, colours: u16) -> Self {
        Self::new(picture, cell, Form::Sixel(Sixel::new(picture, colours)))
    }

    /// In bytes of memory.
    pub fn size(&self) -> usize {
        match &self.form {
            Form::Kitty(file) => file.len(),
            Form::Iterm(strips) => strips.iter().map(Vec::len).sum(),
            Form::Sixel(sixel) => sixel.size(),
        }
    }
}

/// Some rows of a graphic, somewhere on the screen.
#[derive(Clone)]
pub struct Placement {
    pub graphic: Arc<Graphic>,
    pub area: Rect,
    /// How many of its rows are out of view above.
    pub skipped: u16,
}

impl PartialEq for Placement {
    fn eq(&self, other: &Self) -> bool {
        self.graphic.id == other.graphic.id && self.area == other.area && self.skipped == other.skipped
    }
}

impl Placement {
    fn is_among(&self, others: &[Self]) -> bool {
        others.iter().any(|other| other.graphic.id == self.graphic.id)
    }

    fn go_to_row(&self, out: &mut Vec<u8>, row: u16) -> io::Result<()> {
        write!(out, "\x1b[{};{}H", self.area.y + row + 1, self.area.x + 1)
    }

    /// Leaves the cursor anywhere. kitty still has the pixels of what was `shown` in the last frame.
    pub fn draw(&self, out: &mut Vec<u8>, shown: &[Self]) -> io::Result<()> {
        let Graphic { id, cell, form, .. } = &*self.graphic;
        let Rect { width: columns, height: rows, .. } = self.area;
        let top = u32::from(self.skipped) * cell.height;
        let height = u32::from(rows) * cell.height;
        match form {
            Form::Kitty(file) => {
                if !self.is_among(shown) {
                    send_to_kitty(out, *id, file)?;
                }
                self.go_to_row(out, 0)?;
                write!(out, "\x1b_Ga=p,i={id},y={top},h={height},c={columns},r={rows},C=1,q=2\x1b\\")?;
            }
            Form::Iterm(strips) => {
                for (row, strip) in (0..rows).zip(strips.iter().skip(self.skipped.into())) {
                    self.go_to_row(out, row)?;
                    write!(out, "\x1b]1337;File=inline=1;size={};width={columns};height=1;", strip.len())?;
                    write!(out, "preserveAspectRatio=0:{}\x07", STANDARD.encode(strip))?;
                }
            }
            Form::Sixel(sixel) => {
                self.go_to_row(out, 0)?;
                sixel.write(out, top..top + height);
            }
        }
        Ok(())
    }

    /// Leaves the cursor anywhere, and the cells blank. kitty keeps the pixels of what is in the `next` frame.
    pub fn erase(&self, out: &mut Vec<u8>, next: &[Self]) -> io::Result<()> {
        if let Form::Kitty(_) = self.graphic.form {
            let what = if self.is_among(next) { 'i' } else { 'I' };
            return write!(out, "\x1b_Ga=d,d={what},i={},q=2\x1b\\", self.graphic.id);
        }
        for row in 0..self.area.height {
            self.go_to_row(out, row)?;
            write!(out, "\x1b[{}X", self.area.width)?;
        }
        Ok(())
    }
}

fn send_to_kitty(out: &mut Vec<u8>, id: u32, file: &str) -> io::Result<()> {
    let count = file.len().div_ceil(KITTY_CHUNK);
    for (index, chunk) in file.as_bytes().chunks(KITTY_CHUNK).enumerate() {
        out.extend(b"\x1b_G");
        if index == 0 {
            write!(out, "a=t,f=100,i={id},")?;
        }
        write!(out, "q=2,m={};", u8::from(index + 1 < count))?;
        out.extend(chunk);
        out.extend(b"\x1b\\");
    }
    Ok(())
}
