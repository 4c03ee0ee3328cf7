//! What was copied from the Node client, as far as it takes to know the same mail again.

use crate::error::Result;
use crate::messaging::model::TopicKey;
use crate::profile::database::Db;
use crate::profile::database::columns::time;
use crate::time::Time;

impl Db<'_> {
    pub fn note_taken_over_thread(&self, thread: TopicKey, updated_at: Time, last_seq: i64) -> Result<()> {
        let sql = "INSERT INTO taken_over_threads VALUES (?, ?, ?)";
        self.run(sql, (thread, updated_at.timestamp_millis(), last_seq))?;
        Ok(())
    }

    /// When the Node client last changed the thread, and the last `seq_id` in it.
    pub(in crate::threads) fn taken_over_thread(&self, thread: TopicKey) -> Result<Option<(Time, i64)>> {
        let sql = "SELECT updated_at, last_seq FROM taken_over_threads WHERE thread = ?";
        self.one(sql, [thread], |row| Ok((time(row.get(0)?), row.get(1)?)))
    }
}
