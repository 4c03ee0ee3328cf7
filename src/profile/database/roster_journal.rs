//! The journal of changes to the roster file, which a crash between database and file is finished from,
//! and which undo walks back.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::Db;
use super::columns::{Json, time};
use super::damage::salvage;
use crate::error::Result;
use crate::oceanbus::OpenId;
use crate::time::Time;

/// How far back undo reaches.
const CHANGES_KEPT: i64 = 200;

impl Db<'_> {
    /// Each address with a message after `position`, and when its last one was.
    pub fn last_contacts_after(&self, position: i64) -> Result<Vec<(OpenId, Time)>> {
        let sql = "SELECT address, at FROM conversations c CROSS JOIN messages ON position = last_message
                   WHERE last_message > ? AND c.kind = 'person'";
        self.all(sql, [position], |row| Ok((row.get(0)?, time(salvage(row, 1).unwrap_or_default()))))
    }

    /// Returns the change's key. One with a null `about` cannot be undone.
    pub fn record_roster_change(&self, roster: &str, patch: &impl Serialize, about: &Value) -> Result<i64> {
        let about = (!about.is_null()).then_some(Json(about));
        let key = self.insert(
            "INSERT INTO roster_changes (roster, about, patch) VALUES (?, ?, ?)",
            (roster, about, Json(patch)),
        )?;
        self.run("DELETE FROM roster_changes WHERE applied AND key <= ?", [key - CHANGES_KEPT])?;
        Ok(key)
    }

    pub fn latest_undoable_roster_change(&self, roster: &str) -> Result<Option<i64>> {
        let sql = "SELECT key FROM roster_changes WHERE roster = ? AND about IS NOT NULL ORDER BY key DESC";
        self.one(sql, [roster], |row| row.get(0))
    }

    /// Its patch and its description.
    pub fn undoable_roster_change<P: DeserializeOwned>(&self, key: i64) -> Result<Option<(P, Value)>> {
        let sql = "SELECT patch, about FROM roster_changes WHERE key = ? AND about IS NOT NULL";
        self.one(sql, [key], |row| Ok((row.get::<_, Json<P>>(0)?.0, row.get::<_, Json<Value>>(1)?.0)))
    }

    /// The patches that hold this text, with their keys.
    pub fn roster_patches_with(&self, text: &str) -> Result<Vec<(i64, Value)>> {
        let sql = "SELECT key, patch FROM roster_changes WHERE instr(patch, ?) AND json_valid(patch)";
        self.all(sql, [text], |row| Ok((row.get(0)?, row.get::<_, Json<Value>>(1)?.0)))
    }

    pub fn replace_roster_patch(&self, key: i64, patch: &Value) -> Result<()> {
        self.run("UPDATE roster_changes SET patch = ? WHERE key = ?", (Json(patch), key))?;
        Ok(())
    }

    pub fn forget_roster_change(&self, key: i64) -> Result<()> {
        self.run("DELETE FROM roster_changes WHERE key = ?", [key])?;
        Ok(())
    }

    pub fn unapplied_roster_changes<P: DeserializeOwned>(&self, roster: &str) -> Result<Vec<P>> {
        let sql = "SELECT patch FROM roster_changes WHERE NOT applied AND roster = ? ORDER BY key";
        self.all(sql, [roster], |row| Ok(row.get::<_, Json<P>>(0)?.0))
    }

    pub fn mark_roster_changes_applied(&self, roster: &str) -> Result<()> {
        self.run("UPDATE roster_changes SET applied = 1 WHERE NOT applied AND roster = ?", [roster])?;
        Ok(())
    }
}
