//! One picture, as large as the window allows.

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{Decoded, is_viewable};
use crate::messaging::model::Message;
use crate::text;
use crate::tui::app::App;
use crate::tui::canvas::{Canvas, cells, centred, row, span, spread, take_bottom, take_top, wrapped};
use crate::tui::dialog::{Dialog, Flow, Hint, hint};
use crate::tui::theme::QR_INK;

const WIDEST_WORDS: u16 = 58;

struct Viewer {
    message: Message,
    /// The picture shows, though its QR code has been drawn afresh.
    prefers_picture: bool,
}

impl App {
    pub fn view_picture(&mut self, message: &Message) {
        if is_viewable(message) {
            self.open(Viewer { message: message.clone(), prefers_picture: false });
        }
    }
}

/// All but the title and the hint line. A border would cost a QR code the rows that it needs.
pub fn room(mut window: Rect) -> Rect {
    take_top(&mut window, 1);
    take_bottom(&mut window, 1);
    window
}

impl Viewer {
    /// Returns what there is to say about it.
    fn draw_decoded(&self, canvas: &mut Canvas, decoded: &Decoded, room: Rect) -> String {
        let mut remark = String::new();
        if let Some(code) = &decoded.code {
            let columns = cells(code.first().map_or(0, |row| text::width(row)));
            let rows = cells(code.len());
            if columns > room.width || rows > room.height {
                remark = tr!("picture.code_needs", columns = columns, rows = rows + canvas.area().height - room.height);
            } else if self.prefers_picture {
                remark = tr!("picture.to_code");
            } else {
                // With room to spare the quiet zone grows to what the standard asks for.
                canvas.buffer.set_style(centred(room, columns + 4, rows + 2), QR_INK);
                let lines: Vec<Line> = code.iter().map(|row| Span::styled(row.as_str(), QR_INK).into()).collect();
                canvas.lines(centred(centred(room, columns + 4, rows + 2), columns, rows), &lines);
                return tr!("picture.code_redrawn");
            }
        }
        let size = decoded.picture.cells();
        decoded.picture.draw(canvas, centred(room, size.width, size.height), 0);
        remark
    }
}

impl Dialog for Viewer {
    fn key(&mut self, key: KeyEvent, _: &mut App) -> Flow {
        match key.code {
            KeyCode::Esc | KeyCode::Enter => return Flow::Close,
            KeyCode::Tab => self.prefers_picture = !self.prefers_picture,
            _ => {}
        }
        Flow::Stay
    }

    fn click(&mut self, _: usize, _: &mut App) -> Flow {
        Flow::Close
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        let theme = canvas.theme;
        let area = canvas.cover_all();
        canvas.dialog_part(area, 0);
        let room = room(canvas.area());
        let words = |words: &str| wrapped(words, room.width.min(WIDEST_WORDS), theme.muted);
        // Its author may have deleted it, or its time may have run out.
        let is_gone = app.chats.open.as_ref().is_some_and(|open| open.has_lost(&self.message));
        let mut remark = String::new();
        match app.pictures.get(&self.message, room.as_size()) {
            _ if is_gone => return canvas.centre(room, &words(&tr!("revise.deleted"))),
            Some(Ok(decoded)) => remark = self.draw_decoded(canvas, decoded, room),
            Some(Err(error)) => canvas.centre(room, &words(&error.to_string())),
            None => canvas.centre(room, &words(&tr!("picture.loading"))),
        }
        let name = self.message.header.file.as_ref().map(|file| file.name()).unwrap_or_default();
        let title = spread(span(format!(" {name}"), theme.strong), span(remark + " ", theme.muted), area.width);
        canvas.line(row(area, 0), &title);
    }

    fn hints(&self) -> Vec<Hint> {
        vec![hint("Esc", key!("dialog.close"))]
    }

    fn picture(&self) -> Option<&Message> {
        Some(&self.message)
    }
}
