//! The operations on the outbox, and pages of history.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::api::MessageView;
use crate::error::Result;
use crate::messaging;
use crate::messaging::model::Position;
use crate::ops::{Effect, Entry, Limit, Operation, Page, Right, checked_limit, entry, fitting};
use crate::profile::Context;

pub fn all() -> Vec<Entry> {
    vec![entry::<OutboxList>(), entry::<OutboxRetry>(), entry::<OutboxDiscard>()]
}

/// A stretch of history. It may hold fewer messages than were asked for, when they are long.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct HistoryPage {
    /// Oldest first.
    pub messages: Vec<MessageView>,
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
        fetch: impl FnOnce(Position, usize) -> Result<Vec<crate::messaging::model::Message>>,
    ) -> Result<Self> {
        let most = checked_limit(limit)?;
        let found = fetch(before.unwrap_or(Position::MAX), most.saturating_add(1))?;
        let mut messages = fitting(limit, found.iter().take(most).map(|message| Ok(messaging::view_in(cx, message))))?;
        let oldest = found.iter().take(messages.len()).next_back();
        let next_before = oldest.filter(|_| found.len() > messages.len()).map(|message| message.position);
        messages.reverse();
        Ok(Self { messages, next_before, through: found.first().map(|message| message.position) })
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
    type Output = Page<MessageView>;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        Page::of(&messaging::outbox(cx)?, self.offset, self.limit, |message| Ok(messaging::view_in(cx, message)))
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
    type Output = MessageView;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        Ok(messaging::view_in(cx, &messaging::retry(cx, messaging::find_unsent(cx, &self.id)?.position)?))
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
    type Output = MessageView;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        Ok(messaging::view_in(cx, &messaging::discard(cx, messaging::find_unsent(cx, &self.id)?.position)?))
    }
}
