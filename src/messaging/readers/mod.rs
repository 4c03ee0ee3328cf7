//! Handing mail to whoever reads it. Nothing counts as read until it is acknowledged.

pub mod ops;

use std::collections::BTreeMap;

use super::disappearing::remove_expired;
use super::history::find_message;
use super::model::{Author, ConversationId, Message, Position};
use crate::api::event::Event;
use crate::error::{Error, Result};
use crate::profile::Context;
use crate::profile::database::{Db, StateKey};
use crate::text;

/// The log is read this many events at a time, so that memory does not grow with the mail that waits.
const EVENTS_AT_ONCE: usize = 500;
const UNREAD_AT_ONCE: usize = 5_000;
const LONGEST_NAME: usize = 100;
const MOST_READERS: usize = 1_000;
/// The gateway keeps each token's position under this and the token's id.
pub const TOKEN_PREFIX: &str = "token:";

/// Who is reading the mail.
#[derive(Debug, Clone)]
pub enum Reader {
    /// The user, whose reading clears the unread marks.
    User,
    /// An agent or script with a position of its own. A new one starts with the oldest event still in the log.
    Named(String),
}

impl Reader {
    /// The reader of that name, or else the caller's own. Only the user's own touches the unread marks.
    pub fn of(cx: &Context, name: Option<&str>) -> Result<Self> {
        let holder = cx.caller.holder();
        let Some(name) = name.or(holder.as_deref()) else { return Ok(Self::User) };
        if name.trim().is_empty() || name.chars().count() > LONGEST_NAME {
            return Err(Error::in_field("reader", phrase!("readers.bad_name", most = LONGEST_NAME)));
        }
        if name.starts_with(TOKEN_PREFIX) {
            return Err(Error::in_field("reader", phrase!("readers.of_a_token", prefix = TOKEN_PREFIX)));
        }
        claim(cx, name)?;
        let mut name = name.to_owned();
        // It passes over what it cannot see, and the same agent may be started for other people too.
        if let Some(only) = &cx.caller.narrowing.only {
            name = format!("{name}/only-{:.8}", blake3::hash(only.join(",").as_bytes()).to_hex());
        }
        Ok(Self::Named(name))
    }

    /// Keeps another command from showing the same mail to this reader, until the result is dropped.
    pub fn lock(&self, cx: &Context) -> Result<std::fs::File> {
        match self {
            Self::User => cx.lock("read"),
            Self::Named(name) => cx.lock(&format!("read-{}", name.replace(|c: char| !c.is_ascii_alphanumeric(), "_"))),
        }
    }
}

/// A message that waits for a reader.
pub struct Mail {
    pub message: Message,
    /// The position of its arrival in the log. The user's reading goes by the unread marks, and needs none.
    event: i64,
}

/// What it takes to acknowledge a message, without its words.
pub struct ReadMark {
    conversation: ConversationId,
    position: Position,
    event: i64,
}

impl Mail {
    pub fn read_mark(&self) -> ReadMark {
        let Message { conversation, position, .. } = &self.message;
        ReadMark { conversation: conversation.clone(), position: *position, event: self.event }
    }
}

/// Goes through a reader's mail in the order of its arrival.
pub struct MailCursor<'a> {
    cx: &'a Context,
    reader: Reader,
    /// What the user had not read when this began, and has not been handed out yet.
    unread: Vec<Position>,
    /// The last event that has been looked at.
    event: i64,
    has_handed_out: bool,
}

impl<'a> MailCursor<'a> {
    pub fn open(cx: &'a Context, reader: Reader) -> Result<Self> {
        remove_expired(cx)?;
        let (unread, event) = match &reader {
            Reader::User => cx.read(|db| Ok((db.unread_positions()?, db.last_event()?)))?,
            Reader::Named(name) => (Vec::new(), position_of(cx, name)?),
        };
        Ok(Self { cx, reader, unread, event, has_handed_out: false })
    }

    /// Empty when nothing more waits. Called again later, it gives what has come since, read elsewhere or not.
    pub fn next_batch(&mut self) -> Result<Vec<Mail>> {
        while !self.unread.is_empty() {
            let positions: Vec<_> = self.unread.drain(..self.unread.len().min(UNREAD_AT_ONCE)).collect();
            let messages = self.cx.read(|db| db.messages_at(&positions))?;
            if !messages.is_empty() {
                return Ok(messages.into_iter().map(|message| Mail { message, event: 0 }).collect());
            }
        }
        let began = self.event;
        // In one transaction, since a message may be moved.
        while let Some((last, batch)) = self.cx.read(|db| mail_after(db, self.event))? {
            self.event = last;
            let batch = self.cx.visible(batch, |mail| mail.message.conversation.as_str().to_owned())?;
            if !batch.is_empty() {
                self.has_handed_out = true;
                return Ok(batch);
            }
        }
        // A reader that gets no mail would otherwise keep the log from being pruned, and go through all of it each time.
        if let Reader::Named(name) = &self.reader
            && !self.has_handed_out
            && self.event - began >= EVENTS_AT_ONCE as i64
        {
            self.cx.write(|db| db.advance_reader(name, self.event))?;
        }
        Ok(Vec::new())
    }

    /// Counts these messages as read. All that was handed out before them must be among them, or counted already.
    pub fn acknowledge(&self, marks: &[ReadMark]) -> Result<()> {
        let Some(last) = marks.iter().map(|mark| mark.event).max() else { return Ok(()) };
        self.cx.write(|db| match &self.reader {
            Reader::User => mark_read(db, marks),
            Reader::Named(name) => db.advance_reader(name, last),
        })
    }
}

/// Shows what the reader has not read, a batch at a time. A batch counts as read once `show` has returned `Ok`.
pub fn read_mail(cx: &Context, reader: &Reader, show: &mut dyn FnMut(&[Message]) -> Result<()>) -> Result<()> {
    let _only_one = reader.lock(cx)?;
    let mut cursor = MailCursor::open(cx, reader.clone())?;
    loop {
        let batch = cursor.next_batch()?;
        if batch.is_empty() {
            return Ok(());
        }
        let marks: Vec<_> = batch.iter().map(Mail::read_mark).collect();
        show(&batch.into_iter().map(|mail| mail.message).collect::<Vec<_>>())?;
        cursor.acknowledge(&marks)?;
    }
}

/// Moves a named reader past the message that `id` names, and past all that came before it. It never moves back.
fn acknowledge_through(cx: &Context, name: &str, id: &str) -> Result<()> {
    let position = cx.read(|db| db.find_state(StateKey::Reader(name)))?.ok_or_else(|| unknown_reader(name))?;
    // Others choose their own ids. Of two that are alike the first is taken, which passes over nothing unseen.
    let mut arrival = cx.read(|db| db.arrival_after(position, id.trim()))?;
    if arrival.is_none() {
        let message = find_message(cx, id)?;
        if message.author == Author::User {
            return Err(Error::in_field("id", phrase!("readers.not_mail", id = text::quoted(id))));
        }
        arrival = cx.read(|db| db.arrival_after(position, &message.id.0))?;
    }
    match arrival {
        Some(event) => cx.write(|db| db.advance_reader(name, event)),
        None => Ok(()),
    }
}

/// A name is its first user's. Another agent that read under it would take their mail away.
fn claim(cx: &Context, name: &str) -> Result<()> {
    let holder = cx.caller.holder().unwrap_or_default();
    if holder.eq_ignore_ascii_case(name) {
        return Ok(());
    }
    let hash = blake3::hash(holder.to_ascii_lowercase().as_bytes());
    let own = i64::from_be_bytes(hash.as_bytes().first_chunk().copied().unwrap_or_default());
    let key = StateKey::ReaderOwner(name);
    // Each agent's own reader goes by its name, and `mcp --only` adds to that.
    let agent = name.split("/only-").next().unwrap_or(name);
    let (owner, is_an_agents) = cx.read(|db| Ok((db.find_state(key)?, db.agent_rights(agent)?.is_some())))?;
    if !cx.caller.is_admin() && owner.map_or(is_an_agents, |owner| owner != own) {
        return Err(cx.refuse("read", name, tr!("rights.others_reader", name = text::quoted(name))));
    }
    if owner.is_none() && !is_an_agents {
        cx.write(|db| if db.readers()?.len() < MOST_READERS { db.set_state(key, own) } else { Ok(()) })?;
    }
    Ok(())
}

fn unknown_reader(name: &str) -> Error {
    Error::failed(phrase!("readers.unknown", name = text::quoted(name)))
}

/// Stores a new reader, so that the log keeps what it has not acknowledged.
fn position_of(cx: &Context, name: &str) -> Result<i64> {
    if let Some(position) = cx.read(|db| db.find_state(StateKey::Reader(name)))? {
        return Ok(position);
    }
    cx.write(|db| {
        if db.readers()?.len() >= MOST_READERS {
            return Err(Error::failed(phrase!("readers.too_many", most = MOST_READERS)));
        }
        db.advance_reader(name, db.end_of_kept_mail()?)?;
        db.state(StateKey::Reader(name))
    })
}

/// The mail among the next events, with the position of the last of them. `None` at the end of the log.
fn mail_after(db: &Db, event: i64) -> Result<Option<(i64, Vec<Mail>)>> {
    let entries = db.message_events_after(event, EVENTS_AT_ONCE)?;
    let last = entries.get(EVENTS_AT_ONCE - 1).map_or_else(|| db.last_event(), |entry| Ok(entry.position))?;
    if last <= event {
        return Ok(None);
    }
    let arrivals = entries.iter().filter(|entry| entry.event.is_mail());
    let arrivals: BTreeMap<Position, i64> = arrivals.filter_map(|it| Some((it.message?, it.position))).collect();
    let positions: Vec<_> = arrivals.keys().copied().collect();
    let messages = if positions.is_empty() { Vec::new() } else { db.messages_at(&positions)? };
    let with_event = |message: Message| Some(Mail { event: *arrivals.get(&message.position)?, message });
    let mut batch: Vec<_> = messages.into_iter().filter_map(with_event).collect();
    batch.sort_by_key(|mail| mail.event);
    Ok(Some((last, batch)))
}

fn mark_read(db: &Db, marks: &[ReadMark]) -> Result<()> {
    let mut by_conversation = BTreeMap::<_, Vec<Position>>::new();
    for mark in marks {
        by_conversation.entry(&mark.conversation).or_default().push(mark.position);
    }
    for (conversation, positions) in by_conversation {
        if db.mark_read(&positions)? {
            db.log(Event::ConversationRead.within(conversation))?;
        }
    }
    Ok(())
}
