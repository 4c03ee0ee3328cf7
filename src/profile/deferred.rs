//! What has to be stored although the change that caused it is rolled back: a refusal, or a question to the user.

use super::context::Context;
use super::database::approvals::Approval;
use super::database::{Audit, Db, Store, WriteLock};
use crate::api::event::Cause;
use crate::error::Result;

#[derive(Clone, PartialEq)]
pub enum Deferred {
    Refusal(Audit),
    /// With what the caller acted on, so that a chain of requests ends like any chain of events.
    Approval(Box<Approval>, Option<Cause>),
}

impl Context {
    pub(super) fn defer(&self, record: Deferred) {
        // A change may be rolled back and run a second time.
        if !self.thread.deferred.borrow().contains(&record) {
            self.thread.deferred.borrow_mut().push(record);
        }
        self.store_deferred();
    }

    /// Stores what is waiting, unless a transaction that may yet be rolled back is open.
    pub fn store_deferred(&self) {
        if self.thread.deferred.borrow().is_empty() || self.transaction.is_some() {
            return;
        }
        let Some(store) = self.store().ok().filter(|store| !store.is_in_transaction()) else { return };
        let records = self.thread.deferred.take();
        let stored = store.write(|db| write(db, &records));
        match stored {
            Ok(()) => self.signal().ring(),
            Err(error) => tracing::warn!(%error, "a refusal or a request for approval was not stored"),
        }
    }

    /// For a transaction that commits although one of its steps has failed. A crash must not keep the step's end and lose
    /// the message that it has left for the user.
    pub(super) fn commit_with_deferred(&self, store: &Store, lock: WriteLock) -> Result<()> {
        let records = self.thread.deferred.borrow().clone();
        if !records.is_empty()
            && let Err(error) = store.step(None, |db| write(db, &records))
        {
            store.roll_back(lock);
            return Err(error);
        }
        store.commit(lock)?;
        self.thread.deferred.borrow_mut().clear();
        Ok(())
    }
}

fn write(db: &Db, records: &[Deferred]) -> Result<()> {
    for record in records {
        match record {
            Deferred::Refusal(entry) => db.audit(entry)?,
            Deferred::Approval(approval, cause) => db.add_approval(approval, cause.as_ref())?,
        }
    }
    Ok(())
}
