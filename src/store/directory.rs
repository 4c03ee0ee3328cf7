//! The requests that we have made of the directory, remembered so that their answers are never taken for chat.

use super::{Db, Fact, Parcel};
use crate::chat::Time;
use crate::error::Result;
use crate::wire::directory::PATIENCE;

/// The outbox rows of requests that nobody waits for any more, as after a kill.
pub(super) const ABANDONED: &str = "SELECT key FROM outbox WHERE message IS NULL
                                    AND (SELECT value FROM facts WHERE name = 'directory_request:' || client_msg_id) < ?";

impl Db<'_> {
    /// The parcel's id is also the request's.
    pub fn enqueue_directory_request(&self, parcel: &Parcel) -> Result<()> {
        self.stamp(Fact::DirectoryRequest(&parcel.client_msg_id))?;
        self.enqueue(parcel)
    }

    /// The parameter of [`ABANDONED`].
    pub(super) fn abandoned_before(&self) -> i64 {
        (self.now - PATIENCE).timestamp_millis()
    }

    /// Drops the abandoned requests from the outbox, and forgets all those from before `remembered`.
    pub fn prune_directory_requests(&self, remembered: Time) -> Result<()> {
        self.run(&format!("DELETE FROM outbox WHERE key IN ({ABANDONED})"), [self.abandoned_before()])?;
        let sql = "DELETE FROM facts WHERE name GLOB 'directory_request:*' AND value < ?";
        self.run(sql, [(remembered - self.unconfirmed_time()?).timestamp_millis()])?;
        Ok(())
    }
}
