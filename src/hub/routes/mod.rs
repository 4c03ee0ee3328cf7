//! The HTTP API. Every reply but the list of services is a `{code, msg, data}` envelope.

mod agents;
mod cards;
mod messages;
mod request;
mod sync;

use std::sync::{Arc, Mutex};
use std::time::Instant;

use axum::extract::State;
use axum::response::{IntoResponse, Response};
use axum::routing::{delete, get, post};
use axum::{Json, Router, middleware};
use serde::Serialize;
use serde_json::{Value, json};
use tokio::sync::watch;

use super::agent_state::AgentStates;
use super::error::ApiError;
use super::registration::Registrar;
use super::settings::Settings;
use super::store::Store;
use crate::oceanbus::{OpenId, api};

/// What all requests share.
pub struct AppState {
    pub settings: Arc<Settings>,
    pub store: Store,
    yellow_pages: OpenId,
    registrar: Mutex<Registrar>,
    agent_states: AgentStates,
    stop: watch::Receiver<bool>,
}

impl AppState {
    pub fn new(
        settings: Settings,
        store: Store,
        yellow_pages: OpenId,
        stop: watch::Receiver<bool>,
    ) -> Result<Self, ApiError> {
        let registrar = Mutex::new(Registrar::new(&settings, Instant::now())?);
        Ok(Self {
            settings: Arc::new(settings),
            store,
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
        .layer(middleware::from_fn(cards::announce))
        .with_state(state)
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
