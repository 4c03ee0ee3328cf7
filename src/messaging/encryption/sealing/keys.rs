//! A profile's three keys: the identity, which signs, and the fallback and rotating keys, which open.

use ed25519_dalek::{Signature, Signer, SigningKey, VerifyingKey};
use hkdf::Hkdf;
use hpke::kem::XWing;
use hpke::{Deserializable, Kem};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256, Sha512};
use zeroize::Zeroizing;

use super::transcript;
use crate::time::Time;

pub(super) const SIGNATURE_BYTES: usize = 64;
const PERIOD_SECONDS: i64 = 10 * 24 * 3600;
/// Bounds the work that the period in a forged envelope can cause.
const MOST_PERIODS_AHEAD: u32 = 400;

pub(super) type PrivateKey = <XWing as Kem>::PrivateKey;
pub(super) type PublicKey = <XWing as Kem>::PublicKey;
type Seed = Zeroizing<[u8; 32]>;

/// Ten days, counted from 1970. Each has its own rotating key.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Period(pub u32);

impl Period {
    /// Stands for the fallback key in an envelope, and for no card at all in a letter.
    pub const NONE: Self = Self(0);

    pub fn at(time: Time) -> Self {
        Self(u32::try_from(time.timestamp() / PERIOD_SECONDS).unwrap_or(0).max(1))
    }
}

/// An Ed25519 public key.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct IdentityKey(pub [u8; 32]);

impl IdentityKey {
    /// Strict verification also refuses the weak keys for which one signature fits every text.
    pub(super) fn has_signed(&self, transcript: &[u8], signature: &[u8; SIGNATURE_BYTES]) -> bool {
        let signature = Signature::from_bytes(signature);
        VerifyingKey::from_bytes(&self.0).is_ok_and(|key| key.verify_strict(transcript, &signature).is_ok())
    }
}

/// Has no `Debug` and no `Serialize`, so that it cannot reach a log, an event or JSON.
pub struct Secrets {
    identity: SigningKey,
    fallback: Seed,
    /// The first period whose key is not destroyed. Every later seed follows from its seed, and no earlier one does.
    oldest: Period,
    seed: Seed,
}

impl Secrets {
    /// From three independent seeds: the identity's, the fallback key's and that of the period `oldest`.
    pub fn new(seeds: &[[u8; 32]; 3], oldest: Period) -> Self {
        let [identity, fallback, seed] = seeds;
        Self { identity: SigningKey::from_bytes(identity), fallback: (*fallback).into(), oldest, seed: (*seed).into() }
    }

    /// What [`Secrets::new`] takes.
    pub fn expose(&self) -> (Zeroizing<[[u8; 32]; 3]>, Period) {
        (Zeroizing::new([*self.identity.as_bytes(), *self.fallback, *self.seed]), self.oldest)
    }

    pub fn identity(&self) -> IdentityKey {
        IdentityKey(self.identity.verifying_key().to_bytes())
    }

    /// The period whose key belongs on a card. A clock that is put back cannot bring back a destroyed one.
    pub fn current(&self, now: Time) -> Period {
        Period::at(now).max(self.oldest)
    }

    /// Whether a key expired a whole period ago.
    pub fn has_spent_keys(&self, now: Time) -> bool {
        self.oldest.0.saturating_add(1) < Period::at(now).0
    }

    pub fn destroy_spent_keys(&mut self, now: Time) {
        while self.has_spent_keys(now) {
            self.seed = next_seed(&self.seed);
            self.oldest.0 += 1;
        }
    }

    pub(super) fn sign(&self, transcript: &[u8]) -> [u8; SIGNATURE_BYTES] {
        self.identity.sign(transcript).to_bytes()
    }

    /// `None` for a key that is destroyed, or that lies years ahead.
    pub(super) fn private_key(&self, period: Period, now: Time) -> Option<PrivateKey> {
        if period == Period::NONE {
            return PrivateKey::from_bytes(&*self.fallback).ok();
        }
        if period < self.oldest || period.0 > self.current(now).0.saturating_add(MOST_PERIODS_AHEAD) {
            return None;
        }
        let mut seed = self.seed.clone();
        for _ in self.oldest.0..period.0 {
            seed = next_seed(&seed);
        }
        PrivateKey::from_bytes(&*derive(&seed, b"ocean-chat rotating key v1")).ok()
    }
}

fn next_seed(seed: &Seed) -> Seed {
    derive(seed, b"ocean-chat next seed v1")
}

#[expect(clippy::expect_used, reason = "HKDF refuses only an output of thousands of bytes")]
fn derive(seed: &Seed, label: &[u8]) -> Seed {
    let mut derived = Seed::default();
    Hkdf::<Sha256>::new(None, &**seed).expand(label, &mut *derived).expect("32 bytes");
    derived
}

/// Twelve groups of five digits, the same whichever side asks.
pub fn safety_number(one: &IdentityKey, other: &IdentityKey) -> String {
    let lower = one.0.min(other.0);
    let higher = one.0.max(other.0);
    let digest = Sha512::digest(transcript(&[b"ocean-chat safety number v1", &lower, &higher]));
    let mut groups = Vec::new();
    for bytes in digest.chunks_exact(5) {
        let number = bytes.iter().fold(0u64, |number, byte| number << 8 | u64::from(*byte));
        groups.push(format!("{:05}", number % 100_000));
    }
    groups.join(" ")
}
