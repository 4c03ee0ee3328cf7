//! Meetings as a protocol.

use chrono::Local;
use serde_json::Value;

use super::{event_of, play, revising};
use crate::chat::{Event, Kind, Message, Note};
use crate::error::Result;
use crate::meeting::Move;
use crate::service::protocol::{Arrival, Body, Protocol};
use crate::service::{Person, Service};
use crate::store::Db;
use crate::wire::OpenId;
use crate::wire::meeting::{self, MeetingMove};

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
        Some(meeting::PROTOCOL)
    }

    fn kinds(&self) -> &'static [Kind] {
        &[Kind::MEETING]
    }

    fn ends_by_itself(&self) -> bool {
        false
    }

    fn read(&self, structured: &Value) -> Option<Box<dyn Body>> {
        Some(Box::new(MeetingMove::read(structured)?))
    }

    fn summarise(&self, message: &Message) -> Option<String> {
        let step = move_of(message).filter(|_| message.kind == Kind::MEETING)?;
        Some(step.line(&message.at.with_timezone(&Local)))
    }

    fn present(&self, message: &Message, shown: &mut Value) {
        if let Some(step) = move_of(message) {
            shown["move"] = Person::move_json(&step);
        }
    }

    fn received(&self, service: &Service, db: &Db, message: &Message) -> Result<()> {
        let peer = message.peer()?;
        if let Some(step) = move_of(message)
            && !db.is_blocked(peer)?
        {
            service.answer_automatically(db, &service.person_at(peer), &step)?;
        }
        Ok(())
    }

    fn sent_raw(&self, _: &Service, _: &Db, _: &Message) -> Result<()> {
        Ok(())
    }

    fn refused(&self, service: &Service, db: &Db, message: &Message) -> Result<()> {
        service.revise_meetings(db, message)
    }

    fn retried(&self, service: &Service, db: &Db, message: &Message) -> Result<()> {
        service.retry_move(db, message)
    }

    fn discarded(&self, service: &Service, db: &Db, message: &Message) -> Result<()> {
        service.revise_meetings(db, message)
    }

    fn address_linked(&self, db: &Db, address: &OpenId, earlier: &[OpenId]) -> Result<()> {
        revising::replay(db, &[earlier, std::slice::from_ref(address)].concat())
    }

    /// A move that was waiting in the backup may well have gone out, so it still counts.
    fn restored(&self, _: &Db) -> Result<()> {
        Ok(())
    }

    fn time_passed(&self, service: &Service) -> Result<()> {
        service.expire_meetings()
    }
}

impl Body for MeetingMove {
    fn intercept(&self, _: &Service, _: &Db, _: &Arrival) -> Result<bool> {
        Ok(false)
    }

    fn apply(&self, db: &Db, person: &Person, message: &mut Message) -> Result<Vec<Event>> {
        let at = message.at.with_timezone(&Local);
        let mut step = Move::read(message.position, message.direction(), self.clone(), &at);
        let meeting = play(db, &person.addresses, message.peer()?, &mut step)?;
        message.kind = Kind::MEETING;
        message.text = format!("{} {}", self.kind, self.details()).trim().to_owned();
        message.note = Some(note_of(&step)?);
        Ok(meeting.and_then(|meeting| event_of(&step, &meeting, person, db.now)).into_iter().collect())
    }
}
