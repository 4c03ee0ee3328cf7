//! Finding where a video says where it was made. It is blanked where it lies, so that every offset in the file stays
//! right and nothing is encoded again. A video in which that cannot be done is refused.

mod avi;
mod blanks;
mod boxes;
mod in_stream;
mod matroska;
mod metadata;
mod mp4;
mod others;
mod tracks;
mod transport_stream;

use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;

pub use blanks::Blanks;

use crate::error::{Error, Result};

/// Bounds on what a hostile or damaged file can cost.
const MOST_STEPS: u32 = 4_000_000;
const MOST_TRACKS: usize = 256;
/// Enough to tell containers apart.
const START_BYTES: u64 = 2_048;

/// Nothing for any other file. It is left standing at its start.
pub fn locations(source: &mut (impl Read + Seek), path: &Path, size: u64) -> Result<Blanks> {
    let mut film = Film { source, size, is_whole_file: true };
    let blanks = film.locations(path).map_err(|cause| match cause.kind() {
        io::ErrorKind::FileTooLarge => Error::failed(phrase!("file.film_too_complex")),
        io::ErrorKind::InvalidData => Error::failed(phrase!("file.film_damaged")),
        io::ErrorKind::Unsupported => Error::failed(phrase!("file.film_keeps_its_place")),
        _ => Error::at(path)(cause),
    })?;
    source.rewind().map_err(Error::at(path))?;
    Ok(blanks)
}

/// For the film of a motion photo, which starts at `start`.
pub fn blank_embedded(picture: &mut [u8], start: usize) {
    let film = &mut picture[start..];
    let size = film.len() as u64;
    let mut blanks = Blanks::default();
    match (Film { source: &mut io::Cursor::new(&*film), size, is_whole_file: false }).blank_boxes(&mut blanks) {
        Ok(_) => blanks.sorted().apply(0, film),
        Err(error) => tracing::warn!(%error, "the film in a picture could not be read"),
    }
}

fn damaged() -> io::Error {
    io::ErrorKind::InvalidData.into()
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
    fn locations(&mut self, path: &Path) -> io::Result<Blanks> {
        let mut blanks = Blanks::default();
        let start = self.read(0..START_BYTES)?;
        if start.starts_with(&matroska::START) {
            matroska::blank(self, &mut blanks)?;
        } else if avi::is_avi(&start) {
            avi::blank(self, &mut blanks)?;
        } else if others::is_video(&start) {
            if others::names_a_place(self)? {
                return Err(io::ErrorKind::Unsupported.into());
            }
        } else if !self.blank_boxes(&mut blanks)? {
            if let Some(stride) = transport_stream::stride(self, path)? {
                transport_stream::blank(self, stride, &mut blanks)?;
            }
            return Ok(blanks.sorted());
        }
        in_stream::blank(self, &mut blanks)?;
        Ok(blanks.sorted())
    }

    /// Cut off at the film's end.
    fn read(&mut self, part: Range<u64>) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; part.end.min(self.size).saturating_sub(part.start) as usize];
        self.source.seek(SeekFrom::Start(part.start.min(self.size)))?;
        self.source.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}
