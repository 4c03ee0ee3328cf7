//! What a load balancer and Prometheus ask for.

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::json;
use subtle::ConstantTimeEq;
use tokio::time::timeout;

use super::request::bearer;
use super::{AppState, Reply};
use crate::hub::error::ApiError;
use crate::hub::metrics::Totals;
use crate::hub::server::Phase;
use crate::hub::throttle::warn_throttled;

/// A database that takes longer is as good as down.
const PATIENCE: Duration = Duration::from_secs(2);
const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// Anyone may ask, so the cause of a failure goes only to the log.
pub async fn health(State(state): State<Arc<AppState>>) -> Response {
    let unavailable = |status| (StatusCode::SERVICE_UNAVAILABLE, Json(json!({ "status": status }))).into_response();
    if state.phase() != Phase::Serving {
        return unavailable("stopping");
    }
    match timeout(PATIENCE, state.store.check_health()).await {
        Ok(Ok(())) => return Json(json!({ "status": "ok" })).into_response(),
        Ok(Err(error)) => warn_throttled!("hub is not healthy", error = %error.cause()),
        Err(error) => warn_throttled!("hub is not healthy", %error),
    };
    unavailable("database_unavailable")
}

/// The figures tell how busy a community is, so they take a token. The peer's address would not do: behind a proxy,
/// everyone's is local.
pub async fn metrics(State(state): State<Arc<AppState>>, headers: HeaderMap) -> Reply {
    let token = state.settings.metrics_token.as_ref().filter(|token| !token.0.is_empty());
    let is_allowed =
        token.zip(bearer(&headers)).is_some_and(|(token, shown)| token.0.as_bytes().ct_eq(shown.as_bytes()).into());
    if !is_allowed {
        return Err(ApiError::MetricsRefused);
    }
    let sql = "SELECT members, (SELECT CAST(sum(unfetched_bytes) AS BIGINT) FROM agents), file_bytes FROM hub";
    let reading = state.store.read(|database| {
        let row = database.row(sql, &[])?;
        Ok(Totals { agents: row.get(0)?, unfetched_bytes: row.get(1)?, file_bytes: row.get(2)? })
    });
    let totals = timeout(PATIENCE, reading).await.ok().and_then(Result::ok);
    Ok(([(header::CONTENT_TYPE, OPEN_METRICS)], state.metrics.text(totals)).into_response())
}
