//! A message as it stood when its author's seat ended. Its author cannot repair that once they have edited or deleted
//! it, so whoever lost it has to take it from the members.

use super::{Ending, marks};
use crate::error::Result;
use crate::messaging::encryption::Incoming;
use crate::messaging::model::{
    Author, ConversationId, Group, GroupId, Header, Marks, Message, MessageCopy, MessageId, Update,
};
use crate::messaging::sealed::{Audience, new_update};
use crate::messaging::store::updates::{SentUpdate, UpdateKind};
use crate::messaging::{inbox, outbox, revising};
use crate::profile::Context;
use crate::profile::database::Db;

/// In one answer, since each is a send.
const MOST_COPIES: usize = 10;

/// For the messages that were asked about, and that the asker has in no version like ours.
pub fn wanted(asked: &Marks, held: &[Message]) -> Vec<MessageCopy> {
    let is_from_seat = |message: &Message| message.header.group.as_ref().is_some_and(|stamp| stamp.seat == asked.seat);
    let differs = |message: &Message| {
        let ours = marks::of_message(message);
        asked.held.contains(&marks::of_id(&message.id)) && !asked.held.contains(&ours) && !asked.marks.contains(&ours)
    };
    let copy = |message: &Message| MessageCopy {
        address: asked.address.clone(),
        id: message.id.clone(),
        header: message.header.clone(),
        edited: message.edited_at,
        body: message.wire_content().to_owned(),
        text: message.text.clone(),
    };
    // A copy would outlast one that disappears.
    let is_lasting = |message: &Message| !message.is_deleted && message.header.lifetime.is_none();
    let wanted = held.iter().filter(|message| is_lasting(message) && is_from_seat(message) && differs(message));
    wanted.take(MOST_COPIES).map(copy).collect()
}

/// Leaves out one that is too long for a message.
pub fn send(db: &Db, audience: &Audience, copy: MessageCopy) -> Result<()> {
    let about = Some(label(&copy.id));
    let content = serde_json::to_string(&Update::Copy(Box::new(copy)))?;
    if outbox::refuse_too_long(&content).is_err() {
        return Ok(());
    }
    audience.post(db, SentUpdate { about, ..new_update(db, UpdateKind::Edit, audience.header(db)?, content) })
}

/// Takes the words out of the copies of another's message that we have sent.
pub fn blank(db: &Db, id: &MessageId) -> Result<()> {
    db.blank_edits(&label(id))
}

/// No message of ours has such an id. [`Db::prune_updates`] knows a copy by it.
fn label(id: &MessageId) -> MessageId {
    MessageId(format!("copy of {}", id.0))
}

/// Nobody's word is taken for a message unless its author's own late mail changes it.
pub fn accept(cx: &Context, db: &Db, id: &GroupId, mail: &Incoming, copy: MessageCopy) -> Result<()> {
    let group = db.stored_group(id)?;
    let Some(stamp) = copy.header.group.as_ref().filter(|stamp| stamp.id == group.id) else { return Ok(()) };
    let Some(ending) = db.ending((&group.id, &copy.address, stamp.seat))? else { return Ok(()) };
    let mut named_by = db.withheld_from(&group.id.0, &copy.address)?;
    named_by.retain(|(_, late)| marks::subject(late).is_some_and(|id| id == copy.id));
    if !named_by.iter().any(|(_, late)| is_revision(late)) || !is_trusted(db, &group, mail)? {
        return Ok(());
    }
    let conversation = ConversationId::Group(group.id.clone());
    if let Some(mut message) = db.message_with_id(&conversation, &Author::Peer(copy.address.clone()), &copy.id)? {
        return revising::apply_edit(db, &mut message, &copy.text, copy.edited);
    }
    let Some((key, late)) = named_by.into_iter().find(|(_, late)| !late.is_aside()) else { return Ok(()) };
    db.drop_withheld(key)?;
    inbox::receive_again(cx, db, as_it_stood(&late, &conversation, ending, copy))
}

/// What was taken out of history is none, since an admin can bring that about with a false date.
fn is_revision(late: &Incoming) -> bool {
    !late.was_stored() && (late.is_aside() || late.is_revised())
}

/// Whether an admin has sent it, or a second member has sent the same.
fn is_trusted(db: &Db, group: &Group, mail: &Incoming) -> Result<bool> {
    let Some(sender) = group.member(&mail.mail.from) else { return Ok(false) };
    // With a space, which no id has.
    let key = format!("copy {}", marks::digest(&[&mail.mail.content]));
    let is_by_another =
        |first: &Incoming| first.mail.from != sender.address && group.member(&first.mail.from).is_some();
    let is_second = db.take_withheld(&key)?.iter().any(|it| is_by_another(it) && it.mail.content == mail.mail.content);
    if !sender.is_admin() && !is_second {
        db.withhold(&key, mail)?;
    }
    Ok(sender.is_admin() || is_second)
}

fn as_it_stood(late: &Incoming, conversation: &ConversationId, ending: Ending, copy: MessageCopy) -> Incoming {
    let mut message = late.message(conversation, ending.last_moment());
    let Header { group, lifetime, .. } = message.header;
    message.header = Header { group, lifetime, ..copy.header };
    message.text = copy.body;
    message.edited_at = copy.edited;
    message.is_deleted = false;
    Incoming::of_stored(&copy.address, &message)
}
