//! Drawing the selected person's page, and beneath it the buttons for all that the view can do.

use chrono::Local;
use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use super::Focus;
use super::actions::PAGE_BUTTONS;
use crate::contacts::Listed;
use crate::profile::Person;
use crate::text;
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::canvas::{Canvas, cells, row, span, take_bottom, take_left, width_of};
use crate::tui::flows::contact_page;
use crate::tui::keymap::Place;

/// More of a field than any page has room for.
const LONGEST_FIELD: usize = 2_000;
/// In a lower page the buttons show only while it has the focus.
const LOWEST_FOR_BOTH: u16 = 16;

/// One line among the buttons.
enum ButtonRow {
    Heading(String),
    Buttons(Vec<(Action, Line<'static>)>),
}

pub fn draw(canvas: &mut Canvas, app: &App, area: Rect) {
    let theme = canvas.theme;
    let is_focused = app.contacts.focus == Focus::Page;
    let selected = app.contacts.list.selected();
    let title = Line::from_iter(selected.map(|listed| span(&listed.contact.name, theme.strong)));
    let mut inner = canvas.panel(area, title, is_focused);
    if app.contacts.list.loaded().is_none() {
        return;
    }
    if is_focused || inner.height >= LOWEST_FOR_BOTH {
        let rows = button_rows(app, inner.width);
        draw_buttons(canvas, app, &rows, take_bottom(&mut inner, cells(rows.len())));
    }
    let Some(listed) = selected else { return };
    let inner = inner.inner(Margin::new(1, 0));
    let mut lines = contact_page::labelled_lines(&fields(app, listed), inner.width, theme);
    if lines.len() > usize::from(inner.height) {
        lines.truncate(usize::from(inner.height.saturating_sub(1)));
        lines.push(span(tr!("contacts.more", key = app.key_name(Action::ShowContact)), theme.muted).into());
    } else if lines.len() < usize::from(inner.height) {
        lines.insert(0, Line::default());
    }
    canvas.lines(inner, &lines);
}

/// Labels and values, from memory alone. Empty fields are left out.
fn fields(app: &App, listed: &Listed) -> Vec<(String, String)> {
    let contact = &listed.contact;
    let mut addresses: Vec<_> = contact.open_ids.iter().map(|address| address.short()).collect();
    if addresses.is_empty() {
        addresses.push(tr!("contact.no_address"));
    }
    let chat = if contact.open_ids.is_empty() { None } else { app.chats.list.find(Person::of(contact)) };
    if chat.is_some_and(|chat| chat.blocked) {
        addresses.push(tr!("chats.blocked"));
    }
    let preview = chat.and_then(|chat| chat.preview.clone());
    let last_contact = match listed.last_contact.max(preview.as_ref().map(|(at, _)| *at)) {
        Some(at) => {
            let at = at.with_timezone(&Local);
            format!("{} {}", text::dates::day(at.date_naive(), app.now.local.date_naive()), at.format("%H:%M"))
        }
        None => tr!("people.never"),
    };
    let groups = app.chats.list.chats().filter_map(|chat| chat.party.group()).filter(|group| !group.has_left());
    let shared = groups.filter(|group| contact.open_ids.iter().any(|address| group.member(address).is_some()));
    let shared: Vec<_> = shared.map(|group| group.name.as_str()).collect();
    let fields = [
        (key!("people.aliases"), contact.aliases.join(", ")),
        (key!("contact.tags"), contact.tags.join(", ")),
        (key!("people.phones"), contact.phones.join("\n")),
        (key!("people.emails"), contact.emails.join("\n")),
        (key!("profile.address"), addresses.join("\n")),
        (key!("contacts.groups"), shared.join(", ")),
        (key!("contacts.last_contact"), last_contact),
        (key!("contacts.last_message"), preview.map(|(_, words)| words).unwrap_or_default()),
        (key!("people.notes"), contact.notes.clone()),
    ];
    let filled = fields.into_iter().filter(|(_, value)| !value.is_empty());
    filled.map(|(label, value)| (tr!(label), value.chars().take(LONGEST_FIELD).collect())).collect()
}

fn button_rows(app: &App, width: u16) -> Vec<ButtonRow> {
    let marked = app.contacts.list.mark_count();
    let headings =
        [Some(String::new()), (marked > 0).then(|| tr!("contacts.marked", count = marked)), Some(String::new())];
    let mut rows = Vec::new();
    for (heading, actions) in headings.into_iter().zip(PAGE_BUTTONS) {
        let actions: Vec<_> = actions.iter().copied().filter(|action| app.has_button(*action)).collect();
        if !actions.is_empty() {
            rows.push(heading.map_or(ButtonRow::Buttons(Vec::new()), ButtonRow::Heading));
        }
        for action in actions {
            let line = button(app, action);
            let fits = |buttons: &[(Action, Line)]| {
                buttons.iter().map(|(_, line)| width_of(line)).sum::<u16>() + width_of(&line) <= width
            };
            match rows.last_mut() {
                Some(ButtonRow::Buttons(buttons)) if fits(buttons) => buttons.push((action, line)),
                _ => rows.push(ButtonRow::Buttons(vec![(action, line)])),
            }
        }
    }
    rows
}

fn is_chosen(app: &App, action: Action) -> bool {
    app.contacts.focus == Focus::Page && app.contacts.button == action
}

fn button(app: &App, action: Action) -> Line<'static> {
    let theme = &app.theme;
    // On the page, Enter presses whichever button is chosen.
    let has_key = action != Action::Open || app.contacts.focus != Focus::Page;
    let key = app.keymap.key(Place::ContactsView, action).filter(|_| has_key);
    let key = key.map(|key| format!("{key} ")).unwrap_or_default();
    let label = app.button_label(action);
    if is_chosen(app, action) {
        span(format!("›{key}{label} "), theme.badge).into()
    } else {
        vec![span(format!(" {key}"), theme.accent), span(format!("{label} "), theme.muted)].into()
    }
}

/// Scrolls as far as shows the chosen one.
fn draw_buttons(canvas: &mut Canvas, app: &App, rows: &[ButtonRow], area: Rect) {
    let theme = canvas.theme;
    let has_chosen =
        |row: &ButtonRow| matches!(row, ButtonRow::Buttons(all) if all.iter().any(|it| is_chosen(app, it.0)));
    let first = rows.iter().position(has_chosen).map_or(0, |index| (index + 1).saturating_sub(area.height.into()));
    for (offset, shown) in (0..area.height).zip(rows.iter().skip(first)) {
        let mut line = row(area, offset);
        match shown {
            ButtonRow::Heading(words) => {
                canvas.line(line, &span("─".repeat(line.width.into()), theme.border).into());
                if !words.is_empty() {
                    canvas.label(line, span(words, theme.accent.patch(theme.strong)).into(), false);
                }
            }
            ButtonRow::Buttons(buttons) => {
                for (action, words) in buttons {
                    let action = *action;
                    let place = take_left(&mut line, width_of(words));
                    canvas.line(place, words);
                    canvas.on_click(place, move |app| app.press_button(action));
                }
            }
        }
    }
}
