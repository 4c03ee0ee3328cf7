//! From an open socket to a client with a token: `connect.challenge`, `connect` and `hello-ok`.

use std::net::IpAddr;
use std::time::Instant;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::events::{self, Challenge};
use super::frames::{self, EventFrame, LARGEST_FIRST_FRAME, LARGEST_FRAME, Request};
use super::refusal::{Reason, Refusal};
use super::server::Shared;
use super::socket::{End, Socket};
use super::{dispatch, lock};
use crate::api::{Scope, Token};
use crate::{agents, messaging};

pub const CONNECT: &str = "connect";
/// The one that we prefer comes first.
const PROTOCOLS: [u32; 2] = [4, 3];

/// The params of the first request. Other fields are accepted and ignored.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Connect {
    min_protocol: u32,
    max_protocol: u32,
    #[expect(dead_code, reason = "only its shape is checked")]
    client: ClientInfo,
    auth: Option<Credentials>,
    /// The last `position` that this client saw. Every later event is sent first. Without it, the token resumes where
    /// it stopped.
    after: Option<u64>,
    /// With `false`, the token's own position is neither used nor moved.
    resume: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
#[expect(dead_code, reason = "only its shape is checked")]
struct ClientInfo {
    id: String,
    version: String,
    platform: String,
    mode: String,
}

#[derive(Deserialize, JsonSchema)]
struct Credentials {
    /// From `ocean-chat gateway token`.
    token: Option<String>,
}

/// The answer to `connect`.
#[derive(Serialize, JsonSchema)]
pub struct Hello {
    /// Always `hello-ok`.
    #[serde(rename = "type")]
    kind: &'static str,
    protocol: u32,
    server: ServerInfo,
    features: Features,
    snapshot: Snapshot,
    policy: Policy,
    /// In protocol 4 only.
    #[serde(skip_serializing_if = "Option::is_none")]
    auth: Option<Grant>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct ServerInfo {
    version: &'static str,
    conn_id: String,
}

#[derive(Serialize, JsonSchema)]
struct Features {
    methods: Vec<&'static str>,
    events: Vec<&'static str>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Snapshot {
    /// Always empty.
    presence: Vec<serde_json::Value>,
    health: SnapshotHealth,
    state_version: StateVersion,
    uptime_ms: u64,
}

#[derive(Serialize, JsonSchema)]
struct SnapshotHealth {
    ok: bool,
    ts: i64,
    /// The one place where OpenClaw's schema leaves room for what is ours.
    channels: Channels,
}

#[derive(Serialize, JsonSchema)]
struct Channels {
    oceanbus: ChannelSnapshot,
}

#[derive(Serialize, JsonSchema)]
struct ChannelSnapshot {
    /// This connection gets every event after this place in the log.
    position: i64,
}

#[derive(Default, Serialize, JsonSchema)]
struct StateVersion {
    presence: u32,
    health: u32,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Policy {
    max_payload: usize,
    max_buffered_bytes: usize,
    tick_interval_ms: u64,
}

#[derive(Serialize, JsonSchema)]
struct Grant {
    role: &'static str,
    scopes: Vec<&'static str>,
}

pub struct Admitted {
    pub token: Token,
    /// Where the client's events start.
    pub position: i64,
    /// What it asked to resume from, if the log has never come that far.
    pub unknown_position: Option<i64>,
    /// Whether what it takes moves its token's position.
    pub resumes: bool,
    /// The count of changes to rights from before the token was checked.
    pub rights_changes: u64,
}

/// A response, and the end that follows it.
type Rejection = (String, End);

pub async fn shake(socket: &mut Socket, from: IpAddr, shared: &Shared) -> Result<Admitted, End> {
    let challenge = Challenge { nonce: uuid::Uuid::new_v4().to_string(), ts: frames::now() };
    socket.send([EventFrame::new(events::CHALLENGE, challenge).unnumbered()]).await?;
    let first = tokio::time::timeout(shared.settings.handshake_limit(), socket.receive(LARGEST_FIRST_FRAME));
    let first = first.await.map_err(|_| End::NoHandshake)??;
    let (response, outcome) = match admit(&first, from, shared).await {
        Ok((response, admitted)) => (response, Ok(admitted)),
        Err((response, end)) => (response, Err(end)),
    };
    socket.send([response]).await.and(outcome)
}

async fn admit(frame: &[u8], from: IpAddr, shared: &Shared) -> Result<(String, Admitted), Rejection> {
    let Request { id, method, params } = Request::read(frame).map_err(|response| (response, End::Refused))?;
    let refuse = |refusal| (frames::refused(&id, refusal), End::Refused);
    if method != CONNECT {
        return Err(refuse(Refusal::bad_frame(tr!("serve.connect_first"))));
    }
    let connect: Connect =
        dispatch::object(params).and_then(|params| Ok(crate::ops::params::read(&params)?)).map_err(refuse)?;
    let offered = connect.min_protocol..=connect.max_protocol;
    let Some(protocol) = PROTOCOLS.into_iter().find(|it| offered.contains(it)) else {
        let refusal =
            Refusal::new(Reason::ProtocolMismatch, tr!("serve.no_protocol")).with("expectedProtocol", PROTOCOLS[0]);
        return Err((frames::refused(&id, refusal), End::NoCommonProtocol));
    };

    let secret = connect.auth.and_then(|auth| auth.token).unwrap_or_default();
    if let Some(wait) = lock(&shared.throttle).wait(from, &secret, Instant::now()) {
        return Err((
            frames::put_off(&id, Refusal::new(Reason::AuthRateLimited, tr!("serve.throttled")), wait),
            End::Refused,
        ));
    }
    let rights_changes = shared.recent.borrow().rights_changes;
    let given = secret.clone();
    let found = shared.pool.run(move |cx| Ok((agents::token_for(cx, &given)?, messaging::last_event(cx)?))).await;
    let (token, last) = found.map_err(|refusal| (frames::refused(&id, refusal), End::Broken))?;
    let Some(token) = token else {
        lock(&shared.throttle).failed(from, &secret, Instant::now());
        return Err(refuse(if secret.is_empty() {
            Refusal::new(Reason::AuthTokenMissing, tr!("serve.no_token"))
        } else {
            Refusal::new(Reason::AuthTokenMismatch, tr!("serve.wrong_token"))
        }));
    };

    let resumes = token.allows(Scope::Read) && connect.resume != Some(false);
    let after = connect.after.map(|after| after.try_into().unwrap_or(i64::MAX));
    let mut usual = last;
    if resumes {
        let token = token.id;
        let first = after.unwrap_or(last).min(last);
        let stored = shared.pool.run(move |cx| agents::token_position(cx, token, first)).await;
        // Another connection may have moved it since `last` was read.
        usual = stored.map_err(|refusal| (frames::refused(&id, refusal), End::Broken))?.min(last);
    }
    let asked = after.unwrap_or(usual);
    let unknown_position = (asked > last).then_some(asked);
    let admitted = Admitted { token, position: asked.min(last), unknown_position, resumes, rights_changes };
    Ok((frames::response(&id, Ok(json!(hello(protocol, &admitted, shared)))), admitted))
}

fn hello(protocol: u32, admitted: &Admitted, shared: &Shared) -> Hello {
    let scopes = admitted.token.scopes.iter().map(|scope| scope.name()).collect();
    let channels = Channels { oceanbus: ChannelSnapshot { position: admitted.position } };
    Hello {
        kind: "hello-ok",
        protocol,
        server: ServerInfo { version: env!("CARGO_PKG_VERSION"), conn_id: uuid::Uuid::new_v4().to_string() },
        features: Features {
            methods: dispatch::methods().iter().map(|method| method.name).collect(),
            events: events::names().collect(),
        },
        snapshot: Snapshot {
            presence: Vec::new(),
            health: SnapshotHealth { ok: true, ts: frames::now(), channels },
            state_version: StateVersion::default(),
            uptime_ms: shared.started.elapsed().as_millis() as u64,
        },
        policy: Policy {
            max_payload: LARGEST_FRAME,
            max_buffered_bytes: shared.settings.max_buffered_bytes,
            tick_interval_ms: shared.settings.tick_interval().as_millis() as u64,
        },
        auth: (protocol >= 4).then_some(Grant { role: "operator", scopes }),
    }
}
