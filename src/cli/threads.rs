//! `thread …`.

use serde::Serialize;

use super::Cli;
use super::message_lines::Listing;
use crate::api::{MessageView, ThreadView};
use crate::error::Result;
use crate::i18n::Key;
use crate::messaging::model::Message;
use crate::messaging::ops::StoredMessage;
use crate::ops::Limit;
use crate::threads::ops::{
    ThreadDetails, ThreadMoved, ThreadsCreate, ThreadsGet, ThreadsList, ThreadsReopen, ThreadsReply, ThreadsResolve,
};
use crate::threads::rules::{ThreadStatus, has_payload, title};
use crate::{messaging, text, threads};

#[derive(clap::Subcommand)]
pub enum ThreadAction {
    Create {
        #[arg(id = "party", value_name = "WHO")]
        who: String,
        #[arg(long)]
        subject: String,
        #[arg(long, value_name = "JSON")]
        payload: Option<String>,
    },
    Reply {
        #[command(flatten)]
        which: Which,
        #[arg(required = true)]
        text: Vec<String>,
    },
    List,
    Show(Which),
    Resolve(Which),
    Reopen(Which),
}

#[derive(clap::Args)]
pub struct Which {
    id: String,
    #[arg(long, value_name = "WHO")]
    with: Option<String>,
}

/// What `thread reply --json` prints.
#[derive(Serialize)]
struct Replied<'a> {
    #[serde(flatten)]
    thread: &'a ThreadView,
    message: MessageView,
}

/// What `thread show --json` prints.
#[derive(Serialize)]
struct Shown<'a> {
    #[serde(flatten)]
    thread: &'a ThreadView,
    messages: &'a [StoredMessage],
}

impl Cli {
    pub(super) fn thread(&self, action: ThreadAction) -> Result<()> {
        self.cx.identity()?;
        match action {
            ThreadAction::Create { who, subject, payload } => {
                self.create_thread(&who, subject, &payload.unwrap_or_default())
            }
            ThreadAction::Reply { which, text } => self.reply_in_thread(which, &text),
            ThreadAction::List => self.list_threads(),
            ThreadAction::Show(which) => self.show_thread(which),
            ThreadAction::Resolve(which) => {
                let with = self.whose_thread(&which)?;
                let moved = self.perform(ThreadsResolve { id: which.id, with })?;
                self.deliver_thread_move(moved, key!("cli.thread_resolved"))
            }
            ThreadAction::Reopen(which) => {
                let with = self.whose_thread(&which)?;
                let moved = self.perform(ThreadsReopen { id: which.id, with })?;
                self.deliver_thread_move(moved, key!("cli.thread_reopened"))
            }
        }
    }

    fn create_thread(&self, who: &str, subject: String, payload: &str) -> Result<()> {
        let party = self.party(who)?;
        if let Some(person) = party.person() {
            self.preview_first_message(person, &subject)?;
        }
        let payload = threads::parse_payload(payload)?;
        let moved = self.perform(ThreadsCreate { who: party.who(), subject, payload })?;
        self.deliver_thread_move(moved, key!("cli.thread_created"))
    }

    fn reply_in_thread(&self, which: Which, words: &[String]) -> Result<()> {
        let text = self.console.text(words)?;
        let ThreadMoved { thread, message } = self.keeping(&text, || {
            let with = self.whose_thread(&which)?;
            self.perform(ThreadsReply { id: which.id, with, text: text.clone() })
        })?;
        let sent = self.about_thread(key!("cli.sent_in_thread"), &thread);
        let Some(reply) = message else { return self.console.result(|| &thread, || [sent]) };
        let json = |message: &Message| Replied { thread: &thread, message: messaging::view_in(&self.cx, message) };
        self.deliver(reply.message, json, sent)
    }

    fn list_threads(&self) -> Result<()> {
        let all = self.perform(ThreadsList { with: None, status: None, offset: None, limit: Some(Limit::All) })?;
        let row = |thread: &ThreadView| {
            let name = self.whose(thread);
            vec![thread.thread_id.clone(), status(thread.status), name, thread.subject.clone()]
        };
        self.console.list(&all.items, ThreadView::clone, row, &tr!("cli.no_threads"))
    }

    fn show_thread(&self, which: Which) -> Result<()> {
        let with = self.whose_thread(&which)?;
        let ThreadDetails { thread, history } =
            self.perform(ThreadsGet { id: which.id, with, before: None, limit: Some(Limit::All) })?;
        let messages =
            self.message_lines(history.messages.iter().map(|stored| &stored.message), Listing::OneConversation)?;
        let lines = || {
            let heading = self.about_thread(key!("cli.thread_heading"), &thread);
            let mut lines = vec![format!("{heading} · {}", status(thread.status))];
            if has_payload(&thread.payload) {
                lines.push(format!("{:#}", thread.payload));
            }
            lines.extend(messages);
            lines
        };
        self.console.result(|| Shown { thread: &thread, messages: &history.messages }, lines)
    }

    /// Waits for the move to go out, if there was one to make, and prints the thread.
    fn deliver_thread_move(&self, ThreadMoved { thread, message }: ThreadMoved, done: Key) -> Result<()> {
        let done = self.about_thread(done, &thread);
        match message {
            Some(stored) => self.deliver(stored.message, |_| &thread, done),
            None => self.console.result(|| &thread, || [done]),
        }
    }

    /// `--with` as an exact WHO.
    fn whose_thread(&self, which: &Which) -> Result<Option<String>> {
        let Some(who) = &which.with else { return Ok(None) };
        Ok(Some(self.known_party(who)?.who()))
    }

    /// The name of a thread's person or group.
    fn whose(&self, thread: &ThreadView) -> String {
        match (&thread.peer, &thread.group) {
            (Some(peer), _) => self.cx.person_at(peer).name(),
            (None, id) => {
                let group = self.cx.party(id.as_deref().unwrap_or_default());
                group.map(|party| party.name()).unwrap_or_default()
            }
        }
    }

    fn about_thread(&self, key: Key, thread: &ThreadView) -> String {
        let name = self.whose(thread);
        let subject = text::inert_line(title(&thread.subject, &thread.thread_id));
        tr!(key, subject = subject, id = text::inert_line(&thread.thread_id), name = name)
    }
}

fn status(status: ThreadStatus) -> String {
    match status {
        ThreadStatus::Active => tr!("thread.active"),
        ThreadStatus::Resolved => tr!("thread.resolved"),
    }
}
