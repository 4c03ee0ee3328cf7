//! Drawing the Directory view. It only reads.

use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use crate::oceanbus::directory::Entry;
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::canvas::{Canvas, cells, fitted, span, spread, take_bottom, take_left, take_top, wrapped};

const ROWS_OF_AN_ENTRY: u16 = 2;
const LOWEST_FOR_MY_LISTING: u16 = 12;
const MAX_ROWS_OF_DETAIL: usize = 4;

pub fn draw(canvas: &mut Canvas, app: &App, mut area: Rect) {
    let theme = canvas.theme;
    let state = &app.directory;
    if area.height >= LOWEST_FOR_MY_LISTING {
        let inner = canvas.panel(take_bottom(&mut area, 3), span(tr!("yellow_pages.mine"), theme.strong), false);
        let inner = inner.inner(Margin::new(1, 0));
        canvas.line(inner, &fitted(my_listing(app), inner.width));
    }
    let state_now = if state.fetching.is_some() {
        tr!("yellow_pages.fetching")
    } else {
        tr!("yellow_pages.found", count = state.found.len())
    };
    let title = vec![span(tr!("yellow_pages.title"), theme.strong), span(format!(" · {state_now}"), theme.muted)];
    let mut area = canvas.panel(area, title, true);
    let mut prompt = take_top(&mut area, 1);
    canvas.line(take_left(&mut prompt, 2), &span("›", theme.accent).into());
    canvas.field(prompt, &state.query, &tr!("yellow_pages.placeholder"), true);
    let rule = Line::from(span("─".repeat(area.width.into()), theme.border));
    canvas.line(take_top(&mut area, 1), &rule);

    let text_width = area.width.saturating_sub(2);
    if let Some(trouble) = state.failure.as_ref().or(state.fetched.stopped_early.as_ref()) {
        let lines = wrapped(trouble, text_width, theme.warning);
        canvas.lines(take_top(&mut area, cells(lines.len())).inner(Margin::new(1, 0)), &lines);
    } else if state.found.is_empty() && state.fetching.is_none() {
        canvas.centre(area, &wrapped(&tr!("yellow_pages.no_match"), text_width, theme.muted));
    }
    // A description that its row cuts short is shown at more length below the list.
    let mut detail = state.selected().map(|it| wrapped(&it.description, text_width, theme.text)).unwrap_or_default();
    if detail.len() > 1 && area.height >= LOWEST_FOR_MY_LISTING {
        detail.truncate(MAX_ROWS_OF_DETAIL);
        canvas.lines(take_bottom(&mut area, cells(detail.len())).inner(Margin::new(1, 0)), &detail);
        canvas.line(take_bottom(&mut area, 1), &rule);
    }
    let shown = usize::from(area.height / ROWS_OF_AN_ENTRY).max(1);
    for (index, entry) in state.found.iter().enumerate().skip(state.selected / shown * shown).take(shown) {
        let rows = take_top(&mut area, ROWS_OF_AN_ENTRY);
        draw_entry(canvas, app, entry, index == state.selected, rows);
        canvas.on_click(rows, move |app| app.click_entry(index));
    }
}

fn draw_entry(canvas: &mut Canvas, app: &App, entry: &Entry, selected: bool, area: Rect) {
    let theme = canvas.theme;
    let mut tags = entry.own_tags();
    let name = span(tags.next().map_or_else(|| entry.openid.short(), Into::into), theme.strong);
    let tags = span(tags.collect::<Vec<_>>().join(", "), theme.accent);
    let aside = match app.contact_at(&entry.openid) {
        _ if entry.openid == app.identity.openid => span(tr!("yellow_pages.you"), theme.success),
        Some(person) => span(format!("✓ {}", tr!("yellow_pages.saved_as", name = person.name())), theme.success),
        None => span(entry.openid.short(), theme.muted),
    };
    let heading = vec![theme.pointer(selected), " ".into(), name, "  ".into(), tags];
    let description = vec![theme.pointer(selected), "   ".into(), span(&entry.description, theme.muted)];
    canvas.lines(area, &[spread(heading, vec![aside, " ".into()], area.width), fitted(description, area.width)]);
    if selected {
        canvas.buffer.set_style(area, theme.selection);
    }
}

fn my_listing(app: &App) -> Line<'static> {
    let theme = &app.theme;
    match &app.directory.listing {
        _ if app.directory.is_changing => span(tr!("yellow_pages.changing"), theme.muted).into(),
        None => span(tr!("yellow_pages.offer", key = app.key_name(Action::Publish)), theme.muted).into(),
        Some(listing) => Line::from(vec![
            span(&listing.name, theme.strong),
            span(format!("  {}  ", listing.tags.join(", ")), theme.accent),
            span(&listing.description, theme.muted),
        ]),
    }
}
