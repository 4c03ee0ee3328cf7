//! Deals as a protocol.

use serde_json::Value;

use super::recording::record_step;
use crate::chat::{Event, Kind, Message, Note};
use crate::error::Result;
use crate::market::{DealKey, DealNote};
use crate::service::protocol::{Arrival, Body, Protocol};
use crate::service::{Person, Service};
use crate::store::Db;
use crate::wire::OpenId;
use crate::wire::deal::{self, DealMessage};

pub const NAME: &str = "deal";

impl Kind {
    pub const DEAL: Self = Self("deal");
}

/// What a message did to its deal, or why it did nothing.
pub fn deal_note_of(message: &Message) -> Option<DealNote> {
    message.note_of(NAME)
}

pub fn deal_key_of(message: &Message) -> Option<DealKey> {
    message.note.as_ref().filter(|note| note.protocol == NAME)?.object.map(DealKey)
}

pub fn stored_form(note: &DealNote) -> Result<Note> {
    Note::new(NAME, note.deal.map(|key| key.0), note)
}

pub struct Deals;

impl Protocol for Deals {
    fn name(&self) -> &'static str {
        NAME
    }

    fn wire_name(&self) -> Option<&'static str> {
        Some(deal::PROTOCOL)
    }

    fn kinds(&self) -> &'static [Kind] {
        &[Kind::DEAL]
    }

    /// A deal has a limit on its rounds, and a person on their deals in a day.
    fn ends_by_itself(&self) -> bool {
        true
    }

    fn read(&self, structured: &Value) -> Option<Box<dyn Body>> {
        Some(Box::new(DealMessage::read(structured)))
    }

    fn summarise(&self, message: &Message) -> Option<String> {
        Some(deal_note_of(message).filter(|_| message.kind == Kind::DEAL)?.line())
    }

    fn present(&self, message: &Message, shown: &mut Value) {
        if let Some(note) = deal_note_of(message) {
            shown["deal"] = Person::deal_note_json(&note);
        }
    }

    fn received(&self, service: &Service, db: &Db, message: &Message) -> Result<()> {
        service.answer_deal_message(db, message)
    }

    fn sent_raw(&self, service: &Service, db: &Db, message: &Message) -> Result<()> {
        if deal_note_of(message).is_some_and(|note| note.step.is_some()) {
            service.refuse_raw_step_of_agent()?;
        }
        if let Some(key) = deal_key_of(message) {
            service.follow_up(db, key)?;
        }
        Ok(())
    }

    fn refused(&self, service: &Service, db: &Db, message: &Message) -> Result<()> {
        service.revise_deal(db, message)
    }

    fn retried(&self, service: &Service, db: &Db, message: &Message) -> Result<()> {
        service.retry_step(db, message)
    }

    fn discarded(&self, service: &Service, db: &Db, message: &Message) -> Result<()> {
        service.discard_step(db, message)
    }

    /// A step that was refused as a third party's stays refused: it may move money, and its sender can repeat it.
    fn address_linked(&self, _: &Db, _: &OpenId, _: &[OpenId]) -> Result<()> {
        Ok(())
    }

    fn restored(&self, db: &Db) -> Result<()> {
        db.revoke_running_mandates()
    }

    fn time_passed(&self, service: &Service) -> Result<()> {
        service.tend_market()
    }
}

impl Body for DealMessage {
    fn intercept(&self, service: &Service, db: &Db, arrival: &Arrival) -> Result<bool> {
        match self {
            Self::Describe(id) => service.describe_listing(db, &arrival.mail.from, id)?,
            Self::Listing(listing) => service.take_in_listing(db, &arrival.mail.from, listing)?,
            Self::Move(_) | Self::Malformed { .. } => {
                // The step must meet the deals as they stood when it was sent.
                service.cancel_lapsed_orders(db, arrival.at.min(db.now))?;
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn apply(&self, db: &Db, person: &Person, message: &mut Message) -> Result<Vec<Event>> {
        let (kind, text) = match self {
            Self::Move(said) => (Kind::DEAL, said.step.action().to_string()),
            Self::Malformed { .. } => (Kind::DEAL, deal::PROTOCOL.to_owned()),
            Self::Describe(_) | Self::Listing(_) => (Kind::PROTOCOL, deal::PROTOCOL.to_owned()),
        };
        message.kind = kind;
        message.text = text;
        record_step(db, person, message, self)
    }
}
