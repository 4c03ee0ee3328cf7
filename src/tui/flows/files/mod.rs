//! What can be done with a message's file.

pub mod attaching;
mod listing;
mod picker;

use std::path::{Path, PathBuf};

use super::selection::{self, as_stored};
use super::{sending, writing_out};
use crate::files;
use crate::messaging::model::{Author, FileState, Message};
use crate::profile::Context;
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::dialog::{Fields, Form};
use crate::tui::programs;

/// Whether an action applies to this message's file.
pub fn allows(action: Action, message: &Message) -> bool {
    let Some(state) = message.file_state.filter(|_| message.header.file.is_some()) else { return false };
    let is_ours = message.author == Author::User;
    match action {
        Action::FetchFile => !is_ours && matches!(state, FileState::Offered | FileState::Failed),
        Action::CancelTransfer => matches!(state, FileState::Sending | FileState::Fetching),
        _ => is_ours || state == FileState::Ready,
    }
}

/// Runs an action on the selected message's file.
pub fn act(app: &mut App, action: Action) {
    let Some(message) = selection::message(app).cloned() else { return };
    match action {
        Action::FetchFile => app.work(move |cx| files::fetch(cx, as_stored(cx, &message)?.position), |_, ()| ()),
        // Ours goes with its message, which asks first.
        Action::CancelTransfer if message.author == Author::User => sending::discard(app),
        Action::CancelTransfer => app.work(move |cx| files::cancel(cx, as_stored(cx, &message)?.position), |_, ()| ()),
        Action::SaveFile => app.background_first(
            |_| Ok(files::default_folder()),
            |app, folder| ask_where_to_save(app, message, folder.unwrap_or_default()),
        ),
        _ => open(app, message),
    }
}

fn ask_where_to_save(app: &mut App, message: Message, folder: PathBuf) {
    let name = message.header.file.as_ref().map(|file| file.name()).unwrap_or_default();
    let fields = Fields::default().required(tr!("save.to"), &folder.to_string_lossy(), String::new()).selected();
    let form = Form::new(tr!("action.save_file"), fields, tr!("people.save"), move |app, fields| {
        let [typed] = fields.values();
        let checked = message.clone();
        let message = message.clone();
        let save = move |cx: &Context, target: &Path, overwrite| {
            let saved = files::save(cx, &as_stored(cx, &message)?, target, overwrite)?;
            Ok(tr!("save.done", path = saved.file.display()))
        };
        writing_out::submit(app, typed, move |target| files::refuse_bad_target(&checked, target, true), save);
    });
    app.open(form.introduced(tr!("save.introduction", name = name)));
}

fn open(app: &mut App, message: Message) {
    let save_key = app.key_name(Action::SaveFile);
    app.in_background(
        move |cx| Ok(programs::open_file(&files::path_to_open(cx, &as_stored(cx, &message)?)?)),
        move |app, opened| {
            if let Err(reason) = opened {
                app.notify(tr!("save.not_opened", reason = reason, key = save_key), true);
            }
        },
    );
}
