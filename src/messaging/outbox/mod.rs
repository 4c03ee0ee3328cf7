//! Writing to someone. Whatever goes out is first an outbox row; `sync` takes it from there.

#[cfg(test)]
mod tests;
mod unsent;

pub use unsent::{count_unsent, discard, keep_unsent_text, outbox, retry};
pub(super) use unsent::{drop_rows, find_unsent, outbox_page};

use super::model::content::Content;
use super::model::{Author, ConversationId, Delivery, Header, Message, MessageId, Protection, Reach};
use super::party::Party;
use super::protocol::{self, Reading};
use super::record::record;
use super::sealed::Audience;
use super::store::outbox::{Handling, OutboxRow};
use super::{HeldMessage, encryption, holding, membership, ordering};
use crate::api::event::Event;
use crate::error::{Error, Result};
use crate::oceanbus::{OpenId, api};
use crate::profile::database::{Db, StateKey};
use crate::profile::{Context, Person, Standing};

/// Queues content exactly as given.
pub fn send_raw(cx: &Context, party: &Party, content: &str) -> Result<Message> {
    refuse_blank(content)?;
    cx.write(|db| {
        let message = post_in(cx, db, party, &party.conversation()?, content, Header::default())?;
        if let Some(protocol) = protocol::of(&message) {
            protocol.sent_raw(cx, db, &message)?;
        }
        Ok(message)
    })
}

/// Whether a message to this person would be the user's first.
pub fn is_first_message(cx: &Context, person: &Person) -> Result<bool> {
    cx.read(|db| {
        for address in &person.addresses {
            if db.is_written_to(address)? {
                return Ok(false);
            }
        }
        Ok(true)
    })
}

/// Queues what the caller says to one of a person's addresses.
pub fn post_for_user(cx: &Context, db: &Db, person: &Person, to: &OpenId, content: &str) -> Result<Message> {
    post_in(cx, db, &person.into(), &ConversationId::with(to), content, Header::default())
}

/// Queues what the caller says in one of a party's conversations. The header has what the caller has chosen.
pub fn post_in(
    cx: &Context,
    db: &Db,
    party: &Party,
    conversation: &ConversationId,
    content: &str,
    header: Header,
) -> Result<Message> {
    let message = Message { header, ..own_message(db, conversation.clone(), content) };
    post_as_caller(cx, db, party, message)
}

/// Queues the first words to someone whose invitation the user has taken up. They say only who the user is, so they go
/// before the inviter's card has come.
pub fn send_greeting(cx: &Context, person: &Person, text: &str) -> Result<Message> {
    let content = protocol::write_text(text, None);
    let conversation = ConversationId::with(person.address()?);
    let party = Party::from(person);
    cx.write(|db| {
        let (greeting, _) =
            queue_for_caller(cx, db, &party, own_message(db, conversation, &content), Handling::Greeting)?;
        note_written(cx, db, &party, &greeting)?;
        Ok(greeting)
    })
}

/// Queues a step whose own rules have settled that the caller may take it, such as by asking the user. Someone who would
/// not understand the content gets `words`, while the content is played here.
pub fn post_settled(
    cx: &Context,
    db: &Db,
    party: &Party,
    to: &ConversationId,
    content: &str,
    words: Option<&str>,
) -> Result<Message> {
    let raw = words.map(|words| protocol::write_text(words, None));
    let message = Message { raw, ..own_message(db, to.clone(), content) };
    let (message, _) = queue_for_caller(cx, db, party, message, Handling::Usual)?;
    note_written(cx, db, party, &message)?;
    Ok(message)
}

/// Queues a message that was held, for a caller who has the user's approval of it.
pub fn release(cx: &Context, db: &Db, held: HeldMessage) -> Result<(Party, Message)> {
    let HeldMessage { to, content, raw, header } = held;
    let to = ConversationId::named(to);
    let party = Party::of(db, &cx.roster(), &to)?;
    let message = post_as_caller(cx, db, &party, Message { raw, header, ..own_message(db, to, &content) })?;
    Ok((party, message))
}

fn post_as_caller(cx: &Context, db: &Db, party: &Party, message: Message) -> Result<Message> {
    let held = (!cx.caller.is_user()).then(|| HeldMessage::of(&message));
    let (message, standing) = queue_for_caller(cx, db, party, message, Handling::Usual)?;
    if let Some(held) = held {
        holding::admit(cx, db, &standing, party, held, &message)?;
    }
    note_written(cx, db, party, &message)?;
    Ok(message)
}

fn queue_for_caller(
    cx: &Context,
    db: &Db,
    party: &Party,
    mut message: Message,
    how: Handling,
) -> Result<(Message, Standing)> {
    refuse_too_long(&message.text)?;
    let standing = holding::refuse_forbidden(cx, party, &message.conversation)?;
    // Writing in a group accepts it. Whatever holds the message undoes that too.
    if let Some(id) = message.conversation.group() {
        membership::accept_group(db, id)?;
    }
    message.agent = cx.caller.name.clone();
    message.header.automatic = Some(!cx.caller.is_user());
    Ok((queue(cx, db, party.person().unwrap_or(&Person::nobody()), message, how)?, standing))
}

fn note_written(cx: &Context, db: &Db, party: &Party, message: &Message) -> Result<()> {
    // A workflow's answer does not take a stranger out of Requests.
    if let Some(to) = message.conversation.peer()
        && !(cx.caller.automatic && holding::has_written(db, &message.conversation)?)
    {
        db.set_written_to(to)?;
    }
    cx.audit_change(db, "send", &party.name(), &message.id.0)
}

/// Queues what the client says unasked.
pub fn post(cx: &Context, db: &Db, person: &Person, to: &OpenId, content: &str) -> Result<Message> {
    let header = Header { automatic: Some(true), ..Header::default() };
    queue(cx, db, person, Message { header, ..own_message(db, ConversationId::with(to), content) }, Handling::Usual)
}

/// Queues what is not history, such as one client's question to another.
pub fn post_aside(cx: &Context, db: &Db, to: &OpenId, content: String) -> Result<()> {
    encryption::note_queued(db, to)?;
    post_row(db, &cx.identity()?.openid, to, Handling::Private, &content)
}

/// Queues a row that belongs to no message.
pub(super) fn post_row(db: &Db, from: &OpenId, to: &OpenId, handling: Handling, content: &str) -> Result<()> {
    db.enqueue(&OutboxRow::new(MessageId::new(db.now).0, from, to, content, handling), None)
}

/// Stores a new message once, and an outbox row for each recipient.
fn queue(cx: &Context, db: &Db, person: &Person, mut message: Message, handling: Handling) -> Result<Message> {
    let audience = match &message.conversation {
        ConversationId::Person(to) => Audience::person(sender_for(cx, db, person)?, to),
        ConversationId::Group(id) => Audience::in_group(db.stored_group(id)?),
    };
    let content = message.wire_content().to_owned();
    let reading = protocol::read(&message.text);
    let is_history = !matches!(reading, Reading::Other(Content::Status { .. }));
    for to in &audience.recipients {
        message.protection = encryption::note_queued(db, to)?;
    }
    if audience.group.is_some() {
        if !reading.fits_a_group() {
            return Err(Error::failed(phrase!("error.not_in_groups")));
        }
        let recipients = u32::try_from(audience.recipients.len()).unwrap_or(u32::MAX);
        message.reach = Some(Reach { recipients, delivered: 0, read: 0 });
        message.protection = Protection::Sealed;
    }
    if message.protection == Protection::Sealed && is_history {
        message.header.group = audience.header(db)?.group;
        message.header.after = ordering::latest_ids(db, &message.conversation)?;
        message.header.lifetime = Some(db.timer(&message.conversation)?.seconds).filter(|seconds| *seconds > 0);
    } else if message.header.needs_envelope() {
        encryption::refuse_unless_protected(cx, db, message.peer()?)?;
    }
    let mut message = if is_history { record(db, person, message, &reading)? } else { message };
    let handling = if message.header.needs_envelope() { Handling::Sealed } else { handling };
    let mut id = message.id.clone();
    for to in &audience.recipients {
        let row = OutboxRow::new(id.0, &audience.from, to, &content, handling);
        db.enqueue(&OutboxRow { message: is_history.then_some(message.position), ..row }, None)?;
        // A server drops a sender's repeated id, whoever it is for.
        id = MessageId::new(db.now);
    }
    if audience.recipients.is_empty() {
        message.delivery = Delivery::Sent;
        db.start_lifetime(message.position)?;
        db.log(Event::MessageSent.caused_by(&message))?;
    }
    Ok(message)
}

/// Only the server knows whether `myOpenId` is ours, so it is tried until the server says no.
pub(super) fn sender_for(cx: &Context, db: &Db, person: &Person) -> Result<OpenId> {
    match person.contact.as_ref().and_then(|contact| contact.my_open_id.clone()) {
        Some(theirs) if db.state(StateKey::ForeignAddress(theirs.as_str()))? == 0 => Ok(theirs),
        _ => Ok(cx.identity()?.openid.clone()),
    }
}

fn own_message(db: &Db, conversation: ConversationId, content: &str) -> Message {
    Message::new(MessageId::new(db.now), conversation, Author::User, content, db.now)
}

pub fn refuse_blank(text: &str) -> Result<()> {
    if text.trim().is_empty() {
        return Err(Error::usage(phrase!("error.empty_message")));
    }
    Ok(())
}

pub(super) fn refuse_too_long(content: &str) -> Result<()> {
    let length = api::length(content);
    if length > api::MAX_CONTENT {
        return Err(Error::failed(phrase!("error.too_long", length = length, most = api::MAX_CONTENT)));
    }
    Ok(())
}
