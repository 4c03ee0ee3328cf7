//! Workflows. One goes on acting after its sender has left, so changing them takes the user's approval or a permission.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::unless_null;
use crate::api::Envelope;
use crate::api::Grant;
use crate::error::{Error, Result};
use crate::ops::{Effect, Entry, Limit, Operation, Page, Right, entry};
use crate::profile::Context;
use crate::time::iso;
use crate::workflows::events::context;
use crate::workflows::rules::Mistake;
use crate::workflows::{BUILT_IN_AGENT, SavedWorkflow, rules};
use crate::{agents, workflows};

pub fn all() -> Vec<Entry> {
    vec![
        entry::<WorkflowsList>(),
        entry::<WorkflowsGet>(),
        entry::<WorkflowsTest>(),
        entry::<WorkflowsAdd>(),
        entry::<WorkflowsSetEnabled>(),
        entry::<WorkflowsRemove>(),
    ]
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Workflow")]
pub struct WorkflowView {
    pub workflow_id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    pub enabled: bool,
    /// The agent whose permissions bind it. Absent for the user's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub owner: Option<String>,
    pub added_at: String,
    /// Its next scheduled time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_run: Option<String>,
    /// As in its file.
    pub trigger: Value,
    /// As in its file.
    pub steps: Value,
    #[serde(skip)]
    pub saved: SavedWorkflow,
}

impl From<SavedWorkflow> for WorkflowView {
    fn from(saved: SavedWorkflow) -> Self {
        let workflow = &saved.workflow;
        Self {
            workflow_id: workflow.id.clone(),
            name: workflow.name.clone(),
            description: workflow.description.clone(),
            enabled: saved.enabled,
            owner: saved.owner.clone(),
            added_at: iso(saved.added_at),
            next_run: saved.next_run.map(iso),
            trigger: workflow.source["trigger"].clone(),
            steps: workflow.source["steps"].clone(),
            saved,
        }
    }
}

/// Lists the workflows in the order of their adding. A tied token sees those that it may run.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WorkflowsList {
    /// How many to pass over: a page's `nextOffset`.
    pub offset: Option<u32>,
    /// 50 unless given, and at most 500.
    pub limit: Option<Limit>,
}

impl Operation for WorkflowsList {
    const NAME: &str = "workflows.list";
    const RIGHT: Right = Right::ReadBus;
    const EFFECT: Effect = Effect::Reads;
    type Output = Page<WorkflowView>;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        Page::read(self.offset, self.limit, |range| workflows::definitions::page(cx, range), |saved| Ok(saved.into()))
    }
}

/// Gives one workflow.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct WorkflowsGet {
    pub workflow_id: String,
}

impl Operation for WorkflowsGet {
    const NAME: &str = "workflows.get";
    const RIGHT: Right = Right::ReadBus;
    const EFFECT: Effect = Effect::Reads;
    type Output = WorkflowView;

    fn run(self, cx: &Context) -> Result<WorkflowView> {
        Ok(workflows::get(cx, &self.workflow_id)?.into())
    }
}

/// Adds a workflow, or replaces the one with its id. Its steps may call `ocean-chat` and agents that have a registered
/// program. A registered agent goes by its permissions.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WorkflowsAdd {
    /// What a workflow file holds: an object, or a string of JSON or YAML.
    pub workflow: Value,
}

impl Operation for WorkflowsAdd {
    const NAME: &str = "workflows.add";
    const RIGHT: Right = Right::Ask(Grant::Workflows);
    const EFFECT: Effect = Effect::Changes;
    type Output = WorkflowView;

    fn run(self, cx: &Context) -> Result<WorkflowView> {
        let workflow = read(self.workflow)?;
        refuse_unregistered_programs(cx, &workflow)?;
        Ok(workflows::add(cx, workflow)?.into())
    }
}

fn read(given: Value) -> Result<rules::Workflow> {
    let read = match given {
        Value::String(text) => rules::Workflow::read(text),
        other => rules::Workflow::from_value(other),
    };
    read.and_then(workflows::with_known_methods)
        .map_err(|mistakes| Error::usage(Mistake::report("workflow", &mistakes)))
}

/// The names of any other agent and its action would choose a script in the skills folder.
fn refuse_unregistered_programs(cx: &Context, workflow: &rules::Workflow) -> Result<()> {
    let agents = agents::list(cx)?;
    let is_known = |name| name == BUILT_IN_AGENT || agents.iter().any(|it| it.name == name && it.program.is_some());
    if let Some((step, call)) = workflow.calls().into_iter().find(|(_, call)| !is_known(call.agent.as_str())) {
        return Err(cx.refuse("call", &call.agent, tr!("method.unlisted_agent", step = step, agent = call.agent)));
    }
    Ok(())
}

/// Checks a workflow, and shows what it would do with an event. Nothing is stored, run or sent.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct WorkflowsTest {
    /// As for `workflows.add`.
    pub workflow: Value,
    /// Without it, a scheduled time starts the workflow.
    pub event_type: Option<String>,
    pub payload: Option<Value>,
}

#[derive(Serialize, JsonSchema)]
pub struct Rehearsal {
    /// Why the workflow would not start. The steps then show what it would do if it did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mismatch: Option<String>,
    pub steps: Vec<RehearsedStep>,
}

#[derive(Serialize, JsonSchema)]
pub struct RehearsedStep {
    pub step: String,
    /// `runs`, `depends` on an earlier result, `on_error`, `fails` for want of a value, or `skipped`.
    pub outlook: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agent: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub action: Option<String>,
    /// The test that skips it or that it depends on, or why it fails.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input: Option<Value>,
    /// The placeholders that have no value.
    pub missing: Vec<String>,
}

impl From<rules::RehearsedStep> for RehearsedStep {
    fn from(step: rules::RehearsedStep) -> Self {
        Self {
            step: step.step.to_string(),
            outlook: <&str>::from(step.outlook).into(),
            agent: step.agent,
            action: step.action,
            reason: step.reason,
            input: step.input.and_then(unless_null),
            missing: step.missing,
        }
    }
}

impl Operation for WorkflowsTest {
    const NAME: &str = "workflows.test";
    const RIGHT: Right = Right::ReadBus;
    const EFFECT: Effect = Effect::Reads;
    type Output = Rehearsal;

    fn run(self, cx: &Context) -> Result<Rehearsal> {
        let payload = self.payload.unwrap_or(json!({}));
        let source_agent = cx.caller.label().to_owned();
        let event =
            self.event_type.map(|event_type| Envelope { event_type, payload, source_agent, ..Envelope::default() });
        let workflow = read(self.workflow)?;
        let dry_run = rules::rehearse(&workflow, event.as_ref(), &context::whole(cx)?);
        Ok(Rehearsal { mismatch: dry_run.mismatch, steps: dry_run.steps.into_iter().map(Into::into).collect() })
    }
}

/// Enables or disables a workflow. A registered agent goes by its permissions.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct WorkflowsSetEnabled {
    pub workflow_id: String,
    pub enabled: bool,
}

impl Operation for WorkflowsSetEnabled {
    const NAME: &str = "workflows.setEnabled";
    const RIGHT: Right = Right::Ask(Grant::Workflows);
    const EFFECT: Effect = Effect::Changes;
    type Output = WorkflowView;

    fn run(self, cx: &Context) -> Result<WorkflowView> {
        Ok(workflows::set_enabled(cx, &self.workflow_id, self.enabled)?.into())
    }
}

/// Removes a workflow, and keeps its history. A registered agent goes by its permissions.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct WorkflowsRemove {
    pub workflow_id: String,
}

impl Operation for WorkflowsRemove {
    const NAME: &str = "workflows.remove";
    const RIGHT: Right = Right::Ask(Grant::Workflows);
    const EFFECT: Effect = Effect::Changes;
    type Output = WorkflowView;

    fn run(self, cx: &Context) -> Result<WorkflowView> {
        Ok(workflows::remove(cx, &self.workflow_id)?.into())
    }
}
