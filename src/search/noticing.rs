//! The context of an incoming message that takes up an earlier subject.
//!
//! The screen's hints come from everywhere, since only the user sees them. A program may pass on what it is given,
//! and the sender chooses the subject, so its hints come from that sender's conversation alone.
//!
//! It is a courtesy: a failure is logged, and never keeps mail from being shown.

use std::collections::HashMap;

use chrono::TimeDelta;

use super::rules::{Hit, Lead, Place, Sign, leads};
use super::{Query, indexing, querying};
use crate::error::Result;
use crate::messaging;
use crate::messaging::model::{Direction, Kind, Message, Position};
use crate::profile::Context;

const MAX_HITS: usize = 3;
/// In each tier, to choose the strong ones from.
const CANDIDATES: usize = 12;
/// Of one batch, this many of the newest are read, and this many of those searched for.
const MAX_READ: usize = 500;
const MAX_SEARCHED: usize = 25;
/// Whoever reads mail by command is taken to have this many messages in mind, for this long.
const LAST_FEW: usize = 5;
const IN_MIND_FOR: TimeDelta = TimeDelta::hours(12);

/// Who gets a hint.
#[derive(Clone, Copy, PartialEq)]
enum Audience {
    User {
        /// How many messages the index lacks.
        unindexed: usize,
    },
    Program,
}

fn leads_of(message: &Message) -> Vec<Lead> {
    let is_said = message.direction() == Direction::In && matches!(message.kind, Kind::TEXT | Kind::THREAD_CREATE);
    if is_said { leads(&message.text) } else { Vec::new() }
}

/// Whether the message is worth a search. This takes microseconds, and reads nothing else.
pub fn may_continue(message: &Message) -> bool {
    !leads_of(message).is_empty()
}

/// The strong matches from before the message, by tier, apart from the messages `in_view`.
pub fn context_of(cx: &Context, message: &Message, in_view: &[Position]) -> Vec<Hit> {
    let follow = |unindexed| follow(cx, message, &leads_of(message), in_view, Audience::User { unindexed });
    or_nothing(index_one_step(cx).and_then(follow))
}

/// For a program: the context of those in a batch of mail that have any in their own conversation. The work is
/// bounded, however large the batch.
pub fn contexts_of(cx: &Context, batch: &[Message]) -> HashMap<Position, Vec<Hit>> {
    let newest = batch.iter().rev().take(MAX_READ).map(|message| (message, leads_of(message)));
    // A name or a file counts only where it is new, and so has no context within the conversation.
    let continuing: Vec<_> = newest.filter(|(_, leads)| leads.iter().any(|it| it.sign == Sign::Cue)).collect();
    if continuing.is_empty() {
        return HashMap::new();
    }
    or_nothing(index_one_step(cx));
    let context = |(message, leads): &(&Message, Vec<Lead>)| {
        let hits = last_few(cx, message).and_then(|in_mind| follow(cx, message, leads, &in_mind, Audience::Program));
        (message.position, or_nothing(hits))
    };
    continuing.iter().take(MAX_SEARCHED).map(context).filter(|(_, hits)| !hits.is_empty()).collect()
}

/// Returns how many messages are still not indexed.
fn index_one_step(cx: &Context) -> Result<usize> {
    indexing::with_index(cx, |index| indexing::index_the_latest(cx, index))
}

fn or_nothing<T: Default>(outcome: Result<T>) -> T {
    outcome.inspect_err(|error| tracing::warn!(%error, "cannot look up related history")).unwrap_or_default()
}

fn last_few(cx: &Context, message: &Message) -> Result<Vec<Position>> {
    let conversations = cx.party_of(&message.conversation)?.conversations();
    let earlier = cx.read(|db| db.history_before(&conversations, message.position, LAST_FEW))?;
    Ok(earlier.iter().filter(|it| message.at - it.at < IN_MIND_FOR).map(|it| it.position).collect())
}

/// The hits of the first lead that has any.
fn follow(cx: &Context, message: &Message, leads: &[Lead], in_view: &[Position], to: Audience) -> Result<Vec<Hit>> {
    let party = cx.party_of(&message.conversation)?;
    let sender = messaging::correspondent(cx, message);
    let user = cx.identity()?;
    // Only a whole index can tell that a name is new, and the two who are talking never are.
    let can_tell = to == Audience::User { unindexed: 0 };
    let may_be_new = |lead: &Lead| can_tell && !lead.names(&user.name) && !lead.names(&sender.name());
    for lead in leads.iter().filter(|lead| lead.sign == Sign::Cue || may_be_new(lead)) {
        let query = Query {
            // The space says that the last word is whole.
            text: lead.words() + " ",
            with: Some(party.clone()),
            only_person: to == Audience::Program,
            limit: CANDIDATES,
            before: Some(message.position),
            only_close: true,
            ..Query::default()
        };
        let mut hits = querying::recall_indexed(cx, &query)?;
        hits.retain(|hit| lead.is_in(&hit.text));
        if lead.sign != Sign::Cue && hits.iter().any(|hit| hit.tier == 1) {
            continue;
        }
        let is_in_view =
            |hit: &Hit| matches!(hit.place, Place::Message { position, .. } if in_view.contains(&position));
        // The same question, asked before, explains nothing.
        hits.retain(|hit| !is_in_view(hit) && hit.text.trim() != message.text.trim());
        hits.truncate(MAX_HITS);
        if !hits.is_empty() {
            return Ok(hits);
        }
    }
    Ok(Vec::new())
}

#[cfg(test)]
mod tests;
