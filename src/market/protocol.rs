//! Deals as a protocol.

use serde_json::Value;

use super::recording::record_step;
use super::rules::{DealKey, DealNote};
use super::wire::{DealMessage, Step};
use super::{automatic, describing, orders, reports, wire};
use crate::api::MessageView;
use crate::api::event::Event;
use crate::error::Result;
use crate::messaging::model::{Kind, Message, Note};
use crate::messaging::protocol::{Arrival, Body, Protocol};
use crate::oceanbus::OpenId;
use crate::profile::database::Db;
use crate::profile::{Context, Person};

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
        Some(wire::PROTOCOL)
    }

    fn kinds(&self) -> &'static [Kind] {
        &[Kind::DEAL]
    }

    fn read(&self, structured: &Value) -> Option<Box<dyn Body>> {
        Some(Box::new(DealMessage::read(structured)))
    }

    fn summarise(&self, message: &Message) -> Option<String> {
        if message.kind != Kind::DEAL {
            return None;
        }
        Some(deal_note_of(message)?.line())
    }

    fn present(&self, message: &Message, shown: &mut MessageView) {
        shown.deal = deal_note_of(message).as_ref().map(super::views::deal_note_view);
    }

    fn reworded(&self, _: &Message, _: &str) -> Option<String> {
        None
    }

    fn received(&self, cx: &Context, db: &Db, message: &Message) -> Result<()> {
        automatic::answer_deal_message(cx, db, message)
    }

    fn sent_raw(&self, cx: &Context, db: &Db, message: &Message) -> Result<()> {
        if deal_note_of(message).is_some_and(|note| note.step.is_some()) {
            orders::refuse_raw_step_of_agent(cx)?;
        }
        if let Some(key) = deal_key_of(message) {
            automatic::follow_up(cx, db, key)?;
        }
        Ok(())
    }

    fn refused(&self, cx: &Context, db: &Db, message: &Message) -> Result<()> {
        automatic::revise_deal(cx, db, message)
    }

    fn retried(&self, cx: &Context, db: &Db, message: &Message) -> Result<()> {
        orders::retry_step(cx, db, message)
    }

    fn is_irrevocable(&self, _: &Db, _: &Message) -> Result<bool> {
        Ok(false)
    }

    fn discarded(&self, cx: &Context, db: &Db, message: &Message) -> Result<()> {
        orders::discard_step(cx, db, message)
    }

    /// A step that was refused as a third party's stays refused: it may move money, and its sender can repeat it.
    fn address_linked(&self, _: &Db, _: &OpenId, _: &[OpenId]) -> Result<()> {
        Ok(())
    }

    fn restored(&self, db: &Db) -> Result<()> {
        db.revoke_running_mandates()
    }

    fn time_passed(&self, cx: &Context) -> Result<()> {
        reports::maintain(cx)
    }
}

impl Body for DealMessage {
    fn intercept(&self, cx: &Context, db: &Db, arrival: &Arrival) -> Result<bool> {
        match self {
            Self::Describe(id) => describing::describe_listing(cx, db, &arrival.mail.from, id)?,
            Self::Listing(listing) => describing::take_in_listing(cx, db, &arrival.mail.from, listing)?,
            Self::Move(_) | Self::Malformed { .. } => {
                // The step must meet the deals as they stood when it was sent.
                automatic::cancel_lapsed_orders(cx, db, arrival.at.min(db.now))?;
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn needs_order(&self) -> bool {
        matches!(self, Self::Move(it) if !matches!(it.step, Step::Offer { round: Some(1), .. }))
    }

    fn fits_a_group(&self) -> bool {
        false
    }

    fn apply(&self, db: &Db, person: &Person, message: &mut Message) -> Result<Vec<Event>> {
        let (kind, text) = match self {
            Self::Move(said) => (Kind::DEAL, said.step.action().to_string()),
            Self::Malformed { .. } => (Kind::DEAL, wire::PROTOCOL.to_owned()),
            Self::Describe(_) | Self::Listing(_) => (Kind::PROTOCOL, wire::PROTOCOL.to_owned()),
        };
        message.kind = kind;
        message.text = text;
        record_step(db, person, message, self)
    }
}
