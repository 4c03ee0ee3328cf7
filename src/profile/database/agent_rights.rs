//! What the user has decided about each agent.

use super::Db;
use super::columns::Json;
use crate::api::AgentRights;
use crate::api::event::Event;
use crate::error::Result;

/// An agent chooses its own name, and could otherwise fill the table with them.
const MOST_SEEN: u32 = 1_000;

impl Db<'_> {
    /// `None` for an agent that has never acted.
    pub fn agent_rights(&self, name: &str) -> Result<Option<AgentRights>> {
        let sql = "SELECT rights FROM agent_rights WHERE name = ?";
        self.one(sql, [name], |row| Ok(row.get::<_, Json<AgentRights>>(0)?.0))
    }

    /// The agent's own, and then its author's if it is a workflow that has one, and so on.
    pub fn rights_with_authors(&self, name: &str) -> Result<Vec<AgentRights>> {
        let mut chain = Vec::new();
        let mut seen = vec![name.to_owned()];
        while let Some(rights) = self.agent_rights(&seen[chain.len()])? {
            let author = rights.author.clone().filter(|author| !seen.contains(author));
            chain.push(rights);
            let Some(author) = author else { break };
            seen.push(author);
        }
        Ok(chain)
    }

    pub fn all_agent_rights(&self) -> Result<Vec<(String, AgentRights)>> {
        let sql = "SELECT name, rights FROM agent_rights ORDER BY name";
        self.all(sql, [], |row| Ok((row.get(0)?, row.get::<_, Json<AgentRights>>(1)?.0)))
    }

    pub fn save_agent_rights(&self, name: &str, rights: &AgentRights) -> Result<()> {
        let sql = "INSERT INTO agent_rights VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET rights = ?3";
        self.run(sql, (name, self.now.timestamp_millis(), Json(rights)))?;
        self.log(Event::RightsChanged)
    }

    pub fn note_agent_seen(&self, name: &str) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO agent_rights SELECT ?, ?, '{}' WHERE (SELECT count(*) FROM agent_rights) < ?";
        self.run(sql, (name, self.now.timestamp_millis(), MOST_SEEN))?;
        Ok(())
    }
}
