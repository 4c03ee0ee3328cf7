//! The Directory view: the Yellow Pages, fetched in the background and searched as the user types.

mod view;

use std::time::{Duration, Instant};

use crossterm::event::KeyEvent;
pub use view::draw;

use super::action::Action;
use super::app::App;
use super::field::{Edit, TextField};
use super::flows;
use crate::directory::{Directory, Listing};
use crate::oceanbus::OpenId;
use crate::oceanbus::directory::Entry;
use crate::profile::Person;
use crate::{directory, text};

/// Coming back sooner than this fetches nothing, because each page spends a send.
const FRESH_FOR: Duration = Duration::from_secs(10 * 60);
const ENTRIES_A_PAGE: isize = 5;

pub struct DirectoryView {
    pub(super) query: TextField,
    fetched: Directory,
    fetched_at: Option<Instant>,
    /// One fetch runs at a time; `Some(true)` asks for another after it.
    fetching: Option<bool>,
    failure: Option<String>,
    found: Vec<Entry>,
    selected: usize,
    pub listing: Option<Listing>,
    /// What the user typed for a listing that could not be published.
    pub unpublished: Option<Listing>,
    /// Our own entry is being published or removed.
    pub is_changing: bool,
}

impl Default for DirectoryView {
    fn default() -> Self {
        Self {
            query: TextField::single_line(),
            fetched: Directory::default(),
            fetched_at: None,
            fetching: None,
            failure: None,
            found: Vec::new(),
            selected: 0,
            listing: None,
            unpublished: None,
            is_changing: false,
        }
    }
}

impl DirectoryView {
    pub fn selected(&self) -> Option<&Entry> {
        self.found.get(self.selected)
    }

    pub fn type_key(&mut self, key: KeyEvent) {
        if self.query.handle_key(key) == Edit::Changed {
            self.rank();
        }
    }

    pub fn paste(&mut self, text: &str) {
        self.query.insert(text);
        self.rank();
    }

    pub fn step(&mut self, steps: isize) {
        self.selected = self.selected.saturating_add_signed(steps).min(self.found.len().saturating_sub(1));
    }

    pub fn navigate(&mut self, action: Action) {
        self.step(action.steps(ENTRIES_A_PAGE));
    }

    fn rank(&mut self) {
        self.found = self.fetched.search(&self.query.text()).into_iter().cloned().collect();
        self.selected = 0;
    }

    /// The selection stays on its entry.
    fn on_loaded(&mut self, fetched: Directory, now: Instant) {
        let selected = self.selected().map(|entry| entry.openid.clone());
        self.fetched = fetched;
        self.fetched_at = Some(now);
        self.rank();
        self.selected = self.found.iter().position(|entry| Some(&entry.openid) == selected.as_ref()).unwrap_or(0);
    }
}

impl App {
    pub fn enter_directory(&mut self) {
        let is_stale = self.directory.fetched_at.is_none_or(|at| self.now.instant - at > FRESH_FOR);
        self.work(directory::listing, |app, listing| app.directory.listing = listing);
        if is_stale && self.directory.fetching.is_none() {
            self.fetch_directory();
        }
    }

    pub fn fetch_directory(&mut self) {
        if let Some(again) = &mut self.directory.fetching {
            *again = true;
            return;
        }
        self.directory.fetching = Some(false);
        self.directory.failure = None;
        let query = self.directory.query.text();
        self.in_background(
            move |cx| Ok(directory::fetch(cx, &query)),
            |app, fetched| {
                match fetched {
                    Ok(fetched) => app.directory.on_loaded(fetched, app.now.instant),
                    Err(error) => app.directory.failure = Some(error.to_string()),
                }
                if app.directory.fetching.take() == Some(true) {
                    app.fetch_directory();
                }
            },
        );
    }

    pub fn contact_at(&self, address: &OpenId) -> Option<&Person> {
        let mut people = self.chats.list.chats().filter_map(|chat| chat.party.person());
        people.find(|person| person.contact.is_some() && person.addresses.contains(address))
    }

    /// The first click selects, and the second chooses.
    fn click_entry(&mut self, index: usize) {
        if std::mem::replace(&mut self.directory.selected, index) == index {
            self.choose_entry();
        }
    }

    /// Adds a stranger, opens a contact's conversation, or edits the user's own entry.
    pub fn choose_entry(&mut self) {
        let Some(entry) = self.directory.selected().cloned() else { return };
        match self.contact_at(&entry.openid).cloned() {
            _ if entry.openid == self.identity.openid => flows::listing::edit(self),
            Some(person) => self.open_chat(&person),
            None => {
                let name = text::inert_line(entry.own_tags().next().unwrap_or_default());
                flows::contacts::add(self, &name, entry.openid.as_str());
            }
        }
    }
}
