//! The parts of a file that are overwritten while it is copied.

use std::io::{self, Read};
use std::ops::Range;

use super::boxes::Header;
use super::too_complex;

/// Enough for a position with each frame of nine hours.
const MOST_BLANKS: usize = 1_000_000;

#[derive(Default)]
pub struct Blanks(Vec<Blank>);

struct Blank {
    part: Range<u64>,
    /// Repeated to its end.
    pattern: [u8; 4],
}

impl Blanks {
    pub(super) fn fill(&mut self, part: Range<u64>, pattern: &[u8; 4]) -> io::Result<()> {
        if part.is_empty() {
            return Ok(());
        }
        if self.0.len() == MOST_BLANKS {
            return Err(too_complex());
        }
        self.0.push(Blank { part, pattern: *pattern });
        Ok(())
    }

    pub(super) fn zero(&mut self, part: Range<u64>) -> io::Result<()> {
        self.fill(part, &[0; 4])
    }

    /// Turns a box into empty space, which a player skips.
    pub(super) fn free(&mut self, header: &Header) -> io::Result<()> {
        self.fill(header.whole.start + 4..header.whole.start + 8, b"free")?;
        self.zero(header.after_size..header.whole.end)
    }

    /// In order and without overlaps, as applying them needs.
    pub(super) fn sorted(mut self) -> Self {
        self.0.sort_by_key(|blank| blank.part.start);
        let mut reached = 0;
        self.0.retain_mut(|blank| {
            blank.part.start = blank.part.start.max(reached);
            reached = reached.max(blank.part.end);
            !blank.part.is_empty()
        });
        self
    }

    /// `bytes` are the file's from `start` on.
    pub(super) fn apply(&self, start: u64, bytes: &mut [u8]) {
        let end = start + bytes.len() as u64;
        let first = self.0.partition_point(|blank| blank.part.end <= start);
        for Blank { part, pattern } in self.0[first..].iter().take_while(|blank| blank.part.start < end) {
            for at in part.start.max(start)..part.end.min(end) {
                bytes[(at - start) as usize] = pattern[((at - part.start) % 4) as usize];
            }
        }
    }

    /// The file as it is without them. `source` stands at its start.
    pub fn over(self, source: impl Read) -> impl Read {
        Blanked { source, blanks: self, position: 0 }
    }
}

struct Blanked<Source> {
    source: Source,
    blanks: Blanks,
    position: u64,
}

impl<Source: Read> Read for Blanked<Source> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        self.blanks.apply(self.position, &mut buffer[..count]);
        self.position += count as u64;
        Ok(count)
    }
}
