//! Drawing the Chats view. It only reads.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Modifier;
use ratatui::text::Line;

use super::{OpenChat, distinguishing_details, label};
use crate::text;
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::canvas::{
    Canvas, cells, fitted, row, span, spread, take_bottom, take_left, take_top, width_of, wrapped,
};
use crate::tui::keymap::Place;
use crate::tui::{flows, frame};

/// Narrower than this, one pane shows at a time.
const NARROWEST_FOR_TWO_PANES: u16 = 64;
/// The mark, and a cell on either side.
const FOLD_MARK: u16 = 3;
const WIDEST_TAB: usize = 18;

/// Where everything goes. A pane that does not show is empty.
#[derive(Default)]
pub struct Panes {
    pub contacts: Rect,
    messages: Rect,
    tabs: Rect,
    /// The messages' text, without the column for the selection's pointer.
    pub rows: Rect,
    pub compose: Rect,
}

impl Panes {
    pub fn of(app: &App) -> Self {
        if frame::is_too_small(app.size) { Self::default() } else { Self::within(app, frame::body(app)) }
    }

    fn within(app: &App, mut area: Rect) -> Self {
        let list_width = match area.width {
            NARROWEST_FOR_TWO_PANES.. => (area.width * 3 / 10).clamp(22, 34),
            narrow if app.focus == Place::Contacts && !app.chats.list.chats().is_empty() => narrow,
            _ => 0,
        };
        let contacts = take_left(&mut area, list_width);
        let Some(open) = app.chats.open.as_ref().filter(|_| !area.is_empty()) else {
            return Self { contacts, messages: area, ..Self::default() };
        };
        let draft_rows = open.compose.height(area.width.saturating_sub(4)).clamp(1, (area.height / 3).max(1));
        let compose = take_bottom(&mut area, if !open.chat.party.can_be_written_to() { 0 } else { draft_rows + 2 });
        let mut rows = area.inner(Margin::new(2, 1));
        let tabs = take_top(&mut rows, u16::from(!open.threads.is_empty()));
        Self { contacts, messages: area, tabs, rows, compose }
    }
}

pub fn draw(canvas: &mut Canvas, app: &App, area: Rect) {
    let panes = Panes::within(app, area);
    let theme = canvas.theme;
    if !panes.contacts.is_empty() {
        let inner =
            canvas.panel(panes.contacts, span(tr!("chats.contacts"), theme.strong), app.focus == Place::Contacts);
        app.chats.list.draw(canvas, app, inner);
    }
    match &app.chats.open {
        _ if panes.messages.is_empty() => {}
        None => draw_first_steps(canvas, app, panes.messages),
        Some(open) => {
            draw_messages(canvas, app, open, &panes);
            draw_compose(canvas, app, open, panes.compose);
        }
    }
}

fn draw_first_steps(canvas: &mut Canvas, app: &App, area: Rect) {
    let theme = canvas.theme;
    let inner = canvas.panel(area, Line::default(), false).inner(Margin::new(2, 0));
    let add = app.key_name(Action::AddContact);
    let invite = app.key_name(Action::Invite);
    let mut lines = wrapped(&tr!("chats.nobody_yet"), inner.width, theme.strong);
    lines.push(Line::default());
    lines.extend(wrapped(&tr!("chats.first_steps", add = add, invite = invite), inner.width.min(52), theme.muted));
    canvas.centre(inner, &lines);
}

fn draw_messages(canvas: &mut Canvas, app: &App, open: &OpenChat, panes: &Panes) {
    let theme = canvas.theme;
    let focused = app.focus == Place::Messages;
    let party = &open.chat.party;
    let mut title = Line::from(vec![
        span(label(&open.chat), theme.strong),
        span(format!(" · {}", distinguishing_details(party)), theme.muted),
    ]);
    if open.chat.blocked {
        title.push_span(span(format!(" · {}", tr!("chats.blocked")), theme.danger));
    }
    for (_, key) in [(open.chat.pinned, key!("attention.pinned")), (open.chat.muted, key!("attention.muted"))]
        .iter()
        .filter(|it| it.0)
    {
        title.push_span(span(format!(" · {}", tr!(*key)), theme.muted));
    }
    canvas.panel(panes.messages, title, focused);
    draw_tabs(canvas, app, open, panes.tabs);

    let visible = open.rows.get(open.visible.clone()).unwrap_or_default();
    if visible.is_empty() {
        let key = if !party.can_be_written_to() { key!("chats.no_address") } else { key!("chats.no_messages") };
        let words = tr!(key, name = party.name(), key = app.key_name(Action::Open));
        canvas.centre(panes.rows, &wrapped(&words, panes.rows.width.min(48), theme.muted));
    }
    // A short conversation sits at the bottom, next to the compose box.
    let area = take_bottom(&mut { panes.rows }, cells(visible.len()));
    for (index, shown) in (0..area.height).zip(visible) {
        let line = row(area, index);
        canvas.line(line, &shown.line);
        let spot = shown.spot;
        if !shown.is_separator {
            canvas.on_click(line, move |app| app.select(spot));
        }
        if shown.is_context {
            canvas.on_click(line, move |app| app.open_context(spot.message()));
            let key = app.keymap.key(app.place(), Action::OpenContext);
            if let Some(key) = key
                && app.message_with_context() == spot.message()
            {
                canvas.line(line, &spread(shown.line.clone(), span(key.to_string(), theme.accent), line.width));
            }
        }
        if !shown.is_separator && spot.thread().is_some() && open.tab.is_none() {
            canvas.on_click(Rect { x: line.x - 1, width: FOLD_MARK, ..line }, move |app| {
                app.select(spot);
                app.toggle_fold();
            });
        }
        if focused && open.selected == Some(shown.spot) && !shown.is_separator {
            canvas.line(Rect { x: line.x - 1, ..line }, &theme.pointer(true).into());
            canvas.buffer.set_style(line, theme.selection);
        }
    }

    let border = row(panes.messages, panes.messages.height.saturating_sub(1));
    if let Some(status) = app.attention.status_of(&open.chat) {
        canvas.label(
            border,
            span(format!("{} · {status}", text::cut(&label(&open.chat), 24)), theme.accent).into(),
            false,
        );
    } else if party.is_stranger() {
        canvas.label(
            border,
            span(
                tr!(
                    "chats.not_a_contact",
                    key = app.key_name(if app.can(Action::AnswerRequest) {
                        Action::AnswerRequest
                    } else {
                        Action::AddContact
                    })
                ),
                theme.warning,
            )
            .into(),
            false,
        );
    }
    if open.timeline.new_messages > 0 {
        canvas.label(
            border,
            span(format!(" ↓ {} ", tr!("thread.new", count = open.timeline.new_messages)), theme.badge).into(),
            true,
        );
    } else if !open.is_at_end() {
        canvas.label(
            border,
            span(
                tr!("chats.to_the_end", key = app.key_name(if focused { Action::Last } else { Action::Back })),
                theme.accent,
            )
            .into(),
            true,
        );
    }
}

/// All and the threads, starting far enough along for the current one to show.
fn draw_tabs(canvas: &mut Canvas, app: &App, open: &OpenChat, area: Rect) {
    let theme = &app.theme;
    let width = area.width;
    let current = theme.accent.patch(theme.strong).add_modifier(Modifier::UNDERLINED);
    let all = Line::from(span(tr!("chats.all"), if open.tab.is_none() { current } else { theme.text }));
    let threads = open.threads.iter().map(|thread| {
        let usual = if thread.is_active() { theme.text } else { theme.muted };
        let mut tab = Line::from(span(
            text::cut(thread.title(), WIDEST_TAB),
            if open.tab == Some(thread.key) { current } else { usual },
        ));
        if !thread.is_active() {
            tab.push_span(span(" ✓", theme.muted));
        }
        tab.extend(theme.count(thread.unread).into_iter().flat_map(|count| [" ".into(), count]));
        tab
    });
    let tabs: Vec<Line> = [all].into_iter().chain(threads).collect();
    let current = open.threads.iter().position(|thread| open.tab == Some(thread.key)).map_or(0, |index| index + 1);
    let fits = |first: &usize| {
        tabs[*first..=current].iter().map(|tab| usize::from(width_of(tab)) + 3).sum::<usize>() <= width.into()
    };
    let first = (0..current).find(fits).unwrap_or(current);
    let mut line = Line::from_iter((first > 0).then(|| span("‹ ", theme.muted)));
    let keys = [None].into_iter().chain(open.threads.iter().map(|thread| Some(thread.key)));
    let mut rest = area;
    canvas.on_click(take_left(&mut rest, width_of(&line)), |app| app.step_tab(-1));
    for (tab, key) in tabs.into_iter().zip(keys).skip(first) {
        canvas.on_click(take_left(&mut rest, width_of(&tab) + 3), move |app| app.show_tab(key));
        line.extend(tab.spans.into_iter().chain(["   ".into()]));
    }
    line.spans.pop();
    canvas.line(area, &fitted(line, width));
}

fn draw_compose(canvas: &mut Canvas, app: &App, open: &OpenChat, area: Rect) {
    if area.is_empty() {
        return;
    }
    let theme = canvas.theme;
    let focused = app.focus == Place::Compose;
    let thread = open.target.and_then(|key| open.thread(key));
    // A long name or subject gives way, since this must always show.
    let badge = Line::from_iter(open.security().map(|security| flows::encryption::badge(security, theme)));
    let room = area.width.saturating_sub(width_of(&badge) + 7);
    let name_room = if thread.is_some() { usize::from(room / 3).clamp(8, 24) } else { 24 };
    let name = text::cut(&label(&open.chat), name_room).into_owned();
    let mut title = Line::from(span(tr!("compose.to", name = name), theme.strong));
    title.extend(
        thread.map(|thread| span(format!(" › {}", text::cut(thread.title(), 60)), theme.thread.patch(theme.strong))),
    );
    let placeholder = tr!(match thread {
        None => key!("compose.message"),
        Some(thread) if thread.is_active() => key!("compose.reply"),
        Some(_) => key!("compose.reopen"),
    });
    let inner = canvas.panel(area, fitted(title, room), focused);
    canvas.on_click(area, |app| app.focus_on(Place::Compose));
    let badge_width = (width_of(&badge) + 3).min(area.width);
    let badge_area = Rect { x: area.right() - badge_width, width: badge_width, ..row(area, 0) };
    canvas.label(row(area, 0), badge, true);
    canvas.on_click(badge_area, flows::encryption::show_for_open_chat);
    canvas.field(inner.inner(Margin::new(1, 0)), &open.compose, &placeholder, focused);
}
