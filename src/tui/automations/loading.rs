//! What the Automations view loads, off the drawing thread.

use chrono::TimeDelta;
use serde_json::Value;

use super::steps::{BRIEF_CHARACTERS, gist, start_of};
use crate::error::Result;
use crate::profile::Context;
use crate::time::Time;
use crate::workflows;
use crate::workflows::rules::{Progress, StepRecord, StepState};
use crate::workflows::{BUILT_IN_AGENT, Run, RunDetails, RunState, SavedWorkflow};

const MAX_RUNS: usize = 100;
const RUNS_SEARCHED_FOR_A_FAILURE: usize = 2_000;

/// Of a run or of a step.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum State {
    Waiting,
    Running,
    Skipped,
    Cancelled,
    Done,
    Failed,
}

/// A workflow, or a subscription, whose runs fail as a workflow's do.
pub struct WorkflowEntry {
    pub id: String,
    pub name: String,
    pub description: String,
    pub event_types: Vec<String>,
    pub schedule: Option<String>,
    pub next: Option<Time>,
    /// A subscription has no switch.
    pub is_enabled: Option<bool>,
    pub last_run: Option<State>,
}

pub struct RunLine {
    pub id: String,
    pub state: State,
    pub at: Time,
    pub took: Option<TimeDelta>,
    pub event_type: String,
}

#[derive(Clone)]
pub struct RunDetail {
    pub id: String,
    pub event: Value,
    pub steps: Vec<StepLine>,
    /// Why it ended, unless a step says so.
    pub error: Option<String>,
}

#[derive(Clone)]
pub struct StepLine {
    pub title: String,
    pub depth: usize,
    pub state: State,
    pub attempts: u32,
    pub took: Option<TimeDelta>,
    /// Its error, its result, or why it was skipped, in brief.
    pub gist: String,
    pub input: Value,
    pub result: Value,
    pub error: Option<String>,
}

/// A workflow and one of its runs, by id. No run means the latest.
#[derive(Clone, Default, PartialEq)]
pub struct Selection {
    pub workflow: Option<String>,
    pub run: Option<String>,
}

pub struct Loaded {
    pub asked: Selection,
    pub found: Selection,
    pub workflows: Vec<WorkflowEntry>,
    pub runs: Vec<RunLine>,
    pub detail: Option<RunDetail>,
    pub failures: usize,
}

/// With nothing asked for it goes to the latest failure, if one is unseen.
pub fn load(cx: &Context, asked: Selection, has_looked: bool) -> Result<Loaded> {
    let workflows = list(cx)?;
    let mut found = asked.clone();
    let is_listed = |id: &String| workflows.iter().any(|it| it.id == *id);
    if asked.workflow.is_none() && workflows::unseen_failures(cx)? > 0 {
        let mut runs = workflows::runs(cx, None, RUNS_SEARCHED_FOR_A_FAILURE)?.into_iter();
        let failed = runs.find(|run| run.state == RunState::Failed && is_listed(&run.workflow_id));
        (found.workflow, found.run) = failed.map(|run| (run.workflow_id, run.id)).unzip();
    }
    if has_looked {
        workflows::mark_failures_seen(cx)?;
    }
    found.workflow = found.workflow.filter(is_listed).or_else(|| Some(workflows.first()?.id.clone()));
    let mut runs = match &found.workflow {
        Some(id) => workflows::runs(cx, Some(id), MAX_RUNS)?,
        None => Vec::new(),
    };
    let chosen = found.run.as_ref().and_then(|id| workflows::run(cx, id).ok());
    let chosen = chosen.filter(|it| Some(&it.run.workflow_id) == found.workflow.as_ref());
    found.run = chosen.as_ref().map(|it| it.run.id.clone());
    // The run that the user is reading stays, however many come after it.
    let older = chosen.as_ref().map(|it| it.run.clone()).filter(|it| runs.iter().all(|run| run.id != it.id));
    runs.extend(older);
    let detail = chosen.or_else(|| workflows::run(cx, &runs.first()?.id).ok()).map(RunDetail::of);
    let runs = runs.iter().map(RunLine::of).collect();
    let failures = workflows::unseen_failures(cx)?;
    Ok(Loaded { asked, found, workflows, runs, detail, failures })
}

fn list(cx: &Context) -> Result<Vec<WorkflowEntry>> {
    let workflows =
        workflows::list(cx)?.into_iter().map(|SavedWorkflow { workflow, enabled, next_run, .. }| WorkflowEntry {
            name: workflow.title().to_owned(),
            description: start_of(&workflow.description.unwrap_or_default(), BRIEF_CHARACTERS),
            event_types: workflow.trigger.event_types.iter().map(ToString::to_string).collect(),
            schedule: workflow.trigger.schedule.map(|it| it.as_str().to_owned()),
            next: next_run,
            is_enabled: Some(enabled),
            last_run: None,
            id: workflow.id,
        });
    let subscriptions = workflows::subscriptions(cx)?.into_iter().map(|subscription| WorkflowEntry {
        name: subscription.handler.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        description: tr!("automations.subscription", id = subscription.id, path = subscription.handler.display()),
        event_types: subscription.types,
        schedule: None,
        next: None,
        is_enabled: None,
        last_run: None,
        id: subscription.id,
    });
    let with_last_run = |listed: WorkflowEntry| {
        let last_run = workflows::runs(cx, Some(&listed.id), 1)?.first().map(|run| RunLine::of(run).state);
        Ok(WorkflowEntry { last_run, ..listed })
    };
    workflows.chain(subscriptions).map(with_last_run).collect()
}

fn between(start: Option<Time>, end: Option<Time>) -> Option<TimeDelta> {
    Some(end? - start?)
}

impl RunLine {
    fn of(run: &Run) -> Self {
        let state = match run.state {
            RunState::Queued | RunState::Waiting => State::Waiting,
            RunState::Running => State::Running,
            RunState::Completed => State::Done,
            RunState::Failed => State::Failed,
            RunState::Cancelled => State::Cancelled,
        };
        let took = between(run.started_at, run.finished_at);
        Self { id: run.id.clone(), state, at: run.queued_at, took, event_type: run.event_type.clone() }
    }
}

impl RunDetail {
    fn of(RunDetails { run, event, progress, .. }: RunDetails) -> Self {
        let has_ended = run.finished_at.is_some();
        let steps: Vec<_> = progress.records().map(|record| StepLine::of(record, &progress, has_ended)).collect();
        let error = run.error.filter(|_| steps.iter().all(|step| step.error.is_none()));
        Self { id: run.id, event: event.to_json(), steps, error }
    }
}

impl StepLine {
    fn of(record: &StepRecord, run: &Progress, run_has_ended: bool) -> Self {
        let state = match record.state {
            StepState::Waiting | StepState::Running if run_has_ended => State::Cancelled,
            StepState::Waiting => State::Waiting,
            StepState::Running => State::Running,
            StepState::Skipped => State::Skipped,
            StepState::Done => State::Done,
            StepState::Failed => State::Failed,
        };
        let title = match (record.agent.as_deref(), record.action.as_deref()) {
            (Some(BUILT_IN_AGENT), Some(action)) => action.to_owned(),
            (Some(agent), Some("run")) => agent.to_owned(),
            (Some(agent), Some(action)) => format!("{agent} {action}"),
            _ if run.records().any(|it| it.step.as_str() == format!("{}.then", record.step)) => {
                tr!("automations.choice")
            }
            _ => tr!("automations.parallel"),
        };
        // A group's error and result are those of the steps inside it.
        let (error, result) = match record.agent {
            Some(_) => (record.error.clone(), record.result.clone()),
            None => (None, Value::Null),
        };
        let reason = error.as_ref().or(record.unmet.as_ref());
        Self {
            title: if record.step.is_handler() { tr!("automations.on_error", step = title) } else { title },
            depth: record.step.depth(),
            state,
            attempts: record.attempts,
            took: between(record.started_at, record.finished_at),
            gist: reason.map_or_else(|| gist(&result), |reason| start_of(reason, BRIEF_CHARACTERS)),
            input: record.input.clone(),
            result,
            error,
        }
    }
}
