//! Reviewing a name that keeps coming up.

use ratatui::text::{Line, Span};

use crate::contacts::PendingName;
use crate::error::Result;
use crate::language::names;
use crate::profile::Context;
use crate::tui::app::App;
use crate::tui::canvas::wrapped;
use crate::tui::dialog::Choice;
use crate::tui::review::{Kind, Review};
use crate::tui::theme::Theme;
use crate::{contacts, text};

/// Another program's names and quotes may be of any length.
const MAX_CELLS: usize = 160;

pub fn reviews(cx: &Context) -> Result<Vec<Review>> {
    let pending = if contacts::is_discovering_names(cx) { contacts::pending_names(cx)? } else { Vec::new() };
    let review = |it: PendingName| Review::new(Kind::Name, it.name.clone(), move |app| ask(app, it.clone()));
    Ok(pending.into_iter().map(review).collect())
}

fn ask(app: &mut App, pending: PendingName) {
    let to_add = pending.name.clone();
    let to_ignore = pending.name.clone();
    let add = move |app: &mut App| {
        app.answer_undoably(move |cx| Ok(tr!("names.added", name = contacts::approve_name(cx, &to_add)?.name)));
    };
    let ignore = move |app: &mut App| {
        app.answer_undoably(move |cx| Ok(tr!("names.ignored", name = contacts::reject_name(cx, &to_ignore)?)));
    };
    let dialog = Choice::new(tr!("names.title"), move |width, theme| evidence(&pending, width, theme))
        .wide(66)
        .button(tr!("names.add"), Some('a'), add)
        .button(tr!("names.ignore"), Some('i'), ignore)
        .button(tr!("review.later"), Some('l'), |_| ());
    app.open(dialog);
}

fn evidence(pending: &PendingName, width: u16, theme: &Theme) -> Vec<Line<'static>> {
    let shown = |words: &str| text::cut(&text::inert_line(words), MAX_CELLS).to_string();
    let name = shown(&pending.name);
    let mut lines = wrapped(&tr!("names.mentions", name = name, count = pending.count), width, theme.strong);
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
