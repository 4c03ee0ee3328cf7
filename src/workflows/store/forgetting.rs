//! Finding and rewriting what runs have kept of a message.

use std::collections::HashSet;

use serde_json::Value;

use crate::api::Envelope;
use crate::error::Result;
use crate::profile::database::Db;
use crate::profile::database::columns::Json;
use crate::profile::database::damage::salvage;
use crate::workflows::rules::Progress;

impl Db<'_> {
    /// The id of each kept event that holds one of these messages, with that message's.
    pub(in crate::workflows) fn run_events_about(&self, messages: &[&str]) -> Result<Vec<(String, String)>> {
        let sql = "SELECT id, iif(json_valid(envelope), envelope ->> '$.payload.id', NULL) AS message FROM run_events
                   WHERE message IN (SELECT value FROM json_each(?))";
        self.all(sql, [Json(messages)], |row| Ok((row.get(0)?, row.get(1)?)))
    }

    /// The runs in which a step has sent one of these messages, or has found it.
    pub(in crate::workflows) fn runs_that_name(&self, messages: &HashSet<&str>) -> Result<Vec<i64>> {
        let sql = r#"SELECT key, progress FROM runs WHERE instr(progress, '"message_id":') OR instr(progress, '"message":')
                     OR instr(progress, '"action":"call"')"#;
        let found = self.all(sql, [], |row| {
            let progress: String = salvage(row, 1).unwrap_or_default();
            let names_one = progress.split('"').any(|word| messages.contains(word));
            Ok(names_one.then_some(row.get(0)?))
        })?;
        Ok(found.into_iter().flatten().collect())
    }

    pub(in crate::workflows) fn run_events_caused_by(&self, cause: &str) -> Result<Vec<Envelope>> {
        let sql = "SELECT envelope FROM run_events
                   WHERE chain = (SELECT chain FROM run_events WHERE id = ?1) AND chain != id AND id != ?1
                     AND iif(json_valid(envelope), envelope ->> '$.metadata.caused_by', NULL) = ?1";
        let found = self.all(sql, [cause], |row| Ok(salvage(row, 0).map(|Json(envelope)| envelope)))?;
        Ok(found.into_iter().flatten().collect())
    }

    pub(in crate::workflows) fn replace_run_event(&self, event: &Envelope) -> Result<()> {
        self.run("UPDATE run_events SET envelope = ? WHERE id = ?", (Json(event), &event.event_id))?;
        Ok(())
    }

    /// Changes the payloads of those that hold a run's own words: notifications, failures and what it has published.
    pub(in crate::workflows) fn rewrite_events_caused_by(
        &self,
        cause: &str,
        change: impl Fn(&mut Value),
    ) -> Result<()> {
        let own = "SELECT position, payload FROM events
                   WHERE cause = ? AND kind IN ('client.notified', 'workflow.failed')";
        let published =
            "SELECT position, published.payload FROM events JOIN published USING (position) WHERE cause = ?";
        for (table, sql) in [("events", own), ("published", published)] {
            for (position, payload) in self.all(sql, [cause], |row| Ok((row.get::<_, i64>(0)?, salvage(row, 1))))? {
                let Some(Json(mut payload)) = payload else { continue };
                change(&mut payload);
                self.run(&format!("UPDATE {table} SET payload = ? WHERE position = ?"), (Json(payload), position))?;
            }
        }
        Ok(())
    }

    /// Those that hold a slot go on.
    pub(in crate::workflows) fn cancel_runs_of(&self, event_id: &str) -> Result<()> {
        let sql = "UPDATE runs SET state = 'cancelled', finished_at = ?, wake_at = NULL
                   WHERE event = ? AND +state IN ('queued', 'waiting')";
        self.run(sql, (self.now.timestamp_millis(), event_id))?;
        Ok(())
    }

    /// One that has not started has nothing to forget.
    pub(in crate::workflows) fn make_runs_of_event_forget(&self, event_id: &str) -> Result<()> {
        self.run("UPDATE runs SET forgets = 1 WHERE event = ? AND started_at IS NOT NULL", [event_id])?;
        Ok(())
    }

    pub(in crate::workflows) fn make_run_forget(&self, key: i64) -> Result<()> {
        self.run("UPDATE runs SET forgets = 1 WHERE key = ?", [key])?;
        Ok(())
    }

    pub(in crate::workflows) fn ended_runs_that_forget(&self) -> Result<Vec<i64>> {
        let sql = "SELECT key FROM runs INDEXED BY forgetting_runs
                   WHERE forgets AND state IN ('completed', 'failed', 'cancelled')";
        self.all(sql, [], |row| row.get(0))
    }

    /// `instead` takes the place of its error, and of those that the audit log has of its steps.
    pub(in crate::workflows) fn clear_run(&self, key: i64, progress: Option<&Progress>, instead: &str) -> Result<()> {
        let sql = "UPDATE runs SET forgets = 0, progress = ?, result = NULL, error = iif(error IS NULL, NULL, ?)
                   WHERE key = ? RETURNING id";
        let id: Option<String> = self.value(sql, (progress.map(Json), instead, key))?;
        let sql = "UPDATE audit SET detail = ?1 || ' ' || ?2 WHERE outcome = 'failed' AND detail GLOB ?1 || ':*'";
        self.run(sql, (id, instead))?;
        Ok(())
    }
}
