//! Our own OceanBus server. `docs/reference/hub.md` is its manual.
//!
//! A [`Hub`] owns two threads: one serves HTTP and reads the database, the other writes it. Nothing is answered
//! with success before it is on disk. The hub prints nothing, because it may run behind the terminal UI. It logs
//! through `tracing`, and never a key, a message's content, an OpenID or a client's IP address.

mod agent_state;
mod certificate;
mod connection;
mod copies;
mod error;
mod file_folder;
mod folder;
mod plain_http;
mod random;
mod rate_limit;
mod registration;
mod routes;
mod server;
mod settings;
mod start_error;
mod store;
#[cfg(test)]
mod tests;
mod throttle;
mod uploads;

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::path::PathBuf;

use certificate::Certificate;
use file_folder::FileFolder;
use folder::{Expected, Folder};
use server::Server;
use settings::Settings;
pub use start_error::{HubError, Loss};
use store::Store;
use throttle::warn_throttled;

use crate::oceanbus::{Fingerprint, OpenId, api};

pub const DEFAULT_PORT: u16 = 18651;

#[derive(Debug, Clone)]
pub struct Options {
    /// Holds the database, the TLS key and `hub.toml`, and is created if missing.
    pub folder: PathBuf,
    pub listen: SocketAddr,
    /// Bits of proof of work. Overrides `hub.toml`.
    pub difficulty: Option<u32>,
}

/// A running hub. Dropping it answers the waiting clients, closes the database and frees the folder.
pub struct Hub {
    // Fields drop in this order, so the folder stays locked until the database is closed.
    server: Server,
    folder: Folder,
    yellow_pages: OpenId,
    fingerprint: Fingerprint,
    plain_http: bool,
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
        let folder = Folder::claim(&options.folder, expected)?;
        let settings = Settings::load(&folder.settings(), options.difficulty)?;
        let database = folder.database()?;
        let (store, yellow_pages) = Store::open(&database, &settings)?;
        let certificate = Certificate::load(&folder, &settings)?;
        let fingerprint = certificate.fingerprint;
        folder.publish(fingerprint)?;
        let plain_http = settings.plain_http;
        let files = FileFolder::new(folder.files());
        let server = Server::start(options.listen, settings, certificate, store, files, yellow_pages.clone())
            .map_err(|source| HubError::Listen { address: options.listen, source })?;
        Ok(Self { server, folder, yellow_pages, fingerprint, plain_http })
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

/// A panic in one request must not take the hub down with it, and no guarded value is ever left half changed.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
