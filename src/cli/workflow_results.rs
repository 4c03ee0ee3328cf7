//! Workflows, runs and rehearsals as `--json` prints them. Where the gateway leaves a field out, these have null.

use serde::Serialize;
use serde_json::Value;

use crate::api::Envelope;
use crate::time::iso;
use crate::workflows::rules::{Mistake, RehearsedStep, StepPath, StepRecord, StepState};
use crate::workflows::{Run, RunDetails, SavedWorkflow};

#[derive(Serialize)]
pub struct PrintedWorkflow<'a> {
    workflow_id: &'a str,
    name: Option<&'a str>,
    description: Option<&'a str>,
    enabled: bool,
    owner: Option<&'a str>,
    added_at: String,
    next_run: Option<String>,
    trigger: &'a Value,
    steps: &'a Value,
}

impl<'a> From<&'a SavedWorkflow> for PrintedWorkflow<'a> {
    fn from(saved: &'a SavedWorkflow) -> Self {
        let workflow = &saved.workflow;
        Self {
            workflow_id: &workflow.id,
            name: workflow.name.as_deref(),
            description: workflow.description.as_deref(),
            enabled: saved.enabled,
            owner: saved.owner.as_deref(),
            added_at: iso(saved.added_at),
            next_run: saved.next_run.map(iso),
            trigger: &workflow.source["trigger"],
            steps: &workflow.source["steps"],
        }
    }
}

#[derive(Serialize)]
pub struct InspectedWorkflow<'a> {
    #[serde(flatten)]
    pub workflow: PrintedWorkflow<'a>,
    pub runs: Vec<PrintedRun<'a>>,
}

#[derive(Serialize)]
pub struct PrintedRun<'a> {
    run_id: &'a str,
    workflow_id: &'a str,
    state: &'static str,
    event_id: &'a str,
    event_type: &'a str,
    queued_at: String,
    started_at: Option<String>,
    finished_at: Option<String>,
    next_attempt_at: Option<String>,
    failed_step: Option<&'a str>,
    error: Option<&'a str>,
}

impl<'a> From<&'a Run> for PrintedRun<'a> {
    fn from(run: &'a Run) -> Self {
        Self {
            run_id: &run.id,
            workflow_id: &run.workflow_id,
            state: run.state.into(),
            event_id: &run.event_id,
            event_type: &run.event_type,
            queued_at: iso(run.queued_at),
            started_at: run.started_at.map(iso),
            finished_at: run.finished_at.map(iso),
            next_attempt_at: run.wake_at.map(iso),
            failed_step: run.failed_step.as_deref(),
            error: run.error.as_deref(),
        }
    }
}

#[derive(Serialize)]
pub struct InspectedRun<'a> {
    #[serde(flatten)]
    run: PrintedRun<'a>,
    event: &'a Envelope,
    result: Option<&'a Value>,
    steps: Vec<PrintedStep<'a>>,
}

impl<'a> From<&'a RunDetails> for InspectedRun<'a> {
    fn from(details: &'a RunDetails) -> Self {
        let steps = details.progress.records().map(Into::into).collect();
        Self { run: (&details.run).into(), event: &details.event, result: details.result.as_ref(), steps }
    }
}

#[derive(Serialize)]
struct PrintedStep<'a> {
    step: &'a StepPath,
    id: Option<&'a str>,
    agent: Option<&'a str>,
    action: Option<&'a str>,
    state: StepState,
    attempts: u32,
    input: &'a Value,
    result: &'a Value,
    error: Option<&'a str>,
    missing: &'a [String],
    unmet: Option<&'a str>,
    continued: bool,
    started_at: Option<String>,
    finished_at: Option<String>,
}

impl<'a> From<&'a StepRecord> for PrintedStep<'a> {
    fn from(record: &'a StepRecord) -> Self {
        Self {
            step: &record.step,
            id: record.id.as_deref(),
            agent: record.agent.as_deref(),
            action: record.action.as_deref(),
            state: record.state,
            attempts: record.attempts,
            input: &record.input,
            result: &record.result,
            error: record.error.as_deref(),
            missing: &record.missing,
            unmet: record.unmet.as_deref(),
            continued: record.continued,
            started_at: record.started_at.map(iso),
            finished_at: record.finished_at.map(iso),
        }
    }
}

#[derive(Serialize)]
pub struct Validation {
    pub valid: bool,
    pub workflows: Vec<Verdict>,
}

#[derive(Serialize)]
pub struct Verdict {
    pub name: String,
    pub valid: bool,
    pub mistakes: Vec<Mistake>,
    pub warnings: Vec<Mistake>,
}

#[derive(Serialize)]
pub struct PrintedRehearsal<'a> {
    pub workflow_id: &'a str,
    pub event: Option<&'a Envelope>,
    pub starts: bool,
    pub mismatch: Option<&'a str>,
    pub steps: &'a [RehearsedStep],
}
