//! Runs of workflows. Causing one goes past its trigger, so that takes `admin` or an agent's permission.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::paging::{FULL_PAGE_BYTES, checked_limit, fitting};
use crate::api::Scope;
use crate::error::Result;
use crate::gateway::method::{Call, Entry, Method, entry};
use crate::gateway::methods::typed;
use crate::workflows;
use crate::workflows::{run_details_json, run_json};

pub(super) fn all() -> Vec<Entry> {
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
    run_id: String,
    workflow_id: String,
    /// `queued`, `running`, `waiting`, `completed`, `failed` or `cancelled`.
    state: String,
    event_id: String,
    event_type: String,
    queued_at: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    started_at: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    finished_at: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    next_attempt_at: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    failed_step: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

/// Queues a run of a workflow now, whatever its trigger says and even if it is disabled.
/// A tied token needs its agent's permission in place of `admin`.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct RunsStart {
    workflow_id: String,
    payload: Option<Value>,
}

impl Method for RunsStart {
    const NAME: &str = "runs.start";
    const SCOPE: Scope = Scope::Admin;
    const BY_PERMISSION: bool = true;
    const CHANGES: bool = true;
    type Payload = Run;

    fn handle(self, call: &Call) -> Result<Run> {
        typed(run_json(&workflows::start(call.cx, &self.workflow_id, self.payload.unwrap_or(json!({})))?))
    }
}

/// Lists the latest runs.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct RunsList {
    /// Leaves out those of other workflows.
    workflow_id: Option<String>,
    /// 50 unless given, and at most 500.
    limit: Option<u32>,
}

#[derive(Serialize, JsonSchema)]
pub struct LatestRuns {
    /// Newest first.
    runs: Vec<Run>,
}

impl Method for RunsList {
    const NAME: &str = "runs.list";
    const SCOPE: Scope = Scope::Read;
    const CHANGES: bool = false;
    type Payload = LatestRuns;

    fn handle(self, call: &Call) -> Result<LatestRuns> {
        let runs = workflows::runs(call.cx, self.workflow_id.as_deref(), checked_limit(self.limit)?)?;
        Ok(LatestRuns { runs: fitting(runs.iter().map(|run| typed(run_json(run))))? })
    }
}

/// Gives a run with its event and each step's result.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct RunsGet {
    run_id: String,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct RunDetails {
    #[serde(flatten)]
    run: Run,
    /// That of the event that started it.
    #[serde(skip_serializing_if = "Option::is_none")]
    payload: Option<Value>,
    /// That of its last step.
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<Value>,
    steps: Vec<StepRecord>,
    /// Some of the payload, inputs and results were left out, because they are long.
    truncated: bool,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct StepRecord {
    /// Such as `steps[2].parallel[0]`.
    step: String,
    /// `waiting`, `running`, `skipped`, `done` or `failed`.
    state: String,
    attempts: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    agent: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    action: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    input: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

impl Method for RunsGet {
    const NAME: &str = "runs.get";
    const SCOPE: Scope = Scope::Read;
    const CHANGES: bool = false;
    type Payload = RunDetails;

    fn handle(self, call: &Call) -> Result<RunDetails> {
        let mut shown = run_details_json(&workflows::run(call.cx, &self.run_id)?);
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
    run_id: String,
}

impl Method for RunsRetry {
    const NAME: &str = "runs.retry";
    const SCOPE: Scope = Scope::Admin;
    const BY_PERMISSION: bool = true;
    const CHANGES: bool = true;
    type Payload = Run;

    fn handle(self, call: &Call) -> Result<Run> {
        typed(run_json(&workflows::retry_run(call.cx, &self.run_id)?))
    }
}

/// Queues a new run of the workflow as it is now, on the same event.
/// A tied token needs its agent's permission in place of `admin`.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct RunsReplay {
    run_id: String,
}

impl Method for RunsReplay {
    const NAME: &str = "runs.replay";
    const SCOPE: Scope = Scope::Admin;
    const BY_PERMISSION: bool = true;
    const CHANGES: bool = true;
    type Payload = Run;

    fn handle(self, call: &Call) -> Result<Run> {
        typed(run_json(&workflows::replay_run(call.cx, &self.run_id)?))
    }
}

/// Counts the runs that are under way, and those that have ended since each workflow was added.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RunsMetrics {}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct EndedRuns {
    completed: u64,
    failed: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    average_ms: Option<i64>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct RunCounts {
    queued: u64,
    running: u64,
    waiting: u64,
    #[serde(flatten)]
    ended: EndedRuns,
    by_workflow: BTreeMap<String, EndedRuns>,
}

impl Method for RunsMetrics {
    const NAME: &str = "runs.metrics";
    const SCOPE: Scope = Scope::Read;
    const CHANGES: bool = false;
    type Payload = RunCounts;

    fn handle(self, call: &Call) -> Result<RunCounts> {
        typed(workflows::workflow_metrics(call.cx)?)
    }
}
