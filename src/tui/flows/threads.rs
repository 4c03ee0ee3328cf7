//! Starting, resolving, finding and looking into threads.

use super::sending::copy;
use crate::threads::rules::Thread;
use crate::tui::app::App;
use crate::tui::canvas::wrapped;
use crate::tui::dialog::{Choice, Fields, Form, Pick, Picker};
use crate::tui::keymap::Place;
use crate::{text, threads};

pub fn create(app: &mut App) {
    create_about(app, "", |_| ());
}

/// Suggests a subject, and runs `then` with the caret in the new thread.
pub fn create_about(app: &mut App, subject: &str, then: impl FnOnce(&mut App) + Clone + Send + 'static) {
    let Some(open) = &app.chats.open else { return };
    let party = open.chat.party.clone();
    let address = party.addresses().first().map(|address| address.short()).unwrap_or_default();
    let key = if open.chat.written_to { key!("thread.introduction") } else { key!("message.first_to") };
    let introduction = tr!(key, name = party.name(), address = address);
    let fields = Fields::default().required(tr!("thread.subject"), subject, tr!("thread.subject_hint")).optional(
        tr!("thread.payload"),
        "",
        tr!("thread.payload_hint"),
    );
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
                enter(app, &thread);
                then(app);
            },
        );
    });
    app.open(form.introduced(introduction));
}

fn enter(app: &mut App, thread: &Thread) {
    app.show_tab(Some(thread.key));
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
        move |cx| threads::list_with(cx, &party),
        |app, threads| {
            let search = move |_: &App, query: &str| picks(&threads, query).collect();
            app.open(Picker::new(app, tr!("thread.find_title"), tr!("thread.subject"), search));
        },
    );
}

pub fn picks(threads: &[Thread], query: &str) -> impl Iterator<Item = Pick> {
    let query = text::fold(query);
    let matches =
        move |thread: &&Thread| [thread.title(), &thread.id.0].iter().any(|words| text::fold(words).contains(&query));
    threads.iter().filter(matches).take(200).cloned().map(|thread| {
        let state = tr!(if thread.is_active() { key!("thread.active") } else { key!("thread.resolved") });
        let label = format!("# {}", text::cut(thread.title(), 80));
        let id = thread.id.short();
        Pick::new(label, move |app| enter(app, &thread)).detail(id).aside(state)
    })
}
