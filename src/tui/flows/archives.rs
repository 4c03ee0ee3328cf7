//! Importing a chat archive, and the report of the last import.

use std::path::PathBuf;

use crate::formats::archive::{Field, Options};
use crate::formats::columns::{Choices, Layout};
use crate::profile::typed_path;
use crate::search::{self, ImportedArchives};
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::canvas::wrapped;
use crate::tui::dialog::{Choice, Columns, Fields, Form};

const REPORT_WIDTH: u16 = 90;

#[derive(Clone)]
struct Import {
    paths: Vec<PathBuf>,
    channel: String,
    options: Options,
}

#[derive(Clone)]
pub struct ImportReport {
    pub channel: String,
    summary: String,
    lines: Vec<String>,
    /// The files whose dates were in doubt, read the other way.
    other_way: Option<Import>,
}

pub fn import(app: &mut App) {
    let fields = Fields::default().required(tr!("import.file"), "", tr!("sources.file_hint"));
    let fields = fields.required(tr!("sources.channel"), "", tr!("sources.channel_hint"));
    let form = Form::new(Action::ImportArchive.description(), fields, tr!("import.button"), |app, fields| {
        let [typed, channel] = fields.values();
        app.submit(
            move |cx| {
                let path = typed_path(&typed);
                let layout = search::columns_in_doubt(&path)?;
                let channel = search::checked_channel(cx, &channel)?;
                Ok((Import { paths: vec![path], channel, options: Options::default() }, layout))
            },
            |app, (import, layout)| match layout {
                Some(layout) => ask_about_columns(app, import, layout),
                None => start(app, import),
            },
        );
    });
    app.open(form.introduced(tr!("sources.import_introduction")));
}

fn ask_about_columns(app: &mut App, import: Import, layout: Layout<Field>) {
    app.open(Columns::new(layout, move |app, choices: Choices<Field>| {
        let import = Import { options: Options { choices, ..Options::default() }, ..import.clone() };
        app.submit(move |_| import.options.require_text_column().map(|()| import), start);
    }));
}

fn start(app: &mut App, import: Import) {
    app.with_progress(
        move |cx, progress| {
            let imported = search::import_archives(cx, &import.paths, &import.channel, &import.options, progress)?;
            Ok((imported, import))
        },
        |app, (imported, import)| finish(app, &imported, import),
    );
}

/// A dialog would take the keys that the user is typing by now, so the report waits to be asked for.
fn finish(app: &mut App, imported: &ImportedArchives, import: Import) {
    let summary = imported.summary();
    let warnings = imported.warnings();
    let order = imported.read.iter().find_map(|(_, reading)| reading.other_order);
    let doubtful = imported.read.iter().filter(|(_, reading)| reading.other_order == order);
    let paths = doubtful.map(|(path, _)| path.clone()).collect();
    let other_way = order.map(|_| Import { paths, options: Options { date_order: order, ..import.options }, ..import });
    let lines = [warnings.clone(), imported.omissions()].concat();
    let report = ImportReport { channel: imported.channel.clone(), summary: summary.clone(), lines, other_way };
    app.import_report = Some(Box::new(report)).filter(|report| !report.lines.is_empty());
    match warnings.first() {
        Some(first) => {
            app.notify(format!("{summary}\n{}\n{first}", tr!("archive.see_report", count = warnings.len())), false)
        }
        None => app.show_toast(summary),
    }
}

pub fn show_report(app: &mut App) {
    let Some(report) = app.import_report.clone() else { return };
    let ImportReport { channel, summary, lines, other_way } = *report;
    let dialog = Choice::new(tr!("archive.report_title", name = channel), move |width, theme| {
        let details = lines.iter().flat_map(|line| wrapped(&format!("\n{line}"), width, theme.text));
        wrapped(&summary, width, theme.strong).into_iter().chain(details).collect()
    });
    let dialog = dialog.wide(REPORT_WIDTH).or(tr!("archive.close_report"));
    app.open(match other_way {
        Some(import) => dialog.button(tr!("archive.other_order_button"), None, |app| start(app, import)),
        None => dialog,
    });
}
