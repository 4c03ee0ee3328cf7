//! Threads. A move returns once it is stored, and `message.sent` or `message.failed` follows.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::paging::{HistoryPage, Page};
use crate::api::{MessageView, Scope, ThreadView};
use crate::error::Result;
use crate::gateway::method::{Call, Entry, Method, entry};
use crate::messaging::model::Position;
use crate::profile::Context;
use crate::threads::Route;
use crate::threads::rules::ThreadStatus;
use crate::{client, messaging, threads};

pub(super) fn all() -> Vec<Entry> {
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
    thread: ThreadView,
    /// Absent when the thread was already so, and nothing was sent.
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<MessageView>,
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
    who: String,
    /// At most 200 characters.
    subject: String,
    /// Any JSON object, for the other side's agent.
    payload: Option<Value>,
}

impl Method for ThreadsCreate {
    const NAME: &str = "threads.create";
    const SCOPE: Scope = Scope::Write;
    const CHANGES: bool = true;
    type Payload = ThreadMoved;

    fn handle(self, call: &Call) -> Result<Self::Payload> {
        let person = call.cx.who(&self.who)?;
        let payload = self.payload.map(|it| it.to_string()).unwrap_or_default();
        let (thread, message) = threads::create(call.cx, &person, &self.subject, &payload)?;
        ThreadMoved::of(call.cx, &thread, Some(message))
    }
}

/// Writes in a thread, which reopens a resolved one.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ThreadsReply {
    /// The thread's id, or any unique part of it.
    id: String,
    /// The WHO whose thread it is, when two people use the same id.
    with: Option<String>,
    text: String,
}

impl Method for ThreadsReply {
    const NAME: &str = "threads.reply";
    const SCOPE: Scope = Scope::Write;
    const CHANGES: bool = true;
    type Payload = ThreadMoved;

    fn handle(self, call: &Call) -> Result<Self::Payload> {
        let cx = call.cx;
        let thread = find(call.cx, &self.id, self.with)?;
        let message = threads::send_text(cx, &cx.person_at(&thread.peer), &self.text, Route::Thread(thread.key), None)?;
        ThreadMoved::of(cx, &threads::thread_of(cx, &message)?.unwrap_or(thread), Some(message))
    }
}

/// Lists threads, the latest activity first.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ThreadsList {
    /// Only those with this WHO.
    with: Option<String>,
    status: Option<ThreadStatus>,
    /// How many to pass over: a page's `nextOffset`.
    offset: Option<u32>,
    /// 50 unless given, and at most 500.
    limit: Option<u32>,
}

impl Method for ThreadsList {
    const NAME: &str = "threads.list";
    const SCOPE: Scope = Scope::Read;
    const CHANGES: bool = false;
    type Payload = Page<ThreadView>;

    fn handle(self, call: &Call) -> Result<Self::Payload> {
        let mut threads = match self.with {
            Some(who) => client::threads_with(call.cx, &call.cx.who(&who)?)?,
            None => threads::list(call.cx)?,
        };
        threads
            .retain(|thread| self.status.is_none_or(|status| thread.is_active() == (status == ThreadStatus::Active)));
        Page::of(&threads, self.offset, self.limit, |thread| Ok(threads::view(call.cx, thread)))
    }
}

#[derive(Serialize, JsonSchema)]
pub struct ThreadDetails {
    thread: ThreadView,
    history: HistoryPage,
}

/// Gives a thread and pages back through its messages.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ThreadsGet {
    /// The thread's id, or any unique part of it.
    id: String,
    /// The WHO whose thread it is, when two people use the same id.
    with: Option<String>,
    /// A page's `nextBefore`. Without it, the latest messages.
    before: Option<Position>,
    /// 50 unless given, and at most 500.
    limit: Option<u32>,
}

impl Method for ThreadsGet {
    const NAME: &str = "threads.get";
    const SCOPE: Scope = Scope::Read;
    const CHANGES: bool = false;
    type Payload = ThreadDetails;

    fn handle(self, call: &Call) -> Result<Self::Payload> {
        let cx = call.cx;
        let thread = find(call.cx, &self.id, self.with)?;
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
    id: String,
    /// The WHO whose thread it is, when two people use the same id.
    with: Option<String>,
}

impl Method for ThreadsResolve {
    const NAME: &str = "threads.resolve";
    const SCOPE: Scope = Scope::Write;
    const CHANGES: bool = true;
    type Payload = ThreadMoved;

    fn handle(self, call: &Call) -> Result<Self::Payload> {
        let (thread, message) = threads::set_resolved(call.cx, find(call.cx, &self.id, self.with)?.key, true)?;
        ThreadMoved::of(call.cx, &thread, message)
    }
}

/// Makes a resolved thread active again, for both sides.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ThreadsReopen {
    /// The thread's id, or any unique part of it.
    id: String,
    /// The WHO whose thread it is, when two people use the same id.
    with: Option<String>,
}

impl Method for ThreadsReopen {
    const NAME: &str = "threads.reopen";
    const SCOPE: Scope = Scope::Write;
    const CHANGES: bool = true;
    type Payload = ThreadMoved;

    fn handle(self, call: &Call) -> Result<Self::Payload> {
        let (thread, message) = threads::set_resolved(call.cx, find(call.cx, &self.id, self.with)?.key, false)?;
        ThreadMoved::of(call.cx, &thread, message)
    }
}

fn find(cx: &Context, id: &str, with: Option<String>) -> Result<crate::threads::rules::Thread> {
    threads::find(cx, id, with.map(|who| cx.who(&who)).transpose()?.as_ref())
}
