//! Finding where an MP4, QuickTime, 3GP or Matroska file says where it was made. It is blanked where it lies, so that every
//! offset in the file stays right and nothing is encoded again.

mod blanks;
mod boxes;
mod matroska;
mod metadata;
mod tracks;

use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;

pub use blanks::Blanks;
use boxes::{Header, Mp4Box};
use tracks::DataTrack;

use crate::error::{Error, Result};

/// What a film starts with. An old QuickTime file has no `ftyp`.
const FIRST_BOXES: [&[u8; 4]; 7] = [b"ftyp", b"moov", b"mdat", b"wide", b"free", b"skip", b"pnot"];
/// Those at the top that a player needs. Cameras keep their logs in others.
const NEEDED: [&[u8; 4]; 11] =
    [b"ftyp", b"styp", b"moov", b"mdat", b"moof", b"mfra", b"sidx", b"ssix", b"emsg", b"prft", b"pdin"];
/// Bounds on what a hostile or damaged file can cost.
const LARGEST_INDEX: u64 = 64 << 20;
const MOST_BOXES: usize = 500_000;
const MOST_STEPS: u32 = 4_000_000;
const MOST_TRACKS: usize = 256;
/// A dashboard camera's block of positions has this after its size.
const POSITIONS_BLOCK: &[u8; 8] = b"freeGPS ";

/// Nothing for any other file. It is left standing at its start.
pub fn locations(source: &mut (impl Read + Seek), path: &Path, size: u64) -> Result<Blanks> {
    let mut film = Film { source, size, is_whole_file: true };
    let found = film
        .read(0..4)
        .and_then(|start| if start == matroska::START { matroska::locations(&mut film) } else { film.locations() });
    let blanks = found.map_err(|cause| match cause.kind() {
        io::ErrorKind::FileTooLarge => Error::failed(phrase!("file.film_too_complex")),
        _ => Error::at(path)(cause),
    })?;
    source.rewind().map_err(Error::at(path))?;
    Ok(blanks)
}

/// For the film of a motion photo, which starts at `start`.
pub fn blank_embedded(picture: &mut [u8], start: usize) {
    let film = &mut picture[start..];
    let size = film.len() as u64;
    match (Film { source: &mut io::Cursor::new(&*film), size, is_whole_file: false }).locations() {
        Ok(blanks) => blanks.apply(0, film),
        Err(error) => tracing::warn!(%error, "the film in a picture could not be read"),
    }
}

fn too_complex() -> io::Error {
    io::ErrorKind::FileTooLarge.into()
}

/// Counts the chunks, samples and elements that have been looked at.
#[derive(Default)]
struct Budget(u32);

impl Budget {
    fn spend(&mut self) -> io::Result<()> {
        self.0 += 1;
        if self.0 > MOST_STEPS { Err(too_complex()) } else { Ok(()) }
    }
}

struct Film<'a, Source> {
    source: &'a mut Source,
    size: u64,
    /// Otherwise whatever is not the film's may be the picture's.
    is_whole_file: bool,
}

impl<Source: Read + Seek> Film<'_, Source> {
    fn locations(&mut self) -> io::Result<Blanks> {
        let mut blanks = Blanks::default();
        let top = self.top_boxes()?;
        let mut budget = Budget::default();
        let mut track_count = 0;
        let mut data_tracks = Vec::new();
        let mut chunks = Vec::new();
        let mut is_film = false;
        let mut is_fragmented = top.iter().any(|header| header.name == *b"moof");
        for header in top.iter().filter(|header| header.name == *b"moov") {
            let bytes = self.read_index(header)?;
            let movie = Mp4Box::new(header.clone(), &bytes);
            if movie.child(b"mvhd").is_none() {
                continue;
            }
            is_film = true;
            is_fragmented |= movie.child(b"mvex").is_some();
            metadata::blank(&movie, &mut blanks)?;
            self.blank_position_blocks(&movie, &mut blanks)?;
            for track in movie.children_named(b"trak") {
                track_count += 1;
                if track_count > MOST_TRACKS {
                    return Err(too_complex());
                }
                for chunk in tracks::chunk_offsets(&track) {
                    budget.spend()?;
                    chunks.push(chunk);
                }
                let Some(data) = DataTrack::of(&movie, &track) else { continue };
                for sample in tracks::samples(&track) {
                    budget.spend()?;
                    data.blank(sample, |part| self.read(part), &mut blanks)?;
                }
                data_tracks.push(data);
            }
        }
        if !is_film {
            return Ok(blanks);
        }
        for header in top.iter().filter(|header| header.name == *b"moof" && !data_tracks.is_empty()) {
            let bytes = self.read_index(header)?;
            for (data, sample) in tracks::samples_in(&Mp4Box::new(header.clone(), &bytes), &data_tracks, &mut budget)? {
                data.blank(sample, |part| self.read(part), &mut blanks)?;
            }
        }
        if self.is_whole_file {
            chunks.sort_unstable();
            self.blank_extras(&top, &chunks, is_fragmented, &mut blanks)?;
        }
        Ok(blanks.sorted())
    }

    /// As far as they can be read.
    fn top_boxes(&mut self) -> io::Result<Vec<Header>> {
        let mut found: Vec<Header> = Vec::new();
        loop {
            let at = found.last().map_or(0, |last| last.whole.end);
            let header = Header::read(&self.read(at..at + Header::LONGEST)?, at..self.size);
            match header.filter(|header| at > 0 || FIRST_BOXES.contains(&&header.name)) {
                None => return Ok(found),
                Some(_) if found.len() == MOST_BOXES => return Err(too_complex()),
                Some(header) => found.push(header),
            }
        }
    }

    /// Cut off at the film's end.
    fn read(&mut self, part: Range<u64>) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; part.end.min(self.size).saturating_sub(part.start) as usize];
        self.source.seek(SeekFrom::Start(part.start.min(self.size)))?;
        self.source.read_exact(&mut bytes)?;
        Ok(bytes)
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

    /// Blanks the boxes at the top that no player needs, and whatever follows them. QuickTime lets a track's `chunks`
    /// lie anywhere, so what holds one stays.
    fn blank_extras(&self, top: &[Header], chunks: &[u64], is_fragmented: bool, blanks: &mut Blanks) -> io::Result<()> {
        let holds_chunk = |part: &Range<u64>| {
            chunks.get(chunks.partition_point(|chunk| *chunk < part.start)).is_some_and(|chunk| *chunk < part.end)
        };
        for header in top.iter().filter(|header| !NEEDED.contains(&&header.name) && !holds_chunk(&header.whole)) {
            let is_bare = header.contents == header.whole.end;
            // Damage reads as such a box, and nothing lists the fragments behind it.
            let may_hold_fragments = is_fragmented && header.is_open_ended && header.uuid.is_none();
            if !is_bare && !may_hold_fragments && header.uuid != Some(metadata::CANON_PREVIEW) {
                blanks.free(header)?;
            }
        }
        let rest = top.last().map_or(0, |last| last.whole.end)..self.size;
        if !is_fragmented && !holds_chunk(&rest) {
            blanks.zero(rest)?;
        }
        Ok(())
    }
}
