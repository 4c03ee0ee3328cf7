//! What the queue itself shows: its count, its buttons, an item that has been answered, and the closing page.

use crossterm::event::KeyEvent;
use strum::IntoEnumIterator;

use super::Kind;
use super::queue::{Queue, State, Step};
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::canvas::wrapped;
use crate::tui::dialog::Choice;

/// One of the queue's own buttons, which stand beneath those of each question.
pub struct QueueButton {
    pub label: String,
    pub shortcut: Option<char>,
    pub step: Step,
}

impl App {
    /// Such as "3 of 36".
    pub fn queue_position(&self) -> Option<String> {
        let queue = self.reviews.queue.as_ref().filter(|queue| queue.has_several() && !queue.is_at_end)?;
        let (number, count) = queue.position();
        Some(tr!("queue.position", kind = queue.current().review.kind.label(), number = number, count = count))
    }

    pub fn queue_buttons(&self) -> Vec<QueueButton> {
        let Some(queue) = &self.reviews.queue else { return Vec::new() };
        let steps = queue.steps();
        let kinds: Vec<_> = Kind::iter().filter(|kind| steps.contains(&Step::To(*kind))).collect();
        // The one key goes round all the kinds.
        let after_this = kinds.iter().find(|kind| **kind > queue.current().review.kind);
        let next_kind = after_this.or(kinds.first()).copied();
        let button = |step| {
            let (label, shortcut) = match step {
                Step::Back => (tr!("queue.back"), Some('p')),
                Step::Skip => (tr!("queue.skip"), Some('k')),
                Step::Undo => (tr!("queue.undo"), Some('u')),
                Step::To(kind) => {
                    let label = tr!("queue.kind", kind = kind.label(), count = queue.count_waiting(kind));
                    (label, (Some(kind) == next_kind).then_some('o'))
                }
            };
            QueueButton { label, shortcut, step }
        };
        steps.into_iter().map(button).collect()
    }

    /// The keys for reviewing and undoing keep their meaning inside the queue.
    pub fn queue_step_of(&self, key: KeyEvent) -> Option<Step> {
        let queue = self.reviews.queue.as_ref()?;
        let is_bound_to = |action| self.keymap.actions(self.place(), key.into()).any(|it| it == action);
        let is_answered = !queue.is_at_end && queue.current().state != State::Waiting;
        let steps = queue.steps();
        if is_bound_to(Action::Review) && (is_answered || steps.contains(&Step::Skip)) {
            return Some(Step::Skip);
        }
        (is_bound_to(Action::Undo) && steps.contains(&Step::Undo)).then_some(Step::Undo)
    }
}

pub fn answered(words: &str) -> Choice {
    let words = if words.is_empty() { tr!("queue.answered_words") } else { words.to_owned() };
    let dialog = Choice::new(tr!("queue.answered"), move |width, theme| wrapped(&words, width, theme.text));
    dialog.button(tr!("queue.next"), Some('k'), |app| app.step_in_queue(Step::Skip))
}

/// It takes one key too many, which would otherwise reach the compose box.
pub fn closing(queue: &Queue) -> Choice {
    let answered = queue.count_answered();
    let left: usize = Kind::iter().map(|kind| queue.count_waiting(kind)).sum();
    let words = match left {
        0 => tr!("queue.nothing_left", answered = answered),
        _ => tr!("queue.some_left", answered = answered, left = left),
    };
    let dialog = Choice::new(tr!("queue.finished"), move |width, theme| wrapped(&words, width, theme.text));
    dialog.or(tr!("dialog.close_button"))
}
