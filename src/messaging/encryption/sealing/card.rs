//! A card: the public keys of one address, signed by its identity.
//!
//! ```text
//! identity (32) | period (4) | fallback key (1216) | rotating key (1216) | signature (64)
//! ```

use hpke::kem::XWing;
use hpke::{Deserializable, Kem, Serializable};

use super::keys::{IdentityKey, Period, PublicKey, SIGNATURE_BYTES, Secrets};
use super::transcript;
use crate::oceanbus::OpenId;
use crate::time::Time;

const LABEL: &[u8] = b"ocean-chat card v1";
const PUBLIC_KEY_BYTES: usize = 1216;

#[derive(Debug, Clone, PartialEq)]
pub struct Card {
    pub identity: IdentityKey,
    /// The rotating key's. It expires with it.
    pub period: Period,
    fallback: Box<[u8; PUBLIC_KEY_BYTES]>,
    rotating: Box<[u8; PUBLIC_KEY_BYTES]>,
    signature: [u8; SIGNATURE_BYTES],
}

impl Card {
    pub fn issue(secrets: &Secrets, address: &OpenId, now: Time) -> Option<Self> {
        let public_key = |period| {
            let key = XWing::sk_to_pk(&secrets.private_key(period, now)?);
            key.to_bytes().to_vec().try_into().ok()
        };
        let period = secrets.current(now);
        let mut card = Self {
            identity: secrets.identity(),
            period,
            fallback: public_key(Period::NONE)?,
            rotating: public_key(period)?,
            signature: [0; SIGNATURE_BYTES],
        };
        card.signature = secrets.sign(&card.transcript(address));
        Some(card)
    }

    /// Reads a card that is said to be this address's. The address is signed, so nobody can pass off another's card.
    pub fn verify(bytes: &[u8], address: &OpenId) -> Option<Self> {
        let card = Self::from_verified(bytes)?;
        let is_signed = card.identity.has_signed(&card.transcript(address), &card.signature);
        let has_usable_keys =
            [&card.fallback, &card.rotating].iter().all(|key| PublicKey::from_bytes(&key[..]).is_ok());
        (is_signed && has_usable_keys && card.period != Period::NONE).then_some(card)
    }

    /// Reads a card that passed [`Card::verify`] before it was stored.
    pub fn from_verified(bytes: &[u8]) -> Option<Self> {
        let (identity, rest) = bytes.split_first_chunk()?;
        let (period, rest) = rest.split_first_chunk()?;
        let (fallback, rest) = rest.split_first_chunk()?;
        let (rotating, signature) = rest.split_first_chunk()?;
        Some(Self {
            identity: IdentityKey(*identity),
            period: Period(u32::from_be_bytes(*period)),
            fallback: Box::new(*fallback),
            rotating: Box::new(*rotating),
            signature: signature.try_into().ok()?,
        })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        [&self.signed_bytes()[..], &self.signature].concat()
    }

    pub fn is_expired(&self, now: Time) -> bool {
        self.period < Period::at(now)
    }

    /// Whether it replaces another card of its identity. One that was issued under a clock far ahead must not keep out
    /// all the right ones.
    pub fn supersedes(&self, other: &Self, now: Time) -> bool {
        let rank = |card: &Self| (card.period.0 <= Period::at(now).0 + 1, card.period);
        rank(self) > rank(other)
    }

    /// The key to seal to now. The rotating key is destroyed some time after it expires, and the fallback key never.
    pub(super) fn key_at(&self, now: Time) -> Option<(Period, PublicKey)> {
        let (period, key) =
            if self.is_expired(now) { (Period::NONE, &self.fallback) } else { (self.period, &self.rotating) };
        Some((period, PublicKey::from_bytes(&key[..]).ok()?))
    }

    fn signed_bytes(&self) -> Vec<u8> {
        [&self.identity.0[..], &self.period.0.to_be_bytes(), &self.fallback[..], &self.rotating[..]].concat()
    }

    fn transcript(&self, address: &OpenId) -> Vec<u8> {
        transcript(&[LABEL, address.as_str().as_bytes(), &self.signed_bytes()])
    }
}
