//! Drawing the rows of the list of conversations.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::{ChatList, Entry, Section, distinguishing_details, label, section_of};
use crate::client::Chat;
use crate::text;
use crate::tui::app::App;
use crate::tui::canvas;
use crate::tui::canvas::{Canvas, span, spread, take_top};
use crate::tui::keymap::Place;

impl ChatList {
    pub fn draw(&self, canvas: &mut Canvas, app: &App, mut area: Rect) {
        let theme = canvas.theme;
        let width = area.width.saturating_sub(1);
        let shown = self.rows.iter().enumerate().skip(self.top).take(area.height.into());
        for (index, row) in shown {
            if area.is_empty() {
                break;
            }
            let selected = self.selected.1 == Some(index);
            let mut lines = match row.entry() {
                Entry::Heading(section) => {
                    let (name, style) = match section {
                        Section::Requests => (key!("chats.requests"), theme.warning),
                        Section::Deals => (key!("chats.dealing"), theme.accent),
                    };
                    let title = format!("{} {}", if self.shows(section) { "▾" } else { "▸" }, tr!(name));
                    vec![spread(
                        span(title, style),
                        span(format!("{} ", self.folds[section as usize].count), style),
                        width,
                    )]
                }
                Entry::Chat(chat) => self.chat_lines(app, self.all.at(chat), selected, width),
            };
            for line in &mut lines {
                line.spans.insert(0, theme.pointer(selected));
            }
            let rows = take_top(&mut area, canvas::cells(lines.len()));
            canvas.lines(rows, &lines);
            match row.entry() {
                Entry::Heading(section) => canvas.on_click(rows, move |app| app.chats.list.toggle(section)),
                Entry::Chat(chat) => {
                    let party = self.all.at(chat).party.clone();
                    canvas.on_click(rows, move |app| app.open_chat(&party));
                }
            }
            if selected && app.focus == Place::ChatList {
                canvas.buffer.set_style(rows, theme.selection);
            }
        }
    }

    fn chat_lines(&self, app: &App, chat: &Chat, selected: bool, width: u16) -> Vec<Line<'static>> {
        let theme = &app.theme;
        let indent = if section_of(chat).is_some() { "  " } else { "" };
        let style = if selected {
            theme.peer
        } else if chat.unread > 0 && (!chat.muted || chat.has_mention) {
            theme.strong
        } else {
            theme.text
        };
        let mut name = Line::from(span(format!("{indent}{}", label(chat)), style));
        if chat.has_namesake {
            name.push_span(span(format!(" · {}", distinguishing_details(&chat.party)), theme.muted));
        }
        let threads = (chat.active_threads > 0).then(|| span(format!("#{} ", chat.active_threads), theme.thread));
        let marks = [chat.pinned.then(|| span("★ ", theme.accent)), chat.muted.then(|| span("⊘ ", theme.muted))];
        let count = theme.count(chat.unread).map(|count| if chat.muted { count.style(theme.muted) } else { count });
        let mention = chat.has_mention.then(|| span("@ ", theme.warning.patch(theme.strong)));
        let badges: Line = marks.into_iter().chain([threads, mention, count]).flatten().collect();

        let mut second = Line::from(format!("{indent} "));
        let at = chat.preview.as_ref().map(|(at, _)| at.with_timezone(&chrono::Local).naive_local());
        let when = at.map(|at| span(text::dates::brief(at, app.now.local.date_naive()) + " ", theme.muted));
        if let Some(status) = app.attention.status_of(chat) {
            second.push_span(span(status, theme.accent));
            return vec![spread(name, badges, width), spread(second, Line::default(), width)];
        }
        match (&chat.draft, &chat.preview) {
            _ if chat.blocked => second.push_span(span(tr!("chats.blocked"), theme.danger)),
            (Some(draft), _) if !selected => {
                second.extend([span(tr!("chats.draft"), theme.warning), span(draft, theme.muted)])
            }
            (_, Some((_, preview))) => second.push_span(span(preview, theme.muted)),
            _ => second.push_span(span(distinguishing_details(&chat.party), theme.muted)),
        }
        let when = if width >= 26 { Line::from_iter(when) } else { Line::default() };
        vec![spread(name, badges, width), spread(second, when, width)]
    }
}
