//! Blanking a picture's location where it lies, so that every offset in the file stays right.

use std::ops::Range;

use crate::files::films;

/// How Exif starts in a container: after its prefix, or with its first directory directly behind its header.
const EXIF_STARTS: [(&[u8], usize); 4] =
    [(b"Exif\0\0II*\0", 6), (b"Exif\0\0MM\0*", 6), (b"II*\0\x08\0\0\0", 0), (b"MM\0*\0\0\0\x08", 0)];
const XMP_START: &[u8] = b"<x:xmpmeta";
const XMP_END: &[u8] = b"</x:xmpmeta>";
const EMPTY_XMP: &[u8] = br#"<x:xmpmeta xmlns:x="adobe:ns:meta/"/>"#;
const GPS: usize = 0x8825;
/// IPTC and Photoshop's resources, which name places.
const PLACE_NAMES: [usize; 2] = [0x83BB, 0x8649];
const ENTRY: usize = 12;
/// The boxes in which a film has its location, for one that is too damaged to be followed.
const FILM_LOCATIONS: [&[u8]; 2] = [b"\xA9xyz", b"loci"];
/// Anything else is pixels that happen to spell such a name.
const FILM_LOCATION_SIZES: Range<usize> = 12..1024;
/// Bounds on what a hostile or damaged file can cost.
const MOST_BLOCKS: usize = 64;
const MOST_DIRECTORIES: usize = 64;
const MOST_ENTRIES: usize = 512;
const LONGEST_VALUE: usize = 16 << 20;

/// Olympus and Panasonic put letters in the place of TIFF's 42. The small offset after them tells those from text.
pub fn is_tiff(start: &[u8]) -> bool {
    match start.split_first_chunk::<4>() {
        Some((b"II*\0" | b"MM\0*" | b"IIU\0", _)) => true,
        Some((b"IIRO" | b"IIRS", offset)) => matches!(offset, [_, _, 0, 0, ..]),
        Some((b"MMOR", offset)) => offset.starts_with(&[0, 0]),
        _ => false,
    }
}

pub fn blank(bytes: &mut [u8]) {
    let film_starts = find_all(bytes, b"ftyp").filter_map(|name| name.checked_sub(4));
    for start in film_starts.take(MOST_BLOCKS).collect::<Vec<_>>() {
        films::blank_embedded(bytes, start);
    }
    for name in FILM_LOCATIONS {
        free_boxes(bytes, name);
    }
    let mut starts = vec![0];
    for (pattern, before) in EXIF_STARTS {
        starts.extend(find_all(bytes, pattern).take(MOST_BLOCKS).map(|at| at + before));
    }
    for start in starts {
        if let Some(mut tiff) = Tiff::at(&mut bytes[start..]) {
            tiff.blank_locations();
        }
    }
    let mut rest = bytes;
    while let Some(packet) = next_xmp(rest) {
        let (through, after) = rest.split_at_mut(packet.end);
        through[packet.start..].fill(b' ');
        if let Some(start) = through.get_mut(packet.start..packet.start + EMPTY_XMP.len()) {
            start.copy_from_slice(EMPTY_XMP);
        }
        rest = after;
    }
}

/// Turns the boxes of this name into empty space, which a player skips.
fn free_boxes(bytes: &mut [u8], name: &[u8]) {
    let found: Vec<_> = find_all(bytes, name).filter_map(|at| box_named_at(bytes, at)).take(MOST_BLOCKS).collect();
    for after_size in found {
        let (name, contents) = bytes[after_size].split_at_mut(4);
        name.copy_from_slice(b"free");
        contents.fill(0);
    }
}

/// From its name to its end. Its size stands before the name.
fn box_named_at(bytes: &[u8], name: usize) -> Option<Range<usize>> {
    let size = u32::from_be_bytes(*bytes[..name].last_chunk()?) as usize;
    FILM_LOCATION_SIZES.contains(&size).then(|| name..bytes.len().min(name - 4 + size))
}

fn next_xmp(bytes: &[u8]) -> Option<Range<usize>> {
    let start = find_all(bytes, XMP_START).next()?;
    let length = find_all(&bytes[start..], XMP_END).next()? + XMP_END.len();
    Some(start..start + length)
}

fn find_all<'a>(bytes: &'a [u8], pattern: &'a [u8]) -> impl Iterator<Item = usize> + 'a {
    (0..bytes.len()).filter(|at| bytes[*at] == pattern[0] && bytes[*at..].starts_with(pattern))
}

/// A TIFF file, which is also what Exif is.
struct Tiff<'a> {
    bytes: &'a mut [u8],
    is_big_endian: bool,
}

impl<'a> Tiff<'a> {
    fn at(bytes: &'a mut [u8]) -> Option<Self> {
        let is_big_endian = bytes.starts_with(b"MM");
        is_tiff(bytes).then_some(Self { bytes, is_big_endian })
    }

    fn number(&self, at: usize, length: usize) -> Option<usize> {
        let digits = self.bytes.get(at..at.checked_add(length)?)?.iter();
        let append = |number: usize, digit: &u8| number << 8 | usize::from(*digit);
        Some(if self.is_big_endian { digits.fold(0, append) } else { digits.rev().fold(0, append) })
    }

    /// Where the entries of a directory start.
    fn entries(&self, directory: usize) -> Vec<usize> {
        let count = self.number(directory, 2).filter(|count| *count <= MOST_ENTRIES).unwrap_or(0);
        (0..count).map(|index| directory + 2 + index * ENTRY).collect()
    }

    fn blank_locations(&mut self) {
        let mut link = 4;
        for _ in 0..MOST_DIRECTORIES {
            let Some(directory) = self.number(link, 4).filter(|at| *at > 0) else { return };
            let entries = self.entries(directory);
            link = directory + 2 + entries.len() * ENTRY;
            for entry in entries {
                match (self.number(entry, 2), self.number(entry + 8, 4)) {
                    (Some(GPS), Some(gps)) if gps > 0 => self.empty_directory(gps),
                    (Some(tag), _) if PLACE_NAMES.contains(&tag) => self.blank_value(entry),
                    _ => {}
                }
            }
        }
    }

    fn empty_directory(&mut self, directory: usize) {
        let entries = self.entries(directory);
        for entry in &entries {
            self.blank_value(*entry);
        }
        if !entries.is_empty() {
            self.zero(directory, 2 + entries.len() * ENTRY);
        }
    }

    fn blank_value(&mut self, entry: usize) {
        let unit: usize = match self.number(entry + 2, 2) {
            Some(3 | 8) => 2,
            Some(4 | 9 | 11) => 4,
            Some(5 | 10 | 12) => 8,
            _ => 1,
        };
        let length = unit.saturating_mul(self.number(entry + 4, 4).unwrap_or(0));
        // A value of up to four bytes stands in the entry itself.
        let start = if length <= 4 { Some(entry + 8) } else { self.number(entry + 8, 4) };
        if let Some(start) = start.filter(|_| length <= LONGEST_VALUE) {
            self.zero(start, length);
        }
    }

    fn zero(&mut self, start: usize, length: usize) {
        if let Some(part) = self.bytes.get_mut(start..start.saturating_add(length)) {
            part.fill(0);
        }
    }
}
