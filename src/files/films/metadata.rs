//! The locations among what a film says of itself.

use std::collections::HashSet;
use std::io;

use super::blanks::Blanks;
use super::boxes::Mp4Box;

/// Canon's raw pictures are such files, and need these two.
pub const CANON_PREVIEW: u128 = 0xeaf42b5e_1c98_4b88_b9fb_b7dc406e4d16;
const CANON_DATA: u128 = 0x85c0b687_820f_11e0_8111_f4ce462b6a48;
const XMP: u128 = 0xbe7acfcb_97a9_42e8_9c71_999491e3afac;
/// The location of QuickTime and 3GP, and the boxes that hold XMP, XML, Canon's Exif and a list of positions.
const LOCATIONS: [&[u8; 4]; 8] = [b"\xA9xyz", b"loci", b"XMP_", b"xml ", b"bxml", b"CMT4", b"CNTH", b"gps "];
/// Besides QuickTime's texts, whose names start with ©. Each maker has other user data, often with Exif in it.
const USER_DATA_KEPT: [&[u8; 4]; 16] = [
    b"meta", b"name", b"chpl", b"kind", b"tsel", b"tagc", b"hnti", b"hinf", b"titl", b"auth", b"perf", b"gnre",
    b"dscp", b"albm", b"yrrc", b"cprt",
];
const COPYRIGHT_SIGN: u8 = 0xA9;
/// In the name of a key.
pub const LOCATION_WORDS: [&str; 4] = ["location", "gps", "latitude", "longitude"];
/// A `data` box starts with its type and language.
const BEFORE_A_VALUE: u64 = 8;
const DEEPEST: usize = 8;

pub fn blank(movie: &Mp4Box, blanks: &mut Blanks) -> io::Result<()> {
    blank_within(movie, 0, blanks)
}

fn blank_within(parent: &Mp4Box, depth: usize, blanks: &mut Blanks) -> io::Result<()> {
    // MP4's `meta` starts with a version, and QuickTime's does not.
    let has_version = parent.header.name == *b"meta" && parent.number(0, 4) == Some(0);
    let mut location_keys = HashSet::new();
    let children = || parent.children_after(if has_version { 4 } else { 0 });
    for keys in children().filter(|child| child.header.name == *b"keys") {
        for (number, key) in (1u32..).zip(keys.children_after(8)).filter(|(_, key)| key.mentions(&LOCATION_WORDS)) {
            blanks.fill(key.header.contents..key.header.whole.end, b"____")?;
            location_keys.insert(number.to_be_bytes());
        }
    }
    for child in children() {
        match &child.header.name {
            _ if is_unwanted(parent, &child) => blanks.free(&child.header)?,
            b"ilst" => blank_items(&child, &location_keys, blanks)?,
            b"trak" | b"traf" | b"mdia" | b"udta" | b"meta" if depth < DEEPEST => {
                blank_within(&child, depth + 1, blanks)?
            }
            _ if child.header.uuid == Some(CANON_DATA) && depth == 0 => blank_within(&child, depth + 1, blanks)?,
            // Its size is wrong, so it may have swallowed the boxes behind it.
            _ if child.header.is_open_ended => blanks.free(&child.header)?,
            _ => {}
        }
    }
    // What follows damage is lost to a player too.
    blanks.zero(children().last().map_or(parent.header.contents, |last| last.header.whole.end)..parent.header.whole.end)
}

fn is_unwanted(parent: &Mp4Box, child: &Mp4Box) -> bool {
    let name = &child.header.name;
    match (&parent.header.name, name) {
        _ if LOCATIONS.contains(&name) || child.header.uuid == Some(XMP) => true,
        // An editor leaves in these what it has replaced.
        (_, b"free" | b"skip") => true,
        (b"udta", _) => name[0] != COPYRIGHT_SIGN && !USER_DATA_KEPT.contains(&name),
        (b"moov", b"uuid") => child.header.uuid != Some(CANON_DATA),
        _ => false,
    }
}

/// An item's name is its kind, the number of its key, or `----` with the real name inside.
fn blank_items(list: &Mp4Box, location_keys: &HashSet<[u8; 4]>, blanks: &mut Blanks) -> io::Result<()> {
    for item in list.children() {
        let name = &item.header.name;
        let is_named_so = name == b"----" && item.child(b"name").is_some_and(|name| name.mentions(&LOCATION_WORDS));
        if is_named_so || LOCATIONS.contains(&name) {
            blanks.free(&item.header)?;
        } else if location_keys.contains(name) {
            // A player would look for a key with the number that `free` spells.
            for value in item.children_named(b"data") {
                blanks.zero(value.header.contents + BEFORE_A_VALUE..value.header.whole.end)?;
            }
        }
    }
    Ok(())
}
