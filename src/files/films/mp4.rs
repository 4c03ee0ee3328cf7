//! MP4, QuickTime and 3GP.

use std::collections::HashMap;
use std::io::{self, Read, Seek};
use std::ops::Range;

use memchr::memmem;

use super::blanks::Blanks;
use super::boxes::{Header, Mp4Box};
use super::tracks::{self, DataTrack};
use super::{Budget, Film, MOST_TRACKS, damaged, metadata, too_complex};

/// What a film starts with. An old QuickTime file has no `ftyp`.
const FIRST_BOXES: [&[u8; 4]; 9] = [b"ftyp", b"styp", b"moof", b"moov", b"mdat", b"wide", b"free", b"skip", b"pnot"];
/// Those at the top that a player needs. Cameras keep their logs in others.
const NEEDED: [&[u8; 4]; 11] =
    [b"ftyp", b"styp", b"moov", b"mdat", b"moof", b"mfra", b"sidx", b"ssix", b"emsg", b"prft", b"pdin"];
/// Bounds on what a hostile or damaged file can cost.
const LARGEST_INDEX: u64 = 64 << 20;
const MOST_BOXES: usize = 500_000;
/// A dashboard camera's block of positions has this after its size.
const POSITIONS_BLOCK: &[u8; 8] = b"freeGPS ";

impl<Source: Read + Seek> Film<'_, Source> {
    /// Returns whether it is such a film.
    pub(super) fn blank_boxes(&mut self, blanks: &mut Blanks) -> io::Result<bool> {
        let top = self.top_boxes()?;
        let mut budget = Budget::default();
        let mut track_count = 0;
        let mut data_tracks = Vec::new();
        let mut chunks = Vec::new();
        let mut is_film = false;
        let mut usual_sizes = HashMap::new();
        let has = |name: &[u8; 4]| top.iter().any(|header| header.name == *name);
        for header in top.iter().filter(|header| header.name == *b"moov") {
            let bytes = self.read_index(header)?;
            let movie = Mp4Box::new(header.clone(), &bytes);
            if movie.child(b"mvhd").is_none() {
                continue;
            }
            is_film = true;
            usual_sizes.extend(tracks::usual_sizes(&movie));
            metadata::blank(&movie, blanks)?;
            self.blank_position_blocks(&movie, blanks)?;
            for track in movie.children_named(b"trak") {
                track_count += 1;
                if track_count > MOST_TRACKS {
                    return Err(too_complex());
                }
                for chunk in tracks::chunk_offsets(&track) {
                    budget.spend()?;
                    chunks.push(chunk);
                }
                let Some(data) = DataTrack::of(&track) else { continue };
                for sample in tracks::samples(&track) {
                    budget.spend()?;
                    data.blank(sample, |part| self.read(part), blanks)?;
                }
                data_tracks.push(data);
            }
        }
        if !is_film {
            // Without its index, nothing tells frames from telemetry. A still picture has `meta` in place of that.
            let has_lost_index = has(b"moof") || has(b"ftyp") && has(b"mdat") && !has(b"meta");
            return if has_lost_index && self.is_whole_file { Err(damaged()) } else { Ok(false) };
        }
        let mut listed = Vec::new();
        for header in top.iter().filter(|header| header.name == *b"moof") {
            let bytes = self.read_index(header)?;
            let fragment = Mp4Box::new(header.clone(), &bytes);
            metadata::blank(&fragment, blanks)?;
            if data_tracks.is_empty() {
                continue;
            }
            for (track, sample) in tracks::samples_in(&fragment, &usual_sizes, &mut budget)? {
                if let Some(data) = data_tracks.iter().find(|data| data.id == Some(track)) {
                    data.blank(sample.clone(), |part| self.read(part), blanks)?;
                }
                listed.push(sample);
            }
        }
        if self.is_whole_file {
            chunks.sort_unstable();
            self.blank_extras(&top, &chunks, blanks)?;
            if !data_tracks.is_empty() && has(b"moof") {
                blank_unlisted(&top, &chunks, listed, blanks)?;
            }
        }
        Ok(true)
    }

    /// As far as they can be read, and again from the first fragment behind any damage.
    fn top_boxes(&mut self) -> io::Result<Vec<Header>> {
        let mut found: Vec<Header> = Vec::new();
        let mut at = 0;
        loop {
            let header = Header::read(&self.read(at..at + Header::LONGEST)?, at..self.size);
            if at == 0 && !header.as_ref().is_some_and(can_start_a_film) {
                return Ok(found);
            }
            let is_damage = header.as_ref().is_none_or(|header| header.is_open_ended && header.name != *b"mdat");
            if is_damage
                && at > 0
                && self.is_whole_file
                && let Some(fragment) = self.next_fragment(at + 1)?
            {
                at = fragment;
                continue;
            }
            match header {
                None => return Ok(found),
                Some(_) if found.len() == MOST_BOXES => return Err(too_complex()),
                Some(header) => {
                    at = header.whole.end;
                    found.push(header);
                }
            }
        }
    }

    /// Where the next one starts. Its first box is always the same.
    fn next_fragment(&mut self, from: u64) -> io::Result<Option<u64>> {
        const AFTER_SIZE: &[u8] = b"moof\0\0\0\x10mfhd";
        const STEP: u64 = 16 << 10;
        for start in (from..self.size).step_by(STEP as usize) {
            let bytes = self.read(start + 4..start + 4 + STEP + AFTER_SIZE.len() as u64)?;
            if let Some(at) = memmem::find(&bytes, AFTER_SIZE) {
                return Ok(Some(start + at as u64));
            }
        }
        Ok(None)
    }

    fn read_index(&mut self, header: &Header) -> io::Result<Vec<u8>> {
        if header.whole.end - header.contents > LARGEST_INDEX {
            return Err(too_complex());
        }
        self.read(header.contents..header.whole.end)
    }

    /// Dashboard cameras put them among the frames, and list them in a box of their own.
    fn blank_position_blocks(&mut self, movie: &Mp4Box, blanks: &mut Blanks) -> io::Result<()> {
        let Some(list) = movie.child(b"gps ") else { return Ok(()) };
        for entry in (8..list.bytes.len()).step_by(8) {
            let Some((start, length)) = list.number(entry, 4).zip(list.number(entry + 4, 4)) else { break };
            if self.read(start + 4..start + 12)? == POSITIONS_BLOCK {
                blanks.zero(start + 8..start + length)?;
            }
        }
        Ok(())
    }

    /// Blanks the boxes at the top that no player needs, and whatever lies between or behind them. QuickTime lets a
    /// track's `chunks` lie anywhere, so what holds one stays.
    fn blank_extras(&self, top: &[Header], chunks: &[u64], blanks: &mut Blanks) -> io::Result<()> {
        for header in top.iter().filter(|header| !NEEDED.contains(&&header.name) && !holds_any(&header.whole, chunks)) {
            let is_bare = header.contents == header.whole.end;
            if !is_bare && header.uuid != Some(metadata::CANON_PREVIEW) {
                blanks.free(header)?;
            }
        }
        let next_starts = top.iter().skip(1).map(|header| header.whole.start).chain([self.size]);
        for gap in top.iter().zip(next_starts).map(|(header, next)| header.whole.end..next) {
            if holds_any(&gap, chunks) {
                continue;
            }
            // As a box, it lets a player go on to the fragment behind it.
            match u32::try_from(gap.end - gap.start) {
                Ok(size @ 8..) if gap.end < self.size => {
                    blanks.fill(gap.start..gap.start + 4, &size.to_be_bytes())?;
                    blanks.fill(gap.start + 4..gap.start + 8, b"free")?;
                    blanks.zero(gap.start + 8..gap.end)?;
                }
                _ => blanks.zero(gap)?,
            }
        }
        Ok(())
    }
}

/// Text can spell a box's name too, as the first file's name in a tar archive does, but then its size is far too large.
fn can_start_a_film(header: &Header) -> bool {
    FIRST_BOXES.contains(&&header.name) && (!header.is_open_ended || matches!(&header.name, b"mdat" | b"moov"))
}

fn holds_any(part: &Range<u64>, chunks: &[u64]) -> bool {
    chunks.get(chunks.partition_point(|chunk| *chunk < part.start)).is_some_and(|chunk| *chunk < part.end)
}

/// What no fragment lists cannot be played, and may be the telemetry of one that is damaged.
fn blank_unlisted(top: &[Header], chunks: &[u64], mut listed: Vec<Range<u64>>, blanks: &mut Blanks) -> io::Result<()> {
    listed.sort_unstable_by_key(|sample| sample.start);
    for data in top.iter().filter(|header| header.name == *b"mdat" && !holds_any(&header.whole, chunks)) {
        let mut reached = data.contents;
        let from_here = &listed[listed.partition_point(|sample| sample.start < data.contents)..];
        for sample in from_here.iter().take_while(|sample| sample.start < data.whole.end) {
            blanks.zero(reached..sample.start)?;
            reached = reached.max(sample.end);
        }
        blanks.zero(reached..data.whole.end)?;
    }
    Ok(())
}
