//! The messages that have not gone: listing them, trying again and giving up.

use crate::api::Visibility;
use crate::api::event::Event;
use crate::error::{Error, Result};
use crate::messaging::model::{Delivery, Message, Position};
use crate::messaging::{encryption, protocol};
use crate::ops::PageRange;
use crate::profile::Context;
use crate::profile::database::Db;
use crate::{private_file, text};

/// The queued and failed messages, oldest first.
pub fn outbox(cx: &Context) -> Result<Vec<Message>> {
    let among = cx.visibility()?;
    cx.read(|db| db.unsent_messages(&among, PageRange::ALL))
}

/// Some of those, and how many there are.
pub(in crate::messaging) fn outbox_page(cx: &Context, range: PageRange) -> Result<(Vec<Message>, usize)> {
    let among = cx.visibility()?;
    cx.read(|db| Ok((db.unsent_messages(&among, range)?, db.count_unsent(&among)?)))
}

pub fn count_unsent(cx: &Context) -> Result<u32> {
    let count = cx.read(|db| db.count_unsent(&Visibility::Everyone))?;
    Ok(u32::try_from(count).unwrap_or(u32::MAX))
}

/// The one unsent message whose id is or holds `part`.
pub(in crate::messaging) fn find_unsent(cx: &Context, part: &str) -> Result<Message> {
    let among = cx.visibility()?;
    let mut found = if part.is_empty() { Vec::new() } else { cx.read(|db| db.unsent_messages_called(&among, part))? };
    if found.len() > 1 {
        return Err(Error::failed(phrase!("error.ambiguous_message", count = found.len(), id = part)));
    }
    found.pop().ok_or_else(|| Error::failed(phrase!("error.not_in_outbox", id = text::inert_line(part))))
}

/// Queues a failed message again, under the same id.
pub fn retry(cx: &Context, position: Position) -> Result<Message> {
    cx.write(|db| {
        let message = unsent(db, position)?;
        db.clear_failures(position)?;
        if message.delivery != Delivery::Queued
            && let Some(protocol) = protocol::of(&message)
        {
            protocol.retried(cx, db, &message)?;
        }
        db.log(Event::MessageQueued.caused_by(&message))?;
        unsent(db, position)
    })
}

/// Takes an unsent message out of the outbox and history, and has its protocol undo what it did. One that cannot be
/// undone stays in history.
pub fn discard(cx: &Context, position: Position) -> Result<Message> {
    cx.write(|db| {
        let message = unsent(db, position)?;
        let is_irrevocable = protocol::of(&message).map(|it| it.is_irrevocable(db, &message)).transpose()?;
        drop_rows(db, &message)?;
        if is_irrevocable == Some(true) {
            db.log(Event::HistoryRevised.within(&message.conversation))?;
            return Ok(message);
        }
        db.blank_edits(&message.id)?;
        db.remove_message(position)?;
        db.undo_timer(&message)?;
        if let Some(protocol) = protocol::of(&message) {
            protocol.discarded(cx, db, &message)?;
        }
        db.log(Event::MessageDiscarded.caused_by(&message))?;
        Ok(message)
    })
}

/// Keeps a message from going to those whom it has not gone to yet.
pub(in crate::messaging) fn drop_rows(db: &Db, message: &Message) -> Result<()> {
    for to in db.waiting_recipients(message)? {
        encryption::note_discarded(db, &to)?;
    }
    db.remove_rows_of(message.position)
}

/// Writes text that could not be queued to a file of its own, and returns its path.
pub fn keep_unsent_text(cx: &Context, text: &str) -> Result<std::path::PathBuf> {
    let folder = cx.folder().join("unsent");
    let path = folder.join(format!("{}.txt", chrono::Local::now().format("%Y%m%d-%H%M%S%.6f")));
    private_file::create_folder(&folder).map_err(Error::at(&path))?;
    private_file::replace(&path, text.as_bytes()).map_err(Error::at(&path))?;
    Ok(path)
}

fn unsent(db: &Db, position: Position) -> Result<Message> {
    let is_unsent = |message: &Message| matches!(message.delivery, Delivery::Queued | Delivery::Failed(_));
    db.message(position)?.filter(is_unsent).ok_or_else(|| Error::failed(phrase!("error.already_sent")))
}
