//! The HTTP API. Every reply but the list of services is a `{code, msg, data}` envelope.

mod agents;
mod cards;
mod files;
mod messages;
mod request;
mod sync;

use std::sync::{Arc, Mutex};
use std::time::Instant;

use axum::extract::{Request, State};
use axum::http::HeaderValue;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum::routing::{delete, get, post};
use axum::{Json, Router, middleware};
pub use files::expire as expire_files;
use serde::Serialize;
use serde_json::{Value, json};
use tokio::sync::watch;

use super::agent_state::AgentStates;
use super::error::ApiError;
use super::file_folder::FileFolder;
use super::registration::Registrar;
use super::settings::Settings;
use super::store::Store;
use super::uploads::Uploads;
use crate::oceanbus::{OpenId, api};

/// What all requests share.
pub struct AppState {
    pub settings: Arc<Settings>,
    pub store: Store,
    files: FileFolder,
    uploads: Uploads,
    yellow_pages: OpenId,
    registrar: Mutex<Registrar>,
    agent_states: AgentStates,
    stop: watch::Receiver<bool>,
}

impl AppState {
    pub fn new(
        settings: Settings,
        store: Store,
        files: FileFolder,
        yellow_pages: OpenId,
        stop: watch::Receiver<bool>,
    ) -> Result<Self, ApiError> {
        let registrar = Mutex::new(Registrar::new(&settings, Instant::now())?);
        Ok(Self {
            settings: Arc::new(settings),
            store,
            files,
            uploads: Uploads::default(),
            yellow_pages,
            registrar,
            agent_states: AgentStates::default(),
            stop,
        })
    }

    /// Completes when the hub is told to stop.
    pub async fn stopping(&self) {
        // An error means that the server is gone, which is a stop too.
        let _ = self.stop.clone().wait_for(|stop| *stop).await;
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
        .route("/messages/sync", get(sync::sync).route_layer(middleware::map_response(sync::announce_waiting)))
        .route("/messages/block", post(messages::block))
        .route("/messages/block/{open_id}", delete(messages::unblock_by_path))
        .route("/messages/unblock", post(messages::unblock));
    Router::new()
        .nest(api::BASE_PATH, api)
        .route("/.well-known/oceanbus-services.json", get(services))
        .fallback(async || ApiError::NoRoute)
        .method_not_allowed_fallback(async || ApiError::WrongMethod)
        .layer(middleware::from_fn(announce_extensions))
        .with_state(state)
}

/// Refusals carry the headers too, so that a client learns of the extensions from whatever it asks first.
async fn announce_extensions(request: Request, next: Next) -> Response {
    let is_api = request.uri().path().starts_with(api::BASE_PATH);
    let mut response = next.run(request).await;
    if is_api {
        for name in [api::CARDS_HEADER, api::FILES_HEADER] {
            response.headers_mut().insert(name, HeaderValue::from_static("supported"));
        }
    }
    response
}

/// Clients expect both fields to be strings, and the hub has no reputation service.
async fn services(State(state): State<Arc<AppState>>) -> Json<Value> {
    Json(json!({ "yellow_pages": state.yellow_pages, "reputation": "" }))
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
