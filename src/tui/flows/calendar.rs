//! Saying when I am free, and moving calendars in and out.

use ratatui::text::Line;

use super::exchange::Export;
use crate::meetings;
use crate::meetings::ImportedCalendar;
use crate::meetings::availability::Rules;
use crate::profile::typed_path;
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::canvas::wrapped;
use crate::tui::dialog::{Choice, Fields, Form, Note, Tone};

pub fn set_availability(app: &mut App) {
    app.read(meetings::availability_words, |app, words| {
        let fields = Fields::default().optional(tr!("agenda.free"), &words, tr!("agenda.free_hint"));
        let form = Form::new(tr!("agenda.free_title"), fields, tr!("agenda.save"), |app, fields| {
            let [words] = fields.values();
            app.submit(move |cx| meetings::set_availability(cx, &words), |app, _| app.show_toast(tr!("agenda.saved")));
        });
        form.introduced(tr!("agenda.free_introduction")).open_live(app, |app, fields| {
            let [words] = fields.values();
            app.annotate(move |_| rules_read_from(&words));
        });
    });
}

fn rules_read_from(words: &str) -> Vec<Note> {
    let note = |tone, text| Note { field: 0, tone, text };
    match Rules::read(words) {
        _ if words.trim().is_empty() => vec![note(Tone::Aside, tr!("agenda.always_free"))],
        Ok(rules) => rules.lines().into_iter().map(|line| note(Tone::Good, line)).collect(),
        Err(error) => vec![note(Tone::Aside, error.to_string())],
    }
}

pub fn import(app: &mut App) {
    let fields = Fields::default().required(tr!("import.file"), "", tr!("agenda.file_hint"));
    let form = Form::new(tr!("action.import_calendar"), fields, tr!("import.button"), |app, fields| {
        let [typed] = fields.values();
        app.submit(move |cx| meetings::import_calendar(cx, &typed_path(&typed), None, &[], None), show_imported);
    });
    app.open(form.introduced(tr!("agenda.import_introduction")));
}

/// A toast has room for one count, and is gone before a list could be read.
fn show_imported(app: &mut App, imported: ImportedCalendar) {
    let summary = imported.summary();
    let notes = imported.report.lines();
    if notes.is_empty() && imported.report.counts().len() <= 1 {
        return app.show_toast(summary);
    }
    let dialog = Choice::new(tr!("calendar.report_title"), move |width, theme| {
        let mut lines = wrapped(&summary, width, theme.accent);
        for note in &notes {
            lines.push(Line::default());
            lines.extend(wrapped(note, width, theme.text));
        }
        lines
    });
    app.open(dialog.wide(72).or(tr!("dialog.close")));
}

pub const MEETINGS: Export = Export {
    action: Action::ExportCalendar,
    introduction: key!("agenda.export_introduction"),
    file_hint: key!("agenda.file_hint"),
    exists: key!("export.exists"),
    done: key!("agenda.exported"),
    write: meetings::export,
};
