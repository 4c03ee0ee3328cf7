//! The thread that accepts connections and serves them, and how it stops.

use std::io;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

use axum::Router;
use axum::extract::ConnectInfo;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::routes::{self, Shared};
use super::settings::Settings;
use super::store::Store;
use crate::wire::OpenId;

/// Room for every client to reconnect at once after a restart.
const BACKLOG: u32 = 4096;
/// Longer than HTTP clients keep an idle connection, so that they are the ones to close it.
const IDLE_LIMIT: Duration = Duration::from_secs(120);
const LARGEST_HEAD: usize = 32 * 1024;
const STOPPING_GRACE: Duration = Duration::from_millis(500);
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
    pub fn start(address: SocketAddr, settings: Settings, store: Store, yellow_pages: OpenId) -> io::Result<Self> {
        // Under a lower hard limit the hub still works, with fewer connections.
        let _ = rlimit::increase_nofile_limit(u64::from(settings.max_connections.get()) + SPARE_FILES);
        let (stop, stopping) = watch::channel(false);
        let shared = Arc::new(Shared::new(settings, store, yellow_pages, stopping).map_err(io::Error::other)?);
        let (report, started) = std::sync::mpsc::channel();
        // The runtime lives and dies on this thread, because one cannot be dropped inside another.
        let thread = std::thread::Builder::new().name("hub".into()).spawn(move || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            let served = runtime.and_then(|runtime| {
                runtime.block_on(async {
                    let listener = listen(address)?;
                    let _ = report.send(Ok(listener.local_addr()?));
                    tokio::spawn(expire_mail(shared.clone()));
                    accept(listener, shared).await;
                    Ok(())
                })
            });
            if let Err(error) = served {
                let _ = report.send(Err(error));
            }
        })?;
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
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // Lets a restart take the port at once. On Windows it would let two servers share it.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

async fn accept(listener: TcpListener, shared: Arc<Shared>) {
    let router = routes::router(shared.clone());
    let most = shared.settings.max_connections.get() as usize;
    let mut connections = JoinSet::new();
    loop {
        tokio::select! {
            () = shared.stopping() => break,
            Some(_) = connections.join_next() => {}
            accepted = listener.accept(), if connections.len() < most => match accepted {
                Ok((stream, peer)) => drop(connections.spawn(serve(stream, peer, router.clone(), shared.clone()))),
                // Most likely out of open files, which passes as connections close.
                Err(_) => sleep(ACCEPT_PAUSE).await,
            },
        }
    }
    drop(listener);
    let _ = timeout(STOPPING_GRACE, async { while connections.join_next().await.is_some() {} }).await;
}

async fn serve(stream: TcpStream, peer: SocketAddr, router: Router, shared: Arc<Shared>) {
    let _ = stream.set_nodelay(true);
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: hyper::Request<Incoming>| {
        request.extensions_mut().insert(ConnectInfo(peer));
        router.call(request)
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(IDLE_LIMIT).max_buf_size(LARGEST_HEAD);
    let mut connection = pin!(http.serve_connection(TokioIo::new(stream), service));
    tokio::select! {
        _ = connection.as_mut() => return,
        () = shared.stopping() => connection.as_mut().graceful_shutdown(),
    }
    let _ = connection.await;
}

async fn expire_mail(shared: Arc<Shared>) {
    loop {
        // A failure is tried again in the next round.
        let _ = shared.store.expire(shared.settings.mail_life()).await;
        sleep(EXPIRY_INTERVAL).await;
        let now = shared.store.clock.now();
        let _ = shared.store.write(move |database| Ok(now.save(database)?)).await;
    }
}
