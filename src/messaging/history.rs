//! Reading what is stored: history, unread mail and the event log.

use super::disappearing::remove_expired;
use super::model::{Author, Message, Position, Receipt};
use super::party::Party;
use super::store::receipts::Progress;
use crate::api::MessageView;
use crate::api::event::{Event, LogEntry};
use crate::error::{Error, Result};
use crate::oceanbus::OpenId;
use crate::profile::database::{Db, StateKey};
use crate::profile::{Context, Person};
use crate::text;

/// Messages are handed out this many at a time, so that memory does not grow with history.
const BATCH: usize = 500;
pub(super) const NAMESAKES_LOOKED_AT: usize = 2;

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

/// The last `count` messages with a party, or all of them, oldest first.
pub fn history(cx: &Context, party: &Party, count: Option<usize>, show: Show) -> Result<()> {
    remove_expired(cx)?;
    let mut after = match count {
        Some(count) => cx.read(|db| db.position_before_last(&party.conversations(), count))?,
        None => 0,
    };
    let mut left = count.unwrap_or(usize::MAX);
    loop {
        let batch = cx.read(|db| db.history_after(&party.conversations(), after, BATCH.min(left)))?;
        let Some(last) = batch.last() else { return Ok(()) };
        after = last.position;
        left -= batch.len();
        show(&batch)?;
    }
}

/// The messages with a party just before a position, newest first.
pub fn history_before(cx: &Context, party: &Party, before: Position, most: usize) -> Result<Vec<Message>> {
    remove_expired(cx)?;
    cx.read(|db| db.history_before(&party.conversations(), before, most))
}

/// Shows what the reader has not read. Returns the position in the log that this brings it to.
pub fn read_mail(cx: &Context, reader: &Reader, show: Show) -> Result<i64> {
    // Two commands reading for the same reader at once would each print everything.
    let _only_one = cx.lock(&reader.lock_name())?;
    remove_expired(cx)?;
    if let Reader::Named(name) = reader {
        let position = cx.read(|db| db.state(StateKey::Reader(name)))?;
        return follow_mail(cx, reader, position, show);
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
        // In one transaction, since a message may be moved.
        let (last, batch) = cx.read(|db| {
            let events = db.events_after(position, BATCH)?;
            let received = events.iter().filter(|entry| entry.event.is_mail());
            let positions: Vec<_> = received.filter_map(|entry| entry.message).collect();
            let batch = if positions.is_empty() { Vec::new() } else { db.messages_at(&positions)? };
            Ok((events.last().map(|entry| entry.position), batch))
        })?;
        let Some(last) = last else { return Ok(position) };
        position = last;
        if !batch.is_empty() {
            show(&batch)?;
            cx.write(|db| match reader {
                Reader::User => mark_read(db, &batch),
                Reader::Named(name) => db.set_state(StateKey::Reader(name), position),
            })?;
        }
    }
}

pub fn events_after(cx: &Context, position: i64, most: usize) -> Result<Vec<LogEntry>> {
    cx.read(|db| db.events_after(position, most))
}

/// The position from which to read only what happens next.
pub fn last_event(cx: &Context) -> Result<i64> {
    cx.read(|db| db.last_event())
}

impl Reader {
    fn lock_name(&self) -> String {
        match self {
            Self::User => "read".into(),
            Self::Named(name) => format!("read-{}", name.replace(|c: char| !c.is_ascii_alphanumeric(), "_")),
        }
    }
}

/// The one message whose id is or holds `part`.
pub fn find_message(cx: &Context, part: &str) -> Result<Message> {
    remove_expired(cx)?;
    only_one(part, |part| cx.read(|db| db.messages_called(part, NAMESAKES_LOOKED_AT)))
}

/// The message that `part` means, among those that `called` finds for it.
pub(super) fn only_one(part: &str, called: impl FnOnce(&str) -> Result<Vec<Message>>) -> Result<Message> {
    let part = part.trim();
    let unknown = || Error::failed(phrase!("revise.unknown_message", id = text::quoted(part)));
    if part.is_empty() {
        return Err(unknown());
    }
    let mut found = called(part)?;
    // Others choose their own ids, and must not be able to hide one of ours behind a copy.
    if found.iter().any(|message| message.author == Author::User && message.id.0 == part) {
        found.retain(|message| message.author == Author::User);
    }
    if found.len() > 1 {
        return Err(Error::failed(phrase!("revise.ambiguous_message", id = text::quoted(part))));
    }
    found.pop().ok_or_else(unknown)
}

pub fn stored(db: &Db, position: Position) -> Result<Message> {
    db.message(position)?.ok_or_else(|| Error::failed(phrase!("revise.gone")))
}

/// How far one of our messages has got with each recipient. One that went bare leaves no such record.
pub fn recipients(cx: &Context, message: &Message) -> Result<Vec<(OpenId, Progress)>> {
    cx.read(|db| db.progress(message))
}

impl Progress {
    pub fn in_words(&self) -> String {
        match self {
            Self::Queued => tr!("message.queued"),
            Self::Held => tr!("messages.progress.held"),
            Self::Failed(failure) => tr!("message.failed", reason = failure),
            Self::Sent => tr!("messages.progress.sent"),
            Self::Confirmed(Receipt::Delivered) => tr!("messages.progress.delivered"),
            Self::Confirmed(Receipt::Read) => tr!("messages.progress.read"),
        }
    }
}

/// A message with this person, as programs get it.
pub fn view(cx: &Context, person: &Person, message: &Message) -> MessageView {
    let at = message.at.with_timezone(&chrono::Local).to_rfc3339_opts(chrono::SecondsFormat::Millis, false);
    // Whatever has needed the identity has reported that it cannot be read, and history is still worth showing.
    let own_address = cx.identity().map_or_else(|_| OpenId::new(""), |identity| identity.openid.clone());
    let mut view = MessageView::plain(message, &own_address, at);
    view.contact = person.saved_name();
    view.media_type = message.media_type();
    (view.protocol, view.structured) = message.foreign_protocol().unzip();
    if let Some(protocol) = super::protocol::of(message) {
        protocol.present(message, &mut view);
    }
    view
}

/// As [`view`], with the message's own correspondent.
pub fn view_in(cx: &Context, message: &Message) -> MessageView {
    view(cx, &super::correspondent(cx, message), message)
}

fn mark_read(db: &Db, messages: &[Message]) -> Result<()> {
    let mut by_conversation = std::collections::BTreeMap::<_, Vec<Position>>::new();
    for message in messages {
        by_conversation.entry(&message.conversation).or_default().push(message.position);
    }
    for (conversation, positions) in by_conversation {
        if db.mark_read(&positions)? {
            db.log(Event::ConversationRead.within(conversation))?;
        }
    }
    Ok(())
}
