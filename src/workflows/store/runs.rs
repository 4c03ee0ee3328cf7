//! Runs of workflows: the queue, the progress of each, and the history.

use serde_json::Value;

use crate::api::event::EventType;
use crate::api::{Envelope, Priority};
use crate::error::Result;
use crate::profile::database::columns::{Json, stored_by_name, time};
use crate::profile::database::{Db, limit};
use crate::time::Time;
use crate::workflows::rules::Progress;

/// Pruning goes in steps, so that it never holds up a message for long.
const PRUNED_AT_ONCE: usize = 2_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum RunState {
    Queued,
    Running,
    /// For the time of its next attempt. It holds no slot.
    Waiting,
    Completed,
    Failed,
    /// Its workflow was disabled or removed first.
    Cancelled,
}

/// A run as lists show it.
#[derive(Debug, Clone)]
pub struct Run {
    pub key: i64,
    pub id: String,
    pub workflow_id: String,
    pub definition_key: i64,
    pub event_id: String,
    pub event_type: String,
    pub state: RunState,
    /// The workflows whose starting or ending led to this run.
    pub lineage: Vec<String>,
    pub queued_at: Time,
    pub started_at: Option<Time>,
    pub finished_at: Option<Time>,
    pub wake_at: Option<Time>,
    pub failed_step: Option<String>,
    pub error: Option<String>,
}

pub struct NewRun<'a> {
    pub workflow_id: &'a str,
    pub definition_key: i64,
    pub event: &'a Envelope,
    pub lineage: &'a [String],
    /// Among whose runs it takes its turn.
    pub conversation: Option<&'a str>,
}

impl<'a> NewRun<'a> {
    /// One that no other run has led to, and that waits for none.
    pub fn new(workflow_id: &'a str, definition_key: i64, event: &'a Envelope) -> Self {
        Self { workflow_id, definition_key, event, lineage: &[], conversation: None }
    }
}

stored_by_name!(RunState);

impl Db<'_> {
    /// Keeps an event for the runs that it starts. `chain` is the id of the first event of its chain.
    pub(in crate::workflows) fn keep_run_event(&self, event: &Envelope, chain: &str) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO run_events (id, type, chain, envelope) VALUES (?, ?, ?, ?)";
        self.run(sql, (&event.event_id, &event.event_type, chain, Json(event)))?;
        Ok(())
    }

    pub(in crate::workflows) fn run_event(&self, id: &str) -> Result<Option<Envelope>> {
        Ok(self.value::<Json<_>>("SELECT envelope FROM run_events WHERE id = ?", [id])?.map(|json| json.0))
    }

    pub(in crate::workflows) fn chain_of(&self, event_id: &str) -> Result<Option<String>> {
        self.value("SELECT chain FROM run_events WHERE id = ?", [event_id])
    }

    /// Counts one more run far down a chain, and returns how many there have been.
    pub(in crate::workflows) fn lengthen_chain(&self, chain: &str) -> Result<i64> {
        let sql = "UPDATE run_events SET later_runs = later_runs + 1 WHERE id = ? RETURNING later_runs";
        Ok(self.value(sql, [chain])?.unwrap_or(0))
    }

    /// Its event must have been kept. Returns its id.
    pub(in crate::workflows) fn queue_run(&self, run: &NewRun) -> Result<String> {
        // Not its key, which a restored backup would give out again to a program that remembers step ids.
        let id = format!("run_{:014x}", fastrand::u64(..1 << 56));
        let rank = match run.event.metadata.priority {
            Priority::High => 0,
            Priority::Normal => 1,
            Priority::Low => 2,
        };
        let sql = "INSERT INTO runs (id, workflow, definition, event, rank, state, lineage, queued_at, conversation)
                   VALUES (?, ?, ?, ?, ?, 'queued', ?, ?, ?)";
        let event = &run.event.event_id;
        let now = self.now.timestamp_millis();
        self.run(
            sql,
            (&id, run.workflow_id, run.definition_key, event, rank, Json(run.lineage), now, run.conversation),
        )?;
        Ok(id)
    }

    /// The run that should get the next free slot. In a conversation, only the runs of its earliest event may.
    pub(in crate::workflows) fn next_run(&self) -> Result<Option<Run>> {
        let condition = "state = 'queued' AND (conversation IS NULL OR event = (
                           SELECT event FROM runs AS first INDEXED BY unfinished_runs_by_conversation
                           WHERE first.conversation = runs.conversation
                             AND first.state IN ('queued', 'running', 'waiting') ORDER BY first.key LIMIT 1))
                         ORDER BY rank, key LIMIT 1";
        Ok(self.runs_where(condition, [])?.pop())
    }

    /// Queues the runs whose time to try again has come.
    pub(in crate::workflows) fn wake_runs(&self) -> Result<()> {
        let sql = "UPDATE runs SET state = 'queued' WHERE state = 'waiting' AND wake_at <= ?";
        self.run(sql, [self.now.timestamp_millis()])?;
        Ok(())
    }

    pub(in crate::workflows) fn next_wake(&self) -> Result<Option<Time>> {
        Ok(self.value("SELECT min(wake_at) FROM runs WHERE state = 'waiting'", [])?.map(time))
    }

    /// Queues the runs in this state, so that the engine looks at each afresh.
    pub(in crate::workflows) fn requeue(&self, state: RunState) -> Result<()> {
        self.run("UPDATE runs SET state = 'queued' WHERE state = ?", [state])?;
        Ok(())
    }

    /// The latest time, up to `until`, at which the workflow's schedule has queued a run.
    pub(in crate::workflows) fn last_scheduled_run(&self, workflow_id: &str, until: Time) -> Result<Option<Time>> {
        let sql = "SELECT max(at) FROM (
                     SELECT CAST(round(unixepoch(envelope ->> 'timestamp', 'subsec') * 1000) AS INTEGER) AS at
                     FROM runs JOIN run_events ON run_events.id = event WHERE workflow = ? AND type = ?)
                   WHERE at <= ?";
        Ok(self.value(sql, (workflow_id, EventType::ScheduleDue.name(), until.timestamp_millis()))?.map(time))
    }

    pub(in crate::workflows) fn has_unfinished_runs(&self) -> Result<bool> {
        let sql = "SELECT 1 FROM runs WHERE state IN ('queued', 'running', 'waiting') LIMIT 1";
        Ok(self.value::<i64>(sql, [])?.is_some())
    }

    pub(in crate::workflows) fn save_run(
        &self,
        run: &Run,
        progress: Option<&Progress>,
        result: Option<&Value>,
    ) -> Result<()> {
        let sql = "UPDATE runs SET state = ?2, started_at = ?3, finished_at = ?4, wake_at = ?5, failed_step = ?6,
                   error = ?7, progress = ?8, result = ?9, is_unseen = (?2 = 'failed') WHERE key = ?1";
        let [started, finished, wake] =
            [run.started_at, run.finished_at, run.wake_at].map(|at| at.map(|at| at.timestamp_millis()));
        let progress = progress.map(Json);
        let result = result.map(Json);
        self.run(sql, (run.key, run.state, started, finished, wake, &run.failed_step, &run.error, progress, result))?;
        Ok(())
    }

    /// Those that hold a slot go on.
    pub(in crate::workflows) fn cancel_runs(&self, workflow_id: &str) -> Result<()> {
        let sql = "UPDATE runs SET state = 'cancelled', finished_at = ?, wake_at = NULL
                   WHERE +workflow = ? AND state IN ('queued', 'waiting')";
        self.run(sql, (self.now.timestamp_millis(), workflow_id))?;
        Ok(())
    }

    /// Newest first.
    pub(in crate::workflows) fn runs(&self, workflow_id: Option<&str>, most: usize) -> Result<Vec<Run>> {
        match workflow_id {
            Some(id) => self.runs_where("workflow = ? ORDER BY key DESC LIMIT ?", (id, limit(most))),
            None => self.runs_where("1 ORDER BY key DESC LIMIT ?", [limit(most)]),
        }
    }

    pub(in crate::workflows) fn find_run(&self, id: &str) -> Result<Option<Run>> {
        Ok(self.runs_where("runs.id = ?", [id])?.pop())
    }

    fn runs_where(&self, condition: &str, params: impl rusqlite::Params) -> Result<Vec<Run>> {
        let sql = format!(
            "SELECT key, runs.id, workflow, definition, event, type, state, lineage, queued_at, started_at, finished_at,
             wake_at, failed_step, error FROM runs LEFT JOIN run_events ON run_events.id = event WHERE {condition}"
        );
        self.all(&sql, params, |row| {
            let moment = |column| row.get::<_, Option<i64>>(column).map(|at| at.map(time));
            Ok(Run {
                key: row.get(0)?,
                id: row.get(1)?,
                workflow_id: row.get(2)?,
                definition_key: row.get(3)?,
                event_id: row.get(4)?,
                event_type: row.get::<_, Option<_>>(5)?.unwrap_or_default(),
                state: row.get(6)?,
                lineage: row.get::<_, Json<_>>(7)?.0,
                queued_at: time(row.get(8)?),
                started_at: moment(9)?,
                finished_at: moment(10)?,
                wake_at: moment(11)?,
                failed_step: row.get(12)?,
                error: row.get(13)?,
            })
        })
    }

    /// `None` until it has started.
    pub(in crate::workflows) fn run_progress(&self, key: i64) -> Result<Option<Progress>> {
        Ok(self.value::<Json<_>>("SELECT progress FROM runs WHERE key = ?", [key])?.map(|json| json.0))
    }

    pub(in crate::workflows) fn run_result(&self, key: i64) -> Result<Option<Value>> {
        Ok(self.value::<Json<_>>("SELECT result FROM runs WHERE key = ?", [key])?.map(|json| json.0))
    }

    pub(in crate::workflows) fn count_runs(&self, state: RunState) -> Result<i64> {
        Ok(self.value("SELECT count(*) FROM runs WHERE state = ?", [state])?.unwrap_or(0))
    }

    pub(in crate::workflows) fn unseen_failures(&self) -> Result<usize> {
        Ok(self.value::<u32>("SELECT count(*) FROM runs WHERE is_unseen", [])?.unwrap_or(0) as usize)
    }

    pub(in crate::workflows) fn mark_failures_seen(&self) -> Result<()> {
        self.run("UPDATE runs SET is_unseen = 0 WHERE is_unseen", [])?;
        Ok(())
    }

    /// Drops the runs in `state` that ended before `before` or are not among the latest `kept`, and then what only
    /// they needed. One that only looks old, since it comes after one that is not, stays. Returns whether it got
    /// through them all.
    pub(in crate::workflows) fn prune_runs(&self, state: RunState, before: Time, kept: usize) -> Result<bool> {
        let sql = "DELETE FROM runs WHERE key IN (
                     SELECT key FROM runs WHERE state = ?1 AND (
                       finished_at < ?2 AND key <= coalesce(
                         (SELECT key FROM runs WHERE queued_at BETWEEN ?2 AND ?5 ORDER BY key LIMIT 1), key)
                       OR key <= (SELECT key FROM runs WHERE state = ?1 ORDER BY key DESC LIMIT 1 OFFSET ?3)) LIMIT ?4)
                   RETURNING event";
        let now = self.now.timestamp_millis();
        let params = (state, before.timestamp_millis(), limit(kept), limit(PRUNED_AT_ONCE), now);
        let events: Vec<String> = self.all(sql, params, |row| row.get(0))?;
        // The first event of a chain holds its count, so it goes last.
        let sql = "DELETE FROM run_events WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM runs WHERE event = ?1)
                   AND NOT EXISTS (SELECT 1 FROM run_events WHERE chain = ?1 AND chain != id) RETURNING chain";
        for event in &events {
            if let Some(chain) = self.value::<String>(sql, [event])?.filter(|chain| chain != event) {
                self.value::<String>(sql, [chain])?;
            }
        }
        Ok(events.len() < PRUNED_AT_ONCE)
    }

    pub(in crate::workflows) fn prune_definitions(&self) -> Result<()> {
        let sql = "DELETE FROM definitions WHERE key NOT IN (SELECT definition FROM workflows)
                   AND key NOT IN (SELECT definition FROM runs)";
        self.run(sql, [])?;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::profile::database::Store;

    #[test]
    fn pruning_keeps_the_latest_and_the_unfinished_and_the_head_of_a_living_chain() {
        let folder = tempfile::tempdir().unwrap();
        let pruned = Store::open(&folder.path().join("history.db"), |_, _| {}).unwrap().write(|db| {
            for id in ["head", "second", "third", "queued"] {
                let event = &Envelope { event_id: id.into(), ..Envelope::default() };
                db.keep_run_event(event, if id == "queued" { id } else { "head" })?;
                db.queue_run(&NewRun::new(id, 1, event))?;
                db.cancel_runs(if id == "queued" { "" } else { id })?;
            }
            let kept = || db.all("SELECT id FROM run_events", [], |row| row.get(0));
            let hour = chrono::Duration::hours(1);
            db.prune_runs(RunState::Cancelled, db.now - hour, 1)?;
            let by_count: (Vec<String>, _) = (kept()?, db.runs(None, 9)?.len());
            db.prune_runs(RunState::Cancelled, db.now + hour, 1)?;
            Ok([by_count, (kept()?, db.runs(None, 9)?.len())].map(|(mut events, runs)| {
                events.sort();
                (events.join(" "), runs)
            }))
        });
        assert_eq!(pruned.unwrap(), [("head queued third".into(), 2), ("queued".into(), 1)]);
    }
}
