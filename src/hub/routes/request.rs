//! Reading a request: who sent it, and its body, within limits of size and time.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::extract::rejection::PathRejection;
use axum::extract::{FromRequest, Path, Request};
use axum::http::{HeaderMap, header};
use rusqlite::Connection;
use serde::de::DeserializeOwned;
use tokio::sync::OwnedSemaphorePermit;

use super::Shared;
use crate::hub::failure::Failure;
use crate::hub::presence::Presence;
use crate::hub::store::agents::{self, AgentId, KeyDigest};
use crate::wire::{api, json};

pub const SMALL_BODY: usize = 16 * 1024;
/// The longest message, with every unit written as `\uXXXX`.
const LARGEST_BODY: usize = api::MAX_CONTENT * 6 + SMALL_BODY;
/// A client that is still sending when the connection closes sees a reset instead of the refusal, and tries again.
/// So this much of an unwanted body is read and thrown away.
const LARGEST_DISCARD: usize = 32 * 1024 * 1024;
const BODY_TIME: Duration = Duration::from_secs(60);
pub const BRIEF_WAIT: Duration = Duration::from_secs(1);

/// A request with a good API key.
pub struct Call {
    pub shared: Arc<Shared>,
    pub agent: AgentId,
    pub key: KeyDigest,
    pub presence: Arc<Presence>,
    body: Vec<u8>,
    /// One of the agent's `requests_per_agent`, which bound its share of memory and of the writer's queue.
    turn: Arc<OwnedSemaphorePermit>,
}

impl FromRequest<Arc<Shared>> for Call {
    type Rejection = Failure;

    async fn from_request(request: Request, shared: &Arc<Shared>) -> Result<Self, Failure> {
        let (head, body) = request.into_parts();
        let call = Self::admit(&head.headers, shared);
        let most = if call.is_ok() { LARGEST_BODY } else { 0 };
        let body = read_body(body, most).await;
        let call = call?;
        Ok(Self { body: body?, ..call })
    }
}

impl Call {
    fn admit(headers: &HeaderMap, shared: &Arc<Shared>) -> Result<Self, Failure> {
        let api_key = bearer(headers).ok_or(Failure::KeyRefused)?;
        let key = KeyDigest::of(api_key);
        let agent = shared.store.read(|database| agents::authenticate(database, key))?;
        let presence = shared.presences.of(agent, &shared.settings);
        let busy = |_| Failure::RateLimited { setting: "requests_per_agent", wait: BRIEF_WAIT };
        let turn = presence.requests.clone().try_acquire_owned().map_err(busy)?;
        Ok(Self { shared: shared.clone(), agent, key, presence, body: Vec::new(), turn: Arc::new(turn) })
    }

    pub fn take_json<T: DeserializeOwned>(&mut self) -> Result<T, Failure> {
        parse(&std::mem::take(&mut self.body))
    }

    /// The change keeps the agent's turn until it has run, even if the client hangs up.
    pub async fn write<T: Send + 'static>(
        &self,
        change: impl Fn(&Connection, AgentId) -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Failure> {
        let agent = self.agent;
        let turn = self.turn.clone();
        let queued = move |database: &Connection| {
            let _turn = &turn;
            change(database, agent)
        };
        self.shared.store.write(queued).await
    }
}

fn bearer(headers: &HeaderMap) -> Option<&str> {
    let authorization = headers.get(header::AUTHORIZATION)?.to_str().ok()?;
    let (scheme, key) = authorization.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| key.trim())
}

pub async fn read_body(mut body: Body, most: usize) -> Result<Vec<u8>, Failure> {
    let reading = async {
        let mut kept = Vec::new();
        let mut length = 0;
        while length <= LARGEST_DISCARD
            && let Some(frame) = poll_fn(|context| Pin::new(&mut body).poll_frame(context)).await
        {
            let data = frame.map_err(|_| Failure::Interrupted)?.into_data().unwrap_or_default();
            length += data.len();
            if length <= most {
                kept.extend_from_slice(&data);
            }
        }
        if length <= most { Ok(kept) } else { Err(Failure::BodyTooLarge(most)) }
    };
    tokio::time::timeout(BODY_TIME, reading).await.unwrap_or(Err(Failure::Interrupted))
}

/// No body at all reads as `{}`.
pub fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T, Failure> {
    let object = match body.trim_ascii_start() {
        [] => b"{}",
        [b'{', ..] => body,
        _ => return Err(Failure::Unreadable("expected a JSON object".into())),
    };
    json::parse(object).map_err(|error| Failure::Unreadable(error.to_string()))
}

pub fn required(field: Option<String>, name: &'static str) -> Result<String, Failure> {
    field.filter(|text| !text.is_empty()).ok_or(Failure::Field(name))
}

/// The variable part of a route. Its rejection is kept, because axum's own is not an envelope.
pub type Segment = Result<Path<String>, PathRejection>;

pub fn segment(segment: Segment) -> Result<String, Failure> {
    let Path(text) = segment.map_err(|rejection| Failure::Unreadable(rejection.body_text()))?;
    Ok(text)
}
