//! Storing what the server has said of an outbox row.

use crate::api::event::Event;
use crate::error::Result;
use crate::messaging::encryption::{self, Transmission};
use crate::messaging::model::{Delivery, Position};
use crate::messaging::protocol;
use crate::messaging::store::outbox::{Handling, OutboxRow};
use crate::oceanbus::Failure;
use crate::profile::Context;
use crate::profile::database::{Db, StateKey};

pub fn mark_sent(cx: &Context, db: &Db, row: &OutboxRow, transmission: &Transmission) -> Result<()> {
    if row.from != cx.identity()?.openid {
        // Answers will come to this address, even after the roster has dropped it.
        db.stamp(StateKey::WrittenFromAt(row.from.as_str()))?;
    }
    if !encryption::note_taken(cx, db, row, transmission)? || row.handling == Handling::Upkeep || row.is_aside() {
        return Ok(());
    }
    match row.message.filter(|_| row.handling == Handling::Sealed) {
        Some(position) => log_fate(cx, db, position),
        None => db.log(Event::MessageSent.about(&row.to, row.message)),
    }
}

/// Says how a message has fared, once none of its rows is on its way.
fn log_fate(cx: &Context, db: &Db, position: Position) -> Result<()> {
    if db.is_on_its_way(position)? {
        return Ok(());
    }
    let Some(message) = db.message(position)? else { return Ok(()) };
    let Delivery::Failed(failure) = &message.delivery else { return db.log(Event::MessageSent.caused_by(&message)) };
    if let Some(protocol) = protocol::of(&message) {
        protocol.refused(cx, db, &message)?;
    }
    db.log(Event::MessageFailed(failure.into()).caused_by(&message))
}

pub fn record_refusal(cx: &Context, db: &Db, row: &OutboxRow, failure: &Failure) -> Result<()> {
    let own_address = &cx.identity()?.openid;
    if *failure == Failure::WrongSender && row.from != *own_address {
        // The roster's `myOpenId` belongs to another identity that shares the file.
        db.stamp(StateKey::ForeignAddress(row.from.as_str()))?;
        return db.replace_sender(&row.from, own_address);
    }
    if row.is_aside() {
        db.dequeue(&row.client_msg_id)?;
        return Ok(());
    }
    db.set_failure(&row.client_msg_id, failure)?;
    if let Some(position) = row.message {
        return log_fate(cx, db, position);
    }
    db.log(Event::MessageFailed(failure.into()).about(&row.to, row.message))
}
