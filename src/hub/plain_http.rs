//! Refusing plain HTTP, for a hub with `plain_http = false`.

use std::net::SocketAddr;

use axum::Json;
use axum::extract::{ConnectInfo, Request};
use axum::http::{StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use serde_json::json;

use super::routes::HEALTH_PATH;
use super::throttle::warn_throttled;
use crate::oceanbus::HubUrl;

/// Lets through only what has crossed no network, as from a profile that hosts this hub.
pub async fn refuse(ConnectInfo(peer): ConnectInfo<SocketAddr>, request: Request, next: Next) -> Response {
    let host = request.headers().get(header::HOST).and_then(|host| host.to_str().ok());
    // Many load balancers check in plain HTTP, and that request holds no key.
    if is_local(peer, host) || request.uri().path() == HEALTH_PATH {
        return next.run(request).await;
    }
    warn_throttled!("hub refused a request: plain_http is off");
    let message = "this hub takes no plain HTTP (its setting plain_http is off); \
                   upgrade Ocean Chat, or use https:// on the same port";
    let status = StatusCode::FORBIDDEN;
    let body = json!({ "code": status.as_u16(), "error": "tls_required", "msg": message, "data": null });
    (status, Json(body)).into_response()
}

/// A port forwarder makes every peer look local, so the address that the client was given has to be local too.
fn is_local(peer: SocketAddr, host: Option<&str>) -> bool {
    let addressed = host.and_then(|host| HubUrl::parse(&format!("http://{host}")).ok());
    peer.ip().to_canonical().is_loopback() && addressed.is_some_and(|url| url.is_loopback())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_the_peer_and_the_address_that_it_used_must_be_local() {
        for (peer, host, local) in [
            ("127.0.0.1:5", Some("localhost:18651"), true),
            ("[::ffff:127.0.0.1]:5", Some("127.0.0.1:18651"), true),
            ("[::1]:5", Some("[::1]:18651"), true),
            ("127.0.0.1:5", Some("192.0.2.7:18651"), false),
            ("192.0.2.9:5", Some("127.0.0.1:18651"), false),
            ("127.0.0.1:5", None, false),
        ] {
            assert_eq!(is_local(peer.parse().unwrap(), host), local, "{peer} {host:?}");
        }
    }
}
