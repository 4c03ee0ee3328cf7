//! An envelope: a letter that is signed, and then sealed with HPKE (RFC 9180) in base mode.
//!
//! ```text
//! sealed:  1 | recipient hint (4) | period (4) | encapsulated key (1120) | HPKE(sender (32) | signature (64) | letter)
//! signed:  2 | length (2) | recipient's address | sender (32) | signature (64) | letter
//! ```
//!
//! The signed form carries a card to someone whose own card is not known yet.

use std::collections::BTreeMap;

use hpke::aead::ChaCha20Poly1305;
use hpke::kdf::HkdfSha256;
use hpke::kem::XWing;
use hpke::{Deserializable, Kem, OpModeR, OpModeS, Serializable};

use super::card::Card;
use super::keys::{IdentityKey, Period, PrivateKey, SIGNATURE_BYTES, Secrets};
use super::transcript;
use crate::oceanbus::OpenId;
use crate::time::Time;

const SEALED: u8 = 1;
const SIGNED: u8 = 2;
const SEALED_LABEL: &[u8] = b"ocean-chat sealed v1";
const SIGNED_LABEL: &[u8] = b"ocean-chat signed v1";
const HPKE_LABEL: &[u8] = b"ocean-chat envelope v1";
const HEADER_BYTES: usize = 9;
const ENCAPSULATED_KEY_BYTES: usize = 1120;
/// The smallest keeps a receipt within a server's 2,000 units. Past the largest, a letter is padded to a multiple of it.
const SIZE_CLASSES: [usize; 5] = [192, 512, 1024, 2048, 4096];

/// A letter whose signature is good.
#[derive(Debug, Clone, PartialEq)]
pub struct Opened {
    pub sender: IdentityKey,
    /// For one that was only signed: the address that it is meant for, which the caller has to know as its own.
    pub signed_for: Option<OpenId>,
    pub letter: Vec<u8>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Unopened {
    /// It was changed or cut, or its key is destroyed.
    Damaged,
    /// It names another identity as its recipient, by these first bytes.
    ForAnother([u8; 4]),
    /// It is whole, but was not signed by a sender at that address for this recipient.
    Forged,
}

/// `letter` is JSON, so spaces pad it. `None` if the card's key is unusable.
pub fn seal(secrets: &Secrets, from: &OpenId, to: &Card, letter: &[u8], now: Time) -> Option<Vec<u8>> {
    let mut padded = letter.to_vec();
    padded.resize(size_class(letter.len()), b' ');
    let plaintext = signed(secrets, SEALED_LABEL, from, &to.identity.0, &padded);

    let (period, key) = to.key_at(now)?;
    let header = [&[SEALED][..], &to.identity.hint(), &period.0.to_be_bytes()].concat();
    let info = [HPKE_LABEL, &header].concat();
    let (encapsulated, ciphertext) =
        hpke::single_shot_seal::<ChaCha20Poly1305, HkdfSha256, XWing>(&OpModeS::Base, &key, &info, &plaintext, &[])
            .ok()?;
    Some([&header[..], &encapsulated.to_bytes(), &ciphertext].concat())
}

/// `None` if the address is too long to be one.
pub fn sign(secrets: &Secrets, from: &OpenId, to: &OpenId, letter: &[u8]) -> Option<Vec<u8>> {
    let to = to.as_str().as_bytes();
    let length = u16::try_from(to.len()).ok()?.to_be_bytes();
    Some([&[SIGNED][..], &length, to, &signed(secrets, SIGNED_LABEL, from, to, letter)].concat())
}

/// Opens envelopes, and derives each private key once.
pub struct Opener<'a> {
    secrets: &'a Secrets,
    now: Time,
    keys: BTreeMap<Period, Option<PrivateKey>>,
}

impl<'a> Opener<'a> {
    pub fn new(secrets: &'a Secrets, now: Time) -> Self {
        Self { secrets, now, keys: BTreeMap::new() }
    }

    /// `from` is the address that the server gives as the sender's.
    pub fn open(&mut self, from: &OpenId, envelope: &[u8]) -> Result<Opened, Unopened> {
        match envelope.split_first() {
            Some((&SEALED, _)) => {
                let plaintext = self.decrypt(envelope)?;
                verified(SEALED_LABEL, from, &self.secrets.identity().0, &plaintext).ok_or(Unopened::Forged)
            }
            // Nothing tells a damaged signature from a false one here.
            Some((&SIGNED, rest)) => read_signed(from, rest).ok_or(Unopened::Damaged),
            _ => Err(Unopened::Damaged),
        }
    }

    fn decrypt(&mut self, envelope: &[u8]) -> Result<Vec<u8>, Unopened> {
        let (header, rest) = envelope.split_first_chunk::<HEADER_BYTES>().ok_or(Unopened::Damaged)?;
        let [_, a, b, c, d, period @ ..] = *header;
        if [a, b, c, d] != self.secrets.identity().hint() {
            return Err(Unopened::ForAnother([a, b, c, d]));
        }
        let period = Period(u32::from_be_bytes(period));
        let key = self.keys.entry(period).or_insert_with(|| self.secrets.private_key(period, self.now));
        let key = key.as_ref().ok_or(Unopened::Damaged)?;

        let (encapsulated, ciphertext) = rest.split_at_checked(ENCAPSULATED_KEY_BYTES).ok_or(Unopened::Damaged)?;
        let encapsulated = <XWing as Kem>::EncappedKey::from_bytes(encapsulated).or(Err(Unopened::Damaged))?;
        let info = [HPKE_LABEL, header].concat();
        let mode = OpModeR::Base;
        hpke::single_shot_open::<ChaCha20Poly1305, HkdfSha256, XWing>(&mode, key, &encapsulated, &info, ciphertext, &[])
            .or(Err(Unopened::Damaged))
    }
}

impl IdentityKey {
    /// Lets a recipient tell an envelope for other keys from a damaged one.
    pub fn hint(&self) -> [u8; 4] {
        let [a, b, c, d, ..] = self.0;
        [a, b, c, d]
    }
}

fn read_signed(from: &OpenId, envelope: &[u8]) -> Option<Opened> {
    let (length, rest) = envelope.split_first_chunk()?;
    let (to, rest) = rest.split_at_checked(u16::from_be_bytes(*length).into())?;
    let opened = verified(SIGNED_LABEL, from, to, rest)?;
    Some(Opened { signed_for: Some(OpenId::new(str::from_utf8(to).ok()?)), ..opened })
}

/// `sender | signature | letter`. Naming both ends keeps a letter from being reflected, or passed on to a third.
fn signed(secrets: &Secrets, label: &[u8], from: &OpenId, recipient: &[u8], letter: &[u8]) -> Vec<u8> {
    let sender = secrets.identity().0;
    let signature = secrets.sign(&transcript(&[label, &sender, from.as_str().as_bytes(), recipient, letter]));
    [&sender[..], &signature, letter].concat()
}

fn verified(label: &[u8], from: &OpenId, recipient: &[u8], bytes: &[u8]) -> Option<Opened> {
    let (sender, rest) = bytes.split_first_chunk()?;
    let (signature, letter) = rest.split_first_chunk::<SIGNATURE_BYTES>()?;
    let sender = IdentityKey(*sender);
    let covered = transcript(&[label, &sender.0, from.as_str().as_bytes(), recipient, letter]);
    sender.has_signed(&covered, signature).then(|| Opened { sender, signed_for: None, letter: letter.to_vec() })
}

fn size_class(length: usize) -> usize {
    let [.., largest] = SIZE_CLASSES;
    SIZE_CLASSES.into_iter().find(|class| length <= *class).unwrap_or(length.next_multiple_of(largest))
}
