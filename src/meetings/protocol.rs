//! Meetings as a protocol.

use chrono::Local;
use serde_json::Value;

use super::negotiations::{events_of, play};
use super::rules::Move;
use super::wire::{MeetingMove, MoveType};
use super::{automatic, negotiations, revising, wire};
use crate::api::Grant;
use crate::api::MessageView;
use crate::api::event::Event;
use crate::error::Result;
use crate::messaging::model::{Kind, Message, Note};
use crate::messaging::protocol::{Arrival, Body, Protocol};
use crate::oceanbus::OpenId;
use crate::profile::database::Db;
use crate::profile::{Context, Person};

pub const NAME: &str = "meeting";

impl Kind {
    pub const MEETING: Self = Self("meeting");
}

/// What the move in a message came to.
pub fn move_of(message: &Message) -> Option<Move> {
    message.note_of(NAME)
}

pub fn note_of(step: &Move) -> Result<Note> {
    Note::new(NAME, step.meeting.map(|key| key.0), step)
}

pub struct Meetings;

impl Protocol for Meetings {
    fn name(&self) -> &'static str {
        NAME
    }

    fn wire_name(&self) -> Option<&'static str> {
        Some(wire::PROTOCOL)
    }

    fn kinds(&self) -> &'static [Kind] {
        &[Kind::MEETING]
    }

    fn read(&self, structured: &Value) -> Option<Box<dyn Body>> {
        Some(Box::new(MeetingMove::read(structured)?))
    }

    fn summarise(&self, message: &Message) -> Option<String> {
        if message.kind != Kind::MEETING {
            return None;
        }
        let step = move_of(message)?;
        Some(step.line(&message.at.with_timezone(&Local)))
    }

    fn present(&self, message: &Message, shown: &mut MessageView) {
        shown.meeting_move = move_of(message).as_ref().map(super::move_view);
    }

    fn reworded(&self, _: &Message, _: &str) -> Option<String> {
        None
    }

    fn received(&self, cx: &Context, db: &Db, message: &Message) -> Result<()> {
        let peer = message.peer()?;
        if let Some(step) = move_of(message)
            && !db.is_blocked(peer)?
        {
            automatic::answer_automatically(cx, db, &cx.person_at(peer), &step)?;
        }
        Ok(())
    }

    fn sent_raw(&self, cx: &Context, _: &Db, _: &Message) -> Result<()> {
        cx.require_grant(Grant::Meetings, "send --raw")
    }

    fn refused(&self, cx: &Context, db: &Db, message: &Message) -> Result<()> {
        revising::revise_meetings(cx, db, message)
    }

    fn retried(&self, cx: &Context, db: &Db, message: &Message) -> Result<()> {
        revising::retry_move(cx, db, message)
    }

    /// The user is not coming, whether or not the other side can be told.
    fn is_irrevocable(&self, _: &Db, message: &Message) -> Result<bool> {
        Ok(move_of(message).is_some_and(|step| step.is_untold))
    }

    fn discarded(&self, cx: &Context, db: &Db, message: &Message) -> Result<()> {
        revising::revise_meetings(cx, db, message)
    }

    fn address_linked(&self, db: &Db, address: &OpenId, earlier: &[OpenId]) -> Result<()> {
        revising::replay(db, &[earlier, std::slice::from_ref(address)].concat())
    }

    /// A move that was waiting in the backup may well have gone out, so it still counts.
    fn restored(&self, _: &Db) -> Result<()> {
        Ok(())
    }

    fn time_passed(&self, cx: &Context) -> Result<()> {
        negotiations::expire(cx)
    }
}

impl Body for MeetingMove {
    fn intercept(&self, _: &Context, _: &Db, _: &Arrival) -> Result<bool> {
        Ok(false)
    }

    fn needs_order(&self) -> bool {
        self.kind != MoveType::Proposal || self.replaces.is_some()
    }

    fn fits_a_group(&self) -> bool {
        false
    }

    fn apply(&self, db: &Db, person: &Person, message: &mut Message) -> Result<Vec<Event>> {
        let at = message.at.with_timezone(&Local);
        let mut step = Move::read(message.position, message.direction(), self.clone(), &at);
        let played = play(db, &person.addresses, message.peer()?, &mut step)?;
        message.kind = Kind::MEETING;
        message.text = format!("{} {}", self.kind, self.details()).trim().to_owned();
        message.note = Some(note_of(&step)?);
        Ok(played.map(|played| events_of(&step, &played, person, db.now)).unwrap_or_default())
    }
}
