//! The operations of a program that reads mail and says when it has dealt with it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{MailCursor, Reader, acknowledge_through, unknown_reader};
use crate::error::{Error, Result};
use crate::messaging::ops::StoredMessage;
use crate::ops::{Effect, Entry, Limit, Operation, Page, Right, checked_limit, entry, fitting};
use crate::profile::Context;
use crate::profile::database::StateKey;

pub fn all() -> Vec<Entry> {
    vec![entry::<MailPeek>(), entry::<MailAck>(), entry::<ReadersList>(), entry::<ReadersRemove>()]
}

/// Gives the mail that a reader has not acknowledged, in the order of its arrival. It gives the same again until
/// `mail.ack`, and the unread marks stay.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MailPeek {
    /// The caller's own name unless given. A new reader starts with about the last week's mail.
    pub reader: Option<String>,
    /// 50 unless given, and at most 500.
    pub limit: Option<Limit>,
}

#[derive(Serialize, JsonSchema)]
pub struct WaitingMail {
    pub messages: Vec<StoredMessage>,
    /// More waits behind these.
    pub more: bool,
}

impl Operation for MailPeek {
    const NAME: &str = "mail.peek";
    const RIGHT: Right = Right::Read;
    const EFFECT: Effect = Effect::Reads;
    type Output = WaitingMail;

    fn run(self, cx: &Context) -> Result<WaitingMail> {
        let most = checked_limit(self.limit)?;
        let mut cursor = MailCursor::open(cx, Reader::of(cx, self.reader.as_deref())?)?;
        let mut waiting = Vec::new();
        while waiting.len() <= most {
            let batch = cursor.next_batch()?;
            if batch.is_empty() {
                break;
            }
            waiting.extend(batch);
        }
        let count = waiting.len();
        let first = waiting.into_iter().take(most).map(|mail| Ok(StoredMessage::of(cx, mail.message)));
        let messages = fitting(self.limit, first)?;
        Ok(WaitingMail { more: count > messages.len(), messages })
    }
}

/// Moves a reader past a message and all that came before it. A repeat changes nothing.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MailAck {
    /// The message's id, or any unique part of it.
    pub id: String,
    /// The caller's own name unless given.
    pub reader: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Acknowledged {
    pub reader: String,
    pub id: String,
}

impl Operation for MailAck {
    const NAME: &str = "mail.ack";
    const RIGHT: Right = Right::Read;
    const EFFECT: Effect = Effect::Changes;
    type Output = Acknowledged;

    fn run(self, cx: &Context) -> Result<Acknowledged> {
        let Reader::Named(reader) = Reader::of(cx, self.reader.as_deref())? else {
            return Err(Error::in_field("reader", phrase!("readers.needs_a_name")));
        };
        acknowledge_through(cx, &reader, &self.id)?;
        Ok(Acknowledged { reader, id: self.id })
    }
}

/// A name under which a program reads mail.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Reader")]
pub struct ReaderView {
    /// A gateway token's is `token:` and its id.
    pub name: String,
    /// The last event that it has passed.
    pub position: i64,
    /// How many messages have come since.
    pub waiting: u32,
}

impl ReaderView {
    fn of(cx: &Context, name: &str, position: i64) -> Result<Self> {
        Ok(Self { name: name.to_owned(), position, waiting: cx.read(|db| db.count_arrivals_after(position))? })
    }
}

/// Lists the readers, by name.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ReadersList {
    /// How many to pass over: a page's `nextOffset`.
    pub offset: Option<u32>,
    /// 50 unless given, and at most 500.
    pub limit: Option<Limit>,
}

impl Operation for ReadersList {
    const NAME: &str = "readers.list";
    const RIGHT: Right = Right::ReadAll;
    const EFFECT: Effect = Effect::Reads;
    type Output = Page<ReaderView>;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let readers = cx.read(|db| db.readers())?;
        Page::of(&readers, self.offset, self.limit, |(name, position)| ReaderView::of(cx, name, *position))
    }
}

/// Forgets a reader, so that what it has not read is no longer kept for it. If it reads again, it is a new one.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ReadersRemove {
    pub name: String,
}

impl Operation for ReadersRemove {
    const NAME: &str = "readers.remove";
    const RIGHT: Right = Right::Admin;
    const EFFECT: Effect = Effect::Changes;
    type Output = ReaderView;

    fn run(self, cx: &Context) -> Result<ReaderView> {
        let position = cx.write(|db| {
            let position = db.find_state(StateKey::Reader(&self.name))?.ok_or_else(|| unknown_reader(&self.name))?;
            db.forget_state(StateKey::Reader(&self.name))?;
            db.forget_state(StateKey::ReaderOwner(&self.name))?;
            Ok(position)
        })?;
        ReaderView::of(cx, &self.name, position)
    }
}
