//! Writing a file or a conversation to where the user says, which may take a while.

use std::path::{Path, PathBuf};

use super::exchange::ask_to_replace;
use crate::client;
use crate::error::Result;
use crate::profile::{Context, typed_path};
use crate::tui::app::App;
use crate::tui::dialog::{Fields, Form};

const LONGEST_NAME: usize = 40;

/// Submits the form on top. `check` refuses a place while the form is still there, and `write` is told whether it may
/// replace a file, and returns the confirmation.
pub fn submit(
    app: &mut App,
    typed: String,
    check: impl FnOnce(&Path) -> Result<()> + Send + 'static,
    write: impl FnOnce(&Context, &Path, bool) -> Result<String> + Send + 'static,
) {
    let start = |app: &mut App, target: PathBuf, overwrite: bool| {
        app.with_progress(move |cx, _| write(cx, &target, overwrite), App::show_toast);
    };
    app.submit(
        move |_| {
            let target = typed_path(&typed);
            check(&target)?;
            let exists = !target.is_dir() && target.symlink_metadata().is_ok();
            Ok((target, exists))
        },
        |app, (target, exists)| {
            if exists {
                ask_to_replace(app, tr!("save.exists", path = target.display()), |app| start(app, target, true));
            } else {
                start(app, target, false);
            }
        },
    );
}

pub fn export_chat(app: &mut App) {
    let Some(party) = app.party() else { return };
    // Others choose a group's name, so it must not choose the folder.
    let name = party.name().replace(|sign: char| !sign.is_alphanumeric(), "-");
    let usual = format!("~/{}.md", name.chars().take(LONGEST_NAME).collect::<String>());
    let fields = Fields::default().required(tr!("import.file"), &usual, tr!("export_chat.file_hint")).selected();
    let form = Form::new(tr!("action.export_chat"), fields, tr!("export.button"), move |app, fields| {
        let [typed] = fields.values();
        let party = party.clone();
        let write = move |cx: &Context, path: &Path, overwrite| {
            let exported = client::export_history(cx, &party, path, overwrite)?;
            Ok(tr!("export_chat.done", count = exported.messages, path = exported.file.display()))
        };
        submit(app, typed, |_| Ok(()), write);
    });
    app.open(form.introduced(tr!("export_chat.introduction")));
}
