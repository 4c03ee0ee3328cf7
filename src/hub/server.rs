//! The thread that accepts connections and serves them, and how it stops.

use std::io;
use std::net::SocketAddr;
use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;
use std::time::Duration;

use tokio::net::{TcpListener, TcpSocket};
use tokio::runtime::Runtime;
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::certificate::Certificate;
use super::connection::Connections;
use super::file_folder::FileFolder;
use super::routes::{self, AppState};
use super::settings::Settings;
use super::store::Store;
use super::throttle::{self, warn_throttled};
use crate::oceanbus::OpenId;

/// Room for every client to reconnect at once after a restart.
const BACKLOG: u32 = 4096;
const SHUTDOWN_GRACE: Duration = Duration::from_millis(500);
const ACCEPT_PAUSE: Duration = Duration::from_millis(50);
const EXPIRY_INTERVAL: Duration = Duration::from_secs(10 * 60);
/// Open files that the rest of the process may need.
const SPARE_FILES: u64 = 256;

pub struct Server {
    address: SocketAddr,
    stop: watch::Sender<bool>,
    thread: Option<JoinHandle<()>>,
}

impl Server {
    pub fn start(
        address: SocketAddr,
        settings: Settings,
        certificate: Certificate,
        store: Store,
        files: FileFolder,
        yellow_pages: OpenId,
    ) -> io::Result<Self> {
        raise_open_file_limit(&settings);
        let (stop, stopping) = watch::channel(false);
        let state = AppState::new(settings, store, files, yellow_pages, stopping).map_err(io::Error::other)?;
        let (report, started) = mpsc::channel();
        // The runtime lives and dies on this thread, because one cannot be dropped inside another.
        let thread =
            std::thread::Builder::new().name("hub".into()).spawn(move || run(address, state, certificate, &report))?;
        let mut server = Self { address, stop, thread: Some(thread) };
        server.address = started.recv().map_err(io::Error::other)??;
        Ok(server)
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop.send_replace(true);
        if let Some(thread) = self.thread.take()
            && thread.join().is_err()
        {
            tracing::error!("hub's server thread panicked");
        }
    }
}

/// Under a lower hard limit the hub still works, with fewer connections.
fn raise_open_file_limit(settings: &Settings) {
    let wanted = u64::from(settings.max_connections.get()) + SPARE_FILES;
    if let Err(error) = rlimit::increase_nofile_limit(wanted) {
        warn_throttled!("hub cannot raise its limit of open files", wanted, %error);
    }
}

/// Reports the address that it listens on, or why it cannot, and then serves until it is told to stop.
fn run(address: SocketAddr, state: AppState, certificate: Certificate, report: &mpsc::Sender<io::Result<SocketAddr>>) {
    // Sending cannot fail, since `Server::start` waits for the report.
    let (runtime, listener) = match start_runtime(address) {
        Ok(started) => started,
        Err(error) => {
            let _ = report.send(Err(error));
            return;
        }
    };
    let _ = report.send(listener.local_addr());
    let state = Arc::new(state);
    runtime.spawn(expire(state.clone()));
    runtime.block_on(accept(listener, state, certificate));
    // Closes the database, whose last writes may have something to log.
    drop(runtime);
    throttle::flush();
    tracing::info!("hub stopped");
}

fn start_runtime(address: SocketAddr) -> io::Result<(Runtime, TcpListener)> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let listener = runtime.block_on(async { listen(address) })?;
    Ok((runtime, listener))
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // Lets a restart take the port at once. On Windows it would let two servers share it.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

async fn accept(listener: TcpListener, state: Arc<AppState>, certificate: Certificate) {
    let shared = Arc::new(Connections::new(state.clone(), certificate));
    let max = state.settings.max_connections.get() as usize;
    let mut connections = JoinSet::new();
    loop {
        tokio::select! {
            () = state.stopping() => break,
            // The panic hook has logged a task that panicked.
            Some(_) = connections.join_next() => {}
            accepted = listener.accept(), if connections.len() < max => match accepted {
                Ok((stream, peer)) => {
                    connections.spawn(shared.clone().serve(stream, peer));
                    if connections.len() == max {
                        warn_throttled!("hub makes new connections wait: the limit max_connections is reached");
                    }
                }
                // Most likely out of open files, which passes as connections close.
                Err(error) => {
                    warn_throttled!("hub cannot accept a connection", %error);
                    sleep(ACCEPT_PAUSE).await;
                }
            },
        }
    }
    drop(listener);
    let all_closed = async { while connections.join_next().await.is_some() {} };
    if timeout(SHUTDOWN_GRACE, all_closed).await.is_err() {
        tracing::warn!(count = connections.len(), "hub cut off connections in order to stop");
    }
}

/// Whatever fails is tried again in the next round.
async fn expire(state: Arc<AppState>) {
    loop {
        if let Err(error) = state.store.expire(state.settings.mail_ttl()).await {
            tracing::warn!(%error, "hub cannot delete expired mail");
        }
        if let Err(error) = routes::expire_files(&state).await {
            tracing::warn!(%error, "hub cannot delete expired files");
        }
        sleep(EXPIRY_INTERVAL).await;
        let now = state.store.clock.now();
        if let Err(error) = state.store.write(move |database| Ok(now.save(database)?)).await {
            tracing::warn!(%error, "hub cannot save its clock");
        }
    }
}
