//! Adding, listing, enabling and removing workflows.

use chrono::Local;
use serde_json::{Value, json};

use crate::chat::Time;
use crate::error::{Error, Result};
use crate::service::{BUILT_IN_AGENT, Right, Service, iso};
use crate::store::{Audit, Db, Definition, Outcome, WorkflowRow};
use crate::text;
use crate::workflow::{Mistake, Schedule, Workflow};

/// With the subscriptions. The engine holds them all in memory.
const MOST_WORKFLOWS: i64 = 1_000;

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

pub(super) fn parse(id: &str, definition: &Definition) -> Result<Workflow> {
    Workflow::from_value(definition.source.clone()).map_err(|mistakes| Error::failed(Mistake::report(id, &mistakes)))
}

pub fn workflow_json(saved: &SavedWorkflow) -> Value {
    let Workflow { id, name, description, source, .. } = &saved.workflow;
    json!({
        "workflow_id": id,
        "name": name,
        "description": description,
        "enabled": saved.enabled,
        "owner": saved.owner,
        "added_at": iso(saved.added_at),
        "next_run": saved.next_run.map(iso),
        "trigger": source["trigger"],
        "steps": source["steps"],
    })
}

pub(super) fn find(db: &Db, id: &str) -> Result<WorkflowRow> {
    let row = db.workflow(id)?.filter(|row| row.definition.subscription.is_none());
    row.ok_or_else(|| Error::failed(phrase!("engine.no_workflow", id = text::inert_line(id))))
}

impl Service {
    /// Replaces the one with the same id. Runs that are under way keep the steps that they began with.
    pub fn add_workflow(&self, workflow: Workflow) -> Result<SavedWorkflow> {
        self.require(Right::Workflow(&workflow.id))?;
        self.require_rights_for(&workflow)?;
        let definition = Definition { source: workflow.source, owner: self.caller.agent.clone(), subscription: None };
        self.write(|db| {
            let id = &workflow.id;
            let earlier = db.workflow(&workflow.id)?.map(|row| row.definition);
            if earlier.as_ref().is_some_and(|it| it.subscription.is_some()) {
                return Err(Error::failed(phrase!("engine.id_is_a_subscription", id = id)));
            }
            // A new trigger must not reach back to what came before it.
            if earlier.is_some_and(|it| it.source["trigger"] != definition.source["trigger"]) {
                db.set_workflow_enabled(id, false)?;
            }
            self.save_definition(db, id, &definition, workflow.enabled)?;
            SavedWorkflow::of(find(db, id)?)
        })
    }

    /// An agent's workflow may do only what the agent could do itself.
    pub(super) fn require_rights_for(&self, workflow: &Workflow) -> Result<()> {
        let Some(owner) = self.caller.agent.clone() else { return Ok(()) };
        for pattern in &workflow.trigger.event_types {
            self.require(Right::Subscribe(pattern))?;
        }
        for kind in workflow.output_events() {
            self.require(Right::Publish(kind))?;
        }
        match workflow.calls().into_iter().find(|(_, call)| call.agent != owner && call.agent != BUILT_IN_AGENT) {
            Some((_, call)) => {
                Err(self.refuse("call", &call.agent, tr!("engine.other_agent", agent = owner, other = call.agent)))
            }
            None => Ok(()),
        }
    }

    pub(super) fn save_definition(&self, db: &Db, id: &str, definition: &Definition, enabled: bool) -> Result<()> {
        db.save_workflow(id, definition)?;
        if db.workflow_count()? > MOST_WORKFLOWS {
            return Err(Error::failed(phrase!("engine.too_many", most = MOST_WORKFLOWS)));
        }
        db.set_workflow_enabled(id, enabled)?;
        self.audit_done(db, "add", id)
    }

    pub(super) fn audit_done(&self, db: &Db, action: &str, subject: &str) -> Result<()> {
        db.audit(&Audit::new(self.caller.agent.as_deref(), action, subject, Outcome::Done, ""))
    }

    /// In the order of their adding. An agent sees those that it may run.
    pub fn workflows(&self) -> Result<Vec<SavedWorkflow>> {
        let granted = self.permissions()?;
        let mut rows = self.read(|db| db.workflows())?;
        rows.retain(|row| row.definition.subscription.is_none());
        rows.retain(|row| granted.as_ref().is_none_or(|granted| granted.may_run(&row.id)));
        rows.into_iter().map(SavedWorkflow::of).collect()
    }

    pub fn workflow(&self, id: &str) -> Result<SavedWorkflow> {
        self.require(Right::Workflow(id))?;
        SavedWorkflow::of(self.read(|db| find(db, id))?)
    }

    /// Disabling cancels its runs that are queued or waiting.
    pub fn set_workflow_enabled(&self, id: &str, enabled: bool) -> Result<SavedWorkflow> {
        self.require(Right::Workflow(id))?;
        self.write(|db| {
            db.set_workflow_enabled(id, enabled)?;
            if !enabled {
                db.cancel_runs(id)?;
            }
            self.audit_done(db, if enabled { "enable" } else { "disable" }, id)?;
            SavedWorkflow::of(find(db, id)?)
        })
    }

    /// Its runs that are queued or waiting are cancelled, and its history stays.
    pub fn remove_workflow(&self, id: &str) -> Result<SavedWorkflow> {
        self.require(Right::Workflow(id))?;
        self.write(|db| {
            let removed = SavedWorkflow::of(find(db, id)?)?;
            self.remove_definition(db, id).map(|()| removed)
        })
    }

    pub(super) fn remove_definition(&self, db: &Db, id: &str) -> Result<()> {
        db.remove_workflow(id)?;
        db.cancel_runs(id)?;
        db.prune_definitions()?;
        self.audit_done(db, "remove", id)
    }
}
