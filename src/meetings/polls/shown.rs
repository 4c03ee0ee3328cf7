//! Which decisions and cancels have been shown, so that nobody answers what they have not seen.

use super::rules::{Poll, PollKey};
use super::step_of;
use super::wire::Action;
use crate::api::PollState;
use crate::error::Result;
use crate::meetings::shown::note_shown;
use crate::messaging::model::{GroupId, Message, Position};
use crate::profile::Context;
use crate::profile::database::{Db, StateKey};

/// The poll that this message decides.
pub fn decided_by(message: &Message) -> Option<PollKey> {
    step_of(message).filter(|(_, step)| step.action == Action::Decide).map(|(key, _)| key)
}

/// Notes that whoever is acting has been shown the decided time of these polls.
pub fn note_decisions_shown(cx: &Context, polls: impl IntoIterator<Item = PollKey>) {
    note_shown(cx, &polls.into_iter().map(|key| subject(cx, key, Action::Decide)).collect::<Vec<_>>());
}

/// A decision that has arrived after the position `began` is unseen.
pub fn was_decision_shown(cx: &Context, poll: &Poll, began: Position) -> Result<bool> {
    cx.read(|db| was_shown(cx, db, poll, Action::Decide, began))
}

/// The meetings ahead in this group that their organiser has cancelled, when nothing has shown that yet. They count as
/// shown from now on.
pub fn take_unseen_cancels(cx: &Context, group: &GroupId) -> Result<Vec<Poll>> {
    let news = cx.read(|db| {
        let mut news = Vec::new();
        for poll in db.current_polls()? {
            let is_off = poll.state() == PollState::Cancelled && poll.decision().is_some() && !poll.is_moved();
            if is_off && poll.group.id == *group && !was_shown(cx, db, &poll, Action::Cancel, Position::MAX)? {
                news.push(poll);
            }
        }
        Ok(news)
    })?;
    note_shown(cx, &news.iter().map(|poll| subject(cx, poll.key, Action::Cancel)).collect::<Vec<_>>());
    Ok(news)
}

pub(super) fn was_shown(cx: &Context, db: &Db, poll: &Poll, action: Action, began: Position) -> Result<bool> {
    let is_noted = db.state(StateKey::Shown(&subject(cx, poll.key, action)))? != 0;
    let messages = db.poll_messages(poll.key)?;
    let steps = messages.iter().filter(|message| step_of(message).is_some_and(|(_, step)| step.action == action));
    let Some(latest) = steps.max_by_key(|message| message.position) else { return Ok(is_noted) };
    let own_reading = cx.caller.name.as_deref().map(|agent| db.last_read_by(Some(agent))).transpose()?.flatten();
    let was_read = match own_reading {
        Some(last) => latest.position <= last,
        None => !latest.unread || db.last_read_by(None)? >= Some(latest.position),
    };
    Ok(latest.position <= began && (was_read || is_noted))
}

fn subject(cx: &Context, key: PollKey, action: Action) -> String {
    format!("poll:{action}:{}:{}", key.0, cx.caller.name.as_deref().unwrap_or_default())
}
