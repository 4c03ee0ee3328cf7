//! Running a hub: as the `hub` command, or beside a profile that hosts its own.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::JoinHandle;
use std::time::Duration;

use serde::Serialize;

use super::{Cli, arguments};
use crate::error::{Error, Result, in_words};
use crate::hub::{self, Hub, HubError, Loss, Options};
use crate::oceanbus::{Fingerprint, OpenId};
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

pub fn options(data_folder: &Path, listen: SocketAddr) -> Options {
    Options { folder: data_folder.join("hub"), listen, difficulty: None }
}

/// Starts a new profile's hub on the first free port, which the profile then keeps.
pub fn start_on_a_free_port(data_folder: &Path, for_the_network: bool) -> Result<Hub> {
    let host = if for_the_network { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
    let start = |port| Hub::start(options(data_folder, (host, port).into()));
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
            match Hub::resume(options(cx.folder(), listen)) {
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

#[derive(Serialize)]
struct Listening {
    base_url: String,
    yellow_pages: OpenId,
    fingerprint: Fingerprint,
}

impl Cli {
    pub(super) fn hub(&self, arguments: &arguments::Hub) -> Result<()> {
        // A hub needs no profile, so one that cannot be read must not stop it.
        let hosted = self.cx.find_identity().ok().flatten().and_then(|identity| identity.hosting);
        let listen = arguments.listen.or(hosted).unwrap_or((Ipv4Addr::LOCALHOST, hub::DEFAULT_PORT).into());
        let start = if hosted.is_some() { Hub::resume } else { Hub::start };
        let hub = start(Options { difficulty: arguments.difficulty, ..options(self.cx.folder(), listen) })?;
        until_a_stop_signal(async {
            let fingerprint = hub.fingerprint();
            let listening = tr!("hub.listening", url = hub.base_url(), address = hub.address());
            self.console.result(
                || Listening { base_url: hub.base_url(), yellow_pages: hub.yellow_pages().clone(), fingerprint },
                || [listening, tr!("tls.fingerprint", fingerprint = fingerprint)],
            )?;
            if !listen.ip().is_loopback() && hub.takes_plain_http() {
                self.console.note(&tr!("tls.plain_http_is_on", path = hub.settings_path().display()));
            }
            std::future::pending().await
        })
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
