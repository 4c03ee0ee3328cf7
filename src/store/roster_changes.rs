//! The journal of changes to the roster file, which a crash between database and file is finished from.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Db;
use super::columns::Json;
use crate::error::Result;

impl Db<'_> {
    pub fn record_roster_change(&self, roster: &str, patch: &impl Serialize) -> Result<()> {
        self.run("INSERT INTO roster_changes (roster, patch) VALUES (?, ?)", (roster, Json(patch))).map(drop)
    }

    pub fn unapplied_roster_changes<P: DeserializeOwned>(&self, roster: &str) -> Result<Vec<P>> {
        let sql = "SELECT patch FROM roster_changes WHERE NOT applied AND roster = ? ORDER BY key";
        self.all(sql, [roster], |row| Ok(row.get::<_, Json<P>>(0)?.0))
    }

    pub fn mark_roster_changes_applied(&self, roster: &str) -> Result<()> {
        self.run("UPDATE roster_changes SET applied = 1 WHERE NOT applied AND roster = ?", [roster]).map(drop)
    }
}
