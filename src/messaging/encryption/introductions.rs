//! Keys that pass through a third party, and statements that do: what a group needs of encryption.

use super::rules::Signer;
use super::sealing::{self, Card, IdentityKey};
use super::{Security, keyring, trust, wire};
use crate::error::Result;
use crate::oceanbus::OpenId;
use crate::profile::Context;
use crate::profile::database::Db;

/// An address's public keys, in base64url.
pub struct Introduction {
    pub identity: String,
    pub card: String,
}

/// `None` unless something for the address would be sealed at once.
pub fn introduction(db: &Db, address: &OpenId) -> Result<Option<Introduction>> {
    let peer = db.peer_keys(address)?;
    let is_usable = matches!(Security::of(&peer), Security::Encrypted | Security::Verified);
    let card = peer.card.filter(|_| is_usable);
    Ok(card.map(|card| Introduction { identity: wire::encode(&card.identity.0), card: wire::encode(&card.to_bytes()) }))
}

/// Pins the identity if the address has none yet, and keeps the card if it is of the pinned one.
pub fn pin_introduced(db: &Db, address: &OpenId, identity: &str, card: Option<&str>) -> Result<()> {
    let Some(identity) = decode_identity(identity) else { return Ok(()) };
    let mut peer = db.peer_keys(address)?;
    let before = trust::Standing::of(&peer);
    let is_first = peer.identity.is_none() && peer.meet(identity, 0) == Signer::First;
    let card = card.and_then(|card| Card::verify(&wire::decode(card)?, address));
    let card = card.filter(|card| Some(card.identity) == peer.identity);
    if !is_first && card.is_none() {
        return Ok(());
    }
    peer.notes.is_introduced |= is_first;
    if let Some(card) = card {
        peer.take_card(card, db.now);
    }
    before.announce_change(db, &peer)?;
    db.save_peer_keys(&mut peer)
}

pub fn pinned_identity(db: &Db, address: &OpenId) -> Result<Option<String>> {
    Ok(db.peer_keys(address)?.identity.map(|identity| wire::encode(&identity.0)))
}

pub fn own_identity(cx: &Context) -> Result<String> {
    Ok(wire::encode(&keyring::identity_key(cx)?))
}

/// Our signature, in base64url. The label keeps one kind of statement from passing for another.
pub fn sign_statement(cx: &Context, label: &str, statement: &str) -> Result<String> {
    Ok(wire::encode(&sealing::sign_statement(&keyring::secrets(cx)?, label, statement)))
}

pub fn is_signed_by(identity: &str, label: &str, statement: &str, signature: &str) -> bool {
    let signature = wire::decode(signature).and_then(|bytes| bytes.try_into().ok());
    let both = decode_identity(identity).zip(signature);
    both.is_some_and(|(identity, signature)| sealing::is_signed_by(&identity, label, statement, &signature))
}

fn decode_identity(identity: &str) -> Option<IdentityKey> {
    Some(IdentityKey(wire::decode(identity)?.try_into().ok()?))
}
