//! Positions among the frames themselves, which a converter carries into any container: the camera's data in AVCHD's
//! H.264 stream, and a receiver's NMEA sentences.

use std::io::{self, Read, Seek};
use std::ops::{Range, RangeInclusive};

use memchr::memmem;

use super::Film;
use super::blanks::Blanks;

/// The UUID and name of AVCHD's user data. A count follows, then records of a tag and four bytes, in the order of their tags.
const CAMERA_DATA: &[u8] = b"\x17\xee\x8c\x60\xf8\x4d\x11\xd9\x8c\xd6\x08\x00\x20\x0c\x9a\x66MDPM";
const RECORD: usize = 5;
const GPS_TAGS: RangeInclusive<u8> = 0xB0..=0xCF;
/// Each follows `$G` and the letter of a system of satellites.
const SENTENCES: [&[u8]; 3] = [b"RMC,", b"GGA,", b"GLL,"];
/// More than 255 records or a sentence can take.
const LONGEST_FIND: usize = 2_048;
const BYTES_AT_ONCE: usize = 64 << 10;

/// Searches one stream, which may lie in the file in many pieces.
#[derive(Default)]
pub struct Finder {
    bytes: Vec<u8>,
    /// Where each piece starts in `bytes`, and in the file.
    pieces: Vec<(usize, u64)>,
}

/// For a container in which a frame is in one piece.
pub(super) fn blank(film: &mut Film<impl Read + Seek>, blanks: &mut Blanks) -> io::Result<()> {
    let mut finder = Finder::default();
    for start in (0..film.size).step_by(BYTES_AT_ONCE * 4) {
        finder.push(start, &film.read(start..start + BYTES_AT_ONCE as u64 * 4)?, blanks)?;
    }
    finder.finish(blanks)
}

impl Finder {
    pub fn push(&mut self, start: u64, piece: &[u8], blanks: &mut Blanks) -> io::Result<()> {
        self.pieces.push((self.bytes.len(), start));
        self.bytes.extend_from_slice(piece);
        if self.bytes.len() < BYTES_AT_ONCE {
            return Ok(());
        }
        let searched = self.bytes.len() - LONGEST_FIND;
        self.search(searched, blanks)?;
        self.bytes.drain(..searched);
        self.pieces.drain(..self.pieces.partition_point(|(at, _)| *at <= searched) - 1);
        for (at, start) in &mut self.pieces {
            *start += searched.saturating_sub(*at) as u64;
            *at = at.saturating_sub(searched);
        }
        Ok(())
    }

    pub fn finish(self, blanks: &mut Blanks) -> io::Result<()> {
        self.search(self.bytes.len(), blanks)
    }

    /// For what starts before `end`.
    fn search(&self, end: usize, blanks: &mut Blanks) -> io::Result<()> {
        for at in memmem::find_iter(&self.bytes, CAMERA_DATA).take_while(|at| *at < end) {
            self.blank_camera_data(at + CAMERA_DATA.len(), blanks)?;
        }
        for at in memmem::find_iter(&self.bytes, b"$G").take_while(|at| *at < end) {
            let rest = self.bytes.get(at + 3..).unwrap_or_default();
            if SENTENCES.iter().any(|name| rest.starts_with(name)) {
                let is_of_sentence = |byte: &&u8| byte.is_ascii_alphanumeric() || b",.-+* ".contains(byte);
                let length = rest.iter().take(LONGEST_FIND / 2).take_while(is_of_sentence).count();
                self.fill(at..at + 3 + length, *b"    ", blanks)?;
            }
        }
        Ok(())
    }

    /// Ends the list before its first GPS record, and overwrites the rest.
    fn blank_camera_data(&self, count_at: usize, blanks: &mut Blanks) -> io::Result<()> {
        // H.264 puts a 3 after two zeros that would otherwise start a new unit, and a decoder takes it out again.
        let is_escape = |at: &usize| self.bytes[at - 2..=*at] == [0, 0, 3];
        let Some(&count) = self.bytes.get(count_at) else { return Ok(()) };
        let after_count = (count_at + 1..self.bytes.len()).filter(|at| !is_escape(at));
        let places: Vec<_> = after_count.take(usize::from(count) * RECORD).collect();
        let Some(kept) = places.chunks(RECORD).position(|record| GPS_TAGS.contains(&self.bytes[record[0]])) else {
            return Ok(());
        };
        let start = places[kept * RECORD];
        let end = places[places.len() - 1] + 1;
        let end = end + usize::from(end < self.bytes.len() && is_escape(&end));
        // With as many escapes as before, the data keeps the length that its header gives.
        let escapes_end = end.min(start + 1 + 4 * (start..end).filter(is_escape).count());
        self.fill(count_at..count_at + 1, [kept as u8; 4], blanks)?;
        self.fill(start..start + 1, [0xFF; 4], blanks)?;
        self.fill(start + 1..escapes_end, [0, 0, 3, 1], blanks)?;
        self.fill(escapes_end..end, [0xFF; 4], blanks)
    }

    fn fill(&self, part: Range<usize>, pattern: [u8; 4], blanks: &mut Blanks) -> io::Result<()> {
        let mut at = part.start;
        while at < part.end {
            let next = self.pieces.partition_point(|(start, _)| *start <= at);
            let (piece, in_file) = self.pieces[next - 1];
            let end = self.pieces.get(next).map_or(part.end, |(start, _)| part.end.min(*start));
            let mut turned = pattern;
            turned.rotate_left((at - part.start) % 4);
            blanks.fill(in_file + (at - piece) as u64..in_file + (end - piece) as u64, &turned)?;
            at = end;
        }
        Ok(())
    }
}
