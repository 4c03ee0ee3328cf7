//! Adding, listing and removing the notes and archives that a search looks through.
//!
//! The work may take minutes, so it never holds up a key, and it ends in a line rather than in a dialog.

use super::archives;
use crate::profile::typed_path;
use crate::search::{AddedFolder, ListedSource, checked_folder};
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::canvas::wrapped;
use crate::tui::dialog::{Choice, Fields, Form, Pick, Picker};
use crate::{search, text};

pub fn add_folder(app: &mut App) {
    let fields = Fields::default().required(tr!("sources.folder"), "", tr!("sources.folder_hint"));
    let form = Form::new(Action::AddFolder.description(), fields, tr!("sources.add"), |app, fields| {
        let [typed] = fields.values();
        app.submit(
            move |_| checked_folder(&typed_path(&typed)),
            |app, folder| {
                app.with_progress(
                    move |cx, progress| search::add_folder(cx, &folder, progress),
                    |app, AddedFolder { listed, warnings }| report(app, listed.added(), &warnings),
                );
            },
        );
    });
    app.open(form.introduced(tr!("sources.folder_introduction")));
}

fn report(app: &mut App, summary: String, warnings: &[String]) {
    let Some((first, others)) = warnings.split_first() else { return app.show_toast(summary) };
    let more = if others.is_empty() { String::new() } else { tr!("sources.more_warnings", count = others.len()) };
    app.notify(format!("{summary}{more}\n{first}"), false);
}

pub fn list(app: &mut App) {
    app.work_first(search::sources, |app, sources| match sources {
        Ok(sources) => {
            let search = move |app: &App, query: &str| picks(app, &sources, query);
            app.open(Picker::new(app, tr!("sources.title"), tr!("sources.placeholder"), search));
        }
        Err(error) => app.show_error(&error),
    });
}

fn picks(app: &App, sources: &[ListedSource], query: &str) -> Vec<Pick> {
    let fits = |words: &str| text::fold(words).contains(&text::fold(query));
    let source = |listed: &ListedSource| {
        let chosen = listed.clone();
        let pick = Pick::new(listed.source.name.clone(), move |app| offer_removal(app, chosen));
        pick.detail(listed.origin()).aside(listed.size())
    };
    let ways_to_add = [Action::AddFolder, Action::ImportArchive].into_iter().filter(|it| fits(&it.description()));
    let ways_to_add = ways_to_add.map(|it| Pick::new(format!("+ {}", it.description()), move |app| app.perform(it)));
    let report = app.import_report.iter().filter(|_| fits(&tr!("archive.last_report")));
    let report =
        report.map(|it| Pick::new(tr!("archive.last_report"), archives::show_report).aside(it.channel.clone()));
    let sources = sources.iter().filter(|it| fits(&it.source.name) || fits(&it.source.path)).map(source);
    report.chain(sources).chain(ways_to_add).collect()
}

fn offer_removal(app: &mut App, listed: ListedSource) {
    let cost = listed.cost_of_removal();
    let source = listed.source;
    let question = tr!("sources.remove_question", name = source.name);
    let done = tr!("sources.removed", name = source.name);
    let remove = |app: &mut App| {
        app.with_progress(
            move |cx, progress| search::remove_source(cx, &source, progress),
            |app, ()| app.show_toast(done),
        );
    };
    let dialog = Choice::new(question, move |width, theme| wrapped(&cost, width, theme.text));
    app.open(dialog.or(tr!("dialog.cancel_button")).button(tr!("sources.remove"), None, remove));
}
