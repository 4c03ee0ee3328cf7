//! Drawing the Meetings view. It only reads.

use chrono::Local;
use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use super::polls::{self, PollCard};
use super::week::{Week, monday_of};
use super::{Entry, Group, Item, PollEntry};
use crate::language::when;
use crate::text;
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::canvas::{Canvas, cells, row, span, spread, take_bottom, take_left, wrapped};
use crate::tui::frame;

const NARROWEST_FOR_THE_WEEK: u16 = 68;
const NARROWEST_FOR_THREE_COLUMNS: u16 = 150;
/// The week's borders, margins and column of hours.
const AROUND_THE_DAYS: u16 = 6;
const FEWEST_ROWS_OF_THE_LIST: u16 = 7;
/// The border and the margin.
const AROUND_A_POLL: Margin = Margin::new(2, 1);

/// Where everything goes. A pane that does not show is empty.
struct Panes {
    list: Rect,
    /// They decide the list's height.
    rows: Vec<(Line<'static>, Option<usize>)>,
    details: Rect,
    week: Rect,
}

impl Panes {
    fn within(app: &App, mut area: Rect) -> Self {
        let in_columns = area.width >= NARROWEST_FOR_THREE_COLUMNS;
        let week_width = match area.width {
            NARROWEST_FOR_THE_WEEK.. => (area.width / 2 - AROUND_THE_DAYS) / 7 * 7 + AROUND_THE_DAYS,
            _ => 0,
        };
        let left_width = area.width - week_width;
        let mut left = take_left(&mut area, left_width);
        let rows = list_rows(app, if in_columns { left_width / 2 } else { left_width }.saturating_sub(2));
        if !app.meetings.has_selection() {
            return Self { list: left, rows, details: Rect::default(), week: area };
        }
        if in_columns {
            let list = take_left(&mut left, left_width / 2);
            return Self { list, rows, details: left, week: area };
        }
        let most = (left.height * 9 / 20).max(FEWEST_ROWS_OF_THE_LIST);
        let spare = left.height.saturating_sub((cells(rows.len()) + 2).clamp(FEWEST_ROWS_OF_THE_LIST, most));
        let details = take_bottom(&mut left, spare);
        Self { list: left, rows, details, week: area }
    }
}

pub fn draw(canvas: &mut Canvas, app: &App, area: Rect) {
    let panes = Panes::within(app, area);
    match app.meetings.selected() {
        None => draw_first_steps(canvas, app, panes.list),
        Some(item) => {
            draw_details(canvas, app, item, panes.details);
            draw_list(canvas, app, panes.list, &panes.rows);
        }
    }
    if !panes.week.is_empty() {
        draw_week(canvas, app, panes.week);
    }
}

pub fn shows_all_of_selected_poll(app: &App) -> bool {
    let Some(Item::Poll(entry)) = app.meetings.selected() else { return false };
    let inner = Panes::within(app, frame::body(app)).details.inner(AROUND_A_POLL);
    !frame::is_too_small(app.size) && cells(poll_card(app, entry).body(inner.width).len()) <= inner.height
}

fn poll_card<'a>(app: &'a App, entry: &'a PollEntry) -> PollCard<'a> {
    PollCard::new(&entry.poll, &entry.fits, app.roster(), app.now.local, &app.theme)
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
    let selected = state.selected_index();
    let reach = usize::from(app.size.height);
    let mut group = None;
    for (index, item) in state.items.iter().enumerate().take(selected + reach).skip(selected.saturating_sub(reach)) {
        if group.replace(item.group()) != Some(item.group()) {
            let heading = tr!(match item.group() {
                Group::ForMe => key!("agenda.for_me"),
                Group::ForThem => key!("agenda.for_them"),
                Group::ComingUp => key!("agenda.coming_up"),
                Group::Past => key!("agenda.past"),
            });
            rows.push((span(format!(" {heading} · {}", state.count_in(item.group())), theme.muted).into(), None));
        }
        rows.extend(item_rows(app, item, index == selected, width).into_iter().map(|line| (line, Some(index))));
    }
    rows
}

/// A second row has the time of someone in another zone.
fn item_rows(app: &App, item: &Item, is_selected: bool, width: u16) -> Vec<Line<'static>> {
    let theme = &app.theme;
    let now = app.now.local;
    let (mark, style) = match item {
        Item::Meeting(entry) => entry.card(now, theme).mark(),
        Item::Poll(entry) => polls::mark(&entry.poll, now.to_utc(), theme),
    };
    let times = item.times();
    let (when, clashes, theirs) = match times.as_slice() {
        [] => (tr!("card.no_time"), false, None),
        [(time, clashes)] => {
            let here = time.with_timezone(&Local).fixed_offset();
            (when::show(&here, &now), *clashes, (here.offset() != time.offset()).then_some(time))
        }
        _ => (tr!("poll_card.times", count = times.len()), false, None),
    };
    let (heading, detail) = item.headings();
    let mut left = vec![theme.pointer(is_selected), span(format!("{mark} "), style), span(heading, theme.text)];
    left.extend(detail.map(|detail| span(format!(" · {detail}"), theme.muted)));
    let is_past = item.group() == Group::Past;
    let clash = span(if clashes && !is_past { "! " } else { "" }, theme.warning);
    let when = span(format!("{when} "), if is_past { theme.muted } else { theme.text });
    let mut rows = vec![spread(left, vec![clash, when], width)];
    if let Some(time) = theirs.filter(|_| !is_past) {
        let words = format!("{} ", tr!("card.for_them", time = when::show(time, time)));
        rows.push(spread(theme.pointer(is_selected), span(words, theme.muted), width));
    }
    rows
}

fn draw_list(canvas: &mut Canvas, app: &App, area: Rect, rows: &[(Line, Option<usize>)]) {
    let theme = canvas.theme;
    let inner = canvas.panel(area, span(tr!("view.meetings"), theme.strong), true);
    let is_selected = |entry: usize| Some(app.meetings.items[entry].key()) == app.meetings.selected;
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

fn draw_details(canvas: &mut Canvas, app: &App, item: &Item, area: Rect) {
    match item {
        Item::Meeting(entry) => draw_rounds(canvas, app, entry, area),
        Item::Poll(entry) => {
            let card = poll_card(app, entry);
            canvas.panel(area, card.standing(), false);
            let inner = area.inner(AROUND_A_POLL);
            let lines = card.body(inner.width);
            canvas.lines(inner, &lines);
            if cells(lines.len()) > inner.height {
                canvas.label(bottom_border(area), span("…", canvas.theme.accent).into(), true);
            }
        }
    }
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
    let focus = state.selected().and_then(Item::time).map(|at| at.with_timezone(&Local).naive_local());
    let focus = focus.filter(|at| monday_of(at.date()) == state.monday);
    let week = Week { monday: state.monday, now: app.now.local.naive_local(), blocks: &state.blocks, focus };
    canvas.lines(inner, &week.lines(inner.width, inner.height, theme));
}
