//! Two clients that answer each other automatically fall silent by themselves, whatever the other one is.
//!
//! Every message of an automatic caller passes here on its way into the outbox. Answers have a small limit. All such
//! messages have a larger one, for loops in which the recipient never writes back: a ring of clients that forward,
//! or a client that hears its own messages. A regular message that nobody answers meets neither.

use chrono::Duration;

use super::model::{ConversationId, Direction, Message, Position};
use super::party::Party;
use super::protocol;
use crate::error::Result;
use crate::profile::Context;
use crate::profile::database::{Db, StateKey};

/// So many messages to one address, each sooner than `pause` after the last, are all that may go.
struct Streak {
    name: &'static str,
    most: i64,
    pause: Duration,
}

/// The pause is short of a day, so that a daily message that is always answered starts a new streak each time.
const ANSWERS: Streak = Streak { name: "answers", most: 5, pause: Duration::hours(20) };
const BURST: Streak = Streak { name: "burst", most: 30, pause: Duration::minutes(3) };
/// A second message on the heels of an answer is an answer too.
const JUST_NOW: Duration = Duration::minutes(1);
const MESSAGES_LOOKED_AT: usize = 5;

impl Streak {
    fn length(&self, db: &Db, to: &ConversationId) -> Result<i64> {
        let is_over = db.since(StateKey::StreakAt(self.name, to.as_str()))?.abs() >= self.pause;
        if is_over { Ok(0) } else { db.state(StateKey::Streak(self.name, to.as_str())) }
    }
}

/// The streaks that a message to this party would lengthen.
fn streaks(db: &Db, party: &Party) -> Result<&'static [Streak]> {
    let mut latest = db.history_before(&party.conversations(), Position::MAX, MESSAGES_LOOKED_AT)?;

    latest.retain(|message| !protocol::of(message).is_some_and(|protocol| protocol.ends_by_itself()));
    let is_answered =
        |(age, it): (usize, &Message)| it.direction() == Direction::In && (age == 0 || db.now - it.at < JUST_NOW);
    Ok(if latest.iter().enumerate().any(is_answered) { &[ANSWERS, BURST] } else { &[BURST] })
}

/// Why no automatic message may go now, as a step's result names it and in words.
fn objection(db: &Db, party: &Party, to: &ConversationId) -> Result<Option<(&'static str, String)>> {
    if let Some(address) = to.peer()
        && db.is_blocked(address)?
    {
        return Ok(Some(("blocked", tr!("built_in.blocked", name = party.name()))));
    }
    if party.group().is_some_and(|group| !group.is_accepted) {
        return Ok(Some(("request", tr!("group.waits_in_requests", name = party.name()))));
    }
    for streak in streaks(db, party)? {
        if streak.length(db, to)? >= streak.most {
            return Ok(Some(("silenced", tr!("built_in.silenced", name = party.name(), count = streak.most))));
        }
    }
    Ok(None)
}

/// The user has written here themselves.
pub fn reset(db: &Db, to: &ConversationId) -> Result<()> {
    for key in [ANSWERS, BURST].map(|streak| StateKey::Streak(streak.name, to.as_str())) {
        if db.state(key)? > 0 {
            db.set_state(key, 0)?;
        }
    }
    Ok(())
}

/// Counts an automatic message that is about to be queued, or refuses it.
pub fn count_automatic_message(cx: &Context, db: &Db, party: &Party, to: &ConversationId) -> Result<()> {
    if let Some((_, words)) = objection(db, party, to)? {
        return Err(cx.refuse("send", to.as_str(), words));
    }
    for streak in streaks(db, party)? {
        let length = streak.length(db, to)? + 1;
        db.set_state(StateKey::Streak(streak.name, to.as_str()), length)?;
        db.stamp(StateKey::StreakAt(streak.name, to.as_str()))?;
        // Said with the last message that goes, so it is said once, and no refusal's rollback can lose it.
        if length == streak.most {
            let text = tr!("built_in.silenced", name = party.name(), count = length);
            db.warn(text)?;
        }
    }
    Ok(())
}
