//! Working through the queue: when an item's dialog closes, the list is loaded again and the next one opens.

use std::time::{Duration, Instant};

use super::queue::{Queue, State, Step};
use super::{Review, list, pages};
use crate::error::Result;
use crate::profile::Context;
use crate::tui::app::App;
use crate::tui::flows;
use crate::tui::terminal::TerminalEvent;

/// The last frame stays for this long at most while the next item loads, or the view would flash between the two.
const LONGEST_HOLD: Duration = Duration::from_millis(400);

/// What has been done since the current page opened.
#[derive(Default)]
pub struct Turn {
    is_first: bool,
    step: Option<Step>,
    has_changed_roster: bool,
    /// Whether the user asked to leave, whatever has become of the item.
    is_leaving: bool,
    is_loading: bool,
    held_until: Option<Instant>,
}

impl App {
    /// The user has turned to this item, whose dialog now takes the keys.
    pub fn begin_queue(&mut self, first: &Review) {
        self.reviews.queue = Some(Queue::new(&self.reviews.waiting, first));
        self.reviews.turn = Turn { is_first: true, ..Turn::default() };
        self.reviews.note_opened(first);
    }

    /// For a button that closes the dialog.
    pub fn step_in_queue(&mut self, step: Step) {
        self.reviews.turn.step = Some(step);
        if step == Step::Undo {
            flows::undo::take_back(self, self.reviews.queue.as_ref().and_then(Queue::change_to_undo));
        }
    }

    /// For Esc and for a button that does nothing. On a dialog over the question they only lead back to it.
    pub fn leave_queue(&mut self) {
        self.reviews.turn.is_leaving = self.dialogs.is_empty();
    }

    /// The answer that has just been stored is a change to the roster, which the queue can then take back.
    pub fn note_undoable_answer(&mut self) {
        self.reviews.turn.has_changed_roster = true;
    }

    /// Stores an answer that changes the roster, and confirms it with the words that `work` returns.
    pub fn answer_undoably(&mut self, work: impl FnOnce(&Context) -> Result<String> + Send + 'static) {
        self.work_first(work, |app, done| match done {
            Ok(words) => {
                app.note_undoable_answer();
                app.show_toast(words);
            }
            Err(error) => app.show_error(&error),
        });
    }

    /// Until when the frame of the dialog that has just closed should stay on the screen.
    pub fn frame_held_until(&self) -> Option<Instant> {
        self.reviews.turn.held_until.filter(|until| self.dialogs.is_empty() && self.now.instant < *until)
    }

    pub(super) fn sync_queue(&mut self) {
        let Some(queue) = self.reviews.queue.as_ref().filter(|_| self.dialogs.is_empty()) else { return };
        let turn = &mut self.reviews.turn;
        if queue.has_several() && !turn.is_leaving {
            turn.held_until.get_or_insert(self.now.instant + LONGEST_HOLD);
        }
        if self.blocking_jobs > 0 || turn.is_loading {
            return;
        }
        turn.is_loading = true;
        self.reload_chats_first(|_| ());
        self.work_first(
            |cx| Ok((list(cx), cx.latest_roster_change()?)),
            |app, loaded| {
                let turn = std::mem::take(&mut app.reviews.turn);
                let Some(queue) = app.reviews.queue.take() else { return };
                match loaded {
                    Ok((waiting, change)) => {
                        app.reviews.set_loaded(waiting);
                        app.end_turn(queue, &turn, change);
                    }
                    Err(error) => app.show_error(&error),
                }
            },
        );
    }

    /// Opens the next page, unless the user has left the queue.
    fn end_turn(&mut self, mut queue: Queue, turn: &Turn, latest_change: Option<i64>) {
        let before = queue.current().review.clone();
        let was_asked = !queue.is_at_end && queue.current().state == State::Waiting;
        if turn.step == Some(Step::Undo) {
            queue.note_undo();
        }
        queue.refresh(&self.reviews.waiting);
        let is_settled = was_asked && queue.current().state == State::Gone;
        if let Some(change) = latest_change.filter(|_| turn.has_changed_roster) {
            queue.note_change(change);
        }
        match turn.step {
            Some(step) => queue.take(step, &self.reviews.silenced),
            None if is_settled && !turn.is_leaving => {
                queue.note_answer(self.toast.as_ref().map(|(words, _)| words.clone()).unwrap_or_default());
                queue.advance(&self.reviews.silenced);
            }
            // Others were merged, and this one still waits.
            None if turn.has_changed_roster => {}
            None if was_asked && !is_settled => {
                self.reviews.resume_at = before.kind.is_undoable().then(|| before.key());
                return self.reviews.postpone(&before);
            }
            None => return,
        }
        // One answer needs no summary.
        if queue.is_at_end && turn.is_first && turn.step.is_none() {
            return;
        }
        let kind = queue.current().review.kind;
        if queue.is_at_end || kind != before.kind || !kind.is_undoable() {
            self.drop_keys_typed_ahead();
        }
        self.open_page(queue);
    }

    /// They must not answer a question that has not been seen.
    pub fn drop_keys_typed_ahead(&mut self) {
        self.queued_input.retain(|event| !matches!(event, TerminalEvent::Key(_) | TerminalEvent::Paste(_)));
    }

    fn open_page(&mut self, queue: Queue) {
        let item = queue.current();
        match &item.state {
            _ if queue.is_at_end => self.open(pages::closing(&queue)),
            State::Answered(words) => self.open(pages::answered(words)),
            State::Waiting | State::Gone => {
                self.reviews.note_opened(&item.review);
                (item.review.open)(self);
            }
        }
        self.reviews.queue = Some(queue);
    }
}
