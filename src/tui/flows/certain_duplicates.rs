//! Merging all certain duplicates at once, after a preview.

use ratatui::text::Line;

use super::duplicates;
use crate::contacts;
use crate::contacts::{MergeGroup, MergeReport};
use crate::tui::app::App;
use crate::tui::canvas::{fitted, span, wrapped};
use crate::tui::dialog::Choice;
use crate::tui::theme::Theme;

pub fn preview(app: &mut App) {
    app.work_first(
        |cx| Ok(contacts::certain_merges(cx)),
        |app, plan| match plan {
            Ok(plan) if plan.is_empty() => app.notify(tr!("certain.none"), false),
            Ok(plan) => ask(app, plan),
            Err(error) => app.show_error(&error),
        },
    );
}

fn count_contacts(groups: &[MergeGroup]) -> usize {
    groups.iter().map(|group| 1 + group.drop.len()).sum()
}

fn ask(app: &mut App, plan: Vec<MergeGroup>) {
    let summary = tr!("certain.summary", contacts = count_contacts(&plan), people = plan.len());
    let shown = plan.clone();
    let dialog = Choice::new(tr!("certain.title"), move |width, theme| {
        let mut lines = wrapped(&summary, width, theme.accent);
        lines.push(Line::default());
        lines.extend(shown.iter().map(|group| fitted(line(group, theme), width)));
        lines
    });
    let dialog = dialog.wide(duplicates::WIDTH).button(tr!("certain.merge"), None, move |app| merge(app, plan));
    app.open(dialog.or(tr!("dialog.cancel_button")));
}

fn line(group: &MergeGroup, theme: &Theme) -> Line<'static> {
    let dropped: Vec<_> = group.drop.iter().map(|contact| contact.name.as_str()).collect();
    let result = group.result();
    let details = [result.phones, result.emails].concat().join(", ");
    Line::from(vec![
        span(&group.keep.name, theme.strong),
        span(format!(" ← {}", dropped.join(", ")), theme.text),
        span(format!("  {details}"), theme.muted),
    ])
}

fn merge(app: &mut App, plan: Vec<MergeGroup>) {
    // The pair from which this was opened may be among them.
    app.dialogs.clear();
    app.save_drafts();
    app.work_first(
        move |cx| contacts::merge_all(cx, &plan),
        |app, report| match report {
            Ok(report) => tell(app, report),
            Err(error) => app.show_error(&error),
        },
    );
}

fn tell(app: &mut App, MergeReport { merged, skipped }: MergeReport) {
    if !skipped.is_empty() {
        let names: Vec<_> = skipped.iter().map(|group| group.keep.name.as_str()).collect();
        app.notify(tr!("certain.changed", names = names.join(", ")), false);
    }
    if !merged.is_empty() {
        let done = tr!("certain.done", contacts = count_contacts(&merged), people = merged.len());
        duplicates::after_merging(app, merged, done);
    }
}
