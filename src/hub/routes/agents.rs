//! Registration, OpenIDs and keys.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use axum::body::Body;
use axum::extract::{ConnectInfo, State};
use axum::http::HeaderMap;
use serde::Deserialize;
use serde_json::{Value, json};

use super::request::{self, AuthedRequest, Segment};
use super::{AppState, Reply, success};
use crate::hub::policy::registration::{self, Application, Proof};
use crate::hub::policy::{agents, mailbox};
use crate::hub::settings::Header;
use crate::hub::store::Database;

#[derive(Deserialize)]
struct Registration {
    challenge: Option<String>,
    solution: Option<Value>,
    invitation: Option<String>,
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
    State(state): State<Arc<AppState>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    headers: HeaderMap,
    body: Body,
) -> Reply {
    let body = request::read_body(body, request::SMALL_BODY).await?;
    let mut asked: Registration = request::parse(&body)?;
    let forwarded = state.settings.client_ip_header.as_ref().and_then(|name| forwarded_client(&headers, name));
    let client = forwarded.unwrap_or(peer.ip());
    let application = Application { client, invitation: asked.invitation.take(), proof: asked.proof() };
    let secret = state.community.secret;
    let settings = state.settings.clone();
    let registering = move |database: &dyn Database| registration::register(database, &application, &secret, &settings);
    let registered = state.store.write(registering).await?;
    Ok(success(registered))
}

/// The last address is the one that our proxy added. Those before it are the client's own claims.
fn forwarded_client(headers: &HeaderMap, Header(name): &Header) -> Option<IpAddr> {
    let header = headers.get_all(name).iter().next_back()?;
    let last = header.as_bytes().rsplit(|byte| *byte == b',').next()?;
    let last = str::from_utf8(last).ok()?.trim();
    if let Ok(with_port) = last.parse::<SocketAddr>() {
        return Some(with_port.ip());
    }
    last.parse().ok()
}

pub async fn me(call: AuthedRequest) -> Reply {
    let max = call.state.settings.openids_per_agent.get();
    let described = call.write(move |database, agent| {
        let created_at = agents::created_at(database, agent)?;
        let open_id = agents::add_open_id(database, agent, max)?;
        Ok(json!({ "my_openid": open_id, "created_at": mailbox::timestamp(created_at) }))
    });
    Ok(success(described.await?))
}

pub async fn add_key(call: AuthedRequest) -> Reply {
    let max = call.state.settings.keys_per_agent.get();
    let key = call.write(move |database, agent| agents::add_key(database, agent, max)).await?;
    Ok(success(key))
}

pub async fn revoke_key(key_id: Segment, call: AuthedRequest) -> Reply {
    let key_id = request::segment(key_id)?;
    call.write(move |database, agent| agents::revoke_key(database, agent, &key_id)).await?;
    Ok(success(()))
}
