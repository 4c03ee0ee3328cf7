//! The audit log: what ran, and what was refused.

use super::columns::{stored_by_name, time};
use super::{Db, limit};
use crate::error::Result;
use crate::time::Time;

const ENTRIES_KEPT: i64 = 50_000;
const LONGEST_TEXT: usize = 500;

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, strum::EnumString, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Outcome {
    Done,
    Failed,
    Refused,
    /// It waits, or waited, for the user's approval.
    Asked,
}

impl Outcome {
    pub fn label(self) -> String {
        tr!(match self {
            Self::Done => key!("audit_log.done"),
            Self::Failed => key!("audit_log.failed"),
            Self::Refused => key!("audit_log.refused"),
            Self::Asked => key!("audit_log.asked"),
        })
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Audit {
    /// Absent for the user, and for the client itself.
    pub agent: Option<String>,
    /// One word that is never translated, such as `run` or `publish`.
    pub action: String,
    /// What it was done to.
    pub subject: String,
    pub outcome: Outcome,
    pub detail: String,
}

impl Audit {
    pub fn new(agent: Option<&str>, action: &str, subject: &str, outcome: Outcome, detail: &str) -> Self {
        let short = |text: &str| text.chars().take(LONGEST_TEXT).collect();
        Self { agent: agent.map(short), action: action.into(), subject: short(subject), outcome, detail: short(detail) }
    }
}

stored_by_name!(Outcome);

impl Db<'_> {
    pub fn audit(&self, entry: &Audit) -> Result<()> {
        let Audit { agent, action, subject, outcome, detail } = entry;
        let sql = "INSERT INTO audit (at, agent, action, subject, outcome, detail) VALUES (?, ?, ?, ?, ?, ?)";
        let key = self.insert(sql, (self.now.timestamp_millis(), agent, action, subject, outcome, detail))?;
        self.run("DELETE FROM audit WHERE key <= ?", [key - ENTRIES_KEPT])?;
        Ok(())
    }

    /// The latest entries, oldest first.
    pub fn audit_log(&self, agent: Option<&str>, outcome: Option<Outcome>, most: usize) -> Result<Vec<(Time, Audit)>> {
        let whose = if agent.is_some() { "agent = ?1 COLLATE NOCASE" } else { "?1 IS NULL" };
        let sql = &format!(
            "SELECT at, agent, action, subject, outcome, detail FROM audit
             WHERE {whose} AND (?2 IS NULL OR outcome = ?2) ORDER BY key DESC LIMIT ?3"
        );
        let mut entries = self.all(sql, (agent, outcome, limit(most)), |row| {
            let agent = row.get(1)?;
            let action = row.get(2)?;
            let subject = row.get(3)?;
            Ok((time(row.get(0)?), Audit { agent, action, subject, outcome: row.get(4)?, detail: row.get(5)? }))
        })?;
        entries.reverse();
        Ok(entries)
    }

    /// The key of the agent's latest entry, or 0.
    pub fn last_audit_of(&self, agent: &str) -> Result<i64> {
        Ok(self.value("SELECT max(key) FROM audit WHERE agent = ? COLLATE NOCASE", [agent])?.unwrap_or(0))
    }

    pub fn count_refusals(&self) -> Result<u32> {
        Ok(self.value("SELECT count(*) FROM audit WHERE outcome = ?", [Outcome::Refused])?.unwrap_or(0))
    }
}
