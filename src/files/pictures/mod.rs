//! Taking out of a picture where, when and by whom it was taken, without touching a pixel.

mod containers;
mod location;
#[cfg(test)]
mod tests;

use std::io::{Cursor, Read, Seek};
use std::path::Path;

use image::metadata::Orientation;
use image::{ImageDecoder, ImageReader};

use super::transport::too_large;
use crate::error::{Error, Result};

/// A picture is cleaned in memory.
const LARGEST: u64 = 256 << 20;
const START_BYTES: u64 = 12;
const HEIF_BRANDS: [&[u8; 4]; 8] = [b"heic", b"heix", b"heim", b"heis", b"mif1", b"msf1", b"avif", b"avis"];

pub struct Picture {
    pub bytes: Vec<u8>,
    /// Its width and height as it is shown, if we can read its format.
    pub pixels: Option<[u32; 2]>,
}

#[derive(Clone, Copy)]
enum Format {
    Jpeg,
    Png,
    WebP,
    Gif,
    Tiff,
    Heif,
}

impl Format {
    fn of(start: &[u8]) -> Option<Self> {
        Some(match start {
            [0xFF, 0xD8, 0xFF, ..] => Self::Jpeg,
            [0x89, b'P', b'N', b'G', ..] => Self::Png,
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Self::WebP,
            [b'G', b'I', b'F', b'8', ..] => Self::Gif,
            _ if location::is_tiff(start) => Self::Tiff,
            [_, _, _, _, b'f', b't', b'y', b'p', brand @ ..] if HEIF_BRANDS.iter().any(|it| brand.starts_with(*it)) => {
                Self::Heif
            }
            _ => return None,
        })
    }
}

/// `None` for any other file, which is left standing at its start.
pub fn prepare(source: &mut (impl Read + Seek), path: &Path, size: u64) -> Result<Option<Picture>> {
    let mut bytes = Vec::new();
    source.take(START_BYTES).read_to_end(&mut bytes).map_err(Error::at(path))?;
    let Some(format) = Format::of(&bytes) else {
        source.rewind().map_err(Error::at(path))?;
        return Ok(None);
    };
    if size > LARGEST {
        return Err(too_large(key!("file.picture_too_large"), size, LARGEST));
    }
    bytes.reserve(size as usize);
    source.take(LARGEST).read_to_end(&mut bytes).map_err(Error::at(path))?;
    let bytes = clean(format, bytes);
    Ok(Some(Picture { pixels: pixels(&bytes), bytes }))
}

fn clean(format: Format, mut bytes: Vec<u8>) -> Vec<u8> {
    let rebuilt = match format {
        // Any bytes may pass for its segments, and cutting a file that only starts like one would ruin it.
        Format::Jpeg => pixels(&bytes).and_then(|_| containers::jpeg(&bytes)),
        Format::Png => containers::png(&bytes),
        Format::WebP => containers::webp(&bytes),
        Format::Gif | Format::Tiff | Format::Heif => None,
    };
    // What cannot be taken apart, being damaged or full of offsets, loses its location where it lies.
    rebuilt.unwrap_or_else(|| {
        location::blank(&mut bytes);
        bytes
    })
}

/// Reads only the headers.
fn pixels(bytes: &[u8]) -> Option<[u32; 2]> {
    use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
    let mut decoder = ImageReader::new(Cursor::new(bytes)).with_guessed_format().ok()?.into_decoder().ok()?;
    let (width, height) = decoder.dimensions();
    let is_turned = matches!(decoder.orientation(), Ok(Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH));
    (width > 0 && height > 0).then_some(if is_turned { [height, width] } else { [width, height] })
}
