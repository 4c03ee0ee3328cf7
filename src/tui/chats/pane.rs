//! Drawing the message pane: its title, its rows and pictures, and the labels on its lower border.

use ratatui::layout::{Rect, Size};
use ratatui::text::Line;

use super::rows::{Part, Row};
use super::view::Panes;
use super::{OpenChat, distinguishing_details, label, tabs};
use crate::client::Chat;
use crate::messaging::model::Message;
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::canvas::{Canvas, cells, fitted, row, span, spread, take_bottom, take_left, width_of, wrapped};
use crate::tui::keymap::Place;
use crate::tui::theme::Theme;
use crate::{messaging, text};

/// The mark, and a cell on either side.
const FOLD_MARK: u16 = 3;

pub fn draw(canvas: &mut Canvas, app: &App, open: &OpenChat, panes: &Panes) {
    let theme = canvas.theme;
    let title = title(&open.chat, panes.messages.width.saturating_sub(4), theme);
    canvas.panel(panes.messages, title, app.focus == Place::Messages);
    tabs::draw(canvas, open, panes.tabs);

    let visible = open.rows_in_view();
    if visible.is_empty() {
        let party = &open.chat.party;
        let lacks_address = party.person().is_some() && !party.can_be_written_to();
        let key = if lacks_address { key!("chats.no_address") } else { key!("chats.no_messages") };
        let words = tr!(key, name = party.name(), key = app.key_name(Action::Open));
        canvas.centre(panes.rows, &wrapped(&words, panes.rows.width.min(48), theme.muted));
    }
    // A short conversation sits at the bottom, next to the compose box.
    let area = take_bottom(&mut { panes.rows }, cells(visible.len()));
    for (index, shown) in (0..area.height).zip(visible) {
        draw_row(canvas, app, open, shown, row(area, index));
    }
    // A picture cannot fade, and the terminal would draw it over a dialog.
    if !app.is_covered() {
        for picture in open.picture_rows() {
            let mut place = Rect { y: area.y + picture.top, height: picture.rows, ..area };
            take_left(&mut place, picture.x);
            app.pictures.draw(canvas, picture.message, picture.cells, place, picture.skipped);
            let spot = super::Spot::Message(picture.message.position);
            canvas.on_click(Rect { width: picture.cells.width, ..place }, move |app| {
                app.select(spot);
                if let Some(message) = app.chats.open.as_ref().and_then(OpenChat::selected_message).cloned() {
                    app.view_picture(&message);
                }
            });
        }
    }
    let border = row(panes.messages, panes.messages.height.saturating_sub(1));
    canvas.label(border, status(app, &open.chat), false);
    canvas.label(border, way_to_the_end(app, open), true);
}

/// A long name gives way to what follows it.
fn title(chat: &Chat, width: u16, theme: &Theme) -> Line<'static> {
    let timer = || format!("◷ {}", messaging::lifetime_in_words(chat.lifetime));
    let marks = [
        chat.blocked.then(|| (tr!("chats.blocked"), theme.danger)),
        (chat.lifetime > 0).then(|| (timer(), theme.accent)),
        chat.pinned.then(|| (tr!("attention.pinned"), theme.muted)),
        chat.muted.then(|| (tr!("attention.muted"), theme.muted)),
    ];
    let marks: Line = marks.into_iter().flatten().map(|(words, style)| span(format!(" · {words}"), style)).collect();
    let details = span(format!(" · {}", distinguishing_details(&chat.party)), theme.muted);
    let room = width.saturating_sub(width_of(&marks)).max(width / 2);
    let mut title = fitted(vec![span(label(chat), theme.strong), details], room);
    title.extend(marks.spans);
    title
}

fn draw_row(canvas: &mut Canvas, app: &App, open: &OpenChat, shown: &Row, line: Rect) {
    let theme = canvas.theme;
    let spot = shown.spot;
    canvas.line(line, &shown.line);
    let fold = move |app: &mut App| {
        app.select(spot);
        app.toggle_fold();
    };
    match shown.part {
        Part::Separator => return,
        Part::Fold => canvas.on_click(line, fold),
        Part::Answered(position) => canvas.on_click(line, move |app| app.go_to_message(position)),
        Part::Context => {
            canvas.on_click(line, move |app| app.open_context(spot.message()));
            if let Some(key) = app.keymap.key(app.place(), Action::OpenContext)
                && app.message_with_context() == spot.message()
            {
                canvas.line(line, &spread(shown.line.clone(), span(key.to_string(), theme.accent), line.width));
            }
        }
        _ => canvas.on_click(line, move |app| app.select(spot)),
    }
    if spot.thread().is_some() && open.tab.is_none() {
        canvas.on_click(Rect { x: line.x - 1, width: FOLD_MARK, ..line }, fold);
    }
    if app.focus == Place::Messages && open.selected == Some(spot) {
        canvas.line(Rect { x: line.x - 1, ..line }, &theme.pointer(true).into());
        canvas.buffer.set_style(line, theme.selection);
    }
}

/// What the other side is doing, or what the user should know about them.
fn status(app: &App, chat: &Chat) -> Line<'static> {
    let theme = &app.theme;
    let group = chat.party.group();
    let status = match app.attention.status_of(chat) {
        Some(status) if group.is_some() => span(status, theme.accent),
        Some(status) => span(format!("{} · {status}", text::cut(&label(chat), 24)), theme.accent),
        None if chat.party.is_stranger() => {
            let action = if app.can(Action::AnswerRequest) { Action::AnswerRequest } else { Action::AddContact };
            span(tr!("chats.not_a_contact", key = app.key_name(action)), theme.warning)
        }
        None if group.is_some_and(|group| group.has_left()) => span(tr!("row.left_group"), theme.warning),
        None if group.is_some_and(|group| !group.is_accepted) => {
            span(tr!("row.strangers_group", key = app.key_name(Action::AnswerRequest)), theme.warning)
        }
        None => return Line::default(),
    };
    status.into()
}

fn way_to_the_end(app: &App, open: &OpenChat) -> Line<'static> {
    if open.timeline.new_messages > 0 {
        span(format!(" ↓ {} ", tr!("thread.new", count = open.timeline.new_messages)), app.theme.badge).into()
    } else if open.is_at_end() {
        Line::default()
    } else {
        let action = if app.focus == Place::Messages { Action::Last } else { Action::Back };
        span(tr!("chats.to_the_end", key = app.key_name(action)), app.theme.accent).into()
    }
}

/// The part of a picture that is in view.
pub struct PictureRows<'a> {
    pub message: &'a Message,
    pub cells: Size,
    x: u16,
    /// Counted from the first row in view.
    top: u16,
    rows: u16,
    /// How many of its rows are above the view.
    skipped: u16,
}

impl OpenChat {
    pub fn picture_rows(&self) -> Vec<PictureRows<'_>> {
        let visible = self.rows_in_view();
        let mut pictures = Vec::new();
        for (top, shown) in (0..).zip(visible) {
            if let Part::Picture { x, cells: size, row: skipped } = shown.part
                && (skipped == 0 || top == 0)
                && let Some(message) = self.messages().find(|message| Some(message.position) == shown.spot.message())
            {
                let rows = (size.height - skipped).min(cells(visible.len()) - top);
                pictures.push(PictureRows { message, cells: size, x, top, rows, skipped });
            }
        }
        pictures
    }
}
