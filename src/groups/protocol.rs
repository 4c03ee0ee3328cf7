//! Groups as a protocol. None of its mail is history.

use serde::Deserialize;
use serde_json::Value;

use super::wire::{self, GroupMail};
use super::{invitations, merging, sharing};
use crate::api::MessageView;
use crate::api::event::Event;
use crate::error::Result;
use crate::messaging;
use crate::messaging::model::{GroupId, Kind, Message};
use crate::messaging::protocol::{Arrival, Body, Protocol};
use crate::oceanbus::OpenId;
use crate::profile::database::Db;
use crate::profile::{Context, Person};

pub struct Groups;

impl Protocol for Groups {
    fn name(&self) -> &'static str {
        "group"
    }

    fn wire_name(&self) -> Option<&'static str> {
        Some(wire::PROTOCOL)
    }

    fn kinds(&self) -> &'static [Kind] {
        &[]
    }

    fn read(&self, structured: &Value) -> Option<Box<dyn Body>> {
        Some(Box::new(GroupMail::deserialize(structured).ok()?))
    }

    fn summarise(&self, _: &Message) -> Option<String> {
        None
    }

    fn present(&self, _: &Message, _: &mut MessageView) {}

    fn reworded(&self, _: &Message, _: &str) -> Option<String> {
        None
    }

    fn received(&self, _: &Context, _: &Db, _: &Message) -> Result<()> {
        Ok(())
    }

    fn sent_raw(&self, _: &Context, _: &Db, _: &Message) -> Result<()> {
        Ok(())
    }

    fn refused(&self, _: &Context, _: &Db, _: &Message) -> Result<()> {
        Ok(())
    }

    fn retried(&self, _: &Context, _: &Db, _: &Message) -> Result<()> {
        Ok(())
    }

    fn is_irrevocable(&self, _: &Db, _: &Message) -> Result<bool> {
        Ok(false)
    }

    fn discarded(&self, _: &Context, _: &Db, _: &Message) -> Result<()> {
        Ok(())
    }

    fn address_linked(&self, _: &Db, _: &OpenId, _: &[OpenId]) -> Result<()> {
        Ok(())
    }

    /// Others send their records again by themselves, but only a comparison brings back those that we made.
    fn restored(&self, db: &Db) -> Result<()> {
        db.forget_tellings()?;
        for group in db.groups()? {
            for address in group.others() {
                db.note_other_digest(&group.id, &address, "")?;
            }
        }
        Ok(())
    }

    fn time_passed(&self, cx: &Context) -> Result<()> {
        for (id, adder) in cx.read(|db| db.waiting_groups())? {
            if cx.roster().owner(&adder).is_some() {
                cx.write(|db| messaging::accept_group(db, &id))?;
            }
        }
        sharing::reconcile(cx)
    }
}

impl Body for GroupMail {
    fn intercept(&self, cx: &Context, db: &Db, arrival: &Arrival) -> Result<bool> {
        if !arrival.is_aside {
            return Ok(false);
        }
        match (self, arrival.conversation.group()) {
            (Self::Records(records), None) => merging::receive(cx, db, arrival, records)?,
            (Self::Cards { cards }, Some(id)) => keep_cards(db, id, cards)?,
            (Self::Join { secret, name }, None) => invitations::admit(cx, db, arrival, secret, name)?,
            _ => {}
        }
        Ok(true)
    }

    fn needs_order(&self) -> bool {
        false
    }

    fn fits_a_group(&self) -> bool {
        false
    }

    /// Written out by hand, it is only text.
    fn apply(&self, _: &Db, _: &Person, _: &mut Message) -> Result<Vec<Event>> {
        Ok(Vec::new())
    }
}

fn keep_cards(db: &Db, id: &GroupId, cards: &[(OpenId, String)]) -> Result<()> {
    let group = db.stored_group(id)?;
    for (address, card) in cards.iter().filter(|(address, _)| group.member(address).is_some()) {
        db.add_group_card(id, address, card)?;
    }
    if group.is_accepted {
        messaging::pin_members(db, &group)?;
    }
    Ok(())
}
