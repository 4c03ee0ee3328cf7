//! Workflows and subscriptions, and each version of them that a run still needs.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::Result;
use crate::profile::database::columns::{Json, time};
use crate::profile::database::{Db, StateKey};
use crate::time::Time;

#[derive(Debug, Clone)]
pub struct Definition {
    pub source: Value,
    /// The agent whose permissions bind it. `None` for the user's own.
    pub owner: Option<String>,
    pub subscription: Option<Subscription>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Subscription {
    pub id: String,
    pub types: Vec<String>,
    /// Conditions relative to the payload.
    pub filter: Option<Value>,
    pub handler: PathBuf,
    /// The handler runs as this agent, with its permissions.
    pub agent: String,
}

#[derive(Debug, Clone)]
pub struct WorkflowRow {
    pub id: String,
    pub definition_key: i64,
    pub definition: Definition,
    pub enabled: bool,
    pub added_at: Time,
    pub after_position: i64,
    pub after_time: Time,
}

pub struct Totals {
    pub workflow: String,
    pub completed: i64,
    pub failed: i64,
    /// Of the runs that have ended.
    pub milliseconds: i64,
}

fn definition(row: &rusqlite::Row) -> rusqlite::Result<Definition> {
    let subscription = row.get::<_, Option<Json<_>>>(2)?;
    let Json(source) = row.get(0)?;
    Ok(Definition { source, owner: row.get(1)?, subscription: subscription.map(|json| json.0) })
}

impl Db<'_> {
    /// Replaces the one with this id, which keeps its place in the log and its totals. A new one is disabled.
    pub(in crate::workflows) fn save_workflow(&self, id: &str, definition: &Definition) -> Result<()> {
        let sql = "INSERT INTO definitions (source, owner, subscription) VALUES (?, ?, ?)";
        let subscription = definition.subscription.as_ref().map(Json);
        let key = self.insert(sql, (Json(&definition.source), &definition.owner, subscription))?;
        let sql = "INSERT INTO workflows (id, definition, enabled, added_at, after_position, after_time)
                   VALUES (?, ?, 0, ?, 0, 0) ON CONFLICT (id) DO UPDATE SET definition = excluded.definition";
        self.run(sql, (id, key, self.now.timestamp_millis()))?;
        self.note_changed_workflows()
    }

    /// One that is enabled by this starts from now.
    pub(in crate::workflows) fn set_workflow_enabled(&self, id: &str, enabled: bool) -> Result<()> {
        if enabled && !self.has_enabled_workflows()? {
            self.set_state(StateKey::EnginePosition, self.last_event()?)?;
        }
        let sql = "UPDATE workflows SET enabled = ?2, after_position = ?3, after_time = ?4
                   WHERE id = ?1 AND enabled != ?2";
        self.run(sql, (id, enabled, self.last_event()?, self.now.timestamp_millis()))?;
        self.note_changed_workflows()
    }

    pub(in crate::workflows) fn remove_workflow(&self, id: &str) -> Result<()> {
        self.run("DELETE FROM workflows WHERE id = ?", [id])?;
        self.note_changed_workflows()
    }

    /// With nothing enabled the engine is no reader, and holds back no pruning of the log.
    fn note_changed_workflows(&self) -> Result<()> {
        if !self.has_enabled_workflows()? {
            self.forget_state(StateKey::EnginePosition)?;
        }
        self.raise(StateKey::WorkflowsVersion)?;
        Ok(())
    }

    pub(in crate::workflows) fn has_enabled_workflows(&self) -> Result<bool> {
        Ok(self.value::<i64>("SELECT 1 FROM workflows WHERE enabled LIMIT 1", [])?.is_some())
    }

    pub(in crate::workflows) fn workflow_count(&self) -> Result<i64> {
        Ok(self.value("SELECT count(*) FROM workflows", [])?.unwrap_or(0))
    }

    /// With the subscriptions, in the order of their first adding.
    pub(in crate::workflows) fn workflows(&self) -> Result<Vec<WorkflowRow>> {
        self.workflows_where("1", [])
    }

    pub(in crate::workflows) fn workflow(&self, id: &str) -> Result<Option<WorkflowRow>> {
        Ok(self.workflows_where("id = ?", [id])?.pop())
    }

    fn workflows_where(&self, condition: &str, params: impl rusqlite::Params) -> Result<Vec<WorkflowRow>> {
        let sql = format!(
            "SELECT source, owner, subscription, id, key, enabled, added_at, after_position, after_time
             FROM workflows JOIN definitions ON key = definition WHERE {condition} ORDER BY workflows.rowid"
        );
        self.all(&sql, params, |row| {
            Ok(WorkflowRow {
                definition: definition(row)?,
                id: row.get(3)?,
                definition_key: row.get(4)?,
                enabled: row.get(5)?,
                added_at: time(row.get(6)?),
                after_position: row.get(7)?,
                after_time: time(row.get(8)?),
            })
        })
    }

    pub(in crate::workflows) fn definition(&self, key: i64) -> Result<Option<Definition>> {
        self.one("SELECT source, owner, subscription FROM definitions WHERE key = ?", [key], definition)
    }

    /// Every scheduled time up to `at` has been dealt with.
    pub(in crate::workflows) fn pass_schedule(&self, id: &str, at: Time) -> Result<()> {
        self.run("UPDATE workflows SET after_time = ? WHERE id = ?", (at.timestamp_millis(), id))?;
        Ok(())
    }

    pub(in crate::workflows) fn count_ending(&self, id: &str, is_failure: bool, milliseconds: i64) -> Result<()> {
        let sql = "UPDATE workflows SET completed = completed + 1 - ?2, failed = failed + ?2,
                   milliseconds = milliseconds + ?3 WHERE id = ?1";
        self.run(sql, (id, is_failure, milliseconds))?;
        Ok(())
    }

    pub(in crate::workflows) fn workflow_totals(&self) -> Result<Vec<Totals>> {
        self.all("SELECT id, completed, failed, milliseconds FROM workflows ORDER BY rowid", [], |row| {
            Ok(Totals { workflow: row.get(0)?, completed: row.get(1)?, failed: row.get(2)?, milliseconds: row.get(3)? })
        })
    }

    /// For a restored backup, whose events and runs may all have been dealt with since it was made.
    pub fn hold_workflows(&self, reason: &str) -> Result<()> {
        let now = self.now.timestamp_millis();
        let last = self.last_event()?;
        self.run("UPDATE workflows SET after_position = ?, after_time = ?", (last, now))?;
        let sql = "UPDATE runs SET state = 'failed', error = ?, finished_at = ?, is_unseen = 1
                   WHERE state IN ('queued', 'running', 'waiting')";
        self.run(sql, (reason, now))?;
        Ok(())
    }
}
