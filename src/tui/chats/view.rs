//! Drawing the Chats view. It only reads.

use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use super::rows::{self, Names, subject_of};
use super::{OpenChat, label, pane};
use crate::messaging::encryption::Security;
use crate::text;
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::canvas::{Canvas, fitted, row, span, take_bottom, take_left, take_top, width_of, wrapped};
use crate::tui::keymap::Place;
use crate::tui::{flows, frame};

/// Narrower than this, one pane shows at a time.
const NARROWEST_FOR_TWO_PANES: u16 = 64;

/// Where everything goes. A pane that does not show is empty.
#[derive(Default)]
pub struct Panes {
    pub list: Rect,
    pub messages: Rect,
    pub tabs: Rect,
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
            narrow if app.focus == Place::ChatList && !app.chats.list.is_empty() => narrow,
            _ => 0,
        };
        let list = take_left(&mut area, list_width);
        let Some(open) = app.chats.open.as_ref().filter(|_| !area.is_empty()) else {
            return Self { list, messages: area, ..Self::default() };
        };
        let draft_rows = open.compose.height(area.width.saturating_sub(4)).clamp(1, (area.height / 3).max(1));
        let compose_rows = draft_rows + 2 + u16::from(app.replying_to().is_some());
        let compose = take_bottom(&mut area, if open.chat.party.can_be_written_to() { compose_rows } else { 0 });
        let mut rows = area.inner(Margin::new(2, 1));
        let tabs = take_top(&mut rows, u16::from(!open.threads.is_empty()));
        Self { list, messages: area, tabs, rows, compose }
    }
}

pub fn draw(canvas: &mut Canvas, app: &App, area: Rect) {
    let panes = Panes::within(app, area);
    let theme = canvas.theme;
    if !panes.list.is_empty() {
        let inner =
            canvas.panel(panes.list, span(tr!("chats.conversations"), theme.strong), app.focus == Place::ChatList);
        app.chats.list.draw(canvas, app, inner);
        if app.chats.list.leaves_contacts_out() {
            let border = row(panes.list, panes.list.height.saturating_sub(1));
            let words = tr!("chats.all_contacts", key = app.key_name(Action::ShowContacts));
            canvas.label(border, span(words, theme.muted).into(), false);
            canvas.on_click(border, |app| app.perform(Action::ShowContacts));
        }
    }
    match &app.chats.open {
        _ if panes.messages.is_empty() => {}
        None => draw_first_steps(canvas, app, panes.messages),
        Some(open) => {
            pane::draw(canvas, app, open, &panes);
            draw_compose(canvas, app, open, panes.compose);
        }
    }
}

fn draw_first_steps(canvas: &mut Canvas, app: &App, area: Rect) {
    let theme = canvas.theme;
    let inner = canvas.panel(area, Line::default(), false).inner(Margin::new(2, 0));
    let add = app.key_name(Action::AddContact);
    let invite = app.key_name(Action::Invite);
    let (heading, steps) = if app.chats.list.leaves_contacts_out() {
        (tr!("chats.none_yet"), tr!("chats.first_from_contacts", key = app.key_name(Action::ShowContacts)))
    } else {
        (tr!("chats.nobody_yet"), tr!("chats.first_steps", add = add, invite = invite))
    };
    let mut lines = wrapped(&heading, inner.width, theme.strong);
    lines.push(Line::default());
    lines.extend(wrapped(&steps, inner.width.min(52), theme.muted));
    canvas.centre(inner, &lines);
}

fn draw_compose(canvas: &mut Canvas, app: &App, open: &OpenChat, area: Rect) {
    if area.is_empty() {
        return;
    }
    let theme = canvas.theme;
    let focused = app.focus == Place::Compose;
    // A long name or subject gives way, since this must always show.
    let security = if open.chat.party.group().is_some() { Some(Security::Encrypted) } else { open.security() };
    let badge = Line::from_iter(security.map(|security| flows::encryption::badge(security, theme)));
    let room = area.width.saturating_sub(width_of(&badge) + 7);
    canvas.panel(area, compose_title(app, open, room), focused);
    let (answer_area, draft_area) = inside_compose_box(app, area);
    canvas.on_click(area, |app| app.focus_on(Place::Compose));
    let badge_width = (width_of(&badge) + 3).min(area.width);
    let badge_area = Rect { x: area.right() - badge_width, width: badge_width, ..row(area, 0) };
    canvas.label(row(area, 0), badge, true);
    canvas.on_click(badge_area, flows::encryption::show_for_open_chat);
    if let Some(answered) = app.replying_to() {
        let names = Names::new(&open.chat.party, app.roster(), theme);
        let line = rows::answered_line(answered, &names, answer_area.width, theme);
        canvas.line(answer_area, &line);
    }
    draw_draft(canvas, app, draft_area);
}

/// Where the line that is being answered goes, and where the draft.
fn inside_compose_box(app: &App, area: Rect) -> (Rect, Rect) {
    let mut inner = area.inner(Margin::new(2, 1));
    let answer = take_top(&mut inner, u16::from(app.replying_to().is_some()));
    (answer, inner)
}

pub fn draft_area(app: &App) -> Rect {
    inside_compose_box(app, Panes::of(app).compose).1
}

pub fn draw_draft(canvas: &mut Canvas, app: &App, area: Rect) {
    let Some(open) = &app.chats.open else { return };
    let placeholder = tr!(match open.target.and_then(|key| open.thread(key)) {
        None => key!("compose.message"),
        Some(thread) if thread.is_active() => key!("compose.reply"),
        Some(_) => key!("compose.reopen"),
    });
    canvas.field(area, &open.compose, &placeholder, app.focus == Place::Compose);
}

/// Where Enter sends the text.
fn compose_title(app: &App, open: &OpenChat, room: u16) -> Line<'static> {
    let theme = &app.theme;
    let thread = open.target.and_then(|key| open.thread(key)).filter(|_| app.editing().is_none());
    let name_room = if thread.is_some() { usize::from(room / 3).clamp(8, 24) } else { 24 };
    let name = text::cut(&label(&open.chat), name_room).into_owned();
    let mut title = Line::from(match app.editing() {
        Some(_) => span(tr!("row.editing_to", name = name), theme.warning.patch(theme.strong)),
        None => span(tr!("compose.to", name = name), theme.strong),
    });
    if let Some(thread) = thread {
        title.push_span(span(format!(" › {}", text::cut(&subject_of(thread), 60)), theme.thread.patch(theme.strong)));
    }
    fitted(title, room)
}
