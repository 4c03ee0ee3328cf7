//! Tracks that say where the camera was at each moment, and where their samples lie.

use std::collections::HashMap;
use std::io;
use std::ops::Range;

use super::Budget;
use super::blanks::Blanks;
use super::boxes::{Mp4Box, mentions};

/// The telemetry of GoPro, Google, Sony, DJI and dashboard cameras.
const TELEMETRY: [&[u8; 4]; 7] = [b"gpmd", b"camm", b"rtmd", b"djmd", b"dbgi", b"gps ", b"RVMI"];
const PICTURES_AND_SOUND: [&[u8; 4]; 4] = [b"vide", b"soun", b"pict", b"auxv"];
/// In the description of timed metadata, such as Apple's and Parrot's.
const DESCRIBED_AS: [&str; 3] = ["location", "gps", "parrot"];
/// In the subtitles of a drone or a dashboard camera.
const WRITTEN_AS: [&str; 5] = ["GPRMC,", "GNRMC,", "GPGGA,", "GNGGA,", "[latitude"];
/// These count only before a number, which may have a sign or a point of the compass.
const BEFORE_COORDINATES: [&[u8]; 2] = [b"GPS(", b"GPS ("];
const BEFORE_DIGITS: &[u8] = b" +-NSEW:";
pub const BYTES_LOOKED_AT: u64 = 1_024;
/// A sample of these starts with the length of its text.
const SUBTITLES: [&[u8; 4]; 2] = [b"tx3g", b"text"];

/// Flags of a fragment's header, each of which but the last announces a field.
const HAS_BASE: u64 = 0x01;
const HAS_DESCRIPTION: u64 = 0x02;
const HAS_USUAL_DURATION: u64 = 0x08;
const HAS_USUAL_SIZE: u64 = 0x10;
const BASE_IS_FRAGMENT: u64 = 0x02_0000;
/// The same of a run of samples.
const HAS_OFFSET: u64 = 0x001;
const HAS_FIRST_FLAGS: u64 = 0x004;
const HAS_DURATIONS: u64 = 0x100;
const HAS_SIZES: u64 = 0x200;
const FIELDS_OF_A_SAMPLE: u64 = 0xF00;

fn table<'a>(track: &Mp4Box<'a>, name: &'static [u8; 4]) -> Option<Mp4Box<'a>> {
    track.child(b"mdia")?.child(b"minf")?.child(b"stbl")?.child(name)
}

fn id_of(track: &Mp4Box) -> Option<u64> {
    let header = track.child(b"tkhd")?;
    header.number(if header.number(0, 1) == Some(0) { 12 } else { 20 }, 4)
}

/// Each track's id, and the size of its samples in a fragment that gives none.
pub fn usual_sizes(movie: &Mp4Box) -> HashMap<u64, Option<u64>> {
    let mut sizes: HashMap<_, _> = movie.children_named(b"trak").filter_map(|it| Some((id_of(&it)?, None))).collect();
    for defaults in movie.children_named(b"mvex").flat_map(|extends| extends.children_named(b"trex")) {
        if let Some(size) = defaults.number(4, 4).and_then(|id| sizes.get_mut(&id)) {
            *size = defaults.number(16, 4);
        }
    }
    sizes
}

/// A track that is neither pictures nor sound.
pub struct DataTrack {
    pub id: Option<u64>,
    is_telemetry: bool,
    is_subtitles: bool,
}

impl DataTrack {
    pub fn of(track: &Mp4Box) -> Option<Self> {
        let handler = track.child(b"mdia")?.child(b"hdlr")?.bytes.get(8..)?.first_chunk()?;
        if PICTURES_AND_SOUND.contains(&handler) {
            return None;
        }
        let descriptions = table(track, b"stsd")?;
        let is_among =
            |formats: &[&[u8; 4]]| descriptions.children_after(8).any(|it| formats.contains(&&it.header.name));
        Some(Self {
            id: id_of(track),
            is_telemetry: is_among(&TELEMETRY) || descriptions.mentions(&DESCRIBED_AS),
            is_subtitles: is_among(&SUBTITLES),
        })
    }

    /// Blanks one of its samples, if that may hold a location.
    pub fn blank(
        &self,
        sample: Range<u64>,
        read: impl FnOnce(Range<u64>) -> io::Result<Vec<u8>>,
        blanks: &mut Blanks,
    ) -> io::Result<()> {
        let start = sample.start..sample.end.min(sample.start.saturating_add(BYTES_LOOKED_AT));
        if !self.is_telemetry && !has_position(&read(start)?) {
            return Ok(());
        }
        let text_length = (sample.end - sample.start).checked_sub(2).and_then(|length| u16::try_from(length).ok());
        let Some([high, low]) = text_length.filter(|_| self.is_subtitles).map(u16::to_be_bytes) else {
            return blanks.zero(sample);
        };
        blanks.fill(sample.start..sample.start + 2, &[high, low, 0, 0])?;
        blanks.fill(sample.start + 2..sample.end, b"    ")
    }
}

pub fn has_position(text: &[u8]) -> bool {
    let is_number = |rest: &[u8]| rest.iter().find(|it| !BEFORE_DIGITS.contains(it)).is_some_and(u8::is_ascii_digit);
    let has_coordinates = |label: &&[u8]| {
        let mut starts = text.windows(label.len()).enumerate();
        starts.any(|(at, start)| start.eq_ignore_ascii_case(label) && is_number(&text[at + label.len()..]))
    };
    mentions(text, &WRITTEN_AS) || BEFORE_COORDINATES.iter().any(has_coordinates)
}

pub fn chunk_offsets<'a>(track: &Mp4Box<'a>) -> impl Iterator<Item = u64> + use<'a> {
    let offsets = table(track, b"stco").map(|it| (it, 4)).or_else(|| Some((table(track, b"co64")?, 8)));
    offsets.into_iter().flat_map(|(offsets, width)| {
        (0..offsets.number(4, 4).unwrap_or(0) as usize).map_while(move |index| offsets.number(8 + index * width, width))
    })
}

/// Those that are not in a fragment.
pub fn samples<'a>(track: &Mp4Box<'a>) -> impl Iterator<Item = Range<u64>> + use<'a> {
    let sizes = table(track, b"stsz");
    let runs = table(track, b"stsc");
    let mut chunks = (1..).zip(chunk_offsets(track));
    let mut run = 0;
    let mut left_in_chunk = 0;
    let mut position = 0;
    (0..).map_while(move |index: usize| {
        let sizes = sizes.as_ref().filter(|sizes| sizes.number(8, 4) > Some(index as u64))?;
        let runs = runs.as_ref()?;
        while left_in_chunk == 0 {
            let (chunk, offset) = chunks.next()?;
            while runs.number(8 + (run + 1) * 12, 4).is_some_and(|first_chunk| first_chunk <= chunk) {
                run += 1;
            }
            left_in_chunk = runs.number(12 + run * 12, 4)?;
            position = offset;
        }
        let size = sizes.number(4, 4).filter(|usual| *usual > 0).or_else(|| sizes.number(12 + index * 4, 4))?;
        let start = position;
        position = start.checked_add(size)?;
        left_in_chunk -= 1;
        Some(start..position)
    })
}

/// The samples in a fragment, each with its track. Only the tracks in `usual_sizes` count.
pub fn samples_in(
    fragment: &Mp4Box,
    usual_sizes: &HashMap<u64, Option<u64>>,
    budget: &mut Budget,
) -> io::Result<Vec<(u64, Range<u64>)>> {
    let mut found = Vec::new();
    // Unless a track says otherwise, its samples follow those of the one before.
    let mut position = Some(fragment.header.whole.start);
    for part in fragment.children_named(b"traf") {
        let Some(header) = part.child(b"tfhd") else { continue };
        let flags = header.number(1, 3).unwrap_or(0);
        let track = header.number(4, 4).filter(|id| usual_sizes.contains_key(id));
        let base = match (flags & HAS_BASE, flags & BASE_IS_FRAGMENT) {
            (0, 0) => position,
            (0, _) => Some(fragment.header.whole.start),
            _ => header.number(8, 8),
        };
        let size_at = 8 + 2 * width(flags & HAS_BASE) + width(flags & (HAS_DESCRIPTION | HAS_USUAL_DURATION));
        let own_size = header.number(size_at, 4).filter(|_| flags & HAS_USUAL_SIZE != 0);
        let usual_size = own_size.or(track.and_then(|id| usual_sizes[&id]));
        position = base;
        for run in part.children_named(b"trun") {
            position = start_of_run(&run, base, position);
            for size in sizes_in_run(&run, usual_size) {
                let Some(start) = position else { break };
                position = size.and_then(|size| start.checked_add(size));
                found.extend(track.zip(position.map(|end| start..end)));
                budget.spend()?;
            }
        }
    }
    Ok(found)
}

/// Of the fields that these flags announce.
fn width(flags: u64) -> usize {
    4 * flags.count_ones() as usize
}

fn start_of_run(run: &Mp4Box, base: Option<u64>, end_of_last: Option<u64>) -> Option<u64> {
    match run.number(1, 3)? & HAS_OFFSET {
        0 => end_of_last,
        _ => base?.checked_add_signed((run.number(8, 4)? as i32).into()),
    }
}

fn sizes_in_run(run: &Mp4Box, usual_size: Option<u64>) -> impl Iterator<Item = Option<u64>> {
    let flags = run.number(1, 3).unwrap_or(0);
    let first = 8 + width(flags & (HAS_OFFSET | HAS_FIRST_FLAGS | HAS_DURATIONS));
    (0..run.number(4, 4).unwrap_or(0) as usize).map(move |index| match flags & HAS_SIZES {
        0 => usual_size,
        _ => run.number(first + index * width(flags & FIELDS_OF_A_SAMPLE), 4),
    })
}
