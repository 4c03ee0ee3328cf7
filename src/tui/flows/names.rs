//! Reviewing a name that keeps coming up.

use std::sync::Arc;

use ratatui::text::{Line, Span};

use crate::contacts::PendingName;
use crate::error::Result;
use crate::language::names;
use crate::messaging::Party;
use crate::profile::roster::Contact;
use crate::profile::{Context, Person};
use crate::tui::app::App;
use crate::tui::canvas::wrapped;
use crate::tui::chats::distinguishing_details;
use crate::tui::dialog::{Choice, Pick, Picker};
use crate::tui::review::{Kind, Review};
use crate::tui::theme::Theme;
use crate::{contacts, text};

/// Another program's names and quotes may be of any length.
const MAX_CELLS: usize = 160;
const MAX_TITLE_CELLS: usize = 24;
const MAX_OFFERED: usize = 50;

pub fn reviews(cx: &Context) -> Result<Vec<Review>> {
    let pending = if contacts::is_discovering_names(cx) { contacts::pending_names(cx)? } else { Vec::new() };
    let review = |it: PendingName| Review::new(Kind::Name, it.name.clone(), move |app| open(app, it.clone()));
    Ok(pending.into_iter().map(review).collect())
}

fn open(app: &mut App, pending: PendingName) {
    app.work_first(
        move |cx| Ok((contacts::likely_meant(cx, &pending.name), pending)),
        |app, loaded| match loaded {
            Ok((likely, pending)) => ask(app, pending, likely),
            Err(error) => app.show_error(&error),
        },
    );
}

/// `likely` are the contacts whom the name may mean.
fn ask(app: &mut App, pending: PendingName, likely: Vec<Arc<Contact>>) {
    let to_add = pending.name.clone();
    let to_alias = pending.name.clone();
    let to_ignore = pending.name.clone();
    let likely_names: Vec<_> = likely.iter().map(|contact| Person::of(contact).name()).collect();
    let add = move |app: &mut App| {
        app.answer_undoably(move |cx| Ok(tr!("names.added", name = contacts::approve_name(cx, &to_add)?.name)));
    };
    let ignore = move |app: &mut App| {
        app.answer_undoably(move |cx| Ok(tr!("names.ignored", name = contacts::reject_name(cx, &to_ignore)?)));
    };
    let dialog = Choice::new(tr!("names.title"), move |width, theme| evidence(&pending, &likely_names, width, theme))
        .wide(super::duplicates::WIDTH)
        .button(tr!("names.add"), Some('a'), add)
        .button_over(tr!("alias.button"), Some('s'), move |app| pick_owner(app, &to_alias, likely.clone()))
        .button(tr!("names.ignore"), Some('i'), ignore)
        .button(tr!("review.later"), Some('l'), App::leave_queue);
    app.open(dialog);
}

/// Asks whose other name it is. Those whom it may mean come first.
fn pick_owner(app: &mut App, name: &str, likely: Vec<Arc<Contact>>) {
    let title = tr!("alias.title", name = text::cut(name, MAX_TITLE_CELLS));
    let name = name.to_owned();
    let search = move |app: &App, query: &str| {
        let roster = app.roster();
        let found: Vec<_> = if query.is_empty() {
            let others = roster.contacts().filter(|contact| likely.iter().all(|it| it.id != contact.id));
            likely.iter().chain(others).take(MAX_OFFERED).cloned().collect()
        } else {
            app.chats.index.search(query).map(|(_, contact)| contact.clone()).take(MAX_OFFERED).collect()
        };
        found.iter().map(|contact| alias_pick(&name, contact)).collect()
    };
    app.open(Picker::new(app, title, tr!("people.placeholder"), search));
}

fn alias_pick(name: &str, contact: &Arc<Contact>) -> Pick {
    let person = Person::of(contact);
    let done = tr!("names.aliased", alias = name, name = person.name());
    let name = name.to_owned();
    let id = contact.id.clone();
    let pick = Pick::new(person.name(), move |app| {
        app.dialogs.clear();
        app.answer_undoably(move |cx| contacts::alias_name(cx, &name, &id).map(|_| done));
    });
    pick.detail(distinguishing_details(Party::Person(person)))
}

fn evidence(pending: &PendingName, likely: &[String], width: u16, theme: &Theme) -> Vec<Line<'static>> {
    let shown = |words: &str| text::cut(&text::inert_line(words), MAX_CELLS).to_string();
    let name = shown(&pending.name);
    let mut lines = wrapped(&tr!("names.mentions", name = name, count = pending.count), width, theme.strong);
    if !likely.is_empty() {
        let names = likely.join(&tr!("attention.between_names"));
        lines.extend(wrapped(&tr!("alias.may_be", names = names), width, theme.muted));
    }
    let styled = |(piece, is_name): (&str, bool)| {
        Span::styled(piece.to_owned(), if is_name { theme.accent.patch(theme.strong) } else { theme.text })
    };
    for quote in pending.quotes.iter().map(|quote| shown(quote)) {
        lines.push(Line::default());
        for row in text::wrap(&quote, width.saturating_sub(2).into()) {
            let pieces = names::pieces(row.trim_end(), &name).into_iter().map(styled);
            lines.push([Span::styled("▎ ", theme.muted)].into_iter().chain(pieces).collect());
        }
    }
    lines
}
