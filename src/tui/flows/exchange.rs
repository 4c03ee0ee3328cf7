//! Importing and exporting contacts.

use std::path::{Path, PathBuf};

use ratatui::text::Line;

use crate::contacts;
use crate::contacts::{Import, Preview};
use crate::error::{Error, Result};
use crate::formats::address_book::{Field, Options};
use crate::formats::columns::Layout;
use crate::i18n::Key;
use crate::profile::{Context, typed_path};
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::canvas::wrapped;
use crate::tui::dialog::{Choice, Columns, Fields, Form};
use crate::tui::review::Kind;
use crate::tui::view::View;

/// Lines of each list in the preview. Laying out many thousands would hold up the screen.
const LISTED: usize = 500;

pub fn import(app: &mut App) {
    let fields = Fields::default().required(tr!("import.file"), "", tr!("import.file_hint"));
    let form = Form::new(tr!("action.import_contacts"), fields, tr!("import.preview"), |app, fields| {
        let [typed] = fields.values();
        let path = typed_path(&typed);
        app.submit(
            move |cx| Ok((contacts::preview_import(cx, &path, &Options::default())?, path)),
            |app, (preview, path)| match preview {
                Preview::Ready(preview) => show_preview(app, path, *preview),
                Preview::UnknownColumns(layout) => ask_for_columns(app, path, layout, false),
            },
        );
    });
    app.open(form.introduced(tr!("import.introduction")));
}

fn ask_for_columns(app: &mut App, path: PathBuf, layout: Layout<Field>, is_over_preview: bool) {
    app.open(Columns::new(layout, move |app, choices| {
        let path = path.clone();
        let options = Options { encoding: None, choices };
        let read_again = move |cx: &Context| match contacts::preview_import(cx, &path, &options)? {
            Preview::Ready(preview) => Ok((path, *preview)),
            Preview::UnknownColumns(_) => Err(Error::usage(phrase!("import.choose_names"))),
        };
        app.submit(read_again, move |app, (path, preview)| {
            if is_over_preview {
                app.dialogs.pop();
            }
            show_preview(app, path, preview);
        });
    }));
}

fn show_preview(app: &mut App, path: PathBuf, preview: Import) {
    let summary = preview.summary(key!("import.would_add"));
    let encoding = preview.encoding_lines();
    let new = preview.new_lines(LISTED);
    let mut report = preview.report_lines(LISTED);
    report.splice(..0, preview.left_out_line());
    let repeats = preview.repeat_lines(LISTED);
    let title = if preview.new.is_empty() { tr!("import.nothing_new") } else { tr!("import.question") };
    let dialog = Choice::new(title, move |width, theme| {
        let mut lines = wrapped(&summary, width, theme.accent);
        let lists = [(&encoding, theme.warning), (&report, theme.muted), (&new, theme.text), (&repeats, theme.muted)];
        for (list, style) in lists {
            if !list.is_empty() {
                lines.push(Line::default());
            }
            lines.extend(list.iter().flat_map(|line| wrapped(line, width, style)));
        }
        lines
    });
    let layout = preview.layout.clone();
    let mut dialog = if preview.new.is_empty() {
        dialog.or(tr!("dialog.close"))
    } else {
        let import = |app: &mut App| app.work(|cx| contacts::import(cx, preview), after_import);
        dialog.button(tr!("import.button"), None, import).or(tr!("dialog.cancel_button"))
    };
    if let Some(layout) = layout {
        let correct = move |app: &mut App| ask_for_columns(app, path.clone(), layout.clone(), true);
        dialog = dialog.button_over(tr!("columns.button"), Some('c'), correct);
    }
    app.open(dialog.wide(72));
}

fn after_import(app: &mut App, done: Import) {
    // The preview gave the other counts, and they would push the way back off a narrow screen.
    let mut summary = tr!("import.added", count = done.new.len());
    if done.likely_duplicates() > 0 {
        summary = format!("{summary} · {}", tr!("import.review_offer", key = app.key_name(Action::Review)));
        app.reviews.resume_with(Kind::Duplicate);
    }
    if !done.new.is_empty() {
        app.show_view(View::Contacts);
    }
    let offer = tr!("undo.offer", key = app.key_name(Action::Undo));
    app.show_toast(if done.new.is_empty() { summary } else { format!("{summary} · {offer}") });
}

/// One kind of file that can be exported, with the catalogue's words for it.
#[derive(Clone, Copy)]
pub struct Export {
    pub action: Action,
    pub introduction: Key,
    pub file_hint: Key,
    pub exists: Key,
    pub done: Key,
    /// Takes whether to replace any file, and returns the count, or `None` rather than replace one.
    pub write: fn(&Context, &Path, bool) -> Result<Option<usize>>,
}

pub const CONTACTS: Export = Export {
    action: Action::ExportContacts,
    introduction: key!("export.introduction"),
    file_hint: key!("import.file_hint"),
    exists: key!("export.exists"),
    done: key!("export.done"),
    write: contacts::export,
};

impl Export {
    pub fn ask(self, app: &mut App) {
        let fields = Fields::default().required(tr!("import.file"), "", tr!(self.file_hint));
        let form = Form::new(self.action.description(), fields, tr!("export.button"), move |app, fields| {
            let [typed] = fields.values();
            let path = typed_path(&typed);
            app.submit(move |cx| Ok(((self.write)(cx, &path, false)?, path)), move |app, it| self.finish(app, it));
        });
        app.open(form.introduced(tr!(self.introduction)));
    }

    fn finish(self, app: &mut App, (count, path): (Option<usize>, PathBuf)) {
        if let Some(count) = count {
            let path = std::path::absolute(&path).unwrap_or(path);
            return app.show_toast(tr!(self.done, count = count, path = path.display()));
        }
        let words = tr!(self.exists, path = path.display());
        let replace = move |app: &mut App| {
            app.work(move |cx| Ok(((self.write)(cx, &path, true)?, path)), move |app, it| self.finish(app, it));
        };
        ask_to_replace(app, words, replace);
    }
}

pub fn ask_to_replace(app: &mut App, words: String, replace: impl FnOnce(&mut App) + 'static) {
    let dialog = Choice::new(tr!("export.question"), move |width, theme| wrapped(&words, width, theme.text));
    app.open(dialog.or(tr!("dialog.cancel_button")).button(tr!("export.replace"), None, replace));
}
