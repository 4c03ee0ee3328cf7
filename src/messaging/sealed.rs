//! Queueing what only Ocean Chat understands: it always goes sealed, and it is not history.

use super::model::{ConversationId, Group, GroupStamp, Header, MessageId};
use super::store::outbox::{Handling, OutboxRow};
use super::store::updates::{SentUpdate, UpdateKind};
use super::{encryption, outbox};
use crate::error::{Error, Result};
use crate::oceanbus::OpenId;
use crate::profile::Context;
use crate::profile::database::Db;
use crate::text;
use crate::time::Time;

/// The way into one conversation, as it stands in this transaction.
pub struct Audience {
    pub conversation: ConversationId,
    /// Our address there.
    pub from: OpenId,
    /// The other side, or the other members.
    pub recipients: Vec<OpenId>,
    pub group: Option<Group>,
}

impl Audience {
    pub fn of(cx: &Context, db: &Db, conversation: &ConversationId) -> Result<Self> {
        match conversation {
            ConversationId::Person(to) => Ok(Self::person(outbox::sender_for(cx, db, &cx.person_at(to))?, to)),
            ConversationId::Group(id) => Ok(Self::in_group(db.stored_group(id)?)),
        }
    }

    pub(super) fn person(from: OpenId, to: &OpenId) -> Self {
        Self { conversation: ConversationId::with(to), from, recipients: vec![to.clone()], group: None }
    }

    pub fn in_group(group: Group) -> Self {
        Self {
            conversation: ConversationId::Group(group.id.clone()),
            from: group.own_address.clone(),
            recipients: group.others(),
            group: Some(group),
        }
    }

    /// For only some of its recipients.
    pub fn narrowed(mut self, keep: impl Fn(&OpenId) -> bool) -> Self {
        self.recipients.retain(keep);
        self
    }

    /// The header that places something here. Fails in a group that the user is not in.
    pub(super) fn header(&self, db: &Db) -> Result<Header> {
        let Some(group) = &self.group else { return Ok(Header::default()) };
        let Some(seat) = group.own_seat() else {
            return Err(Error::failed(phrase!("group.not_in_it", name = text::inert_line(&group.name))));
        };
        let stamp = GroupStamp {
            id: group.id.clone(),
            seat: seat.number,
            clock: db.next_group_clock(&group.id)?,
            time: db.now.timestamp_millis().max(0),
            digest: group.digest.clone(),
        };
        Ok(Header { group: Some(stamp), ..Header::default() })
    }

    /// Queues what may be lost, and is dropped if it has not gone by `expires_at`.
    pub fn post_aside(&self, db: &Db, content: &str, expires_at: Option<Time>) -> Result<()> {
        let header = self.header(db)?;
        for to in &self.recipients {
            encryption::note_queued(db, to)?;
            let row = OutboxRow::new(MessageId::new(db.now).0, &self.from, to, content, Handling::Sealed);
            db.enqueue(&OutboxRow { header: header.clone(), ..row }, expires_at)?;
        }
        Ok(())
    }

    /// Queues what has to arrive. It is kept, and sealed again if it is lost.
    pub fn post_update(&self, db: &Db, content: String) -> Result<()> {
        self.post(db, new_update(db, UpdateKind::Other, self.header(db)?, content))
    }

    pub(super) fn post(&self, db: &Db, mut update: SentUpdate) -> Result<()> {
        db.add_update(&self.conversation, &mut update)?;
        for to in &self.recipients {
            queue_update(db, &self.from, to, &update)?;
        }
        Ok(())
    }
}

/// Queues sealed content that is not history and is never repaired, for one address of a conversation. It reaches its
/// protocol's [`super::protocol::Body::intercept`].
pub fn post_sealed_aside(
    cx: &Context,
    db: &Db,
    conversation: &ConversationId,
    to: &OpenId,
    content: &str,
) -> Result<()> {
    Audience::of(cx, db, conversation)?.narrowed(|address| address == to).post_aside(db, content, None)
}

/// Queues an update that belongs to no conversation, so that it reaches even those who are not in the group.
pub fn post_update_to(db: &Db, from: &OpenId, recipients: &[OpenId], content: String) -> Result<()> {
    let Some(first) = recipients.first() else { return Ok(()) };
    Audience { recipients: recipients.to_vec(), ..Audience::person(from.clone(), first) }.post_update(db, content)
}

pub(super) fn new_update(db: &Db, kind: UpdateKind, header: Header, content: String) -> SentUpdate {
    let at = db.now.timestamp_millis().max(0);
    SentUpdate { key: 0, id: MessageId::new(db.now), kind, about: None, at, header, content }
}

pub(super) fn queue_update(db: &Db, from: &OpenId, to: &OpenId, update: &SentUpdate) -> Result<()> {
    encryption::note_queued(db, to)?;
    let row = OutboxRow::new(MessageId::new(db.now).0, from, to, "", Handling::Sealed);
    db.enqueue(&OutboxRow { update: Some(update.key), ..row }, None)
}
