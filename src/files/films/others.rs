//! Containers that we cannot clean. No camera puts a position in most of them, but a converter brings its tags along.

use std::io::{self, Read, Seek};

use super::Film;
use super::boxes::mentions;

/// Windows Media, Flash, MXF and an MPEG programme stream. Ogg counts if it has pictures.
const STARTS: [&[u8]; 4] =
    [b"\x30\x26\xB2\x75\x8E\x66\xCF\x11", b"FLV\x01", b"\x06\x0E\x2B\x34\x02\x05", b"\0\0\x01\xBA"];
const WORDS: [&str; 5] = ["location", "latitude", "GPSLatitude", "GPSCoordinates", "GPSPosition"];
/// How far behind its name a tag's value may end.
const BYTES_TO_A_VALUE: usize = 64;
/// Flash can hold a number in binary. This is its name's length, the name and the mark of a number.
const FLASH_LATITUDE: &str = "\0\x08latitude\0";
/// Their tags are at one end or the other.
const BYTES_AT_EACH_END: u64 = 1 << 20;

pub fn is_video(start: &[u8]) -> bool {
    STARTS.iter().any(|it| start.starts_with(it)) || start.starts_with(b"OggS") && mentions(start, &["theora"])
}

pub(super) fn names_a_place(film: &mut Film<impl Read + Seek>) -> io::Result<bool> {
    for start in [0, film.size.saturating_sub(BYTES_AT_EACH_END)] {
        let mut bytes = film.read(start..start + BYTES_AT_EACH_END)?;
        if mentions(&bytes, &[FLASH_LATITUDE]) {
            return Ok(true);
        }
        // Some have their tags in UTF-16.
        bytes.retain(|byte| *byte != 0);
        if WORDS.iter().any(|word| values_of(word, &bytes).any(has_coordinate)) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// What follows the word, wherever it is not part of another.
fn values_of<'a>(word: &'a str, bytes: &'a [u8]) -> impl Iterator<Item = &'a [u8]> {
    bytes.windows(word.len() + 2).enumerate().filter_map(move |(at, window)| {
        let [before, letters @ .., after] = window else { return None };
        // A capital behind it may be the value's type or length.
        let is_whole = !before.is_ascii_alphabetic() && !after.is_ascii_lowercase();
        let rest = &bytes[at + 1 + word.len()..];
        (is_whole && letters.eq_ignore_ascii_case(word.as_bytes())).then(|| &rest[..rest.len().min(BYTES_TO_A_VALUE)])
    })
}

/// As in `48.858`, `+48.85`, XMP's `48,51.5N` or `48°51'`, but not a version such as `59.27.100`.
fn has_coordinate(bytes: &[u8]) -> bool {
    // Without its zeros, UTF-16 is Latin-1. UTF-8 has this letter before the sign for degrees.
    let text: String = bytes.iter().map(|byte| char::from(*byte)).filter(|c| *c != 'Â').collect();
    let text = text.replace("° ", "°").replace(" deg ", "°");
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let mut has_sign = false;
    for piece in text.split_inclusive(|c: char| !c.is_ascii_digit() && c != '.' && c != '°') {
        let number = piece.trim_matches(|c: char| !c.is_ascii_digit());
        let (degrees, minutes) = number.split_once('°').unwrap_or_default();
        let (whole, fraction) = number.split_once('.').unwrap_or_default();
        let is_precise = fraction.len() >= if has_sign { 2 } else { 3 } || piece.ends_with(['N', 'S']);
        if is_digits(degrees) && !minutes.is_empty() || is_digits(whole) && is_digits(fraction) && is_precise {
            return true;
        }
        has_sign = piece.ends_with(['+', '-']);
    }
    false
}
