//! The messages that mail has brought, and telling each from a copy that history has already.

use serde::{Deserialize, Serialize};

use super::wire::Item;
use crate::api::event::Event;
use crate::error::Result;
use crate::messaging::inbox;
use crate::messaging::model::content::Content;
use crate::messaging::model::{Author, ConversationId, Header, Message, MessageId, Position, Protection};
use crate::messaging::protocol::{self, Reading};
use crate::oceanbus::{Mail, OpenId};
use crate::profile::database::Db;
use crate::profile::database::columns::time;
use crate::time::Time;

/// How far back the bare copy of a sealed message is looked for. Its writer counts further back, so that a doubt ends in
/// showing a text twice and never in hiding one.
const COPY_AMONG_LAST: usize = 50;
const TWINS_AMONG_LAST: usize = 200;

/// One message, ready for the inbox.
#[derive(Serialize, Deserialize)]
pub struct Incoming {
    /// With the message's own content.
    #[serde(with = "StoredMail")]
    pub mail: Mail,
    pub protection: Protection,
    pub signed: Option<Signed>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Mail")]
struct StoredMail {
    seq: i64,
    original_seq: Option<i64>,
    from: OpenId,
    content: String,
    sent_at: Option<Time>,
}

/// What an envelope says of a message.
#[derive(Serialize, Deserialize)]
pub struct Signed {
    /// Without its body.
    item: Item,
    /// It is being sent again, so the server's time says nothing of it.
    is_repair: bool,
}

/// A message out of its envelope, in the form in which it can wait for earlier ones.
#[derive(Serialize, Deserialize)]
pub struct Unsealed {
    pub item: Item,
    protection: Protection,
    is_repair: bool,
    seq: i64,
    sent_at: Option<Time>,
}

impl Unsealed {
    /// `stamp` is its letter's.
    pub fn new(item: Item, mail: &Mail, protection: Protection, stamp: i64) -> Self {
        let is_repair = item.number > 0 && item.number != stamp;
        let was_read = item.was_clear && protection == Protection::Sealed;
        let protection = if was_read { Protection::Signed } else { protection };
        Self { item, protection, is_repair, seq: mail.seq, sent_at: mail.sent_at }
    }

    pub fn into_incoming(self, from: &OpenId) -> Incoming {
        let Self { mut item, protection, is_repair, seq, sent_at } = self;
        let content = std::mem::take(&mut item.body);
        let mail = Mail { seq, original_seq: None, from: from.clone(), content, sent_at };
        Incoming { mail, protection, signed: Some(Signed { item, is_repair }) }
    }
}

impl Incoming {
    /// A message that is taken out of history, in the form in which it can come in again.
    pub fn of_stored(author: &OpenId, message: &Message) -> Self {
        let item = Item { number: 1, ..Item::of(message) };
        let sent_at = Some(message.at);
        Unsealed { item, protection: message.protection, is_repair: false, seq: 0, sent_at }.into_incoming(author)
    }

    /// Whether it is from [`Self::of_stored`]. The server's numbers start at 1.
    pub fn was_stored(&self) -> bool {
        self.mail.seq == 0
    }

    /// Whether its author had edited or deleted it by the time it went.
    pub fn is_revised(&self) -> bool {
        self.signed.as_ref().is_some_and(|signed| signed.item.edited.is_some() || signed.item.deleted)
    }

    pub fn header(&self) -> Option<&Header> {
        self.signed.as_ref().map(|signed| &signed.item.header)
    }

    /// The one that its author gave it.
    pub fn id(&self) -> Option<MessageId> {
        self.signed.as_ref().map(|signed| MessageId(signed.item.id.clone()))
    }

    pub fn is_aside(&self) -> bool {
        self.signed.as_ref().is_some_and(|signed| signed.item.aside)
    }

    /// Whether its sender would repeat it if it were lost.
    pub fn is_numbered(&self) -> bool {
        self.signed.as_ref().is_some_and(|signed| signed.item.number > 0)
    }

    pub fn is_repair(&self) -> bool {
        self.signed.as_ref().is_some_and(|signed| signed.is_repair)
    }

    /// Whether it is being sent again, and was first written before this time.
    pub fn was_written_before(&self, time: i64) -> bool {
        self.signed.as_ref().is_some_and(|signed| signed.is_repair && signed.item.time < time)
    }

    /// Not stored yet, and with all of its content as text.
    pub fn message(&self, conversation: &ConversationId, at: Time) -> Message {
        let mut message = inbox::incoming(&self.mail, at);
        message.conversation = conversation.clone();
        message.protection = self.protection;
        if let Some(Signed { item, is_repair }) = &self.signed {
            message.id = MessageId(item.id.clone());
            message.header = item.header.clone();
            message.header.timer = item.header.timer.map(|timer| timer.capped(at));
            message.edited_at = item.edited.unwrap_or(0);
            message.is_deleted = item.deleted;
            if *is_repair {
                message.at = time(item.time).min(at);
            }
        }
        message
    }

    /// Returns whether it is to be stored. Where history has it with less proof, that copy is upgraded or makes way.
    /// The server knows a message's id, and so could otherwise keep the message out with a forgery of its own.
    pub fn settle_with_copy(&self, db: &Db, conversation: &ConversationId) -> Result<bool> {
        let Some(signed) = &self.signed else { return Ok(true) };
        let from = &self.mail.from;
        let id = MessageId(signed.item.id.clone());
        if id.is_of_notice() {
            return Ok(false);
        }
        let copy = match db.message_with_id(conversation, &Author::Peer(from.clone()), &id)? {
            Some(stored) if stored.protection.is_believed() || !self.protection.is_believed() => return Ok(false),
            None if self.protection.is_believed() => self.bare_copy(db, conversation, signed)?,
            stored => stored,
        };
        let Some(copy) = copy else { return Ok(true) };
        let is_only_text = matches!(protocol::read(&self.mail.content), Reading::Other(Content::Text(_)));
        // What its header says was not believed either.
        let header = &signed.item.header;
        let says_no_more = header.reply_to.is_none() && !header.needs_envelope();
        let has_taken_effect = copy.protection.is_believed() || (is_only_text && says_no_more);
        let stays = has_taken_effect && copy.wire_content() == self.mail.content;
        if stays {
            db.set_message_id(copy.position, &id)?;
            db.set_protection(copy.position, self.protection)?;
        } else {
            db.remove_message(copy.position)?;
        }
        db.log(Event::HistoryRevised.within(conversation))?;
        Ok(!stays)
    }

    fn bare_copy(&self, db: &Db, conversation: &ConversationId, signed: &Signed) -> Result<Option<Message>> {
        if !signed.item.was_clear {
            return Ok(None);
        }
        let mut alike = db.history_before(std::slice::from_ref(conversation), Position::MAX, COPY_AMONG_LAST)?;
        alike.retain(|message| message.author != Author::User && is_bare(message, &self.mail.content));
        let has_copy = alike.len() > signed.item.bare_twins.unwrap_or(0);
        Ok(alike.into_iter().next().filter(|_| has_copy))
    }
}

impl Item {
    /// A stored message as it is now, without a number.
    pub fn of(message: &Message) -> Self {
        Self {
            id: message.id.0.clone(),
            time: message.at.timestamp_millis().max(0),
            header: message.header.clone(),
            edited: Some(message.edited_at).filter(|at| *at > 0),
            deleted: message.is_deleted,
            body: message.wire_content().to_owned(),
            ..Self::default()
        }
    }
}

/// How many of our messages before this one said the same, and went bare.
pub fn count_bare_twins(db: &Db, message: &Message) -> Result<usize> {
    let earlier = db.history_before(std::slice::from_ref(&message.conversation), message.position, TWINS_AMONG_LAST)?;
    Ok(earlier.iter().filter(|it| it.author == Author::User && is_bare(it, message.wire_content())).count())
}

fn is_bare(message: &Message, content: &str) -> bool {
    matches!(message.protection, Protection::Clear | Protection::Unverified) && message.wire_content() == content
}
