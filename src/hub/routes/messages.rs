//! Sending, blocking and unblocking.

use std::time::{Duration, Instant};

use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde::Deserialize;
use serde_json::Value;

use super::request::{self, Call, Segment, required};
use super::{Reply, success};
use crate::hub::failure::{Failure, LONGEST_MESSAGE_ID};
use crate::hub::lock;
use crate::hub::rate::Rate;
use crate::hub::store::agents;
use crate::hub::store::post::{self, Letter, Posted};

#[derive(Deserialize)]
struct Sending {
    from_openid: Option<String>,
    to_openid: Option<String>,
    client_msg_id: Option<Value>,
    content: Option<String>,
}

pub async fn send(mut call: Call) -> Reply {
    let sending: Sending = call.take_json()?;
    let letter = Letter {
        sender: call.agent,
        from: sending.from_openid.filter(|from| !from.is_empty()),
        to: required(sending.to_openid, "to_openid")?,
        client_msg_id: message_id(sending.client_msg_id)?,
        content: sending.content.ok_or(Failure::Field("content"))?,
        posted_at: call.shared.store.clock.now(),
    };
    spend_one_send(&call)?;
    // A task of its own, so that the recipient is woken even if the sender hangs up first.
    let delivery = tokio::spawn(deliver(call, letter));
    delivery.await.unwrap_or(Err(Failure::Stopping))
}

fn message_id(field: Option<Value>) -> Result<String, Failure> {
    match field {
        None => Err(Failure::Field("client_msg_id")),
        Some(Value::String(id)) if id.len() <= LONGEST_MESSAGE_ID => required(Some(id), "client_msg_id"),
        Some(_) => Err(Failure::BadMessageId),
    }
}

fn spend_one_send(call: &Call) -> Result<(), Failure> {
    let count = call.shared.settings.messages_per_minute.get();
    let rate = Rate { setting: "messages_per_minute", count, period: Duration::from_secs(60) };
    let mut allowance = lock(&call.presence.sends);
    *allowance = allowance.spend(rate, Instant::now())?;
    Ok(())
}

async fn deliver(call: Call, letter: Letter) -> Reply {
    let settings = call.shared.settings.clone();
    let numbering = call.shared.store.numbering;
    let posted = call.write(move |database, _| post::post(database, &letter, numbering, &settings)).await?;
    match posted {
        Posted::To(recipient) => {
            call.shared.presences.wake(recipient);
            Ok(success(()))
        }
        Posted::Repeat => Ok((StatusCode::CREATED, success(())).into_response()),
    }
}

pub async fn block(mut call: Call) -> Reply {
    let open_id = named_sender(&mut call)?;
    let most = call.shared.settings.blocks_per_agent.get();
    call.write(move |database, agent| agents::block(database, agent, &open_id, most)).await?;
    Ok(success(()))
}

pub async fn unblock(mut call: Call) -> Reply {
    let open_id = named_sender(&mut call)?;
    lift_block(call, open_id).await
}

pub async fn unblock_by_path(open_id: Segment, call: Call) -> Reply {
    lift_block(call, request::segment(open_id)?).await
}

async fn lift_block(call: Call, open_id: String) -> Reply {
    call.write(move |database, agent| agents::unblock(database, agent, &open_id)).await?;
    Ok(success(()))
}

fn named_sender(call: &mut Call) -> Result<String, Failure> {
    #[derive(Deserialize)]
    struct Named {
        from_openid: Option<String>,
    }
    let named: Named = call.take_json()?;
    required(named.from_openid, "from_openid")
}
