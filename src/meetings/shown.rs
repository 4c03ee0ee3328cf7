//! Which of the other side's moves have been shown, so that an answer never goes to terms that nobody has seen.
//!
//! Reading mail leaves its own traces: the unread marks, and the positions of named readers. Whatever else shows a
//! move notes that here, apart for the user and each agent.

use super::rules::{Meeting, Move};
use crate::error::Result;
use crate::messaging::model::Position;
use crate::oceanbus::OpenId;
use crate::profile::Context;
use crate::profile::database::{Db, StateKey};

/// The position of the latest message in history.
pub fn last_message(cx: &Context) -> Result<Position> {
    cx.read(|db| db.last_position())
}

/// Notes that whoever is acting has been shown these moves. A failure is only logged: showing has succeeded,
/// and without the note the terms are shown once more before they can be answered.
pub fn note_moves_shown<'a>(cx: &Context, moves: impl IntoIterator<Item = &'a Move>) {
    let subjects: Vec<_> = moves.into_iter().filter(|step| !step.is_ours()).map(|it| subject(cx, it)).collect();
    note_shown(cx, &subjects);
}

pub(super) fn note_shown(cx: &Context, subjects: &[String]) {
    if subjects.is_empty() {
        return;
    }
    let note = || {
        let notes: Vec<_> = cx.read(|db| subjects.iter().map(|it| db.state(StateKey::Shown(it))).collect())?;
        if !notes.contains(&0) {
            return Ok(());
        }
        cx.write(|db| {
            for subject in subjects {
                db.set_state(StateKey::Shown(subject), 1)?;
            }
            Ok(())
        })
    };
    if let Err(error) = note() {
        tracing::warn!(%error, "cannot note that a meeting was shown");
    }
}

/// Whether [`note_moves_shown`] has been told of this move for whoever is acting.
pub fn was_shown(cx: &Context, step: &Move) -> Result<bool> {
    cx.read(|db| is_noted(cx, db, step))
}

/// The negotiations to show before `meeting` is answered: itself if its offer is unseen, and any other with that
/// person whose offer was seen but has gone since, which may be the one meant unless `meeting` `is_chosen`.
/// What has arrived after the position `began` is unseen.
pub fn unseen_changes(cx: &Context, meeting: &Meeting, is_chosen: bool, began: Position) -> Result<Vec<Meeting>> {
    let person = cx.person_at(&meeting.peer);
    cx.read(|db| {
        let all = db.meetings_with(&person.addresses)?;
        let reading = reading(cx, db, &all, meeting.offer())?;
        let is_seen = |step: &Move| -> Result<bool> {
            let was_read = match reading {
                Reading::Own(last) => step.position <= last,
                Reading::Anyones(last) => step.position <= last || is_read(db, step)?,
            };
            Ok(step.position <= began && (was_read || is_noted(cx, db, step)?))
        };
        let mut news = Vec::new();
        for other in all.iter().filter(|other| !is_chosen && other.key != meeting.key) {
            if let Some(withdrawal) = other.their_withdrawal()
                && is_seen(other.offer())?
                && !is_seen(withdrawal)?
            {
                news.push(other.clone());
            }
        }
        if !is_seen(meeting.offer())? {
            news.push(meeting.clone());
        }
        Ok(news)
    })
}

/// The meetings ahead that the person at these addresses has cancelled, when nothing has shown that yet.
pub fn unseen_cancels(cx: &Context, addresses: &[OpenId]) -> Result<Vec<Meeting>> {
    cx.read(|db| {
        let last_read = db.last_read_by(None)?;
        let mut news = Vec::new();
        for meeting in db.meetings_with(addresses)? {
            if let Some(cancel) = meeting.cancel().filter(|cancel| !cancel.is_ours())
                && meeting.offer().end().is_some_and(|end| end > db.now)
                && !(last_read >= Some(cancel.position) || is_read(db, cancel)? || is_noted(cx, db, cancel)?)
            {
                news.push(meeting);
            }
        }
        Ok(news)
    })
}

/// Whose reading of the mail counts for whoever is acting. A script need not say which reader it is, so any
/// reader's does, unless the user has seen another offer than `offer` and has not answered since.
fn reading(cx: &Context, db: &Db, all: &[Meeting], offer: &Move) -> Result<Reading> {
    if let Some(agent) = cx.caller.name.as_deref()
        && let Some(last) = db.last_read_by(Some(agent))?
    {
        return Ok(Reading::Own(last));
    }
    let moves = all.iter().flat_map(|it| it.rounds().chain(&it.ending));
    let last_answer = moves.filter(|step| step.is_ours()).map(|step| step.position).max();
    for other in all.iter().flat_map(Meeting::their_offers) {
        let is_unanswered = other.position != offer.position && Some(other.position) > last_answer;
        if is_unanswered && (is_read(db, other)? || is_noted(cx, db, other)?) {
            return Ok(Reading::Anyones(0));
        }
    }
    Ok(Reading::Anyones(db.last_read_by(None)?.unwrap_or(0)))
}

fn is_noted(cx: &Context, db: &Db, step: &Move) -> Result<bool> {
    Ok(db.state(StateKey::Shown(&subject(cx, step)))? != 0)
}

fn subject(cx: &Context, step: &Move) -> String {
    format!("move:{}:{}", step.position, cx.caller.name.as_deref().unwrap_or_default())
}

/// The last message that named readers have been shown.
#[derive(Clone, Copy)]
enum Reading {
    /// An agent that reads under its own name has seen that alone.
    Own(Position),
    /// The user's unread marks count too.
    Anyones(Position),
}

/// Mail from a blocked address is never unread, though nobody has seen it.
fn is_read(db: &Db, step: &Move) -> Result<bool> {
    let Some(message) = db.message(step.position)? else { return Ok(false) };
    Ok(!message.unread && !db.is_blocked(message.peer()?)?)
}
