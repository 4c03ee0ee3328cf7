//! One open profile, and the context in which all work on it is done. Calls block; those that use the network say so.

use std::any::{Any, TypeId};
use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::change_signal::ChangeSignal;
use super::contact_index::ContactIndex;
use super::database::{ProgressHandler, Store};
use super::deferred::Deferred;
use super::idempotency::Running;
use super::identity::Identity;
use super::roster::RosterFile;
use super::settings::Settings;
use super::transaction::Transaction;
use crate::api::Caller;
use crate::error::{Error, Result};
use crate::private_file;

pub const SOURCES: &str = "sources.db";
pub const HISTORY: &str = "history.db";
/// Outlasts a proof of work, or the wait for a new key, in another process.
pub const LONGEST_WAIT_FOR_A_LOCK: Duration = Duration::from_secs(40);

/// What every piece of work is given: the profile, who asks, and the transaction that it is part of, if any.
///
/// It belongs to one thread. [`Context::detach`] carries it to another.
#[derive(Clone)]
pub struct Context {
    pub(super) profile: Arc<Profile>,
    pub caller: Caller,
    pub(super) transaction: Option<Rc<Transaction>>,
    pub(super) thread: Rc<PerThread>,
}

/// What the contexts of one thread share.
#[derive(Default)]
pub(super) struct PerThread {
    /// Opened on first use, so that a command such as `whoami` never pays for it.
    pub(super) store: OnceCell<Store>,
    pub(super) identity: RefCell<Option<Arc<Identity>>>,
    /// To be stored once the transaction that they will undo is over.
    pub(super) deferred: RefCell<Vec<Deferred>>,
}

/// A context on its way to another thread. It keeps its caller, and is part of no transaction.
#[derive(Clone)]
pub struct Detached {
    profile: Arc<Profile>,
    caller: Caller,
    identity: Option<Arc<Identity>>,
}

impl Detached {
    /// It gets a database connection of its own.
    pub fn attach(self) -> Context {
        let thread = PerThread { identity: RefCell::new(self.identity), ..PerThread::default() };
        Context { profile: self.profile, caller: self.caller, transaction: None, thread: Rc::new(thread) }
    }
}

/// What the threads of one process share.
pub(super) struct Profile {
    folder: PathBuf,
    settings: Settings,
    roster: RosterFile,

    pub(super) contact_index: Mutex<Arc<ContactIndex>>,
    signal: ChangeSignal,
    pub(super) running: Running,

    /// Warnings of databases that were missing, which the front end has yet to give.
    pub(super) started_afresh: Mutex<Vec<String>>,
    on_migration: ProgressHandler,
    /// See [`Context::shared`].
    shared: Mutex<HashMap<TypeId, Arc<dyn Any + Send + Sync>>>,
}

impl Context {
    /// For the user. Reads the settings. Nothing is created until it is needed.
    pub fn new(folder: PathBuf, roster: PathBuf, on_migration: ProgressHandler) -> Self {
        let profile = Profile {
            settings: Settings::read(&folder.join("config.toml")),
            roster: RosterFile::new(roster, &folder),
            contact_index: Mutex::default(),
            signal: ChangeSignal::new(folder.join("run").join("bell")),
            running: Running::default(),

            started_afresh: Mutex::default(),

            on_migration,
            shared: Mutex::default(),
            folder,
        };
        Detached { profile: Arc::new(profile), caller: Caller::USER, identity: None }.attach()
    }

    /// The same thread and transaction, for another caller.
    pub fn acting_as(&self, caller: Caller) -> Self {
        Self { caller, ..self.clone() }
    }

    /// For the client's own work, such as taking mail in. It is the same whoever has made this process start, and none of
    /// it is handed to that caller.
    pub fn as_client(&self) -> Self {
        self.acting_as(Caller::USER)
    }

    pub fn detach(&self) -> Detached {
        let identity = self.thread.identity.borrow().clone();
        Detached { profile: self.profile.clone(), caller: self.caller.clone(), identity }
    }

    pub fn folder(&self) -> &Path {
        &self.profile.folder
    }

    pub fn roster_file(&self) -> &RosterFile {
        &self.profile.roster
    }

    pub fn signal(&self) -> &ChangeSignal {
        &self.profile.signal
    }

    pub fn on_migration(&self) -> ProgressHandler {
        self.profile.on_migration
    }

    /// The one value of this type that the threads on this profile share, such as a feature's cache.
    pub fn shared<T: Default + Send + Sync + 'static>(&self) -> Arc<T> {
        let mut all = self.profile.shared.lock().unwrap_or_else(PoisonError::into_inner);
        let value = all.entry(TypeId::of::<T>()).or_insert_with(|| Arc::new(T::default()));
        value.clone().downcast().unwrap_or_default()
    }

    pub fn settings(&self) -> &Settings {
        &self.profile.settings
    }

    /// A file through which the processes on this profile coordinate. None of them outlives its use.
    pub fn run_file(&self, name: &str) -> Result<PathBuf> {
        let folder = self.folder().join("run");
        private_file::create_folder(&folder).map_err(Error::at(&folder))?;
        Ok(folder.join(name))
    }

    /// Waits for a lock that lasts until the file is dropped. Its holder may be suspended, so not for ever.
    pub fn lock(&self, name: &str) -> Result<File> {
        let path = self.run_file(&format!("{name}.lock"))?;
        let file = private_file::open(&path).map_err(Error::at(&path))?;
        let started = Instant::now();
        while started.elapsed() < LONGEST_WAIT_FOR_A_LOCK {
            match file.try_lock() {
                Ok(()) => return Ok(file),
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(2)),
                Err(TryLockError::Error(cause)) => return Err(Error::at(&path)(cause)),
            }
        }
        Err(Error::unavailable(phrase!("error.other_command_stuck")))
    }

    pub fn lock_if_free(&self, name: &str) -> Result<Option<File>> {
        let path = self.run_file(&format!("{name}.lock"))?;
        let file = private_file::open(&path).map_err(Error::at(&path))?;
        Ok(file.try_lock().is_ok().then_some(file))
    }

    /// Opens the history now, for a client that is about to run, and says whether it had to start an empty one.
    pub fn open_history(&self) -> Result<Option<String>> {
        self.store()?;
        Ok(self.take_missing_database_warning())
    }

    pub fn has_opened_history(&self) -> bool {
        self.thread.store.get().is_some()
    }

    pub fn store(&self) -> Result<&Store> {
        if let Some(store) = self.thread.store.get() {
            return Ok(store);
        }
        self.run_file("bell")?;
        let was_missing = self.is_history_missing();
        let store = Store::open(&self.folder().join(HISTORY), self.on_migration())
            .inspect_err(|error| tracing::error!(%error, "cannot open the history"))?;
        if was_missing {
            self.note_started_afresh(HISTORY);
        }
        Ok(self.thread.store.get_or_init(|| store))
    }
}
