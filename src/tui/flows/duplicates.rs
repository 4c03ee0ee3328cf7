//! The merge dialog.

use std::sync::Arc;

use ratatui::text::Line;

use super::certain_duplicates;
use crate::contacts::MergeGroup;
use crate::error::Result;
use crate::i18n::Key;
use crate::profile::duplicates::{Duplicate, Evidence, Side};
use crate::profile::roster::Contact;
use crate::profile::{Context, Person};
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::canvas::{cells, span, wrapped};
use crate::tui::dialog::Choice;
use crate::tui::review::{Kind, Review};
use crate::tui::theme::Theme;
use crate::{contacts, text};

pub(super) const WIDTH: u16 = 74;

pub fn reviews(cx: &Context) -> Result<Vec<Review>> {
    let all = contacts::duplicates(cx);
    let certain = all.iter().filter(|duplicate| duplicate.is_certain()).count();
    let review = |(index, duplicate): (usize, &Duplicate)| {
        let [one, other] = duplicate.key();
        let all = all.clone();
        Review::new(Kind::Duplicate, format!("{one} {other}"), move |app| Question::of(&all[index], certain).ask(app))
    };
    Ok(all.iter().enumerate().map(review).collect())
}

/// The first of the pair is the one that is kept.
pub fn ask(app: &mut App, duplicate: Duplicate) {
    Question::of(&duplicate, 0).ask(app);
}

#[derive(Clone)]
struct Question {
    pair: [Arc<Contact>; 2],
    evidence: Vec<Evidence>,
    /// How many certain pairs wait in the queue.
    certain: usize,
    /// Whether it is asked again because one of the two has changed.
    is_repeated: bool,
}

impl Question {
    fn of(duplicate: &Duplicate, certain: usize) -> Self {
        Self { pair: duplicate.pair.clone(), evidence: duplicate.evidence(), certain, is_repeated: false }
    }

    fn ask(self, app: &mut App) {
        let [keep, drop] = self.pair.clone();
        let apart = tr!("merge.told_apart", one = Person::of(&keep).name(), other = Person::of(&drop).name());
        let swapped = Self { pair: [drop.clone(), keep.clone()], ..self.clone() };
        let shown = self.clone();
        let has_several_certain = self.certain > 1;
        let mut dialog = Choice::new(tr!("merge.title"), move |width, theme| shown.lines(width, theme))
            .wide(WIDTH)
            .button(tr!("merge.merge"), Some('m'), move |app| self.merge(app))
            .button(tr!("merge.not_the_same"), Some('n'), move |app| {
                app.answer_undoably(move |cx| contacts::tell_apart(cx, &keep.id, &drop.id).map(|()| apart));
            })
            .button(tr!("merge.swap"), Some('s'), move |app| swapped.ask(app));
        if has_several_certain {
            dialog = dialog.button_over(tr!("certain.button"), Some('c'), certain_duplicates::preview);
        }
        app.open(dialog.button(tr!("review.later"), Some('l'), App::leave_queue));
    }

    fn lines(&self, width: u16, theme: &Theme) -> Vec<Line<'static>> {
        let [keep, drop] = &self.pair;
        let mut lines = Vec::new();
        if self.is_repeated {
            lines.extend(wrapped(&tr!("merge.changed"), width, theme.warning));
        }
        for Evidence { side, words } in &self.evidence {
            let (mark, style) = if *side == Side::For { ("+ ", theme.success) } else { ("− ", theme.warning) };
            for (index, mut line) in wrapped(words, width.saturating_sub(2), style).into_iter().enumerate() {
                line.spans.insert(0, span(if index == 0 { mark } else { "  " }, style));
                lines.push(line);
            }
        }
        lines.push(Line::default());
        lines.extend(table(&[Contact::clone(keep), Contact::clone(drop), keep.merged_with(drop)], width, theme));
        lines.push(Line::default());
        lines.extend(wrapped(&tr!("merge.promise"), width, theme.muted));
        lines
    }

    /// Merges the two as they were shown, and otherwise shows them again.
    fn merge(self, app: &mut App) {
        let [keep, drop] = self.pair;
        let certain = self.certain;
        let done = tr!("merge.done", keep = Person::of(&keep).name(), drop = Person::of(&drop).name());
        let work = move |cx: &Context| {
            let ids = [keep.id.clone(), drop.id.clone()];
            let report = contacts::merge_all(cx, &[MergeGroup { keep, drop: vec![drop] }])?;
            if report.skipped.is_empty() {
                return Ok(MergeOutcome::Done(report.merged));
            }
            let [keep, drop] = ids.map(|id| contacts::details(cx, &id));
            Ok(MergeOutcome::Changed(Duplicate::by_choice([keep?.contact, drop?.contact])))
        };
        // While they are two, so that each draft is stored under its own address.
        app.save_drafts();
        app.work_first(work, move |app, outcome| match outcome {
            Ok(MergeOutcome::Done(merged)) => after_merging(app, merged, done),
            Ok(MergeOutcome::Changed(pair)) => Self { is_repeated: true, ..Self::of(&pair, certain) }.ask(app),
            Err(error) => app.show_error(&error),
        });
    }
}

enum MergeOutcome {
    Done(Vec<MergeGroup>),
    /// The two as they are now.
    Changed(Duplicate),
}

/// An open conversation with one of them becomes that of the merged person, with the drafts of both.
pub(super) fn after_merging(app: &mut App, merged: Vec<MergeGroup>, done: String) {
    app.note_undoable_answer();
    let open = app.person().and_then(|person| person.contact);
    let has_open = |group: &&MergeGroup| group.members().any(|it| open.as_ref().is_some_and(|open| open.id == it.id));
    let kept = merged.iter().find(has_open).map(|group| group.keep.id.clone());
    let was_dropped = open.map(|open| open.id.clone()) != kept;
    app.reload_chats_first(move |app| {
        if let Some(contact) = kept.and_then(|id| app.roster().get(&id).cloned()) {
            if was_dropped {
                app.show_chat(Person::of(&contact));
            }
            app.restore_drafts();
        }
        app.show_toast(format!("{done} · {}", tr!("undo.offer", key = app.key_name(Action::Undo))));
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
    let Some(keep) = super::contact_page::current(app) else { return };
    super::people::pick(app, tr!("merge.pick", name = Person::of(&keep).name()), move |app, other: Person| match other
        .contact
        .filter(|other| other.id != keep.id)
    {
        Some(other) => ask(app, Duplicate::by_choice([keep.clone(), other])),
        None => app.notify(tr!("merge.same_contact"), true),
    });
}
