//! Applying the updates that others send. One from the wrong person finds no message, and so changes nothing.

use super::encryption::Incoming;
use super::model::{Author, ConversationId, Kind, Receipt, Update};
use super::store::reactions::ReactedTo;
use super::{disappearing, late_mail, reactions, revising};
use crate::api::event::Event;
use crate::error::Result;
use crate::profile::Context;
use crate::profile::database::Db;

pub fn apply(cx: &Context, db: &Db, conversation: &ConversationId, incoming: &Incoming, update: Update) -> Result<()> {
    let from = &incoming.mail.from;
    let sender = Author::Peer(from.clone());
    match update {
        Update::Edit { id, text, at } => match db.message_with_id(conversation, &sender, &id)? {
            Some(mut message) => revising::apply_edit(db, &mut message, &text, at),
            None => db.withhold(&id.0, incoming),
        },
        Update::Delete { id } => match db.message_with_id(conversation, &sender, &id)? {
            Some(mut message) if message.kind == Kind::TEXT => revising::erase(db, &mut message),
            Some(_) => Ok(()),
            None => {
                db.blank_withheld(conversation, from, &id)?;
                db.withhold(&id.0, incoming)
            }
        },
        Update::React { message, emoji, on, at } => {
            let author = db.author_of(&message, conversation, &sender)?;
            let to = ReactedTo { conversation, author: &author, id: &message.id };
            reactions::apply(db, &to, &sender, &emoji, on, at)?;
            Ok(())
        }
        Update::Read { id } => {
            if let Some(message) = db.message_with_id(conversation, &Author::User, &id)? {
                db.log_receipt(from, Receipt::Read, &db.mark_read_by(from, &message)?)?;
            }
            Ok(())
        }
        // Between two people a change of the timer always shows in history.
        Update::Timer(_) if conversation.peer().is_some() => Ok(()),
        Update::Timer(timer) => {
            disappearing::take_over(db, conversation, sender, timer.capped(incoming.mail.sent_at.unwrap_or(db.now)))
        }
        Update::Name { name, at } => {
            if db.merge_claimed_name(from, &name, at)? {
                db.log(Event::NameChanged.about(from, None))?;
            }
            Ok(())
        }
        Update::Ask(asked) => conversation.group().map_or(Ok(()), |id| late_mail::answer(db, id, incoming, asked)),
        Update::Copy(copy) => {
            conversation.group().map_or(Ok(()), |id| late_mail::copies::accept(cx, db, id, incoming, *copy))
        }
        Update::Vouch(vouched) => {
            conversation.group().map_or(Ok(()), |id| late_mail::accept(cx, db, id, from, &vouched))
        }
    }
}
