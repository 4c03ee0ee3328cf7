//! Unsent text: one draft for each conversation and thread.

use super::Db;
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
    /// A person's drafts, the latest first.
    pub fn drafts(&self, addresses: &[OpenId]) -> Result<Vec<Draft>> {
        let mut drafts = Vec::new();
        for peer in self.peer_keys(addresses)? {
            drafts.extend(self.all(
                "SELECT saved_at, nullif(thread, 0), text FROM drafts WHERE peer = ?",
                [peer],
                |row| {
                    Ok((
                        row.get::<_, i64>(0)?,
                        Draft { thread: row.get(1)?, text: salvage(row, 2).unwrap_or_default() },
                    ))
                },
            )?);
        }
        drafts.sort_by_key(|(saved_at, _)| -saved_at);
        Ok(drafts.into_iter().map(|(_, draft)| draft).collect())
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
