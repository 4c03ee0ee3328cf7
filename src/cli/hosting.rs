//! Running a hub beside a profile that hosts its own.

use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::JoinHandle;
use std::time::Duration;

use crate::error::{Error, Result, in_words};
use crate::hub::{self, AddressError, Advice, Hub, HubError, Loss, Options};
use crate::profile::{Context, Identity};

/// How many ports after the usual one are tried when hosting is first chosen.
const PORTS_TRIED: u16 = 50;

impl From<HubError> for Error {
    fn from(error: HubError) -> Self {
        Self::failed(match error {
            HubError::AlreadyRunning => tr!("hub.already_running"),
            HubError::Listen { address, source } => {
                tr!("hub.cannot_listen", address = address, cause = in_words(&source))
            }
            HubError::Settings { path, reason } => tr!("hub.settings", path = path.display(), reason = reason.words()),
            HubError::Storage { path, reason } => tr!("hub.storage", path = path.display(), reason = reason.words()),
            HubError::Certificate { path, reason } => {
                tr!("tls.bad_file", path = path.display(), reason = reason.words())
            }
            HubError::KeyDamaged { path } => tr!("tls.key_damaged", path = path.display()),
            HubError::DatabaseUrl(AddressError::NotAUrl) => tr!("hub.not_a_database_url"),
            HubError::DatabaseUrl(AddressError::Unreadable(cause)) => tr!("hub.bad_database_url", cause = cause),
            HubError::DatabaseUrl(AddressError::SslMode) => tr!("hub.bad_sslmode"),
            HubError::DatabaseUrl(AddressError::Authority { path, reason }) => {
                tr!("hub.bad_sslrootcert", path = path.display(), cause = in_words(&reason))
            }
            HubError::DatabaseUrl(AddressError::Unescaped) => tr!("hub.unescaped_url"),
            HubError::Postgres { place, cause, advice } => {
                let advice = match advice {
                    Advice::Network => tr!("hub.advice_network"),
                    Advice::Login => tr!("hub.advice_login"),
                    Advice::Ownership => tr!("hub.advice_ownership"),
                    Advice::Tls => tr!("hub.advice_tls"),
                    Advice::Encoding => tr!("hub.advice_encoding"),
                    Advice::Upgrade => tr!("hub.advice_upgrade"),
                    Advice::ServerLog => tr!("hub.advice_server_log"),
                };
                tr!("hub.postgres_failed", place = place, cause = cause, advice = advice)
            }
            HubError::Older { place } => tr!("hub.older", place = place),
            HubError::NoHubThere { place } => tr!("hub.no_hub_there", place = place),
            HubError::NotMigrated { place } => tr!("hub.not_migrated", place = place),
            HubError::OnPostgres { mark } => tr!("hub.on_postgres", path = mark.display()),
            HubError::PostgresEmptied { place, mark } => {
                tr!("hub.postgres_emptied", place = place, path = mark.display())
            }
            HubError::NoDatabaseGiven => tr!("hub.no_database_given"),
            HubError::Occupied { place } => tr!("hub.occupied", place = place),
            HubError::Runtime(error) => in_words(&error),
            HubError::Lost { path, loss } => {
                let cause = match loss {
                    Loss::Missing => tr!("hub.database_missing", path = path.display()),
                    Loss::Emptied => tr!("hub.database_emptied", path = path.display()),
                    Loss::CutShort => tr!("hub.database_cut_short", path = path.display()),
                };
                tr!("hub.database_lost", cause = cause)
            }
        })
    }
}

pub fn folder(data_folder: &Path) -> PathBuf {
    data_folder.join("hub")
}

/// Starts a new profile's hub on the first free port, which the profile then keeps. It takes only the invited.
pub fn start_on_a_free_port(data_folder: &Path, for_the_network: bool) -> Result<Hub> {
    let host = if for_the_network { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
    let options = |port| Options::new(folder(data_folder), (host, port).into());
    let start = |port| Hub::start(Options { invite_only_if_new: true, ..options(port) });
    let mut attempts = (hub::DEFAULT_PORT..hub::DEFAULT_PORT + PORTS_TRIED).map(start);
    Ok(attempts.find(|attempt| !matches!(attempt, Err(HubError::Listen { .. }))).unwrap_or_else(|| start(0))?)
}

/// Keeps a profile's own hub up while it lives, taking over when another process that ran it ends.
pub struct Hosting {
    stop: Option<mpsc::Sender<()>>,
    thread: Option<JoinHandle<()>>,
}

impl Hosting {
    /// `None` for a profile that does not host. `report` hears why the hub did not start at once.
    pub fn start(cx: &Context, identity: &Identity, report: impl FnOnce(Error)) -> Option<Self> {
        let listen = identity.hosting?;
        let cx = cx.detach();
        let start = move || {
            let cx = cx.clone().attach();
            // A restored copy's hub would take the team's mail whenever the real one is down.
            if cx.is_standby() {
                return Ok(None);
            }
            match Hub::resume(Options::new(folder(cx.folder()), listen)) {
                Err(HubError::AlreadyRunning) => Ok(None),
                started => started.map(Some),
            }
        };
        let mut hub = start().unwrap_or_else(|error| {
            report(error.into());
            None
        });
        let (stop, stopped) = mpsc::channel();
        let thread = std::thread::spawn(move || {
            let mut has_failed = false;
            while hub.is_none() && stopped.recv_timeout(Duration::from_secs(1)) == Err(RecvTimeoutError::Timeout) {
                match start() {
                    Ok(started) => hub = started,
                    // It is tried every second, so only the first failure is logged.
                    Err(error) if !has_failed => {
                        has_failed = true;
                        tracing::warn!(error = %Error::from(error), "the profile's hub did not start");
                    }
                    Err(_) => {}
                }
            }
            // Nothing is ever sent: this returns when the sender is dropped.
            let _ = stopped.recv();
        });
        Some(Self { stop: Some(stop), thread: Some(thread) })
    }
}

impl Drop for Hosting {
    fn drop(&mut self) {
        self.stop.take();
        if let Some(thread) = self.thread.take()
            && thread.join().is_err()
        {
            tracing::error!("the hosting thread panicked");
        }
    }
}

/// Does `work` until Ctrl-C or `SIGTERM`, so that the caller can shut down in order. Both are caught before it starts.
pub fn until_a_stop_signal(work: impl Future<Output = Result<()>>) -> Result<()> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        #[cfg(unix)]
        let mut terminate = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?;
        #[cfg(unix)]
        let terminated = terminate.recv();
        #[cfg(not(unix))]
        let terminated = std::future::pending::<()>();
        tokio::select! {
            biased;
            interrupted = tokio::signal::ctrl_c() => Ok(interrupted?),
            _ = terminated => Ok(()),
            outcome = work => outcome,
        }
    })
}
