//! The Meetings view: every negotiation and poll by what it waits for, the selected one in full, and the user's week.

pub mod card;
mod current;
mod item;
mod loading;
mod next;
pub mod polls;
mod view;
mod week;

use std::time::Instant;

pub use card::clash_warning;
use chrono::{Local, NaiveDate, TimeDelta};
pub use current::{allows, most_urgent, most_urgent_poll, poll_allows};
pub use item::{Entry, PollEntry};
use item::{Group, Item, ItemKey};
use loading::Loaded;
use next::NextMeeting;
pub use view::{draw, shows_all_of_selected_poll};
use week::{Block, monday_of};

use super::action::Action;
use super::app::App;
use super::view::View;
use crate::api::event::{EventType, LogEntry};
use crate::api::{MeetingView, PollView};
use crate::meetings;
use crate::meetings::availability::Busy;
use crate::meetings::polls::{Fit, PollKey};
use crate::meetings::rules::MeetingKey;
use crate::time::Time;

const MEETINGS_PER_PAGE: isize = 5;

#[derive(Default)]
pub struct MeetingsView {
    /// In the order of the list.
    items: Vec<Item>,
    selected: Option<ItemKey>,
    monday: NaiveDate,
    /// Free and taken time in that week.
    blocks: Vec<Block>,
    pub next: Option<NextMeeting>,
    /// When an offer next expires, or a meeting begins or ends.
    changes_at: Option<Time>,
    /// The first load would compete with the first frame, so it waits for the change that going online announces.
    has_begun: bool,
    is_stale: bool,
    /// Something has happened with a person or group whose meeting is not past. It is usually just a message.
    is_in_doubt: bool,
    is_loading: bool,
}

impl MeetingsView {
    pub fn new(today: NaiveDate) -> Self {
        Self { monday: monday_of(today), ..Self::default() }
    }

    fn count_in(&self, group: Group) -> usize {
        self.items.iter().filter(|item| item.group() == group).count()
    }

    pub fn waiting_for_me(&self) -> u32 {
        self.count_in(Group::ForMe) as u32
    }

    fn item(&self, key: ItemKey) -> Option<&Item> {
        self.items.iter().find(|item| item.key() == key)
    }

    fn selected(&self) -> Option<&Item> {
        self.item(self.selected?)
    }

    pub fn has_selection(&self) -> bool {
        self.selected().is_some()
    }

    fn selected_index(&self) -> usize {
        self.items.iter().position(|item| Some(item.key()) == self.selected).unwrap_or(0)
    }

    pub fn clashes_of(&self, key: MeetingKey) -> &[Busy] {
        match self.item(ItemKey::Meeting(key)) {
            Some(Item::Meeting(entry)) => &entry.clashes,
            _ => &[],
        }
    }

    pub fn poll(&self, key: PollKey) -> Option<&PollEntry> {
        match self.item(ItemKey::Poll(key))? {
            Item::Poll(entry) => Some(entry),
            Item::Meeting(_) => None,
        }
    }

    pub fn fits_of(&self, key: PollKey) -> &[Fit] {
        self.poll(key).map_or(&[], |entry| &entry.fits)
    }

    fn ahead(&self) -> impl Iterator<Item = &Item> {
        self.items.iter().take_while(|item| item.group() != Group::Past)
    }

    pub fn on_events(&mut self, events: &[LogEntry]) {
        let is_about_us = |entry: &LogEntry| {
            let event = &entry.event;
            event.payload::<MeetingView>().is_some()
                || event.payload::<PollView>().is_some()
                || event.is(EventType::PollVoted)
                || event.is(EventType::AvailabilityChanged)
        };
        // A move that changes nothing, a delivery, a new name and a member who leaves have no event of that kind.
        let conversations: Vec<_> = self.ahead().flat_map(|item| item.party().conversations()).collect();
        let is_general = |entry: &LogEntry| entry.conversation().is_none() && !conversations.is_empty();
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        self.is_stale |= is_first || events.iter().any(|entry| is_about_us(entry) || is_general(entry));
        self.is_in_doubt |= events.iter().filter_map(LogEntry::conversation).any(|it| conversations.contains(&it));
    }
}

impl App {
    pub fn enter_meetings(&mut self) {
        self.meetings.is_stale = true;
        self.select_meeting(0);
    }

    fn select_meeting(&mut self, index: usize) {
        self.meetings.selected = self.meetings.items.get(index).map(Item::key);
        let time = self.meetings.selected().and_then(Item::time);
        self.show_week_of(time.map_or(self.now.local, |time| time.with_timezone(&Local)).date_naive());
    }

    pub fn step_meeting(&mut self, steps: isize) {
        let state = &self.meetings;
        let index = state.selected_index().saturating_add_signed(steps);
        self.select_meeting(index.min(state.items.len().saturating_sub(1)));
    }

    pub fn navigate_meetings(&mut self, action: Action) {
        self.step_meeting(action.steps(MEETINGS_PER_PAGE));
    }

    pub fn step_week(&mut self, weeks: i64) {
        let day = self.meetings.monday.checked_add_signed(TimeDelta::weeks(weeks));
        if let Some(day) = day {
            self.show_week_of(day);
        }
    }

    pub fn show_week_of(&mut self, day: NaiveDate) {
        let state = &mut self.meetings;
        state.is_stale |= std::mem::replace(&mut state.monday, monday_of(day)) != state.monday;
    }

    pub fn open_meeting_chat(&mut self) {
        if let Some(party) = self.meetings.selected().map(Item::party) {
            self.open_chat(party);
        }
    }

    pub fn next_meeting_tick(&self) -> Option<Instant> {
        let wait = (self.meetings.changes_at? - self.now.local.to_utc()).to_std().unwrap_or_default();
        self.now.instant.checked_add(wait)
    }

    /// Loads the meetings again, one load at a time, when they or the clock have moved on.
    pub fn sync_meetings(&mut self, is_new_day: bool) {
        let state = &mut self.meetings;
        let now = self.now.local.to_utc();
        state.is_stale |= is_new_day;
        if state.changes_at.take_if(|at| *at <= now).is_some() {
            state.is_stale = true;
            self.reviews.reload_soon(self.now.instant);
        }
        if state.is_loading || !(state.is_stale || state.is_in_doubt) {
            return;
        }
        state.is_loading = true;
        state.is_in_doubt = false;
        if !std::mem::take(&mut state.is_stale) {
            return self.reload_meetings_if_changed();
        }
        let week = (self.view == View::Meetings).then_some(state.monday);
        self.work(
            move |cx| Ok(loading::load(cx, week, now)),
            |app, loaded| {
                app.meetings.is_loading = false;
                match loaded {
                    Ok(loaded) => app.on_meetings_loaded(loaded),
                    Err(error) => app.show_error(&error),
                }
            },
        );
    }

    /// Looks only at the few meetings that are not past, and loads them all if one of those has changed.
    fn reload_meetings_if_changed(&mut self) {
        let shown: Vec<_> = self.meetings.ahead().filter_map(Item::meeting).cloned().collect();
        let polls: Vec<_> = self.meetings.ahead().filter_map(Item::poll).cloned().collect();
        self.work(
            move |cx| {
                Ok(shown.iter().all(|it| meetings::get(cx, it.key).is_ok_and(|stored| stored == *it))
                    && polls.iter().all(|it| meetings::polls::get(cx, it.key).is_ok_and(|stored| stored == *it)))
            },
            |app, are_the_same| {
                app.meetings.is_loading = false;
                app.meetings.is_stale |= !are_the_same;
            },
        );
    }

    fn on_meetings_loaded(&mut self, loaded: Loaded) {
        let state = &mut self.meetings;
        let time_before = state.selected().map(Item::time);
        state.changes_at = loaded.changes_at;
        state.items = loaded.items;
        state.blocks = loaded.blocks;
        state.next = loaded.next;
        // The week follows the selected meeting to a new time, and otherwise stays where the user put it.
        if !state.items.is_empty() && (time_before.is_none() || time_before != state.selected().map(Item::time)) {
            self.step_meeting(0);
        }
        if let Some(open) = &mut self.chats.open {
            open.stale |= !open.timeline.meetings.is_empty() || !open.timeline.polls.is_empty();
        }
        for dialog in self.dialogs.iter_mut().chain(self.prompt.as_mut().map(|it| &mut it.dialog)) {
            dialog.on_meetings_loaded(&self.meetings, self.now.local);
        }
    }
}
