//! Drawing the Contacts view's list, with its search and filters. It only reads, and lays out only what shows.

use chrono::Local;
use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use super::actions::FILTER_BUTTONS;
use super::{Focus, page};
use crate::contacts::{Listed, Order};
use crate::text;
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::canvas::{Canvas, row, span, spread, take_left, take_top, width_of, wrapped};
use crate::tui::frame;

/// Narrower than this, one pane shows at a time.
const NARROWEST_FOR_TWO_PANES: u16 = 72;
/// The border, the search, the filters and the rule beneath them.
const ROWS_AROUND_THE_LIST: u16 = 5;
/// The pointer, the initial and the box for the mark.
const GUTTER: u16 = 7;
const TAG_CELLS: usize = 14;

pub fn list_height(app: &App) -> u16 {
    frame::body(app).height.saturating_sub(ROWS_AROUND_THE_LIST)
}

pub fn draw(canvas: &mut Canvas, app: &App, mut area: Rect) {
    let list_width = match area.width {
        NARROWEST_FOR_TWO_PANES.. => (area.width / 2).clamp(40, 60),
        _ if app.contacts.focus == Focus::Page => 0,
        narrow => narrow,
    };
    let list_area = take_left(&mut area, list_width);
    if !list_area.is_empty() {
        draw_list(canvas, app, list_area);
    }
    if !area.is_empty() {
        page::draw(canvas, app, area);
    }
}

fn draw_list(canvas: &mut Canvas, app: &App, area: Rect) {
    let theme = canvas.theme;
    let state = &app.contacts;
    let list = &state.list;
    let mut inner = canvas.panel(area, title(app), state.focus != Focus::Page);
    canvas.label(row(area, area.height.saturating_sub(1)), marks_label(app), false);

    let mut prompt = take_top(&mut inner, 1);
    canvas.on_click(prompt, |app| app.contacts.focus = Focus::Search);
    let is_searching = state.focus == Focus::Search;
    canvas.line(take_left(&mut prompt, 3), &span(" ›", if is_searching { theme.accent } else { theme.muted }).into());
    canvas.field(prompt, &state.query, &tr!("contacts.search"), is_searching);
    draw_filters(canvas, app, take_top(&mut inner, 1));
    let rule = span("─".repeat(inner.width.into()), theme.border);
    canvas.line(take_top(&mut inner, 1), &rule.into());

    if list.loaded().is_some() && list.row_count() == 0 {
        let words = if list.everyone().is_empty() {
            tr!("contacts.none", add = app.key_name(Action::AddContact), import = app.key_name(Action::ImportContacts))
        } else {
            tr!("contacts.no_match", key = app.key_name(Action::Back))
        };
        let inner = inner.inner(Margin::new(1, 0));
        canvas.centre(inner, &wrapped(&words, inner.width, theme.muted));
    }
    let mut initial_above = None;
    for (offset, index) in (0..inner.height).zip(list.top..) {
        let Some(listed) = list.at(index) else { break };
        let has_initial = initial_above.replace(listed.initial) != Some(listed.initial) && list.is_alphabetical();
        draw_row(canvas, app, listed, index, has_initial, row(inner, offset));
    }
}

fn title(app: &App) -> Line<'static> {
    let list = &app.contacts.list;
    let all = list.everyone().len();
    let mut title = Line::from(span(tr!("view.contacts"), app.theme.strong));
    if all > 0 {
        let shown = list.row_count();
        let count = if shown == all { all.to_string() } else { tr!("contacts.some_of", shown = shown, all = all) };
        title.push_span(span(format!(" · {count}"), app.theme.muted));
    }
    title
}

/// How many are marked, and how many of those are out of the list.
fn marks_label(app: &App) -> Line<'static> {
    let list = &app.contacts.list;
    let mut label = Line::default();
    if list.mark_count() > 0 {
        label.push_span(span(format!(" {} ", tr!("contacts.marked", count = list.mark_count())), app.theme.badge));
    }
    let hidden = list.hidden_mark_count();
    if hidden > 0 {
        label.push_span(span(format!(" {}", tr!("contacts.hidden", count = hidden)), app.theme.warning));
    }
    label
}

fn draw_filters(canvas: &mut Canvas, app: &App, mut area: Rect) {
    let theme = canvas.theme;
    let list = &app.contacts.list;
    let order =
        tr!(if list.order == Order::Name { key!("contacts.by_name") } else { key!("contacts.by_last_contact") });
    let address = tr!(match list.filter.has_address {
        None => key!("contacts.any_address"),
        Some(true) => key!("contacts.with_address"),
        Some(false) => key!("contacts.without_address"),
    });
    // The tag gives way, so that the last filter stays in sight.
    let room = usize::from(area.width).saturating_sub(text::width(&order) + text::width(&address) + 6);
    let tag = list.filter.tag.as_ref().map_or_else(|| tr!("contacts.any_tag"), |tag| format!("#{tag}"));
    let tag = text::cut(&text::inert_line(&tag), room.clamp(2, TAG_CELLS)).into_owned();
    let labels = [
        (order, list.order != Order::Name),
        (tag, list.filter.tag.is_some()),
        (address, list.filter.has_address.is_some()),
    ];
    for (action, (label, is_set)) in FILTER_BUTTONS.into_iter().zip(labels) {
        let line = Line::from(if app.contacts.focus == Focus::Filters && app.contacts.button == action {
            span(format!("›{label} "), theme.badge)
        } else {
            span(format!(" {label} "), if is_set { theme.accent.patch(theme.strong) } else { theme.muted })
        });
        let place = take_left(&mut area, width_of(&line));
        canvas.line(place, &line);
        canvas.on_click(place, move |app| app.perform(action));
    }
}

fn draw_row(canvas: &mut Canvas, app: &App, listed: &Listed, index: usize, has_initial: bool, area: Rect) {
    let theme = canvas.theme;
    let list = &app.contacts.list;
    let contact = &listed.contact;
    let is_selected = index == list.row;
    let is_marked = list.is_marked(contact);
    let initial = if has_initial { listed.initial.to_string() } else { String::new() };
    let mark = match is_marked {
        true => span("[✓] ", theme.accent),
        false if is_selected || list.mark_count() > 0 => span("[ ] ", theme.muted),
        false => "    ".into(),
    };
    let left = vec![
        theme.pointer(is_selected),
        span(text::pad(&initial, 2), theme.accent),
        mark,
        span(&contact.name, if is_marked { theme.accent.patch(theme.strong) } else { theme.text }),
        span(format!("  {}", contact.tags.join(", ")).trim_end(), theme.muted),
    ];
    let at = listed.last_contact.map(|at| at.with_timezone(&Local).naive_local());
    let when = at.map(|at| text::dates::brief(at, app.now.local.date_naive())).unwrap_or_default();
    let right =
        vec![span(when, theme.muted), span(if contact.open_ids.is_empty() { "   " } else { " ● " }, theme.success)];
    canvas.line(area, &spread(left, right, area.width));
    if is_selected && matches!(app.contacts.focus, Focus::List | Focus::Search) {
        canvas.buffer.set_style(area, theme.selection);
    }

    for (width, marks) in [(area.width, false), (GUTTER.min(area.width), true)] {
        let id = contact.id.clone();
        canvas.on_click(Rect { width, ..area }, move |app| {
            let Some(row) = app.contacts.list.row_of(&id) else { return };
            let is_second_click = row == app.contacts.list.row && app.contacts.focus == Focus::List;
            app.contacts.focus = Focus::List;
            app.contacts.list.select_row(row);
            if marks {
                app.contacts.list.toggle_mark();
            } else if is_second_click {
                app.press_button(Action::Open);
            }
        });
    }
}
