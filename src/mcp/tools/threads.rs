//! `list_threads` and `change_thread`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::message::{Names, Who};
use super::paging::{PAGE, cursor, read_cursor};
use crate::api::ThreadView;
use crate::error::Result;
use crate::mcp::tool::{Call, Hint, Tool, required};
use crate::oceanbus::OpenId;
use crate::ops::perform;
use crate::threads::ops::{ThreadsCreate, ThreadsList, ThreadsReopen, ThreadsResolve};
use crate::threads::rules::ThreadStatus;

#[derive(Serialize, JsonSchema)]
pub struct Thread {
    /// Its id.
    thread: Option<String>,
    #[serde(flatten)]
    with: Option<Who>,
    untrusted_subject: String,
    status: ThreadStatus,
}

impl Thread {
    fn of(names: &mut Names, view: ThreadView) -> Self {
        Self {
            with: names.of_either(view.group.as_deref(), view.peer.as_ref().map(OpenId::as_str)),
            thread: Some(view.thread_id),
            untrusted_subject: view.subject,
            status: view.status,
        }
    }
}

/// Lists threads, the latest activity first. A thread is a topic within a conversation, which either side can resolve.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListThreads {
    /// Only those with this person or group.
    with: Option<String>,
    status: Option<ThreadStatus>,
    /// A result's `next_cursor`.
    cursor: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Threads {
    threads: Vec<Thread>,
    next_cursor: Option<String>,
}

impl Tool for ListThreads {
    const NAME: &str = "list_threads";
    const HINT: Hint = Hint::Reads;
    type Output = Threads;

    async fn run(self, call: Call) -> Result<Threads> {
        let offset = read_cursor(self.cursor.as_deref())?;
        call.work(move |cx| {
            let page = perform(cx, ThreadsList { with: self.with, status: self.status, offset, limit: Some(PAGE) })?;
            let mut names = Names::new(cx);
            let threads = page.items.into_iter().map(|view| Thread::of(&mut names, view)).collect();
            Ok(Threads { threads, next_cursor: cursor(page.next_offset) })
        })
        .await
    }
}

/// Starts, resolves or reopens a thread, for both sides. `send_message` writes in one.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ChangeThread {
    action: Action,
    /// The person or group. Needed to start one.
    with: Option<String>,
    /// Needed to start one. At most 200 characters.
    subject: Option<String>,
    /// The id of the one to resolve or reopen.
    thread: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Action {
    Start,
    Resolve,
    Reopen,
}

impl Tool for ChangeThread {
    const NAME: &str = "change_thread";
    const HINT: Hint = Hint::Sends;
    type Output = Thread;

    async fn run(self, call: Call) -> Result<Thread> {
        let Self { action, with, subject, thread } = self;
        call.work(move |cx| {
            let moved = match action {
                Action::Start => {
                    let who = required("with", with)?;
                    perform(cx, ThreadsCreate { who, subject: required("subject", subject)?, payload: None })?
                }
                Action::Resolve => perform(cx, ThreadsResolve { id: required("thread", thread)?, with })?,
                Action::Reopen => perform(cx, ThreadsReopen { id: required("thread", thread)?, with })?,
            };
            Ok(Thread::of(&mut Names::new(cx), moved.thread))
        })
        .await
    }
}
