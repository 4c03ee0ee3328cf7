//! Keeping an answer below what it answers. History is in the order of arrival, and nothing waits for a message that may
//! never come. So when one does come late, those whose authors had it move down past it.

use std::collections::HashSet;

use super::model::header::MOST_PREDECESSORS;
use super::model::{Author, ConversationId, Kind, Message, MessageId};
use crate::api::event::Event;
use crate::error::Result;
use crate::profile::database::Db;

const MESSAGES_LOOKED_AT: usize = 12;
/// Bounds the work that one late message can cause.
const MOST_MOVED: usize = 2_000;

/// The latest messages of a conversation that no other follows yet.
pub fn latest_ids(db: &Db, conversation: &ConversationId) -> Result<Vec<MessageId>> {
    let mut followed = HashSet::new();
    let mut latest = Vec::new();
    for (id, header, is_ours) in db.latest_shared_messages(conversation, MESSAGES_LOOKED_AT)? {
        if !followed.contains(&id) && id.is_sound() && latest.len() < MOST_PREDECESSORS {
            latest.push(id);
        }
        // It follows all that came before it.
        if is_ours {
            break;
        }
        followed.extend(header.after);
    }
    Ok(latest)
}

/// For a message that has just arrived and is stored. `last_event` is from before that.
pub fn put_in_place(db: &Db, message: &Message, last_event: i64) -> Result<()> {
    let conversation = &message.conversation;
    for id in message.header.predecessors() {
        db.await_if_missing(conversation, id, message.position, last_event)?;
    }
    let Some((first, last_event)) = db.take_awaited(conversation, &message.id)? else { return Ok(()) };
    let mut below = HashSet::from([message.id.clone()]);
    let mut moved = Vec::new();
    let since = db.history_after(std::slice::from_ref(conversation), first - 1, MOST_MOVED)?;
    // Moving only the oldest of them would put those below their own answers.
    if since.last().is_none_or(|last| last.position < message.position) {
        return Ok(());
    }
    for later in since {
        if later.position < message.position && later.header.predecessors().any(|id| below.contains(id)) {
            if can_move(&later) {
                moved.push(later.position);
            }
            below.insert(later.id);
        }
    }
    if moved.is_empty() {
        return Ok(());
    }
    db.move_to_end(&moved, last_event)?;
    db.log(Event::HistoryRevised.within(conversation))
}

/// Between two people a protocol's steps count in the order in which they stand.
fn can_move(message: &Message) -> bool {
    let is_in_group = message.conversation.peer().is_none();
    let is_words = message.kind == Kind::TEXT || message.kind == Kind::TIMER;
    (is_words || is_in_group) && (message.author == Author::User || message.protection.is_believed())
}
