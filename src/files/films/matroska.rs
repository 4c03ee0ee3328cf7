//! Matroska and WebM, where a converter puts the location among the tags.

use std::io::{self, Read, Seek};
use std::ops::Range;

use super::blanks::Blanks;
use super::boxes::{mentions, number};
use super::metadata::LOCATION_WORDS;
use super::{Budget, Film};

pub const START: [u8; 4] = [0x1A, 0x45, 0xDF, 0xA3];
/// The segment, its tags, those for one target, and a single one, which may hold more.
const LEADING_TO_TAGS: [u64; 4] = [0x1853_8067, 0x1254_C367, 0x7373, 0x67C8];
const TAG_NAME: u64 = 0x45A3;
const TAG_VALUES: [u64; 2] = [0x4487, 0x4485];
const CHECKSUM: u64 = 0xBF;
const VOID: u8 = 0xEC;
const LONGEST_HEADER: u64 = 12;
const LONGEST_NAME: u64 = 256;
const DEEPEST: usize = 8;

struct Element {
    id: u64,
    start: u64,
    contents: Range<u64>,
}

impl Element {
    /// `bytes` are the first of `room`. One of unknown size, which has every bit of that set, fills the room.
    fn read(bytes: &[u8], room: Range<u64>) -> Option<Self> {
        let length_at = |at: usize| Some(bytes.get(at)?.leading_zeros() as usize + 1).filter(|length| *length <= 8);
        let id_length = length_at(0)?;
        let size_length = length_at(id_length)?;
        let unknown = (1 << (7 * size_length)) - 1;
        let size = number(bytes, id_length, size_length)? & unknown;
        let start = room.start + (id_length + size_length) as u64;
        let end = if size == unknown { room.end } else { room.end.min(start + size) };
        (start <= end).then_some(Self { id: number(bytes, 0, id_length)?, start: room.start, contents: start..end })
    }
}

pub(super) fn blank(film: &mut Film<impl Read + Seek>, blanks: &mut Blanks) -> io::Result<()> {
    blank_within(film, 0..film.size, 0, &mut Budget::default(), blanks)?;
    Ok(())
}

/// Returns whether it has blanked anything.
fn blank_within(
    film: &mut Film<impl Read + Seek>,
    mut room: Range<u64>,
    depth: usize,
    budget: &mut Budget,
    blanks: &mut Blanks,
) -> io::Result<bool> {
    let mut has_blanked = false;
    let mut is_location = false;
    let mut values = Vec::new();
    let mut checksum = None;
    while let Some(element) = Element::read(&film.read(room.start..room.start + LONGEST_HEADER)?, room.clone()) {
        budget.spend()?;
        let Range { start, end } = element.contents;
        room.start = end;
        match element.id {
            CHECKSUM => checksum = Some(element),
            TAG_NAME if mentions(&film.read(start..end.min(start + LONGEST_NAME))?, &LOCATION_WORDS) => {
                blanks.fill(start..end, b"____")?;
                is_location = true;
            }
            id if TAG_VALUES.contains(&id) => values.push(start..end),
            id if LEADING_TO_TAGS.contains(&id) && depth < DEEPEST => {
                has_blanked |= blank_within(film, start..end, depth + 1, budget, blanks)?;
            }
            _ => {}
        }
    }
    for value in values.into_iter().filter(|_| is_location) {
        blanks.zero(value)?;
    }
    has_blanked |= is_location;
    // It would no longer be right, and what it was could be found by trying places.
    if let Some(checksum) = checksum.filter(|_| has_blanked) {
        blanks.fill(checksum.start..checksum.start + 1, &[VOID; 4])?;
        blanks.zero(checksum.contents)?;
    }
    Ok(has_blanked)
}
