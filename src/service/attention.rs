//! What asks for the user's attention, and what they have muted or pinned.

use serde_json::json;

use super::{Person, Service};
use crate::chat::ConversationId;
use crate::chat::{Event, Message, Position, event};
use crate::error::Result;

/// How the user is told of a message that they are not looking at.
#[derive(Debug, Clone, Copy, Default, PartialEq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Notifications {
    #[default]
    Auto,
    Terminal,
    Desktop,
    Bell,
    Off,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Mark {
    Muted,
    Pinned,
}

impl Mark {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Muted => "muted",
            Self::Pinned => "pinned",
        }
    }

    pub fn confirmation(self, is_on: bool, person: &Person) -> String {
        let key = match (self, is_on) {
            (Self::Muted, true) => key!("attention.now_muted"),
            (Self::Muted, false) => key!("attention.now_unmuted"),
            (Self::Pinned, true) => key!("attention.now_pinned"),
            (Self::Pinned, false) => key!("attention.now_unpinned"),
        };
        tr!(key, name = person.name())
    }
}

impl Service {
    /// Marks all of the person's addresses. Nobody else is told.
    pub fn set_mark(&self, person: &Person, mark: Mark, is_on: bool) -> Result<()> {
        person.address()?;
        self.write(|db| {
            for address in person.addresses.iter() {
                match mark {
                    Mark::Muted => db.set_muted(&ConversationId::with(address), is_on)?,
                    Mark::Pinned => db.set_pinned(&ConversationId::with(address), is_on)?,
                }
                db.log(Event::about(event::PEER_MARKED, address, None).with(json!({ mark.name(): is_on })))?;
            }
            Ok(())
        })
    }

    pub fn first_unread(&self, person: &Person) -> Result<Option<Message>> {
        self.read(|db| db.first_unread(&person.conversations())?.map_or(Ok(None), |position| db.message(position)))
    }

    /// The message, if nobody has read it yet.
    pub fn still_unread(&self, position: Position) -> Result<Option<Message>> {
        Ok(self.read(|db| db.message(position))?.filter(|message| message.unread))
    }
}
