//! Fetching mail, and waiting for it.

use std::num::IntErrorKind;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, RawQuery};
use axum::http::HeaderValue;
use axum::response::Response;
use serde::Deserialize;
use tokio::time::{Instant, sleep_until};

use super::request::{AuthedRequest, BUSY_RETRY_AFTER};
use super::{Reply, success};
use crate::hub::copies::SyncGuard;
use crate::hub::error::ApiError;
use crate::hub::store::mailbox::{self, Page};
use crate::hub::store::{agents, sequence};
use crate::oceanbus::api;

const DEFAULT_PAGE_SIZE: usize = 100;

/// `to_openid` is left out on purpose. An agent has one cursor, so a filtered page would acknowledge the mail that
/// the filter hid.
#[derive(Deserialize)]
pub struct Parameters {
    since_seq: Option<String>,
    limit: Option<String>,
    wait: Option<String>,
}

pub async fn sync(
    parameters: Result<Query<Parameters>, QueryRejection>,
    RawQuery(query): RawQuery,
    call: AuthedRequest,
) -> Reply {
    let Query(parameters) = parameters.map_err(|rejection| ApiError::Unreadable(rejection.body_text()))?;
    let since_seq = number(parameters.since_seq, "since_seq")?;
    let cursor = i64::try_from(since_seq).unwrap_or(i64::MAX);
    let limit = match number(parameters.limit, "limit")? {
        0 => DEFAULT_PAGE_SIZE,
        asked => asked.min(api::MAX_PAGE as u64) as usize,
    };
    let wait_seconds = number(parameters.wait, "wait")?;
    let wait = Duration::from_secs(wait_seconds.min(api::MAX_WAIT_SECONDS));
    // Read apart from the others, because nothing in it may fail the sync.
    let query = query.unwrap_or_default();
    let copy = url::form_urlencoded::parse(query.as_bytes()).find(|(name, _)| name == api::COPY_PARAMETER);
    let mut sync_guard = copy.as_ref().and_then(|(_, id)| call.agent_state.copies.begin_sync(id));

    acknowledge(&call, cursor)?;
    let mut page = wait_for_page(&call, limit, wait, &mut sync_guard).await?;
    if let Some(seqs) = page.numbers_if_behind(cursor) {
        let lifted =
            call.write(move |database, agent| sequence::renumber_above(database, agent, cursor, &seqs)).await?;
        page.renumber(&lifted);
    }
    let copies = if sync_guard.as_ref().is_some_and(SyncGuard::has_other_copy) { "2" } else { "1" };
    let mut response = success(page);
    response.headers_mut().insert(api::COPIES_HEADER, HeaderValue::from_static(copies));
    Ok(response)
}

pub async fn announce_waiting(mut response: Response) -> Response {
    response.headers_mut().insert(api::WAIT_HEADER, HeaderValue::from_static("supported"));
    response
}

/// A parameter that is absent or empty is zero.
fn number(parameter: Option<String>, name: &'static str) -> Result<u64, ApiError> {
    parameter.unwrap_or_default().parse::<u64>().or_else(|error| match error.kind() {
        IntErrorKind::Empty => Ok(0),
        IntErrorKind::PosOverflow => Ok(u64::MAX),
        _ => Err(ApiError::Field(name)),
    })
}

/// A cursor that names a waiting message shows that the client has had it, and all before it. Any other may be from
/// another server, or from before a restore, and shows nothing. If the hub is killed before the deletion, the client's
/// next cursor asks for it again.
fn acknowledge(call: &AuthedRequest, cursor: i64) -> Result<(), ApiError> {
    let store = &call.state.store;
    let named = store.read(|database| Ok(sequence::find_by_cursor(database, call.agent, cursor)?))?;
    let Some(seq) = named else { return Ok(()) };
    let previous = call.agent_state.acknowledged.fetch_max(seq, Relaxed);
    if previous < seq {
        store.delete_later(call.agent, seq);
    }
    Ok(())
}

async fn wait_for_page(
    call: &AuthedRequest,
    limit: usize,
    wait: Duration,
    sync_guard: &mut Option<SyncGuard<'_>>,
) -> Result<Page, ApiError> {
    let deadline = Instant::now() + wait;
    loop {
        // Made before looking, so that mail which arrives in between still wakes it.
        let arrival = call.agent_state.mail_arrived.notified();
        let page = call.state.store.read(|database| {
            // The key may have been revoked during the wait.
            agents::authenticate(database, call.key)?;
            let acknowledged = call.agent_state.acknowledged.load(Relaxed);
            Ok(mailbox::page_after(database, call.agent, acknowledged, limit)?)
        })?;
        if !page.messages.is_empty() || wait.is_zero() {
            return Ok(page);
        }
        let crowded = |_| ApiError::RateLimited { setting: "waits_per_agent", wait: BUSY_RETRY_AFTER };
        let _permit = call.agent_state.waits.try_acquire().map_err(crowded)?;
        let other_copy_seen = async {
            match sync_guard {
                Some(sync_guard) => sync_guard.hold().await,
                None => std::future::pending().await,
            }
        };
        tokio::select! {
            () = arrival => {}
            () = other_copy_seen => return Ok(page),
            () = sleep_until(deadline) => return Ok(page),
            () = call.state.stopping() => return Ok(page),
        }
    }
}
