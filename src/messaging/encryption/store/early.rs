//! Messages that wait for earlier ones.

use crate::error::Result;
use crate::messaging::encryption::messages::Unsealed;
use crate::oceanbus::OpenId;
use crate::profile::database::Db;
use crate::profile::database::columns::Json;
use crate::profile::database::damage::salvage;
use crate::time::Time;

impl Db<'_> {
    /// Returns whether it is new.
    pub(in crate::messaging::encryption) fn add_early_message(&self, from: &OpenId, early: &Unsealed) -> Result<bool> {
        let row = (from, early.item.number, self.now.timestamp_millis(), Json(early));
        Ok(self.run("INSERT OR IGNORE INTO early_messages VALUES (?, ?, ?, ?)", row)? > 0)
    }

    pub(in crate::messaging::encryption) fn has_early_message_below(&self, from: &OpenId, number: i64) -> Result<bool> {
        let sql = "SELECT 1 FROM early_messages WHERE address = ? AND number < ?";
        Ok(self.value(sql, (from, number))?.unwrap_or(false))
    }

    /// Removes and returns those up to a number, in order. `None` is one that is damaged.
    pub(in crate::messaging::encryption) fn take_early_messages(
        &self,
        from: &OpenId,
        through: i64,
    ) -> Result<Vec<Option<Unsealed>>> {
        let sql = "SELECT message FROM early_messages WHERE address = ? AND number <= ? ORDER BY number";
        let taken = self.all(sql, (from, through), |row| Ok(salvage(row, 0).map(|Json(early)| early)))?;
        self.run("DELETE FROM early_messages WHERE address = ? AND number <= ?", (from, through))?;
        Ok(taken)
    }

    pub(in crate::messaging::encryption) fn senders_of_early_messages(&self, before: Time) -> Result<Vec<OpenId>> {
        let sql = "SELECT DISTINCT address FROM early_messages WHERE arrived_at < ?";
        self.all(sql, [before.timestamp_millis()], |row| row.get(0))
    }
}
