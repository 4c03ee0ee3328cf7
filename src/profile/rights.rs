//! What an agent may do, and the audit log that records it.

use super::context::Context;
use super::database::{Audit, Outcome};
use crate::api::{Pattern, Permissions};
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
    /// What binds the caller now. Nothing binds the user.
    pub fn permissions(&self) -> Result<Option<Permissions>> {
        self.caller.agent.clone().map(|name| self.read(|db| db.permissions_of(&name))).transpose()
    }

    /// Refuses, and audits, what the caller may not do. It reads the database, so call it before a transaction.
    pub fn require(&self, right: Permission) -> Result<()> {
        let (Some(name), Some(granted)) = (self.caller.agent.clone(), self.permissions()?) else { return Ok(()) };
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
        let entry = Audit::new(self.caller.agent.as_deref(), action, subject, Outcome::Refused, &reason);
        // A change may be rolled back and run a second time.
        if !self.thread.refusals.borrow().contains(&entry) {
            self.thread.refusals.borrow_mut().push(entry);
        }
        self.audit_refusals();
        Error::new(ErrorCode::Forbidden, reason)
    }

    /// Stores the refusals that are waiting, unless a transaction that may yet be rolled back is open.
    pub fn audit_refusals(&self) {
        if self.thread.refusals.borrow().is_empty() || self.transaction.is_some() {
            return;
        }
        let Some(store) = self.store().ok().filter(|store| !store.is_in_transaction()) else { return };
        let refusals = self.thread.refusals.take();
        if let Err(error) = store.write(|db| {
            for entry in refusals.iter() {
                db.audit(entry)?;
            }
            Ok(())
        }) {
            tracing::warn!(%error, "a refusal was not audited");
        }
    }

    /// The latest entries, oldest first. An agent sees only its own.
    pub fn audit_log(&self, outcome: Option<Outcome>, most: usize) -> Result<Vec<(Time, Audit)>> {
        self.read(|db| db.audit_log(self.caller.agent.as_deref(), outcome, most))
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
