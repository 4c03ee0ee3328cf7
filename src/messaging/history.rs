//! Reading what is stored: history, unread mail and the event log.

use serde_json::{Value, json};

use super::model::{ConversationId, Delivery, Message, Position};
use crate::api::event;
use crate::api::event::Event;
use crate::error::Result;
use crate::profile::database::{Db, StateKey};
use crate::profile::{Context, Person};

/// Messages are handed out this many at a time, so that memory does not grow with history.
const BATCH: usize = 500;

/// Who is reading the mail.
#[derive(Debug, Clone)]
pub enum Reader {
    /// The user, whose reading clears the unread marks.
    User,
    /// An agent or script with a position of its own. A new one starts with the oldest event still in the log.
    Named(String),
}

/// Takes a batch of messages. They count as read only once it has returned `Ok`.
type Show<'a> = &'a mut dyn FnMut(&[Message]) -> Result<()>;

/// The last `count` messages with a person, or all of them, oldest first.
pub fn history(cx: &Context, person: &Person, count: Option<usize>, show: Show) -> Result<()> {
    let start = count.map(|count| cx.read(|db| db.position_before_last(&person.conversations(), count)));
    let mut after = start.transpose()?.unwrap_or(0);
    let mut left = count.unwrap_or(usize::MAX);
    loop {
        let batch = cx.read(|db| db.history_after(&person.conversations(), after, BATCH.min(left)))?;
        let Some(last) = batch.last() else { return Ok(()) };
        after = last.position;
        left -= batch.len();
        show(&batch)?;
    }
}

/// The messages with a person just before a position, newest first.
pub fn history_before(cx: &Context, person: &Person, before: Position, most: usize) -> Result<Vec<Message>> {
    cx.read(|db| db.history_before(&person.conversations(), before, most))
}

/// Shows what the reader has not read. Returns the position in the log that this brings it to.
pub fn read_mail(cx: &Context, reader: &Reader, show: Show) -> Result<i64> {
    // Two commands reading for the same reader at once would each print everything.
    let _only_one = cx.lock(&reader.lock_name())?;
    if let Reader::Named(name) = reader {
        return follow_mail(cx, reader, cx.read(|db| db.state(StateKey::Reader(name)))?, show);
    }
    let (unread, position) = cx.read(|db| Ok((db.unread_positions()?, db.last_event()?)))?;
    for positions in unread.chunks(BATCH * 10) {
        let batch = cx.read(|db| db.messages_at(positions))?;
        show(&batch)?;
        cx.write(|db| mark_read(db, &batch))?;
    }
    Ok(position)
}

/// Shows the mail that came after a position in the log, read elsewhere or not, and returns the new position.
pub fn follow_mail(cx: &Context, reader: &Reader, mut position: i64, show: Show) -> Result<i64> {
    loop {
        let events = events_after(cx, position, BATCH)?;
        let Some(last) = events.last() else { return Ok(position) };
        position = last.position;
        let received = events.iter().filter(|event| event.kind == event::MESSAGE_RECEIVED);
        let positions: Vec<_> = received.filter_map(|event| event.message).collect();
        let batch = cx.read(|db| db.messages_at(&positions))?;
        if !batch.is_empty() {
            show(&batch)?;
            cx.write(|db| match reader {
                Reader::User => mark_read(db, &batch),
                Reader::Named(name) => db.set_state(StateKey::Reader(name), position),
            })?;
        }
    }
}

pub fn events_after(cx: &Context, position: i64, most: usize) -> Result<Vec<Event>> {
    cx.read(|db| db.events_after(position, most))
}

/// The message that an event is about, unless it has been discarded since.
pub fn message_of(cx: &Context, event: &Event) -> Result<Option<Message>> {
    event.message.map_or(Ok(None), |position| cx.read(|db| db.message(position)))
}

/// The position from which to read only what happens next.
pub fn last_event(cx: &Context) -> Result<i64> {
    cx.read(|db| db.last_event())
}

/// The warnings and the market's summaries logged after `position`, which is moved past them.
pub fn warnings_after(cx: &Context, position: &mut i64) -> Result<Vec<Event>> {
    kinds_after(cx, &[event::WARNED, event::MARKET_REPORTED], position)
}

/// As [`Context::warnings_after`], for what workflows tell the user.
pub fn notifications_after(cx: &Context, position: &mut i64) -> Result<Vec<String>> {
    Ok(kinds_after(cx, &[event::NOTIFIED], position)?.iter().filter_map(Event::notification).collect())
}

fn kinds_after(cx: &Context, kinds: &[&str], position: &mut i64) -> Result<Vec<Event>> {
    let (events, last) = cx.read(|db| {
        let each: Result<Vec<_>> = kinds.iter().map(|kind| db.events_of_kind(kind, *position)).collect();
        Ok((each?.concat(), db.last_event()?))
    })?;
    *position = last;
    Ok(events)
}

impl Reader {
    fn lock_name(&self) -> String {
        match self {
            Self::User => "read".into(),
            Self::Named(name) => format!("read-{}", name.replace(|c: char| !c.is_ascii_alphanumeric(), "_")),
        }
    }
}

impl Person {
    pub fn conversations(&self) -> Vec<ConversationId> {
        ConversationId::with_each(&self.addresses)
    }

    /// A message with this person as `--json` shows one. The text is the sender's own, control characters and all.
    pub fn message_json(&self, message: &Message) -> Value {
        let mut shown = json!({ "id": message.id, "direction": message.direction(), "peer": message.correspondent(),
            "contact": self.contact.as_ref().map(|contact| &contact.name),
            "kind": message.kind, "text": message.text, "thread_id": null, "state": message.delivery.name(),
            "at": message.at.with_timezone(&chrono::Local).to_rfc3339_opts(chrono::SecondsFormat::Millis, false),
        });
        if let Some(raw) = &message.raw {
            shown["raw"] = raw.as_str().into();
        }
        if let Some(media_type) = message.media_type() {
            shown["media_type"] = media_type.into();
        }
        if let Some(agent) = &message.agent {
            shown["agent"] = agent.as_str().into();
        }
        if let Some(protocol) = super::protocol::of(message) {
            protocol.present(message, &mut shown);
        }
        if let Delivery::Failed(failure) = &message.delivery {
            shown["failure"] = json!(failure);
        }
        shown
    }
}

fn mark_read(db: &Db, messages: &[Message]) -> Result<()> {
    let mut by_conversation = std::collections::BTreeMap::<_, Vec<Position>>::new();
    for message in messages {
        by_conversation.entry(&message.conversation).or_default().push(message.position);
    }
    for (conversation, positions) in by_conversation {
        if db.mark_read(&positions)? {
            db.log(Event { peer: conversation.peer().cloned(), ..Event::new(event::MESSAGES_READ) })?;
        }
    }
    Ok(())
}
