//! Editing and deleting messages, on the author's side and on the others'.

use super::model::header::later_than;
use super::model::{Author, Delivery, Header, Kind, Message, Position, Update};
use super::sealed::{Audience, new_update};
use super::store::updates::{SentUpdate, UpdateKind};
use super::{encryption, history, late_mail, outbox, protocol};
use crate::api::event::Event;
use crate::error::{Error, Result};
use crate::profile::Context;
use crate::profile::database::Db;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Deletion {
    ForEveryone,
    ForMe,
}

/// Gives one of our messages new words, here and for all who have it.
pub fn edit(cx: &Context, position: Position, text: &str) -> Result<Message> {
    cx.write(|db| {
        let mut message = history::stored(db, position)?;
        refuse_unless_revisable(cx, db, &message)?;
        refuse_deleted(&message)?;
        if message.header.file.is_none() {
            outbox::refuse_blank(text)?;
        }
        if message.text == text {
            return Ok(message);
        }
        let at = later_than(message.edited_at, db.now.timestamp_millis());
        let update = Update::Edit { id: message.id.clone(), text: text.to_owned(), at };
        apply_edit(db, &mut message, text, at)?;
        outbox::refuse_too_long(message.wire_content())?;
        tell_recipients(cx, db, &message, UpdateKind::Edit, &update)?;
        history::stored(db, position)
    })
}

/// Leaves the message's row, without its words, file or reactions.
pub fn delete(cx: &Context, position: Position, deletion: Deletion) -> Result<Message> {
    cx.write(|db| {
        let mut message = history::stored(db, position)?;
        match deletion {
            Deletion::ForEveryone => {
                refuse_unless_revisable(cx, db, &message).map_err(|error| error.and(phrase!("revise.or_for_me")))?;
                tell_recipients(cx, db, &message, UpdateKind::Deletion, &Update::Delete { id: message.id.clone() })?;
            }
            Deletion::ForMe if !can_be_erased(&message) => return Err(Error::failed(phrase!("revise.not_text"))),
            Deletion::ForMe if matches!(message.delivery, Delivery::Queued | Delivery::Failed(_)) => {
                return Err(Error::failed(phrase!("revise.still_unsent")));
            }
            Deletion::ForMe if message.author == Author::User && db.has_unsent_edit(&message.id)? => {
                return Err(Error::failed(phrase!("revise.edit_unsent")));
            }
            Deletion::ForMe if message.author != Author::User && message.conversation.group().is_some() => {
                db.note_deleted_for_me(position)?;
            }
            // Members for whom it is held would otherwise be told that it was deleted.
            Deletion::ForMe => outbox::drop_rows(db, &message)?,
        }
        erase(db, &mut message)?;
        history::stored(db, position)
    })
}

impl Message {
    /// Whether the user could edit it or delete it for everyone, as far as the message alone says.
    pub fn is_revisable(&self) -> bool {
        self.author == Author::User && self.kind == Kind::TEXT && self.protection.has_shared_id()
    }
}

/// The state of a protocol is worked out from its steps, so only words can go.
fn can_be_erased(message: &Message) -> bool {
    message.kind == Kind::TEXT || ((message.note.is_none() || message.was_claimed()) && message.kind != Kind::TIMER)
}

fn refuse_unless_revisable(cx: &Context, db: &Db, message: &Message) -> Result<()> {
    if message.author != Author::User {
        return Err(Error::failed(phrase!("revise.not_yours")));
    }
    if message.kind != Kind::TEXT {
        return Err(Error::failed(phrase!("revise.not_text")));
    }
    refuse_unless_shared(cx, db, message)
}

/// The other side can be told about a message only if it came in an envelope, and they still read those.
pub(super) fn refuse_unless_shared(cx: &Context, db: &Db, message: &Message) -> Result<()> {
    if let Some(address) = message.conversation.peer() {
        encryption::refuse_unless_protected(cx, db, address)?;
    }
    if !message.protection.has_shared_id() {
        return Err(Error::failed(phrase!("revise.went_bare")));
    }
    Ok(())
}

pub(super) fn refuse_deleted(message: &Message) -> Result<()> {
    if message.is_deleted { Err(Error::failed(phrase!("revise.is_deleted"))) } else { Ok(()) }
}

/// A member who joined later is never sent the words of an earlier message.
fn tell_recipients(cx: &Context, db: &Db, message: &Message, kind: UpdateKind, update: &Update) -> Result<()> {
    let content = serde_json::to_string(update)?;
    outbox::refuse_too_long(&content)?;
    let mut audience = Audience::of(cx, db, &message.conversation)?;
    if audience.group.is_some() {
        let have_it = db.progress(message)?;
        audience = audience.narrowed(|member| have_it.iter().any(|(address, _)| address == member));
    }
    let header = Header { lifetime: message.header.lifetime, ..audience.header(db)? };
    audience.post(db, SentUpdate { about: Some(message.id.clone()), ..new_update(db, kind, header, content) })
}

/// Changes nothing unless the edit is later than the message's words.
pub(super) fn apply_edit(db: &Db, message: &mut Message, text: &str, at: i64) -> Result<()> {
    if message.kind != Kind::TEXT || message.is_deleted || at <= message.edited_at {
        return Ok(());
    }
    message.edited_at = at;
    set_words(db, message, text)?;
    db.log(Event::MessageEdited.caused_by(message))
}

pub(super) fn erase(db: &Db, message: &mut Message) -> Result<()> {
    if message.is_deleted || !can_be_erased(message) {
        return Ok(());
    }
    message.is_deleted = true;
    let Header { group, after, lifetime, .. } = std::mem::take(&mut message.header);
    message.header = Header { group, after, lifetime, ..Header::default() };
    set_words(db, message, "")?;
    db.remove_reactions_to(&(&*message).into())?;
    db.clear_unread_mark(message.position)?;
    db.log(Event::MessageDeleted.caused_by(message))
}

fn set_words(db: &Db, message: &mut Message, text: &str) -> Result<()> {
    let reworded = protocol::of(message).and_then(|protocol| protocol.reworded(message, text));
    let content = reworded.unwrap_or_else(|| protocol::write_text(text, None));
    message.raw = Some(content).filter(|content| content != text);
    text.clone_into(&mut message.text);
    if message.author == Author::User {
        db.blank_edits(&message.id)?;
    } else {
        late_mail::copies::blank(db, &message.id)?;
    }
    db.save_revision(message)
}
