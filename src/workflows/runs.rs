//! Runs as the user sees and steers them: starting, history, inspection, retry and replay.

use serde_json::Value;

use super::definitions;
use super::definitions::{find, no_workflow, parse};
use super::engine::intake::{count_in_chain, own_event, queue};
use super::events::refuse_deep;
use super::rules::Progress;
use super::store::runs::{NewRun, Run, RunState};
use crate::api::event::EventType;
use crate::api::{Envelope, event};
use crate::error::{Error, Result};
use crate::profile::database::Db;
use crate::profile::{Context, Permission};
use crate::text;

#[derive(Debug, Clone)]
pub struct RunDetails {
    pub run: Run,
    pub event: Envelope,
    pub progress: Progress,
    /// Of its last step, once it has completed.
    pub result: Option<Value>,
}

fn no_run(id: &str) -> Error {
    Error::failed(phrase!("engine.no_run", id = text::inert_line(id)))
}

fn details(db: &Db, run: Run) -> Result<RunDetails> {
    let definition = db.definition(run.definition_key)?;
    let event = db.run_event(&run.event_id)?;
    let (definition, event) = definition.zip(event).ok_or_else(|| no_run(&run.id))?;
    let workflow = parse(&run.workflow_id, &definition)?;
    let result = db.run_result(run.key)?;
    let progress = db.run_progress(run.key)?.filter(|it| it.records().next().is_some());
    let progress = progress.unwrap_or_else(|| Progress::new(&workflow));
    Ok(RunDetails { event, progress, result, run })
}

/// Queues a run now, whatever its trigger says and even if it is disabled.
pub fn start(cx: &Context, id: &str, payload: Value) -> Result<Run> {
    cx.require(Permission::Workflow(id))?;
    refuse_deep("payload", &payload)?;
    let size = payload.to_string().len();
    let most = cx.settings().automation.max_event_bytes();
    if size > most {
        let message = tr!("publishing.too_large", size = size.div_ceil(1 << 10), most = most >> 10);
        return Err(Error::in_field("payload", message));
    }
    cx.write(|db| {
        let caller = cx.caller.clone();
        let mut event = own_event(EventType::RunRequested.name(), payload, db.now);
        event.source_agent = caller.holder().unwrap_or_else(|| "user".into());
        if let Some(cause) = caller.cause {
            event.metadata.caused_by = Some(cause.event_id);
            event.metadata.depth = cause.depth.saturating_add(1);
        }
        if event.metadata.depth > event::DEEPEST {
            let cause = event.metadata.caused_by.unwrap_or_default();
            return Err(cx.refuse("chain", id, tr!("publishing.too_deep", most = event::DEEPEST, cause = cause)));
        }
        queue_on_request(cx, db, "start", id, find(db, id)?.definition_key, &event)
    })
}

/// A new run of the workflow as it is now, on the same event.
pub fn replay_run(cx: &Context, id: &str) -> Result<Run> {
    let run = permitted_run(cx, id)?;
    cx.write(|db| {
        let now = db.workflow(&run.workflow_id)?;
        let event = db.run_event(&run.event_id)?.ok_or_else(|| no_run(id))?;
        let now = now.ok_or_else(|| no_workflow(&run.workflow_id))?;
        queue_on_request(cx, db, "replay", &run.workflow_id, now.definition_key, &event)
    })
}

/// Goes on from the step that failed. Finished steps are not repeated.
pub fn retry_run(cx: &Context, id: &str) -> Result<Run> {
    permitted_run(cx, id)?;
    cx.write(|db| {
        let run = db.find_run(id)?.ok_or_else(|| no_run(id))?;
        if !matches!(run.state, RunState::Failed | RunState::Cancelled) {
            return Err(Error::failed(phrase!("engine.not_failed", id = id)));
        }
        count_request(cx, db, &run.workflow_id)?;
        let mut progress = db.run_progress(run.key)?;
        if let Some(progress) = &mut progress {
            progress.retry();
        }
        let run = Run { state: RunState::Queued, finished_at: None, failed_step: None, error: None, ..run };
        db.save_run(&run, progress.as_ref(), None)?;
        definitions::audit_done(cx, db, "retry", id)?;
        Ok(run)
    })
}

fn queue_on_request(cx: &Context, db: &Db, action: &str, id: &str, definition: i64, event: &Envelope) -> Result<Run> {
    count_request(cx, db, id)?;
    let run = queue(db, &NewRun::new(id, definition, event))?;
    definitions::audit_done(cx, db, action, &run)?;
    db.find_run(&run)?.ok_or_else(|| no_run(&run))
}

/// A program that retries or replays runs makes a loop whose events get no deeper.
fn count_request(cx: &Context, db: &Db, workflow_id: &str) -> Result<()> {
    let Some(cause) = cx.caller.cause.clone() else { return Ok(()) };
    if let Some(full) = count_in_chain(db, &cause.event_id)? {
        return Err(cx.refuse("chain", workflow_id, full.words));
    }
    Ok(())
}

fn permitted_run(cx: &Context, id: &str) -> Result<Run> {
    let run = cx.read(|db| db.find_run(id))?.ok_or_else(|| no_run(id))?;
    cx.require(Permission::Workflow(&run.workflow_id))?;
    Ok(run)
}

/// Newest first, of a workflow or subscription or of all. An agent sees those of the workflows that it may run.
pub fn runs(cx: &Context, workflow_id: Option<&str>, most: usize) -> Result<Vec<Run>> {
    if let Some(id) = workflow_id {
        cx.require(Permission::Workflow(id))?;
        return cx.read(|db| {
            let runs = db.runs(Some(id), most)?;
            if runs.is_empty() && db.workflow(id)?.is_none() {
                return Err(no_workflow(id));
            }
            Ok(runs)
        });
    }
    let only = cx.permissions()?.map(|granted| granted.workflows).filter(|ids| !ids.iter().any(|id| id == "*"));
    cx.read(|db| {
        let Some(ids) = only else { return db.runs(None, most) };
        let mut runs = Vec::new();
        for id in &ids {
            runs.extend(db.runs(Some(id), most)?);
        }
        runs.sort_by_key(|run| std::cmp::Reverse(run.key));
        runs.dedup_by_key(|run| run.key);
        runs.truncate(most);
        Ok(runs)
    })
}

pub fn run(cx: &Context, id: &str) -> Result<RunDetails> {
    permitted_run(cx, id)?;
    cx.read(|db| details(db, db.find_run(id)?.ok_or_else(|| no_run(id))?))
}

pub fn unseen_failures(cx: &Context) -> Result<usize> {
    cx.read(|db| db.unseen_failures())
}

pub fn mark_failures_seen(cx: &Context) -> Result<()> {
    if unseen_failures(cx)? > 0 {
        cx.write(|db| db.mark_failures_seen())?;
    }
    Ok(())
}
