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
use super::policy::community::Community;
use super::routes::{self, AppState};
use super::settings::Settings;
use super::storage::Storage;
use super::throttle::{self, warn_throttled};

/// Room for every client to reconnect at once after a restart.
const BACKLOG: u32 = 4096;
/// For requests in progress. A hub that runs behind the screen must not hold up its exit.
const SHORT_GRACE: Duration = Duration::from_millis(500);
const LONG_GRACE: Duration = Duration::from_secs(10);
const ACCEPT_PAUSE: Duration = Duration::from_millis(50);
const EXPIRY_INTERVAL: Duration = Duration::from_secs(10 * 60);
/// Open files that the rest of the process may need.
const SPARE_FILES: u64 = 256;

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    Serving,
    /// Still serving, while the health route tells a load balancer to look elsewhere.
    Draining,
    Stopping {
        grace: Duration,
    },
}

pub struct Server {
    address: SocketAddr,
    drain: Duration,
    phase: watch::Sender<Phase>,
    thread: Option<JoinHandle<()>>,
}

impl Server {
    pub fn start(
        address: SocketAddr,
        settings: Settings,
        certificate: Certificate,
        storage: Storage,
        community: Community,
    ) -> io::Result<Self> {
        raise_open_file_limit(&settings);
        let drain = Duration::from_secs(settings.drain_seconds.get().into());
        let (phase, phases) = watch::channel(Phase::Serving);
        let state = AppState::new(settings, storage, community, phases);
        let (report, started) = mpsc::channel();
        // The runtime lives and dies on this thread, because one cannot be dropped inside another.
        let thread =
            std::thread::Builder::new().name("hub".into()).spawn(move || run(address, state, certificate, &report))?;
        let mut server = Self { address, drain, phase, thread: Some(thread) };
        server.address = started.recv().map_err(io::Error::other)??;
        Ok(server)
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    pub fn stop_gracefully(&mut self) {
        self.phase.send_replace(Phase::Draining);
        std::thread::sleep(self.drain);
        self.stop(LONG_GRACE);
    }

    fn stop(&mut self, grace: Duration) {
        let Some(thread) = self.thread.take() else { return };
        self.phase.send_replace(Phase::Stopping { grace });
        if thread.join().is_err() {
            tracing::error!("hub's server thread panicked");
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop(SHORT_GRACE);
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
    runtime.spawn(hear_other_hubs(state.clone()));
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
    let grace = if let Phase::Stopping { grace } = state.phase() { grace } else { SHORT_GRACE };
    if timeout(grace, all_closed).await.is_err() {
        tracing::warn!(count = connections.len(), "hub cut off connections in order to stop");
    }
}

async fn hear_other_hubs(state: Arc<AppState>) {
    state.store.listen(&|news| state.agent_states.hear(news)).await;
}

/// Whatever fails is tried again in the next round.
async fn expire(state: Arc<AppState>) {
    let clock = &state.community.clock;
    loop {
        if let Err(error) = state.store.expire_mail(clock.now().oldest_alive(state.settings.mail_ttl())).await {
            tracing::warn!(error = %error.cause(), "hub cannot delete expired mail");
        }
        if let Err(error) = routes::expire_files(&state).await {
            tracing::warn!(error = %error.cause(), "hub cannot delete expired files");
        }
        sleep(EXPIRY_INTERVAL).await;
        let now = clock.now();
        let saving = state.store.write(move |database| {
            now.save(database)?;
            Ok(database.forget_full_buckets()?)
        });
        if let Err(error) = saving.await {
            tracing::warn!(error = %error.cause(), "hub cannot save its clock");
        }
    }
}
