//! Runs of workflows. Causing one goes past its trigger, so that takes `admin` or an agent's permission.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::error::Result;
use crate::ops::{Effect, Entry, FULL_PAGE_BYTES, Limit, Operation, Right, checked_limit, entry, fitting, typed};
use crate::profile::Context;
use crate::workflows;
use crate::workflows::{run_details_json, run_json};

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

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Run {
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
}

/// Queues a run of a workflow now, whatever its trigger says and even if it is disabled.
/// A tied token needs its agent's permission in place of `admin`.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct RunsStart {
    pub workflow_id: String,
    pub payload: Option<Value>,
}

impl Operation for RunsStart {
    const NAME: &str = "runs.start";
    const RIGHT: Right = Right::AdminOrPermitted;
    const EFFECT: Effect = Effect::Changes;
    type Output = Run;

    fn run(self, cx: &Context) -> Result<Run> {
        typed(run_json(&workflows::start(cx, &self.workflow_id, self.payload.unwrap_or(json!({})))?))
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
    pub runs: Vec<Run>,
}

impl Operation for RunsList {
    const NAME: &str = "runs.list";
    const RIGHT: Right = Right::Read;
    const EFFECT: Effect = Effect::Reads;
    type Output = LatestRuns;

    fn run(self, cx: &Context) -> Result<LatestRuns> {
        let runs = workflows::runs(cx, self.workflow_id.as_deref(), checked_limit(self.limit)?)?;
        Ok(LatestRuns { runs: fitting(self.limit, runs.iter().map(|run| typed(run_json(run))))? })
    }
}

/// Gives a run with its event and each step's result.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct RunsGet {
    pub run_id: String,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct RunDetails {
    #[serde(flatten)]
    pub run: Run,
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

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct StepRecord {
    /// Such as `steps[2].parallel[0]`.
    pub step: String,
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

impl Operation for RunsGet {
    const NAME: &str = "runs.get";
    const RIGHT: Right = Right::Read;
    const EFFECT: Effect = Effect::Reads;
    type Output = RunDetails;

    fn run(self, cx: &Context) -> Result<RunDetails> {
        let mut shown = run_details_json(&workflows::run(cx, &self.run_id)?);
        shown["payload"] = shown["event"]["payload"].take();
        shown["truncated"] = json!(false);
        let mut details: RunDetails = typed(shown)?;
        let mut room = 2 * FULL_PAGE_BYTES;
        let of_steps = details.steps.iter_mut().flat_map(|step| [&mut step.input, &mut step.result]);
        for value in [&mut details.result, &mut details.payload].into_iter().chain(of_steps) {
            match room.checked_sub(value.as_ref().map_or(0, |it| it.to_string().len())) {
                Some(left) => room = left,
                None => (*value, details.truncated) = (None, true),
            }
        }
        Ok(details)
    }
}

/// Lets a failed run go on from the step that failed.
/// A tied token needs its agent's permission in place of `admin`.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct RunsRetry {
    pub run_id: String,
}

impl Operation for RunsRetry {
    const NAME: &str = "runs.retry";
    const RIGHT: Right = Right::AdminOrPermitted;
    const EFFECT: Effect = Effect::Changes;
    type Output = Run;

    fn run(self, cx: &Context) -> Result<Run> {
        typed(run_json(&workflows::retry_run(cx, &self.run_id)?))
    }
}

/// Queues a new run of the workflow as it is now, on the same event.
/// A tied token needs its agent's permission in place of `admin`.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct RunsReplay {
    pub run_id: String,
}

impl Operation for RunsReplay {
    const NAME: &str = "runs.replay";
    const RIGHT: Right = Right::AdminOrPermitted;
    const EFFECT: Effect = Effect::Changes;
    type Output = Run;

    fn run(self, cx: &Context) -> Result<Run> {
        typed(run_json(&workflows::replay_run(cx, &self.run_id)?))
    }
}

/// Counts the runs that are under way, and those that have ended since each workflow was added.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RunsMetrics {}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct EndedRuns {
    pub completed: u64,
    pub failed: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub average_ms: Option<i64>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct RunCounts {
    pub queued: u64,
    pub running: u64,
    pub waiting: u64,
    #[serde(flatten)]
    pub ended: EndedRuns,
    pub by_workflow: BTreeMap<String, EndedRuns>,
}

impl Operation for RunsMetrics {
    const NAME: &str = "runs.metrics";
    const RIGHT: Right = Right::Read;
    const EFFECT: Effect = Effect::Reads;
    type Output = RunCounts;

    fn run(self, cx: &Context) -> Result<RunCounts> {
        typed(workflows::workflow_metrics(cx)?)
    }
}
