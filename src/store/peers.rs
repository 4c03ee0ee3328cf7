//! The addresses that this profile has dealt with.

use super::Db;
use super::columns::time;
use super::damage::salvage;
use crate::chat::{Position, Time};
use crate::error::Result;
use crate::wire::OpenId;

#[derive(Debug, Clone)]
pub struct Peer {
    pub address: OpenId,
    pub claimed_name: Option<String>,
    pub blocked: bool,
    pub muted: bool,
    pub pinned: bool,
    pub written_to: bool,
    /// Their request was ignored, and they have not written since.
    pub ignored: bool,
    /// They have or had a deal with the user, and so are no request.
    pub has_deal: bool,
    pub unread: u32,
    pub active_threads: u32,
    pub last_message: Position,
    /// The start of its latest draft.
    pub draft: Option<String>,
}

impl Db<'_> {
    pub(super) fn peer_key(&self, address: &OpenId) -> Result<Option<i64>> {
        self.value("SELECT key FROM peers WHERE openid = ?", [address])
    }

    pub(super) fn peer_keys(&self, addresses: &[OpenId]) -> Result<Vec<i64>> {
        addresses.iter().filter_map(|address| self.peer_key(address).transpose()).collect()
    }

    pub(super) fn ensure_peer(&self, address: &OpenId) -> Result<i64> {
        self.peer_key(address)?.map_or_else(|| self.insert("INSERT INTO peers (openid) VALUES (?)", [address]), Ok)
    }

    pub fn peers(&self) -> Result<Vec<Peer>> {
        self.peers_where("TRUE", [])
    }

    pub fn peer(&self, address: &OpenId) -> Result<Option<Peer>> {
        Ok(self.peers_where("openid = ?", [address])?.pop())
    }

    fn peers_where(&self, condition: &str, params: impl rusqlite::Params) -> Result<Vec<Peer>> {
        let sql = format!(
            "SELECT openid, claimed_name, blocked, written_to, unread, last_message,
                    (SELECT count(*) FROM threads WHERE peer = p.key AND status = 'active'),
                    (SELECT substr(text, 1, 80) FROM drafts WHERE peer = p.key ORDER BY saved_at DESC),
                    last_message <= ignored_through, muted, pinned, EXISTS (SELECT 1 FROM deals WHERE peer = p.key)
             FROM peers p WHERE {condition}"
        );
        self.all(&sql, params, |row| {
            Ok(Peer {
                address: OpenId::new(salvage::<String>(row, 0).unwrap_or_default()),
                claimed_name: salvage(row, 1),
                blocked: row.get(2)?,
                written_to: row.get(3)?,
                unread: row.get(4)?,
                last_message: row.get(5)?,
                active_threads: row.get(6)?,
                draft: salvage(row, 7),
                ignored: row.get(8)?,
                muted: row.get(9)?,
                pinned: row.get(10)?,
                has_deal: row.get(11)?,
            })
        })
    }

    pub fn is_blocked(&self, address: &OpenId) -> Result<bool> {
        Ok(self.value("SELECT blocked FROM peers WHERE openid = ?", [address])?.unwrap_or(false))
    }

    pub fn set_blocked(&self, address: &OpenId, blocked: bool) -> Result<()> {
        self.run("UPDATE peers SET blocked = ? WHERE key = ?", (blocked, self.ensure_peer(address)?))?;
        Ok(())
    }

    pub fn set_muted(&self, address: &OpenId, muted: bool) -> Result<()> {
        self.run("UPDATE peers SET muted = ? WHERE key = ?", (muted, self.ensure_peer(address)?))?;
        Ok(())
    }

    pub fn set_pinned(&self, address: &OpenId, pinned: bool) -> Result<()> {
        self.run("UPDATE peers SET pinned = ? WHERE key = ?", (pinned, self.ensure_peer(address)?))?;
        Ok(())
    }

    pub fn first_unread(&self, addresses: &[OpenId]) -> Result<Option<Position>> {
        let sql = "SELECT min(position) FROM messages INDEXED BY unread_messages WHERE unread AND peer = ?";
        let firsts: Result<Vec<Option<Position>>> =
            self.peer_keys(addresses)?.into_iter().map(|peer| self.value(sql, [peer])).collect();
        Ok(firsts?.into_iter().flatten().min())
    }

    pub fn ignore(&self, address: &OpenId) -> Result<()> {
        let peer = self.ensure_peer(address)?;
        self.run("UPDATE messages INDEXED BY unread_messages SET unread = 0 WHERE unread AND peer = ?", [peer])?;
        self.run("UPDATE peers SET ignored_through = last_message WHERE key = ?", [peer])?;
        Ok(())
    }

    pub fn set_claimed_name(&self, address: &OpenId, name: &str) -> Result<()> {
        self.run("UPDATE peers SET claimed_name = ? WHERE key = ?", (name, self.ensure_peer(address)?))?;
        Ok(())
    }

    pub fn set_written_to(&self, address: &OpenId) -> Result<()> {
        self.run("UPDATE peers SET written_to = 1 WHERE key = ?", [self.ensure_peer(address)?])?;
        Ok(())
    }

    /// Each address with a message after `position`, and when its last one was.
    pub fn last_contacts_after(&self, position: Position) -> Result<Vec<(OpenId, Time)>> {
        let sql = "SELECT openid, at FROM peers CROSS JOIN messages ON position = last_message WHERE last_message > ?";
        self.all(sql, [position], |row| Ok((row.get(0)?, time(salvage(row, 1).unwrap_or_default()))))
    }

    /// Records that the peer is being told about an unsupported protocol, unless it was told of this one
    /// since `since`, or of `most` others.
    pub fn claim_protocol_notice(&self, address: &OpenId, protocol: &str, since: Time, most: u32) -> Result<bool> {
        self.run("DELETE FROM protocol_notices WHERE peer = ? AND at <= ?", (address, since.timestamp_millis()))?;
        let sql = "INSERT OR IGNORE INTO protocol_notices
                   SELECT ?1, ?2, ?3 WHERE (SELECT count(*) FROM protocol_notices WHERE peer = ?1) < ?4";
        Ok(self.run(sql, (address, protocol, self.now.timestamp_millis(), most))? > 0)
    }
}
