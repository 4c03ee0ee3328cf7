//! Sending, blocking and unblocking.

use std::time::Instant;

use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde::Deserialize;
use serde_json::Value;

use super::request::{self, AuthedRequest, Segment, required};
use super::{Reply, success};
use crate::hub::error::{ApiError, MAX_MESSAGE_ID_BYTES};
use crate::hub::policy::agents;
use crate::hub::policy::delivery::{self, Delivery, NewMessage};
use crate::hub::store::News;

#[derive(Deserialize)]
struct SendBody {
    from_openid: Option<String>,
    to_openid: Option<String>,
    client_msg_id: Option<Value>,
    content: Option<String>,
}

pub async fn send(mut call: AuthedRequest) -> Reply {
    let body: SendBody = call.take_json()?;
    let message = NewMessage {
        sender: call.agent,
        from: body.from_openid.filter(|from| !from.is_empty()),
        to: required(body.to_openid, "to_openid")?,
        client_msg_id: message_id(body.client_msg_id)?,
        content: body.content.ok_or(ApiError::Field("content"))?,
        received_at: call.state.community.clock.now(),
    };
    // A task of its own, so that the recipient is woken even if the sender hangs up first.
    let task = tokio::spawn(deliver(call, message));
    task.await.unwrap_or(Err(ApiError::Stopping))
}

fn message_id(field: Option<Value>) -> Result<String, ApiError> {
    match field {
        None => Err(ApiError::Field("client_msg_id")),
        Some(Value::String(id)) if id.len() <= MAX_MESSAGE_ID_BYTES => required(Some(id), "client_msg_id"),
        Some(_) => Err(ApiError::BadMessageId),
    }
}

async fn deliver(call: AuthedRequest, message: NewMessage) -> Reply {
    let state = &call.state;
    let settings = state.settings.clone();
    let sequence = state.community.sequence;
    let started = Instant::now();
    let delivering = call.write_unlocked(move |database| delivery::deliver(database, &message, sequence, &settings));
    let Delivery { mailbox, is_repeat } = delivering.await?;
    if !is_repeat {
        state.metrics.count_stored(started.elapsed());
    }
    if let Some(agent) = mailbox {
        state.agent_states.hear(News::Mail(agent));
        state.store.announce(News::Mail(agent)).await;
    }
    let status = if is_repeat { StatusCode::CREATED } else { StatusCode::OK };
    Ok((status, success(())).into_response())
}

pub async fn block(mut call: AuthedRequest) -> Reply {
    let open_id = named_sender(&mut call)?;
    let max = call.state.settings.blocks_per_agent.get();
    call.write(move |database, agent| agents::block(database, agent, &open_id, max)).await?;
    Ok(success(()))
}

pub async fn unblock(mut call: AuthedRequest) -> Reply {
    let open_id = named_sender(&mut call)?;
    remove_block(call, open_id).await
}

pub async fn unblock_by_path(open_id: Segment, call: AuthedRequest) -> Reply {
    remove_block(call, request::segment(open_id)?).await
}

async fn remove_block(call: AuthedRequest, open_id: String) -> Reply {
    call.write(move |database, agent| agents::unblock(database, agent, &open_id)).await?;
    Ok(success(()))
}

fn named_sender(call: &mut AuthedRequest) -> Result<String, ApiError> {
    #[derive(Deserialize)]
    struct SenderBody {
        from_openid: Option<String>,
    }
    let named: SenderBody = call.take_json()?;
    required(named.from_openid, "from_openid")
}
