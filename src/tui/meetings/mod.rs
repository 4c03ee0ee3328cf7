//! The Meetings view: every negotiation by what it waits for, the selected one's rounds, and the user's week.

pub mod card;
mod loading;
mod view;
mod week;

use std::time::Instant;

pub use card::clash_warning;
use chrono::{Local, NaiveDate, TimeDelta};
pub use loading::Entry;
pub use view::draw;
use week::{Block, monday_of};

use super::action::Action;
use super::app::App;
use super::keymap::Place;
use super::view::View;
use crate::api::MeetingView;
use crate::api::event::{EventType, LogEntry};
use crate::meetings;
use crate::meetings::availability::Busy;
use crate::meetings::rules::{Meeting, MeetingKey, State};
use crate::meetings::wire::MoveType;
use crate::time::Time;

const MEETINGS_PER_PAGE: isize = 5;

/// In the order of the list.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    ForMe,
    ForThem,
    ComingUp,
    Past,
}

impl Group {
    fn of(meeting: &Meeting, now: Time) -> Self {
        match meeting.state(now) {
            State::OurTurn => Self::ForMe,
            State::TheirTurn => Self::ForThem,
            State::Agreed if meeting.offer().end().is_some_and(|end| end > now) => Self::ComingUp,
            _ => Self::Past,
        }
    }
}

pub struct MeetingsView {
    /// In the order of the list.
    entries: Vec<Entry>,
    selected: Option<MeetingKey>,
    monday: NaiveDate,
    /// Free and taken time in that week.
    blocks: Vec<Block>,
    /// When an offer next expires or a meeting ends.
    changes_at: Option<Time>,
    is_stale: bool,
    /// Something has happened with a person whose meeting is not past. It is usually just a message.
    is_in_doubt: bool,
    is_loading: bool,
}

/// Whether a meeting action applies to this meeting.
pub fn allows(meeting: &Meeting, action: Action, now: Time) -> bool {
    match action {
        Action::AnswerMeeting => meeting.state(now) == State::OurTurn,
        Action::AcceptMeeting => meeting.allows(MoveType::Accept, now),
        Action::CounterMeeting => meeting.allows(MoveType::Counter, now),
        Action::RejectMeeting => meeting.allows(MoveType::Reject, now),
        Action::WithdrawMeeting => meeting.allows(MoveType::Withdraw, now),
        _ => !meeting.state(now).is_open(),
    }
}

/// The one that a key means when none is selected: the latest of those that wait most.
pub fn most_urgent(meetings: &[Meeting], now: Time) -> Option<&Meeting> {
    meetings.iter().min_by_key(|meeting| (Group::of(meeting, now).min(Group::ComingUp), -meeting.last_message))
}

impl MeetingsView {
    pub fn new(today: NaiveDate) -> Self {
        let entries = Vec::new();
        let blocks = Vec::new();
        let monday = monday_of(today);
        Self {
            entries,
            selected: None,
            monday,
            blocks,
            changes_at: None,
            is_stale: true,
            is_in_doubt: false,
            is_loading: false,
        }
    }

    fn in_group(&self, group: Group) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(move |entry| entry.group == group)
    }

    pub fn waiting_for_me(&self) -> u32 {
        self.in_group(Group::ForMe).count() as u32
    }

    fn entry(&self, key: MeetingKey) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.meeting.key == key)
    }

    fn selected(&self) -> Option<&Entry> {
        self.entry(self.selected?)
    }

    pub fn clashes_of(&self, key: MeetingKey) -> &[Busy] {
        self.entry(key).map_or(&[], |entry| &entry.clashes)
    }

    pub fn on_events(&mut self, events: &[LogEntry]) {
        let is_about_us = |entry: &LogEntry| {
            entry.event.payload::<MeetingView>().is_some() || entry.event.is(EventType::AvailabilityChanged)
        };
        // A move that changes nothing, a delivery and a new name have no event of that kind.
        let may_matter = |entry: &LogEntry| {
            self.entries.iter().any(|shown| {
                shown.group != Group::Past
                    && entry.peer.as_ref().is_none_or(|peer| shown.person.addresses.contains(peer))
            })
        };
        self.is_stale |= events.iter().any(|entry| is_about_us(entry) || (entry.peer.is_none() && may_matter(entry)));
        self.is_in_doubt = self.is_in_doubt || events.iter().any(may_matter);
    }
}

impl App {
    /// The meeting that meeting actions apply to.
    pub fn current_meeting(&self) -> Option<&Meeting> {
        let open = self.chats.open.as_ref();
        match self.place() {
            Place::Meetings => self.meetings.selected().map(|entry| &entry.meeting),
            Place::Directory | Place::Automations => None,
            Place::Messages => {
                let key = meetings::move_of(open?.selected_message()?)?.meeting?;
                open?.timeline.meetings.iter().find(|meeting| meeting.key == key)
            }
            _ => most_urgent(&open?.timeline.meetings, self.now.local.to_utc()),
        }
    }

    pub fn enter_meetings(&mut self) {
        self.meetings.is_stale = true;
        self.select_meeting(0);
    }

    fn select_meeting(&mut self, index: usize) {
        self.meetings.selected = self.meetings.entries.get(index).map(|entry| entry.meeting.key);
        let time = self.meetings.selected().and_then(|entry| entry.meeting.time());
        self.show_week_of(time.map_or(self.now.local, |time| time.with_timezone(&Local)).date_naive());
    }

    pub fn step_meeting(&mut self, steps: isize) {
        let state = &self.meetings;
        let index = state.entries.iter().position(|entry| Some(entry.meeting.key) == state.selected).unwrap_or(0);
        self.select_meeting(index.saturating_add_signed(steps).min(state.entries.len().saturating_sub(1)));
    }

    pub fn navigate_meetings(&mut self, action: Action) {
        self.step_meeting(match action {
            Action::Up => -1,
            Action::Down => 1,
            Action::PageUp => -MEETINGS_PER_PAGE,
            Action::PageDown => MEETINGS_PER_PAGE,
            Action::First => isize::MIN,
            _ => isize::MAX,
        });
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
        if let Some(person) = self.meetings.selected().map(|entry| entry.person.clone()) {
            self.open_chat(&person);
        }
    }

    pub fn next_meeting_tick(&self) -> Option<Instant> {
        let wait = (self.meetings.changes_at? - self.now.local.to_utc()).to_std().unwrap_or_default();
        self.now.instant.checked_add(wait)
    }

    /// Loads the meetings again, one load at a time, when they or the clock have moved on.
    pub fn sync_meetings(&mut self) {
        let state = &mut self.meetings;
        let now = self.now.local.to_utc();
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
                    Ok((entries, blocks)) => app.on_meetings_loaded(entries, blocks),
                    Err(error) => app.show_error(&error),
                }
            },
        );
    }

    /// Looks only at the few meetings that are not past, and loads them all if one of those has changed.
    fn reload_meetings_if_changed(&mut self) {
        let current = self.meetings.entries.iter().filter(|entry| entry.group != Group::Past);
        let shown: Vec<Meeting> = current.map(|entry| entry.meeting.clone()).collect();
        self.work(
            move |cx| Ok(shown.iter().all(|it| meetings::get(cx, it.key).is_ok_and(|stored| stored == *it))),
            |app, are_the_same| {
                app.meetings.is_loading = false;
                app.meetings.is_stale |= !are_the_same;
            },
        );
    }

    fn on_meetings_loaded(&mut self, entries: Vec<Entry>, blocks: Vec<Block>) {
        let state = &mut self.meetings;
        let time_before = state.selected().map(|entry| entry.meeting.time());
        state.changes_at = entries.iter().filter_map(Entry::changes_at).min();
        state.entries = entries;
        state.blocks = blocks;
        // The week follows the selected meeting to a new time, and otherwise stays where the user put it.
        if !state.entries.is_empty()
            && (time_before.is_none() || time_before != state.selected().map(|it| it.meeting.time()))
        {
            self.step_meeting(0);
        }
        if let Some(open) = &mut self.chats.open {
            open.stale |= !open.timeline.meetings.is_empty();
        }
    }
}
