//! Unsent text: one draft for each conversation and thread.

use super::Db;
use super::columns::Json;
use super::damage::salvage;
use crate::chat::ThreadKey;
use crate::error::Result;
use crate::wire::OpenId;

#[derive(Debug, Clone, PartialEq)]
pub struct Draft {
    pub thread: Option<ThreadKey>,
    pub text: String,
}

impl Db<'_> {
    /// A person's drafts with the address that each was saved under, the latest first.
    pub fn drafts(&self, addresses: &[OpenId]) -> Result<Vec<(OpenId, Draft)>> {
        let sql = "SELECT openid, nullif(thread, 0), text FROM drafts JOIN peers ON key = peer
                   WHERE openid IN (SELECT value FROM json_each(?)) ORDER BY saved_at DESC";
        self.all(sql, [Json(addresses)], |row| {
            Ok((row.get(0)?, Draft { thread: row.get(1)?, text: salvage(row, 2).unwrap_or_default() }))
        })
    }

    /// Empty text removes the draft.
    pub fn save_draft(&self, addresses: &[OpenId], draft: &Draft) -> Result<()> {
        let thread = draft.thread.unwrap_or_default();
        for peer in self.peer_keys(addresses)? {
            self.run("DELETE FROM drafts WHERE peer = ? AND thread = ?", (peer, thread))?;
        }
        if let Some(address) = addresses.first().filter(|_| !draft.text.is_empty()) {
            let row = (self.ensure_peer(address)?, thread, self.now.timestamp_millis(), &draft.text);
            self.run("INSERT INTO drafts VALUES (?, ?, ?, ?)", row)?;
        }
        Ok(())
    }
}
