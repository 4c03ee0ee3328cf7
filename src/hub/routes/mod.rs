//! The HTTP API. Every reply but the list of services is a `{code, msg, data}` envelope.

mod agents;
mod cards;
mod files;
mod messages;
mod operations;
mod request;
mod sync;

use std::sync::Arc;

use axum::extract::State;
use axum::response::{IntoResponse, Response};
use axum::routing::{delete, get, post};
use axum::{Json, Router};
pub use files::expire as expire_files;
use serde::Serialize;
use serde_json::{Value, json};
use tokio::sync::watch;

use super::agent_state::AgentStates;
use super::error::ApiError;
use super::file_store::FileStore;
use super::metrics::Metrics;
use super::policy::community::Community;
use super::server::Phase;
use super::settings::Settings;
use super::storage::Storage;
use super::store::Store;
use super::uploads::Uploads;
use crate::oceanbus::api;

pub const HEALTH_PATH: &str = "/health";

/// What all requests share.
pub struct AppState {
    pub settings: Arc<Settings>,
    pub store: Arc<dyn Store>,
    pub community: Community,
    pub agent_states: AgentStates,
    pub metrics: Metrics,
    files: Box<dyn FileStore>,
    uploads: Uploads,
    phase: watch::Receiver<Phase>,
}

impl AppState {
    pub fn new(settings: Settings, storage: Storage, community: Community, phase: watch::Receiver<Phase>) -> Self {
        Self {
            settings: Arc::new(settings),
            store: storage.store,
            community,
            agent_states: AgentStates::default(),
            metrics: Metrics::new(),
            files: storage.files,
            uploads: Uploads::default(),
            phase,
        }
    }

    pub fn phase(&self) -> Phase {
        *self.phase.borrow()
    }

    /// Completes when the hub is told to stop.
    pub async fn stopping(&self) {
        // An error means that the server is gone, which is a stop too.
        let _ = self.phase.clone().wait_for(|phase| matches!(phase, Phase::Stopping { .. })).await;
    }
}

pub fn router(state: Arc<AppState>) -> Router {
    let api = Router::new()
        .route("/agents/register", post(agents::register))
        .route("/agents/me", get(agents::me))
        .route("/agents/me/keys", post(agents::add_key))
        .route("/agents/me/keys/{key_id}", delete(agents::revoke_key))
        .route("/cards/{open_id}", get(cards::fetch).put(cards::publish))
        .route("/files/{id}", get(files::download).post(files::reserve).put(files::upload).delete(files::delete))
        .route("/messages", post(messages::send))
        .route("/messages/sync", get(sync::sync))
        .route("/messages/block", post(messages::block))
        .route("/messages/block/{open_id}", delete(messages::unblock_by_path))
        .route("/messages/unblock", post(messages::unblock));
    Router::new()
        .nest(api::BASE_PATH, api)
        .route("/.well-known/oceanbus-services.json", get(services))
        .route(HEALTH_PATH, get(operations::health))
        .route("/metrics", get(operations::metrics))
        .fallback(async || ApiError::NoRoute)
        .method_not_allowed_fallback(async || ApiError::WrongMethod)
        .with_state(state)
}

/// The headers that every reply to this path carries. Refusals do too, so that a client learns of the extensions from
/// whatever it asks first.
pub fn extensions(path: &str) -> &'static [&'static str] {
    match path.strip_prefix(api::BASE_PATH) {
        Some("/messages/sync") => &[api::CARDS_HEADER, api::FILES_HEADER, api::WAIT_HEADER],
        Some(_) => &[api::CARDS_HEADER, api::FILES_HEADER],
        None => &[],
    }
}

/// Clients expect both fields to be strings, and the hub has no reputation service.
async fn services(State(state): State<Arc<AppState>>) -> Json<Value> {
    Json(json!({ "yellow_pages": state.community.yellow_pages, "reputation": "" }))
}

type Reply = Result<Response, ApiError>;

fn success(data: impl Serialize) -> Response {
    #[derive(Serialize)]
    struct Envelope<T> {
        code: i64,
        msg: &'static str,
        data: T,
    }
    Json(Envelope { code: api::code::OK, msg: "success", data }).into_response()
}
