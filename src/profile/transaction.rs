//! Reading and writing the history, alone or as one step of a longer transaction.
//!
//! A change to the roster is journalled in such a transaction and shows to its context at once, but reaches the file
//! after the commit.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::context::{Context, PerThread};
use super::database::{Db, WriteLock};
use super::roster_changes::RosterChange;
use crate::error::Result;

/// Joins the reads and writes of the contexts that carry it. It opens at the first write, and is rolled back if it is
/// dropped before its commit.
pub struct Transaction {
    thread: Rc<PerThread>,
    lock: RefCell<Option<WriteLock>>,
    pub roster: RefCell<Option<RosterChange>>,
    /// It asked for the roster while it held the database. Everyone else locks them in the other order.
    pub must_lock_roster_first: Cell<bool>,
}

impl Transaction {
    pub fn is_open(&self) -> bool {
        self.lock.borrow().is_some()
    }
}

impl Drop for Transaction {
    fn drop(&mut self) {
        if let Some((store, lock)) = self.thread.store.get().zip(self.lock.take()) {
            store.roll_back(lock);
        }
    }
}

/// Work on the database whose type is hidden, so that the code around it is compiled once and not for each of a
/// thousand callers.
type Step<'a> = Box<dyn FnOnce(&Db) -> Result<()> + 'a>;

/// Has `run` do `work` as a [`Step`], and returns what the work gave.
fn with_output<T>(work: impl FnOnce(&Db) -> Result<T>, run: impl FnOnce(Step) -> Result<()>) -> Result<T> {
    let mut output = None;
    run(Box::new(|db| {
        output = Some(work(db)?);
        Ok(())
    }))?;
    Ok(output.unwrap_or_else(|| unreachable!("a step succeeds only if its work has")))
}

impl Context {
    /// Runs `look` on one consistent state.
    pub fn read<T>(&self, look: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        with_output(look, |look| self.read_step(look))
    }

    fn read_step(&self, look: Step) -> Result<()> {
        let store = self.store()?;
        if store.is_in_transaction() || self.transaction.as_ref().is_some_and(|transaction| transaction.is_open()) {
            return store.step(None, look);
        }
        let result = store.read(look);
        self.store_deferred();
        result
    }

    /// Commits durably, then wakes the readers of the log in every process. In a transaction, that waits for its end,
    /// and a write that fails is undone alone.
    pub fn write<T>(&self, change: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        with_output(change, |change| self.write_step(change))
    }

    fn write_step(&self, change: Step) -> Result<()> {
        let store = self.store()?;
        store.refuse_if_moved()?;
        let cause = self.caller.cause.as_ref();
        if let Some(transaction) = &self.transaction {
            if !transaction.is_open() {
                transaction.lock.replace(Some(store.begin()?));
            }
            return store.step(cause, change);
        }
        let result = store.write_caused(cause, change);
        self.store_deferred();
        result?;
        self.signal().ring();
        Ok(())
    }

    /// A context whose writes wait for [`Context::commit`]. `roster` is a lock on the roster that it starts with.
    pub fn begin(&self, roster: Option<RosterChange>) -> Self {
        let transaction = Transaction {
            thread: self.thread.clone(),
            lock: RefCell::default(),
            roster: RefCell::new(roster),
            must_lock_roster_first: Cell::default(),
        };
        Self { transaction: Some(Rc::new(transaction)), ..self.clone() }
    }

    /// Returns the change to the roster that is now to be written, if there is one.
    pub fn commit(self) -> Result<Option<RosterChange>> {
        let Some(transaction) = &self.transaction else { return Ok(None) };
        if let Some(lock) = transaction.lock.take() {
            self.commit_with_deferred(self.store()?, lock)?;
            self.signal().ring();
        }
        Ok(transaction.roster.take())
    }

    /// Commits all that `work` writes through the context that it is given, or none of it. The roster cannot be
    /// changed: see [`Context::wanted_the_roster`].
    pub fn in_transaction(&self, work: impl FnOnce(&Self) -> Result<()>) -> Result<()> {
        let attempt = || {
            let joined = self.begin(None);
            // Opens it at once, so that what is read before the first write still holds at the commit.
            joined.write(|_| Ok(()))?;
            work(&joined)?;
            joined.commit()
        };
        let outcome = attempt();
        self.store_deferred();
        outcome?;
        Ok(())
    }

    /// Whether a change to the roster has been refused since this was last asked, because the database is held.
    pub fn wanted_the_roster(&self) -> bool {
        self.transaction.as_ref().is_some_and(|transaction| transaction.must_lock_roster_first.take())
    }
}
