//! A prompt: a dialog that opened by itself. The focus stays where the user put it, so a prompt has no keys until they
//! enter it.

use crossterm::event::{KeyCode, KeyEvent};

use super::action::Action;
use super::app::App;
use super::canvas::{Canvas, row, span};
use super::dialog::{Dialog, Hint, hint};
use super::keymap::{Key, Place};
use super::review::Review;

pub struct Prompt {
    pub dialog: Box<dyn Dialog>,
    pub review: Review,
}

impl App {
    pub fn focus_prompt(&mut self) {
        if let Some(Prompt { dialog, review }) = self.prompt.take() {
            self.dialogs.push(dialog);
            self.begin_queue(&review);
        }
    }

    /// Puts it back behind the badge.
    pub fn postpone_prompt(&mut self) {
        if let Some(Prompt { review, .. }) = self.prompt.take() {
            self.reviews.postpone(&review);
            self.show_toast(self.put_off_words());
        }
    }

    /// A dialog takes its place, also where the key that opened it has just put it off.
    pub fn give_way_to_dialog(&mut self) {
        self.prompt = None;
        let put_off = self.put_off_words();
        self.toast.take_if(|(words, _)| *words == put_off);
    }

    fn put_off_words(&self) -> String {
        tr!("review.put_off", key = self.key_name(Action::Review))
    }

    /// Every key enters the dialog or puts it off. Returns whether the key still has its usual work to do.
    pub fn key_passes_prompt(&mut self, key: KeyEvent, action: Option<Action>) -> bool {
        // A vote is meant for the poll that shows, and beneath the dialog there may be another.
        let is_a_vote =
            self.keymap.actions(self.place(), key.into()).any(|it| matches!(it, Action::Vote | Action::Attend));
        let is_tab = Key::from(key) == Key::from(KeyEvent::from(KeyCode::Tab));
        if action == Some(Action::Review) || is_a_vote || is_tab {
            self.focus_prompt();
            return false;
        }
        self.postpone_prompt();
        // The compose box is empty, or the dialog would not have opened.
        key.code != KeyCode::Esc && action != Some(Action::Send)
    }
}

/// Draws it clear of the compose box if there is room. A click anywhere on it only enters it, since the click may
/// have been aimed at what it covered.
pub fn draw(canvas: &mut Canvas, app: &App, prompt: &Prompt) {
    let beneath = std::mem::take(&mut canvas.regions);
    let area = canvas.without_focus(app.compose_area(), |canvas| prompt.dialog.draw(canvas, app));
    canvas.regions = beneath;
    canvas.on_click(area, App::focus_prompt);
    let words = span(format!(" {} ", tr!("review.enter", key = app.key_name(Action::Review))), canvas.theme.badge);
    canvas.label(row(area, area.height.saturating_sub(1)), words.into(), false);
}

pub fn hints(app: &App) -> Vec<Hint> {
    let mut hints = vec![hint(&app.key_name(Action::Review), key!("review.hint_answer"))];
    if app.place() == Place::Compose {
        hints.push(hint(&tr!("review.hint_typing"), key!("review.hint_typing_goes")));
    }
    hints.push(hint("Esc", key!("review.hint_later")));
    hints
}
