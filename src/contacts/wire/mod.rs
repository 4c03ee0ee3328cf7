//! An invitation, written as a link and found again in whatever a messenger made of it.
//!
//! After its prefix a link holds only letters and digits, with its own length and a checksum. So a reader drops
//! every other character, knows where the link ends, and notices one that was cut off or changed.

mod markup;
mod node;
#[cfg(test)]
mod tests;

use sha2::{Digest, Sha256};

use crate::oceanbus::OpenId;

const PREFIX: &str = "oceanchat://join/1";
/// What is left of the prefix among letters and digits.
const MARK: &str = "oceanchatjoin1";
const BASE32: &[u8; 32] = b"abcdefghijklmnopqrstuvwxyz234567";
const LENGTH_BYTES: usize = 2;
const CHECK_BYTES: usize = 5;
/// In bytes, with the chatter around the link.
pub const LONGEST_PASTE: usize = 64 << 10;

#[derive(Debug, Clone, PartialEq)]
pub struct Invitation {
    /// `None` is the public service.
    pub hub: Option<String>,
    pub address: OpenId,
    /// Only a claim, and not yet safe for a terminal.
    pub name: String,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Unreadable {
    Absent,
    /// Cut off, or changed on its way.
    Damaged,
    /// The text holds different invitations.
    Several,
    TooLong,
}

impl Invitation {
    pub fn link(&self) -> String {
        let fields = [self.hub.as_deref().unwrap_or_default(), self.address.as_str(), &self.name].join("\n");
        let length = u16::try_from(fields.len()).unwrap_or(u16::MAX).to_be_bytes();
        format!("{PREFIX}{}", encode(&[&length, fields.as_bytes(), &checksum(fields.as_bytes())].concat()))
    }

    /// What a user of the Node client runs instead. It knows only the public service.
    pub fn node_command(&self) -> Option<String> {
        self.hub.is_none().then(|| node::command(self))
    }

    pub fn find(pasted: &str) -> Result<Self, Unreadable> {
        if pasted.len() > LONGEST_PASTE {
            return Err(Unreadable::TooLong);
        }
        let text = markup::remove(pasted);
        let letters: String = text.chars().filter(char::is_ascii_alphanumeric).collect();
        let mut found: Vec<Option<Self>> = letters.to_ascii_lowercase().split(MARK).skip(1).map(read).collect();
        if found.iter().all(Option::is_none) {
            found.extend(node::find_all(&text));
        }
        // A preview or a link's label may repeat it, whole or shortened.
        let mut whole = found.iter().flatten();
        match whole.next() {
            Some(first) if whole.all(|other| other == first) => Ok(first.clone()),
            Some(_) => Err(Unreadable::Several),
            None if found.is_empty() => Err(Unreadable::Absent),
            None => Err(Unreadable::Damaged),
        }
    }
}

/// Reads the link at the start of `letters`.
fn read(letters: &str) -> Option<Invitation> {
    let bytes = decode(letters);
    let (length, rest) = bytes.split_first_chunk::<LENGTH_BYTES>()?;
    let (fields, rest) = rest.split_at_checked(u16::from_be_bytes(*length).into())?;
    if !rest.starts_with(&checksum(fields)) {
        return None;
    }
    let mut fields = std::str::from_utf8(fields).ok()?.splitn(3, '\n');
    let hub = Some(fields.next()?).filter(|hub| !hub.is_empty()).map(Into::into);
    Some(Invitation { hub, address: OpenId::parse(fields.next()?)?, name: fields.next()?.to_owned() })
}

fn checksum(fields: &[u8]) -> Vec<u8> {
    Sha256::digest(fields).into_iter().take(CHECK_BYTES).collect()
}

fn encode(bytes: &[u8]) -> String {
    regroup(bytes.iter().copied().chain([0]), 8, 5)
        .take((bytes.len() * 8).div_ceil(5))
        .map(|digit| char::from(BASE32[usize::from(digit)]))
        .collect()
}

/// Stops at the first character that is no digit.
fn decode(letters: &str) -> Vec<u8> {
    let digit = |letter| (0..).zip(BASE32).find_map(|(digit, known)| (*known == letter).then_some(digit));
    regroup(letters.bytes().map_while(digit), 5, 8).collect()
}

/// The same bits in groups of another size. Those left over are dropped.
fn regroup(mut groups: impl Iterator<Item = u8>, from: u32, to: u32) -> impl Iterator<Item = u8> {
    let mut bits = 0u32;
    let mut count = 0;
    std::iter::from_fn(move || {
        while count < to {
            bits = bits << from | u32::from(groups.next()?);
            count += from;
        }
        count -= to;
        u8::try_from(bits >> count & ((1 << to) - 1)).ok()
    })
}
