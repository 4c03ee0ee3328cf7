//! Threads that were copied from the Node client, and knowing their mail when a server hands it out again.

use chrono::Duration;

use super::protocol::put_in_thread;
use super::rules::Thread;
use super::wire::{ThreadAction, ThreadMove};
use crate::error::Result;
use crate::messaging::model::{Author, Delivery, Direction, Message, MessageId};
use crate::messaging::protocol::Arrival;
use crate::profile::database::Db;
use crate::time::Time;

const ID_PREFIX: &str = "msg_node_";
/// How far the clock of the Node client's machine may have been behind the server's.
const CLOCK_SKEW: Duration = Duration::minutes(10);

/// A move in a stored thread as a message that is read and sent.
pub fn imported_move(thread: &Thread, direction: Direction, action: ThreadAction, at: Time) -> Result<Message> {
    let id = MessageId(format!("{ID_PREFIX}{}", uuid::Uuid::new_v4()));
    let (author, delivery) = match (direction, thread.conversation.peer()) {
        (Direction::In, Some(peer)) => (Author::Peer(peer.clone()), Delivery::Received),
        _ => (Author::User, Delivery::Sent),
    };
    let mut message = Message::new(id, thread.conversation.clone(), author, "", at);
    put_in_thread(&mut message, thread, &action)?;
    Ok(Message { raw: Some(thread.step(action).write()), delivery, unread: false, ..message })
}

/// Whether the Node client had this move, so that it is in history already. In doubt it is new.
pub fn was_imported(db: &Db, arrival: &Arrival, step: &ThreadMove) -> Result<bool> {
    let mail = arrival.mail;
    if let ThreadAction::Reply { text } = &step.action
        && db.is_imported_mail(mail.seq, [text, &mail.content])?
    {
        return Ok(true);
    }
    let Some(thread) = db.thread_with(&arrival.sender.conversations(), &step.thread_id)? else { return Ok(false) };
    let Some((updated_at, last_seq)) = db.taken_over_thread(thread.key)? else { return Ok(false) };
    let sent_by = |time: Time| mail.sent_at.map_or(mail.seq < last_seq, |at| at <= time);
    // The file keeps no trace of moves other than replies, only the state that they led to.
    let led_here = |active: bool| {
        let is_likely = mail.seq < last_seq || thread.is_active() == active;
        sent_by(if is_likely { updated_at + CLOCK_SKEW } else { updated_at })
    };
    Ok(match &step.action {
        ThreadAction::Create { .. } | ThreadAction::Reopen => led_here(true),
        ThreadAction::Resolve { .. } => led_here(false),
        // Without numbers, only its words and its time tell a reply.
        ThreadAction::Reply { text } => {
            let is_copy =
                |it: &Message| it.id.0.starts_with(ID_PREFIX) && it.direction() == Direction::In && it.text == *text;
            last_seq == 0 && sent_by(updated_at) && db.topic_messages(thread.key)?.iter().any(is_copy)
        }
    })
}
