//! Chunks that have come as messages, until their file is put together.

use chrono::Duration;

use crate::error::Result;
use crate::oceanbus::OpenId;
use crate::profile::database::Db;
use crate::profile::database::damage::salvage;

/// 256 MiB from any one sender, and 32 MiB from all strangers together.
const MOST_FROM_ONE: u32 = 16_384;
const MOST_FROM_STRANGERS: u32 = 2_048;
/// What is dropped is asked for again if it is ever wanted.
const KEPT_FOR: Duration = Duration::days(7);

impl Db<'_> {
    pub(in crate::files) fn has_room_for_chunks_from(&self, sender: &OpenId) -> Result<bool> {
        Ok(self.value("SELECT count(*) FROM file_chunks WHERE sender = ?", [sender])? < Some(MOST_FROM_ONE))
    }

    pub(in crate::files) fn has_room_for_strangers_chunks(&self) -> Result<bool> {
        Ok(self.value("SELECT count(*) FROM file_chunks WHERE is_strangers", [])? < Some(MOST_FROM_STRANGERS))
    }

    pub(in crate::files) fn add_chunk(
        &self,
        sender: &OpenId,
        id: &str,
        number: u32,
        is_strangers: bool,
        data: &[u8],
    ) -> Result<()> {
        let row = (sender, id, number, is_strangers, self.now.timestamp_millis(), data);
        self.run("REPLACE INTO file_chunks VALUES (?, ?, ?, ?, ?, ?)", row)?;
        Ok(())
    }

    /// In order.
    pub(in crate::files) fn chunk_numbers(&self, sender: &OpenId, id: &str) -> Result<Vec<u32>> {
        let sql = "SELECT number FROM file_chunks WHERE sender = ? AND id = ? ORDER BY number";
        self.all(sql, (sender, id), |row| row.get(0))
    }

    /// Empty if it is missing or damaged.
    pub(in crate::files) fn chunk(&self, sender: &OpenId, id: &str, number: u32) -> Result<Vec<u8>> {
        let sql = "SELECT data FROM file_chunks WHERE sender = ? AND id = ? AND number = ?";
        Ok(self.one(sql, (sender, id, number), |row| Ok(salvage(row, 0)))?.flatten().unwrap_or_default())
    }

    pub(in crate::files) fn remove_chunks(&self, sender: &OpenId, id: &str) -> Result<()> {
        self.run("DELETE FROM file_chunks WHERE sender = ? AND id = ?", (sender, id))?;
        Ok(())
    }

    /// From whichever sender.
    pub(in crate::files) fn remove_all_chunks(&self, id: &str) -> Result<()> {
        let sql = "DELETE FROM file_chunks WHERE rowid IN (SELECT rowid FROM file_chunks WHERE id = ?)";
        self.run(sql, [id])?;
        Ok(())
    }

    pub(in crate::files) fn prune_chunks(&self) -> Result<()> {
        self.run("DELETE FROM file_chunks WHERE at < ?", [(self.now - KEPT_FOR).timestamp_millis()])?;
        Ok(())
    }
}
