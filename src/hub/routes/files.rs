//! Files, which the hub keeps for whoever knows their id and does not read.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::IntoResponse;
use chrono::TimeDelta;
use futures_util::StreamExt;
use serde::Deserialize;
use serde_json::json;
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::timeout;

use super::request::{self, AuthedRequest, BUSY_RETRY_AFTER, Segment};
use super::{AppState, Reply, success};
use crate::hub::error::ApiError;
use crate::hub::file_store::FileWriter;
use crate::hub::policy::files::{self, StoredFile};
use crate::oceanbus::api;

/// An upload may take any time, but not fall silent for longer than this.
const SILENCE: Duration = Duration::from_secs(60);
/// An abandoned upload gives its share of the quotas back after this long.
const UNFINISHED_TTL: TimeDelta = TimeDelta::days(1);

#[derive(Deserialize)]
struct Reservation {
    size: Option<u64>,
}

#[derive(Deserialize)]
pub struct Place {
    #[serde(default)]
    offset: u64,
}

pub async fn reserve(id: Segment, mut call: AuthedRequest) -> Reply {
    let id = file_id(id)?;
    let reservation: Reservation = call.take_json()?;
    let size = reservation.size.filter(|size| *size > 0).ok_or(ApiError::Field("size"))?;
    if size > api::MAX_FILE {
        return Err(ApiError::FileTooLarge);
    }
    if own_file(&call, &id).await?.is_none() {
        call.state.files.require_room(size).await?;
        let settings = call.state.settings.clone();
        let now = call.state.community.clock.now().stamp();
        let id = id.clone();
        call.write(move |database, agent| files::reserve(database, &settings, agent, &id, size, now)).await?;
    }
    let file = own_file(&call, &id).await?.filter(|file| file.size == size).ok_or(ApiError::Field("size"))?;
    Ok(success(json!({ "received": file.received })))
}

pub async fn upload(
    id: Segment,
    place: Result<Query<Place>, QueryRejection>,
    State(state): State<Arc<AppState>>,
    headers: HeaderMap,
    mut body: Body,
) -> Reply {
    let stored = async {
        let call = AuthedRequest::admit(request::key_in(&headers), &state).await?;
        let Query(Place { offset }) = place.map_err(|rejection| ApiError::Unreadable(rejection.body_text()))?;
        let id = file_id(id)?;
        let stored = store_part(&call, id.clone(), offset, &mut body).await;
        if matches!(stored, Err(ApiError::NoRoomForFiles(_))) {
            remove(&state, id).await?;
        }
        stored
    };
    let received = stored.await;
    if !matches!(received, Ok(_) | Err(ApiError::Interrupted)) {
        // The refusal is what matters, not how the rest of the body went.
        let _ = request::read_body(body, 0).await;
    }
    Ok(success(json!({ "received": received? })))
}

/// Two requests may write at once, as when a client comes back before its lost connection has timed out. They write
/// the same bytes, and neither starts past what is on disk, so there is never a hole.
async fn store_part(call: &AuthedRequest, id: String, offset: u64, body: &mut Body) -> Result<u64, ApiError> {
    let _transfer = start_transfer(call)?;
    let mut upload = call.state.uploads.start(&id).ok_or(ApiError::NoSuchFile)?;
    let file = own_file(call, &id).await?.ok_or(ApiError::NoSuchFile)?;
    if offset > file.received || file.is_whole() {
        return Err(ApiError::WrongOffset(file.received));
    }
    call.state.files.require_room(file.size - file.received).await?;
    let mut writer = call.state.files.write_from(&id, file, offset).await?;
    let mut end = offset;
    let outcome = tokio::select! {
        outcome = receive(&call.state, body, writer.as_mut(), &mut end, file.size) => outcome,
        () = upload.stopped() => Err(ApiError::NoSuchFile),
    };
    if matches!(outcome, Ok(()) | Err(ApiError::Interrupted)) {
        writer.finish().await?;
        let now = call.state.community.clock.now().stamp();
        end = end.max(own_file(call, &id).await?.map_or(0, |file| file.received));
        call.write(move |database, _| files::set_received(database, &id, StoredFile { received: end, ..file }, now))
            .await?;
    }
    outcome.map(|()| end)
}

/// A stop breaks it off, so that what has arrived is kept and the client goes on from there.
async fn receive(
    state: &AppState,
    body: &mut Body,
    writer: &mut dyn FileWriter,
    end: &mut u64,
    size: u64,
) -> Result<(), ApiError> {
    loop {
        let data = tokio::select! {
            data = timeout(SILENCE, request::next_data(body)) => data.map_err(|_| ApiError::Interrupted)??,
            () = state.stopping() => return Err(ApiError::Interrupted),
        };
        let Some(data) = data else { return Ok(()) };
        *end += data.len() as u64;
        if *end > size {
            return Err(ApiError::BodyTooLarge(size as usize));
        }
        writer.write(&data).await?;
    }
}

pub async fn download(id: Segment, headers: HeaderMap, call: AuthedRequest) -> Reply {
    let id = file_id(id)?;
    let transfer = start_transfer(&call)?;
    let file = find(&call.state, &id).await?;
    let size = file.filter(|file| file.is_whole()).ok_or(ApiError::NoSuchFile)?.size;
    if call.state.files.length(&id).await? != size {
        return Err(ApiError::NoSuchFile);
    }
    let asked = headers.get(header::RANGE).and_then(|range| byte_range(range.to_str().ok()?, size));
    let Range { start, end } = asked.clone().unwrap_or(0..size);
    if start >= end {
        return Err(ApiError::WrongRange(size));
    }
    let pieces = call.state.files.read(&id, start..end).await?;
    let body = Body::from_stream(pieces.inspect(move |_| {
        let _lasts_as_long_as_the_reply = &transfer;
    }));
    let status = if asked.is_some() { StatusCode::PARTIAL_CONTENT } else { StatusCode::OK };
    let range = asked.map(|_| [(header::CONTENT_RANGE, format!("bytes {start}-{}/{size}", end - 1))]);
    let about = [(header::CONTENT_TYPE, "application/octet-stream"), (header::ACCEPT_RANGES, "bytes")];
    Ok((status, about, range, [(header::CONTENT_LENGTH, end - start)], body).into_response())
}

/// `None` for any form but `bytes=FIRST-` and `bytes=FIRST-LAST`, which HTTP lets a server ignore.
fn byte_range(header: &str, size: u64) -> Option<Range<u64>> {
    let (first, last) = header.strip_prefix("bytes=")?.split_once('-')?;
    let end = if last.is_empty() { size } else { last.parse::<u64>().ok()?.saturating_add(1).min(size) };
    Some(first.parse().ok()?..end)
}

pub async fn delete(id: Segment, call: AuthedRequest) -> Reply {
    let id = file_id(id)?;
    if own_file(&call, &id).await?.is_some() {
        remove(&call.state, id).await?;
    }
    Ok(success(()))
}

/// The bytes go first, since on a full disk that makes room for the database's change.
async fn remove(state: &AppState, id: String) -> Result<(), ApiError> {
    let _stopped = state.uploads.stop(&id).await;
    state.files.remove(&id).await?;
    state.store.write(move |database| files::delete(database, &id)).await
}

/// Also removes the bytes that the database does not know of, as after a restore.
pub async fn expire(state: &AppState) -> Result<(), ApiError> {
    let now = state.community.clock.now();
    let oldest_alive = now.oldest_alive(TimeDelta::days(state.settings.keep_file_days.get().into()));
    let oldest_unfinished = now.oldest_alive(UNFINISHED_TTL);
    loop {
        let expired =
            state.store.read(move |database| files::expired(database, oldest_alive, oldest_unfinished)).await?;
        if expired.is_empty() {
            break;
        }
        for id in expired {
            remove(state, id).await?;
        }
    }
    for id in state.files.possible_strays().await? {
        if find(state, &id).await?.is_none() {
            state.files.remove(&id).await?;
        }
        tokio::task::consume_budget().await;
    }
    Ok(())
}

async fn find(state: &AppState, id: &str) -> Result<Option<StoredFile>, ApiError> {
    let id = id.to_owned();
    state.store.read(move |database| files::find(database, &id)).await
}

/// As far as its bytes are really there, which after a restore may be less than the database says.
async fn own_file(call: &AuthedRequest, id: &str) -> Result<Option<StoredFile>, ApiError> {
    let Some(file) = find(&call.state, id).await? else { return Ok(None) };
    file.require_owner(call.agent)?;
    let received = file.received.min(call.state.files.length(id).await?);
    Ok(Some(StoredFile { received, ..file }))
}

fn start_transfer(call: &AuthedRequest) -> Result<OwnedSemaphorePermit, ApiError> {
    let busy = |_| ApiError::RateLimited { setting: "transfers_per_agent", wait: BUSY_RETRY_AFTER };
    call.agent_state.transfers.clone().try_acquire_owned().map_err(busy)
}

/// It becomes the name of a file on the hub's disk.
fn file_id(id: Segment) -> Result<String, ApiError> {
    Some(request::segment(id)?).filter(|id| api::is_file_id(id)).ok_or(ApiError::BadFileId)
}
