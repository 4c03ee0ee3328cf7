//! What a link holds after its first part: fields of a tag, a length and a value, so that more can be added.

use crate::oceanbus::{Fingerprint, InvitationCode};

const HUB_PIN: u8 = 1;
const IDENTITY: u8 = 2;
const GROUP: u8 = 3;
const CODE: u8 = 4;
const KEY_BYTES: u8 = 32;
/// Of a group's name, which then fits a field whatever its script.
const LONGEST_NAME: usize = 40;

/// What an invitation says of the group that it leads into.
#[derive(Debug, Clone, PartialEq)]
pub struct GroupTicket {
    pub secret: [u8; 16],
    /// Only a claim, and not yet safe for a terminal.
    pub name: String,
}

#[derive(Default)]
pub struct Extension {
    pub pin: Option<Fingerprint>,
    pub identity: Option<[u8; 32]>,
    pub group: Option<GroupTicket>,
    pub code: Option<InvitationCode>,
}

impl Extension {
    /// Empty when there is nothing to carry.
    pub fn write(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for (tag, value) in [(HUB_PIN, self.pin.map(|pin| pin.0)), (IDENTITY, self.identity)] {
            if let Some(value) = value {
                bytes.extend([tag, KEY_BYTES]);
                bytes.extend(value);
            }
        }
        if let Some(GroupTicket { secret, name }) = &self.group {
            let name: String = name.chars().take(LONGEST_NAME).collect();
            bytes.extend([GROUP, u8::try_from(secret.len() + name.len()).unwrap_or(u8::MAX)]);
            bytes.extend(secret);
            bytes.extend(name.as_bytes());
        }
        if let Some(InvitationCode(code)) = self.code {
            bytes.extend([CODE, code.len() as u8]);
            bytes.extend(code);
        }
        bytes
    }

    /// Skips the tags that it does not know. A known one that is repeated or has another length spoils the whole.
    pub fn read(mut bytes: &[u8]) -> Option<Self> {
        let mut extension = Self::default();
        while !bytes.is_empty() {
            let (&[tag, length], rest) = bytes.split_first_chunk()?;
            let (value, rest) = rest.split_at_checked(length.into())?;
            let is_repeated = match tag {
                HUB_PIN => extension.pin.replace(Fingerprint(value.try_into().ok()?)).is_some(),
                IDENTITY => extension.identity.replace(value.try_into().ok()?).is_some(),
                GROUP => {
                    let (secret, name) = value.split_first_chunk()?;
                    let ticket = GroupTicket { secret: *secret, name: str::from_utf8(name).ok()?.to_owned() };
                    extension.group.replace(ticket).is_some()
                }
                CODE => extension.code.replace(InvitationCode(value.try_into().ok()?)).is_some(),
                _ => false,
            };
            if is_repeated {
                return None;
            }
            bytes = rest;
        }
        Some(extension)
    }
}
