//! Starting, resolving, finding and looking into threads.

use std::collections::HashMap;

use super::sending::{copy, first_message_heading};
use crate::error::Result;
use crate::messaging::Party;
use crate::messaging::model::{ConversationId, TopicKey};
use crate::profile::Context;
use crate::threads::rules::Thread;
use crate::tui::app::App;
use crate::tui::canvas::wrapped;
use crate::tui::dialog::{Choice, Fields, Form, Pick, Picker};
use crate::tui::keymap::Place;
use crate::{text, threads};

const MAX_ROWS: usize = 200;

pub fn create(app: &mut App) {
    create_about(app, "", |_| ());
}

/// For a program at the other end.
pub fn create_with_payload(app: &mut App) {
    let fields = subject_field("").optional(tr!("thread.payload"), "", tr!("thread.payload_hint"));
    open_form(app, fields, |_| ());
}

/// Suggests a subject, and runs `then` with the caret in the new thread.
pub fn create_about(app: &mut App, subject: &str, then: impl FnOnce(&mut App) + Clone + Send + 'static) {
    open_form(app, subject_field(subject), then);
}

fn subject_field(subject: &str) -> Fields {
    Fields::default().required(tr!("thread.subject"), subject, tr!("thread.subject_hint"))
}

fn open_form(app: &mut App, fields: Fields, then: impl FnOnce(&mut App) + Clone + Send + 'static) {
    let Some(open) = &app.chats.open else { return };
    let party = open.chat.party.clone();
    let introduction = if open.chat.written_to {
        tr!("thread.introduction", name = party.name())
    } else {
        first_message_heading(open)
    };
    let form = Form::new(tr!("thread.new_title"), fields, tr!("thread.start"), move |app, fields| {
        let party = party.clone();
        let [subject, payload] = fields.values();
        let then = then.clone();
        app.submit(
            move |cx| threads::create(cx, &party, &subject, &payload),
            |app, (thread, _)| {
                if let Some(open) = &mut app.chats.open {
                    open.chat.written_to = true;
                }
                enter(app, thread.key);
                then(app);
            },
        );
    });
    app.open(form.introduced(introduction));
}

fn enter(app: &mut App, thread: TopicKey) {
    app.show_tab(Some(thread));
    app.focus_on(Place::Compose);
}

pub fn set_resolved(app: &mut App, resolved: bool) {
    let Some(key) = app.current_thread().map(|thread| thread.key) else { return };
    app.work_first(
        move |cx| threads::set_resolved(cx, key, resolved),
        move |app, outcome| match outcome {
            Err(error) => app.show_error(&error),
            Ok((thread, _)) => {
                if let Some(open) = &mut app.chats.open {
                    open.opened.remove(&key);
                    open.stale = true;
                }
                app.show_toast(tr!(
                    if resolved { key!("thread.now_resolved") } else { key!("thread.now_active") },
                    subject = thread.title()
                ));
            }
        },
    );
}

pub fn view_payload(app: &mut App) {
    let Some(thread) = app.current_thread() else { return };
    let payload = format!("{:#}", thread.payload);
    let shown = payload.clone();
    let dialog = Choice::new(tr!("thread.payload_title", subject = thread.title()), move |width, theme| {
        wrapped(&shown, width, theme.text)
    });
    app.open(
        dialog.or(tr!("dialog.close_button")).button(tr!("dialog.copy"), Some('c'), move |app| copy(app, &payload)),
    );
}

/// Every thread with this party, also those too old for a tab.
pub fn find(app: &mut App) {
    let Some(party) = app.party() else { return };
    app.read(
        move |cx| Subjects::of(cx, threads::list_with(cx, &party)?),
        |app, subjects| {
            let search = move |_: &App, query: &str| {
                let found = subjects.matching(query).into_iter();
                found.map(|(thread, party)| pick(thread, party)).collect()
            };
            app.open(Picker::new(app, tr!("thread.find_title"), tr!("thread.subject"), search));
        },
    );
}

/// Threads to be found by their subject, the latest activity first.
#[derive(Default)]
pub struct Subjects {
    /// Each with its folded title.
    threads: Vec<(String, Thread)>,
    parties: HashMap<ConversationId, Party>,
}

impl Subjects {
    /// None if they cannot be read, since the palette is also the way to mend a damaged profile.
    pub fn latest(cx: &Context, most: usize) -> Self {
        threads::list_latest(cx, most).and_then(|threads| Self::of(cx, threads)).unwrap_or_else(|error| {
            tracing::warn!(%error, "the threads could not be listed");
            Self::default()
        })
    }

    pub fn count(&self) -> usize {
        self.threads.len()
    }

    fn of(cx: &Context, threads: Vec<Thread>) -> Result<Self> {
        let mut parties = HashMap::new();
        for thread in &threads {
            if !parties.contains_key(&thread.conversation) {
                parties.insert(thread.conversation.clone(), cx.party_of(&thread.conversation)?);
            }
        }
        let threads = threads.into_iter().map(|thread| (text::fold(thread.title()), thread)).collect();
        Ok(Self { threads, parties })
    }

    /// Those that have every word of the query, a whole subject first. An id from a command finds its thread too.
    pub fn matching(&self, query: &str) -> Vec<(&Thread, &Party)> {
        let whole = text::fold(query);
        let words: Vec<_> = query.split_whitespace().map(text::fold).collect();
        let is_an_id = whole.starts_with("th_");
        let fits = |(title, thread): &&(String, Thread)| {
            words.iter().all(|word| title.contains(word))
                || (is_an_id && [&thread.id.0, &thread.id.short()].contains(&&whole))
        };
        let mut found: Vec<_> = self.threads.iter().filter(fits).collect();
        found.sort_by_key(|(title, _)| *title != whole);
        let found = found.into_iter().take(MAX_ROWS);
        found.filter_map(|(_, thread)| Some((thread, self.parties.get(&thread.conversation)?))).collect()
    }
}

/// Goes to the thread from anywhere.
pub fn pick(thread: &Thread, party: &Party) -> Pick {
    let state = tr!(if thread.is_active() { key!("thread.active") } else { key!("thread.resolved") });
    let key = thread.key;
    let name = party.name();
    let party = party.clone();
    let go = move |app: &mut App| {
        app.open_chat(party);
        // A conversation that has only now opened reads its saved drafts first.
        app.read(|_| Ok(()), move |app, ()| enter(app, key));
    };
    Pick::new(format!("# {}", text::cut(thread.title(), 36)), go).detail(name).aside(state)
}
