//! Messages that wait for earlier ones.

use crate::error::Result;
use crate::messaging::encryption::messages::Unsealed;
use crate::messaging::encryption::rules::PeerKeys;
use crate::oceanbus::OpenId;
use crate::profile::database::Db;
use crate::profile::database::columns::Json;
use crate::profile::database::damage::salvage;
use crate::time::Time;

impl Db<'_> {
    /// Returns whether it is new.
    pub(in crate::messaging::encryption) fn add_early_message(
        &self,
        from: &PeerKeys,
        early: &Unsealed,
    ) -> Result<bool> {
        let row = (&from.address, &from.channel.via, early.item.number, self.now.timestamp_millis(), Json(early));
        Ok(self.run("INSERT OR IGNORE INTO early_messages VALUES (?, ?, ?, ?, ?)", row)? > 0)
    }

    pub(in crate::messaging::encryption) fn has_early_message_below(
        &self,
        from: &PeerKeys,
        number: i64,
    ) -> Result<bool> {
        let sql = "SELECT 1 FROM early_messages WHERE address = ? AND via = ? AND number < ?";
        Ok(self.value(sql, (&from.address, &from.channel.via, number))?.unwrap_or(false))
    }

    /// Removes and returns those up to a number, in order. `None` is one that is damaged.
    pub(in crate::messaging::encryption) fn take_early_messages(
        &self,
        from: &PeerKeys,
        through: i64,
    ) -> Result<Vec<Option<Unsealed>>> {
        let sql = "SELECT message FROM early_messages WHERE address = ? AND via = ? AND number <= ? ORDER BY number";
        let taken = self.all(sql, (&from.address, &from.channel.via, through), |row| {
            Ok(salvage(row, 0).map(|Json(early)| early))
        })?;
        self.run(
            "DELETE FROM early_messages WHERE address = ? AND via = ? AND number <= ?",
            (&from.address, &from.channel.via, through),
        )?;
        Ok(taken)
    }

    pub(in crate::messaging::encryption) fn senders_of_early_messages(
        &self,
        before: Time,
    ) -> Result<Vec<(OpenId, String)>> {
        let sql = "SELECT DISTINCT address, via FROM early_messages WHERE arrived_at < ?";
        self.all(sql, [before.timestamp_millis()], |row| row.try_into())
    }
}
