//! What was copied from the Node client, as far as it takes to know the same mail again.

use super::Db;
use super::columns::time;
use crate::chat::{ThreadKey, Time};
use crate::error::Result;

impl Db<'_> {
    pub fn note_taken_over_thread(&self, thread: ThreadKey, updated_at: Time, last_seq: i64) -> Result<()> {
        let sql = "INSERT INTO taken_over_threads VALUES (?, ?, ?)";
        self.run(sql, (thread, updated_at.timestamp_millis(), last_seq))?;
        Ok(())
    }

    /// When the Node client last changed the thread, and the last `seq_id` in it.
    pub fn taken_over_thread(&self, thread: ThreadKey) -> Result<Option<(Time, i64)>> {
        let sql = "SELECT updated_at, last_seq FROM taken_over_threads WHERE thread = ?";
        self.one(sql, [thread], |row| Ok((time(row.get(0)?), row.get(1)?)))
    }

    pub fn note_taken_over_mail(&self, seq: i64, text: &str) -> Result<()> {
        self.run("INSERT OR IGNORE INTO taken_over_mail VALUES (?, ?)", (seq, text))?;
        Ok(())
    }

    pub fn was_mail_taken_over(&self, seq: i64, text: &str) -> Result<bool> {
        Ok(self.value("SELECT 1 FROM taken_over_mail WHERE seq = ? AND text = ?", (seq, text))?.unwrap_or(false))
    }
}
