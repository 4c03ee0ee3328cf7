//! The requests that we have made of the directory, remembered so that their answers are never taken for chat.

use super::{Db, Fact, Parcel};
use crate::chat::Time;
use crate::error::Result;

impl Db<'_> {
    /// The parcel's id is also the request's.
    pub fn enqueue_directory_request(&self, parcel: &Parcel) -> Result<()> {
        self.stamp(Fact::DirectoryRequest(&parcel.client_msg_id))?;
        self.enqueue(parcel)
    }

    /// Withdraws the unsent requests from before `asked`, and forgets all those from before `remembered`.
    pub fn prune_directory_requests(&self, asked: Time, remembered: Time) -> Result<()> {
        let sql = "DELETE FROM outbox WHERE message IS NULL
                   AND (SELECT value FROM facts WHERE name = 'directory_request:' || client_msg_id) < ?";
        self.run(sql, [asked.timestamp_millis()])?;
        let sql = "DELETE FROM facts WHERE name GLOB 'directory_request:*' AND value < ?";
        self.run(sql, [remembered.timestamp_millis()]).map(drop)
    }
}
