//! `sources.db`: what an import needs to know of the chats that a channel already has.

use std::collections::BTreeSet;

use crate::error::Result;
use crate::profile::database::Db;
use crate::profile::database::columns::time;
use crate::search::rules::{ChatId, SourceId};
use crate::time::Time;

impl Db<'_> {
    /// The chat and title of each copy of a message. Their fingerprints count up from its `likeness`.
    pub(in crate::search) fn copies(&self, source: SourceId, likeness: i64) -> Result<Vec<(ChatId, String)>> {
        let sql = "SELECT chat, title FROM passages WHERE source = ? AND fingerprint = ?";
        let mut copies = Vec::new();
        let mut fingerprint = likeness;
        while let Some(copy) = self.one(sql, (source.0, fingerprint), |row| Ok((ChatId(row.get(0)?), row.get(1)?)))? {
            copies.push(copy);
            fingerprint = fingerprint.wrapping_add(1);
        }
        Ok(copies)
    }

    /// The time of each of a chat's messages, and all who speak in it.
    pub(in crate::search) fn chat_outline(
        &self,
        source: SourceId,
        chat: ChatId,
    ) -> Result<(Vec<Option<Time>>, BTreeSet<String>)> {
        let times = "SELECT at FROM passages WHERE source = ? AND chat = ?";
        let times = self.all(times, (source.0, chat.0), |row| Ok(row.get::<_, Option<i64>>(0)?.map(time)))?;
        let speakers = "SELECT DISTINCT speaker FROM passages WHERE source = ? AND chat = ?";
        let speakers = self.all(speakers, (source.0, chat.0), |row| row.get(0))?;
        Ok((times, speakers.into_iter().collect()))
    }
}
