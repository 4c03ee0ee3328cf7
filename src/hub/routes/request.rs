//! Reading a request: who sent it, and its body, within limits of size and time.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::rejection::PathRejection;
use axum::extract::{FromRequest, Path, Request};
use axum::http::{HeaderMap, header};
use serde::de::DeserializeOwned;
use tokio::sync::OwnedSemaphorePermit;

use super::AppState;
use crate::hub::agent_state::AgentState;
use crate::hub::error::ApiError;
use crate::hub::policy::agents::{self, KeyDigest};
use crate::hub::store::{AgentId, Database};
use crate::oceanbus::{api, json};

pub const SMALL_BODY: usize = 16 * 1024;
/// The longest message, with every unit written as `\uXXXX`.
const MAX_BODY_BYTES: usize = api::MAX_CONTENT * 6 + SMALL_BODY;
/// A client that is still sending when the connection closes sees a reset instead of the refusal, and tries again.
/// So this much of an unwanted body is read and thrown away.
const MAX_DISCARD_BYTES: usize = 32 * 1024 * 1024;
const BODY_TIMEOUT: Duration = Duration::from_secs(60);
pub const BUSY_RETRY_AFTER: Duration = Duration::from_secs(1);

/// A request with a good API key.
pub struct AuthedRequest {
    pub state: Arc<AppState>,
    pub agent: AgentId,
    pub key: KeyDigest,
    pub agent_state: Arc<AgentState>,
    body: Vec<u8>,
    /// One of the agent's `requests_per_agent`, which bound its share of memory and of the writer's queue.
    permit: Arc<OwnedSemaphorePermit>,
}

impl FromRequest<Arc<AppState>> for AuthedRequest {
    type Rejection = ApiError;

    async fn from_request(request: Request, state: &Arc<AppState>) -> Result<Self, ApiError> {
        let call = Self::admit(key_in(request.headers()), state).await;
        let body = request.into_body();
        let max = if call.is_ok() { MAX_BODY_BYTES } else { 0 };
        let body = read_body(body, max).await;
        let call = call?;
        Ok(Self { body: body?, ..call })
    }
}

impl AuthedRequest {
    /// Without its body.
    pub async fn admit(key: Option<KeyDigest>, state: &Arc<AppState>) -> Result<Self, ApiError> {
        let key = key.ok_or(ApiError::KeyRefused)?;
        let agent = state.store.read(move |database| agents::authenticate(database, key)).await?;
        let agent_state = state.agent_states.of(agent, &state.settings);
        let busy = |_| ApiError::RateLimited { setting: "requests_per_agent", wait: BUSY_RETRY_AFTER };
        let permit = agent_state.requests.clone().try_acquire_owned().map_err(busy)?;
        Ok(Self { state: state.clone(), agent, key, agent_state, body: Vec::new(), permit: Arc::new(permit) })
    }

    pub fn take_json<T: DeserializeOwned>(&mut self) -> Result<T, ApiError> {
        parse(&std::mem::take(&mut self.body))
    }

    /// Runs the change with the agent locked.
    pub async fn write<T: Send + 'static>(
        &self,
        change: impl Fn(&dyn Database, AgentId) -> Result<T, ApiError> + Send + 'static,
    ) -> Result<T, ApiError> {
        let agent = self.agent;
        let locked = move |database: &dyn Database| {
            agents::lock(database, agent)?;
            change(database, agent)
        };
        self.write_unlocked(locked).await
    }

    /// The change keeps the agent's permit until it has run, even if the client hangs up.
    pub async fn write_unlocked<T: Send + 'static>(
        &self,
        change: impl Fn(&dyn Database) -> Result<T, ApiError> + Send + 'static,
    ) -> Result<T, ApiError> {
        let permit = self.permit.clone();
        let queued = move |database: &dyn Database| {
            let _permit = &permit;
            change(database)
        };
        self.state.store.write(queued).await
    }
}

pub fn key_in(headers: &HeaderMap) -> Option<KeyDigest> {
    bearer(headers).map(KeyDigest::of)
}

pub fn bearer(headers: &HeaderMap) -> Option<&str> {
    let authorization = headers.get(header::AUTHORIZATION)?.to_str().ok()?;
    let (scheme, key) = authorization.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| key.trim())
}

pub async fn read_body(mut body: Body, max: usize) -> Result<Vec<u8>, ApiError> {
    let reading = async {
        let mut kept = Vec::new();
        let mut length = 0;
        while length <= MAX_DISCARD_BYTES
            && let Some(data) = next_data(&mut body).await?
        {
            length += data.len();
            if length <= max {
                kept.extend_from_slice(&data);
            }
        }
        if length <= max { Ok(kept) } else { Err(ApiError::BodyTooLarge(max)) }
    };
    tokio::time::timeout(BODY_TIMEOUT, reading).await.unwrap_or(Err(ApiError::Interrupted))
}

pub async fn next_data(body: &mut Body) -> Result<Option<Bytes>, ApiError> {
    let frame = poll_fn(|context| Pin::new(&mut *body).poll_frame(context)).await;
    let frame = frame.transpose().map_err(|_| ApiError::Interrupted)?;
    Ok(frame.map(|frame| frame.into_data().unwrap_or_default()))
}

/// No body at all reads as `{}`.
pub fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T, ApiError> {
    let object = match body.trim_ascii_start() {
        [] => b"{}",
        [b'{', ..] => body,
        _ => return Err(ApiError::Unreadable("expected a JSON object".into())),
    };
    json::parse(object).map_err(|error| ApiError::Unreadable(error.to_string()))
}

pub fn required(field: Option<String>, name: &'static str) -> Result<String, ApiError> {
    field.filter(|text| !text.is_empty()).ok_or(ApiError::Field(name))
}

/// The variable part of a route. Its rejection is kept, because axum's own is not an envelope.
pub type Segment = Result<Path<String>, PathRejection>;

pub fn segment(segment: Segment) -> Result<String, ApiError> {
    let Path(text) = segment.map_err(|rejection| ApiError::Unreadable(rejection.body_text()))?;
    Ok(text)
}
