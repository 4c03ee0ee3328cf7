//! Reading what is stored: history and the event log.

use super::disappearing::remove_expired;
use super::model::ConversationId;
use super::model::{Author, Message, Position, Receipt};
use super::party::Party;
use super::store::receipts::Progress;
use crate::api::MessageView;
use crate::api::Visibility;
use crate::api::event::LogEntry;
use crate::error::{Error, Result};
use crate::oceanbus::OpenId;
use crate::profile::database::Db;
use crate::profile::{Context, Person};
use crate::text;

/// Messages are handed out this many at a time, so that memory does not grow with history.
const BATCH: usize = 500;
pub(super) const NAMESAKES_LOOKED_AT: usize = 2;

/// Takes a batch of messages.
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

pub fn events_after(cx: &Context, position: i64, most: usize) -> Result<Vec<LogEntry>> {
    cx.read(|db| db.events_after(position, most))
}

/// The position from which to read only what happens next.
pub fn last_event(cx: &Context) -> Result<i64> {
    cx.read(|db| db.last_event())
}

/// The one message whose id is or holds `part`.
pub fn find_message(cx: &Context, part: &str) -> Result<Message> {
    remove_expired(cx)?;
    only_one(part, |part| {
        let mut found = match cx.visibility()? {
            Visibility::Everyone => cx.read(|db| db.messages_called(part, NAMESAKES_LOOKED_AT))?,
            Visibility::Only(visible) => {
                let conversations: Vec<_> = visible.into_iter().map(ConversationId::named).collect();
                cx.read(|db| db.messages_called_in(&conversations, part, NAMESAKES_LOOKED_AT))?
            }
        };
        // What is found is given back, also by an operation that needs only the right to send.
        if !cx.standing()?.may_read_messages() {
            found.retain(|message| message.agent.is_some() && message.agent == cx.caller.name);
        }
        Ok(found)
    })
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

/// The user's message with exactly this id, if it is still there.
pub fn own_message(cx: &Context, id: &str) -> Result<Option<Message>> {
    Ok(cx.read(|db| db.messages_where("m.id = ? AND m.author IS NULL AND NOT m.deleted", [id]))?.pop())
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
