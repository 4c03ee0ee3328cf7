//! AVI. Each maker keeps positions in chunks of its own, so only what a player needs stays.

use std::io::{self, Read, Seek};
use std::ops::Range;

use super::blanks::Blanks;
use super::boxes::number;
use super::{Budget, Film, damaged};

const HEADER: u64 = 8;
/// Their chunks are walked as if they stood alone, since a recording that broke off never gets its sizes.
const LISTS: [&[u8; 4]; 8] = [b"AVI ", b"AVIX", b"hdrl", b"strl", b"odml", b"movi", b"rec ", b"INFO"];
/// The headers and indexes, then the dates, title, artist, copyright, genre and software.
const KEPT: [&[u8; 4]; 16] = [
    b"avih", b"strh", b"strf", b"strn", b"vprp", b"dmlh", b"indx", b"idx1", b"IDIT", b"ISMP", b"ICRD", b"INAM",
    b"IART", b"ICOP", b"IGNR", b"ISFT",
];
const PICTURES_AND_SOUND: [&[u8]; 3] = [b"vids", b"auds", b"iavs"];
const JPEG_START: &[u8] = b"\xFF\xD8";
const MOST_SEGMENTS: usize = 64;

pub fn is_avi(start: &[u8]) -> bool {
    start.starts_with(b"RIFF") && start.get(8..12) == Some(b"AVI ")
}

pub(super) fn blank(film: &mut Film<impl Read + Seek>, blanks: &mut Blanks) -> io::Result<()> {
    let mut budget = Budget::default();
    // Whether each stream is played.
    let mut streams = Vec::new();
    // Where the last RIFF chunk says that it ends.
    let mut declared_end = 0;
    let mut at = 0;
    while at + HEADER <= film.size {
        budget.spend()?;
        let bytes = film.read(at..at + HEADER + 4)?;
        let (name, size, first) = (&bytes[..4], &bytes[4..8], &bytes[8..]);
        let end = at + HEADER + size.iter().rev().fold(0, |size, digit| size << 8 | u64::from(*digit));
        let contents = at + HEADER..end.min(film.size);
        let is_among = |names: &[&[u8; 4]], name: &[u8]| names.iter().any(|it| *it == name);
        let stream = std::str::from_utf8(&name[..2]).ok().and_then(|digits| digits.parse::<usize>().ok());
        if name == b"RIFF" {
            declared_end = end;
        }
        if is_among(&[b"RIFF", b"LIST"], name) && is_among(&LISTS, first) {
            at += HEADER + 4;
            continue;
        }
        let is_name = name.iter().all(|byte| byte.is_ascii_graphic() || *byte == b' ');
        let is_index = name.starts_with(b"ix") || stream.is_some() && name.ends_with(b"ix");
        let is_kept = is_among(&KEPT, name) || is_index;
        if !is_name || end > film.size && stream.is_none() && !is_kept && name != b"JUNK" {
            // A camera's trailer, or room that it never filled, is no loss. Frames would be.
            let is_trailer = at >= declared_end && declared_end > HEADER + 4;
            return if is_trailer || is_empty(film, at..film.size)? {
                blanks.zero(at..film.size)
            } else {
                Err(damaged())
            };
        }
        if name == b"strh" {
            streams.push(PICTURES_AND_SOUND.contains(&first));
        }
        match stream {
            _ if is_kept => {}
            Some(number) if streams.get(number) != Some(&true) || name.ends_with(b"tx") => blanks.zero(contents)?,
            Some(_) if first.starts_with(JPEG_START) && !name.ends_with(b"wb") => blank_exif(film, contents, blanks)?,
            Some(_) => {}
            None if name == b"JUNK" => blanks.zero(contents)?,
            None => {
                blanks.fill(at..at + 4, b"JUNK")?;
                blanks.zero(contents)?;
            }
        }
        at = end + end % 2;
    }
    Ok(())
}

fn is_empty(film: &mut Film<impl Read + Seek>, part: Range<u64>) -> io::Result<bool> {
    const STEP: u64 = 1 << 20;
    for start in part.step_by(STEP as usize) {
        if film.read(start..start + STEP)?.iter().any(|byte| *byte != 0) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Each frame of Motion JPEG is a picture, with segments for Exif, makers' data and comments.
fn blank_exif(film: &mut Film<impl Read + Seek>, frame: Range<u64>, blanks: &mut Blanks) -> io::Result<()> {
    const START_OF_SCAN: u8 = 0xDA;
    let mut at = frame.start + 2;
    for _ in 0..MOST_SEGMENTS {
        let header = film.read(at..frame.end.min(at + 4))?;
        let Some(end) = number(&header, 2, 2).map(|length| at + 2 + length).filter(|end| *end <= frame.end) else {
            break;
        };
        match header[..2] {
            // Those numbered 0 and 14 say how to decode it.
            [0xFF, 0xE1..=0xED | 0xEF | 0xFE] => blanks.zero(at + 4..end)?,
            [0xFF, marker] if marker != START_OF_SCAN => {}
            _ => break,
        }
        at = end;
    }
    Ok(())
}
