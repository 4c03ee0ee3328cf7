//! Registration, OpenIDs and keys.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Instant;

use axum::body::Body;
use axum::extract::{ConnectInfo, State};
use axum::http::HeaderMap;
use serde::Deserialize;
use serde_json::{Value, json};

use super::request::{self, Call, Segment};
use super::{Reply, Shared, success};
use crate::hub::lock;
use crate::hub::registration::Proof;
use crate::hub::settings::Header;
use crate::hub::store::{agents, mailbox};

#[derive(Deserialize)]
struct Registration {
    challenge: Option<String>,
    solution: Option<Value>,
}

impl Registration {
    fn proof(self) -> Option<Proof> {
        let solution = match self.solution? {
            Value::String(text) => text,
            number => number.as_u64()?.to_string(),
        };
        Some(Proof { nonce: self.challenge?, solution })
    }
}

pub async fn register(
    State(shared): State<Arc<Shared>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    headers: HeaderMap,
    body: Body,
) -> Reply {
    let registration: Registration = request::parse(&request::read_body(body, request::SMALL_BODY).await?)?;
    let forwarded = shared.settings.client_ip_header.as_ref().and_then(|name| forwarded_client(&headers, name));
    lock(&shared.gate).admit(forwarded.unwrap_or(peer.ip()), registration.proof(), Instant::now())?;
    let most = shared.settings.max_agents.get();
    shared.store.write(move |database| agents::register(database, most)).await.map(success)
}

/// The last address is the one that our proxy added. Those before it are the client's own claims.
fn forwarded_client(headers: &HeaderMap, Header(name): &Header) -> Option<IpAddr> {
    let last = headers.get_all(name).iter().next_back()?.as_bytes().rsplit(|byte| *byte == b',').next()?;
    let last = str::from_utf8(last).ok()?.trim();
    last.parse().or_else(|_| last.parse().map(|with_port: SocketAddr| with_port.ip())).ok()
}

pub async fn me(call: Call) -> Reply {
    let most = call.shared.settings.openids_per_agent.get();
    let described = call.write(move |database, agent| {
        let created_at = mailbox::timestamp(agents::created_at(database, agent)?);
        Ok(json!({ "my_openid": agents::add_open_id(database, agent, most)?, "created_at": created_at }))
    });
    described.await.map(success)
}

pub async fn add_key(call: Call) -> Reply {
    let most = call.shared.settings.keys_per_agent.get();
    call.write(move |database, agent| agents::add_key(database, agent, most)).await.map(success)
}

pub async fn revoke_key(key_id: Segment, call: Call) -> Reply {
    let key_id = request::segment(key_id)?;
    call.write(move |database, agent| agents::revoke_key(database, agent, &key_id)).await.map(success)
}
