//! The code that lets a newcomer register on a hub that takes only the invited.
//!
//! A member makes one without asking the hub, by signing it with the SHA-256 of their API key, which is what the hub
//! keeps. So it is worth nothing once that key is gone. The operator signs with the hub's own secret.

use std::fmt;

use chrono::{DateTime, Utc};
use data_encoding::HEXLOWER_PERMISSIVE as HEX;
use hmac::{Hmac, Mac};
use sha2::{Digest, Sha256};

use super::api;

const KEY_ID_BYTES: usize = 6;
/// The key's id, the last day on which it holds, and two random bytes.
const SIGNED_BYTES: usize = KEY_ID_BYTES + 4;
const CODE_BYTES: usize = SIGNED_BYTES + 10;
const DAY_SECONDS: i64 = 24 * 60 * 60;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct InvitationCode(pub [u8; CODE_BYTES]);

impl InvitationCode {
    pub const VALID_DAYS: i64 = 14;

    /// `None` for a key that is not from one of our hubs.
    pub fn by_member(api_key: &str, now: DateTime<Utc>) -> Option<Self> {
        let key_id = from_hex(api::key_id(api_key)?)?;
        Some(Self::new(key_id, &Sha256::digest(api_key), now))
    }

    pub fn by_operator(secret: &[u8], now: DateTime<Utc>) -> Self {
        Self::new([0; KEY_ID_BYTES], secret, now)
    }

    fn new(key_id: [u8; KEY_ID_BYTES], key: &[u8], now: DateTime<Utc>) -> Self {
        let last_day = (now.timestamp() / DAY_SECONDS + Self::VALID_DAYS) as u16;
        // The random part lets a new code be made when the hub has stopped taking this one.
        let signed = [&key_id[..], &last_day.to_be_bytes(), &fastrand::u16(..).to_be_bytes()].concat();
        let tag = mac(key, &signed).finalize().into_bytes();
        let mut code = [0; CODE_BYTES];
        code[..SIGNED_BYTES].copy_from_slice(&signed);
        code[SIGNED_BYTES..].copy_from_slice(&tag[..CODE_BYTES - SIGNED_BYTES]);
        Self(code)
    }

    pub fn parse(text: &str) -> Option<Self> {
        from_hex(text.trim()).map(Self)
    }

    pub fn key_id(&self) -> String {
        HEX.encode(&self.0[..KEY_ID_BYTES])
    }

    pub fn has_expired(&self, now: DateTime<Utc>) -> bool {
        let last_day = u16::from_be_bytes([self.0[KEY_ID_BYTES], self.0[KEY_ID_BYTES + 1]]);
        now.timestamp() / DAY_SECONDS > last_day.into()
    }

    pub fn is_signed_with(&self, key: &[u8]) -> bool {
        let (signed, tag) = self.0.split_at(SIGNED_BYTES);
        mac(key, signed).verify_truncated_left(tag).is_ok()
    }
}

impl fmt::Display for InvitationCode {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&HEX.encode(&self.0))
    }
}

/// HMAC pads its key with zeros, and none of ours is longer than a block.
fn mac(key: &[u8], signed: &[u8]) -> Hmac<Sha256> {
    let mut block = [0; 64];
    for (place, byte) in block.iter_mut().zip(key) {
        *place = *byte;
    }
    Hmac::<Sha256>::new(&block.into()).chain_update("ocean-chat invitation").chain_update(signed)
}

fn from_hex<const BYTES: usize>(text: &str) -> Option<[u8; BYTES]> {
    HEX.decode(text.as_bytes()).ok()?.try_into().ok()
}

#[cfg(test)]
mod tests {
    use chrono::TimeDelta;

    use super::*;

    #[test]
    fn a_code_holds_for_two_weeks_and_not_with_any_byte_changed() {
        let key = "sk_live_0123456789ab_secret";
        let made = DateTime::parse_from_rfc3339("2027-01-04T23:59:00Z").unwrap().to_utc();
        let code = InvitationCode::by_member(key, made).unwrap();
        assert_eq!(InvitationCode::parse(&format!(" {} ", code.to_string().to_uppercase())), Some(code));
        assert_eq!(code.key_id(), "0123456789ab");
        assert!(code.is_signed_with(&Sha256::digest(key)));
        assert_eq!([14, 15].map(|days| code.has_expired(made + TimeDelta::days(days))), [false, true]);
        for index in 0..CODE_BYTES {
            let mut altered = code;
            altered.0[index] ^= 1;
            assert!(!altered.is_signed_with(&Sha256::digest(key)));
        }
    }
}
