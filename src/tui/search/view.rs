//! Drawing the search: the query, its filters, and the hits under their tiers or the account of a miss.

use std::ops::Range;

use chrono::{Local, NaiveDate};
use ratatui::layout::Rect;
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};

use super::filters::FILTERS;
use super::keys::{FIRST_FILTER_PART, FIRST_ROW_PART, QUERY_PART};
use super::{Row, Search};
use crate::search::rules::{Hit, SearchResults};
use crate::text;
use crate::time::Time;
use crate::tui::app::App;
use crate::tui::canvas::{
    Canvas, cells, fitted, row, span, spread, take_bottom, take_left, take_top, width_of, wrapped,
};
use crate::tui::dialog::Tone;
use crate::tui::theme::Theme;

const WIDTH: u16 = 92;
const HEIGHT: u16 = 26;
/// Less than this beside the dialog would show only slivers of words, so the dialog takes it.
const NARROWEST_MARGINS: u16 = 20;
const MAX_QUERY_ROWS: u16 = 2;
const EXCERPT_ROWS: usize = 2;

/// A line of the list, and the row that it is part of.
type ListLine = (Line<'static>, Option<usize>);

pub fn draw(search: &Search, canvas: &mut Canvas, app: &App) {
    let theme = canvas.theme;
    let room = canvas.dialog_width(u16::MAX);
    let width = if room < WIDTH + NARROWEST_MARGINS { room } else { WIDTH };
    let height = if width == room { u16::MAX } else { HEIGHT };
    let title = tr!(if search.about.is_some() { key!("search.context_title") } else { key!("search.title") });
    // The size never depends on the hits, so nothing jumps while the user types.
    let mut area = canvas.overlay(&title, width, height.min(canvas.area().height.saturating_sub(4)));
    let mut prompt = take_top(&mut area, search.query.height(width.saturating_sub(2)).min(MAX_QUERY_ROWS));
    canvas.dialog_part(prompt, QUERY_PART);
    canvas.line(take_left(&mut prompt, 2), &span("›", theme.accent).into());
    canvas.field(prompt, &search.query, &tr!("search.placeholder"), search.filter.is_none());
    draw_filters(search, canvas, take_top(&mut area, 1));
    let rule = take_top(&mut area, 1);
    canvas.line(rule, &span("─".repeat(width.into()), theme.border).into());
    // After a miss, the offers come before the weak hits.
    let offers = search.rows().len() - search.hits().len();
    if search.chosen_hit().is_some() {
        let place = tr!("search.place", number = search.chosen - offers + 1, count = search.hits().len());
        canvas.label(rule, span(place, theme.muted).into(), true);
    }
    if let Some(results) = search.results().filter(|results| results.unindexed > 0) {
        let note = span(format!("◌ {}", tr!("search.indexing", count = results.unindexed)), theme.warning);
        canvas.line(take_bottom(&mut area, 1), &fitted(note, width));
    }
    let lines = match &search.answer {
        None if search.is_answered() => return canvas.centre(area, &welcome(search, width, theme)),
        None => return canvas.centre(area, &[span(tr!("search.searching"), theme.muted).into()]),
        Some(Err(error)) => return canvas.lines(area, &Tone::Warning.lines(&error.to_string(), width, theme)),
        Some(Ok(results)) => {
            let miss = if search.has_close_hit() { Vec::new() } else { no_results(search, results, width, theme) };
            [miss, hits(search, offers, width, app.now.local.date_naive(), theme)].concat()
        }
    };
    draw_list(search, canvas, area, &lines);
}

fn draw_filters(search: &Search, canvas: &mut Canvas, mut area: Rect) {
    let theme = canvas.theme;
    take_left(&mut area, 1);
    let share = (area.width / cells(FILTERS.len())).saturating_sub(1);
    for (index, filter) in FILTERS.into_iter().enumerate() {
        let is_focused = search.filter == Some(index);
        let (words, style) = match search.filters.value(filter) {
            Some(value) => (format!("{}{value}", filter.name()), theme.accent.patch(theme.strong)),
            None => (filter.anything(), theme.muted),
        };
        let words = text::inert_line(&words);
        let words = text::cut(&words, share.saturating_sub(4).into());
        let chip = format!("{}{words} ▾ ", if is_focused { "›" } else { " " });
        let chip = Line::from(span(chip, if is_focused { theme.badge } else { style }));
        let place = take_left(&mut area, width_of(&chip) + 1);
        canvas.line(place, &chip);
        canvas.dialog_part(place, FIRST_FILTER_PART + index);
    }
}

/// Scrolls as little as shows the chosen row, with the heading above it.
fn draw_list(search: &Search, canvas: &mut Canvas, area: Rect, lines: &[ListLine]) {
    let height = usize::from(area.height);
    let is_chosen = |line: &ListLine| line.1 == Some(search.chosen);
    let first = lines.iter().position(is_chosen).unwrap_or(0);
    let end = lines.iter().rposition(is_chosen).map_or(0, |last| last + 1);
    let start = lines[..first].iter().rposition(|line| line.1.is_some()).map_or(0, |last| last + 2).min(first);
    let top = search.top.get().min(start).min(lines.len().saturating_sub(height));
    let top = top.max(end.saturating_sub(height)).min(first);
    search.top.set(top);
    for (offset, (line, part)) in (0..area.height).zip(lines.iter().skip(top)) {
        canvas.line(row(area, offset), line);
        if let Some(part) = part {
            canvas.dialog_part(row(area, offset), FIRST_ROW_PART + part);
        }
    }
}

fn tier_name(search: &Search, tier: u8) -> String {
    match (tier, search.filters.person().or(search.with.as_ref())) {
        (1, Some(person)) => tr!("search.with_person", name = person.name()),
        (1 | 2, None) => tr!("search.conversations"),
        (2, _) => tr!("search.other_conversations"),
        _ => tr!("search.notes"),
    }
}

fn welcome(search: &Search, width: u16, theme: &Theme) -> Vec<Line<'static>> {
    let mut tiers: Vec<_> = (1..=3).map(|tier| tier_name(search, tier)).collect();
    tiers.dedup();
    let mut lines = wrapped(&tiers.join("  ›  "), width, theme.text);
    lines.push(Line::default());
    lines.extend(wrapped(&tr!("search.welcome"), width, theme.muted));
    lines
}

/// `first_row` is the number of the first hit's row.
fn hits(search: &Search, first_row: usize, width: u16, today: NaiveDate, theme: &Theme) -> Vec<ListLine> {
    let mut lines = Vec::<ListLine>::new();
    // The weak hits of all tiers share a heading.
    let tier_of = |hit: &Hit| (!hit.is_weak).then_some(hit.tier);
    let mut tier = Some(0);
    for (index, hit) in (first_row..).zip(search.hits()) {
        if index > 0 {
            lines.push(ListLine::default());
        }
        if std::mem::replace(&mut tier, tier_of(hit)) != tier_of(hit) {
            let count = search.hits().iter().filter(|other| tier_of(other) == tier).count();
            let name = tier.map_or_else(|| tr!("search.weak"), |tier| tier_name(search, tier));
            lines.push((fitted(vec![span(name, theme.strong), span(format!(" · {count}"), theme.muted)], width), None));
        }
        let is_chosen = index == search.chosen;
        let room = width.saturating_sub(2).max(1);
        let source = span(&hit.source, if is_chosen { theme.accent.patch(theme.selection) } else { theme.accent });
        let at = span(hit.at.map(|at| time_label(at, today)).unwrap_or_default(), theme.muted);
        for mut line in [spread(source, at, room)].into_iter().chain(excerpt(hit, room, theme)) {
            line.spans.splice(0..0, [theme.pointer(is_chosen), " ".into()]);
            lines.push((line, Some(index)));
        }
    }
    lines
}

/// The rows of the excerpt that hold its first match.
fn excerpt(hit: &Hit, width: u16, theme: &Theme) -> Vec<Line<'static>> {
    // An ellipsis may go on either end.
    let (rows, first_marked) = marked(&hit.excerpt, &hit.marks, width.saturating_sub(1), theme);
    let skipped = first_marked.min(rows.len().saturating_sub(EXCERPT_ROWS));
    let goes_on = rows.len() > skipped + EXCERPT_ROWS;
    let mut rows: Vec<_> = rows.into_iter().skip(skipped).take(EXCERPT_ROWS).collect();
    if let Some(first) = rows.first_mut()
        && skipped > 0
    {
        first.spans.insert(0, span("…", theme.muted));
    }
    if let Some(last) = rows.last_mut()
        && goes_on
    {
        last.push_span(span("…", theme.muted));
    }
    rows
}

/// Anyone's text, wrapped, with the marked bytes bold and underlined. Also the row of the first mark.
pub fn marked(words: &str, marks: &[Range<usize>], width: u16, theme: &Theme) -> (Vec<Line<'static>>, usize) {
    // Making text inert changes its length, so each cluster takes its mark along.
    let mut safe = String::new();
    let mut is_marked = Vec::new();
    for cluster in text::clusters(words) {
        safe.push_str(&text::inert(cluster.text));
        is_marked.resize(safe.len(), marks.iter().any(|mark| mark.contains(&cluster.offset)));
    }
    let lit = theme.warning.add_modifier(Modifier::BOLD | Modifier::UNDERLINED);
    let mut lines = Vec::new();
    let mut first_marked = None;
    let mut start = 0;
    for row in text::wrap(&safe, width.max(1).into()) {
        let mut spans: Vec<Span> = Vec::new();
        for cluster in text::clusters(row.trim_end()) {
            let is_lit = is_marked.get(start + cluster.offset) == Some(&true);
            first_marked = first_marked.or(is_lit.then_some(lines.len()));
            let style = if is_lit { lit } else { theme.text };
            match spans.last_mut().filter(|last| last.style == style) {
                Some(last) => last.content.to_mut().push_str(cluster.text),
                None => spans.push(Span::styled(cluster.text.to_owned(), style)),
            }
        }
        lines.push(Line::from(spans));
        start += row.len();
        start += usize::from(safe.as_bytes().get(start) == Some(&b'\n'));
    }
    (lines, first_marked.unwrap_or(0))
}

pub fn time_label(at: Time, today: NaiveDate) -> String {
    let at = at.with_timezone(&Local);
    format!("{} {}", text::dates::day(at.date_naive(), today), at.format("%H:%M"))
}

fn no_results(search: &Search, results: &SearchResults, width: u16, theme: &Theme) -> Vec<ListLine> {
    let headline = tr!(match (results.hits.is_empty(), search.filters.any()) {
        (false, _) => key!("recall.only_weak"),
        (true, true) => key!("search.nothing_filtered"),
        (true, false) => key!("search.nothing"),
    });
    let mut lines = vec![Line::default()];
    lines.extend(wrapped(&headline, width, theme.strong));
    lines.extend(results.searched.iter().flat_map(|place| Tone::Aside.lines(&place.to_string(), width, theme)));
    lines.push(Line::default());
    let mut lines: Vec<ListLine> = lines.into_iter().map(|line| (line, None)).collect();
    for (index, offer) in search.rows().iter().enumerate() {
        let (label, detail) = match (offer, &search.with) {
            (Row::Hit(_), _) => break,
            (Row::Ask, Some(person)) => (tr!("search.ask", name = person.name()), tr!("search.ask_detail")),
            _ => (tr!("search.unfilter"), String::new()),
        };
        let is_chosen = index == search.chosen;
        let label = span(label, if is_chosen { theme.accent.patch(theme.selection) } else { theme.accent });
        let line = vec![theme.pointer(is_chosen), " ".into(), label, "  ".into(), span(detail, theme.muted)];
        lines.push((fitted(line, width), Some(index)));
    }
    lines
}
