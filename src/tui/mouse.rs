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
    /// What they were drawn for.
    scene: Option<Scene>,
}

/// The view, the number of dialogs, and whether a prompt shows.
type Scene = (View, usize, bool);

impl Canvas<'_> {
    pub fn on_click(&mut self, area: Rect, callback: impl FnOnce(&mut App) + 'static) {
        self.regions.push((area, Box::new(callback)));
    }

    /// A click here goes to the top dialog's `click`, with the number of the button, row or field.
    pub fn dialog_part(&mut self, area: Rect, part: usize) {
        self.on_click(area, move |app| app.in_dialog(|dialog, app| dialog.click(part, app)));
    }
}

/// Where each span of a line falls when it is drawn in `area`.
pub fn span_areas<'a>(line: &'a Line, mut area: Rect) -> impl Iterator<Item = (Rect, &'a str)> {
    line.spans.iter().map(move |span| (take_left(&mut area, cells(text::width(&span.content))), &*span.content))
}

impl App {
    fn scene(&self) -> Scene {
        (self.view, self.dialogs.len(), self.prompt.is_some())
    }

    pub fn keep_regions(&self, canvas: &mut Canvas) {
        let all = std::mem::take(&mut canvas.regions);
        self.regions.set(Regions { all, scene: Some(self.scene()) });
    }

    /// A frame answers one click, and none once a dialog has come or gone, so nothing unseen is ever pressed.
    pub fn click(&mut self, at: Position) {
        self.reviews.note_activity(self.now.instant);
        let Regions { all, scene } = self.regions.take();
        if scene != Some(self.scene()) {
            return;
        }
        if let Some((_, callback)) = all.into_iter().rfind(|(area, _)| area.contains(at)) {
            self.toast = None;
            callback(self);
        }
        // The click has not entered it, so it was beside it.
        self.postpone_prompt();
    }
}
