//! `thread …`.

use serde_json::{Value, json};

use super::Cli;
use crate::api::ThreadView;
use crate::error::Result;
use crate::i18n::Key;
use crate::ops::Limit;
use crate::threads::Route;
use crate::threads::ops::ThreadsList;
use crate::threads::rules::{Thread, ThreadStatus};
use crate::{messaging, text, threads};

#[derive(clap::Subcommand)]
pub enum ThreadAction {
    Create {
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

impl Cli {
    pub(super) fn thread(&self, action: ThreadAction) -> Result<()> {
        let cx = &self.cx;
        cx.identity()?;
        match action {
            ThreadAction::Create { who, subject, payload } => {
                let person = self.who(&who)?;
                self.preview_first_message(&person, &subject)?;
                let (thread, message) = threads::create(cx, &person, &subject, payload.as_deref().unwrap_or_default())?;
                self.deliver(
                    message,
                    |_| threads::view(&self.cx, &thread),
                    self.about(key!("cli.thread_created"), &thread),
                )
            }
            ThreadAction::Reply { which, text } => {
                let text = self.console.text(&text)?;
                let message = self.keeping(&text, || {
                    let thread = self.find_thread(&which)?;
                    threads::send_text(cx, &cx.person_at(&thread.peer), &text, Route::Thread(thread.key), None)
                })?;
                let thread = self.find_thread(&which)?;
                let json = |message: &_| {
                    with(threads::view(&self.cx, &thread), "message", messaging::view_in(&self.cx, message))
                };
                self.deliver(message, json, self.about(key!("cli.sent_in_thread"), &thread))
            }
            ThreadAction::List => {
                let all =
                    self.perform(ThreadsList { with: None, status: None, offset: None, limit: Some(Limit::All) })?;
                let row = |thread: &ThreadView| {
                    let name = cx.person_at(&thread.peer).name();
                    vec![thread.thread_id.clone(), status(thread.status), name, thread.subject.clone()]
                };
                self.console.list(&all.items, ThreadView::clone, row, &tr!("cli.no_threads"))
            }
            ThreadAction::Show(which) => self.show_thread(&self.find_thread(&which)?),
            ThreadAction::Resolve(which) => self.set_resolved(&which, true),
            ThreadAction::Reopen(which) => self.set_resolved(&which, false),
        }
    }

    fn set_resolved(&self, which: &Which, resolved: bool) -> Result<()> {
        let (thread, message) = threads::set_resolved(&self.cx, self.find_thread(which)?.key, resolved)?;
        let done =
            self.about(if resolved { key!("cli.thread_resolved") } else { key!("cli.thread_reopened") }, &thread);
        match message {
            Some(message) => self.deliver(message, |_| threads::view(&self.cx, &thread), done),
            None => self.console.result(|| threads::view(&self.cx, &thread), || [done]),
        }
    }

    fn show_thread(&self, thread: &Thread) -> Result<()> {
        let messages = threads::thread_messages(&self.cx, thread.key)?;
        let json = || {
            with(
                threads::view(&self.cx, thread),
                "messages",
                messages.iter().map(|it| messaging::view_in(&self.cx, it)).collect::<Vec<_>>(),
            )
        };
        self.console.result(json, || {
            let heading = format!("{} · {}", self.about(key!("cli.thread_heading"), thread), status(thread.status));
            let payload = thread.has_payload().then(|| format!("{:#}", thread.payload));
            [heading].into_iter().chain(payload).chain(messages.iter().map(|message| self.message_line(message)))
        })
    }

    fn find_thread(&self, which: &Which) -> Result<Thread> {
        let person = which.with.as_deref().map(|who| self.known_person(who)).transpose()?;
        threads::find(&self.cx, &which.id, person.as_ref())
    }

    fn about(&self, key: Key, thread: &Thread) -> String {
        let name = self.cx.person_at(&thread.peer).name();
        tr!(key, subject = text::inert_line(thread.title()), id = text::inert_line(&thread.id.0), name = name)
    }
}

fn status(status: ThreadStatus) -> String {
    tr!(if status == ThreadStatus::Active { key!("thread.active") } else { key!("thread.resolved") })
}

fn with(thread: ThreadView, field: &str, value: impl serde::Serialize) -> Value {
    let mut object = json!(thread);
    object[field] = json!(value);
    object
}
