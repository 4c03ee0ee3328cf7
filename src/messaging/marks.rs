//! What asks for the user's attention, and what they have muted or pinned.

use super::model::{Message, Position};
use super::party::Party;
use crate::api::PeerMark;
use crate::api::event::Event;
use crate::error::Result;
use crate::oceanbus::{BusError, Failure, block_on, explain};
use crate::profile::{Context, Person};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Mark {
    Muted,
    Pinned,
}

impl Mark {
    /// The change as programs get it.
    pub fn change(self, is_on: bool) -> PeerMark {
        match self {
            Self::Muted => PeerMark { muted: Some(is_on), pinned: None },
            Self::Pinned => PeerMark { muted: None, pinned: Some(is_on) },
        }
    }

    pub fn confirmation(self, is_on: bool, party: &Party) -> String {
        let key = match (self, is_on) {
            (Self::Muted, true) => key!("attention.now_muted"),
            (Self::Muted, false) => key!("attention.now_unmuted"),
            (Self::Pinned, true) => key!("attention.now_pinned"),
            (Self::Pinned, false) => key!("attention.now_unpinned"),
        };
        tr!(key, name = party.name())
    }
}

/// Asks the server to refuse, or again accept, mail from all of the person's addresses.
pub fn set_blocked(cx: &Context, person: &Person, blocked: bool) -> Result<()> {
    person.address()?;
    let bus = cx.bus()?;
    let identity = cx.identity()?;
    let mut unknown = 0;
    block_on(async {
        for address in &person.addresses {
            match bus.set_blocked(address, blocked).await {
                // One of their addresses may belong to another server. That is a failure only if all do.
                Err(BusError::Refused(Failure::UnknownRecipient)) if unknown + 1 < person.addresses.len() => {
                    unknown += 1;
                    continue;
                }
                answer => answer.map_err(|error| explain(&identity.hub, &error))?,
            }
            cx.write(|db| {
                db.set_blocked(address, blocked)?;
                let event = if blocked { Event::PeerBlocked } else { Event::PeerUnblocked };
                db.log(event.about(address, None))
            })?;
        }
        cx.note_announcements(&bus)
    })
}

/// The other side of a message, or in a group its author.
pub fn correspondent(cx: &Context, message: &Message) -> Person {
    match message.correspondent() {
        Some(address) => cx.person_at(address),
        None => Person::nobody(),
    }
}

/// Marks all of the party's conversations. Nobody else is told.
pub fn set_mark(cx: &Context, party: &Party, mark: Mark, is_on: bool) -> Result<()> {
    party.conversation()?;
    cx.write(|db| {
        for conversation in &party.conversations() {
            match mark {
                Mark::Muted => db.set_muted(conversation, is_on)?,
                Mark::Pinned => db.set_pinned(conversation, is_on)?,
            }
            db.log(Event::PeerMarked(mark.change(is_on)).within(conversation))?;
        }
        Ok(())
    })
}

pub fn first_unread(cx: &Context, party: &Party) -> Result<Option<Message>> {
    cx.read(|db| match db.first_unread(&party.conversations())? {
        Some(position) => db.message(position),
        None => Ok(None),
    })
}

/// The message, if nobody has read it yet.
pub fn still_unread(cx: &Context, position: Position) -> Result<Option<Message>> {
    Ok(cx.read(|db| db.message(position))?.filter(|message| message.unread))
}
