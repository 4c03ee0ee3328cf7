//! The requests that we have made of the directory, remembered so that their answers are never taken for chat.

use crate::error::Result;
use crate::profile::database::Db;
use crate::time::Time;

impl Db<'_> {
    pub(in crate::directory) fn forget_directory_requests(&self, before: Time) -> Result<()> {
        let sql = "DELETE FROM facts WHERE name GLOB 'directory_request:*' AND value < ?";
        self.run(sql, [(before - self.unconfirmed_time()?).timestamp_millis()])?;
        Ok(())
    }
}
