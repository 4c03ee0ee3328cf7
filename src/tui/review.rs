//! What waits for the user's decision, behind the "to review" badge.
//!
//! An item's dialog opens by itself only while the user is idle with an empty compose box, and then ignores keys for
//! a moment. Opening an item postpones it: unless the dialog settles it, it stays behind the badge.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::app::App;
use super::flows;
use super::view::View;
use crate::error::Result;
use crate::service::Service;

const IDLE_AFTER: Duration = Duration::from_secs(3);
/// Keys that were meant for what the dialog covered must not answer it.
const DEAF_FOR: Duration = Duration::from_millis(700);
const LOOK_EVERY: Duration = Duration::from_millis(250);

/// Lists the items of one kind, off the drawing thread.
type Source = fn(&Service) -> Result<Vec<Review>>;

/// The more pressing kinds come first.
const SOURCES: &[Source] = &[
    flows::market::steps::reviews,
    flows::market::requests::reviews,
    flows::meetings::reviews,
    flows::requests::reviews,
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
}

pub struct Reviews {
    pub waiting: Vec<Review>,
    /// Those that have been opened, the latest last.
    opened: Vec<(&'static str, String)>,
    silenced: HashSet<&'static str>,
    /// When to look again, unless a look is under way.
    look_at: Option<Instant>,
    looking: bool,
    looked_at: Option<Instant>,
    /// The item whose dialog is up, or whose outcome the next look will show.
    deciding: Option<Review>,
    last_key: Instant,
    deaf_until: Instant,
}

impl Reviews {
    pub fn new(now: Instant) -> Self {
        Self {
            waiting: Vec::new(),
            opened: Vec::new(),
            silenced: HashSet::new(),
            look_at: Some(now),
            looking: false,
            looked_at: None,
            deciding: None,
            last_key: now,
            deaf_until: now,
        }
    }

    pub fn look_soon(&mut self, now: Instant) {
        self.look_at.get_or_insert(self.looked_at.map_or(now, |at| now.max(at + LOOK_EVERY)));
    }

    /// Notes a key, and returns whether it should be acted on.
    pub fn hears_key(&mut self, now: Instant) -> bool {
        self.last_key = now;
        now >= self.deaf_until
    }

    fn turn_of(&self, review: &Review) -> Option<usize> {
        self.opened.iter().rposition(|(kind, id)| *kind == review.kind && *id == review.id)
    }
}

impl App {
    /// Opens the item that has waited longest since it was last opened.
    pub fn review_next(&mut self) {
        let reviews = &self.reviews;
        if let Some(review) = reviews.waiting.iter().min_by_key(|review| reviews.turn_of(review)).cloned() {
            self.open_review(review);
        }
    }

    fn open_review(&mut self, review: Review) {
        self.reviews.opened.push((review.kind, review.id.clone()));
        (review.open)(self);
        self.reviews.deciding = Some(review);
    }

    fn next_unasked(&self) -> Option<&Review> {
        let reviews = &self.reviews;
        let is_busy = !self.draft_is_empty() || matches!(self.view, View::Directory | View::Market | View::Automations);
        let is_free = self.dialogs.is_empty() && self.awaited == 0 && !is_busy && self.terminal_has_focus;
        let is_current = !reviews.looking && reviews.deciding.is_none();
        let unasked = |review: &&Review| !reviews.silenced.contains(review.kind) && reviews.turn_of(review).is_none();
        (is_free && is_current).then(|| reviews.waiting.iter().find(unasked))?
    }

    /// When the queue next needs a tick.
    pub fn next_review_tick(&self) -> Option<Instant> {
        let look = self.reviews.look_at.filter(|_| !self.reviews.looking);
        look.into_iter().chain(self.next_unasked().map(|_| self.reviews.last_key + IDLE_AFTER)).min()
    }

    pub fn settle_reviews(&mut self) {
        let now = self.now.instant;
        if self.dialogs.is_empty()
            && self.awaited == 0
            && let Some(decided) = self.reviews.deciding.take()
        {
            return self.look_after(decided);
        }
        if !self.reviews.looking && self.reviews.look_at.take_if(|at| *at <= now).is_some() {
            (self.reviews.looking, self.reviews.looked_at) = (true, Some(now));
            self.in_background(
                |service| Ok(list(service)),
                |app, waiting| (app.reviews.waiting, app.reviews.looking) = (waiting, false),
            );
        } else if self.reviews.last_key + IDLE_AFTER <= now
            && let Some(review) = self.next_unasked().cloned()
        {
            self.reviews.deaf_until = now + DEAF_FOR;
            self.open_review(review);
        }
    }

    /// Looks again behind the work of the dialog that has just closed. An item that is still there was put off.
    fn look_after(&mut self, decided: Review) {
        self.work_first(
            |service| Ok(list(service)),
            move |app, waiting| {
                app.reviews.waiting = waiting.unwrap_or_default();
                let is_still_there =
                    app.reviews.waiting.iter().any(|it| it.kind == decided.kind && it.id == decided.id);
                app.reviews.silenced.extend((decided.silences_its_kind && is_still_there).then_some(decided.kind));
            },
        );
    }
}

/// A source that fails lists nothing: what stops it stops the conversations too, and is reported there.
fn list(service: &Service) -> Vec<Review> {
    SOURCES.iter().flat_map(|source| source(service).unwrap_or_default()).collect()
}
