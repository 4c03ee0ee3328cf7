//! Keeping a cursor true on a server that is not our hub.
//!
//! Such a server deletes all mail up to the cursor, so if it began its numbers again, as it may when it gives each
//! address its own, an old cursor would delete mail unread. So a cursor is sent only after a look at the oldest message.

use crate::error::Result;
use crate::messaging::inbox::{cursor_of, incoming, is_stored};
use crate::oceanbus::{Mail, OpenId};
use crate::profile::Context;
use crate::profile::database::StateKey;

/// How far one reading of a mailbox has come.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Stage {
    #[default]
    Unchecked,
    Reading,
    /// Stored mail is acknowledged at once, so that the oldest message of the next reading is a new one.
    Acknowledging,
}

impl Stage {
    /// `None` when the reading is over.
    pub fn after_page(self, has_more: bool, new_messages: usize) -> Option<Self> {
        if has_more {
            Some(Self::Reading)
        } else {
            (new_messages > 0 && self != Self::Acknowledging).then_some(Self::Acknowledging)
        }
    }
}

/// Starts the cursor afresh if it has passed the number of a message that is newer than all that it stands for.
pub fn check_cursor(cx: &Context, address: &OpenId, oldest: &Mail) -> Result<()> {
    let Some(sent_at) = oldest.sent_at else { return Ok(()) };
    let identity = cx.identity()?;
    let cursor = cursor_of(&identity, address);
    let is_outdated = cx.read(|db| {
        let newest = match db.state(StateKey::NewestMailAt(address.as_str()))? {
            0 => db.state(StateKey::LastSyncAt)?,
            newest => newest,
        };
        Ok(oldest.seq <= db.state(cursor)?
            && sent_at.timestamp_millis() > newest
            && !is_stored(db, &incoming(oldest, sent_at))?)
    })?;
    if is_outdated {
        tracing::warn!("the server has begun its numbers again");
        cx.write(|db| db.set_state(cursor, 0))?;
    }
    Ok(())
}
