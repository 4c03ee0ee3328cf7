//! The buttons at the foot of a question, and beneath them those of the review queue.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::Callback;
use crate::tui::app::App;
use crate::tui::canvas::{Canvas, cells, row, span, take_left, width_of};
use crate::tui::review::QueueButton;

pub struct Button {
    pub label: String,
    pub shortcut: Option<char>,
    pub press: Press,
}

/// What becomes of the dialog.
pub enum Press {
    Close(Callback),
    Stay(Box<dyn Fn(&mut App)>),
}

/// The buttons as they are drawn, on as many rows as they need. An empty row is a gap.
pub struct ButtonRows(Vec<Vec<Line<'static>>>);

impl ButtonRows {
    pub fn new(own: &[Button], in_queue: &[QueueButton], chosen: usize, width: u16, canvas: &Canvas) -> Self {
        let mut rows = Self(Vec::new());
        if !own.is_empty() {
            rows.0.push(Vec::new());
        }
        let own_lines = own.iter().enumerate().map(|(index, it)| canvas.button(&it.label, index == chosen).into());
        rows.add(own_lines, width);
        let queue_lines = (own.len()..).zip(in_queue).map(|(index, it)| queue_button(it, index == chosen, canvas));
        rows.add(queue_lines, width);
        rows
    }

    /// Starts on a row of their own.
    fn add(&mut self, buttons: impl Iterator<Item = Line<'static>>, width: u16) {
        let mut room = 0;
        for button in buttons {
            let needed = width_of(&button);
            match self.0.last_mut().filter(|_| needed <= room) {
                Some(row) => row.push(button),
                None => {
                    self.0.push(vec![button]);
                    room = width;
                }
            }
            room = room.saturating_sub(needed + 1);
        }
    }

    pub fn height(&self) -> u16 {
        cells(self.0.len())
    }

    /// A click on one names its index.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let mut index = 0;
        for (number, buttons) in (0..).zip(&self.0) {
            let mut rest = row(area, number);
            for button in buttons {
                let place = take_left(&mut rest, width_of(button));
                take_left(&mut rest, 1);
                canvas.line(place, button);
                canvas.dialog_part(place, index);
                index += 1;
            }
        }
    }
}

/// It shows its own key, since the hint line is taken by the confirmation of the last answer.
fn queue_button(button: &QueueButton, is_chosen: bool, canvas: &Canvas) -> Line<'static> {
    let key = button.shortcut.map(|key| format!("{key} ")).unwrap_or_default();
    if is_chosen {
        return canvas.button(&format!("{key}{}", button.label), true).into();
    }
    let key = span(format!("  {key}"), canvas.theme.accent);
    Line::from(vec![key, span(format!("{}  ", button.label), canvas.theme.muted)])
}
