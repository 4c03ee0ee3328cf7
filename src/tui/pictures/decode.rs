//! Reading anybody's picture within limits, and bringing it to a size.

use std::io::Cursor;

use image::imageops::FilterType;
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, Limits, Rgb, RgbImage};

use crate::error::{Error, Result};
use crate::tui::terminal::PixelSize;

pub const LARGEST_FILE: u64 = 32 << 20;
const MAX_PIXELS: u64 = 50_000_000;
const LONGEST_SIDE: u32 = 20_000;
const MAX_MEMORY: u64 = 256 << 20;
/// No window shows more, and turning or scaling the whole of a larger picture would take its memory again.
const LONGEST_SIDE_KEPT: u32 = 4096;

pub fn too_large() -> Error {
    Error::failed(phrase!("picture.too_large", size = LARGEST_FILE >> 20, pixels = MAX_PIXELS / 1_000_000))
}

/// The picture the right way up. Of an animation, the first frame.
pub fn decode(bytes: &[u8]) -> Result<DynamicImage> {
    let refuse = |cause| match cause {
        ImageError::Limits(_) => too_large(),
        _ => Error::failed(phrase!("picture.unreadable")),
    };
    let mut limits = Limits::default();
    limits.max_image_width = Some(LONGEST_SIDE);
    limits.max_image_height = Some(LONGEST_SIDE);
    limits.max_alloc = Some(MAX_MEMORY);
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(refuse)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_PIXELS || decoder.total_bytes() > MAX_MEMORY {
        return Err(too_large());
    }
    let orientation = decoder.orientation().map_err(refuse)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(refuse)?;
    if width.max(height) > LONGEST_SIDE_KEPT {
        picture = picture.thumbnail(LONGEST_SIDE_KEPT, LONGEST_SIDE_KEPT);
    }
    picture.apply_orientation(orientation);
    Ok(picture)
}

/// As large as fits. A small picture grows by a whole factor, which keeps its edges sharp.
pub fn fit(picture: &DynamicImage, room: PixelSize) -> RgbImage {
    let width = picture.width().max(1);
    let height = picture.height().max(1);
    let factor = (room.width / width).min(room.height / height);
    if factor > 0 {
        return on_white(&picture.resize_exact(width * factor, height * factor, FilterType::Nearest));
    }
    // Averaging is quick but coarse, so it only does the first part of a long way.
    let is_far = width > 3 * room.width || height > 3 * room.height;
    let nearer = if is_far { &picture.thumbnail(2 * room.width, 2 * room.height) } else { picture };
    on_white(&nearer.resize(room.width, room.height, FilterType::CatmullRom))
}

/// What is transparent counts as white paper, or a black code would vanish in a dark terminal.
pub fn on_white(picture: &DynamicImage) -> RgbImage {
    let picture = picture.to_rgba8();
    RgbImage::from_fn(picture.width(), picture.height(), |x, y| {
        let [red, green, blue, opacity] = picture.get_pixel(x, y).0.map(u32::from);
        Rgb([red, green, blue].map(|channel| (255 - (255 - channel) * opacity / 255) as u8))
    })
}
