//! The HTTP of one connection.
//!
//! hyper holds 16 KiB and more of buffers for a connection, and most of ours spend their life waiting for mail. So a
//! request that waits is *parked*: hyper's state is dropped, and only the socket and the unfinished answer are kept.
//! When the answer is ready, a new state reads a stand-in for the request and writes the answer to that.

use std::convert::Infallible;
use std::future::poll_fn;
use std::net::SocketAddr;
use std::pin::{Pin, pin};
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use axum::Router;
use axum::body::HttpBody;
use axum::extract::ConnectInfo;
use axum::http::{HeaderValue, Method, header};
use axum::response::Response;
use futures_util::future::BoxFuture;
use futures_util::{FutureExt, TryFutureExt};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use tokio::io::{AsyncRead, AsyncWrite};
use tower_service::Service;

use super::lock;
use super::rewound::Rewound;
use super::routes::{self, AppState};

/// Longer than a sync takes that has mail to give.
const PARK_AFTER: Duration = Duration::from_millis(20);

type Answer<'a> = BoxFuture<'a, Result<Response, Infallible>>;

/// A request without a body, whose answer does not depend on the connection.
struct Unanswered<'a> {
    answer: Answer<'a>,
    /// A request that leaves the connection open or closed afterwards, just as this one does.
    stand_in: Vec<u8>,
}

pub struct Exchange<'a> {
    pub http: &'a http1::Builder,
    pub router: &'a Router,
    pub state: &'a AppState,
    pub peer: SocketAddr,
}

impl<'a> Exchange<'a> {
    pub async fn run<S: AsyncRead + AsyncWrite + Unpin + Send>(&self, stream: S) -> hyper::Result<()> {
        let mut stream = Rewound { unread: Vec::new(), stream, is_flushed: &AtomicBool::new(true) };
        let mut ready = None;
        loop {
            // Boxed, so that a parked connection's task has no room set aside for it.
            let Some((parked, unanswered)) = Box::pin(self.serve(stream, ready)).await? else { return Ok(()) };
            stream = parked;
            let Ok(response) = tokio::select! {
                answer = unanswered.answer => answer,
                () = stream.hung_up() => return Ok(()),
            };
            ready = Some(Box::new(response));
            stream.unread.splice(..0, unanswered.stand_in);
        }
    }

    /// Until the connection ends, or a request is to be parked. `ready` answers the first request.
    async fn serve<'f, S: AsyncRead + AsyncWrite + Unpin + Send>(
        &self,
        stream: Rewound<'f, S>,
        ready: Option<Box<Response>>,
    ) -> hyper::Result<Option<(Rewound<'f, S>, Unanswered<'a>)>> {
        let is_flushed = stream.is_flushed;
        let ready = Mutex::new(ready);
        let unanswered = &Mutex::new(None);
        let service = service_fn(|request: hyper::Request<Incoming>| {
            if let Some(response) = lock(&ready).take() {
                return std::future::ready(Ok(*response)).boxed();
            }
            let Some(stand_in) = stand_in(&request) else { return self.answer(request) };
            *lock(unanswered) = Some(Unanswered { answer: self.answer(request), stand_in });
            poll_fn(move |context| poll_answer(&mut lock(unanswered), context)).boxed()
        });
        let mut connection = self.http.serve_connection(TokioIo::new(stream), service);
        let mut stopping = pin!(self.state.stopping().fuse());
        let mut patience = None;
        let outcome = poll_fn(|context| {
            // A stop must come after the stand-in has been read, or the connection would close as an idle one.
            let mut polled = connection.poll_unpin(context);
            if polled.is_pending() && stopping.as_mut().poll(context).is_ready() {
                Pin::new(&mut connection).graceful_shutdown();
                polled = connection.poll_unpin(context);
            }
            if let Poll::Ready(outcome) = polled {
                return Poll::Ready(outcome.map(|()| None));
            }
            // An earlier answer that is still in hyper's buffer would be lost.
            if lock(unanswered).is_none() || !is_flushed.load(Relaxed) {
                patience = None;
                return Poll::Pending;
            }
            ready!(patience.get_or_insert_with(|| Box::pin(tokio::time::sleep(PARK_AFTER))).poll_unpin(context));
            Poll::Ready(Ok(lock(unanswered).take()))
        });
        let Some(unanswered) = outcome.await? else { return Ok(None) };
        let parts = connection.into_parts();
        let mut stream = parts.io.into_inner();
        stream.unread = [&parts.read_buf[..], &stream.unread].concat();
        Ok(Some((stream, unanswered)))
    }

    /// What every reply needs is done here, since a layer on the router would be held by each waiting request.
    fn answer(&self, mut request: hyper::Request<Incoming>) -> Answer<'a> {
        let extensions = routes::extensions(request.uri().path());
        let metrics = &self.state.metrics;
        request.extensions_mut().insert(ConnectInfo(self.peer));
        let routed = self.router.clone().call(request).map_ok(move |mut response| {
            for name in extensions {
                response.headers_mut().insert(*name, HeaderValue::from_static("supported"));
            }
            metrics.count_reply(response.status());
            response
        });
        routed.boxed()
    }
}

fn poll_answer(unanswered: &mut Option<Unanswered>, context: &mut Context) -> Poll<Result<Response, Infallible>> {
    let Some(Unanswered { answer, .. }) = unanswered else { return Poll::Pending };
    let response = ready!(answer.poll_unpin(context));
    *unanswered = None;
    Poll::Ready(response)
}

/// `None` for a request that cannot be parked.
fn stand_in(request: &hyper::Request<Incoming>) -> Option<Vec<u8>> {
    if request.method() != Method::GET || !request.body().is_end_stream() {
        return None;
    }
    let mut head = format!("GET / {:?}\r\n", request.version()).into_bytes();
    for value in request.headers().get_all(header::CONNECTION) {
        head.extend([b"Connection: ", value.as_bytes(), b"\r\n"].concat());
    }
    head.extend(b"\r\n");
    Some(head)
}
