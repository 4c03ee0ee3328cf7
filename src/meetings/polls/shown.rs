//! Which decisions have been shown, so that nobody is booked for a time that they have not seen.

use super::rules::{Poll, PollKey};
use super::step_of;
use super::wire::Action;
use crate::error::Result;
use crate::meetings::shown::note_shown;
use crate::messaging::model::{Message, Position};
use crate::profile::Context;
use crate::profile::database::StateKey;

/// The poll that this message decides.
pub fn decided_by(message: &Message) -> Option<PollKey> {
    step_of(message).filter(|(_, step)| step.action == Action::Decide).map(|(key, _)| key)
}

/// Notes that whoever is acting has been shown the decided time of these polls.
pub fn note_decisions_shown(cx: &Context, polls: impl IntoIterator<Item = PollKey>) {
    note_shown(cx, &polls.into_iter().map(|key| subject(cx, key)).collect::<Vec<_>>());
}

/// A decision that has arrived after the position `began` is unseen.
pub fn was_decision_shown(cx: &Context, poll: &Poll, began: Position) -> Result<bool> {
    cx.read(|db| {
        let messages = db.poll_messages(poll.key)?;
        let decisions = messages.iter().filter(|message| decided_by(message).is_some());
        let Some(decision) = decisions.max_by_key(|message| message.position) else { return Ok(false) };
        let own_reading = cx.caller.name.as_deref().map(|agent| db.last_read_by(Some(agent))).transpose()?.flatten();
        let was_read = match own_reading {
            Some(last) => decision.position <= last,
            None => !decision.unread || db.last_read_by(None)? >= Some(decision.position),
        };
        Ok(decision.position <= began && (was_read || db.state(StateKey::Shown(&subject(cx, poll.key)))? != 0))
    })
}

fn subject(cx: &Context, key: PollKey) -> String {
    format!("decision:{}:{}", key.0, cx.caller.name.as_deref().unwrap_or_default())
}
