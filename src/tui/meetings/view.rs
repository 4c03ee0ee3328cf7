//! Drawing the Meetings view. It only reads.

use chrono::Local;
use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use super::week::{Week, monday_of};
use super::{Entry, Group};
use crate::language::when;
use crate::text;
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::canvas::{Canvas, cells, row, span, spread, take_bottom, take_left, wrapped};

const NARROWEST_FOR_THE_WEEK: u16 = 68;
const NARROWEST_FOR_THREE_COLUMNS: u16 = 150;
/// The week's borders, margins and column of hours.
const AROUND_THE_DAYS: u16 = 6;
const FEWEST_ROWS_OF_THE_LIST: u16 = 7;

pub fn draw(canvas: &mut Canvas, app: &App, mut area: Rect) {
    let in_columns = area.width >= NARROWEST_FOR_THREE_COLUMNS;
    let week_width = match area.width {
        NARROWEST_FOR_THE_WEEK.. => (area.width / 2 - AROUND_THE_DAYS) / 7 * 7 + AROUND_THE_DAYS,
        _ => 0,
    };
    let left_width = area.width - week_width;
    let mut list = take_left(&mut area, left_width);
    let rows = list_rows(app, if in_columns { left_width / 2 } else { left_width }.saturating_sub(2));
    match app.meetings.selected() {
        None => draw_first_steps(canvas, app, list),
        Some(entry) if in_columns => {
            draw_list(canvas, app, take_left(&mut list, left_width / 2), &rows);
            draw_rounds(canvas, app, entry, list);
        }
        Some(entry) => {
            let most = (list.height * 9 / 20).max(FEWEST_ROWS_OF_THE_LIST);
            let spare = list.height.saturating_sub((cells(rows.len()) + 2).clamp(FEWEST_ROWS_OF_THE_LIST, most));
            draw_rounds(canvas, app, entry, take_bottom(&mut list, spare));
            draw_list(canvas, app, list, &rows);
        }
    }
    if !area.is_empty() {
        draw_week(canvas, app, area);
    }
}

fn draw_first_steps(canvas: &mut Canvas, app: &App, area: Rect) {
    let theme = canvas.theme;
    let inner = canvas.panel(area, span(tr!("view.meetings"), theme.strong), true).inner(Margin::new(2, 0));
    let mut lines = wrapped(&tr!("agenda.none"), inner.width, theme.strong);
    lines.push(Line::default());
    lines.extend(wrapped(&tr!("agenda.how", key = app.key_name(Action::Palette)), inner.width, theme.muted));
    lines.extend(wrapped(&tr!("agenda.example"), inner.width, theme.accent));
    canvas.centre(inner, &lines);
}

/// The headings and meetings, each meeting with its index.
fn list_rows(app: &App, width: u16) -> Vec<(Line<'static>, Option<usize>)> {
    let theme = &app.theme;
    let state = &app.meetings;
    let mut rows = Vec::new();
    // However long the past is, only a screenful around the selection can show.
    let selected = state.entries.iter().position(|entry| Some(entry.meeting.key) == state.selected).unwrap_or(0);
    let reach = usize::from(app.size.height);
    let mut group = None;
    for (index, entry) in state.entries.iter().enumerate().take(selected + reach).skip(selected.saturating_sub(reach)) {
        if group.replace(entry.group) != Some(entry.group) {
            let heading = tr!(match entry.group {
                Group::ForMe => key!("agenda.for_me"),
                Group::ForThem => key!("agenda.for_them"),
                Group::ComingUp => key!("agenda.coming_up"),
                Group::Past => key!("agenda.past"),
            });
            rows.push((
                span(format!(" {heading} · {}", state.in_group(entry.group).count()), theme.muted).into(),
                None,
            ));
        }
        let (mark, style) = entry.card(app.now.local, &app.theme).mark();
        let meeting = &entry.meeting;
        let time = meeting.time().map(|time| time.with_timezone(&Local).fixed_offset());
        let time = time.map_or_else(|| tr!("card.no_time"), |time| when::show(&time, &app.now.local));
        let clash = span(if entry.clashes.is_empty() { "" } else { "! " }, theme.warning);
        let left = vec![
            theme.pointer(index == selected),
            span(format!("{mark} "), style),
            span(entry.person.name(), theme.text),
        ];
        let when = span(format!("{time} "), if entry.group == Group::Past { theme.muted } else { theme.text });
        rows.push((spread(left, vec![clash, when], width), Some(index)));
    }
    rows
}

fn draw_list(canvas: &mut Canvas, app: &App, area: Rect, rows: &[(Line, Option<usize>)]) {
    let theme = canvas.theme;
    let inner = canvas.panel(area, span(tr!("view.meetings"), theme.strong), true);
    let is_selected = |entry: usize| Some(app.meetings.entries[entry].meeting.key) == app.meetings.selected;
    let selected = rows.iter().position(|(_, entry)| entry.is_some_and(is_selected)).unwrap_or(0);
    let hidden = rows.len().saturating_sub(inner.height.into());
    let first = selected.saturating_sub(usize::from(inner.height / 2)).min(hidden);
    for (index, (line, entry)) in (0..inner.height).zip(rows.iter().skip(first)) {
        canvas.line(row(inner, index), line);
        let Some(entry) = *entry else { continue };
        canvas.on_click(row(inner, index), move |app| app.select_meeting(entry));
        if is_selected(entry) {
            canvas.buffer.set_style(row(inner, index), theme.selection);
        }
    }
    if first < hidden {
        canvas.label(bottom_border(area), span(tr!("dialog.more"), theme.accent).into(), true);
    }
}

fn bottom_border(area: Rect) -> Rect {
    row(area, area.height.saturating_sub(1))
}

fn draw_rounds(canvas: &mut Canvas, app: &App, entry: &Entry, area: Rect) {
    let card = entry.card(app.now.local, &app.theme);
    let inner = canvas.panel(area, card.standing(), false).inner(Margin::new(1, 0));
    let mut lines = card.timeline(inner.width);
    lines.extend(card.warnings(inner.width));
    // The end matters most.
    let hidden = lines.len().saturating_sub(inner.height.into());
    canvas.lines(inner, lines.iter().skip(hidden));
    if hidden > 0 {
        canvas.label(row(area, 0), span("↑", canvas.theme.accent).into(), true);
    }
}

fn draw_week(canvas: &mut Canvas, app: &App, area: Rect) {
    let theme = canvas.theme;
    let state = &app.meetings;
    let today = app.now.local.date_naive();
    let monday = text::dates::date(state.monday, today);
    let title = match (state.monday - monday_of(today)).num_weeks() {
        0 => tr!("week.this"),
        1 => tr!("week.next"),
        _ => tr!("week.of"),
    };
    let mut inner =
        canvas.panel(area, vec![span(title, theme.strong), span(format!(" · {monday}"), theme.muted)], false);
    let keys = format!("{} {}", app.key_name(Action::PreviousWeek), app.key_name(Action::NextWeek));
    canvas.label(
        bottom_border(area),
        vec![span(keys, theme.accent), span(format!(" {}", tr!("week.step")), theme.muted)].into(),
        true,
    );
    take_left(&mut inner, 1);
    let focus =
        state.selected().and_then(|entry| entry.meeting.time()).map(|at| at.with_timezone(&Local).naive_local());
    let focus = focus.filter(|at| monday_of(at.date()) == state.monday);
    let week = Week { monday: state.monday, now: app.now.local.naive_local(), blocks: &state.blocks, focus };
    canvas.lines(inner, &week.lines(inner.width, inner.height, theme));
}
