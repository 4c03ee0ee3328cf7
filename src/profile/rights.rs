//! A registered agent's permissions, and the audit log of all that agents do or are refused.

use super::context::Context;
use super::database::{Audit, Db, Outcome};
use super::deferred::Deferred;
use crate::api::Pattern;
use crate::error::{Error, ErrorCode, Result};
use crate::text;
use crate::time::Time;

#[derive(Clone, Copy)]
pub enum Permission<'a> {
    /// An event of this type.
    Publish(&'a str),
    Subscribe(&'a Pattern),
    /// To run or change the workflow with this id.
    Workflow(&'a str),
    /// A command or method that hands out rights. No agent has it.
    Manage(&'a str),
}

impl Context {
    /// Refuses, and audits, what the caller's permissions do not allow.
    pub fn require(&self, right: Permission) -> Result<()> {
        let Some((name, granted)) = self.standing()?.bound_as else { return Ok(()) };
        let (is_granted, action, subject, key) = match right {
            Permission::Publish(kind) => {
                (granted.may_publish(kind), "publish", kind.to_owned(), key!("rights.no_publish"))
            }
            Permission::Subscribe(to) => {
                (granted.may_subscribe(to), "subscribe", to.to_string(), key!("rights.no_subscribe"))
            }
            Permission::Workflow(id) => (granted.may_run(id), "workflow", id.to_owned(), key!("rights.no_workflow")),
            Permission::Manage(command) => (false, "manage", command.to_owned(), key!("rights.no_manage")),
        };
        if is_granted {
            return Ok(());
        }
        Err(self.refuse(action, &subject, tr!(key, agent = name, subject = text::cut(&text::inert_line(&subject), 80))))
    }

    /// The error for something that is not allowed. Its entry in the audit log outlives any rollback.
    pub fn refuse(&self, action: &str, subject: &str, reason: String) -> Error {
        let entry = Audit::new(self.caller.holder().as_deref(), action, subject, Outcome::Refused, &reason);
        self.defer(Deferred::Refusal(entry));
        Error::new(ErrorCode::Forbidden, reason)
    }

    /// Records what an agent has changed, in the change's own transaction. The user's changes are not audited.
    pub fn audit_change(&self, db: &Db, action: &str, subject: &str, detail: &str) -> Result<()> {
        match self.caller.holder() {
            Some(agent) => db.audit(&Audit::new(Some(&agent), action, subject, Outcome::Done, detail)),
            None => Ok(()),
        }
    }

    /// Runs an agent's change, and records it unless it has recorded itself.
    pub fn audited<T>(
        &self,
        action: &str,
        change: impl FnOnce() -> Result<T>,
        subject: impl FnOnce(&T) -> String,
    ) -> Result<T> {
        let Some(agent) = self.caller.holder() else { return change() };
        let before = self.read(|db| db.last_audit_of(&agent))?;
        let done = change()?;
        if self.read(|db| db.last_audit_of(&agent))? == before {
            self.write(|db| self.audit_change(db, action, &subject(&done), ""))?;
        }
        Ok(done)
    }

    /// Puts the caller on the user's page of agents, even if it only ever reads.
    pub fn note_agent_seen(&self) {
        let Some(agent) = self.caller.holder() else { return };
        let is_busy = self.transaction.is_some() || self.store().is_ok_and(|store| store.is_in_transaction());
        // Opening a transaction here could take its locks in the wrong order. Whatever it changes is audited anyway.
        if !is_busy && let Err(error) = self.write(|db| db.note_agent_seen(&agent)) {
            tracing::warn!(%error, "a new agent was not noted");
        }
    }

    /// The latest entries, oldest first. An agent that is bound or narrowed sees only its own.
    pub fn audit_log(&self, outcome: Option<Outcome>, most: usize) -> Result<Vec<(Time, Audit)>> {
        let sees_its_own = self.bound_agent()?.is_some() || self.visibility()?.is_narrowed();
        let agent = self.caller.holder().filter(|_| sees_its_own);
        self.read(|db| db.audit_log(agent.as_deref(), outcome, most))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::api::Caller;
    use crate::ops::perform;
    use crate::profile::idempotency::IdempotencyKey;
    use crate::workflows::NewEvent;
    use crate::workflows::ops::context::{ContextGet, ContextSet};
    use crate::{client, workflows};

    #[test]
    fn a_refusal_outlives_the_change_that_it_undoes() {
        let home = tempfile::tempdir().unwrap();
        let cx = client::open(home.path().join("data"), home.path().join("roster.json"), |_, _| {});
        let change = |cx: &Context| {
            perform(cx, ContextSet { key: "step".into(), value: json!(1) })?;
            workflows::publish_event(cx, NewEvent::new("a.b", Value::Null)).map(|_| Value::Null)
        };
        let scout = Caller { agent: Some("scout".into()), ..Caller::USER };
        assert!(cx.acting_as(scout.clone()).once(&IdempotencyKey::new("test", "k", &Value::Null), change).is_err());
        assert_eq!(perform(&cx, ContextGet { key: "step".into() }).unwrap().value, None);
        assert_eq!(cx.audit_log(Some(Outcome::Refused), 9).unwrap()[0].1.subject, "a.b");
        assert!(change(&cx).is_ok(), "the user's own context is not bound");
        assert!(change(&cx.acting_as(scout).detach().attach()).is_err(), "another thread gains no rights");
    }
}
