//! What agents have asked the user to confirm in the market.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::Result;
use crate::profile::database::Db;
use crate::profile::database::columns::Json;
use crate::time::Time;

impl Db<'_> {
    /// Replaces that agent's earlier request on the same subject. Returns the key.
    pub(in crate::market) fn add_market_request(
        &self,
        agent: &str,
        subject: &str,
        request: &impl Serialize,
    ) -> Result<i64> {
        let sql = "INSERT OR REPLACE INTO market_requests (agent, subject, wish, at) VALUES (?, ?, ?, ?)";
        self.insert(sql, (agent, subject, Json(request), self.now.timestamp_millis()))
    }

    /// The key, agent and content of each, oldest first.
    pub(in crate::market) fn market_requests<T: DeserializeOwned>(&self, since: Time) -> Result<Vec<(i64, String, T)>> {
        let sql = "SELECT key, agent, wish FROM market_requests WHERE at >= ? ORDER BY key";
        self.all(sql, [since.timestamp_millis()], |row| Ok((row.get(0)?, row.get(1)?, row.get::<_, Json<T>>(2)?.0)))
    }

    pub(in crate::market) fn remove_market_request(&self, key: i64) -> Result<()> {
        self.run("DELETE FROM market_requests WHERE key = ?", [key])?;
        Ok(())
    }

    /// The latest hundred stay, since they may only seem old under a clock that has jumped.
    pub(in crate::market) fn prune_market_requests(&self, before: Time) -> Result<()> {
        let sql = "DELETE FROM market_requests WHERE at < ? AND key <= (SELECT max(key) - 100 FROM market_requests)";
        self.run(sql, [before.timestamp_millis()])?;
        Ok(())
    }
}
