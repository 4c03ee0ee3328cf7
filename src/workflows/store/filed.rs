//! The files that were put beside the queue folder.

use crate::error::Result;
use crate::profile::database::{Db, limit};
use crate::time::Time;

impl Db<'_> {
    pub(in crate::workflows) fn note_filed(&self, path: &str, written_at: i64, kept_until: Time) -> Result<()> {
        self.run("INSERT OR REPLACE INTO filed VALUES (?, ?, ?)", (path, written_at, kept_until.timestamp_millis()))?;
        Ok(())
    }

    /// Some whose time is up, each with when it was written.
    pub(in crate::workflows) fn overdue_filed(&self, most: usize) -> Result<Vec<(String, i64)>> {
        let surely_past = self.now - self.unconfirmed_time()?;
        let sql = "SELECT path, written_at FROM filed WHERE kept_until <= ? LIMIT ?";
        self.all(sql, (surely_past.timestamp_millis(), limit(most)), |row| Ok((row.get(0)?, row.get(1)?)))
    }

    pub(in crate::workflows) fn forget_filed(&self, path: &str) -> Result<()> {
        self.run("DELETE FROM filed WHERE path = ?", [path])?;
        Ok(())
    }
}
