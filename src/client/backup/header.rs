//! The header of an encrypted backup, and the key that it gives with a passphrase.
//!
//! `docs/reference/backups.md` has the layout. Its checksum shows damage without a key, and its verifier then shows
//! a wrong passphrase, so the two are never confused. What stops forgery is that every chunk authenticates it.

use std::io;

use argon2::{Algorithm, Argon2, Params, Version};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use super::Passphrase;

pub const MAGIC: &[u8] = b"ocean-chat-encrypted";
pub const LENGTH: usize = 120;
const VERSION: u8 = 1;
const CHECKSUM_LENGTH: usize = 32;

/// The second recommendation of RFC 9106, which a small machine can afford too.
const USUAL_COST: Cost = Cost { memory_kib: 64 * 1024, passes: 3, lanes: 4 };
/// A file chooses its own cost, and must not be able to take all the memory or hours of work.
const HIGHEST_COST: Cost = Cost { memory_kib: 1024 * 1024, passes: 10, lanes: 16 };

struct Cost {
    memory_kib: u32,
    passes: u32,
    lanes: u32,
}

impl Cost {
    fn params(&self) -> Option<Params> {
        let is_affordable = self.memory_kib <= HIGHEST_COST.memory_kib
            && self.passes <= HIGHEST_COST.passes
            && self.lanes <= HIGHEST_COST.lanes;
        if !is_affordable {
            return None;
        }
        Params::new(self.memory_kib, self.passes, self.lanes, None).ok()
    }
}

pub enum Refusal {
    Damaged,
    UnknownVersion,
    AbsurdCost,
}

pub struct Header {
    cost: Cost,
    salt: [u8; 16],
    nonce: [u8; 7],
    verifier: [u8; 32],
}

/// All that the chunks of one backup are encrypted with.
pub struct StreamKey {
    pub key: [u8; 32],
    pub nonce: [u8; 7],
    pub header: Vec<u8>,
}

impl StreamKey {
    /// For a new backup. The salt is new too, so no two backups share a key.
    pub fn generate(passphrase: &Passphrase) -> io::Result<Self> {
        let mut header = Header {
            cost: USUAL_COST,
            salt: crate::random::bytes()?,
            nonce: crate::random::bytes()?,
            verifier: [0; 32],
        };
        let [key, verifier] = header.derive(passphrase)?;
        header.verifier = verifier;
        Ok(header.with_key(key))
    }
}

impl Header {
    /// The checksum comes first, so that a damaged version is not taken for a newer one.
    pub fn parse(bytes: &[u8]) -> Result<Self, Refusal> {
        let (mut fields, checksum) = bytes.split_at_checked(LENGTH - CHECKSUM_LENGTH).ok_or(Refusal::Damaged)?;
        if Sha256::digest(fields)[..] != *checksum {
            return Err(Refusal::Damaged);
        }
        take::<{ MAGIC.len() }>(&mut fields)?;
        if take(&mut fields)? != [VERSION] {
            return Err(Refusal::UnknownVersion);
        }
        let memory_kib = u32::from_be_bytes(take(&mut fields)?);
        let passes = u32::from_be_bytes(take(&mut fields)?);
        let lanes = u32::from_be_bytes(take(&mut fields)?);
        let cost = Cost { memory_kib, passes, lanes };
        cost.params().ok_or(Refusal::AbsurdCost)?;
        Ok(Self { cost, salt: take(&mut fields)?, nonce: take(&mut fields)?, verifier: take(&mut fields)? })
    }

    /// Nothing if the passphrase is wrong.
    pub fn unlock(&self, passphrase: &Passphrase) -> io::Result<Option<StreamKey>> {
        let [key, verifier] = self.derive(passphrase)?;
        let is_right = bool::from(verifier.ct_eq(&self.verifier));
        Ok(is_right.then(|| self.with_key(key)))
    }

    /// The key and the verifier, which are the two halves of one output.
    fn derive(&self, passphrase: &Passphrase) -> io::Result<[[u8; 32]; 2]> {
        let params = self.cost.params().ok_or(io::ErrorKind::InvalidInput)?;
        let mut halves = [[0; 32]; 2];
        Argon2::new(Algorithm::Argon2id, Version::V0x13, params)
            .hash_password_into(passphrase.as_bytes(), &self.salt, halves.as_flattened_mut())
            .map_err(io::Error::other)?;
        Ok(halves)
    }

    fn with_key(&self, key: [u8; 32]) -> StreamKey {
        StreamKey { key, nonce: self.nonce, header: self.to_bytes() }
    }

    fn to_bytes(&self) -> Vec<u8> {
        let cost = [self.cost.memory_kib, self.cost.passes, self.cost.lanes].map(u32::to_be_bytes);
        let mut bytes = [MAGIC, &[VERSION], cost.as_flattened(), &self.salt, &self.nonce, &self.verifier].concat();
        bytes.extend(Sha256::digest(&bytes));
        bytes
    }
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], Refusal> {
    let (field, rest) = bytes.split_first_chunk().ok_or(Refusal::Damaged)?;
    *bytes = rest;
    Ok(*field)
}
