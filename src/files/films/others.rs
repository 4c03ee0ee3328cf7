//! Containers that we cannot clean. No camera puts a position in most of them, but a converter brings its tags along.

use std::io::{self, Read, Seek};

use super::Film;
use super::boxes::mentions;

/// Windows Media, Flash, MXF and an MPEG programme stream. Ogg counts if it has pictures.
const STARTS: [&[u8]; 4] =
    [b"\x30\x26\xB2\x75\x8E\x66\xCF\x11", b"FLV\x01", b"\x06\x0E\x2B\x34\x02\x05", b"\0\0\x01\xBA"];
const WORDS: [&str; 3] = ["location", "latitude", "GPSCoordinates"];
/// Their tags are at one end or the other.
const BYTES_AT_EACH_END: u64 = 1 << 20;

pub fn is_video(start: &[u8]) -> bool {
    STARTS.iter().any(|it| start.starts_with(it)) || start.starts_with(b"OggS") && mentions(start, &["theora"])
}

pub(super) fn names_a_place(film: &mut Film<impl Read + Seek>) -> io::Result<bool> {
    for start in [0, film.size.saturating_sub(BYTES_AT_EACH_END)] {
        let mut bytes = film.read(start..start + BYTES_AT_EACH_END)?;
        // Some have their tags in UTF-16.
        bytes.retain(|byte| *byte != 0);
        if mentions(&bytes, &WORDS) {
            return Ok(true);
        }
    }
    Ok(false)
}
