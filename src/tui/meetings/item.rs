//! What the Meetings view lists: negotiations and polls, each with what the calendar says of it.

use chrono::{DateTime, Duration, Local};

use super::card::Card;
use crate::error::Result;
use crate::meetings;
use crate::meetings::availability::Busy;
use crate::meetings::polls::{self, Fit, Poll, PollKey};
use crate::meetings::rules::{Meeting, MeetingKey, Moment, State};
use crate::messaging::Party;
use crate::profile::{Context, Person};
use crate::time::Time;
use crate::tui::theme::Theme;

/// In the order of the list.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Group {
    ForMe,
    ForThem,
    ComingUp,
    Past,
}

impl Group {
    pub fn of(meeting: &Meeting, now: Time) -> Self {
        match meeting.state(now) {
            State::OurTurn => Self::ForMe,
            State::TheirTurn => Self::ForThem,
            State::Agreed if meeting.offer().end().is_some_and(|end| end > now) => Self::ComingUp,
            _ => Self::Past,
        }
    }

    pub fn of_poll(poll: &Poll, now: Time) -> Self {
        if poll.task(now).is_some() {
            Self::ForMe
        } else if poll.takes_votes(now) {
            Self::ForThem
        } else if poll.is_ahead(now) && poll.meeting_state(now) == State::Agreed {
            Self::ComingUp
        } else {
            Self::Past
        }
    }
}

#[derive(Clone)]
pub struct Entry {
    pub meeting: Meeting,
    pub person: Person,
    /// What else takes up its time.
    pub clashes: Vec<Busy>,
    group: Group,
}

impl Entry {
    pub fn of(cx: &Context, meeting: Meeting, now: Time) -> Result<Self> {
        let group = Group::of(&meeting, now);
        let clashes = if group == Group::Past { Vec::new() } else { meetings::clashes_of(cx, &meeting)? };
        Ok(Self { person: cx.person_at(&meeting.peer), meeting, clashes, group })
    }

    pub fn card<'a>(&'a self, now: DateTime<Local>, theme: &'a Theme) -> Card<'a> {
        Card { meeting: &self.meeting, name: self.person.name(), clashes: &self.clashes, now, theme }
    }
}

#[derive(Clone)]
pub struct PollEntry {
    pub poll: Poll,
    /// Empty once it is over.
    pub fits: Vec<Fit>,
    group: Group,
}

impl PollEntry {
    pub fn of(cx: &Context, poll: Poll, now: Time) -> Result<Self> {
        let fits = if poll.takes_votes(now) || poll.is_ahead(now) { polls::fits(cx, &poll)? } else { Vec::new() };
        Ok(Self { group: Group::of_poll(&poll, now), poll, fits })
    }
}

pub(super) enum Item {
    Meeting(Box<Entry>),
    Poll(Box<PollEntry>),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum ItemKey {
    Meeting(MeetingKey),
    Poll(PollKey),
}

impl Item {
    pub fn key(&self) -> ItemKey {
        match self {
            Self::Meeting(entry) => ItemKey::Meeting(entry.meeting.key),
            Self::Poll(entry) => ItemKey::Poll(entry.poll.key),
        }
    }

    pub fn group(&self) -> Group {
        match self {
            Self::Meeting(entry) => entry.group,
            Self::Poll(entry) => entry.group,
        }
    }

    pub fn meeting(&self) -> Option<&Meeting> {
        match self {
            Self::Meeting(entry) => Some(&entry.meeting),
            Self::Poll(_) => None,
        }
    }

    pub fn poll(&self) -> Option<&Poll> {
        match self {
            Self::Meeting(_) => None,
            Self::Poll(entry) => Some(&entry.poll),
        }
    }

    pub fn party(&self) -> Party {
        match self {
            Self::Meeting(entry) => Party::from(&entry.person),
            Self::Poll(entry) => Party::Group(entry.poll.group.clone()),
        }
    }

    pub fn title(&self) -> Option<&str> {
        match self {
            Self::Meeting(entry) => entry.meeting.title(),
            Self::Poll(entry) => entry.poll.terms.title.as_deref(),
        }
    }

    /// What it is called, and what follows that. A group's name may be a list of its members, so its title is first.
    pub fn headings(&self) -> (String, Option<String>) {
        let name = self.party().name();
        match (self, self.title().map(str::to_owned)) {
            (Self::Poll(_), Some(title)) => (title, Some(name)),
            (_, title) => (name, title),
        }
    }

    pub fn length(&self) -> Duration {
        Duration::minutes(i64::from(match self {
            Self::Meeting(entry) => entry.meeting.offer().minutes(),
            Self::Poll(entry) => entry.poll.terms.minutes,
        }))
    }

    pub fn last_message(&self) -> i64 {
        match self {
            Self::Meeting(entry) => entry.meeting.last_message,
            Self::Poll(entry) => entry.poll.last_message,
        }
    }

    /// Its one time, in the other side's zone, or those still to be chosen from. Each says whether it clashes.
    pub fn times(&self) -> Vec<(Moment, bool)> {
        match self {
            Self::Meeting(entry) => {
                Vec::from_iter(entry.meeting.their_time().map(|at| (at, !entry.clashes.is_empty())))
            }
            Self::Poll(entry) => {
                let clashes = |time| entry.fits.iter().any(|fit| fit.time == time && !fit.clashes.is_empty());
                let times = entry.poll.decision().map_or_else(|| entry.poll.terms.times.clone(), |time| vec![time]);
                times.into_iter().map(|time| (time, clashes(time))).collect()
            }
        }
    }

    /// The earliest of its times.
    pub fn time(&self) -> Option<Moment> {
        self.times().into_iter().map(|(time, _)| time).min()
    }

    /// When the clock alone next changes it.
    pub fn changes_at(&self, now: Time) -> Option<Time> {
        let starts = self.times().into_iter().map(|(time, _)| time.to_utc());
        match self.group() {
            Group::ForMe | Group::ForThem => starts.filter(|start| *start > now).min(),
            Group::ComingUp => starts.map(|start| start + self.length()).min(),
            Group::Past => None,
        }
    }
}
