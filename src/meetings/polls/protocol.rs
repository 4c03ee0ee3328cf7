//! Polls as a protocol. Every step is a message in the group's history.

use chrono::Local;
use serde_json::Value;

use super::rules::{Poll, PollKey, Tally, Voter};
use super::wire::{self, Action, PollId, Step, Terms};
use crate::api::Grant;
use crate::api::event::Event;
use crate::api::{MessageView, PollStepView};
use crate::error::Result;
use crate::language::when;
use crate::meetings::Booking;
use crate::meetings::clashes::clashes_in;
use crate::meetings::negotiations::LONGEST_SERIES;
use crate::meetings::rules::State;
use crate::meetings::views::poll_meeting_view;
use crate::messaging::Progress;
use crate::messaging::model::{Author, Group, Kind, Message, Note};
use crate::messaging::protocol::{Arrival, Body, Protocol};
use crate::oceanbus::OpenId;
use crate::profile::database::Db;
use crate::profile::{Context, Person};
use crate::text;

const NAME: &str = "poll";

impl Kind {
    pub const POLL: Self = Self("poll");
}

/// The step in a message, and the poll that it belongs to.
pub fn step_of(message: &Message) -> Option<(PollKey, Step)> {
    let step = message.note_of(NAME)?;
    Some((PollKey(message.note.as_ref()?.object?), step))
}

pub struct Polls;

impl Protocol for Polls {
    fn name(&self) -> &'static str {
        NAME
    }

    fn wire_name(&self) -> Option<&'static str> {
        Some(wire::PROTOCOL)
    }

    fn kinds(&self) -> &'static [Kind] {
        &[Kind::POLL]
    }

    fn read(&self, structured: &Value) -> Option<Box<dyn Body>> {
        Some(Box::new(Step::read(structured)?))
    }

    fn summarise(&self, message: &Message) -> Option<String> {
        let (_, step) = step_of(message)?;
        Some(step.line(&message.at.with_timezone(&Local)))
    }

    fn present(&self, message: &Message, shown: &mut MessageView) {
        shown.poll = step_of(message).map(|(_, step)| step.view());
    }

    fn reworded(&self, _: &Message, _: &str) -> Option<String> {
        None
    }

    /// The user's calendar may have filled since they voted, and only they can say what gives way.
    fn received(&self, cx: &Context, db: &Db, message: &Message) -> Result<()> {
        let Some(poll) = super::decided_by(message).map(|key| db.poll(key)).transpose()?.flatten() else {
            return Ok(());
        };
        let booking = Booking::from(poll);
        let Some(time) = booking.time().filter(|_| booking.is_ahead(db.now)) else { return Ok(()) };
        if let Some(clash) = clashes_in(cx, db, time, booking.minutes(), Some(&booking.identity()))?.first() {
            let time = when::show(&time, &db.now.with_timezone(&Local));
            let title = text::inert_line(&clash.title);
            db.warn(tr!("poll.booked_over", meeting = booking.heading(cx), time = time, title = title))?;
        }
        Ok(())
    }

    fn sent_raw(&self, cx: &Context, _: &Db, _: &Message) -> Result<()> {
        cx.require_grant(Grant::Meetings, "send --raw")
    }

    /// The server refuses it for one member, and it stands for the others.
    fn refused(&self, _: &Context, _: &Db, _: &Message) -> Result<()> {
        Ok(())
    }

    fn retried(&self, _: &Context, _: &Db, _: &Message) -> Result<()> {
        Ok(())
    }

    /// A member who has it has counted it.
    fn is_irrevocable(&self, db: &Db, message: &Message) -> Result<bool> {
        Ok(db.progress(message)?.iter().any(|(_, it)| matches!(it, Progress::Sent | Progress::Confirmed(_))))
    }

    fn discarded(&self, _: &Context, db: &Db, message: &Message) -> Result<()> {
        let (Some((key, step)), Some(group)) = (step_of(message), message.conversation.group()) else { return Ok(()) };
        let group = db.stored_group(group)?;
        let before = db.poll_tally(&group.id, &step.poll_id)?.1.unwrap_or_default();
        let mut tally = recount(db, &group, key)?;
        tally.heard_by.clone_from(&before.heard_by);
        let series = series_of(&group, &step.poll_id, &before);
        for event in save(db, key, series, &tally)? {
            db.log(event.within(&message.conversation))?;
        }
        Ok(())
    }

    fn address_linked(&self, _: &Db, _: &OpenId, _: &[OpenId]) -> Result<()> {
        Ok(())
    }

    fn restored(&self, _: &Db) -> Result<()> {
        Ok(())
    }

    fn time_passed(&self, _: &Context) -> Result<()> {
        Ok(())
    }
}

impl Body for Step {
    fn intercept(&self, _: &Context, _: &Db, _: &Arrival) -> Result<bool> {
        Ok(false)
    }

    fn needs_order(&self) -> bool {
        false
    }

    fn fits_a_group(&self) -> bool {
        true
    }

    /// It stays text outside a group, from someone who passes for the organiser, and past the longest series.
    fn apply(&self, db: &Db, _: &Person, message: &mut Message) -> Result<Vec<Event>> {
        let Some(group) = message.conversation.group() else { return Ok(Vec::new()) };
        let group = db.stored_group(group)?;
        let Some((voter, clock)) = voter_of(message, &group) else { return Ok(Vec::new()) };
        if self.action.is_the_organisers() && PollId::of(&group.id, &voter.address, &self.terms)? != self.poll_id {
            return Ok(Vec::new());
        }
        let (key, stored) = db.poll_tally(&group.id, &self.poll_id)?;
        let mut tally = stored.map_or_else(|| recount(db, &group, key), Ok)?;
        let is_new = tally.organiser.is_none();
        tally.apply(&voter, clock, self);
        if self.action.is_the_organisers() {
            tally.heard_by = user_in(&group);
        }
        let series = series_of(&group, &self.poll_id, &tally);
        if is_new && db.count_polls_in_series(series.as_deref())? >= LONGEST_SERIES {
            return Ok(Vec::new());
        }
        let of_meetings = save(db, key, series, &tally)?;
        let poll = db.poll(key)?;

        message.kind = Kind::POLL;
        message.text = self.words();
        message.note = Some(Note::new(NAME, Some(key.0), self)?);
        // A vote is news for the organiser. For the others it only fills in the grid.
        message.unread &= self.action.is_the_organisers() || poll.as_ref().is_some_and(Poll::is_ours);

        let of_the_poll = poll.map(|poll| match self.action {
            Action::Open => Event::PollOpened(super::view(&poll, db.now)),
            // The whole poll at each vote would make the log grow with the square of the members.
            Action::Vote | Action::DropOut => Event::PollVoted(self.view()),
            Action::Decide => Event::PollDecided(super::view(&poll, db.now)),
            Action::Cancel => Event::PollCancelled(super::view(&poll, db.now)),
        });
        Ok(of_the_poll.into_iter().chain(of_meetings).collect())
    }
}

impl Step {
    fn view(&self) -> PollStepView {
        PollStepView {
            id: self.poll_id.0.clone(),
            action: self.action.to_string(),
            times: self.times.iter().map(|time| time.to_rfc3339()).collect(),
            decision: self.decision.map(|time| time.to_rfc3339()),
            notes: self.notes.clone(),
        }
    }
}

/// With the group's clock as the message has it.
fn voter_of(message: &Message, group: &Group) -> Option<(Voter, i64)> {
    let stamp = message.header.group.as_ref()?;
    let address = match &message.author {
        Author::User => group.own_address.clone(),
        Author::Peer(address) => address.clone(),
    };
    Some((Voter { seat: stamp.seat, address, is_user: message.author == Author::User }, stamp.clock))
}

fn user_in(group: &Group) -> Option<Voter> {
    group.own_seat().map(|seat| Voter { seat: seat.number, address: seat.address.clone(), is_user: true })
}

/// Works a tally out again from the poll's messages.
fn recount(db: &Db, group: &Group, key: PollKey) -> Result<Tally> {
    let mut tally = Tally::default();
    tally.heard_by = user_in(group);
    for message in db.poll_messages(key)? {
        if let (Some((voter, clock)), Some((_, step))) = (voter_of(&message, group), step_of(&message)) {
            tally.apply(&voter, clock, &step);
        }
    }
    Ok(tally)
}

fn series_of(group: &Group, id: &PollId, tally: &Tally) -> Option<String> {
    Some(Terms::read(&tally.terms)?.identity(&group.id, &tally.organiser.as_ref()?.address, id))
}

/// Returns an event for each meeting of the series that now stands otherwise for the user.
fn save(db: &Db, key: PollKey, series: Option<String>, tally: &Tally) -> Result<Vec<Event>> {
    let Some(series) = series else { return db.save_poll(key, None, tally).map(|()| Vec::new()) };
    let before = db.polls_in_series(&series)?;
    db.save_poll(key, Some(&series), tally)?;
    db.settle_polls(&series)?;
    let mut events = Vec::new();
    for poll in db.polls_in_series(&series)? {
        let was = before.iter().find(|it| it.key == poll.key);
        let has_its_time = was.is_some_and(|was| was.decision() == poll.decision());
        let event = match (was.map(|was| was.meeting_state(db.now)), poll.meeting_state(db.now)) {
            (Some(State::Agreed), State::Agreed) if has_its_time => continue,
            (_, State::Agreed) => Event::MeetingAgreed,
            (Some(State::Agreed), State::Moved) => Event::MeetingMoved,
            (Some(State::Agreed), _) => Event::MeetingCancelled,
            _ => continue,
        };
        events.push(event(poll_meeting_view(&poll, db.now)));
    }
    Ok(events)
}
