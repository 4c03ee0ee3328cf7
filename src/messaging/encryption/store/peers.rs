//! What is known of each address's keys.

use rusqlite::Row;
use rusqlite::types::ValueRef;

use crate::error::Result;
use crate::messaging::encryption::rules::{Hold, PeerKeys};
use crate::messaging::encryption::sealing::{Card, IdentityKey};
use crate::oceanbus::OpenId;
use crate::profile::database::Db;
use crate::profile::database::columns::Json;
use crate::profile::database::damage::salvage;

/// An address to which a letter is due.
pub struct DuePeer {
    pub address: OpenId,
    /// It has our card already, or we have written to it.
    pub may_have_card: bool,
}

fn read(address: &OpenId, row: &Row) -> rusqlite::Result<PeerKeys> {
    let identity = identity_in(row, 0)?;
    let new_identity = identity_in(row, 1)?;
    let card_in = |column, identity| {
        let card = Card::from_verified(row.get_ref(column).ok()?.as_blob().ok()?)?;
        (Some(card.identity) == identity).then_some(card)
    };
    let (channel, notes) = salvage(row, 5).map(|Json(both)| both).unwrap_or_default();
    Ok(PeerKeys {
        address: address.clone(),
        identity,
        card: card_in(6, identity),
        new_identity,
        new_card: card_in(7, new_identity),
        is_verified: salvage(row, 2).unwrap_or_default(),
        allows_clear: salvage(row, 3).unwrap_or_default(),
        is_addressed: salvage(row, 4).unwrap_or_default(),
        channel,
        notes,
    })
}

fn address_in(row: &Row) -> OpenId {
    OpenId::new(salvage::<String>(row, 0).unwrap_or_default())
}

/// A damaged pin stays a pin, which nobody's signature fits.
fn identity_in(row: &Row, column: usize) -> rusqlite::Result<Option<IdentityKey>> {
    let is_set = row.get_ref(column)? != ValueRef::Null;
    Ok(is_set.then(|| IdentityKey(salvage(row, column).unwrap_or_default())))
}

impl Db<'_> {
    pub(in crate::messaging::encryption) fn peer_keys(&self, address: &OpenId) -> Result<PeerKeys> {
        let sql = "SELECT identity, new_identity, verified, allows_clear, addressed, notes, card, new_card
                   FROM peer_keys WHERE address = ?";
        Ok(self.one(sql, [address], |row| read(address, row))?.unwrap_or_else(|| PeerKeys::unknown(address)))
    }

    /// Also works out when a letter is next due.
    pub(in crate::messaging::encryption) fn save_peer_keys(&self, peer: &mut PeerKeys) -> Result<()> {
        let due_at = peer.schedule(self.now.timestamp_millis());
        let waits_for = match peer.hold() {
            Some(Hold::NewKey) => Some("decision"),
            Some(Hold::Card) => Some("card"),
            None => (peer.reads_envelopes() && peer.card.is_none()).then_some("first_card"),
        };
        let row = (
            &peer.address,
            peer.identity.map(|key| key.0),
            peer.new_identity.map(|key| key.0),
            peer.is_verified,
            peer.allows_clear,
            peer.is_addressed,
            waits_for,
            peer.notes.sealed_to.is_some(),
            due_at,
            Json((&peer.channel, &peer.notes)),
            peer.card.as_ref().map(Card::to_bytes),
            peer.new_card.as_ref().map(Card::to_bytes),
        );
        self.run("INSERT OR REPLACE INTO peer_keys VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)?;
        Ok(())
    }

    /// Leaves out those that are blocked, or for whom a letter already waits. The longest overdue comes first.
    pub(in crate::messaging::encryption) fn due_peers(&self) -> Result<Vec<DuePeer>> {
        let sql = "SELECT k.address, k.addressed OR k.has_our_card
                   FROM peer_keys k LEFT JOIN peers p ON p.openid = k.address
                   WHERE k.due_at <= ? AND p.blocked IS NOT 1 AND NOT EXISTS (
                       SELECT 1 FROM outbox WHERE to_openid = k.address AND failure IS NULL AND handling = 'upkeep')
                   ORDER BY k.due_at";
        self.all(sql, [self.now.timestamp_millis()], |row| {
            Ok(DuePeer { address: address_in(row), may_have_card: salvage(row, 1).unwrap_or_default() })
        })
    }

    pub(in crate::messaging::encryption) fn put_off_upkeep(&self, address: &OpenId, until: i64) -> Result<()> {
        self.run("UPDATE peer_keys SET due_at = ? WHERE address = ?", (until, address))?;
        Ok(())
    }

    pub(in crate::messaging::encryption) fn addresses_with_keys(&self) -> Result<Vec<OpenId>> {
        self.all("SELECT address FROM peer_keys", [], |row| Ok(address_in(row)))
    }

    pub(in crate::messaging::encryption) fn addresses_with_new_identity(&self) -> Result<Vec<OpenId>> {
        self.all("SELECT address FROM peer_keys WHERE waits_for = 'decision'", [], |row| Ok(address_in(row)))
    }
}
