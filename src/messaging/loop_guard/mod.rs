//! Two clients that answer each other automatically fall silent by themselves, whatever the other one is.
//!
//! Every message of an agent passes here on its way into the outbox. The counts are brought up to date from history only
//! then, so the user's messages and incoming mail pay nothing for them.

mod rules;

use rules::{Counts, Heard, Objection};

use super::model::{ConversationId, Direction, Message, Position};
use crate::error::Result;
use crate::i18n::Phrase;
use crate::profile::Context;
use crate::profile::database::Db;
use crate::profile::database::columns::{Json, time};
use crate::profile::database::damage::salvage;

/// More than any limit that this many messages could bear on.
const MOST_HEARD: u32 = 5_000;

/// Counts an agent's message, which is stored already, or says why it has to wait for the user.
pub fn count(cx: &Context, db: &Db, message: &Message) -> Result<Option<Phrase>> {
    let to = &message.conversation;
    let limits = &cx.settings().loop_guard;
    let mut counts = db.loop_counts(to)?;
    for (position, heard, at) in db.heard_after(to, counts.heard_through)? {
        counts.hear(heard, at);
        counts.heard_through = position;
    }
    // Only a workflow goes on by itself when nobody answers, as in a ring of clients that forward.
    let objection = counts.send(limits, cx.caller.automatic, db.now).err();
    if objection.is_none() {
        db.save_loop_counts(to, &counts)?;
    }
    Ok(objection.map(|objection| match objection {
        Objection::Rounds => phrase!("loop_guard.rounds", count = limits.rounds),
        Objection::Allowance => phrase!("loop_guard.allowance", count = limits.allowance),
        Objection::DailyCap(most) => phrase!("loop_guard.daily_cap", count = most),
        Objection::Unanswered => phrase!("loop_guard.unanswered", count = limits.unanswered),
    }))
}

/// The user has let a message through, so the counts start again.
pub fn reset(db: &Db, to: &ConversationId) -> Result<()> {
    db.save_loop_counts(to, &Counts::starting_after(db.last_position()?))
}

impl Db<'_> {
    fn loop_counts(&self, to: &ConversationId) -> Result<Counts> {
        let sql = "SELECT counts FROM loop_guards WHERE conversation = ?";
        let stored = self.one(sql, [to.as_str()], |row| Ok(salvage::<Json<Counts>>(row, 0)))?;
        Ok(stored.flatten().map(|Json(counts)| counts).unwrap_or_default())
    }

    fn save_loop_counts(&self, to: &ConversationId, counts: &Counts) -> Result<()> {
        self.run("INSERT OR REPLACE INTO loop_guards VALUES (?, ?)", (to.as_str(), Json(counts)))?;
        Ok(())
    }

    /// The latest messages after a position, oldest first.
    fn heard_after(&self, to: &ConversationId, after: Position) -> Result<Vec<(Position, Heard, crate::time::Time)>> {
        let sql = "SELECT position, direction, iif(json_valid(header), header ->> 'automatic', NULL), at FROM messages
                   WHERE conversation = ? AND position > ? ORDER BY position DESC LIMIT ?";
        let mut heard = self.all(sql, (self.conversation_key(to)?, after, MOST_HEARD), |row| {
            let heard = match (salvage(row, 1), salvage(row, 2)) {
                (Some(Direction::Out), Some(false)) => Heard::User,
                (Some(Direction::In), Some(false)) => Heard::Person,
                (Some(Direction::In), Some(true)) => Heard::Agent,
                (Some(Direction::In), None) => Heard::Unknown,
                _ => Heard::Nothing,
            };
            Ok((row.get(0)?, heard, time(salvage(row, 3).unwrap_or_default())))
        })?;
        heard.reverse();
        Ok(heard)
    }
}
