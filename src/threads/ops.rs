//! Threads. A move returns once it is stored, and `message.sent` or `message.failed` follows.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::rules::{Thread, ThreadStatus};
use super::writing::{Outgoing, Route, send, send_text};
use super::{lookup, moves};
use crate::api::ThreadView;
use crate::error::Result;
use crate::messaging;
use crate::messaging::model::{Message, Position};
use crate::messaging::ops::{HistoryPage, StoredMessage};
use crate::ops::{Effect, Entry, Limit, Operation, Page, Right, entry};
use crate::profile::Context;

pub fn all() -> Vec<Entry> {
    vec![
        entry::<MessagesSend>(),
        entry::<ThreadsCreate>(),
        entry::<ThreadsReply>(),
        entry::<ThreadsList>(),
        entry::<ThreadsGet>(),
        entry::<ThreadsResolve>(),
        entry::<ThreadsReopen>(),
    ]
}

/// A thread after our move in it. The move is stored, and `message.sent` or `message.failed` follows.
#[derive(Serialize, JsonSchema)]
pub struct ThreadMoved {
    pub thread: ThreadView,
    /// Absent when the thread was already so, and nothing was sent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<StoredMessage>,
}

impl ThreadMoved {
    fn of(cx: &Context, thread: &Thread, message: Option<Message>) -> Self {
        Self { thread: lookup::view(cx, thread), message: message.map(|message| StoredMessage::of(cx, message)) }
    }
}

/// Queues a message to a person or a group. `message.sent` or `message.failed` follows.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MessagesSend {
    /// A name, alias, `id:ID` or OpenID, or a group's name or id.
    pub who: String,
    pub text: String,
    /// The id of one of their threads, or any unique part of it. Without it, the message goes outside threads.
    pub thread: Option<String>,
    /// The id of the message that this answers. The answer goes into that message's thread.
    pub reply_to: Option<String>,
}

impl Operation for MessagesSend {
    const NAME: &str = "messages.send";
    const RIGHT: Right = Right::Write;
    const EFFECT: Effect = Effect::Changes;
    type Output = StoredMessage;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let party = cx.addressee(&self.who)?;
        let route = match &self.thread {
            Some(id) => Route::Thread(lookup::find(cx, id, Some(&party))?.key),
            None => Route::OutsideThreads,
        };
        let answered = self.reply_to.map(|id| messaging::find_message(cx, &id)).transpose()?;
        let reply_to = answered.map(|message| message.position);
        let outgoing = Outgoing { text: &self.text, route, reply_to, ..Outgoing::default() };
        Ok(StoredMessage::of(cx, send(cx, &party, outgoing)?))
    }
}

/// Starts a thread with someone.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ThreadsCreate {
    /// A name, alias, `id:ID` or OpenID, or a group's name or id.
    pub who: String,
    /// At most 200 characters.
    pub subject: String,
    /// Any JSON object, for the other side's agent.
    pub payload: Option<Value>,
}

impl Operation for ThreadsCreate {
    const NAME: &str = "threads.create";
    const RIGHT: Right = Right::Write;
    const EFFECT: Effect = Effect::Changes;
    type Output = ThreadMoved;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let party = cx.addressee(&self.who)?;
        let (thread, message) = moves::create_with_payload(cx, &party, &self.subject, self.payload)?;
        Ok(ThreadMoved::of(cx, &thread, Some(message)))
    }
}

/// Writes in a thread, which reopens a resolved one.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ThreadsReply {
    /// The thread's id, or any unique part of it.
    pub id: String,
    /// The WHO whose thread it is, when two people use the same id.
    pub with: Option<String>,
    pub text: String,
}

impl Operation for ThreadsReply {
    const NAME: &str = "threads.reply";
    const RIGHT: Right = Right::Write;
    const EFFECT: Effect = Effect::Changes;
    type Output = ThreadMoved;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let thread = find(cx, &self.id, self.with)?;
        let party = cx.party_of(&thread.conversation)?;
        let message = send_text(cx, party, &self.text, Route::Thread(thread.key))?;
        let thread = lookup::of_message(cx, &message)?.unwrap_or(thread);
        Ok(ThreadMoved::of(cx, &thread, Some(message)))
    }
}

/// Lists threads, the latest activity first.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ThreadsList {
    /// Only those with this WHO.
    pub with: Option<String>,
    pub status: Option<ThreadStatus>,
    /// How many to pass over: a page's `nextOffset`.
    pub offset: Option<u32>,
    /// 50 unless given, and at most 500.
    pub limit: Option<Limit>,
}

impl Operation for ThreadsList {
    const NAME: &str = "threads.list";
    const RIGHT: Right = Right::Read;
    const EFFECT: Effect = Effect::Reads;
    type Output = Page<ThreadView>;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let with = self.with.map(|who| cx.party(&who)).transpose()?;
        let fetch = |range| lookup::page(cx, with.as_ref(), self.status, range);
        Page::read(self.offset, self.limit, fetch, |thread| Ok(lookup::view(cx, &thread)))
    }
}

#[derive(Serialize, JsonSchema)]
pub struct ThreadDetails {
    pub thread: ThreadView,
    pub history: HistoryPage,
}

/// Gives a thread and pages back through its messages.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ThreadsGet {
    /// The thread's id, or any unique part of it.
    pub id: String,
    /// The WHO whose thread it is, when two people use the same id.
    pub with: Option<String>,
    /// A page's `nextBefore`. Without it, the latest messages.
    pub before: Option<Position>,
    /// 50 unless given, and at most 500.
    pub limit: Option<Limit>,
}

impl Operation for ThreadsGet {
    const NAME: &str = "threads.get";
    const RIGHT: Right = Right::Read;
    const EFFECT: Effect = Effect::Reads;
    type Output = ThreadDetails;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let thread = find(cx, &self.id, self.with)?;
        messaging::remove_expired(cx)?;
        let history = HistoryPage::of(cx, self.before, self.limit, |before, most| {
            lookup::messages_before(cx, thread.key, before, most)
        })?;
        Ok(ThreadDetails { thread: lookup::view(cx, &thread), history })
    }
}

/// Marks a thread resolved, for both sides.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ThreadsResolve {
    /// The thread's id, or any unique part of it.
    pub id: String,
    /// The WHO whose thread it is, when two people use the same id.
    pub with: Option<String>,
}

impl Operation for ThreadsResolve {
    const NAME: &str = "threads.resolve";
    const RIGHT: Right = Right::Write;
    const EFFECT: Effect = Effect::Changes;
    type Output = ThreadMoved;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        set_resolved(cx, &self.id, self.with, true)
    }
}

/// Makes a resolved thread active again, for both sides.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ThreadsReopen {
    /// The thread's id, or any unique part of it.
    pub id: String,
    /// The WHO whose thread it is, when two people use the same id.
    pub with: Option<String>,
}

impl Operation for ThreadsReopen {
    const NAME: &str = "threads.reopen";
    const RIGHT: Right = Right::Write;
    const EFFECT: Effect = Effect::Changes;
    type Output = ThreadMoved;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        set_resolved(cx, &self.id, self.with, false)
    }
}

fn find(cx: &Context, id: &str, with: Option<String>) -> Result<Thread> {
    let party = with.map(|who| cx.party(&who)).transpose()?;
    lookup::find(cx, id, party.as_ref())
}

fn set_resolved(cx: &Context, id: &str, with: Option<String>, resolved: bool) -> Result<ThreadMoved> {
    let key = find(cx, id, with)?.key;
    let (thread, message) = moves::set_resolved(cx, key, resolved)?;
    Ok(ThreadMoved::of(cx, &thread, message))
}
