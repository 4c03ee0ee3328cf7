//! Fetching mail, and waiting for it.

use std::num::IntErrorKind;
use std::time::Duration;

use axum::extract::Query;
use axum::extract::rejection::QueryRejection;
use axum::http::HeaderValue;
use axum::response::Response;
use serde::Deserialize;
use tokio::time::{Instant, sleep_until};

use super::request::{BRIEF_WAIT, Call};
use super::{Reply, success};
use crate::hub::failure::Failure;
use crate::hub::lock;
use crate::hub::store::agents;
use crate::hub::store::mailbox::{self, Page};
use crate::wire::api;

const USUAL_PAGE: usize = 100;

/// `to_openid` is left out on purpose. An agent has one cursor, so a filtered page would acknowledge the mail that
/// the filter hid.
#[derive(Deserialize)]
pub struct Parameters {
    since_seq: Option<String>,
    limit: Option<String>,
    wait: Option<String>,
}

pub async fn sync(parameters: Result<Query<Parameters>, QueryRejection>, call: Call) -> Reply {
    let Query(parameters) = parameters.map_err(|rejection| Failure::Unreadable(rejection.body_text()))?;
    let cursor = i64::try_from(number(parameters.since_seq, "since_seq")?).unwrap_or(i64::MAX);
    let limit = match number(parameters.limit, "limit")? {
        0 => USUAL_PAGE,
        asked => asked.min(api::MAX_PAGE as u64) as usize,
    };
    let wait = Duration::from_secs(number(parameters.wait, "wait")?.min(api::MAX_WAIT_SECONDS));
    acknowledge(&call, cursor)?;
    wait_for_page(&call, limit, wait).await.map(success)
}

pub async fn announce_waiting(mut response: Response) -> Response {
    response.headers_mut().insert(api::WAIT_HEADER, HeaderValue::from_static("supported"));
    response
}

/// A parameter that is absent or empty is zero.
fn number(parameter: Option<String>, name: &'static str) -> Result<u64, Failure> {
    parameter.unwrap_or_default().parse::<u64>().or_else(|error| match error.kind() {
        IntErrorKind::Empty => Ok(0),
        IntErrorKind::PosOverflow => Ok(u64::MAX),
        _ => Err(Failure::Field(name)),
    })
}

/// If the deletion is lost, the client's next cursor asks for it again.
fn acknowledge(call: &Call, cursor: i64) -> Result<(), Failure> {
    let (store, agent) = (&call.shared.store, call.agent);
    if let Some(seq) = store.read(|database| lock(&call.presence.progress).acknowledge(database, agent, cursor))? {
        store.write_later(move |database| mailbox::delete_through(database, agent, seq));
    }
    Ok(())
}

async fn wait_for_page(call: &Call, limit: usize, wait: Duration) -> Result<Page, Failure> {
    let deadline = Instant::now() + wait;
    loop {
        // Made before looking, so that mail which arrives in between still wakes it.
        let arrival = call.presence.mail_arrived.notified();
        let page = call.shared.store.read(|database| {
            // The key may have been revoked during the wait.
            agents::authenticate(database, call.key)?;
            lock(&call.presence.progress).next_page(database, call.agent, limit)
        })?;
        if !page.messages.is_empty() || wait.is_zero() {
            return Ok(page);
        }
        let crowded = |_| Failure::RateLimited { setting: "waits_per_agent", wait: BRIEF_WAIT };
        let _place = call.presence.waits.try_acquire().map_err(crowded)?;
        tokio::select! {
            () = arrival => {}
            () = sleep_until(deadline) => return Ok(page),
            () = call.shared.stopping() => return Ok(page),
        }
    }
}
