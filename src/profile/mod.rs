//! One user's data on this machine: identity, settings, roster, database, locks, and the context of all work on them.

mod background;
mod change_signal;
mod contact_index;
pub mod context;
pub mod database;
pub mod duplicates;
mod hub_pin;
mod idempotency;
mod identity;
mod leader_lock;
mod missing_databases;
pub mod named_file;
mod people;
mod periods;
mod rights;
pub mod roster;
mod roster_changes;
pub mod scratch;
mod settings;
mod transaction;

pub use background::Background;
pub use contact_index::ContactIndex;
pub use context::{Context, Detached, HISTORY, SOURCES};
pub use idempotency::{IdempotencyKey, Once};
pub use identity::{Identity, Setup};
pub use leader_lock::{HEARTBEAT, LeaderLock};
pub use named_file::{read_start, typed_path};
pub use people::{Person, checked_name, no_match};
pub use periods::{calendar_window, past_moment, search_period};
pub use rights::Permission;
pub use settings::file::RawSetting;
pub use settings::gateway::GatewaySettings;
pub use settings::{Notifications, Settings, ThemeName};
