//! Which meeting or poll a key is for, and which actions apply to it.

use super::{Group, Item};
use crate::meetings::polls::{self, Poll, Task};
use crate::meetings::rules::{Meeting, State};
use crate::meetings::wire::MoveType;
use crate::meetings::{self, Booking};
use crate::time::Time;
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::keymap::Place;

/// Whether a meeting action applies to this negotiation.
pub fn allows(meeting: &Meeting, action: Action, now: Time) -> bool {
    match action {
        Action::AnswerMeeting => meeting.state(now) == State::OurTurn,
        Action::AcceptMeeting => meeting.allows(MoveType::Accept, now),
        Action::CounterMeeting => meeting.allows(MoveType::Counter, now),
        Action::RejectMeeting => meeting.allows(MoveType::Reject, now),
        Action::WithdrawMeeting => meeting.allows(MoveType::Withdraw, now),
        Action::MoveMeeting | Action::CancelMeeting => meeting.allows(MoveType::Cancel, now),
        _ => !meeting.state(now).is_open(),
    }
}

/// The same for a poll.
pub fn poll_allows(poll: &Poll, action: Action, now: Time) -> bool {
    let is_booked = poll.is_ahead(now) && poll.meeting_state(now) == State::Agreed;
    match action {
        Action::Vote => poll.task(now) == Some(Task::Vote),
        Action::Attend => poll.task(now) == Some(Task::Answer),
        Action::DecidePoll => poll.is_ours() && poll.takes_votes(now),
        Action::MoveMeeting => poll.is_ours() && is_booked,
        Action::CancelMeeting => is_booked || (poll.is_ours() && poll.takes_votes(now)),
        _ => true,
    }
}

/// The one that a key means when none is selected: the latest of those that wait most.
pub fn most_urgent(meetings: &[Meeting], now: Time) -> Option<&Meeting> {
    meetings.iter().min_by_key(|meeting| (Group::of(meeting, now), -meeting.last_message))
}

pub fn most_urgent_poll(polls: &[Poll], now: Time) -> Option<&Poll> {
    polls.iter().min_by_key(|poll| (Group::of_poll(poll, now), -poll.last_message))
}

impl App {
    /// The negotiation that meeting actions apply to.
    pub fn current_meeting(&self) -> Option<&Meeting> {
        let open = self.visible_chat();
        match self.place() {
            Place::Meetings => self.meetings.selected()?.meeting(),
            Place::Messages => {
                let key = meetings::move_of(open?.selected_message()?)?.meeting?;
                open?.timeline.meetings.iter().find(|meeting| meeting.key == key)
            }
            _ => most_urgent(&open?.timeline.meetings, self.now.local.to_utc())
                .or_else(|| self.ahead_in_chat().find_map(Item::meeting)),
        }
    }

    pub fn current_poll(&self) -> Option<&Poll> {
        let open = self.visible_chat();
        match self.place() {
            Place::Meetings => self.meetings.selected()?.poll(),
            Place::Messages => {
                let (key, _) = polls::step_of(open?.selected_message()?)?;
                open?.timeline.polls.iter().find(|poll| poll.key == key)
            }
            _ => most_urgent_poll(&open?.timeline.polls, self.now.local.to_utc())
                .or_else(|| self.ahead_in_chat().find_map(Item::poll)),
        }
    }

    /// Those of the open conversation that are not past, however far back their cards are.
    fn ahead_in_chat(&self) -> impl Iterator<Item = &Item> {
        let party = self.visible_chat().map(|open| &open.chat.party);
        self.meetings.ahead().filter(move |item| party.is_some_and(|party| party.overlaps(&item.party())))
    }

    /// What a move or a cancel is for. Without a selection, an open offer does not hide an agreed meeting.
    pub fn booking_for(&self, action: Action) -> Option<Booking> {
        let now = self.now.local.to_utc();
        let has_selection = matches!(self.place(), Place::Meetings | Place::Messages);
        let others = || self.ahead_in_chat().filter(|_| !has_selection);
        let mut meetings = self.current_meeting().into_iter().chain(others().filter_map(Item::meeting));
        let mut polls = self.current_poll().into_iter().chain(others().filter_map(Item::poll));
        let meeting = meetings.find(|meeting| allows(meeting, action, now)).cloned().map(Booking::from);
        meeting.or_else(|| polls.find(|poll| poll_allows(poll, action, now)).cloned().map(Booking::from))
    }
}
