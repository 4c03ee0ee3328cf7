//! MPEG transport streams, as AVCHD and many dashboard cameras record them. Only pictures, sound, subtitles and the
//! tables that list those stay, since cameras put their positions in streams of their own, often unlisted.

use std::collections::{HashMap, HashSet};
use std::io::{self, Read, Seek};
use std::ops::Range;
use std::path::Path;

use super::blanks::Blanks;
use super::boxes::number;
use super::in_stream::Finder;
use super::{Film, MOST_STEPS, MOST_TRACKS, damaged, too_complex};

const PACKET: usize = 188;
/// From one packet to the next: plain, with AVCHD's time before each, and with error correction after.
const STRIDES: [usize; 3] = [PACKET, AVCHD_STRIDE, 204];
const AVCHD_STRIDE: usize = 192;
const EXTENSIONS: [&str; 7] = ["ts", "mts", "m2ts", "m2t", "tp", "trp", "tod"];
const ZIP_START: &[u8] = b"PK\x03\x04";
const SYNC: u8 = 0x47;
/// So many in a row are no accident.
const PACKETS_TO_KNOW: usize = 5;
const START_BYTES: u64 = 204 * 7;
/// A stream repeats its tables at least twice a second.
const BYTES_BEFORE_A_TABLE: u64 = 8 << 20;
const BYTES_AT_ONCE: u64 = 1 << 20;
/// The streams up to this one are the standard's own tables, the first of which lists the programmes.
const LAST_TABLE: u16 = 0x1F;
const PICTURE_TYPES: [u8; 12] = [0x01, 0x02, 0x10, 0x1B, 0x20, 0x21, 0x24, 0x33, 0x42, 0xD1, 0xD2, 0xEA];
/// The last is subtitles as pictures.
const SOUND_TYPES: [u8; 14] = [0x03, 0x04, 0x0F, 0x11, 0x1C, 0x80, 0x81, 0x82, 0x83, 0x84, 0x85, 0x86, 0x87, 0x90];
/// Its descriptors tell what it is.
const PRIVATE_TYPE: u8 = 0x06;
/// DVB's teletext, subtitles and kinds of sound.
const DESCRIPTORS_KEPT: [u8; 7] = [0x56, 0x59, 0x6A, 0x7A, 0x7B, 0x7C, 0x7F];
const REGISTRATION: u8 = 0x05;
const REGISTRATIONS_KEPT: [&[u8]; 6] = [b"AC-3", b"EAC3", b"Opus", b"BSSD", b"AV01", b"HEVC"];

fn is_run(bytes: &[u8], stride: usize, count: usize) -> bool {
    // The two bits say that a packet has a payload, an adaptation field or both.
    (0..count).all(|index| matches!(bytes.get(index * stride..), Some([SYNC, _, _, flags, ..]) if flags & 0x30 != 0))
}

/// The stride, if the file is one. An archive may hold such a stream, and samples of sound or colour may look like
/// packets, so it has to start with a packet and have a table of programmes.
pub(super) fn stride(film: &mut Film<impl Read + Seek>, path: &Path) -> io::Result<Option<usize>> {
    let start = film.read(0..START_BYTES)?;
    let runs_from = |at: usize, stride| is_run(start.get(at..).unwrap_or_default(), stride, PACKETS_TO_KNOW);
    let is_named_so = path.extension().is_some_and(|it| EXTENSIONS.iter().any(|known| it.eq_ignore_ascii_case(known)));
    // With such a name, it may have lost its tables or been cut in the middle of a packet. TypeScript has no zeros.
    if is_named_so && start.contains(&0) && !start.starts_with(ZIP_START) {
        return Ok(STRIDES.into_iter().find(|stride| (0..*stride).any(|at| runs_from(at, *stride))));
    }
    let first_packet = |stride| if stride == AVCHD_STRIDE { AVCHD_STRIDE - PACKET } else { 0 };
    let Some(stride) = STRIDES.into_iter().find(|stride| runs_from(first_packet(*stride), *stride)) else {
        return Ok(None);
    };
    let bytes = film.read(0..BYTES_BEFORE_A_TABLE)?;
    Ok(bytes.windows(PACKET).any(lists_programmes).then_some(stride))
}

/// Whether the packet holds the first table, with the right checksum.
fn lists_programmes(packet: &[u8]) -> bool {
    if packet[0] != SYNC || stream_id(&packet[1..]) != 0 {
        return false;
    }
    let section = payload(packet).and_then(|payload| payload.get(1 + usize::from(payload[0])..));
    let section = section.and_then(|section| section.get(..3 + length_at(section, 1)?));
    section.is_some_and(|section| section[0] == 0 && checksum(section) == 0)
}

/// MPEG's CRC-32, which is 0 for a section that ends with its own.
fn checksum(bytes: &[u8]) -> u32 {
    let mut sum = u32::MAX;
    for byte in bytes {
        sum ^= u32::from(*byte) << 24;
        for _ in 0..8 {
            sum = if sum >> 31 == 0 { sum << 1 } else { sum << 1 ^ 0x04C1_1DB7 };
        }
    }
    sum
}

fn payload(packet: &[u8]) -> Option<&[u8]> {
    let header = if packet[3] & 0x20 == 0 { 4 } else { 5 + usize::from(packet[4]) };
    packet.get(header..).filter(|it| packet[3] & 0x10 != 0 && !it.is_empty())
}

#[derive(Default)]
struct Streams {
    /// The part of its section that has come, for each stream that carries a table of programmes or of streams.
    tables: HashMap<u16, Vec<u8>>,
    kept: HashSet<u16>,
    finders: HashMap<u16, Finder>,
    /// Payloads of streams that no table had listed by then.
    unlisted: Vec<(u16, Range<u64>)>,
}

pub(super) fn blank(film: &mut Film<impl Read + Seek>, stride: usize, blanks: &mut Blanks) -> io::Result<()> {
    let mut streams = Streams { tables: HashMap::from([(0, Vec::new())]), ..Streams::default() };
    let margin = (stride - PACKET) as u64;
    let mut last_end = None;
    let mut at = 0;
    while at < film.size {
        let start = at;
        let bytes = film.read(start..start + BYTES_AT_ONCE + START_BYTES)?;
        while at < film.size.min(start + BYTES_AT_ONCE) {
            let rest = &bytes[(at - start) as usize..];
            let is_in_step = last_end == at.checked_sub(margin) && last_end.is_some();
            if rest.len() < PACKET || !is_run(rest, stride, if is_in_step { 1 } else { PACKETS_TO_KNOW }) {
                at += 1;
                continue;
            }
            // What is no packet is damage, or a camera's own data.
            if !is_in_step {
                blanks.zero(last_end.unwrap_or(0)..at.saturating_sub(margin).max(last_end.unwrap_or(0)))?;
            }
            streams.take(at, &rest[..PACKET], blanks)?;
            last_end = Some(at + PACKET as u64);
            at += stride as u64;
        }
    }
    blanks.zero(last_end.map_or(0, |end| end + margin).min(film.size)..film.size)?;
    if streams.kept.is_empty() {
        return Err(damaged());
    }
    for (_, payload) in
        streams.unlisted.into_iter().filter(|(id, _)| !streams.kept.contains(id) && !streams.tables.contains_key(id))
    {
        blanks.fill(payload, &[0xFF; 4])?;
    }
    for finder in streams.finders.into_values() {
        finder.finish(blanks)?;
    }
    Ok(())
}

fn stream_id(bytes: &[u8]) -> u16 {
    number(bytes, 0, 2).unwrap_or(0) as u16 & 0x1FFF
}

/// Lengths in a table have twelve bits.
fn length_at(bytes: &[u8], at: usize) -> Option<usize> {
    Some(number(bytes, at, 2)? as usize & 0xFFF)
}

impl Streams {
    fn take(&mut self, start: u64, packet: &[u8], blanks: &mut Blanks) -> io::Result<()> {
        let id = stream_id(&packet[1..]);
        let Some(payload) = payload(packet) else { return Ok(()) };
        let place = start + (PACKET - payload.len()) as u64..start + PACKET as u64;
        if self.tables.contains_key(&id) {
            self.take_table(id, packet[1] & 0x40 != 0, payload);
            return Ok(());
        }
        if id <= LAST_TABLE {
            return Ok(());
        }
        if !self.kept.contains(&id) && payload.iter().any(|byte| *byte != 0xFF) {
            self.unlisted.push((id, place.clone()));
        }
        if self.unlisted.len() > MOST_STEPS as usize || self.finders.len() > 4 * MOST_TRACKS {
            return Err(too_complex());
        }
        self.finders.entry(id).or_default().push(place.start, payload, blanks)
    }

    fn take_table(&mut self, id: u16, is_first: bool, payload: &[u8]) {
        let section = self.tables.entry(id).or_default();
        if is_first {
            *section = payload.get(1 + usize::from(payload[0])..).unwrap_or_default().to_vec();
        } else if !section.is_empty() {
            section.extend_from_slice(payload);
        }
        // It ends with a checksum.
        let Some(length) = length_at(section, 1).filter(|length| section.len() >= length + 3) else { return };
        let mut section = std::mem::take(section);
        section.truncate(length.saturating_sub(1));
        if id == 0 {
            for programme in section.get(8..).unwrap_or_default().chunks_exact(4) {
                self.tables.entry(stream_id(&programme[2..])).or_default();
            }
        } else if section.first() == Some(&2) {
            self.keep_streams_of(&section);
        }
    }

    fn keep_streams_of(&mut self, programme: &[u8]) -> Option<()> {
        let mut rest = programme.get(12 + length_at(programme, 10)?..)?;
        loop {
            let (entry, after) = rest.split_at_checked(5 + length_at(rest, 3)?)?;
            let kind = entry[0];
            if PICTURE_TYPES.contains(&kind)
                || SOUND_TYPES.contains(&kind)
                || kind == PRIVATE_TYPE && is_played(&entry[5..])
            {
                self.kept.insert(stream_id(&entry[1..]));
            }
            rest = after;
        }
    }
}

fn is_played(mut descriptors: &[u8]) -> bool {
    while let [tag, length, rest @ ..] = descriptors {
        if DESCRIPTORS_KEPT.contains(tag)
            || *tag == REGISTRATION && REGISTRATIONS_KEPT.iter().any(|it| rest.starts_with(it))
        {
            return true;
        }
        descriptors = rest.get(usize::from(*length)..).unwrap_or_default();
    }
    false
}
