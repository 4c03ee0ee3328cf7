//! The digests by which members compare what they have from someone, without telling it to one who lacks it.

use std::collections::BTreeSet;

use sha2::{Digest, Sha256};

use crate::error::Result;
use crate::messaging::encryption::Incoming;
use crate::messaging::model::{ConversationId, Group, Message, MessageId, Update};
use crate::oceanbus::OpenId;
use crate::profile::database::Db;
use crate::text::Emoji;

/// Those of an address's messages, of their last edits, and of its reactions.
pub fn of_history(db: &Db, group: &Group, address: &OpenId, messages: &[Message]) -> Result<BTreeSet<String>> {
    let mut marks = BTreeSet::new();
    for message in messages {
        marks.insert(of_message(message));
        if message.is_deleted {
            marks.insert(of_deletion(&message.id));
        } else if message.edited_at > 0 {
            marks.insert(of_edit(&message.id, message.edited_at, &message.text));
        }
    }
    for (id, author, emoji, is_on, at) in db.reactions_given(group, address)? {
        marks.insert(of_reaction(&id, &author, &emoji, is_on, at));
    }
    Ok(marks)
}

/// The id of the message that this is, edits or deletes.
pub fn subject(mail: &Incoming) -> Option<MessageId> {
    if !mail.is_aside() {
        return mail.id();
    }
    match Update::read(&mail.mail.content)? {
        Update::Edit { id, .. } | Update::Delete { id } => Some(id),
        _ => None,
    }
}

pub fn of_id(id: &MessageId) -> String {
    digest(&["id", &id.0])
}

/// `None` for mail from another seat, and for what nobody can vouch for.
pub fn of_mail(db: &Db, mail: &Incoming, seat: u32) -> Option<String> {
    let stamp = mail.header()?.group.as_ref().filter(|stamp| stamp.seat == seat)?;
    if !mail.is_aside() {
        return Some(of_message(&mail.message(&ConversationId::Group(stamp.id.clone()), db.now)));
    }
    match Update::read(&mail.mail.content)? {
        Update::Edit { id, text, at } => Some(of_edit(&id, at, &text)),
        Update::Delete { id } => Some(of_deletion(&id)),
        Update::React { message, emoji, on, at } => {
            let emoji = Emoji::of(&emoji).map_or(emoji.as_str(), |known| known.text);
            Some(of_reaction(&message.id.0, message.by.as_ref().unwrap_or(&mail.mail.from), emoji, on, at))
        }
        _ => None,
    }
}

pub fn of_message(message: &Message) -> String {
    let file = message.header.file.as_ref().map(|file| file.id()).unwrap_or_default();
    let body = message.wire_content();
    // A deleted message of a thread still has a body, and whatever it has must be vouched for.
    if message.is_deleted && file.is_empty() && body.is_empty() {
        return of_deletion(&message.id);
    }
    digest(&[if message.is_deleted { "deleted" } else { "message" }, &message.id.0, &file, body])
}

fn of_edit(id: &MessageId, at: i64, text: &str) -> String {
    digest(&["edit", &id.0, &at.to_string(), text])
}

fn of_deletion(id: &MessageId) -> String {
    digest(&["delete", &id.0])
}

fn of_reaction(id: &str, author: &OpenId, emoji: &str, is_on: bool, at: i64) -> String {
    digest(&["react", id, author.as_str(), &at.to_string(), &is_on.to_string(), emoji])
}

pub fn digest(lines: &[&str]) -> String {
    format!("{:.32x}", Sha256::digest(lines.join("\n")))
}
