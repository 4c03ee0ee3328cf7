//! An invitation, written as a link and found again in whatever a messenger made of it.
//!
//! After its prefix a link holds only letters and digits, with its own length and a checksum. So a reader drops
//! every other character, knows where the link ends, and notices one that was cut off or changed.
//!
//! An extension may follow in the same form. Version 0.1 stops reading before it.

mod extension;
mod markup;
mod node;
#[cfg(test)]
mod tests;

use sha2::{Digest, Sha256};

use self::extension::Extension;
pub use self::extension::GroupTicket;
use crate::oceanbus::{Fingerprint, InvitationCode, OpenId};

const PREFIX: &str = "oceanchat://join/1";
/// What is left of the prefix among letters and digits.
const MARK: &str = "oceanchatjoin1";
const BASE32: &[u8; 32] = b"abcdefghijklmnopqrstuvwxyz234567";
const LENGTH_BYTES: usize = 2;
const CHECK_BYTES: usize = 5;
/// Ends the address when an extension follows, so that a link cut between its parts is not taken for a whole one.
/// Version 0.1 trims it.
const EXTENDED: &str = " ";
/// In bytes, with the chatter around the link.
pub const LONGEST_PASTE: usize = 64 << 10;

#[derive(Debug, Clone, PartialEq)]
pub struct Invitation {
    /// `None` is the public service.
    pub hub: Option<String>,
    pub address: OpenId,
    /// Only a claim, and not yet safe for a terminal.
    pub name: String,
    /// The key that the hub shows over TLS.
    pub pin: Option<Fingerprint>,
    /// The inviter's identity key.
    pub identity: Option<[u8; 32]>,
    pub group: Option<GroupTicket>,
    /// Lets the friend register on a hub that takes only the invited.
    pub code: Option<InvitationCode>,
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
        let Self { pin, identity, code, .. } = *self;
        self.link_with(&Extension { pin, identity, group: self.group.clone(), code }.write())
    }

    fn link_with(&self, extension: &[u8]) -> String {
        let hub = self.hub.as_deref().unwrap_or_default();
        let mark = if extension.is_empty() { "" } else { EXTENDED };
        let fields = format!("{hub}\n{}{mark}\n{}", self.address, self.name);
        let mut bytes = write_part(&[], fields.as_bytes());
        if !extension.is_empty() {
            bytes.extend(write_part(fields.as_bytes(), extension));
        }
        format!("{PREFIX}{}", encode(&bytes))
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
        // The Node client's line carries no keys, so it must not stand in for a damaged link beside it.
        if found.is_empty() {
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
    let (first_part, rest) = read_part(&[], &bytes)?;
    let mut fields = std::str::from_utf8(first_part).ok()?.splitn(3, '\n');
    let hub = Some(fields.next()?).filter(|hub| !hub.is_empty()).map(Into::into);
    let address = fields.next()?;
    let name = fields.next()?.to_owned();
    let extension = if address.ends_with(EXTENDED) { read_part(first_part, rest)?.0 } else { &[] };
    let Extension { pin, identity, group, code } = Extension::read(extension)?;
    Some(Invitation { hub, address: OpenId::parse(address)?, name, pin, identity, group, code })
}

/// The checksum also covers the `earlier` part's content, so that an extension fits no other link.
fn write_part(earlier: &[u8], content: &[u8]) -> Vec<u8> {
    let length = u16::try_from(content.len()).unwrap_or(u16::MAX).to_be_bytes();
    [&length, content, &checksum(earlier, content)].concat()
}

/// The content of the part at the start of `bytes`, and what follows that part.
fn read_part<'a>(earlier: &[u8], bytes: &'a [u8]) -> Option<(&'a [u8], &'a [u8])> {
    let (length, rest) = bytes.split_first_chunk::<LENGTH_BYTES>()?;
    let (content, rest) = rest.split_at_checked(u16::from_be_bytes(*length).into())?;
    Some((content, rest.strip_prefix(checksum(earlier, content).as_slice())?))
}

fn checksum(earlier: &[u8], content: &[u8]) -> Vec<u8> {
    Sha256::new().chain_update(earlier).chain_update(content).finalize().into_iter().take(CHECK_BYTES).collect()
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
