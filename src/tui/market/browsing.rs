//! Looking through other people's listings, which are fetched in the background and searched as the user types.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use crossterm::event::{KeyCode, KeyEvent};

use super::loading::{Item, Query};
use super::{MarketView, Section};
use crate::market;
use crate::market::rules::{Listing, ListingKind};
use crate::tui::app::App;
use crate::tui::field::{Edit, TextField};
use crate::tui::view::View;

/// Coming back sooner than this fetches nothing, because each page spends a send.
const FRESH_FOR: Duration = Duration::from_secs(2 * 60);
/// The owner is asked for the full listing once the selection has rested this long, so that scrolling asks nobody.
const RESTED_AFTER: Duration = Duration::from_millis(400);

pub struct Browsing {
    pub query: TextField,
    pub(super) kind: Option<ListingKind>,
    /// The search whose results show.
    pub(super) answered: Option<Query>,
    fetched_at: Option<Instant>,
    pub(super) is_fetching: bool,
    /// Why the listings may not be all, or not the latest.
    pub(super) trouble: Option<String>,
    /// The words find nothing, and that has been counted as a failed search.
    is_counted: bool,
    pub(super) suggests_wanted: bool,
    /// Offers of which one is to be bought, the best first.
    pub shortlist: Vec<Listing>,
    /// The listings whose owners have been asked since the last fetch, and the one that is next.
    asked: HashSet<String>,
    resting: Option<(String, Instant)>,
}

impl Default for Browsing {
    fn default() -> Self {
        Self {
            query: TextField::single_line(),
            kind: None,
            answered: None,
            fetched_at: None,
            is_fetching: false,
            trouble: None,
            is_counted: false,
            suggests_wanted: false,
            shortlist: Vec::new(),
            asked: HashSet::new(),
            resting: None,
        }
    }
}

impl Browsing {
    pub fn words(&self) -> String {
        self.query.text().trim().to_owned()
    }

    pub(super) fn place_in_shortlist(&self, listing: &Listing) -> Option<usize> {
        self.shortlist.iter().position(|it| it.id == listing.id && it.owner == listing.owner)
    }

    pub(super) fn toggle_shortlisted(&mut self, listing: Listing) {
        match self.place_in_shortlist(&listing) {
            Some(place) => {
                self.shortlist.remove(place);
            }
            None => self.shortlist.push(listing),
        }
    }

    pub fn next_tick(&self) -> Option<Instant> {
        self.resting.as_ref().map(|(_, at)| *at)
    }
}

impl MarketView {
    pub fn paste(&mut self, text: &str) {
        if self.section == Section::Browse {
            self.browsing.query.insert(text);
            self.is_current = false;
        }
    }

    pub(super) fn show_next_kind(&mut self) {
        self.is_current = false;
        self.browsing.kind = match self.browsing.kind {
            None => Some(ListingKind::Offer),
            Some(ListingKind::Offer) => Some(ListingKind::Wanted),
            Some(ListingKind::Wanted) => None,
        };
    }
}

impl App {
    /// While there is no text to move in, the arrows go on through the sections.
    pub fn type_in_market(&mut self, key: KeyEvent) {
        let state = &mut self.market;
        match key.code {
            _ if state.section != Section::Browse => {}
            KeyCode::Left if state.browsing.query.is_empty() => self.step_section(-1),
            KeyCode::Right if state.browsing.query.is_empty() => self.step_section(1),
            _ => state.is_current &= state.browsing.query.handle_key(key) != Edit::Changed,
        }
    }

    pub(super) fn browse_market(&mut self, kind: Option<ListingKind>) {
        self.market.browsing.kind = kind;
        self.market.browsing.query.set_text("");
        self.show_in_market(Section::Browse, None);
    }

    pub(super) fn fetch_market_if_stale(&mut self) {
        if self.market.browsing.fetched_at.is_none_or(|at| self.now.instant - at > FRESH_FOR) {
            self.fetch_market_again();
        }
    }

    pub fn fetch_market_again(&mut self) {
        if std::mem::replace(&mut self.market.browsing.is_fetching, true) {
            return;
        }
        self.market.is_current = false;
        self.in_background(
            |cx| Ok(market::fetch_listings(cx)),
            |app, fetched| {
                let state = &mut app.market.browsing;
                state.is_fetching = false;
                app.market.is_current = false;
                state.fetched_at = fetched.is_ok().then_some(app.now.instant);
                state.trouble = fetched.unwrap_or_else(|error| Some(error.to_string()));
                state.asked.clear();
            },
        );
    }

    /// A search fails once, at the key that leaves it without results, and only if everything was there to be found.
    pub(super) fn count_search(&mut self) {
        let state = &mut self.market;
        let is_fruitless = state.items().is_empty() && !state.browsing.words().is_empty();
        let is_whole = !state.browsing.is_fetching && state.browsing.trouble.is_none();
        state.browsing.is_counted &= is_fruitless;
        if is_fruitless && is_whole && state.browsing.kind != Some(ListingKind::Wanted) && !state.browsing.is_counted {
            state.browsing.is_counted = true;
            self.note_search(false);
        }
    }

    /// Only choosing a result is a success, since the first letters of any search find something.
    pub(super) fn note_search(&mut self, has_found: bool) {
        self.work(
            move |cx| market::count_search(cx, has_found),
            |app, suggests| app.market.browsing.suggests_wanted = suggests,
        );
    }

    pub(super) fn load_description(&mut self) {
        let now = self.now.instant;
        let state = &mut self.market;
        let partial = match state.item().filter(|_| self.view == View::Market) {
            Some(item @ Item::Found(found)) if !found.is_full => Some((item.key(), found.listing.clone())),
            _ => None,
        };
        let state = &mut state.browsing;
        let Some((key, listing)) = partial.filter(|(key, _)| !state.asked.contains(key)) else {
            state.resting = None;
            return;
        };
        state.resting.take_if(|(resting, _)| *resting != key);
        if state.resting.get_or_insert((key.clone(), now + RESTED_AFTER)).1 <= now {
            state.resting = None;
            state.asked.insert(key);
            self.work(move |cx| market::ask_for_listing(cx, &listing), |_, _| ());
        }
    }
}
