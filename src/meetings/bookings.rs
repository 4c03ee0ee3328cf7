//! A meeting as a calendar sees it, whether two people have negotiated it or a group has chosen it in a poll.

use chrono::{Duration, Local};

use super::negotiations::MAX_LISTED;
use super::polls::Poll;
use super::rules::{Meeting, Moment, State};
use crate::error::{Error, Result};
use crate::language::when;
use crate::messaging::Party;
use crate::messaging::model::{ConversationId, Position};
use crate::profile::Context;
use crate::profile::database::Db;
use crate::text;
use crate::time::Time;

/// It takes time only while its state is [`State::Agreed`].
#[derive(Debug, Clone, PartialEq)]
pub enum Booking {
    Negotiated(Box<Meeting>),
    /// A poll that was decided.
    Polled(Box<Poll>),
}

impl From<Meeting> for Booking {
    fn from(meeting: Meeting) -> Self {
        Self::Negotiated(Box::new(meeting))
    }
}

impl From<Poll> for Booking {
    fn from(poll: Poll) -> Self {
        Self::Polled(Box::new(poll))
    }
}

impl Booking {
    pub fn id(&self) -> &str {
        match self {
            Self::Negotiated(meeting) => &meeting.id.0,
            Self::Polled(poll) => &poll.id.0,
        }
    }

    /// Tells it from all other meetings for good, and stays the same when it is moved.
    pub fn identity(&self) -> String {
        match self {
            Self::Negotiated(meeting) => meeting.identity(),
            Self::Polled(poll) => poll.identity(),
        }
    }

    pub fn state(&self, now: Time) -> State {
        match self {
            Self::Negotiated(meeting) => meeting.state(now),
            Self::Polled(poll) => poll.meeting_state(now),
        }
    }

    /// Not yet safe for a terminal, as are the place and the notes.
    pub fn title(&self) -> Option<&str> {
        match self {
            Self::Negotiated(meeting) => meeting.title(),
            Self::Polled(poll) => poll.terms.title.as_deref(),
        }
    }

    pub fn time(&self) -> Option<Moment> {
        match self {
            Self::Negotiated(meeting) => meeting.time(),
            Self::Polled(poll) => poll.decision(),
        }
    }

    pub fn minutes(&self) -> u32 {
        match self {
            Self::Negotiated(meeting) => meeting.offer().minutes(),
            Self::Polled(poll) => poll.terms.minutes,
        }
    }

    pub fn end(&self) -> Option<Moment> {
        Some(self.time()? + Duration::minutes(self.minutes().into()))
    }

    pub fn place(&self) -> Option<&str> {
        match self {
            Self::Negotiated(meeting) => meeting.place(),
            Self::Polled(poll) => poll.terms.location.as_deref(),
        }
    }

    pub fn notes(&self) -> Option<&str> {
        match self {
            Self::Negotiated(meeting) => meeting.offer().said.notes.as_deref(),
            Self::Polled(poll) => poll.terms.notes.as_deref(),
        }
    }

    pub fn conversation(&self) -> ConversationId {
        match self {
            Self::Negotiated(meeting) => ConversationId::with(&meeting.peer),
            Self::Polled(poll) => ConversationId::Group(poll.group.id.clone()),
        }
    }

    pub fn party(&self, cx: &Context) -> Party {
        match self {
            Self::Negotiated(meeting) => cx.person_at(&meeting.peer).into(),
            Self::Polled(poll) => Party::Group(poll.group.clone()),
        }
    }

    pub fn last_message(&self) -> Position {
        match self {
            Self::Negotiated(meeting) => meeting.last_message,
            Self::Polled(poll) => poll.last_message,
        }
    }

    /// Whether it is agreed and not over, so that it can still be moved or cancelled.
    pub fn is_ahead(&self, now: Time) -> bool {
        self.state(now) == State::Agreed && self.end().is_some_and(|end| end > now)
    }

    /// "Dinner with Alice". Safe for a terminal.
    pub fn heading(&self, cx: &Context) -> String {
        let name = self.party(cx).name();
        match self.title() {
            Some(title) => tr!("calendar.title_with", title = text::inert_line(title), name = name),
            None => tr!("calendar.meeting_with", name = name),
        }
    }

    /// The heading and the place. Safe for a terminal.
    pub fn description(&self, cx: &Context) -> String {
        match self.place() {
            Some(place) => format!("{} · {}", self.heading(cx), text::inert_line(place)),
            None => self.heading(cx),
        }
    }
}

/// Every negotiation and decided poll, the latest activity first.
pub fn bookings(cx: &Context) -> Result<Vec<Booking>> {
    visible(cx, cx.read(all_bookings)?)
}

pub(super) fn all_bookings(db: &Db) -> Result<Vec<Booking>> {
    Ok(latest_first(db.meetings()?, db.polls()?))
}

fn visible(cx: &Context, bookings: Vec<Booking>) -> Result<Vec<Booking>> {
    cx.visible(bookings, |booking| booking.conversation().as_str().to_owned())
}

fn latest_first(meetings: Vec<Meeting>, polls: Vec<Poll>) -> Vec<Booking> {
    let decided = polls.into_iter().filter(|poll| poll.decision().is_some());
    let mut all: Vec<_> = meetings.into_iter().map(Booking::from).chain(decided.map(Booking::from)).collect();
    all.sort_by_key(|booking| std::cmp::Reverse(booking.last_message()));
    all
}

/// The agreed meetings that overlap a span, earliest first.
pub fn agreed_between(cx: &Context, from: Time, to: Time) -> Result<Vec<Booking>> {
    visible(cx, cx.read(|db| agreed_in(db, from, to))?)
}

pub(super) fn agreed_in(db: &Db, from: Time, to: Time) -> Result<Vec<Booking>> {
    let mut found = once_agreed_in(db, from, to)?;
    found.retain(|booking| booking.state(db.now) == State::Agreed);
    Ok(found)
}

/// As [`agreed_in`], with those that have been moved or cancelled since.
pub(super) fn once_agreed_in(db: &Db, from: Time, to: Time) -> Result<Vec<Booking>> {
    let negotiated = db.meetings_between(from, to)?.into_iter().map(Booking::from);
    let mut found: Vec<_> = negotiated.chain(db.polls_between(from, to)?.into_iter().map(Booking::from)).collect();
    found.sort_by_key(Booking::time);
    Ok(found)
}

/// The one negotiation or decided poll whose id is or holds `part`. Two people may use the same id, and `with` then says
/// whose.
pub fn find(cx: &Context, part: &str, with: Option<&Party>) -> Result<Booking> {
    let called = cx.read(|db| Ok(latest_first(db.meetings_called(part)?, db.polls_called(part)?)))?;
    let mut found = visible(cx, called)?;
    found.retain(|it| with.is_none_or(|party| party.conversations().contains(&it.conversation())));
    if found.iter().any(|it| it.id() == part) {
        found.retain(|it| it.id() == part);
    }
    let id = text::inert_line(part);
    if found.len() > 1 {
        return Err(choose_among(cx, tr!("negotiation.ambiguous", count = found.len(), id = id), &found));
    }
    found.pop().ok_or_else(|| Error::failed(phrase!("negotiation.unknown", id = id)))
}

/// As [`bookings`], with this person or group and without the past.
pub fn current_with(cx: &Context, party: &Party) -> Result<Vec<Booking>> {
    let mut theirs = cx.read(|db| Ok(latest_first(db.current_meetings()?, db.current_polls()?)))?;
    theirs.retain(|it| party.conversations().contains(&it.conversation()));
    Ok(theirs)
}

/// The one meeting with this person or group that is agreed and not over.
pub fn find_agreed(cx: &Context, party: &Party) -> Result<Booking> {
    let now = chrono::Utc::now();
    let mut theirs = current_with(cx, party)?;
    let has_open_offer = theirs.iter().any(|it| it.state(now).is_open());
    theirs.retain(|it| it.is_ahead(now));
    if theirs.len() > 1 {
        let headline = tr!("negotiation.say_which_agreed", count = theirs.len(), name = party.name());
        return Err(choose_among(cx, headline, &theirs));
    }
    let key = if has_open_offer { key!("negotiation.none_agreed_yet") } else { key!("negotiation.none_agreed") };
    theirs.pop().ok_or_else(|| Error::failed(phrase!(key, name = party.name())))
}

/// An error that lists the meetings to choose from.
pub(super) fn choose_among(cx: &Context, headline: String, bookings: &[Booking]) -> Error {
    let now = Local::now();
    let row = |booking: &Booking| {
        let terms = match booking {
            Booking::Negotiated(meeting) => meeting.offer().terms(&now),
            Booking::Polled(poll) => poll.terms.line(poll.decision(), &now),
        };
        vec![format!("  {}", booking.id()), booking.party(cx).name(), terms]
    };
    text::columns(bookings.iter().take(MAX_LISTED).map(row)).into_iter().fold(Error::failed(headline), Error::and)
}

/// Why a meeting cannot be moved or cancelled.
pub(super) fn refuse_unless_ahead(cx: &Context, booking: &Booking, now: Time) -> Result<()> {
    let key = match booking.state(now) {
        State::Agreed if booking.is_ahead(now) => return Ok(()),
        State::Agreed => key!("negotiation.cannot.change_past"),
        State::Moved => key!("negotiation.cannot.change_moved"),
        State::OurTurn | State::TheirTurn => key!("negotiation.none_agreed_yet"),
        _ => key!("negotiation.cannot.change_ended"),
    };
    let time = booking.time().map(|time| when::show(&time, &Local::now())).unwrap_or_default();
    Err(Error::failed(phrase!(key, name = booking.party(cx).name(), time = time)))
}
