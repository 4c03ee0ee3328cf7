//! Finding stored threads and their messages.

use super::rules::{Thread, ThreadStatus};
use crate::api::{ThreadView, Visibility};
use crate::error::{Error, Result};
use crate::messaging::Party;
use crate::messaging::model::{Message, Position, TopicKey};
use crate::ops::PageRange;
use crate::profile::Context;
use crate::profile::database::Db;
use crate::text;

/// Every thread, the latest activity first.
pub fn list(cx: &Context) -> Result<Vec<Thread>> {
    list_latest(cx, usize::MAX)
}

pub fn list_latest(cx: &Context, most: usize) -> Result<Vec<Thread>> {
    let among = cx.visibility()?;
    cx.read(|db| db.threads(&among, None, PageRange { skip: 0, most }))
}

/// Some of the threads with a party or with anyone, the latest activity first, and how many there are.
pub(super) fn page(
    cx: &Context,
    with: Option<&Party>,
    status: Option<ThreadStatus>,
    range: PageRange,
) -> Result<(Vec<Thread>, usize)> {
    let among = match with {
        Some(party) => Visibility::Only(party.conversations().iter().map(|id| id.as_str().to_owned()).collect()),
        None => cx.visibility()?,
    };
    cx.read(|db| Ok((db.threads(&among, status, range)?, db.count_threads(&among, status)?)))
}

/// All of a party's threads, the latest activity first.
pub fn list_with(cx: &Context, party: &Party) -> Result<Vec<Thread>> {
    cx.read(|db| db.recent_threads(&party.conversations(), false, usize::MAX))
}

/// The one thread whose id is or holds `part`. Two people may use the same id, and `with` then says whose.
pub fn find(cx: &Context, part: &str, with: Option<&Party>) -> Result<Thread> {
    let theirs = |mut threads: Vec<Thread>| {
        threads.retain(|thread| with.is_none_or(|party| party.conversations().contains(&thread.conversation)));
        threads
    };
    let mut found = theirs(visible(cx, cx.read(|db| db.threads_called(part))?)?);
    if found.is_empty() {
        found = theirs(visible(cx, cx.read(|db| db.threads_matching(part))?)?);
    }
    if let Some(party) = with
        && found.len() > 1
        && found.iter().all(|thread| thread.id == found[0].id)
    {
        found = cx.read(|db| db.thread_with(&party.conversations(), &found[0].id))?.into_iter().collect();
    }
    let id = text::inert_line(part);
    if found.len() > 1 {
        let row = |thread: &Thread| {
            let name = cx.party_of(&thread.conversation).map(|party| party.name()).unwrap_or_default();
            vec![format!("  {}", thread.id.0), name, thread.subject.clone()]
        };
        let error = Error::failed(phrase!("error.ambiguous_thread", count = found.len(), id = id));
        return Err(text::columns(found.iter().take(20).map(row)).into_iter().fold(error, Error::and));
    }
    found.pop().ok_or_else(|| Error::failed(phrase!("error.unknown_thread", id = id)))
}

/// The thread that a message belongs to, as it is now.
pub fn of_message(cx: &Context, message: &Message) -> Result<Option<Thread>> {
    let Some(key) = message.topic else { return Ok(None) };
    cx.read(|db| stored(db, key)).map(Some)
}

/// A thread's messages just before a position, newest first.
pub(super) fn messages_before(cx: &Context, key: TopicKey, before: Position, most: usize) -> Result<Vec<Message>> {
    cx.read(|db| db.topic_messages_before(key, before, most))
}

pub fn stored(db: &Db, key: TopicKey) -> Result<Thread> {
    db.thread(key)?.ok_or_else(|| Error::failed(phrase!("error.thread_gone")))
}

/// A thread as programs get it.
pub fn view(cx: &Context, thread: &Thread) -> ThreadView {
    ThreadView {
        thread_id: thread.id.0.clone(),
        peer: thread.conversation.peer().cloned(),
        group: thread.conversation.group().map(|id| id.0.clone()),
        contact: thread.conversation.peer().and_then(|peer| cx.person_at(peer).saved_name()),
        subject: thread.subject.clone(),
        status: thread.status,
        payload: thread.payload.clone(),
        unread: thread.unread,
    }
}

fn visible(cx: &Context, threads: Vec<Thread>) -> Result<Vec<Thread>> {
    cx.visible(threads, |thread| thread.conversation.as_str().to_owned())
}
