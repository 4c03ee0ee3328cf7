//! The Market view: what others list, and the user's own deals, listings and mandates, each a list with its details.

mod actions;
mod browsing;
mod detail;
mod loading;
mod properties;
mod report;
mod rows;
mod view;

use browsing::Browsing;
use loading::{Item, Loaded, Query};
pub use properties::Properties;
use strum::IntoEnumIterator;
pub use view::draw;

use super::action::Action;
use super::flows::market::listing::FormValues;
use super::keymap::Place;
use super::view::View;
use crate::api::event::{EventType, LogEntry};
use crate::market::rules::ListingKind;
use crate::tui::app::App;
use crate::tui::changes::is_chatter;

const ROWS_PER_PAGE: isize = 8;

/// In the order of their tabs.
#[derive(Debug, Clone, Copy, PartialEq, Default, strum::EnumIter)]
pub enum Section {
    /// The three ways in, which have no tab.
    #[default]
    Start,
    Browse,
    Deals,
    Listings,
    Mandates,
    Report,
}

#[derive(Default)]
pub struct MarketView {
    section: Section,
    /// The section's rows. Absent between turning to it and its load.
    items: Option<Vec<Item>>,
    selected: usize,
    /// The row to select once it has been loaded.
    awaited: Option<String>,
    pub browsing: Browsing,
    /// What the user typed for a listing that could not be posted.
    pub unposted: Option<(ListingKind, FormValues)>,
    pub is_used: bool,
    /// Deals that wait for the user.
    pub waiting: u32,
    /// How many of the report's mandates have been scrolled away.
    report_top: usize,
    /// The latest summary, as it was put under the top bar.
    report_notice: Option<String>,
    is_current: bool,
    is_loading: bool,
}

impl MarketView {
    pub fn note_change(&mut self) {
        self.is_current = false;
    }

    pub fn place(&self) -> Place {
        if self.section == Section::Browse { Place::MarketSearch } else { Place::Market }
    }

    fn items(&self) -> &[Item] {
        self.items.as_deref().unwrap_or_default()
    }

    fn item(&self) -> Option<&Item> {
        self.items().get(self.selected)
    }

    pub fn step(&mut self, steps: isize) {
        if let Some(Item::Report(report)) = self.item() {
            let last = report.mandates.len().saturating_sub(1);
            self.report_top = self.report_top.min(last).saturating_add_signed(steps).min(last);
        }
        self.selected = self.selected.saturating_add_signed(steps).min(self.items().len().saturating_sub(1));
    }

    pub fn navigate(&mut self, action: Action) {
        self.step(action.steps(ROWS_PER_PAGE));
    }

    fn question(&self) -> Query {
        let Browsing { kind, is_fetching, .. } = self.browsing;
        Query { section: self.section, words: self.browsing.words(), kind, is_fetching }
    }

    /// The selection stays on its row, wherever that has moved.
    fn on_loaded(&mut self, items: Vec<Item>, is_new_search: bool) {
        let awaited = self.awaited.take_if(|key| items.iter().any(|item| item.key() == *key));
        let current = if is_new_search { None } else { self.item().map(Item::key) };
        let kept = awaited.or(current);
        let nearest = if is_new_search { 0 } else { self.selected.min(items.len().saturating_sub(1)) };
        self.selected = kept.and_then(|key| items.iter().position(|item| item.key() == key)).unwrap_or(nearest);
        self.items = Some(items);
    }
}

impl App {
    /// A deal also changes when one of its messages fails, so whoever uses the market looks again at all but talk.
    pub fn on_market_events(&mut self, events: &[LogEntry]) {
        let is_first_use =
            || events.iter().any(|it| it.event.is(EventType::ListingsChanged) || it.event.is(EventType::DealOpened));
        let is_followed = self.view == View::Market || self.market.is_used || is_first_use();
        self.market.is_current &= !is_followed || events.iter().all(is_chatter);
        self.announce_report(events);
    }

    pub fn enter_market(&mut self) {
        let has_report = self.dismiss_report();
        let state = &self.market;
        self.switch_section(match state.section {
            _ if has_report => Section::Report,
            _ if state.waiting > 0 => Section::Deals,
            _ if !state.is_used => Section::Start,
            Section::Start => Section::Browse,
            section => section,
        });
    }

    /// Shows a section, from any view, with the row of this id selected.
    pub fn show_in_market(&mut self, section: Section, id: Option<String>) {
        self.view = View::Market;
        self.market.awaited = id;
        self.switch_section(section);
    }

    fn switch_section(&mut self, section: Section) {
        let state = &mut self.market;
        if std::mem::replace(&mut state.section, section) != section {
            state.items = None;
            state.selected = 0;
            state.report_top = 0;
        }
        state.is_current = false;
        match section {
            Section::Start => state.items = Some(Item::shortcuts()),
            Section::Browse => self.fetch_market_if_stale(),
            _ => {}
        }
    }

    pub fn step_section(&mut self, steps: isize) {
        let tabs: Vec<_> = Section::iter().skip(1).collect();
        let next = tabs.iter().position(|it| *it == self.market.section).map_or(0, |at| at as isize + steps);
        self.switch_section(tabs[next.rem_euclid(tabs.len() as isize) as usize]);
    }

    /// Loads what the view shows, or while it is hidden only what its tab needs. One load runs at a time.
    pub fn sync_market(&mut self) {
        self.load_description();
        let state = &mut self.market;
        if state.is_loading || state.is_current {
            return;
        }
        state.is_loading = true;
        state.is_current = true;
        let question = (self.view == View::Market).then(|| state.question());
        self.work(
            move |cx| Ok((loading::load(cx, question.as_ref()), question)),
            |app, (loaded, question)| {
                app.market.is_loading = false;
                match loaded {
                    Ok(loaded) => app.on_market_loaded(loaded, question),
                    Err(error) if question.is_some() => app.show_error(&error),
                    // Whatever keeps the tab's count from being read is reported by the rest of the screen.
                    Err(_) => {}
                }
            },
        );
    }

    fn on_market_loaded(&mut self, loaded: Loaded, question: Option<Query>) {
        let state = &mut self.market;
        state.is_used = loaded.is_used;
        state.waiting = loaded.waiting;
        // The user may have moved on while this was read, and another load is then due.
        let Some(question) = question.filter(|question| *question == state.question()) else { return };
        let is_search = question.section == Section::Browse;
        let differs = |last: Query| (&last.words, last.kind) != (&question.words, question.kind);
        let is_new_search = is_search && state.browsing.answered.replace(question.clone()).is_none_or(differs);
        state.on_loaded(loaded.items, is_new_search);
        if is_search {
            self.count_search();
        }
    }
}
