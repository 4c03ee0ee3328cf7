//! Which bytes of a page are unused, by SQLite's "Database File Format". A page that breaks it is left alone.

use std::ops::Range;

const INTERIOR_PAGES: [u8; 2] = [2, 5];
const LEAF_PAGES: [u8; 2] = [10, 13];
/// An overflow page starts with the number of the next one. Below this, that cannot pass for the kind of a b-tree page.
const MOST_PAGES: u32 = 2 << 24;
/// Places in the file's header.
const RESERVED_BYTES: usize = 20;
const FIRST_TRUNK: usize = 32;
const LARGEST_ROOT_FOR_AUTO_VACUUM: usize = 52;
const FREEBLOCK_HEADER: usize = 4;
const TRUNK_HEADER: usize = 8;

fn two_bytes(page: &[u8], at: usize) -> Option<usize> {
    Some(u16::from_be_bytes(*page.get(at..)?.first_chunk()?).into())
}

fn four_bytes(page: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_be_bytes(*page.get(at..)?.first_chunk()?))
}

/// Whether each page that is not free shows by its first byte if it is of a b-tree. Auto-vacuum's pointer maps do not.
pub fn is_plain(first_page: &[u8], count: u32) -> bool {
    count < MOST_PAGES
        && first_page.get(RESERVED_BYTES) == Some(&0)
        && four_bytes(first_page, LARGEST_ROOT_FOR_AUTO_VACUUM) == Some(0)
}

/// 0 if no page is free.
pub fn first_trunk(first_page: &[u8]) -> u32 {
    four_bytes(first_page, FIRST_TRUNK).unwrap_or(0)
}

/// A free page that lists others.
pub struct Trunk {
    pub next: u32,
    pub leaves: Vec<u32>,
}

impl Trunk {
    pub fn read(page: &[u8]) -> Option<Self> {
        let count = four_bytes(page, 4)? as usize;
        let leaves = (0..count).map(|index| four_bytes(page, TRUNK_HEADER + 4 * index)).collect::<Option<_>>()?;
        Some(Self { next: four_bytes(page, 0)?, leaves })
    }

    pub fn used(&self) -> usize {
        TRUNK_HEADER + 4 * self.leaves.len()
    }
}

/// Returns whether it has changed anything.
pub fn zero(bytes: &mut [u8]) -> bool {
    let has_content = bytes.iter().fold(0, |bits, byte| bits | byte) != 0;
    bytes.fill(0);
    has_content
}

/// Returns whether it has changed anything, which it never does to another kind of page.
pub fn wipe_tree_page(page: &mut [u8]) -> bool {
    let mut has_changed = false;
    for part in unused_parts(page).unwrap_or_default() {
        has_changed |= zero(&mut page[part]);
    }
    has_changed
}

/// The space between the cells' pointers and the cells, and the freeblocks among the cells.
fn unused_parts(page: &[u8]) -> Option<Vec<Range<usize>>> {
    let header = match page.first()? {
        kind if INTERIOR_PAGES.contains(kind) => 12,
        kind if LEAF_PAGES.contains(kind) => 8,
        _ => return None,
    };
    let pointers = header..header + 2 * two_bytes(page, 3)?;
    let first_cell = Some(two_bytes(page, 5)?).filter(|at| *at > 0).unwrap_or(1 << 16);
    let middle = pointers.end..first_cell;
    page.get(middle.clone())?;

    let mut parts = vec![middle];
    let mut earliest = first_cell;
    let mut freeblock = two_bytes(page, 1)?;
    while freeblock != 0 {
        let end = freeblock + two_bytes(page, freeblock + 2)?;
        let contents = freeblock + FREEBLOCK_HEADER..end;
        page.get(contents.clone()).filter(|_| freeblock >= earliest)?;
        parts.push(contents);
        earliest = end;
        freeblock = two_bytes(page, freeblock)?;
    }
    let is_in_use = |cell: usize| parts.iter().all(|part| !part.contains(&cell));
    pointers.step_by(2).all(|pointer| two_bytes(page, pointer).is_some_and(is_in_use)).then_some(parts)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// One cell at 48, a freeblock at 52 and old bytes everywhere else.
    fn leaf() -> Vec<u8> {
        let mut page = vec![b'x'; 64];
        page[..10].copy_from_slice(&[13, 0, 52, 0, 1, 0, 48, 0, 0, 48]);
        page[52..56].copy_from_slice(&[0, 0, 0, 8]);
        page
    }

    #[test]
    fn only_the_middle_and_the_freeblocks_are_unused() {
        assert_eq!(unused_parts(&leaf()), Some(vec![10..48, 56..60]));
    }

    #[test]
    fn a_damaged_page_and_one_of_another_kind_stay_as_they_are() {
        // Its kind, a cell in the middle, one in a freeblock, too many cells, a circle, and a freeblock past the end.
        for (at, byte) in [(0, 0), (9, 20), (9, 57), (4, 30), (53, 52), (55, 99)] {
            let mut page = leaf();
            page[at] = byte;
            assert!(!wipe_tree_page(&mut page), "{at}");
        }
    }
}
