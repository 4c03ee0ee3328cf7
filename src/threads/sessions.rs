//! A conversation as a program names it: a person, a group, or one thread by its whole id. It never guesses.

use super::lookup;
use super::rules::Thread;
use super::wire::ThreadId;
use super::writing::Route;
use crate::error::{Error, ErrorCode, Result};
use crate::messaging::Party;
use crate::messaging::model::{Message, Position};
use crate::profile::Context;
use crate::text;

/// History is read this many messages at a time, since each may be long.
const PAGE: usize = 50;

pub struct Session {
    pub party: Party,
    pub thread: Option<Thread>,
}

impl Session {
    pub fn route(&self) -> Route {
        self.thread.as_ref().map_or(Route::OutsideThreads, |thread| Route::Thread(thread.key))
    }
}

/// `name` is a WHO or a thread's id.
pub fn session(cx: &Context, name: &str) -> Result<Session> {
    let nobody = match cx.addressee(name) {
        Err(error) if matches!(error.code, ErrorCode::NoMatch(_)) => error,
        found => return found.map(|party| Session { party, thread: None }),
    };
    // The other side chooses a thread's id, so one that could be a name must not catch that name's mail.
    let id = name.trim();
    let is_ours = id.starts_with("th_");
    let is_unlike_a_name = id.contains(|c: char| c.is_ascii_digit()) && !id.starts_with("id:");
    let could_be_a_thread = is_ours || is_unlike_a_name && nobody.code == ErrorCode::NoMatch(Vec::new());
    if !could_be_a_thread || cx.read(|db| db.threads_called(id))?.is_empty() {
        return Err(if is_ours { unknown_thread(id) } else { nobody });
    }
    let thread = lookup::find(cx, id, None)?;
    Ok(Session { party: cx.party_of(&thread.conversation)?, thread: Some(thread) })
}

/// Narrows a session to the party's thread with this id.
pub fn session_in_thread(cx: &Context, session: Session, id: &str) -> Result<Session> {
    let thread = match session.thread {
        Some(thread) if thread.id.0 == id => Some(thread),
        Some(_) => None,
        None => cx.read(|db| db.thread_with(&session.party.conversations(), &ThreadId(id.to_owned())))?,
    };
    let thread = thread.ok_or_else(|| unknown_thread(id))?;
    Ok(Session { thread: Some(thread), party: session.party })
}

/// Goes back through a session's messages from the newest, for as long as `take` returns true.
pub fn walk_back(cx: &Context, session: &Session, mut take: impl FnMut(Message) -> bool) -> Result<()> {
    cx.read(|db| {
        let mut before = Position::MAX;
        loop {
            let page = match &session.thread {
                Some(thread) => db.topic_messages_before(thread.key, before, PAGE)?,
                None => db.history_before(&session.party.conversations(), before, PAGE)?,
            };
            let Some(oldest) = page.last() else { return Ok(()) };
            before = oldest.position;
            if !page.into_iter().all(&mut take) {
                return Ok(());
            }
        }
    })
}

fn unknown_thread(id: &str) -> Error {
    Error::failed(phrase!("error.unknown_thread", id = text::inert_line(id)))
}
