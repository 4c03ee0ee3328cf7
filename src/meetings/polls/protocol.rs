//! Polls as a protocol. Every step is a message in the group's history.

use chrono::Local;
use serde_json::Value;

use super::rules::{Poll, PollKey, Tally};
use super::wire::{self, Action, PollId, Step, Terms};
use crate::api::event::Event;
use crate::api::{MessageView, PollStepView};
use crate::error::Result;
use crate::meetings::rules::State;
use crate::meetings::views::poll_meeting_view;
use crate::messaging::model::{Author, Group, Kind, Message, Note};
use crate::messaging::protocol::{Arrival, Body, Protocol};
use crate::oceanbus::OpenId;
use crate::profile::database::Db;
use crate::profile::{Context, Person};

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

    fn ends_by_itself(&self) -> bool {
        false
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

    fn received(&self, _: &Context, _: &Db, _: &Message) -> Result<()> {
        Ok(())
    }

    fn sent_raw(&self, _: &Context, _: &Db, _: &Message) -> Result<()> {
        Ok(())
    }

    /// The server refuses it for one member, and it stands for the others.
    fn refused(&self, _: &Context, _: &Db, _: &Message) -> Result<()> {
        Ok(())
    }

    fn retried(&self, _: &Context, _: &Db, _: &Message) -> Result<()> {
        Ok(())
    }

    fn discarded(&self, _: &Context, db: &Db, message: &Message) -> Result<()> {
        let (Some((key, step)), Some(group)) = (step_of(message), message.conversation.group()) else { return Ok(()) };
        let group = db.stored_group(group)?;
        let mut tally = Tally::default();
        for remaining in db.poll_messages(key)? {
            if let Some((_, step)) = step_of(&remaining) {
                tally.apply(author_of(&remaining, &group), &step);
            }
        }
        let (_, before) = db.poll_tally(&group.id, &step.poll_id)?;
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

    /// Outside a group, or from someone who passes for the organiser, it stays text.
    fn apply(&self, db: &Db, _: &Person, message: &mut Message) -> Result<Vec<Event>> {
        let Some(group) = message.conversation.group() else { return Ok(Vec::new()) };
        let group = db.stored_group(group)?;
        let author = author_of(message, &group).clone();
        if self.action.is_the_organisers() && PollId::of(&group.id, &author, &self.terms)? != self.poll_id {
            return Ok(Vec::new());
        }
        let (key, mut tally) = db.poll_tally(&group.id, &self.poll_id)?;
        tally.apply(&author, self);
        let of_meetings = save(db, key, series_of(&group, &self.poll_id, &tally), &tally)?;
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

fn author_of<'a>(message: &'a Message, group: &'a Group) -> &'a OpenId {
    match &message.author {
        Author::User => &group.own_address,
        Author::Peer(address) => address,
    }
}

fn series_of(group: &Group, id: &PollId, tally: &Tally) -> Option<String> {
    Some(Terms::read(&tally.terms)?.identity(&group.id, tally.organiser.as_ref()?, id))
}

/// Returns an event for each meeting of the series that now stands otherwise for the user.
fn save(db: &Db, key: PollKey, series: Option<String>, tally: &Tally) -> Result<Vec<Event>> {
    let Some(series) = series else { return db.save_poll(key, None, tally).map(|()| Vec::new()) };
    let before = db.polls_in_series(&series)?;
    db.save_poll(key, Some(&series), tally)?;
    db.settle_polls(&series)?;
    let mut events = Vec::new();
    for poll in db.polls_in_series(&series)? {
        let was = before.iter().find(|it| it.key == poll.key).map(|it| it.meeting_state(db.now));
        let event = match (was, poll.meeting_state(db.now)) {
            (Some(State::Agreed), State::Agreed) => continue,
            (_, State::Agreed) => Event::MeetingAgreed,
            (Some(State::Agreed), State::Moved) => Event::MeetingMoved,
            (Some(State::Agreed), _) => Event::MeetingCancelled,
            _ => continue,
        };
        events.push(event(poll_meeting_view(&poll, db.now)));
    }
    Ok(events)
}
