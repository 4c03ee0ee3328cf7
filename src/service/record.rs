//! Writing one message into history, with all that it causes. Ours and theirs go through the same rules.

use serde_json::json;

use super::Person;
use crate::chat::{Delivery, Direction, Event, Kind, Message, Revivals, Thread, ThreadStatus, Time, event};
use crate::error::Result;
use crate::store::Db;
use crate::wire::deal::{self, DealMessage};
use crate::wire::thread::{ThreadAction, ThreadMove};
use crate::wire::{Content, OpenId};

/// A message's content as text, before any form is read into it.
pub(super) fn as_text(direction: Direction, id: String, peer: &OpenId, content: &str, at: Time) -> Message {
    let incoming = direction == Direction::In;
    Message {
        position: 0,
        id,
        peer: peer.clone(),
        direction,
        kind: Kind::Text,
        text: content.to_owned(),
        raw: None,
        thread: None,
        meeting: None,
        deal: None,
        agent: None,
        delivery: if incoming { Delivery::Received } else { Delivery::Queued },
        unread: incoming,
        at,
    }
}

/// Stores `message`, which comes from [`as_text`], in the form that `content` gives it.
pub(super) fn record(db: &Db, person: &Person, mut message: Message, content: &Content) -> Result<Message> {
    let mut caused = Vec::new();
    let (kind, text) = match content {
        Content::Text(text) => (Kind::Text, text.text.clone()),
        Content::System(notice) => (Kind::System, notice.clone()),
        Content::UnknownProtocol { protocol, .. } => (Kind::Protocol, protocol.clone()),
        Content::Meeting(step) => (Kind::Meeting, format!("{} {}", step.kind, step.details()).trim().to_owned()),
        Content::Deal(DealMessage::Move(said)) => (Kind::Deal, said.step.action().to_string()),
        Content::Deal(DealMessage::Malformed { .. }) => (Kind::Deal, deal::PROTOCOL.to_owned()),
        Content::Deal(_) => (Kind::Protocol, deal::PROTOCOL.to_owned()),
        Content::Thread(step) => move_thread(db, person, &mut message, step, &mut caused)?,
        Content::Status { .. } | Content::DirectoryAnswer { .. } => (Kind::Text, message.text.clone()),
    };
    message.kind = kind;
    if text != message.text {
        message.raw = Some(std::mem::replace(&mut message.text, text));
    }
    db.add_message(&mut message)?;
    if let Content::Meeting(step) = content {
        caused.extend(super::meetings::record_move(db, person, &mut message, step)?);
    }
    if let Content::Deal(said) = content {
        caused.extend(super::market::record_step(db, person, &mut message, said)?);
    }
    let kind = if message.direction == Direction::In { event::MESSAGE_RECEIVED } else { event::MESSAGE_QUEUED };
    for event in std::iter::once(Event::new(kind)).chain(caused) {
        db.log(Event { peer: Some(message.peer.clone()), message: Some(message.position), ..event })?;
    }
    Ok(message)
}

fn move_thread(
    db: &Db,
    person: &Person,
    message: &mut Message,
    step: &ThreadMove,
    caused: &mut Vec<Event>,
) -> Result<(Kind, String)> {
    let known = db.thread_with(&person.clone().reached_at(&message.peer).addresses, &step.thread_id)?;
    let before = known.as_ref().map(|thread| thread.status);
    let mut thread = known.unwrap_or_else(|| Thread::new(step.thread_id.clone(), message.peer.clone()));
    let ours = match (&step.action, message.direction) {
        (ThreadAction::Resolve { .. }, Direction::In) => db.revivals(thread.key, Direction::Out)?,
        _ => Revivals::default(),
    };
    thread.apply(step, ours);
    db.save_thread(&mut thread)?;
    message.thread = Some((thread.key, thread.id.clone()));

    caused.extend(thread_change(before, &thread));
    let title = thread.title().to_owned();
    Ok(match &step.action {
        ThreadAction::Reply { text } => (Kind::Text, text.clone()),
        ThreadAction::Create { .. } => (Kind::ThreadCreate, title),
        ThreadAction::Resolve { .. } => (Kind::ThreadResolve, title),
        ThreadAction::Reopen => (Kind::ThreadReopen, title),
    })
}

/// The event for a thread that has just been made, or whose status is no longer `before`.
pub(super) fn thread_change(before: Option<ThreadStatus>, thread: &Thread) -> Option<Event> {
    let change = match (before, thread.status) {
        (None, _) => Some(event::THREAD_CREATED),
        (Some(ThreadStatus::Active), ThreadStatus::Resolved) => Some(event::THREAD_RESOLVED),
        (Some(ThreadStatus::Resolved), ThreadStatus::Active) => Some(event::THREAD_REOPENED),
        _ => None,
    };
    let about =
        json!({ "thread_id": thread.id, "peer": thread.peer, "subject": thread.subject, "status": thread.status });
    change.map(|kind| Event::new(kind).with(about))
}
