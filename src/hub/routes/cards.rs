//! Publishing and fetching cards, which hold public keys that the hub does not read.

use serde::Deserialize;
use serde_json::json;

use super::request::{self, AuthedRequest, Segment};
use super::{Reply, success};
use crate::hub::error::ApiError;
use crate::hub::policy::cards;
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
    let card = call.state.store.read(move |database| cards::find(database, &open_id)).await?;
    Ok(success(json!({ "card": card })))
}
