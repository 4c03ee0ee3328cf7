//! Adding, listing, enabling and removing workflows.

use chrono::Local;

use super::asking;
use super::events::BUILT_IN_AGENT;
use super::rules::{Mistake, Schedule, Workflow};
use super::store::definitions::{Definition, WorkflowRow};
use crate::api::{AgentRights, Caller};
use crate::error::{Error, Result};
use crate::ops::PageRange;
use crate::profile::database::{Audit, Db, Outcome};
use crate::profile::{Context, Permission};
use crate::text;
use crate::time::Time;
use serde_json::json;

/// With the subscriptions. The engine holds them all in memory.
const MAX_WORKFLOWS: i64 = 1_000;

#[derive(Debug, Clone)]
pub struct SavedWorkflow {
    pub workflow: Workflow,
    /// What counts, whatever the file said.
    pub enabled: bool,
    /// The agent whose permissions bind it. `None` for the user's own.
    pub owner: Option<String>,
    pub added_at: Time,
    /// Its next scheduled time, while it is enabled. That lies in the past if it was missed.
    pub next_run: Option<Time>,
}

impl SavedWorkflow {
    fn of(row: WorkflowRow) -> Result<Self> {
        let workflow = parse(&row.id, &row.definition)?;
        let schedule = workflow.trigger.schedule.as_ref().filter(|_| row.enabled);
        let last = row.after_time.with_timezone(&Local);
        let now = Local::now();
        let next = |it: &Schedule| it.next_after(if it.must_restart(&last, &now) { &now } else { &last });
        let next_run = schedule.and_then(next).map(Into::into);
        Ok(Self { workflow, enabled: row.enabled, owner: row.definition.owner, added_at: row.added_at, next_run })
    }
}

pub fn parse(id: &str, definition: &Definition) -> Result<Workflow> {
    Workflow::from_store(definition.source.clone()).map_err(|mistakes| Error::failed(Mistake::report(id, &mistakes)))
}

pub fn find(db: &Db, id: &str) -> Result<WorkflowRow> {
    let row = db.workflow(id)?.filter(|row| row.definition.subscription.is_none());
    row.ok_or_else(|| no_workflow(id))
}

pub fn no_workflow(id: &str) -> Error {
    Error::failed(phrase!("engine.no_workflow", id = text::inert_line(id)))
}

/// Replaces the one with the same id. Runs that are under way keep the steps that they began with.
pub fn add(cx: &Context, workflow: Workflow) -> Result<SavedWorkflow> {
    cx.require(Permission::Workflow(&workflow.id))?;
    require_rights_for(cx, &workflow)?;
    asking::to_add(cx, &workflow)?;
    let definition = Definition { source: workflow.source, owner: cx.bound_agent()?, subscription: None };
    cx.write(|db| {
        let id = &workflow.id;
        let earlier = db.workflow(&workflow.id)?.map(|row| row.definition);
        if earlier.as_ref().is_some_and(|it| it.subscription.is_some()) {
            return Err(Error::failed(phrase!("engine.id_is_a_subscription", id = id)));
        }
        // A new trigger must not reach back to what came before it.
        if earlier.is_some_and(|it| it.source["trigger"] != definition.source["trigger"]) {
            db.set_workflow_enabled(id, false)?;
        }
        note_author(cx, db, id)?;
        save_definition(cx, db, id, &definition, workflow.enabled)?;
        SavedWorkflow::of(find(db, id)?)
    })
}

/// An agent's workflow may do only what the agent could do itself.
pub fn require_rights_for(cx: &Context, workflow: &Workflow) -> Result<()> {
    let Some(owner) = cx.bound_agent()? else { return Ok(()) };
    for pattern in &workflow.trigger.event_types {
        cx.require(Permission::Subscribe(pattern))?;
    }
    for kind in workflow.output_events() {
        cx.require(Permission::Publish(kind))?;
    }
    for (_, call) in workflow.calls() {
        if call.agent != owner && call.agent != BUILT_IN_AGENT {
            return Err(cx.refuse("call", &call.agent, tr!("engine.other_agent", agent = owner, other = call.agent)));
        }
    }
    Ok(())
}

pub fn save_definition(cx: &Context, db: &Db, id: &str, definition: &Definition, enabled: bool) -> Result<()> {
    db.save_workflow(id, definition)?;
    if db.workflow_count()? > MAX_WORKFLOWS {
        return Err(Error::failed(phrase!("engine.too_many", most = MAX_WORKFLOWS)));
    }
    db.set_workflow_enabled(id, enabled)?;
    audit_done(cx, db, "add", id)
}

pub fn audit_done(cx: &Context, db: &Db, action: &str, subject: &str) -> Result<()> {
    db.audit(&Audit::new(cx.caller.holder().as_deref(), action, subject, Outcome::Done, ""))
}

/// In the order of their adding. An agent sees those that it may run.
pub fn list(cx: &Context) -> Result<Vec<SavedWorkflow>> {
    Ok(page(cx, PageRange::ALL)?.0)
}

/// Some of those, and how many there are.
pub(super) fn page(cx: &Context, range: PageRange) -> Result<(Vec<SavedWorkflow>, usize)> {
    let granted = cx.permissions()?;
    let mut rows = cx.read(|db| db.workflows())?;
    rows.retain(|row| row.definition.subscription.is_none());
    rows.retain(|row| granted.as_ref().is_none_or(|granted| granted.may_run(&row.id)));
    let total = rows.len();
    Ok((range.of(rows).into_iter().map(SavedWorkflow::of).collect::<Result<_>>()?, total))
}

pub fn get(cx: &Context, id: &str) -> Result<SavedWorkflow> {
    cx.require(Permission::Workflow(id))?;
    SavedWorkflow::of(cx.read(|db| find(db, id))?)
}

/// Disabling cancels its runs that are queued or waiting.
pub fn set_enabled(cx: &Context, id: &str, enabled: bool) -> Result<SavedWorkflow> {
    cx.require(Permission::Workflow(id))?;
    let headline = if enabled { key!("approval.enable_workflow") } else { key!("approval.disable_workflow") };
    asking::to_steer(cx, id, "workflows.setEnabled", headline, json!({ "workflowId": id, "enabled": enabled }))?;
    cx.write(|db| {
        db.set_workflow_enabled(id, enabled)?;
        if !enabled {
            db.cancel_runs(id)?;
        }
        audit_done(cx, db, if enabled { "enable" } else { "disable" }, id)?;
        SavedWorkflow::of(find(db, id)?)
    })
}

/// Its runs that are queued or waiting are cancelled, and its history stays.
pub fn remove(cx: &Context, id: &str) -> Result<SavedWorkflow> {
    cx.require(Permission::Workflow(id))?;
    asking::to_steer(cx, id, "workflows.remove", key!("approval.remove_workflow"), json!({ "workflowId": id }))?;
    cx.write(|db| {
        let removed = SavedWorkflow::of(find(db, id)?)?;
        remove_definition(cx, db, id)?;
        Ok(removed)
    })
}

pub fn remove_definition(cx: &Context, db: &Db, id: &str) -> Result<()> {
    db.remove_workflow(id)?;
    db.cancel_runs(id)?;
    db.prune_definitions()?;
    audit_done(cx, db, "remove", id)
}

/// A workflow goes on acting for whoever added it, so it must not outlast their rights.
fn note_author(cx: &Context, db: &Db, id: &str) -> Result<()> {
    let holder = format!("{}{id}", Caller::WORKFLOW);
    let earlier = db.agent_rights(&holder)?;
    match cx.caller.holder().filter(|_| !cx.caller.is_admin()) {
        // What the user granted was for the steps that they knew.
        Some(author) => {
            let earlier = earlier.unwrap_or_default();
            let author = if author == holder { earlier.author.clone() } else { Some(author) };
            db.save_agent_rights(&holder, &AgentRights { grants: Vec::new(), author, ..earlier })
        }
        None => earlier.map_or(Ok(()), |it| db.save_agent_rights(&holder, &AgentRights { author: None, ..it })),
    }
}
