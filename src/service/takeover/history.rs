//! Copying the Node client's threads into history, and knowing their mail when a server hands it out again.

use chrono::Duration;

use super::files::OldThread;
use crate::bus::Mail;
use crate::chat::{Delivery, Direction, Kind, Message, Thread, Time};
use crate::error::Result;
use crate::service::Person;
use crate::service::record::as_text;
use crate::store::{Db, Fact};
use crate::wire::Content;
use crate::wire::thread::ThreadAction;

const ID_PREFIX: &str = "msg_node_";
/// How far the clock of the Node client's machine may have been behind the server's.
const CLOCK_SKEW: Duration = Duration::minutes(10);

/// Stores the threads that are not here yet, as read and sent. None of it is news, so it logs no event.
pub fn copy(db: &Db, threads: &[OldThread]) -> Result<()> {
    let mut messages = Vec::new();
    for old in threads {
        let mut thread = old.thread.clone();
        if db.thread_with(std::slice::from_ref(&thread.peer), &thread.id)?.is_some() {
            continue;
        }
        db.save_thread(&mut thread)?;
        let last_seq = old.messages.iter().filter_map(|message| message.seq).max();
        db.note_taken_over_thread(thread.key, old.updated_at, last_seq.unwrap_or(0))?;
        if let Some(name) = &old.participant_name {
            db.set_claimed_name(&thread.peer, name)?;
        }
        // The file does not say who opened or resolved a thread, so those moves count as ours.
        let create = ThreadAction::Create { payload: thread.payload.clone() };
        messages.push(moved(&thread, Direction::Out, create, old.created_at));
        for message in &old.messages {
            if let Some(seq) = message.seq {
                db.note_taken_over_mail(seq, &message.text)?;
            }
            if message.direction == Direction::Out {
                db.set_written_to(&thread.peer)?;
            }
            let reply = ThreadAction::Reply { text: message.text.clone() };
            messages.push(moved(&thread, message.direction, reply, message.at));
        }
        if !thread.is_active() {
            messages.push(moved(
                &thread,
                Direction::Out,
                ThreadAction::Resolve { seen: None, seen_reopens: None },
                old.updated_at,
            ));
        }
    }
    messages.sort_by_key(|message| message.at);
    for message in &mut messages {
        db.add_message(message)?;
    }
    // The roster already has these times of last contact.
    db.set_fact(Fact::RosterTouchedThrough, db.last_position()?)
}

fn moved(thread: &Thread, direction: Direction, action: ThreadAction, at: Time) -> Message {
    let (kind, text) = match &action {
        ThreadAction::Reply { text } => (Kind::Text, text.as_str()),
        ThreadAction::Create { .. } => (Kind::ThreadCreate, thread.title()),
        ThreadAction::Resolve { .. } => (Kind::ThreadResolve, thread.title()),
        ThreadAction::Reopen => (Kind::ThreadReopen, thread.title()),
    };
    let plain = as_text(direction, format!("{ID_PREFIX}{}", uuid::Uuid::new_v4()), &thread.peer, text, at);
    let delivery = if direction == Direction::In { Delivery::Received } else { Delivery::Sent };
    let raw = Some(thread.step(action).write());
    let thread = Some((thread.key, thread.id.clone()));
    Message { kind, raw, thread, delivery, unread: false, ..plain }
}

/// Whether the Node client had this mail, so that it is in history already. In doubt it is new.
pub fn was_taken_over(db: &Db, person: &Person, mail: &Mail, content: &Content) -> Result<bool> {
    let has_text =
        |text: &str| Ok(db.was_mail_taken_over(mail.seq, text)? || db.was_mail_taken_over(mail.seq, &mail.content)?);
    let step = match content {
        Content::Text(text) => return has_text(&text.text),
        Content::Thread(step) => step,
        _ => return Ok(false),
    };
    if let ThreadAction::Reply { text } = &step.action
        && has_text(text)?
    {
        return Ok(true);
    }
    let Some(thread) = db.thread_with(&person.addresses, &step.thread_id)? else { return Ok(false) };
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
                |it: &Message| it.id.starts_with(ID_PREFIX) && it.direction == Direction::In && it.text == *text;
            last_seq == 0 && sent_by(updated_at) && db.thread_messages(thread.key)?.iter().any(is_copy)
        }
    })
}
