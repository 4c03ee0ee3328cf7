//! All the cryptography between two people: keys, cards and envelopes. It has no I/O and no clock, and keeps no state
//! from one message to the next. `docs/reference/envelopes.md` is its specification.

mod card;
mod envelope;
mod keys;
#[cfg(test)]
mod tests;

pub use card::Card;
pub use envelope::{Opened, Opener, Unopened, seal, sign};
pub use keys::{IdentityKey, Period, Secrets, safety_number};

pub fn sign_statement(secrets: &Secrets, label: &str, statement: &str) -> [u8; keys::SIGNATURE_BYTES] {
    secrets.sign(&transcript(&[label.as_bytes(), statement.as_bytes()]))
}

pub fn is_signed_by(key: &IdentityKey, label: &str, statement: &str, signature: &[u8; keys::SIGNATURE_BYTES]) -> bool {
    key.has_signed(&transcript(&[label.as_bytes(), statement.as_bytes()]), signature)
}

/// The bytes that a signature covers. Each part has its length in front, so that no two lists give the same bytes.
fn transcript(parts: &[&[u8]]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for part in parts {
        bytes.extend((part.len() as u64).to_be_bytes());
        bytes.extend(*part);
    }
    bytes
}
