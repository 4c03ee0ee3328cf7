//! What a link holds after its first part: fields of a tag, a length and a value, so that more can be added.

use crate::oceanbus::Fingerprint;

const HUB_PIN: u8 = 1;
const IDENTITY: u8 = 2;
const KEY_BYTES: u8 = 32;

#[derive(Default)]
pub struct Extension {
    pub pin: Option<Fingerprint>,
    pub identity: Option<[u8; 32]>,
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
