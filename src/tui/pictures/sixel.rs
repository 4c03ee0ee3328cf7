//! Sixel pictures, as chapter 14 of DEC's VT330/VT340 Programmer Reference Manual has them.

use std::collections::BTreeMap;
use std::ops::Range;

use color_quant::NeuQuant;
use image::RgbImage;

/// The rows of pixels in one character.
pub const BAND: u32 = 6;
/// The quantiser learns from one pixel in this many.
const SAMPLING: i32 = 10;
/// A shorter run is no longer than its count.
const SHORTEST_RUN: usize = 4;

/// Each band stands alone, so that a picture that is half out of view needs no more work.
pub struct Sixel {
    width: u32,
    palette: String,
    bands: Vec<String>,
}

impl Sixel {
    pub fn new(picture: &RgbImage, max_colours: u16) -> Self {
        let (colours, indices) =
            exact_palette(picture, max_colours).unwrap_or_else(|| learnt_palette(picture, max_colours));
        let mut palette = String::new();
        for (index, colour) in colours.into_iter().enumerate() {
            let [red, green, blue] = colour.map(|channel| (u32::from(channel) * 100 + 127) / 255);
            palette += &format!("#{index};2;{red};{green};{blue}");
        }
        let width = picture.width() as usize;
        let bands = indices.chunks(width * BAND as usize).map(|rows| band(rows, width)).collect();
        Self { width: picture.width(), palette, bands }
    }

    pub fn size(&self) -> usize {
        self.bands.iter().map(String::len).sum()
    }

    /// As many whole bands as fit in these rows of pixels, since one more would spill into the text beneath.
    pub fn write(&self, out: &mut Vec<u8>, rows: Range<u32>) {
        let bands = self.bands.iter().skip((rows.start / BAND) as usize).take(rows.len() / BAND as usize);
        let bands: Vec<_> = bands.map(String::as_str).collect();
        if bands.is_empty() {
            return;
        }
        let height = bands.len() * BAND as usize;
        // Square pixels, and those that are not set keep their colour.
        out.extend(format!("\x1bP9;1q\"1;1;{};{height}{}{}\x1b\\", self.width, self.palette, bands.join("-")).bytes());
    }
}

/// The colours, and which of them each pixel has.
type Indexed = (Vec<[u8; 3]>, Vec<u8>);

/// Drawings and codes have few colours, and keep them all.
fn exact_palette(picture: &RgbImage, max_colours: u16) -> Option<Indexed> {
    let mut colours = Vec::new();
    let mut known = BTreeMap::new();
    let mut indices = Vec::new();
    for pixel in picture.pixels() {
        let index = *known.entry(pixel.0).or_insert_with(|| {
            colours.push(pixel.0);
            colours.len() - 1
        });
        indices.push(u8::try_from(index).ok().filter(|index| u16::from(*index) < max_colours)?);
    }
    Some((colours, indices))
}

fn learnt_palette(picture: &RgbImage, max_colours: u16) -> Indexed {
    let pixels: Vec<u8> = picture.pixels().flat_map(|pixel| [pixel[0], pixel[1], pixel[2], u8::MAX]).collect();
    let quantiser = NeuQuant::new(SAMPLING, max_colours.into(), &pixels);
    let colours = quantiser.color_map_rgb().as_chunks().0.to_vec();
    (colours, pixels.chunks(4).map(|pixel| quantiser.index_of(pixel) as u8).collect())
}

/// One pass from left to right for each colour in up to six rows.
fn band(rows: &[u8], width: usize) -> String {
    let mut columns_by_colour = BTreeMap::new();
    for (y, row) in rows.chunks(width).enumerate() {
        for (x, colour) in row.iter().enumerate() {
            columns_by_colour.entry(colour).or_insert_with(|| vec![0_u8; width])[x] |= 1 << y;
        }
    }
    let mut passes = Vec::new();
    for (colour, columns) in columns_by_colour {
        let mut pass = format!("#{colour}");
        let used = columns.iter().rposition(|bits| *bits != 0).map_or(0, |last| last + 1);
        for run in columns[..used].chunk_by(PartialEq::eq) {
            let sixel = char::from(b'?' + run[0]);
            if run.len() < SHORTEST_RUN {
                pass.extend(std::iter::repeat_n(sixel, run.len()));
            } else {
                pass += &format!("!{}{sixel}", run.len());
            }
        }
        passes.push(pass);
    }
    passes.join("$")
}
