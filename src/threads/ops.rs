//! Threads. A move returns once it is stored, and `message.sent` or `message.failed` follows.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::api::{MessageView, ThreadView};
use crate::error::Result;
use crate::messaging::model::Position;
use crate::messaging::ops::HistoryPage;
use crate::ops::{Effect, Entry, Limit, Operation, Page, Right, entry};
use crate::profile::Context;
use crate::threads::Route;
use crate::threads::rules::ThreadStatus;
use crate::{messaging, threads};

pub fn all() -> Vec<Entry> {
    vec![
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
    pub message: Option<MessageView>,
}

impl ThreadMoved {
    fn of(
        cx: &Context,
        thread: &crate::threads::rules::Thread,
        message: Option<crate::messaging::model::Message>,
    ) -> Result<Self> {
        Ok(Self { thread: threads::view(cx, thread), message: message.map(|it| messaging::view_in(cx, &it)) })
    }
}

/// Starts a thread with someone.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ThreadsCreate {
    /// A name, alias, `id:ID` or OpenID.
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
        let person = cx.who(&self.who)?;
        let payload = self.payload.map(|it| it.to_string()).unwrap_or_default();
        let (thread, message) = threads::create(cx, &person, &self.subject, &payload)?;
        ThreadMoved::of(cx, &thread, Some(message))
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
        let message = threads::send_text(cx, &cx.person_at(&thread.peer), &self.text, Route::Thread(thread.key), None)?;
        ThreadMoved::of(cx, &threads::thread_of(cx, &message)?.unwrap_or(thread), Some(message))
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
        let mut threads = match self.with {
            Some(who) => threads::threads_with(cx, &cx.who(&who)?)?,
            None => threads::list(cx)?,
        };
        threads
            .retain(|thread| self.status.is_none_or(|status| thread.is_active() == (status == ThreadStatus::Active)));
        Page::of(&threads, self.offset, self.limit, |thread| Ok(threads::view(cx, thread)))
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
        let history = HistoryPage::of(cx, self.before, self.limit, |before, most| {
            threads::thread_before(cx, thread.key, before, most)
        })?;
        Ok(ThreadDetails { thread: threads::view(cx, &thread), history })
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
        let (thread, message) = threads::set_resolved(cx, find(cx, &self.id, self.with)?.key, true)?;
        ThreadMoved::of(cx, &thread, message)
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
        let (thread, message) = threads::set_resolved(cx, find(cx, &self.id, self.with)?.key, false)?;
        ThreadMoved::of(cx, &thread, message)
    }
}

fn find(cx: &Context, id: &str, with: Option<String>) -> Result<crate::threads::rules::Thread> {
    threads::find(cx, id, with.map(|who| cx.who(&who)).transpose()?.as_ref())
}
