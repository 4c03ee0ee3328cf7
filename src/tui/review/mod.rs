//! What waits for the user's decision, behind the "to review" badge.
//!
//! An item's dialog opens by itself once, while the user is idle in an empty compose box, and is then a
//! [prompt](super::prompt). Opening an item postpones it: unless the dialog settles it, it stays behind the badge. Once
//! the user has turned to an item, each answer brings the next in a [queue](queue).

mod kind;
mod pages;
mod queue;
mod requests;
mod stepping;

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::{Duration, Instant};

pub use kind::Kind;
pub use pages::QueueButton;
use queue::Queue;
use stepping::Turn;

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
const RELOAD_IN_DOUBT_EVERY: Duration = Duration::from_secs(10);

/// Lists the items of one kind, off the drawing thread.
type Source = fn(&Context) -> Result<Vec<Review>>;

/// The more pressing kinds come first. The requests of strangers come from the list of chats.
const SOURCES: &[Source] = &[
    flows::encryption::reviews,
    flows::market::steps::reviews,
    flows::approvals::reviews,
    flows::market::requests::reviews,
    flows::meetings::reviews,
    flows::meetings::polls::reviews,
    flows::groups::requests::reviews,
    flows::duplicates::reviews,
    flows::names::reviews,
];

#[derive(Clone)]
pub struct Review {
    kind: Kind,
    id: Arc<str>,
    /// The agent that asks, in lower case.
    agent: Option<Arc<str>>,
    open: Arc<dyn Fn(&mut App) + Send + Sync>,
}

type ReviewKey = (Kind, Arc<str>);

impl Review {
    /// `id` tells it from others of its kind. `open` opens its dialog, in which Esc and "later" need do nothing.
    pub fn new(kind: Kind, id: String, open: impl Fn(&mut App) + Send + Sync + 'static) -> Self {
        Self { kind, id: id.into(), agent: None, open: Arc::new(open) }
    }

    /// Once one of an agent's requests has shown, no other of them opens by itself while that one waits.
    pub fn asked_by(self, agent: &str) -> Self {
        Self { agent: Some(agent.to_ascii_lowercase().into()), ..self }
    }

    fn key(&self) -> ReviewKey {
        (self.kind, self.id.clone())
    }

    fn is(&self, other: &Self) -> bool {
        self.kind == other.kind && self.id == other.id
    }
}

pub struct Reviews {
    pub waiting: Vec<Review>,
    /// Those that the user has opened or entered, each with the number of its latest showing.
    opened: HashMap<ReviewKey, usize>,
    /// Likewise those that have opened by themselves.
    offered: HashMap<ReviewKey, usize>,
    showings: usize,
    /// The item whose dialog is being loaded, to open by itself.
    pub offering: Option<Review>,
    silenced: HashSet<Kind>,
    /// Where among the duplicates and names the user will want to go on.
    resume_at: Option<ReviewKey>,
    /// When to load the list again, unless a load is under way.
    reload_at: Option<Instant>,
    is_loading: bool,
    loaded_at: Option<Instant>,
    /// From when the user turns to an item until they leave the last one.
    queue: Option<Queue>,
    turn: Turn,
    last_key: Instant,
}

impl Reviews {
    pub fn new(now: Instant) -> Self {
        Self {
            waiting: Vec::new(),
            opened: HashMap::new(),
            offered: HashMap::new(),
            showings: 0,
            offering: None,
            silenced: HashSet::new(),
            resume_at: None,
            // The first load would compete with the first frame. The change that going online announces asks for it.
            reload_at: None,
            is_loading: false,
            loaded_at: None,
            queue: None,
            turn: Turn::default(),
            last_key: now,
        }
    }

    pub fn reload_soon(&mut self, now: Instant) {
        self.reload_after(RELOAD_EVERY, now);
    }

    /// For a change that is unlikely to matter here.
    pub fn reload_in_time(&mut self, now: Instant) {
        self.reload_after(RELOAD_IN_DOUBT_EVERY, now);
    }

    fn reload_after(&mut self, gap: Duration, now: Instant) {
        let due = self.loaded_at.map_or(now, |at| now.max(at + gap));
        self.reload_at = Some(self.reload_at.map_or(due, |at| at.min(due)));
    }

    /// The user has typed, pasted or used the mouse.
    pub fn note_activity(&mut self, now: Instant) {
        self.last_key = now;
    }

    fn note_opened(&mut self, review: &Review) {
        self.showings += 1;
        self.opened.insert(review.key(), self.showings);
    }

    pub fn postpone(&mut self, review: &Review) {
        if review.kind.is_asked_once_per_start() {
            self.silenced.insert(review.kind);
        }
    }

    /// Puts this kind ahead of the other that comes by the dozen.
    pub fn resume_with(&mut self, kind: Kind) {
        self.resume_at = Some((kind, Arc::default()));
    }

    /// The item that the user left, or the first of its kind.
    fn take_resumed(&mut self) -> Option<Review> {
        let (kind, id) = self.resume_at.take()?;
        self.waiting.iter().filter(|it| it.kind == kind).min_by_key(|it| it.id != id).cloned()
    }

    fn lists(&self, review: &Review) -> bool {
        self.waiting.iter().any(|it| it.is(review))
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.waiting.iter().any(|review| review.kind == kind)
    }
}

impl App {
    /// Enters the dialog that shows. Without one, opens the item that has waited longest since the user last opened it,
    /// and of those never opened the one that showed last.
    pub fn review_next(&mut self) {
        if self.prompt.is_some() {
            return self.focus_prompt();
        }
        let Reviews { waiting, opened, offered, .. } = &self.reviews;
        let next = waiting.iter().min_by_key(|it| (opened.get(&it.key()), Reverse(offered.get(&it.key()))));
        let next = match next.cloned() {
            Some(next) if next.kind.is_undoable() => self.reviews.take_resumed().or(Some(next)),
            more_pressing => more_pressing,
        };
        self.review_from(next);
    }

    pub fn review_kind(&mut self, kind: Kind) {
        self.review_from(self.reviews.waiting.iter().find(|review| review.kind == kind).cloned());
    }

    pub fn review_requests_of(&mut self, agent: &str) {
        let is_its = |review: &&Review| review.agent.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(agent));
        self.review_from(self.reviews.waiting.iter().find(is_its).cloned());
    }

    fn review_from(&mut self, first: Option<Review>) {
        if let Some(review) = first {
            (review.open)(self);
            self.begin_queue(&review);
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
        let Reviews { waiting, opened, offered, silenced, is_loading, queue, .. } = &self.reviews;
        if *is_loading || queue.is_some() || !self.can_prompt() {
            return None;
        }
        let has_shown = |review: &Review| opened.contains_key(&review.key()) || offered.contains_key(&review.key());
        let agents_shown: HashSet<_> =
            waiting.iter().filter_map(|review| review.agent.as_ref().filter(|_| has_shown(review))).collect();
        let is_put_off = |review: &Review| {
            silenced.contains(&review.kind) || review.agent.as_ref().is_some_and(|agent| agents_shown.contains(agent))
        };
        waiting.iter().find(|review| !is_put_off(review) && !has_shown(review))
    }

    /// When the queue next needs a tick.
    pub fn next_review_tick(&self) -> Option<Instant> {
        let reload_at = if self.reviews.is_loading { None } else { self.reviews.reload_at };
        let prompt_at = self.next_unasked().map(|_| self.reviews.last_key + IDLE_AFTER);
        reload_at.into_iter().chain(prompt_at).chain(self.frame_held_until()).min()
    }

    pub fn drop_settled_prompt(&mut self) {
        self.prompt.take_if(|Prompt { review, .. }| !self.reviews.lists(review));
    }

    pub fn sync_reviews(&mut self) {
        let now = self.now.instant;
        self.sync_queue();
        if !self.reviews.is_loading && self.reviews.reload_at.take_if(|at| *at <= now).is_some() {
            self.reviews.is_loading = true;
            self.reviews.loaded_at = Some(now);
            self.in_background(
                |cx| Ok(list(cx)),
                |app, waiting| {
                    app.reviews.set_loaded(waiting);
                    app.reviews.is_loading = false;
                    app.drop_settled_prompt();
                },
            );
        } else if self.reviews.last_key + IDLE_AFTER <= now
            && let Some(review) = self.next_unasked().cloned()
        {
            self.reviews.showings += 1;
            self.reviews.offered.insert(review.key(), self.reviews.showings);
            self.reviews.offering = Some(review.clone());
            (review.open)(self);
        }
    }
}

/// A source that fails lists nothing: what stops it stops the conversations too, and is reported there.
fn list(cx: &Context) -> Vec<Review> {
    SOURCES.iter().flat_map(|source| source(cx).unwrap_or_default()).collect()
}
