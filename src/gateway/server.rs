//! The threads of the gateway, and each connection's way from TCP to its end.

use std::convert::Infallible;
use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, Shutdown, SocketAddr};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use axum::extract::{FromRequestParts, WebSocketUpgrade};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::runtime::Builder;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc, watch};
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::feed::{self, Recent};
use super::frames::LARGEST_FRAME;
use super::guards::{self, Throttle};
use super::pool::{self, Pool};
use super::socket::{End, Socket};
use super::{connection, handshake};
use crate::error::{Error, Result, in_words};
use crate::messaging;
use crate::profile::{Context, GatewaySettings};

/// Connections that have not shown a token. Further ones wait with the system, where they cost us nothing.
const MAX_UNPROVEN: usize = 16;
const MAX_CONNECTIONS: usize = 256;
const BACKLOG: u32 = 512;
/// Two for each connection, and the rest of the process.
const OPEN_FILES: u64 = 1_024;
const UPGRADE_LIMIT: Duration = Duration::from_secs(10);
const LARGEST_HEAD: usize = 16 << 10;
/// The library would give each connection 128 KiB twice over.
const SOCKET_BUFFER: usize = 8 << 10;
/// The system would take megabytes for a client that has stopped reading.
const SYSTEM_BUFFER: u32 = 128 << 10;
const LINGER: Duration = Duration::from_secs(1);
const STOPPING_GRACE: Duration = Duration::from_secs(2);
const ACCEPT_PAUSE: Duration = Duration::from_millis(50);

/// A running gateway. Dropping it tells the clients, and closes their connections.
pub struct Gateway {
    address: SocketAddr,
    stop: watch::Sender<bool>,
    threads: Vec<JoinHandle<()>>,
}

/// What the connections share.
pub struct Shared {
    pub settings: GatewaySettings,
    pub pool: Pool,
    pub recent: watch::Receiver<Recent>,
    pub throttle: Mutex<Throttle>,
    pub started: Instant,
    stop: watch::Receiver<bool>,
}

impl Shared {
    pub async fn stopping(&self) {
        let _ = self.stop.clone().wait_for(|stop| *stop).await;
    }
}

impl Gateway {
    /// Returns once it accepts connections. Mail moves, and other processes are heard at once, only while the
    /// service is online.
    pub fn start(cx: &Context, address: SocketAddr) -> Result<Self> {
        let listener = listen(address).map_err(|cause| {
            Error::failed(match cause.kind() {
                io::ErrorKind::AddrInUse => tr!("serve.port_taken", address = address),
                _ => tr!("serve.cannot_listen", address = address, cause = in_words(&cause)),
            })
        })?;
        // Under a lower hard limit the gateway still works, with fewer connections.
        let _ = rlimit::increase_nofile_limit(OPEN_FILES);
        let (publish, recent) = watch::channel(Recent::starting_at(messaging::last_event(cx)?));
        let (stop, stopping) = watch::channel(false);
        let shared = Arc::new(Shared {
            settings: cx.settings().gateway.clone(),
            pool: Pool::new(cx),
            recent,
            throttle: Mutex::default(),
            started: Instant::now(),
            stop: stopping,
        });
        let address = listener.local_addr()?;
        let own = cx.detach();
        let sockets = run_on_a_thread("gateway", move || accept(listener, shared))?;
        let follower = run_on_a_thread("follower", move || feed::follow(own.attach(), publish))?;
        Ok(Self { address, stop, threads: vec![sockets, follower] })
    }

    /// Where a client on this machine finds it.
    pub fn url(&self) -> String {
        let mut address = self.address;
        if address.ip().is_unspecified() {
            address.set_ip(if address.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() });
        }
        format!("ws://{address}")
    }

    pub fn warning(&self) -> Option<String> {
        (!self.address.ip().is_loopback()).then(|| tr!("serve.not_loopback", address = self.address))
    }
}

impl Drop for Gateway {
    fn drop(&mut self) {
        self.stop.send_replace(true);
        for thread in self.threads.drain(..) {
            // A panic has been logged where it happened.
            let _ = thread.join();
        }
    }
}

fn run_on_a_thread<F: Future>(name: &str, work: impl FnOnce() -> F + Send + 'static) -> io::Result<JoinHandle<()>> {
    let runtime = Builder::new_current_thread().enable_all().max_blocking_threads(pool::THREADS).build()?;
    std::thread::Builder::new().name(name.into()).spawn(move || {
        runtime.block_on(work());
        // A request that waits for the network must not hold up the exit.
        runtime.shutdown_timeout(STOPPING_GRACE);
    })
}

fn listen(address: SocketAddr) -> io::Result<std::net::TcpListener> {
    let runtime = Builder::new_current_thread().enable_io().build()?;
    let _inside = runtime.enter();
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // Lets a restart take the port at once. On Windows it would let two servers share it.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.set_send_buffer_size(SYSTEM_BUFFER)?;
    socket.bind(address)?;
    socket.listen(BACKLOG)?.into_std()
}

async fn accept(listener: std::net::TcpListener, shared: Arc<Shared>) -> io::Result<()> {
    let listener = TcpListener::from_std(listener)?;
    let unproven = Arc::new(Semaphore::new(MAX_UNPROVEN));
    let mut connections = JoinSet::new();
    loop {
        let next = async {
            let place = unproven.clone().acquire_owned().await.map_err(io::Error::other)?;
            listener.accept().await.map(|(stream, from)| (stream, from.ip(), place))
        };
        tokio::select! {
            () = shared.stopping() => break,
            Some(_) = connections.join_next() => {}
            accepted = next => match accepted {
                Ok((stream, from, place)) => {
                    let is_full = connections.len() >= MAX_CONNECTIONS;
                    connections.spawn(attend(stream, from, place, is_full, shared.clone()));
                }
                // Most likely out of open files, which passes as connections close.
                Err(_) => sleep(ACCEPT_PAUSE).await,
            },
        }
    }
    drop(listener);
    let _ = timeout(STOPPING_GRACE, async { while connections.join_next().await.is_some() {} }).await;
    Ok(())
}

async fn attend(
    stream: TcpStream,
    from: IpAddr,
    place: OwnedSemaphorePermit,
    is_full: bool,
    shared: Arc<Shared>,
) -> io::Result<()> {
    stream.set_nodelay(true)?;
    let spare = stream.into_std()?;
    let upgraded = timeout(UPGRADE_LIMIT, upgrade(TcpStream::from_std(spare.try_clone()?)?, is_full, &shared));
    let Ok(Some(mut socket)) = upgraded.await else { return Ok(()) };
    let shaken = tokio::select! {
        () = shared.stopping() => Err(End::Stopping),
        shaken = handshake::shake(&mut socket, from, &shared) => shaken,
    };
    let end = match shaken {
        Ok(admitted) => {
            drop(place);
            connection::serve(&mut socket, admitted, &shared).await
        }
        Err(end) => end,
    };
    socket.close(end).await;
    timeout(LINGER, drain(spare)).await?
}

/// Closing with input unread would reset the connection, and the client might never see why it ended.
async fn drain(stream: std::net::TcpStream) -> io::Result<()> {
    stream.shutdown(Shutdown::Write)?;
    let stream = TcpStream::from_std(stream)?;
    let mut ignored = vec![0; SOCKET_BUFFER];
    loop {
        stream.readable().await?;
        match stream.try_read(&mut ignored) {
            Ok(0) => return Ok(()),
            Err(cause) if cause.kind() != io::ErrorKind::WouldBlock => return Err(cause),
            _ => tokio::task::yield_now().await,
        }
    }
}

async fn upgrade(stream: TcpStream, is_full: bool, shared: &Arc<Shared>) -> Option<Socket> {
    let (sender, mut sockets) = mpsc::unbounded_channel();
    let shared = shared.clone();
    let cx = service_fn(move |request| {
        let answer = answer(request, is_full, shared.clone(), sender.clone());
        async move { Ok::<_, Infallible>(answer.await) }
    });
    let http = http1::Builder::new().max_buf_size(LARGEST_HEAD).serve_connection(TokioIo::new(stream), cx);
    http.with_upgrades().await.ok()?;
    sockets.recv().await
}

async fn answer(
    request: hyper::Request<Incoming>,
    is_full: bool,
    shared: Arc<Shared>,
    sockets: mpsc::UnboundedSender<Socket>,
) -> Response {
    let refuse = |status: StatusCode, words: String| (status, [(header::CONNECTION, "close")], words).into_response();
    let (mut head, _) = request.into_parts();
    let allowed = &shared.settings.allowed_origins;
    if !head.headers.get_all(header::ORIGIN).iter().all(|origin| guards::is_allowed(origin.as_bytes(), allowed)) {
        return refuse(StatusCode::FORBIDDEN, tr!("serve.origin_refused"));
    }
    if is_full {
        return refuse(StatusCode::SERVICE_UNAVAILABLE, tr!("serve.full", most = MAX_CONNECTIONS));
    }
    match WebSocketUpgrade::from_request_parts(&mut head, &()).await {
        Ok(upgrade) => upgrade
            .read_buffer_size(SOCKET_BUFFER)
            .write_buffer_size(SOCKET_BUFFER)
            .max_frame_size(LARGEST_FRAME)
            .max_message_size(LARGEST_FRAME)
            .on_upgrade(move |socket| async move { _ = sockets.send(Socket::new(socket)) }),
        Err(_) => refuse(StatusCode::UPGRADE_REQUIRED, tr!("serve.only_websocket")),
    }
}
