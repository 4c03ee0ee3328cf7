//! The schemas of event types.

use serde_json::Value;

use crate::error::Result;
use crate::profile::database::Db;
use crate::profile::database::columns::Json;

impl Db<'_> {
    /// As it is stored, which tells cheaply whether it has changed.
    pub(in crate::workflows) fn event_schema_text(&self, event_type: &str) -> Result<Option<String>> {
        self.value("SELECT schema FROM event_schemas WHERE type = ?", [event_type])
    }

    pub(in crate::workflows) fn types_with_schemas(&self) -> Result<Vec<String>> {
        self.all("SELECT type FROM event_schemas ORDER BY type", [], |row| row.get(0))
    }

    pub(in crate::workflows) fn set_event_schema(&self, event_type: &str, schema: &Value) -> Result<()> {
        self.run("INSERT OR REPLACE INTO event_schemas VALUES (?, ?)", (event_type, Json(schema)))?;
        Ok(())
    }

    /// Returns whether there was one.
    pub(in crate::workflows) fn remove_event_schema(&self, event_type: &str) -> Result<bool> {
        Ok(self.run("DELETE FROM event_schemas WHERE type = ?", [event_type])? > 0)
    }
}
