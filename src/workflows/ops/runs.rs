//! Runs of workflows. Causing one goes past its trigger, so that takes the user's approval or a permission.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::unless_null;
use crate::api::Grant;
use crate::error::Result;
use crate::ops::{Effect, Entry, FULL_PAGE_BYTES, Limit, Operation, Right, checked_limit, entry, fitting};
use crate::profile::Context;
use crate::time::iso;
use crate::workflows;
use crate::workflows::asking::to_steer;
use crate::workflows::metrics::{self, RunCounts};
use crate::workflows::{Run, rules};

pub fn all() -> Vec<Entry> {
    vec![
        entry::<RunsStart>(),
        entry::<RunsList>(),
        entry::<RunsGet>(),
        entry::<RunsRetry>(),
        entry::<RunsReplay>(),
        entry::<RunsMetrics>(),
    ]
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Run")]
pub struct RunView {
    pub run_id: String,
    pub workflow_id: String,
    /// `queued`, `running`, `waiting`, `completed`, `failed` or `cancelled`.
    pub state: String,
    pub event_id: String,
    pub event_type: String,
    pub queued_at: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub started_at: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub finished_at: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_attempt_at: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failed_step: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    #[serde(skip)]
    pub stored: Run,
}

impl From<Run> for RunView {
    fn from(run: Run) -> Self {
        Self {
            run_id: run.id.clone(),
            workflow_id: run.workflow_id.clone(),
            state: <&str>::from(run.state).into(),
            event_id: run.event_id.clone(),
            event_type: run.event_type.clone(),
            queued_at: iso(run.queued_at),
            started_at: run.started_at.map(iso),
            finished_at: run.finished_at.map(iso),
            next_attempt_at: run.wake_at.map(iso),
            failed_step: run.failed_step.clone(),
            error: run.error.clone(),
            stored: run,
        }
    }
}

/// Queues a run of a workflow now, whatever its trigger says and even if it is disabled.
/// A registered agent goes by its permissions.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct RunsStart {
    pub workflow_id: String,
    pub payload: Option<Value>,
}

impl Operation for RunsStart {
    const NAME: &str = "runs.start";
    const RIGHT: Right = Right::Ask(Grant::Workflows);
    const EFFECT: Effect = Effect::Changes;
    type Output = RunView;

    fn run(self, cx: &Context) -> Result<RunView> {
        let payload = self.payload.unwrap_or(json!({}));
        let params = json!({ "workflowId": self.workflow_id, "payload": payload });
        to_steer(cx, &self.workflow_id, Self::NAME, key!("approval.run_workflow"), params)?;
        Ok(workflows::start(cx, &self.workflow_id, payload)?.into())
    }
}

/// Lists the latest runs.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct RunsList {
    /// Leaves out those of other workflows.
    pub workflow_id: Option<String>,
    /// 50 unless given, and at most 500.
    pub limit: Option<Limit>,
}

#[derive(Serialize, JsonSchema)]
pub struct LatestRuns {
    /// Newest first.
    pub runs: Vec<RunView>,
}

impl Operation for RunsList {
    const NAME: &str = "runs.list";
    const RIGHT: Right = Right::ReadBus;
    const EFFECT: Effect = Effect::Reads;
    type Output = LatestRuns;

    fn run(self, cx: &Context) -> Result<LatestRuns> {
        let runs = workflows::runs(cx, self.workflow_id.as_deref(), checked_limit(self.limit)?)?;
        Ok(LatestRuns { runs: fitting(self.limit, runs.into_iter().map(|run| Ok(run.into())))? })
    }
}

/// Gives a run with its event and each step's result.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct RunsGet {
    pub run_id: String,
}

#[derive(Serialize, JsonSchema)]
pub struct RunDetails {
    #[serde(flatten)]
    pub run: RunView,
    /// That of the event that started it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub payload: Option<Value>,
    /// That of its last step.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<Value>,
    pub steps: Vec<StepRecord>,
    /// Some of the payload, inputs and results were left out, because they are long.
    pub truncated: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct StepRecord {
    /// Such as `steps[2].parallel[0]`.
    pub step: String,
    /// As the file gives it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// `waiting`, `running`, `skipped`, `done` or `failed`.
    pub state: String,
    pub attempts: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agent: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub action: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

impl From<&rules::StepRecord> for StepRecord {
    fn from(record: &rules::StepRecord) -> Self {
        Self {
            step: record.step.to_string(),
            id: record.id.clone(),
            state: <&str>::from(record.state).into(),
            attempts: record.attempts,
            agent: record.agent.clone(),
            action: record.action.clone(),
            input: unless_null(record.input.clone()),
            result: unless_null(record.result.clone()),
            error: record.error.clone(),
        }
    }
}

impl Operation for RunsGet {
    const NAME: &str = "runs.get";
    const RIGHT: Right = Right::ReadBus;
    const EFFECT: Effect = Effect::Reads;
    type Output = RunDetails;

    fn run(self, cx: &Context) -> Result<RunDetails> {
        let found = workflows::run(cx, &self.run_id)?;
        let mut details = RunDetails {
            run: found.run.into(),
            payload: unless_null(found.event.payload),
            result: found.result.and_then(unless_null),
            steps: found.progress.records().map(Into::into).collect(),
            truncated: false,
        };
        let mut room = 2 * FULL_PAGE_BYTES;
        let of_steps = details.steps.iter_mut().flat_map(|step| [&mut step.input, &mut step.result]);
        for value in [&mut details.result, &mut details.payload].into_iter().chain(of_steps) {
            match room.checked_sub(value.as_ref().map_or(0, |it| it.to_string().len())) {
                Some(left) => room = left,
                None => {
                    *value = None;
                    details.truncated = true;
                }
            }
        }
        Ok(details)
    }
}

/// Lets a failed run go on from the step that failed.
/// A registered agent goes by its permissions.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct RunsRetry {
    pub run_id: String,
}

impl Operation for RunsRetry {
    const NAME: &str = "runs.retry";
    const RIGHT: Right = Right::Ask(Grant::Workflows);
    const EFFECT: Effect = Effect::Changes;
    type Output = RunView;

    fn run(self, cx: &Context) -> Result<RunView> {
        ask_to_run_again(cx, Self::NAME, &self.run_id)?;
        Ok(workflows::retry_run(cx, &self.run_id)?.into())
    }
}

/// Queues a new run of the workflow as it is now, on the same event.
/// A registered agent goes by its permissions.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct RunsReplay {
    pub run_id: String,
}

impl Operation for RunsReplay {
    const NAME: &str = "runs.replay";
    const RIGHT: Right = Right::Ask(Grant::Workflows);
    const EFFECT: Effect = Effect::Changes;
    type Output = RunView;

    fn run(self, cx: &Context) -> Result<RunView> {
        ask_to_run_again(cx, Self::NAME, &self.run_id)?;
        Ok(workflows::replay_run(cx, &self.run_id)?.into())
    }
}

/// Counts the runs that are under way, and those that have ended since each workflow was added.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RunsMetrics {}

impl Operation for RunsMetrics {
    const NAME: &str = "runs.metrics";
    const RIGHT: Right = Right::ReadBus;
    const EFFECT: Effect = Effect::Reads;
    type Output = RunCounts;

    fn run(self, cx: &Context) -> Result<RunCounts> {
        metrics::run_counts(cx)
    }
}

fn ask_to_run_again(cx: &Context, method: &'static str, run_id: &str) -> Result<()> {
    let run = workflows::run(cx, run_id)?.run;
    to_steer(cx, &run.workflow_id, method, key!("approval.rerun_workflow"), json!({ "runId": run.id }))
}
