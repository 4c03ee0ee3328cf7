//! The requests that we have made of the directory. Each is remembered, so that its answer is never taken for chat,
//! while the answer is kept only until whoever asked has read it.

use chrono::Duration;

use crate::error::Result;
use crate::profile::database::{Db, StateKey};

/// As long as our hub keeps an unfetched answer by default.
const REQUESTS_REMEMBERED: Duration = Duration::days(90);
/// Far longer than anybody waits, so an older row was left by a process that was killed.
const ABANDONED_AFTER: Duration = Duration::days(1);

impl Db<'_> {
    pub(in crate::directory) fn await_directory_answer(&self, request_id: &str) -> Result<()> {
        self.stamp(StateKey::DirectoryRequest(request_id))?;
        let sql = "INSERT INTO directory_answers (request_id, asked_at) VALUES (?, ?)";
        self.run(sql, (request_id, self.now.timestamp_millis()))?;
        Ok(())
    }

    /// Does nothing unless somebody waits for it.
    pub(in crate::directory) fn save_directory_answer(&self, request_id: &str, content: &str) -> Result<()> {
        let sql = "UPDATE directory_answers SET content = ? WHERE request_id = ? AND content IS NULL";
        self.run(sql, (content, request_id))?;
        Ok(())
    }

    pub(in crate::directory) fn directory_answer(&self, request_id: &str) -> Result<Option<String>> {
        self.value("SELECT content FROM directory_answers WHERE request_id = ?", [request_id])
    }

    pub(in crate::directory) fn drop_directory_answer(&self, request_id: &str) -> Result<()> {
        self.run("DELETE FROM directory_answers WHERE request_id = ?", [request_id])?;
        Ok(())
    }

    pub(in crate::directory) fn prune_directory_requests(&self) -> Result<()> {
        let sql = "DELETE FROM directory_answers WHERE abs(asked_at - ?) > ?";
        self.run(sql, [self.now.timestamp_millis(), ABANDONED_AFTER.num_milliseconds()])?;
        let sql = "DELETE FROM facts WHERE name GLOB 'directory_request:*' AND value < ?";
        self.run(sql, [(self.now - REQUESTS_REMEMBERED - self.unconfirmed_time()?).timestamp_millis()])?;
        Ok(())
    }
}
