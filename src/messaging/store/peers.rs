//! The addresses that this profile has dealt with.

use std::collections::HashMap;

use crate::error::Result;
use crate::messaging::model::Peer;
use crate::oceanbus::OpenId;
use crate::profile::database::Db;
use crate::profile::database::damage::salvage;
use crate::time::Time;

const PEERS: &str = "SELECT openid, claimed_name, blocked, written_to FROM peers";

fn read_peer(row: &rusqlite::Row) -> rusqlite::Result<(OpenId, Peer)> {
    let address = OpenId::new(salvage::<String>(row, 0).unwrap_or_default());
    Ok((address, Peer { claimed_name: salvage(row, 1), blocked: row.get(2)?, written_to: row.get(3)? }))
}

impl Db<'_> {
    pub(in crate::messaging) fn ensure_peer(&self, address: &OpenId) -> Result<i64> {
        match self.value("SELECT key FROM peers WHERE openid = ?", [address])? {
            Some(key) => Ok(key),
            None => self.insert("INSERT INTO peers (openid) VALUES (?)", [address]),
        }
    }

    pub fn peers(&self) -> Result<HashMap<OpenId, Peer>> {
        Ok(self.all(PEERS, [], read_peer)?.into_iter().collect())
    }

    pub fn peer(&self, address: &OpenId) -> Result<Option<Peer>> {
        Ok(self.one(&format!("{PEERS} WHERE openid = ?"), [address], read_peer)?.map(|(_, peer)| peer))
    }

    pub fn is_blocked(&self, address: &OpenId) -> Result<bool> {
        Ok(self.value("SELECT blocked FROM peers WHERE openid = ?", [address])?.unwrap_or(false))
    }

    pub fn set_blocked(&self, address: &OpenId, blocked: bool) -> Result<()> {
        self.run("UPDATE peers SET blocked = ? WHERE key = ?", (blocked, self.ensure_peer(address)?))?;
        Ok(())
    }

    pub fn claimed_name(&self, address: &OpenId) -> Result<Option<String>> {
        self.value("SELECT claimed_name FROM peers WHERE openid = ?", [address])
    }

    pub fn set_claimed_name(&self, address: &OpenId, name: &str) -> Result<()> {
        self.run("UPDATE peers SET claimed_name = ? WHERE key = ?", (name, self.ensure_peer(address)?))?;
        Ok(())
    }

    pub fn is_written_to(&self, address: &OpenId) -> Result<bool> {
        Ok(self.value("SELECT written_to FROM peers WHERE openid = ?", [address])?.unwrap_or(false))
    }

    pub fn set_written_to(&self, address: &OpenId) -> Result<()> {
        self.run("UPDATE peers SET written_to = 1 WHERE key = ?", [self.ensure_peer(address)?])?;
        Ok(())
    }

    /// Records that the peer is being told about an unsupported protocol, unless it was told of this one
    /// since `since`, or of `most` others.
    pub(in crate::messaging) fn claim_protocol_notice(
        &self,
        address: &OpenId,
        protocol: &str,
        since: Time,
        most: u32,
    ) -> Result<bool> {
        self.run("DELETE FROM protocol_notices WHERE peer = ? AND at <= ?", (address, since.timestamp_millis()))?;
        let sql = "INSERT OR IGNORE INTO protocol_notices SELECT ?1, ?2, ?3
                   WHERE (SELECT count(*) FROM protocol_notices WHERE peer = ?1) < ?4";
        Ok(self.run(sql, (address, protocol, self.now.timestamp_millis(), most))? > 0)
    }
}
