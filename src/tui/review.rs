//! What waits for the user's decision, behind the "to review" badge.
//!
//! An item's dialog opens by itself once, while the user is idle in an empty compose box, and is then a
//! [prompt](super::prompt). Opening an item postpones it: unless the dialog settles it, it stays behind the badge.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::action::Action;
use super::app::App;
use super::flows;
use super::keymap::Place;
use super::prompt::Prompt;
use super::view::View;
use crate::error::Result;
use crate::profile::Context;

const IDLE_AFTER: Duration = Duration::from_secs(3);
const RELOAD_EVERY: Duration = Duration::from_millis(250);

/// Lists the items of one kind, off the drawing thread.
type Source = fn(&Context) -> Result<Vec<Review>>;

/// The more pressing kinds come first.
const SOURCES: &[Source] = &[
    flows::encryption::reviews,
    flows::market::steps::reviews,
    flows::market::requests::reviews,
    flows::meetings::reviews,
    flows::meetings::polls::reviews,
    flows::requests::reviews,
    flows::groups::requests::reviews,
    flows::duplicates::reviews,
    flows::names::reviews,
];

#[derive(Clone)]
pub struct Review {
    kind: &'static str,
    id: String,
    silences_its_kind: bool,
    open: Arc<dyn Fn(&mut App) + Send + Sync>,
}

impl Review {
    /// `id` tells it from others of its kind. `open` opens its dialog, in which Esc and "later" need do nothing.
    pub fn new(kind: &'static str, id: String, open: impl Fn(&mut App) + Send + Sync + 'static) -> Self {
        Self { kind, id, silences_its_kind: false, open: Arc::new(open) }
    }

    /// Once one of this kind has been put off, none opens by itself until the next start.
    pub fn asked_once_per_start(self) -> Self {
        Self { silences_its_kind: true, ..self }
    }

    fn is(&self, other: &Self) -> bool {
        self.kind == other.kind && self.id == other.id
    }
}

pub struct Reviews {
    pub waiting: Vec<Review>,
    /// Those that the user has opened or entered, the latest last.
    opened: Vec<Review>,
    /// Those that have opened by themselves, the latest last.
    offered: Vec<Review>,
    /// The item whose dialog is being loaded, to open by itself.
    pub offering: Option<Review>,
    silenced: HashSet<&'static str>,
    /// When to load the list again, unless a load is under way.
    reload_at: Option<Instant>,
    is_loading: bool,
    loaded_at: Option<Instant>,
    /// The item whose dialog is up, or whose outcome the next load will show.
    deciding: Option<Review>,
    last_key: Instant,
}

impl Reviews {
    pub fn new(now: Instant) -> Self {
        Self {
            waiting: Vec::new(),
            opened: Vec::new(),
            offered: Vec::new(),
            offering: None,
            silenced: HashSet::new(),
            // The first load would compete with the first frame. The change that going online announces asks for it.
            reload_at: None,
            is_loading: false,
            loaded_at: None,
            deciding: None,
            last_key: now,
        }
    }

    pub fn reload_soon(&mut self, now: Instant) {
        self.reload_at.get_or_insert(self.loaded_at.map_or(now, |at| now.max(at + RELOAD_EVERY)));
    }

    /// The user has typed, pasted or used the mouse.
    pub fn note_activity(&mut self, now: Instant) {
        self.last_key = now;
    }

    /// The user has turned to this item, whose dialog now takes the keys.
    pub fn begin(&mut self, review: Review) {
        self.opened.push(review.clone());
        self.deciding = Some(review);
    }

    pub fn postpone(&mut self, review: &Review) {
        if review.silences_its_kind {
            self.silenced.insert(review.kind);
        }
    }

    fn lists(&self, review: &Review) -> bool {
        self.waiting.iter().any(|it| it.is(review))
    }
}

fn latest_in(turns: &[Review], review: &Review) -> Option<usize> {
    turns.iter().rposition(|it| it.is(review))
}

impl App {
    /// Enters the dialog that shows. Without one, opens the item that has waited longest since the user last opened it,
    /// and of those never opened the one that showed last.
    pub fn review_next(&mut self) {
        if self.prompt.is_some() {
            return self.focus_prompt();
        }
        let Reviews { waiting, opened, offered, .. } = &self.reviews;
        let next = waiting.iter().min_by_key(|it| (latest_in(opened, it), Reverse(latest_in(offered, it))));
        if let Some(review) = next.cloned() {
            (review.open)(self);
            self.reviews.begin(review);
        }
    }

    /// In a list letters are shortcuts, so an answer typed at the dialog there would do harm.
    fn can_prompt(&self) -> bool {
        let is_in_empty_box = self.focus == Place::Compose && self.draft_is_empty();
        let has_no_box = !self.can(Action::Send);
        let is_at_rest = !self.is_covered() && self.blocking_jobs == 0;
        self.view == View::Chats && (is_in_empty_box || has_no_box) && is_at_rest && self.terminal_has_focus
    }

    fn next_unasked(&self) -> Option<&Review> {
        let Reviews { waiting, opened, offered, silenced, is_loading, deciding, .. } = &self.reviews;
        if *is_loading || deciding.is_some() || !self.can_prompt() {
            return None;
        }
        let has_shown = |review: &Review| opened.iter().chain(offered).any(|it| it.is(review));
        waiting.iter().find(|review| !silenced.contains(review.kind) && !has_shown(review))
    }

    /// When the queue next needs a tick.
    pub fn next_review_tick(&self) -> Option<Instant> {
        let reload_at = if self.reviews.is_loading { None } else { self.reviews.reload_at };
        let prompt_at = self.next_unasked().map(|_| self.reviews.last_key + IDLE_AFTER);
        reload_at.into_iter().chain(prompt_at).min()
    }

    pub fn sync_reviews(&mut self) {
        let now = self.now.instant;
        if self.dialogs.is_empty()
            && self.blocking_jobs == 0
            && let Some(decided) = self.reviews.deciding.take()
        {
            return self.reload_after(decided);
        }
        if !self.reviews.is_loading && self.reviews.reload_at.take_if(|at| *at <= now).is_some() {
            self.reviews.is_loading = true;
            self.reviews.loaded_at = Some(now);
            self.in_background(
                |cx| Ok(list(cx)),
                |app, waiting| {
                    app.reviews.waiting = waiting;
                    app.reviews.is_loading = false;
                    app.prompt.take_if(|Prompt { review, .. }| !app.reviews.lists(review));
                },
            );
        } else if self.reviews.last_key + IDLE_AFTER <= now
            && let Some(review) = self.next_unasked().cloned()
        {
            self.reviews.offered.push(review.clone());
            self.reviews.offering = Some(review.clone());
            (review.open)(self);
        }
    }

    /// Loads the list again behind the work of the dialog that has just closed. An item that is still there was put off.
    fn reload_after(&mut self, decided: Review) {
        self.work_first(
            |cx| Ok(list(cx)),
            move |app, waiting| {
                app.reviews.waiting = waiting.unwrap_or_default();
                if app.reviews.lists(&decided) {
                    app.reviews.postpone(&decided);
                }
            },
        );
    }
}

/// A source that fails lists nothing: what stops it stops the conversations too, and is reported there.
fn list(cx: &Context) -> Vec<Review> {
    SOURCES.iter().flat_map(|source| source(cx).unwrap_or_default()).collect()
}
