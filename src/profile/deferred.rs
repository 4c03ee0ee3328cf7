//! What has to be stored although the change that caused it is rolled back: a refusal, or a question to the user.

use super::context::Context;
use super::database::Audit;
use super::database::approvals::Approval;

#[derive(Clone, PartialEq)]
pub enum Deferred {
    Refusal(Audit),
    Approval(Box<Approval>),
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
        let stored = store.write_caused(self.caller.cause.as_ref(), |db| {
            for record in &records {
                match record {
                    Deferred::Refusal(entry) => db.audit(entry)?,
                    Deferred::Approval(approval) => db.add_approval(approval)?,
                }
            }
            Ok(())
        });
        match stored {
            Ok(()) => self.signal().ring(),
            Err(error) => tracing::warn!(%error, "a refusal or a request for approval was not stored"),
        }
    }
}
