//! The registry of agents.

use std::path::PathBuf;

use crate::api::Permissions;
use crate::api::event::Event;
use crate::error::Result;
use crate::profile::database::Db;
use crate::profile::database::columns::{Json, time};
use crate::time::Time;

#[derive(Debug, Clone, Default)]
pub struct Agent {
    pub name: String,
    pub capabilities: Vec<String>,
    /// The types that it says it publishes. Only `permissions` lets it.
    pub events: Vec<String>,
    /// An absolute path.
    pub program: Option<PathBuf>,
    pub permissions: Permissions,
    /// It was given some, even none, so they decide about reading and sending messages too.
    pub has_permissions: bool,
    pub registered_at: Time,
}

impl Db<'_> {
    pub(in crate::agents) fn save_agent(&self, agent: &Agent) -> Result<()> {
        let Agent { name, capabilities, events, program, permissions, has_permissions, registered_at } = agent;
        let at = registered_at.timestamp_millis();
        let program = program.as_ref().map(|path| path.to_string_lossy());
        let sql = "INSERT OR REPLACE INTO agents VALUES (?, ?, ?, ?, ?, ?, ?)";
        self.run(sql, (name, at, Json(capabilities), Json(events), program, Json(permissions), has_permissions))?;
        self.log(Event::RightsChanged)
    }

    pub fn agent(&self, name: &str) -> Result<Option<Agent>> {
        Ok(self.agents_where("name = ?", [name])?.pop())
    }

    pub(in crate::agents) fn agents(&self) -> Result<Vec<Agent>> {
        self.agents_where("1 ORDER BY name", [])
    }

    /// An agent that is not registered has none.
    pub fn permissions_of(&self, name: &str) -> Result<Permissions> {
        Ok(self.agent(name)?.map(|agent| agent.permissions).unwrap_or_default())
    }

    pub fn count_agents(&self) -> Result<u32> {
        Ok(self.value("SELECT count(*) FROM agents", [])?.unwrap_or(0))
    }

    pub(in crate::agents) fn remove_agent(&self, name: &str) -> Result<()> {
        self.run("DELETE FROM agents WHERE name = ?", [name])?;
        self.log(Event::RightsChanged)
    }

    fn agents_where(&self, condition: &str, params: impl rusqlite::Params) -> Result<Vec<Agent>> {
        let columns = "name, registered_at, capabilities, events, program, permissions, has_permissions";
        self.all(&format!("SELECT {columns} FROM agents WHERE {condition}"), params, |row| {
            let Json(capabilities) = row.get(2)?;
            let Json(events) = row.get(3)?;
            let Json(permissions) = row.get(5)?;
            let registered_at = time(row.get(1)?);
            let program = row.get::<_, Option<String>>(4)?.map(Into::into);
            Ok(Agent {
                name: row.get(0)?,
                capabilities,
                events,
                program,
                permissions,
                has_permissions: row.get(6)?,
                registered_at,
            })
        })
    }
}
