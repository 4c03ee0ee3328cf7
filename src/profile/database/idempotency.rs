//! The records of changes that must not be made twice.

use serde_json::Value;

use super::Db;
use super::columns::Json;
use super::damage::salvage;
use crate::error::Result;
use crate::time::Time;

/// Pruning goes in steps, so that it never holds up a message for long.
const PRUNED_AT_ONCE: u16 = 5_000;

impl Db<'_> {
    /// The hash of the request that was made under this key, and its result.
    pub fn idempotency_record(&self, owner: &str, key: &str) -> Result<Option<(Vec<u8>, Value)>> {
        let sql = "SELECT request, result FROM markers WHERE owner = ? AND key = ? AND kept_until > ?";
        self.one(sql, (owner, key, self.now.timestamp_millis()), |row| Ok((row.get(0)?, row.get::<_, Json<_>>(1)?.0)))
    }

    pub fn save_idempotency_record(
        &self,
        owner: &str,
        key: &str,
        request: &[u8],
        result: &Value,
        until: Time,
    ) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO markers (owner, key, request, result, kept_until) VALUES (?, ?, ?, ?, ?)";
        self.run(sql, (owner, key, request, Json(result), until.timestamp_millis()))?;
        Ok(())
    }

    pub fn remove_idempotency_record(&self, owner: &str, key: &str) -> Result<()> {
        self.run("DELETE FROM markers WHERE owner = ? AND key = ?", (owner, key))?;
        Ok(())
    }

    /// The results that may quote a message, with their rows.
    pub fn idempotency_results_with_words(&self) -> Result<Vec<(i64, String)>> {
        let sql = r#"SELECT rowid, result FROM markers WHERE instr(result, '"text":') OR instr(result, '"preview":')"#;
        self.all(sql, [], |row| Ok((row.get(0)?, salvage(row, 1).unwrap_or_default())))
    }

    /// Changes nothing if the row no longer holds `old`.
    pub fn replace_idempotency_result(&self, row: i64, old: &str, new: &Value) -> Result<()> {
        self.run("UPDATE markers SET result = ? WHERE rowid = ? AND result = ?", (Json(new), row, old))?;
        Ok(())
    }

    /// Drops those whose time is up. Returns whether it got through them all.
    pub fn prune_idempotency_records(&self) -> Result<bool> {
        let sql = "DELETE FROM markers WHERE rowid IN (SELECT rowid FROM markers WHERE kept_until <= ? LIMIT ?)";
        let surely_past = self.now - self.unconfirmed_time()?;
        Ok(self.run(sql, (surely_past.timestamp_millis(), PRUNED_AT_ONCE))? < usize::from(PRUNED_AT_ONCE))
    }
}
