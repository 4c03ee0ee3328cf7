//! Who has claimed which protocol.

use super::ops::Claim;
use crate::error::Result;
use crate::profile::database::Db;
use crate::profile::database::columns::time;
use crate::time::iso;

impl Db<'_> {
    pub(super) fn add_claim(&self, protocol: &str, agent: &str) -> Result<Claim> {
        self.run("INSERT INTO protocol_claims VALUES (?, ?, ?)", (protocol, agent, self.now.timestamp_millis()))?;
        Ok(Claim { protocol: protocol.to_owned(), agent: agent.to_owned(), claimed_at: iso(self.now) })
    }

    pub(super) fn claims(&self) -> Result<Vec<Claim>> {
        self.all("SELECT protocol, agent, claimed_at FROM protocol_claims ORDER BY protocol, agent", [], |row| {
            Ok(Claim { protocol: row.get(0)?, agent: row.get(1)?, claimed_at: iso(time(row.get(2)?)) })
        })
    }

    pub(super) fn is_protocol_claimed(&self, protocol: &str) -> Result<bool> {
        Ok(self.value("SELECT 1 FROM protocol_claims WHERE protocol = ? LIMIT 1", [protocol])?.unwrap_or(false))
    }

    pub(super) fn remove_claim(&self, claim: &Claim) -> Result<()> {
        self.run("DELETE FROM protocol_claims WHERE protocol = ? AND agent = ?", [&claim.protocol, &claim.agent])?;
        Ok(())
    }

    /// For an agent that is gone, whose peers should hear again that nobody handles them.
    pub fn remove_claims_of(&self, agent: &str) -> Result<()> {
        self.run("DELETE FROM protocol_claims WHERE agent = ?", [agent])?;
        Ok(())
    }
}
