//! One client's connection: TLS or plain, and then HTTP.

use std::error::Error;
use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::{Router, middleware};
use hyper::server::conn::http1;
use hyper_util::rt::TokioTimer;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::server::TlsStream;

use super::certificate::Certificate;
use super::exchange::Exchange;
use super::metrics::Counted;
use super::plain_http;
use super::routes::{self, AppState};
use super::throttle::warn_throttled;

/// Longer than HTTP clients keep an idle connection, so that they are the ones to close it.
const IDLE_TIMEOUT: Duration = Duration::from_secs(120);
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(15);
const MAX_HEADER_BYTES: usize = 32 * 1024;
/// Starts every TLS connection, and no HTTP request.
const HANDSHAKE_RECORD: u8 = 0x16;

/// What all connections share.
pub struct Connections {
    state: Arc<AppState>,
    acceptor: TlsAcceptor,
    http: http1::Builder,
    tls_router: Router,
    plain_router: Router,
}

impl Connections {
    pub fn new(state: Arc<AppState>, certificate: Certificate) -> Self {
        let tls_router = routes::router(state.clone());
        let mut plain_router = tls_router.clone();
        if !state.settings.plain_http {
            plain_router = plain_router.layer(middleware::from_fn(plain_http::refuse));
        }
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(IDLE_TIMEOUT).max_buf_size(MAX_HEADER_BYTES);
        Self { state, acceptor: certificate.config.into(), http, tls_router, plain_router }
    }

    pub async fn serve(self: Arc<Self>, stream: TcpStream, peer: SocketAddr) {
        let _counted = Counted::new(&self.state.metrics.connections);
        if let Err(error) = stream.set_nodelay(true) {
            warn_throttled!("hub cannot set TCP_NODELAY", %error);
        }
        match Box::pin(self.first_byte(&stream)).await {
            Some(HANDSHAKE_RECORD) => self.serve_tls(stream, peer).await,
            Some(_) => self.serve_http(stream, peer, &self.plain_router).await,
            None => {}
        }
    }

    /// Leaves it to be read. `None` if the client goes away or stays silent, or the hub stops.
    async fn first_byte(&self, stream: &TcpStream) -> Option<u8> {
        let mut first = [0];
        let peeked = tokio::select! {
            biased;
            peeked = timeout(IDLE_TIMEOUT, stream.peek(&mut first)) => peeked,
            () = self.state.stopping() => return None,
        };
        matches!(peeked, Ok(Ok(1))).then_some(first[0])
    }

    async fn serve_tls(&self, stream: TcpStream, peer: SocketAddr) {
        let Some(handshake) = Box::pin(self.shake_hands(stream)).await else { return };
        match handshake {
            Ok(stream) => self.serve_http(stream, peer, &self.tls_router).await,
            // Among these are clients that refuse the certificate, which the operator should hear of.
            Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                warn_throttled!("hub could not finish a TLS handshake", %error);
            }
            // The client has gone away.
            Err(_) => {}
        }
    }

    /// `None` if the client stalls, or the hub stops. The session is boxed, since each future that it passes through
    /// would keep room for it.
    async fn shake_hands(&self, stream: TcpStream) -> Option<io::Result<Box<TlsStream<TcpStream>>>> {
        tokio::select! {
            handshake = timeout(HANDSHAKE_TIMEOUT, self.acceptor.accept(stream)) => Some(handshake.ok()?.map(Box::new)),
            () = self.state.stopping() => None,
        }
    }

    async fn serve_http(&self, stream: impl AsyncRead + AsyncWrite + Unpin + Send, peer: SocketAddr, router: &Router) {
        let exchange = Exchange { http: &self.http, router, state: &self.state, peer };
        if let Err(error) = exchange.run(stream).await
            && !is_disconnect(&error)
        {
            warn_throttled!("hub dropped a connection", %error);
        }
    }
}

/// Clients go idle, quit in the middle of a sync and lose their network all day.
fn is_disconnect(error: &hyper::Error) -> bool {
    let is_io = error.source().is_some_and(|source| source.is::<io::Error>());
    is_io || error.is_timeout() || error.is_incomplete_message()
}
