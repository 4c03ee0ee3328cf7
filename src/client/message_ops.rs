//! The operations on one message, which span messaging, threads and files.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::api::FailureView;
use crate::api::Grant;
use crate::error::{Error, Result};
use crate::messaging::model::{Author, Delivery, Message, Receipt};
use crate::messaging::ops::StoredMessage;
use crate::messaging::{Deletion, Progress};
use crate::oceanbus::OpenId;
use crate::ops::{Effect, Entry, Operation, Right, entry};
use crate::profile::Context;
use crate::{files, messaging};

pub fn all() -> Vec<Entry> {
    vec![
        entry::<MessagesGet>(),
        entry::<MessagesEdit>(),
        entry::<MessagesDelete>(),
        entry::<MessagesReact>(),
        entry::<MessagesForward>(),
        entry::<MessagesReceipts>(),
    ]
}

/// Gives one message as it is now.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MessagesGet {
    /// The message's id, or any unique part of it.
    pub id: String,
}

impl Operation for MessagesGet {
    const NAME: &str = "messages.get";
    const RIGHT: Right = Right::Read;
    const EFFECT: Effect = Effect::Reads;
    type Output = StoredMessage;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        Ok(StoredMessage::of(cx, messaging::find_message(cx, &self.id)?))
    }
}

/// Gives one of our messages new words, for everyone who has it. Without the admin scope, only a message that was sent
/// through the same token.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MessagesEdit {
    /// The message's id, or any unique part of it.
    pub id: String,
    pub text: String,
}

impl Operation for MessagesEdit {
    const NAME: &str = "messages.edit";
    const RIGHT: Right = Right::Write;
    const EFFECT: Effect = Effect::Changes;
    type Output = StoredMessage;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let message = find_revisable(cx, "edit", &self.id)?;
        messaging::require_known(cx, &message.conversation, Self::NAME)?;
        Ok(StoredMessage::of(cx, messaging::edit(cx, message.position, &self.text)?))
    }
}

/// Deletes one of our messages for everyone, or any message here alone. Without the admin scope, only a message that
/// was sent through the same token.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MessagesDelete {
    /// The message's id, or any unique part of it.
    pub id: String,
    /// Nobody else is told.
    pub for_me: Option<bool>,
}

impl Operation for MessagesDelete {
    const NAME: &str = "messages.delete";
    const RIGHT: Right = Right::Write;
    const EFFECT: Effect = Effect::Changes;
    type Output = StoredMessage;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let message = find_revisable(cx, "delete", &self.id)?;
        let deletion = if self.for_me == Some(true) { Deletion::ForMe } else { Deletion::ForEveryone };
        Ok(StoredMessage::of(cx, messaging::delete(cx, message.position, deletion)?))
    }
}

/// Words that are edited or deleted cannot be brought back, so an agent has a say only over its own.
fn find_revisable(cx: &Context, action: &str, id: &str) -> Result<Message> {
    let message = messaging::find_message(cx, id)?;
    let caller = &cx.caller;
    let is_its_own = caller.name.is_some() && message.agent == caller.name;
    if is_its_own || caller.stands_for_the_user() {
        return Ok(message);
    }
    Err(cx.refuse(action, &message.id.0, tr!("messages.not_the_agents", agent = caller.label())))
}

/// Puts an emoji on a message, or takes it back.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MessagesReact {
    /// The message's id, or any unique part of it.
    pub id: String,
    /// One emoji, or a short code such as `:tada:`.
    pub emoji: String,
    pub remove: Option<bool>,
}

impl Operation for MessagesReact {
    const NAME: &str = "messages.react";
    const RIGHT: Right = Right::Write;
    const EFFECT: Effect = Effect::Changes;
    type Output = StoredMessage;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let message = messaging::find_message(cx, &self.id)?;
        // A reaction accepts a group.
        if cx.party_of(&message.conversation)?.group().is_some_and(|group| !group.is_accepted) {
            cx.require_grant(Grant::Groups, Self::NAME)?;
        }
        let reacted = messaging::react(cx, message.position, &self.emoji, self.remove != Some(true))?;
        Ok(StoredMessage::of(cx, reacted))
    }
}

/// Queues a copy of a message's words and file, marked as forwarded and without its author. `message.sent` or
/// `message.failed` follows.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MessagesForward {
    /// The message's id, or any unique part of it.
    pub id: String,
    /// A name, alias, `id:ID` or OpenID, or a group's name or id.
    pub who: String,
}

impl Operation for MessagesForward {
    const NAME: &str = "messages.forward";
    const RIGHT: Right = Right::Write;
    const EFFECT: Effect = Effect::Changes;
    type Output = StoredMessage;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let message = messaging::find_message(cx, &self.id)?;
        let party = cx.addressee(&self.who)?;
        Ok(StoredMessage::of(cx, files::forward(cx, message.position, &party)?))
    }
}

/// Says how far one of our messages has got with each of its recipients.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MessagesReceipts {
    /// The message's id, or any unique part of it.
    pub id: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Receipts {
    pub message: StoredMessage,
    pub recipients: Vec<Recipient>,
}

#[derive(Serialize, JsonSchema)]
pub struct Recipient {
    #[schemars(with = "String")]
    pub openid: OpenId,
    /// Their name in the roster.
    pub contact: Option<String>,
    pub state: RecipientState,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failure: Option<FailureView>,
    #[serde(skip)]
    pub progress: Progress,
}

/// `held` waits for their card, or for the user's decision on their new key.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RecipientState {
    Queued,
    Held,
    Failed,
    Sent,
    Delivered,
    Read,
}

impl Recipient {
    fn of(cx: &Context, openid: OpenId, progress: Progress) -> Self {
        let (state, failure) = match &progress {
            Progress::Queued => (RecipientState::Queued, None),
            Progress::Held => (RecipientState::Held, None),
            Progress::Failed(failure) => (RecipientState::Failed, Some(failure.into())),
            Progress::Sent => (RecipientState::Sent, None),
            Progress::Confirmed(Receipt::Delivered) => (RecipientState::Delivered, None),
            Progress::Confirmed(Receipt::Read) => (RecipientState::Read, None),
        };
        Self { contact: cx.person_at(&openid).saved_name(), openid, state, failure, progress }
    }
}

impl Operation for MessagesReceipts {
    const NAME: &str = "messages.receipts";
    const RIGHT: Right = Right::Read;
    const EFFECT: Effect = Effect::Reads;
    type Output = Receipts;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let message = messaging::find_message(cx, &self.id)?;
        if message.author != Author::User {
            return Err(Error::failed(phrase!("messages.receipts_of_ours")));
        }
        let mut all = messaging::recipients(cx, &message)?;
        // One that went bare leaves no record for its recipient.
        if let Some(address) = message.conversation.peer()
            && all.is_empty()
            && message.delivery == Delivery::Sent
        {
            all.push((address.clone(), message.receipt.map_or(Progress::Sent, Progress::Confirmed)));
        }
        let recipients = all.into_iter().map(|(address, progress)| Recipient::of(cx, address, progress)).collect();
        Ok(Receipts { message: StoredMessage::of(cx, message), recipients })
    }
}
