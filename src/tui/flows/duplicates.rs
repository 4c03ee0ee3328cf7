//! The merge dialog, and undo.

use std::sync::Arc;

use ratatui::text::Line;

use crate::error::Result;
use crate::i18n::Key;
use crate::profile::duplicates::Duplicate;
use crate::profile::roster::Contact;
use crate::profile::{Context, Person};
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::canvas::{cells, span, wrapped};
use crate::tui::dialog::Choice;
use crate::tui::review::Review;
use crate::tui::theme::Theme;
use crate::{contacts, text};

const WIDTH: u16 = 72;
/// The badge has no use for more, and the rest move up as these are settled.
const MAX_LISTED: usize = 500;

pub fn reviews(cx: &Context) -> Result<Vec<Review>> {
    let review = |duplicate: &Duplicate| {
        let [one, other] = duplicate.key();
        let duplicate = duplicate.clone();
        Review::new("duplicate", format!("{one} {other}"), move |app| ask(app, duplicate.clone()))
            .asked_once_per_start()
    };
    Ok(contacts::duplicates(cx).iter().take(MAX_LISTED).map(review).collect())
}

/// The first of the pair is the one that is kept.
pub fn ask(app: &mut App, duplicate: Duplicate) {
    ask_about(app, duplicate.pair.clone(), duplicate.reason());
}

fn ask_about(app: &mut App, [keep, drop]: [Arc<Contact>; 2], reason: String) {
    let columns = [(*keep).clone(), (*drop).clone(), keep.merged_with(&drop)];
    let apart = tr!("merge.told_apart", one = Person::of(&keep).name(), other = Person::of(&drop).name());
    let shown = [keep.clone(), drop.clone()];
    let swap = {
        let swapped = [drop.clone(), keep.clone()];
        let reason = reason.clone();
        move |app: &mut App| ask_about(app, swapped, reason)
    };
    let dialog = Choice::new(tr!("merge.title"), move |width, theme| {
        let promise = wrapped(&tr!("merge.promise"), width, theme.muted);
        [
            wrapped(&reason, width, theme.warning),
            vec![Line::default()],
            table(&columns, width, theme),
            vec![Line::default()],
            promise,
        ]
        .concat()
    });
    let dialog = dialog.wide(WIDTH).button(tr!("merge.merge"), Some('m'), move |app| merge(app, shown));
    let dialog = dialog.button(tr!("merge.not_the_same"), Some('n'), move |app| {
        app.work(move |cx| contacts::tell_apart(cx, &keep.id, &drop.id), move |app, ()| app.show_toast(apart));
    });
    app.open(dialog.button(tr!("merge.swap"), Some('s'), swap).button(tr!("review.later"), Some('l'), |_| ()));
}

enum MergeOutcome {
    Done(Arc<Contact>),
    /// The two as they are now.
    Changed([Arc<Contact>; 2]),
}

/// Merges the two as they were shown, and otherwise shows them again.
fn merge(app: &mut App, [keep, drop]: [Arc<Contact>; 2]) {
    let done = tr!("merge.done", keep = Person::of(&keep).name(), drop = Person::of(&drop).name());
    let is_dropped_open = app.person().and_then(|person| person.contact).is_some_and(|open| open.id == drop.id);
    let work = move |cx: &Context| {
        let current = [contacts::details(cx, &keep.id)?.contact, contacts::details(cx, &drop.id)?.contact];
        let comparable =
            |contact: &Contact| Contact { last_contact_at: None, distinct_from: Vec::new(), ..contact.clone() };
        if comparable(&current[0]) != comparable(&keep) || comparable(&current[1]) != comparable(&drop) {
            return Ok(MergeOutcome::Changed(current));
        }
        contacts::merge(cx, &keep.id, &drop.id).map(MergeOutcome::Done)
    };
    // While they are two, so that each draft is stored under its own address.
    app.save_drafts();
    app.work_first(work, move |app, outcome| match outcome {
        Ok(MergeOutcome::Done(merged)) => app.reload_chats_first(move |app| {
            if is_dropped_open {
                app.show_chat(Person::of(&merged));
            }
            if app.person().and_then(|person| person.contact).is_some_and(|open| open.id == merged.id) {
                app.restore_drafts();
            }
            app.show_toast(format!("{done} · {}", tr!("undo.offer", key = app.key_name(Action::Undo))));
        }),
        Ok(MergeOutcome::Changed(pair)) => ask_about(app, pair, tr!("merge.changed")),
        Err(error) => app.show_error(&error),
    });
}

/// The two people and the result, side by side. A row that all three leave empty is left out.
fn table(columns: &[Contact; 3], width: u16, theme: &Theme) -> Vec<Line<'static>> {
    type Field = fn(&Contact) -> String;
    let fields: [(Key, Field); 7] = [
        (key!("profile.name"), |contact| contact.name.clone()),
        (key!("merge.aliases"), |contact| contact.aliases.join(", ")),
        (key!("profile.address"), |contact| contact.open_ids.iter().map(|it| it.short()).collect::<Vec<_>>().join(" ")),
        (key!("contact.tags"), |contact| contact.tags.join(", ")),
        (key!("merge.phones"), |contact| contact.phones.join("\n")),
        (key!("merge.emails"), |contact| contact.emails.join("\n")),
        (key!("merge.notes"), |contact| text::cut(&contact.notes, 120).into_owned()),
    ];
    let margin = fields.iter().map(|(label, _)| text::width(&tr!(*label))).max().unwrap_or(0) + 1;
    let column = (usize::from(width).saturating_sub(margin) / 3).saturating_sub(2).max(2);
    let row = |label: String, texts: [String; 3], styles: [_; 3]| {
        let cells = texts.map(|words| wrapped(&words, cells(column), theme.text));
        let line = |index: usize| {
            let mut line = Line::from(span(text::pad(if index == 0 { &label } else { "" }, margin), theme.muted));
            for (rows, style) in cells.iter().zip(styles) {
                let words = rows.get(index).map(ToString::to_string).unwrap_or_default();
                line.extend([span("│ ", theme.border), span(text::pad(&words, column), style)]);
            }
            line
        };
        (0..cells.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect::<Vec<_>>()
    };
    let mut lines = row(
        String::new(),
        [key!("merge.kept"), key!("merge.dropped"), key!("merge.result")].map(|key| tr!(key)),
        [theme.muted; 3],
    );
    for (index, (label, field)) in fields.into_iter().enumerate() {
        let texts = columns.each_ref().map(field);
        let style = if index == 0 { theme.strong } else { theme.text };
        if texts.iter().any(|words| !words.is_empty()) {
            lines.extend(row(tr!(label), texts, [style, style, style.patch(theme.success)]));
        }
    }
    lines
}

/// Merges the open conversation's contact with one that the user picks.
pub fn merge_with(app: &mut App) {
    let Some(keep) = app.person().and_then(|person| person.contact) else { return };
    super::people::pick(app, tr!("merge.pick", name = Person::of(&keep).name()), move |app, other: Person| match other
        .contact
        .filter(|other| other.id != keep.id)
    {
        Some(other) => ask(app, Duplicate::by_choice([keep.clone(), other])),
        None => app.notify(tr!("merge.same_contact"), true),
    });
}

pub fn undo(app: &mut App) {
    app.save_drafts();
    let addresses = |app: &App| app.person().map(|person| person.addresses);
    let before = addresses(app);
    app.work_first(
        |cx| cx.undo(),
        move |app, undone| match undone {
            Ok(undone) => app.reload_chats_first(move |app| {
                if addresses(app) != before {
                    app.restore_drafts();
                }
                app.show_toast(undone.to_string());
            }),
            Err(error) => app.show_error(&error),
        },
    );
}
