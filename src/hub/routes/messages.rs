//! Sending, blocking and unblocking.

use std::time::{Duration, Instant};

use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde::Deserialize;
use serde_json::Value;

use super::request::{self, AuthedRequest, Segment, required};
use super::{Reply, success};
use crate::hub::error::{ApiError, MAX_MESSAGE_ID_BYTES};
use crate::hub::lock;
use crate::hub::rate_limit::Rate;
use crate::hub::store::agents;
use crate::hub::store::delivery::{self, Delivery, NewMessage};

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
        received_at: call.state.store.clock.now(),
    };
    spend_one_send(&call)?;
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

fn spend_one_send(call: &AuthedRequest) -> Result<(), ApiError> {
    let count = call.state.settings.messages_per_minute.get();
    let rate = Rate { setting: "messages_per_minute", count, period: Duration::from_secs(60) };
    let mut bucket = lock(&call.agent_state.sends);
    *bucket = bucket.spend(rate, Instant::now())?;
    Ok(())
}

async fn deliver(call: AuthedRequest, message: NewMessage) -> Reply {
    let settings = call.state.settings.clone();
    let sequence = call.state.store.sequence;
    let delivered = call.write(move |database, _| delivery::deliver(database, &message, sequence, &settings)).await?;
    match delivered {
        Delivery::StoredFor(recipient) => {
            call.state.agent_states.wake(recipient);
            Ok(success(()))
        }
        Delivery::Duplicate => Ok((StatusCode::CREATED, success(())).into_response()),
    }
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
