//! Fetching mail, and waiting for it.

use std::num::IntErrorKind;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::{FromRequest, Query, Request, State};
use axum::http::{HeaderValue, Uri};
use serde::Deserialize;
use tokio::time::{Instant, sleep_until};

use super::request::{AuthedRequest, BUSY_RETRY_AFTER};
use super::{AppState, Reply, success};
use crate::hub::copies::SyncGuard;
use crate::hub::error::ApiError;
use crate::hub::metrics::Counted;
use crate::hub::policy::mailbox::{self, Page};
use crate::hub::policy::{agents, sequence};
use crate::hub::store::News;
use crate::hub::throttle::warn_throttled;
use crate::oceanbus::api;

const DEFAULT_PAGE_SIZE: usize = 100;

/// `to_openid` is left out on purpose. An agent has one cursor, so a filtered page would acknowledge the mail that
/// the filter hid.
#[derive(Deserialize)]
struct Parameters {
    since_seq: Option<String>,
    limit: Option<String>,
    wait: Option<String>,
}

/// What a sync asks for.
struct Asked {
    cursor: i64,
    limit: usize,
    wait: Duration,
    copy: Option<String>,
}

impl Asked {
    fn read(uri: &Uri) -> Result<Self, ApiError> {
        let parameters = Query::<Parameters>::try_from_uri(uri);
        let Query(parameters) = parameters.map_err(|rejection| ApiError::Unreadable(rejection.body_text()))?;
        let cursor = i64::try_from(number(parameters.since_seq, "since_seq")?).unwrap_or(i64::MAX);
        let limit = match number(parameters.limit, "limit")? {
            0 => DEFAULT_PAGE_SIZE,
            asked => asked.min(api::MAX_PAGE as u64) as usize,
        };
        let wait = Duration::from_secs(number(parameters.wait, "wait")?.min(api::MAX_WAIT_SECONDS));
        // Read apart from the others, because nothing in it may fail the sync.
        let mut pairs = url::form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes());
        let copy = pairs.find(|(name, _)| name == api::COPY_PARAMETER).map(|(_, id)| id.into_owned());
        Ok(Self { cursor, limit, wait, copy })
    }
}

/// A waiting client costs what this future does, so all that comes before and after the wait is boxed. It keeps
/// nothing of the request, which would hold on to the buffer that it was read into.
pub async fn sync(State(state): State<Arc<AppState>>, request: Request) -> Reply {
    let asked = Asked::read(request.uri());
    let call = Box::pin(AuthedRequest::from_request(request, &state)).await?;
    let asked = asked?;
    let mut sync_guard = asked.copy.as_ref().and_then(|id| call.agent_state.copies.begin_sync(id));
    if let Some(copy) = sync_guard.as_ref().map(|guard| guard.id().to_owned()) {
        state.store.announce(News::Sync { agent: call.agent, copy }).await;
    }

    let mut page = wait_for_page(&call, &asked, &mut sync_guard).await?;
    let cursor = asked.cursor;
    if let Some(seqs) = page.numbers_if_behind(cursor) {
        let lifting = call.write(move |database, agent| sequence::renumber_above(database, agent, cursor, &seqs));
        page.renumber(&Box::pin(lifting).await?);
    }
    state.metrics.messages_given_out.inc_by(page.messages.len() as u64);
    let copies = if sync_guard.as_ref().is_some_and(SyncGuard::has_other_copy) { "2" } else { "1" };
    let mut response = success(page);
    response.headers_mut().insert(api::COPIES_HEADER, HeaderValue::from_static(copies));
    Ok(response)
}

/// A parameter that is absent or empty is zero.
fn number(parameter: Option<String>, name: &'static str) -> Result<u64, ApiError> {
    parameter.unwrap_or_default().parse::<u64>().or_else(|error| match error.kind() {
        IntErrorKind::Empty => Ok(0),
        IntErrorKind::PosOverflow => Ok(u64::MAX),
        _ => Err(ApiError::Field(name)),
    })
}

/// The cursor is heeded at every look, since a crash of the database may have brought back what it deleted.
async fn look(call: &AuthedRequest, asked: &Asked, has_waited: bool) -> Result<Page, ApiError> {
    let AuthedRequest { agent, key, .. } = *call;
    let Asked { cursor, limit, .. } = *asked;
    let looking = call.state.store.read(move |database| {
        // The key may have been revoked meanwhile.
        if has_waited {
            agents::authenticate(database, key)?;
        }
        Ok(mailbox::look(database, agent, cursor, limit)?)
    });
    let (page, fetched) = looking.await?;
    // It goes with the next deletion, and that mail can be fetched matters more.
    if let Some(deletion) = fetched
        && let Err(error) = call.state.store.delete_mail(deletion).await
    {
        warn_throttled!("hub cannot delete fetched or expired mail yet", error = %error.cause());
    }
    Ok(page)
}

async fn wait_for_page(
    call: &AuthedRequest,
    asked: &Asked,
    sync_guard: &mut Option<SyncGuard<'_>>,
) -> Result<Page, ApiError> {
    let deadline = Instant::now() + asked.wait;
    let mut has_waited = false;
    loop {
        // Made before looking, so that mail which arrives in between still wakes it.
        let arrival = call.agent_state.mail_arrived.notified();
        let page = Box::pin(look(call, asked, has_waited)).await?;
        if !page.messages.is_empty() || asked.wait.is_zero() {
            return Ok(page);
        }
        let crowded = |_| ApiError::RateLimited { setting: "waits_per_agent", wait: BUSY_RETRY_AFTER };
        let _permit = call.agent_state.waits.try_acquire().map_err(crowded)?;
        let _counted = Counted::new(&call.state.metrics.waiting_syncs);
        let other_copy_seen = async {
            match sync_guard {
                Some(sync_guard) => sync_guard.hold().await,
                None => std::future::pending().await,
            }
        };
        tokio::select! {
            () = arrival => has_waited = true,
            () = other_copy_seen => return Ok(page),
            () = sleep_until(deadline) => return Ok(page),
            () = call.state.stopping() => return Ok(page),
        }
    }
}
