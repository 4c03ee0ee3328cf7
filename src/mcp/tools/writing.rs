//! `send_message` and `react`.

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tokio::time::Instant;

use super::message::{Names, Who};
use crate::client::message_ops::{MessagesGet, MessagesReact};
use crate::error::{Error, Result, in_words};
use crate::mcp::tool::{Call, Hint, Tool};
use crate::messaging::claims::ops::ProtocolsSend;
use crate::messaging::model::{Delivery, Message};
use crate::messaging::ops::StoredMessage;
use crate::ops::perform;
use crate::profile::Context;
use crate::threads::ops::MessagesSend;

/// How long a call waits to hear that the server has taken its message.
const PATIENCE: Duration = Duration::from_secs(3);

/// Sends a message in the user's name. Writing to an address that is no contact and has never written needs the user's
/// approval.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SendMessage {
    /// A contact's or group's name, a result's `who`, or an address that the user has given.
    to: String,
    text: String,
    /// The id of the message that this answers. The answer goes into that message's thread.
    reply_to: Option<String>,
    /// The id of a thread with them. Without it, the message goes outside threads.
    thread: Option<String>,
    /// The name of another agent's protocol. `text` is then its JSON. The operation `protocols.claim` lets you receive it.
    protocol: Option<String>,
}

impl SendMessage {
    fn queue(self, cx: &Context) -> Result<StoredMessage> {
        let Self { to, text, reply_to, thread, protocol } = self;
        let Some(protocol) = protocol else { return perform(cx, MessagesSend { who: to, text, reply_to, thread }) };
        if reply_to.is_some() || thread.is_some() {
            return Err(Error::in_field("protocol", phrase!("mcp.protocol_stands_alone")));
        }
        let structured = serde_json::from_str(&text)
            .map_err(|cause| Error::in_field("text", phrase!("mcp.protocol_json", cause = in_words(&cause))))?;
        perform(cx, ProtocolsSend { to, protocol, structured })
    }
}

#[derive(Serialize, JsonSchema)]
pub struct Sent {
    id: String,
    #[serde(flatten)]
    to: Who,
    /// `sent`, or `queued`: it is saved and goes out by itself, so do not send it again.
    state: &'static str,
}

impl Tool for SendMessage {
    const NAME: &str = "send_message";
    const HINT: Hint = Hint::Sends;
    type Output = Sent;

    async fn run(self, call: Call) -> Result<Sent> {
        let queued = call.work(|cx| self.queue(cx)).await?.message;
        let id = queued.id.0.clone();
        let look = move |cx: &Context| Ok(perform(cx, MessagesGet { id: id.clone() })?.message);
        let has_gone = |message: &Message| message.delivery != Delivery::Queued;
        // It is stored by now, and an error would have the model send it twice.
        let message = call.session.watch(Instant::now() + PATIENCE, look, has_gone).await.unwrap_or(queued);
        let state = match &message.delivery {
            Delivery::Queued => "queued",
            Delivery::Sent | Delivery::Received => "sent",
            Delivery::Failed(failure) => return Err(Error::failed(phrase!("cli.not_sent", reason = failure))),
        };
        call.work(move |cx| Ok(Sent { to: Names::new(cx).of(message.conversation.as_str()), id: message.id.0, state }))
            .await
    }
}

/// Puts an emoji on a message, or takes it back.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct React {
    /// The message's.
    id: String,
    /// One emoji, or a short code such as `:tada:`.
    emoji: String,
    remove: Option<bool>,
}

#[derive(Serialize, JsonSchema)]
pub struct Reacted {
    id: String,
    /// All that the message now has.
    reactions: Vec<String>,
}

impl Tool for React {
    const NAME: &str = "react";
    const HINT: Hint = Hint::Sends;
    type Output = Reacted;

    async fn run(self, call: Call) -> Result<Reacted> {
        let react = MessagesReact { id: self.id, emoji: self.emoji, remove: self.remove };
        let view = call.work(|cx| perform(cx, react)).await?.view;
        Ok(Reacted { id: view.id, reactions: view.reactions.into_iter().map(|reaction| reaction.emoji).collect() })
    }
}
