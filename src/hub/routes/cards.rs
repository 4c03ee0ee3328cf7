//! Publishing and fetching cards, which hold public keys that the hub does not read.

use axum::extract::Request;
use axum::http::HeaderValue;
use axum::middleware::Next;
use axum::response::Response;
use serde::Deserialize;
use serde_json::json;

use super::request::{self, AuthedRequest, Segment};
use super::{Reply, success};
use crate::hub::error::ApiError;
use crate::hub::store::cards;
use crate::oceanbus::api;

#[derive(Deserialize)]
struct Publication {
    card: Option<String>,
}

pub async fn publish(open_id: Segment, mut call: AuthedRequest) -> Reply {
    let open_id = request::segment(open_id)?;
    let publication: Publication = call.take_json()?;
    let card = request::required(publication.card, "card")?;
    if !card.is_ascii() {
        return Err(ApiError::Field("card"));
    }
    if card.len() > api::MAX_CARD {
        return Err(ApiError::CardTooLong);
    }
    call.write(move |database, agent| cards::publish(database, agent, &open_id, &card)).await?;
    Ok(success(()))
}

pub async fn fetch(open_id: Segment, call: AuthedRequest) -> Reply {
    let open_id = request::segment(open_id)?;
    let card = call.state.store.read(|database| cards::find(database, &open_id))?;
    Ok(success(json!({ "card": card })))
}

/// Refusals carry the header too, so that a client learns of cards from whatever it asks first.
pub async fn announce(request: Request, next: Next) -> Response {
    let is_api = request.uri().path().starts_with(api::BASE_PATH);
    let mut response = next.run(request).await;
    if is_api {
        response.headers_mut().insert(api::CARDS_HEADER, HeaderValue::from_static("supported"));
    }
    response
}
