//! The user's moves in threads.

use serde_json::Value;

use super::rules::Thread;
use super::wire::{ThreadAction, ThreadId};
use crate::api::ThreadView;
use crate::error::{Error, Result, in_words};
use crate::messaging::model::{Direction, Message, Position, TopicKey};
use crate::oceanbus::json;
use crate::profile::database::Db;
use crate::profile::{Context, Person};
use crate::{messaging, text};

const LONGEST_SUBJECT: usize = 200;
/// The envelope around a payload takes two levels.
const DEEPEST_PAYLOAD: usize = json::MAX_DEPTH - 2;

/// `payload` is a JSON object as the user wrote it, or blank for none.
pub fn create(cx: &Context, person: &Person, subject: &str, payload: &str) -> Result<(Thread, Message)> {
    let subject = subject.trim();
    if subject.is_empty() || subject.chars().count() > LONGEST_SUBJECT {
        return Err(Error::usage(phrase!("error.bad_subject", most = LONGEST_SUBJECT)));
    }
    let payload = read_payload(payload)?;
    cx.write(|db| {
        let id = loop {
            let id = ThreadId::new(chrono::Local::now().date_naive(), fastrand::u32(..));
            if db.thread_with(&person.addresses, &id)?.is_none() {
                break id;
            }
        };
        let thread = Thread { subject: subject.to_owned(), ..Thread::new(id, person.address()?.clone()) };
        let message = post_in_thread(cx, db, person, &thread, ThreadAction::Create { payload })?;
        Ok((stored(db, message.topic.unwrap_or_default())?, message))
    })
}

/// Resolves or reopens a thread. One that is already so is left alone, and nothing is sent.
pub fn set_resolved(cx: &Context, key: TopicKey, resolved: bool) -> Result<(Thread, Option<Message>)> {
    let roster = cx.roster();
    cx.write(|db| {
        let thread = stored(db, key)?;
        let action = match (thread.is_active(), resolved) {
            (true, true) => db.revivals(key, Direction::In)?.resolve(),
            (false, false) => ThreadAction::Reopen,
            _ => return Ok((thread, None)),
        };
        let message = post_in_thread(cx, db, &Person::at(&roster, &thread.peer), &thread, action)?;
        Ok((stored(db, key)?, Some(message)))
    })
}

/// Every thread, the latest activity first.
pub fn list(cx: &Context) -> Result<Vec<Thread>> {
    cx.read(|db| db.threads())
}

/// The one thread whose id is or holds `part`. Two people may use the same id, and `with` then says whose.
pub fn find(cx: &Context, part: &str, with: Option<&Person>) -> Result<Thread> {
    let theirs = |mut threads: Vec<Thread>| {
        threads.retain(|thread| with.is_none_or(|person| person.addresses.contains(&thread.peer)));
        threads
    };
    let mut found = theirs(cx.read(|db| db.threads_called(part))?);
    if found.is_empty() {
        found = theirs(cx.read(|db| db.threads_matching(part))?);
    }
    if let Some(person) = with
        && found.len() > 1
        && found.iter().all(|thread| thread.id == found[0].id)
    {
        found = cx.read(|db| db.thread_with(&person.addresses, &found[0].id))?.into_iter().collect();
    }
    let id = text::inert_line(part);
    if found.len() > 1 {
        let row = |thread: &Thread| {
            vec![format!("  {}", thread.id.0), cx.person_at(&thread.peer).name(), thread.subject.clone()]
        };
        let error = Error::failed(phrase!("error.ambiguous_thread", count = found.len(), id = id));
        return Err(text::columns(found.iter().take(20).map(row)).into_iter().fold(error, Error::and));
    }
    found.pop().ok_or_else(|| Error::failed(phrase!("error.unknown_thread", id = id)))
}

/// The thread that a message belongs to, as it is now.
pub fn thread_of(cx: &Context, message: &Message) -> Result<Option<Thread>> {
    message.topic.map(|key| cx.read(|db| stored(db, key))).transpose()
}

pub fn thread_messages(cx: &Context, key: TopicKey) -> Result<Vec<Message>> {
    cx.read(|db| db.topic_messages(key))
}

/// A thread's messages just before a position, newest first.
pub fn thread_before(cx: &Context, key: TopicKey, before: Position, most: usize) -> Result<Vec<Message>> {
    cx.read(|db| db.topic_messages_before(key, before, most))
}

pub fn post_in_thread(
    cx: &Context,
    db: &Db,
    person: &Person,
    thread: &Thread,
    action: ThreadAction,
) -> Result<Message> {
    messaging::post_for_user(cx, db, person, &thread.peer, &thread.step(action).write())
}

/// A thread as programs get it.
pub fn view(cx: &Context, thread: &Thread) -> ThreadView {
    ThreadView {
        thread_id: thread.id.0.clone(),
        peer: thread.peer.clone(),
        contact: cx.person_at(&thread.peer).saved_name(),
        subject: thread.subject.clone(),
        status: thread.status,
        payload: thread.payload.clone(),
        unread: thread.unread,
    }
}

pub fn stored(db: &Db, key: TopicKey) -> Result<Thread> {
    db.thread(key)?.ok_or_else(|| Error::failed(phrase!("error.thread_gone")))
}

fn read_payload(payload: &str) -> Result<Value> {
    let payload = payload.trim_start_matches('\u{feff}').trim();
    let value: Value = serde_json::from_str(if payload.is_empty() { "{}" } else { payload })
        .map_err(|cause| Error::usage(phrase!("error.payload_json", cause = in_words(&cause))))?;
    if !value.is_object() || json::depth(&value) > DEEPEST_PAYLOAD {
        return Err(Error::usage(phrase!("error.payload_shape", most = DEEPEST_PAYLOAD)));
    }
    Ok(value)
}

/// All of a person's threads, the latest activity first.
pub fn threads_with(cx: &Context, person: &Person) -> Result<Vec<Thread>> {
    cx.read(|db| db.recent_threads(&person.addresses, false, usize::MAX))
}
