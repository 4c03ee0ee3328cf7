//! The messages that mail has brought, and telling each from a copy that history has already.

use serde::{Deserialize, Serialize};

use super::wire::Item;
use crate::api::event::Event;
use crate::error::Result;
use crate::messaging::model::content::Content;
use crate::messaging::model::{Author, ConversationId, Message, MessageId, Position, Protection};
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
pub struct Incoming {
    /// With the message's own content.
    pub mail: Mail,
    pub protection: Protection,
    pub signed: Option<Signed>,
}

/// What an envelope says of a message.
pub struct Signed {
    pub id: MessageId,
    pub written_at: Time,
    /// It is being sent again, so the server's time says nothing of it.
    pub is_repair: bool,
    /// Present if it may also have come bare.
    bare_twins: Option<usize>,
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
        let Self { item, protection, is_repair, seq, sent_at } = self;
        let bare_twins = item.was_clear.then_some(item.bare_twins.unwrap_or(0));
        let mail = Mail { seq, original_seq: None, from: from.clone(), content: item.body, sent_at };
        let signed = Signed { id: MessageId(item.id), written_at: time(item.time), is_repair, bare_twins };
        Incoming { mail, protection, signed: Some(signed) }
    }
}

impl Incoming {
    /// Returns whether it is to be stored. Where history has it with less proof, that copy is upgraded or makes way.
    /// The server knows a message's id, and so could otherwise keep the message out with a forgery of its own.
    pub fn settle_with_copy(&self, db: &Db) -> Result<bool> {
        let Some(signed) = &self.signed else { return Ok(true) };
        let from = &self.mail.from;
        let conversation = ConversationId::with(from);
        let copy = match db.message_with_id(&conversation, &Author::Peer(from.clone()), &signed.id)? {
            Some(stored) if stored.protection.is_believed() || !self.protection.is_believed() => return Ok(false),
            None if self.protection.is_believed() => self.bare_copy(db, conversation, signed)?,
            stored => stored,
        };
        let Some(copy) = copy else { return Ok(true) };
        let is_only_text = matches!(protocol::read(&self.mail.content), Reading::Other(Content::Text(_)));
        let has_taken_effect = copy.protection.is_believed() || is_only_text;
        let stays = has_taken_effect && copy.wire_content() == self.mail.content;
        if stays {
            db.set_message_id(copy.position, &signed.id)?;
            db.set_protection(copy.position, self.protection)?;
        } else {
            db.remove_message(copy.position)?;
        }
        db.log(Event::HistoryRevised.about(from, None))?;
        Ok(!stays)
    }

    fn bare_copy(&self, db: &Db, conversation: ConversationId, signed: &Signed) -> Result<Option<Message>> {
        let Some(twins) = signed.bare_twins else { return Ok(None) };
        let mut alike = db.history_before(&[conversation], Position::MAX, COPY_AMONG_LAST)?;
        alike.retain(|message| message.author != Author::User && is_bare(message, &self.mail.content));
        let has_copy = alike.len() > twins;
        Ok(alike.into_iter().next().filter(|_| has_copy))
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
