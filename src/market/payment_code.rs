//! The code that buyers scan to pay. It is kept as text, whether it was typed or read from a picture.

use std::io::Cursor;
use std::path::Path;

use image::imageops::{self, FilterType};
use image::{DynamicImage, GrayImage, ImageError, ImageReader, Limits, Luma};

use super::automatic;
use crate::error::{Error, Result};
use crate::profile::{Context, named_file, typed_path};
use crate::text;

/// In bytes. It makes a QR code of 81 cells by 41, which is about what a large window holds.
const LONGEST_CODE: usize = 500;
const LARGEST_FILE_MB: u64 = 20;
const LONGEST_SIDE: u32 = 10_000;
/// Tried in turn. Shrinking a photograph is quicker to scan, and smooths its grain away.
const SIDES_SCANNED: [u32; 3] = [1_200, 600, 2_400];
const PICTURE_ENDINGS: [&str; 9] = ["png", "jpg", "jpeg", "gif", "webp", "heic", "bmp", "tiff", "pdf"];

pub fn payment_code(cx: &Context) -> Result<Option<String>> {
    cx.read(|db| db.payment_code())
}

/// `typed` is the code, or the path of a picture of it.
pub fn typed_payment_code(typed: &str) -> Result<String> {
    let path = typed_path(typed);
    // A mistyped path must not become what buyers are asked to pay to.
    let ending = path.extension().and_then(|it| it.to_str()).unwrap_or_default().to_ascii_lowercase();
    let is_path = PICTURE_ENDINGS.contains(&ending.as_str()) && !typed.contains("://");
    let is_file = !typed.trim().is_empty() && path.exists();
    if is_path || is_file { code_in_picture(&path) } else { Ok(typed.to_owned()) }
}

/// Never reads a file. Returns the code as it is kept.
pub fn set_payment_code(cx: &Context, code: &str) -> Result<String> {
    let code = code.trim();
    if code.is_empty() || text::inert_line(code) != code {
        return Err(Error::usage(phrase!("payment_code.not_a_line")));
    }
    if code.len() > LONGEST_CODE {
        return Err(Error::usage(phrase!("payment_code.too_long", length = code.len(), most = LONGEST_CODE)));
    }
    cx.write(|db| {
        db.set_payment_code(code)?;
        automatic::follow_up_payment_code(cx, db)
    })?;
    Ok(code.to_owned())
}

fn code_in_picture(path: &Path) -> Result<String> {
    let refuse = |key| Error::failed(phrase!(key, path = path.display(), size = LARGEST_FILE_MB, side = LONGEST_SIDE));
    let bytes = named_file::read_start(path, (LARGEST_FILE_MB << 20) + 1)?;
    if bytes.len() as u64 > LARGEST_FILE_MB << 20 {
        return Err(refuse(key!("payment_code.too_large")));
    }
    let picture = decode(&bytes).map_err(|cause| match cause {
        ImageError::Limits(_) => refuse(key!("payment_code.too_large")),
        _ => refuse(key!("payment_code.not_a_picture")),
    })?;
    match codes_in(picture).as_slice() {
        [code] => Ok(code.clone()),
        [] => Err(refuse(key!("payment_code.not_found"))),
        _ => Err(refuse(key!("payment_code.several"))),
    }
}

/// The text of each different QR code in a picture.
pub fn codes_in(picture: DynamicImage) -> Vec<String> {
    let picture = greys(picture);
    let mut scans = SIDES_SCANNED.iter().flat_map(|side| [(*side, false), (*side, true)]);
    let found = scans.find_map(|(side, inverted)| Some(scan(&picture, side, inverted)).filter(|it| !it.is_empty()));
    found.unwrap_or_default()
}

fn decode(bytes: &[u8]) -> image::ImageResult<DynamicImage> {
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    let mut limits = Limits::default();
    limits.max_image_width = Some(LONGEST_SIDE);
    limits.max_image_height = Some(LONGEST_SIDE);
    reader.limits(limits);
    reader.decode()
}

/// What is transparent counts as white paper.
fn greys(picture: DynamicImage) -> GrayImage {
    let picture = picture.into_luma_alpha8();
    GrayImage::from_fn(picture.width(), picture.height(), |x, y| {
        let [grey, opacity] = picture.get_pixel(x, y).0.map(u32::from);
        Luma([(255 - (255 - grey) * opacity / 255) as u8])
    })
}

/// The different codes that show once the picture's longer side is at most `side`.
fn scan(picture: &GrayImage, side: u32, inverted: bool) -> Vec<String> {
    let longer = picture.width().max(picture.height()).max(1);
    let scaled = |to: u32| [picture.width(), picture.height()].map(|length| (length * to / longer).max(1));
    let picture = match (scaled(side), scaled(longer * 4)) {
        ([width, height], _) if longer > side => &imageops::thumbnail(picture, width, height),
        // The scanner needs a few pixels to a module.
        (_, [width, height]) if longer * 8 <= side => &imageops::resize(picture, width, height, FilterType::Nearest),
        _ => picture,
    };
    let grey = |x, y| picture.get_pixel(x as u32, y as u32).0[0] ^ if inverted { u8::MAX } else { 0 };
    let width = picture.width() as usize;
    let height = picture.height() as usize;
    let mut prepared = rqrr::PreparedImage::prepare_from_greyscale(width, height, grey);
    let mut codes: Vec<_> = prepared.detect_grids().iter().filter_map(|grid| Some(grid.decode().ok()?.1)).collect();
    codes.sort();
    codes.dedup();
    codes
}
