//! The one core behind every front end, one file per subject.
//!
//! A [`Service`] belongs to one thread. Cloning it gives another thread its own database connection on the same
//! profile. Calls block; those that use the network say so.

mod agents;
mod attention;
mod automation;
mod automation_settings;
mod background;
mod backup;
mod bell;
mod calendar;
mod chats;
mod chores;
mod contacts;
mod directory;
mod doctor;
mod duplicates;
mod duties;
mod editing;
mod events;
mod exchange;
mod finding;
mod gateway_settings;
mod history;
mod identity;
mod inbox;
mod invitations;
mod market;
mod market_settings;
mod meetings;
mod missing;
mod named_file;
mod names;
mod network;
mod once;
mod outbox;
mod people;
mod periods;
pub(crate) mod protocol;
mod recall;
mod record;
mod registry;
mod requests;
mod roster_changes;
mod sessions;
mod settings;
mod settings_file;
mod settings_value;
mod takeover;
#[cfg(test)]
mod testing;
mod thread_imports;
mod thread_protocol;
mod threads;
mod tokens;
#[cfg(test)]
mod toy;
mod transaction;
mod writing;

use std::cell::{OnceCell, RefCell};
use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

pub use agents::agent_name;
pub use attention::Mark;
pub use automation::{
    Checked, NewSubscription, RunDetails, SavedWorkflow, run_details_json, run_json, subscription_json, workflow_json,
};
pub use automation_settings::AutomationSettings;
pub use backup::Replacing;
pub use calendar::busy_json;
pub use chats::{Chat, ChatKey, ChatPage};
pub use contacts::{Added, LostContacts, NewContact, WhenAlike};
pub use directory::{Directory, Listing};
pub use doctor::{Check, Finding, Level};
pub use duplicates::Duplicate;
pub use editing::{Details, add_items, typed_address, typed_list};
pub use events::{
    BUILT_IN_AGENT, EventQuery, NewAgent, NewEvent, Right, agent_json, audit_json, event_json, typed_json,
};
pub use exchange::{Import, typed_path};
pub use finding::ContactIndex;
pub use gateway_settings::GatewaySettings;
pub use history::Reader;
pub use identity::{Identity, Setup};
pub use invitations::{Inviter, Joined};
pub use market::{
    Bid, MandateDraft, MarketReport, MarketRequest, NewListing, Relisted, Showing, Viewer, Wish, deal_move_json,
    mandate_json, public_mandate_json,
};
pub use market::{deal_key_of, deal_note_of, stored_form};
pub use meetings::{Answer, Offer, Plan};
pub use meetings::{move_of, note_of};
pub use names::PendingName;
pub use network::Link;
pub use once::{IdempotencyKey, Once};
pub use people::Person;
pub use periods::{calendar_window, past_moment, search_period};
pub use recall::{
    AddedFolder, ListedSource, Progress, Query, checked_folder, hit_json, may_continue, recalled_json, searched_json,
};
pub use registry::open;
pub use requests::Request;
pub use sessions::Session;
pub use settings::{Notifications, Settings, ThemeName};
pub use settings_file::Written;
pub use takeover::NodeClient;
pub use thread_protocol::thread_id_of;
pub use writing::Route;

pub use crate::bus::HubUrl;
pub use crate::chat::{Scope, Token, iso};
pub use crate::roster::Contact;
pub use crate::store::{
    Agent, Audit, Draft, FoundListing, Item, Outcome, OwnListing, Run, RunState, Subscription, Timeline, Window,
};

use crate::chat::Caller;
use crate::error::{Error, Result};
use crate::private_file;
use crate::roster::RosterFile;
use crate::store::{ProgressHandler, Store};
use bell::Bell;
use transaction::Transaction;

const HISTORY: &str = "history.db";
/// Outlasts a proof of work, or the wait for a new key, in another process.
const LONGEST_WAIT_FOR_A_LOCK: Duration = Duration::from_secs(40);

/// What every piece of work is given: the profile, who asks, and the transaction that it is part of, if any.
///
/// It belongs to one thread. [`Service::detach`] carries it to another.
#[derive(Clone)]
pub struct Service {
    profile: Arc<Profile>,
    pub caller: Caller,
    transaction: Option<Rc<Transaction>>,
    thread: Rc<PerThread>,
}

/// What the contexts of one thread share.
#[derive(Default)]
struct PerThread {
    /// Opened on first use, so that a command such as `whoami` never pays for it.
    store: OnceCell<Store>,
    identity: RefCell<Option<Arc<Identity>>>,
    /// For the audit log, once the transaction that they will undo is over.
    refusals: RefCell<Vec<Audit>>,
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
    pub fn attach(self) -> Service {
        let thread = PerThread { identity: RefCell::new(self.identity), ..PerThread::default() };
        Service { profile: self.profile, caller: self.caller, transaction: None, thread: Rc::new(thread) }
    }
}

/// What the threads of one process share.
struct Profile {
    folder: PathBuf,
    settings: Settings,
    roster: RosterFile,
    duplicates: Mutex<duplicates::Found>,
    contact_index: Mutex<Arc<ContactIndex>>,
    bell: Bell,
    running: once::Running,
    /// The state of the connection while a full disk keeps it from its file.
    unwritten_link: Mutex<Option<Link>>,
    /// A search has left messages for the background to index.
    index_is_behind: AtomicBool,
    /// Warnings of databases that were missing, which the front end has yet to give.
    started_afresh: Mutex<Vec<String>>,
    on_migration: ProgressHandler,
    failing_upkeep: Mutex<std::collections::HashSet<&'static str>>,
}

impl Service {
    /// For the user. Reads the settings. Nothing is created until it is needed.
    pub fn new(folder: PathBuf, roster: PathBuf, on_migration: ProgressHandler) -> Self {
        let profile = Profile {
            settings: Settings::read(&folder.join("config.toml")),
            roster: RosterFile::new(roster, folder.join("roster.last-good.json")),
            contact_index: Mutex::default(),
            bell: Bell::new(folder.join("run").join("bell")),
            running: once::Running::default(),
            unwritten_link: Mutex::default(),
            index_is_behind: AtomicBool::default(),
            started_afresh: Mutex::default(),
            duplicates: Mutex::default(),
            on_migration,
            failing_upkeep: Mutex::default(),
            folder,
        };
        Detached { profile: Arc::new(profile), caller: Caller::USER, identity: None }.attach()
    }

    /// The same thread and transaction, for another caller.
    pub fn acting_as(&self, caller: Caller) -> Self {
        Self { caller, ..self.clone() }
    }

    pub fn detach(&self) -> Detached {
        let identity = self.thread.identity.borrow().clone();
        Detached { profile: self.profile.clone(), caller: self.caller.clone(), identity }
    }

    pub fn folder(&self) -> &Path {
        &self.profile.folder
    }

    pub fn settings(&self) -> &Settings {
        &self.profile.settings
    }

    /// For a process that is about to end, which gives back thousands of contacts sooner than freeing each would.
    /// The database is closed as usual.
    pub fn close(self) {
        self.profile.roster.never_free();
        std::mem::forget(self.profile.contact_index.lock().map(|mut index| std::mem::take(&mut *index)).ok());
    }

    /// A file through which the processes on this profile coordinate. None of them outlives its use.
    fn run_file(&self, name: &str) -> Result<PathBuf> {
        let folder = self.folder().join("run");
        private_file::create_folder(&folder).map_err(Error::at(&folder))?;
        Ok(folder.join(name))
    }

    /// Waits for a lock that lasts until the file is dropped. Its holder may be suspended, so not for ever.
    fn lock(&self, name: &str) -> Result<File> {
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

    fn lock_if_free(&self, name: &str) -> Result<Option<File>> {
        let path = self.run_file(&format!("{name}.lock"))?;
        let file = private_file::open(&path).map_err(Error::at(&path))?;
        Ok(file.try_lock().is_ok().then_some(file))
    }

    /// Opens the history now, for a client that is about to run, and says whether it had to start an empty one.
    pub fn open_history(&self) -> Result<Option<String>> {
        self.store()?;
        Ok(self.take_missing_database_warning())
    }

    fn store(&self) -> Result<&Store> {
        if let Some(store) = self.thread.store.get() {
            return Ok(store);
        }
        self.run_file("bell")?;
        let was_missing = self.is_history_missing();
        let store = Store::open(&self.folder().join(HISTORY), self.profile.on_migration)
            .inspect_err(|error| tracing::error!(%error, "cannot open the history"))?;
        if was_missing {
            self.note_started_afresh(HISTORY);
        }
        Ok(self.thread.store.get_or_init(|| store))
    }
}
