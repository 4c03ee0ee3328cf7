//! The boxes of which an MP4, QuickTime or 3GP file is made.

use std::ops::Range;

/// Where a box lies in its file.
#[derive(Clone)]
pub struct Header {
    pub name: [u8; 4],
    /// The real name of a box called `uuid`.
    pub uuid: Option<u128>,
    pub whole: Range<u64>,
    /// Where its contents start, which is after any such name.
    pub contents: u64,
    /// Where they would start if it had a plain name.
    pub after_size: u64,
    /// It ends where its room does, and not where its size says.
    pub is_open_ended: bool,
}

impl Header {
    pub const LONGEST: u64 = 32;

    /// `bytes` are the first of `room`. A box that is cut short ends with that.
    pub fn read(bytes: &[u8], room: Range<u64>) -> Option<Self> {
        let name = *bytes.get(4..)?.first_chunk()?;
        let (size, plain_length) = match number(bytes, 0, 4)? {
            0 => (room.end - room.start, 8),
            1 => (number(bytes, 8, 8)?, 16),
            size => (size, 8),
        };
        let uuid = match &name {
            b"uuid" => Some(u128::from_be_bytes(*bytes.get(plain_length as usize..)?.first_chunk()?)),
            _ => None,
        };
        let after_size = room.start + plain_length;
        let contents = after_size + if uuid.is_some() { 16 } else { 0 };
        let whole = room.start..room.start.saturating_add(size).min(room.end);
        let is_open_ended = number(bytes, 0, 4)? == 0 || size > whole.end - whole.start;
        (contents <= whole.end).then_some(Self { name, uuid, whole, contents, after_size, is_open_ended })
    }
}

/// A box whose contents are in memory.
#[derive(Clone)]
pub struct Mp4Box<'a> {
    pub header: Header,
    pub bytes: &'a [u8],
}

impl<'a> Mp4Box<'a> {
    pub fn new(header: Header, bytes: &'a [u8]) -> Self {
        Self { header, bytes }
    }

    /// The boxes that follow the first `skipped` bytes of its contents.
    pub fn children_after(&self, skipped: u64) -> impl Iterator<Item = Self> + use<'a> {
        let bytes = self.bytes;
        let Header { contents, whole, .. } = self.header.clone();
        let child_at = move |at: u64| {
            let header = Header::read(bytes.get((at - contents) as usize..)?, at..whole.end)?;
            let part = (header.contents - contents) as usize..(header.whole.end - contents) as usize;
            Some(Self { header, bytes: bytes.get(part)? })
        };
        std::iter::successors(child_at(contents + skipped), move |last| child_at(last.header.whole.end))
    }

    pub fn children(&self) -> impl Iterator<Item = Self> + use<'a> {
        self.children_after(0)
    }

    pub fn children_named(&self, name: &'static [u8; 4]) -> impl Iterator<Item = Self> + use<'a> {
        self.children().filter(move |child| child.header.name == *name)
    }

    pub fn child(&self, name: &'static [u8; 4]) -> Option<Self> {
        self.children_named(name).next()
    }

    pub fn number(&self, at: usize, length: usize) -> Option<u64> {
        number(self.bytes, at, length)
    }

    /// Whether its contents hold any of these words, in either case.
    pub fn mentions(&self, words: &[&str]) -> bool {
        mentions(self.bytes, words)
    }
}

pub fn number(bytes: &[u8], at: usize, length: usize) -> Option<u64> {
    Some(bytes.get(at..)?.get(..length)?.iter().fold(0, |number, digit| number << 8 | u64::from(*digit)))
}

pub fn mentions(bytes: &[u8], words: &[&str]) -> bool {
    words.iter().any(|word| bytes.windows(word.len()).any(|window| window.eq_ignore_ascii_case(word.as_bytes())))
}
