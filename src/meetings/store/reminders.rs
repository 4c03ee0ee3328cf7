//! The reminders that have been given.

use chrono::Duration;

use crate::error::Result;
use crate::profile::database::Db;
use crate::time::Time;

/// Long enough that putting a wrong clock right does not bring one back.
const KEPT: Duration = Duration::days(30);

impl Db<'_> {
    pub(in crate::meetings) fn has_reminded(&self, identity: &str, start: Time) -> Result<bool> {
        let sql = "SELECT 1 FROM reminders WHERE starts = ? AND meeting = ?";
        Ok(self.value::<bool>(sql, (start.timestamp_millis(), identity))?.is_some())
    }

    pub(in crate::meetings) fn note_reminder(&self, identity: &str, start: Time) -> Result<()> {
        self.run("DELETE FROM reminders WHERE starts < ?", [(self.now - KEPT).timestamp_millis()])?;
        self.run("INSERT INTO reminders VALUES (?, ?)", (start.timestamp_millis(), identity))?;
        Ok(())
    }
}
