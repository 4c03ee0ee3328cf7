//! Our own OceanBus server. `docs/reference/hub.md` is its manual.
//!
//! A [`Hub`] serves HTTP on a thread of its own. Nothing is answered with success before it is on disk. The hub prints
//! nothing, because it may run behind the terminal UI. It logs through `tracing`, and never a key, a message's content,
//! an OpenID or a client's IP address.
//!
//! `routes` read requests, `policy` decides, and `store` runs the policy's work on SQLite or PostgreSQL.

mod admin;
mod agent_state;
mod certificate;
mod connection;
mod copies;
mod error;
mod exchange;
mod file_folder;
mod file_store;
mod folder;
mod metrics;
mod plain_http;
mod policy;
mod random;
mod rewound;
mod routes;
mod server;
mod settings;
mod start_error;
mod storage;
mod store;
#[cfg(test)]
mod tests;
mod throttle;
mod uploads;

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::path::PathBuf;

pub use admin::{Admin, migrate};
use certificate::Certificate;
use folder::{Expected, Folder};
use policy::community::{Community, Secret};
pub use policy::members::Member;
use server::Server;
pub use settings::Confidential;
use settings::Settings;
pub use start_error::{HubError, Loss};
use storage::{Place, Storage};
pub use store::postgres::{AddressError, Advice};
use throttle::warn_throttled;

use crate::oceanbus::{Fingerprint, InvitationCode, OpenId, api};

pub const DEFAULT_PORT: u16 = 18651;

/// Where a hub's data is.
#[derive(Debug, Clone)]
pub struct Location {
    /// Holds `hub.toml`, and unless there is a PostgreSQL database, all the rest. It is created if missing.
    pub folder: PathBuf,
    /// A `postgres://` URL. Overrides `hub.toml`.
    pub database: Option<Confidential>,
}

#[derive(Debug, Clone)]
pub struct Options {
    pub location: Location,
    pub listen: SocketAddr,
    /// Bits of proof of work. Overrides `hub.toml`.
    pub difficulty: Option<u32>,
    /// For a hub that has no member yet, unless `hub.toml` says otherwise.
    pub invite_only_if_new: bool,
}

impl Options {
    pub fn new(folder: PathBuf, listen: SocketAddr) -> Self {
        Self { location: Location { folder, database: None }, listen, difficulty: None, invite_only_if_new: false }
    }
}

/// A running hub. Dropping it answers the waiting clients, closes the database and frees the folder.
pub struct Hub {
    // Fields drop in this order, so the folder stays locked until the database is closed.
    server: Server,
    folder: Folder,
    yellow_pages: OpenId,
    fingerprint: Fingerprint,
    plain_http: bool,
    secret: Secret,
}

impl Hub {
    /// Returns once the hub accepts connections. It may be called, and dropped, inside another async runtime.
    pub fn start(options: Options) -> Result<Self, HubError> {
        Self::start_as(options, Expected::NewOrExisting)
    }

    /// Like [`Self::start`] for a hub that is known to exist, so that it is missed even if its whole folder is gone.
    pub fn resume(options: Options) -> Result<Self, HubError> {
        Self::start_as(options, Expected::Existing)
    }

    fn start_as(options: Options, expected: Expected) -> Result<Self, HubError> {
        let started = Self::open(options, expected);
        match &started {
            Ok(hub) => {
                tracing::info!(version = %env!("CARGO_PKG_VERSION"), listen = %hub.address(), fingerprint = %hub.fingerprint, "hub started")
            }
            // Every process of a profile that hosts tries, and one wins.
            Err(HubError::AlreadyRunning) => {}
            // A client that hosts tries again every second.
            Err(error) => {
                warn_throttled!("hub cannot start", %error);
            }
        }
        started
    }

    fn open(options: Options, expected: Expected) -> Result<Self, HubError> {
        let Options { location, listen, .. } = &options;
        let folder = Folder::visit(&location.folder, expected);
        let settings = Settings::load(&folder.settings(), options.difficulty);
        let postgres = settings.as_ref().map_or(Ok(None), |settings| location.postgres(settings))?;
        // Hubs on PostgreSQL may share a folder. A profile's own is run by just one of its processes.
        let is_shared = postgres.is_some() && expected == Expected::NewOrExisting;
        let folder = if is_shared { folder } else { Folder::claim(&location.folder, expected)? };
        let settings = settings?;
        let (storage, community, certificate) = block_on(async {
            let storage = match postgres {
                Some(address) => {
                    storage::inspect(&folder, &address).await?;
                    Storage::postgres(address, &settings).await?
                }
                None => Storage::sqlite(&folder, &settings)?,
            };
            let community = Community::join(storage.store.as_ref(), &settings, options.invite_only_if_new).await;
            let community = community.map_err(|error| storage.failure(error))?;
            let certificate = Certificate::load(&folder, &settings, &storage).await?;
            Ok((storage, community, certificate))
        })??;
        let fingerprint = certificate.fingerprint;
        folder.publish(fingerprint)?;
        if matches!(storage.place, Place::Postgres(..)) && folder.postgres_mark().is_none() && !folder.has_sqlite_file()
        {
            folder.mark_as_on_postgres().map_err(|error| HubError::storage(&location.folder, error))?;
        }
        let plain_http = settings.plain_http;
        let yellow_pages = community.yellow_pages.clone();
        let secret = community.secret;
        let server = Server::start(*listen, settings, certificate, storage, community)
            .map_err(|source| HubError::Listen { address: *listen, source })?;
        Ok(Self { server, folder, yellow_pages, fingerprint, plain_http, secret })
    }

    /// Unlike dropping it, this first lets a load balancer notice, and gives requests in progress time to end.
    pub fn stop_gracefully(mut self) {
        self.server.stop_gracefully();
    }

    pub fn invite(&self) -> InvitationCode {
        InvitationCode::by_operator(&self.secret, chrono::Utc::now())
    }

    pub fn address(&self) -> SocketAddr {
        self.server.address()
    }

    /// Where a client on this machine finds the hub.
    pub fn base_url(&self) -> String {
        local_url(self.address())
    }

    pub fn yellow_pages(&self) -> &OpenId {
        &self.yellow_pages
    }

    pub fn fingerprint(&self) -> Fingerprint {
        self.fingerprint
    }

    /// Whether clients on other machines may do without TLS.
    pub fn takes_plain_http(&self) -> bool {
        self.plain_http
    }

    pub fn settings_path(&self) -> PathBuf {
        self.folder.settings()
    }
}

fn local_url(mut address: SocketAddr) -> String {
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() });
    }
    format!("http://{address}{}", api::BASE_PATH)
}

/// On a thread of its own, since the caller may be inside another runtime.
fn block_on<T: Send>(work: impl Future<Output = T> + Send) -> Result<T, HubError> {
    let run = || Ok(tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(work));
    let joined = std::thread::scope(|scope| scope.spawn(run).join());
    joined.unwrap_or_else(|panic| std::panic::resume_unwind(panic)).map_err(HubError::Runtime)
}

/// A panic in one request must not take the hub down with it, and no guarded value is ever left half changed.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
