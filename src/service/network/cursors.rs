//! Keeping a cursor true on a server that is not our hub.
//!
//! Such a server deletes all mail up to the cursor, so if it began its numbers again, as it may when it gives each
//! address its own, an old cursor would delete mail unread. So a cursor is sent only after a look at the oldest message.

use crate::bus::Mail;
use crate::error::Result;
use crate::service::Service;
use crate::service::inbox::{cursor_of, incoming, is_stored};
use crate::store::Fact;
use crate::wire::OpenId;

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

impl Service {
    /// Starts the cursor afresh if it has passed the number of a message that is newer than all that it stands for.
    pub(super) fn check_cursor(&self, address: &OpenId, oldest: &Mail) -> Result<()> {
        let Some(sent_at) = oldest.sent_at else { return Ok(()) };
        let identity = self.identity()?;
        let cursor = cursor_of(&identity, address);
        let is_outdated = self.read(|db| {
            let newest = match db.fact(Fact::NewestMailAt(address.as_str()))? {
                0 => db.fact(Fact::LastSyncAt)?,
                newest => newest,
            };
            Ok(oldest.seq <= db.fact(cursor)?
                && sent_at.timestamp_millis() > newest
                && !is_stored(db, &incoming(oldest, sent_at))?)
        })?;
        if is_outdated {
            tracing::warn!("the server has begun its numbers again");
            self.write(|db| db.set_fact(cursor, 0))?;
        }
        Ok(())
    }
}
