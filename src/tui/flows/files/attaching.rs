//! Sending files: one that is picked, those that are dragged in, and a long paste.

use std::path::PathBuf;

use ratatui::text::Line;

use super::picker::{FilePicker, Named};
use crate::error::Result;
use crate::files::{self, Source};
use crate::messaging::Party;
use crate::profile::{Context, typed_path};
use crate::text;
use crate::threads::{Outgoing, Route};
use crate::tui::app::App;
use crate::tui::canvas::wrapped;
use crate::tui::chats::{OpenChat, label};
use crate::tui::dialog::Choice;
use crate::tui::flows::sending::{self, Taken};

const MOST_DRAGGED: usize = 20;
const LONGEST_DRAG: usize = 16 * 1024;
const LONG_PASTE_LINES: usize = 100;
const LONG_PASTE_CHARACTERS: usize = 10_000;
/// Files of up to this many bytes are copied by the worker, which keeps them ahead of the next message.
const QUICK_TO_COPY: u64 = 16 << 20;
const LONGEST_CAPTION_SHOWN: usize = 120;

struct Checked {
    path: PathBuf,
    size: u64,
}

fn check(cx: &Context, party: &Party, paths: Vec<PathBuf>) -> Result<Vec<Checked>> {
    paths.into_iter().map(|path| Ok(Checked { size: files::check(cx, party, &path)?, path })).collect()
}

pub fn pick(app: &mut App) {
    FilePicker::open(app, tr!("action.attach"), |app, named| {
        let Some(party) = app.party() else { return };
        let path = move || match named {
            Named::Listed(path) => path,
            Named::Typed(typed) => typed_path(&typed),
        };
        app.background_first(
            move |cx| check(cx, &party, vec![path()]),
            |app, checked| match checked {
                Ok(checked) => {
                    app.dialogs.pop();
                    if let Some(question) = question(app, checked) {
                        app.open(question.or(tr!("dialog.cancel_button")));
                    }
                }
                Err(error) => app.show_error(&error),
            },
        );
    });
}

/// Whether it starts as the path of a dragged file does in some terminal.
fn may_be_dragged(pasted: &str) -> bool {
    let start = pasted.trim_start().trim_start_matches(['\'', '"']);
    let has_drive = cfg!(windows) && (start.get(1..3) == Some(":\\") || start.starts_with("\\\\"));
    pasted.len() <= LONGEST_DRAG && (has_drive || ["/", "~/", "file://"].iter().any(|it| start.starts_with(it)))
}

/// The files or folders that the text names, if it is nothing else: one path, a path on each line, or several as for a shell.
fn dragged_files(pasted: &str) -> Option<Vec<PathBuf>> {
    let pasted = pasted.trim();
    let lines = pasted.split(['\r', '\n']).filter(|line| !line.is_empty()).map(str::to_owned).collect();
    let readings = [vec![pasted.to_owned()], lines, shlex::split(pasted).unwrap_or_default()];
    let fitting = readings.into_iter().filter(|words| (1..=MOST_DRAGGED).contains(&words.len()));
    let mut readings = fitting.map(|words| words.iter().map(|word| typed_path(word)).collect::<Vec<_>>());
    readings.find(|paths| paths.iter().all(|path| path.is_absolute() && path.file_name().is_some() && path.exists()))
}

/// Puts a paste in the draft, unless it is files that were dragged in.
pub fn paste(app: &mut App, pasted: &str) {
    let Some(party) = app.party() else { return };
    let pasted = pasted.to_owned();
    if !may_be_dragged(&pasted) {
        return paste_text(app, pasted);
    }
    let named = pasted.clone();
    app.background_first(
        move |cx| dragged_files(&named).map(|paths| check(cx, &party, paths)).transpose(),
        |app, checked| match checked {
            // Keys that came right behind it, an Enter above all, were meant for a line with a path in it.
            Ok(Some(checked)) if app.queued_input.is_empty() => ask_about_drag(app, checked, pasted),
            Ok(_) => insert(app, &pasted),
            Err(error) => {
                insert(app, &pasted);
                app.show_error(&error);
            }
        },
    );
}

fn insert(app: &mut App, text: &str) {
    app.edit_draft(|field| field.insert(text));
}

fn ask_about_drag(app: &mut App, checked: Vec<Checked>, pasted: String) {
    let Some(question) = question(app, checked) else { return };
    let path = pasted.clone();
    let question = question.button(tr!("attach.as_text"), None, move |app| insert(app, &path));
    app.open(question.or(tr!("dialog.cancel_button")).on_text(move |app, typed| insert(app, &(pasted + typed))));
}

fn destination(open: &OpenChat) -> String {
    if !open.chat.written_to || open.is_redirected {
        return sending::first_message_heading(open);
    }
    let to = tr!("compose.to", name = label(&open.chat));
    match open.target.and_then(|key| open.thread(key)) {
        Some(thread) => format!("{to} › {}", thread.title()),
        None => to,
    }
}

/// The draft becomes the caption.
fn question(app: &App, checked: Vec<Checked>) -> Option<Choice> {
    let open = app.chats.open.as_ref()?;
    let destination = destination(open);
    let draft = text::cut(&text::inert_line(open.compose.text().trim()), LONGEST_CAPTION_SHOWN).into_owned();
    let caption = (!draft.is_empty()).then(|| tr!("attach.caption", text = draft));
    let describe = |file: &Checked| {
        let name = file.path.file_name().unwrap_or_default().to_string_lossy();
        format!("{} · {}", text::inert_line(&name), files::size_in_words(file.size))
    };
    let described: Vec<_> = checked.iter().map(describe).collect();
    let dialog = Choice::new(tr!("attach.question", count = checked.len()), move |width, theme| {
        let mut lines = wrapped(&destination, width, theme.muted);
        lines.push(Line::default());
        lines.extend(described.iter().flat_map(|file| wrapped(file, width, theme.strong)));
        lines.extend(caption.iter().flat_map(|caption| wrapped(caption, width, theme.text)));
        lines
    });
    let size = checked.iter().map(|file| file.size).sum();
    let sources = checked.into_iter().map(|file| Source::Path(file.path)).collect();
    Some(dialog.button(tr!("compose.send"), None, as_shown(open, move |app| send(app, sources, size))))
}

/// Does `then` unless the compose box has come to write to another address while the question was open.
fn as_shown<F: FnOnce(&mut App)>(open: &OpenChat, then: F) -> impl FnOnce(&mut App) + use<F> {
    let recipient = open.recipient().cloned();
    move |app| {
        if app.chats.open.as_ref().is_some_and(|open| open.recipient() == recipient.as_ref()) {
            then(app);
        } else {
            app.notify(tr!("attach.redirected"), true);
        }
    }
}

/// The text goes into the draft at once, so that no answer to the question can lose it.
fn paste_text(app: &mut App, pasted: String) {
    let Some(open) = &app.chats.open else { return };
    let lines = text::inert_with_tabs(&pasted).lines().count();
    let is_long = lines >= LONG_PASTE_LINES || pasted.chars().count() >= LONG_PASTE_CHARACTERS;
    if !is_long || !sending::security_of(open).is_encrypted() {
        return insert(app, &pasted);
    }
    let before = open.compose.text();
    let destination = destination(open);
    let name = format!("paste-{}.txt", app.now.local.format("%Y%m%d-%H%M%S"));
    // Terminals paste line breaks as carriage returns.
    let bytes = pasted.replace("\r\n", "\n").replace('\r', "\n").into_bytes();
    let size = bytes.len() as u64;
    let words = tr!("attach.long_paste", count = lines, size = files::size_in_words(size), name = name);
    let dialog = Choice::new(tr!("attach.long_paste_title"), move |width, theme| {
        [wrapped(&destination, width, theme.muted), vec![Line::default()], wrapped(&words, width, theme.text)].concat()
    });
    let as_file = as_shown(open, move |app| {
        app.edit_draft(|field| field.replace_all(&before));
        send(app, vec![Source::Bytes { name, bytes }], size);
    });
    insert(app, &pasted);
    app.open(dialog.button(tr!("attach.as_file"), None, as_file).or(tr!("attach.keep_as_text")).on_text(insert));
}

/// The draft goes with the first file, and comes back if that cannot be queued.
fn send(app: &mut App, sources: Vec<Source>, size: u64) {
    app.save_drafts();
    let Some(mut taken) = Taken::from_compose_box(app) else { return };
    let attach = move |cx: &Context| {
        let attached = sources.into_iter().try_for_each(|source| {
            let route = taken.draft.topic.map_or(Route::OutsideThreads, Route::Thread);
            let outgoing =
                Outgoing { text: taken.draft.text.trim(), route, reply_to: taken.reply_to(cx)?, ..Outgoing::default() };
            files::attach(cx, &taken.party, source, outgoing)?;
            taken.mark_sent();
            Ok(())
        });
        Ok((attached, taken))
    };
    let finish = |app: &mut App, (attached, taken): (Result<()>, Taken)| match attached {
        Ok(()) => app.save_draft_again(&taken.owner, taken.draft.topic),
        Err(error) => taken.give_back(app, &error),
    };
    if size <= QUICK_TO_COPY {
        app.work(attach, finish);
    } else {
        app.with_progress(|cx, _| attach(cx), finish);
    }
}
