//! The operations on the outbox, and pages of history.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::outbox::{find_unsent, outbox_page};
use crate::api::MessageView;
use crate::error::Result;
use crate::messaging;
use crate::messaging::Party;
use crate::messaging::model::{Message, Position};
use crate::ops::{Effect, Entry, Limit, Operation, Page, Right, checked_limit, entry, fitting};
use crate::profile::Context;

pub fn all() -> Vec<Entry> {
    let outbox = [entry::<OutboxList>(), entry::<OutboxRetry>(), entry::<OutboxDiscard>()];
    outbox.into_iter().chain(super::encryption::ops::all()).collect()
}

// Programs get the view alone. A command also needs the message, to put it in words or to wait for its delivery.
// This is no doc comment, since that would give the type a schema of its own.
#[derive(Serialize, JsonSchema)]
#[serde(transparent)]
pub struct StoredMessage {
    pub view: MessageView,
    #[serde(skip)]
    pub message: Message,
}

impl StoredMessage {
    pub fn of(cx: &Context, message: Message) -> Self {
        Self { view: messaging::view_in(cx, &message), message }
    }
}

/// A stretch of history. It may hold fewer messages than were asked for, when they are long.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct HistoryPage {
    /// Oldest first.
    pub messages: Vec<StoredMessage>,
    /// The `before` of the page of earlier messages. Absent when there are none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_before: Option<Position>,
    /// The position of the page's latest message, for `conversations.markRead`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub through: Option<Position>,
}

impl HistoryPage {
    /// `fetch` gives at most so many messages before a position, newest first.
    pub fn of(
        cx: &Context,
        before: Option<Position>,
        limit: Option<Limit>,
        fetch: impl FnOnce(Position, usize) -> Result<Vec<Message>>,
    ) -> Result<Self> {
        let most = checked_limit(limit)?;
        let found = fetch(before.unwrap_or(Position::MAX), most.saturating_add(1))?;
        let found_count = found.len();
        let through = found.first().map(|newest| newest.position);
        let mut messages =
            fitting(limit, found.into_iter().take(most).map(|message| Ok(StoredMessage::of(cx, message))))?;
        messages.reverse();
        let next_before = match messages.first() {
            Some(oldest) if found_count > messages.len() => Some(oldest.message.position),
            _ => None,
        };
        Ok(Self { messages, next_before, through })
    }

    /// The message that has this id, in the middle of as many as fit.
    pub fn around(cx: &Context, party: &Party, id: &str, limit: Option<Limit>) -> Result<Self> {
        let focus = messaging::find_message_with(cx, party, id)?;
        let nearest = messaging::history_around(cx, party, focus, checked_limit(limit)?)?;
        let mut messages = fitting(limit, nearest.into_iter().map(|message| Ok(StoredMessage::of(cx, message))))?;
        messages.sort_by_key(|stored| stored.message.position);
        let oldest = messages.first().map_or(0, |oldest| oldest.message.position);
        let has_earlier = !messaging::history_before(cx, party, oldest, 1)?.is_empty();
        let through = messages.last().map(|newest| newest.message.position);
        Ok(Self { messages, next_before: has_earlier.then_some(oldest), through })
    }
}

/// Lists the queued and failed messages, oldest first.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct OutboxList {
    /// How many to pass over: a page's `nextOffset`.
    pub offset: Option<u32>,
    /// 50 unless given, and at most 500.
    pub limit: Option<Limit>,
}

impl Operation for OutboxList {
    const NAME: &str = "outbox.list";
    const RIGHT: Right = Right::Read;
    const EFFECT: Effect = Effect::Reads;
    type Output = Page<StoredMessage>;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        Page::read(
            self.offset,
            self.limit,
            |range| outbox_page(cx, range),
            |message| Ok(StoredMessage::of(cx, message)),
        )
    }
}

/// Queues a failed message again, under the same id. `message.sent` or `message.failed` follows.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct OutboxRetry {
    /// The message's id, or any unique part of it.
    pub id: String,
}

impl Operation for OutboxRetry {
    const NAME: &str = "outbox.retry";
    const RIGHT: Right = Right::Write;
    const EFFECT: Effect = Effect::Changes;
    type Output = StoredMessage;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let position = find_unsent(cx, &self.id)?.position;
        Ok(StoredMessage::of(cx, messaging::retry(cx, position)?))
    }
}

/// Takes an unsent message out of the outbox and out of history. The words may be the user's and cannot be brought
/// back, so this needs the admin scope.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct OutboxDiscard {
    /// The message's id, or any unique part of it.
    pub id: String,
}

impl Operation for OutboxDiscard {
    const NAME: &str = "outbox.discard";
    const RIGHT: Right = Right::Admin;
    const EFFECT: Effect = Effect::Changes;
    type Output = StoredMessage;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let position = find_unsent(cx, &self.id)?.position;
        Ok(StoredMessage::of(cx, messaging::discard(cx, position)?))
    }
}
