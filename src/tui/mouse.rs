//! Clicks. Whatever draws a thing says, with [`Canvas::on_click`], what a click there does.
//!
//! The latest region under the pointer wins, and opening a dialog forgets those beneath it.

use ratatui::layout::{Position, Rect};
use ratatui::text::Line;

use super::app::App;
use super::canvas::{Canvas, cells, take_left};
use super::view::View;
use crate::text;

pub type Region = (Rect, Box<dyn FnOnce(&mut App)>);

/// The regions of the frame that the user sees.
#[derive(Default)]
pub struct Regions {
    all: Vec<Region>,
    /// The view and the number of dialogs that they were drawn for.
    scene: Option<(View, usize)>,
}

impl Canvas<'_> {
    pub fn on_click(&mut self, area: Rect, deed: impl FnOnce(&mut App) + 'static) {
        self.regions.push((area, Box::new(deed)));
    }

    /// A click here goes to the top dialog's `click`, with the number of the button, row or field.
    pub fn dialog_part(&mut self, area: Rect, part: usize) {
        self.on_click(area, move |app| app.in_dialog(|dialog, app| dialog.click(part, app)));
    }
}

/// Where each span of a line falls when it is drawn in `area`.
pub fn places<'a>(line: &'a Line, mut area: Rect) -> impl Iterator<Item = (Rect, &'a str)> {
    line.spans.iter().map(move |span| (take_left(&mut area, cells(text::width(&span.content))), &*span.content))
}

impl App {
    pub fn keep_regions(&self, canvas: &mut Canvas) {
        let all = std::mem::take(&mut canvas.regions);
        self.regions.set(Regions { all, scene: Some((self.view, self.dialogs.len())) });
    }

    /// A frame answers one click, and none once a dialog has come or gone, so nothing unseen is ever pressed.
    pub fn click(&mut self, at: Position) {
        let Regions { all, scene } = self.regions.take();
        if self.reviews.hears_key(self.now.instant)
            && scene == Some((self.view, self.dialogs.len()))
            && let Some((_, deed)) = all.into_iter().rfind(|(area, _)| area.contains(at))
        {
            self.toast = None;
            deed(self);
        }
    }
}
