//! Matroska and WebM, where a converter puts the location among the tags, and keeps a drone's subtitles.

use std::collections::HashMap;
use std::io::{self, Read, Seek};
use std::ops::Range;

use super::blanks::Blanks;
use super::boxes::{mentions, number};
use super::metadata::LOCATION_WORDS;
use super::tracks::{BYTES_LOOKED_AT, has_position};
use super::{Budget, Film, MOST_TRACKS, damaged, too_complex};

pub const START: [u8; 4] = [0x1A, 0x45, 0xDF, 0xA3];
const SEGMENT: u64 = 0x1853_8067;
/// The segment, its list of tracks, its tags, those for one target, a single one, which may hold more, and a block
/// with its duration.
const ENTERED: [u64; 6] = [SEGMENT, 0x1654_AE6B, 0x1254_C367, 0x7373, 0x67C8, 0xA0];
/// A segment's two indexes, its title and dates, its chapters and its attachments.
const WITHOUT_BLOCKS: [u64; 5] = [0x114D_9B74, 0x1C53_BB6B, 0x1549_A966, 0x1043_A770, 0x1941_A469];
const TRACK: u64 = 0xAE;
const TRACK_NUMBER: u64 = 0xD7;
const CODEC: u64 = 0x86;
const CLUSTER: u64 = 0x1F43_B675;
const BLOCKS: [u64; 2] = [0xA1, 0xA3];
/// A block has its time and flags between its track and its contents.
const TIME_AND_FLAGS: u64 = 3;
const TAG_NAME: u64 = 0x45A3;
const TAG_VALUES: [u64; 2] = [0x4487, 0x4485];
const CHECKSUM: u64 = 0xBF;
const VOID: u8 = 0xEC;
const LONGEST_HEADER: u64 = 12;
const LONGEST_NAME: u64 = 256;
const SHORTEST_POSITION: usize = 16;
const DEEPEST: usize = 8;

struct Element {
    id: u64,
    start: u64,
    contents: Range<u64>,
    has_size: bool,
}

/// The number at the start of `bytes`, and its length, which its leading zeros tell.
fn short_number(bytes: &[u8]) -> Option<(u64, usize)> {
    let length = Some(bytes.first()?.leading_zeros() as usize + 1).filter(|length| *length <= 8)?;
    Some((number(bytes, 0, length)? & all_bits(length), length))
}

fn all_bits(length: usize) -> u64 {
    (1 << (7 * length)) - 1
}

impl Element {
    /// The first in `room`. One of unknown size, which has every bit of that set, fills the room.
    fn read(film: &mut Film<impl Read + Seek>, room: &Range<u64>) -> io::Result<Option<Self>> {
        let bytes = film.read(room.start..room.start + LONGEST_HEADER)?;
        let parse = || {
            let (_, id_length) = short_number(&bytes)?;
            let (size, size_length) = short_number(&bytes[id_length..])?;
            let has_size = size != all_bits(size_length);
            let start = room.start + (id_length + size_length) as u64;
            let end = if has_size { room.end.min(start + size) } else { room.end };
            let id = number(&bytes, 0, id_length)?;
            (start <= end).then_some(Self { id, start: room.start, contents: start..end, has_size })
        };
        Ok(parse())
    }
}

struct Walk<'a, 'b, Source> {
    film: &'a mut Film<'b, Source>,
    blanks: &'a mut Blanks,
    budget: Budget,
    /// The codec of each track that is neither pictures nor sound, by the track's number.
    text_tracks: HashMap<u64, Vec<u8>>,
}

pub(super) fn blank(film: &mut Film<impl Read + Seek>, blanks: &mut Blanks) -> io::Result<()> {
    let whole = 0..film.size;
    Walk { film, blanks, budget: Budget::default(), text_tracks: HashMap::new() }.blank_within(0, whole, 0)?;
    Ok(())
}

impl<Source: Read + Seek> Walk<'_, '_, Source> {
    /// Returns whether it has blanked anything.
    fn blank_within(&mut self, parent: u64, mut room: Range<u64>, depth: usize) -> io::Result<bool> {
        let may_hide_blocks = parent == SEGMENT || parent == CLUSTER;
        let mut has_blanked = false;
        let mut is_location = false;
        let mut values = Vec::new();
        let mut checksum = None;
        while let Some(element) = Element::read(self.film, &room)? {
            self.budget.spend()?;
            let Range { start, end } = element.contents;
            room.start = end;
            match element.id {
                CHECKSUM if end - start == 4 => checksum = Some(element),
                TAG_NAME if mentions(&self.film.read(start..end.min(start + LONGEST_NAME))?, &LOCATION_WORDS) => {
                    self.blanks.fill(start..end, b"____")?;
                    is_location = true;
                }
                TRACK if !may_hide_blocks => self.note_track(start..end)?,
                // A live recording's cluster ends where the next one starts.
                CLUSTER if !element.has_size => room.start = start,
                CLUSTER if self.text_tracks.is_empty() => {}
                id if BLOCKS.contains(&id) => has_blanked |= self.blank_block(start..end)?,
                id if TAG_VALUES.contains(&id) => values.push(start..end),
                id if (id == CLUSTER || ENTERED.contains(&id)) && depth < DEEPEST => {
                    has_blanked |= self.blank_within(id, start..end, depth + 1)?;
                }
                id if may_hide_blocks && !WITHOUT_BLOCKS.contains(&id) => self.refuse_positions_in(start..end)?,
                _ => {}
            }
        }
        self.refuse_positions_in(room)?;
        for value in values.into_iter().filter(|_| is_location) {
            self.blanks.zero(value)?;
        }
        has_blanked |= is_location;
        // It would no longer be right, and what it was could be found by trying places.
        if let Some(checksum) = checksum.filter(|_| has_blanked) {
            self.blanks.fill(checksum.start..checksum.start + 1, &[VOID; 4])?;
            self.blanks.zero(checksum.contents)?;
        }
        Ok(has_blanked)
    }

    fn note_track(&mut self, mut room: Range<u64>) -> io::Result<()> {
        let mut track = None;
        let mut codec = Vec::new();
        while let Some(element) = Element::read(self.film, &room)? {
            self.budget.spend()?;
            let Range { start, end } = element.contents;
            room.start = end;
            let value = self.film.read(start..end.min(start + LONGEST_NAME))?;
            match element.id {
                TRACK_NUMBER => track = number(&value, 0, value.len()),
                CODEC => codec = value,
                _ => {}
            }
        }
        if let Some(track) = track.filter(|_| !codec.starts_with(b"V_") && !codec.starts_with(b"A_")) {
            self.text_tracks.insert(track, codec);
        }
        if self.text_tracks.len() > MOST_TRACKS { Err(too_complex()) } else { Ok(()) }
    }

    /// Returns whether it was a subtitle with a position, which is now an empty one.
    fn blank_block(&mut self, block: Range<u64>) -> io::Result<bool> {
        let header = self.film.read(block.start..block.start + LONGEST_HEADER)?;
        let Some((track, length)) = short_number(&header) else { return Ok(false) };
        let Some(codec) = self.text_tracks.get(&track) else { return Ok(false) };
        let start = block.start + length as u64 + TIME_AND_FLAGS;
        let text = self.film.read(start..block.end.min(start + BYTES_LOOKED_AT))?;
        if !has_position(&text) {
            return Ok(false);
        }
        self.blanks.fill(start + fields_before(&text, codec) as u64..block.end, b"    ")?;
        Ok(true)
    }

    /// For what cannot be followed. A player finds the subtitles behind damage, and we cannot tell where they end.
    fn refuse_positions_in(&mut self, part: Range<u64>) -> io::Result<()> {
        const STEP: u64 = 1 << 20;
        if self.text_tracks.is_empty() {
            return Ok(());
        }
        for start in part.clone().step_by(STEP as usize) {
            let bytes = self.film.read(start..part.end.min(start + STEP + BYTES_LOOKED_AT))?;
            // Frames spell a short label now and then, but not within a line of text.
            let mut lines = bytes.split(|byte| !(b' '..=b'~').contains(byte));
            if lines.any(|line| line.len() >= SHORTEST_POSITION && has_position(line)) {
                return Err(damaged());
            }
        }
        Ok(())
    }
}

/// The length of the fields that come before a subtitle's words, without which a player rejects it.
fn fields_before(text: &[u8], codec: &[u8]) -> usize {
    let (separator, count) = match codec {
        _ if codec.ends_with(b"ASS") || codec.ends_with(b"SSA") => (b',', 8),
        _ if codec.starts_with(b"D_WEBVTT") => (b'\n', 2),
        _ => return 0,
    };
    let length = memchr::memchr_iter(separator, text).nth(count - 1).map_or(0, |at| at + 1);
    if has_position(&text[..length]) { 0 } else { length }
}
